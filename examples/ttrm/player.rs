//! One player's round, played on the library's game.

use std::error::Error;
use std::fmt;

use blockfall::rules::FRAME;
use blockfall::{Action, AfterScript, Event, Tetris};

use crate::events::{self, Timed};
use crate::file::Recording;
use crate::generator::Generator;
use crate::network::Network;
use crate::options::{ENTRY_DELAY, Growing, Options};
use crate::timing::{Keys, Piece};

/// What a round is held to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figures {
    pub pieces: u64,
    pub lines: u64,
    pub holds: u64,
    /// Rows of attack, before and after they cancel garbage.
    pub attack: u64,
    pub sent: u64,
    /// The lines that had garbage.
    pub cleared: u64,
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "pieces={} lines={} holds={} attack={} sent={} cleared={}",
            self.pieces, self.lines, self.holds, self.attack, self.sent, self.cleared
        )
    }
}

/// Follows a round as it is played.
pub trait Observer {
    /// A button is about to be pressed.
    fn press(&mut self, _button: Action, _game: &Tetris) {}

    /// The piece is about to lock where its ghost is.
    fn before_lock(&mut self, _game: &Tetris) {}

    /// The events of holds and locks.
    fn hear(&mut self, _event: Event) {}
}

impl Observer for () {}

pub struct Player<O> {
    pub game: Tetris,
    pub options: Options,
    pub figures: Figures,
    pub observer: O,
    /// The frame that is being played, and how much of it has been.
    pub frame: u32,
    pub tenths: u8,
    pub keys: Keys,
    pub piece: Piece,
    pub gravity: Growing,
    multiplier: Growing,
    bags: Generator,
    network: Network,
    events_played: usize,
}

impl<O: Observer> Player<O> {
    pub fn new(options: Options, observer: O) -> Result<Self, Box<dyn Error>> {
        let mut bags = Generator::new(options.seed);
        let mut game = Tetris::with_rules_and_seed(options.rules, 0);
        let mut first = bags.bag();
        while options.avoids_szo_first && "SZO".contains(first[0].letter()) {
            first.rotate_left(1);
        }
        game.script_blocks(&[first, bags.bag()].concat(), AfterScript::Wait)?;
        game.update(FRAME); // For `Options::rules_with`.
        let mut player = Self {
            game,
            options,
            figures: Figures::default(),
            observer,
            frame: 0,
            tenths: 0,
            keys: Keys::default(),
            piece: Piece::default(),
            gravity: options.gravity,
            multiplier: options.multiplier,
            bags,
            network: Network::new(options.seed),
            events_played: 0,
        };
        player.follow_level();
        player.begin_piece();
        Ok(player)
    }

    /// Plays a whole round.
    pub fn after(recording: &Recording, observer: O) -> Result<Self, Box<dyn Error>> {
        let mut player = Self::new(recording.options, observer)?;
        player.play_until(recording.frames, recording)?;
        Ok(player)
    }

    /// Plays up to the events of `frame`, and them too. A round ends so: its last frame has no more.
    pub fn play_until(&mut self, frame: u32, recording: &Recording) -> Result<(), Box<dyn Error>> {
        let last = frame.min(recording.frames).min(self.options.frame_limit);
        while !self.game.is_over() {
            match recording.events.get(self.events_played) {
                Some(&Timed {
                    frame: due,
                    event: Some(event),
                }) if due == self.frame => {
                    self.play(event)?;
                    self.events_played += 1;
                }
                _ if self.frame < last => self.finish_frame(),
                _ => break,
            }
        }
        Ok(())
    }

    /// How the game has ended, if it has.
    pub fn ending(&self) -> Option<&'static str> {
        let is_finished = self.game.is_won() || self.frame >= self.options.frame_limit;
        (is_finished.then_some("finished")).or(self.game.is_over().then_some("topped out"))
    }

    fn follow_level(&mut self) {
        if let Some(levels) = self.options.levels {
            self.gravity.value = levels.gravity_after(self.figures.lines);
        }
    }

    fn finish_frame(&mut self) {
        self.slice_until(10);
        self.frame += 1;
        self.tenths = 0;
        self.gravity.begin_frame(self.frame);
        self.multiplier.begin_frame(self.frame);
    }

    fn play(&mut self, event: events::Event) -> Result<(), Box<dyn Error>> {
        match event {
            events::Event::Key(key) => self.key(key),
            events::Event::Attack {
                id,
                mut rows,
                acknowledged,
            } => {
                if self.options.attacks_cross {
                    rows = self.network.cross(rows, acknowledged);
                }
                self.network.receive(id, rows, &mut self.game)?;
            }
            events::Event::Confirm { id } => self.network.confirm(id, self.frame),
            events::Event::End { .. } => {}
        }
        Ok(())
    }

    /// Whether the turn took a kick; `None` if it failed.
    pub fn try_turn(&mut self, button: Action) -> Option<bool> {
        let mut is_kicked = None;
        self.game.apply_with(button, |event| {
            if let Event::Turned { kicked, .. } = event {
                is_kicked = Some(kicked);
            }
        });
        is_kicked
    }

    pub fn hold(&mut self) -> bool {
        let observer = &mut self.observer;
        let has_held = (self.game).apply_with(Action::Hold, |event| observer.hear(event));
        if has_held {
            let is_too_late = self.options.is_league && self.game.is_over();
            self.figures.holds += u64::from(!is_too_late);
            self.begin_piece();
        }
        has_held
    }

    /// Drops the piece, and brings in the next after any garbage.
    pub fn lock(&mut self) {
        self.observer.before_lock(&self.game);
        let rules = self.options.rules_with(self.multiplier.value);
        self.game.set_rules(rules).expect("the size is the same");
        let mut locked = None;
        self.game.apply_with(Action::HardDrop, |event| {
            self.observer.hear(event);
            if let Event::Locked(lock) = event {
                locked = Some(lock);
            }
        });
        let lock = locked.expect("a piece is falling until the game is over");
        self.figures.pieces += 1;
        self.figures.lines += u64::from(lock.lines());
        if self.options.has_garbage {
            self.figures.attack += u64::from(lock.attack());
            self.figures.sent += u64::from(lock.sent());
        }
        self.follow_level();
        self.figures.cleared += u64::from(lock.garbage_lines());
        (self.network).after_lock(&lock, self.frame, &self.options, &mut self.game);

        if self.game.queued_blocks() < 14 {
            let bag = self.bags.bag();
            self.game.push_blocks(&bag).expect("the queue has room");
        }
        self.game.update(ENTRY_DELAY);
        self.begin_piece();
    }
}
