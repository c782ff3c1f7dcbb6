use std::hash::{BuildHasher, RandomState};

use blockfall::position::Position;
use blockfall::search::Placements;
use blockfall::*;
use proptest::prelude::*;

use crate::support::*;

proptest! {
    #![proptest_config(config(64))]

    #[test]
    fn a_position_foresees_what_its_game_does(game in testing::games()) {
        let (Some(block), rules) = (game.block(), game.rules()) else { return Ok(()) };
        let placements = Placements::new(game.board(), block, rules);
        for (placement, spin) in placements.with_spins().step_by(3) {
            let mut played = game.clone();
            played.cancel_garbage(u32::MAX);
            let Ok(lock) = played.place(placement, spin) else { continue };
            let (mut position, mut after) = (game.position(), Position::new(Board::new()));
            let outcome = position.lock(placement, spin, rules)?;
            prop_assert_eq!((game.position().lock_into(placement, spin, rules, &mut after), after), (Ok(outcome), position));
            prop_assert_eq!((played.position(), played.position().key()), (position, position.key()));
            prop_assert_ne!(position.key(), game.position().key());
            prop_assert_eq!((outcome.rows(), outcome.clear().combo()), (lock.rows().container_rows(), lock.combo()));
            prop_assert_eq!(rules.attack_at(outcome.clear(), game.elapsed()).rows(), lock.attack());
            prop_assert!(played.is_won() || outcome.locks_out() == (played.game_over() == Some(GameOver::LockOut)));
        }
    }
}

#[test]
fn garbage_rows_are_followed_through_clears() {
    let mut game = game(
        Rules::GUIDELINE,
        "I........./.IIIIIIIII/.#########/.TTTTTTTTT/.###.#####/I#########/I.I#######",
    );
    put(&mut game, BlockType::I, R, 0, 2);
    let lock = hard_drop(&mut game);
    assert_eq!((lock.lines(), lock.garbage_lines()), (4, 2));
    assert_eq!(
        game.stack().to_string(),
        "I.........\nI###.#####\nI.I#######\n"
    );
    game.check_invariants().unwrap();
}

#[test]
fn a_key_tells_apart_all_that_a_position_holds() {
    let plain = Position::new(Board::new());
    let mut with_garbage = plain;
    with_garbage.push_garbage(1).unwrap();
    let same_cells = Position::new(*with_garbage.board());
    let positions = [
        plain,
        plain.with_held(Some(BlockType::Z)),
        plain.with_back_to_back(1),
        plain.with_combo(Some(0)),
        with_garbage,
        same_cells,
    ];
    assert_eq!(
        positions
            .iter()
            .map(Position::key)
            .collect::<std::collections::BTreeSet<_>>()
            .len(),
        6
    );
}

#[test]
fn boards_and_positions_hash_by_what_they_hold() {
    let hasher = RandomState::new();
    let [one, same, other] = ["#.........", "#.........", ".#........"].map(|stack| {
        let game = game(Rules::GUIDELINE, stack);
        (
            hasher.hash_one(game.board()),
            hasher.hash_one(game.position()),
        )
    });
    assert!(one == same && one.0 != other.0 && one.1 != other.1);
}
