use core::marker::PhantomData;
use core::num::NonZeroU8;
use core::time::Duration;

use super::{FRAME, MatchSetup, Run, inputs_of};
use crate::drivers::replay::timeline::Cursor;
use crate::drivers::versus::{Match, OnEvent, Side};
use crate::game::{Event, sooner};
use crate::rules::nanos::long_nanos;

/// A [`MatchReplay`](super::MatchReplay) that is being played, as a [`Playback`](crate::replay::Playback)
/// plays one game. A clone is a bookmark.
///
/// ```
/// use blockfall::replay::{MatchRecorder, MatchReplay, MatchSetup, Setup};
/// use blockfall::{Action, Rules, input::Handling, rules::FRAME, versus::Side};
///
/// let player = Setup::new(Rules::GUIDELINE, Handling::MODERN, 7);
/// let mut recorder = MatchRecorder::new(MatchSetup::new([player; 2], 99), String::new());
/// recorder.frame([None, None]);
/// recorder.frame([None, Some(Action::HardDrop)]);
/// let text = recorder.finish()?;
///
/// let mut playback = MatchReplay::parse(&text)?.play();
/// playback.seek(2 * FRAME);
/// assert_eq!(playback.versus().player(Side::Right).game.blocks_locked(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct MatchPlayback<'a, T = &'a str> {
    text: T,
    deck: Deck,
    borrow: PhantomData<&'a str>,
}

impl<'a> MatchPlayback<'a> {
    pub(super) fn new(text: &'a str, setup: MatchSetup, start: Cursor) -> Self {
        Self {
            text,
            deck: Deck::new(setup, start),
            borrow: PhantomData,
        }
    }

    /// The same playback with its own copy of the text, as a `String`, or as an `Arc<str>` for cheap clones.
    #[must_use]
    pub fn into_owned<T: From<&'a str>>(self) -> MatchPlayback<'static, T> {
        MatchPlayback {
            text: self.text.into(),
            deck: self.deck,
            borrow: PhantomData,
        }
    }
}

impl<T: AsRef<str>> MatchPlayback<'_, T> {
    /// The match as it is now. A frame is played whole, when its end is reached.
    #[must_use]
    pub const fn versus(&self) -> &Match {
        &self.deck.versus
    }

    /// How far into the recording it is.
    #[must_use]
    pub const fn time(&self) -> Duration {
        Duration::from_nanos(self.deck.now)
    }

    /// How long the recording is.
    #[must_use]
    pub const fn length(&self) -> Duration {
        Duration::from_nanos(self.deck.cursor.length())
    }

    /// Whether all of the recording has been played.
    #[must_use]
    pub fn has_ended(&self) -> bool {
        self.deck.cursor.due().is_none() && self.time() == self.length()
    }

    /// Goes to this time, or to the end. To go back, it plays again from the start.
    pub fn seek(&mut self, time: Duration) {
        let deck = &mut self.deck;
        let end = deck.cursor.after(0, time);
        if end < deck.now {
            *deck = Deck::new(deck.setup, deck.start);
        }
        deck.play_until(end, self.text.as_ref(), &mut |_, _, _| {});
    }

    /// Plays on for `elapsed`, or to the end.
    pub fn update(&mut self, elapsed: Duration) {
        self.update_with(elapsed, |_, _| {});
    }

    /// [`update`](Self::update), with each [`Event`] passed to `on_event` after whose it is.
    pub fn update_with(&mut self, elapsed: Duration, mut on_event: impl FnMut(Side, Event)) {
        let end = self.deck.cursor.after(self.deck.now, elapsed);
        let on_event: OnEvent = &mut |side, _, event| on_event(side, event);
        self.deck.play_until(end, self.text.as_ref(), on_event);
    }

    /// How long the host may sleep before something happens; `None` at the end.
    #[must_use]
    pub fn time_until_next(&self) -> Option<Duration> {
        let deck = &self.deck;
        let until = |time: u64| Some(Duration::from_nanos(time.saturating_sub(deck.now)));
        let next_line = deck.cursor.due().unwrap_or(deck.cursor.length());
        match deck.run {
            _ if self.has_ended() => None,
            Some(_) => until(deck.played.saturating_add(FRAME)),
            None => sooner(until(next_line), deck.versus.time_until_next()),
        }
    }
}

/// All of a playback but its text.
#[derive(Clone, Debug)]
struct Deck {
    setup: MatchSetup,
    start: Cursor,
    cursor: Cursor,
    versus: Match,
    /// The frames that are left of the last line.
    run: Option<Run>,
    now: u64,
    /// How far the match has been played. Within a frame, that is the frame's start.
    played: u64,
}

impl Deck {
    fn new(setup: MatchSetup, start: Cursor) -> Self {
        Self {
            setup,
            start,
            cursor: start,
            versus: setup.new_match(),
            run: None,
            now: 0,
            played: 0,
        }
    }

    fn play_until(&mut self, end: u64, text: &str, on_event: OnEvent) {
        self.now = end;
        while self.play_run(on_event) {
            let Some((time, mut line)) = self.cursor.take(text, end) else {
                return self.wait_until(end, on_event);
            };
            self.wait_until(time, on_event);
            self.run = Run::read(&mut line).unwrap_or(None);
            if self.run.is_none() {
                self.versus.play_inputs(&mut inputs_of(line), on_event);
            }
        }
    }

    /// Plays the frames that have ended by now, and tells whether none is left.
    fn play_run(&mut self, on_event: OnEvent) -> bool {
        while let Some(run) = self.run {
            if self.now.saturating_sub(self.played) < FRAME {
                return false;
            }
            self.versus.play_frame(run.buttons, on_event);
            self.played += FRAME;
            self.run = NonZeroU8::new(run.frames.get() - 1).map(|frames| Run { frames, ..run });
        }
        true
    }

    fn wait_until(&mut self, time: u64, on_event: OnEvent) {
        let elapsed = Duration::from_nanos(time.saturating_sub(self.played));
        self.versus.run(long_nanos(elapsed), on_event);
        self.played = time;
    }
}
