//! One game.

use std::time::Duration;

use blockfall::input::{Handling, Input, Session};
use blockfall::rules::{GravityCurve, Growth};
use blockfall::versus::{Match, Side};
use blockfall::{Action, Block, BlockType, Event, Lock, Spin, Tetris};

use crate::options::Options;
use crate::player::Player;

/// In a game that is not timed, its time for a block each, in which garbage travels.
const ROUND: Duration = Duration::from_millis(400);
const DEFAULT_THINK_TIME: Duration = Duration::from_millis(10);

/// What one bot did in one game.
#[derive(Default)]
pub struct Record {
    pub has_won: bool,
    pub has_topped_out: bool,
    pub forfeit: Option<String>,
    pub blocks: u32,
    pub attack: u32,
    /// Spins that cleared lines: by a T, and by any other block.
    pub spins: [u32; 2],
    /// Back-to-back chains that broke with a surge.
    pub surges: u32,
    pub positions: f64,
    pub thinking: Duration,
    /// The game's clock at its end.
    pub elapsed: Duration,
    pub sees_garbage: bool,
}

impl Record {
    fn count(&mut self, lock: &Lock) {
        self.blocks += 1;
        self.attack += lock.attack();
        self.spins[usize::from(lock.block().kind != BlockType::T)] +=
            u32::from(lock.lines() > 0 && lock.spin() != Spin::None);
        self.surges += u32::from(lock.packets().count() >= 3);
    }
}

/// The records of the bots, in the order of the command line.
///
/// # Errors
/// If a command can't be started, or is no bot.
pub fn play(options: &Options, number: usize) -> Result<[Record; 2], String> {
    let mut game = Game::new(options, number)?;
    let result = game.greet()?.and_then(|()| match options.pace {
        Some(pace) => game.play_by_the_clock(pace),
        None => game.play_in_turns(),
    });
    let Game {
        versus,
        mut records,
        ..
    } = game;
    let mut winner = versus.winner();
    if let Err(Forfeit(side, cause)) = result {
        records[side as usize].forfeit = Some(cause);
        winner = Some(side.other());
    }
    for (side, record) in Side::BOTH.into_iter().zip(&mut records) {
        let game = &versus.player(side).game;
        record.has_won = winner == Some(side);
        record.has_topped_out = game.is_over() && !game.is_won();
        record.elapsed = game.elapsed();
    }
    Ok(records)
}

struct Forfeit(Side, String);

/// A legal move, and the presses that it takes: hold, the shortest keys and the drop.
#[derive(Clone, Copy)]
struct Move {
    placement: Block,
    spin: Spin,
    presses: usize,
}

struct Game<'a> {
    options: &'a Options,
    versus: Match,
    players: Vec<Player>,
    records: [Record; 2],
    /// Those that play, in the order in which they move.
    sides: Vec<Side>,
}

impl<'a> Game<'a> {
    fn new(options: &'a Options, number: usize) -> Result<Self, String> {
        // Bots are judged by their placements, so nothing falls, and a long game gets no harder.
        let rules = options
            .rules
            .with_gravity(&GravityCurve::ZERO_GRAVITY)
            .with_endless_lock_delay(true)
            .with_attack_growth(Growth::NONE);
        let seed = options.seed.wrapping_add(number as u64);
        let sessions = [seed, !seed]
            .map(|seed| Session::new(Tetris::with_rules_and_seed(rules, seed), Handling::MODERN));
        let start =
            |bot: &String| Player::new(bot, options).map_err(|cause| format!("{bot}: {cause}"));
        let players: Vec<Player> = options.bots.iter().map(start).collect::<Result<_, _>>()?;
        // They take turns to go first.
        let mut sides = Side::BOTH[..players.len()].to_vec();
        sides.rotate_left(number % players.len());
        Ok(Self {
            options,
            versus: Match::new(sessions, seed),
            players,
            records: Default::default(),
            sides,
        })
    }

    fn greet(&mut self) -> Result<Result<(), Forfeit>, String> {
        for (side, player) in Side::BOTH.into_iter().zip(&mut self.players) {
            if let Player::Outside(outside) = player {
                match outside.greet(&self.options.rules) {
                    Err(cause) if outside.is_no_bot() => {
                        let command = &self.options.bots[side as usize];
                        return Err(format!("{command:?} is not a bot: {cause}"));
                    }
                    Err(cause) => return Ok(Err(Forfeit(side, cause))),
                    Ok(()) => {}
                }
            }
            self.records[side as usize].sees_garbage = player.sees_garbage();
        }
        Ok(Ok(()))
    }

