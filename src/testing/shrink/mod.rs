//! Shrinking by trying simpler values, again and again, until none of them fails.

mod steps;

use core::cell::Cell;
use core::fmt::{self, Debug};
use std::boxed::Box;
use std::vec::Vec;

use proptest::prelude::any;
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::dice::Dice;
use super::{MatchScript, Mode, Script};
use crate::input::Handling;
use crate::rules::text::Settings;
use crate::stored::fields::Numbers;
use crate::{Board, Rules, Size};

/// Values that are simpler than some value, the boldest first: proptest allows only four tries for
/// each case that it was told to run.
pub(super) type Simpler<'a, T> = Box<dyn Iterator<Item = T> + 'a>;

/// A strategy that rolls a value, and shrinks it through the `simpler` ones.
pub(super) fn rolled<T: Clone + Debug>(
    roll: impl Fn(&mut Dice) -> T + Clone,
    simpler: fn(&T) -> Simpler<'_, T>,
) -> Rolled<impl Fn(&mut Dice) -> T + Clone, T> {
    Rolled { roll, simpler }
}

#[derive(Clone)]
pub(super) struct Rolled<F, T> {
    roll: F,
    simpler: fn(&T) -> Simpler<'_, T>,
}

impl<F: Fn(&mut Dice) -> T, T: Clone + Debug> Strategy for Rolled<F, T> {
    type Tree = Shrinker<T>;
    type Value = T;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let seed = any::<u64>().new_tree(runner)?.current();
        Ok(Shrinker {
            failing: (self.roll)(&mut Dice::new(seed)),
            candidate: None,
            was_tried: Cell::new(false),
            simpler: self.simpler,
            passed: 0,
            has_gained: false,
        })
    }
}

impl<F, T> Debug for Rolled<F, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(core::any::type_name::<T>())
    }
}

/// Goes through the simpler values in rounds, until a round gains nothing.
pub(super) struct Shrinker<T> {
    /// The simplest value that is known to fail.
    failing: T,
    /// The value that is being tried.
    candidate: Option<T>,
    was_tried: Cell<bool>,
    simpler: fn(&T) -> Simpler<'_, T>,
    /// How many candidates of this round did not fail. After one that does, the round goes on from the
    /// same place in the new list.
    passed: usize,
    has_gained: bool,
}

impl<T> Shrinker<T> {
    fn find_candidate(&mut self) {
        self.was_tried.set(false);
        self.candidate = (self.simpler)(&self.failing).nth(self.passed);
        if self.candidate.is_none() && core::mem::take(&mut self.has_gained) {
            self.passed = 0;
            self.find_candidate();
        }
    }
}

impl<T: Clone + Debug> ValueTree for Shrinker<T> {
    type Value = T;

    fn current(&self) -> T {
        self.was_tried.set(true);
        self.candidate.as_ref().unwrap_or(&self.failing).clone()
    }

    fn simplify(&mut self) -> bool {
        if let Some(value) = self.candidate.take() {
            self.failing = value;
            self.has_gained = true;
        }
        self.find_candidate();
        self.candidate.is_some()
    }

    fn complicate(&mut self) -> bool {
        // At its limit of shrinking, proptest calls this until it is false, and tries nothing.
        let was_trying: bool = self.candidate.take().is_some() && self.was_tried.get();
        if was_trying {
            self.passed += 1;
            self.find_candidate();
        }
        was_trying
    }
}

/// Each with one setting put back as the nearest preset has it.
fn simpler_settings<T: Settings>(settings: &T) -> impl Iterator<Item = T> {
    let nearest = (T::BUILT_IN.iter()).min_by_key(|preset| settings.count_differences(preset));
    let numbers = nearest.into_iter().flat_map(|preset| preset.numbers(true));
    numbers.enumerate().filter_map(|(place, of_preset)| {
        let mut numbers = Numbers::of(settings);
        let old = core::mem::replace(&mut numbers.0[place], of_preset);
        (old != of_preset).then(|| settings.with_numbers(&numbers).ok())?
    })
}

pub(super) fn simpler_rules(rules: &Rules) -> Simpler<'_, Rules> {
    Box::new(simpler_settings(rules))
}

