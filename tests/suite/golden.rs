//! Recorded games. A seed with its inputs must play the same in every release, so a change that
//! fails here is a break, and the file is never regenerated.

use blockfall::input::{Handling, InputDriver};
use blockfall::*;

use crate::support::ops::{Op, Session};
use crate::support::*;

/// Small letters are moves, in the order of `Action::ALL`. A capital presses that button, and `-`
/// releases all. A digit waits that many times 37 ms; `+` queues a row of garbage.
fn replay(rules: Rules, handling: Handling, seed: u64, inputs: &str) -> Session {
    let mut session = Session {
        game: Tetris::with_rules_and_seed(rules, seed),
        input: InputDriver::new(handling),
        events: Vec::new(),
    };
    for (index, input) in inputs.chars().enumerate() {
        let action = "lrdcbhxs"
            .find(input.to_ascii_lowercase())
            .map(|index| Action::ALL[index]);
        match (input, action) {
            ('a'..='z', Some(action)) => session.run(Op::Apply(action)),
            (_, Some(button)) => session.run(Op::Press(button)),
            ('-', _) => Action::ALL
                .iter()
                .for_each(|&button| session.run(Op::Release(button))),
            ('+', _) => session.run(Op::QueueGarbage(1, (index % 10) as u8)),
            _ => session.run(Op::Wait(ms(37) * input.to_digit(10).unwrap())),
        }
    }
    session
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
            _ => (Rules::NES, Handling::NES),
        };
        let Session { game, events, .. } = replay(rules, handling, seed.parse().unwrap(), lines[1]);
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
