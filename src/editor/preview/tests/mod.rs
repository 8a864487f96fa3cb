//! Tests of the engine behind the preview.

mod resuming;
mod scrubbing;
