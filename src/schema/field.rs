//! What a declaration says about one field.

use crate::value::Limits;

/// What is known about a field of a record, or a variant of a choice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field {
    /// Its name in a file.
    pub key: &'static str,
    /// Its name in the editor.
    pub label: &'static str,
    /// Its tooltip, which is also its line in the reference.
    pub help: &'static str,
    pub unit: &'static str,
    /// The range of a number.
    pub min: f32,
    pub max: f32,
    /// The limit on a list's length.
    pub max_items: f32,
    /// The change for each point that the pointer is dragged.
    pub drag_step: f32,
    /// Whether it is rounded to a whole number when it is used.
    pub whole: bool,
    /// The number that an optional field takes when it is switched on.
    pub suggestion: f32,
    /// What an optional field means when it is switched off.
    pub absent: &'static str,
    /// The inspector section that starts here.
    pub section: Option<&'static str>,
    /// Whether it is edited elsewhere than in the inspector's form.
    pub hidden: bool,
    /// Whether it is saved even when it has its default.
    pub always_written: bool,
    /// Whether its text may have several lines.
    pub multiline: bool,
    /// The kind of thing that this text gives a name to.
    pub defines: Option<NameKind>,
    /// The kind of thing that this text or link stands for.
    pub refers_to: Option<NameKind>,
    /// What each item of this list is, if the names within it are its own.
    pub namespace: Option<Namespace>,
    /// Whether this list can lie within itself, and so counts towards the limit on nesting.
    pub nests: bool,
    /// The first version of the file format that has it.
    pub since: u32,
    /// The first version in which a value may be more than a constant here.
    pub varies_since: u32,
}

/// The kinds of thing that a document refers to by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameKind {
    Emitter,
    Routine,
    Style,
    Tag,
    Parameter,
    Argument,
    EnemyType,
    EntityType,
    Entity,
    Flag,
    Tileset,
    Terrain,
    Layer,
    Group,
    Pattern,
    Image,
    Project,
    Room,
    /// An entity that an exit leads to, by its name.
    Marker,
    /// A file that only the game reads.
    File,
}

impl NameKind {
    /// What messages call it.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Emitter => "emitter",
            Self::Routine => "routine",
            Self::Style => "style",
            Self::Tag => "tag",
            Self::Parameter => "parameter",
            Self::Argument => "argument",
            Self::EnemyType => "enemy type",
            Self::Tileset => "tileset",
            Self::EntityType => "entity type",
            Self::Entity => "entity",
            Self::Flag => "flag",
            Self::Terrain => "terrain",
            Self::Layer => "layer",
            Self::Group => "group",
            Self::File => "file",
            Self::Pattern => "pattern",
            Self::Image => "image",
            Self::Project => "project",
            Self::Room => "room",
            Self::Marker => "marker",
        }
    }
}

/// The parts of a document that have names of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Namespace {
    Pattern,
    Routine,
}

impl Field {
    pub const MAX_COORDINATE_PX: f32 = 1e8;
    pub const MAX_LENGTH_PX: f32 = 10_000.0;
    /// The largest texture that every graphics driver takes.
    pub const MAX_IMAGE_SIDE_PX: u32 = 8192;
    pub const MAX_SPEED: f32 = 10_000.0;
    pub const MAX_FRAMES: f32 = crate::value::MAX_FRAMES;

    /// Starts a declaration, which the methods below refine.
    pub const fn new(label: &'static str) -> Self {
        Self {
            key: "",
            label,
            help: "",
            unit: "",
            min: 0.0,
            max: f32::MAX,
            max_items: 0.0,
            drag_step: 1.0,
            whole: false,
            suggestion: 0.0,
            absent: "",
            section: None,
            hidden: false,
            always_written: false,
            multiline: false,
            defines: None,
            refers_to: None,
            namespace: None,
            nests: false,
            since: 1,
            varies_since: 1,
        }
    }

    /// A number with a unit and a range.
    pub const fn number(self, unit: &'static str, min: f32, max: f32, drag_step: f32) -> Self {
        Self { unit, min, max, drag_step, ..self }
    }

    /// A whole number without a unit.
    pub const fn count(self, min: u32, max: u32) -> Self {
        Self { whole: true, ..self.number("", min as f32, max as f32, 0.1) }
    }

    /// A whole number of pixels of an image.
    pub const fn texels(self, min: u32) -> Self {
        Self { unit: "px", ..self.count(min, Self::MAX_IMAGE_SIDE_PX) }
    }

    /// A list of at most `max` items.
    pub const fn items(self, max: u32) -> Self {
        Self { max_items: max as f32, ..self }
    }

    pub const fn labelled(self, label: &'static str) -> Self {
        Self { label, ..self }
    }

    /// A time in whole frames.
    pub const fn frames(self, min: u32) -> Self {
        Self { whole: true, ..self.number("frames", min as f32, Self::MAX_FRAMES, 0.25) }
    }

    pub const fn angle(self) -> Self {
        self.number("°", -36_000.0, 36_000.0, 0.5)
    }

    pub const fn turn_rate(self) -> Self {
        self.number("°/frame", -360.0, 360.0, 0.02)
    }

    /// A coordinate on a map.
    pub const fn position(self) -> Self {
        self.number("px", -Self::MAX_COORDINATE_PX, Self::MAX_COORDINATE_PX, 1.0)
    }

    pub const fn length(self) -> Self {
        self.number("px", 0.0, Self::MAX_LENGTH_PX, 0.2)
    }

    pub const fn speed(self) -> Self {
        self.number("px/frame", 0.0, Self::MAX_SPEED, 0.02)
    }

    pub const fn acceleration(self) -> Self {
        self.number("px/frame²", -100.0, 100.0, 0.001)
    }

    /// Lets the range reach as far below zero as above it.
    pub const fn signed(self) -> Self {
        Self { min: -self.max, ..self }
    }

    pub const fn at_least(self, min: f32) -> Self {
        Self { min, ..self }
    }

    /// An option, with what it means when off and the number that it starts at when switched on.
    pub const fn optional(self, absent: &'static str, suggestion: f32) -> Self {
        Self { absent, suggestion, ..self }
    }

    pub const fn section(self, title: &'static str) -> Self {
        Self { section: Some(title), ..self }
    }

    pub const fn hidden(self) -> Self {
        Self { hidden: true, ..self }
    }

    pub const fn always_written(self) -> Self {
        Self { always_written: true, ..self }
    }

    pub const fn multiline(self) -> Self {
        Self { multiline: true, ..self }
    }

    pub const fn defines(self, kind: NameKind) -> Self {
        Self { defines: Some(kind), ..self }
    }

    pub const fn refers_to(self, kind: NameKind) -> Self {
        Self { refers_to: Some(kind), ..self }
    }

    pub const fn namespace(self, namespace: Namespace) -> Self {
        Self { namespace: Some(namespace), ..self }
    }

    pub const fn nests(self) -> Self {
        Self { nests: true, ..self }
    }

    pub const fn since(self, version: u32) -> Self {
        Self { since: version, ..self }
    }

    pub const fn varies_since(self, version: u32) -> Self {
        Self { varies_since: version, ..self }
    }

    /// The range within which an expression in this field is kept.
    pub fn limits(&self) -> Limits {
        Limits { label: self.label, min: self.min, max: self.max }
    }

    /// Adds the key and the doc comment, which only the macros know.
    pub const fn declared(self, key: &'static str, help: &'static str) -> Self {
        Self { key, help: help.trim_ascii(), ..self }
    }
}
