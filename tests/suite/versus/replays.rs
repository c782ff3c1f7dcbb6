use blockfall::replay::*;
use blockfall::rules::FRAME;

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