    fn play_in_turns(&mut self) -> Result<(), Forfeit> {
        while !self.is_over() {
            for side in self.sides.clone() {
                if self.has_block(side) {
                    let chosen = self.choose(side)?;
                    self.place(&[(side, chosen)]);
                }
            }
            self.versus.update(ROUND);
            // Whose delay is longer than a round does not lose a turn for it.
            while !self.versus.is_over() && !self.sides.iter().all(|&side| self.has_block(side)) {
                self.versus.update(ROUND);
            }
        }
        Ok(())
    }

    /// A bot chooses as its block enters, and the block locks with the last of its presses. Locks of
    /// the same moment are played together, so that neither bot gains by going first.
    fn play_by_the_clock(&mut self, pace: Duration) -> Result<(), Forfeit> {
        let mut under_way: [Option<Move>; 2] = [None; 2];
        while !self.is_over() {
            let mut due = Vec::new();
            for side in self.sides.clone() {
                if !self.has_block(side) {
                    continue;
                }
                let mut chosen = match under_way[side as usize].take() {
                    Some(chosen) => chosen,
                    None => self.choose(side)?,
                };
                chosen.presses -= 1;
                match chosen.presses {
                    0 => due.push((side, chosen)),
                    _ => under_way[side as usize] = Some(chosen),
                }
            }
            self.place(&due);
            self.versus.update(pace);
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        let has_had_enough = |record: &Record| record.blocks >= self.options.blocks.get();
        self.versus.is_over() || self.records.iter().any(has_had_enough)
    }

    fn has_block(&self, side: Side) -> bool {
        !self.versus.is_over() && self.versus.player(side).game.block().is_some()
    }

    fn think_time(&self, side: Side) -> Duration {
        let rival = side.other() as usize;
        let is_ours = matches!(self.players.get(rival), Some(Player::Ours(_)));
        let record = &self.records[rival];
        let fair_time = record
            .thinking
            .checked_div(record.blocks)
            .filter(|_| is_ours);
        self.options
            .think_time
            .or(fair_time)
            .unwrap_or(DEFAULT_THINK_TIME)
    }

    fn choose(&mut self, side: Side) -> Result<Move, Forfeit> {
        let game = &self.versus.player(side).game;
        if game.previews().len() == 0 && game.held().is_none() {
            // A placement can't name a block that is not in sight, so the first hold is done for all.
            self.versus.apply(side, Input::Tap(Action::Hold));
        }
        let (game, time) = (&self.versus.player(side).game, self.think_time(side));
        let forfeit = |cause| Forfeit(side, cause);
        let ((moves, positions), thinking) = self.players[side as usize]
            .choose(game, time)
            .map_err(forfeit)?;
        let record = &mut self.records[side as usize];
        record.thinking += thinking;
        record.positions += positions;
        let legal = moves
            .iter()
            .find_map(|&(block, spin)| legal_move(game, block, spin));
        legal.ok_or_else(|| match moves[..] {
            [] => forfeit("it suggested no move".into()),
            _ => forfeit("it suggested only illegal moves".into()),
        })
    }

    fn place(&mut self, moves: &[(Side, Move)]) {
        let inputs = moves
            .iter()
            .map(|&(side, chosen)| (side, Input::Place(chosen.placement, chosen.spin)));
        self.versus.apply_together_with(inputs, |side, event| {
            if let Event::Locked(lock) = event {
                self.records[side as usize].count(&lock);
            }
        });
        for &(side, chosen) in moves {
            self.players[side as usize].note_played(chosen.placement, chosen.spin);
        }
    }
}

fn legal_move(game: &Tetris, placement: Block, spin: Spin) -> Option<Move> {
    game.clone().place(placement, spin).ok()?;
    let mut game = game.clone();
    let holds = game.block()?.kind != placement.kind && game.hold();
    let keys = game.reachable(Duration::ZERO)?.path(placement, spin)?;
    Some(Move {
        placement,
        spin,
        presses: usize::from(holds) + keys.len().max(1),
    })
}
