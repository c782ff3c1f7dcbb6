//! What the network does to garbage. The game queues and cancels the rows; this says when a packet
//! may rise, and where its hole is.

use std::collections::VecDeque;
use std::error::Error;

use blockfall::{Lock, Tetris};

use crate::generator::Generator;
use crate::options::Options;

/// Real rounds have a dozen at most.
const MOST_WAITING_PACKETS: usize = 1000;

pub struct Network {
    /// The packets in the game's queue, oldest first.
    queued: VecDeque<Incoming>,
    /// Later ones, with their rows, for which that queue has no room yet.
    waiting: VecDeque<(Incoming, u32)>,
    unacknowledged: VecDeque<Outgoing>,
    packets_sent: u32,
    holes: Generator,
    hole: Option<u8>,
}

struct Incoming {
    id: u32,
    confirmed_in: Option<u32>,
}

struct Outgoing {
    number: u32,
    rows: u32,
}

impl Network {
    pub fn new(seed: u64) -> Self {
        Self {
            queued: VecDeque::new(),
            waiting: VecDeque::new(),
            unacknowledged: VecDeque::new(),
            packets_sent: 0,
            holes: Generator::new(seed),
            hole: None,
        }
    }

    pub fn send(&mut self, rows: u32) {
        self.packets_sent += 1;
        let number = self.packets_sent;
        self.unacknowledged.push_back(Outgoing { number, rows });
    }

    /// Cancels an attack against our packets that its sender had not yet got, and returns the rest.
    pub fn cross(&mut self, mut rows: u32, acknowledged: u32) -> u32 {
        while let Some(ours) = self.unacknowledged.front_mut() {
            if ours.number > acknowledged {
                let cancelled = rows.min(ours.rows);
                rows -= cancelled;
                ours.rows -= cancelled;
                if ours.rows > 0 {
                    break;
                }
            }
            self.unacknowledged.pop_front();
        }
        rows
    }

    pub fn receive(&mut self, id: u32, rows: u32, game: &mut Tetris) -> Result<(), Box<dyn Error>> {
        if rows > 0 {
            let confirmed_in = None;
            self.waiting
                .push_back((Incoming { id, confirmed_in }, rows));
            self.catch_up(game);
        }
        if self.queued.len() + self.waiting.len() > MOST_WAITING_PACKETS {
            return Err(format!("over {MOST_WAITING_PACKETS} attacks wait to rise").into());
        }
        Ok(())
    }

    pub fn confirm(&mut self, id: u32, frame: u32) {
        let waiting = self.waiting.iter_mut().map(|(packet, _)| packet);
        let mut packets = self.queued.iter_mut().chain(waiting);
        if let Some(packet) = packets.find(|packet| packet.id == id) {
            packet.confirmed_in = Some(frame);
        }
    }

    /// Sends what the lock has left after cancelling, or else raises what has arrived.
    pub fn after_lock(&mut self, lock: &Lock, frame: u32, options: &Options, game: &mut Tetris) {
        lock.packets().for_each(|rows| self.send(rows));
        self.catch_up(game);
        if lock.lines() > 0 {
            return;
        }
        for _ in 0..options.garbage_cap {
            let confirmed_in = self.queued.front().and_then(|packet| packet.confirmed_in);
            if confirmed_in.is_none_or(|then| frame - then < options.garbage_travel) {
                return;
            }
            // Each row takes a draw, which counts only if no hole has been chosen yet.
            let draw = self.holes.below(10);
            if game
                .raise_garbage(1, *self.hole.get_or_insert(draw))
                .is_ok()
            {
                game.cancel_garbage(1);
                self.catch_up(game);
            }
        }
    }

    /// Draws a new hole for each packet that the game has used up, and fills its queue.
    fn catch_up(&mut self, game: &mut Tetris) {
        for _ in game.garbage_queue().count()..self.queued.len() {
            self.queued.pop_front();
            self.holes.below(10);
            self.hole = Some(self.holes.below(10));
        }
        while (self.waiting.front()).is_some_and(|&(_, rows)| game.queue_garbage(rows, 0).is_ok()) {
            let packet = self.waiting.pop_front().map(|(packet, _)| packet);
            self.queued.extend(packet);
        }
    }
}
