//! Foreign files as text, XML or JSON. Nothing that they point at is ever fetched.

use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};
use serde_json::Value as Json;

use crate::file::{Error, ErrorKind, read_bytes};

const DECIMAL_COMMA: &str = "numbers have a decimal point, not a comma: write 2.5 for 2,5";
const MAX_XML_DEPTH: usize = 200;
const MAX_XML_ELEMENTS: usize = 500_000;
const MAX_TREE_BYTES: usize = 1 << 30;
const MAX_EXPANDED_BYTES: usize = 64 << 20;

#[derive(Debug)]
pub struct Text {
    pub path: PathBuf,
    pub text: String,
}

impl Text {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let bytes = read_bytes(path)?;
        let head = String::from_utf8_lossy(&bytes[..bytes.len().min(200)]);
        let declared = head.split_once("?>").and_then(|(declaration, _)| {
            declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)
        });
        let encoding = match bytes[..] {
            [1..=127, 0, ..] => UTF_16LE,
            [0, 1..=127, ..] => UTF_16BE,
            _ if let Some(declared) =
                declared.and_then(|label| Encoding::for_label(label.as_bytes())) =>
            {
                declared.output_encoding()
            }
            // The old BulletML games' files declare nothing.
            _ if str::from_utf8(&bytes).is_err() && head.contains("bulletml") => SHIFT_JIS,
            _ => UTF_8,
        };
        Ok(Self {
            path: path.to_owned(),
            text: encoding.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n"),
        })
    }

    pub fn is_xml(&self) -> bool {
        self.text.trim_start().starts_with('<')
    }

    pub fn error(&self, cause: impl Into<String>) -> Error {
        Error::new(ErrorKind::Invalid, Some(&self.path), cause)
    }

    pub fn error_at(&self, byte_offset: usize, cause: impl Into<String>) -> Error {
        self.error(cause).at(&self.text, self.text.floor_char_boundary(byte_offset))
    }

    fn line_start(&self, line: usize) -> usize {
        self.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum()
    }

    pub fn json(&self) -> Result<Json, Error> {
        // Roughly what the parser takes for each value, list, object and string.
        let bytes_for = |byte: u8| match byte {
            b',' => 32,
            b'[' => 128,
            b'{' => 700,
            b'"' => 16,
            _ => 0,
        };
        if self.text.bytes().map(bytes_for).sum::<usize>() > MAX_TREE_BYTES {
            return Err(self.error("it holds so many values that reading them would pass the limit of 1 GiB: in Tiled, save the layers as base64"));
        }
        serde_json::from_str(&self.text).map_err(|error| {
            let cause = error.to_string();
            let cause = cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause);
            let offset = self.text.floor_char_boundary(
                self.line_start(error.line()) + error.column().saturating_sub(1),
            );
            let word = self.text[..offset]
                .rsplit([' ', '\t', '\n', ':'])
                .next()
                .unwrap_or_default()
                .to_owned()
                + self.text[offset..].get(..1).unwrap_or_default();
            self.error_at(
                offset,
                if has_decimal_comma(&word) {
                    DECIMAL_COMMA.to_owned()
                } else {
                    format!("this is not valid JSON: {cause}")
                },
            )
        })
    }

    /// Blanks out the declaration and comments, which the parsers of old games never checked, and
    /// refuses what would take the XML parser too much stack or memory.
    pub fn prepare_xml(&mut self) -> Result<(), Error> {
        use quick_xml::events::Event;
        let mut reader = quick_xml::Reader::from_str(&self.text);
        let mut depth = 0;
        let mut ignored = Vec::new();
        let mut elements = 0;
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader.read_event();
            elements +=
                usize::from(!matches!(event, Ok(Event::End(_) | Event::Text(_) | Event::Eof)));
            match event {
                _ if elements > MAX_XML_ELEMENTS => {
                    return Err(self.error_at(start, "a file may have at most 500,000 elements"));
                }
                Ok(Event::Start(_)) if depth == MAX_XML_DEPTH => {
                    return Err(self.error_at(
                        start,
                        format!("elements may nest at most {MAX_XML_DEPTH} deep"),
                    ));
                }
                Ok(Event::Start(_)) => depth += 1,
                Ok(Event::End(_)) => depth = depth.saturating_sub(1),
                Ok(Event::Comment(_) | Event::Decl(_)) => {
                    ignored.push(start..reader.buffer_position() as usize)
                }
                // The parser lets one reference stand for 255 more.
                Ok(Event::DocType(doctype))
                    if self.text[start..reader.buffer_position() as usize].contains("<!ENTITY")
                        && doctype.len().saturating_mul(self.text.matches('&').count() * 255)
                            > MAX_EXPANDED_BYTES =>
                {
                    return Err(
                        self.error_at(start, "these entities could expand to more than 64 MiB")
                    );
                }
                Ok(Event::Eof) => break,
                Err(error) => {
                    return Err(self.error_at(
                        reader.error_position() as usize,
                        format!("this is not well-formed XML: {error}"),
                    ));
                }
                Ok(_) => {}
            }
        }
        for range in ignored {
            let blank: String = self.text[range.clone()]
                .bytes()
                .map(|byte| if byte == b'\n' { '\n' } else { ' ' })
                .collect();
            self.text.replace_range(range, &blank);
        }
        Ok(())
    }

    /// For Tiled, whose reader takes a number that it cannot read as absent.
    pub fn check_numbers(&self, xml: &roxmltree::Document<'_>) -> Result<(), Error> {
        const NUMBERS: [&str; 10] = [
            "x",
            "y",
            "width",
            "height",
            "rotation",
            "opacity",
            "offsetx",
            "offsety",
            "parallaxx",
            "parallaxy",
        ];
        let mut attributes = xml
            .descendants()
            .flat_map(|node| node.attributes().map(move |attribute| (node, attribute)));
        let found = attributes.find(|(node, attribute)| {
            let is_number = NUMBERS.contains(&attribute.name())
                || (attribute.name() == "value" && node.attribute("type") == Some("float"));
            is_number && has_decimal_comma(attribute.value())
        });
        found.map_or(Ok(()), |(_, attribute)| {
            Err(self.error_at(attribute.range_value().start, DECIMAL_COMMA))
        })
    }

    /// After [`Self::prepare_xml`].
    pub fn xml(&self) -> Result<roxmltree::Document<'_>, Error> {
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        roxmltree::Document::parse_with_options(&self.text, options).map_err(|error| {
            let place = error.pos();
            let cause = error.to_string();
            let line = self.line_start(place.row as usize);
            let offset = match error {
                roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => {
                    self.text.trim_end().len()
                }
                _ => {
                    line + self.text[line..]
                        .chars()
                        .take(place.col as usize - 1)
                        .map(char::len_utf8)
                        .sum::<usize>()
                }
            };
            self.error_at(
                offset,
                format!(
                    "this is not well-formed XML: {}",
                    cause.replace(&format!(" at {place}"), "")
                ),
            )
        })
    }
}

