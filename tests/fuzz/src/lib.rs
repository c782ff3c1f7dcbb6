//! Any call that a host can make, chosen by the fuzzer, and what must hold after each.

use std::time::Duration;

use arbitrary::{Result, Unstructured};
use blockfall::bot::Bot;
use blockfall::input::{Handling, InputDriver};
use blockfall::rules::*;
use blockfall::*;

pub fn any_game(data: &mut Unstructured) -> Result<Tetris> {
    let mut rules = *data.choose(&[
        Rules::CLASSIC,
        Rules::GUIDELINE,
        Rules::NES,
        Rules::NES_EXACT,
        Rules::TETRA_LEAGUE,
        Rules::TGM,
    ])?;
    if let Ok(size) = Size::new(
        data.int_in_range(3..=14)?,
        data.int_in_range(4..=40)?,
        data.int_in_range(0..=20)?,
    ) {
        rules = rules.with_size(size);
    }
    let systems = [
        &RotationSystem::CLASSIC,
        &RotationSystem::SRS,
        &RotationSystem::SRS_PLUS,
        &RotationSystem::NES,
        &RotationSystem::ARS,
    ];
    rules = rules
        .with_rotation(data.choose(&systems)?)
        .with_gravity(data.choose(&[
            &GravityCurve::GUIDELINE,
            &GravityCurve::NES,
            &GravityCurve::ZERO_GRAVITY,
        ])?)
        .with_half_turns(data.arbitrary()?)
        .with_hold(data.arbitrary()?)
        .with_hard_drop(data.arbitrary()?)
        .with_steady_gravity_clock(data.arbitrary()?)
        .with_start_level(data.arbitrary()?);
    let resets = [
        LockReset::Extended(data.arbitrary()?),
        LockReset::Infinite,
        LockReset::Step,
    ];
    rules = rules
        .with_lock_delay(any_time(data)?, *data.choose(&resets)?)
        .unwrap_or(rules);
    rules = rules.with_clear_delay(any_time(data)?).unwrap_or(rules);
    rules = rules
        .with_previews(data.int_in_range(0..=7)?)
        .unwrap_or(rules);
    Ok(Tetris::with_rules_and_seed(
        rules,
        data.arbitrary::<u8>()?.into(),
    ))
}

fn any_time(data: &mut Unstructured) -> Result<Duration> {
    Ok(if data.ratio(1, 30)? {
        data.arbitrary()?
    } else {
        Duration::from_millis(4 * u64::from(data.arbitrary::<u8>()?))
    })
}

fn any_block(data: &mut Unstructured) -> Result<Block> {
    let (row, col) = if data.ratio(1, 10)? {
        data.arbitrary()?
    } else {
        (data.int_in_range(-2..=40)?, data.int_in_range(-1..=14)?)
    };
    Ok(Block::new(
        *data.choose(&BlockType::ALL)?,
        *data.choose(&BlockState::ALL)?,
        row,
        col,
    ))
}

/// Makes calls until the data runs out.
pub fn exercise(game: &mut Tetris, data: &mut Unstructured) -> Result<()> {
    let mut input = InputDriver::new(*data.choose(&[
        Handling::MODERN,
        Handling::NES,
        Handling::RESPONSIVE,
        Handling::NES_EXACT,
        Handling::TGM,
        Handling::MODERN.with_arr(Duration::ZERO).unwrap(),
    ])?);
    while !data.is_empty() {
        let action = *data.choose(Action::ALL)?;
        match data.int_in_range(0..=23)? {
            0 => input.press(game, action),
            1 => input.release(game, action),
            2 => input.update(game, any_time(data)?),
            3 => game.update(any_time(data)?),
            4 => _ = game.merge(any_block(data)?),
            5 => _ = game.set_block(any_block(data)?),
            6 => _ = game.erase_lines(),
            7 => _ = game.queue_garbage(data.arbitrary()?, data.int_in_range(0..=14)?),
            8 => _ = game.raise_garbage(data.int_in_range(0..=9)?, data.int_in_range(0..=14)?),
            9 => game.raise_pending_garbage(),
            10 => _ = Bot::default().with_hold(true).play_block(game),
            11 => {
                _ = game.script_blocks(
                    &BlockType::ALL[data.int_in_range(0..=7)?..],
                    *data.choose(&[AfterScript::Deal, AfterScript::End])?,
                )
            }
            12 if game.is_over() => game.restart(),
            13 => input.frame(game, [action, *data.choose(Action::ALL)?]),
            14 => {
                _ = game.place(
                    any_block(data)?,
                    *data.choose(&[Spin::None, Spin::Mini, Spin::Full])?,
                )
            }
            15 => _ = game.move_block(any_block(data)?),
            16 => _ = game.set_rules(any_game(data)?.rules().with_size(game.rules().size())),
            17 => game.set_level(data.arbitrary::<u16>()?.into()),
            18 => _ = game.revive(),
            19 => _ = game.push_blocks(&BlockType::ALL[data.int_in_range(0..=7)?..]),
            _ => _ = game.apply(action),
        }
        assert_eq!(game.check_invariants(), Ok(()));
        assert_eq!(reloaded::<Tetris>(game), *game);
        assert_eq!(reloaded::<InputDriver>(&input), input);
    }
    assert_eq!(
        game.board().to_string().parse::<Board>().unwrap(),
        *game.board()
    );
    Ok(())
}

fn reloaded<T: serde::de::DeserializeOwned>(value: &impl serde::Serialize) -> T {
    postcard::from_bytes(postcard::to_slice(value, &mut [0; save::MAX_POSTCARD_BYTES]).unwrap())
        .unwrap_or_else(|_| {
            // Postcard drops the cause of an error.
            let json = serde_json::to_string(value).unwrap();
            panic!("{:?}: {json}", serde_json::from_str::<T>(&json).err())
        })
}
