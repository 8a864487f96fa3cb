use curtainfire::{Button, Level, World};

use crate::support::holding;

#[test]
fn a_steady_frame_allocates_nothing() {
    for name in ["spiral", "lighthouse", "ribbon_dance", "prism"] {
        let mut world = World::new(&Level::load(format!("patterns/{name}.ron")).unwrap());
        let mut play = |frames: u32| (0..frames).for_each(|_| world.step(holding(&[Button::Fire])));
        play(3000);
        assert_eq!(allocation_counter::measure(|| play(600)).count_total, 0, "{name}");
    }
}
