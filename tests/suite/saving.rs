use blockfall::input::*;
use blockfall::rand_core::{Rng, TryRng, utils};
use blockfall::rules::*;
use blockfall::save::*;
use blockfall::*;
use proptest::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::support::ops::{Op, Session};
use crate::support::strategies::Dice;
use crate::support::*;

#[path = "support/forge.rs"]
mod forge;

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
    fn a_game_saved_at_any_instant_goes_on_as_the_original(seed: u64) {
        let mut dice = Dice::new(seed);
        let mut original = Session::random(&mut dice);
        let mut saved = original.clone();
        for _ in 0..30 {
            let format = dice.below(2) as usize;
            let game = reloaded::<SavedGame>(&saved.game).into_iter().nth(format).unwrap();
            saved.game = game.restore(original.game.rules()).unwrap();
            saved.input = reloaded(&saved.input)[format];
            let op = original.random_op(&mut dice);
            original.run(op);
            saved.run(op);
            prop_assert_eq!(&saved, &original);
        }
    }

    #[test]
    fn no_timer_outgrows_the_save_however_long_a_player_dithers(seed: u64) {
        let mut dice = Dice::new(seed);
        let mut session = Session::random(&mut dice);
        for _ in 0..100 {
            let button = dice.pick(&[Action::MoveLeft, Action::MoveRight, Action::Rotate]);
            for op in [Op::Press(button), Op::Wait(ms(150)), Op::Release(button)] {
                session.run(op);
            }
        }
        for saved in reloaded::<SavedGame>(&session.game) {
            prop_assert_eq!(&saved.restore(session.game.rules()).unwrap(), &session.game);
        }
    }
}

static OWN_KICKS: RotationSystem = RotationSystem::NES.with_kicks(BlockType::T, &KickTable::SRS);
static OWN_SCORING: ScoreTable = ScoreTable::NES.with_combo(5);
static OWN_ATTACK: AttackTable = AttackTable::GUIDELINE.with_combo(&[1, 2]);

