//! A choice on its way to the lock.

use core::time::Duration;

use crate::game::Tetris;
use crate::rules::Action;
use crate::search::Next;
use crate::search::lookahead::Choice;

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    choice: Choice,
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
    pub fn new<R>(choice: Choice, game: &Tetris<R>) -> Self {
        let made_for = Occasion::of(game);
        Self { choice, made_for }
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

    /// `None` if the plan is not for this game, or if the block can't get there in time.
    pub fn next_move<R>(&self, game: &Tetris<R>, pace: Duration) -> Option<Next> {
        let choice = self.choice_in(game)?;
        let (placement, spin) = (choice.placement(), choice.spin());
        if !choice.holds_first() {
            return game.reachable(pace)?.next_move(placement, spin);
        }
        let swapped = game.engine().reachable_after_hold(pace)?;
        (swapped.can_lock_as(placement, spin)).then_some(Next::Press(Action::Hold))
    }
}
