//! Recorded games. A seed with its inputs must play the same in every release, so a change that
//! fails here is a break, and the file is never regenerated.

use blockfall::input::{Handling, InputDriver};
use blockfall::*;

use crate::support::*;

/// Small letters are moves, in the order of `Action::ALL`. A capital presses that button, and `-`
/// releases all. A digit waits that many times 37 ms; `+` queues a row of garbage.
fn replay(rules: Rules, handling: Handling, seed: u64, inputs: &str) -> (Tetris, Vec<Event>) {
    let (mut game, mut driver) = (
        Tetris::with_rules_and_seed(rules, seed),
        InputDriver::new(handling),
    );
    let mut events = Vec::new();
    let record = &mut |event| events.push(event);
    for (index, input) in inputs.chars().enumerate() {
        let action = "lrdcbhxs"
            .find(input.to_ascii_lowercase())
            .map(|index| Action::ALL[index]);
        match (input, action) {
            ('a'..='z', Some(action)) => _ = game.apply_with(action, &mut *record),
            (_, Some(button)) => driver.press_with(&mut game, button, &mut *record),
            ('-', _) => Action::ALL
                .iter()
                .for_each(|&button| driver.release_with(&mut game, button, &mut *record)),
            ('+', _) => _ = game.queue_garbage(1, (index % 10) as u8),
            _ => driver.update_with(
                &mut game,
                ms(37) * input.to_digit(10).unwrap(),
                &mut *record,
            ),
        }
    }
    (game, events)
}

#[test]
fn recorded_games_deal_the_same_blocks_and_end_the_same() {
    let text = include_str!("../data/golden_games.txt").replace('\r', "");
    assert_eq!(text.split("\n\n").count(), 3);
    for entry in text.split("\n\n") {
        let lines: Vec<_> = entry.lines().collect();
        let (name, seed) = lines[0].split_once(' ').unwrap();
        let (rules, handling) = match name {
            "classic" => (Rules::CLASSIC, Handling::MODERN),
            "guideline" => (Rules::GUIDELINE, Handling::MODERN),
            _ => (approximate_nes(), CONTINUOUS_NES),
        };
        let (game, events) = replay(rules, handling, seed.parse().unwrap(), lines[1]);
        let blocks: String = locks(&events)
            .iter()
            .map(|lock| lock.block().kind.letter())
            .collect();
        let outcome = format!(
            "score {} lines {} level {} {:?}",
            game.score(),
            game.lines(),
            game.level(),
            game.game_over()
        );
        assert_eq!([blocks, outcome, stack(&game)], lines[2..], "{name}");
    }
}
