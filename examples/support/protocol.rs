//! The messages of the Tetris Bot Protocol: one JSON object a line.

use std::io::{self, BufRead, Read};

use blockfall::tbp::{Location, Orientation};
use blockfall::{Block, BlockType, Rules, Size, Spin};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub const SIZE: Size = Size::GUIDELINE;

/// Our own extension: the protocol has no word for garbage that has yet to rise.
pub const PENDING_GARBAGE: &str = "pending_garbage";

/// A `start` takes about 2 KiB.
const LONGEST_LINE: u64 = 1 << 16;

pub fn check_size(rules: &Rules) -> Result<(), String> {
    let (width, rows) = (rules.size().width(), rules.size().total_rows());
    if (width, rows) == (SIZE.width(), SIZE.total_rows()) {
        return Ok(());
    }
    Err(format!(
        "the protocol has 10 columns and 40 rows, hidden ones included, and these rules have {width} and {rows}"
    ))
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToBot {
    Rules {
        #[serde(default)]
        randomizer: serde_json::Value,
    },
    Start(Start),
    Suggest {
        /// The rows that wait to rise, for a bot with the feature [`PENDING_GARBAGE`].
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pending_garbage: Option<u64>,
    },
    Play {
        #[serde(rename = "move")]
        played: Move,
    },
    NewPiece {
        piece: BlockType,
    },
    Stop,
    Quit,
    #[serde(other)]
    Unknown,
}

#[derive(Serialize, Deserialize)]
pub struct Start {
    pub hold: Option<BlockType>,
    /// It begins with the falling block.
    pub queue: Vec<BlockType>,
    /// The clears in a row, which is one more than the library's count.
    pub combo: u16,
    pub back_to_back: bool,
    /// From the floor up.
    pub board: Vec<[Option<char>; 10]>,
    #[serde(default)]
    pub randomizer: serde_json::Value,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FromBot {
    Info {
        name: String,
        #[serde(default)]
        version: String,
        #[serde(default)]
        author: String,
        #[serde(default)]
        features: Vec<String>,
    },
    Ready,
    Error {
        reason: String,
    },
    Suggestion {
        moves: Vec<Move>,
        #[serde(default)]
        move_info: MoveInfo,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Default, Serialize, Deserialize)]
pub struct MoveInfo {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nodes: Option<f64>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Move {
    #[serde(with = "LocationForm")]
    location: Location,
    #[serde(with = "SpinForm")]
    pub spin: Spin,
}

impl Move {
    pub fn new(block: Block, spin: Spin) -> Self {
        Self {
            location: Location::of(block, SIZE),
            spin,
        }
    }

    pub fn block(&self) -> Block {
        self.location.block(SIZE)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Location")]
struct LocationForm {
    #[serde(rename = "type")]
    kind: BlockType,
    #[serde(with = "OrientationForm")]
    orientation: Orientation,
    x: i32,
    y: i32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Orientation", rename_all = "lowercase")]
enum OrientationForm {
    North,
    East,
    South,
    West,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Spin", rename_all = "lowercase")]
enum SpinForm {
    None,
    Mini,
    Full,
}

pub enum Line<T> {
    Message(T),
    /// Why it is no message.
    Bad(String),
    /// The rest of it has not been read.
    TooLong,
    End,
}

/// The next line that is not blank.
pub fn read<T: DeserializeOwned>(input: &mut impl BufRead) -> io::Result<Line<T>> {
    let (mut input, mut line) = (input.take(LONGEST_LINE), Vec::new());
    while line.trim_ascii().is_empty() && input.read_until(b'\n', &mut line)? > 0 {}
    Ok(match line.trim_ascii() {
        _ if input.limit() == 0 && !line.ends_with(b"\n") => Line::TooLong,
        [] if input.limit() == 0 => Line::Bad("nothing but blank lines".into()),
        [] => Line::End,
        text => serde_json::from_slice(text)
            .map_or_else(|error| Line::Bad(error.to_string()), Line::Message),
    })
}
