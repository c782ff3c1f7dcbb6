//! Shrinking by trying simpler values, again and again, until none of them fails.

mod steps;

use core::fmt::Debug;
use std::boxed::Box;
use std::vec::Vec;

use proptest::strategy::ValueTree;

use super::script::{differences, with_field};
use super::{MatchScript, Mode, Script};
use crate::input::Handling;
use crate::rules::text::Settings;
use crate::{Board, Rules, Size};

/// Values that are simpler than some value, the boldest first: proptest allows only four tries for
/// each case that it was told to run.
pub(super) type Simpler<'a, T> = Box<dyn Iterator<Item = T> + 'a>;

/// Goes through the simpler values in rounds, until a round gains nothing.
pub(super) struct Shrinker<T> {
    /// The simplest value that is known to fail.
    failing: T,
    /// The value that is being tried.
    candidate: Option<T>,
    simpler: fn(&T) -> Simpler<'_, T>,
    /// How many candidates of this round did not fail. After one that does, the round goes on from the
    /// same place in the new list.
    passed: usize,
    has_gained: bool,
}

impl<T> Shrinker<T> {
    pub const fn new(value: T, simpler: fn(&T) -> Simpler<'_, T>) -> Self {
        Self {
            failing: value,
            candidate: None,
            simpler,
            passed: 0,
            has_gained: false,
        }
    }

    fn find_candidate(&mut self) {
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
        let was_trying = self.candidate.is_some();
        if was_trying {
            self.passed += 1;
            self.find_candidate();
        }
        was_trying
    }
}

/// Each with one setting put back as the nearest preset has it.
fn simpler_settings<T: Settings>(settings: &T) -> impl Iterator<Item = T> {
    let ways_back = T::BUILT_IN
        .iter()
        .map(|preset| differences(settings, preset));
    let shortest = ways_back.min_by_key(Vec::len).unwrap_or_default();
    (shortest.into_iter()).filter_map(|(name, number)| with_field(*settings, name, number))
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
    let stacks: Vec<Vec<u32>> = without_rows.chain(without_cells).collect();
    Box::new((stacks.into_iter()).filter_map(move |rows| Board::from_rows(size, rows).ok()))
}

/// Each with fewer steps, a lower stack, a plainer handling or a smaller seed.
pub(super) fn simpler_play<M: Mode>(script: &Script<M>) -> Simpler<'_, Script<M>> {
    let with_steps = move |steps| Script {
        steps,
        ..script.clone()
    };
    let handlings = simpler_handlings(&script.handling).filter(|_| !script.keeps_handling);
    let handlings = handlings.map(move |handling| Script {
        handling,
        ..script.clone()
    });
    let line_ends = script.stack.match_indices('\n').rev();
    let stacks = line_ends.map(|(end, _)| script.clone().with_stack(&script.stack[end + 1..]));
    // A failure that hangs on the very blocks that were dealt goes away with any cut. Other blocks may
    // bring it back.
    let with_other_luck = (0..12).flat_map(move |seed| {
        steps::bold_cuts(&script.steps).map(move |steps| Script {
            seed,
            ..with_steps(steps)
        })
    });
    let seeds = (0..script.seed.min(4)).map(move |seed| Script {
        seed,
        ..script.clone()
    });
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
    let fits = |rules: &Rules| {
        Board::with_size(rules.size())
            .load_stack(&script.stack)
            .is_ok()
    };
    let rules = simpler_rules(&script.rules)
        .filter(fits)
        .map(|rules| Script {
            rules,
            ..script.clone()
        });
    Box::new(simpler_play(script).chain(rules))
}

/// Each with an earlier end, no messiness, or simpler play on one side.
pub(super) fn simpler_matches(script: &MatchScript) -> Simpler<'_, MatchScript> {
    let [left, right] = &script.players;
    let with_players = |players| MatchScript::new(players, script.messiness);
    let shorter = steps::halves(left.steps.len().max(right.steps.len()) / 2).map(move |turns| {
        let mut players = script.players.clone();
        for player in &mut players {
            player.steps.truncate(turns);
        }
        with_players(players)
    });
    let tidy = (script.messiness > 0).then(|| MatchScript::new(script.players.clone(), 0));
    let lefts = simpler_play(left).map(move |left| with_players([left, right.clone()]));
    let rights = simpler_play(right).map(move |right| with_players([left.clone(), right]));
    Box::new(shorter.chain(tidy).chain(lefts).chain(rights))
}
