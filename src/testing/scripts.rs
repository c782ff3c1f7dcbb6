//! The strategy for long games.

use core::ops::RangeInclusive;
use std::boxed::Box;

use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::dice::Dice;
use super::passages::Mix;
use super::shrink::{Shrinker, simpler_matches, simpler_play, simpler_scripts};
use super::strategies::rolled;
use super::{MatchScript, Mode, Script};
use crate::Rules;
use crate::input::Handling;

/// A strategy for games that go deep: they live for hundreds of locks, and meet perfect clears, long
/// combos and back-to-back chains, high levels, goals and garbage near the top.
///
/// ```
/// use blockfall::Rules;
/// use blockfall::testing::{self, Scripts};
/// use proptest::prelude::*;
///
/// let scripts = Scripts::under(Rules::TETRA_LEAGUE).with_length(50..=100);
/// proptest!(ProptestConfig::with_cases(4), |(script in scripts)| testing::check_all(&script)?);
/// ```
#[derive(Clone, Debug)]
pub struct Scripts<M: Mode = ()> {
    /// What each script is a copy of, before its own choices are made.
    template: Script<M>,
    has_any_rules: bool,
    length: RangeInclusive<u32>,
    has_staging: bool,
    has_garbage: bool,
}

impl Scripts {
    /// Games under these rules, with [any handling](super::any_handlings).
    #[must_use]
    pub const fn under(rules: Rules) -> Self {
        Self {
            template: Script::new(rules, Handling::MODERN, 0),
            has_any_rules: false,
            length: 1..=400,
            has_staging: true,
            has_garbage: true,
        }
    }

    /// Games under [any rules](super::any_rules). A failure shrinks toward a preset.
    #[must_use]
    pub fn under_any_rules() -> Self {
        Self {
            has_any_rules: true,
            ..Self::under(Rules::CLASSIC)
        }
    }

    /// Matches between two of these scripts. A failure keeps the rules that it was found with.
    ///
    /// ```
    /// use blockfall::Rules;
    /// use blockfall::testing::{self, Scripts};
    /// use proptest::prelude::*;
    ///
    /// let matches = Scripts::under(Rules::TETRA_LEAGUE).matches();
    /// proptest!(ProptestConfig::with_cases(4), |(script in matches)| testing::check_match(&script)?);
    /// ```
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

    /// Makes the mode `N` play along in each script.
    #[must_use]
    pub fn with_mode<N: Mode>(self) -> Scripts<N> {
        Scripts {
            template: self.template.with_mode(),
            has_any_rules: self.has_any_rules,
            length: self.length,
            has_staging: self.has_staging,
            has_garbage: self.has_garbage,
        }
    }

    /// Gives every script this handling.
    #[must_use]
    pub const fn with_handling(mut self, handling: Handling) -> Self {
        self.template.handling = handling;
        self.template.keeps_handling = true;
        self
    }

    /// Sets whether a game may start on a stack, and have [clears staged](super::Step::Clear) for it.
    /// That is on by default. Turn it off if your property follows the cells or the deal; the games
    /// then seldom have a quad, a long combo or a perfect clear.
    #[must_use]
    pub const fn with_staging(mut self, is_on: bool) -> Self {
        self.has_staging = is_on;
        self
    }

    /// Sets whether attacks come in. That is on by default.
    #[must_use]
    pub const fn with_garbage(mut self, is_on: bool) -> Self {
        self.has_garbage = is_on;
        self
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
            script.rules = dice.any_rules();
        }
        if !script.keeps_handling {
            script.handling = dice.any_handling();
        }
        script.seed = dice.below(1000).into();
        if self.has_staging && dice.one_in(3) {
            script.stack = dice.stack(script.rules.size());
        }
        let (shortest, longest) = self.length.clone().into_inner();
        let length = (shortest + dice.below((longest - shortest).saturating_add(1))) as usize;
        let mix = Mix::new(
            script.rules.size(),
            self.has_staging,
            self.has_garbage,
            dice,
        );
        while script.steps.len() < length {
            mix.add_passage(&mut script.steps, dice);
        }
        script.steps.truncate(length);
        script
    }
}

impl<M: Mode> Strategy for Scripts<M> {
    type Tree = Box<dyn ValueTree<Value = Script<M>>>;
    type Value = Script<M>;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let script = self.roll(&mut Dice::of(runner)?);
        let simpler = if self.has_any_rules {
            simpler_scripts
        } else {
            simpler_play
        };
        Ok(Box::new(Shrinker::new(script, simpler)))
    }
}
