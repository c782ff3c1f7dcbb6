//! The rotation systems against their published boxes and kick lists, written out again here.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};

use blockfall::rules::*;
use blockfall::*;

use crate::support::*;
use blockfall::testing::Grid;

/// The letter, the top left corner of its box on entry, and the box after 0 to 3 clockwise turns.
const SRS_BOXES: &str = "\
    I 3 21 ..../####/..../.... ..#./..#./..#./..#. ..../..../####/.... .#../.#../.#../.#..
    J 3 21 #../###/... .##/.#./.#. .../###/..# .#./.#./##.
    L 3 21 ..#/###/... .#./.#./.## .../###/#.. ##./.#./.#.
    S 3 21 .##/##./... .#./.##/..# .../.##/##. #../##./.#.
    T 3 21 .#./###/... .#./.##/.#. .../###/.#. .#./##./.#.
    Z 3 21 ##./.##/... ..#/.##/.#. .../##./.## .#./##./#..
    O 4 21 ##/## ##/## ##/## ##/##";
const NES_BOXES: &str = "\
    I 3 21 ..../..../####/.... ..#./..#./..#./..#. ..../..../####/.... ..#./..#./..#./..#.
    J 4 20 .../###/..# .#./.#./##. #../###/... .##/.#./.#.
    L 4 20 .../###/#.. ##./.#./.#. ..#/###/... .#./.#./.##
    S 4 20 .../.##/##. .#./.##/..# .../.##/##. .#./.##/..#
    T 4 20 .../###/.#. .#./##./.#. .#./###/... .#./.##/.#.
    Z 4 20 .../##./.## ..#/.##/.#. .../##./.## ..#/.##/.#.
    O 4 19 ##/## ##/## ##/## ##/##";

/// The turn, then the kicks after (0,0) for JLSTZ, for I, and for I under SRS+.
const KICKS: &str = "\
    0R | -1,0 -1,1 0,-2 -1,-2 | -2,0 1,0 -2,-1 1,2 | 1,0 -2,0 -2,-1 1,2
    R0 | 1,0 1,-1 0,2 1,2 | 2,0 -1,0 2,1 -1,-2 | -1,0 2,0 -1,-2 2,1
    R2 | 1,0 1,-1 0,2 1,2 | -1,0 2,0 -1,2 2,-1 | -1,0 2,0 -1,2 2,-1
    2R | -1,0 -1,1 0,-2 -1,-2 | 1,0 -2,0 1,-2 -2,1 | -2,0 1,0 -2,1 1,-2
    2L | 1,0 1,1 0,-2 1,-2 | 2,0 -1,0 2,1 -1,-2 | 2,0 -1,0 2,1 -1,-2
    L2 | -1,0 -1,-1 0,2 -1,2 | -2,0 1,0 -2,-1 1,2 | 1,0 -2,0 1,2 -2,-1
    L0 | -1,0 -1,-1 0,2 -1,2 | 1,0 -2,0 1,-2 -2,1 | 1,0 -2,0 1,-2 -2,1
    0L | 1,0 1,1 0,-2 1,-2 | -1,0 2,0 -1,2 2,-1 | -1,0 2,0 2,-1 -1,2
    02 | 0,1 1,1 -1,1 1,0 -1,0 | | 0,1
    20 | 0,-1 -1,-1 1,-1 -1,0 1,0 | | 0,-1
    RL | 1,0 1,2 1,1 0,2 0,1 | | 1,0
    LR | -1,0 -1,2 -1,1 0,2 0,1 | | -1,0";

type Cells = BTreeSet<(i32, i32)>;

fn parse_boxes(table: &str) -> Vec<(BlockType, (i32, i32), Vec<&str>)> {
    let parse = |line| {
        let words: Vec<_> = str::split_whitespace(line).collect();
        let kind = BlockType::from_letter(words[0].parse().unwrap()).unwrap();
        (
            kind,
            (words[1].parse().unwrap(), words[2].parse().unwrap()),
            words[3..].to_vec(),
        )
    };
    table.lines().map(parse).collect()
}

fn drawn(picture: &str, (left, top): (i32, i32)) -> Cells {
    let in_row = |(down, row): (i32, &str)| -> Vec<_> {
        row.match_indices('#')
            .map(|(x, _)| (left + x as i32, top - down))
            .collect()
    };
    (0..).zip(picture.split('/')).flat_map(in_row).collect()
}

