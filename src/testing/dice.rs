//! Random boards, blocks, steps and settings.

use core::time::Duration;
use std::boxed::Box;
use std::string::String;
use std::vec::Vec;

use rand_core::{Rng, SeedableRng};

use super::Step;
use crate::input::{Handling, Input};
use crate::rules::text::{Presets, Setting, Settings};
use crate::rules::{
    AttackTable, FRAME, GravityCurve, KickTable, Kicks, RotationSystem, ScoreTable,
};
use crate::{Action, Block, BlockState, BlockType, Board, Cell, Edit, Pcg32, Rules, Size, Spin};

/// Builds a value from many small choices, without a deep tower of strategies.
pub(super) struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: u32) -> u32 {
        self.0.next_u32() % bound
    }

    pub fn one_in(&mut self, chances: u32) -> bool {
        self.below(chances) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    /// Multiples of one frame, so that timers often fall due together.
    pub fn frames(&mut self, counts: &[u32]) -> Duration {
        FRAME * self.pick(counts)
    }

    pub fn size(&mut self) -> Size {
        let any = 4 + self.below(37) as u8;
        let total = self.pick(&[any, any, any, 4, 40]);
        let hidden = self.below(u32::from(total) - 3) as u8;
        Size::new(4 + self.below(11) as u8, total - hidden, hidden)
            .expect("it is within the limits")
    }

    /// A stack of up to `height` rows, sparse or dense, often with a shaft, and sometimes with full rows.
    pub fn board(&mut self, size: Size, height: u8, may_be_full: bool) -> Board {
        let (density, width) = (self.pick(&[10, 25, 40, 60, 85]), u32::from(size.width()));
        let (shaft, has_full_rows) = (self.below(2 * width), may_be_full && self.one_in(3));
        let height = self.below(u32::from(height.min(size.total_rows())) + 1);
        let rows = (0..height).map(|_| {
            let is_full = has_full_rows && self.one_in(3);
            let gap = (shaft < width).then_some(shaft);
            let gap = gap.unwrap_or_else(|| self.below(width));
            let filled = (0..width).filter(|&x| is_full || x != gap && self.below(100) < density);
            filled.map(|x| 1 << x).sum()
        });
        Board::from_rows(size, rows).expect("the rows fit")
    }

    /// A picture to start a game from: nothing, a well, slots for T-spins, or a mess, up to the very top.
    pub fn stack(&mut self, size: Size) -> String {
        let (width, visible) = (usize::from(size.width()), u32::from(size.visible_rows()));
        let low = self.below(visible / 2);
        let height = self.pick(&[low, low, visible - 3]) as usize;
        let x = self.below(width as u32 - 2) as usize;
        let row = |first: usize, gap: usize| -> String {
            let gap = first..first + gap;
            let cells = (0..width).map(|x| if gap.contains(&x) { '.' } else { '#' });
            cells.chain(['\n']).collect()
        };
        match self.below(5) {
            0 => String::new(),
            1 => row(width / 2 - 1, 3).repeat(height),
            2 => row(x, 1).repeat(height),
            3 => row(x + 1, width) + &row(x, 3) + &row(x + 1, 1),
            _ => {
                let picture = format!("{}", self.board(size, height as u8, false));
                let rows = picture.split_inclusive('\n');
                rows.skip_while(|row| !row.contains('#')).collect()
            }
        }
    }

    /// A block in or just around the board.
    pub fn block(&mut self, size: Size) -> Block {
        let row = self.below(u32::from(size.total_rows()) + 3) as i32 - 2;
        let col = self.below(u32::from(size.width()) + 2) as i32 - 1;
        let (kind, state) = (self.pick(&BlockType::ALL), self.pick(&BlockState::ALL));
        Block::new(kind, state, row, col)
    }

    pub fn input(&mut self, size: Size) -> Input {
        let action = self.pick(Action::ALL);
        let x = self.below(size.width().into()) as u8;
        let y = self.below(size.visible_rows().into()) as i32;
        let (cells, rows) = (self.below(1 << size.width()), self.below(4));
        let cell = self.pick(&[Cell::Empty, Cell::Garbage, Cell::Locked(BlockType::T)]);
        match self.below(32) {
            0..9 => Input::Tap(action),
            9..18 => Input::Press(action),
            18..27 => Input::Release(action),
            27..30 => Input::Garbage { rows, hole: x },
            30 => Input::Place(self.block(size), crate::Spin::None),
            _ => Input::Edit(self.pick(&[
                Edit::SetCell { x, y, cell },
                Edit::RemoveRow { y },
                Edit::InsertRow { y, cells },
                Edit::RaiseRow { cells },
            ])),
        }
    }

    pub fn command(&mut self) -> u32 {
        let bound: u32 = self.pick(&[2, 4, 4, 4, 16, 256, u32::MAX]);
        self.below(bound)
    }

    /// Something to do between presses: mostly a pause.
    pub fn pause(&mut self) -> Step {
        match self.below(8) {
            0..2 => Step::wait(self.frames(&[1, 2, 5, 10, 30])),
            2 => Step::Wait(self.below(400_000_000).into()),
            3..6 => Step::WaitUntilDue,
            6 => Step::Land,
            _ => Step::Spin,
        }
    }
}

