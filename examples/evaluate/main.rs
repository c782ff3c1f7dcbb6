//! Measures an evaluator by the research protocol: the mean lines that it clears before it loses.
//!
//!     cargo run --release --example evaluate -- --weights bcts --height 10 --games 1000

#[path = "../support/cli.rs"]
mod cli;
mod protocol;

use std::error::Error;
use std::io::{self, Write};
use std::num::NonZeroU32;
use std::process::ExitCode;
use std::time::Instant;

use blockfall::rand_core::SeedableRng;
use blockfall::search::Weights;
use blockfall::{Pcg32, Size};
use cli::{number, progress};
use lexopt::prelude::*;

const USAGE: &str = "\
Usage: evaluate [--weights dellacherie|bcts] [--height H] [--games N] [--seed S]

Plays games on a board ten columns wide, and reports the mean lines cleared.

  --weights NAME  The evaluator [default: dellacherie]
  --height H      Rows, 4 to 40 [default: 10]. At 20 a game takes millions of lines.
  --games N       How many games [default: 100]
  --seed S        Seeds the blocks [default: 0]
  -h, --help      Show this";

fn main() -> ExitCode {
    cli::finish("evaluate", run())
}

fn run() -> Result<(), Box<dyn Error>> {
    let (mut weights, mut height, mut games, mut seed) = (Weights::DELLACHERIE, 10, 100, 0);
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("weights") => {
                weights = cli::choice(
                    &mut parser,
                    "--weights",
                    &[
                        ("dellacherie", Weights::DELLACHERIE),
                        ("bcts", Weights::BCTS),
                    ],
                )?
            }
            Long("height") => height = number(&mut parser, "--height is 4 to 40")?,
            Long("games") => {
                games = number::<NonZeroU32>(&mut parser, "--games is 1 or more")?.get()
            }
            Long("seed") => seed = number(&mut parser, "--seed is a whole number below 2^64")?,
            Short('h') | Long("help") => return Ok(writeln!(io::stdout(), "{USAGE}")?),
            _ => return Err(format!("{}\n\n{USAGE}", argument.unexpected()).into()),
        }
    }
    let size =
        Size::new(10, height, 0).map_err(|_| format!("--height is 4 to 40, not {height}"))?;

    let mut rng = Pcg32::seed_from_u64(seed);
    let (mut sum, mut sum_of_squares, mut pieces) = (0.0, 0.0, 0);
    let start = Instant::now();
    for game in 1..=games {
        let outcome = protocol::play(size, weights, &mut rng, |so_far| {
            progress(&format!(
                "game {game} of {games}: {} lines so far",
                so_far.lines
            ));
        });
        sum += outcome.lines as f64;
        sum_of_squares += (outcome.lines as f64).powi(2);
        pieces += outcome.pieces;
        progress(&format!(
            "game {game} of {games}: mean {:.0} lines",
            sum / f64::from(game)
        ));
    }
    let rate = pieces as f64 / start.elapsed().as_secs_f64().max(1e-9);
    progress("");

    let count = f64::from(games);
    let mean = sum / count;
    // One game has no spread to estimate, which shows as NaN.
    let error = ((sum_of_squares - sum * mean).max(0.0) / (count - 1.0) / count).sqrt();
    Ok(writeln!(
        io::stdout(),
        "mean_lines={mean:.1} standard_error={error:.1} pieces_per_second={rate:.0}"
    )?)
}
