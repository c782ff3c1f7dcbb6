use core::fmt::{self, Write};
use core::num::NonZeroU8;
use core::time::Duration;

use super::{MatchSetup, Run};
use crate::drivers::input::{Buttons, Input};
use crate::drivers::replay::tape::Tape;
use crate::drivers::replay::{header, words};
use crate::drivers::versus::{Match, Side};
use crate::game::Event;
use crate::rules::Action;
use crate::rules::nanos::{FRAME_NANOS, duration};

/// A [`Match`] that writes down all that is done to it, as a [`Recorder`](crate::replay::Recorder) does
/// for one game. Frames, inputs and updates can be mixed.
///
/// ```
/// use blockfall::replay::{MatchRecorder, MatchReplay, MatchSetup, Setup};
/// use blockfall::{Action, Rules, input::Handling, versus::Side};
///
/// let player = Setup::new(Rules::TGM, Handling::TGM, 7);
/// let mut recorder = MatchRecorder::new(MatchSetup::new([player; 2], 99), String::new());
/// while !recorder.versus().is_over() {
///     recorder.frame([Some(Action::MoveDown), None]);
/// }
/// let text = recorder.finish()?;
/// assert_eq!(MatchReplay::parse(&text)?.verify()?.winner(), Some(Side::Right));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct MatchRecorder<W> {
    versus: Match,
    tape: Tape<W>,
    /// Frames that have been played, and whose line is not written until they end.
    run: Option<Run>,
}

impl<W: Write> MatchRecorder<W> {
    /// Starts a match, and writes its setup.
    pub fn new(setup: MatchSetup, out: W) -> Self {
        Self {
            versus: setup.new_match(),
            tape: Tape::new(out, |out| {
                writeln!(out, "{}", header::MATCH)?;
                (setup.players.iter()).try_for_each(|player| header::write_setup(player, out))?;
                writeln!(out, "holes {} {}", setup.seed, setup.messiness)
            }),
            run: None,
        }
    }

    /// The match as it is now.
    #[must_use]
    pub const fn versus(&self) -> &Match {
        &self.versus
    }

    /// [`Match::frame`].
    pub fn frame(&mut self, buttons: [impl IntoIterator<Item = Action>; 2]) {
        self.frame_with(buttons, |_, _| {});
    }

    /// [`Match::frame_with`].
    pub fn frame_with(
        &mut self,
        buttons: [impl IntoIterator<Item = Action>; 2],
        mut on_event: impl FnMut(Side, Event),
    ) {
        let buttons = buttons.map(Buttons::from_iter);
        let same = self.run.filter(|run| run.buttons == buttons);
        let frames = same.and_then(|run| run.frames.checked_add(1));
        if frames.is_none() {
            self.write_run();
        }
        // Only a clock that has run for centuries has no room for a whole run.
        if self.tape.now() < u64::MAX - super::FRAME * u64::from(u8::MAX) {
            let frames = frames.unwrap_or(NonZeroU8::MIN);
            self.run = Some(Run { frames, buttons });
            (self.versus).play_frame(buttons, &mut |side, _, event| on_event(side, event));
        }
    }

    /// [`Match::apply`].
    pub fn apply(&mut self, side: Side, input: Input) -> bool {
        self.apply_together([(side, input)])
    }

    /// [`Match::apply_with`].
    pub fn apply_with(
        &mut self,
        side: Side,
        input: Input,
        mut on_event: impl FnMut(Event),
    ) -> bool {
        self.apply_together_with([(side, input)], |whose, event| {
            if whose == side {
                on_event(event);
            }
        })
    }

    /// [`Match::apply_together`].
    pub fn apply_together(&mut self, inputs: impl IntoIterator<Item = (Side, Input)>) -> bool {
        self.apply_together_with(inputs, |_, _| {})
    }

    /// [`Match::apply_together_with`].
    pub fn apply_together_with(
        &mut self,
        inputs: impl IntoIterator<Item = (Side, Input)>,
        on_event: impl FnMut(Side, Event),
    ) -> bool {
        let mut inputs = inputs.into_iter().peekable();
        if inputs.peek().is_none() || self.versus.is_over() {
            return !self.versus.is_over();
        }
        self.write_run();
        self.tape.begin_line();
        let inputs = inputs.inspect(|&(side, input)| {
            (self.tape).write(|out, _| words::write_sided(side, input, out));
        });
        let are_all_done = self.versus.apply_together_with(inputs, on_event);
        self.tape.end_line();
        are_all_done
    }

    /// [`Match::update`].
    pub fn update(&mut self, elapsed: Duration) {
        self.update_with(elapsed, |_, _| {});
    }

    /// [`Match::update_with`].
    pub fn update_with(&mut self, elapsed: Duration, on_event: impl FnMut(Side, Event)) {
        self.write_run();
        self.versus.update_with(self.tape.pass(elapsed), on_event);
    }

    /// Writes how the match ends, and gives back the writer.
    ///
    /// # Errors
    /// If any write has failed.
    pub fn finish(mut self) -> Result<W, fmt::Error> {
        self.write_run();
        (self.tape).finish(format_args!("{:016x}", self.versus.checksum()))
    }

    fn write_run(&mut self) {
        let Some(Run { frames, buttons }) = self.run.take() else {
            return;
        };
        self.tape.begin_line();
        self.tape.write(|out, _| {
            write!(out, " frames {frames}")?;
            (buttons.into_iter()).try_for_each(|down| words::write_buttons(down, out))
        });
        self.tape.end_line();
        self.tape
            .pass(duration(FRAME_NANOS * u32::from(frames.get())));
    }
}
