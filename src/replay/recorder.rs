use core::fmt::{self, Write};
use core::num::NonZeroU8;
use core::time::Duration;

use super::inputs::{self, FrameRun};
use super::recorded::OneGame;
use super::{MatchSetup, Recording, ReplayError, Setup, header};
use crate::input::{Buttons, Input, Session, calls_made_of_inputs_and_time};
use crate::mode::{Mode, ModeSession};
use crate::rules::nanos::long_nanos;
use crate::stored::Edition;
use crate::versus::{Match, MatchHost, Side};
use crate::{Action, Event, Tetris};

/// A [`Session`] that writes down all that is done to it. `W` is a `String`, a fixed buffer or a
/// serial port.
///
/// If writing fails the game goes on, and [`finish`](Self::finish) tells of it.
#[derive(Clone, Debug)]
pub struct Recorder<W, S = Session> {
    state: S,
    lines: LineWriter<W>,
}

/// A [`ModeSession`] that writes down all that is done to it. [`Recorder::with_mode`] makes one.
pub type ModeRecorder<M, W> = Recorder<W, ModeSession<M>>;

impl<W: Write> Recorder<W> {
    /// Starts a game, and writes its setup.
    pub fn new(setup: Setup, out: W) -> Self {
        Self::of(setup.session(), &setup, out)
    }

    /// Starts a game with the mode `M`, and writes its name and the setup.
    pub fn with_mode<M: Mode>(setup: Setup, out: W) -> ModeRecorder<M, W> {
        Recorder::of(ModeSession::new(setup.session()), &setup, out)
    }
}

impl<W, M: Mode> Recorder<W, ModeSession<M>> {
    /// The mode as it is now.
    pub const fn mode(&self) -> &M {
        self.state.mode()
    }
}

impl<W, S: OneGame> AsRef<Tetris> for Recorder<W, S> {
    fn as_ref(&self) -> &Tetris {
        &self.state.session().game
    }
}

impl<W: Write, S: OneGame> Recorder<W, S> {
    fn of(state: S, setup: &Setup, out: W) -> Self {
        let lines = LineWriter::new(out, |out| {
            writeln!(out, "{}", header::GAME)?;
            header::write_mode(S::MODE_NAME(), out)?;
            header::write_setup(setup, out)
        });
        Self { state, lines }
    }

    /// Goes on from the end of `replay`, which it first writes to `out`. The result is the text that a
    /// recording with no break would have. So [`release_all`](Self::release_all) before the break, or the
    /// buttons that were down stay down.
    ///
    /// # Errors
    /// If the replay does not [verify](Recording::verify), or is [too old](ReplayError::TooOldToResume).
    pub fn resume(replay: &Recording<S>, out: W) -> Result<Self, ReplayError> {
        let mut as_if_new = replay.clone();
        as_if_new.outline.edition = Edition::Current;
        let too_old = |_| replay.verify().err().unwrap_or(ReplayError::TooOldToResume);
        let mut recorder = Self::of(as_if_new.verify().map_err(too_old)?, replay.setup(), out);
        for (time, input) in replay.inputs() {
            recorder.lines.now = time.as_nanos() as u64;
            recorder.write(input);
        }
        recorder.lines.now = replay.outline.start.length;
        Ok(recorder)
    }

    /// The game as it is now.
    pub fn session(&self) -> &Session {
        self.state.session()
    }

    calls_made_of_inputs_and_time!();

    /// [`apply`](Self::apply), with each [`Event`] passed to `on_event`.
    pub fn apply_with(&mut self, input: Input, mut on_event: impl FnMut(Event)) -> bool {
        self.write(input);
        let tell = &mut |_, _, event| on_event(event);
        self.state.play_input(input, &mut MatchHost::new(tell))
    }

    fn write(&mut self, input: Input) {
        self.lines.begin_line();
        self.lines.write(|out| inputs::write(input, out));
        self.lines.end_line();
    }

    /// [`update`](Self::update), with each [`Event`] passed to `on_event`.
    pub fn update_with(&mut self, elapsed: Duration, mut on_event: impl FnMut(Event)) {
        let (nanos, tell) = (long_nanos(self.lines.pass(elapsed)), &mut |_, _, event| {
            on_event(event)
        });
        self.state.pass(nanos, &mut MatchHost::new(tell));
    }

    /// Writes how the game ends, and gives back the writer.
    ///
    /// # Errors
    /// If any write has failed.
    pub fn finish(self) -> Result<W, fmt::Error> {
        let game = &self.state.session().game;
        let (score, lines, checksum) = (game.score(), game.lines(), game.hash_of_state());
        self.lines
            .finish(format_args!("{score} {lines} {checksum:016x}"))
    }
}

