//! Replays of matches, and the terms under which a server checks any replay.

use blockfall::replay::*;
use blockfall::rules::{FRAME, Goal};

use super::*;

fn record(recorder: &mut MatchRecorder<String>, step: &Step) {
    match step {
        Step::Frames(count, buttons) => (0..*count).for_each(|_| recorder.frame(buttons.clone())),
        Step::Together(inputs) => _ = recorder.apply_together(inputs.clone()),
        Step::Wait(time) => recorder.update(*time),
    }
}

fn short_recording() -> String {
    let player = Setup::new(Rules::CLASSIC, Handling::MODERN, 7);
    let setup = MatchSetup::new([player; 2], 9).with_messiness(30);
    let mut recorder = MatchRecorder::new(setup, String::new());
    (0..300).for_each(|_| recorder.frame([vec![Action::MoveLeft, Action::Rotate], vec![]]));
    recorder.update(ms(5));
    recorder.apply_together(Side::BOTH.map(|side| (side, Input::Tap(Action::HardDrop))));
    recorder.finish().unwrap()
}

#[test]
fn the_text_has_a_line_for_each_run_of_frames_and_each_instant() {
    let text = short_recording();
    let timed = text.lines().skip_while(|line| !line.starts_with("holes"));
    assert_eq!(
        Vec::from_iter(timed.take(4)),
        [
            "holes 9 30",
            "0 frames 255 left+turn none",
            "4250000085 frames 45 left+turn none",
            "5005000100 left: tap drop right: tap drop",
        ]
    );
    let messy = format!("\u{FEFF}{}\r\n\r\n", text.replace('\n', "  \r\n"));
    assert!(MatchReplay::parse(&messy).unwrap().verify().is_ok());
}

#[test]
fn a_stored_match_plays() {
    let text = include_str!("../../data/match_v1.txt");
    let end = MatchReplay::parse(text).unwrap().verify().unwrap();
    let games = Side::BOTH.map(|side| &end.player(side).game);
    assert_eq!(*games[0].rules(), Rules::TGM.with_hold(true));
    assert_eq!(games.map(|game| game.lines()), [0, 4]);
}

#[test]
fn damage_is_named() {
    let text = short_recording();
    let verdict = |from: &str, to: &str| {
        assert!(text.contains(from));
        let verdict = MatchReplay::parse(&text.replacen(from, to, 1)).and_then(|it| it.verify());
        verdict.unwrap_err().to_string()
    };
    for (from, to, complaint) in [
        (
            "frames 255",
            "frames 256",
            "\"256\" is not a count of 1 to 255 frames",
        ),
        ("frames 45", "frames 46", "the time goes backward"),
        (
            "left+turn none",
            "left+ none",
            "\"left+\" is not a list of buttons",
        ),
        (
            "left+turn none",
            "left+turn",
            "a list of buttons is missing",
        ),
        ("right: tap", "up: tap", "\"up:\" is not a side"),
        ("right: tap drop", "right:", "an input is missing"),
        (
            "holes 9 30",
            "holes 9 300",
            "\"300\" is not a whole number in range",
        ),
        (
            "holes 9 30",
            "holes 8 30",
            "the match does not end as recorded",
        ),
        ("right: tap drop", "", "the match does not end as recorded"),
        ("blockfall-match 2", "blockfall-match 9", "version \"9\""),
    ] {
        assert!(
            verdict(from, to).contains(complaint),
            "{}",
            verdict(from, to)
        );
    }
    let cut = &text[..text.find("end").unwrap()];
    assert!(
        MatchReplay::parse(cut)
            .unwrap_err()
            .to_string()
            .contains("cut short")
    );
}

#[test]
fn each_kind_of_replay_knows_the_other() {
    let setup = Setup::new(Rules::CLASSIC, Handling::MODERN, 7);
    let single = Recorder::new(setup, String::new()).finish().unwrap();
    assert_eq!(
        MatchReplay::parse(&single).err(),
        Some(ReplayError::OfOneGame)
    );
    assert_eq!(
        Replay::parse(&short_recording()).err(),
        Some(ReplayError::OfAMatch)
    );
}