/// A setting takes its values from its own names, and from the first of these lists whose first
/// word it accepts. Times are whole frames, so that timers often fall due together.
const SAMPLES: [&str; 7] = [
    "30f,extended:15 10f,extended:3 5f,extended:1 10f,extended:0 0.000001ms,extended:3 \
     30f,counted:15 10f,counted:3 5f,counted:1 30f,counted:0 30f,step 5f,step 10f,infinite \
     0.000001ms,infinite none none none none none",
    "lines:3 time:200f score:500 level:20 blocks:12 garbage_lines:2",
    "0.05,after:0s 0.05,after:1s 4294.967295,after:0s 4294.967295,after:1s 0,after:1s",
    "1x 6x 0f 0f 2f",
    "0f 0f 1f 2f 5f 10f 20f",
    "nes,10f 0.5ms",
    "1 1 0 0 2 3 5 6 8 12 19 32 50 255 500 4294967295",
];

/// How many settings in a hundred are changed: none, a few or many.
const PERCENTS: [u32; 4] = [0, 10, 40, 70];

/// Each setting is changed to words that it accepts, so a new one needs nothing here unless its type
/// is new too. The test below notices that.
impl Dice {
    pub fn rules(&mut self) -> Rules {
        let (preset, percent) = (*self.pick(Rules::BUILT_IN), self.pick(&PERCENTS));
        self.changed_rules(preset, percent)
    }

    pub fn handling(&mut self) -> Handling {
        let (preset, percent) = (*self.pick(Handling::BUILT_IN), self.pick(&PERCENTS));
        self.changed(preset, percent)
    }

    /// A step that changes one of the rules.
    pub fn rule_change(&mut self) -> Option<Step> {
        let setting = &Rules::ALL[self.below(Rules::ALL.len() as u32) as usize];
        Some(Step::SetRule(setting.name, self.value_for(setting)?))
    }

    fn changed<T: Settings>(&mut self, mut settings: T, percent: u32) -> T {
        for setting in T::ALL {
            if self.below(100) < percent {
                let value = self.value_for(setting).unwrap_or_default();
                settings = setting.changed(settings, value, &[]).unwrap_or(settings);
            }
        }
        settings
    }

