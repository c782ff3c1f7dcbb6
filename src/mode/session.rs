//! When a mode is called.

use core::time::Duration;

use super::Mode;
use crate::game::sooner;
use crate::input::{Input, Session, calls_made_of_inputs_and_time};
use crate::list::List;
use crate::rules::nanos::long_nanos;
use crate::{Event, Rules, Tetris};

const EVENTS_IN_A_CALL: usize = 32;
/// A mode and its game can set each other off without end.
const REACTIONS_IN_AN_INSTANT: u32 = 1000;
/// About how many steps of the timeline take as long as a stop of the clock does.
const STEPS_IN_A_STOP: u32 = 10;

type Listener<'a> = &'a mut dyn FnMut(Event);

/// Something that is done to a session. Its result tells whether the mode reacts even with no event.
type Work<'a> = &'a dyn Fn(&mut Session, Listener) -> bool;

/// A [`Session`] with its [`Mode`]. Only inputs and time change it, so all of it can be recorded.
///
/// A listener hears of the mode's changes too, as what they come to: cells that are edited, a block that
/// is replaced, and so on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModeSession<M> {
    pub(crate) session: Session,
    pub(crate) mode: M,
    /// What a restart goes back to.
    pub(crate) first_rules: Rules,
    /// What is left, in nanoseconds, of the time that the mode last asked for.
    pub(crate) timer: Option<u64>,
}

impl<M: Mode> ModeSession<M> {
    /// [Starts](Mode::start) the mode on a session's game.
    pub fn new(mut session: Session) -> Self {
        let mut both = Self {
            first_rules: *session.game.rules(),
            mode: M::start(&mut session.game),
            session,
            timer: None,
        };
        both.settle(&mut |_| {});
        both
    }

    /// The game and its driver.
    pub const fn session(&self) -> &Session {
        &self.session
    }

    /// The mode's state.
    pub const fn mode(&self) -> &M {
        &self.mode
    }

    calls_made_of_inputs_and_time!();

    /// [`apply`](Self::apply), with each [`Event`] passed to `on_event`. For a command, the result is
    /// [the mode's](Mode::command).
    pub fn apply_with(&mut self, input: Input, mut on_event: impl FnMut(Event)) -> bool {
        let tell: Listener = &mut on_event;
        match input {
            Input::Command(number) => {
                let is_accepted = self.change(tell, |mode, game| mode.command(game, number));
                self.call(tell, &|_, _| is_accepted)
            }
            Input::Restart => {
                _ = self.session.game.set_rules(self.first_rules);
                self.session.apply_with(input, &mut *tell);
                self.change(tell, |mode, game| *mode = M::start(game));
                self.settle(tell);
                true
            }
            _ => self.call(tell, &|session, tell| session.apply_with(input, tell)),
        }
    }

    /// [`update`](Self::update), with each [`Event`] passed to `on_event`.
    pub fn update_with(&mut self, elapsed: Duration, mut on_event: impl FnMut(Event)) {
        self.run(long_nanos(elapsed), &mut { u32::MAX }, &mut on_event);
    }

    /// How long the host may sleep before the game, a held button or the mode does something.
    pub fn time_until_next(&self) -> Option<Duration> {
        let timer = self.timer.map(Duration::from_nanos);
        sooner(self.session.time_until_next(), timer)
    }

    pub(crate) fn run(&mut self, mut nanos: u64, steps_left: &mut u32, tell: Listener) {
        while nanos > 0 && *steps_left > 0 && !self.session.game.is_over() {
            let Session { game, driver } = &self.session;
            let due = sooner(driver.nanos_until_change(game.engine()), self.timer);
            let step: u64 = due.map_or(nanos, |due| due.min(nanos));
            self.timer = self.timer.map(|left| left - step);
            let is_due: bool = self.timer == Some(0);
            self.call(tell, &|session, tell| {
                session.update_with(Duration::from_nanos(step), tell);
                is_due
            });
            nanos -= step;
            *steps_left = steps_left.saturating_sub(STEPS_IN_A_STOP);
        }
    }

    /// Does the work and all that follows from it in this instant, and gives its result.
    pub(crate) fn call(&mut self, tell: Listener, work: Work) -> bool {
        let (result, has_reacted) = self.work_and_react(tell, work);
        if has_reacted {
            self.settle(tell);
        }
        result
    }

    /// Plays what a change by the mode has made due, and sets the timer.
    fn settle(&mut self, tell: Listener) {
        for _ in 0..REACTIONS_IN_AN_INSTANT {
            let game: &Tetris = &self.session.game;
            let timer = self.mode.time_until_next(game).filter(|_| !game.is_over());
            self.timer = timer.map(long_nanos);
            let (_, has_reacted) = self.work_and_react(tell, &|session, tell| {
                session.update_with(Duration::ZERO, tell);
                timer == Some(Duration::ZERO)
            });
            if !has_reacted {
                return;
            }
        }
        self.timer = None;
        self.session.update_with(Duration::ZERO, tell);
    }

    /// With no allocator, only so many events can be kept. For the next ones it does the work again, on a copy.
    fn work_and_react(&mut self, tell: Listener, work: Work) -> (bool, bool) {
        let before: Session = self.session.clone();
        let (result, count, mut events) = events_from(0, &mut self.session, tell, work);
        let must_react: bool = result || count > 0;
        let mut heard: usize = 0;
        while must_react && (heard == 0 || heard < count) {
            if heard > 0 {
                events = events_from(heard, &mut before.clone(), &mut |_| {}, work).2;
            }
            self.change(tell, |mode, game| mode.react(game, &events));
            heard += EVENTS_IN_A_CALL;
        }
        (result, must_react)
    }

    /// Lets the mode at the game, and tells what came of it.
    fn change<T>(&mut self, tell: Listener, change: impl FnOnce(&mut M, &mut Tetris) -> T) -> T {
        let before: Tetris = self.session.game.clone();
        let result: T = change(&mut self.mode, &mut self.session.game);
        (self.session.game.engine()).tell_changes_since(before.engine(), tell);
        result
    }
}

/// The result of the work, how many events it has, and those that fit a list, from number `first` on.
fn events_from(
    first: usize,
    session: &mut Session,
    tell: Listener,
    work: Work,
) -> (bool, usize, List<Event, EVENTS_IN_A_CALL>) {
    let (mut count, mut events) = (0, List::EMPTY);
    let result: bool = work(session, &mut |event| {
        if count >= first {
            _ = events.try_push(event);
        }
        count += 1;
        tell(event);
    });
    (result, count, events)
}

impl<M> AsRef<Tetris> for ModeSession<M> {
    fn as_ref(&self) -> &Tetris {
        &self.session.game
    }
}