/// A [`Match`] that writes down all that is done to it, as a [`Recorder`] does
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
    lines: LineWriter<W>,
    /// Frames that have been played, and whose line is not written until they end.
    run: Option<FrameRun>,
}

impl<W: Write> MatchRecorder<W> {
    /// Starts a match, and writes its setup.
    pub fn new(setup: MatchSetup, out: W) -> Self {
        Self {
            versus: setup.new_match(),
            lines: LineWriter::new(out, |out| {
                writeln!(out, "{}", header::MATCH)?;
                (setup.players.iter()).try_for_each(|player| header::write_setup(player, out))?;
                writeln!(out, "holes {} {}", setup.seed, setup.messiness)
            }),
            run: None,
        }
    }

    /// The match as it is now.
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
        on_event: impl FnMut(Side, Event),
    ) {
        let buttons = buttons.map(Buttons::from_iter);
        let same = self.run.filter(|run| run.buttons == buttons);
        let frames = same.and_then(|run| run.frames.checked_add(1));
        if frames.is_none() {
            self.write_run();
        }
        // Only a clock that has run for centuries has no room for a whole run.
        if self.lines.now < u64::MAX - FrameRun::FRAME * u64::from(u8::MAX) {
            let frames = frames.unwrap_or(NonZeroU8::MIN);
            self.run = Some(FrameRun { frames, buttons });
            self.versus.frame_with(buttons.map(Buttons::iter), on_event);
        }
    }

    /// [`Match::apply`].
    pub fn apply(&mut self, side: Side, input: Input) -> bool {
        self.apply_together([(side, input)])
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
        self.lines.begin_line();
        let inputs = inputs.inspect(|&(side, input)| {
            self.lines
                .write(|out| inputs::write_sided(side, input, out));
        });
        let are_all_done = self.versus.apply_together_with(inputs, on_event);
        self.lines.end_line();
        are_all_done
    }

    /// [`Match::update`].
    pub fn update(&mut self, elapsed: Duration) {
        self.update_with(elapsed, |_, _| {});
    }

    /// [`Match::update_with`].
    pub fn update_with(&mut self, elapsed: Duration, on_event: impl FnMut(Side, Event)) {
        self.write_run();
        self.versus.update_with(self.lines.pass(elapsed), on_event);
    }

    /// Writes how the match ends, and gives back the writer.
    ///
    /// # Errors
    /// If any write has failed.
    pub fn finish(mut self) -> Result<W, fmt::Error> {
        self.write_run();
        self.lines
            .finish(format_args!("{:016x}", self.versus.checksum()))
    }

    fn write_run(&mut self) {
        if let Some(run) = self.run.take() {
            self.lines.begin_line();
            self.lines.write(|out| run.write(out));
            self.lines.end_line();
            self.lines.pass(Duration::from_nanos(run.nanos()));
        }
    }
}

/// The writer and the clock of a recording.
#[derive(Clone, Debug)]
struct LineWriter<W> {
    out: W,
    /// After a failure nothing more is written.
    written: fmt::Result,
    /// In nanoseconds.
    now: u64,
    last_line: u64,
}

impl<W: Write> LineWriter<W> {
    fn new(mut out: W, header: impl FnOnce(&mut W) -> fmt::Result) -> Self {
        Self {
            written: header(&mut out),
            out,
            now: 0,
            last_line: 0,
        }
    }

    /// Moves the clock on, and tells how much the game must let pass. That is less than `elapsed` only
    /// after centuries: the wait between two lines has to fit one update, and the clock has to fit its type.
    fn pass(&mut self, elapsed: Duration) -> Duration {
        let before = self.now;
        let latest = self.last_line.saturating_add(long_nanos(Duration::MAX));
        self.now = before.saturating_add(long_nanos(elapsed)).min(latest);
        Duration::from_nanos(self.now - before)
    }

    /// Starts a line with the time.
    fn begin_line(&mut self) {
        let now = self.now;
        self.last_line = now;
        self.write(|out| write!(out, "{now}"));
    }

    fn write(&mut self, words: impl FnOnce(&mut W) -> fmt::Result) {
        self.written = self.written.and_then(|()| words(&mut self.out));
    }

    fn end_line(&mut self) {
        self.write(|out| out.write_char('\n'));
    }

    fn finish(mut self, ending: fmt::Arguments) -> Result<W, fmt::Error> {
        let now = self.now;
        self.write(|out| writeln!(out, "end {now} {ending}"));
        self.written.map(|()| self.out)
    }
}
