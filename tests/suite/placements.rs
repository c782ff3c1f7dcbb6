use std::collections::{BTreeMap, BTreeSet, VecDeque};

use blockfall::rules::*;
use blockfall::search::*;
use blockfall::*;
use proptest::prelude::*;

use crate::support::strategies::Dice;
use crate::support::*;

type Cells = [(i32, i32); 4];

/// The plain search: every position that the moves lead to, and the fewest moves to it.
fn distances(board: &Board, start: Block, rules: &Rules) -> BTreeMap<Block, usize> {
    let (mut found, mut open) = (BTreeMap::new(), VecDeque::from([(start, 0)]));
    while let Some((block, distance)) = open.pop_front() {
        if !board.hit_test(block) && !found.contains_key(&block) {
            found.insert(block, distance);
            let turned = [Turn::Clockwise, Turn::CounterClockwise, Turn::Half]
                .map(|turn| rules.turn(board, block, turn));
            let moved = [block.moved(0, -1), block.moved(0, 1), block.moved(1, 0)];
            open.extend(
                turned
                    .into_iter()
                    .flatten()
                    .chain(moved)
                    .map(|next| (next, distance + 1)),
            );
        }
    }
    found
}

fn check_against_plain_search(board: &Board, start: Block, rules: &Rules) {
    let reached = distances(board, start, rules);
    let resting = reached
        .keys()
        .filter(|block| board.hit_test(block.moved(1, 0)));
    let expected: BTreeSet<Cells> = resting.map(|block| block.container_cells()).collect();
    let placements = Placements::new(board, start, rules);
    assert_eq!(
        placements
            .iter()
            .map(Block::container_cells)
            .collect::<BTreeSet<_>>(),
        expected,
        "{start:?} on {board:?}"
    );
    assert_eq!(
        [placements.count(), (&placements).into_iter().count()],
        [expected.len(); 2]
    );
    assert!(
        placements
            .into_iter()
            .all(|block| start.kind.distinct_states().contains(&block.state))
    );
}

/// A real game in which time and the limit on resets play no part.
fn timeless_game(board: &Board, start: Block, rules: Rules) -> Option<Tetris> {
    let mut game = game(
        rules.lock_delay().map_or(rules, |_| {
            rules.with_lock_delay(ms(1), LockReset::Infinite).unwrap()
        }),
        "",
    );
    game.set_block(start).ok()?;
    game.load_stack(&board.to_string()).unwrap();
    (game.block() == Some(start)).then_some(game)
}

fn play(mut game: Tetris, path: Path) -> Lock {
    let mut events: Vec<_> = path
        .flat_map(|action| events_of(&mut game, action))
        .collect();
    if !game.rules().has_hard_drop() && game.rules().lock_delay().is_some() {
        events.extend(events_in(&mut game, ms(1)));
    }
    assert_eq!(locks(&events).len(), 1);
    locks(&events)[0]
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn srs_on_ten_columns_agrees_with_a_plain_search(seed: u64) {
        let mut dice = Dice::new(seed);
        let total = dice.pick(&[40, 40, 27, 24, 13, 8]);
        let rules = Rules::GUIDELINE.with_size(size(10, total, 0));
        let board = dice.board(rules.size(), total.min(24), true);
        let just_above = i32::from(total - board.stack_height()) - 2 - dice.below(5) as i32;
        let start = Block { row: just_above, ..dice.block(&board) };
        check_against_plain_search(&board, start, &rules);
    }

    #[test]
    fn every_system_and_size_agrees_with_a_plain_search(seed: u64) {
        let mut dice = Dice::new(seed);
        let rules = dice.rules();
        let board = dice.board(rules.size(), rules.size().total_rows(), true);
        let anywhere = dice.block(&board);
        check_against_plain_search(&board, dice.pick(&[anywhere, rules.spawn(anywhere.kind)]), &rules);
    }
}

