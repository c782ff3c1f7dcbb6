use core::time::Duration;

use super::{MatchSetup, ReplayError, Setup};
use crate::input::{Handling, Input};
use crate::rules::Rules;

/// What a server asks of a replay that a player sends, before it plays any of it.
///
/// The replay must have the server's rules and seed, and no input but buttons: no placement, edit, garbage
/// or restart. A [tap](Input::Tap) counts as a button unless the handling plays by frames, which it would
/// get around. So does a [command](Input::Command), which the server's own copy of the mode accepts or
/// refuses. The work of verifying grows only with the inputs and the length, and both have a limit.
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
    max_presses_per_second: u32,
}

impl Terms {
    /// These rules and this seed, for up to an hour, 100,000 inputs, and 100 presses in any second.
    ///
    /// [Frames](Handling::with_frames) decide how blocks fall and lock. So if the
    /// [handling that goes with the rules](Handling::for_rules) plays by frames, as the NES's and TGM's do,
    /// it is required. Otherwise the player may choose any handling that does not.
    pub const fn new(rules: Rules, seed: u64) -> Self {
        Self {
            rules,
            seed,
            handling: None,
            messiness: 0,
            max_length: Duration::from_secs(3600),
            max_inputs: 100_000,
            max_presses_per_second: 100,
        }
    }

    /// Requires exactly this handling.
    #[must_use]
    pub const fn with_handling(mut self, handling: Handling) -> Self {
        self.handling = Some(handling);
        self
    }

    builders! {
        /// Sets the [messiness](crate::versus::Match::with_messiness) that a match must have, in place of 0. Its
        /// holes must be drawn from the terms' seed.
        with_messiness(percent: u8) => messiness;
        /// Sets how long a recording may last.
        with_max_length(time: Duration) => max_length;
        /// Sets how many inputs each player may make. A press and its release are two.
        with_max_inputs(count: u32) => max_inputs;
        /// Sets how many presses and taps a player may make within one second. The fastest players make about 16.
        with_max_presses_per_second(count: u32) => max_presses_per_second;
    }

    pub(super) fn check_player(
        &self,
        setup: &Setup,
        length: Duration,
        inputs: impl Iterator<Item = (Duration, Input)> + Clone,
    ) -> Result<(), ReplayError> {
        self.check_setup(setup, length)?;
        let limit = self.max_inputs;
        for (earlier, (time, input)) in (0..=limit).zip(inputs.clone()) {
            match input {
                _ if earlier == limit => return Err(ReplayError::TooManyInputs { limit }),
                Input::Press(_) | Input::Release(_) | Input::Command(_) => {}
                Input::Tap(_) if setup.handling.frames().is_none() => {}
                _ => return Err(ReplayError::NotAButton { time }),
            }
        }
        let presses = inputs.filter(|(_, input)| !matches!(input, Input::Release(_)));
        self.check_pace(presses.map(|(time, _)| time))
    }

    fn check_pace(
        &self,
        presses: impl Iterator<Item = Duration> + Clone,
    ) -> Result<(), ReplayError> {
        let limit = self.max_presses_per_second;
        let one_too_many = presses.clone().skip(limit.try_into().unwrap_or(usize::MAX));
        let mut spans = presses.zip(one_too_many);
        match spans.find(|(first, last)| last.as_nanos() < first.as_nanos() + 1_000_000_000) {
            Some((time, _)) => Err(ReplayError::TooFast { time, limit }),
            None => Ok(()),
        }
    }

    fn check_setup(&self, setup: &Setup, length: Duration) -> Result<(), ReplayError> {
        let limit = self.max_length;
        let usual = Some(Handling::for_rules(&self.rules)).filter(|usual| usual.frames().is_some());
        let is_handling_allowed = match self.handling.or(usual) {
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
}
