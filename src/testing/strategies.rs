//! The strategies: the one generator of scripts, and those for the parts of a game.

use core::ops::RangeInclusive;
use std::boxed::Box;

use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::calls::is_a_mode;
use super::dice::Dice;
use super::passages::Mix;
use super::shrink::{
    Simpler, rolled, simpler_boards, simpler_handlings, simpler_matches, simpler_play,
    simpler_rules, simpler_scripts,
};
use super::{MatchScript, Mode, Script, Step};
use crate::input::{Handling, Input};
use crate::rules::RotationSystem;
use crate::{Block, Board, Rules, Size, Tetris};

/// A strategy for games that go deep: they live for hundreds of locks, and meet perfect clears, long
/// combos and back-to-back chains, high levels, goals and garbage near the top.
#[derive(Clone, Debug)]
pub struct Scripts<M: Mode = ()> {
    /// What each script is a copy of, before its own choices are made.
    template: Script<M>,
    has_any_rules: bool,
    length: RangeInclusive<u32>,
    has_staging: bool,
    has_garbage: bool,
    is_crowded: bool,
}

impl Scripts {
    /// Games under these rules, with [any handling](any_handlings).
    pub const fn under(rules: Rules) -> Self {
        Self {
            template: Script::new(rules, Handling::MODERN, 0),
            has_any_rules: false,
            length: 1..=400,
            has_staging: true,
            has_garbage: true,
            is_crowded: false,
        }
    }

    /// Games under [any rules](any_rules). A failure shrinks toward a preset.
    pub fn under_any_rules() -> Self {
        Self {
            has_any_rules: true,
            ..Self::under(Rules::CLASSIC)
        }
    }

    fn crowded(mut self) -> Self {
        self.is_crowded = true;
        self.with_length(1..=80)
    }

    /// Matches between two of these scripts. A failure keeps the rules that it was found with.
    pub fn matches(self) -> impl Strategy<Value = MatchScript> + Clone {
        let roll = move |dice: &mut Dice| {
            let players = [self.roll(dice), self.roll(dice)];
            MatchScript::new(players, dice.pick(&[0, 0, 30, 100]))
        };
        rolled(roll, simpler_matches)
    }
}

impl<M: Mode> Scripts<M> {
    /// Sets how many steps a script has. Most of them lock a block. The default is `1..=400`.
    ///
    /// # Panics
    /// If the range is empty.
    #[must_use]
    pub fn with_length(mut self, steps: RangeInclusive<u32>) -> Self {
        assert!(!steps.is_empty(), "no script has a length in {steps:?}");
        self.length = steps;
        self
    }

    /// Makes the mode `N` play along in each script, and gives it commands: mostly 0 to 3, and sometimes any.
    #[must_use]
    pub fn with_mode<N: Mode>(self) -> Scripts<N> {
        Scripts {
            template: self.template.with_mode(),
            has_any_rules: self.has_any_rules,
            length: self.length,
            has_staging: self.has_staging,
            has_garbage: self.has_garbage,
            is_crowded: self.is_crowded,
        }
    }

    /// Gives every script this handling.
    #[must_use]
    pub const fn with_handling(mut self, handling: Handling) -> Self {
        self.template.handling = handling;
        self.template.keeps_handling = true;
        self
    }

    builders! {
        /// Sets whether a game may start on a stack, and have [clears staged](super::Step::Clear) for it.
        /// That is on by default. Turn it off if your property follows the cells or the deal; the games
        /// then seldom have a quad, a long combo or a perfect clear.
        with_staging(is_on: bool) => has_staging;
        /// Sets whether attacks come in. That is on by default.
        with_garbage(is_on: bool) => has_garbage;
    }

    /// Sets the Rust expression by which a failure names the rules, such as `"MY_RULES"`. Without it,
    /// the test that is printed for rules with a table of your own needs that table filled in.
    #[must_use]
    pub const fn with_rules_named(mut self, expression: &'static str) -> Self {
        self.template.rules_name = Some(expression);
        self
    }

    fn roll(&self, dice: &mut Dice) -> Script<M> {
        let mut script = self.template.clone();
        if self.has_any_rules {
            script.rules = dice.rules();
        }
        if !script.keeps_handling {
            script.handling = dice.handling();
        }
        script.seed = dice.below(1000).into();
        let size = script.rules.size();
        if self.is_crowded || self.has_staging && dice.one_in(3) {
            script.stack = dice.stack(size);
        }
        let (shortest, longest) = self.length.clone().into_inner();
        let length = (shortest + dice.below((longest - shortest).saturating_add(1))) as usize;
        let mix = match self.is_crowded {
            true => Mix::crowded(size),
            false => Mix::new(size, self.has_staging, self.has_garbage, dice),
        };
        let changes_rules = self.is_crowded && self.has_any_rules && dice.one_in(4);
        while script.steps.len() < length {
            mix.add_passage(&mut script.steps, dice);
            let change = changes_rules.then(|| dice.rule_change()).flatten();
            script.steps.extend(change);
            while is_a_mode::<M>() && dice.one_in(2) {
                script
                    .steps
                    .push(Step::Input(Input::Command(dice.command())));
            }
        }
        script.steps.truncate(length);
        script
    }
}

