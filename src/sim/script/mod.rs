//! The script store, and the interpreter of patterns.
//!
//! A pattern is compiled to instructions. Each running sequence of them is a *thread*: a pattern's
//! own steps, an emitter's timing, a bullet's steps or a routine. A thread runs until it waits,
//! and then sleeps at no cost until its frame comes.

mod aim;
mod birthplace;
pub mod context;
pub mod control;
pub mod dispatcher;
pub mod interpreter;
mod layout;
mod lead;
pub mod parameters;
mod scheduler;
pub mod shooter;
mod signals;
pub mod skipping;
mod steer;
pub mod store;
pub mod thread;
mod volley;
