//! Shrinking by trying simpler values, again and again, until none of them fails.

use core::fmt::Debug;
use std::vec::Vec;

use proptest::strategy::ValueTree;

use super::script::{differences, nearest, with_field};
use super::settings::{HANDLING_PRESETS, RULE_PRESETS};
use super::{Script, Step};
use crate::input::Handling;
use crate::record::Record;
use crate::{Board, Rules, Size};

pub(super) struct Shrinker<T> {
    /// The simplest value that is known to fail.
    failing: T,
    simpler: fn(&T) -> Vec<T>,
    /// What is left to try. The last is being tried, if any is.
    untried: Vec<T>,
    /// How many that were tried since the last round began did not fail. They are passed over when a
    /// failure renews the list, and have their turn in the next round.
    passed: usize,
    has_begun: bool,
    has_gained: bool,
}

impl<T> Shrinker<T> {
    pub const fn new(value: T, simpler: fn(&T) -> Vec<T>) -> Self {
        Self {
            failing: value,
            simpler,
            untried: Vec::new(),
            passed: 0,
            has_begun: false,
            has_gained: false,
        }
    }

    fn renew(&mut self) {
        self.untried = (self.simpler)(&self.failing)
            .into_iter()
            .skip(self.passed)
            .rev()
            .collect();
    }

    fn begin_round_if_due(&mut self) {
        if self.untried.is_empty() && core::mem::take(&mut self.has_gained) {
            self.passed = 0;
            self.renew();
        }
    }
}

impl<T: Clone + Debug> ValueTree for Shrinker<T> {
    type Value = T;

    fn current(&self) -> T {
        self.untried.last().unwrap_or(&self.failing).clone()
    }

    fn simplify(&mut self) -> bool {
        match self.untried.pop() {
            Some(value) => (self.failing, self.has_gained) = (value, true),
            None if self.has_begun => return false,
            None => self.has_begun = true,
        }
        self.renew();
        self.begin_round_if_due();
        !self.untried.is_empty()
    }

    fn complicate(&mut self) -> bool {
        let has_changed = self.untried.pop().is_some();
        self.passed += 1;
        self.begin_round_if_due();
        has_changed
    }
}

/// Each with one setting put back as the nearest preset has it.
fn simpler_settings<T: Record>(presets: &[(&'static str, T)], settings: &T) -> Vec<T> {
    let changes = differences(settings, &nearest(presets, settings).1);
    changes
        .into_iter()
        .filter_map(|(name, number)| with_field(*settings, name, number))
        .collect()
}

pub(super) fn simpler_rules(rules: &Rules) -> Vec<Rules> {
    simpler_settings(&RULE_PRESETS, rules)
}

pub(super) fn simpler_handlings(handling: &Handling) -> Vec<Handling> {
    let preset = (*handling != Handling::MODERN).then_some(Handling::MODERN);
    preset
        .into_iter()
        .chain(simpler_settings(&HANDLING_PRESETS, handling))
        .collect()
}

/// Each with a row less, or a cell less.
pub(super) fn simpler_boards(board: &Board) -> Vec<Board> {
    let size = Size::new(board.width(), board.total_rows(), 0).expect("a board has a size");
    let rows: Vec<u32> = board
        .rows_from_floor()
        .take(board.stack_height().into())
        .collect();
    let heights = || (0..rows.len()).rev();
    let without_rows = heights().map(|y| [&rows[..y], &rows[y + 1..]].concat());
    let cells = heights().flat_map(|y| (0..board.width()).map(move |x| (y, 1 << x)));
    let without_cells = cells
        .filter(|&(y, cell)| rows[y] & cell != 0)
        .map(|(y, cell)| [&rows[..y], &[rows[y] ^ cell], &rows[y + 1..]].concat());
    without_rows
        .chain(without_cells)
        .filter_map(|rows| Board::from_rows(size, rows).ok())
        .collect()
}

/// Each with fewer steps, a lower stack or a plainer handling.
pub(super) fn simpler_play(script: &Script) -> Vec<Script> {
    let with_steps = |steps: Vec<Step>| Script {
        steps,
        ..script.clone()
    };
    let (steps, mut simpler) = (&script.steps[..], Vec::new());
    // Good play alone is the shortest way to most things, and leaves nothing to untangle.
    if steps.iter().any(|&step| step != Step::Bot) {
        simpler.push(with_steps(steps.iter().map(|_| Step::Bot).collect()));
    }
    let lengths = core::iter::successors(Some(steps.len()), |length| Some(length / 2));
    for length in lengths.take_while(|&length| length > 0) {
        let starts = (0..=steps.len() - length).rev().step_by(length);
        simpler.extend(
            starts.map(|start| with_steps([&steps[..start], &steps[start + length..]].concat())),
        );
    }
    let lower_stacks = script
        .stack
        .match_indices('\n')
        .rev()
        .map(|(end, _)| &script.stack[end + 1..]);
    simpler.extend(lower_stacks.map(|stack| script.clone().with_stack(stack)));
    simpler.extend(
        simpler_handlings(&script.handling)
            .into_iter()
            .map(|handling| Script {
                handling,
                ..script.clone()
            }),
    );
    simpler.extend((0..script.seed.min(4)).map(|seed| Script {
        seed,
        ..script.clone()
    }));
    simpler
}

/// The same, or with plainer rules.
pub(super) fn simpler_scripts(script: &Script) -> Vec<Script> {
    let fits = |rules: &Rules| {
        Board::with_size(rules.size())
            .load_stack(&script.stack)
            .is_ok()
    };
    let rules = simpler_rules(&script.rules).into_iter().filter(fits);
    simpler_play(script)
        .into_iter()
        .chain(rules.map(|rules| Script {
            rules,
            ..script.clone()
        }))
        .collect()
}
