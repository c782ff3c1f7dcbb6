//! Counts the ways to place a queue of blocks, and times the count.
//!
//!     cargo run --release --example perft -- IOLJSZT

#[path = "support/cli.rs"]
mod cli;
#[path = "support/leaves.rs"]
mod leaves;
#[path = "support/puzzle.rs"]
mod puzzle;

use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use blockfall::rules::{RotationSystem, SpinRule};
use blockfall::search::perft_with_spins;
use blockfall::{Board, Rules};
use lexopt::prelude::*;

const USAGE: &str = "\
Usage: perft QUEUE [OPTIONS]

Counts the ways to place the blocks of QUEUE, such as IOLJSZT, on a 10x40 board.

  --rotation NAME  srs, srs+, classic, nes or ars [default: srs]
  --half-turns     Allow half turns
  --spins WHICH    off, t or all: count each pair of cells and spin [default: off]
  --make-leaves    List and lock the last block's placements too, as a bot must, and sum the
                   heights of their stacks
  --board FILE     Start from a picture of the stack (rows top first, . empty, # filled), or from
                   a fumen, in the file or given in its place
  -h, --help       Show this";

const ROTATIONS: [(&str, &RotationSystem); 5] = [
    ("srs", &RotationSystem::SRS),
    ("srs+", &RotationSystem::SRS_PLUS),
    ("classic", &RotationSystem::CLASSIC),
    ("nes", &RotationSystem::NES),
    ("ars", &RotationSystem::ARS),
];
const SPINS: [(&str, SpinRule); 3] = [
    ("off", SpinRule::Off),
    ("t", SpinRule::TSpins),
    ("all", SpinRule::AllMiniPlus),
];

/// No count of a longer queue would end in a lifetime, and each block is a level of recursion.
const LONGEST_QUEUE: usize = 32;

fn main() -> ExitCode {
    cli::finish("perft", run())
}

fn run() -> Result<(), Box<dyn Error>> {
    let (mut queue, mut board_file) = (None, None);
    let mut makes_leaves = false;
    let mut rules = Rules::GUIDELINE.with_spins(SpinRule::Off);
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("rotation") => {
                rules = rules.with_rotation(cli::choice(&mut parser, "--rotation", &ROTATIONS)?)
            }
            Long("half-turns") => rules = rules.with_half_turns(true),
            Long("spins") => rules = rules.with_spins(cli::choice(&mut parser, "--spins", &SPINS)?),
            Long("make-leaves") => makes_leaves = true,
            Long("board") => board_file = Some(PathBuf::from(parser.value()?)),
            Short('h') | Long("help") => return Ok(writeln!(io::stdout(), "{USAGE}")?),
            Value(letters) if queue.is_none() => {
                queue = Some(puzzle::queue(&letters.string()?, LONGEST_QUEUE)?)
            }
            _ => return Err(format!("{}\n\n{USAGE}", argument.unexpected()).into()),
        }
    }
    let queue = queue.ok_or(format!("the queue is missing\n\n{USAGE}"))?;

    let mut board = Board::with_size(rules.size());
    if let Some(path) = board_file {
        puzzle::load(&mut board, &path)?;
    }

    let start = Instant::now();
    let (nodes, heights) = if makes_leaves {
        let leaves = leaves::make(&board, &queue, &rules);
        (leaves.count, format!(" stack_heights={}", leaves.heights))
    } else {
        (perft_with_spins(&board, &queue, &rules), String::new())
    };
    let rate = nodes as f64 / start.elapsed().as_secs_f64().max(1e-9);
    Ok(writeln!(
        io::stdout(),
        "nodes={nodes}{heights} nodes_per_second={rate:.0}"
    )?)
}
