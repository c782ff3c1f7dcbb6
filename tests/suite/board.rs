use blockfall::*;
use proptest::prelude::*;

use crate::support::grid::{Grid, cells};
use crate::support::strategies::{Dice, coordinate};
use crate::support::*;

fn assert_matches(board: &Board, grid: &Grid) {
    assert_eq!(board.to_string(), grid.text());
    assert_eq!(
        *board,
        grid.text().parse().unwrap(),
        "the same cells, however they came there"
    );
    let (width, total) = (grid.0[0].len(), grid.0.len());
    let height = |x: usize| (total - grid.0.iter().take_while(|row| row[x] == '.').count()) as u8;
    let heights: Vec<_> = (0..width).map(height).collect();
    assert_eq!(board.column_heights().collect::<Vec<_>>(), heights);
    assert_eq!(board.stack_height(), *heights.iter().max().unwrap());
    assert_eq!(board.is_empty(), !grid.text().contains('#'));
    assert_eq!(
        board.full_rows().iter().collect::<Vec<_>>(),
        grid.clone().erase_lines()
    );
}

proptest! {
    #![proptest_config(config(96))]

    #[test]
    fn any_coordinates_agree_with_the_model(seed: u64, row in coordinate(), col in coordinate()) {
        let mut dice = Dice::new(seed);
        let size = dice.size();
        let board = dice.board(size, size.total_rows(), true);
        let grid = Grid::of(&board);
        for _ in 0..24 {
            let near = dice.block(&board);
            for block in [near, Block { row, ..near }, Block { col, ..near }, Block { row, col, ..near }] {
                prop_assert_eq!(board.hit_test(block), grid.hit_test(block), "{:?}", block);
                let is_outside = cells(block).iter().any(|&(row, x)| grid.cell(row, x).is_none());
                let cause = if is_outside { BlockError::Outside } else { BlockError::Overlaps };
                let mut merged = board;
                prop_assert_eq!(merged.merge(block).err(), grid.hit_test(block).then_some(cause));
                prop_assert_eq!(merged == board, grid.hit_test(block));
                prop_assert_eq!(board.landing(block), (!grid.hit_test(block)).then(|| grid.landing(block)));
                let cell = grid.cell(block.row.into(), i64::from(block.col) - 1);
                prop_assert_eq!(board.is_filled(block.row, block.col), cell != Some('.'));
            }
        }
    }

    #[test]
    fn merging_and_erasing_agree_with_the_model(seed: u64) {
        let mut dice = Dice::new(seed);
        let size = dice.size();
        let mut board = dice.board(size, size.total_rows(), true);
        let mut grid = Grid::of(&board);
        for _ in 0..3 {
            for _ in 0..20 {
                let block = dice.block(&board);
                if board.merge(block).is_ok() {
                    grid.merge(block, '#');
                }
            }
            assert_matches(&board, &grid);
            let (erased, expected) = (board.erase_lines(), grid.erase_lines());
            prop_assert_eq!((erased.count() as usize, erased.is_empty()), (expected.len(), expected.is_empty()));
            prop_assert_eq!(format!("{erased:?}"), format!("{expected:?}").replace('[', "{").replace(']', "}"));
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
        assert_eq!(board.to_string(), grid.text());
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
