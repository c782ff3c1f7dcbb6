//! Seven ordinary modes, each built on the public API, and played here by the bot.
//!
//!     cargo run --example modes
//!
//! Their property tests are in `modes/tests.rs`.

use std::io::{self, Write};
use std::rc::Rc;
use std::time::Duration;

use blockfall::bot::Bot;
use blockfall::rand_core::{Rng, SeedableRng};
use blockfall::rules::{FirstLevelUp, Goal, GravityCurve};
use blockfall::{Action, Cell, Edit, Event, Lock, Pcg32, Rules, Spin, Tetris};

#[cfg(all(test, feature = "proptest"))]
#[path = "modes/tests.rs"]
mod tests;

const STEADY: Rules = Rules::GUIDELINE.with_first_level_up(FirstLevelUp::Never);

/// Clear 40 lines, as fast as you can.
const SPRINT: Rules = STEADY.with_goal(Goal::Lines(40));

/// Score as much as you can in two minutes.
const ULTRA: Rules = STEADY.with_goal(Goal::Time(Duration::from_secs(120)));

/// Get through fifteen levels.
const MARATHON: Rules = Rules::GUIDELINE.with_goal(Goal::Level(16));

/// A mode that needs more than rules: it keeps state, and changes the game.
trait GameMode {
    const RULES: Rules;

    fn start(game: &mut Tetris) -> Self;

    /// The host calls this after each move and each update, with their events.
    fn react(&mut self, game: &mut Tetris, events: &[Event]);
}

fn locks(events: &[Event]) -> impl Iterator<Item = Lock> {
    events.iter().filter_map(|event| match event {
        Event::Locked(lock) => Some(*lock),
        _ => None,
    })
}

/// Dig through 18 rows of garbage, of which six show at a time.
#[derive(Clone, Debug, PartialEq)]
struct DigRace {
    to_come: u32,
    showing: u32,
    holes: Pcg32,
}

impl GameMode for DigRace {
    const RULES: Rules = STEADY.with_goal(Goal::GarbageLines(18));

    fn start(game: &mut Tetris) -> Self {
        game.load_stack("").expect("an empty picture fits");
        let mut race = Self {
            to_come: 18,
            showing: 0,
            holes: Pcg32::seed_from_u64(game.checksum()),
        };
        race.top_up(game);
        race
    }

    fn react(&mut self, game: &mut Tetris, events: &[Event]) {
        self.showing -= locks(events).map(|lock| lock.garbage_lines()).sum::<u32>();
        self.top_up(game);
    }
}

impl DigRace {
    fn top_up(&mut self, game: &mut Tetris) {
        while self.showing < 6 && self.to_come > 0 && !game.is_over() {
            let cells = 0b11_1111_1111 ^ 1 << (self.holes.next_u32() % 10);
            game.edit(Edit::RaiseRow { cells })
                .expect("the row has ten cells");
            self.to_come -= 1;
            self.showing += 1;
        }
    }
}

/// Last a minute while a row of garbage rises every three seconds.
#[derive(Clone, Debug, PartialEq)]
struct Survival {
    next_row: Duration,
    risen: u32,
}

impl GameMode for Survival {
    const RULES: Rules = match STEADY.with_clear_delay(Duration::from_millis(300)) {
        Ok(rules) => rules.with_goal(Goal::Time(Duration::from_secs(60))),
        Err(_) => panic!("the delay is too long"),
    };

    fn start(_: &mut Tetris) -> Self {
        Self {
            next_row: Self::PERIOD,
            risen: 0,
        }
    }

    fn react(&mut self, game: &mut Tetris, _: &[Event]) {
        while game.elapsed() >= self.next_row {
            self.next_row += Self::PERIOD;
            self.raise_a_row(game);
        }
    }
}

impl Survival {
    const PERIOD: Duration = Duration::from_secs(3);

    fn raise_a_row(&mut self, game: &mut Tetris) {
        let hole = (self.risen / 4 % 10) as u8;
        // A game that is over refuses it.
        self.risen += game.raise_garbage(1, hole).unwrap_or(0);
    }
}

/// No hurry and no end: topping out clears the field, and any block can be taken back.
#[derive(Clone, Debug, PartialEq)]
struct Zen {
    /// The game as each block entered.
    history: Vec<Rc<Tetris>>,
}

impl GameMode for Zen {
    const RULES: Rules = STEADY.with_endless_lock_delay(true);

    fn start(game: &mut Tetris) -> Self {
        Self::rescue(game);
        Self {
            history: vec![Rc::new(game.clone())],
        }
    }

    fn react(&mut self, game: &mut Tetris, events: &[Event]) {
        Self::rescue(game);
        self.history
            .extend(locks(events).map(|_| Rc::new(game.clone())));
    }
}

