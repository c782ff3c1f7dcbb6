use std::time::Duration;

use blockfall::input::*;
use blockfall::rules::*;
use blockfall::*;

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
