//! Tetra League's rules, and what held buttons do under them.

use std::time::Duration;

use blockfall::BlockType::{I, O, T};
use blockfall::input::*;
use blockfall::rules::*;
use blockfall::versus::{Match, Side};
use blockfall::*;
use proptest::prelude::*;

use crate::support::*;

const LEAGUE: Rules = Rules::TETRA_LEAGUE;

fn quad(game: &mut Tetris) -> Lock {
    set_up_quad(game);
    hard_drop(game)
}

#[test]
fn a_block_enters_one_row_higher_and_first_falls_after_two_frames() {
    let mut game = game(LEAGUE, "");
    let heights = [FRAME, FRAME + ms(1), FRAME * 49, FRAME]
        .map(|time| (game.update(time), corner(&game).1).1);
    assert_eq!(heights, [21, 20, 20, 19]);
}

#[test]
fn a_block_locks_after_thirty_frames_or_on_its_fifteenth_move() {
    let mut game = game(LEAGUE, "");
    put(&mut game, O, SPAWN, 4, 0);
    for _ in 0..14 {
        game.update(FRAME * 30);
        game.rotate();
    }
    assert_eq!(
        (game.blocks_locked(), game.clone().time_until_next()),
        (0, Some(FRAME * 30 + NANO))
    );
    assert_eq!(
        names(&events_of(&mut game, Action::Rotate)),
        "Turned Locked Entered"
    );

    load(&mut game, "####......");
    put(&mut game, O, SPAWN, 4, 1);
    (0..14).for_each(|_| assert!(game.rotate()));
    assert_eq!(
        locks(&events_of(&mut game, Action::MoveLeft)).len(),
        1,
        "moves in the air count"
    );
}

#[test]
fn every_mode_judges_an_immobile_block() {
    use SpinRule::*;
    let verdicts = [
        (Off, 0, 0),
        (TSpins, 0, 0),
        (TSpinsPlus, 1, 0),
        (All, 0, 2),
        (AllPlus, 1, 2),
        (AllMini, 0, 1),
        (AllMiniPlus, 1, 1),
    ];
    for (mode, of_t, of_o) in verdicts {
        let mut square = game(LEAGUE.with_spins(mode), "#........./..#......./..#.......");
        put(&mut square, O, SPAWN, 0, 0);
        assert!(square.rotate());
        // Two corners are filled.
        let mut tee = game(LEAGUE.with_spins(mode), "....#...../........../..#...#...");
        put(&mut tee, T, TWO, 3, 0);
        assert!(tee.rotate_half());
        assert_eq!(
            [
                hard_drop(&mut tee).spin() as u8,
                hard_drop(&mut square).spin() as u8
            ],
            [of_t, of_o],
            "{mode:?}"
        );
    }
}

#[test]
fn garbage_travels_before_it_can_rise_and_can_be_cancelled_at_once() {
    let mut game = game(LEAGUE.with_opener_locks(0), "");
    game.queue_garbage(5, 1).unwrap();
    game.update(FRAME * 10);
    game.queue_garbage(2, 2).unwrap();
    assert_eq!(
        (
            quad(&mut game).sent(),
            game.hard_drop(),
            game.pending_garbage()
        ),
        (0, true, 3)
    );
    assert!(names(&events_in(&mut game, FRAME * 10)).ends_with("GarbageReady"));
    let readiness: Vec<_> = game
        .garbage_queue()
        .map(|attack| {
            (
                attack.rows(),
                attack.hole(),
                attack.time_until_ready().is_zero(),
            )
        })
        .collect();
    assert_eq!(readiness, [(1, 1, true), (2, 2, false)]);
    assert!(game.hard_drop() && game.garbage_queue().map(|attack| attack.rows()).eq([2]));
    assert_eq!(
        (0..40).filter(|_| game.queue_garbage(1, 0).is_ok()).count(),
        31
    );
}

#[test]
fn in_the_opener_an_attack_cancels_double() {
    for (pending, left, sent) in [(10, 2, 0), (6, 0, 0), (3, 0, 1)] {
        let mut game = game(LEAGUE, "");
        game.queue_garbage(pending, 0).unwrap();
        assert_eq!(
            (quad(&mut game).sent(), game.pending_garbage()),
            (sent, left)
        );
    }
    // Not on the 15th lock, and not once more rows were sent than are pending.
    for (earlier_locks, has_sent, left) in [(13, false, 0), (14, false, 3), (0, true, 1)] {
        let mut game = game(LEAGUE, "");
        (0..2 * u32::from(has_sent)).for_each(|_| _ = quad(&mut game));
        (0..earlier_locks).for_each(|_| _ = clear_lines(&mut game, 0));
        game.set_combo(None);
        game.queue_garbage(if has_sent { 6 } else { 7 }, 0).unwrap();
        quad(&mut game);
        assert_eq!(game.pending_garbage(), left);
    }
}

