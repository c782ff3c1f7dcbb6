use blockfall::rand_core::Rng;

use crate::*;

pub fn keep() {
    keep! {
        Tetris<Pcg32>: from_seed with_rules_and_seed new with_rules restart clone eq;
        Tetris<Pcg32>: rules board block ghost held held_block can_hold score lines level;
        Tetris<Pcg32>: blocks_locked combo is_over game_over;
        Tetris<Pcg32>: move_left move_right move_down rotate rotate_back rotate_half hard_drop hold;
        Tetris<Pcg32>: apply end_soft_drop update time_until_next phase lock_progress;
        Tetris<Pcg32>: hit_test merge erase_lines load_stack set_block set_held script_blocks;
        Tetris<Pcg32>: queue_garbage cancel_garbage raise_garbage raise_pending_garbage pending_garbage;
        Tetris<Pcg32>: width height cell hidden_cell;
        Tetris<Closure>: new apply update;
        FnRng<fn() -> u32>: new next_u32 next_u64 fill_bytes;
        Lock: block lines rows spin combo is_back_to_back is_perfect_clear points attack sent;
        ClearedRows: count is_empty contains container_rows;
        Progress: elapsed total step_of;
        Tetris<Pcg32>: set_rules set_level add_points set_combo set_back_to_back rng set_rng;
        Tetris<Pcg32>: checksum edit is_won end revive fall_progress place reachable move_block;
        Tetris<Pcg32>: push_blocks queued_blocks set_bag check_invariants back_to_back grade;
        Tetris<Pcg32>: position elapsed stack;
        Tetris<Pcg32>: place_best_spin resets_left spin is_garbage_row joins;
        Lock: garbage_lines back_to_back;
        PendingAttack: rows hole time_until_ready;
    }
    keep_calls! {
        (game: &Game) => drain(Tetris::previews(game));
        (game: &Game) => drain(Tetris::cells(game));
        (game: &mut Game, action: Action) => Tetris::apply_with(game, action, sink);
        (game: &mut Game, time: Duration) => Tetris::update_with(game, time, sink);
        (game: &mut Game, rows: u32, hole: u8) => Tetris::raise_garbage_with(game, rows, hole, sink);
        (game: &mut Game) => Tetris::raise_pending_garbage_with(game, sink);
        (lock: &Lock) => drain(Lock::cells(lock));
        (rows: ClearedRows) => drain_both_ends(ClearedRows::iter(rows));
        (lock: &Lock) => drain(Lock::packets(lock));
        (game: &Game) => drain(Tetris::garbage_queue(game));
        (game: &Game) => drain(Tetris::bag(game));
        (game: Game, rng: Closure) => Tetris::with_rng(game, rng);
        (game: &mut Game, edit: Edit) => Tetris::edit_with(game, edit, sink);
        (game: &mut Game, block: Block, spin: Spin) => Tetris::place_with(game, block, spin, sink);
        (game: &mut Game, time: Duration) => Tetris::update_timed(game, time, sink_both);
        (game: &mut Game) => Tetris::restart_with(game, sink);
        (game: &mut Game, block: Block) => Tetris::merge_with(game, block, sink);
        (game: &mut Game) => Tetris::erase_lines_with(game, sink);
        (game: &mut Game, rows: u32, hole: u8) => Tetris::queue_garbage_with(game, rows, hole, sink);
        (game: &mut Game, picture: &str) => Tetris::load_stack_with(game, picture, sink);
        (game: &mut Game, kinds: &[BlockType], after: AfterScript) => Tetris::script_blocks_with(game, kinds, after, sink);
        (game: &mut Game, block: Block) => Tetris::set_block_with(game, block, sink);
        (game: &mut Game, block: Block) => Tetris::move_block_with(game, block, sink);
        (game: &mut Game, block: Block) => Tetris::place_best_spin_with(game, block, sink);
        (game: &mut Game, rules: Rules) => Tetris::set_rules_with(game, rules, sink);
        (game: &mut Game, level: u32) => Tetris::set_level_with(game, level, sink);
        (game: &mut Game, points: u64) => Tetris::add_points_with(game, points, sink);
        (game: &mut Game) => Tetris::end_with(game, sink);
        (game: &mut Game) => Tetris::revive_with(game, sink);
    }
    keep_traits!(Event, Phase, Cell);
}
