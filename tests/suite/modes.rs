//! A game of one's own: modes, breaks, gravity as a time, and events for a display.

use std::time::Duration;

use blockfall::input::{Handling, Input, Session};
use blockfall::mode::{Mode, ModeSession};
use blockfall::replay::{ModeReplay, Recorder, Replay, ReplayError, Setup, Terms};
use blockfall::rules::{GravityCurve, ScoreTable};
use blockfall::save::SavedModeSession;
use blockfall::testing::{self, Scripts, Step};
use blockfall::*;
use proptest::prelude::*;
use serde::{Deserialize, Serialize};

use crate::calls::host::screen::Screen;
use crate::support::*;

const SETUP: Setup = Setup::new(Rules::GUIDELINE, Handling::MODERN, 7);
const DROP: Input = Input::Tap(Action::HardDrop);

/// Each lock earns a charge, and each command makes one of the changes that the manual lists.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Tricks {
    charges: u32,
    events: u32,
    next_point: Duration,
}

impl Mode for Tricks {
    fn start(_: &mut Tetris) -> Self {
        Self::default()
    }

    fn react(&mut self, game: &mut Tetris, events: &[Event]) {
        self.events += events.len() as u32;
        let locks = events
            .iter()
            .filter(|event| matches!(event, Event::Locked(_)));
        self.charges += locks.count() as u32;
        if game.elapsed() >= self.next_point {
            self.next_point += ms(730);
            game.add_points(1);
        }
    }

    fn command(&mut self, game: &mut Tetris, command: u32) -> bool {
        let Some(left) = self.charges.checked_sub(1) else {
            return false;
        };
        self.charges = left;
        match (command % 10 + game.blocks_locked()) % 10 {
            0 => _ = game.move_block(game.rules().spawn(BlockType::I)),
            1 => _ = game.set_rules(game.rules().with_time_per_row(ms(40)).unwrap()),
            2 => _ = game.raise_garbage(2, 0),
            3 => _ = game.edit(Edit::RemoveRow { y: 3 }),
            4 => game.set_held(Some(BlockType::T)),
            5 => _ = game.hard_drop(),
            6 => _ = game.script_blocks(&[BlockType::O], AfterScript::Deal),
            7 => game.set_level(500),
            8 => game.end(),
            _ => _ = (game.load_stack(""), game.revive()),
        }
        true
    }

