//! Rules, handlings and actions: their limits, their presets and their words.

use std::str::FromStr;
use std::time::Duration;

use blockfall::input::*;
use blockfall::rules::*;
use blockfall::*;
use proptest::prelude::*;

use crate::support::*;

#[test]
fn sizes_have_limits() {
    assert_eq!(Size::new(3, 20, 0), Err(SizeError::Width(3)));
    assert_eq!(Size::new(15, 20, 0), Err(SizeError::Width(15)));
    assert_eq!(Size::new(10, 3, 9), Err(SizeError::TooFewVisibleRows(3)));
    assert_eq!(Size::new(10, 20, 21), Err(SizeError::TooManyRows(41)));
    assert_eq!(Size::new(10, 255, 255), Err(SizeError::TooManyRows(510)));
    assert_eq!(
        [Size::default(), Size::GUIDELINE, Size::NES],
        [4, 20, 2].map(|hidden| size(10, 20, hidden))
    );
}

#[test]
fn bad_settings_are_refused() {
    use SettingError::*;
    let (rules, handling, long) = (Rules::CLASSIC, Handling::default(), ms(4000) + NANO);
    assert_eq!(rules.with_previews(7), Err(TooManyPreviews(7)));
    assert_eq!(rules.with_lines_per_level(0), Err(ZeroLinesPerLevel));
    assert_eq!(rules.with_lock_delay(ms(0), LockReset::Step), Err(ZeroTime));
    assert_eq!(
        handling.with_soft_drop(SoftDrop::Factor(0)),
        Err(ZeroSoftDropFactor)
    );
    for time in [long, Duration::MAX, Duration::from_secs(1 << 32)] {
        assert_eq!(
            rules.with_lock_delay(time, LockReset::Step),
            Err(TimeTooLong)
        );
        assert_eq!(rules.with_clear_delay(time), Err(TimeTooLong));
        assert_eq!(
            rules.with_entry_delay(EntryDelay::Fixed(time)),
            Err(TimeTooLong)
        );
        assert_eq!(
            [
                handling.with_das(time),
                handling.with_arr(time),
                handling.with_soft_drop(SoftDrop::Every(time))
            ],
            [Err(TimeTooLong); 3]
        );
        assert_eq!(GravityCurve::new(1, &[time, NANO]), Err(TimeTooLong));
    }
    assert_eq!(GravityCurve::new(1, &[]), Err(GravityLevels(0)));
    assert_eq!(GravityCurve::new(1, &[NANO; 33]), Err(GravityLevels(33)));
    assert_eq!(GravityCurve::new(1, &[NANO, ms(0)]), Err(ZeroTime));
    let (most, too_many): (Kicks, Kicks) = (&[(0, 0); 16], &[(0, 0); 17]);
    assert_eq!(
        KickTable::new([most; 4], [most, most, most, too_many]),
        Err(TooManyKicks(17))
    );
    assert_eq!(
        KickTable::NONE.with_half_turns([too_many; 4]),
        Err(TooManyKicks(17))
    );
}

