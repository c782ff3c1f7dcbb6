//! The attacking bot as a process of the Tetris Bot Protocol, on standard input and output.
//!
//!     cargo run --release --example tbp -- --nodes 20000

#[path = "support/cli.rs"]
mod cli;
#[path = "support/protocol.rs"]
mod protocol;

use std::collections::VecDeque;
use std::error::Error;
use std::io::{self, BufRead, Write};
use std::process::ExitCode;
use std::time::Duration;

use blockfall::bot::Strength;
use blockfall::position::Position;
use blockfall::rules::FRAME;
use blockfall::search::lookahead::{Lookahead, Situation, Slot};
use blockfall::{BlockType, Board, Rules};
use lexopt::prelude::*;
use protocol::{FromBot, Line, Move, MoveInfo, PENDING_GARBAGE, SIZE, Start, ToBot};

const USAGE: &str = "\
Usage: tbp [--nodes N] [--rules RULES] [--pace FRAMES]

Plays by the Tetris Bot Protocol: one JSON object a line, on standard input and output. The
protocol has no answer for a bad message, so one is ignored, with the reason on standard error.

  --nodes N      The positions to judge for each move [default: 20000]
  --rules RULES  The rules to play for, in words or in a file [default: guideline]
  --pace FRAMES  Play for a game that takes this long over each press [default: 0]
  -h, --help     Show this";

const LONGEST_QUEUE: usize = 1024;
const MOST_MOVES: usize = 8;

fn main() -> ExitCode {
    cli::finish("tbp", run())
}

fn run() -> Result<(), Box<dyn Error>> {
    let (mut nodes, mut rules) = (Strength::Expert.budget(), Rules::GUIDELINE);
    let mut pace = Duration::ZERO;
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("nodes") => nodes = cli::number(&mut parser, "--nodes is a whole number")?,
            Long("rules") => rules = cli::settings(&mut parser, "--rules")?,
            Long("pace") => {
                pace = FRAME * cli::number::<u8>(&mut parser, "--pace is 0 to 255 frames")?.into()
            }
            Short('h') | Long("help") => return Ok(writeln!(io::stdout(), "{USAGE}")?),
            _ => return Err(format!("{}\n\n{USAGE}", argument.unexpected()).into()),
        }
    }
    protocol::check_size(&rules)?;
    let search = Lookahead::new(vec![Slot::EMPTY; Slot::needed_for(nodes)]);
    let mut bot = Bot {
        search,
        nodes,
        rules,
        pace,
        game: None,
    };
    send(&FromBot::Info {
        name: "blockfall".into(),
        version: env!("CARGO_PKG_VERSION").into(),
        author: "The blockfall project".into(),
        features: vec![PENDING_GARBAGE.into()],
    })?;
    let input = &mut io::stdin().lock();
    loop {
        let answer = match protocol::read(input)? {
            Line::End | Line::Message(ToBot::Quit) => return Ok(()),
            Line::Message(message) => bot.take(message),
            Line::Bad(cause) => Err(cause),
            Line::TooLong => input
                .skip_until(b'\n')
                .map(|_| Err("the message is over 64 KiB".into()))?,
        };
        match answer {
            Ok(Some(answer)) => send(&answer)?,
            Ok(None) => {}
            Err(cause) => _ = writeln!(io::stderr(), "tbp: ignored a message: {cause:.200?}"),
        }
    }
}

fn send(message: &FromBot) -> Result<(), Box<dyn Error>> {
    Ok(writeln!(
        io::stdout(),
        "{}",
        serde_json::to_string(message)?
    )?)
}

struct Bot {
    search: Lookahead<Vec<Slot>>,
    nodes: u32,
    rules: Rules,
    pace: Duration,
    game: Option<Game>,
}

struct Game {
    position: Position,
    queue: VecDeque<BlockType>,
    /// What is left in a bag of seven after the queue, if the game has one.
    bag: Option<Vec<BlockType>>,
}

