//! The one generator of scripts.

use core::ops::RangeInclusive;
use std::boxed::Box;

use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::dice::Dice;
use super::passages::Mix;
use super::shrink::{rolled, simpler_matches, simpler_play, simpler_scripts};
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
    is_crowded: bool,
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
            is_crowded: false,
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

    pub(super) fn crowded(mut self) -> Self {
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

    /// Makes the mode `N` play along in each script.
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
