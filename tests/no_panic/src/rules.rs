use blockfall::rules::*;

use crate::*;

pub fn keep() {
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
