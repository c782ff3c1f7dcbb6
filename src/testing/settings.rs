//! Random settings. A new setting needs a line here, and the test below notices if it has none.

use core::time::Duration;
use std::boxed::Box;
use std::vec::Vec;

use super::dice::Dice;
use crate::input::{BothDirections, Frames, Handling, SoftDrop};
use crate::rules::text::Presets;
use crate::rules::{
    AttackTable, EntryDelay, FRAME, FirstLevelUp, Goal, GravityCurve, Growth, KickTable, Kicks,
    Levels, LockOut, LockReset, Randomizer, RotationSystem, ScoreTable, SpinRule, Table,
};
use crate::{BlockType, Rules, SettingError, Spin};

pub(super) const RULE_PRESETS: [(&str, Rules); 6] = [
    ("CLASSIC", Rules::CLASSIC),
    ("GUIDELINE", Rules::GUIDELINE),
    ("NES", Rules::NES),
    ("NES_EXACT", Rules::NES_EXACT),
    ("TETRA_LEAGUE", Rules::TETRA_LEAGUE),
    ("TGM", Rules::TGM),
];

pub(super) const HANDLING_PRESETS: [(&str, Handling); 5] = [
    ("MODERN", Handling::MODERN),
    ("RESPONSIVE", Handling::RESPONSIVE),
    ("NES", Handling::NES),
    ("NES_EXACT", Handling::NES_EXACT),
    ("TGM", Handling::TGM),
];

type Change<T> = fn(T, &mut Dice) -> Result<T, SettingError>;

