use blockfall::input::*;
use blockfall::rand_core::{Rng, TryRng, utils};
use blockfall::rules::*;
use blockfall::save::*;
use blockfall::testing::Step;
use blockfall::*;
use proptest::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::support::*;

#[path = "support/forge.rs"]
mod forge;
mod formats;

fn to_postcard(value: &impl Serialize) -> Vec<u8> {
    postcard::to_slice(value, &mut [0; MAX_POSTCARD_BYTES])
        .unwrap()
        .to_vec()
}

/// The value after a trip through postcard, and after one through JSON.
fn reloaded<T: DeserializeOwned>(value: &impl Serialize) -> [T; 2] {
    let json = serde_json::to_string(value).unwrap();
    [
        postcard::from_bytes(&to_postcard(value)).unwrap(),
        serde_json::from_str(&json).unwrap(),
    ]
}

fn assert_round_trips<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(value: T) {
    reloaded::<T>(&value)
        .iter()
        .for_each(|loaded| assert_eq!(*loaded, value));
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn a_game_saved_at_any_instant_goes_on_as_the_original(script in testing::scripts()) {
        let (mut original, mut saved) = (script.start(), script.start());
        for (step, format) in script.steps.iter().zip([0, 1].into_iter().cycle()) {
            let game = reloaded::<SavedGame>(&saved.game).into_iter().nth(format).unwrap();
            saved.game = game.restore(original.game.rules())?;
            saved.driver = reloaded(&saved.driver)[format];
            let mut events = [Vec::new(), Vec::new()];
            step.run(&mut original, &mut |event| events[0].push(event));
            step.run(&mut saved, &mut |event| events[1].push(event));
            prop_assert_eq!((&saved, saved.game.elapsed(), &events[0]), (&original, original.game.elapsed(), &events[1]));
        }
    }

    #[test]
    fn no_timer_outgrows_the_save_however_long_a_player_dithers(mut script in testing::scripts(), buttons in prop::collection::vec(0..5usize, 100)) {
        let dither = |button| [Step::Input(Input::Press(button)), Step::Wait(FRAME.as_nanos() as u64 * 10), Step::Input(Input::Release(button))];
        script.steps = buttons.into_iter().flat_map(|index| dither(Action::ALL[index])).collect();
        testing::check_invariants(&script)?;
    }
}

#[test]
fn a_shift_that_falls_due_with_the_lock_leaves_a_game_that_loads() {
    let (mut game, mut driver) = (game(Rules::GUIDELINE, "XXXXXX...."), InputDriver::default());
    put(&mut game, BlockType::O, SPAWN, 4, 5);
    while game.move_down() {}
    (0..15).for_each(|_| assert!(game.rotate()));
    driver.update(&mut game, ms(333));
    driver.press(&mut game, Action::MoveRight);
    driver.update(&mut game, ms(167));
    assert_eq!((game.blocks_locked(), corner(&game)), (0, (6, 1)));
    let from_version_1 = serde_json::from_slice(&fixture("tie", "json")).unwrap();
    let reloaded = reloaded::<Tetris>(&game);
    assert!(reloaded.iter().all(|loaded| *loaded == game));
    for mut loaded in reloaded.into_iter().chain([from_version_1]) {
        assert_eq!(but_for_the_clock(&loaded), but_for_the_clock(&game));
        assert_eq!(
            events_in(&mut loaded, ms(2000)),
            events_in(&mut game.clone(), ms(2000))
        );
    }
}

#[test]
fn a_table_of_ones_own_that_is_now_built_in_loads() {
    // Version 1 had no name for this curve.
    let own_gravity =
        leak(GravityCurve::new(0, &[GravityCurve::TETRA_LEAGUE.time_per_row(0).unwrap()]).unwrap());
    let game = Tetris::with_rules_and_seed(Rules::GUIDELINE.with_gravity(own_gravity), 1);
    let file = fixture("own_table", "json");
    assert!(String::from_utf8_lossy(&file).contains("Own"));
    assert_eq!(serde_json::from_slice::<Tetris>(&file).unwrap(), game);
    assert_eq!(
        serde_json::from_slice::<SavedGame>(&file)
            .unwrap()
            .restore(game.rules()),
        Ok(game.clone())
    );
    assert_round_trips(game);
}

