//! The strategies for the parts of a game, and for short games.

use std::boxed::Box;

use proptest::prelude::Strategy;
use proptest::strategy::{NewTree, ValueTree};
use proptest::test_runner::TestRunner;

use super::dice::Dice;
use super::shrink::{Simpler, rolled, simpler_boards, simpler_handlings, simpler_rules};
use super::{Script, Scripts};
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
            std::eprintln!(
                "The failing game is the `.game()` of:{:?}",
                self.script.current()
            );
        }
    }
}