#[test]
fn errors_name_their_cause() {
    let messages = [
        (
            SizeError::Width(3).to_string(),
            "4 to 14 columns wide, not 3",
        ),
        (
            SettingError::TooManyPreviews(7).to_string(),
            "0 to 6 previews, not 7",
        ),
        (BlockError::Overlaps.to_string(), "overlaps the stack"),
        (ScriptError::Length(0).to_string(), "1 to 32 blocks, not 0"),
        (
            GarbageError::HoleOutside {
                hole: 10,
                width: 10,
            }
            .to_string(),
            "column 10 is outside",
        ),
        (GameOver::GarbageOut.to_string(), "garbage"),
    ];
    for (message, cause) in messages {
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn settings_read_back() {
    let rules = Rules::CLASSIC
        .with_clear_delay(ms(4000))
        .and_then(|rules| rules.with_entry_delay(EntryDelay::Fixed(ms(7))))
        .and_then(|rules| rules.with_lock_delay(ms(9), LockReset::Step))
        .and_then(|rules| rules.with_lines_per_level(3))
        .and_then(|rules| rules.with_previews(6))
        .unwrap();
    assert_eq!(
        (
            rules.clear_delay(),
            rules.entry_delay(),
            rules.lines_per_level(),
            rules.previews()
        ),
        (ms(4000), EntryDelay::Fixed(ms(7)), 3, 6)
    );
    assert_eq!(
        (rules.lock_delay(), rules.without_lock_delay().lock_delay()),
        (Some((ms(9), LockReset::Step)), None)
    );
    let handling = CONTINUOUS_NES
        .with_das(ms(5))
        .unwrap()
        .with_arr(ms(6))
        .unwrap()
        .with_soft_drop(SoftDrop::Factor(7))
        .unwrap();
    assert_eq!(
        (handling.das(), handling.arr(), handling.soft_drop()),
        (ms(5), ms(6), SoftDrop::Factor(7))
    );
    assert_eq!(*InputDriver::new(handling).handling(), handling);
}

#[test]
fn the_presets_are_as_documented() {
    let summary = |rules: Rules| {
        let flags = [
            rules.has_hold(),
            rules.has_hard_drop(),
            rules.has_spawn_drop(),
            rules.has_random_spawn_state(),
            rules.has_steady_gravity_clock(),
            rules.has_half_turns(),
        ];
        let flags: String = flags
            .iter()
            .zip("hdsrc2".chars())
            .map(|(&on, letter)| if on { letter } else { '-' })
            .collect();
        format!(
            "{flags} {} {:?} {:?} {:?} {:?}",
            rules.previews(),
            rules.randomizer(),
            rules.spins(),
            rules.lock_out(),
            rules.lock_delay()
        )
    };
    assert_eq!(
        summary(Rules::CLASSIC),
        "-d-rc- 1 Uniform Off HiddenAfterClear None"
    );
    assert_eq!(
        summary(Rules::GUIDELINE),
        "hds--- 5 SevenBag TSpins WhollyHidden Some((500ms, Extended(15)))"
    );
    assert_eq!(summary(Rules::NES), "------ 1 Nes Off Never None");
}

#[test]
fn a_gravity_curve_of_ones_own_sets_the_speed() {
    let times: Vec<_> = (1..=32).map(ms).collect();
    let curve = leak(GravityCurve::new(5, &times).unwrap());
    for (level, millis) in [(0, 1), (5, 1), (6, 2), (35, 31), (36, 32), (u32::MAX, 32)] {
        assert_eq!(curve.time_per_row(level), Some(ms(millis)));
        let mut game = game(
            Rules::GUIDELINE.with_gravity(curve).with_start_level(level),
            "",
        );
        game.update(ms(3 * millis));
        assert_eq!(corner(&game).1, 16);
    }
}

#[test]
fn with_zero_gravity_a_block_hangs_until_it_is_moved() {
    let mut game = game(
        Rules::GUIDELINE.with_gravity(&GravityCurve::ZERO_GRAVITY),
        "",
    );
    let before = game.clone();
    game.update(Duration::MAX);
    assert_eq!(game.time_until_next(), None);
    assert_eq!(but_for_the_clock(&game), but_for_the_clock(&before));
    while game.move_down() {}
    game.update(Duration::MAX);
    assert_eq!(game.blocks_locked(), 1);
}

fn rules(text: &str) -> Rules {
    text.parse()
        .unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn mistake(text: &str) -> String {
    text.parse::<Rules>().unwrap_err().to_string()
}

fn tables_of(rules: &Rules) -> [(&'static str, OwnTable); 4] {
    [
        ("mine", OwnTable::Rotation(rules.rotation())),
        ("mine", OwnTable::Gravity(rules.gravity())),
        ("mine", OwnTable::Scoring(rules.scoring())),
        ("mine", OwnTable::Attack(rules.attack())),
    ]
}

#[test]
fn a_preset_is_its_name() {
    for (name, preset) in [
        ("classic", Rules::CLASSIC),
        ("guideline", Rules::GUIDELINE),
        ("nes", Rules::NES),
        ("tetra_league", Rules::TETRA_LEAGUE),
        ("tgm", Rules::TGM),
    ] {
        assert_eq!((rules(name), preset.to_string()), (preset, name.into()));
    }
    for (name, preset) in [
        ("modern", Handling::MODERN),
        ("responsive", Handling::RESPONSIVE),
        ("nes", Handling::NES),
        ("tetra_league", Handling::TETRA_LEAGUE),
        ("tgm", Handling::TGM),
    ] {
        assert_eq!(
            (name.parse(), preset.to_string()),
            (Ok(preset), name.into())
        );
    }
    assert_eq!(rules("league"), Rules::TETRA_LEAGUE);
    assert_eq!("league".parse(), Ok(Handling::TETRA_LEAGUE));
}

#[test]
fn each_kind_of_value_is_read_and_written() -> Result<(), SettingError> {
    let base = Rules::GUIDELINE;
    let growth = Growth {
        after_seconds: 120,
        millionths_per_second: 3500,
    };
    for (words, expected) in [
        (
            "previews=3 hold=false clear_delay=250ms",
            base.with_previews(3)?
                .with_hold(false)
                .with_clear_delay(ms(250))?,
        ),
        ("size=6x16+4", base.with_size(size(6, 16, 4))),
        (
            "rotation=srs_plus",
            base.with_rotation(&RotationSystem::SRS_PLUS),
        ),
        (
            "gravity=zero_gravity",
            base.with_gravity(&GravityCurve::ZERO_GRAVITY),
        ),
        ("spins=t_spins_plus", base.with_spins(SpinRule::TSpinsPlus)),
        (
            "lock_delay=250ms",
            base.with_lock_delay(ms(250), LockReset::Extended(15))?,
        ),
        (
            "lock_delay=1s,extended:3",
            base.with_lock_delay(ms(1000), LockReset::Extended(3))?,
        ),
        (
            "lock_delay=30f,step",
            base.with_lock_delay(30 * FRAME, LockReset::Step)?,
        ),
        (
            "lock_delay=0.000001ms,counted:0",
            base.with_lock_delay(NANO, LockReset::Counted(0))?,
        ),
        (
            "lock_delay=4s,infinite",
            base.with_lock_delay(ms(4000), LockReset::Infinite)?,
        ),
        ("lock_delay=none", base.without_lock_delay()),
        (
            "entry_delay=10nf",
            base.with_entry_delay(EntryDelay::Fixed(10 * NES_FRAME))?,
        ),
        (
            "entry_delay=nes_by_pivot",
            base.with_entry_delay(EntryDelay::NesByPivot)?,
        ),
        ("goal=lines:40", base.with_goal(Goal::Lines(40))),
        ("goal=time:120s", base.with_goal(Goal::Time(ms(120_000)))),
        (
            "goal=score:5000000000",
            base.with_goal(Goal::Score(5_000_000_000)),
        ),
        ("goal=level:15", base.with_goal(Goal::Level(15))),
        ("goal=blocks:100", base.with_goal(Goal::Blocks(100))),
        (
            "goal=garbage_lines:10",
            base.with_goal(Goal::GarbageLines(10)),
        ),
        (
            "gravity_growth=0.0035,after:120s",
            base.with_gravity_growth(growth),
        ),
    ] {
        let text = format!("guideline {words}");
        assert_eq!((rules(&text), expected.to_string()), (expected, text));
    }
    let base = Handling::MODERN;
    for (words, expected) in [
        ("soft_drop=6x", base.with_soft_drop(SoftDrop::Factor(6))?),
        (
            "soft_drop=0ms",
            base.with_soft_drop(SoftDrop::Every(ms(0)))?,
        ),
        (
            "both_directions=right",
            base.with_both_directions(BothDirections::Right),
        ),
        ("frames=nes", base.with_frames(Some(Frames::Nes))),
        ("frames=tgm", base.with_frames(Some(Frames::Tgm))),
    ] {
        let text = format!("modern {words}");
        assert_eq!((text.parse(), expected.to_string()), (Ok(expected), text));
    }
    Ok(())
}

#[test]
fn what_is_left_out_is_kept() {
    for (short, full) in [
        ("tgm lock_delay=1s", "tgm lock_delay=1s,step"),
        ("classic lock_delay=1s", "classic lock_delay=1s,extended:15"),
        ("nes size=8x16", "nes size=8x16+2"),
        (
            "league attack_growth=0.5",
            "league attack_growth=0.5,after:180s",
        ),
        ("hold=true", "classic hold=true"),
        ("nes previews=2 previews=4", "nes previews=4"),
    ] {
        assert_eq!(rules(short), rules(full));
    }
}

#[test]
fn times_are_rounded_to_a_nanosecond() {
    for (time, nanos) in [
        ("0", 0),
        (".5s", 500_000_000),
        ("1.5f", 25_000_001),
        ("0.0000004ms", 0),
        ("0.0000005ms", 1),
        ("16.66666666666666666666666666666666667ms", 16_666_667),
        ("3.9999999999s", 4_000_000_000),
    ] {
        assert_eq!(
            rules(&format!("countdown={time}")).countdown(),
            Duration::from_nanos(nanos),
            "{time}"
        );
    }
}

#[test]
fn the_way_that_it_is_typed_makes_no_difference() {
    let clean = rules(
        "guideline size=8x20+4 randomizer=seven_bag lock_delay=250ms,counted:5 goal=lines:40",
    );
    for text in [
        "\u{FEFF}# Mine\r\nGUIDELINE\r\n\r\nSize = 8X20+4 # a=b\r\n\tLOCK_DELAY\t=\t250MS,Counted:5 \r\ngoal= Lines:40\r\n",
        "guideline\rsize=8x20+4#\rlock_delay=250ms,counted:5\rgoal=lines:40",
        "guideline, size = 8 × 20 + 4, lock-delay = 250 ms, counted: 5, goal = lines: 40,",
        "guideline\u{A0}size=8x20+4,lock_delay=0.25s,counted:5,goal=lines:40 randomizer=SevenBag",
        "guideline\nsize = \"8x20+4\"\nlock_delay = '250ms,counted:5'\ngoal = \"lines:40\"",
        &format!("{clean:#}"),
    ] {
        assert_eq!(rules(text), clean, "{text:?}");
    }
    assert_eq!(
        format!("{:#}", rules("nes hold=true previews=2")),
        "nes\npreviews=2\nhold=true"
    );
}

#[test]
fn a_mistake_is_told_with_its_line_and_what_would_do() {
    const PRESETS: &str = "use classic, guideline, nes, tetra_league or tgm";
    for (text, message) in [
        ("# Nothing\n", &*format!("a preset is missing: {PRESETS}")),
        (
            "\n\nmodern",
            &format!("line 3: \"modern\" is not a preset: {PRESETS}"),
        ),
        (
            "hold=true\nnes",
            "line 2: \"nes\" is a preset, and only the first word can be one",
        ),
        (
            "nes\r\n\r\npreviews=7",
            "line 3: previews takes a whole number from 0 to 6, not \"7\"",
        ),
        (
            "nes\r\rhold",
            "line 3: hold needs \"=\" and a value: false or true",
        ),
        (
            "nes hold: true",
            "line 1: hold needs \"=\" and a value: false or true",
        ),
        (
            "nes hold= previews=2",
            "line 1: hold needs \"=\" and a value: false or true",
        ),
        (
            "randomizer=\x1B[2J",
            "line 1: randomizer takes uniform, seven_bag, nes or tgm, not \"\\u{1b}[2J\"",
        ),
        (
            "countdown=250",
            "line 1: countdown takes a time of up to 4s, such as 250ms, 0.5s or 15f, not \"250\"",
        ),
    ] {
        assert_eq!(mistake(text), message);
    }
    assert!(
        mistake("nes das=1f").starts_with("line 1: \"das\" is not a setting: use size, rotation, ")
    );
    for (text, name) in [
        ("guideline previws=3", "previews"),
        ("guideline LockDealy=1s", "lock_delay"),
        ("guidline", "guideline"),
    ] {
        assert!(mistake(text).ends_with(&format!(". Did you mean {name}?")));
    }
    assert!(mistake("=3").starts_with("line 1: a setting is missing: use size, "));
    assert!(
        mistake(&"€".repeat(100_000))
            .starts_with(&format!("line 1: \"{}\" is not", "€".repeat(13)))
    );
}

#[test]
fn a_value_that_no_builder_takes_is_refused() {
    let refused = "size=3x20 size=10x20+21 size=10 previews=-1 previews=256 garbage_queue=0 garbage_queue=33 \
        lines_per_level=0 start_level=4294967296 start_level=1,000 clear_delay=4.000000001s clear_delay=-1s \
        clear_delay=0,5s clear_delay=.s clear_delay=1.2.3s clear_delay=1e3ms clear_delay=18446744073709551615s \
        entry_delay=4294.967296ms entry_delay=5s lock_delay=0 lock_delay=5s lock_delay=1s,extended \
        lock_delay=1s,extended:256 lock_delay=1s,step:1 goal=lines goal=lines:4294967296 goal=time:5 \
        goal=score:1152921504606846977 gravity_growth=4295 gravity_growth=1,after:1.5s \
        gravity_growth=1,after:65536s rotation=guideline hold=2";
    for text in refused.split(' ') {
        let error = text.parse::<Rules>().expect_err(text);
        assert_eq!(error.setting(), text.split('=').next());
    }
    for text in [
        "soft_drop=0x",
        "soft_drop=65536x",
        "soft_drop=20",
        "soft_drop=5s",
        "frames=snes",
    ] {
        let error = text.parse::<Handling>().expect_err(text);
        assert_eq!(error.setting(), text.split('=').next());
    }
}

#[test]
fn a_table_of_ones_own_has_a_name_or_a_fingerprint() {
    static MINE: ScoreTable = ScoreTable::NES.with_combo(1);
    let own = Rules::NES.with_scoring(&MINE);
    let named = |name| [(name, OwnTable::Scoring(&MINE))];
    assert_eq!(
        own.display_with_tables(&named("mine")).to_string(),
        "nes scoring=mine"
    );
    assert_eq!(
        Rules::parse_with_tables("nes scoring=MINE", &named("mine")),
        Ok(own)
    );
    assert!(Rules::parse_with_tables("nes attack=mine", &named("mine")).is_err());

    let text = own.to_string();
    assert!(text.starts_with("nes scoring=custom:"), "{text}");
    assert!(mistake(&text).contains("a table that was not handed in"));
    for name in ["", "two words", "a#b", "a=b"] {
        assert_eq!(own.display_with_tables(&named(name)).to_string(), text);
        assert_eq!(Rules::parse_with_tables(&text, &named(name)), Ok(own));
    }

    // The built-in table whose name is hidden can still be written.
    let tables = named("tgm");
    for rules in [own, own.with_scoring(&ScoreTable::TGM)] {
        let text = rules.display_with_tables(&tables).to_string();
        assert_eq!(Rules::parse_with_tables(&text, &tables), Ok(rules));
    }
}

#[test]
fn debug_shows_the_words() {
    assert_eq!(
        format!("{:?}", Rules::NES.with_hold(true)),
        "Rules(\"nes hold=true\")"
    );
    assert_eq!(
        format!("{:#?}", Handling::TGM.with_wall_charge(true)),
        "Handling(\"tgm wall_charge=true\")"
    );
}

#[test]
fn actions_have_names() {
    for &action in Action::ALL {
        assert_eq!(action.to_string().parse(), Ok(action));
        assert_eq!(format!(" {action:?}\n").parse(), Ok(action));
    }
    assert_eq!(format!("{:6}|", Action::Hold), "hold  |");
    let message = "jump".parse::<Action>().unwrap_err().to_string();
    assert_eq!("Back".parse(), Ok(Action::RotateBack));
    assert!(message.starts_with("\"jump\" is not an action: use move_left, move_right, "));
}

#[test]
fn a_config_holds_the_words_in_any_format() {
    #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    struct Config(#[serde(with = "as_text")] Rules);

    let config = Config(rules("tgm hold=true"));
    assert_eq!(serde_json::to_string(&config).unwrap(), "\"tgm hold=true\"");
    assert_eq!(
        serde_json::from_str::<Config>(r#""tgm\nhold = true""#).unwrap(),
        config
    );
    let mut buffer = [0; 64];
    let bytes = postcard::to_slice(&config, &mut buffer).unwrap();
    assert_eq!(postcard::from_bytes(bytes), Ok(config));
    let error = serde_json::from_str::<Config>("\"tgm hold=3\"").unwrap_err();
    assert!(error.to_string().contains("hold takes false or true"));
}

/// Saves have these fingerprints, and replays the names.
#[test]
fn the_built_in_tables_never_change() {
    let pinned = [
        (
            "rotation",
            "classic:ae95e605 srs:aff2d746 srs_plus:aa851f9e nes:2f180cd2 ars:c0b1e9c5",
        ),
        (
            "gravity",
            "guideline:c5626648 nes:65ccd891 zero_gravity:07879ea0 tetra_league:656f64a0 tgm:bd21ba99",
        ),
        (
            "scoring",
            "classic:74f19535 guideline:f0bf885a nes:a0e5da5d nes_exact:02ae60a4 tgm:bcaf57fe",
        ),
        ("attack", "guideline:6eda21ef tetra_league:d0f53960"),
    ];
    for (setting, tables) in pinned {
        for (name, fingerprint) in tables
            .split(' ')
            .map(|table| table.split_once(':').unwrap())
        {
            assert_eq!(
                rules(&format!("{setting}={name}")),
                rules(&format!("{setting}=custom:{fingerprint}"))
            );
        }
    }
}

/// Holds the table under `heading` against what errors offer: each setting, and each named value.
fn assert_documented<T: FromStr<Err = ParseError>>(heading: &str) {
    let offers = |text: &str| text.parse::<T>().err().unwrap().to_string();
    let section = include_str!("../../docs/rules.md")
        .split(heading)
        .nth(1)
        .unwrap();
    let lines = section.lines().take_while(|line| !line.starts_with('#'));
    let mut listed = Vec::new();
    for row in lines.filter_map(|line| line.strip_prefix("| `")) {
        let (setting, cells) = row.split_once("` | ").unwrap();
        let cell = cells.split('|').next().unwrap();
        let is_value = |word: &str| format!("{setting}={word}").parse::<T>().is_ok();
        let values = Vec::from_iter(cell.split('`').skip(1).step_by(2));
        assert!(values.iter().all(|value| is_value(value)), "{row}");
        assert_eq!(
            cell.to_lowercase().contains("a time"),
            is_value("1f") && setting != "lock_delay",
            "{row}"
        );
        for word in offers(&format!("{setting}=?")).split([' ', ',', '(', ')']) {
            let is_a_name = word.starts_with(char::is_alphabetic) && is_value(word);
            assert!(
                !is_a_name || values.contains(&word),
                "{setting} lacks {word}"
            );
        }
        listed.push(setting);
    }
    let all = offers("?=1").replace(" or ", ", ");
    assert_eq!(listed.join(", "), all.split_once(": use ").unwrap().1);
}

#[test]
fn the_manual_lists_every_setting_once() {
    assert_documented::<Rules>("### Settings of the rules");
    assert_documented::<Handling>("### Settings of a handling");
}

proptest! {
    #[test]
    fn any_settings_read_back(rules in testing::any_rules(), handling in testing::any_handlings()) {
        let tables = tables_of(&rules);
        for text in [rules.to_string(), format!("{rules:#}"), rules.display_with_tables(&tables).to_string()] {
            prop_assert_eq!(Rules::parse_with_tables(&text, &tables), Ok(rules));
        }
        prop_assert_eq!(handling.to_string().parse(), Ok(handling));
    }

    #[test]
    fn any_numbers_read_back(
        nanos in 1..=4_000_000_000u64,
        frames in 0..240u32,
        limit: u8,
        after_seconds: u16,
        millionths_per_second in prop_oneof![Just(0), any::<u32>()],
        amount in (any::<u64>(), 0..64).prop_map(|(amount, shift)| amount >> shift),
    ) {
        let time = Duration::from_nanos(nanos);
        let rules = Rules::TETRA_LEAGUE
            .with_lock_delay(time, LockReset::Counted(limit))?
            .with_entry_delay(EntryDelay::Fixed(time))?
            .with_clear_delay(frames * FRAME)?
            .with_countdown(frames * NES_FRAME)?
            .with_attack_growth(Growth { after_seconds, millionths_per_second });
        for goal in [Goal::Time(Duration::from_nanos(amount)), Goal::Time(Duration::MAX), Goal::Score(amount)] {
            prop_assert_eq!(rules.with_goal(goal).to_string().parse(), Ok(rules.with_goal(goal)));
        }
    }

    #[test]
    fn a_mistyped_text_is_refused_or_reads_back(rules in testing::any_rules(), at: prop::sample::Index, typo in "[ =,:.#x+0-9a-z\n\x1B€]{0,2}") {
        let mut text = rules.to_string();
        let at = at.index(text.len());
        text.replace_range(at..=at, &typo);
        match text.parse::<Rules>() {
            Ok(rules) => prop_assert_eq!(rules.to_string().parse(), Ok(rules)),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}

#[test]
fn there_is_one_nes_under_either_name() {
    for text in ["nes", "nes ", "NES\n", "nes_exact", "Nes-Exact"] {
        assert_eq!(
            (text.parse(), text.parse()),
            (Ok(Rules::NES), Ok(Handling::NES))
        );
    }
    assert_eq!(Handling::NES.frames(), Some(input::Frames::Nes));
    assert_eq!(
        rules("nes scoring=nes_exact levels=nes_exact entry_delay=nes_by_pivot"),
        Rules::NES
    );
}

#[test]
fn rules_have_the_handling_of_their_preset() {
    for (preset, handling) in [
        ("classic", Handling::MODERN),
        ("guideline", Handling::MODERN),
        ("nes", Handling::NES),
        ("league", Handling::TETRA_LEAGUE),
        ("tgm", Handling::TGM),
    ] {
        for changes in [
            "",
            "hold=true",
            "start_level=18 goal=lines:25 previews=3",
            "levels=lines",
            "rotation=ars",
        ] {
            let text = format!("{preset} {changes}");
            assert_eq!(Handling::for_rules(&rules(&text)), handling, "{text}");
        }
    }
}
