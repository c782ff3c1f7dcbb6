//! A board and a queue, as a command line gives them.

use std::error::Error;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use blockfall::{BlockType, Board, Size, fumen};

const LARGEST_FILE: u64 = 1 << 20;

pub fn queue(letters: &str, longest: usize) -> Result<Vec<BlockType>, String> {
    let parse = |letter: char| {
        BlockType::from_letter(letter)
            .ok_or(format!("{letter:?} in the queue is not one of ZSLJITO"))
    };
    let queue = letters.chars().map(parse).collect::<Result<Vec<_>, _>>()?;
    match queue.len() {
        count if (1..=longest).contains(&count) => Ok(queue),
        count => Err(format!("a queue has 1 to {longest} letters, not {count}")),
    }
}

/// `source` is a fumen, or a file with a fumen or a picture.
pub fn load(board: &mut Board, source: &Path) -> Result<(), String> {
    load_from(board, source).map_err(|error| format!("{}: {error}", source.display()))
}

fn load_from(board: &mut Board, source: &Path) -> Result<(), Box<dyn Error>> {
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
