//! What every front end tells the player, in a terminal or on a page.

#![allow(dead_code, reason = "each example uses a part")]

use std::time::Duration;

use blockfall::rules::{Goal, RotationSystem};
use blockfall::versus::{Match, Side};
use blockfall::{Action, Lock, Phase, Rules, Spin, Tetris};

use crate::stats::{Stats, pieces_per_second};

/// What to shout about a lock, a line at a time.
pub fn call_outs(lock: &Lock) -> Vec<String> {
    let lines = ["", "single", "double", "triple", "quad"][lock.lines().min(4) as usize];
    let spin = format!("{}-spin {lines}", lock.block().kind);
    let mut texts = match (lock.spin(), lock.lines()) {
        (Spin::None, 0) => vec![],
        (Spin::None, _) => vec![lines[..1].to_uppercase() + &lines[1..]],
        (Spin::Mini, _) => vec!["Mini".into(), spin],
        (Spin::Full, _) => vec![spin],
    };
    texts.extend((lock.is_back_to_back()).then(|| match lock.back_to_back() {
        ..=2 => "Back-to-back".into(),
        chain => format!("Back-to-back x{}", chain - 1),
    }));
    texts.extend((lock.combo() > 0).then(|| format!("Combo {}", lock.combo())));
    texts.extend(lock.is_perfect_clear().then(|| "Perfect clear".into()));
    texts.extend((lock.points() > 0).then(|| format!("+{}", lock.points())));
    texts
}

/// While the block rests: the spin that a lock would earn, and the moves that still put the lock off.
pub fn resting_notes(game: &Tetris) -> Vec<String> {
    let Some(block) = game.block().filter(|&block| game.ghost() == Some(block)) else {
        return Vec::new();
    };
    let spin = match game.spin() {
        Spin::None => None,
        Spin::Mini => Some(format!("Mini {}-spin", block.kind)),
        Spin::Full => Some(format!("{}-spin", block.kind)),
    };
    let resets = game
        .resets_left()
        .map(|left| format!("Resets left: {left}"));
    spin.into_iter().chain(resets).collect()
}

/// Each figure that stands beside the field, after its label.
pub fn figures(game: &Tetris, stats: &Stats) -> Vec<(&'static str, String)> {
    let lines = match game.rules().goal() {
        Some(Goal::Lines(goal)) => format!("{}/{goal}", game.lines()),
        _ => game.lines().to_string(),
    };
    let mut figures = vec![
        ("Score", game.score().to_string()),
        ("Level", game.level().to_string()),
        ("Lines", lines),
        ("Time", clock(game.elapsed())),
        ("Pieces/s", format!("{:.2}", pieces_per_second(game))),
        (
            "Attack/min",
            format!("{:.1}", stats.attack_per_minute(game)),
        ),
    ];
    figures.extend(stats.faults().map(|faults| ("Faults", faults.to_string())));
    figures.extend(game.grade().map(|grade| ("Grade", grade.to_string())));
    figures
}

/// The player's speed and finesse in words, for the end of a game.
pub fn rates(game: &Tetris, stats: &Stats) -> Vec<String> {
    let mut rates = vec![
        format!("{:.2} pieces a second", pieces_per_second(game)),
        format!("{:.1} attack a minute", stats.attack_per_minute(game)),
    ];
    rates.extend(stats.faults().map(|faults| match faults {
        1 => "1 finesse fault".into(),
        _ => format!("{faults} finesse faults"),
    }));
    rates
}

pub fn summary(game: &Tetris) -> String {
    let (score, lines, level) = (game.score(), game.lines(), game.level());
    format!("score {score}, lines {lines}, level {level}")
}

/// A headline and a detail, once a game that is played alone has ended.
pub fn ending(game: &Tetris) -> Option<Vec<String>> {
    let cause = game.game_over()?;
    let time = format!("in {:.3} s", game.elapsed().as_secs_f64());
    Some(match game.is_won() {
        true => vec!["Finished".into(), time],
        false => vec!["Game over".into(), cause.to_string()],
    })
}

/// How a match ended, as the player at `side` is told. `rival` is the other one's name.
pub fn verdict(versus: &Match, side: Side, rival: &str) -> Option<String> {
    versus.is_over().then(|| match versus.winner() {
        Some(winner) if winner == side => "You win".into(),
        Some(_) => format!("{rival} wins"),
        None => "A draw".into(),
    })
}

pub fn is_useful(button: Action, rules: &Rules) -> bool {
    match button {
        Action::HardDrop => rules.has_hard_drop(),
        Action::RotateHalf => rules.has_half_turns(),
        Action::Hold => rules.has_hold(),
        _ => true,
    }
}

/// The number to show, from 3 to 1.
pub fn countdown(game: &Tetris) -> Option<u8> {
    match game.phase() {
        Phase::Countdown(progress) => Some(3 - progress.step_of(3)),
        _ => None,
    }
}

/// The NES has no ghost, and TGM none from level 100.
pub fn has_ghost(game: &Tetris) -> bool {
    *game.rules().rotation() != RotationSystem::NES
        && (game.grade().is_none() || game.level() < 100)
}

/// For each row of garbage that is to come, from the first, whether it is ready to rise.
pub fn garbage_meter(game: &Tetris) -> impl Iterator<Item = bool> {
    let rows = game
        .garbage_queue()
        .flat_map(|attack| (0..attack.rows()).map(move |_| attack.time_until_ready().is_zero()));
    rows.take(game.height().into())
}

fn clock(time: Duration) -> String {
    let tenths = time.as_millis() / 100;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}