    fn time_until_next(&self, game: &Tetris) -> Option<Duration> {
        self.next_point.checked_sub(game.elapsed())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Counter<const STEP: u32>(u32);

impl<const STEP: u32> Mode for Counter<STEP> {
    fn start(_: &mut Tetris) -> Self {
        Self(0)
    }

    fn react(&mut self, _: &mut Tetris, events: &[Event]) {
        self.0 += STEP * events.len() as u32;
    }
}

/// Inputs and the time after each, under any settings.
fn plays() -> impl Strategy<Value = (Setup, Vec<(Input, Duration)>)> {
    let input = prop_oneof![
        8 => testing::inputs(Size::CLASSIC),
        4 => Just(DROP),
        4 => any::<u32>().prop_map(Input::Command),
        1 => Just(Input::Restart),
    ];
    let wait = prop_oneof![Just(Duration::ZERO), (0..900u64).prop_map(ms)];
    let setup = (testing::any_rules(), testing::any_handlings());
    let setup = setup.prop_map(|(rules, handling)| Setup::new(rules, handling, 1));
    (setup, prop::collection::vec((input, wait), 0..40))
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn a_mode_plays_the_same_however_it_is_timed_saved_or_recorded((setup, turns) in plays()) {
        let mut live = ModeSession::<Tricks>::new(setup.session());
        let mut recorder = Recorder::with_mode::<Tricks>(setup, String::new());
        let mut screen = Screen::of(live.as_ref());
        let mut events = Vec::new();
        for (input, wait) in turns {
            let heard = events.len();
            prop_assert_eq!(live.apply_with(input, |event| events.push(event)), recorder.apply(input));
            for part in [wait / 3, wait - wait / 3] {
                live.update_with(part, |event| events.push(event));
            }
            events[heard..].iter().for_each(|&event| screen.hear(event));
            prop_assert_eq!(&screen, &Screen::truth(live.as_ref()));

            let saved: SavedModeSession<Tricks> = serde_json::from_str(&serde_json::to_string(&live)?)?;
            prop_assert_eq!(&saved.restore(&setup.rules)?, &live);
            recorder.update(wait);
        }
        let text = recorder.finish()?;
        let replay = ModeReplay::<Tricks>::parse_with_tables(&text, &setup.rules)?;
        prop_assert_eq!(&replay.verify()?, &live);
        prop_assert_eq!(Recorder::resume(&replay, String::new())?.finish()?, text.as_str());
        let mut watched = Vec::new();
        replay.play().update_with(Duration::MAX, |event| watched.push(event));
        prop_assert_eq!(watched, events);
    }

    #[test]
    fn a_mode_hears_every_event_and_changes_nothing_by_being_there((setup, turns) in plays()) {
        let mut plain = setup.session();
        let mut counted = ModeSession::<Counter<1>>::new(setup.session());
        let mut count = 0;
        for (input, wait) in turns.into_iter().filter(|turn| turn.0 != Input::Restart) {
            plain.apply_with(input, |_| count += 1);
            plain.update_with(wait, |_| count += 1);
            counted.apply(input);
            counted.update(wait);
        }
        prop_assert_eq!((counted.session(), counted.mode().0), (&plain, count));
    }

    #[test]
    fn releasing_all_leaves_no_button_down_and_moves_nothing((setup, turns) in plays()) {
        let mut session = setup.session();
        for (input, wait) in turns {
            session.apply(input);
            session.update(wait);
            let mut released = session.clone();
            released.release_all();
            prop_assert!(Action::ALL.iter().all(|&button| !released.driver.is_held(button)));
            let look = |game: &Tetris| (game.block(), game.elapsed(), game.blocks_locked());
            prop_assert_eq!(look(&released.game), look(&session.game));
        }
    }
}

#[test]
fn an_instant_of_very_many_events_is_heard_whole() {
    let rules = "tgm size=10x40+0 gravity=0.1ms entry_delay=0 hard_drop=true"
        .parse()
        .unwrap();
    let session = Session::new(Tetris::with_rules_and_seed(rules, 1), Handling::MODERN);
    let (mut counted, mut count) = (ModeSession::<Counter<1>>::new(session), 0);
    counted.apply_with(DROP, |_| count += 1);
    assert!(count > 32 && counted.mode().0 == count, "{count}");
}

#[test]
fn a_mode_plays_by_frames_as_its_recording_does() {
    let setup = Setup::new(Rules::TGM, Handling::TGM, 3);
    let mut live = ModeSession::<Tricks>::new(setup.session());
    let mut recorder = Recorder::with_mode::<Tricks>(setup, String::new());
    let mut plain = setup.session();
    for frame in 0..600 {
        let button = [Action::MoveDown, Action::MoveLeft, Action::Rotate][frame / 23 % 3];
        live.frame([button]);
        recorder.frame([button]);
        plain.frame([button]);
    }
    let game = &live.session().game;
    assert!(game.blocks_locked() > 2 && game.board() == plain.game.board());
    assert_eq!(game.score(), plain.game.score() + 14, "a point each 730 ms");
    let text = recorder.finish().unwrap();
    let replay = ModeReplay::<Tricks>::parse(&text).unwrap();
    assert_eq!(replay.verify_under(&Terms::new(Rules::TGM, 3)), Ok(live));
}

#[test]
fn a_forged_power_up_has_no_effect_or_is_refused() {
    let mut recorder = Recorder::with_mode::<Tricks>(SETUP, String::new());
    recorder.update(ms(100));
    recorder.apply(DROP);
    recorder.update(ms(100));
    let text = recorder.finish().unwrap();
    let verdict = |from: &str, to: &str| {
        let forged = text.replace(from, to);
        ModeReplay::<Tricks>::parse(&forged)?.verify_under(&Terms::new(Rules::GUIDELINE, 7))
    };
    assert_eq!(
        verdict("seed 7\n", "seed 7\n0 command 1\n"),
        verdict("", "")
    );
    let earned = verdict("tap drop\n", "tap drop\n100000000 command 1\n");
    assert!(matches!(earned, Err(ReplayError::WrongEnding { .. })));
    let flood = verdict(
        "seed 7\n",
        &format!("seed 7\n{}", "0 command 1\n".repeat(101)),
    );
    assert!(matches!(flood, Err(ReplayError::TooFast { .. })));
}

#[test]
fn data_that_is_opened_with_another_mode_names_its_own() {
    let of_tricks = Recorder::with_mode::<Tricks>(SETUP, String::new())
        .finish()
        .unwrap();
    let plain = Recorder::new(SETUP, String::new()).finish().unwrap();
    let errors = [
        Replay::parse(&of_tricks).unwrap_err(),
        ModeReplay::<Counter<2>>::parse(&of_tricks).unwrap_err(),
        ModeReplay::<Tricks>::parse(&plain).unwrap_err(),
    ];
    assert_eq!(
        errors.map(|error| error.to_string()),
        [
            r#"the replay is of the mode "Tricks", and was opened without it"#,
            r#"the replay is of the mode "Tricks", not "Counter<2>""#,
            r#"the replay has no mode, and was opened with the mode "Tricks""#,
        ]
    );
    let save = serde_json::to_string(&ModeSession::<Counter<1>>::new(SETUP.session())).unwrap();
    let error = serde_json::from_str::<ModeSession<Counter<2>>>(&save).unwrap_err();
    assert!(
        error.to_string().contains(r#"another mode, "Counter<1>""#),
        "{error}"
    );
}

#[test]
fn a_restart_goes_back_to_the_first_rules_even_after_a_save() {
    static MINE: ScoreTable = ScoreTable::GUIDELINE.with_combo(75);
    let rules = Rules::GUIDELINE.with_scoring(&MINE);
    let mut live = ModeSession::<Tricks>::new(Setup::new(rules, Handling::MODERN, 1).session());
    assert!(live.apply(DROP) && live.apply(Input::Command(0)));
    assert_eq!(live.session().game.rules().time_per_row(1), Some(ms(40)));
    let mut buffer = [0; 2048];
    let bytes = postcard::to_slice(&live, &mut buffer).unwrap();
    let saved: SavedModeSession<Tricks> = postcard::from_bytes(bytes).unwrap();
    let mut loaded = saved.restore(&rules).unwrap();
    loaded.apply(Input::Restart);
    assert_eq!(
        (*loaded.session().game.rules(), loaded.mode().events),
        (rules, 0)
    );
}

#[test]
fn a_mode_that_never_ends_cannot_keep_a_server_busy() {
    #[derive(Clone, Debug, PartialEq)]
    struct Restless;

    impl Mode for Restless {
        fn start(_: &mut Tetris) -> Self {
            Self
        }

        fn react(&mut self, _: &mut Tetris, _: &[Event]) {}

        fn time_until_next(&self, _: &Tetris) -> Option<Duration> {
            Some(NANO)
        }
    }

    let text = Recorder::with_mode::<Restless>(SETUP, String::new())
        .finish()
        .unwrap();
    let text = text.replace("end 0", "end 1000000000");
    let replay = ModeReplay::<Restless>::parse(&text)
        .unwrap()
        .with_max_steps(5000);
    assert_eq!(
        replay.verify(),
        Err(ReplayError::TooManySteps { limit: 5000 })
    );
}

#[test]
fn scripts_give_commands_to_a_mode_and_only_to_a_mode() {
    let is_command = |step: &Step| matches!(step, Step::Input(Input::Command(_)));
    let scripts = Scripts::under(Rules::GUIDELINE).with_length(60..=60);
    let plain = samples(scripts.clone(), 4);
    assert!(
        !plain
            .iter()
            .any(|script| script.steps.iter().any(is_command))
    );
    let of_tricks = samples(scripts.with_mode::<Tricks>(), 4);
    assert!(
        of_tricks
            .iter()
            .any(|script| script.steps.iter().any(is_command))
    );
    of_tricks.iter().try_for_each(testing::check_all).unwrap();
}

#[test]
fn a_recording_goes_on_after_a_break_with_no_button_down() {
    let mut whole = Recorder::new(SETUP, String::new());
    whole.apply(Input::Press(Action::MoveDown));
    whole.update(ms(300));
    whole.release_all();
    let text = whole.clone().finish().unwrap();
    let mut resumed = Recorder::resume(&Replay::parse(&text).unwrap(), String::new()).unwrap();
    for recorder in [&mut whole, &mut resumed] {
        recorder.update(Duration::from_secs(20));
        assert_eq!(recorder.session().game.blocks_locked(), 1);
        recorder.apply(DROP);
    }
    assert_eq!(resumed.finish(), whole.finish());

    let damaged = text.replace("press down", "press left");
    let refusal = Recorder::resume(&Replay::parse(&damaged).unwrap(), String::new());
    assert!(matches!(refusal, Err(ReplayError::WrongEnding { .. })));
}

#[test]
fn gravity_as_a_time_needs_no_table() {
    let slow = Rules::GUIDELINE.with_time_per_row(ms(500)).unwrap();
    assert_eq!("guideline gravity=500ms".parse(), Ok(slow));
    assert_eq!(slow.to_string(), "guideline gravity=500ms");
    assert_eq!(slow.with_gravity(slow.gravity()), Rules::GUIDELINE);
    assert_eq!(slow.with_changes("gravity=guideline"), Ok(Rules::GUIDELINE));
    let both = slow
        .with_gravity(&GravityCurve::NES)
        .with_time_per_row(ms(20))
        .unwrap();
    assert_eq!(both.to_string(), "guideline gravity=nes,20ms");
    assert_eq!(both.to_string().parse(), Ok(both));

    let mut game = Tetris::with_rules_and_seed(slow.with_start_level(15), 1);
    assert_eq!(game.time_until_next(), Some(ms(500)));
    let loaded: Tetris = serde_json::from_str(&serde_json::to_string(&game).unwrap()).unwrap();
    assert_eq!(loaded, game);
    game.set_rules(game.rules().with_time_per_row(ms(501)).unwrap())
        .unwrap();
    assert_ne!(loaded.checksum(), game.checksum());

    for word in ["0", "5s", "500", "nes,", "fast,1s"] {
        let error = slow.with_changes(&format!("gravity={word} hold=true"));
        assert_eq!(error.is_ok(), word == "nes,", "{word}");
    }
    assert_eq!(
        slow.with_time_per_row(Duration::ZERO),
        Err(SettingError::ZeroTime)
    );
}

#[test]
fn words_change_the_settings_that_one_has() {
    let rules = Rules::GUIDELINE.with_changes("\u{feff}# mine\r\npreviews = 3\r\n");
    assert_eq!(rules.ok(), Rules::GUIDELINE.with_previews(3).ok());
    assert_eq!(Rules::TGM.with_changes(" # nothing"), Ok(Rules::TGM));
    assert_eq!(
        Rules::TGM.with_changes("nes hold=true"),
        Ok(Rules::NES.with_hold(true))
    );
    assert_eq!(
        Rules::TGM.with_changes("\npreviews=9").unwrap_err().line(),
        Some(2)
    );
    let handling = Handling::RESPONSIVE.with_changes("arr=0");
    assert_eq!(
        handling.ok(),
        Handling::RESPONSIVE.with_arr(Duration::ZERO).ok()
    );
}

#[test]
fn a_hard_drop_tells_which_block_fell_and_from_where() {
    let mut game = Tetris::from_seed(1);
    let (block, ghost, mut trails) = (game.block(), game.ghost(), Vec::new());
    game.apply_with(Action::HardDrop, |event| {
        if let Event::HardDropped { from, rows, .. } = event {
            trails.push((from, from.map(|from| from.moved(rows.into(), 0))));
        }
    });
    assert_eq!(trails, [(block, ghost)]);
}

#[test]
fn one_function_draws_whatever_holds_a_game() {
    let recorder = Recorder::new(SETUP, String::new());
    let text = recorder.clone().finish().unwrap();
    let (session, playback) = (SETUP.session(), Replay::parse(&text).unwrap().play());
    let with_mode = ModeSession::<Counter<1>>::new(SETUP.session());
    let all: [&dyn AsRef<Tetris>; 5] = [&session.game, &session, &recorder, &playback, &with_mode];
    assert!(all.iter().all(|holder| *holder.as_ref() == session.game));
}
