//! What only version 1 has: three named rule sets, and a hash of the field as text. It is frozen.

use super::reader::{Line, Reader};
use super::{ReplayError, Setup};
use crate::game::Tetris;
use crate::input::Handling;
use crate::rules::nanos::Time;
use crate::rules::{EntryDelay, Levels, Rules, ScoreTable};

const CLEAR_DELAY: Time = Time(200_000_000);

const PRESETS: [(&str, (Rules, Handling)); 3] = [
    (
        "classic",
        (
            Rules {
                clear_delay: CLEAR_DELAY,
                ..Rules::CLASSIC
            },
            Handling::MODERN,
        ),
    ),
    (
        "guideline",
        (
            Rules {
                clear_delay: CLEAR_DELAY,
                ..Rules::GUIDELINE
            },
            Handling::MODERN,
        ),
    ),
    (
        "nes",
        (
            Rules {
                scoring: &ScoreTable::NES,
                levels: Levels::Lines,
                entry_delay: EntryDelay::Nes,
                ..Rules::NES
            },
            Handling::NES.with_frames(None),
        ),
    ),
];

pub(super) fn setup(reader: &mut Reader) -> Result<Setup, ReplayError> {
    let (rules, handling) = reader.value_of("rules", |line| {
        line.one_of("classic, guideline or nes", &PRESETS)
    })?;
    let level = reader.value_of("level", |line| {
        line.read("a level of those rules", |word| {
            word.parse()
                .ok()
                .filter(|&level| level >= rules.start_level)
        })
    })?;
    Ok(Setup::new(
        rules.with_start_level(level),
        handling,
        reader.value_of("seed", Line::number)?,
    ))
}

/// 32-bit FNV-1a over the visible field as the game displays it, the previews and the held type.
pub(super) fn hash(game: &Tetris) -> u64 {
    let field = game
        .cells()
        .flat_map(|(x, _, cell)| [Some(cell.letter()), (x + 1 == game.width()).then_some('\n')]);
    let queue = game.previews().map(|block| block.kind).chain(game.held());
    let text = field.flatten().chain(queue.map(|kind| kind.letter()));
    text.fold(0x811C_9DC5, |hash: u32, letter| {
        (hash ^ u32::from(letter)).wrapping_mul(0x0100_0193)
    })
    .into()
}
