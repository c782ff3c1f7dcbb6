use blockfall::rules::{Goal, GravityCurve, LockReset};

use super::*;

fn pending(versus: &Match) -> [u64; 2] {
    Side::BOTH.map(|side| versus.player(side).game.pending_garbage())
}

fn both_drop() -> [(Side, Input); 2] {
    Side::BOTH.map(|side| (side, Input::Press(Action::HardDrop)))
}

#[test]
fn ending_in_one_frame_or_instant_is_a_draw() {
    for rules in [
        Rules::GUIDELINE,
        Rules::GUIDELINE.with_goal(Goal::Blocks(3)),
    ] {
        let mut by_frames = duel(rules, Handling::MODERN);
        let mut by_inputs = by_frames.clone();
        for _ in 0..40 {
            by_frames.frame([DROP; 2]);
            by_frames.frame([NOTHING; 2]);
            by_inputs.apply_together(Side::BOTH.map(|side| (side, Input::Tap(Action::HardDrop))));
        }
        for versus in [by_frames, by_inputs] {
            assert!(
                Side::BOTH
                    .iter()
                    .all(|&side| versus.player(side).game.is_over())
            );
            assert_eq!(versus.winner(), None);
        }
    }
}

#[test]
fn attacks_that_cross_both_arrive() {
    let mut start = duel(Rules::GUIDELINE, Handling::MODERN);
    for side in Side::BOTH {
        set_up_double(&mut start.player_mut(side).game);
    }
    let ways: [fn(&mut Match); 3] = [
        |versus| versus.frame([DROP; 2]),
        |versus| assert!(versus.apply_together(both_drop())),
        |versus| versus.update(ms(500)),
    ];
    for play in ways {
        let mut versus = start.clone();
        play(&mut versus);
        assert_eq!(pending(&versus), [1, 1]);
    }
}

#[test]
fn attacks_arrive_under_frame_handling_and_are_told_of() {
    for (rules, handling) in [(Rules::TGM, Handling::TGM), (Rules::NES, Handling::NES)] {
        let mut versus = duel(rules.with_attack(&AttackTable::GUIDELINE), handling);
        set_up_double(&mut versus.player_mut(Side::Left).game);
        let mut queued = Vec::new();
        for _ in 0..10 {
            versus.frame_with([Some(Action::MoveDown), None], |side, event| {
                if let Event::GarbageQueued { rows, .. } = event {
                    queued.push((side, rows));
                }
            });
        }
        assert_eq!((pending(&versus), queued), ([0, 1], vec![(Side::Right, 1)]));
    }
}

#[test]
fn one_side_cannot_restart() {
    let mut versus = duel(Rules::GUIDELINE, Handling::MODERN);
    versus.frame([DROP; 2]);
    let before = versus.clone();
    assert!(!versus.apply(Side::Left, Input::Restart));
    assert_eq!(versus, before);
}

#[test]
fn the_longest_update_returns_under_every_handling() {
    let resting = Rules::TGM.with_endless_lock_delay(true);
    let floating = Rules::NES.with_gravity(&GravityCurve::ZERO_GRAVITY);
    for handling in [Handling::TGM, Handling::NES, Handling::TETRA_LEAGUE] {
        for rules in [resting, floating] {
            let rules = rules.with_lock_delay(ms(500), LockReset::Step).unwrap();
            let mut versus = duel(rules.with_endless_lock_delay(true), handling);
            versus.apply(Side::Left, Input::Press(Action::MoveLeft));
            versus.update(Duration::MAX);
            let game = &versus.player(Side::Right).game;
            assert!(game.is_over() || game.elapsed() > Duration::from_secs(1 << 31));
        }
    }
}

#[test]
fn the_longest_update_returns_from_a_match_that_nobody_can_lose() {
    // On four columns, each I that this deals clears its row.
    let rules: Rules = "classic size=4x4+2 random_spawn_state=false rotation=srs start_level=20"
        .parse()
        .unwrap();
    let player = || {
        let lines_only = Cycle::of(&[u32::MAX / 7 * 4 + 9]);
        Session::new(Tetris::with_rules(rules, lines_only), Handling::MODERN)
    };
    let mut versus = Match::new([player(), player()], 1);
    versus.update(Duration::MAX);
    assert!(!versus.is_over() && versus.player(Side::Left).game.lines() > 1000);
}

#[test]
fn a_backlog_that_the_host_made_room_for_does_not_wait_for_a_split() {
    let rules = Rules::TETRA_LEAGUE.with_garbage_queue(1).unwrap();
    let mut whole = duel(rules, Handling::MODERN);
    for _ in 0..2 {
        set_up_quad(&mut whole.player_mut(Side::Left).game);
        whole.apply(Side::Left, Input::Tap(Action::HardDrop));
    }
    assert!(whole.backlog(Side::Right) > 0);
    let right = &mut whole.player_mut(Side::Right).game;
    right.cancel_garbage(right.pending_garbage() as u32);
    let mut split = whole.clone();
    whole.update(ms(200));
    split.update(ms(50));
    split.update(ms(150));
    assert_eq!((whole.backlog(Side::Right), &whole), (0, &split));
}