pub(super) fn simpler_handlings(handling: &Handling) -> Simpler<'_, Handling> {
    let preset = (*handling != Handling::MODERN).then_some(Handling::MODERN);
    Box::new(preset.into_iter().chain(simpler_settings(handling)))
}

/// Each with a row less, or a cell less.
pub(super) fn simpler_boards(board: &Board) -> Simpler<'_, Board> {
    let size = Size::new(board.width(), board.total_rows(), 0).expect("a board has a size");
    let rows = Vec::from_iter(board.rows_from_floor().take(board.stack_height().into()));
    let heights = || (0..rows.len()).rev();
    let without_rows = heights().map(|y| [&rows[..y], &rows[y + 1..]].concat());
    let cells = heights().flat_map(|y| (0..board.width()).map(move |x| (y, 1 << x)));
    let without_cells = cells
        .filter(|&(y, cell)| rows[y] & cell != 0)
        .map(|(y, cell)| [&rows[..y], &[rows[y] ^ cell], &rows[y + 1..]].concat());
    let stacks: Vec<Vec<u32>> = without_rows.chain(without_cells).collect();
    Box::new((stacks.into_iter()).filter_map(move |rows| Board::from_rows(size, rows).ok()))
}

/// Each with fewer steps, a lower stack, a plainer handling or a smaller seed.
pub(super) fn simpler_play<M: Mode>(script: &Script<M>) -> Simpler<'_, Script<M>> {
    let with_steps = move |steps| changed(script, |new| new.steps = steps);
    let handlings = simpler_handlings(&script.handling).filter(|_| !script.keeps_handling);
    let handlings = handlings.map(move |handling| changed(script, |new| new.handling = handling));
    let line_ends = script.stack.match_indices('\n').rev();
    let stacks = line_ends.map(|(end, _)| script.clone().with_stack(&script.stack[end + 1..]));
    // A failure that hangs on the very blocks that were dealt goes away with any cut. Other blocks may
    // bring it back.
    let with_other_luck = (0..12).flat_map(move |seed| {
        let cuts = steps::bold_cuts(&script.steps);
        cuts.map(move |steps| changed(script, |new| (new.seed, new.steps) = (seed, steps)))
    });
    let seeds = (0..script.seed.min(4)).map(move |seed| changed(script, |new| new.seed = seed));
    Box::new(
        (steps::without_end(&script.steps).map(with_steps))
            .chain(handlings)
            .chain(stacks)
            .chain(steps::simpler(&script.steps).map(with_steps))
            .chain(with_other_luck)
            .chain(seeds),
    )
}

/// The same, or with plainer rules.
pub(super) fn simpler_scripts<M: Mode>(script: &Script<M>) -> Simpler<'_, Script<M>> {
    let load = |rules: &Rules| Board::with_size(rules.size()).load_stack(&script.stack);
    let rules = simpler_rules(&script.rules).filter(move |rules| load(rules).is_ok());
    let rules = rules.map(|rules| changed(script, |new| new.rules = rules));
    Box::new(simpler_play(script).chain(rules))
}

/// Each with an earlier end, no messiness, or simpler play on one side.
pub(super) fn simpler_matches(script: &MatchScript) -> Simpler<'_, MatchScript> {
    let [left, right] = &script.players;
    let shorter = steps::halves(left.steps.len().max(right.steps.len()) / 2).map(move |turns| {
        let cut = |player: &mut Script| player.steps.truncate(turns);
        changed(script, |new| new.players.iter_mut().for_each(cut))
    });
    let tidy = (script.messiness > 0).then(|| changed(script, |new| new.messiness = 0));
    let lefts = simpler_play(left).map(|left| changed(script, |new| new.players[0] = left));
    let rights = simpler_play(right).map(|right| changed(script, |new| new.players[1] = right));
    Box::new(shorter.chain(tidy).chain(lefts).chain(rights))
}

fn changed<T: Clone>(value: &T, change: impl FnOnce(&mut T)) -> T {
    let mut copy = value.clone();
    change(&mut copy);
    copy
}