#[test]
fn a_playback_outlives_its_text_once_it_owns_it() {
    let mut playback: MatchPlayback<'static, String> = {
        let text = short_recording();
        let mut playback = MatchReplay::parse(&text).unwrap().play();
        playback.update(FRAME / 4);
        playback.into_owned()
    };
    assert_eq!(playback.time_until_next(), Some(FRAME - FRAME / 4));
    while let Some(time) = playback.time_until_next() {
        playback.update(time);
    }
    assert!(playback.has_ended() && playback.time() == playback.length());
    assert_eq!(
        playback.versus().player(Side::Right).game.blocks_locked(),
        1
    );
}

#[test]
fn frames_that_a_full_clock_has_no_room_for_are_not_played() {
    let still = Rules::GUIDELINE.with_gravity(&rules::GravityCurve::ZERO_GRAVITY);
    let player = Setup::new(still, Handling::MODERN, 7);
    let mut recorder = MatchRecorder::new(MatchSetup::new([player; 2], 9), String::new());
    for _ in 0..6 {
        recorder.update(Duration::MAX);
        recorder.frame([DROP; 2]);
        recorder.frame([NOTHING; 2]);
    }
    let text = recorder.finish().unwrap();
    let end = MatchReplay::parse(&text).unwrap().verify().unwrap();
    assert_eq!(end.player(Side::Left).game.blocks_locked(), 4);
}

#[test]
fn a_recorder_accepts_what_its_match_does() {
    let player = Setup::new(Rules::CLASSIC, Handling::MODERN, 7);
    let mut recorder = MatchRecorder::new(MatchSetup::new([player; 2], 9), String::new());
    assert!(recorder.apply_together([]) && !recorder.apply(Side::Left, Input::Restart));
    recorder.update(Duration::MAX);
    assert!(!recorder.apply(Side::Left, Input::Press(Action::Hold)));
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn a_recorded_match_plays_back_and_seeks(setup in setups(), steps in steps(), cuts in any::<[u8; 3]>()) {
        let mut recorder = MatchRecorder::new(setup, String::new());
        let (mut versus, mut events) = (setup.new_match(), Vec::new());
        for step in &steps {
            record(&mut recorder, step);
            step.play(&mut versus, &mut events);
        }
        prop_assert_eq!(recorder.versus(), &versus);
        let text = recorder.finish()?;
        let replay = MatchReplay::parse_with_tables(&text, setup.players.each_ref().map(|it| &it.rules))?;
        prop_assert_eq!(replay.setup(), &setup);
        prop_assert_eq!(&replay.verify()?, &versus);

        let (mut watched, mut seen) = (replay.play(), Vec::new());
        while !watched.has_ended() {
            watched.update_with(ms(37), |side, event| seen.push((side, event)));
        }
        prop_assert_eq!(seen, events);
        for time in cuts.map(|cut| replay.length() * cut.into() / 255) {
            let mut fresh = replay.play();
            fresh.seek(time).unwrap();
            watched.seek(time).unwrap();
            prop_assert_eq!((watched.time(), watched.versus()), (time, fresh.versus()));
        }
    }
}

const SPRINT: Rules = Rules::GUIDELINE.with_goal(Goal::Lines(2));

fn verdict(
    setup: Setup,
    terms: Terms,
    play: impl FnOnce(&mut Recorder<String>),
) -> Result<Session, ReplayError> {
    let mut recorder = Recorder::new(setup, String::new());
    play(&mut recorder);
    Replay::parse(&recorder.finish().unwrap())?.verify_under(&terms)
}

fn setup() -> Setup {
    Setup::new(SPRINT, Handling::MODERN, 7)
}

#[test]
fn an_honest_game_gives_its_time() {
    let terms = Terms::new(SPRINT, 7);
    let session = verdict(setup(), terms, |recorder| {
        let bot = bot::Bot::default();
        while let Some(action) = bot.next_action(&recorder.session().game) {
            recorder.apply(Input::Press(action));
            recorder.apply(Input::Release(action));
            recorder.update(ms(50));
        }
        // Time after the win is not the game's.
        recorder.update(ms(60_000));
    });
    let game = session.unwrap().game;
    assert!(game.is_won() && (ms(500)..ms(20_000)).contains(&game.elapsed()));
}

