//! The command line.

use std::error::Error;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use lexopt::prelude::*;

use crate::session::{Preset, Setup};

pub const USAGE: &str = "\
Usage: play [OPTIONS]

  --rules NAME   classic, guideline or nes [default: classic]
  --level N      The start level: from 1, or from 0 under nes
  --seed N       The same seed deals the same blocks [default: random]
  --bot          Watch the bot play
  --record FILE  Save a replay when you quit
  --replay FILE  Watch a replay and check its ending; without a terminal, only check it
  -h, --help     Show this

Keys: Left and Right move, Down soft drops, Space drops, Up or x turns, z turns back, c holds,
p pauses, r restarts, q quits. Set NO_COLOR to play without colours.";

#[derive(Debug)]
pub struct Options {
    pub setup: Setup,
    pub bot: bool,
    pub record: Option<PathBuf>,
    pub replay: Option<PathBuf>,
}

impl Options {
    /// `None` if the user asks for help.
    pub fn parse(mut parser: lexopt::Parser) -> Result<Option<Self>, Box<dyn Error>> {
        let (mut preset, mut level, mut seed) = (None, None, None);
        let (mut bot, mut record, mut replay) = (false, None, None);
        while let Some(argument) = parser.next()? {
            match argument {
                Long("rules") => preset = Some(parser.value()?.string()?.parse::<Preset>()?),
                Long("level") => {
                    level = Some(
                        parser
                            .value()?
                            .parse()
                            .map_err(|error| format!("--level: {error}"))?,
                    )
                }
                Long("seed") => {
                    seed = Some(
                        parser
                            .value()?
                            .parse()
                            .map_err(|error| format!("--seed: {error}"))?,
                    )
                }
                Long("bot") => bot = true,
                Long("record") => record = Some(PathBuf::from(parser.value()?)),
                Long("replay") => replay = Some(PathBuf::from(parser.value()?)),
                Short('h') | Long("help") => return Ok(None),
                _ => return Err(format!("{}; try --help", argument.unexpected()).into()),
            }
        }
        let sets_up_a_game =
            preset.is_some() || level.is_some() || seed.is_some() || bot || record.is_some();
        if replay.is_some() && sets_up_a_game {
            return Err(
                "--replay takes no other option: the file has the rules, level and seed".into(),
            );
        }
        let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
        let setup = Setup::new(preset.unwrap_or(Preset::Classic), level, seed)?;
        Ok(Some(Self {
            setup,
            bot,
            record,
            replay,
        }))
    }
}
