//! Tunes the weights of the attacking bot's evaluation, by an evolution strategy.
//!
//!     cargo run --release --example tune -- --generations 40

#[path = "support/cli.rs"]
mod cli;
#[path = "support/parallel.rs"]
mod parallel;

use std::error::Error;
use std::io::{self, Write};
use std::num::NonZeroU32;
use std::process::ExitCode;

use blockfall::bot::Opponent;
use blockfall::rand_core::{Rng, SeedableRng};
use blockfall::search::lookahead::{Heuristic, Slot, Term};
use blockfall::{Pcg32, Rules, Tetris};
use lexopt::prelude::*;

const USAGE: &str = "\
Usage: tune [--generations N] [--nodes N] [--blocks N] [--seed N]

Starts from the built-in weights, and prints new ones after each generation. A candidate is scored
by the rows that it sends alone and under garbage, less a price for each top-out.

  --generations N  [default: 30]
  --nodes N        The positions to judge for each move [default: 2000]
  --blocks N       The length of each of a candidate's games [default: 500]
  --seed N         Seeds the candidates and their games [default: 1000000]
  -h, --help       Show this";

/// Each is tried with its mirror image about the mean, which cancels much of the noise.
const DIRECTIONS: usize = 20;
const TOP_OUT_PRICE: f64 = 30.0;

type Weights = Vec<f64>;

fn main() -> ExitCode {
    cli::finish("tune", run())
}

fn run() -> Result<(), Box<dyn Error>> {
    let (mut generations, mut nodes, mut blocks, mut seed) = (30, 2000, 500, 1_000_000);
    let parser = &mut lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("generations") => {
                generations = cli::number(parser, "--generations is a whole number")?
            }
            Long("nodes") => nodes = cli::number::<u16>(parser, "--nodes is 0 to 65535")?.into(),
            Long("blocks") => {
                blocks = cli::number::<NonZeroU32>(parser, "--blocks is 1 or more")?.get()
            }
            Long("seed") => seed = cli::number(parser, "--seed is a whole number below 2^64")?,
            Short('h') | Long("help") => return Ok(writeln!(io::stdout(), "{USAGE}")?),
            _ => return Err(format!("{}\n\n{USAGE}", argument.unexpected()).into()),
        }
    }
    let mut rng = Pcg32::seed_from_u64(seed);
    let mut mean: Weights = Term::ALL
        .iter()
        .map(|&term| Heuristic::DEFAULT.weight(term).into())
        .collect();
    for generation in 1..=generations {
        let steps: Vec<Weights> = (0..DIRECTIONS)
            .map(|_| random_step(&mean, &mut rng))
            .collect();
        let (game_seed, mut done) = (rng.next_u64(), 0);
        let try_candidate = |index: usize| {
            let sign = if index % 2 == 0 { 1.0 } else { -1.0 };
            let weights = mean
                .iter()
                .zip(&steps[index / 2])
                .map(|(weight, step)| weight + sign * step);
            score(heuristic_of(weights), nodes, blocks, game_seed)
        };
        let scores = parallel::map(2 * DIRECTIONS, parallel::cores(), try_candidate, |_| {
            done += 1;
            cli::progress(&format!(
                "generation {generation}: {done} of {} candidates",
                2 * DIRECTIONS
            ));
        });
        cli::progress("");

        let gains: Vec<f64> = scores.chunks(2).map(|pair| pair[0] - pair[1]).collect();
        let scale = (gains.iter().map(|gain| gain * gain).sum::<f64>() * DIRECTIONS as f64)
            .sqrt()
            .max(1e-9);
        for (step, gain) in steps.iter().zip(gains) {
            mean.iter_mut()
                .zip(step)
                .for_each(|(weight, step)| *weight += 1.5 * step * gain / scale);
        }
        let weights = Term::ALL
            .iter()
            .zip(&mean)
            .map(|(term, weight)| format!(" {term:?}={weight:.0}"));
        let average = scores.iter().sum::<f64>() / scores.len() as f64;
        writeln!(
            io::stdout(),
            "generation={generation} score={average:.3}{}",
            weights.collect::<String>()
        )?;
    }
    Ok(())
}

/// Each weight moves by about a quarter of itself. That of attack is the unit, and stays.
fn random_step(mean: &Weights, rng: &mut Pcg32) -> Weights {
    let step = |(&term, weight): (&Term, &f64)| {
        let sign = f64::from(rng.next_u32() % 2) * 2.0 - 1.0;
        if term == Term::Attack {
            0.0
        } else {
            sign * (0.25 * weight.abs() + 15.0)
        }
    };
    Term::ALL.iter().zip(mean).map(step).collect()
}

fn heuristic_of(weights: impl Iterator<Item = f64>) -> Heuristic {
    (Term::ALL.iter().zip(weights)).fold(Heuristic::DEFAULT, |heuristic, (&term, weight)| {
        heuristic.with_weight(term, weight.round() as i16)
    })
}

/// Rows a block over three games: two alone, and one with a row of garbage for every two blocks.
/// Garbage makes attack easy, so there only the top-outs count in full.
fn score(heuristic: Heuristic, nodes: u32, blocks: u32, seed: u64) -> f64 {
    let mut bot =
        Opponent::with_evaluation(vec![Slot::EMPTY; nodes as usize / 80 + 4], nodes, heuristic);
    let mut rng = Pcg32::seed_from_u64(seed);
    let mut total = 0.0;
    for (has_garbage, worth) in [(false, 1.0), (false, 1.0), (true, 0.5)] {
        let mut game = Tetris::with_rules_and_seed(Rules::GUIDELINE, rng.next_u64());
        for _ in 0..blocks {
            if has_garbage && rng.next_u32() % 6 == 0 {
                // With the queue full, the bot is in trouble enough.
                _ = game.queue_garbage(1 + rng.next_u32() % 5, (rng.next_u32() % 10) as u8);
            }
            total += bot
                .play_block(&mut game)
                .map_or(0.0, |lock| worth * f64::from(lock.attack()));
            if game.is_over() {
                total -= TOP_OUT_PRICE;
                game.restart();
            }
        }
    }
    total / (2.5 * f64::from(blocks))
}
