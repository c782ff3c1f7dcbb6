//! The attacking bot at the keys, in real time.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use super::*;

fn race_rules() -> Rules {
    Rules::GUIDELINE
        .with_first_level_up(FirstLevelUp::Never)
        .with_entry_delay(EntryDelay::Fixed(6 * FRAME))
        .and_then(|rules| rules.with_clear_delay(36 * FRAME))
        .unwrap()
}

fn fast_rules() -> [Rules; 4] {
    let level_20 = Rules::GUIDELINE.with_start_level(20);
    [
        level_20,
        level_20.with_true_20g(true),
        Rules::NES.with_start_level(18),
        Rules::TGM.with_start_level(500),
    ]
}

/// One call, its press, and the `pace` that really passes.
fn press<E: Evaluate>(
    bot: &mut Opponent<Vec<Slot>, E>,
    game: &mut Tetris,
    pace: Duration,
) -> Vec<Lock> {
    let mut events = bot
        .next_action(game)
        .map_or(vec![], |action| events_of(game, action));
    events.extend(events_in(game, pace));
    locks(&events)
}

/// `None` if the game ends first.
fn next_lock<E: Evaluate>(
    bot: &mut Opponent<Vec<Slot>, E>,
    game: &mut Tetris,
    pace: Duration,
) -> Option<Lock> {
    for _ in 0..2000 {
        let lock = press(bot, game, pace).first().copied();
        if lock.is_some() || game.is_over() {
            return lock;
        }
    }
    panic!("it never locks: {game:?}");
}

fn is_as_chosen(lock: Lock, choice: Choice) -> bool {
    lock.block().same_cells(choice.placement()) && lock.spin() == choice.spin()
}

/// The default evaluation, which counts its calls.
struct Counting<'a>(&'a Cell<u32>);

impl Evaluate for Counting<'_> {
    fn reward(&self, step: &Step) -> i32 {
        self.0.set(self.0.get() + 1);
        Heuristic::DEFAULT.reward(step)
    }

    fn value(&self, step: &Step) -> i32 {
        Heuristic::DEFAULT.value(step)
    }
}

#[test]
fn it_locks_each_block_as_it_chose_with_no_second_search() {
    let slow = [
        race_rules(),
        Rules::TETRA_LEAGUE,
        Rules::CLASSIC,
        Rules::TGM,
    ];
    for rules in slow.into_iter().chain(fast_rules()) {
        let (mut game, calls, pace) = (game(rules, ""), Cell::new(0), 6 * FRAME);
        let mut bot =
            Opponent::with_evaluation(vec![Slot::EMPTY; 8], 300, Counting(&calls)).with_pace(pace);
        for _ in 0..14 {
            while game.block().is_none() {
                assert_eq!(bot.next_action(&game), None);
                game.update(pace);
            }
            let choice = (0..100).find_map(|_| bot.think(&game, 50)).unwrap();
            let searched = calls.get();
            let mut locks = vec![];
            while locks.is_empty() {
                // A host that thinks in slices goes on calling.
                assert_eq!(
                    bot.think(&game, 50).unwrap().placement(),
                    choice.placement()
                );
                locks = press(&mut bot, &mut game, pace);
            }
            assert!(is_as_chosen(locks[0], choice), "{game:?}");
            assert_eq!(calls.get(), searched);
        }
    }
}

#[test]
fn it_finds_another_route_when_the_block_is_moved() {
    let (mut game, calls) = (scripted(DOUBLE_SLOT, &[T]), Cell::new(0));
    let mut bot = Opponent::with_evaluation(vec![], 1, Counting(&calls)).with_pace(FRAME);
    press(&mut bot, &mut game, FRAME);
    let searched = calls.get();
    assert!(game.move_right() && game.rotate() && game.move_down());
    let lock = next_lock(&mut bot, &mut game, FRAME).unwrap();
    assert_eq!(
        (lock.spin(), lock.lines(), calls.get()),
        (Spin::Full, 2, searched)
    );
}