fn own_rules() -> Rules {
    let gravity = leak(GravityCurve::new(2, &[ms(300), ms(20)]).unwrap());
    Rules::NES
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
    let mut entering = game(Rules::NES, "");
    while entering.move_down() {}
    entering.update(ms(50));
    let mut over = Tetris::from_seed(4);
    over.update(ms(1_000_000));
    let nes = InputDriver::new(Handling::NES);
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
            assert!(format!("{saved:?}").contains("stage"));
            assert_eq!(
                (saved.restore(&own_rules()).as_ref(), driver),
                (Ok(&game), input)
            );
            assert_eq!(
                (board, rules, handling),
                (*game.board(), Rules::GUIDELINE, Handling::NES)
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
    let longest = ms(4000) - NANO;
    let rules = own_rules()
        .with_size(size(14, 40, 0))
        .with_start_level(u32::MAX)
        .with_randomizer(Randomizer::SevenBag);
    let rules = rules
        .with_clear_delay(longest)
        .unwrap()
        .with_entry_delay(EntryDelay::Fixed(longest))
        .unwrap();
    let mut game = game(
        rules
            .with_lock_delay(longest, LockReset::Extended(255))
            .unwrap(),
        &rows("#.............", 40),
    );
    game.script_blocks(&[BlockType::O; 32], AfterScript::Deal)
        .unwrap();
    (0..8).for_each(|_| game.queue_garbage(u32::MAX, 0).unwrap());
    // The counters, the timers and the bag can take 64 bytes more than they do here.
    assert!(to_postcard(&game).len() + 64 <= MAX_POSTCARD_BYTES);
    for saved in reloaded::<SavedGame>(&game) {
        assert_eq!(saved.restore(&rules).unwrap(), game);
    }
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
    assert!(error("/version", json!(2)).contains("format version 2"));
    assert!(error("/data/game/score", json!(9000)).contains("checksum"));
}

#[test]
fn impossible_games_are_refused_even_with_a_right_checksum() {
    let [(_, resting, _), _, (_, entering, _), _] = fixture_states();
    let mut clearing = game(Rules::NES, "");
    clear_lines(&mut clearing, 1);
    let time = |millis| json!(ms(millis));
    let cases = [
        (
            &resting,
            "/game/stage/Falling/block/row",
            json!(39),
            "falling block",
        ),
        (
            &resting,
            "/game/stage/Falling/lowest_row",
            json!(0),
            "lowest row",
        ),
        (
            &resting,
            "/game/stage/Falling/lowest_row",
            json!(40),
            "lowest row",
        ),
        (
            &resting,
            "/game/stage/Falling/has_touched",
            json!(false),
            "touch-down",
        ),
        (
            &resting,
            "/game/stage/Falling/soft_drop_rows",
            json!(1),
            "soft drop",
        ),
        (&resting, "/game/stage/Falling/rested", time(500), "timer"),
        (&resting, "/game/gravity_clock", time(4001), "timer"),
        (&resting, "/game/stack/0", json!("#"), "stack"),
        (&resting, "/game/stack/0", json!("x........."), "spelling"),
        (&resting, "/game/queue", json!([]), "queue"),
        (&resting, "/game/queue/0/1", json!("Top"), "queue"),
        (&resting, "/game/bag", json!(["T", "T"]), "spelling"),
        (&resting, "/game/garbage/0/1", json!(10), "garbage"),
        (&resting, "/game/garbage/0/0", json!(0), "spelling"),
        (&resting, "/game/clears_in_a_row", json!(2), "combo"),
        (&resting, "/game/rules/hold", json!(false), "hold"),
        (
            &resting,
            "/game/rules/previews",
            json!(7),
            "invalid setting",
        ),
        (
            &resting,
            "/game/rules/gravity",
            json!("Srs"),
            "gravity curve",
        ),
        (&resting, "/rng/1/0", json!(u32::MAX), "RNG"),
        (&entering, "/game/bag", json!(["T"]), "bag"),
        (
            &entering,
            "/game/stage/Entering/elapsed",
            time(900),
            "timer",
        ),
        (
            &entering,
            "/game/stage/Entering/entry_delay",
            time(900),
            "entry delay",
        ),
        (
            &clearing,
            "/game/stage/Clearing/elapsed",
            time(300),
            "timer",
        ),
    ];
    for (game, path, value, cause) in cases {
        let error = forge::load_with::<Tetris>(game, &[(path, value)]).unwrap_err();
        assert!(error.contains(cause), "{path}: {error}");
    }
    let untouched = [
        ("/game/stage/Falling/has_touched", json!(false)),
        ("/game/stage/Falling/moves", json!(0)),
    ];
    assert!(
        forge::load_with::<Tetris>(&resting, &untouched)
            .unwrap_err()
            .contains("touch-down")
    );
    assert!(
        forge::load_with::<Tetris>(
            &Tetris::from_seed(1),
            &[("/game/stage/Falling/moves", json!(1))]
        )
        .is_err()
    );
    assert_eq!(
        forge::load_with::<Tetris>(&resting, &[("/game/score", json!(u64::MAX))])
            .unwrap()
            .score(),
        u64::MAX
    );
    assert!(
        forge::load_with::<Board>(&Board::new(), &[("/0", json!("?"))])
            .unwrap_err()
            .contains("board")
    );
}

#[test]
fn impossible_drivers_are_refused_even_with_a_right_checksum() {
    let [(_, _, input), ..] = fixture_states();
    let cases = [
        ("/direction", json!("MoveRight"), "direction"),
        ("/direction", json!("Rotate"), "direction"),
        ("/direction", json!(null), "direction"),
        ("/held", json!(["MoveLeft"]), "soft drop"),
        ("/until_shift", json!(ms(168)), "timer"),
        ("/handling/soft_drop/Factor", json!(0), "factor"),
    ];
    for (path, value, cause) in cases {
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
        saved["data"]["rng"][index] = value;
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