#[test]
fn only_buttons_are_allowed() {
    let ghost = setup().session().game.ghost().unwrap();
    for input in [
        Input::Place(ghost, Spin::None),
        Input::Edit(Edit::RaiseRow { cells: 0x3FF }),
        Input::Garbage { rows: 1, hole: 0 },
        Input::Restart,
    ] {
        let refusal = verdict(setup(), Terms::new(SPRINT, 7), |recorder| {
            recorder.update(ms(30));
            recorder.apply(input);
        });
        assert_eq!(
            refusal.err(),
            Some(ReplayError::NotAButton { time: ms(30) })
        );
    }
    let tap = |recorder: &mut Recorder<_>| _ = recorder.apply(Input::Tap(Action::MoveLeft));
    assert!(verdict(setup(), Terms::new(SPRINT, 7), tap).is_ok());
    let by_frames = Setup::new(SPRINT, Handling::TGM, 7);
    let terms = Terms::new(SPRINT, 7).with_handling(Handling::TGM);
    assert!(verdict(by_frames, terms, |_| {}).is_ok() && verdict(by_frames, terms, tap).is_err());
}

#[test]
fn each_term_is_held_to_its_limit() {
    let terms = Terms::new(SPRINT, 7);
    let refusal = |terms| {
        let play = |recorder: &mut Recorder<_>| {
            recorder.apply(Input::Press(Action::Rotate));
            recorder.update(ms(2000));
            recorder.apply(Input::Release(Action::Rotate));
        };
        verdict(setup(), terms, play).err().map(|it| it.to_string())
    };
    let exact = terms.with_max_length(ms(2000)).with_max_inputs(2);
    assert_eq!(refusal(exact.with_handling(Handling::MODERN)), None);
    for (terms, cause) in [
        (Terms::new(SPRINT.with_hold(false), 7), "required rules"),
        (Terms::new(SPRINT, 8), "required seed"),
        (
            terms.with_handling(Handling::TGM),
            "handling that is allowed",
        ),
        (terms.with_max_length(ms(1999)), "longer than 1999 ms"),
        (terms.with_max_inputs(1), "more than 1 inputs"),
    ] {
        assert!(refusal(terms).unwrap().contains(cause), "{cause}");
    }
}

#[test]
fn both_players_of_a_match_are_held_to_the_terms() {
    let terms = Terms::new(SPRINT, 7);
    let refusal = |players, terms: Terms, input| {
        let mut recorder = MatchRecorder::new(MatchSetup::new(players, 7), String::new());
        recorder.frame([DROP; 2]);
        recorder.apply(Side::Right, input);
        let text = recorder.finish().unwrap();
        MatchReplay::parse(&text)
            .unwrap()
            .verify_under(&terms)
            .err()
    };
    let (press, fair) = (Input::Press(Action::Hold), [setup(); 2]);
    let eased = Setup::new(Rules::GUIDELINE, Handling::MODERN, 7);
    assert_eq!(refusal(fair, terms.with_max_inputs(2), press), None);
    assert_eq!(
        refusal([setup(), eased], terms, press),
        Some(ReplayError::OtherRules)
    );
    assert_eq!(
        refusal(fair, terms.with_max_inputs(1), press),
        Some(ReplayError::TooManyInputs { limit: 1 })
    );
    assert_eq!(
        refusal(fair, terms, Input::Garbage { rows: 1, hole: 0 }),
        Some(ReplayError::NotAButton { time: rules::FRAME })
    );
}

#[test]
fn a_player_cannot_choose_the_gravity_of_frames_or_the_holes() {
    let terms = Terms::new(SPRINT, 7);
    let by_frames = Setup::new(SPRINT, Handling::NES, 7);
    assert_eq!(
        verdict(by_frames, terms, |_| {}).err(),
        Some(ReplayError::OtherHandling)
    );

    let refusal = |seed, terms| {
        let holes = MatchSetup::new([setup(); 2], seed).with_messiness(30);
        let text = MatchRecorder::new(holes, String::new()).finish().unwrap();
        MatchReplay::parse(&text)
            .unwrap()
            .verify_under(&terms)
            .err()
    };
    assert_eq!(refusal(7, terms.with_messiness(30)), None);
    assert_eq!(
        refusal(8, terms.with_messiness(30)),
        Some(ReplayError::OtherSeed)
    );
    assert_eq!(refusal(7, terms), Some(ReplayError::OtherRules));
}