#[test]
fn it_spins_into_a_slot_that_garbage_has_lifted() {
    let (mut game, mut bot) = (scripted(DOUBLE_SLOT, &[T]), opponent(1).with_pace(FRAME));
    for _ in 0..5 {
        press(&mut bot, &mut game, FRAME);
    }
    game.raise_garbage(3, 9).unwrap();
    let lock = next_lock(&mut bot, &mut game, FRAME).unwrap();
    assert_eq!((lock.spin(), lock.lines()), (Spin::Full, 2));
}

#[test]
fn it_chooses_again_when_the_block_fell_while_it_thought() {
    let stack = format!("{}{}", rows(".......##.", 3), rows("#########.", 4));
    let mut game = game(Rules::NES.with_start_level(9), &stack);
    game.script_blocks(&[I], AfterScript::End).unwrap();
    let mut bot = opponent(1).with_pace(FRAME);
    let in_the_well = bot.think(&game, u32::MAX).unwrap();
    assert_eq!(
        game.clone()
            .place(in_the_well.placement(), Spin::None)
            .unwrap()
            .lines(),
        4
    );
    while game.block() != game.ghost() {
        game.update(FRAME);
    }
    bot.next_action(&game);
    let choice = bot.line().next().unwrap();
    assert!(
        choice != in_the_well
            && game
                .reachable(FRAME)
                .unwrap()
                .can_lock_as(choice.placement(), choice.spin())
    );
}

#[test]
fn it_keeps_playing_when_told_no_pace_or_the_wrong_one() {
    let endless = Rules::GUIDELINE
        .with_start_level(20)
        .with_lock_delay(ms(500), LockReset::Infinite);
    for rules in [
        Rules::GUIDELINE.with_start_level(9),
        endless.unwrap(),
        Rules::NES,
    ] {
        for told in [Duration::ZERO, FRAME, ms(300)] {
            let (mut game, mut bot) = (game(rules, ""), opponent(100).with_pace(told));
            assert!((0..10).all(|_| next_lock(&mut bot, &mut game, ms(70)).is_some()));
        }
    }
}

#[test]
fn told_no_pace_under_fast_gravity_it_plays_as_if_it_were_told() {
    let play = |level, told, pace| {
        let mut game = Tetris::with_rules_and_seed(Rules::NES.with_start_level(level), 0);
        let mut bot = opponent(100).with_pace(told);
        assert!((0..60).all(|_| next_lock(&mut bot, &mut game, pace).is_some()));
        game
    };
    assert_eq!(
        play(19, Duration::ZERO, ms(100)),
        play(19, ms(100), ms(100))
    );
    // Hosts that are quicker or slower than it first assumes.
    play(29, Duration::ZERO, FRAME);
    play(9, Duration::ZERO, ms(250));
}

#[test]
fn a_step_takes_as_long_as_the_game_does_to_play_it() {
    struct Times(RefCell<Vec<(Block, Spin, Duration)>>);
    impl Evaluate for &Times {
        fn reward(&self, step: &Step) -> i32 {
            self.0
                .borrow_mut()
                .push((step.block(), step.clear().spin(), step.time()));
            0
        }
        fn value(&self, _: &Step) -> i32 {
            0
        }
    }
    let rules = race_rules()
        .with_gravity(&GravityCurve::ZERO_GRAVITY)
        .with_previews(0);
    let (mut start, times, pace) = (
        game(rules.unwrap(), DOUBLE_SLOT),
        Times(RefCell::default()),
        2 * FRAME,
    );
    start.script_blocks(&[T], AfterScript::Deal).unwrap();
    start.set_held(Some(S));
    Opponent::with_evaluation([], 1, &times)
        .with_pace(pace)
        .think(&start, u32::MAX);
    let times = times.0.into_inner();
    assert!(times.iter().any(|step| step.1 == Spin::Full) && times.len() > 50);
    for (block, spin, time) in times {
        let mut game = start.clone();
        if block.kind == S {
            game.hold();
            game.update(pace);
        }
        for action in game
            .reachable(Duration::ZERO)
            .unwrap()
            .path(block, spin)
            .unwrap()
        {
            game.apply(action);
            game.update(pace);
        }
        while game.block().is_none() {
            game.update(pace);
        }
        assert_eq!(time, game.elapsed(), "{block:?}");
    }
}

