//! One view of an open document: its selection, camera, tools and preview.

use std::sync::Arc;
use std::time::Duration;

use super::Camera;
use crate::document::Document;
use crate::editor::model::{DocumentId, Editing, OpenDocument, Selection, Store};
use crate::editor::preview::{Excerpt, Fairness, LiveLevel, Preview, lookup};
use crate::editor::support::job::Waker;
use crate::editor::support::settings::{Drawer, Settings};
use crate::editor::tools::state::{ToolContext, Toolbox};
use crate::editor::tools::{Pointer, handle_pointer};
use crate::scene::Art;

pub struct Tab {
    pub id: DocumentId,
    pub selection: Selection,
    /// Why the last edit was not made.
    pub refusal: Option<String>,
    /// Whether the outline shows the selected item's name as a text field.
    pub is_renaming: bool,
    pub camera: Camera,
    /// The camera of a project's world view.
    pub world_camera: Camera,
    pub toolbox: Toolbox,
    pub live: LiveLevel,
    pub preview: Preview,
    pub fairness: Fairness,
    /// It only fills the window until another document is opened.
    pub(super) is_placeholder: bool,
}

/// A tab taken apart, so that each tool and panel can be handed just what it may touch.
pub struct TabParts<'a> {
    pub context: ToolContext<'a>,
    /// The camera of whichever view is shown.
    pub camera: &'a mut Camera,
    pub fairness: &'a mut Fairness,
    pub is_renaming: &'a mut bool,
    pub settings: &'a mut Settings,
}

impl Tab {
    pub(super) fn new(
        id: DocumentId,
        document: Arc<Document>,
        art: Art,
        store: &mut Store,
        waker: &Waker,
    ) -> Self {
        let selection = Selection::initial(&document);
        let is_project = document.project().is_some();
        // Waves are placed at the playhead, which should not run away from an empty stage.
        let is_empty_stage =
            document.map().is_some_and(|map| map.scrolling().is_some() && map.entities.is_empty());
        let live = LiveLevel::new(store, id, document, art);
        let mut preview = Preview::new(&live.level, waker);
        preview.is_playing = !is_project && !is_empty_stage;
        preview.fit_length(&live.level);
        Self {
            id,
            toolbox: Toolbox::new(selection.primary()),
            selection,
            refusal: None,
            is_renaming: false,
            camera: Camera::default(),
            world_camera: Camera::on_whole_map(),
            live,
            preview,
            fairness: Fairness::new(waker),
            is_placeholder: false,
        }
    }

    pub(super) fn parts<'a>(
        &'a mut self,
        open: &'a mut OpenDocument,
        settings: &'a mut Settings,
    ) -> TabParts<'a> {
        // An edit since the last refresh may have removed the layer that the tools were on.
        self.toolbox.follow(self.selection.primary(), open.document());
        let context = ToolContext {
            editing: Editing::new(open, &mut self.selection, &mut self.refusal),
            toolbox: &mut self.toolbox,
            preview: &mut self.preview,
            live: &self.live,
        };
        TabParts {
            camera: if context.shows_world_view() {
                &mut self.world_camera
            } else {
                &mut self.camera
            },
            context,
            fairness: &mut self.fairness,
            is_renaming: &mut self.is_renaming,
            settings,
        }
    }

    pub(super) fn refresh(&mut self, store: &mut Store) {
        // The panels are drawn before the canvas, and should describe the same picture.
        self.preview.receive(Duration::ZERO);
        let has_changed = self.live.refresh(store, self.id);
        let Some(open) = store.get(self.id) else { return };
        if has_changed {
            self.selection.keep_within(open.document());
            self.preview.fit_length(&self.live.level);
            if self.fairness.analysis.is_none() || !open.is_modified() {
                self.fairness.forget_saved();
            }
        }
        self.toolbox.follow(self.selection.primary(), open.document());
    }

    /// Lets `seconds` pass in the simulation, and fetches the picture at the playhead.
    pub(super) fn advance(&mut self, store: &mut Store, settings: &Settings, seconds: f32) {
        let emitter = lookup::emitter_of(self.selection.primary(), &self.live.level);
        self.preview.filter = lookup::contact_filter(settings, &self.selection, &self.live.level);
        self.preview.update(&self.live.level, settings, emitter, seconds);
        let level = &self.live.level;
        if settings.is_drawer_open && settings.drawer == Drawer::Fairness {
            self.fairness.follow_saves(store, self.id, &self.live);
            self.fairness.analyse(level, self.preview.options(), self.preview.length);
        } else {
            self.fairness.clear();
            self.fairness.drop_outdated_trial(level, self.preview.options(), self.preview.length);
        }
    }

    /// Plays a part of the map from its start, or with `None` all of it. The recorded input is
    /// cleared, since it would make no sense there.
    pub fn play_excerpt(&mut self, excerpt: Option<Excerpt>) {
        self.live.overrides.excerpt = excerpt;
        self.preview.plays_one_phase = matches!(excerpt, Some(Excerpt::Phase { .. }));
        self.preview.clear_recording();
        self.preview.seek(0);
    }
}

impl TabParts<'_> {
    /// Ends whatever was in progress, as another tab is about to be shown.
    pub(super) fn put_away(&mut self) {
        handle_pointer(&mut self.context, Pointer::Release);
        self.context.editing.commit();
        self.context.preview.control = None;
        self.fairness.clear();
        self.fairness.forget_saved();
    }
}