const RULE_CHANGES: &[Change<Rules>] = &[
    |rules, dice| Ok(rules.with_size(dice.size())),
    |rules, dice| Ok(rules.with_rotation(dice.rotation())),
    |rules, dice| Ok(rules.with_half_turns(dice.one_in(2))),
    |rules, dice| {
        use Randomizer::{Nes, SevenBag, Tgm, Uniform};
        Ok(rules.with_randomizer(dice.pick(&[Uniform, SevenBag, Nes, Tgm])))
    },
    |rules, dice| Ok(rules.with_random_spawn_state(dice.one_in(2))),
    |rules, dice| Ok(rules.with_spawn_drop(dice.one_in(2))),
    |rules, dice| rules.with_previews(dice.below(7) as u8),
    |rules, dice| Ok(rules.with_hold(dice.one_in(2))),
    |rules, dice| Ok(rules.with_hard_drop(dice.one_in(2))),
    |rules, dice| {
        let times = [(); 3].map(|()| dice.frames(&[1, 2, 10, 60]) / dice.pick(&[1, 1, 20]));
        Ok(rules.with_gravity(dice.table(GravityCurve::new(1, &times)?)))
    },
    |rules, dice| Ok(rules.with_steady_gravity_clock(dice.one_in(2))),
    |rules, dice| {
        use LockReset::{Counted, Extended, Infinite, Step};
        let limit = dice.pick(&[0, 1, 3, 15]);
        let delay = dice.frames(&[0, 5, 10, 30]).max(Duration::from_nanos(1));
        let delayed = rules.with_lock_delay(
            delay,
            dice.pick(&[Extended(limit), Counted(limit), Infinite, Step]),
        )?;
        Ok(dice.pick(&[delayed, delayed, rules.without_lock_delay()]))
    },
    |rules, dice| {
        let fixed = EntryDelay::Fixed(dice.frames(&[0, 5, 10]));
        rules.with_entry_delay(dice.pick(&[fixed, fixed, EntryDelay::Nes, EntryDelay::NesByPivot]))
    },
    |rules, dice| rules.with_clear_delay(dice.frames(&[0, 10, 20])),
    |rules, dice| {
        let base = *dice.pick(ScoreTable::BUILT_IN);
        let own = base
            .with_combo(dice.pick(&[7, u16::MAX]))
            .with_drops(3, 5)
            .with_only_last_soft_drop(dice.one_in(2));
        Ok(rules.with_scoring(dice.table(own)))
    },
    |rules, dice| {
        let base = *dice.pick(AttackTable::BUILT_IN);
        let own = base
            .with_clears(Spin::None, [dice.pick(&[0, 1]), 1, 2, 3, u8::MAX])
            .with_surge(Some((0, 2)));
        Ok(rules.with_attack(dice.table(own)))
    },
    |rules, dice| {
        use SpinRule::{All, AllMini, AllMiniPlus, AllPlus, Off, TSpins, TSpinsPlus};
        Ok(rules.with_spins(dice.pick(&[
            Off,
            TSpins,
            TSpinsPlus,
            All,
            AllPlus,
            AllMini,
            AllMiniPlus,
        ])))
    },
    |rules, dice| Ok(rules.with_garbage_cap(dice.pick(&[0, 1, 8, 255]))),
    |rules, dice| Ok(rules.with_start_level(dice.pick(&[0, 1, 5, 12, 19, 500, u32::MAX]))),
    |rules, dice| rules.with_lines_per_level(dice.pick(&[1, 10])),
    |rules, dice| {
        use FirstLevelUp::{AfterCatchingUp, AfterOneGoal, Nes, Never};
        Ok(rules.with_first_level_up(dice.pick(&[AfterOneGoal, AfterCatchingUp, Nes, Never])))
    },
    |rules, dice| {
        use LockOut::{HiddenAfterClear, Never, PartlyHidden, WhollyHidden};
        Ok(rules.with_lock_out(dice.pick(&[Never, WhollyHidden, PartlyHidden, HiddenAfterClear])))
    },
    |rules, dice| {
        let goals = [
            Goal::Lines(3),
            Goal::Time(FRAME * 200),
            Goal::Score(500),
            Goal::Level(20),
            Goal::Blocks(12),
            Goal::GarbageLines(2),
        ];
        Ok(rules.with_goal(dice.pick(&goals)))
    },
    |rules, dice| rules.with_countdown(dice.frames(&[0, 10])),
    |rules, dice| Ok(rules.with_true_20g(dice.one_in(2))),
    |rules, dice| Ok(rules.with_lock_on_soft_drop(dice.one_in(2))),
    |rules, dice| Ok(rules.with_endless_lock_delay(dice.one_in(4))),
    |rules, dice| Ok(rules.with_clutch(dice.one_in(2))),
    |rules, dice| Ok(rules.with_levels(dice.pick(&[Levels::Lines, Levels::NesExact, Levels::Tgm]))),
    |rules, dice| Ok(rules.with_turn_before_entry(dice.one_in(2))),
    |rules, dice| Ok(rules.with_spawn_lift(dice.pick(&[0, 1, 255]))),
    |rules, dice| Ok(rules.with_gravity_head_start(dice.pick(&[0, 50, 255]))),
    |rules, dice| Ok(rules.with_gravity_growth(dice.growth())),
    |rules, dice| Ok(rules.with_attack_growth(dice.growth())),
    |rules, dice| Ok(rules.with_opener_locks(dice.pick(&[0, 5, 255]))),
    |rules, dice| rules.with_garbage_travel(dice.frames(&[0, 10, 20])),
    |rules, dice| rules.with_garbage_queue(dice.pick(&[1, 8, 32])),
    |rules, dice| Ok(rules.with_sonic_drop(dice.one_in(3))),
    |rules, dice| Ok(rules.with_unlimited_hold(dice.one_in(2))),
    |rules, dice| rules.with_soft_drop_base(dice.frames(&[0, 5, 20])),
    |rules, dice| Ok(rules.with_steady_auto_repeat(dice.one_in(2))),
];

