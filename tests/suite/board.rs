//! The bit container against a grid of cells, and pictures of it.

use blockfall::PictureError::*;
use blockfall::testing::Grid;
use blockfall::*;
use proptest::prelude::*;

use crate::support::*;

fn assert_matches(board: &Board, grid: &Grid) {
    assert_eq!(board.to_string(), grid.to_string());
    assert_eq!(
        *board,
        grid.to_string().parse().unwrap(),
        "the same cells, however they came there"
    );
    let (width, total) = (grid.0[0].len(), grid.0.len());
    let height = |x: usize| (total - grid.0.iter().take_while(|row| row[x] == '.').count()) as u8;
    let heights: Vec<_> = (0..width).map(height).collect();
    assert_eq!(board.column_heights().collect::<Vec<_>>(), heights);
    assert_eq!(board.stack_height(), *heights.iter().max().unwrap());
    assert_eq!(board.is_empty(), !grid.to_string().contains('#'));
    assert_eq!(
        board.full_rows().iter().collect::<Vec<_>>(),
        grid.clone().erase_lines()
    );
}

/// Any `i32`, but mostly near a board or at the very ends.
fn coordinate() -> impl Strategy<Value = i32> {
    let ends = vec![
        i32::MIN,
        i32::MIN + 3,
        i32::MAX - 3,
        i32::MAX,
        16,
        32,
        64,
        256,
        65_536,
        65_546,
    ];
    prop_oneof![6 => -6..46, 1 => any::<i32>(), 1 => prop::sample::select(ends)]
}

#[test]
fn a_bar_clears_every_set_of_its_rows_at_every_height() {
    for (total, full) in [24, 40]
        .into_iter()
        .flat_map(|total| (0..16).map(move |full| (total, full)))
    {
        for bottom in 0..=total - 4 {
            let row = |y: u32| {
                if y >= bottom && y < bottom + 4 && full >> (y - bottom) & 1 == 1 {
                    0x3FE
                } else {
                    2 * y + 2
                }
            };
            let size = size(10, total as u8, 0);
            let board = Board::from_rows(size, (0..total).map(row)).unwrap();
            let bar = block_at(size, BlockType::I, R, 0, bottom as i32);
            let (mut grid, mut after, mut in_place) = (Grid::of(&board), Board::new(), board);
            grid.merge(bar, '#');
            assert_eq!(
                board
                    .lock_into(bar, &mut after)
                    .unwrap()
                    .iter()
                    .collect::<Vec<_>>(),
                grid.erase_lines()
            );
            assert_matches(&after, &grid);
            in_place.merge(bar).unwrap();
            in_place.erase_lines();
            assert_eq!(in_place, after);
        }
    }
}