proptest! {
    #![proptest_config(config(400))]

    /// Far quicker than the plain search, so it gets to rare kicks: off the floor, or from just above the stack.
    #[test]
    fn the_tuned_search_agrees_with_the_general_one(seed: u64) {
        static SRS_AS_A_USERS_OWN: RotationSystem = RotationSystem::SRS.with_kicks(BlockType::T, &KickTable::SRS);
        let mut dice = Dice::new(seed);
        let height = dice.pick(&[3, 4, 6, 10, 20]);
        let board = dice.board(Size::GUIDELINE, height, false);
        let rules = Rules::GUIDELINE.with_half_turns(dice.below(8) == 0);
        for kind in BlockType::ALL {
            let row = i32::from(40 - board.stack_height()) - dice.below(8) as i32;
            let start = Block { kind, row, ..dice.block(&board) };
            let [tuned, general] = [rules, rules.with_rotation(&SRS_AS_A_USERS_OWN)]
                .map(|rules| Placements::new(&board, start, &rules).iter().collect::<BTreeSet<_>>());
            prop_assert_eq!(tuned, general, "{:?} on {:?}", start, board);
        }
    }
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn a_path_is_shortest_and_locks_the_block_there(seed: u64) {
        let mut dice = Dice::new(seed);
        let rules = dice.rules().with_size(size(4 + dice.below(11) as u8, 8, 2));
        let (board, start) = (dice.board(rules.size(), 6, false), rules.spawn(dice.pick(&BlockType::ALL)));
        let Some(game) = timeless_game(&board, start, rules) else { return Ok(()) };
        let (placements, reached) = (Placements::new(&board, start, &rules), distances(&board, start, &rules));
        for placement in placements.iter().step_by(4) {
            let ends_there = |block: Block| if rules.has_hard_drop() { board.landing(block).unwrap() } else { block }.same_cells(placement);
            let fewest = reached.iter().filter(|(block, _)| ends_there(**block)).map(|(_, distance)| distance).min().unwrap();
            let path = placements.path(placement).unwrap();
            prop_assert_eq!(path.len(), fewest + usize::from(rules.has_hard_drop() || rules.lock_delay().is_none()));
            let (spin, lock) = (path.spin(), play(game.clone(), path));
            prop_assert_eq!((lock.block().container_cells(), lock.spin()), (placement.container_cells(), spin));
            prop_assert!(placements.contains(placement) && !placements.contains(placement.moved(-1, 0)));
        }
        let stray = Block { kind: start.kind, ..dice.block(&board) };
        prop_assert_eq!(placements.path(stray).is_some(), placements.contains(stray));
    }

    /// The spins to expect come from playing every last move in a real game.
    #[test]
    fn spins_are_those_that_a_game_can_score(seed: u64) {
        let mut dice = Dice::new(seed);
        let rules = Rules::GUIDELINE.with_size(size(6, 7, 2)).with_half_turns(dice.flip());
        let rules = if dice.below(4) == 0 { rules.with_rotation(dice.rotation()) } else { rules };
        let (board, start) = (dice.board(rules.size(), 6, false), rules.spawn(BlockType::T));
        let Some(game) = timeless_game(&board, start, rules) else { return Ok(()) };
        let mut expected = BTreeSet::from([(board.landing(start).unwrap(), Spin::None)]);
        for (block, action) in distances(&board, start, &rules).into_keys().flat_map(|block| Action::ALL[..6].iter().map(move |&action| (block, action))) {
            let mut game = game.clone();
            game.set_block(block).unwrap();
            if game.apply(action) {
                let lock = hard_drop(&mut game);
                expected.insert((lock.block(), lock.spin()));
            }
        }
        let placements = Placements::new(&board, start, &rules);
        let strays = [(); 8].map(|()| dice.block(&board));
        let in_the_air = distances(&board, start, &rules).into_keys().filter(|&block| board.landing(block) != Some(block));
        let of_another_type = Placements::new(&board, rules.spawn(BlockType::L), &rules);
        for placement in placements.iter().chain(strays).chain(in_the_air) {
            prop_assert!(placement.kind == BlockType::L || !of_another_type.can_lock_as(placement, Spin::None));
            let possible = [Spin::None, Spin::Mini, Spin::Full].map(|spin| (spin, expected.contains(&(placement, spin))));
            let best = possible.iter().rfind(|spin| spin.1).map_or(Spin::None, |spin| spin.0);
            prop_assert_eq!(placements.best_spin(placement), best);
            for (spin, is_possible) in possible {
                prop_assert_eq!(placements.can_lock_as(placement, spin), is_possible, "{:?} {:?} {:?}", placement, spin, board);
                if best != Spin::None {
                    let played = placements.path_with_spin(placement, spin).map(|path| play(game.clone(), path));
                    prop_assert_eq!(played.map(|lock| (lock.block(), lock.spin())), is_possible.then_some((placement, spin)));
                }
            }
        }
    }
}

