use crate::record::Field;
use crate::rules::Action;

/// A set of buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Buttons(u16);

impl Buttons {
    pub const NONE: Self = Self(0);

    pub const fn has(self, button: Action) -> bool {
        self.0 >> button as u8 & 1 == 1
    }

    pub const fn with(self, button: Action, is_down: bool) -> Self {
        Self(self.0 & !(1 << button as u8) | (is_down as u16) << button as u8)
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
}

impl FromIterator<Action> for Buttons {
    fn from_iter<I: IntoIterator<Item = Action>>(buttons: I) -> Self {
        (buttons.into_iter()).fold(Self::NONE, |set, button| set.with(button, true))
    }
}

impl Field for Buttons {
    fn number(self) -> u64 {
        self.0.into()
    }

    fn with_number(self, number: u64) -> Option<Self> {
        (number >> Action::ALL.len() == 0).then_some(Self(number as u16))
    }
}
