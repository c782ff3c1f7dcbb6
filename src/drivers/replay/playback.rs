use core::marker::PhantomData;
use core::time::Duration;

use super::timeline::Cursor;
use super::{Setup, words};
use crate::drivers::input::Session;
use crate::game::{Event, sooner};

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
pub struct Playback<'a, T = &'a str> {
    text: T,
    deck: Deck,
    borrow: PhantomData<&'a str>,
}

impl<'a> Playback<'a> {
    pub(super) fn new(text: &'a str, setup: Setup, start: Cursor) -> Self {
        Self {
            text,
            deck: Deck::new(setup, start),
            borrow: PhantomData,
        }
    }

    /// The same playback with its own copy of the text, as a `String`, or as an `Arc<str>` for cheap clones.
    #[must_use]
    pub fn into_owned<T: From<&'a str>>(self) -> Playback<'static, T> {
        Playback {
            text: self.text.into(),
            deck: self.deck,
            borrow: PhantomData,
        }
    }
}

impl<T: AsRef<str>> Playback<'_, T> {
    /// The game as it is now.
    #[must_use]
    pub const fn session(&self) -> &Session {
        &self.deck.session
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
        deck.play_until(end, self.text.as_ref(), &mut |_| {});
    }

    /// Plays on for `elapsed`, or to the end.
    pub fn update(&mut self, elapsed: Duration) {
        self.update_with(elapsed, |_| {});
    }

    /// [`update`](Self::update), with each [`Event`] passed to `on_event`.
    pub fn update_with(&mut self, elapsed: Duration, mut on_event: impl FnMut(Event)) {
        let end = self.deck.cursor.after(self.deck.now, elapsed);
        self.deck.play_until(end, self.text.as_ref(), &mut on_event);
    }

    /// How long the host may sleep before something happens; `None` at the end.
    #[must_use]
    pub fn time_until_next(&self) -> Option<Duration> {
        let Deck { cursor, now, .. } = self.deck;
        let next = cursor.due().unwrap_or(cursor.length());
        let until_input = Duration::from_nanos(next.saturating_sub(now));
        sooner(Some(until_input), self.session().time_until_next()).filter(|_| !self.has_ended())
    }
}

/// All of a playback but its text.
#[derive(Clone, Debug)]
struct Deck {
    setup: Setup,
    start: Cursor,
    cursor: Cursor,
    session: Session,
    now: u64,
}

impl Deck {
    fn new(setup: Setup, start: Cursor) -> Self {
        Self {
            setup,
            start,
            cursor: start,
            session: setup.session(),
            now: 0,
        }
    }

    fn play_until(&mut self, end: u64, text: &str, on_event: &mut dyn FnMut(Event)) {
        while let Some((time, mut line)) = self.cursor.take(text, end) {
            self.wait_until(time, on_event);
            if let Ok(input) = words::read(&mut line) {
                self.session.apply_with(input, &mut *on_event);
            }
        }
        self.wait_until(end, on_event);
    }

    fn wait_until(&mut self, time: u64, on_event: &mut dyn FnMut(Event)) {
        let elapsed = Duration::from_nanos(time.saturating_sub(self.now));
        self.session.update_with(elapsed, on_event);
        self.now = time;
    }
}
