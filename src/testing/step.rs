//! The steps of a script, and the calls that each one makes.

use core::time::Duration;

use super::player;
use super::script::with_field;
use crate::bot::Bot;
use crate::input::{Input, Session};
use crate::stored::fields::NamedFields;
use crate::{Action, Event, Rules};

/// One thing that is done to a game. One that the game refuses does nothing. One that no game could
/// take panics: a clear of too many lines or of none, or a setting that does not exist.
///
/// Many steps name a purpose and not the moves, so they keep their meaning when shrinking takes
/// other steps away.
///
/// ```
/// use blockfall::testing::{Script, Step};
/// use blockfall::{Rules, input::Handling};
///
/// let game = Script::new(Rules::GUIDELINE, Handling::MODERN, 0)
///     .then(Step::SpinClear(2))
///     .then(Step::PerfectClear(4))
///     .game();
/// assert_eq!((game.lines(), game.back_to_back()), (6, 2));
/// assert!(game.board().is_empty());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Step {
    /// [`Session::apply`].
    Input(Input),
    /// This many nanoseconds pass.
    Wait(u64),
    /// Time passes exactly until the next thing happens.
    WaitUntilDue,
    /// The block is moved down until it rests.
    Land,
    /// The [`Bot`] plays a block, move by move.
    Bot,
    /// The block, or the one that hold brings in, is placed with the best spin that there is. With
    /// none, nothing happens.
    Spin,
    /// [`Tetris::raise_garbage`](crate::Tetris::raise_garbage), with the rows and the hole.
    RaiseGarbage(u32, u8),
    /// [`Tetris::set_level`](crate::Tetris::set_level).
    SetLevel(u32),
    /// [`Tetris::set_rules`](crate::Tetris::set_rules), with one setting changed as in
    /// [`Script::with_rule`](super::Script::with_rule).
    SetRule(&'static str, u64),
    /// [`Tetris::revive`](crate::Tetris::revive).
    Revive,
    /// The player waits for a block, and places it so that the stack stays low and clean.
    Play,
    /// A clear of 1 to 4 lines is staged and played. It is not a perfect clear.
    ///
    /// To stage it, the top rows of the stack are filled around a slot, and the falling block becomes
    /// the one that fits. That sends no event; the lock sends all of its own. If there is no room, or
    /// the rules' moves can't reach the slot, the block is played like any other.
    Clear(u8),
    /// A T-spin that clears 1 to 3 lines is staged and played, as for [`Clear`](Self::Clear).
    SpinClear(u8),
    /// Clears are staged and played until the board is empty. The last has 1 to 4 lines.
    PerfectClear(u8),
}

/// What steps are played on: a session, with or without a mode, or one side of a match.
pub(super) trait Seat {
    fn session(&mut self) -> &mut Session;

    /// Makes a step that is a single call, and tells whether it was accepted.
    fn call(&mut self, step: Step) -> bool;
}

impl Step {
    /// Does it to `session`, and passes each [`Event`] to `on_event`.
    pub fn run(self, session: &mut Session, on_event: &mut dyn FnMut(Event)) {
        self.play(&mut Alone { session, on_event });
    }

    pub(super) fn wait(time: Duration) -> Self {
        Self::Wait(time.as_nanos().try_into().unwrap_or(u64::MAX))
    }

    /// Makes the calls that the step stands for.
    pub(super) fn play(self, seat: &mut dyn Seat) {
        match self {
            Self::WaitUntilDue => {
                let due = seat.session().time_until_next();
                seat.call(Self::wait(due.unwrap_or_default()));
            }
            Self::Play => player::play(seat),
            Self::Clear(lines) => player::clear(seat, lines),
            Self::SpinClear(lines) => player::spin_clear(seat, lines),
            Self::PerfectClear(lines) => player::perfect_clear(seat, lines),
            _ => _ = seat.call(self),
        }
    }

    /// [`Seat::call`] for a session.
    pub(super) fn call(self, session: &mut Session, on_event: &mut dyn FnMut(Event)) -> bool {
        let game = &mut session.game;
        match self {
            Self::Input(input) => return session.apply_with(input, on_event),
            Self::Wait(nanos) => session.update_with(Duration::from_nanos(nanos), on_event),
            Self::Land => {
                while game.block() != game.ghost() {
                    game.apply_with(Action::MoveDown, &mut *on_event);
                }
            }
            Self::Bot => _ = Bot::default().play_block_with(game, on_event),
            Self::Spin => {
                if let Some((spin, block)) = player::best_spin(game) {
                    _ = game.place_with(block, spin, on_event);
                }
            }
            Self::RaiseGarbage(rows, hole) => _ = game.raise_garbage_with(rows, hole, on_event),
            Self::SetLevel(level) => game.set_level_with(level, on_event),
            Self::SetRule(name, number) => {
                assert!(
                    Rules::NAMES.contains(&name),
                    "the rules have no setting {name}"
                );
                if let Some(rules) = with_field(*game.rules(), name, number) {
                    _ = game.set_rules_with(rules, on_event);
                }
            }
            Self::Revive => _ = game.revive_with(on_event),
            _ => unreachable!("{self:?} is played as other calls"),
        }
        true
    }
}

struct Alone<'a> {
    session: &'a mut Session,
    on_event: &'a mut dyn FnMut(Event),
}

impl Seat for Alone<'_> {
    fn session(&mut self) -> &mut Session {
        self.session
    }

    fn call(&mut self, step: Step) -> bool {
        step.call(self.session, self.on_event)
    }
}
