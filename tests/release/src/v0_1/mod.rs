//! 0.1.0 beside the current crate.
//!
//! A third game is the released one saved, and loaded by the current crate. All three must show a
//! player the same at every step.

#[path = "."]
mod old {
    use blockfall_0_1 as engine;
    pub mod player;
}

#[path = "."]
mod new {
    use blockfall as engine;
    pub mod player;
}

const GAMES: u64 = 400;
const STEPS: u64 = 150;

pub fn compare(effort: u64) {
    let games = GAMES * effort;
    let (mut steps, mut lines) = (0, 0);
    for (its_steps, its_lines) in (0..games).map(compare_game) {
        steps += its_steps;
        lines += its_lines;
    }
    assert!(
        steps > games * STEPS * 9 / 10 && lines > games,
        "only {steps} steps and {lines} lines"
    );
    println!("As in 0.1.0: {steps} steps and {lines} lines");
}

/// Returns the steps that were played and the lines that were cleared.
pub fn compare_game(seed: u64) -> (u64, u64) {
    let mut old = old::player::Player::new(seed);
    let mut new = new::player::Player::new(seed);
    let mut loaded = new.clone();
    for step in 0..STEPS {
        if step % 10 == 0 {
            loaded.load(&old.save(step % 20 == 0));
        }
        let expected = old.step();
        if old.may_have_stalled() {
            return (step, old.lines);
        }
        assert_eq!(new.step(), expected, "0.1 {seed}, step {step}");
        assert_eq!(loaded.step(), expected, "0.1 {seed}, step {step}, loaded");
    }
    (STEPS, old.lines)
}
