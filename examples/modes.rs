//! Seven ordinary modes, each built on the public API. The bot plays each by its keys, and the recording is
//! then checked as a leaderboard would check it.
//!
//!     cargo run --example modes
//!
//! Their property tests are in `modes/tests.rs`.

use std::error::Error;
use std::io::{self, Write};
use std::rc::Rc;
use std::time::Duration;

use blockfall::bot::Bot;
use blockfall::input::{Handling, Input};
use blockfall::mode::Mode;
use blockfall::rand_core::{Rng, SeedableRng};
use blockfall::replay::{ModeReplay, Recorder, Setup, Terms};
use blockfall::rules::{FirstLevelUp, Goal};
use blockfall::{Action, BlockType, Cell, Edit, Event, Lock, Pcg32, Rules, Tetris};
use serde::{Deserialize, Serialize};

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

fn locks(events: &[Event]) -> impl Iterator<Item = Lock> {
    events.iter().filter_map(|event| match event {
        Event::Locked(lock) => Some(*lock),
        _ => None,
    })
}

/// Dig through 18 rows of garbage, of which six show at a time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct DigRace {
    to_come: u32,
    showing: u32,
    /// The seed of the next hole.
    luck: u64,
}

impl Mode for DigRace {
    fn start(game: &mut Tetris) -> Self {
        game.load_stack("").expect("an empty picture fits");
        let mut race = Self {
            to_come: 18,
            showing: 0,
            luck: game.checksum(),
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
    const RULES: Rules = STEADY.with_goal(Goal::GarbageLines(18));

    fn top_up(&mut self, game: &mut Tetris) {
        while self.showing < 6 && self.to_come > 0 && !game.is_over() {
            self.luck = Pcg32::seed_from_u64(self.luck).next_u64();
            let cells = 0b11_1111_1111 ^ 1 << (self.luck % 10);
            game.edit(Edit::RaiseRow { cells })
                .expect("the row has ten cells");
            self.to_come -= 1;
            self.showing += 1;
        }
    }
}

/// Last a minute while a row of garbage rises every three seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Survival {
    next_row: Duration,
    risen: u32,
}

impl Mode for Survival {
    fn start(_: &mut Tetris) -> Self {
        Self {
            next_row: Self::PERIOD,
            risen: 0,
        }
    }

    fn react(&mut self, game: &mut Tetris, _: &[Event]) {
        if game.elapsed() >= self.next_row {
            self.next_row += Self::PERIOD;
            let hole = (self.risen / 4 % 10) as u8;
            // A game that is over refuses it.
            self.risen += game.raise_garbage(1, hole).unwrap_or(0);
        }
    }

    fn time_until_next(&self, game: &Tetris) -> Option<Duration> {
        self.next_row.checked_sub(game.elapsed())
    }
}

impl Survival {
    const RULES: Rules = match STEADY.with_clear_delay(Duration::from_millis(300)) {
        Ok(rules) => rules.with_goal(Goal::Time(Duration::from_secs(60))),
        Err(_) => panic!("the delay is too long"),
    };
    const PERIOD: Duration = Duration::from_secs(3);
}

/// No hurry and no end: topping out clears the field, and any block can be taken back.
#[derive(Clone, Debug, PartialEq)]
struct Zen {
    /// The game as each block entered.
    history: Vec<Rc<Tetris>>,
}

impl Mode for Zen {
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

    fn command(&mut self, game: &mut Tetris, command: u32) -> bool {
        let (Self::UNDO, [.., before, _]) = (command, &self.history[..]) else {
            return false;
        };
        game.clone_from(before);
        self.history.pop();
        true
    }
}

impl Zen {
    const RULES: Rules = STEADY.with_endless_lock_delay(true);
    const UNDO: u32 = 0;

    fn rescue(game: &mut Tetris) {
        if game.is_over() {
            game.load_stack("").expect("an empty picture fits");
            game.revive();
        }
    }
}

/// Every tenth block is a bomb. Each five lines earn a charge, which the player spends on ten seconds at
/// half speed, or on turning the falling block into an I.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct PowerUps {
    charges_spent: u32,
    slow_until: Option<Duration>,
}

impl Mode for PowerUps {
    fn start(_: &mut Tetris) -> Self {
        Self {
            charges_spent: 0,
            slow_until: None,
        }
    }

