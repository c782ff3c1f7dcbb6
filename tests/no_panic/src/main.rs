//! Links only if no public function of the library can panic.
//!
//! The panic handler calls a function that exists nowhere, so the link succeeds only if the
//! optimiser has removed every path to it. Each function's address escapes, so each is compiled for
//! any arguments and any state, with overflow checks on. The program is never run.

#![no_std]
#![no_main]

use core::hash::{Hash, Hasher};
use core::hint::black_box;
use core::time::Duration;

use blockfall::bot::*;
use blockfall::input::*;
use blockfall::rand_core::Rng;
use blockfall::rules::*;
use blockfall::search::*;
use blockfall::*;

type Game = Tetris<Pcg32>;
type Closure = FnRng<fn() -> u32>;

/// Keeps `Type::function`.
macro_rules! keep {
    ($($type:ty: $($function:ident)*;)*) => {
        $($(black_box(<$type>::$function as *const ());)*)*
    };
}

/// Keeps a call that needs more than an address: one that is generic, or whose result is lazy.
macro_rules! keep_calls {
    ($(($($argument:ident: $type:ty),*) => $call:expr;)*) => {$({
        fn call($($argument: $type),*) {
            sink($call);
        }
        black_box(call as *const ());
    })*};
}

macro_rules! keep_traits {
    ($($type:ty),*) => {$(
        keep!($type: clone eq;);
        keep_calls!((value: &$type, hasher: &mut Sink) => value.hash(hasher););
    )*};
}

fn sink<T>(value: T) {
    black_box(value);
}

fn drain(mut items: impl Iterator) {
    sink(items.size_hint());
    sink(items.next());
    items.for_each(sink);
}

fn drain_both_ends(mut items: impl DoubleEndedIterator) {
    sink(items.next_back());
    drain(items);
}

struct Sink;

impl Hasher for Sink {
    fn finish(&self) -> u64 {
        0
    }

    fn write(&mut self, bytes: &[u8]) {
        sink(bytes);
    }
}

fn pieces_and_boards() {
    keep! {
        BlockType: letter from_letter distinct_states;
        BlockState: turned;
        Block: new shape moved turned container_cells preview_cells preview_size same_cells cmp;
        Variant: new from_number number kind state turned offsets linear_offsets mask;
        Size: new width visible_rows hidden_rows total_rows block_at default;
        RowSet: count is_empty contains;
        Board: new with_size hit_test merge erase_lines landing row_bits is_filled full_rows;
        Board: stack_height is_empty width total_rows load_stack default;
    }
    keep_calls! {
        (size: Size, block: Block) => drain(Size::visible_cells(size, block));
        (rows: RowSet) => drain_both_ends(RowSet::iter(rows));
        (board: &Board) => drain_both_ends(Board::rows_from_floor(board));
        (board: &Board) => drain_both_ends(Board::column_heights(board));
        (text: &str) => text.parse::<Board>();
    }
    keep_traits!(Block, Variant, Size, RowSet, Board);
}

fn rules() {
    keep! {
        Rules: with_size size with_rotation rotation with_half_turns has_half_turns;
        Rules: with_randomizer randomizer with_random_spawn_state has_random_spawn_state;
        Rules: with_spawn_drop has_spawn_drop with_hold has_hold with_hard_drop has_hard_drop;
        Rules: with_gravity gravity with_steady_gravity_clock has_steady_gravity_clock;
        Rules: with_scoring scoring with_attack attack with_spins spins with_garbage_cap garbage_cap;
        Rules: with_start_level start_level with_first_level_up first_level_up with_lock_out lock_out;
        Rules: with_previews previews with_lock_delay without_lock_delay lock_delay;
        Rules: with_entry_delay entry_delay with_clear_delay clear_delay;
        Rules: with_lines_per_level lines_per_level spawn enter turn locks_out default;
        RotationSystem: with_boxes with_kicks;
        KickTable: new with_half_turns;
        GravityCurve: new time_per_row;
        Clear: new lines spin with_combo combo with_back_to_back is_back_to_back;
        Clear: with_perfect_clear is_perfect_clear;
        ScoreTable: with_clears with_back_to_back_percent with_combo with_perfect_clear with_drops;
        ScoreTable: with_only_last_soft_drop with_multiplier points;
        AttackTable: with_clears with_back_to_back with_combo with_perfect_clear rows;
    }
    keep_traits!(
        Rules,
        RotationSystem,
        KickTable,
        GravityCurve,
        ScoreTable,
        AttackTable,
        Clear
    );
}

fn game() {
    keep! {
        Tetris<Pcg32>: from_seed with_rules_and_seed new with_rules restart clone eq;
        Tetris<Pcg32>: rules board block ghost held held_block can_hold score lines level;
        Tetris<Pcg32>: blocks_locked combo is_back_to_back_ready is_over game_over;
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
    }
    keep_calls! {
        (game: &Game) => drain(Tetris::previews(game));
        (game: &Game) => drain(Tetris::cells(game));
        (game: &Game) => drain(Tetris::pending_attacks(game));
        (game: &mut Game, action: Action) => Tetris::apply_with(game, action, sink);
        (game: &mut Game, time: Duration) => Tetris::update_with(game, time, sink);
        (game: &mut Game, rows: u32, hole: u8) => Tetris::raise_garbage_with(game, rows, hole, sink);
        (game: &mut Game) => Tetris::raise_pending_garbage_with(game, sink);
        (lock: &Lock) => drain(Lock::cells(lock));
        (rows: ClearedRows) => drain_both_ends(ClearedRows::iter(rows));
    }
    keep_traits!(Event, Phase, Cell);
}

fn search() {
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
    }
    keep_traits!(Features, Weights);
}

fn drivers() {
    keep! {
        Handling: with_das das with_arr arr with_soft_drop soft_drop with_both_directions both_directions;
        Handling: with_charging_in_delays has_charging_in_delays with_wall_charge has_wall_charge;
        Handling: with_strict_soft_drop has_strict_soft_drop;
        InputDriver: new handling is_held default;
        Bot: new with_weights weights with_hold uses_hold with_preview uses_preview default;
        Hint: holds_first placement;
    }
    keep_calls! {
        (input: &mut InputDriver, game: &mut Game, button: Action) => InputDriver::press(input, game, button);
        (input: &mut InputDriver, game: &mut Game, button: Action) => InputDriver::release(input, game, button);
        (input: &mut InputDriver, game: &mut Game, time: Duration) => InputDriver::update(input, game, time);
        (input: &mut InputDriver, game: &mut Game, button: Action) => InputDriver::press_with(input, game, button, sink);
        (input: &mut InputDriver, game: &mut Game, button: Action) => InputDriver::release_with(input, game, button, sink);
        (input: &mut InputDriver, game: &mut Game, time: Duration) => InputDriver::update_with(input, game, time, sink);
        (input: &InputDriver, game: &Game) => InputDriver::time_until_next(input, game);
        (bot: &Bot, game: &Game) => Bot::hint(bot, game);
        (bot: &Bot, game: &Game) => Bot::next_action(bot, game);
        (bot: &Bot, game: &mut Game) => Bot::play_block(bot, game);
        (bot: &Bot, game: &mut Game) => Bot::play_block_with(bot, game, sink);
    }
    keep_traits!(Handling, InputDriver, Bot, Hint);
}

#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    pieces_and_boards();
    rules();
    game();
    search();
    drivers();
    #[cfg(feature = "control")]
    keep_calls!((game: &Game) => game.score() + 1;);
    loop {
        core::hint::spin_loop();
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn something_can_panic() -> !;
    }
    something_can_panic()
}
