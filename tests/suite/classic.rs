//! The classic game against a plain model of it.

use std::time::Duration;

use blockfall::bot::Bot;
use blockfall::rand_core::{Rng, SeedableRng};
use blockfall::search::Placements;
use blockfall::*;
use proptest::prelude::*;

use crate::support::*;
use blockfall::testing::Grid;

struct Model {
    grid: Grid,
    rng: Pcg32,
    block: Option<Block>,
    next: Block,
    score: u64,
    lines: u32,
    start_level: u32,
    clock: Duration,
}

fn deal(rng: &mut Pcg32) -> Block {
    let mut below = |bound: u64| ((u64::from(rng.next_u32()) * bound) >> 32) as usize;
    Block::new(BlockType::ALL[below(7)], BlockState::ALL[below(4)], 2, 4)
}

fn speed(level: u32) -> Duration {
    let steps = f64::from(level.min(20) - 1);
    Duration::from_micros(((0.8 - 0.007 * steps).powf(steps) * 1e6).round() as u64)
}

impl Model {
    fn new(seed: u64, start_level: u32) -> Self {
        let mut rng = Pcg32::seed_from_u64(seed);
        let (block, next) = (Some(deal(&mut rng)), deal(&mut rng));
        Self {
            grid: Grid::empty(Size::CLASSIC),
            rng,
            block,
            next,
            score: 0,
            lines: 0,
            start_level,
            clock: Duration::ZERO,
        }
    }

    fn level(&self) -> u32 {
        self.start_level + self.lines / 10
    }

    fn apply(&mut self, action: Action) -> bool {
        let Some(block) = self.block else {
            return false;
        };
        let tried = match action {
            Action::MoveLeft => block.moved(0, -1),
            Action::MoveRight => block.moved(0, 1),
            Action::MoveDown => block.moved(1, 0),
            Action::Rotate => block.turned(Turn::Clockwise),
            Action::RotateBack => block.turned(Turn::CounterClockwise),
            Action::HardDrop => {
                while self.apply(Action::MoveDown) {}
                return true;
            }
            _ => return false,
        };
        let fits = !self.grid.hit_test(tried);
        if fits {
            self.block = Some(tried);
        } else if action == Action::MoveDown {
            self.lock(block);
        }
        fits
    }

    fn lock(&mut self, block: Block) {
        self.grid.merge(block, block.kind.letter());
        let lines = self.grid.erase_lines().len();
        self.score += [0, 100, 300, 500, 800][lines] * u64::from(self.level());
        self.lines += lines as u32;
        let is_over = self.grid.0[..4].concat().iter().any(|&cell| cell != '.')
            || self.grid.hit_test(self.next);
        self.block = (!is_over).then(|| std::mem::replace(&mut self.next, deal(&mut self.rng)));
    }

    fn update(&mut self, elapsed: Duration) {
        self.clock += elapsed;
        while self.block.is_some() && self.clock >= speed(self.level()) {
            self.clock -= speed(self.level());
            self.apply(Action::MoveDown);
        }
    }

    fn text(&self) -> String {
        let mut grid = self.grid.clone();
        if let Some(block) = self.block {
            grid.merge(self.grid.landing(block), ':');
            grid.merge(block, block.kind.letter().to_ascii_lowercase());
        }
        Grid(grid.0.split_off(4)).to_string()
    }
}

proptest! {
    #![proptest_config(config(4))]

    #[test]
    fn whole_games_agree_with_the_model(seed: u64, start_level in 1..6u32, choices in prop::collection::vec(any::<u32>(), 97)) {
        let mut game = Tetris::with_rules_and_seed(Rules::CLASSIC.with_start_level(start_level), seed);
        let (mut model, mut choices) = (Model::new(seed, start_level), choices.into_iter().cycle());
        let mut below = |bound: u32| choices.next().unwrap() % bound;
        while let Some(hint) = Bot::default().hint(&game) {
            // Good play at first, to clear lines and raise the level; then random play, to lose.
            let mut actions: Vec<_> = if game.lines() < 12 {
                Placements::new(game.board(), game.block().unwrap(), game.rules()).path(hint.placement()).unwrap().collect()
            } else {
                (0..12).map(|_| Action::ALL[below(8) as usize]).collect()
            };
            actions.push([Action::MoveLeft, Action::Rotate, Action::MoveDown][below(3) as usize]);
            for action in actions {
                prop_assert_eq!(game.apply(action), model.apply(action));
                prop_assert_eq!(game.block(), model.block);
            }
            let elapsed = Duration::from_nanos(below(if game.lines() < 12 { 400_000_000 } else { u32::MAX }).into());
            game.update(elapsed);
            model.update(elapsed);
            prop_assert_eq!(game.to_string(), model.text());
            prop_assert_eq!((game.score(), game.lines(), game.level()), (model.score, model.lines, model.level()));
            prop_assert_eq!(game.is_over(), model.block.is_none());
            prop_assert!(game.is_over() || game.previews().eq([model.next]));
        }
        prop_assert!(game.lines() >= 12);
    }
}