#[test]
fn a_newer_version_says_so_even_with_its_keys_sorted() {
    let layouts = [
        json!({"added": [1, {"a": 2}], "rules": {"size": 1}}),
        json!({"rules": {"a_new_setting": 1, "size": 102020}, "state": {}}),
        json!({"rules": [[1, 2], {"b": null}], "stack": "###"}),
        json!({"game": {"stage": {"Paused": {"since": [1]}}, "held": {"T": 1}}}),
        json!("something else"),
    ];
    for (key, layout) in ["data", "state", "body"]
        .into_iter()
        .flat_map(|key| layouts.iter().map(move |layout| (key, layout)))
    {
        let saved = json!({"version": 3, key: layout, "checksum": [1, 2]});
        assert!(saved.to_string().ends_with("\"version\":3}"));
        let errors = [
            serde_json::from_str::<Tetris>(&saved.to_string()),
            serde_json::from_value(saved.clone()),
        ];
        for error in errors.map(|result| result.unwrap_err().to_string()) {
            assert!(error.contains("format version 3"), "{saved}: {error}");
        }
    }
    // Only data under an old version's key, and in another layout, can keep the version from being read.
    let mut same_layout = json!(Tetris::from_seed(1));
    same_layout["version"] = json!(7);
    let own_key = json!({"version": 7, "body": layouts, "checksum": 1});
    for saved in [same_layout, own_key] {
        let error = serde_json::from_str::<Tetris>(&saved.to_string()).unwrap_err();
        assert!(error.to_string().contains("version 7, and"), "{error}");
    }
    let sorted: Value = serde_json::from_slice(&fixture("tie", "json")).unwrap();
    assert!(serde_json::from_str::<Tetris>(&sorted.to_string()).is_ok());
}

#[test]
fn every_number_of_a_game_survives_javascript() {
    fn is_exact(value: &Value) -> bool {
        match value {
            Value::Number(number) => number.as_u64().unwrap() < 1 << 53,
            Value::Array(items) => items.iter().all(is_exact),
            Value::Object(fields) => fields.values().all(is_exact),
            _ => true,
        }
    }
    let rules = Rules::GUIDELINE
        .with_gravity(&GravityCurve::ZERO_GRAVITY)
        .with_goal(Goal::Score(u64::MAX));
    let mut game = Tetris::with_rules_and_seed(rules, u64::MAX);
    game.add_points((1 << 53) + 1);
    game.update(std::time::Duration::MAX);
    assert!(is_exact(&json!(game)));
    assert_round_trips(game);
}

static OWN_KICKS: RotationSystem = RotationSystem::NES.with_kicks(BlockType::T, &KickTable::SRS);
static OWN_SCORING: ScoreTable = ScoreTable::NES.with_combo(5);
static OWN_ATTACK: AttackTable = AttackTable::GUIDELINE.with_combo(&[1, 2]);

fn own_rules() -> Rules {
    let gravity = leak(GravityCurve::new(2, &[ms(300), ms(20)]).unwrap());
    approximate_nes()
        .with_rotation(&OWN_KICKS)
        .with_scoring(&OWN_SCORING)
        .with_attack(&OWN_ATTACK)
        .with_gravity(gravity)
}

