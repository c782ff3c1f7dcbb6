//! What a timed line says, both ways: an input, inputs that two players made together, or frames.

use core::fmt::{self, Write};
use core::num::NonZeroU8;

use super::ReplayError;
use super::reader::Line;
use crate::board::Tile;
use crate::input::{Buttons, Input};
use crate::rules::nanos::FRAME_NANOS;
use crate::versus::Side;
use crate::{Action, Block, BlockState, BlockType, Cell, Edit, Spin};

const STATES: [(&str, BlockState); 4] = [
    ("top", BlockState::Top),
    ("right", BlockState::Right),
    ("bottom", BlockState::Bottom),
    ("left", BlockState::Left),
];
const SPINS: [(&str, Spin); 3] = [
    ("none", Spin::None),
    ("mini", Spin::Mini),
    ("full", Spin::Full),
];
const SIDES: [(&str, Side); 2] = [("left:", Side::Left), ("right:", Side::Right)];

pub(super) fn write(input: Input, out: &mut impl Write) -> fmt::Result {
    out.write_char(' ')?;
    match input {
        Input::Press(button) => write!(out, "press {}", button.short_name()),
        Input::Release(button) => write!(out, "release {}", button.short_name()),
        Input::Tap(button) => write!(out, "tap {}", button.short_name()),
        Input::Place(block, spin) => {
            let (state, spin) = (STATES[block.state as usize].0, SPINS[spin as usize].0);
            let Block { kind, row, col, .. } = block;
            write!(out, "place {kind} {state} {row} {col} {spin}")
        }
        Input::Garbage { rows, hole } => write!(out, "garbage {rows} {hole}"),
        Input::Edit(Edit::SetCell { x, y, cell }) => {
            write!(out, "cell {x} {y} {}", Tile::letter(cell.tile()))
        }
        Input::Edit(Edit::RemoveRow { y }) => write!(out, "remove {y}"),
        Input::Edit(Edit::InsertRow { y, cells }) => write!(out, "insert {y} {cells}"),
        Input::Edit(Edit::RaiseRow { cells }) => write!(out, "raise {cells}"),
        Input::Restart => out.write_str("restart"),
        Input::Command(number) => write!(out, "command {number}"),
    }
}

pub(super) fn read(line: &mut Line) -> Result<Input, ReplayError> {
    let button = |line: &mut Line| line.read("a button", Action::from_short_name);
    Ok(match line.word() {
        "press" => Input::Press(button(line)?),
        "release" => Input::Release(button(line)?),
        "tap" => Input::Tap(button(line)?),
        "place" => {
            let kind = line.read("a type of block", kind)?;
            let state = line.one_of("a state", &STATES)?;
            let block = Block::new(kind, state, line.number()?, line.number()?);
            Input::Place(block, line.one_of("a spin", &SPINS)?)
        }
        "garbage" => Input::Garbage {
            rows: line.number()?,
            hole: line.number()?,
        },
        "cell" => Input::Edit(Edit::SetCell {
            x: line.number()?,
            y: line.number()?,
            cell: line.read("a cell", cell)?,
        }),
        "remove" => Input::Edit(Edit::RemoveRow { y: line.number()? }),
        "insert" => Input::Edit(Edit::InsertRow {
            y: line.number()?,
            cells: line.number()?,
        }),
        "raise" => Input::Edit(Edit::RaiseRow {
            cells: line.number()?,
        }),
        "restart" => Input::Restart,
        "command" => Input::Command(line.number()?),
        other => return Err(line.expected("an input", other)),
    })
}

/// An input in a match, after whose it is: ` left: tap drop`.
pub(super) fn write_sided(side: Side, input: Input, out: &mut impl Write) -> fmt::Result {
    write!(out, " {}", SIDES[side as usize].0)?;
    write(input, out)
}

pub(super) fn read_sided(line: &mut Line) -> Result<(Side, Input), ReplayError> {
    Ok((line.one_of("a side", &SIDES)?, read(line)?))
}

/// The inputs on a line of a match that has been checked.
pub(super) fn all_sided(mut line: Line) -> impl Iterator<Item = (Side, Input)> + Clone {
    core::iter::from_fn(move || read_sided(&mut line).ok())
}

/// Frames of a match in a row, with the same buttons down.
#[derive(Clone, Copy, Debug)]
pub(super) struct FrameRun {
    pub frames: NonZeroU8,
    pub buttons: [Buttons; 2],
}

impl FrameRun {
    /// On a recording's clock every frame is a sixtieth of a second, whatever it is to the players.
    pub const FRAME: u64 = FRAME_NANOS as u64;

    /// `None` if the line is one of inputs.
    pub fn read(line: &mut Line) -> Result<Option<Self>, ReplayError> {
        if !line.takes("frames") {
            return Ok(None);
        }
        Ok(Some(Self {
            frames: line.read("a count of 1 to 255 frames", |word| word.parse().ok())?,
            buttons: [read_buttons(line)?, read_buttons(line)?],
        }))
    }

    pub fn write(self, out: &mut impl Write) -> fmt::Result {
        write!(out, " frames {}", self.frames)?;
        (self.buttons.into_iter()).try_for_each(|down| write_buttons(down, out))
    }

    pub fn nanos(self) -> u64 {
        Self::FRAME * u64::from(self.frames.get())
    }
}

/// The buttons that are down: ` left+turn`, or ` none`.
fn write_buttons(buttons: Buttons, out: &mut impl Write) -> fmt::Result {
    if buttons == Buttons::NONE {
        return out.write_str(" none");
    }
    let separators = core::iter::once(' ').chain(core::iter::repeat('+'));
    (buttons.iter().zip(separators))
        .try_for_each(|(button, before)| write!(out, "{before}{}", button.short_name()))
}

fn read_buttons(line: &mut Line) -> Result<Buttons, ReplayError> {
    line.read("a list of buttons", |word| match word {
        "none" => Some(Buttons::NONE),
        _ => word.split(['+']).map(Action::from_short_name).collect(),
    })
}

fn kind(word: &str) -> Option<BlockType> {
    match word.as_bytes() {
        &[letter] => BlockType::from_letter(letter.into()),
        _ => None,
    }
}

fn cell(word: &str) -> Option<Cell> {
    match word {
        "." => Some(Cell::Empty),
        "#" => Some(Cell::Garbage),
        _ => kind(word).map(Cell::Locked),
    }
}