    fn react(&mut self, game: &mut Tetris, events: &[Event]) {
        for lock in locks(events) {
            if game.blocks_locked() % 10 == 0 {
                Self::explode(game, lock);
            }
        }
        if self
            .slow_until
            .take_if(|end| game.elapsed() >= *end)
            .is_some()
        {
            game.set_rules(Self::RULES).expect("the size is the same");
        }
    }

    fn command(&mut self, game: &mut Tetris, command: u32) -> bool {
        let is_used = match command {
            _ if self.charges_spent == game.lines() / 5 || game.is_over() => false,
            Self::SLOW => self.slow_down(game),
            Self::BAR => game.move_block(game.rules().spawn(BlockType::I)).is_ok(),
            _ => false,
        };
        self.charges_spent += u32::from(is_used);
        is_used
    }

    fn time_until_next(&self, game: &Tetris) -> Option<Duration> {
        self.slow_until?.checked_sub(game.elapsed())
    }
}

impl PowerUps {
    const RULES: Rules = Rules::GUIDELINE
        .with_start_level(5)
        .with_goal(Goal::Blocks(200));
    const SLOW: u32 = 0;
    const BAR: u32 = 1;

    fn slow_down(&mut self, game: &mut Tetris) -> bool {
        let usual = Self::RULES.time_per_row(game.level()).unwrap_or_default();
        let slow = Self::RULES.with_time_per_row(2 * usual);
        game.set_rules(slow.expect("a row takes at most a second"))
            .expect("the size is the same");
        self.slow_until = Some(game.elapsed() + Duration::from_secs(10));
        true
    }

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
}

/// Stands in for a player: gives the input for each turn of a tenth of a second, or `None` to get up.
type Player = fn(&Tetris, u32) -> Option<Input>;

const TURN: Duration = Duration::from_millis(100);

/// The bot, which tries a command now and then, whether or not it has earned one.
fn keen_player(game: &Tetris, turn: u32) -> Option<Input> {
    let input = match Bot::default().with_pace(TURN).next_action(game) {
        Some(key) if turn % 50 != 0 => Input::Tap(key),
        _ => Input::Command(turn / 50 % 2),
    };
    (!game.is_over()).then_some(input)
}

/// Drops eighty blocks, and takes back every eighth.
fn careless_player(_: &Tetris, turn: u32) -> Option<Input> {
    match turn {
        91.. => None,
        _ if turn % 9 == 0 => Some(Input::Command(Zen::UNDO)),
        _ => Some(Input::Tap(Action::HardDrop)),
    }
}

/// Records a game as a client would, and gives its end as a server finds it. `()` is no mode.
fn play<M: Mode>(rules: Rules, seed: u64, player: Player) -> Result<Tetris, Box<dyn Error>> {
    let setup = Setup::new(rules, Handling::MODERN, seed);
    let mut client = Recorder::with_mode::<M>(setup, String::new());
    let mut turn: u32 = 1;
    while let Some(input) = player(client.as_ref(), turn) {
        client.apply(input);
        client.update(TURN);
        turn += 1;
    }
    let upload: String = client.finish()?;

    let end = ModeReplay::<M>::parse(&upload)?.verify_under(&Terms::new(rules, seed))?;
    Ok(end.session().game.clone())
}

fn play_each(seed: u64) -> Result<[(&'static str, Tetris); 7], Box<dyn Error>> {
    let keen: Player = keen_player;
    Ok([
        ("Sprint", play::<()>(SPRINT, seed, keen)?),
        ("Ultra", play::<()>(ULTRA, seed, keen)?),
        ("Marathon", play::<()>(MARATHON, seed, keen)?),
        ("Dig race", play::<DigRace>(DigRace::RULES, seed, keen)?),
        ("Survival", play::<Survival>(Survival::RULES, seed, keen)?),
        ("Power-ups", play::<PowerUps>(PowerUps::RULES, seed, keen)?),
        ("Zen", play::<Zen>(Zen::RULES, seed, careless_player)?),
    ])
}

fn main() -> Result<(), Box<dyn Error>> {
    // It fails only if nobody is reading any more.
    _ = play_each(1)?.into_iter().try_for_each(|(name, game)| {
        let ending = (game.game_over()).map_or("got up".into(), |cause| cause.to_string());
        writeln!(
            io::stdout(),
            "{name:10}{ending:18}{:6.1} s{:5} blocks{:5} lines{:8} points",
            game.elapsed().as_secs_f64(),
            game.blocks_locked(),
            game.lines(),
            game.score()
        )
    });
    Ok(())
}
