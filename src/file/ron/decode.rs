//! Turns the bytes of a RON file into text.
//!
//! The byte order mark names the encoding, and a file without one is UTF-8. Nothing is guessed.
//! encoding_rs does this in one call, but every game would have to compile it. The runtime is kept
//! to 20 crates, so unicode-bom reads the mark and the standard library decodes.

use std::borrow::Cow;

use unicode_bom::Bom;

const NOT_UTF8: &str = "this is not UTF-8 text: save the file as UTF-8";
const NOT_UTF16: &str =
    "the file is marked as UTF-16, but this is not UTF-16 text: save the file as UTF-8";
const NO_MARK: &str = "the file starts with a zero byte, as UTF-16 or UTF-32 without a byte order \
                       mark does: save the file as UTF-8";

/// Why bytes are not text.
pub struct DecodeError {
    /// The text before the first bad byte.
    pub readable: String,
    pub cause: String,
}

/// Decodes UTF-8, or UTF-16 with a byte order mark. Every line of the result ends in `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, DecodeError> {
    let mark = Bom::from(bytes);
    let body = &bytes[mark.len()..];
    let text = match mark {
        // Zero bytes are valid UTF-8, so the parser would be left to complain of something else.
        Bom::Null if body.iter().take(2).any(|&byte| byte == 0) => Err(error_after("", NO_MARK)),
        Bom::Null | Bom::Utf8 => decode_utf8(body),
        Bom::Utf16Le => decode_utf16(body, u16::from_le_bytes),
        Bom::Utf16Be => decode_utf16(body, u16::from_be_bytes),
        other => {
            let cause = format!("the file is {other}, which is not read: save the file as UTF-8");
            Err(error_after("", &cause))
        }
    }?;
    let mut text = normalised(&text);
    // `ron` refuses a last comment that has no line end.
    if !text.ends_with('\n') {
        text.push('\n');
    }
    Ok(text)
}

fn decode_utf8(bytes: &[u8]) -> Result<Cow<'_, str>, DecodeError> {
    match str::from_utf8(bytes) {
        Ok(text) => Ok(Cow::Borrowed(text)),
        Err(error) => {
            let readable = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
            Err(error_after(&readable, NOT_UTF8))
        }
    }
}

fn decode_utf16(bytes: &[u8], unit_of: fn([u8; 2]) -> u16) -> Result<Cow<'_, str>, DecodeError> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for decoded in char::decode_utf16(pairs.iter().copied().map(unit_of)) {
        match decoded {
            Ok(symbol) => text.push(symbol),
            Err(_) => return Err(error_after(&text, NOT_UTF16)),
        }
    }
    if !odd_byte.is_empty() {
        return Err(error_after(&text, NOT_UTF16));
    }
    Ok(Cow::Owned(text))
}

fn error_after(readable: &str, cause: &str) -> DecodeError {
    DecodeError { readable: normalised(readable), cause: cause.to_owned() }
}

/// Makes every line end `\n`, and drops the second mark that converting a marked file can leave.
fn normalised(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') {
        return text.replace("\r\n", "\n").replace('\r', "\n");
    }
    // One byte is spare for a last line end, so that a large file is not copied twice.
    let mut copy = String::with_capacity(text.len() + 1);
    copy.push_str(text);
    copy
}
