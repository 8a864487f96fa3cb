//! The text of a name while it is being typed.

use egui::{Id, Response, Ui};

/// A half-typed name may be refused, as when it is that of something else for a moment. The document
/// then keeps its old name, so the text field must remember what has been typed by itself.
pub struct NameField {
    id: Id,
    pub text: String,
}

impl NameField {
    /// What has been typed into the field of this scope, or else `name`.
    pub fn load(ui: &Ui, name: &str) -> Self {
        let id = ui.scope_id().with("typed name");
        let text = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| name.to_owned());
        Self { id, text }
    }

    /// Remembers the text for as long as its field has the keyboard.
    pub fn store(&self, ui: &Ui, field: &Response) {
        let has_focus = field.has_focus();
        ui.data_mut(|data| {
            if has_focus {
                data.insert_temp(self.id, self.text.clone());
            } else {
                data.remove::<String>(self.id);
            }
        });
    }
}
