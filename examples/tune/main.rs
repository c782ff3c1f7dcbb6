//! Tunes the weights of the attacking bot's evaluation, by an evolution strategy.
//!
//!     cargo run --release --example tune -- --style race --generations 40

#[path = "../support/cli.rs"]
mod cli;
#[path = "../support/parallel.rs"]
mod parallel;
mod trials;

use std::error::Error;
use std::io::{self, Write};
use std::num::NonZeroU32;
use std::process::ExitCode;

use blockfall::Pcg32;
use blockfall::rand_core::{Rng, SeedableRng};
use blockfall::search::lookahead::{Heuristic, Style, Term};
use lexopt::prelude::*;
use trials::Trial;

const USAGE: &str = "\
Usage: tune [OPTIONS]

Starts from the built-in weights, and prints new ones after each generation. How a candidate is
scored depends on the style:

  attack    The rows a block that it sends alone and under garbage, less a price for each top-out
  race      By the keys: the timed matches that it wins, and its rows a minute in them and alone
  survival  By the keys at 20G, at NES level 18 and in TGM: how seldom it tops out

  --style NAME     Whose weights to tune [default: attack]
  --from WEIGHTS   Start from these, as in \"Height=-100 Holes=-300\"
  --rate N         How far the weights move in a generation [default: 1.5]
  --generations N  [default: 30]
  --nodes N        The positions to judge for each move [default: 2000]
  --blocks N       The length of each of a candidate's games [default: 500]
  --seed N         Seeds the candidates and their games [default: 1000000]
  --jobs N         Games at a time [default: one for each core]
  -h, --help       Show this";

const STYLES: [(&str, Style); 3] = [
    ("attack", Style::Attack),
    ("race", Style::Race),
    ("survival", Style::Survival),
];

/// Each is tried with its mirror image about the mean, which cancels much of the noise.
const DIRECTIONS: usize = 20;

/// One for each of a style's terms.
type Weights = Vec<f64>;

fn main() -> ExitCode {
    cli::finish("tune", run())
}

fn run() -> Result<(), Box<dyn Error>> {
    let mut trial = Trial {
        style: Style::Attack,
        nodes: 2000,
        blocks: 500,
    };
    let (mut generations, mut seed, mut rate) = (30, 1_000_000, 1.5);
    let (mut from, mut jobs) = (String::new(), parallel::cores());
    let parser = &mut lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("style") => trial.style = cli::choice(parser, "--style", &STYLES)?,
            Long("from") => from = parser.value()?.string()?,
            Long("rate") => rate = cli::number(parser, "--rate is a number")?,
            Long("generations") => {
                generations = cli::number(parser, "--generations is a whole number")?
            }
            Long("nodes") => {
                trial.nodes = cli::number::<u16>(parser, "--nodes is 0 to 65535")?.into()
            }
            Long("blocks") => {
                trial.blocks = cli::number::<NonZeroU32>(parser, "--blocks is 1 or more")?.get()
            }
            Long("seed") => seed = cli::number(parser, "--seed is a whole number below 2^64")?,
            Long("jobs") => jobs = parallel::jobs(parser)?,
            Short('h') | Long("help") => return Ok(writeln!(io::stdout(), "{USAGE}")?),
            _ => return Err(format!("{}\n\n{USAGE}", argument.unexpected()).into()),
        }
    }
    if !(0.0..=10.0).contains(&rate) {
        return Err(format!("--rate is 0 to 10, not {rate}").into());
    }
    let (style, mut rng) = (trial.style, Pcg32::seed_from_u64(seed));
    let mut mean = first_weights(style, &from)?;
    for generation in 1..=generations {
        let directions: Vec<(Weights, u64)> = (0..DIRECTIONS)
            .map(|_| (random_step(style, &mean, &mut rng), rng.next_u64()))
            .collect();
        let try_direction = |index: usize| {
            let (step, seed) = &directions[index];
            let pair = [1.0, -1.0].map(|sign| heuristic_of(style, &moved(&mean, step, sign)));
            trial.scores(pair, *seed)
        };
        let mut done = 0;
        let scores = parallel::map(DIRECTIONS, jobs, try_direction, |_| {
            done += 1;
            cli::progress(&format!(
                "generation {generation}: {done} of {DIRECTIONS} pairs"
            ));
        });
        cli::progress("");

        let gains = scores.iter().map(|[forward, backward]| forward - backward);
        let squares: f64 = gains.clone().map(|gain| gain * gain).sum();
        let scale = (squares * DIRECTIONS as f64).sqrt().max(1e-9);
        for ((step, _), gain) in directions.iter().zip(gains) {
            mean = moved(&mean, step, rate * gain / scale);
        }
        let weights = style.terms().iter().zip(&mean);
        let weights = weights.map(|(term, weight)| format!(" {term:?}={weight:.0}"));
        let average = scores.as_flattened().iter().sum::<f64>() / (2 * DIRECTIONS) as f64;
        writeln!(
            io::stdout(),
            "generation={generation} score={average:.3}{}",
            weights.collect::<String>()
        )?;
    }
    Ok(())
}

fn first_weights(style: Style, changes: &str) -> Result<Weights, String> {
    let mut heuristic = Heuristic::DEFAULT;
    for change in changes.split_whitespace() {
        let parsed = change.split_once('=').and_then(|(name, weight)| {
            let term = style
                .terms()
                .iter()
                .find(|term| format!("{term:?}") == name)?;
            Some(heuristic.with_weight(*term, weight.parse().ok()?))
        });
        heuristic = parsed.ok_or_else(|| {
            format!("--from takes TERM=WEIGHT, with a term of this style and a weight within ±32767, not {change:?}")
        })?;
    }
    let weight = |&term| f64::from(heuristic.weight_in(style, term));
    Ok(style.terms().iter().map(weight).collect())
}

/// Each weight moves by about a quarter of itself. That of attack is the unit, and stays.
fn random_step(style: Style, mean: &Weights, rng: &mut Pcg32) -> Weights {
    let step = |(&term, weight): (&Term, &f64)| {
        let least = match term {
            Term::Attack => return 0.0,
            // Their counts are some ten times the others'.
            Term::Time | Term::Exposure => 2.0,
            // They are seldom counted, so a small change would not show.
            Term::PerfectClear | Term::PlainClear | Term::SpinSingle => 200.0,
            _ => 25.0,
        };
        let sign = f64::from(rng.next_u32() % 2) * 2.0 - 1.0;
        sign * (0.25 * weight.abs() + least)
    };
    style.terms().iter().zip(mean).map(step).collect()
}

fn moved(weights: &Weights, step: &Weights, factor: f64) -> Weights {
    let pairs = weights.iter().zip(step);
    pairs.map(|(weight, step)| weight + factor * step).collect()
}

fn heuristic_of(style: Style, weights: &Weights) -> Heuristic {
    let pairs = style.terms().iter().zip(weights);
    pairs.fold(Heuristic::DEFAULT, |heuristic, (&term, weight)| {
        heuristic.with_weight_in(style, term, weight.round() as i16)
    })
}
