//! The text of an expression, checked as it is typed. Only a sound one reaches the document.

use std::sync::Arc;

use egui::text::{LayoutJob, TextFormat};
use egui::{Button, FontId, Popup, RichText, ScrollArea, TextBuffer, TextEdit, Ui, vec2};

use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::{caption, hint};
use crate::schema::Field;
use crate::value::{Binding, Expression, FUNCTIONS, SyntaxError, VARIABLES};

/// Text with a mistake in it, and the last sound text that it would replace.
#[derive(Clone, Debug)]
struct Draft {
    typed: String,
    replaces: String,
}

fn check(
    field: &Field,
    text: &str,
    bindings: &[(String, Binding)],
) -> Result<Expression, SyntaxError> {
    let mut expression = Expression::parse(text)?;
    expression.bind(field.limits(), bindings)?;
    Ok(expression)
}

pub(super) fn show(
    ui: &mut Ui,
    name: &str,
    field: &Field,
    expression: &mut Arc<Expression>,
    bindings: &[(String, Binding)],
) {
    let id = ui.scope_id().with("draft");
    let draft = ui
        .data(|data| data.get_temp::<Draft>(id))
        .filter(|draft| draft.replaces == expression.text());
    let mut text = draft.map_or_else(|| expression.text().to_owned(), |draft| draft.typed);
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
        let mut job = underlined(ui, text.as_str(), check(field, text.as_str(), bindings).err());
        job.wrap.max_width = width;
        ui.painter().layout_job(job)
    };
    // Several lines show a long formula whole, but Enter should end it, as in any other field.
    let editor = TextEdit::multiline(&mut text)
        .desired_rows(1)
        .return_key(None)
        .desired_width(f32::INFINITY)
        .margin(vec2(6.0, 4.0));
    let response =
        ui.add(editor.layouter(&mut layouter)).accessible_name(format!("{name} expression"));
    if response.has_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
        response.surrender_focus();
    }
    match check(field, &text, bindings) {
        Ok(sound) => {
            ui.data_mut(|data| data.remove::<Draft>(id));
            if sound != **expression {
                *expression = Arc::new(sound);
            }
        }
        Err(error) => {
            ui.add(
                egui::Label::new(RichText::new(error.cause).small().color(colours(ui).error))
                    .wrap(),
            );
            ui.data_mut(|data| {
                data.insert_temp(id, Draft { typed: text, replaces: expression.text().to_owned() })
            });
        }
    }
}

pub(super) fn show_help(ui: &mut Ui, width: f32) {
    let button = ui.add_sized(
        vec2(width, ROW_HEIGHT),
        Button::new(RichText::new("What can I use?").weak()).truncate().frame_when_inactive(false),
    );
    Popup::from_toggle_button_response(&button).width(400.0).show(|ui| {
        ScrollArea::vertical().max_height(440.0).min_scrolled_height(440.0).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 14.0;
            caption(ui, "Variables");
            egui::Grid::new("variables").show(ui, |ui| {
                for variable in VARIABLES {
                    ui.monospace(variable.name);
                    ui.weak(variable.meaning);
                    ui.end_row();
                }
            });
            hint(ui, "Also the pattern's parameters, and in a routine its arguments.");
            caption(ui, "Functions and operators");
            let calls: Vec<String> = FUNCTIONS
                .iter()
                .map(|function| {
                    format!("{}({})", function.name, function.parameters.join(",\u{a0}"))
                })
                .collect();
            ui.add(
                egui::Label::new(
                    RichText::new(calls.join("  ") + "\n+ - * / % ^  < <= > >= == !=  and or not")
                        .monospace(),
                )
                .wrap(),
            );
        });
    });
}

fn underlined(ui: &Ui, text: &str, error: Option<SyntaxError>) -> LayoutJob {
    let plain = TextFormat::simple(FontId::monospace(12.0), colours(ui).text);
    let wrong = TextFormat {
        color: colours(ui).error,
        underline: (1.5, colours(ui).error).into(),
        ..plain.clone()
    };
    // Something missing at the end is marked on the last thing there is.
    let last = text.trim_end().char_indices().last().map_or(0, |(at, _)| at);
    let span = error
        .map_or(0..0, |error| if error.span.is_empty() { last..text.len() } else { error.span });
    let mut job = LayoutJob::default();
    for (part, format) in
        [(&text[..span.start], &plain), (&text[span.clone()], &wrong), (&text[span.end..], &plain)]
    {
        job.append(part, 0.0, format.clone());
    }
    job
}
