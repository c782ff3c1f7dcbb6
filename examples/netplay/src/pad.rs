//! Turns a terminal's keys into the buttons that are down in each frame.

use std::collections::VecDeque;

use blockfall::Action;

use crate::duel::Buttons;

/// Keys that are typed while the match waits must not all play when it goes on.
const MOST_WAITING: usize = 8;

#[derive(Default)]
pub struct Pad {
    down: Vec<Action>,
    /// Each button that goes down or up, in order, until a frame has taken it.
    changes: VecDeque<(Action, bool)>,
}

impl Pad {
    pub fn press(&mut self, button: Action) {
        if self.changes.len() < MOST_WAITING {
            self.changes.push_back((button, true));
        }
    }

    pub fn is_down(&self, button: Action) -> bool {
        let last_change = self.changes.iter().rfind(|change| change.0 == button);
        last_change.map_or(self.down.contains(&button), |change| change.1)
    }

    pub fn release(&mut self, button: Action) {
        if self.is_down(button) {
            self.changes.push_back((button, false));
        }
    }

    /// The buttons of the next frame. It takes one press at most, so that quick keys keep their order,
    /// and changes no button twice, so that none is missed.
    pub fn next_frame(&mut self) -> Buttons {
        let mut released = Vec::new();
        while let Some(&(button, is_down)) = self.changes.front() {
            if is_down && released.contains(&button) {
                break;
            }
            self.changes.pop_front();
            self.down.retain(|&other| other != button);
            if is_down {
                self.down.push(button);
                break;
            }
            released.push(button);
        }
        self.down.iter().copied().collect()
    }
}
