use core::time::Duration;

use super::{MatchSetup, ReplayError, Setup};
use crate::drivers::input::{Handling, Input};
use crate::rules::Rules;

/// What a server asks of a replay that a player sends, before it plays any of it.
///
/// The replay must have the server's rules and seed, and no input but buttons: no placement, edit, garbage
/// or restart. A [tap](Input::Tap) counts as a button unless the handling plays by frames, which it would
/// get around. The work of verifying grows only with the inputs and the length, and both have a limit.
///
/// ```
/// use blockfall::input::{Handling, Input};
/// use blockfall::replay::{Recorder, Replay, ReplayError, Setup, Terms};
/// use blockfall::{Edit, Rules};
///
/// let mut cheat = Recorder::new(Setup::new(Rules::GUIDELINE, Handling::MODERN, 7), String::new());
/// cheat.apply(Input::Edit(Edit::RemoveRow { y: 19 }));
/// let text = cheat.finish()?;
///
/// let verdict = Replay::parse(&text)?.verify_under(&Terms::new(Rules::GUIDELINE, 7));
/// assert!(matches!(verdict, Err(ReplayError::NotAButton { .. })));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Terms {
    rules: Rules,
    seed: u64,
    handling: Option<Handling>,
    messiness: u8,
    max_length: Duration,
    max_inputs: u32,
}

impl Terms {
    /// These rules and this seed, for up to an hour and 100,000 inputs. The player may choose any handling
    /// but one that plays by [frames](Handling::with_frames), as those have gravity of their own.
    #[must_use]
    pub const fn new(rules: Rules, seed: u64) -> Self {
        Self {
            rules,
            seed,
            handling: None,
            messiness: 0,
            max_length: Duration::from_secs(3600),
            max_inputs: 100_000,
        }
    }

    /// Requires this handling, as a table of NES or TGM scores would.
    #[must_use]
    pub const fn with_handling(mut self, handling: Handling) -> Self {
        self.handling = Some(handling);
        self
    }

    /// Sets the [messiness](crate::versus::Match::with_messiness) that a match must have, in place of 0. Its
    /// holes must be drawn from the terms' seed.
    #[must_use]
    pub const fn with_messiness(mut self, percent: u8) -> Self {
        self.messiness = percent;
        self
    }

    /// Sets how long a recording may last.
    #[must_use]
    pub const fn with_max_length(mut self, time: Duration) -> Self {
        self.max_length = time;
        self
    }

    /// Sets how many inputs it may have. A press and its release are two. In a match that is played by
    /// frames, each line of the text is one.
    #[must_use]
    pub const fn with_max_inputs(mut self, count: u32) -> Self {
        self.max_inputs = count;
        self
    }

    pub(super) fn check_setup(&self, setup: &Setup, length: Duration) -> Result<(), ReplayError> {
        let limit = self.max_length;
        let is_handling_allowed = match self.handling {
            Some(required) => setup.handling == required,
            None => setup.handling.frames().is_none(),
        };
        if setup.rules != self.rules {
            Err(ReplayError::OtherRules)
        } else if !is_handling_allowed {
            Err(ReplayError::OtherHandling)
        } else if setup.seed != self.seed {
            Err(ReplayError::OtherSeed)
        } else if length > limit {
            Err(ReplayError::TooLong { limit })
        } else {
            Ok(())
        }
    }

    pub(super) fn check_holes(&self, setup: &MatchSetup) -> Result<(), ReplayError> {
        if setup.messiness != self.messiness {
            Err(ReplayError::OtherRules)
        } else if setup.seed != self.seed {
            Err(ReplayError::OtherSeed)
        } else {
            Ok(())
        }
    }

    pub(super) fn check_count(&self, inputs: u64) -> Result<(), ReplayError> {
        let limit = self.max_inputs;
        match inputs <= limit.into() {
            true => Ok(()),
            false => Err(ReplayError::TooManyInputs { limit }),
        }
    }

    pub(super) fn check_input(
        input: Input,
        time: Duration,
        setup: &Setup,
    ) -> Result<(), ReplayError> {
        match input {
            Input::Press(_) | Input::Release(_) => Ok(()),
            Input::Tap(_) if setup.handling.frames().is_none() => Ok(()),
            _ => Err(ReplayError::NotAButton { time }),
        }
    }
}
