//! Splits RON text into tokens.
//!
//! Only one thing matters here: a bracket, comma or colon must count exactly when `ron` counts it.
//! So everything that can hide one is a single token, as in RON's grammar: strings, raw strings,
//! characters, and comments, which nest. Any text can be split, and a token that is never closed
//! runs to the end.

/// A word, a literal, a comment or one mark of punctuation.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    /// Its offset in bytes.
    pub start: usize,
    pub text: &'a str,
}

impl Token<'_> {
    pub fn end(self) -> usize {
        self.start + self.text.len()
    }

    pub fn is_opening(self) -> bool {
        matches!(self.text, "(" | "[" | "{")
    }

    pub fn is_closing(self) -> bool {
        matches!(self.text, ")" | "]" | "}")
    }

    pub fn is_string(self) -> bool {
        self.text.bytes().rfind(|&byte| byte != b'#') == Some(b'"')
    }

    fn is_comment(self) -> bool {
        self.text.starts_with("//") || self.text.starts_with("/*")
    }
}

/// The tokens that mean something to the parser, which are all but the comments.
pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    tokens_and_comments(text).filter(|token| !token.is_comment())
}

/// Whether the text has a comment, which saving it would lose.
#[cfg(feature = "editor")]
pub fn has_comments(text: &str) -> bool {
    let may_have = text.contains("//") || text.contains("/*");
    may_have && tokens_and_comments(text).any(Token::is_comment)
}

fn tokens_and_comments(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let first = skip_spaces(&mut rest)?;
        let start = text.len() - rest.len();
        let (token, after) = rest.split_at(token_length(rest, first));
        rest = after;
        Some(Token { start, text: token })
    })
}

/// Moves on to the next character that is no space, and returns it.
#[inline]
fn skip_spaces(rest: &mut &str) -> Option<char> {
    *rest = rest.trim_ascii_start();
    let first = *rest.as_bytes().first()?;
    if first.is_ascii_graphic() {
        return Some(char::from(first));
    }
    *rest = rest.trim_start_matches(is_space);
    rest.chars().next()
}

/// RON also skips the marks of writing direction.
fn is_space(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{200e}' | '\u{200f}')
}

/// The length in bytes of the token at the start of `text`, whose first character is `first`.
#[inline(always)]
fn token_length(text: &str, first: char) -> usize {
    match text.as_bytes() {
        [b'(' | b')' | b'[' | b']' | b',' | b':', ..] => 1,
        [b'/', b'/', ..] => end_of("\n", text, 0),
        [b'/', b'*', ..] => block_comment_length(text),
        [b'"', ..] => string_length(text),
        [b'\'', ..] => character_length(text),
        [b'r', b'#' | b'"', ..] => raw_length(text, "r".len()),
        [b'b', b'r', b'#' | b'"', ..] => raw_length(text, "br".len()),
        _ => word_length(text).max(first.len_utf8()),
    }
}

/// The offset just after the first `needle` at or after `from`, or else the end of the text.
fn end_of(needle: &str, text: &str, from: usize) -> usize {
    text[from..].find(needle).map_or(text.len(), |at| from + at + needle.len())
}

/// A word is a name or a number.
fn word_length(text: &str) -> usize {
    let is_word =
        |symbol: char| symbol.is_alphanumeric() || matches!(symbol, '_' | '.' | '+' | '-');
    // Nearly every word is ASCII, which needs no decoding.
    let ascii_length =
        text.bytes().take_while(|&byte| byte.is_ascii() && is_word(char::from(byte))).count();
    if text.as_bytes().get(ascii_length).is_none_or(u8::is_ascii) {
        return ascii_length;
    }
    text.find(|symbol| !is_word(symbol)).unwrap_or(text.len())
}

fn block_comment_length(text: &str) -> usize {
    let mut depth = 0;
    let mut at = 0;
    while at < text.len() {
        match text.as_bytes()[at..] {
            [b'/', b'*', ..] => {
                depth += 1;
                at += 2;
            }
            [b'*', b'/', ..] if depth == 1 => return at + 2,
            [b'*', b'/', ..] => {
                depth -= 1;
                at += 2;
            }
            _ => at += 1,
        }
    }
    text.len()
}

/// Rows of cells make up most of a large file, so this searches for quotes and only then looks
/// back for backslashes. An even number of those escape each other, and leave the quote alone.
fn string_length(text: &str) -> usize {
    for (at, _) in text.match_indices('"').skip(1) {
        let backslashes = text[..at].bytes().rev().take_while(|&byte| byte == b'\\').count();
        if backslashes.is_multiple_of(2) {
            return at + 1;
        }
    }
    text.len()
}

/// Measures `'x'` or `'\''`. A quote that starts neither is a token by itself.
fn character_length(text: &str) -> usize {
    let body = &text[1..];
    let body = body.strip_prefix('\\').unwrap_or(body);
    let mut symbols = body.chars();
    symbols.next();
    match symbols.as_str().strip_prefix('\'') {
        Some(rest) => text.len() - rest.len(),
        None => 1,
    }
}

/// Measures a raw string such as `r#"text"#`, or a raw identifier such as `r#name`.
fn raw_length(text: &str, prefix_length: usize) -> usize {
    let body = text[prefix_length..].trim_start_matches('#');
    let body_start = text.len() - body.len();
    if !body.starts_with('"') {
        return body_start + word_length(body);
    }
    let hashes = &text[prefix_length..body_start];
    end_of(&format!("\"{hashes}"), text, body_start + 1)
}
