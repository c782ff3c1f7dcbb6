use blockfall::bot::*;
use blockfall::search::*;

use crate::*;

pub fn keep() {
    black_box(perft as *const ());
    keep! {
        Placements: new count iter contains best_spin can_lock_as path path_with_spin into_iter clone;
        PlacementIter: next size_hint;
        Path: spin next len clone;
        Features: of double_landing_height eroded_cells row_transitions column_transitions;
        Features: holes wells hole_depth rows_with_holes;
        Weights: score with_landing_height landing_height with_eroded_cells eroded_cells;
        Weights: with_row_transitions row_transitions with_column_transitions column_transitions;
        Weights: with_holes holes with_wells wells with_hole_depth hole_depth;
        Weights: with_rows_with_holes rows_with_holes;
        Evaluator: new score best_drop clone;
        Bot: new with_weights weights with_hold uses_hold with_preview uses_preview default;
        Hint: holds_first placement;
    }
    keep_calls! {
        (bot: &Bot, game: &Game) => Bot::hint(bot, game);
        (bot: &Bot, game: &Game) => Bot::next_action(bot, game);
        (bot: &Bot, game: &mut Game) => Bot::play_block(bot, game);
        (bot: &Bot, game: &mut Game) => Bot::play_block_with(bot, game, sink);
    }
    keep_traits!(Features, Weights, Bot, Hint);
}
