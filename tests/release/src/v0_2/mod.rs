//! 0.2.0 beside the current crate: sessions, recordings and matches.
//!
//! As for 0.1.0, a third player goes on from the released one's saves. Each recording that the
//! release makes must also verify, and end as it did.

#[path = "."]
mod old {
    use blockfall_0_2 as engine;
    pub mod calls;
    pub mod corrected;
    pub mod player;
    pub mod settings;
    pub mod view;

    pub fn tetra_league() -> engine::Rules {
        engine::Rules::TETRA_LEAGUE
    }
}

#[path = "."]
mod new {
    use blockfall as engine;
    pub mod calls;
    pub mod corrected;
    pub mod player;
    pub mod settings;
    pub mod view;

    /// Corrected: the preset follows its original. The rules that it used to be must still play.
    pub fn tetra_league() -> engine::Rules {
        let saved = serde_json::to_string(&super::old::tetra_league()).unwrap();
        serde_json::from_str(&saved).unwrap()
    }
}

use crate::dice::Dice;

const GAMES: u64 = 900;
const STEPS: u64 = 100;

#[derive(Default)]
pub struct Counts {
    steps: u64,
    lines: u64,
    replays: u64,
}

pub fn compare(effort: u64) {
    let games = GAMES * effort;
    let (mut steps, mut lines, mut replays) = (0, 0, 0);
    for counts in (0..games).map(compare_game) {
        steps += counts.steps;
        lines += counts.lines;
        replays += counts.replays;
    }
    let summary = format!("{steps} steps, {lines} lines and {replays} replays");
    assert!(
        steps > games * STEPS * 7 / 10 && lines > games && replays > games / 5,
        "only {summary}"
    );
    println!("As in 0.2.0: {summary}");
}

pub fn compare_game(seed: u64) -> Counts {
    let mut old = old::player::Player::new(seed);
    let mut new = new::player::Player::new(seed);
    let mut loaded = new.clone();
    let mut counts = Counts::default();
    let settings = old.settings();
    for step in 0..STEPS {
        if step % 10 == 0 {
            loaded.load(&old.save(step % 50 == 20));
        }
        // The release goes first, so that a step whose result has been corrected can be left out.
        let dice = Dice::new(seed << 16 | step);
        let before = old.clone();
        let Some(expected) = old.step(dice.clone()) else {
            old = before;
            continue;
        };
        for (name, player) in [("new", &mut new), ("loaded", &mut loaded)] {
            let seen = player.step_anyway(dice.clone());
            assert!(
                seen == expected,
                "0.2 {seed}, step {step}, {name} game\n{settings}\n\
                 == Before\n{}\n== Released\n{expected}\n== Now\n{seen}",
                before.view()
            );
        }
        counts.steps += 1;
        if old.is_finished() {
            break;
        }
    }
    if let Some(text) = old.recording() {
        let ending = new.ending_of(&text);
        assert_eq!(ending, Ok(old.view()), "0.2 {seed}, replay\n{text}");
        counts.replays += 1;
    }
    counts.lines = old.lines;
    counts
}
