//! The command line.

use std::error::Error;
use std::num::{NonZeroU8, NonZeroU32, NonZeroUsize};
use std::time::Duration;

use blockfall::Rules;
use blockfall::bot::Strength;
use blockfall::rules::{EntryDelay, FRAME};
use lexopt::prelude::*;

use crate::cli::{number, settings};

pub const USAGE: &str = "\
Usage: arena [BOT BOT] [OPTIONS]
       arena --solo [BOT] [OPTIONS]

Two bots send each other garbage, until one tops out. With --solo, one plays alone and its attack
is measured. They place a block each in turn, unless the game is timed: then each placement takes
as long as its shortest keys and the delays would. There is no gravity.

A BOT is `ours` [the default], `ours:NODES`, `simple`, or a shell command that speaks the Tetris
Bot Protocol. A command is paused while it is not its turn.

  --rules RULES   In words, as in \"league previews=3\", or a file of them [default: guideline]
  --pace FRAMES   Time the game, with this long for each press and the rules' delays
  --timed         Time it with a pace of 2 frames, an entry delay of 6 and a clear delay of 36,
                  where --pace and the rules don't give others
  --nodes N       The positions that `ours` judges for each move [default: 20000]
  --think-ms N    A command's time for each move [default: as much as `ours` takes, or else 10]
  --timeout-ms N  How much longer it may take before it forfeits [default: 10000]
  --games N       [default: 10]
  --blocks N      A game ends after this many blocks each, as a draw [default: 1000]
  --seed N        The first game's seed [default: 0]
  --jobs N        Games at a time [default: one for each core]
  -h, --help      Show this";

pub struct Options {
    /// One, or two.
    pub bots: Vec<String>,
    pub rules: Rules,
    /// `None` if the bots take turns.
    pub pace: Option<Duration>,
    pub nodes: u32,
    pub think_time: Option<Duration>,
    pub timeout: Duration,
    pub games: NonZeroUsize,
    pub blocks: NonZeroU32,
    pub seed: u64,
    pub jobs: NonZeroUsize,
}

impl Options {
    /// `None` if the user asks for help.
    pub fn parse(mut parser: lexopt::Parser) -> Result<Option<Self>, Box<dyn Error>> {
        let mut options = Self {
            bots: Vec::new(),
            rules: Rules::GUIDELINE,
            pace: None,
            nodes: Strength::Expert.budget(),
            think_time: None,
            timeout: Duration::from_secs(10),
            games: const { NonZeroUsize::new(10).unwrap() },
            blocks: const { NonZeroU32::new(1000).unwrap() },
            seed: 0,
            jobs: crate::parallel::cores(),
        };
        let (mut players, mut is_timed, parser) = (2, false, &mut parser);
        let millis = |parser: &mut _, rule| {
            number::<u32>(parser, rule).map(|millis| Duration::from_millis(millis.into()))
        };
        while let Some(argument) = parser.next()? {
            match argument {
                Long("solo") => players = 1,
                Long("rules") => options.rules = settings(parser, "--rules")?,
                Long("timed") => is_timed = true,
                Long("pace") => {
                    let frames: NonZeroU8 = number(parser, "--pace is 1 to 255 frames")?;
                    options.pace = Some(FRAME * frames.get().into());
                }
                Long("nodes") => options.nodes = number(parser, "--nodes is a whole number")?,
                Long("think-ms") => {
                    options.think_time = Some(millis(parser, "--think-ms is a whole number")?)
                }
                Long("timeout-ms") => {
                    options.timeout = millis(parser, "--timeout-ms is a whole number")?
                }
                Long("games") => options.games = number(parser, "--games is 1 or more")?,
                Long("blocks") => options.blocks = number(parser, "--blocks is 1 or more")?,
                Long("seed") => {
                    options.seed = number(parser, "--seed is a whole number below 2^64")?
                }
                Long("jobs") => options.jobs = crate::parallel::jobs(parser)?,
                Short('h') | Long("help") => return Ok(None),
                Value(bot) => options.bots.push(bot.string()?),
                _ => return Err(format!("{}; try --help", argument.unexpected()).into()),
            }
        }
        if options.bots.len() > players {
            return Err("name at most two bots, or one with --solo; put a command's arguments in quotes with it".into());
        }
        options.bots.resize(players, "ours".into());
        for nodes in options
            .bots
            .iter()
            .filter_map(|bot| bot.strip_prefix("ours:"))
        {
            nodes
                .parse::<u32>()
                .map_err(|_| format!("the NODES of ours:NODES is a whole number, not {nodes:?}"))?;
        }
        if options.bots.iter().any(|bot| is_command(bot)) {
            crate::protocol::check_size(&options.rules)?;
        }
        if is_timed {
            options.fill_in_timing()?;
        }
        Ok(Some(options))
    }

    fn fill_in_timing(&mut self) -> Result<(), Box<dyn Error>> {
        self.pace.get_or_insert(2 * FRAME);
        if self.rules.entry_delay() == EntryDelay::Fixed(Duration::ZERO) {
            self.rules = self.rules.with_entry_delay(EntryDelay::Fixed(6 * FRAME))?;
        }
        if self.rules.clear_delay().is_zero() {
            self.rules = self.rules.with_clear_delay(36 * FRAME)?;
        }
        Ok(())
    }
}

pub fn is_command(bot: &str) -> bool {
    !matches!(bot, "ours" | "simple") && !bot.starts_with("ours:")
}
