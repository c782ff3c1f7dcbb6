use blockfall::bot::*;
use blockfall::position::*;
use blockfall::search::*;
use blockfall::tbp::*;

use crate::*;

pub fn keep() {
    black_box(perft_with_spins as *const ());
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
        Placements: with_spins finesse;
        SpinIter: next size_hint;
        Finesse: next len;
        Key: action;
        Reachable: can_lock_as next_move path;
        LegalPlacements: path_with_spin;
        Bot: with_pace pace;
        Outcome: rows clear locks_out;
        Position: new with_held held with_combo combo with_back_to_back;
        Position: back_to_back board lock lock_into enter push_garbage key;
        Location: of block;
    }
    keep_calls! {
        (bot: &Bot, game: &Game) => Bot::hint(bot, game);
        (bot: &Bot, game: &Game) => Bot::next_action(bot, game);
        (bot: &Bot, game: &mut Game) => Bot::play_block(bot, game);
        (bot: &Bot, game: &mut Game) => Bot::play_block_with(bot, game, sink);
        (reachable: &Reachable) => drain(Reachable::with_spins(reachable));
        (game: &Game) => Game::placements(game);
        (placements: &LegalPlacements) => drain(LegalPlacements::with_spins(placements));
    }
    keep_traits!(Features, Weights, Bot);
}