const HANDLING_CHANGES: &[Change<Handling>] = &[
    |handling, dice| handling.with_das(dice.frames(&[0, 5, 10])),
    |handling, dice| handling.with_arr(dice.frames(&[0, 1, 2, 10])),
    |handling, dice| {
        let every = SoftDrop::Every(dice.frames(&[0, 0, 2]));
        handling.with_soft_drop(dice.pick(&[
            SoftDrop::Factor(1),
            SoftDrop::Factor(6),
            every,
            every,
        ]))
    },
    |handling, dice| {
        Ok(handling
            .with_both_directions(dice.pick(&[BothDirections::Newest, BothDirections::Right])))
    },
    |handling, dice| Ok(handling.with_charging_in_delays(dice.one_in(2))),
    |handling, dice| Ok(handling.with_wall_charge(dice.one_in(2))),
    |handling, dice| Ok(handling.with_strict_soft_drop(dice.one_in(2))),
    |handling, dice| Ok(handling.with_buffered_input(dice.one_in(2))),
    |handling, dice| handling.with_das_cut(dice.frames(&[0, 2, 20])),
    |handling, dice| handling.with_hard_drop_guard(dice.frames(&[0, 5])),
    |handling, dice| Ok(handling.with_held_at_entry(dice.one_in(2))),
    |handling, dice| Ok(handling.with_soft_drop_first(dice.one_in(2))),
    |handling, dice| {
        Ok(handling.with_frames(dice.pick(&[
            None,
            None,
            None,
            Some(Frames::Nes),
            Some(Frames::Tgm),
        ])))
    },
];

impl Dice {
    pub fn rules(&mut self) -> Rules {
        let preset = self.pick(&RULE_PRESETS).1;
        self.changed(preset, RULE_CHANGES)
    }

    pub fn handling(&mut self) -> Handling {
        let preset = self.pick(&HANDLING_PRESETS).1;
        self.changed(preset, HANDLING_CHANGES)
    }

    /// A preset as it is, with a few changes, or with many.
    fn changed<T>(&mut self, preset: T, changes: &[Change<T>]) -> T {
        let percent = self.pick(&[0, 10, 40, 70]);
        changes
            .iter()
            .fold(preset, |settings, change| match self.below(100) < percent {
                true => change(settings, self).expect("every choice is valid"),
                false => settings,
            })
    }

    /// A built-in system, or one with wild kicks.
    pub fn rotation(&mut self) -> &'static RotationSystem {
        let mut lists = || [(); 4].map(|()| self.kicks());
        let table =
            KickTable::new(lists(), lists()).and_then(|table| table.with_half_turns(lists()));
        let kicks = leak(
            table
                .expect("the lists are short")
                .with_centre_column_rule(self.one_in(3)),
        );
        let base = *self.pick(RotationSystem::BUILT_IN);
        self.table(
            BlockType::ALL
                .into_iter()
                .fold(base, |system, kind| system.with_kicks(kind, kicks)),
        )
    }

    fn kicks(&mut self) -> Kicks {
        let len = self.below(7);
        let mut offset = || self.pick(&[0, 0, 1, 1, -1, -1, 2, -2, 3, -5, 17, i8::MIN]);
        (0..len)
            .map(|_| (offset(), offset()))
            .collect::<Vec<_>>()
            .leak()
    }

    /// Mostly a built-in table, and sometimes this one.
    fn table<T: Table>(&mut self, own: T) -> &'static T {
        if self.one_in(4) {
            leak(own)
        } else {
            self.pick(T::BUILT_IN)
        }
    }

    fn growth(&mut self) -> Growth {
        Growth {
            after_seconds: self.pick(&[0, 1]),
            millionths_per_second: self.pick(&[0, 50_000, u32::MAX]),
        }
    }
}

/// Rules hold their tables for ever, so a random one is never freed. It is a kilobyte at most.
fn leak<T>(table: T) -> &'static T {
    Box::leak(Box::new(table))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::{Numbers, Record};

    fn assert_all_are_changed<T: Record>(changes: &[Change<T>]) {
        let (mut dice, mut changed) = (Dice::new(1), Vec::new());
        for change in changes.iter().cycle().take(40 * changes.len()) {
            let settings = change(T::BLANK, &mut dice).unwrap();
            changed.extend(Numbers::of(&settings).changes::<T>().map(|field| field.1));
        }
        for name in T::NAMES {
            assert!(
                changed.contains(name),
                "no strategy changes the setting {name}"
            );
        }
    }

    #[test]
    fn every_setting_is_varied() {
        assert_all_are_changed(RULE_CHANGES);
        assert_all_are_changed(HANDLING_CHANGES);
    }
}