proptest! {
    #![proptest_config(config(96))]

    #[test]
    fn any_coordinates_agree_with_the_model(board in testing::boards(), blocks in blocks(48), row in coordinate(), col in coordinate()) {
        let grid = Grid::of(&board);
        for near in blocks.into_iter().map(|block| near(&board, block)) {
            for block in [near, Block { row, ..near }, Block { col, ..near }, Block { row, col, ..near }] {
                prop_assert_eq!(board.hit_test(block), grid.hit_test(block), "{:?}", block);
                let is_outside = Grid::cells_of(block).iter().any(|&(row, x)| grid.cell(row, x).is_none());
                let cause = if is_outside { BlockError::Outside } else { BlockError::Overlaps };
                let mut merged = board;
                prop_assert_eq!(merged.merge(block).err(), grid.hit_test(block).then_some(cause));
                prop_assert_eq!(merged == board, grid.hit_test(block));
                let mut after = Board::new();
                let locked = board.lock_into(block, &mut after);
                prop_assert_eq!(locked.err(), grid.hit_test(block).then_some(cause));
                prop_assert!(locked.is_ok() || after == Board::new());
                prop_assert_eq!(board.landing(block), (!grid.hit_test(block)).then(|| grid.landing(block)));
                let cell = grid.cell(block.row.into(), i64::from(block.col) - 1);
                prop_assert_eq!(board.is_filled(block.row, block.col), cell != Some('.'));
            }
        }
    }

    #[test]
    fn locking_into_another_board_agrees_with_the_model(mut board in testing::boards(), mut after in testing::boards(), blocks in blocks(60)) {
        for block in blocks.into_iter().map(|block| near(&Board::with_size(size_of_board(&board)), block)).collect::<Vec<_>>() {
            let Some(block) = board.landing(block) else { continue };
            let mut grid = Grid::of(&board);
            grid.merge(block, '#');
            prop_assert_eq!(board.lock_into(block, &mut after)?.iter().collect::<Vec<_>>(), grid.erase_lines());
            assert_matches(&after, &grid);
            std::mem::swap(&mut board, &mut after);
        }
    }

    #[test]
    fn a_board_is_built_from_rows_and_takes_garbage(mut board in testing::boards(), cells in 0..1u32 << 14) {
        let size = size_of_board(&board);
        prop_assert_eq!(Board::from_rows(size, board.rows_from_floor()), Ok(board));
        prop_assert_eq!(Board::from_rows(size, board.rows_from_floor().chain([0])), Err(EditError::NoRoom));
        prop_assert_eq!(board.clone().push_garbage(1 << board.width()), Err(EditError::Outside));
        let cells = cells % (1 << board.width());
        let expected = Board::from_rows(size, [cells].into_iter().chain(board.rows_from_floor().take(board.stack_height().into())));
        prop_assert_eq!(board.push_garbage(cells).map(|()| board), expected);
        assert_matches(&board, &Grid::of(&board));
    }

    #[test]
    fn merging_and_erasing_agree_with_the_model(mut board in testing::boards(), blocks in blocks(120)) {
        let mut grid = Grid::of(&board);
        for blocks in blocks.chunks(20) {
            for &block in blocks {
                let block = near(&board, block);
                if board.merge(block).is_ok() {
                    grid.merge(block, '#');
                }
            }
            assert_matches(&board, &grid);
            let (erased, expected) = (board.erase_lines(), grid.erase_lines());
            prop_assert_eq!((erased.count() as usize, erased.is_empty()), (expected.len(), expected.is_empty()));
            prop_assert_eq!(format!("{erased:?}"), format!("{expected:?}").replace('[', "{").replace(']', "}"));
            prop_assert!(erased.into_iter().rev().eq(expected.into_iter().rev()));
            prop_assert!(!erased.contains(-1) && !erased.contains(64));
            assert_matches(&board, &grid);
        }
    }
}

#[test]
fn every_run_of_full_rows_at_every_height_is_erased() {
    for (first, count) in (0..40).flat_map(|first| [1, 2, 4, 5].map(|count| (first, count))) {
        let row = |index: usize| {
            if (first..first + count).contains(&index) {
                127
            } else {
                index + 1
            }
        };
        let text: String = (0..40)
            .map(|index| format!("{:07b}\n", row(index)))
            .collect();
        let mut board: Board = text.replace('0', ".").replace('1', "#").parse().unwrap();
        let mut grid = Grid::of(&board);
        assert_eq!(
            board.erase_lines().iter().collect::<Vec<_>>(),
            grid.erase_lines()
        );
        assert_eq!(board.to_string(), grid.to_string());
    }
}

#[test]
fn the_classic_container_has_its_walls_and_floor() {
    let mut board = Board::default();
    board.load_stack("#.........\n##########").unwrap();
    let expected = [0xFFFF, 0x0801, 0x0803, 0x0FFF, 0xFFFF, 0xFFFF];
    assert_eq!(
        [-1, 0, 22, 23, 24, i32::MAX].map(|row| board.row_bits(row)),
        expected
    );
    assert_eq!(
        [4, 14].map(|width| Board::with_size(size(width, 4, 0)).row_bits(3)),
        [0x21, 0x8001]
    );
    assert_eq!(
        board.rows_from_floor().take(3).collect::<Vec<_>>(),
        [0x3FF, 1, 0]
    );
    assert!(format!("{board:?}").ends_with("#.........\n##########\n}"));
}

#[test]
fn a_far_off_column_is_not_free() {
    for col in [-64, -16, -4, 12, 15, 16, 17, 32, 64, 68, 260] {
        assert!(
            Board::new().hit_test(Block::new(BlockType::I, BlockState::Right, 5, col)),
            "{col}"
        );
    }
}