impl<M: Mode> Strategy for Scripts<M> {
    type Tree = Box<dyn ValueTree<Value = Script<M>>>;
    type Value = Script<M>;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let simpler = match self.has_any_rules {
            true => simpler_scripts,
            false => simpler_play,
        };
        let scripts = rolled(|dice| self.roll(dice), simpler);
        Ok(Box::new(scripts.new_tree(runner)?))
    }
}

/// Sizes from 4×4 to 14×40, often at a limit.
pub fn sizes() -> impl Strategy<Value = Size> + Clone {
    rolled(Dice::size, |&size| {
        Box::new((size != Size::CLASSIC).then_some(Size::CLASSIC).into_iter())
    })
}

/// Blocks in or just around a board of this size. They need not fit.
pub fn blocks(size: Size) -> impl Strategy<Value = Block> + Clone {
    rolled(move |dice| dice.block(size), nothing_simpler)
}

/// Boards of any size, from empty to full to the top, some with full rows.
pub fn boards() -> impl Strategy<Value = Board> + Clone {
    let roll = |dice: &mut Dice| {
        let size = dice.size();
        dice.board(size, size.total_rows(), true)
    };
    rolled(roll, simpler_boards)
}

/// Boards of this size with a stack of at most `height` rows, none of them full.
pub fn boards_of(size: Size, height: u8) -> impl Strategy<Value = Board> + Clone {
    rolled(move |dice| dice.board(size, height, false), simpler_boards)
}

/// The built-in rotation systems, and some with wild kicks.
pub fn rotation_systems() -> impl Strategy<Value = &'static RotationSystem> + Clone {
    rolled(Dice::rotation, nothing_simpler)
}

/// The presets, and any mix of settings, with tables that are not built in too. Times are multiples
/// of a frame, so that timers tie. A setting that a later release adds will be among them.
pub fn any_rules() -> impl Strategy<Value = Rules> + Clone {
    rolled(Dice::rules, simpler_rules)
}

/// The presets, and any mix of settings. One that a later release adds will be among them.
pub fn any_handlings() -> impl Strategy<Value = Handling> + Clone {
    rolled(Dice::handling, simpler_handlings)
}

/// Inputs for a game of this size: mostly buttons, some garbage, a few edits.
pub fn inputs(size: Size) -> impl Strategy<Value = Input> + Clone {
    rolled(move |dice| dice.input(size), nothing_simpler)
}

/// Short, crowded games under [`any_rules`], which may change on the way. They start from nothing, from a
/// well, a T-spin slot or a mess, and mix good play with random input, time and edits. For long games,
/// see [`Scripts`].
pub fn scripts() -> impl Strategy<Value = Script> + Clone {
    Scripts::under_any_rules().crowded()
}

/// [`scripts`] under your own rules, such as `Just(my_rules)`. A failure keeps the rules that it was found with.
pub fn scripts_under(
    rules: impl Strategy<Value = Rules> + Clone,
) -> impl Strategy<Value = Script> + Clone {
    rules.prop_ind_flat_map(|rules| Scripts::under(rules).crowded())
}

/// Games in mid-play under any rules: each is the end of one of [`scripts`]. When a failure has been
/// shrunk, its script is printed to standard error.
pub fn games() -> impl Strategy<Value = Tetris> + Clone {
    Played(scripts())
}

/// [`games`] under your own rules.
pub fn games_under(
    rules: impl Strategy<Value = Rules> + Clone,
) -> impl Strategy<Value = Tetris> + Clone {
    Played(scripts_under(rules))
}

fn nothing_simpler<T>(_: &T) -> Simpler<'_, T> {
    Box::new(core::iter::empty())
}

/// The games that scripts end in.
#[derive(Clone, Debug)]
struct Played<S>(S);

impl<S: Strategy<Value = Script>> Strategy for Played<S> {
    type Tree = PlayedTree<S::Tree>;
    type Value = Tetris;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        Ok(PlayedTree {
            script: self.0.new_tree(runner)?,
            has_failed: false,
        })
    }
}

struct PlayedTree<T: ValueTree<Value = Script>> {
    script: T,
    has_failed: bool,
}

impl<T: ValueTree<Value = Script>> ValueTree for PlayedTree<T> {
    type Value = Tetris;

    fn current(&self) -> Tetris {
        self.script.current().game()
    }

    fn simplify(&mut self) -> bool {
        self.has_failed = true;
        self.script.simplify()
    }

    fn complicate(&mut self) -> bool {
        self.script.complicate()
    }
}

/// Proptest prints only the value, and a game does not know how it was played.
impl<T: ValueTree<Value = Script>> Drop for PlayedTree<T> {
    fn drop(&mut self) {
        if self.has_failed {
            eprintln!(
                "The failing game is the `.game()` of:{:?}",
                self.script.current()
            );
        }
    }
}
