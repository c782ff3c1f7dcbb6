use blockfall::rules::RotationSystem;
use blockfall::search::perft_with_spins;
use blockfall::*;

#[path = "../../examples/support/leaves.rs"]
mod leaves;

fn count(stack: &str, letters: &str) -> u64 {
    let mut board = Board::with_size(Size::GUIDELINE);
    board.load_stack(stack).unwrap();
    let queue: Vec<_> = letters
        .chars()
        .map(|letter| BlockType::from_letter(letter).unwrap())
        .collect();
    perft(&board, &queue, &Rules::GUIDELINE)
}

/// Each entry of the file is a name, a queue and the counts at depths 1 to 4, and then a stack.
fn check_boards(depths: std::ops::RangeInclusive<usize>) {
    let text = include_str!("../data/perft_boards.txt").replace('\r', "");
    assert_eq!(text.split("\n\n").count(), 8);
    for entry in text.split("\n\n") {
        let (header, stack) = entry.split_once('\n').unwrap();
        let words: Vec<_> = header.split(' ').collect();
        for depth in depths.clone() {
            assert_eq!(
                count(stack, &words[1][..depth]).to_string(),
                words[1 + depth],
                "{header}"
            );
        }
    }
}

#[test]
fn shallow_counts() {
    assert_eq!(
        ["", "I", "IO", "IOL"].map(|queue| count("", queue)),
        [1, 17, 153, 5_266]
    );
    check_boards(1..=3);
}

#[test]
fn a_block_starts_in_row_19_and_has_no_placements_if_that_is_blocked() {
    assert_eq!(
        [19, 20].map(|height| count(&"....#.....\n".repeat(height), "O")),
        [9, 0]
    );
}

#[test]
#[ignore = "takes half a minute with --release"]
fn deep_counts() {
    check_boards(4..=4);
    let expected = [
        ("IOLJ", 188_374),
        ("IOLJS", 3_497_187),
        ("IOLJSZ", 67_002_200),
        ("IIIIII", 33_325_345),
        ("IOLJSZT", 2_647_076_135),
        ("TIOLJSZ", 2_785_677_550),
    ];
    for (queue, nodes) in expected {
        assert_eq!(count("", queue), nodes, "{queue}");
    }
}

/// With SRS+ and half turns, without T-spins and with them. The counts are cobra-movegen's.
fn check_modern(expected: &[(&str, Option<u64>, u64)]) {
    let rules = Rules::GUIDELINE
        .with_rotation(&RotationSystem::SRS_PLUS)
        .with_half_turns(true);
    let board = Board::with_size(rules.size());
    for &(letters, placements, pairs) in expected {
        let queue: Vec<_> = letters.chars().filter_map(BlockType::from_letter).collect();
        assert_eq!(
            placements.map(|_| perft(&board, &queue, &rules)),
            placements,
            "{letters}"
        );
        assert_eq!(perft_with_spins(&board, &queue, &rules), pairs, "{letters}");
    }
}

#[test]
fn shallow_counts_with_spins() {
    check_modern(&[("IOT", None, 5_338)]);
}

#[test]
#[ignore = "takes half a minute with --release"]
fn deep_counts_with_spins() {
    check_modern(&[
        ("IOLJT", None, 7_123_068),
        ("IOLJST", Some(134_299_635), 136_911_597),
        ("TIOLJS", Some(142_796_003), 142_796_003),
        ("IOLJSZT", Some(2_652_750_957), 2_706_481_278),
    ]);
}

/// The same rules, with every leaf made. The counts and the sums of stack heights are cobra-movegen's.
fn check_leaves(letters: &str, count: u64, heights: u64) {
    let rules = Rules::GUIDELINE
        .with_rotation(&RotationSystem::SRS_PLUS)
        .with_half_turns(true);
    let queue: Vec<_> = letters.chars().filter_map(BlockType::from_letter).collect();
    let made = leaves::make(&Board::with_size(rules.size()), &queue, &rules);
    assert_eq!(made, leaves::Leaves { count, heights }, "{letters}");
}

#[test]
fn shallow_leaves() {
    check_leaves("IOLT", 191_829, 1_056_943);
    check_leaves("IOLJS", 3_500_883, 22_906_001);
}

#[test]
#[ignore = "takes a minute without --release"]
fn deep_leaves() {
    check_leaves("IOLJST", 136_911_597, 1_029_700_718);
}

/// Of cells alone.
fn perft(board: &Board, queue: &[BlockType], rules: &Rules) -> u64 {
    perft_with_spins(board, queue, &rules.with_spins(rules::SpinRule::Off))
}
