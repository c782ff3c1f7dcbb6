//! The command line, and the game that it asks for.

use std::error::Error;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use blockfall::bot::Strength;
use blockfall::input::Handling;
use blockfall::replay::Setup;
use blockfall::rules::{Goal, ParseError};
use blockfall::{Rules, SettingError, fumen};
use lexopt::prelude::*;

use crate::cli::{choice, number, settings};
use crate::keys::Keys;

pub const USAGE: &str = "\
Usage: play [OPTIONS]

  --rules TEXT       classic, guideline, nes, league or tgm [default: classic]; or rules in words,
                     as in \"guideline previews=3 lock_delay=250ms\"; or a file of them
  --handling TEXT    Handling in words, as in \"responsive das=100ms\", or a file of it
  --mode NAME        sprint (40 lines), ultra (2 minutes), marathon (150 lines), dig (10 rows), or
                     practice (no top-out, with undo and the bot's hint)
  --versus STRENGTH  Play against the bot: beginner, casual, strong or expert
  --level N          The start level: from 1, or from 0 under nes and tgm
  --seed N           The same seed deals the same blocks [default: random]
  --fumen TEXT       Start from a fumen, or a link with one
  --das MS           How long a direction is held before it repeats
  --arr MS           The time between repeats
  --key COMMAND=KEY  Bind a key, as in --key back=y. The commands are left, right, down, drop, turn,
                     back, half, hold, undo, hint, pause, restart and quit.
  --bot              Watch the bot play
  --record FILE      Save a replay of the game or the match when you quit
  --replay FILE      Watch a replay and check its ending; without a terminal, only check it
  -h, --help         Show this

Keys: Left and Right move, or seek in a replay. Down soft drops, Space drops, Up or x turns, z turns
back, a turns by half, c holds, p pauses, r restarts, q quits. In practice, u undoes and h
shows the hint. Set NO_COLOR to play without colours.

DAS, ARR, and the exact frames of nes and tgm need a terminal that reports key releases, such as
kitty, foot, or WezTerm with enable_kitty_keyboard. In any other, the keyboard's own repeat stands in.";

/// Two presets clear at once, which leaves no time to see it.
const CLEAR_DELAY: Duration = Duration::from_millis(200);
const COUNTDOWN: Duration = Duration::from_millis(2400);

const MODES: [(&str, Option<Goal>); 5] = [
    ("sprint", Some(Goal::Lines(40))),
    ("ultra", Some(Goal::Time(Duration::from_secs(120)))),
    ("marathon", Some(Goal::Lines(150))),
    ("dig", Some(Goal::GarbageLines(10))),
    ("practice", None),
];
const STRENGTHS: [(&str, Strength); 4] = [
    ("beginner", Strength::Beginner),
    ("casual", Strength::Casual),
    ("strong", Strength::Strong),
    ("expert", Strength::Expert),
];

/// Rules in words, whose preset is adapted to a terminal before their changes apply.
#[derive(Clone, Copy, Debug)]
struct AdaptedRules {
    rules: Rules,
    first_level: u32,
}

impl FromStr for AdaptedRules {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let written: Rules = text.parse()?;
        let lines = text
            .split(['\n', '\r'])
            .flat_map(|line| line.split('#').next());
        let words = Vec::from_iter(lines).join("\n").replace('\u{FEFF}', "");
        let is_gap = |character: char| character.is_whitespace() || character == ',';
        let words = words.trim_start_matches(is_gap);
        let (first, rest) = words.split_once(is_gap).unwrap_or((words, ""));
        let (preset, changes) = match first.parse() {
            Ok(preset) if !first.contains('=') => (preset, rest),
            _ => (Rules::CLASSIC, words),
        };
        let rules = match preset.with_clear_delay(CLEAR_DELAY) {
            Ok(slower) if [Rules::CLASSIC, Rules::GUIDELINE].contains(&preset) => {
                slower.with_changes(changes)?
            }
            _ => written,
        };
        let first_level = preset.start_level().min(written.start_level());
        Ok(Self { rules, first_level })
    }
}

impl Default for AdaptedRules {
    fn default() -> Self {
        "classic".parse().expect("it is a preset")
    }
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    rules: AdaptedRules,
    handling: Option<Handling>,
    goal: Option<Goal>,
    level: Option<u32>,
    das: Option<Duration>,
    arr: Option<Duration>,
    pub is_practice: bool,
    pub seed: u64,
    pub versus: Option<Strength>,
    pub fumen: Option<String>,
    pub keys: Keys,
    pub bot: bool,
    pub record: Option<PathBuf>,
    pub replay: Option<PathBuf>,
}

