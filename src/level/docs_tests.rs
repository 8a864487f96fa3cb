//! Keeps the manual true: its snippets load, and its reference follows the schema.

use std::fmt::Write;
use std::path::Path;

use crate::document::Project;
use crate::file::{Source, ron_options};
use crate::level::Level;
use crate::map::Map;
use crate::pattern::Pattern;
use crate::schema::{Field, NodeMut, Reflect};
use crate::value::{FUNCTIONS, VARIABLES, Value};

#[test]
fn every_snippet_in_the_docs_loads_and_plays() {
    let mut count = 0;
    let pages = Path::new("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    for page in pages.filter(|path| path.is_file()).chain(["README.md".into()]) {
        let text = std::fs::read_to_string(&page).unwrap();
        for snippet in text.split("```ron\n").skip(1) {
            let snippet = snippet.split("```").next().unwrap();
            let source = Source::decode(Some(&page), snippet.as_bytes()).unwrap();
            let level = Level::read(&source, &mut crate::file::Disk)
                .unwrap_or_else(|error| panic!("{error}"));
            let mut world = crate::World::new(&level);
            for _ in 0..300 {
                world.step(crate::Input::default());
            }
            assert!(world.totals.peak_bullets > 0 && world.problems().is_empty(), "{snippet}");
            count += 1;
        }
    }
    assert!(count >= 5);
}

#[test]
fn the_forms_of_a_value_read_as_the_manual_writes_them() {
    let text = include_str!("../../docs/format.md");
    let table = text.split("| Form | Written |").nth(1).unwrap().split("\n\n").next().unwrap();
    let written = table.lines().filter_map(|row| row.split('`').nth(1));
    let forms: std::collections::HashSet<_> = written
        .map(|form| std::mem::discriminant(&ron_options().from_str::<Value>(form).unwrap()))
        .collect();
    assert_eq!(forms.len(), 7);
}

/// `UPDATE_FILES=1` rewrites it instead.
#[test]
fn the_reference_follows_the_schema() {
    let mut reference = Reference::default();
    reference.describe(&Field::new(""), Pattern::default().node_mut());
    reference.describe(&Field::new(""), Map::default().node_mut());
    reference.describe(&Field::new(""), Project::default().node_mut());
    let mut text = "# Reference\n\nEvery field of the [file format](format.md), made from the \
        declarations in the source. A *value* takes\n[any of several forms](format.md#values). An \
        *optional* field is off when it is left out.\n\n[Pattern](#pattern) · [Emitter](#emitter) \
        · [Layout](#layout) · [Bullet](#bullet) · [Motion](#motion) · [Laser](#laser) · [Sprite](#sprite) · [Step](#step) · [ForceField](#forcefield) · \
        [Map](#map) · [Entity](#entity) · [Project](#project) · [Expressions](#expressions)\n"
        .to_owned();
    text.extend(
        reference.sections.into_iter().map(|(name, table)| format!("\n## {name}\n\n{table}")),
    );
    text += "\n## Expressions\n\n| Variable | Meaning |\n|---|---|\n";
    text.extend(
        VARIABLES.iter().map(|known| format!("| `{}` | {} |\n", known.name, known.meaning)),
    );
    text += "\nAlso the pattern's parameters, and in a routine its arguments, by name or as `arg1` \
        to `arg9`.\n\nOperators: `+ - * / % ^`, `< <= > >= == !=`, `and or not`. True is 1 and \
        false is 0.\n\nFunctions:\n\n";
    text.extend(
        FUNCTIONS.iter().map(|call| format!("- `{}({})`\n", call.name, call.parameters.join(", "))),
    );
    if std::env::var_os("UPDATE_FILES").is_some() {
        std::fs::write("docs/reference.md", &text).unwrap();
    }
    assert!(
        std::fs::read_to_string("docs/reference.md").unwrap() == text,
        "run with UPDATE_FILES=1"
    );
}

/// When the values of a field of this record are worked out.
fn evaluation(record: &str, key: &str) -> &'static str {
    match (record, key) {
        ("PathFormula" | "Effect" | "Wind", _) | ("Scrolling", _) => "each frame",
        ("FigureFormula", "x" | "y") | ("Emitter", "speed") => "each bullet",
        ("Timing", "start") => "once",
        ("Phase", _) => "as the phase starts",
        ("Emitter" | "Timing" | "Burst" | "Aim", _) => "each volley",
        ("Fan" | "Ring" | "Stack" | "Line" | "Scatter", _) => "each volley",
        ("Polygon" | "Rose" | "Lissajous" | "FigureFormula" | "DrawnFigure", _) => "each volley",
        ("Bullet" | "Bounce" | "Curl" | "Gravity" | "Wave" | "Orbit" | "Homing", _) => {
            "each bullet"
        }
        ("RosePath" | "LissajousPath" | "Beam" | "Ribbon" | "Edges", _) => "each bullet",
        ("Style" | "Exceptions" | "DrawnPath", _) => "each bullet",
        ("Step" | "ChangeSpeed" | "Accelerate" | "Turn" | "Drift" | "Glide" | "Look", _) => {
            "as the step starts"
        }
        ("Repeat" | "If" | "Call", _) => "as the step starts",
        _ => panic!("say when the values of {record} are worked out"),
    }
}