#[test]
fn a_flat_block_on_the_floor_reads_and_writes_no_row_past_it() {
    for (size, row) in [(Size::CLASSIC, 22), (Size::GUIDELINE, 38)] {
        let mut board = Board::with_size(size);
        board
            .merge(Block::new(BlockType::I, BlockState::Top, row, 1))
            .unwrap();
        assert_eq!(
            [1, 2, 3].map(|down| board.row_bits(row + down)),
            [0x081F, 0xFFFF, 0xFFFF]
        );
        assert!(board.erase_lines().is_empty());
    }
}

#[test]
fn cells_in_hidden_rows_move_down_too() {
    let mut board = Board::new();
    board
        .load_stack(&format!(
            "#.........\n{}##########",
            "..........\n".repeat(22)
        ))
        .unwrap();
    board.erase_lines();
    assert_eq!([0, 1].map(|row| board.row_bits(row)), [0x0801, 0x0803]);
}

/// Every stack of six rows that are each empty, full, or full but for the first column. An upright
/// bar goes in that column wherever it fits, in mid-air too.
#[test]
fn the_top_of_the_stack_is_found_among_empty_rows() {
    let cases = [(24, 0), (24, 9), (24, 18), (40, 0), (40, 20)];
    for ((total, lift), code) in cases
        .into_iter()
        .flat_map(|case| (0..729).map(move |code| (case, code)))
    {
        let size = size(10, total, 0);
        let rows = (0..6).map(|digit| [0, 0x3FF, 0x3FE][code / 3usize.pow(digit) % 3]);
        let board = Board::from_rows(size, vec![0; lift].into_iter().chain(rows)).unwrap();
        let erased = |board: Board| {
            Board::from_rows(size, board.rows_from_floor().filter(|&row| row != 0x3FF)).unwrap()
        };
        let mut in_place = board;
        in_place.erase_lines();
        assert_eq!(in_place, erased(board));
        for bottom in lift..lift + 3 {
            let bar = block_at(size, BlockType::I, R, 0, bottom as i32);
            let (mut merged, mut after) = (board, Board::new());
            if merged.merge(bar).is_ok() {
                board.lock_into(bar, &mut after).unwrap();
                assert_eq!(after, erased(merged));
            }
        }
    }
}

fn small_game() -> Tetris {
    game(Rules::CLASSIC.with_size(size(4, 8, 0)), "#...")
}

#[test]
fn pictures_load_as_people_write_them() {
    let mut expected = small_game();
    expected.load_stack("T..#\nZSLO").unwrap();
    assert!(expected.to_string().ends_with("#\nZSLO\n"));
    for text in [
        "T..#\r\nZSLO\r\n",
        "\u{FEFF}T..#\nZSLO",
        "\n \n\t T..#  \n   ZSLO\n\n \n",
        "t__X\nzslo",
        "T._x\rZSLO",
        "T..G\nZSLO",
        "t..g\nzslo",
        "2\nT..#\nZSLO",
        "\u{FEFF}\r\n 02 \r\n\r\nT..#\r\nZSLO\r\n",
        "|T..#|\n|ZSLO|",
        "  |T  #| \n  |ZSLO|\n  ------",
        "3\n+----+\n|    |\n|T__G|\n|ZSLO|\n+----+\n",
        "┌────┐\n│T..#│\n│ZSLO│\n└────┘",
        "║T..#║\n║ZSLO║\n╚════╝",
    ] {
        let mut game = small_game();
        game.load_stack(text).unwrap();
        assert_eq!(game, expected, "{text:?}");
    }
    for nothing in [" \n", "0\n", "|    |\n+----+"] {
        let mut game = small_game();
        game.load_stack(nothing).unwrap();
        assert!(game.board().is_empty(), "{nothing:?}");
    }
}

#[test]
fn a_count_and_walls_are_no_part_of_a_whole_board() {
    let drawn = format!("5\n{}|GG.GGG|\n+------+", "|......|\n".repeat(4));
    assert_eq!(
        drawn.parse().ok(),
        Board::from_rows(size(6, 5, 0), [0b111011]).ok()
    );
}

