use blockfall::bot::*;
use blockfall::search::lookahead::*;

use crate::*;

type Memory = &'static mut [Slot];

pub fn keep() {
    keep! {
        Strength: budget slots time_per_block pace;
        Opponent<Memory>: new with_evaluation positions with_pace pace;
        Lookahead<Memory>: new with_evaluation start think best positions depth;
        Choice: holds_first placement spin;
        Heuristic: with_weight weight with_weight_in weight_in;
        Style: terms;
        blockfall::search::Reachable: finesse;
        Candidate: choice score depth;
        Situation: new with_hold_spent with_pending_garbage with_pace style;
        Step: position rules coming block clear attack garbage time style;
    }
    keep!(Slot: needed_for;);
    keep_calls! {
        (situation: Situation, left: [BlockType; 3]) => Situation::with_bag(situation, left);
        (bot: &mut Opponent<Memory>, game: &Game, positions: u32) => Opponent::think(bot, game, positions);
        (bot: &mut Opponent<Memory>, game: &mut Game) => Opponent::play_block(bot, game);
        (bot: &mut Opponent<Memory>, game: &Game) => Opponent::next_action(bot, game);
        (bot: &Opponent<Memory>) => Opponent::candidates(bot).last().map(|candidate| candidate.choice());
        (bot: &Opponent<Memory>) => Opponent::line(bot).last();
        (search: &Lookahead<Memory>) => Lookahead::candidates(search).last().map(|candidate| candidate.choice());
        (search: &Lookahead<Memory>) => Lookahead::line(search).last();
        (candidate: &Candidate) => Candidate::line(candidate).last();
        (situation: Situation, blocks: &[Block]) => Situation::with_previews(situation, blocks.iter().copied());
    }
}
