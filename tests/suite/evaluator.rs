use blockfall::rand_core::SeedableRng;
use blockfall::search::*;
use blockfall::*;
use proptest::prelude::*;

use crate::support::*;
use blockfall::testing::Grid;

#[path = "../../examples/evaluate/protocol.rs"]
mod protocol;

/// The eight features, one cell at a time.
fn plain_features(board: &Board, block: Block) -> [u32; 8] {
    let mut grid = Grid::of(board);
    let (height, width) = (grid.0.len() as i64, grid.0[0].len() as i64);
    grid.merge(block, '#');
    let erased = grid.erase_lines();
    let own = Grid::cells_of(block);
    let own_erased = own
        .iter()
        .filter(|cell| erased.contains(&(cell.0 as i32)))
        .count();

    let filled = |row: i64, x: i64| row >= 0 && grid.cell(row, x) != Some('.');
    let is_hole = |row, x| !filled(row, x) && (0..row).any(|above| filled(above, x));
    let sum = |rows: i64, columns: i64, value: &dyn Fn(i64, i64) -> usize| -> u32 {
        (0..rows)
            .flat_map(|row| (0..columns).map(move |x| value(row, x) as u32))
            .sum()
    };
    let depth = |row, x| (row..height).take_while(|&below| !filled(below, x)).count();
    [
        (2 * (height - 1) - own[0].0 - own[3].0) as u32,
        (erased.len() * own_erased) as u32,
        sum(height, width + 1, &|row, x| {
            (filled(row, x - 1) != filled(row, x)).into()
        }),
        sum(height + 1, width, &|row, x| {
            (filled(row - 1, x) != filled(row, x)).into()
        }),
        sum(height, width, &|row, x| is_hole(row, x).into()),
        sum(height, width, &|row, x| {
            if filled(row, x - 1) && filled(row, x + 1) {
                depth(row, x)
            } else {
                0
            }
        }),
        sum(height, width, &|row, x| {
            (filled(row, x) && (row..height).any(|below| !filled(below, x))).into()
        }),
        sum(height, 1, &|row, _| {
            (0..width).any(|x| is_hole(row, x)).into()
        }),
    ]
}

fn weights_of(values: [i32; 8]) -> Weights {
    let [
        landing,
        eroded,
        rows,
        columns,
        holes,
        wells,
        depth,
        holed_rows,
    ] = values;
    let weights = Weights::ZERO
        .with_landing_height(landing)
        .with_eroded_cells(eroded)
        .with_row_transitions(rows);
    weights
        .with_column_transitions(columns)
        .with_holes(holes)
        .with_wells(wells)
        .with_hole_depth(depth)
        .with_rows_with_holes(holed_rows)
}

fn weights() -> impl Strategy<Value = Weights> {
    let values = prop::array::uniform8(prop::sample::select(&[0, -1, -7, -90, -i32::MAX][..]));
    (values, 0..8usize, 0..4usize).prop_map(|(mut values, rewarded, choice)| {
        values[rewarded] *= -1;
        let own = weights_of(values);
        [
            Weights::DELLACHERIE,
            Weights::BCTS,
            own,
            own.with_hole_depth(0).with_rows_with_holes(0),
        ][choice]
    })
}

/// A random mess, or what the evaluator itself builds after a few stray blocks.
fn boards() -> impl Strategy<Value = Board> {
    let low =
        (testing::sizes(), 2..7u8).prop_flat_map(|(size, height)| testing::boards_of(size, height));
    let played = prop_oneof![Just(vec![]), prop::collection::vec(kinds(), 6)];
    (prop_oneof![2 => low, 1 => testing::boards()], played).prop_map(|(mut board, kinds)| {
        for kind in kinds {
            if let Some((block, _)) = Evaluator::new(&board, Weights::BCTS).best_drop(kind) {
                board.merge(block).unwrap();
                board.erase_lines();
            }
        }
        board
    })
}

