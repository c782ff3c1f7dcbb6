//! The kinds of bot, behind one face.

use std::time::Duration;

use blockfall::bot::{Bot, Opponent};
use blockfall::position::Position;
use blockfall::search::Placements;
use blockfall::search::lookahead::Slot;
use blockfall::{Block, BlockType, Cell, Spin, Tetris};
use serde_json::json;

use crate::options::Options;
use crate::process::Process;
use crate::protocol::{FromBot, Move, Start, ToBot};

const MOST_SLOTS: usize = 1 << 17;

pub enum Player {
    Ours(Box<Opponent<Vec<Slot>>>),
    Simple,
    Outside(Box<Outside>),
}

/// Its moves, best first, and how many positions it has judged.
type Suggestion = (Vec<(Block, Spin)>, f64);

impl Player {
    pub fn new(name: &str, options: &Options) -> Self {
        let ours = |nodes: u32| {
            Self::Ours(Box::new(Opponent::new(
                vec![Slot::EMPTY; (nodes as usize / 80 + 4).min(MOST_SLOTS)],
                nodes,
            )))
        };
        match (name, name.strip_prefix("ours:").map(str::parse)) {
            ("ours", _) => ours(options.nodes),
            (_, Some(Ok(nodes))) => ours(nodes),
            ("simple", _) => Self::Simple,
            _ => Self::Outside(Box::new(Outside {
                command: name.into(),
                timeout: options.timeout,
                process: None,
                known: None,
                played: None,
            })),
        }
    }

    /// Starts a command. That does not count as thinking.
    pub fn get_ready(&mut self) -> Result<(), String> {
        match self {
            Self::Outside(outside) if outside.process.is_none() => outside.greet(),
            _ => Ok(()),
        }
    }

    pub fn choose(&mut self, game: &Tetris, time: Duration) -> Result<Suggestion, String> {
        match self {
            Self::Ours(opponent) => {
                let choice = opponent
                    .think(game, u32::MAX)
                    .map(|choice| (choice.placement(), choice.spin()));
                Ok((Vec::from_iter(choice), opponent.positions().into()))
            }
            Self::Simple => {
                let hint = Bot::default().with_hold(true).with_preview(true).hint(game);
                let with_spins =
                    |placement| [Spin::Full, Spin::Mini, Spin::None].map(|spin| (placement, spin));
                Ok((
                    hint.into_iter()
                        .flat_map(|hint| with_spins(hint.placement()))
                        .collect(),
                    0.0,
                ))
            }
            Self::Outside(outside) => outside.choose(game, time),
        }
    }

    pub fn note_played(&mut self, block: Block, spin: Spin) {
        if let Self::Outside(outside) = self {
            outside.played = Some(Move::new(block, spin));
        }
    }
}

/// A bot that speaks the protocol.
pub struct Outside {
    command: String,
    timeout: Duration,
    process: Option<Process>,
    /// The position that it was last asked about, and the move that was then made.
    known: Option<Position>,
    played: Option<Move>,
}

impl Outside {
    fn greet(&mut self) -> Result<(), String> {
        let process = self
            .process
            .insert(Process::start(&self.command, self.timeout)?);
        process.await_answer("info", |message| {
            matches!(message, FromBot::Info { .. }).then_some(())
        })?;
        process.send(&ToBot::Rules {
            randomizer: json!("seven_bag"),
        });
        process.await_answer("ready", |message| {
            matches!(message, FromBot::Ready).then_some(())
        })
    }

    fn choose(&mut self, game: &Tetris, time: Duration) -> Result<Suggestion, String> {
        let news = self.news(game);
        let process = self.process.as_mut().ok_or("it has not started")?;
        process.set_running(true);
        news.iter().for_each(|message| process.send(message));
        std::thread::sleep(time);
        let (moves, info) = process.ask_for_moves()?;
        process.set_running(false);
        let moves = moves
            .iter()
            .map(|suggested| (suggested.block(), verdict(game, suggested)));
        Ok((moves.collect(), info.nodes.unwrap_or(0.0)))
    }

    /// The protocol has no word for garbage, so after any has risen the bot starts afresh.
    fn news(&mut self, game: &Tetris) -> Vec<ToBot> {
        let queue: Vec<BlockType> = game
            .block()
            .into_iter()
            .chain(game.previews())
            .map(|block| block.kind)
            .collect();
        let (Some(mut known), Some(played)) = (self.known.replace(game.position()), self.played)
        else {
            return vec![start(game, queue)];
        };
        let is_first_hold = known.held().is_none() && game.held().is_some();
        if known
            .lock(played.block(), played.spin, game.rules())
            .is_err()
            || known.board() != game.board()
        {
            return vec![ToBot::Stop, start(game, queue)];
        }
        let new_pieces = queue[queue.len() - 1 - usize::from(is_first_hold)..].iter();
        [ToBot::Play { played }]
            .into_iter()
            .chain(new_pieces.map(|&piece| ToBot::NewPiece { piece }))
            .collect()
    }
}

/// The protocol knows only T-spins, so what a bot says of another block is put right, not refused.
fn verdict(game: &Tetris, suggested: &Move) -> Spin {
    match suggested.block() {
        block if block.kind == BlockType::T => suggested.spin,
        block => Placements::new(game.board(), game.rules().spawn(block.kind), game.rules())
            .best_spin(block),
    }
}

fn start(game: &Tetris, queue: Vec<BlockType>) -> ToBot {
    let letter = |x: u8, height: u8| {
        let cell = height.checked_sub(game.height()).map_or_else(
            || game.cell(x, game.height() - 1 - height),
            |above| game.hidden_cell(x, above),
        );
        match cell? {
            Cell::Locked(kind) => Some(kind.letter()),
            Cell::Garbage => Some('G'),
            _ => None,
        }
    };
    let bag: Vec<BlockType> = if game.bag().len() == 0 {
        BlockType::ALL.into()
    } else {
        game.bag().collect()
    };
    ToBot::Start(Start {
        hold: game.held(),
        queue,
        combo: game.position().clears_in_a_row(),
        back_to_back: game.is_back_to_back_ready(),
        board: (0..game.board().total_rows())
            .map(|height| std::array::from_fn(|x| letter(x as u8, height)))
            .collect(),
        randomizer: json!({"type": "seven_bag", "bag_state": bag}),
    })
}
