//! What only versions 1 and 2 have. It is frozen.

use super::reader::{Line, LineReader};
use super::{ReplayError, Setup};
use crate::game::Tetris;
use crate::input::Handling;
use crate::rules::nanos::Time;
use crate::rules::{EntryDelay, Levels, Rules, ScoreTable};
use crate::stored::fields::{NamedFields, Numbers};

const fn with_old_clear_delay(mut rules: Rules) -> (Rules, Handling) {
    rules.clear_delay = Time(200_000_000);
    (rules, Handling::MODERN)
}

const OLD_NES: Rules = Rules {
    scoring: &ScoreTable::NES,
    levels: Levels::Lines,
    entry_delay: EntryDelay::Nes,
    ..Rules::NES
};

const PRESETS: [(&str, (Rules, Handling)); 3] = [
    ("classic", with_old_clear_delay(Rules::CLASSIC)),
    ("guideline", with_old_clear_delay(Rules::GUIDELINE)),
    ("nes", (OLD_NES, Handling::NES.with_frames(None))),
];

/// Version 1 has three named rule sets.
pub(super) fn version_1_setup(reader: &mut LineReader) -> Result<Setup, ReplayError> {
    let (rules, handling) = reader.value_of("rules", |line| {
        line.one_of("classic, guideline or nes", &PRESETS)
    })?;
    let level = reader.value_of("level", |line| {
        line.read("a level of those rules", |word| {
            (word.parse().ok()).filter(|&level| level >= rules.start_level)
        })
    })?;
    let seed = reader.value_of("seed", Line::number)?;
    Ok(Setup::new(rules.with_start_level(level), handling, seed))
}

/// 32-bit FNV-1a over the visible field as the game displays it, the previews and the held type.
pub(super) fn version_1_hash(game: &Tetris) -> u64 {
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

/// Version 2 has settings as the numbers that saves have.
pub(super) fn version_2_setup(
    reader: &mut LineReader,
    own_tables: &Rules,
) -> Result<Setup, ReplayError> {
    const KNOWN: &str = "a setting that this release knows";
    let (mut rules, mut handling) = (Numbers::of(&Rules::BLANK), Numbers::of(&Handling::BLANK));
    let mut seed = 0;
    loop {
        let mut line = reader.line()?;
        let key = line.word();
        let slot = match key {
            "rule" => line.read(KNOWN, |name| rules.named::<Rules>(name))?,
            "handling" => line.read(KNOWN, |name| handling.named::<Handling>(name))?,
            "seed" => &mut seed,
            _ => return Err(line.expected("a rule, a handling or the seed", key)),
        };
        *slot = line.number()?;
        line.end()?;
        if key == "seed" {
            break;
        }
    }
    let refusal = |name| {
        Rules::table_named(name).map_or(ReplayError::BadValue(name), ReplayError::MissingTable)
    };
    let rules = own_tables.with_numbers(&rules).map_err(refusal)?;
    let rules = rules.checked().map_err(ReplayError::Setting)?;
    let handling = Handling::BLANK.with_numbers(&handling).map_err(refusal)?;
    Ok(Setup::new(rules, handling, seed))
}