#[test]
fn rules_that_are_played_by_frames_require_their_handling() {
    let instant: Handling = "modern das=0 arr=0".parse().unwrap();
    for (rules, own) in [
        (Rules::NES, Handling::NES),
        (Rules::TGM.with_hold(true), Handling::TGM),
    ] {
        let refusal =
            |handling| verdict(Setup::new(rules, handling, 7), Terms::new(rules, 7), |_| {}).err();
        assert_eq!(refusal(own), None);
        for other in [instant, own.with_das(ms(17)).unwrap()] {
            assert_eq!(refusal(other), Some(ReplayError::OtherHandling));
        }
    }
    let league = Setup::new(Rules::TETRA_LEAGUE, instant, 7);
    assert!(verdict(league, Terms::new(league.rules, 7), |_| {}).is_ok());
}

#[test]
fn presses_have_a_limit_in_any_one_second() {
    let terms = Terms::new(SPRINT, 7);
    let refusal = |terms, input, pause| {
        let play = |recorder: &mut Recorder<_>| {
            recorder.update(ms(700));
            for _ in 0..101 {
                recorder.apply(input);
                recorder.apply(Input::Release(Action::Rotate));
                recorder.update(pause);
            }
        };
        verdict(setup(), terms, play).err()
    };
    let too_fast = ReplayError::TooFast {
        time: ms(700),
        limit: 100,
    };
    for input in [Input::Press(Action::Rotate), Input::Tap(Action::Rotate)] {
        assert_eq!(refusal(terms, input, ms(10)), None);
        assert_eq!(refusal(terms, input, ms(10) - NANO), Some(too_fast));
        assert_eq!(refusal(terms, input, ms(0)), Some(too_fast));
        assert_eq!(
            refusal(terms.with_max_presses_per_second(101), input, ms(0)),
            None
        );
    }
    assert_eq!(
        too_fast.to_string(),
        "the replay has more than 100 presses in the second from 700 ms"
    );
}

#[test]
fn the_presses_in_a_match_s_frames_count_too() {
    let refusal = |buttons: &[Action]| {
        let mut recorder = MatchRecorder::new(MatchSetup::new([setup(); 2], 7), String::new());
        for _ in 0..60 {
            recorder.frame([vec![], buttons.to_vec()]);
            recorder.frame([NOTHING; 2]);
        }
        let text = recorder.finish().unwrap();
        let replay = MatchReplay::parse(&text).unwrap();
        let counts = Side::BOTH.map(|side| replay.inputs(side).count());
        assert_eq!(counts, [0, 120 * buttons.len()]);
        replay.verify_under(&Terms::new(SPRINT, 7)).err()
    };
    let buttons = [
        Action::MoveLeft,
        Action::MoveRight,
        Action::Rotate,
        Action::RotateBack,
    ];
    assert_eq!(refusal(&buttons[..3]), None);
    assert!(matches!(
        refusal(&buttons),
        Some(ReplayError::TooFast { .. })
    ));
}

#[test]
fn a_stranger_s_file_is_refused_at_a_limit_of_work() {
    let rules = "rules classic size=14x40+0 gravity=tgm lock_delay=4s entry_delay=4s";
    let player = format!("{rules}\nhandling modern frames=tgm\nseed 1\n");
    let restarts: String = (1..=3000u64)
        .map(|count| format!("{} restart\n", count * 1_000_000_000_000))
        .collect();
    let text = format!("blockfall-replay 3\n{player}{restarts}end 3000000000000000 0 0 0\n");
    let replay = Replay::parse(&text).unwrap();
    assert_eq!(
        replay.verify().unwrap_err().to_string(),
        "playing the replay takes more than the limit of 10000000 steps"
    );

    let too_many = Err(ReplayError::TooManySteps { limit: 10_000 });
    let mut playback = replay.with_max_steps(10_000).play();
    assert_eq!(playback.seek(ms(5000)), Ok(()));
    let before = playback.session().clone();
    assert_eq!(playback.seek(Duration::MAX), too_many);
    assert_eq!((playback.time(), playback.session()), (ms(5000), &before));

    for lines in [
        String::new(),
        "0 left: tap turn\n".repeat(1000),
        format!("0{}\n", " left: tap turn".repeat(1000)),
    ] {
        let end: u64 = if lines.is_empty() { 1 << 50 } else { 0 };
        let text = format!("blockfall-match 1\n{player}{player}holes 1 0\n{lines}end {end} 0\n");
        let replay = MatchReplay::parse(&text).unwrap().with_max_steps(10_000);
        assert_eq!(replay.play().seek(Duration::MAX), too_many);
    }
}
