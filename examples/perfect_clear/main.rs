//! Finds perfect clears. The search is in `solver.rs`.
//!
//!     cargo run --release --example perfect_clear -- TIJS --board 'v115@9gD8DeF8CeG8BeH8CeC8JeAgH'

#[path = "../support/cli.rs"]
mod cli;
#[path = "../support/puzzle.rs"]
mod puzzle;
mod solver;

use std::collections::BTreeSet;
use std::error::Error;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use blockfall::fumen::{self, Page};
use blockfall::{BlockType, Board, Size};
use lexopt::prelude::*;
use solver::{Puzzle, Solver};

const USAGE: &str = "\
Usage: perfect_clear PIECES [OPTIONS]

Prints the ways to clear the board with a queue such as TIJS, under SRS, as a fumen with a page for
each. A page's comment is an order in which to place its blocks.

  --board SOURCE  A fumen, or a file with a fumen or a picture [default: an empty board]
  --lines N       How many lines to clear, from 1 to 12 [default: 4]
  --most N        Stop at this many solutions; all those of an empty board can take minutes
  --any-order     Print the share of the orders of PIECES, up to 8, that have a solution
  --no-hold       Play without hold
  -h, --help      Show this";

const LONGEST_QUEUE: usize = 31;
const LARGEST_SET: usize = 8;

fn main() -> ExitCode {
    cli::finish("perfect_clear", run())
}

fn run() -> Result<(), Box<dyn Error>> {
    let (mut queue, mut board) = (None, Board::with_size(Size::GUIDELINE));
    let (mut lines, mut in_any_order, mut has_hold) = (4, false, true);
    let mut most = NonZeroUsize::MAX;
    let parser = &mut lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("board") => puzzle::load(&mut board, &PathBuf::from(parser.value()?))?,
            Long("lines") => lines = cli::number(parser, "--lines is 1 to 12")?,
            Long("most") => most = cli::number(parser, "--most is 1 or more")?,
            Long("any-order") => in_any_order = true,
            Long("no-hold") => has_hold = false,
            Short('h') | Long("help") => return Ok(writeln!(io::stdout(), "{USAGE}")?),
            Value(letters) if queue.is_none() => {
                queue = Some(puzzle::queue(&letters.string()?, LONGEST_QUEUE)?)
            }
            _ => return Err(format!("{}\n\n{USAGE}", argument.unexpected()).into()),
        }
    }
    let queue = queue.ok_or(format!("the pieces are missing\n\n{USAGE}"))?;
    let puzzle = checked_puzzle(board, lines, queue.len())?;
    let (mut solver, mut out) = (Solver::new(has_hold), io::stdout());

    if in_any_order {
        if queue.len() > LARGEST_SET {
            return Err(format!(
                "--any-order takes up to {LARGEST_SET} pieces, not {}",
                queue.len()
            )
            .into());
        }
        let orders = orders_of(&queue);
        let solved = orders
            .iter()
            .filter(|order| solver.can_solve(&puzzle, order))
            .count();
        let percent = 100.0 * solved as f64 / orders.len() as f64;
        return Ok(writeln!(
            out,
            "solved={solved} orders={} percent={percent:.2}",
            orders.len()
        )?);
    }

    let solutions = solver.solutions(&puzzle, &queue, most.get());
    writeln!(out, "solutions={}", solutions.len())?;
    let mut pages = Vec::new();
    for (order, picture) in &solutions {
        pages.push(
            Page::new()
                .with_rows(picture.iter().copied())?
                .with_comment(order),
        );
    }
    if !pages.is_empty() {
        let mut text = String::new();
        fumen::write(&mut text, pages)?;
        writeln!(out, "{text}")?;
    }
    Ok(())
}

fn checked_puzzle(mut board: Board, lines: u8, pieces: usize) -> Result<Puzzle, String> {
    let height = board.stack_height();
    if !(1..=12).contains(&lines) {
        return Err(format!("--lines is 1 to 12, not {lines}"));
    }
    if height > lines {
        return Err(format!(
            "the stack is {height} rows high, over the {lines} of --lines"
        ));
    }
    let lines = lines - board.erase_lines().count() as u8;
    let puzzle = Puzzle { board, lines };
    match puzzle.empty_cells() as usize {
        cells if cells % 4 != 0 => Err(format!(
            "whole blocks can't fill {cells} empty cells; try other --lines"
        )),
        cells if cells / 4 > pieces => Err(format!(
            "it takes {} pieces, and there are {pieces}; see --lines",
            cells / 4
        )),
        _ => Ok(puzzle),
    }
}

/// Each different order once.
fn orders_of(pieces: &[BlockType]) -> BTreeSet<Vec<BlockType>> {
    let Some((&first, rest)) = pieces.split_first() else {
        return BTreeSet::from([Vec::new()]);
    };
    let with_first = |order: Vec<BlockType>| {
        (0..=order.len()).map(move |at| [&order[..at], &[first], &order[at..]].concat())
    };
    orders_of(rest).into_iter().flat_map(with_first).collect()
}
