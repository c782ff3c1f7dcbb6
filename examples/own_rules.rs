//! A property test finds a mistake in a rotation table, and shrinks it to a picture.
//!
//!     cargo run --example own_rules

use blockfall::rules::{KickTable, Kicks, RotationSystem};
use blockfall::{Block, BlockType, Board, Rules, Size, Turn, testing};
use proptest::prelude::*;
use proptest::test_runner::{Config, TestError, TestRunner};

const RIGHT_FIRST: Kicks = &[(0, 0), (1, 0), (-1, 0), (0, 1)];
const LEFT_FIRST: Kicks = &[(0, 0), (-1, 0), (1, 0), (0, 1)];

/// Turning either way is meant to feel the same in a mirror, but one list is the wrong one.
static MISTAKEN: RotationSystem = for_t(&table([LEFT_FIRST, LEFT_FIRST, RIGHT_FIRST, LEFT_FIRST]));
static FIXED: RotationSystem = for_t(&table([LEFT_FIRST; 4]));

const fn table(counter_clockwise: [Kicks; 4]) -> KickTable {
    match KickTable::new([RIGHT_FIRST; 4], counter_clockwise) {
        Ok(table) => table,
        Err(_) => panic!("too many kicks"),
    }
}

const fn for_t(kicks: &'static KickTable) -> RotationSystem {
    RotationSystem::SRS.with_kicks(BlockType::T, kicks)
}

/// A T that turns clockwise ends where its mirror image does, turning the other way on the mirrored board.
fn turns_are_symmetric(rules: &Rules, board: &Board, tee: Block) -> Result<(), TestCaseError> {
    let rows = board.rows_from_floor().map(|row| row.reverse_bits() >> 22);
    let mirror = Board::from_rows(rules.size(), rows)?;
    let mirrored = |tee: Block| {
        let is_upright = tee.preview_size().0 == 2;
        Block {
            col: 9 - tee.col,
            ..if is_upright {
                tee.turned(Turn::Half)
            } else {
                tee
            }
        }
    };
    if !board.hit_test(tee) {
        let turned = rules.turn(board, tee, Turn::Clockwise);
        prop_assert_eq!(
            turned.map(mirrored),
            rules.turn(&mirror, mirrored(tee), Turn::CounterClockwise)
        );
    }
    Ok(())
}

/// Tries every T on each board. The error has the smallest board that fails.
#[expect(clippy::result_large_err, reason = "the failing board is the result")]
fn test(system: &'static RotationSystem) -> Result<(), TestError<Board>> {
    let rules = Rules::GUIDELINE
        .with_size(Size::new(10, 4, 0).expect("it is a size"))
        .with_rotation(system);
    let config = Config {
        failure_persistence: None,
        ..Config::default()
    };
    TestRunner::new(config).run(&testing::boards_of(rules.size(), 4), |board| {
        let places = (-1..4).flat_map(|row| (0..10).map(move |col| (row, col)));
        let mut tees = places.flat_map(|(row, col)| {
            blockfall::BlockState::ALL.map(|state| Block::new(BlockType::T, state, row, col))
        });
        tees.try_for_each(|tee| turns_are_symmetric(&rules, &board, tee))
    })
}

fn main() {
    for (name, system) in [
        ("The mistaken table", &MISTAKEN),
        ("The fixed table", &FIXED),
    ] {
        match test(system) {
            Ok(()) => println!("{name} passes."),
            Err(failure) => println!("{name} fails. {failure}\n"),
        }
    }
}

#[test]
fn the_mistake_is_found_and_shrunk_to_one_cell() {
    let Err(TestError::Fail(_, board)) = test(&MISTAKEN) else {
        panic!("it was not found")
    };
    assert_eq!(board.to_string().matches('#').count(), 1, "{board}");
}

#[test]
fn the_fix_passes_and_so_do_whole_games_under_it() {
    test(&FIXED).unwrap();
    let scripts = testing::scripts_under(Just(Rules::GUIDELINE.with_rotation(&FIXED)));
    proptest!(Config { cases: 8, failure_persistence: None, ..Config::default() }, |(script in scripts)| testing::check_all(&script)?);
}
