//! How a block comes into play: after a lock, or by hold.

use super::{Engine, Event, Host, Stage};
use crate::board::HAS_WIDE_WORDS;
use crate::piece::{Block, BlockState, BlockType, Turn};
use crate::rules::{GameOver, Levels, Progress};

/// What a driver has asked for before a block enters: IRS and IHS.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct InitialMoves {
    pub turn: Option<Turn>,
    pub hold: bool,
}

impl InitialMoves {
    pub const NONE: Self = Self {
        turn: None,
        hold: false,
    };

    /// Turns add up. Where the rules have no half turns, two quarter turns are one.
    pub fn add_turn(&mut self, turn: Turn, has_half_turns: bool) {
        if turn == Turn::Half && !has_half_turns {
            return;
        }
        let unturned = BlockState::Top;
        let so_far = self.turn.map_or(unturned, |turn| unturned.turned(turn));
        self.turn = match so_far.turned(turn) {
            BlockState::Top => None,
            BlockState::Right => Some(Turn::Clockwise),
            BlockState::Bottom if has_half_turns => Some(Turn::Half),
            BlockState::Bottom => Some(turn),
            BlockState::Left => Some(Turn::CounterClockwise),
        };
    }
}

impl Engine {
    /// What will be done to the next block as it enters; `None` unless the game is waiting for one.
    pub fn initial_moves_mut(&mut self) -> Option<&mut InitialMoves> {
        (self.block().is_none() && !self.is_over()).then_some(&mut self.initial_moves)
    }

    /// Whether nothing will happen until the host pushes a block.
    pub fn is_waiting_for_blocks(&self) -> bool {
        self.stage == Stage::Entering(Progress::starting(0)) && self.queue.is_waiting()
    }

    pub(super) fn previews(&self) -> impl ExactSizeIterator<Item = Block> + Clone {
        let previews = self.queue.iter().take(self.rules.previews.into());
        previews.map(|(kind, state)| self.rules.spawn_in(kind, state))
    }

    #[inline]
    pub(super) fn held_block(&self) -> Option<Block> {
        self.position.held().map(|kind| self.rules.spawn(kind))
    }

    #[inline]
    pub(super) fn set_held(&mut self, kind: Option<BlockType>) {
        self.position = self.position.with_held(kind);
    }

    pub(super) fn can_hold(&self) -> bool {
        self.block().is_some() && self.is_hold_ready()
    }

    pub(super) fn hold(&mut self, host: &mut Host) -> bool {
        let can_hold = self.can_hold();
        if can_hold {
            self.swap_with_held(self.fall.block().kind, host);
        }
        can_hold
    }

    /// Brings in the next block after a lock, or at the start.
    #[inline]
    pub(super) fn begin_turn(&mut self, host: &mut Host) {
        self.hold_is_spent = false;
        if self.rules.levels == Levels::Tgm || host.held_moves != InitialMoves::NONE {
            self.prepare_entry(host);
        }
        self.enter_next(host);
    }

    /// What only some rules do before a block enters.
    #[inline(never)]
    fn prepare_entry(&mut self, host: &mut Host) {
        let level = self.rules.level_after_entry(self.tally.level);
        if level != self.tally.level && self.tally.blocks > 0 && !self.queue.is_waiting() {
            self.tally.level = level;
            host.tell(Event::LevelUp(level));
        }
        let held = host.held_moves;
        if held != InitialMoves::NONE && !self.queue.is_waiting() {
            self.initial_moves.hold |= held.hold;
            self.initial_moves.turn = self.initial_moves.turn.or(held.turn);
        }
    }

    pub(super) fn enter_next(&mut self, host: &mut Host) {
        if let Some((kind, state)) = self.queue.pop(&self.rules, host.rng) {
            self.enter(self.rules.spawn_in(kind, state), host);
        } else {
            self.run_out_of_blocks(host);
        }
    }

    #[cold]
    fn run_out_of_blocks(&mut self, host: &mut Host) {
        if self.queue.is_waiting() {
            self.stage = Stage::Entering(Progress::starting(0));
        } else if let Some(block) = self.held_block() {
            self.set_held(None);
            host.tell(Event::HoldSet(None));
            self.enter(block, host);
        } else {
            self.stop(GameOver::OutOfBlocks, host);
        }
    }

    // A block that is passed in memory is slow to read back.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn enter(&mut self, block: Block, host: &mut Host) {
        if self.initial_moves == InitialMoves::NONE {
            self.enter_as_it_is(block, host);
        } else {
            self.enter_with_initial_moves(block, host);
        }
        self.land_at_20g(host);
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn enter_as_it_is(&mut self, block: Block, host: &mut Host) {
        // A block that enters fits an empty board, so over a low stack there is nothing to test.
        let entered = if HAS_WIDE_WORDS && self.board().is_far_under(block) {
            Some(block.moved(self.rules.spawn_drop.into(), 0))
        } else {
            self.position.enter(block, &self.rules)
        };
        debug_assert_eq!(entered, self.position.enter(block, &self.rules));
        if let Some(entered) = entered {
            self.start_falling(entered);
            host.tell(Event::Entered(entered));
        } else {
            let cause = GameOver::BlockOut;
            let unplaced = Some(block.kind);
            self.stage = Stage::Over { cause, unplaced };
            host.tell(Event::GameOver(cause));
        }
    }

    /// A hold comes first, and leaves the turn to the block that it brings in.
    #[cold]
    fn enter_with_initial_moves(&mut self, mut block: Block, host: &mut Host) {
        let InitialMoves { mut turn, hold } = self.initial_moves;
        self.initial_moves = InitialMoves::NONE;
        let holds = hold && self.is_hold_ready();
        let can_save_the_game = self.rules.turn_before_entry;
        if let Some(turn) = turn.take_if(|_| can_save_the_game && !holds) {
            let turned = self.rules.try_turn(self.board(), block, turn);
            let in_place = turned.filter(|turned| turned.kick == (0, 0));
            block = in_place.map_or(block, |turned| turned.block);
        }
        let has_room = self.position.enter(block, &self.rules).is_some();
        let is_saved_by_hold = holds && can_save_the_game && !host.edition.holds_late_at_entry();
        if has_room || !is_saved_by_hold {
            self.enter_as_it_is(block, host);
        }
        if holds && !self.is_over() {
            self.initial_moves.turn = turn;
            self.swap_with_held(block.kind, host);
        } else if let Some(turn) = turn {
            self.turn(turn, host);
        }
    }

    #[inline(always)]
    pub(super) fn start_falling(&mut self, block: Block) {
        self.stage = Stage::Falling;
        if self.rules.gravity_head_start == 0 {
            // This spares looking up the level's gravity.
            let board = self.position.board();
            return (self.fall).enter_without_head_start(block, board, &self.rules);
        }
        let (fall, around) = self.fall_mut();
        fall.enter(block, &around);
    }

    fn swap_with_held(&mut self, kind: BlockType, host: &mut Host) {
        host.tell(Event::Held(kind));
        let swapped = self.held_block();
        self.set_held(Some(kind));
        self.hold_is_spent = !self.rules.unlimited_hold;
        match swapped {
            Some(block) => self.enter(block, host),
            None => self.enter_next(host),
        }
    }

    /// Whether a block that is falling, or about to, can be held.
    #[inline]
    fn is_hold_ready(&self) -> bool {
        let has_another = self.position.held().is_some() || self.queue.has_next();
        self.rules.hold && !self.hold_is_spent && has_another
    }
}
