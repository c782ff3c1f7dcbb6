//! The steps of a script, and the calls that each one makes.

use core::time::Duration;

use super::slots::{DROPS, Pattern, StagedClear, T_SPINS};
use crate::bot::Bot;
use crate::input::{Input, Session};
use crate::search::{Evaluator, Placements, Weights};
use crate::{Action, Block, Event, Spin, Tetris};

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
    /// [`Tetris::set_rules`](crate::Tetris::set_rules), with one setting changed in words:
    /// `SetRule("clear_delay", "500ms")`.
    SetRule(&'static str, &'static str),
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
pub(super) trait Player {
    fn session(&mut self) -> &mut Session;

    /// Makes a step that is a single call, and tells whether it was accepted.
    fn call(&mut self, step: Step) -> bool;
}

impl Step {
    /// Does it to `session`, and passes each [`Event`] to `on_event`.
    pub fn run(self, session: &mut Session, on_event: &mut dyn FnMut(Event)) {
        self.play(&mut SessionPlayer { session, on_event });
    }

    pub(super) fn wait(time: Duration) -> Self {
        Self::Wait(time.as_nanos().try_into().unwrap_or(u64::MAX))
    }

    /// Makes the calls that the step stands for.
    pub(super) fn play(self, player: &mut dyn Player) {
        match self {
            Self::WaitUntilDue => {
                let due = player.session().time_until_next();
                player.call(Self::wait(due.unwrap_or_default()));
            }
            Self::Play => play_a_block(player),
            Self::Clear(lines) => _ = stage_and_play(player, &DROPS, lines, false),
            Self::SpinClear(lines) => _ = stage_and_play(player, &T_SPINS, lines, false),
            Self::PerfectClear(lines) => perfect_clear(player, lines),
            _ => _ = player.call(self),
        }
    }

    /// [`Player::call`] for a session.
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
                if let Some((spin, block)) = best_spin(game) {
                    _ = game.place_with(block, spin, on_event);
                }
            }
            Self::RaiseGarbage(rows, hole) => _ = game.raise_garbage_with(rows, hole, on_event),
            Self::SetLevel(level) => game.set_level_with(level, on_event),
            Self::SetRule(name, value) => {
                let rules = game.rules().with_changes(&format!("{name}={value}"));
                _ = game.set_rules_with(rules.unwrap_or_else(|error| panic!("{error}")), on_event);
            }
            Self::Revive => _ = game.revive_with(on_event),
            _ => unreachable!("{self:?} is played as other calls"),
        }
        true
    }
}

struct SessionPlayer<'a> {
    session: &'a mut Session,
    on_event: &'a mut dyn FnMut(Event),
}

impl Player for SessionPlayer<'_> {
    fn session(&mut self) -> &mut Session {
        self.session
    }

    fn call(&mut self, step: Step) -> bool {
        step.call(self.session, self.on_event)
    }
}

const PLAIN_FIRST: [Spin; 3] = [Spin::None, Spin::Mini, Spin::Full];
const SPIN_FIRST: [Spin; 3] = [Spin::Full, Spin::Mini, Spin::None];

/// Of the falling block, and of the one that hold would bring in.
pub(super) fn best_spin(game: &Tetris) -> Option<(Spin, Block)> {
    let best_from = |start: Block| {
        let placements = Placements::new(game.board(), start, game.rules());
        let spins = placements.with_spins().map(|(block, spin)| (spin, block));
        spins.filter(|&(spin, _)| spin != Spin::None).max()
    };
    let starts = [game.block(), game.engine().block_after_hold()];
    starts.into_iter().flatten().filter_map(best_from).max()
}

fn play_a_block(player: &mut dyn Player) {
    let Some(block) = wait_for_block(player) else {
        return;
    };
    // A straight drop is far quicker to find, and nearly always there to be played.
    let evaluator = Evaluator::new(player.session().game.board(), Weights::default());
    let drop = evaluator.best_drop(block.kind);
    if drop.is_some_and(|(block, _)| place(player, block, &[Spin::None])) {
        return;
    }
    if let Some(hint) = Bot::default().hint(&player.session().game) {
        place(player, hint.placement(), &PLAIN_FIRST);
    }
}

fn perfect_clear(player: &mut dyn Player, lines: u8) {
    // Garbage can rise on the way, but not for ever.
    for _ in 0..player.session().game.board().total_rows() {
        wait_for_block(player);
        let height = player.session().game.board().stack_height();
        if height <= lines {
            stage_and_play(player, &DROPS, lines, true);
            return;
        }
        if !stage_and_play(player, &DROPS, (height - lines).min(4), false) {
            return;
        }
    }
}

/// Tells whether it went as planned. If not, the block is played like any other.
fn stage_and_play(
    player: &mut dyn Player,
    slots: &[Pattern],
    lines: u8,
    may_be_perfect: bool,
) -> bool {
    wait_for_block(player);
    let block = StagedClear::among(slots, lines).stage(&mut player.session().game, may_be_perfect);
    let is_spin = slots == T_SPINS;
    let spins = if is_spin { &SPIN_FIRST } else { &PLAIN_FIRST };
    let is_played = block.is_some_and(|block| place(player, block, spins));
    if !is_played {
        play_a_block(player);
    }
    is_played
}

/// With the first of these spins that is accepted, if any is.
fn place(player: &mut dyn Player, block: Block, spins: &[Spin]) -> bool {
    (spins.iter()).any(|&spin| player.call(Step::Input(Input::Place(block, spin))))
}

/// Waits out the delays, and returns the block that is then falling.
fn wait_for_block(player: &mut dyn Player) -> Option<Block> {
    // A countdown, a clear delay and an entry delay; or blocks that lock as they enter.
    for _ in 0..8 {
        let session = player.session();
        let (None, Some(due)) = (session.game.block(), session.game.time_until_next()) else {
            break;
        };
        // A handling that plays by frames moves the game only at the next one.
        let next = session.time_until_next().unwrap_or(due);
        player.call(Step::wait(due.max(next)));
    }
    player.session().game.block()
}