#[test]
fn a_wrong_count_wall_or_border_is_refused() {
    let cases = [
        (
            "3\n#...\n#...",
            "line 1: the count of rows is 3, but the picture has 2",
        ),
        (
            "\n1\n#...\n#...",
            "line 2: the count of rows is 1, but the picture has 2",
        ),
        (
            "256",
            "line 1: the count of rows is 256, but the picture has 0",
        ),
        ("1\n1\n#...", "line 2, column 1: '1' is not a cell"),
        ("#...\n 1", "line 2, column 2: '1' is not a cell"),
        ("0001\n#...", "line 1, column 1: '0' is not a cell"),
        (" |#...", "line 1, column 2: the row has one wall"),
        ("#...│", "line 1, column 5: the row has one wall"),
        ("|", "line 1, column 1: the row has one wall"),
        ("||", "line 1, column 2: the row has fewer than 4"),
        ("|#..|", "line 1, column 5: the row has fewer than 4"),
        ("|#....|", "line 1, column 6: the row has more than 4"),
        ("|#.|..|", "line 1, column 4: '|' is not a cell"),
        ("| #..|", "line 1, column 2: ' ' is not a cell"),
        ("#...\n----\n#...", "line 2, column 1: '-' is not a cell"),
        ("#...\n\nend", "line 3, column 1: 'e' is not a cell"),
    ];
    for (text, message) in cases {
        let mut game = small_game();
        let error = game.load_stack(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{text:?}: {error}");
        assert_eq!(game, small_game());
    }
}

#[test]
fn a_bad_picture_names_its_place_and_changes_nothing() {
    let tall = "....\n".repeat(9) + "?";
    let cases = [
        (
            "....\r\n .é..",
            UnknownCell {
                line: 2,
                column: 3,
                found: 'é',
            },
            "line 2, column 3: 'é' is not a cell",
        ),
        (
            ".  ...",
            UnknownCell {
                line: 1,
                column: 2,
                found: ' ',
            },
            "line 1, column 2: ' '",
        ),
        (
            "\n.....?",
            RowTooLong {
                line: 2,
                column: 5,
                width: 4,
            },
            "line 2, column 5: the row has more than 4",
        ),
        (
            "....\n...",
            RowTooShort {
                line: 2,
                column: 4,
                width: 4,
            },
            "line 2, column 4: the row has fewer than 4",
        ),
        (
            " .  \n....",
            RowTooShort {
                line: 1,
                column: 3,
                width: 4,
            },
            "line 1, column 3",
        ),
        (
            "....\n\n\n....",
            BlankLine { line: 2 },
            "line 2, column 1: a blank line",
        ),
        (
            &tall,
            TooTall {
                line: 9,
                column: 1,
                max_rows: 8,
            },
            "line 9, column 1: the picture has more than 8 rows",
        ),
    ];
    for (text, error, message) in cases {
        let mut game = small_game();
        assert_eq!(game.load_stack(text), Err(error));
        assert!(error.to_string().starts_with(message), "{error}");
        assert_eq!(game, small_game());
    }
}

#[test]
fn a_whole_board_must_have_a_valid_size() {
    let parse = |row: &str, count| format!("{row}\n").repeat(count).parse::<Board>();
    assert_eq!(parse("....", 3), Err(TooFewRows { rows: 3 }));
    assert_eq!(
        parse("...", 4),
        Err(RowTooShort {
            line: 1,
            column: 4,
            width: 4
        })
    );
    assert_eq!(
        parse(&".".repeat(15), 4),
        Err(RowTooLong {
            line: 1,
            column: 15,
            width: 14
        })
    );
    assert_eq!(
        parse("....", 41),
        Err(TooTall {
            line: 41,
            column: 1,
            max_rows: 40
        })
    );
    assert_eq!(
        parse(&".".repeat(14), 40),
        Ok(Board::with_size(size(14, 20, 20)))
    );
    assert_eq!(
        "#####\n####".parse::<Board>(),
        Err(RowTooShort {
            line: 2,
            column: 5,
            width: 5
        })
    );
    assert!(
        TooFewRows { rows: 3 }
            .to_string()
            .ends_with("at least 4 rows, not 3")
    );
}

proptest! {
    #![proptest_config(config(64))]

    #[test]
    fn any_text_loads_or_changes_nothing(text in prop::collection::vec(prop::sample::select(vec!["....", "#T_x", "#", "\n", "\n", "\r\n", " ", "é", "|", "|G  #|", "2", "+--+"]), 0..12)) {
        let mut game = small_game();
        match game.load_stack(&text.concat()) {
            Ok(()) => prop_assert_eq!(filled_cells(game.board()) as usize, text.concat().matches(['#', 'T', 'x', 'G']).count()),
            Err(_) => prop_assert_eq!(game, small_game()),
        }
    }
}