#[test]
fn for_later_blocks_the_time_of_a_straight_drop_is_exact_too() {
    /// Checks the second block, which falls over the first.
    struct Audit(Cell<u32>);
    impl Evaluate for &Audit {
        fn reward(&self, step: &Step) -> i32 {
            let (board, block) = (Board::with_size(Size::GUIDELINE), step.block());
            if step.coming().is_empty() && step.clear().spin() == Spin::None {
                let placements =
                    search::Placements::new(&board, step.rules().spawn(block.kind), step.rules());
                let on_the_floor = board.landing(block).unwrap();
                let presses = placements.path(on_the_floor).unwrap().len() as u32;
                assert_eq!(step.time(), presses * FRAME, "{block:?}");
                self.0.set(self.0.get() + 1);
            }
            0
        }
        fn value(&self, _: &Step) -> i32 {
            0
        }
    }
    let (rules, audit) = (Rules::GUIDELINE.with_hold(false), Audit(Cell::new(0)));
    for kind in BlockType::ALL {
        let position = position::Position::new(Board::with_size(rules.size()));
        let situation =
            Situation::new(position, rules.spawn(O), rules).with_previews([rules.spawn(kind)]);
        let mut search = Lookahead::with_evaluation([Slot::EMPTY; 8], &audit);
        search.start(situation.with_pace(FRAME), 200);
        search.think(u32::MAX);
    }
    assert!(audit.0.get() > 300);
}

proptest! {
    #![proptest_config(config(32))]

    #[test]
    fn under_any_rules_it_locks_the_block_as_it_chose(mut game in testing::games(), frames in 1..12u32) {
        let rules = game.rules().without_goal().with_endless_lock_delay(false);
        game.set_rules(rules.with_previews(rules.previews().max(1))?)?;
        let mut bot = opponent(150).with_pace(frames * FRAME);
        if let Some(choice) = bot.think(&game, u32::MAX) {
            let lock = next_lock(&mut bot, &mut game, frames * FRAME);
            prop_assert!(lock.is_some_and(|lock| is_as_chosen(lock, choice)), "{:?}", choice);
        }
    }
}

/// The game after this many blocks by the keys, and the rows that it sent.
fn play_by_keys(
    rules: Rules,
    seed: u64,
    strength: Strength,
    pace: Duration,
    blocks: usize,
) -> (Tetris, u32) {
    let mut game = Tetris::with_rules_and_seed(rules, seed);
    let mut bot = opponent(strength.budget()).with_pace(pace);
    let locks = (0..blocks).map_while(|_| next_lock(&mut bot, &mut game, pace));
    let rows = locks.map(|lock| lock.attack()).sum();
    (game, rows)
}

#[test]
#[ignore = "takes a quarter of a minute with --release"]
fn at_a_players_pace_it_lasts_three_hundred_blocks_under_fast_gravity() {
    for rules in fast_rules() {
        let games =
            (0..10).map(|seed| play_by_keys(rules, seed, Strength::Strong, 6 * FRAME, 300).0);
        let count = games
            .filter(|game| game.is_won() || !game.is_over())
            .count();
        assert!(count >= 9, "{count} under {rules:?}");
    }
}

#[test]
#[ignore = "takes seconds with --release"]
fn it_sends_many_rows_a_minute() {
    let (mut rows, mut time) = (0, Duration::ZERO);
    for seed in 0..4 {
        let (game, sent) = play_by_keys(race_rules(), seed, Strength::Expert, 2 * FRAME, 750);
        assert!(!game.is_over());
        rows += sent;
        time += game.elapsed();
    }
    let rate = u64::from(rows) * 60 / time.as_secs();
    assert!(rate >= 125, "{rate}");
}
