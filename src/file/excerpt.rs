//! Shows the line of a mistake with a caret under it.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// How many characters are shown on each side of the place.
const CONTEXT_CHARS: usize = 50;
/// Marks where a long line is cut.
const ELLIPSIS: &str = "...";
/// Wider than any excerpt, even one of tabs, so that the renderer cuts nothing more.
const RENDER_WIDTH: usize = 10 * CONTEXT_CHARS;

/// Draws line number `line`, of which `before` is the part before the place. `after` is all the
/// text that follows.
///
/// The renderer knows how wide tabs and Japanese characters are. But it measures every character
/// that it is given, so a long line is cut first.
pub fn render(before: &str, after: &str, line: usize) -> String {
    let before = before.trim_start();
    let mut shown = String::new();
    match before.char_indices().nth_back(CONTEXT_CHARS) {
        Some((at, symbol)) => {
            shown.push_str(ELLIPSIS);
            shown.push_str(&before[at + symbol.len_utf8()..]);
        }
        None => shown.push_str(before),
    }
    let place = shown.len();
    let mut rest = after.chars().take_while(|&symbol| symbol != '\n').fuse();
    shown.extend(rest.by_ref().take(CONTEXT_CHARS));
    if rest.next().is_some() {
        shown.push_str(ELLIPSIS);
    }

    let caret = AnnotationKind::Primary.span(place..place);
    let snippet = Snippet::source(shown).line_start(line).annotation(caret);
    let report = [Group::with_level(Level::ERROR).element(snippet)];
    let drawn = Renderer::plain().term_width(RENDER_WIDTH).render(&report);
    // The first line is an empty margin, meant to stand under a title.
    match drawn.split_once('\n') {
        Some((_, excerpt)) => excerpt.to_owned(),
        None => drawn,
    }
}