fn falling_cells(game: &Tetris) -> Cells {
    cells_of(game.board(), game.block().unwrap()).into()
}

#[test]
fn blocks_enter_and_turn_as_their_boxes_show() {
    for (rules, table) in [
        (Rules::GUIDELINE.with_spawn_drop(false), SRS_BOXES),
        (Rules::NES, NES_BOXES),
    ] {
        for (kind, corner, pictures) in parse_boxes(table) {
            let mut game = game(rules, "");
            game.script_blocks(&[kind], AfterScript::End).unwrap();
            assert_eq!(game.block(), Some(rules.spawn(kind)));
            for turns in 0..8 {
                assert_eq!(
                    falling_cells(&game),
                    drawn(pictures[turns.min(8 - turns) % 4], corner),
                    "{kind} {turns}"
                );
                assert!(if turns < 4 {
                    game.rotate()
                } else {
                    game.rotate_back()
                });
            }
            assert!(!game.rotate_half());
        }
    }
    assert!(
        BlockType::ALL
            .iter()
            .all(|&kind| Rules::GUIDELINE.spawn(kind).state == SPAWN)
    );
}

#[test]
fn every_kick_is_taken_on_a_board_that_forces_it() {
    let tables = [
        (&RotationSystem::SRS, "JLSTZ", 1),
        (&RotationSystem::SRS, "I", 2),
        (&RotationSystem::SRS_PLUS, "I", 3),
    ];
    for (line, (system, letters, column)) in KICKS
        .lines()
        .flat_map(|line| tables.map(|table| (line, table)))
    {
        let columns: Vec<_> = line.split('|').map(str::trim).collect();
        let [from, to] = [0, 1].map(|index| "0R2L".find(&columns[0][index..=index]).unwrap());
        let action = [Action::Rotate, Action::RotateHalf, Action::RotateBack][(to + 3 - from) % 4];
        let parse = |kick: &str| {
            kick.split_once(',')
                .map(|(dx, dy)| (dx.parse().unwrap(), dy.parse().unwrap()))
                .unwrap()
        };
        let kicks: Vec<(i32, i32)> = ["0,0"]
            .into_iter()
            .chain(columns[column].split_whitespace())
            .map(parse)
            .collect();

        let mut taken = BTreeSet::new();
        for (kind, _, pictures) in parse_boxes(SRS_BOXES)
            .into_iter()
            .filter(|row| letters.contains(row.0.letter()))
        {
            let source = drawn(pictures[from], (3, 6));
            let targets: Vec<_> = kicks
                .iter()
                .map(|(dx, dy)| drawn(pictures[to], (3 + dx, 6 + dy)))
                .collect();
            // Solid rock, but for the block and two of its targets: the earlier one must win.
            for (one, other) in (0..=kicks.len()).flat_map(|one| [(one, one), (one, one + 1)]) {
                let open: Cells = [Some(&source), targets.get(one), targets.get(other)]
                    .into_iter()
                    .flatten()
                    .flatten()
                    .copied()
                    .collect();
                let rock = |y| {
                    (0..10)
                        .map(|x| if open.contains(&(x, y)) { '.' } else { '#' })
                        .collect()
                };
                let mut game = game(
                    Rules::GUIDELINE.with_rotation(system).with_half_turns(true),
                    "",
                );
                game.load_stack(&Grid((0..10).rev().map(rock).collect()).to_string())
                    .unwrap();
                let lowest = source.iter().map(|cell| cell.1).min().unwrap();
                put(
                    &mut game,
                    kind,
                    [SPAWN, R, TWO, L][from],
                    source.first().unwrap().0,
                    lowest,
                );

                let expected = targets.iter().position(|target| target.is_subset(&open));
                let events = events_of(&mut game, action);
                assert_eq!(
                    falling_cells(&game),
                    *expected.map_or(&source, |index| &targets[index]),
                    "{kind} {line}"
                );
                let kicked = events
                    .first()
                    .map(|event| matches!(event, Event::Turned { kicked: true, .. }));
                assert_eq!(kicked, expected.map(|index| index > 0));
                taken.extend(expected);
            }
        }
        assert_eq!(
            taken.len(),
            kicks.len(),
            "{letters} {line}: only {taken:?} were forced"
        );
    }
}

