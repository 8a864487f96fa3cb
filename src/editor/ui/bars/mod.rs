//! The thin bars: menus and tabs at the top, and the transport and the status line at the bottom.

pub mod menu;
pub mod status;
mod tabs;
pub mod transport;
