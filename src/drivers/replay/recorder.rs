use core::fmt::{self, Write};
use core::time::Duration;

use super::tape::Tape;
use super::{Setup, header, words};
use crate::drivers::input::{Input, Session};
use crate::game::Event;
use crate::rules::Action;
use crate::rules::nanos::duration;

/// A [`Session`] that writes down all that is done to it. `W` is a `String`, a fixed buffer or a
/// serial port.
///
/// If writing fails the game goes on, and [`finish`](Self::finish) tells of it.
///
/// ```
/// use blockfall::replay::{Recorder, Setup};
/// use blockfall::{Action, Rules, input::Handling};
///
/// let mut recorder = Recorder::new(Setup::new(Rules::CLASSIC, Handling::MODERN, 7), String::new());
/// recorder.frame([]);
/// recorder.frame([Action::MoveLeft]);
/// assert!(recorder.finish()?.contains("16666667 press left"));
/// # Ok::<(), core::fmt::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recorder<W> {
    session: Session,
    tape: Tape<W>,
}

impl<W: Write> Recorder<W> {
    /// Starts a game, and writes its setup.
    pub fn new(setup: Setup, out: W) -> Self {
        Self {
            session: setup.session(),
            tape: Tape::new(out, |out| {
                writeln!(out, "{}", header::GAME)?;
                header::write_setup(&setup, out)
            }),
        }
    }

    /// The game as it is now.
    #[must_use]
    pub const fn session(&self) -> &Session {
        &self.session
    }

    /// [`Session::apply`].
    pub fn apply(&mut self, input: Input) -> bool {
        self.apply_with(input, |_| {})
    }

    /// [`apply`](Self::apply), with each [`Event`] passed to `on_event`.
    pub fn apply_with(&mut self, input: Input, on_event: impl FnMut(Event)) -> bool {
        self.tape.begin_line();
        (self.tape).write(|out, _| out.write_char(' ').and_then(|()| words::write(input, out)));
        self.tape.end_line();
        self.session.apply_with(input, on_event)
    }

    /// [`Session::update`].
    pub fn update(&mut self, elapsed: Duration) {
        self.update_with(elapsed, |_| {});
    }

    /// [`update`](Self::update), with each [`Event`] passed to `on_event`.
    pub fn update_with(&mut self, elapsed: Duration, on_event: impl FnMut(Event)) {
        self.session.update_with(self.tape.pass(elapsed), on_event);
    }

    /// [`Session::frame`]. It is written as the presses and releases that it makes.
    pub fn frame(&mut self, buttons: impl IntoIterator<Item = Action>) {
        self.frame_with(buttons, |_| {});
    }

    /// [`frame`](Self::frame), with each [`Event`] passed to `on_event`.
    pub fn frame_with(
        &mut self,
        buttons: impl IntoIterator<Item = Action>,
        mut on_event: impl FnMut(Event),
    ) {
        let buttons = buttons.into_iter().collect();
        for (button, is_down) in self.session.driver.changes_to(buttons) {
            let input = match is_down {
                true => Input::Press(button),
                false => Input::Release(button),
            };
            self.apply_with(input, &mut on_event);
        }
        self.update_with(duration(self.session.driver.nanos_of_frame()), on_event);
    }

    /// Writes how the game ends, and gives back the writer.
    ///
    /// # Errors
    /// If any write has failed.
    pub fn finish(self) -> Result<W, fmt::Error> {
        let game = &self.session.game;
        let (score, lines, checksum) = (game.score(), game.lines(), game.checksum());
        (self.tape).finish(format_args!("{score} {lines} {checksum:016x}"))
    }
}