    /// One of the words that it accepts, if any is known.
    fn value_for<T: Settings>(&mut self, setting: &Setting<T>) -> Option<&'static str> {
        let fits = |word: &&str| setting.changed(T::BLANK, word, &[]).is_some();
        let lists = SAMPLES.into_iter().map(|list| list.split(' '));
        let samples = lists.filter(|list| list.clone().next().as_ref().is_some_and(fits));
        let words = samples.take(1).flatten().chain(setting.accepted.to_vec());
        let words: Vec<&str> = words.filter(fits).collect();
        (!words.is_empty()).then(|| self.pick(&words))
    }

    /// With sizes and tables too that no list has.
    fn changed_rules(&mut self, preset: Rules, percent: u32) -> Rules {
        let mut rules: Rules = self.changed(preset, percent);
        if self.below(100) < percent {
            rules = rules.with_size(self.size());
        }
        if self.below(400) < percent {
            rules = rules.with_rotation(self.own_rotation());
        }
        if self.below(400) < percent {
            rules = rules.with_gravity(self.own_gravity());
        }
        if self.below(400) < percent {
            rules = rules.with_scoring(self.own_scoring());
        }
        if self.below(400) < percent {
            rules = rules.with_attack(self.own_attack());
        }
        rules
    }

    /// A built-in system, or one with wild kicks.
    pub fn rotation(&mut self) -> &'static RotationSystem {
        match self.one_in(4) {
            true => self.own_rotation(),
            false => self.pick(RotationSystem::BUILT_IN),
        }
    }

    fn own_rotation(&mut self) -> &'static RotationSystem {
        let mut lists = || [(); 4].map(|()| self.kicks());
        let table =
            KickTable::new(lists(), lists()).and_then(|table| table.with_half_turns(lists()));
        let table: KickTable = table.expect("the lists are short");
        let kicks: &KickTable = leak(table.with_centre_column_rule(self.one_in(3)));
        let base: RotationSystem = *self.pick(RotationSystem::BUILT_IN);
        leak((BlockType::ALL.into_iter()).fold(base, |system, kind| system.with_kicks(kind, kicks)))
    }

    fn kicks(&mut self) -> Kicks {
        let len = self.below(7);
        let mut offset = || self.pick(&[0, 0, 1, 1, -1, -1, 2, -2, 3, -5, 17, i8::MIN]);
        Vec::from_iter((0..len).map(|_| (offset(), offset()))).leak()
    }

    fn own_gravity(&mut self) -> &'static GravityCurve {
        let times = [(); 3].map(|()| self.frames(&[1, 2, 10, 60]) / self.pick(&[1, 1, 20]));
        leak(GravityCurve::new(1, &times).expect("the times are in range"))
    }

    fn own_scoring(&mut self) -> &'static ScoreTable {
        let table: ScoreTable = (self.pick(ScoreTable::BUILT_IN))
            .with_combo(self.pick(&[7, u16::MAX]))
            .with_drops(3, 5)
            .with_only_last_soft_drop(self.one_in(2));
        leak(table)
    }

    fn own_attack(&mut self) -> &'static AttackTable {
        let table: AttackTable = (self.pick(AttackTable::BUILT_IN))
            .with_clears(Spin::None, [self.pick(&[0, 1]), 1, 2, 3, u8::MAX])
            .with_surge(Some((0, 2)))
            .with_logarithmic_chaining(self.one_in(2))
            .with_multiplier_percent(self.pick(&[100, 100, 0, 150, u16::MAX]));
        leak(table)
    }
}

/// Rules hold their tables for ever, so a random one is never freed. It is a kilobyte at most.
fn leak<T>(table: T) -> &'static T {
    Box::leak(Box::new(table))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_all_are_changed<T: Settings>(change: fn(&mut Dice, T, u32) -> T) {
        let mut dice = Dice::new(1);
        let changed = [(); 40].map(|()| change(&mut dice, T::BLANK, 100));
        for setting in T::ALL {
            let is_varied = changed.iter().any(|one| (setting.differs)(one, &T::BLANK));
            assert!(is_varied, "no sample changes the setting {}", setting.name);
        }
    }

    #[test]
    fn every_setting_is_varied() {
        assert_all_are_changed(Dice::changed_rules);
        assert_all_are_changed::<Handling>(Dice::changed);
    }
}
