//! The library of styles, and giving styles to emitters.

use std::sync::LazyLock;

use crate::file::Source;
use crate::pattern::{Pattern, Style};
use crate::schema::unused_name;

/// The styles that any pattern can take a copy of.
pub static LIBRARY: LazyLock<Vec<Style>> = LazyLock::new(|| {
    let source = Source::decode(None, include_bytes!("styles.ron"));
    source.and_then(|source| source.parse_pattern()).expect("the library is tested").styles
});

/// Gives the emitter with this number a style. With an empty name, it keeps its present look as its own.
pub fn set_style(emitter: usize, name: &str, pattern: &mut Pattern) -> Option<()> {
    let present = Style::of(&pattern.tree().get(emitter)?.emitter.bullet, pattern);
    let bullet = &mut pattern.emitter_mut(emitter)?.bullet;
    if name.is_empty() {
        present.write_into(bullet);
        return Some(());
    }
    if bullet.style.is_empty() {
        Style::default().write_into(bullet);
    }
    name.clone_into(&mut bullet.style);
    Some(())
}

/// Adds a style, and returns its index. With an emitter's number, it takes the place of that one's look.
pub fn add_from(emitter: Option<usize>, pattern: &mut Pattern) -> usize {
    let source = emitter.and_then(|number| Some(pattern.tree().get(number)?.emitter));
    let style = source.map_or_else(Style::default, |source| Style::of(&source.bullet, pattern));
    let wanted = source.map(|source| source.name.as_str()).filter(|name| !name.is_empty());
    let taken = pattern.styles.iter().map(|style| style.name.as_str());
    let name = unused_name(wanted.unwrap_or("style"), taken);
    pattern.styles.push(Style { name: name.clone(), ..style });
    if let Some(number) = emitter {
        set_style(number, "", pattern);
        set_style(number, &name, pattern);
    }
    pattern.styles.len() - 1
}

/// Has the emitters of the style with this index keep its look as their own, before it is deleted.
pub fn detach(index: usize, pattern: &mut Pattern) {
    let name = &pattern.styles[index].name;
    if name.is_empty() || pattern.styles.iter().filter(|style| style.name == *name).count() > 1 {
        return;
    }
    let tree = pattern.tree();
    let users: Vec<usize> =
        (0..tree.len()).filter(|&number| tree[number].emitter.bullet.style == *name).collect();
    for number in users {
        set_style(number, "", pattern);
    }
}
