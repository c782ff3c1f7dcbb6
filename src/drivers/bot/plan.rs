//! A choice on its way to the lock.

use core::time::Duration;

use crate::game::Tetris;
use crate::rules::Action;
use crate::search::lookahead::Choice;
use crate::search::{Key, Route};

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    choice: Choice,
    /// The presses that are left, after any hold.
    route: Route,
    made_for: Occasion,
}

/// What stays the same from a block's entry to its lock, unless garbage or the host changes the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Occasion {
    blocks_locked: u32,
    stack: u64,
}

impl Occasion {
    fn of<R>(game: &Tetris<R>) -> Self {
        Self {
            blocks_locked: game.blocks_locked(),
            stack: game.position().with_held(None).key(),
        }
    }
}

impl Plan {
    /// `None` if the block can't get there in time.
    pub fn new<R>(choice: Choice, game: &Tetris<R>, pace: Duration) -> Option<Self> {
        let mut reachable = game.reachable(pace)?;
        if choice.holds_first() {
            let start = game.engine().block_after_hold()?;
            reachable = game
                .engine()
                .reachable_after_entry(game.board(), start, pace);
        }
        Some(Self {
            choice,
            route: reachable.route(choice.placement(), choice.spin())?,
            made_for: Occasion::of(game),
        })
    }

    /// What is left to do in `game`; `None` if the plan is for another block or another stack.
    pub fn choice_in<R>(&self, game: &Tetris<R>) -> Option<Choice> {
        let (placement, spin) = (self.choice.placement(), self.choice.spin());
        let holds_first = game.block()?.kind != placement.kind;
        let has_block = !holds_first || game.engine().block_after_hold()?.kind == placement.kind;
        (has_block && self.made_for == Occasion::of(game)).then_some(Choice::new(
            placement,
            spin,
            holds_first,
        ))
    }

    /// The plan as it is, or with a new route if the block is not where it should be.
    pub fn checked<R>(self, game: &Tetris<R>, pace: Duration) -> Option<Self> {
        let choice = self.choice_in(game)?;
        let is_on_course = !choice.holds_first()
            && game
                .reachable(pace)?
                .leads_to(self.route, choice.placement(), choice.spin());
        if is_on_course {
            Some(Self { choice, ..self })
        } else {
            Self::new(choice, game, pace)
        }
    }

    /// Takes the next press off a plan that is new or checked.
    pub fn next_action<R>(&mut self, game: &Tetris<R>) -> Option<Action> {
        if self.choice.holds_first() {
            return Some(Action::Hold);
        }
        match self.route.pop() {
            Some(step) => step.map(Key::action),
            None => super::drop_action(game),
        }
    }
}
