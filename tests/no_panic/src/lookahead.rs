use blockfall::bot::*;
use blockfall::search::lookahead::*;

use crate::*;

type Memory = &'static mut [Slot];

pub fn keep() {
    keep! {
        Strength: budget slots time_per_block;
        Opponent<Memory>: new with_evaluation positions;
        Lookahead<Memory>: new with_evaluation start think best positions depth;
        Choice: holds_first placement spin;
        Heuristic: with_weight weight;
        Situation: new with_hold_spent with_pending_garbage;
        Step: position rules coming block clear attack garbage;
    }
    keep_calls! {
        (bot: &mut Opponent<Memory>, game: &Game, positions: u32) => Opponent::think(bot, game, positions);
        (bot: &mut Opponent<Memory>, game: &mut Game) => Opponent::play_block(bot, game);
        (situation: Situation, blocks: &[Block]) => Situation::with_previews(situation, blocks.iter().copied());
    }
}
