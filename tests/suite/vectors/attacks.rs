use std::time::Duration;

use blockfall::position::Position;
use blockfall::*;

use crate::support::*;

const RULES: Rules = Rules::TETRA_LEAGUE;

/// A stack and a block that clear so many rows. A perfect clear takes a block of just that height.
fn setup(lines: usize, is_perfect: bool) -> (Vec<u32>, Block) {
    let at_origin = |kind, state| block_at(RULES.size(), kind, state, 0, 0);
    match (lines, is_perfect) {
        (1, true) => (vec![0x3F0], at_origin(BlockType::I, SPAWN)),
        (2, true) => (vec![0x3FC; 2], at_origin(BlockType::O, SPAWN)),
        (3, true) => (vec![0x3FC, 0x3FE, 0x3FE], at_origin(BlockType::L, R)),
        (4, true) => (vec![0x3FE; 4], at_origin(BlockType::I, R)),
        _ => (
            [vec![0x3FE; lines], vec![0x200]].concat(),
            at_origin(BlockType::I, R),
        ),
    }
}

pub fn check(case: &str) {
    let fields: Vec<_> = case.split(" | ").collect();
    let percent: u64 = fields[0].strip_prefix("s2 ").unwrap().parse().unwrap();
    // The attack grows by 0.8% a second from 3:00.
    let elapsed = Duration::from_secs(180) + ms(1250 * (percent - 100));
    let mut last = Position::new(Board::new());
    let attack_of = |lock: &str| {
        let lines = lock.chars().find_map(|letter| letter.to_digit(10)).unwrap();
        let (mut rows, block) = setup(lines as usize, lock.contains('p'));
        let garbage = lock.contains('g').then(|| rows.remove(0));
        let mut position = Position::new(Board::from_rows(RULES.size(), rows).unwrap())
            .with_combo(last.combo())
            .with_back_to_back(last.back_to_back());
        garbage.inspect(|&row| position.push_garbage(row).unwrap());
        let spin = match &lock[..1] {
            "m" => Spin::Mini,
            "f" => Spin::Full,
            _ => Spin::None,
        };
        let clear = position.lock(block, spin, &RULES).unwrap().clear();
        last = position;
        let packets: Vec<_> = RULES
            .attack_at(clear, elapsed)
            .packets()
            .map(|rows| rows.to_string())
            .collect();
        if packets.is_empty() {
            "0".into()
        } else {
            packets.join("+")
        }
    };
    assert_eq!(
        fields[1]
            .split(' ')
            .map(attack_of)
            .collect::<Vec<_>>()
            .join(" "),
        fields[2],
        "{case}"
    );
}
