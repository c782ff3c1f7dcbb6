//! Every setting of 0.2.0, at random.

use super::engine::input::*;
use super::engine::rules::*;
use super::engine::*;
use crate::dice::{Dice, FRAME};

static OWN_ROTATION: RotationSystem = RotationSystem::NES.with_kicks(BlockType::T, &KickTable::SRS);
static OWN_SCORING: ScoreTable = ScoreTable::GUIDELINE.with_only_last_soft_drop(true);
static OWN_ATTACK: AttackTable = AttackTable::TETRA_LEAGUE
    .with_clears(Spin::None, [0, 1, 2, 3, 9])
    .with_surge(Some((0, 2)));

type Change<T> = fn(T, &mut Dice) -> Result<T, SettingError>;

#[rustfmt::skip]
const RULE_CHANGES: &[Change<Rules>] = &[
    |rules, dice| {
        let [width, visible, hidden] = [11, 17, 21].map(|bound| dice.below(bound) as u8);
        Ok(rules.with_size(Size::new(4 + width, 4 + visible, hidden).unwrap()))
    },
    |rules, dice| {
        use RotationSystem as System;
        let (srs, srs_plus) = (&System::SRS, &System::SRS_PLUS);
        Ok(rules.with_rotation(dice.pick(&[&System::CLASSIC, srs, srs_plus, &System::NES, &System::ARS])))
    },
    |rules, dice| {
        use Randomizer::*;
        Ok(rules.with_randomizer(dice.pick(&[Uniform, SevenBag, Nes, Tgm])))
    },
    |rules, dice| {
        use GravityCurve as Curve;
        let (zero, league) = (&Curve::ZERO_GRAVITY, &Curve::TETRA_LEAGUE);
        Ok(rules.with_gravity(dice.pick(&[&Curve::GUIDELINE, &Curve::NES, zero, league, &Curve::TGM])))
    },
    |rules, dice| {
        use LockReset::*;
        let limit = dice.pick(&[0, 1, 3, 15]);
        let reset = dice.pick(&[Extended(limit), Counted(limit), Infinite, Step]);
        Ok(rules.with_lock_delay(dice.frames(), reset).unwrap_or(rules.without_lock_delay()))
    },
    |rules, dice| {
        let fixed = EntryDelay::Fixed(dice.frames());
        rules.with_entry_delay(dice.pick(&[fixed, fixed, EntryDelay::Nes, EntryDelay::NesByPivot]))
    },
    |rules, dice| {
        use ScoreTable as Table;
        let (nes, exact) = (&Table::NES, &Table::NES_EXACT);
        Ok(rules.with_scoring(dice.pick(&[&Table::CLASSIC, &Table::GUIDELINE, nes, exact, &Table::TGM])))
    },
    |rules, dice| {
        use SpinRule::*;
        Ok(rules.with_spins(dice.pick(&[Off, TSpins, TSpinsPlus, All, AllPlus, AllMini, AllMiniPlus])))
    },
    |rules, dice| {
        use FirstLevelUp::*;
        Ok(rules.with_first_level_up(dice.pick(&[AfterOneGoal, AfterCatchingUp, Nes, Never])))
    },
    |rules, dice| {
        use LockOut::*;
        Ok(rules.with_lock_out(dice.pick(&[Never, WhollyHidden, PartlyHidden, HiddenAfterClear])))
    },
    |rules, dice| {
        use Goal::*;
        let goals = [Lines(6), Time(FRAME * 300), Score(2000), Level(20), Blocks(12), GarbageLines(4)];
        Ok(rules.with_goal(dice.pick(&goals)))
    },
    |rules, dice| Ok(rules.with_attack(dice.pick(&[&AttackTable::GUIDELINE, &AttackTable::TETRA_LEAGUE]))),
    |rules, dice| Ok(rules.with_half_turns(dice.flip())),
    |rules, dice| Ok(rules.with_random_spawn_state(dice.flip())),
    |rules, dice| Ok(rules.with_spawn_drop(dice.flip())),
    |rules, dice| rules.with_previews(dice.below(7) as u8),
    |rules, dice| Ok(rules.with_hold(dice.flip())),
    |rules, dice| Ok(rules.with_hard_drop(dice.flip())),
    |rules, dice| Ok(rules.with_steady_gravity_clock(dice.flip())),
    |rules, dice| rules.with_clear_delay(dice.frames()),
    |rules, dice| Ok(rules.with_garbage_cap(dice.pick(&[0, 1, 8, 255]))),
    |rules, dice| Ok(rules.with_start_level(dice.pick(&[0, 1, 5, 12, 19, 251, 500, u32::MAX]))),
    |rules, dice| rules.with_lines_per_level(dice.pick(&[1, 10])),
    |rules, dice| rules.with_countdown(dice.frames()),
    |rules, dice| Ok(rules.with_true_20g(dice.flip())),
    |rules, dice| Ok(rules.with_lock_on_soft_drop(dice.flip())),
    |rules, dice| Ok(rules.with_endless_lock_delay(dice.below(4) == 0)),
    |rules, dice| Ok(rules.with_clutch(dice.flip())),
    |rules, dice| Ok(rules.with_levels(dice.pick(&[Levels::Lines, Levels::NesExact, Levels::Tgm]))),
    |rules, dice| Ok(rules.with_turn_before_entry(dice.flip())),
    |rules, dice| Ok(rules.with_spawn_lift(dice.pick(&[0, 1, 255]))),
    |rules, dice| Ok(rules.with_gravity_head_start(dice.pick(&[0, 50, 96, 255]))),
    |rules, dice| Ok(rules.with_gravity_growth(growth(dice))),
    |rules, dice| Ok(rules.with_attack_growth(growth(dice))),
    |rules, dice| Ok(rules.with_opener_locks(dice.pick(&[0, 5, 255]))),
    |rules, dice| rules.with_garbage_travel(dice.frames()),
    |rules, dice| rules.with_garbage_queue(dice.pick(&[1, 8, 32])),
];

