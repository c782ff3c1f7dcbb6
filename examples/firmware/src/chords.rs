//! Four moves from two buttons.

use core::time::Duration;

use blockfall::Action;

const LONG_PRESS: Duration = Duration::from_millis(400);

/// A chord is the buttons that were pressed since both were last up.
#[derive(Default)]
pub struct Chords {
    chord: [bool; 2],
    both_down_for: Duration,
}

impl Chords {
    /// Call it once a frame. A short chord counts when it ends: only then is it known to be whole.
    pub fn read(&mut self, [a, b]: [bool; 2], elapsed: Duration) -> Option<Action> {
        let has_dropped = self.both_down_for >= LONG_PRESS;
        if a || b {
            self.chord = [self.chord[0] || a, self.chord[1] || b];
            self.both_down_for += if a && b { elapsed } else { Duration::ZERO };
            return (!has_dropped && self.both_down_for >= LONG_PRESS).then_some(Action::HardDrop);
        }
        match core::mem::take(self).chord {
            [true, false] => Some(Action::MoveLeft),
            [false, true] => Some(Action::MoveRight),
            [true, true] if !has_dropped => Some(Action::Rotate),
            _ => None,
        }
    }
}