#[test]
fn timed_events_carry_the_clock() {
    let mut versus = duel(Rules::GUIDELINE, Handling::MODERN);
    set_up_double(&mut versus.player_mut(Side::Left).game);
    let mut heard = Vec::new();
    versus.update_timed(ms(600), |side, time, event| match event {
        Event::Locked(_) | Event::GarbageQueued { .. } => heard.push((side, time)),
        _ => {}
    });
    assert_eq!(heard, [(Side::Left, ms(500)), (Side::Right, ms(500))]);
}

fn swapped(step: &Step) -> Step {
    match step.clone() {
        Step::Frames(count, [left, right]) => Step::Frames(count, [right, left]),
        Step::Together(inputs) => {
            let mut inputs = Vec::from_iter(inputs.iter().map(|&(side, it)| (side.other(), it)));
            // Each side's own order stays, and the other side now tends to come first.
            inputs.sort_by_key(|input| input.0 == Side::Right);
            Step::Together(inputs)
        }
        wait => wait,
    }
}

fn events_of_side(events: &[(Side, Event)], side: Side) -> Vec<Event> {
    let own = events.iter().filter(|event| event.0 == side);
    own.map(|event| event.1).collect()
}

#[test]
fn swapping_the_players_swaps_the_result() {
    let (mut attacks, mut wins) = (0, 0);
    for (setup, steps) in samples((setups(), steps()), config(60).cases as usize) {
        let mut mirror_setup = setup;
        mirror_setup.players.reverse();
        let (mut versus, mut mirror) = (setup.new_match(), mirror_setup.new_match());
        let (mut events, mut mirror_events) = (Vec::new(), Vec::new());
        for step in &steps {
            step.play(&mut versus, &mut events);
            swapped(step).play(&mut mirror, &mut mirror_events);
        }
        assert_eq!(versus.winner(), mirror.winner().map(Side::other));
        for side in Side::BOTH {
            assert_eq!(versus.player(side), mirror.player(side.other()));
            assert_eq!(versus.backlog(side), mirror.backlog(side.other()));
            assert_eq!(
                events_of_side(&events, side),
                events_of_side(&mirror_events, side.other())
            );
        }
        attacks += locks(&events_of_side(&events, Side::Left))
            .iter()
            .filter(|lock| lock.sent() > 0)
            .count();
        wins += u32::from(versus.winner().is_some());
    }
    assert!(attacks > 20 && wins > 10, "{attacks} attacks, {wins} wins");
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn time_splits_with_its_events(setup in setups(), steps in steps(), share in 0..=100u32) {
        let (mut whole, mut split) = (setup.new_match(), setup.new_match());
        let (mut events, mut split_events) = (Vec::new(), Vec::new());
        for step in &steps {
            step.play(&mut whole, &mut events);
            match *step {
                Step::Wait(time) => [time * share / 100, time - time * share / 100]
                    .into_iter()
                    .for_each(|part| Step::Wait(part).play(&mut split, &mut split_events)),
                _ => step.play(&mut split, &mut split_events),
            }
            prop_assert_eq!(whole.checksum(), split.checksum());
        }
        prop_assert_eq!(events, split_events);
    }
}

#[test]
fn an_attack_cancels_all_that_waits_under_every_preset() {
    let perfect_clear = |versus: &mut Match, side| {
        let game = &mut versus.player_mut(side).game;
        load(game, "######....");
        put(game, BlockType::I, SPAWN, 6, 0);
        let bar = game.block().unwrap();
        assert!(versus.apply(side, Input::Place(bar, Spin::None)));
    };
    let waiting = |versus: &Match| {
        Side::BOTH.map(|side| versus.player(side).game.pending_garbage() + versus.backlog(side))
    };
    for preset in [
        "classic",
        "guideline",
        "nes",
        "tgm",
        "league opener_locks=0 garbage_queue=1",
    ] {
        let mut versus = duel(preset.parse().unwrap(), Handling::MODERN).with_messiness(100);
        perfect_clear(&mut versus, Side::Left);
        assert!(versus.backlog(Side::Right) > 0, "{preset}");
        perfect_clear(&mut versus, Side::Right);
        assert_eq!(waiting(&versus), [0, 0], "{preset}");
    }
}

#[test]
fn a_race_against_time_is_a_draw_whatever_frames_each_side_plays() {
    let rules: Rules = "nes gravity=zero_gravity goal=time:120s".parse().unwrap();
    for other in [Handling::MODERN, Handling::TGM, Handling::NES] {
        let players =
            [Handling::NES, other].map(|handling| Session::new(game(rules, ""), handling));
        let mut versus = Match::new(players, 1);
        while !versus.is_over() {
            versus.frame([NOTHING; 2]);
        }
        let clocks = Side::BOTH.map(|side| versus.player(side).game.elapsed());
        assert_eq!((versus.winner(), clocks), (None, [ms(120_000); 2]));
    }
}

#[test]
fn of_two_top_outs_that_are_applied_in_turn_the_first_loses() {
    let mut versus = duel(Rules::CLASSIC, Handling::MODERN);
    while !versus.is_over() {
        _ = Side::BOTH.map(|side| versus.apply(side, Input::Tap(Action::HardDrop)));
    }
    assert_eq!(versus.winner(), Some(Side::Right));
}
