//! The text of a foreign file, and errors at places in it.

use std::path::{Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, Encoding, UTF_8};
use quick_xml::events::Event;

use crate::file::{Error, ErrorKind, read_bytes};

/// The cause of the error for a number of which [`has_decimal_comma`] holds.
pub const DECIMAL_COMMA: &str = "numbers have a decimal point, not a comma: write 2.5 for 2,5";

/// A decoded file, in which every line ends in `\n`.
#[derive(Debug)]
pub struct Text {
    pub path: PathBuf,
    pub text: String,
}

impl Text {
    /// Reads and decodes a file. Bytes that are not text in its encoding are an error.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let bytes = read_bytes(path)?;
        // The decoder lets a byte order mark overrule the encoding that it was made for.
        let mut decoder = encoding_of(&bytes).new_decoder();
        let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
        let mut decoded = String::with_capacity(room.expect("the size of a file is limited"));
        let (outcome, _) = decoder.decode_to_string_without_replacement(&bytes, &mut decoded, true);
        let text = decoded.replace("\r\n", "\n").replace('\r', "\n");
        let file = Self { path: path.to_owned(), text };

        // Decoding stops at the first bad byte. Neither XML nor JSON allows a zero, which is how
        // UTF-16 without a byte order mark shows.
        let bad_offset = match outcome {
            DecoderResult::InputEmpty => file.text.find('\0'),
            _ => Some(file.text.len()),
        };
        if let Some(offset) = bad_offset {
            let encoding = decoder.encoding().name();
            let cause = format!(
                "this is not {encoding} text: save the file as UTF-8, \
                 or if it is XML name its real encoding in <?xml encoding=\"...\"?>"
            );
            return Err(file.error_at(offset, cause));
        }
        Ok(file)
    }

    pub fn is_xml(&self) -> bool {
        self.text.trim_start().starts_with('<')
    }

    pub fn is_json_object(&self) -> bool {
        self.text.trim_start().starts_with('{')
    }

    /// Makes an error about the file as a whole.
    pub fn error(&self, cause: impl Into<String>) -> Error {
        Error::new(ErrorKind::Invalid, Some(&self.path), cause)
    }

    /// Makes an error with a line, a column and an excerpt.
    pub fn error_at(&self, byte_offset: usize, cause: impl Into<String>) -> Error {
        self.error(cause).at(&self.text, self.text.floor_char_boundary(byte_offset))
    }

    /// Returns the byte offset at which a line starts. The first line is 1.
    pub fn line_start(&self, line: usize) -> usize {
        self.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum()
    }
}

/// Returns the encoding that an XML declaration names, a guess for BulletML that names none, or
/// else UTF-8. Old shooters' BulletML is often in an undeclared Japanese encoding.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let mut reader = quick_xml::Reader::from_reader(bytes);
    loop {
        match reader.read_event() {
            Ok(Event::Decl(declaration)) => {
                if let Some(Ok(label)) = declaration.encoding()
                    && let Some(encoding) = Encoding::for_label(&label)
                {
                    // A declaration that reads as ASCII is not in UTF-16, whatever it says.
                    return encoding.output_encoding();
                }
            }
            Ok(Event::Start(root)) if root.local_name().as_ref() == b"bulletml" => {
                let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
                detector.feed(bytes, true);
                return detector.guess(Some(b"jp"), Utf8Detection::Allow);
            }
            Ok(Event::Comment(_) | Event::DocType(_) | Event::PI(_)) => {}
            Ok(Event::Text(text)) if text.trim_ascii().is_empty() => {}
            _ => return UTF_8,
        }
    }
}

/// Whether a word is a number that is written like `2,5`.
pub fn has_decimal_comma(word: &str) -> bool {
    word.matches(',').count() == 1
        && !word.ends_with(',')
        && !word.contains('.')
        && word.trim().replace(',', ".").parse::<f64>().is_ok()
}
