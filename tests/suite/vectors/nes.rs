use blockfall::input::{Handling, InputDriver};
use blockfall::*;

use super::turns::cells;
use crate::nes::buttons_by_frame;
use crate::support::*;

/// Plays one trace, and returns how many of its locks it has checked. That is all of them, unless the
/// trace comes to one of the departures that the manual lists.
pub fn check(trace: &str) -> usize {
    let header: Vec<_> = trace.lines().next().unwrap().split(' ').collect();
    let field = |key: &str| trace.lines().find_map(|line| line.strip_prefix(key));
    let name = format!("trace {}", header[0]);

    let mut game = game(
        Rules::NES.with_start_level(header[2].parse().unwrap()),
        field("stack ").unwrap_or(""),
    );
    let mut driver = InputDriver::new(Handling::NES).with_frame_count(header[4].parse().unwrap());
    let mut pieces = field("pieces ")
        .unwrap()
        .chars()
        .filter_map(BlockType::from_letter);
    game.script_blocks(&[pieces.next().unwrap()], AfterScript::Wait)
        .unwrap();

    let is_lock = |line: &&str| line.starts_with(|first: char| first.is_ascii_digit());
    let mut expected = trace
        .lines()
        .skip(1)
        .filter(is_lock)
        .map(|line| line.split(' ').collect::<Vec<_>>());
    let (mut checked, mut entry_frame) = (0, None);
    for (frame, buttons) in (1u32..).zip(buttons_by_frame(field("keys ").unwrap())) {
        if game.queued_blocks() == 0 {
            game.push_blocks(pieces.next().as_slice()).unwrap();
        }
        let mut events = Vec::new();
        driver.frame_with(&mut game, buttons, |event| events.push(event));
        let has_entered = events
            .iter()
            .any(|event| matches!(event, Event::Entered(_) | Event::GameOver(_)));
        let waits = game.queued_blocks() == 0 && game.block().is_none() && !game.is_over();
        assert_eq!(
            has_entered,
            entry_frame == Some(frame) && !waits,
            "{name}, frame {frame}: the entry"
        );
        if game.game_over() == Some(GameOver::BlockOut) {
            return checked;
        }
        for lock in locks(&events) {
            let line = expected
                .next()
                .unwrap_or_else(|| panic!("{name}: a lock too many on frame {frame}"));
            let found = cells_of(game.board(), lock.block());
            assert_eq!(
                (frame, found),
                (line[0].parse().unwrap(), cells(&line[1..5].join(" "))),
                "{name}"
            );
            if found.iter().any(|cell| cell.1 > 19) || lock.rows().contains(0) {
                return checked;
            }
            assert_eq!(
                [game.score().to_string(), game.lines().to_string()],
                line[5..7],
                "{name}, frame {frame}"
            );
            (checked, entry_frame) = (checked + 1, Some(frame + line[7].parse::<u32>().unwrap()));
        }
    }
    assert_eq!(expected.next(), None, "{name}: a lock is missing");
    let end: Vec<_> = field("end ").unwrap().split(' ').collect();
    game.erase_lines();
    assert_eq!(
        [game.level().to_string(), stack(&game)],
        [end[2], end.get(3).unwrap_or(&"").trim_start_matches(['-'])],
        "{name}"
    );
    checked
}