#[test]
fn a_surge_goes_out_in_three_packets() {
    let mut game = game(LEAGUE, "");
    game.set_back_to_back(6);
    assert!(clear_lines(&mut game, 2).packets().eq([2, 2, 1, 1]));
    assert_eq!(game.back_to_back(), 0);
}

#[test]
fn gravity_and_attack_grow_with_time() {
    let mut game = game(LEAGUE.with_endless_lock_delay(true), "");
    for (seconds, rows_per_frame, attack) in [
        (120, 0.02, 4),
        (180, 0.23, 4),
        (240, 0.44, 5),
        (300, 0.65, 7),
    ] {
        game.update(Duration::from_secs(seconds) - game.elapsed());
        let mut probe = game.clone();
        assert_eq!(quad(&mut probe).attack(), attack);
        let found = FRAME.as_secs_f64() / probe.fall_progress().unwrap().total().as_secs_f64();
        assert!(
            (found - rows_per_frame).abs() < 0.001,
            "{found} at {seconds} s"
        );
    }
}

#[test]
fn after_a_clear_a_block_with_no_room_rises() {
    for (lines, expected) in [(1, Some(23)), (0, None)] {
        let mut game = game(LEAGUE, "");
        game.script_blocks(&[I, O], AfterScript::Deal).unwrap();
        load(
            &mut game,
            &format!(
                "{}{}",
                rows("....#.....", 23),
                ["....#.....", "....######"][lines]
            ),
        );
        put(&mut game, I, SPAWN, 0, 0);
        game.hard_drop();
        assert_eq!(game.block().map(|_| corner(&game).1), expected);
    }
}

#[test]
fn a_match_has_a_winner_or_is_drawn() {
    let player = Session::new(game(LEAGUE, ""), Handling::MODERN);
    let mut idle = Match::new([player.clone(), player.clone()], 1);
    idle.update(Duration::MAX);
    assert!(idle.is_over() && idle.winner().is_none() && idle.time_until_next().is_none());

    let racer = Session::new(
        game(LEAGUE.with_goal(Goal::Blocks(1)), ""),
        Handling::MODERN,
    );
    let mut race = Match::new([player, racer], 1);
    race.apply(Side::Right, Input::Tap(Action::HardDrop));
    assert_eq!(
        (
            race.winner(),
            race.apply(Side::Left, Input::Tap(Action::HardDrop))
        ),
        (Some(Side::Right), false)
    );
}

proptest! {
    #![proptest_config(config(12))]

    #[test]
    fn a_match_never_loses_a_row(seed: u64, queue in prop::sample::select(&[1, 32][..]), messiness in prop::sample::select(&[0, 50, 100][..]), turns in prop::collection::vec(any::<bool>(), 150)) {
        static GENEROUS: AttackTable = AttackTable::TETRA_LEAGUE.with_clears(Spin::None, [0, 2, 3, 4, 5]);
        let rules = LEAGUE.with_attack(&GENEROUS).with_opener_locks(0).with_garbage_cap(1).with_garbage_queue(queue)?;
        let players = [seed, !seed].map(|seed| Session::new(Tetris::with_rules_and_seed(rules, seed), Handling::MODERN));
        let mut versus = Match::new(players, seed).with_messiness(messiness);
        let (mut owed, mut total) = ([0i64; 2], 0);
        for side in turns.into_iter().map(|is_left| if is_left { Side::Left } else { Side::Right }) {
            let mut count = |side: Side, event| match event {
                Event::Locked(lock) => {
                    owed[side as usize] -= i64::from(lock.attack() - lock.sent());
                    owed[side.other() as usize] += i64::from(lock.sent());
                    total += lock.sent();
                }
                Event::GarbageRose { rows, .. } => owed[side as usize] -= i64::from(rows),
                _ => {}
            };
            let Some(hint) = bot::Bot::default().hint(&versus.player(side).game) else { break };
            versus.apply_together_with([(side, Input::Place(hint.placement(), Spin::None))], &mut count);
            let mut split = versus.clone();
            versus.update_with(ms(900), &mut count);
            [ms(1), ms(400), ms(499)].into_iter().for_each(|part| split.update(part));
            prop_assert_eq!(&split, &versus);
            prop_assert_eq!(Side::BOTH.map(|side| (versus.player(side).game.pending_garbage() + versus.backlog(side)) as i64), owed);
            prop_assert!(messiness < 100 || versus.player(side).game.garbage_queue().all(|attack| attack.rows() == 1));
        }
        prop_assert!(total > 5);
    }
}

