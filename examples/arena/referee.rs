//! One game.

use std::time::{Duration, Instant};

use blockfall::input::{Handling, Input, Session};
use blockfall::rules::{GravityCurve, Growth};
use blockfall::versus::{Match, Side};
use blockfall::{BlockType, Event, Lock, Spin, Tetris};

use crate::options::Options;
use crate::player::Player;

/// The game's time for a block each, in which garbage travels.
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

pub fn play(options: &Options, number: usize) -> [Record; 2] {
    // Bots are judged by their placements, so nothing falls, and a long game gets no harder.
    let rules = options
        .rules
        .with_gravity(&GravityCurve::ZERO_GRAVITY)
        .with_endless_lock_delay(true)
        .with_attack_growth(Growth::NONE);
    let seed = options.seed.wrapping_add(number as u64);
    let sessions = [seed, !seed]
        .map(|seed| Session::new(Tetris::with_rules_and_seed(rules, seed), Handling::MODERN));
    let mut versus = Match::new(sessions, seed);
    let mut records = [Record::default(), Record::default()];
    let mut players: Vec<Player> = options
        .bots
        .iter()
        .map(|bot| Player::new(bot, options))
        .collect();
    // They take turns to go first.
    let mut sides = Side::BOTH[..players.len()].to_vec();
    sides.rotate_left(number % players.len());

    'game: for _ in 0..options.blocks.get() {
        for &side in &sides {
            let rival = &records[side.other() as usize];
            let is_ours = players
                .get(side.other() as usize)
                .is_some_and(|rival| matches!(rival, Player::Ours(_)));
            let fair_time = rival.thinking.checked_div(rival.blocks).filter(|_| is_ours);
            let time = options
                .think_time
                .or(fair_time)
                .unwrap_or(DEFAULT_THINK_TIME);
            let record = &mut records[side as usize];
            if let Err(cause) =
                take_turn(&mut versus, side, &mut players[side as usize], time, record)
            {
                record.forfeit = Some(cause);
                records[side.other() as usize].has_won = true;
                return records;
            }
            if versus.is_over() {
                break 'game;
            }
        }
        versus.update(ROUND);
    }
    for side in Side::BOTH {
        records[side as usize].has_won = versus.winner() == Some(side);
        records[side as usize].has_topped_out = versus.player(side).game.is_over();
    }
    records
}

fn take_turn(
    versus: &mut Match,
    side: Side,
    player: &mut Player,
    time: Duration,
    record: &mut Record,
) -> Result<(), String> {
    player.get_ready()?;
    let start = Instant::now();
    let (moves, positions) = player.choose(&versus.player(side).game, time)?;
    (record.thinking, record.positions) = (
        record.thinking + start.elapsed(),
        record.positions + positions,
    );
    let mut count = |event| {
        if let Event::Locked(lock) = event {
            record.count(&lock);
        }
    };
    let is_legal =
        |&(block, spin): &_| versus.apply_with(side, Input::Place(block, spin), &mut count);
    let (block, spin) = moves
        .iter()
        .copied()
        .find(is_legal)
        .ok_or(match moves[..] {
            [] => "it suggested no move",
            _ => "it suggested only illegal moves",
        })?;
    player.note_played(block, spin);
    Ok(())
}
