//! What 0.2.0 got wrong. The comparison steers around these cases, and the suite tests each.
//!
//! It never gives a match `Input::Restart`, which restarted one game alone, and never goes through
//! `player_mut`, after which a backlog waited for the next update. It lets no hour pass in one call,
//! which cut frames short, and it does not compare games with `==`, which overlooked their clocks.

use std::time::Duration;

use super::calls::BUTTONS;
use super::engine::input::{Frames, InputDriver, Session};
use super::engine::rules::{Goal, Growth};
use super::engine::*;
use crate::dice::FRAME;

/// The search for reachable placements knew nothing of growing gravity, nor of the head start.
pub fn pace(game: &Tetris, wanted: Duration) -> Duration {
    let rules = game.rules();
    let is_plain = rules.gravity_growth() == Growth::NONE && rules.gravity_head_start() == 0;
    if is_plain { wanted } else { Duration::ZERO }
}

/// In continuous time, `frame` pressed Hold after the other buttons, not before them.
pub fn steer_frame(driver: &InputDriver, buttons: &mut Vec<Action>) {
    let is_new = |button| buttons.contains(&button) && !driver.is_held(button);
    let new = BUTTONS.into_iter().filter(|&button| is_new(button)).count();
    if driver.handling().frames().is_none() && is_new(Action::Hold) && new > 1 {
        buttons.retain(|&button| button != Action::Hold);
    }
}

/// Until its first frame, a block was drawn with the progress of the one before.
pub fn shows_its_own_fall(driver: &InputDriver) -> bool {
    driver.handling().frames().is_none()
}

/// A held move that a change had freed did not count as due, so this asks once it has been made.
pub fn time_until_next(session: &Session) -> Option<Duration> {
    let mut session = session.clone();
    session.update(Duration::ZERO);
    session.time_until_next()
}

/// One call to one player, as the release played it.
pub struct Call<'a> {
    pub before: &'a Session,
    pub after: &'a Session,
    pub events: &'a [Event],
    pub is_restart: bool,
    pub is_place: bool,
}

/// Remembers the presses that a driver may be keeping for the next block.
#[derive(Clone, Default)]
pub struct Watch {
    hold: bool,
    shift: bool,
    any: bool,
}

impl Watch {
    pub fn is_corrected(&mut self, call: &Call) -> bool {
        let Call { before, after, .. } = call;
        let handling = after.driver.handling();
        let is_down = |button| before.driver.is_held(button) || after.driver.is_held(button);
        self.hold |= is_down(Action::Hold) && after.game.rules().has_hold();
        self.shift |= is_down(Action::MoveLeft) || is_down(Action::MoveRight);
        self.any |= BUTTONS.into_iter().any(is_down);

        let has = |wanted: fn(&Event) -> bool| call.events.iter().any(wanted);
        let blocks_out = has(|event| *event == Event::GameOver(GameOver::BlockOut));
        let was_between_blocks =
            before.game.block().is_none() || has(|event| matches!(event, Event::Locked(_)));
        let enters = blocks_out || has(|event| matches!(event, Event::Entered(_)));
        let is_buffered = handling.has_buffered_input() && handling.frames().is_none();

        // Hold at entry came after the test for room, so it could not save a game.
        let hold_came_late = self.hold && is_buffered && blocks_out;
        // Under TGM's frames there was no hold at entry.
        let is_tgm = handling.frames() == Some(Frames::Tgm);
        let awaits_or_enters = after.game.block().is_none() || was_between_blocks && enters;
        let hold_was_ignored = self.hold && is_tgm && awaits_or_enters;
        // A buffered shift outlived a restart.
        let shift_outlived = self.shift && is_buffered && call.is_restart && was_between_blocks;
        // So did a press that no frame had seen yet.
        let press_outlived = self.any && handling.frames().is_some() && call.is_restart;

        // A frame takes the presses since the one before, so they are kept until time has passed.
        if after.game.block().is_some() && after.game.elapsed() > before.game.elapsed() + FRAME {
            self.hold &= after.driver.is_held(Action::Hold);
            self.shift &=
                !has(|event| matches!(event, Event::Moved(Movement::Left | Movement::Right)));
            self.any = false;
        }
        hold_came_late
            || hold_was_ignored
            || shift_outlived
            || press_outlived
            || floats_at_20g(&after.game)
            || floated_on_the_way(call)
            || cannot_place(call)
            || wins_unheard(call)
            || keeps_garbage_count(call)
    }
}

/// At true 20G, a change to the board, the block, the rules or the level left the block in the air.
pub fn floats_at_20g(game: &Tetris) -> bool {
    let twenty_g = FRAME / 20 + Duration::from_nanos(1);
    game.rules().has_true_20g()
        && game.block() != game.ghost()
        && (game.fall_progress()).is_some_and(|fall| fall.total() <= twenty_g)
}

/// It also floated under the NES's frames, when gravity grew to 20G, and until a held soft drop
/// followed an edit.
fn floated_on_the_way(call: &Call) -> bool {
    let rules = call.after.game.rules();
    let is_nes = call.after.driver.handling().frames() == Some(Frames::Nes);
    let falls = call.events.contains(&Event::Moved(Movement::Gravity));
    let follows_an_edit = matches!(call.events, [Event::Edited(_), Event::Moved(_), ..]);
    let grows = rules.gravity_growth() != Growth::NONE;
    rules.has_true_20g() && (falls && (is_nes || grows) || follows_an_edit)
}

/// Where neither time nor a button locks a block, `place` did, but not at true 20G.
fn cannot_place(call: &Call) -> bool {
    let rules = call.before.game.rules();
    call.is_place
        && rules.has_true_20g()
        && rules.has_endless_lock_delay()
        && !rules.has_hard_drop()
}

/// `set_rules`, `set_level`, `add_points` and a restart could reach the goal with no event.
fn wins_unheard(call: &Call) -> bool {
    let is_heard = call
        .events
        .contains(&Event::GameOver(GameOver::GoalReached));
    call.after.game.is_won() && (call.is_restart || !call.before.game.is_over()) && !is_heard
}

/// A goal of garbage lines that was set anew went on from an earlier one's count.
fn keeps_garbage_count(call: &Call) -> bool {
    let goals = [call.before, call.after].map(|session| session.game.rules().goal());
    let counts_garbage = |goal| matches!(goal, Some(Goal::GarbageLines(_)));
    goals[0] != goals[1] && goals.into_iter().any(counts_garbage)
}
