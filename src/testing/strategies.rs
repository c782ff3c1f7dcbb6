use core::fmt::{self, Debug};
use std::boxed::Box;

use proptest::prelude::Strategy;
use proptest::strategy::{NewTree, ValueTree};
use proptest::test_runner::TestRunner;

use super::dice::Dice;
use super::script::differences;
use super::shrink::{
    Shrinker, Simpler, simpler_boards, simpler_handlings, simpler_play, simpler_rules,
    simpler_scripts,
};
use super::{Script, Step};
use crate::input::{Handling, Input};
use crate::rules::RotationSystem;
use crate::{Block, Board, Rules, Size, Tetris};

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
    rolled(Dice::any_rules, simpler_rules)
}

/// The presets, and any mix of settings. One that a later release adds will be among them.
pub fn any_handlings() -> impl Strategy<Value = Handling> + Clone {
    rolled(Dice::any_handling, simpler_handlings)
}

/// [`any_rules`], but a setting that is newer than 0.2.0 stays as the preset has it. So a property
/// never meets what it was not written for, such as a hard drop that [does not lock](Rules::with_sonic_drop).
/// [`scripts`] and [`games`] keep to these too.
pub fn rules() -> impl Strategy<Value = Rules> + Clone {
    rolled(Dice::rules, simpler_rules)
}

/// [`any_handlings`], kept to the settings of 0.2.0 as [`rules`] is. All the short scripts and games
/// have one of these.
pub fn handlings() -> impl Strategy<Value = Handling> + Clone {
    rolled(Dice::handling, simpler_handlings)
}

/// Inputs for a game of this size: mostly buttons, some garbage, a few edits.
pub fn inputs(size: Size) -> impl Strategy<Value = Input> + Clone {
    rolled(move |dice| dice.input(size), nothing_simpler)
}

/// Short, crowded games under [`rules`] that may change on the way. They start from nothing, from a
/// well, a T-spin slot or a mess, and mix good play with random input, time and edits. For long games,
/// see [`Scripts`](super::Scripts).
pub fn scripts() -> impl Strategy<Value = Script> + Clone {
    let roll = |dice: &mut Dice| {
        let (rules, other_rules) = (dice.rules(), dice.rules());
        let mut script = script_under(rules, dice);
        let changes = differences(&rules, &other_rules);
        if dice.one_in(4) && !changes.is_empty() {
            for _ in 0..6 {
                let ((name, number), place) =
                    (dice.pick(&changes), dice.below(script.steps.len() as u32));
                script
                    .steps
                    .insert(place as usize, Step::SetRule(name, number));
            }
        }
        script
    };
    rolled(roll, simpler_scripts)
}

/// [`scripts`] under your own rules, such as `Just(my_rules)`. A failure keeps the rules that it was found with.
pub fn scripts_under(
    rules: impl Strategy<Value = Rules> + Clone,
) -> impl Strategy<Value = Script> + Clone {
    Rolled {
        base: rules,
        roll: script_under,
        simpler: simpler_play,
    }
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

fn script_under(rules: Rules, dice: &mut Dice) -> Script {
    let mut script = Script::new(rules, dice.handling(), dice.below(1000).into());
    script.stack = dice.stack(rules.size());
    script.steps = (0..=dice.below(80))
        .map(|_| dice.step(rules.size()))
        .collect();
    script
}

pub(super) fn rolled<T: Clone + Debug>(
    roll: impl Fn(&mut Dice) -> T + Clone,
    simpler: fn(&T) -> Simpler<'_, T>,
) -> impl Strategy<Value = T> + Clone {
    Rolled {
        base: proptest::strategy::Just(()),
        roll: move |(), dice: &mut Dice| roll(dice),
        simpler,
    }
}

/// A value that is rolled on top of one from `base`.
#[derive(Clone)]
struct Rolled<S, F, T> {
    base: S,
    roll: F,
    simpler: fn(&T) -> Simpler<'_, T>,
}

impl<S: Strategy, F: Fn(S::Value, &mut Dice) -> T, T: Clone + Debug> Strategy for Rolled<S, F, T> {
    type Tree = Shrinker<T>;
    type Value = T;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let mut dice = Dice::of(runner)?;
        let value = (self.roll)(self.base.new_tree(runner)?.current(), &mut dice);
        Ok(Shrinker::new(value, self.simpler))
    }
}

impl<S, F, T> Debug for Rolled<S, F, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(core::any::type_name::<T>())
    }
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
            std::eprintln!(
                "The failing game is the `.game()` of:{:?}",
                self.script.current()
            );
        }
    }
}
