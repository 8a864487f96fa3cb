//! The motion of enemies, and of bullets that do more than fly straight.
//!
//! A [`state::MotionState`] works out one move at a time, and can do anything: that is the scalar
//! path. A pool keeps its bullets' states in a [`store::MotionStore`], which lets most of them
//! sleep. A sleeping bullet either keeps its velocity or is steered by the vector code in `batches`.
//! Both paths take their arithmetic from `kinematics` and `figure`.

mod batches;
pub mod change;
pub mod faults;
pub mod figure;
pub mod flight;
mod kinematics;
pub mod launch;
pub mod pace;
mod path;
pub mod state;
pub mod store;
pub mod surroundings;
mod walk;