impl Zen {
    fn rescue(game: &mut Tetris) {
        if game.is_over() {
            game.load_stack("").expect("an empty picture fits");
            game.revive();
        }
    }

    fn undo(&mut self, game: &mut Tetris) {
        if let [.., before, _] = &self.history[..] {
            game.clone_from(before);
            self.history.pop();
        }
    }
}

/// Every tenth block is a bomb, and a double or better slows gravity for five blocks.
#[derive(Clone, Debug, PartialEq)]
struct PowerUps {
    slow_until: u32,
}

impl GameMode for PowerUps {
    const RULES: Rules = Rules::GUIDELINE
        .with_start_level(5)
        .with_goal(Goal::Blocks(200));

    fn start(_: &mut Tetris) -> Self {
        Self { slow_until: 0 }
    }

    fn react(&mut self, game: &mut Tetris, events: &[Event]) {
        for lock in locks(events) {
            if game.blocks_locked() % 10 == 0 {
                Self::explode(game, lock);
            }
            self.set_pace(game, lock);
        }
    }
}

impl PowerUps {
    const SLOW: &GravityCurve = &GravityCurve::TETRA_LEAGUE;

    /// Empties the cells around the block's first, for ten points each.
    fn explode(game: &mut Tetris, lock: Lock) {
        let Some((x, y)) = lock.cells().next() else {
            return;
        };
        for x in x.saturating_sub(1)..=x + 1 {
            for y in i32::from(y) - 1..=i32::from(y) + 1 {
                let cell = Cell::Empty;
                // A cell outside the field is refused, which is all that a bomb needs.
                if game.edit(Edit::SetCell { x, y, cell }).is_ok() {
                    game.add_points(10);
                }
            }
        }
    }

    fn set_pace(&mut self, game: &mut Tetris, lock: Lock) {
        if lock.lines() >= 2 {
            self.slow_until = game.blocks_locked() + 5;
        }
        let rules = if game.blocks_locked() < self.slow_until {
            Self::RULES.with_gravity(Self::SLOW)
        } else {
            Self::RULES
        };
        game.set_rules(rules).expect("the size is the same");
    }
}

/// Stands in for a player: thinks until the block has fallen a row, or for half a second, then places it.
fn play_a_block(game: &mut Tetris) -> Vec<Event> {
    let mut events = Vec::new();
    let thought = game.time_until_next().unwrap_or_default();
    game.update_with(thought.min(Duration::from_millis(500)), |event| {
        events.push(event)
    });
    if let Some(hint) = Bot::default().hint(game) {
        let mut spins = [Spin::None, Spin::Mini, Spin::Full].into_iter();
        spins.any(|spin| {
            game.place_with(hint.placement(), spin, |event| events.push(event))
                .is_ok()
        });
    }
    events
}

fn play_rules(rules: Rules, seed: u64) -> Tetris {
    let mut game = Tetris::with_rules_and_seed(rules, seed);
    while !game.is_over() {
        play_a_block(&mut game);
    }
    game
}

fn play_mode<M: GameMode>(seed: u64) -> Tetris {
    let mut game = Tetris::with_rules_and_seed(M::RULES, seed);
    let mut mode = M::start(&mut game);
    while !game.is_over() {
        let events = play_a_block(&mut game);
        mode.react(&mut game, &events);
    }
    game
}

/// A careless player, who takes back every eighth block, and then gets up.
fn play_zen(seed: u64) -> Tetris {
    let mut game = Tetris::with_rules_and_seed(Zen::RULES, seed);
    let mut zen = Zen::start(&mut game);
    for turn in 1..=80 {
        let mut events = Vec::new();
        game.apply_with(Action::HardDrop, |event| events.push(event));
        zen.react(&mut game, &events);
        if turn % 8 == 0 {
            zen.undo(&mut game);
        }
    }
    game.end();
    game
}

fn play_each(seed: u64) -> [(&'static str, Tetris); 7] {
    [
        ("Sprint", play_rules(SPRINT, seed)),
        ("Ultra", play_rules(ULTRA, seed)),
        ("Marathon", play_rules(MARATHON, seed)),
        ("Dig race", play_mode::<DigRace>(seed)),
        ("Survival", play_mode::<Survival>(seed)),
        ("Power-ups", play_mode::<PowerUps>(seed)),
        ("Zen", play_zen(seed)),
    ]
}

fn main() {
    // It fails only if nobody is reading any more.
    _ = play_each(1).into_iter().try_for_each(|(name, game)| {
        let ending = game.game_over().expect("it was played to its end");
        writeln!(
            io::stdout(),
            "{name:10}{ending:18}{:6.1} s{:5} blocks{:5} lines{:8} points",
            game.elapsed().as_secs_f64(),
            game.blocks_locked(),
            game.lines(),
            game.score()
        )
    });
}