#[rustfmt::skip]
const HANDLING_CHANGES: &[Change<Handling>] = &[
    |handling, dice| {
        let every = SoftDrop::Every(dice.frames());
        handling.with_soft_drop(dice.pick(&[SoftDrop::Factor(1), SoftDrop::Factor(6), every]))
    },
    |handling, dice| {
        use BothDirections::*;
        Ok(handling.with_both_directions(dice.pick(&[Newest, Right])))
    },
    |handling, dice| Ok(handling.with_frames(dice.pick(&[None, Some(Frames::Nes), Some(Frames::Tgm)]))),
    |handling, dice| handling.with_das(dice.frames()),
    |handling, dice| handling.with_arr(dice.frames()),
    |handling, dice| Ok(handling.with_charging_in_delays(dice.flip())),
    |handling, dice| Ok(handling.with_wall_charge(dice.flip())),
    |handling, dice| Ok(handling.with_strict_soft_drop(dice.flip())),
    |handling, dice| Ok(handling.with_buffered_input(dice.flip())),
    |handling, dice| handling.with_das_cut(dice.frames()),
    |handling, dice| handling.with_hard_drop_guard(dice.frames()),
    |handling, dice| Ok(handling.with_soft_drop_first(dice.flip())),
];

/// The number of presets of rules times that of handlings.
pub const PAIRS: u64 = 30;

/// Each pair of presets in turn.
pub fn presets(number: u64) -> (Rules, Handling) {
    let rules = [
        Rules::CLASSIC,
        Rules::GUIDELINE,
        Rules::NES,
        Rules::NES_EXACT,
        super::tetra_league(),
        Rules::TGM,
    ];
    let handlings = [
        Handling::MODERN,
        Handling::RESPONSIVE,
        Handling::NES,
        Handling::NES_EXACT,
        Handling::TGM,
    ];
    let number = (number % PAIRS) as usize;
    (rules[number % rules.len()], handlings[number / rules.len()])
}

pub fn changed_rules(rules: Rules, percent: u32, dice: &mut Dice) -> Rules {
    changed(rules, RULE_CHANGES, percent, dice)
}

pub fn changed_handling(handling: Handling, percent: u32, dice: &mut Dice) -> Handling {
    changed(handling, HANDLING_CHANGES, percent, dice)
}

pub fn with_own_tables(rules: Rules) -> Rules {
    rules
        .with_rotation(&OWN_ROTATION)
        .with_scoring(&OWN_SCORING)
        .with_attack(&OWN_ATTACK)
}

fn changed<T>(mut settings: T, changes: &[Change<T>], percent: u32, dice: &mut Dice) -> T {
    for change in changes {
        if dice.below(100) < percent {
            settings = change(settings, dice).unwrap();
        }
    }
    settings
}

fn growth(dice: &mut Dice) -> Growth {
    Growth {
        after_seconds: dice.pick(&[0, 1]),
        millionths_per_second: dice.pick(&[0, 50_000, 3_000_000, u32::MAX]),
    }
}