#[test]
fn the_rarest_ways_for_an_i_to_get_somewhere_are_searched() {
    let bar = |state, row, col| Block::new(BlockType::I, state, row, col);
    let kick_from_under_the_floor =
        "#........./.#......#./..#...#.../.#..#....#/.....#...#/......###.";
    let start_level_with_the_stack = ".#......../#.........";
    let tuck_from_both_sides = format!("###.#.####/{}", rows("###...####", 4));
    for (stack, start) in [
        (kick_from_under_the_floor, bar(R, 30, 7)),
        (start_level_with_the_stack, bar(R, 35, 9)),
        (&tuck_from_both_sides, bar(SPAWN, 20, 4)),
    ] {
        let game = game(Rules::GUIDELINE, stack);
        check_against_plain_search(game.board(), start, game.rules());
    }
}

#[test]
fn the_fifth_kick_makes_a_full_spin_in_search_too() {
    let game = game(
        Rules::GUIDELINE,
        "##......../#........./#.########/#..#######/#..#######",
    );
    let placements = Placements::new(game.board(), game.rules().spawn(BlockType::T), game.rules());
    let slot = block_at(Size::GUIDELINE, BlockType::T, R, 1, 0);
    assert_eq!(
        (
            placements.best_spin(slot),
            placements.path(slot).unwrap().spin()
        ),
        (Spin::Full, Spin::Full)
    );
}

#[test]
fn a_block_that_starts_in_a_slot_can_lock_there_without_a_spin() {
    let game = game(Rules::GUIDELINE, "####.#####/###...####/##########");
    let start = block_at(Size::GUIDELINE, BlockType::T, SPAWN, 3, 1);
    let placements = Placements::new(game.board(), start, game.rules());
    assert!(placements.can_lock_as(start, Spin::None));
    assert_eq!(
        format!("{:?}", placements.path(start).unwrap()),
        "[HardDrop]"
    );
    let buried = Placements::new(game.board(), start.moved(1, 0), game.rules());
    assert!(
        buried.count() == 0
            && buried.path(start).is_none()
            && !buried.can_lock_as(start, Spin::None)
    );
}

#[test]
fn a_path_can_be_hundreds_of_moves_long() {
    let rules = Rules::NES.with_size(size(14, 40, 0));
    let open = rows("..............", 2);
    let maze = format!("{open}############../{open}..############/").repeat(6) + &open;
    let mut game = game(rules, "");
    put(&mut game, BlockType::O, TWO, 0, 36);
    load(&mut game, &maze);
    let end = block_at(rules.size(), BlockType::O, TWO, 12, 0);
    let path = Placements::new(game.board(), game.block().unwrap(), &rules)
        .path(end)
        .unwrap();
    assert_eq!(path.len(), 13 * 12 + 36 + 1);
    assert_eq!(play(game, path).block(), end);
}
