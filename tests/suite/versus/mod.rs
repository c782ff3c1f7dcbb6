//! Matches: fairness, checksums and inboxes.

mod replays;

use std::time::Duration;

use blockfall::input::{Handling, Input, Session};
use blockfall::replay::{MatchSetup, Setup};
use blockfall::rules::{AttackTable, Goal, GravityCurve, KickTable, LockReset, RotationSystem};
use blockfall::versus::{Inbox, Match, Side};
use blockfall::*;
use proptest::prelude::*;

use crate::support::*;

const DROP: [Action; 1] = [Action::HardDrop];
const NOTHING: [Action; 0] = [];

static GENEROUS: AttackTable = AttackTable::GUIDELINE.with_clears(Spin::None, [0, 2, 3, 4, 5]);

fn duel(rules: Rules, handling: Handling) -> Match {
    Match::new([(); 2].map(|()| Session::new(game(rules, ""), handling)), 1)
}

/// The falling block rests where it clears two rows, which sends one.
fn set_up_double(game: &mut Tetris) {
    load(game, "#........./########../########..");
    put(game, BlockType::O, SPAWN, 8, 0);
}

#[derive(Clone, Debug)]
enum Step {
    Frames(u8, [Vec<Action>; 2]),
    Together(Vec<(Side, Input)>),
    Wait(Duration),
}

impl Step {
    fn play(&self, versus: &mut Match, events: &mut Vec<(Side, Event)>) {
        let mut hear = |side, event| events.push((side, event));
        match self {
            Self::Frames(count, buttons) => {
                (0..*count).for_each(|_| versus.frame_with(buttons.clone(), &mut hear))
            }
            Self::Together(inputs) => _ = versus.apply_together_with(inputs.clone(), hear),
            Self::Wait(time) => versus.update_with(*time, hear),
        }
    }
}

/// Narrow boards, on which chance clears rows, and every row that is cleared attacks.
fn setups() -> impl Strategy<Value = MatchSetup> {
    let player = (testing::any_rules(), testing::any_handlings(), 0..3u64).prop_map(
        |(rules, handling, seed)| {
            let rules = (rules.with_size(size(4, 30, 4)).with_attack(&GENEROUS))
                .with_opener_locks(0)
                .without_goal();
            Setup::new(rules, handling, seed)
        },
    );
    let messiness = prop::sample::select(&[0, 40, 100][..]);
    (player.clone(), player, any::<(bool, u64)>(), messiness).prop_map(
        |(left, right, (is_mirrored, seed), messiness)| {
            let right = if is_mirrored { left } else { right };
            MatchSetup::new([left, right], seed).with_messiness(messiness)
        },
    )
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let buttons = || prop::sample::subsequence(Action::ALL, 0..=3);
    let sides = prop::sample::select(&Side::BOTH[..]);
    let inputs = (sides, testing::inputs(size(4, 30, 4)));
    let both_drop = Side::BOTH.map(|side| (side, Input::Tap(Action::HardDrop)));
    let step = prop_oneof![
        4 => (1..20u8, [buttons(), buttons()]).prop_map(|(count, down)| Step::Frames(count, down)),
        2 => (1..20u8, buttons()).prop_map(|(count, down)| Step::Frames(count, [down.clone(), down])),
        2 => prop::collection::vec(inputs, 0..4).prop_map(Step::Together),
        1 => Just(Step::Together(both_drop.into())),
        2 => (0..900_000_000u64).prop_map(|nanos| Step::Wait(Duration::from_nanos(nanos))),
    ];
    prop::collection::vec(step, 20..80)
}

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

#[test]
fn all_that_decides_a_match_changes_its_checksum() {
    static OTHER_KICKS: RotationSystem =
        RotationSystem::SRS.with_kicks(BlockType::T, &KickTable::NONE);
    let rules = Rules::GUIDELINE.with_garbage_queue(1).unwrap();
    let players = || [(); 2].map(|()| Session::new(game(rules, ""), Handling::MODERN));
    let pressing = |side| {
        let mut versus = duel(rules, Handling::MODERN);
        versus.apply(side, Input::Press(Action::RotateHalf));
        versus
    };
    let checksums = [
        Match::new(players(), 1),
        Match::new(players(), 2),
        Match::new(players(), 1).with_messiness(1),
        duel(rules, Handling::RESPONSIVE),
        duel(rules.with_rotation(&OTHER_KICKS), Handling::MODERN),
        duel(rules.with_attack(&GENEROUS), Handling::MODERN),
        pressing(Side::Left),
        pressing(Side::Right),
    ]
    .map(|versus| versus.checksum());
    assert_eq!(std::collections::BTreeSet::from(checksums).len(), 8);
}