/// The states that the version 1 fixtures hold.
fn fixture_states() -> [(&'static str, Tetris, InputDriver); 4] {
    let mut input = InputDriver::default();
    let mut resting = game(Rules::GUIDELINE, "");
    clear_lines(&mut resting, 4);
    resting.hold();
    resting.queue_garbage(3, 7).unwrap();
    while resting.move_down() {}
    for button in [Action::Rotate, Action::MoveDown, Action::MoveLeft] {
        input.press(&mut resting, button);
    }
    input.update(&mut resting, ms(120));

    let mut clearing = game(own_rules(), "");
    clear_lines(&mut clearing, 2);
    clearing.update(ms(100));
    let mut entering = game(approximate_nes(), "");
    while entering.move_down() {}
    entering.update(ms(50));
    let mut over = Tetris::from_seed(4);
    over.update(ms(1_000_000));
    let nes = InputDriver::new(CONTINUOUS_NES);
    [
        ("resting", resting, input),
        ("clearing", clearing, nes),
        ("entering", entering, nes),
        ("over", over, nes),
    ]
}

fn fixture(name: &str, extension: &str) -> Vec<u8> {
    std::fs::read(format!(
        "{}/tests/data/saves/v1/{name}.{extension}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

#[test]
fn version_1_files_open() {
    type File = (SavedGame, InputDriver, Board, Rules, Handling);
    for (name, game, input) in fixture_states() {
        let files: [File; 2] = [
            serde_json::from_slice(&fixture(name, "json")).unwrap(),
            postcard::from_bytes(&fixture(name, "postcard")).unwrap(),
        ];
        for (saved, driver, board, rules, handling) in files {
            assert!(format!("{saved:?}").contains("SavedGame"));
            // Version 1 had no clock.
            let loaded = but_for_the_clock(&saved.restore(&own_rules()).unwrap());
            assert_eq!((loaded, driver), (but_for_the_clock(&game), input));
            assert_eq!(
                (board, rules, handling),
                (*game.board(), Rules::GUIDELINE, CONTINUOUS_NES)
            );
        }
    }
}

#[test]
fn version_1_weights_open() {
    let weights: [search::Weights; 2] = [
        serde_json::from_slice(&fixture("weights", "json")).unwrap(),
        postcard::from_bytes(&fixture("weights", "postcard")).unwrap(),
    ];
    assert_eq!(weights, [search::Weights::BCTS; 2]);
}

#[test]
fn a_table_of_ones_own_must_be_supplied_unchanged() {
    let (own, game) = (own_rules(), game(own_rules(), ""));
    let others = [
        (
            own.with_rotation(leak(OWN_KICKS.with_kicks(BlockType::I, &KickTable::SRS))),
            "rotation system",
        ),
        (
            own.with_gravity(leak(GravityCurve::new(2, &[ms(300), ms(21)]).unwrap())),
            "gravity curve",
        ),
        (
            own.with_scoring(leak(OWN_SCORING.with_drops(0, 0))),
            "score table",
        ),
        (
            own.with_attack(leak(OWN_ATTACK.with_combo(&[1]))),
            "attack table",
        ),
    ];
    for (rules, table) in others {
        let [saved, _] = reloaded::<SavedGame>(&game);
        assert_eq!(saved.restore(&rules), Err(LoadError::MissingTable(table)));
    }
    let error = serde_json::from_value::<Tetris>(json!(game)).unwrap_err();
    assert!(
        error.to_string().contains("custom rotation system"),
        "{error}"
    );
}

#[test]
fn small_values_round_trip() {
    assert_round_trips((
        Variant::ALL[7],
        Block::new(BlockType::J, R, -1, 3),
        size(5, 6, 7),
        Action::Hold,
        Spin::Mini,
    ));
    assert_round_trips((
        Cell::Ghost(BlockType::S),
        GameOver::LockOut,
        search::Weights::BCTS,
    ));
    assert!(
        serde_json::from_value::<Size>(json!({"width": 3, "visible_rows": 20, "hidden_rows": 0}))
            .is_err()
    );
}

#[test]
fn the_largest_game_fits_the_advertised_buffer() {
    let longest = ms(4000);
    let rules = own_rules()
        .with_size(size(14, 40, 0))
        .with_garbage_queue(32)
        .unwrap()
        .with_garbage_travel(longest)
        .unwrap();
    let mut game = game(rules, &rows("#.............", 40));
    game.script_blocks(&[BlockType::O; 32], AfterScript::Deal)
        .unwrap();
    game.push_blocks(&[BlockType::O]).unwrap();
    (0..32).for_each(|_| game.queue_garbage(u32::MAX, 13).unwrap());
    for saved in reloaded::<SavedGame>(&game) {
        assert_eq!(saved.restore(&rules).unwrap(), game);
    }

    // To the lists at their longest, add the longest form that any game has for each single value.
    let mut longest_fields = std::collections::BTreeMap::new();
    let field_bytes = |game: &Tetris| -> Vec<(String, usize)> {
        let parts = ["rules", "state", "tally", "falling"]
            .map(|part| json!(game)["state"][part].as_object().unwrap().clone());
        let bytes = |value: Value| {
            1 + value
                .as_u64()
                .map_or(10, |number| to_postcard(&number).len())
        };
        parts
            .into_iter()
            .flatten()
            .map(|(name, value)| (name, bytes(value)))
            .collect()
    };
    for (name, bytes) in samples(testing::games(), 300)
        .iter()
        .chain([&game])
        .flat_map(field_bytes)
    {
        let known = longest_fields.entry(name).or_insert(0);
        *known = bytes.max(*known);
    }
    let lists = to_postcard(&game).len()
        - field_bytes(&game)
            .iter()
            .map(|field| field.1)
            .sum::<usize>();
    // The score, the clock, the goal and the counters can take this much more than a short game's.
    let growth = 50;
    let total = lists + longest_fields.values().sum::<usize>() + growth;
    assert!(total <= MAX_POSTCARD_BYTES, "{total}");
}

#[test]
fn truncated_or_altered_bytes_are_refused() {
    let [(_, game, _), ..] = fixture_states();
    let bytes = to_postcard(&game);
    for index in 0..bytes.len() {
        assert!(postcard::from_bytes::<Tetris>(&bytes[..index]).is_err());
        let mut altered = bytes.clone();
        altered[index] ^= 1 << (index % 8);
        assert!(
            postcard::from_bytes::<Tetris>(&altered).is_err(),
            "byte {index}"
        );
    }
}

#[test]
fn newer_and_altered_data_say_so() {
    let error = |path: &str, value: Value| {
        let mut saved = json!(Tetris::from_seed(1));
        *saved.pointer_mut(path).unwrap() = value;
        serde_json::from_value::<Tetris>(saved)
            .unwrap_err()
            .to_string()
    };
    assert!(error("/version", json!(3)).contains("format version 3"));
    assert!(error("/state/tally/level", json!(9000)).contains("checksum"));
}

#[test]
fn impossible_games_are_refused_even_with_a_right_checksum() {
    let [(_, resting, _), _, (_, entering, _), _] = fixture_states();
    let mut clearing = game(Rules::NES, "");
    clear_lines(&mut clearing, 1);
    let cases = [
        (
            &resting,
            "/falling/block",
            json!(5_034_002),
            "falling block",
        ),
        (
            &resting,
            "/falling/block",
            json!(7_000_000),
            "impossible block",
        ),
        (&resting, "/falling/lowest_row", json!(1), "lowest row"),
        (&resting, "/falling/lowest_row", json!(40), "lowest row"),
        (&resting, "/falling/has_touched", json!(0), "touch-down"),
        (&resting, "/falling/has_touched", json!(2), "has_touched"),
        (&resting, "/falling/soft_drop_rows", json!(1), "soft drop"),
        (&resting, "/falling/rested", json!(500_000_001), "timer"),
        (
            &resting,
            "/state/gravity_clock",
            json!(4_000_000_001u32),
            "gravity_clock",
        ),
        (&resting, "/state/delay_total", json!(5), "mix of values"),
        (&resting, "/state/bag", json!(128), "mix of values"),
        (&resting, "/state/stage", json!(3), "ending"),
        (&resting, "/state/mood", json!(3), "newer release"),
        (&resting, "/stack/0", json!("...........#"), "stack"),
        (&resting, "/stack/0", json!("?........."), "stack"),
        (&resting, "/stack/0", json!("<........."), "stack"),
        (&resting, "/stack/0", json!("^........."), "stack"),
        (&resting, "/stack/0", json!("#<........"), "stack"),
        (&resting, "/stack", json!([".S", "T+"]), "stack"),
        (&resting, "/stack", json!(vec!["#"; 41]), "stack"),
        (&entering, "/stack", json!(vec!["#"; 23]), "stack"),
        (&resting, "/queue", json!([]), "queue"),
        (&resting, "/queue/0", json!(0), "queue"),
        (&resting, "/queue/0", json!(30), "queue"),
        (&resting, "/garbage/0/1", json!(10), "garbage"),
        (&resting, "/garbage/0/0", json!(0), "garbage"),
        (&resting, "/rules/hold", json!(0), "hold"),
        (&resting, "/rules/previews", json!(7), "invalid setting"),
        (
            &resting,
            "/rules/garbage_queue",
            json!(33),
            "invalid setting",
        ),
        (&resting, "/rules/gravity", json!(5), "gravity curve"),
        (&resting, "/rng/1/0", json!(u32::MAX), "RNG"),
        (
            &entering,
            "/state/delay_elapsed",
            json!(900_000_000),
            "timer",
        ),
        (&entering, "/falling/moves", json!(1), "mix of values"),
        (
            &clearing,
            "/state/delay_elapsed",
            json!(300_000_000),
            "timer",
        ),
    ];
    for (game, path, value, cause) in cases {
        let error = forge::load_with::<Tetris>(game, &[(path, value)]).unwrap_err();
        assert!(error.contains(cause), "{path}: {error}");
    }
    let rich = forge::load_with::<Tetris>(&resting, &[("/tally/score", json!(u64::MAX))]);
    assert_eq!(rich.unwrap().score(), u64::MAX);
    assert!(
        forge::load_with::<Board>(&Board::new(), &[("/0", json!("?"))])
            .unwrap_err()
            .contains("board")
    );

    let version_1: Value = serde_json::from_slice(&fixture("tie", "json")).unwrap();
    for (path, value, cause) in [
        (
            "/game/stage/Falling/block/row",
            json!(i32::MAX),
            "falling block",
        ),
        ("/game/gravity_clock", json!(ms(4001)), "timer"),
        ("/game/stack/0", json!("#"), "stack"),
        ("/game/rules/spins", json!("All"), "unknown variant"),
        ("/game/rules/gravity", json!("Srs"), "gravity curve"),
    ] {
        let error = forge::load_with::<Tetris>(&version_1, &[(path, value)]).unwrap_err();
        assert!(error.contains(cause), "{path}: {error}");
    }
}

#[test]
fn impossible_drivers_are_refused_even_with_a_right_checksum() {
    let [(_, _, input), ..] = fixture_states();
    let cases = [
        (input, "/held/direction", json!(2), "direction"),
        (input, "/held/direction", json!(4), "direction"),
        (input, "/held/direction", json!(0), "direction"),
        (input, "/held/buffered_shift", json!(4), "direction"),
        (input, "/held/buttons", json!(1), "soft drop"),
        (input, "/held/until_shift", json!(168_000_000), "timer"),
        (input, "/held/until_hard_drop", json!(1), "timer"),
        (input, "/handling/soft_drop", json!(0), "soft_drop"),
        (
            InputDriver::new(Handling::TGM),
            "/frames/since_last",
            json!(17_000_000),
            "timer",
        ),
    ];
    for (input, path, value, cause) in cases {
        let error = forge::load_with::<InputDriver>(&input, &[(path, value)]).unwrap_err();
        assert!(error.contains(cause), "{path}: {error}");
    }
}

#[test]
fn the_fifth_kick_survives_a_save() {
    let mut game = game(
        Rules::GUIDELINE,
        "##......../#........./#.########/#..#######/#..#######",
    );
    put(&mut game, BlockType::T, SPAWN, 1, 3);
    game.rotate();
    assert_round_trips(game);
}

/// An RNG whose state has the kinds of value that the library's own formats lack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Odd(
    u32,
    char,
    std::net::Ipv4Addr,
    Wrapper,
    std::collections::BTreeMap<String, u8>,
    #[serde(serialize_with = "displayed")] String,
);

fn displayed<S: serde::Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(text)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Wrapper(u64);

impl TryRng for Odd {
    type Error = std::convert::Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        self.0 = self.0.wrapping_add(0x9E37_79B9);
        Ok(self.0)
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Self::Error> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}

#[test]
fn any_rng_with_serde_is_saved_and_checked() {
    let mut odd = Odd(
        1,
        'a',
        [1, 2, 3, 4].into(),
        Wrapper(5),
        [("k".into(), 6)].into(),
        "seven".into(),
    );
    let game = Tetris::new(SerdeRng::new(odd.clone()));
    assert_round_trips(game.clone());
    for (index, value) in [
        json!(2),
        json!("b"),
        json!("1.2.3.5"),
        json!(6),
        json!({"j": 6}),
        json!("eight"),
    ]
    .into_iter()
    .enumerate()
    {
        let mut saved = json!(game);
        saved["state"]["rng"][index] = value;
        assert!(
            serde_json::from_value::<Tetris<SerdeRng<Odd>>>(saved).is_err(),
            "{index}"
        );
    }
    let mut wrapped = SerdeRng::new(odd.clone());
    let (mut ours, mut theirs) = ([0; 3], [0; 3]);
    wrapped.fill_bytes(&mut ours);
    odd.fill_bytes(&mut theirs);
    assert_eq!(
        (ours, wrapped.next_u32(), wrapped.next_u64()),
        (theirs, odd.next_u32(), odd.next_u64())
    );
    assert_eq!(wrapped.into_inner(), odd);
}
