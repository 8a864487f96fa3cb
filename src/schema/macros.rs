//! The macros that declare the types of a document.

/// Declares a struct of a document. Each field reads `name: Type = default => Field`, and its doc
/// comment is its tooltip. Files may leave any field out, and defaults are not written.
macro_rules! record {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident {
            $($(#[doc = $help:literal])+ $(#[serde($($reading:tt)+)])? $key:ident: $type:ty = $default:expr => $field:expr,)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $($(#[doc = $help])+ $(#[serde($($reading)+)])? pub $key: $type,)+
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default,)+ }
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeStruct;
                use $crate::schema::Record;
                let mut record = serializer.serialize_struct(stringify!($name), self.fields().len())?;
                $(if $field.always_written || !self.is_default(stringify!($key)) {
                    record.serialize_field(stringify!($key), &self.$key)?;
                })+
                record.end()
            }
        }

        impl $crate::schema::Reflect for $name {
            fn node(&self) -> $crate::schema::Node<'_> {
                $crate::schema::Node::Record(self)
            }

            fn node_mut(&mut self) -> $crate::schema::NodeMut<'_> {
                $crate::schema::NodeMut::Record(self)
            }
        }

        impl $crate::schema::Record for $name {
            fn fields(&self) -> &'static [$crate::schema::Field] {
                const { &[$($field.declared(stringify!($key), concat!($($help),+)),)+] }
            }

            fn with_nodes<'a>(&'a self, read: &mut dyn FnMut(&[$crate::schema::Node<'a>])) {
                read(&[$($crate::schema::Reflect::node(&self.$key),)+]);
            }

            #[cfg(feature = "cli")]
            fn get(&self, key: &str) -> Option<$crate::schema::Node<'_>> {
                match key {
                    $(stringify!($key) => Some($crate::schema::Reflect::node(&self.$key)),)+
                    _ => None,
                }
            }

            fn get_mut(&mut self, key: &str) -> Option<$crate::schema::NodeMut<'_>> {
                match key {
                    $(stringify!($key) => Some($crate::schema::Reflect::node_mut(&mut self.$key)),)+
                    _ => None,
                }
            }

            fn is_default(&self, key: &str) -> bool {
                match key {
                    $(stringify!($key) => <$type as PartialEq>::eq(&self.$key, &$default),)+
                    _ => true,
                }
            }

            #[cfg(feature = "editor")]
            fn reset(&mut self, key: &str) {
                $(if key == stringify!($key) {
                    self.$key = $default;
                })+
            }
        }
    };
}

/// Declares an enum of a document. Each variant reads `Name => Field` or
/// `Name(Type = starting contents) => Field`. The first is the default.
macro_rules! choice {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident {
            $($(#[doc = $help:literal])+ $variant:ident $(($type:ty = $start:expr))? => $field:expr,)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($(#[doc = $help])+ $variant $(($type))?,)+
        }

        impl Default for $name {
            fn default() -> Self {
                let makers: &[fn() -> Self] = &[$(|| Self::$variant $(($start))?,)+];
                makers[0]()
            }
        }

        $crate::schema::reflect_choice! {
            $name {
                $($(#[doc = $help])+ $variant $(($type = $start))? => $field,)+
            }
        }
    };
}

/// Describes the variants of an enum that is already declared. They read as in [`choice!`].
macro_rules! reflect_choice {
    (
        $name:ident {
            $($(#[doc = $help:literal])+ $variant:ident $(($type:ty = $start:expr))? => $field:expr,)+
        }
    ) => {
        impl $crate::schema::Reflect for $name {
            fn node(&self) -> $crate::schema::Node<'_> {
                $crate::schema::Node::Choice(self)
            }

            fn node_mut(&mut self) -> $crate::schema::NodeMut<'_> {
                $crate::schema::NodeMut::Choice(self)
            }
        }

        impl $crate::schema::Choice for $name {
            #[cfg(feature = "editor")]
            fn variants(&self) -> &'static [$crate::schema::Field] {
                const { &[$($field.declared(stringify!($variant), concat!($($help),+)),)+] }
            }

            fn variant(&self) -> &'static $crate::schema::Field {
                match self {
                    $(Self::$variant { .. } => {
                        const { &$field.declared(stringify!($variant), concat!($($help),+)) }
                    })+
                }
            }

            #[cfg(feature = "cli")]
            fn is_plain(&self) -> bool {
                concat!($($(stringify!($type),)?)+).is_empty()
            }

            #[cfg(feature = "editor")]
            fn select(&mut self, key: &str) {
                $(if key == stringify!($variant) {
                    *self = Self::$variant $(($start))?;
                })+
            }

            fn contents(&self) -> Option<$crate::schema::Node<'_>> {
                #[allow(unreachable_patterns, reason = "every variant may have contents")]
                match self {
                    $($(Self::$variant(contents) => {
                        Some(<$type as $crate::schema::Reflect>::node(contents))
                    })?)+
                    _ => None,
                }
            }

            fn contents_mut(&mut self) -> Option<$crate::schema::NodeMut<'_>> {
                #[allow(unreachable_patterns, reason = "every variant may have contents")]
                match self {
                    $($(Self::$variant(contents) => {
                        Some(<$type as $crate::schema::Reflect>::node_mut(contents))
                    })?)+
                    _ => None,
                }
            }
        }
    };
}

pub(crate) use {choice, record, reflect_choice};
