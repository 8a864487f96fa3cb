//! The text of an expression, checked as it is typed. Only a valid one reaches the document.

use std::sync::Arc;

use egui::text::{LayoutJob, TextFormat};
use egui::{
    Button, FontId, Grid, Key, Label, Popup, RichText, ScrollArea, TextBuffer, TextEdit, Ui, vec2,
};

use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::{caption, hint};
use crate::schema::Field;
use crate::value::{Binding, Expression, FUNCTIONS, SyntaxError, VARIABLES};

const REFERENCE_HEIGHT: f32 = 440.0;
const OPERATORS: &str = "+ - * / % ^  < <= > >= == !=  and or not";

/// Text with an error in it, and the last valid text that it would replace.
#[derive(Clone, Debug)]
struct InvalidText {
    typed: String,
    replaces: String,
}

/// Parses the text, and looks up the names in it.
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
    let id = ui.scope_id().with("invalid text");
    let mut text = match ui.data(|data| data.get_temp::<InvalidText>(id)) {
        Some(invalid) if invalid.replaces == expression.text() => invalid.typed,
        _ => expression.text().to_owned(),
    };
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
        let error = check(field, text.as_str(), bindings).err();
        let mut job = underline_error(ui, text.as_str(), error);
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
    if response.has_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        response.surrender_focus();
    }
    match check(field, &text, bindings) {
        Ok(valid) => {
            ui.data_mut(|data| data.remove::<InvalidText>(id));
            if valid != **expression {
                *expression = Arc::new(valid);
            }
        }
        Err(error) => {
            let cause = RichText::new(error.cause).small().color(colours(ui).error);
            ui.add(Label::new(cause).wrap());
            let invalid = InvalidText { typed: text, replaces: expression.text().to_owned() };
            ui.data_mut(|data| data.insert_temp(id, invalid));
        }
    }
}

/// Shows a button that opens the list of what an expression may use.
pub(super) fn show_help(ui: &mut Ui, width: f32) {
    let text = RichText::new("What can I use?").weak();
    let button = Button::new(text).truncate().frame_when_inactive(false);
    let response = ui.add_sized(vec2(width, ROW_HEIGHT), button);
    Popup::from_toggle_button_response(&response).width(400.0).show(|ui| {
        ScrollArea::vertical()
            .max_height(REFERENCE_HEIGHT)
            .min_scrolled_height(REFERENCE_HEIGHT)
            .show(ui, show_reference);
    });
}

fn show_reference(ui: &mut Ui) {
    ui.spacing_mut().interact_size.y = 14.0;
    caption(ui, "Variables");
    Grid::new("variables").show(ui, |ui| {
        for variable in VARIABLES {
            ui.monospace(variable.name);
            ui.weak(variable.meaning);
            ui.end_row();
        }
    });
    hint(ui, "Also the pattern's parameters, and in a routine its arguments.");
    caption(ui, "Functions and operators");
    // The space after a comma does not break, so a call stays on one line.
    let calls: Vec<String> = FUNCTIONS
        .iter()
        .map(|function| format!("{}({})", function.name, function.parameters.join(",\u{a0}")))
        .collect();
    let text = format!("{}\n{OPERATORS}", calls.join("  "));
    ui.add(Label::new(RichText::new(text).monospace()).wrap());
}

fn underline_error(ui: &Ui, text: &str, error: Option<SyntaxError>) -> LayoutJob {
    let plain = TextFormat::simple(FontId::monospace(12.0), colours(ui).text);
    let wrong = TextFormat {
        color: colours(ui).error,
        underline: (1.5, colours(ui).error).into(),
        ..plain.clone()
    };
    let span = match error {
        None => 0..0,
        // Something missing at the end is marked on the last thing there is.
        Some(error) if error.span.is_empty() => {
            let last_char = text.trim_end().char_indices().last();
            last_char.map_or(0, |(at, _)| at)..text.len()
        }
        Some(error) => error.span,
    };
    let mut job = LayoutJob::default();
    job.append(&text[..span.start], 0.0, plain.clone());
    job.append(&text[span.clone()], 0.0, wrong);
    job.append(&text[span.end..], 0.0, plain);
    job
}
