//! Plays the released crate and the current one on the same random settings and inputs.
//!
//! A third game is the released one saved, and loaded by the current crate. All three must show a
//! player the same at every step.

#![allow(clippy::duplicate_mod, reason = "one player is built on each crate")]

#[path = "."]
mod old {
    use released as engine;
    pub mod player;
}

#[path = "."]
mod new {
    use blockfall as engine;
    pub mod player;
}

const GAMES: u64 = 4000;
const STEPS: u32 = 150;

fn main() {
    let (mut steps, mut lines) = (0, 0);
    for seed in 0..GAMES {
        let mut old = old::player::Player::new(seed);
        let mut new = new::player::Player::new(seed);
        let mut loaded = new.clone();
        for step in 0..STEPS {
            if step % 10 == 0 {
                loaded.load(&old.save(step % 20 == 0));
            }
            let expected = old.step();
            if old.may_have_stalled() {
                break;
            }
            assert_eq!(new.step(), expected, "seed {seed}, step {step}");
            assert_eq!(loaded.step(), expected, "loaded: seed {seed}, step {step}");
            steps += 1;
        }
        lines += old.lines;
    }
    assert!(
        steps > GAMES * u64::from(STEPS) * 9 / 10 && lines > GAMES,
        "only {steps} steps and {lines} lines"
    );
    println!("{steps} steps and {lines} lines are the same as in the release");
}
