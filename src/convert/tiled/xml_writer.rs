//! Writing indented XML into memory.

use quick_xml::escape::escape;
use quick_xml::events::{BytesDecl, BytesEnd, BytesStart, BytesText, Event};

/// The start tag of an element, built one attribute at a time.
#[derive(Debug)]
pub struct Tag(BytesStart<'static>);

impl Tag {
    pub fn new(name: &'static str) -> Self {
        Self(BytesStart::new(name))
    }

    /// Adds an attribute.
    pub fn with(mut self, key: &str, value: impl ToString) -> Self {
        // A line break or a tab must be a reference, or it is read as a space. XML has no way to
        // write other control characters.
        let mut text = escape(value.to_string()).replace('\n', "&#10;").replace('\t', "&#9;");
        text.retain(|letter| letter >= ' ');
        self.0.push_attribute((key.as_bytes(), text.as_bytes()));
        self
    }
}

/// An XML file that is being written.
pub struct XmlWriter {
    writer: quick_xml::Writer<Vec<u8>>,
    /// The end tags of the elements that are open, outermost first.
    end_tags: Vec<BytesEnd<'static>>,
}

impl XmlWriter {
    /// Starts a file with its declaration.
    pub fn new() -> Self {
        let writer = quick_xml::Writer::new_with_indent(Vec::new(), b' ', 1);
        let mut xml = Self { writer, end_tags: Vec::new() };
        xml.write(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)));
        xml
    }

    /// Starts an element, which holds all that is written until it is closed.
    pub fn open(&mut self, Tag(start): Tag) {
        self.end_tags.push(start.to_end().into_owned());
        self.write(Event::Start(start));
    }

    /// Ends the innermost element that is open.
    pub fn close(&mut self) {
        let end = self.end_tags.pop().expect("an element is open");
        self.write(Event::End(end));
    }

    /// Writes an element that holds nothing.
    pub fn empty(&mut self, Tag(start): Tag) {
        self.write(Event::Empty(start));
    }

    /// Writes text that needs no escaping.
    pub fn plain_text(&mut self, text: &str) {
        self.write(Event::Text(BytesText::from_escaped(text)));
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.writer.into_inner()
    }

    fn write(&mut self, event: Event<'_>) {
        self.writer.write_event(event).expect("writing to memory cannot fail");
    }
}