proptest! {
    #![proptest_config(config(80))]

    #[test]
    fn features_agree_with_a_cell_by_cell_twin(board in boards(), blocks in blocks(40)) {
        let block = blocks.into_iter().find_map(|block| board.landing(near(&board, block)));
        let Some((block, found)) = block.and_then(|block| Some((block, Features::of(&board, block)?))) else { return Ok(()) };
        let expected = plain_features(&board, block);
        let listed = [found.double_landing_height(), found.eroded_cells(), found.row_transitions(), found.column_transitions(), found.holes(), found.wells(), found.hole_depth(), found.rows_with_holes()];
        prop_assert_eq!(listed, expected, "{:?} on {:?}", block, board);
        let values = [3, -5, 7, 11, -13, 17, 19, i32::MIN];
        let terms = values.iter().zip(expected).map(|(&weight, value)| 2 * i64::from(weight) * i64::from(value));
        prop_assert_eq!(weights_of(values).score(&found), terms.sum::<i64>() - 3 * i64::from(expected[0]));
    }

    #[test]
    fn the_evaluator_scores_as_measuring_from_scratch_does(board in boards(), weights in weights(), blocks in blocks(40)) {
        let evaluator = Evaluator::new(&board, weights);
        for anywhere in blocks.into_iter().map(|block| near(&board, block)) {
            for block in [anywhere, board.landing(anywhere).unwrap_or(Block { col: i32::MIN, ..anywhere }), anywhere.moved(1 << 16, 0)] {
                let expected = Features::of(&board, block).map(|features| weights.score(&features));
                prop_assert_eq!(evaluator.score(block), expected, "{:?} on {:?}", block, board);
            }
        }
    }

    #[test]
    fn the_best_drop_is_the_first_best_of_all_drops(board in boards(), weights in weights()) {
        let (evaluator, heights) = (Evaluator::new(&board, weights), board.column_heights().collect::<Vec<_>>());
        let whole = size(board.width(), board.total_rows(), 0);
        for kind in BlockType::ALL {
            let is_clear = |block: &Block| cells_of(&board, *block).iter().all(|&(x, y)| y >= heights[x as usize].into());
            let at_top = kind.distinct_states().iter().flat_map(|&state| (0..14).map(move |x| whole.block_at(kind, state, x, 0)));
            let drops = at_top.filter_map(|block| board.landing(block)).filter(is_clear);
            let expected = drops.map(|block| (block, evaluator.score(block).unwrap())).min_by_key(|drop| -drop.1);
            prop_assert_eq!(evaluator.best_drop(kind), expected, "{:?} on {:?}", weights, board);
        }
    }
}

#[test]
fn a_clear_is_scored_whichever_row_was_left_full() {
    let bar = block_at(Size::GUIDELINE, BlockType::I, R, 9, 32);
    for under in 0..32 {
        let stack = [
            rows("#########.", 1),
            rows("#.........", 34 - under),
            rows("##########", 1),
            rows("#.........", under),
        ];
        let board = *game(Rules::GUIDELINE, &stack.concat()).board();
        let expected = Weights::DELLACHERIE.score(&Features::of(&board, bar).unwrap());
        let evaluator = Evaluator::new(&board, Weights::DELLACHERIE);
        assert_eq!(evaluator.score(bar), Some(expected), "{under}");
    }
}

#[test]
fn the_presets_have_their_published_weights() {
    assert_eq!(
        Weights::DELLACHERIE,
        weights_of([-1, 1, -1, -1, -4, -1, 0, 0].map(|weight| 100 * weight))
    );
    assert_eq!(
        Weights::default(),
        weights_of([-1263, 660, -922, -1977, -1308, -1049, -161, -2404])
    );
    assert_eq!(
        (
            Weights::BCTS.landing_height(),
            Weights::BCTS.rows_with_holes()
        ),
        (-1263, -2404)
    );
}

#[test]
fn a_game_of_the_protocol_ends_with_a_board_that_is_not_overfull() {
    let outcome = protocol::play(
        size(10, 5, 0),
        Weights::DELLACHERIE,
        &mut Pcg32::seed_from_u64(1),
        |_| (),
    );
    assert!((20..=50).contains(&(4 * (outcome.pieces - 1) - 10 * outcome.lines)));
}

/// The means are those of 1,000 games of Thiery and Scherrer's mdptetris.
#[test]
#[ignore = "takes a quarter of a minute with --release"]
fn mean_lines_on_ten_by_ten_are_within_a_tenth_of_the_reference() {
    for (weights, reference) in [(Weights::DELLACHERIE, 2284), (Weights::BCTS, 3636)] {
        let mut rng = Pcg32::seed_from_u64(0);
        let lines: u64 = (0..2000)
            .map(|_| protocol::play(size(10, 10, 0), weights, &mut rng, |_| ()).lines)
            .sum();
        assert!(
            (lines / 2000).abs_diff(reference) < reference / 10,
            "{}",
            lines / 2000
        );
    }
}
