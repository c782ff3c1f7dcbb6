//! All that a program can see, as text that names nothing private.

use std::time::Duration;

use super::engine::input::Session;
use super::engine::versus::{Match, Side};
use super::engine::*;

pub fn of_event(event: Event) -> String {
    let Event::Locked(lock) = event else {
        return format!("{event:?}");
    };
    let clear = (lock.block(), lock.rows(), lock.spin(), lock.garbage_lines());
    let bonuses = (
        lock.combo(),
        lock.is_back_to_back(),
        lock.is_perfect_clear(),
    );
    let gains = (lock.points(), lock.attack(), Vec::from_iter(lock.packets()));
    format!("Locked{:?}", (clear, bonuses, gains))
}

pub fn of_session(session: &Session) -> String {
    let Session { game, driver } = session;
    let previews = String::from_iter(game.previews().map(|block| block.kind.to_string()));
    let blocks = (game.block(), previews, game.held(), game.can_hold());
    let counts = (game.score(), game.lines(), game.level(), game.grade());
    let streaks = (game.blocks_locked(), game.combo(), game.back_to_back());
    let phase = match game.phase() {
        Phase::Clearing(rows, delay) => format!("Clearing {rows:?} {:?}", times(delay)),
        Phase::Entering(delay) => format!("Entering {:?}", times(delay)),
        Phase::Countdown(delay) => format!("Countdown {:?}", times(delay)),
        other => format!("{other:?}"),
    };
    let progress = [
        game.lock_progress(),
        game.fall_progress(),
        (driver.fall_progress(game)).filter(|_| super::corrected::shows_its_own_fall(driver)),
    ]
    .map(|progress| progress.map(times));
    let clocks = (
        game.elapsed(),
        game.time_until_next(),
        super::corrected::time_until_next(session),
    );
    let attacks = game.garbage_queue();
    let garbage = Vec::from_iter(attacks.map(|it| (it.rows(), it.hole(), it.time_until_ready())));
    format!(
        "{}{phase} {blocks:?}\ncounts {counts:?} {streaks:?} garbage {garbage:?}\n\
         lock, fall, driver's fall {progress:?}\nclocks {clocks:?} checksum {:x}\n",
        game.stack(),
        game.checksum()
    )
}

pub fn of_match(versus: &Match) -> String {
    let [left, right] = Side::BOTH.map(|side| of_session(versus.player(side)));
    let backlogs = Side::BOTH.map(|side| versus.backlog(side));
    let state = (versus.is_over(), versus.winner(), versus.time_until_next());
    format!("{left}{right}backlogs {backlogs:?} {state:?}")
}

fn times(progress: Progress) -> (Duration, Duration) {
    (progress.elapsed(), progress.total())
}
