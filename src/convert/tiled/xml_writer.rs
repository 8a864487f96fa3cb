//! Writing indented XML into memory.

use std::path::{Path, PathBuf};

use quick_xml::escape::escape;
use quick_xml::events::{BytesDecl, BytesEnd, BytesStart, BytesText, Event};

/// The start tag of an element, built one attribute at a time.
#[derive(Debug)]
pub struct Tag {
    start: BytesStart<'static>,
    /// Whether an attribute had characters that XML cannot hold.
    has_lost_text: bool,
}

impl Tag {
    pub fn new(name: &'static str) -> Self {
        Self { start: BytesStart::new(name), has_lost_text: false }
    }

    /// Adds an attribute.
    pub fn with(mut self, key: &str, value: impl ToString) -> Self {
        // A line break or a tab must be a reference, or it is read as a space. XML has no way to
        // write other control characters.
        let mut text = escape(value.to_string())
            .replace('\n', "&#10;")
            .replace('\r', "&#13;")
            .replace('\t', "&#9;");
        let length = text.len();
        text.retain(|letter| letter >= ' ' && !['\u{fffe}', '\u{ffff}'].contains(&letter));
        self.has_lost_text |= text.len() < length;
        self.start.push_attribute((key.as_bytes(), text.as_bytes()));
        self
    }
}

/// An XML file that is being written.
pub struct XmlWriter {
    writer: quick_xml::Writer<Vec<u8>>,
    /// The end tags of the elements that are open, outermost first.
    end_tags: Vec<BytesEnd<'static>>,
    /// The folder that it is for, from which its paths start.
    folder: PathBuf,
    /// Whether any text had characters that XML cannot hold.
    pub has_lost_text: bool,
}

impl XmlWriter {
    /// Starts a file with its declaration.
    pub fn new(folder: PathBuf) -> Self {
        let writer = quick_xml::Writer::new_with_indent(Vec::new(), b' ', 1);
        let mut xml = Self { writer, end_tags: Vec::new(), folder, has_lost_text: false };
        xml.write(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)));
        xml
    }

    /// Returns the path of a file from its own folder.
    pub fn relative(&self, file: &Path) -> PathBuf {
        pathdiff::diff_paths(file, &self.folder).unwrap_or_else(|| file.to_owned())
    }

    /// Starts an element, which holds all that is written until it is closed.
    pub fn open(&mut self, Tag { start, has_lost_text }: Tag) {
        self.has_lost_text |= has_lost_text;
        self.end_tags.push(start.to_end().into_owned());
        self.write(Event::Start(start));
    }

    /// Ends the innermost element that is open.
    pub fn close(&mut self) {
        let end = self.end_tags.pop().expect("an element is open");
        self.write(Event::End(end));
    }

    /// Writes an element that holds nothing.
    pub fn empty(&mut self, Tag { start, has_lost_text }: Tag) {
        self.has_lost_text |= has_lost_text;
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
