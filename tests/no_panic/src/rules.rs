use core::str::FromStr;

use blockfall::rules::*;

use crate::*;

pub fn keep() {
    keep! {
        Rules: with_size size with_rotation rotation with_half_turns has_half_turns;
        Rules: with_randomizer randomizer with_random_spawn_state has_random_spawn_state;
        Rules: with_spawn_drop has_spawn_drop with_hold has_hold with_hard_drop has_hard_drop;
        Rules: with_changes with_time_per_row time_per_row;
        Rules: with_gravity gravity with_steady_gravity_clock has_steady_gravity_clock;
        Rules: with_scoring scoring with_attack attack with_spins spins with_garbage_cap garbage_cap;
        Rules: with_start_level start_level with_first_level_up first_level_up with_lock_out lock_out;
        Rules: with_previews previews with_lock_delay without_lock_delay lock_delay;
        Rules: with_entry_delay entry_delay with_clear_delay clear_delay;
        Rules: with_lines_per_level lines_per_level spawn enter turn default;
        RotationSystem: with_boxes with_kicks;
        KickTable: new with_half_turns;
        GravityCurve: new time_per_row;
        Clear: new lines spin with_combo combo with_back_to_back is_back_to_back;
        Clear: with_perfect_clear is_perfect_clear;
        ScoreTable: with_clears with_back_to_back_percent with_combo with_perfect_clear with_drops;
        ScoreTable: with_only_last_soft_drop with_nes_arithmetic with_multiplier points;
        AttackTable: with_clears with_back_to_back with_combo with_perfect_clear rows;
        Rules: with_countdown countdown with_true_20g has_true_20g with_lock_on_soft_drop;
        Rules: has_lock_on_soft_drop with_endless_lock_delay has_endless_lock_delay with_clutch;
        Rules: has_clutch with_levels levels with_turn_before_entry has_turn_before_entry;
        Rules: with_spawn_lift spawn_lift with_gravity_head_start gravity_head_start;
        Rules: with_gravity_growth gravity_growth with_attack_growth attack_growth;
        Rules: with_opener_locks opener_locks with_garbage_travel garbage_travel with_goal;
        Rules: without_goal goal with_garbage_queue garbage_queue attack_at;
        Rules: from_str parse_with_tables display_with_tables;
        Rules: with_sonic_drop has_sonic_drop with_unlimited_hold has_unlimited_hold;
        Rules: with_soft_drop_base soft_drop_base with_steady_auto_repeat has_steady_auto_repeat;
        input::Handling: from_str with_das das with_arr arr with_both_directions both_directions;
        input::Handling: with_charging_in_delays has_charging_in_delays with_frames frames;
        input::Handling: with_wall_charge has_wall_charge with_strict_soft_drop has_strict_soft_drop;
        input::Handling: with_buffered_input has_buffered_input with_das_cut das_cut;
        input::Handling: with_hard_drop_guard hard_drop_guard with_held_at_entry has_held_at_entry;
        input::Handling: with_soft_drop_first has_soft_drop_first;
        Action: from_str;
        ParseError: line setting;
        Attack: rows;
        AttackTable: with_perfect_clear_bonus with_chained_perfect_clears;
        AttackTable: with_garbage_clear_bonus with_combo_multiplier with_surge;
        AttackTable: with_logarithmic_chaining with_multiplier_percent;
        Clear: garbage_lines with_chain;
        GravityCurve: with_steps;
        KickTable: with_centre_column_rule;
    }
    keep_calls!((attack: &Attack) => drain(Attack::packets(attack)););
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
