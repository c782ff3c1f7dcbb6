use core::marker::PhantomData;
use core::num::NonZeroU8;
use core::time::Duration;

use super::ReplayError;
use super::inputs::FrameRun;
use super::reader::Cursor;
use super::recorded::{OneGame, Recorded};
use super::recording::Outline;
use crate::game::{Event, Tetris, sooner};
use crate::input::Session;
use crate::mode::{Mode, ModeSession};
use crate::rules::nanos::long_nanos;
use crate::versus::{Match, MatchHost, Side};

/// A [`Replay`](super::Replay) that is being played. A clone is a bookmark.
///
/// It borrows the replay's text, or [owns](Self::into_owned) it as a `T`.
///
/// ```
/// use blockfall::replay::{Playback, Replay, ReplayError};
///
/// struct Viewer {
///     playback: Playback<'static, String>,
/// }
///
/// fn open(text: &str) -> Result<Viewer, ReplayError> {
///     Ok(Viewer { playback: Replay::parse(text)?.play().into_owned() })
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Playback<'a, T = &'a str, S: Recorded = Session> {
    text: T,
    outline: Outline<S>,
    head: Playhead<S>,
    borrow: PhantomData<&'a str>,
}

/// A [`ModeReplay`](super::ModeReplay) that is being played.
pub type ModePlayback<'a, M, T = &'a str> = Playback<'a, T, ModeSession<M>>;

/// A [`MatchReplay`](super::MatchReplay) that is being played.
pub type MatchPlayback<'a, T = &'a str> = Playback<'a, T, Match>;

impl<'a, S: Recorded> Playback<'a, &'a str, S> {
    pub(super) fn new(text: &'a str, outline: Outline<S>) -> Self {
        Self {
            text,
            head: Playhead::at_start(&outline),
            outline,
            borrow: PhantomData,
        }
    }

    pub(super) fn into_state(self) -> S {
        self.head.state
    }

    /// The same playback with its own copy of the text, as a `String`, or as an `Arc<str>` for cheap clones.
    #[must_use]
    pub fn into_owned<T: From<&'a str>>(self) -> Playback<'static, T, S> {
        Playback {
            text: self.text.into(),
            outline: self.outline,
            head: self.head,
            borrow: PhantomData,
        }
    }
}

impl<T: AsRef<str>, S: Recorded> Playback<'_, T, S> {
    /// How far into the recording it is.
    pub const fn time(&self) -> Duration {
        Duration::from_nanos(self.head.now)
    }

    /// How long the recording is.
    pub const fn length(&self) -> Duration {
        Duration::from_nanos(self.head.cursor.length)
    }

    /// Whether all of the recording has been played.
    pub fn has_ended(&self) -> bool {
        self.head.cursor.due.is_none() && self.time() == self.length()
    }

    /// Goes to this time, or to the end. To go back, it plays again from the start.
    ///
    /// # Errors
    /// If that takes too many [steps](super::Recording::with_max_steps). The playback stays where it was.
    pub fn seek(&mut self, time: Duration) -> Result<(), ReplayError> {
        let end = self.head.cursor.after(0, time);
        let mut head = match end < self.head.now {
            true => Playhead::at_start(&self.outline),
            false => self.head.clone(),
        };
        let limit = self.outline.max_steps;
        let unheard = &mut |_, _, _| {};
        let mut host = MatchHost::new(unheard);
        (host.edition, host.steps_left) = (self.outline.edition, limit);
        head.play_until(end, self.text.as_ref(), &mut host);
        if host.steps_left == 0 {
            return Err(ReplayError::TooManySteps { limit });
        }
        self.head = head;
        Ok(())
    }

    /// Plays on for `elapsed`, or to the end.
    pub fn update(&mut self, elapsed: Duration) {
        self.play_on(elapsed, &mut |_, _, _| {});
    }

    /// How long the host may sleep before something happens; `None` at the end.
    pub fn time_until_next(&self) -> Option<Duration> {
        let head = &self.head;
        let until = |time: u64| Some(Duration::from_nanos(time.saturating_sub(head.now)));
        let next_line = head.cursor.due.unwrap_or(head.cursor.length);
        match head.frames {
            _ if self.has_ended() => None,
            Some(_) => until(head.played.saturating_add(FrameRun::FRAME)),
            None => sooner(until(next_line), head.state.time_until_next()),
        }
    }

    fn play_on(&mut self, elapsed: Duration, on_event: &mut dyn FnMut(Side, Duration, Event)) {
        let end = self.head.cursor.after(self.head.now, elapsed);
        let mut host = MatchHost::new(on_event);
        host.edition = self.outline.edition;
        self.head.play_until(end, self.text.as_ref(), &mut host);
    }
}

impl<T: AsRef<str>, S: OneGame> Playback<'_, T, S> {
    /// The game as it is now.
    pub fn session(&self) -> &Session {
        self.head.state.session()
    }

    /// [`update`](Self::update), with each [`Event`] passed to `on_event`.
    pub fn update_with(&mut self, elapsed: Duration, mut on_event: impl FnMut(Event)) {
        self.play_on(elapsed, &mut |_, _, event| on_event(event));
    }
}

impl<T, S: OneGame> AsRef<Tetris> for Playback<'_, T, S> {
    fn as_ref(&self) -> &Tetris {
        &self.head.state.session().game
    }
}

impl<T, M: Mode> Playback<'_, T, ModeSession<M>> {
    /// The mode as it is now.
    pub const fn mode(&self) -> &M {
        self.head.state.mode()
    }
}

impl<T: AsRef<str>> Playback<'_, T, Match> {
    /// The match as it is now. A frame is played whole, when its end is reached.
    pub const fn versus(&self) -> &Match {
        &self.head.state
    }

    /// [`update`](Self::update), with each [`Event`] passed to `on_event` after whose it is.
    pub fn update_with(&mut self, elapsed: Duration, mut on_event: impl FnMut(Side, Event)) {
        self.play_on(elapsed, &mut |side, _, event| on_event(side, event));
    }
}

/// A place in a recording, and the game or match as it is there. Times are in nanoseconds.
#[derive(Clone, Debug)]
struct Playhead<S> {
    cursor: Cursor,
    state: S,
    /// The frames that are left of the last line.
    frames: Option<FrameRun>,
    now: u64,
    /// How far `state` has been played. Within a frame of a match, that is the frame's start.
    played: u64,
}

impl<S: Recorded> Playhead<S> {
    fn at_start(outline: &Outline<S>) -> Self {
        Self {
            cursor: outline.start,
            state: S::start(&outline.setup),
            frames: None,
            now: 0,
            played: 0,
        }
    }

    fn play_until(&mut self, end: u64, text: &str, host: &mut MatchHost) {
        self.now = end;
        while host.steps_left > 0 {
            if let Some(run) = self.frames {
                if end.saturating_sub(self.played) < FrameRun::FRAME {
                    return;
                }
                self.state.play_one_frame(run, host);
                self.played += FrameRun::FRAME;
                self.frames =
                    NonZeroU8::new(run.frames.get() - 1).map(|frames| FrameRun { frames, ..run });
            } else if let Some((time, line)) = self.cursor.take(text, end) {
                self.wait_until(time, host);
                self.frames = self.state.play_line(line, host);
            } else {
                return self.wait_until(end, host);
            }
        }
    }

    fn wait_until(&mut self, time: u64, host: &mut MatchHost) {
        let elapsed = Duration::from_nanos(time.saturating_sub(self.played));
        self.state.wait(long_nanos(elapsed), host);
        self.played = time;
    }
}
