//! Counts the ways to place a queue of blocks under SRS, and times the count.
//!
//!     cargo run --release --example perft -- IOLJSZT

use std::error::Error;
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use blockfall::search::perft;
use blockfall::{BlockType, Board, Rules};
use lexopt::prelude::*;

const USAGE: &str = "\
Usage: perft QUEUE [--board FILE]

Counts the ways to place the blocks of QUEUE, such as IOLJSZT, on a 10x40 board under SRS.

  --board FILE  Start from a picture of the stack: rows top first, . empty, # filled
  -h, --help    Show this";

/// No count of a longer queue would end in a lifetime, and each block is a level of recursion.
const LONGEST_QUEUE: usize = 32;
/// Far more than any picture of 40 rows needs.
const LARGEST_FILE: u64 = 1 << 20;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("perft: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let (mut queue, mut board_file) = (None, None);
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("board") => board_file = Some(PathBuf::from(parser.value()?)),
            Short('h') | Long("help") => return Ok(writeln!(std::io::stdout(), "{USAGE}")?),
            Value(letters) if queue.is_none() => queue = Some(parse_queue(&letters.string()?)?),
            _ => return Err(format!("{}\n\n{USAGE}", argument.unexpected()).into()),
        }
    }
    let queue = queue.ok_or(format!("the queue is missing\n\n{USAGE}"))?;

    let rules = Rules::GUIDELINE;
    let mut board = Board::with_size(rules.size());
    if let Some(path) = board_file {
        load(&mut board, &path).map_err(|error| format!("{}: {error}", path.display()))?;
    }

    let start = Instant::now();
    let nodes = perft(&board, &queue, &rules);
    let rate = nodes as f64 / start.elapsed().as_secs_f64().max(1e-9);
    Ok(writeln!(
        std::io::stdout(),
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

fn load(board: &mut Board, path: &Path) -> Result<(), Box<dyn Error>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(LARGEST_FILE + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err("the file is over 1 MiB, too large for a picture".into());
    }
    let picture = String::from_utf8(bytes).map_err(|_| "the file is not UTF-8 text")?;
    Ok(board.load_stack(&picture)?)
}