#[test]
fn a_guideline_block_drops_one_row_on_entry_if_there_is_room() {
    for (height, expected) in [(19, Some(19)), (20, Some(20)), (21, None)] {
        let mut game = game(Rules::GUIDELINE, &rows("....#.....", height));
        game.script_blocks(&[BlockType::T], AfterScript::Deal)
            .unwrap();
        assert_eq!(game.block().map(|_| corner(&game).1), expected);
        assert_eq!(
            game.game_over(),
            expected.is_none().then_some(GameOver::BlockOut)
        );
    }
}

#[test]
fn blocks_enter_in_the_middle_and_inside_at_every_size() {
    let entry = |system, size, kind| {
        let mut game = game(Rules::NES.with_rotation(system).with_size(size), "");
        game.script_blocks(&[kind], AfterScript::End).unwrap();
        corner(&game)
    };
    let across =
        [4, 5, 6, 13, 14].map(|width| entry(&RotationSystem::SRS, size(width, 8, 4), BlockType::T));
    assert_eq!(across, [(0, 8), (1, 8), (1, 8), (5, 8), (5, 8)]);
    for kind in [BlockType::T, BlockType::O] {
        let pictures = parse_boxes(SRS_BOXES)
            .into_iter()
            .find(|row| row.0 == kind)
            .unwrap()
            .2;
        let width = i32::from(Rules::NES.spawn(kind).preview_size().0);
        for (corner, expected) in [((-100, 100), (0, 6)), ((100, -100), (8 - width, 0))] {
            let system = leak(
                RotationSystem::NES
                    .with_boxes(kind, pictures.clone().try_into().unwrap(), corner)
                    .unwrap(),
            );
            assert_eq!(entry(system, size(8, 8, 0), kind), expected);
        }
    }
}

#[test]
fn a_rotation_table_of_ones_own_plays() {
    let (up, never): (Kicks, Kicks) = (&[(0, 0), (0, 3)], &[]);
    let kicks = leak(KickTable::new([up, never, never, never], [never; 4]).unwrap());
    let system = RotationSystem::CLASSIC.with_boxes(
        BlockType::T,
        [".#/##/.#", "/.#./###", "#./##/#.", "###/.#."],
        (0, 10),
    );
    let rules = Rules::NES.with_rotation(leak(system.unwrap().with_kicks(BlockType::T, kicks)));
    let mut game = game(rules, &rows("..#.......", 9));
    game.script_blocks(&[BlockType::T], AfterScript::End)
        .unwrap();
    assert_eq!(falling_cells(&game), drawn(".#/##/.#", (0, 10)));
    let predicted = rules.turn(game.board(), game.block().unwrap(), Turn::Clockwise);
    assert!(!game.rotate_back() && game.rotate() && !game.rotate());
    assert_eq!(
        (falling_cells(&game), game.block()),
        (drawn(".#./###", (0, 12)), predicted)
    );
}

#[test]
fn a_picture_that_is_not_the_turned_block_is_refused() {
    for wrong in [
        "",
        "##/#.",
        "##/##/#",
        "#x/##",
        "...../##/##",
        "////##/##",
        "..##/...#/#",
        "...#/#..#/#",
    ] {
        for index in [0, 3] {
            let mut boxes = ["//..##/..##"; 4];
            boxes[index] = wrong;
            let error = SettingError::WrongBox {
                kind: BlockType::O,
                index: index as u8,
            };
            assert_eq!(
                RotationSystem::SRS.with_boxes(BlockType::O, boxes, (0, 0)),
                Err(error),
                "{wrong}"
            );
        }
    }
}

#[test]
fn systems_are_equal_by_their_content() {
    let rebuilt = RotationSystem::SRS_PLUS.with_kicks(BlockType::I, &KickTable::SRS_I);
    let hasher = RandomState::new();
    assert_eq!(
        (rebuilt, hasher.hash_one(rebuilt)),
        (RotationSystem::SRS, hasher.hash_one(RotationSystem::SRS))
    );
    assert!(
        rebuilt != RotationSystem::SRS_PLUS
            && hasher.hash_one(rebuilt) != hasher.hash_one(RotationSystem::SRS_PLUS)
    );
}
