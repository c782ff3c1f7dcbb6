//! One player's game, as the page draws it.

use blockfall::{Block, Cell, Progress, Tetris};
use wasm_bindgen::prelude::*;

use crate::display;

/// A cell is `.`, `#` for garbage, or the letter of a block's type.
#[wasm_bindgen(getter_with_clone)]
pub struct Field {
    /// The locked cells, from the two rows above the field, where blocks enter, to the floor.
    pub stack: Vec<String>,
    /// The same rows, with a digit for each cell: 1 if it is joined to the right, plus 2 if upwards.
    pub joins: Vec<String>,
    /// The same rows, with the falling block alone.
    pub block: Vec<String>,
    /// The same rows, with the ghost alone.
    pub ghost: Vec<String>,
    /// A picture, with `/` between its rows. It is empty if no block is held.
    pub held: String,
    pub can_hold: bool,
    pub previews: Vec<String>,
    /// The rows of garbage that are to come, and how many of them are ready to rise.
    pub garbage: usize,
    pub ready_garbage: usize,
    /// How much of the lock delay has run, from 0 to 1.
    pub lock_progress: f32,
    pub countdown: Option<u8>,
    /// What is worth knowing about a block that rests.
    pub note: String,
}

impl Field {
    pub fn of(game: &Tetris) -> Self {
        let has_ghost = display::has_ghost(game);
        Self {
            stack: layer(game, |cell| match cell {
                Cell::Locked(kind) => Some(kind.letter()),
                Cell::Garbage => Some('#'),
                _ => None,
            }),
            joins: joins(game),
            block: layer(game, |cell| match cell {
                Cell::Falling(kind) => Some(kind.letter()),
                _ => None,
            }),
            ghost: layer(game, |cell| match cell {
                Cell::Ghost(kind) if has_ghost => Some(kind.letter()),
                _ => None,
            }),
            held: game.held_block().map(picture).unwrap_or_default(),
            can_hold: game.can_hold(),
            previews: game.previews().map(picture).collect(),
            garbage: display::garbage_meter(game).count(),
            ready_garbage: display::garbage_meter(game).filter(|&ready| ready).count(),
            lock_progress: game.lock_progress().map_or(0.0, fraction),
            countdown: display::countdown(game),
            note: display::resting_notes(game).join(" · "),
        }
    }
}

fn layer(game: &Tetris, letter: impl Fn(Cell) -> Option<char>) -> Vec<String> {
    let hidden = [1, 0]
        .into_iter()
        .flat_map(|above| (0..game.width()).map(move |x| game.hidden_cell(x, above)));
    let cells = hidden.chain(game.cells().map(|(.., cell)| Some(cell)));
    let letters: Vec<char> = (cells.map(|cell| cell.and_then(&letter).unwrap_or('.'))).collect();
    let rows = letters.chunks(game.width().into());
    rows.map(String::from_iter).collect()
}

fn joins(game: &Tetris) -> Vec<String> {
    let digit = |x, y| {
        let joins = game.joins(x, y);
        char::from(b'0' + u8::from(joins.right) + 2 * u8::from(joins.up))
    };
    let hidden = vec!["0".repeat(game.width().into()); 2];
    let visible = (0..game.height()).map(|y| (0..game.width()).map(|x| digit(x, y)).collect());
    hidden.into_iter().chain(visible).collect()
}

fn picture(block: Block) -> String {
    let (width, height) = block.preview_size();
    let letter = |x, y| match block.preview_cells().contains(&(x, y)) {
        true => block.kind.letter(),
        false => '.',
    };
    let rows = (0..height).map(|y| (0..width).map(|x| letter(x, y)).collect());
    rows.collect::<Vec<String>>().join("/")
}

fn fraction(progress: Progress) -> f32 {
    progress.elapsed().div_duration_f32(progress.total())
}