#[test]
fn a_match_s_checksum_is_the_same_in_every_release() {
    let mut versus = duel(Rules::GUIDELINE, Handling::MODERN).with_messiness(30);
    set_up_quad(&mut versus.player_mut(Side::Left).game);
    versus.frame([Some(Action::HardDrop), Some(Action::MoveLeft)]);
    assert_eq!(versus.checksum(), 10_022_553_472_627_362_877);
}

proptest! {
    #![proptest_config(config(20))]

    #[test]
    fn a_save_keeps_the_checksum(setup in setups(), steps in steps()) {
        let mut versus = setup.new_match();
        for step in &steps[..15] {
            step.play(&mut versus, &mut Vec::new());
        }
        let saved: save::SavedMatch = serde_json::from_str(&serde_json::to_string(&versus)?)?;
        let loaded = saved.restore(setup.players.each_ref().map(|player| &player.rules))?;
        prop_assert_eq!(loaded.checksum(), versus.checksum());
    }
}

#[test]
fn each_setting_changes_the_checksum_of_a_bare_game() {
    let changes = [
        "",
        "gravity=zero_gravity",
        "rotation=srs_plus",
        "scoring=classic",
        "attack=league",
        "soft_drop_base=1s",
        "steady_auto_repeat=true",
    ];
    let checksums =
        changes.map(|change| game(format!("guideline {change}").parse().unwrap(), "").checksum());
    assert_eq!(
        std::collections::BTreeSet::from(checksums).len(),
        changes.len()
    );
}

#[test]
fn games_with_different_clocks_are_not_equal() {
    for preset in [
        "classic",
        "guideline",
        "guideline goal=time:9s",
        "league",
        "nes",
        "tgm",
    ] {
        let young = game(
            format!("{preset} gravity=zero_gravity").parse().unwrap(),
            "",
        );
        let mut old = young.clone();
        old.update(ms(3000));
        assert!(
            young != old && young.checksum() != old.checksum(),
            "{preset}"
        );
    }
}

#[test]
fn an_inbox_keeps_what_the_queue_has_no_room_for() {
    let mut game = game(Rules::GUIDELINE.with_garbage_queue(2).unwrap(), "");
    let mut inbox = Inbox::new(5);
    inbox.receive([1, 0, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
    let mut delivered = Vec::new();
    while inbox.backlog() > 0 {
        let before = inbox.checksum();
        inbox.deliver_with(&mut game, |event| match event {
            Event::GarbageQueued { rows, .. } => delivered.push(rows),
            other => panic!("{other:?}"),
        });
        assert_ne!(inbox.checksum(), before);
        game.cancel_garbage(game.pending_garbage() as u32);
    }
    assert_eq!(delivered, [1, 2, 3, 4, 5, 6, 7, 8 + 9 + 10]);
}

#[test]
fn two_inboxes_by_hand_play_as_a_match_does() {
    for (setup, steps) in samples((setups(), steps()), 20) {
        let is_nes = setup
            .players
            .map(|player| player.handling.frames() == Some(input::Frames::Nes));
        if is_nes[0] != is_nes[1] {
            continue; // Only a match makes their frames equally long.
        }
        let mut versus = setup.new_match();
        let mut players = setup.players.map(|player| player.session());
        let mut inboxes = [(); 2].map(|()| Inbox::new(setup.seed).with_messiness(setup.messiness));
        for step in steps {
            let Step::Frames(count, buttons) = step else {
                continue;
            };
            for _ in 0..count {
                if versus.is_over() {
                    break;
                }
                versus.frame(buttons.clone());
                for (seat, player) in players.iter_mut().enumerate() {
                    player.frame_with(buttons[seat].clone(), |event| {
                        if let Event::Locked(lock) = event {
                            inboxes[1 - seat].receive(lock.packets());
                        }
                    });
                }
                for (player, inbox) in players.iter_mut().zip(&mut inboxes) {
                    inbox.deliver(&mut player.game);
                }
            }
        }
        assert_eq!(
            Side::BOTH.map(|side| versus.player(side)),
            players.each_ref()
        );
    }
}

#[test]
fn an_inbox_is_saved() {
    let mut inbox = Inbox::new(5).with_messiness(30);
    inbox.receive([4, 2]);
    let loaded: Inbox = serde_json::from_str(&serde_json::to_string(&inbox).unwrap()).unwrap();
    assert_eq!(loaded, inbox);
}

#[test]
fn in_a_room_too_an_attack_cancels_the_backlog() {
    let mut game = game(Rules::GUIDELINE.with_garbage_queue(1).unwrap(), "");
    let mut inbox = versus::Inbox::new(1).with_messiness(100);
    inbox.receive([2, 5]);
    inbox.deliver(&mut game);
    set_up_quad(&mut game);
    let lock = hard_drop(&mut game);
    inbox.deliver(&mut game);
    assert_eq!((lock.attack(), lock.sent()), (4, 0));
    assert_eq!((game.pending_garbage(), inbox.backlog()), (1, 2));
}
