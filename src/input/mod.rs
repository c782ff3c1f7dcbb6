//! Held buttons: delayed auto shift, auto repeat and soft drop, in continuous time or frame by frame.

mod driver;
mod frames;
mod handling;
mod held;
#[cfg(feature = "search")]
mod session;

use crate::rules::Action;

pub use driver::InputDriver;
pub(crate) use frames::{FrameBeat, FrameState};
pub use handling::{BothDirections, Handling, SoftDrop};
pub(crate) use held::HeldState;
#[cfg(feature = "search")]
pub(crate) use session::calls_made_of_inputs_and_time;
#[cfg(feature = "search")]
pub use session::{Input, Session};

pub use crate::rules::nanos::Frames;

/// A set of buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Buttons(pub u16);

impl Buttons {
    pub const NONE: Self = Self(0);

    pub const fn has(self, button: Action) -> bool {
        self.0 & Self::bit(button) != 0
    }

    pub const fn set(&mut self, button: Action, is_down: bool) {
        self.0 &= !Self::bit(button);
        if is_down {
            self.0 |= Self::bit(button);
        }
    }

    pub const fn or(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub const fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// The first of `buttons` that is in the set.
    pub fn first_of(self, buttons: &[Action]) -> Option<Action> {
        buttons.iter().copied().find(|&button| self.has(button))
    }

    /// The buttons that go up and then down to make this set `down`. Hold is the first to go down, so
    /// that the others act on the block that it brings in.
    pub fn changes_to(self, down: Self) -> impl Iterator<Item = (Action, bool)> + Clone {
        let released = self.without(down).iter();
        let mut pressed = down.without(self);
        let hold = pressed.first_of(&[Action::Hold]);
        pressed.set(Action::Hold, false);
        let pressed = hold.into_iter().chain(pressed.iter());
        (released.map(|button| (button, false))).chain(pressed.map(|button| (button, true)))
    }

    pub fn iter(self) -> impl Iterator<Item = Action> + Clone {
        (Action::ALL.iter().copied()).filter(move |&button| self.has(button))
    }

    const fn bit(button: Action) -> u16 {
        1 << button as u8
    }
}

impl FromIterator<Action> for Buttons {
    fn from_iter<I: IntoIterator<Item = Action>>(buttons: I) -> Self {
        Self((buttons.into_iter()).fold(0, |bits, button| bits | Self::bit(button)))
    }
}
