use std::collections::{BTreeMap, BTreeSet, VecDeque};

use blockfall::rules::*;
use blockfall::search::*;
use blockfall::*;
use proptest::prelude::*;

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
                    .chain(board.landing(block).filter(|_| rules.has_sonic_drop()))
                    .map(|next| (next, distance + 1)),
            );
        }
    }
    found
}

fn check_against_plain_search(board: &Board, start: Block, rules: &Rules) {
    for rules in &[for_the_general_search(rules), *rules] {
        check(Placements::new(board, start, rules), board, start, rules);
    }
}

fn check(placements: Placements, board: &Board, start: Block, rules: &Rules) {
    let reached = distances(board, start, rules);
    let resting = reached
        .keys()
        .filter(|block| board.hit_test(block.moved(1, 0)));
    let expected: BTreeSet<Cells> = resting.map(|block| block.container_cells()).collect();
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

/// The rules with time, and the limits on resets and kicks, taken out.
fn timeless(rules: Rules) -> Rules {
    let rules = rules
        .with_true_20g(false)
        .with_endless_lock_delay(false)
        .without_goal();
    rules.lock_delay().map_or(rules, |_| {
        rules.with_lock_delay(ms(1), LockReset::Infinite).unwrap()
    })
}

fn game_at(board: &Board, start: Block, rules: Rules) -> Option<Tetris> {
    let mut game = game(rules, "");
    game.set_block(start).ok()?;
    game.load_stack(&board.to_string()).unwrap();
    (game.block() == Some(start)).then_some(game)
}

const SYSTEMS: [&RotationSystem; 5] = [
    &RotationSystem::SRS,
    &RotationSystem::SRS_PLUS,
    &RotationSystem::CLASSIC,
    &RotationSystem::NES,
    &RotationSystem::ARS,
];

fn spin_rules() -> impl Strategy<Value = SpinRule> {
    use SpinRule::*;
    prop::sample::select(&[TSpins, Off, TSpinsPlus, All, AllPlus, AllMini, AllMiniPlus][..])
}

/// Boards of ten columns and any height, with stacks low and tall.
fn ten_columns() -> impl Strategy<Value = Board> {
    let totals = prop::sample::select(&[40, 40, 40, 31, 27, 25, 24, 22, 21, 18, 13, 8][..]);
    let heights = prop::sample::select(&[3, 4, 6, 10, 16, 22, 26][..]);
    (totals, heights)
        .prop_flat_map(|(total, height)| testing::boards_of(size(10, total, 0), height))
}

fn drop_locks(rules: &Rules) -> bool {
    rules.has_hard_drop() && !rules.has_sonic_drop()
}

fn play(mut game: Tetris, path: Path) -> Lock {
    let mut events: Vec<_> = path
        .flat_map(|action| events_of(&mut game, action))
        .collect();
    if locks(&events).is_empty() && !drop_locks(game.rules()) {
        events.extend(events_in(
            &mut game.clone(),
            game.time_until_next().unwrap(),
        ));
    }
    assert_eq!(locks(&events).len(), 1);
    locks(&events)[0]
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn ten_columns_agree_with_a_plain_search(board in ten_columns(), system in 0..5usize, half_turns: bool, start in testing::blocks(Size::CLASSIC), above in 2..7) {
        let rules = Rules::GUIDELINE.with_rotation(SYSTEMS[system]).with_half_turns(half_turns);
        let row = i32::from(board.total_rows() - board.stack_height()) - above;
        check_against_plain_search(&board, Block { row, ..start }, &rules);
    }

    #[test]
    fn every_system_and_size_agrees_with_a_plain_search(rules in testing::any_rules(), board in testing::boards(), anywhere in testing::blocks(size(14, 40, 0))) {
        let rules = rules.with_size(size_of_board(&board));
        check_against_plain_search(&board, near(&board, anywhere), &rules);
        check_against_plain_search(&board, rules.spawn(anywhere.kind), &rules);
    }
}

proptest! {
    #![proptest_config(config(400))]

    /// Far quicker than the plain search, so it gets to rare kicks: off the floor, or from just above the stack.
    #[test]
    fn the_tuned_search_agrees_with_the_general_one(board in ten_columns(), spins in spin_rules(), half_turns: bool, start in testing::blocks(Size::CLASSIC), above in -6..9) {
        let row = i32::from(board.total_rows() - board.stack_height()) - above;
        for (system, kind) in SYSTEMS.into_iter().flat_map(|system| BlockType::ALL.map(|kind| (system, kind))) {
            let rules = Rules::GUIDELINE.with_rotation(system).with_half_turns(half_turns).with_spins(spins);
            let start = Block { kind, row, ..start };
            let untuned = for_the_general_search(&rules);
            let (tuned, general) = (Placements::new(&board, start, &rules), Placements::new(&board, start, &untuned));
            let pairs: BTreeSet<_> = general.with_spins().collect();
            prop_assert_eq!(&tuned.with_spins().collect::<BTreeSet<_>>(), &pairs, "{:?} under {:?}", start, SYSTEMS.iter().position(|other| *other == system));
            prop_assert_eq!([tuned.with_spins().count(), tuned.with_spins().fold(0, |count, _| count + 1), general.with_spins().count()], [pairs.len(); 3]);
            prop_assert_eq!(tuned.count(), general.count());
            prop_assert!(pairs.iter().all(|&(block, spin)| tuned.can_lock_as(block, spin)));
        }
    }
}

proptest! {
    #![proptest_config(config(32))]

    #[test]
    fn a_path_is_shortest_and_locks_the_block_there(rules in testing::any_rules(), board in (4..15u8).prop_flat_map(|width| testing::boards_of(size(width, 8, 2), 6)), stray in testing::blocks(size(14, 10, 0))) {
        let rules = timeless(rules).with_size(size(board.width(), 8, 2));
        let start = rules.spawn(stray.kind);
        let Some(game) = game_at(&board, start, rules) else { return Ok(()) };
        let (placements, reached) = (Placements::new(&board, start, &rules), distances(&board, start, &rules));
        let has_locking_move = drop_locks(&rules) || rules.lock_delay().is_none() || rules.has_lock_on_soft_drop();
        for placement in placements.iter().step_by(4) {
            let ends_there = |block: Block| if drop_locks(&rules) { board.landing(block).unwrap() } else { block }.same_cells(placement);
            let fewest = reached.iter().filter(|(block, _)| ends_there(**block)).map(|(_, distance)| distance).min().unwrap();
            let path = placements.path(placement).unwrap();
            prop_assert_eq!(path.len(), fewest + usize::from(has_locking_move));
            let (spin, lock) = (path.spin(), play(game.clone(), path));
            prop_assert_eq!((lock.block().container_cells(), lock.spin()), (placement.container_cells(), spin));
            prop_assert!(placements.contains(placement) && !placements.contains(placement.moved(-1, 0)));
        }
        prop_assert_eq!(placements.path(stray).is_some(), placements.contains(stray));
    }

    /// The spins to expect come from playing every last move in a real game.
    #[test]
    fn spins_are_those_that_a_game_can_score(board in prop_oneof![testing::boards_of(size(6, 7, 2), 6), testing::boards_of(size(10, 7, 2), 5)], spins in spin_rules(), system in testing::rotation_systems(), half_turns: bool, kind in prop_oneof![Just(BlockType::T), kinds()], strays in blocks(16)) {
        let rules = timeless(Rules::GUIDELINE).with_size(size(board.width(), 7, 2)).with_half_turns(half_turns).with_spins(spins).with_rotation(system);
        let start = rules.spawn(kind);
        let Some(game) = game_at(&board, start, rules) else { return Ok(()) };
        let mut expected = BTreeSet::from([(board.landing(start).unwrap().container_cells(), Spin::None)]);
        for (block, action) in distances(&board, start, &rules).into_keys().flat_map(|block| Action::ALL[..6].iter().map(move |&action| (block, action))) {
            let mut game = game.clone();
            game.set_block(block).unwrap();
            if game.apply(action) {
                let lock = hard_drop(&mut game);
                expected.insert((lock.block().container_cells(), lock.spin()));
            }
        }
        let placements = Placements::new(&board, start, &rules);
        let listed: Vec<_> = placements.with_spins().map(|(block, spin)| (block.container_cells(), spin)).collect();
        prop_assert_eq!((listed.len(), &listed.into_iter().collect::<BTreeSet<_>>()), (expected.len(), &expected));
        let strays = strays.into_iter().map(|block| near(&board, block));
        let in_the_air = distances(&board, start, &rules).into_keys().filter(|&block| board.landing(block) != Some(block));
        for placement in placements.iter().chain(strays).chain(in_the_air) {
            let possible = [Spin::None, Spin::Mini, Spin::Full].map(|spin| (spin, expected.contains(&(placement.container_cells(), spin))));
            let best = possible.iter().rfind(|spin| spin.1).map_or(Spin::None, |spin| spin.0);
            prop_assert_eq!(placements.best_spin(placement), best);
            for (spin, is_possible) in possible {
                prop_assert_eq!(placements.can_lock_as(placement, spin), is_possible, "{:?} {:?}", placement, spin);
                let wanted = is_possible.then_some((placement.container_cells(), spin));
                let placed = (placement.kind == kind).then(|| game.clone().place(placement, spin).ok()).flatten();
                prop_assert_eq!(placed.map(|lock| (lock.block().container_cells(), lock.spin())), wanted);
                if best != Spin::None {
                    let played = placements.path_with_spin(placement, spin).map(|path| play(game.clone(), path));
                    prop_assert_eq!(played.map(|lock| (lock.block().container_cells(), lock.spin())), wanted);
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

#[test]
fn pairs_that_are_partly_taken_count_the_rest() {
    let game = game(Rules::GUIDELINE, DOUBLE_SLOT);
    let placements = Placements::new(game.board(), game.rules().spawn(BlockType::T), game.rules());
    let mut pairs = placements.with_spins();
    pairs.nth(2);
    assert_eq!(pairs.count() + 3, placements.with_spins().count());
}

#[test]
fn a_start_between_three_corners_is_listed_without_a_spin() {
    let game = game(Rules::GUIDELINE, DOUBLE_SLOT);
    let start = block_at(Size::GUIDELINE, BlockType::T, TWO, 1, 0);
    let placements = Placements::new(game.board(), start, game.rules());
    let there = placements.with_spins().filter(|pair| pair.0 == start);
    let spins: Vec<_> = there.map(|pair| pair.1).collect();
    assert_eq!(spins, [Spin::None, Spin::Full]);
    let listed = placements.with_spins().fold(0, |count, _| count + 1);
    assert_eq!(placements.with_spins().count(), listed);
}

#[test]
fn the_general_search_lists_a_placement_in_the_very_top_left_corner() {
    let board: Board = format!(
        "..........\n..........\n.#........\n{}",
        "..........\n".repeat(21)
    )
    .parse()
    .unwrap();
    let start = Block::new(BlockType::O, BlockState::Top, -1, 6);
    let rules = for_the_general_search(&Rules::CLASSIC);
    let general = Placements::new(&board, start, &rules);
    let listed = Vec::from_iter(general.with_spins().map(|(block, _)| block));
    assert!(listed.contains(&Block { col: 0, ..start }));
    assert_eq!(listed, Vec::from_iter(general.iter()));
}