impl Options {
    /// `None` if the user asks for help.
    pub fn parse(mut parser: lexopt::Parser) -> Result<Option<Self>, Box<dyn Error>> {
        let mut options = Self {
            seed: RandomState::new().hash_one(()) % 1_000_000,
            ..Self::default()
        };
        let (mut sets_up_a_game, parser) = (false, &mut parser);
        while let Some(argument) = parser.next()? {
            sets_up_a_game |= !matches!(argument, Long("replay" | "key"));
            match argument {
                Long("rules") => options.rules = settings(parser, "--rules")?,
                Long("handling") => options.handling = Some(settings(parser, "--handling")?),
                Long("mode") => {
                    options.goal = choice(parser, "--mode", &MODES)?;
                    options.is_practice = options.goal.is_none();
                }
                Long("versus") => options.versus = Some(choice(parser, "--versus", &STRENGTHS)?),
                Long("level") => options.level = Some(number(parser, "--level is a whole number")?),
                Long("seed") => {
                    options.seed = number(parser, "--seed is a whole number below 2^64")?
                }
                Long("fumen") => options.fumen = Some(parser.value()?.string()?),
                Long("das") => {
                    options.das = Some(Duration::from_millis(number(
                        parser,
                        "--das is in whole milliseconds",
                    )?))
                }
                Long("arr") => {
                    options.arr = Some(Duration::from_millis(number(
                        parser,
                        "--arr is in whole milliseconds",
                    )?))
                }
                Long("key") => options.keys.bind(&parser.value()?.string()?)?,
                Long("bot") => options.bot = true,
                Long("record") => options.record = Some(parser.value()?.into()),
                Long("replay") => options.replay = Some(parser.value()?.into()),
                Short('h') | Long("help") => return Ok(None),
                _ => return Err(format!("{}; try --help", argument.unexpected()).into()),
            }
        }
        if options.replay.is_some() && sets_up_a_game {
            return Err(
                "--replay takes no other option but --key: the file has the rules, level and seed"
                    .into(),
            );
        }
        options.check()?;
        Ok(Some(options))
    }

    fn check(&self) -> Result<(), String> {
        let first = self.rules.first_level;
        if self.level.is_some_and(|level| level < first) {
            return Err(format!("under these rules, levels start at {first}"));
        }
        if self.record.is_some() && self.fumen.is_some() {
            return Err(
                "--record does not take --fumen: a replay starts from an empty field".into(),
            );
        }
        if self.is_practice && (self.versus.is_some() || self.record.is_some()) {
            return Err(
                "practice takes neither --versus nor --record: a match or a replay has no undo"
                    .into(),
            );
        }
        let setup = self
            .setup(true)
            .map_err(|error| format!("--das and --arr: {error}"))?;
        if let Some(text) = &self.fumen {
            let page = fumen::read(text)
                .map_err(|error| format!("--fumen: {error}"))?
                .first();
            page.board(setup.rules.size())
                .map_err(|error| format!("--fumen: {error}"))?;
        }
        Ok(())
    }

    pub fn setup(&self, reports_releases: bool) -> Result<Setup, SettingError> {
        let mut rules = self.rules.rules;
        let mut handling = match reports_releases && !self.bot {
            true => Handling::for_rules(&rules),
            false => Handling::MODERN,
        };
        if handling == Handling::MODERN {
            handling = handling.with_buffered_input(true);
        }
        rules = rules.with_start_level(self.level.unwrap_or(rules.start_level()));
        rules = self.goal.map_or(rules, |goal| rules.with_goal(goal));
        if self.is_practice {
            rules = rules.without_goal();
        }
        if (self.goal.is_some() || self.versus.is_some()) && rules.countdown().is_zero() {
            rules = rules.with_countdown(COUNTDOWN)?;
        }
        let handling = self.handling.unwrap_or(handling);
        let handling = handling
            .with_das(self.das.unwrap_or(handling.das()))?
            .with_arr(self.arr.unwrap_or(handling.arr()))?;
        Ok(Setup::new(rules, handling, self.seed))
    }
}
