//! The steps that lock a block on purpose.

use super::Step;
use super::slots::{DROPS, Slot, T_SPINS};
use super::step::Seat;
use crate::bot::Bot;
use crate::input::Input;
use crate::search::{Evaluator, Placements, Weights};
use crate::{Block, Spin, Tetris};

const PLAIN_FIRST: [Spin; 3] = [Spin::None, Spin::Mini, Spin::Full];
const SPIN_FIRST: [Spin; 3] = [Spin::Full, Spin::Mini, Spin::None];

/// Of the falling block, and of the one that hold would bring in.
pub(super) fn best_spin(game: &Tetris) -> Option<(Spin, Block)> {
    let best_from = |start: Block| {
        let placements = Placements::new(game.board(), start, game.rules());
        let spins = placements.with_spins().map(|(block, spin)| (spin, block));
        spins.filter(|&(spin, _)| spin != Spin::None).max()
    };
    let starts = [game.block(), game.engine().block_after_hold()];
    starts.into_iter().flatten().filter_map(best_from).max()
}

pub(super) fn play(seat: &mut dyn Seat) {
    let Some(block) = wait_for_block(seat) else {
        return;
    };
    // A straight drop is far quicker to find, and nearly always there to be played.
    let evaluator = Evaluator::new(seat.session().game.board(), Weights::default());
    let drop = evaluator.best_drop(block.kind);
    if drop.is_some_and(|(block, _)| place(seat, block, &[Spin::None])) {
        return;
    }
    if let Some(hint) = Bot::default().hint(&seat.session().game) {
        place(seat, hint.placement(), &PLAIN_FIRST);
    }
}

pub(super) fn clear(seat: &mut dyn Seat, lines: u8) {
    play_slot(seat, Slot::among(&DROPS, lines), &PLAIN_FIRST, false);
}

pub(super) fn spin_clear(seat: &mut dyn Seat, lines: u8) {
    play_slot(seat, Slot::among(&T_SPINS, lines), &SPIN_FIRST, false);
}

pub(super) fn perfect_clear(seat: &mut dyn Seat, lines: u8) {
    let last = Slot::among(&DROPS, lines);
    // Garbage can rise on the way, but not for ever.
    for _ in 0..seat.session().game.board().total_rows() {
        wait_for_block(seat);
        let height = seat.session().game.board().stack_height();
        if height <= lines {
            play_slot(seat, last, &PLAIN_FIRST, true);
            return;
        }
        let excess = Slot::among(&DROPS, (height - lines).min(4));
        if !play_slot(seat, excess, &PLAIN_FIRST, false) {
            return;
        }
    }
}

/// Tells whether it went as planned. If not, the block is played like any other.
fn play_slot(seat: &mut dyn Seat, slot: Slot, spins: &[Spin], may_be_perfect: bool) -> bool {
    wait_for_block(seat);
    let block = slot.stage(&mut seat.session().game, may_be_perfect);
    let is_played = block.is_some_and(|block| place(seat, block, spins));
    if !is_played {
        play(seat);
    }
    is_played
}

/// With the first of these spins that is accepted, if any is.
fn place(seat: &mut dyn Seat, block: Block, spins: &[Spin]) -> bool {
    (spins.iter()).any(|&spin| seat.call(Step::Input(Input::Place(block, spin))))
}

/// Waits out the delays, and returns the block that is then falling.
fn wait_for_block(seat: &mut dyn Seat) -> Option<Block> {
    // A countdown, a clear delay and an entry delay; or blocks that lock as they enter.
    for _ in 0..8 {
        let session = seat.session();
        let (None, Some(due)) = (session.game.block(), session.game.time_until_next()) else {
            break;
        };
        // A handling that plays by frames moves the game only at the next one.
        let next = session.time_until_next().unwrap_or(due);
        seat.call(Step::wait(due.max(next)));
    }
    seat.session().game.block()
}
