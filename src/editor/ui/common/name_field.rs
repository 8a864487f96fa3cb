//! The text of a name while it is being typed.

use egui::{Id, Response, Ui};

/// The text in a field for a name, which may differ from the name in the document.
///
/// The document may refuse a half-typed name: on the way to "ring 2", the text is "ring", which
/// something else may be called. The document then keeps its old name, so what has been typed is
/// kept in egui's memory instead.
///
/// Each time that the field is drawn, call [`Self::load`], let a text field edit `text`, and then
/// call [`Self::store`].
pub struct NameField {
    /// The key of the text in egui's memory.
    id: Id,
    pub text: String,
}

impl NameField {
    /// Loads what has been typed so far, or else `name`, which is the name in the document.
    ///
    /// The text is stored under the id of `ui`'s scope, so each field needs a scope of its own.
    pub fn load(ui: &Ui, name: &str) -> Self {
        let id = ui.scope_id().with("typed name");
        let text = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| name.to_owned());
        Self { id, text }
    }

    /// Remembers the text while `field` has the keyboard focus. After that the text is forgotten,
    /// so the field shows the document's name again.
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
