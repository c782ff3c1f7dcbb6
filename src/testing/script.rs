use core::marker::PhantomData;
use std::string::{String, ToString};
use std::vec::Vec;

use super::calls::{Watch, play};
use super::{Mode, Step};
use crate::input::{Handling, Session};
use crate::mode::ModeSession;
use crate::{Event, Rules, Tetris};

/// A whole game as data: how it starts, and all that is done to it.
///
/// `M` is the [`Mode`] that plays along, if there is one. The `Debug` form is a test that builds the
/// script again and checks it, with a picture of how it ends.
///
/// ```
/// use blockfall::input::{Handling, Input};
/// use blockfall::testing::{Script, Step};
/// use blockfall::{Action, Rules};
///
/// let script = Script::new(Rules::GUIDELINE, Handling::MODERN, 3)
///     .with_stack("###....###\n")
///     .then(Step::Input(Input::Tap(Action::HardDrop)));
/// assert_eq!(script.game().blocks_locked(), 1);
/// ```
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Script<M = ()> {
    /// The rules at the start.
    pub rules: Rules,
    /// The driver's settings.
    pub handling: Handling,
    /// The game's seed.
    pub seed: u64,
    /// The stack at the start, as a picture.
    pub stack: String,
    /// What is done, in order.
    pub steps: Vec<Step>,
    /// The expression by which it prints the rules.
    pub(super) rules_name: Option<&'static str>,
    /// Whether shrinking must leave the handling as it is.
    pub(super) keeps_handling: bool,
    pub(super) mode: PhantomData<fn() -> M>,
}

impl Script {
    /// A game on an empty board, with no steps.
    pub const fn new(rules: Rules, handling: Handling, seed: u64) -> Self {
        Self {
            rules,
            handling,
            seed,
            stack: String::new(),
            steps: Vec::new(),
            rules_name: None,
            keeps_handling: false,
            mode: PhantomData,
        }
    }
}

impl<M: Mode> Script<M> {
    /// The same script, with the mode `N` playing along.
    #[must_use]
    pub fn with_mode<N: Mode>(self) -> Script<N> {
        Script {
            rules: self.rules,
            handling: self.handling,
            seed: self.seed,
            stack: self.stack,
            steps: self.steps,
            rules_name: self.rules_name,
            keeps_handling: self.keeps_handling,
            mode: PhantomData,
        }
    }

    /// Sets the stack at the start.
    #[must_use]
    pub fn with_stack(mut self, picture: &str) -> Self {
        self.stack = picture.to_string();
        self
    }

    /// Adds a step.
    #[must_use]
    pub fn then(mut self, step: Step) -> Self {
        self.steps.push(step);
        self
    }

    /// Adds a step this many times.
    #[must_use]
    pub fn repeat(mut self, times: usize, step: Step) -> Self {
        self.steps.extend(core::iter::repeat_n(step, times));
        self
    }

    /// The game and its driver before the first step, once the mode has started.
    ///
    /// # Panics
    /// If the stack is not a picture that fits the rules.
    #[must_use]
    pub fn start(&self) -> Session {
        self.first_state().session
    }

    /// The game after the last step.
    #[must_use]
    pub fn game(&self) -> Tetris {
        self.game_with(|_| {})
    }

    /// [`game`](Self::game), with each [`Event`] on the way passed to `on_event`.
    pub fn game_with(&self, mut on_event: impl FnMut(Event)) -> Tetris {
        let state = self.last_state(&mut |call| {
            call.events.iter().copied().for_each(&mut on_event);
            Ok(())
        });
        state.session.game
    }

    /// The game and the mode after the last step.
    #[must_use]
    pub fn game_and_mode(&self) -> (Tetris, M) {
        let state = self.last_state(&mut |_| Ok(()));
        (state.session.game, state.mode)
    }

    pub(super) fn first_state(&self) -> ModeSession<M> {
        let mut game = Tetris::with_rules_and_seed(self.rules, self.seed);
        game.load_stack(&self.stack)
            .unwrap_or_else(|error| panic!("the script's stack: {error}"));
        ModeSession::new(Session::new(game, self.handling))
    }

    fn last_state(&self, watch: &mut Watch<'_, M>) -> ModeSession<M> {
        let state = play(self.first_state(), &self.steps, watch);
        state.unwrap_or_else(|error| panic!("{error}"))
    }
}
