use blockfall::replay::*;
use blockfall::rules::Goal;

use super::*;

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