fn has_decimal_comma(word: &str) -> bool {
    word.matches(',').count() == 1
        && !word.ends_with(',')
        && !word.contains('.')
        && word.trim().replace(',', ".").parse::<f64>().is_ok()
}

/// Reads JSON as loosely as real files need: numbers and booleans may be text, and anything absent.
pub trait Loose {
    fn text(&self, key: &str) -> &str;
    fn number(&self, key: &str) -> Option<f64>;
    fn flag(&self, key: &str) -> Option<bool>;
    fn items(&self, key: &str) -> &[Json];

    /// Zero where it is absent.
    fn pair(&self, x: &str, y: &str) -> crate::math::Vec2 {
        [x, y].map(|key| self.number(key).unwrap_or(0.0) as f32).into()
    }
}

pub fn as_number(value: &Json) -> Option<f64> {
    value
        .as_f64()
        .or_else(|| value.as_str()?.trim().parse().ok())
        .filter(|number: &f64| (*number as f32).is_finite())
}

impl Loose for Json {
    fn text(&self, key: &str) -> &str {
        self[key].as_str().unwrap_or_default()
    }

    fn number(&self, key: &str) -> Option<f64> {
        as_number(&self[key])
    }

    fn flag(&self, key: &str) -> Option<bool> {
        self[key]
            .as_bool()
            .or_else(|| self.text(key).trim().to_lowercase().parse().ok())
            .or_else(|| Some(self.number(key)? != 0.0))
    }

    fn items(&self, key: &str) -> &[Json] {
        self[key].as_array().map_or(&[], Vec::as_slice)
    }
}
