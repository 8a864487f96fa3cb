//! Progress bars. indicatif draws them only on a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// Work that ends sooner than this shows no bar.
const DELAY: Duration = Duration::from_millis(300);

/// Makes a bar that counts frames.
pub fn frame_bar(frames: u32) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} frame {pos}/{len}, {eta} left");
    ProgressBar::new(frames.into()).with_style(style.expect("a valid template"))
}

/// Moves a bar, once the work has gone on for long enough to need one.
pub fn show_progress(bar: &ProgressBar, position: u32) {
    if bar.elapsed() > DELAY {
        bar.set_position(position.into());
    }
}