impl Bot {
    /// A message that is refused changes nothing.
    fn take(&mut self, message: ToBot) -> Result<Option<FromBot>, String> {
        match (message, &mut self.game) {
            (ToBot::Rules { .. }, _) => return Ok(Some(FromBot::Ready)),
            (ToBot::Suggest { pending_garbage }, _) => {
                return Ok(Some(self.suggest(pending_garbage.unwrap_or(0))));
            }
            (ToBot::Start(start), game) => *game = Some(Game::new(start)?),
            (ToBot::Stop, game) => *game = None,
            (ToBot::Play { played }, Some(game)) => game.play(played, &self.rules)?,
            (ToBot::NewPiece { piece }, Some(game)) if game.queue.len() < LONGEST_QUEUE => {
                game.deal(piece)
            }
            (ToBot::NewPiece { .. }, Some(_)) => {
                return Err(format!("the queue is over {LONGEST_QUEUE} pieces"));
            }
            // These can cross a `stop` on their way.
            (ToBot::Play { .. } | ToBot::NewPiece { .. }, None) => {}
            (ToBot::Quit | ToBot::Unknown, _) => {}
        }
        Ok(None)
    }

    fn suggest(&mut self, pending_garbage: u64) -> FromBot {
        let Some(mut situation) = self
            .game
            .as_ref()
            .and_then(|game| game.situation(self.rules))
        else {
            return FromBot::Suggestion {
                moves: Vec::new(),
                move_info: MoveInfo::default(),
            };
        };
        if !self.pace.is_zero() {
            situation = situation.with_pace(self.pace);
        }
        self.search
            .start(situation.with_pending_garbage(pending_garbage), self.nodes);
        self.search.think(u32::MAX);
        let choices = self.search.candidates().map(|candidate| candidate.choice());
        let moves = choices.map(|choice| Move::new(choice.placement(), choice.spin()));
        FromBot::Suggestion {
            moves: moves.take(MOST_MOVES).collect(),
            move_info: MoveInfo {
                nodes: Some(self.search.positions().into()),
            },
        }
    }
}

impl Game {
    fn new(start: Start) -> Result<Self, String> {
        if start.queue.len() > LONGEST_QUEUE {
            return Err(format!("the queue is over {LONGEST_QUEUE} pieces"));
        }
        let cells = |row: &[Option<char>; 10]| {
            row.iter()
                .rfold(0, |cells, cell| 2 * cells + u32::from(cell.is_some()))
        };
        let board = Board::from_rows(SIZE, start.board.iter().map(cells))
            .map_err(|_| "the board has over 40 rows")?;
        let position = Position::new(board)
            .with_held(start.hold)
            .with_combo(u32::from(start.combo).checked_sub(1));
        Ok(Self {
            position: position.with_back_to_back(start.back_to_back.into()),
            queue: start.queue.into(),
            bag: (serde_json::from_value(start.randomizer["bag_state"].clone()).ok())
                .filter(|_| start.randomizer["type"] == "seven_bag"),
        })
    }

    fn deal(&mut self, piece: BlockType) {
        self.queue.push_back(piece);
        if let Some(bag) = &mut self.bag {
            if bag.is_empty() {
                bag.extend(BlockType::ALL);
            }
            bag.retain(|&kind| kind != piece);
        }
    }

    /// With an empty queue, the held block is the one that can be played.
    fn situation(&self, rules: Rules) -> Option<Situation> {
        let mut blocks = self.queue.iter().map(|&kind| rules.spawn(kind));
        let (position, next) = match blocks.next() {
            Some(next) => (self.position, next),
            None => (
                self.position.with_held(None),
                rules.spawn(self.position.held()?),
            ),
        };
        let falling = position.enter(next, &rules)?;
        let situation = Situation::new(position, falling, rules).with_previews(blocks);
        Some(match &self.bag {
            Some(bag) => situation.with_bag(bag.iter().copied()),
            None => situation,
        })
    }

    fn play(&mut self, played: Move, rules: &Rules) -> Result<(), String> {
        let (block, first, held) = (
            played.block(),
            self.queue.front().copied(),
            self.position.held(),
        );
        let (keeps, used) = match (held, self.queue.get(1)) {
            _ if first == Some(block.kind) => (held, 1),
            (Some(kind), _) if kind == block.kind => (first, usize::from(first.is_some())),
            (None, Some(&kind)) if kind == block.kind => (first, 2),
            _ => return Err(format!("there is no {} to play", block.kind)),
        };
        self.position
            .lock(block, played.spin, rules)
            .map_err(|error| error.to_string())?;
        self.position = self.position.with_held(keeps);
        self.queue.drain(..used);
        Ok(())
    }
}