#[test]
fn each_level_falls_at_its_speed_and_the_remainder_carries_over() {
    for level in 1..=22 {
        let mut game = game(Rules::CLASSIC.with_start_level(level), "");
        assert_eq!(game.time_until_next(), Some(speed(level)));
        game.update(speed(level) * 3 - NANO);
        assert_eq!(
            (game.block().unwrap().row, game.time_until_next()),
            (4, Some(NANO))
        );
        game.hard_drop();
        assert_eq!(
            events_in(&mut game, NANO),
            [Event::Moved(Movement::Gravity)]
        );
    }
}

#[test]
fn the_constructors_agree() {
    let mut rng = Pcg32::seed_from_u64(5);
    assert_eq!(Tetris::from_seed(5), Tetris::new(rng.clone()));
    assert_eq!(
        Tetris::from_seed(5).to_string(),
        Tetris::new(&mut rng).to_string()
    );
    assert_eq!(*Tetris::from_seed(5).rules(), Rules::default());
}

#[test]
fn events_tell_what_happens() {
    let mut game = game(
        Rules::CLASSIC.with_lines_per_level(1).unwrap(),
        "###.######/##.#######/###.######/##........",
    );
    put(&mut game, BlockType::T, SPAWN, 5, 5);
    assert_eq!(
        events_of(&mut game, Action::MoveLeft),
        [Event::Moved(Movement::Left)]
    );
    assert_eq!(
        events_of(&mut game, Action::MoveRight),
        [Event::Moved(Movement::Right)]
    );
    assert_eq!(
        events_of(&mut game, Action::MoveDown),
        [Event::Moved(Movement::SoftDrop), Event::Landed]
    );
    assert_eq!(names(&events_of(&mut game, Action::MoveLeft)), "Moved");
    assert_eq!(events_of(&mut game, Action::Rotate), []);

    load(&mut game, "###.######/###.....##/###.######/###.......");
    put(&mut game, BlockType::I, R, 3, 7);
    let events = events_of(&mut game, Action::HardDrop);
    assert_eq!(names(&events), "HardDropped Locked LevelUp Erased Entered");
    assert!(matches!(events[0], Event::HardDropped { rows: 7, .. }));
    let lock = locks(&events)[0];
    assert_eq!(
        events[2..],
        [
            Event::LevelUp(3),
            Event::Erased(lock.rows()),
            Event::Entered(game.block().unwrap())
        ]
    );
    assert_eq!(
        lock.cells().collect::<Vec<_>>(),
        [(3, 16), (3, 17), (3, 18), (3, 19)]
    );
    assert_eq!(
        (lock.lines(), lock.rows().count(), lock.rows().is_empty()),
        (2, 2, false)
    );
    assert_eq!(
        format!("{:?} {:?}", lock.rows(), lock.rows().container_rows()),
        "{16, 18} {20, 22}"
    );
    assert!(hard_drop(&mut game).rows().is_empty());
}

#[test]
fn a_cell_left_in_a_hidden_row_ends_the_game_unless_a_clear_brings_it_down() {
    for (top_row, cause) in [
        ("#.........", Some(GameOver::LockOut)),
        ("##########", None),
    ] {
        let mut game = game(
            Rules::CLASSIC,
            &format!("{}{}", rows("#.........", 16), rows(top_row, 1)),
        );
        put(&mut game, BlockType::I, R, 0, 17);
        let events = events_of(&mut game, Action::MoveDown);
        assert_eq!(game.game_over(), cause);
        assert_eq!(
            events.contains(&Event::GameOver(GameOver::LockOut)),
            cause.is_some()
        );
    }
}

#[test]
fn nothing_changes_a_finished_game_until_it_restarts() {
    let mut game = Tetris::from_seed(3);
    game.update(Duration::MAX);
    let (over, cause) = (game.clone(), game.game_over().unwrap());
    assert!(Action::ALL.iter().all(|&action| !game.apply(action)));
    assert_eq!(events_in(&mut game, Duration::MAX), []);
    assert_eq!(
        (game.phase(), game.time_until_next(), game.ghost()),
        (Phase::Over(cause), None, None)
    );
    assert_eq!(game, over);
    game.restart();
    assert!(game.board().is_empty() && game.block().is_some() && game.blocks_locked() == 0);
}
