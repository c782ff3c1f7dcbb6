//! Counts the ways to place a queue of blocks, and times the count.
//!
//!     cargo run --release --example perft -- IOLJSZT

#[path = "support/cli.rs"]
mod cli;

use std::error::Error;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use blockfall::rules::{RotationSystem, SpinRule};
use blockfall::search::perft_with_spins;
use blockfall::{BlockType, Board, Rules, Size, fumen};
use lexopt::prelude::*;

const USAGE: &str = "\
Usage: perft QUEUE [OPTIONS]

Counts the ways to place the blocks of QUEUE, such as IOLJSZT, on a 10x40 board.

  --rotation NAME  srs, srs+, classic, nes or ars [default: srs]
  --half-turns     Allow half turns
  --spins WHICH    off, t or all: count each pair of cells and spin [default: off]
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
/// Far more than any picture of 40 rows needs.
const LARGEST_FILE: u64 = 1 << 20;

fn main() -> ExitCode {
    cli::finish("perft", run())
}

fn run() -> Result<(), Box<dyn Error>> {
    let (mut queue, mut board_file) = (None, None);
    let mut rules = Rules::GUIDELINE.with_spins(SpinRule::Off);
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("rotation") => {
                rules = rules.with_rotation(cli::choice(&mut parser, "--rotation", &ROTATIONS)?)
            }
            Long("half-turns") => rules = rules.with_half_turns(true),
            Long("spins") => rules = rules.with_spins(cli::choice(&mut parser, "--spins", &SPINS)?),
            Long("board") => board_file = Some(PathBuf::from(parser.value()?)),
            Short('h') | Long("help") => return Ok(writeln!(io::stdout(), "{USAGE}")?),
            Value(letters) if queue.is_none() => queue = Some(parse_queue(&letters.string()?)?),
            _ => return Err(format!("{}\n\n{USAGE}", argument.unexpected()).into()),
        }
    }
    let queue = queue.ok_or(format!("the queue is missing\n\n{USAGE}"))?;

    let mut board = Board::with_size(rules.size());
    if let Some(path) = board_file {
        load(&mut board, &path).map_err(|error| format!("{}: {error}", path.display()))?;
    }

    let start = Instant::now();
    let nodes = perft_with_spins(&board, &queue, &rules);
    let rate = nodes as f64 / start.elapsed().as_secs_f64().max(1e-9);
    Ok(writeln!(
        io::stdout(),
        "nodes={nodes} nodes_per_second={rate:.0}"
    )?)
}

fn parse_queue(letters: &str) -> Result<Vec<BlockType>, String> {
    let parse = |letter: char| {
        BlockType::from_letter(letter)
            .ok_or(format!("{letter:?} in the queue is not one of ZSLJITO"))
    };
    let queue = letters.chars().map(parse).collect::<Result<Vec<_>, _>>()?;
    match queue.len() {
        1..=LONGEST_QUEUE => Ok(queue),
        count => Err(format!(
            "a queue has 1 to {LONGEST_QUEUE} letters, not {count}"
        )),
    }
}

fn load(board: &mut Board, source: &Path) -> Result<(), Box<dyn Error>> {
    // Every fumen has an @, and no picture does.
    let text = match source.to_str() {
        Some(text) if text.contains('@') && !source.exists() => text.to_owned(),
        _ => read(source)?,
    };
    if text.contains('@') {
        *board = fumen::read(&text)?.first().board(Size::GUIDELINE)?;
        return Ok(());
    }
    Ok(board.load_stack(&text)?)
}

fn read(path: &Path) -> Result<String, Box<dyn Error>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(LARGEST_FILE + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err("the file is over 1 MiB, too large for a picture".into());
    }
    Ok(String::from_utf8(bytes).map_err(|_| "the file is not UTF-8 text")?)
}
