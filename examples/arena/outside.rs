//! A bot that speaks the protocol.

use std::time::Duration;

use blockfall::position::Position;
use blockfall::rules::Randomizer;
use blockfall::search::Placements;
use blockfall::{BlockType, Cell, Rules, Spin, Tetris};
use serde_json::json;

use crate::player::Suggestion;
use crate::process::Process;
use crate::protocol::{FromBot, Move, PENDING_GARBAGE, Start, ToBot};

pub struct Outside {
    process: Process,
    has_greeted: bool,
    pub sees_garbage: bool,
    /// The position that it was last asked about, and the move that was then made.
    known: Option<Position>,
    pub played: Option<Move>,
}

impl Outside {
    pub fn start(command: &str, timeout: Duration) -> Result<Self, String> {
        Ok(Self {
            process: Process::start(command, timeout)?,
            has_greeted: false,
            sees_garbage: false,
            known: None,
            played: None,
        })
    }

    pub fn greet(&mut self, rules: &Rules) -> Result<(), String> {
        let features = self.process.await_answer("info", |message| match message {
            FromBot::Info { features, .. } => Some(features),
            _ => None,
        })?;
        self.has_greeted = true;
        self.sees_garbage = features.iter().any(|feature| feature == PENDING_GARBAGE);
        self.process.send(&ToBot::Rules {
            randomizer: json!(randomizer_name(rules)),
        });
        self.process.await_answer("ready", |message| {
            matches!(message, FromBot::Ready).then_some(())
        })?;
        self.process.set_running(false);
        Ok(())
    }

    /// Whether it ended without a word of the protocol, as a mistyped command does.
    pub fn is_no_bot(&self) -> bool {
        !self.has_greeted && self.process.has_died()
    }

    pub fn choose(&mut self, game: &Tetris, time: Duration) -> Result<Suggestion, String> {
        let news = self.news(game);
        let process = &mut self.process;
        process.set_running(true);
        news.iter().for_each(|message| process.send(message));
        std::thread::sleep(time);
        let (moves, info) = process.ask_for_moves(&ToBot::Suggest {
            pending_garbage: self.sees_garbage.then(|| game.pending_garbage()),
        })?;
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
        let old_pieces = queue.len().saturating_sub(1 + usize::from(is_first_hold));
        let mut news = vec![ToBot::Play { played }];
        news.extend(
            queue[old_pieces..]
                .iter()
                .map(|&piece| ToBot::NewPiece { piece }),
        );
        let locked = known.lock(played.block(), played.spin, game.rules());
        if locked.is_err() || known.board() != game.board() {
            news.extend([ToBot::Stop, start(game, queue)]);
        }
        news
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
        combo: game.combo().map_or(0, |count| count as u16 + 1),
        back_to_back: game.back_to_back() > 0,
        board: (0..game.board().total_rows())
            .map(|height| std::array::from_fn(|x| letter(x as u8, height)))
            .collect(),
        randomizer: match randomizer_name(game.rules()) {
            "seven_bag" => json!({"type": "seven_bag", "bag_state": bag}),
            name => json!({"type": name}),
        },
    })
}

fn randomizer_name(rules: &Rules) -> &'static str {
    match rules.randomizer() {
        Randomizer::SevenBag => "seven_bag",
        Randomizer::Uniform => "uniform",
        _ => "unknown",
    }
}
