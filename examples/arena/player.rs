//! The kinds of bot, behind one face.

use std::time::{Duration, Instant};

use blockfall::bot::{Bot, Opponent};
use blockfall::search::lookahead::Slot;
use blockfall::{Block, Spin, Tetris};

use crate::options::Options;
use crate::outside::Outside;
use crate::protocol::Move;
use crate::system;

pub enum Player {
    Ours(Box<Opponent<Vec<Slot>>>),
    Simple,
    Outside(Box<Outside>),
}

/// Its moves, best first, and how many positions it has judged.
pub type Suggestion = (Vec<(Block, Spin)>, f64);

impl Player {
    pub fn new(name: &str, options: &Options) -> Result<Self, String> {
        let ours = |nodes: u32| {
            let memory = vec![Slot::EMPTY; Slot::needed_for(nodes)];
            let pace = options.pace.unwrap_or_default();
            Self::Ours(Box::new(Opponent::new(memory, nodes).with_pace(pace)))
        };
        Ok(match (name, name.strip_prefix("ours:").map(str::parse)) {
            ("ours", _) => ours(options.nodes),
            (_, Some(Ok(nodes))) => ours(nodes),
            ("simple", _) => Self::Simple,
            _ => Self::Outside(Box::new(Outside::start(name, options.timeout)?)),
        })
    }

    pub fn sees_garbage(&self) -> bool {
        match self {
            Self::Ours(_) => true,
            Self::Simple => false,
            Self::Outside(outside) => outside.sees_garbage,
        }
    }

    /// Also tells how long that took: in processor time, or for a command by the clock.
    pub fn choose(
        &mut self,
        game: &Tetris,
        time: Duration,
    ) -> Result<(Suggestion, Duration), String> {
        let (start, used) = (Instant::now(), system::thread_time());
        let suggestion = match self {
            Self::Ours(opponent) => {
                let choice = opponent.think(game, u32::MAX);
                let moves = choice.map(|choice| (choice.placement(), choice.spin()));
                (Vec::from_iter(moves), opponent.positions().into())
            }
            Self::Simple => {
                let hint = Bot::default().with_hold(true).with_preview(true).hint(game);
                let spins = [Spin::Full, Spin::Mini, Spin::None];
                let moves = hint
                    .iter()
                    .flat_map(|hint| spins.map(|spin| (hint.placement(), spin)));
                (moves.collect(), 0.0)
            }
            Self::Outside(outside) => return Ok((outside.choose(game, time)?, start.elapsed())),
        };
        Ok((suggestion, system::thread_time() - used))
    }

    pub fn note_played(&mut self, block: Block, spin: Spin) {
        if let Self::Outside(outside) = self {
            outside.played = Some(Move::new(block, spin));
        }
    }
}