/// The sections of the reference, each with the name of its type and its table.
#[derive(Default)]
struct Reference {
    sections: Vec<(&'static str, String)>,
}

impl Reference {
    /// Returns the node's type and present contents, and adds a section for each type within it.
    fn describe(&mut self, field: &Field, node: NodeMut<'_>) -> (String, String) {
        let range = |kind: &str| match field.max {
            f32::MAX => kind.to_owned(),
            max if max == u32::MAX as f32 => format!("{kind}, {} to {}", field.min, u32::MAX),
            max => format!("{kind}, {} to {max} {}", field.min, field.unit).trim_end().to_owned(),
        };
        let written = |text: Result<String, ron::Error>| {
            format!(
                "`{}`",
                text.unwrap().replace(".0,", ", ").replace(".0)", ")").trim_end_matches(".0")
            )
        };
        match node {
            NodeMut::Number(number) => (range("number"), format!("`{number}`")),
            NodeMut::Whole(number) => (range("whole number"), format!("`{number}`")),
            NodeMut::Integer(number) => ("whole number".into(), format!("`{number}`")),
            NodeMut::Pair(pair) => (range("pair"), written(ron::to_string(pair))),
            NodeMut::Value(value) => (range("value"), written(ron::to_string(value))),
            NodeMut::Flag(flag) => ("true or false".into(), format!("`{flag}`")),
            NodeMut::Text(text) => ("text".into(), format!("`{text:?}`")),
            NodeMut::Colour(colour) => ("colour".into(), written(ron::to_string(colour))),
            NodeMut::Link(_) => ("path or key".into(), "none".into()),
            NodeMut::Opaque => ("see [maps](map-format.md)".into(), String::new()),
            NodeMut::Optional(optional) => {
                optional.set_present(true);
                let (kind, _) = self.describe(field, optional.contents_mut().unwrap());
                (format!("optional {kind}"), field.absent.into())
            }
            NodeMut::List(list) => {
                let count = list.count();
                let (kind, _) = self.describe(field, list.push_default());
                (
                    format!("list of {kind}"),
                    if count == 0 { "`[]`".into() } else { format!("{count} of them") },
                )
            }
            NodeMut::Record(record) => {
                let link = self.section(record.type_name(), |reference, name| {
                    let mut table =
                        "| Field | Type | Default | Meaning |\n|---|---|---|---|\n".to_owned();
                    for field in record.fields() {
                        let (kind, default) =
                            reference.describe_in(name, field, record.get_mut(field.key).unwrap());
                        writeln!(
                            table,
                            "| `{}` | {kind} | {default} | {} |",
                            field.key, field.help
                        )
                        .unwrap();
                    }
                    table
                });
                (link, String::new())
            }
            NodeMut::Choice(choice) => {
                let default = format!("`{}`", choice.variant().key);
                let link = self.section(choice.type_name(), |reference, name| {
                    let mut table = "| One of | Holding | Meaning |\n|---|---|---|\n".to_owned();
                    for variant in choice.variants() {
                        choice.select(variant.key);
                        let kind = choice
                            .contents_mut()
                            .map(|node| reference.describe_in(name, variant, node).0);
                        writeln!(
                            table,
                            "| `{}` | {} | {} |",
                            variant.key,
                            kind.unwrap_or_default(),
                            variant.help
                        )
                        .unwrap();
                    }
                    table
                });
                (link, default)
            }
        }
    }

    /// Describes a field of `owner`, and for a value says when it is worked out.
    fn describe_in(&mut self, owner: &str, field: &Field, node: NodeMut<'_>) -> (String, String) {
        let (kind, default) = self.describe(field, node);
        if kind.contains("value,") {
            return (format!("{kind}; {}", evaluation(owner, field.key)), default);
        }
        (kind, default)
    }

    /// Adds a section for a type unless it has one, and returns a link to it.
    fn section(
        &mut self,
        type_name: &'static str,
        table: impl FnOnce(&mut Self, &str) -> String,
    ) -> String {
        let name = type_name.rsplit("::").next().unwrap();
        if self.sections.iter().all(|(known, _)| *known != name) {
            let place = self.sections.len();
            self.sections.push((name, String::new()));
            self.sections[place].1 = table(self, name);
        }
        format!("[{name}](#{})", name.to_lowercase())
    }
}