fn guideline_duel() -> Match {
    let players = [(); 2].map(|()| Session::new(game(Rules::GUIDELINE, ""), Handling::MODERN));
    Match::new(players, 1)
}

#[test]
fn an_attack_arrives_with_the_input_that_made_it_and_the_survivor_wins() {
    let (mut duel, [first, second]) = (guideline_duel(), Side::BOTH);
    set_up_quad(&mut duel.player_mut(first).game);
    duel.apply(first, Input::Press(Action::HardDrop));
    assert_eq!(
        (duel.player(second).game.pending_garbage(), duel.winner()),
        (4, None)
    );
    duel.player_mut(second).game.end();
    assert_eq!(duel.winner(), Some(first));
}

#[test]
fn attacks_of_timed_locks_arrive_too_and_each_draws_its_hole() {
    let (mut duel, [first, second]) = (guideline_duel(), Side::BOTH);
    let mut holes = std::collections::BTreeSet::new();
    for _ in 0..5 {
        let attacker = &mut duel.player_mut(first).game;
        set_up_quad(attacker);
        attacker.set_back_to_back(0);
        attacker.set_combo(None);
        duel.update(ms(500));
        let victim = &mut duel.player_mut(second).game;
        assert_eq!(victim.pending_garbage(), 4);
        hard_drop(victim);
        holes.insert(victim.board().rows_from_floor().next());
        load(victim, "");
    }
    assert!(holes.len() > 2, "{holes:?}");
}

/// The formula in floating point, as the original has it.
#[test]
fn logarithmic_chaining_and_the_multiplier_follow_their_formula() {
    for percent in [100, 50, 125, 300] {
        let table = AttackTable::TETRA_LEAGUE
            .with_logarithmic_chaining(true)
            .with_multiplier_percent(percent);
        let longest = if percent == 100 { 1000 } else { 30 };
        for (chain, combo) in (1..=longest).flat_map(|b| (0..=100).map(move |c| (b, c))) {
            let logarithm = (0.8 * f64::from(chain)).ln_1p();
            let bonus = match chain {
                1 => 1.0,
                _ => logarithm.floor() + 1.0 + (1.0 + logarithm.fract()) / 3.0,
            };
            for (lines, spin, base) in [(1, Spin::Mini, 0.0), (4, Spin::None, 4.0)] {
                let clear = Clear::new(lines, spin).with_combo(combo).with_chain(chain);
                let rows = (base + bonus) * f64::from(4 + combo) / 4.0 * f64::from(percent) / 100.0;
                assert_eq!(table.rows(clear), rows as u32, "{clear:?} at {percent}%");
            }
        }
    }
}

#[test]
fn a_game_counts_its_chain_and_the_new_options_have_fingerprints_of_their_own() {
    let plain = AttackTable::GUIDELINE
        .with_perfect_clear(None)
        .with_combo(&[]);
    let tables = [
        (plain, [4, 5, 5, 5, 5]),
        (plain.with_logarithmic_chaining(true), [4, 5, 5, 6, 6]),
        (plain.with_multiplier_percent(50), [2, 2, 2, 2, 2]),
    ];
    let rules = tables.map(|(table, _)| Rules::GUIDELINE.with_attack(leak(table)));
    for (index, (_, attacks)) in tables.into_iter().enumerate() {
        let mut game = game(rules[index], "");
        assert_eq!(
            [4; 5].map(|lines| clear_lines(&mut game, lines).attack()),
            attacks
        );
        for (other, own_tables) in rules.iter().enumerate() {
            let saved: save::SavedGame = serde_json::from_value(serde_json::json!(game)).unwrap();
            assert_eq!(saved.restore(own_tables).is_ok(), other == index);
        }
    }
}

#[test]
fn the_largest_attack_saturates_or_fits() {
    let table = AttackTable::TETRA_LEAGUE
        .with_clears(Spin::Full, [u8::MAX; 5])
        .with_combo(&[u8::MAX])
        .with_back_to_back(u8::MAX)
        .with_logarithmic_chaining(true)
        .with_multiplier_percent(u16::MAX);
    let rules = Rules::TETRA_LEAGUE.with_attack(leak(table));
    let attack = |lines, spin| {
        let clear = Clear::new(lines, spin).with_combo(u32::MAX);
        rules.attack_at(clear.with_chain(u16::MAX), std::time::Duration::MAX)
    };
    assert_eq!(attack(4, Spin::Full).rows(), u32::MAX);
    assert_eq!(attack(1, Spin::None).packets().next(), Some(36_160_569));
}

fn session(rules: Rules, handling: Handling, kind: BlockType) -> Session {
    let mut game = game(rules, "");
    game.script_blocks(&[kind], AfterScript::Deal).unwrap();
    Session::new(game, handling)
}

#[test]
fn soft_drop_by_twenty_is_a_row_a_frame_at_the_start() {
    let rows_in_ten_frames = |rules| {
        let factor = SoftDrop::Factor(20.try_into().unwrap());
        let handling = Handling::MODERN.with_soft_drop(factor).unwrap();
        let mut session = session(rules, handling, BlockType::T);
        session.apply(Input::Press(Action::MoveDown));
        let start = corner(&session.game).1;
        session.update(10 * FRAME);
        start - corner(&session.game).1
    };
    assert_eq!(rows_in_ten_frames(Rules::TETRA_LEAGUE), 10);
    let by_gravity = Rules::TETRA_LEAGUE.with_soft_drop_base(Duration::ZERO);
    assert_eq!(rows_in_ten_frames(by_gravity.unwrap()), 4);
}

#[test]
fn a_blocked_repeat_keeps_its_beat() {
    let shifts_after_the_turn = |rules, release: u32| {
        let handling = (Handling::MODERN.with_das(10 * FRAME))
            .and_then(|handling| handling.with_arr(2 * FRAME))
            .unwrap();
        let mut session = session(rules, handling, BlockType::I);
        let mut shifts = 0;
        let mut now = 0;
        for (tenths, input) in [
            (27, Input::Press(Action::MoveRight)),
            (212, Input::Press(Action::Rotate)),
            (release, Input::Release(Action::MoveRight)),
        ] {
            let mut count = |event| {
                shifts += u32::from(tenths >= 212 && event == Event::Moved(Movement::Right));
            };
            match tenths > 212 {
                true => session.update_with(FRAME * (tenths - now) / 10, &mut count),
                false => session.update(FRAME * (tenths - now) / 10),
            }
            session.apply_with(input, count);
            now = tenths;
        }
        shifts
    };
    assert_eq!(shifts_after_the_turn(Rules::TETRA_LEAGUE, 219), 0);
    assert_eq!(shifts_after_the_turn(Rules::TETRA_LEAGUE, 228), 1);
    let eager = Rules::TETRA_LEAGUE.with_steady_auto_repeat(false);
    assert_eq!(shifts_after_the_turn(eager, 219), 1);
}

#[test]
fn a_session_s_checksum_covers_the_rules_for_buttons() {
    let checksum = |rules| session(rules, Handling::MODERN, BlockType::T).checksum();
    let league = Rules::TETRA_LEAGUE;
    let slower = league.with_soft_drop_base(ms(500)).unwrap();
    assert_ne!(checksum(league), checksum(slower));
    assert_ne!(
        checksum(league),
        checksum(league.with_steady_auto_repeat(false))
    );
}

#[test]
fn the_older_direction_keeps_its_charge_through_a_tap_of_the_other() {
    let column_after_the_tap = |handling| {
        let mut session = session(Rules::TETRA_LEAGUE, handling, BlockType::O);
        session.apply(Input::Press(Action::MoveRight));
        session.update(30 * FRAME);
        session.apply(Input::Press(Action::MoveLeft));
        session.update(4 * FRAME);
        session.apply(Input::Release(Action::MoveLeft));
        assert_eq!(corner(&session.game).0, 7);
        session.update(3 * FRAME);
        corner(&session.game).0
    };
    assert_eq!(
        [Handling::TETRA_LEAGUE, Handling::MODERN].map(column_after_the_tap),
        [8, 7]
    );
}
