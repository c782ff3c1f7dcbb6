//! The games by which `tune` scores a pair of candidates.

use std::time::Duration;

use blockfall::bot::Opponent;
use blockfall::input::{Handling, Input, Session};
use blockfall::rand_core::{Rng, SeedableRng};
use blockfall::rules::{EntryDelay, FRAME, FirstLevelUp};
use blockfall::search::lookahead::{Heuristic, Slot, Style};
use blockfall::versus::{Match, Side};
use blockfall::{Event, Pcg32, Rules, Tetris};

/// In rows of attack.
const TOP_OUT_PRICE: f64 = 30.0;
/// Garbage makes rows easy to send.
const WORTH_UNDER_GARBAGE: f64 = 0.5;
/// The price of a second with the stack and the pending garbage at the top, in rows of attack.
const RISK_PRICE: f64 = 0.8;

type Player = Opponent<Vec<Slot>>;

pub struct Trial {
    pub style: Style,
    pub nodes: u32,
    pub blocks: u32,
}

impl Trial {
    /// Both candidates are dealt the same blocks.
    pub fn scores(&self, pair: [Heuristic; 2], seed: u64) -> [f64; 2] {
        let players = pair.map(|heuristic| {
            let memory = vec![Slot::EMPTY; Slot::needed_for(self.nodes)];
            Opponent::with_evaluation(memory, self.nodes, heuristic)
        });
        match self.style {
            Style::Race => self.race(players, seed),
            Style::Survival => players.map(|player| self.survival(player, seed)),
            _ => players.map(|player| self.attack(player, seed)),
        }
    }

    /// Rows a block over three games: two alone, and one with a row of garbage for every two blocks.
    fn attack(&self, mut player: Player, seed: u64) -> f64 {
        let mut rng = Pcg32::seed_from_u64(seed);
        let mut total = 0.0;
        for (has_garbage, worth) in [(false, 1.0), (false, 1.0), (true, WORTH_UNDER_GARBAGE)] {
            let mut game = Tetris::with_rules_and_seed(Rules::GUIDELINE, rng.next_u64());
            for _ in 0..self.blocks {
                if has_garbage && rng.next_u32() % 6 == 0 {
                    // With the queue full, the bot is in trouble enough.
                    _ = game.queue_garbage(1 + rng.next_u32() % 5, (rng.next_u32() % 10) as u8);
                }
                let lock = player.play_block(&mut game);
                total += lock.map_or(0.0, |lock| worth * f64::from(lock.attack()));
                if game.is_over() {
                    total -= TOP_OUT_PRICE;
                    game.restart();
                }
            }
        }
        total / (2.5 * f64::from(self.blocks))
    }

    /// Rows a minute, in matches against each other and for half as long alone. Wins are too noisy
    /// to tune by alone, so the rows and the risks of a match count too.
    fn race(&self, players: [Player; 2], seed: u64) -> [f64; 2] {
        let pace = 2 * FRAME;
        let rules = Rules::GUIDELINE
            .with_first_level_up(FirstLevelUp::Never)
            .with_entry_delay(EntryDelay::Fixed(6 * FRAME))
            .and_then(|rules| rules.with_clear_delay(36 * FRAME))
            .expect("the delays are short");
        let mut players = players.map(|player| player.with_pace(pace));
        let mut rng = Pcg32::seed_from_u64(seed);
        // A block takes some twelve paces, delays included.
        let paces = 12 * u64::from(self.blocks);
        let mut totals = [0.0; 2];

        let mut left = paces;
        while left > 0 {
            let seed = rng.next_u64();
            let session =
                |seed| Session::new(Tetris::with_rules_and_seed(rules, seed), Handling::MODERN);
            let mut versus = Match::new([seed, !seed].map(session), seed);
            while left > 0 && !versus.is_over() {
                for (side, (player, total)) in Side::BOTH
                    .into_iter()
                    .zip(players.iter_mut().zip(&mut totals))
                {
                    if let Some(action) = player.next_action(&versus.player(side).game) {
                        let mut count = |event| *total += WORTH_UNDER_GARBAGE * attack_of(event);
                        versus.apply_together_with([(side, Input::Tap(action))], |_, event| {
                            count(event)
                        });
                    }
                    *total -= RISK_PRICE * risk(&versus.player(side).game) * pace.as_secs_f64();
                }
                versus.update(pace);
                left -= 1;
            }
            if let Some(winner) = versus.winner() {
                totals[winner.other() as usize] -= TOP_OUT_PRICE;
            }
        }

        let seed = rng.next_u64();
        for (player, total) in players.iter_mut().zip(&mut totals) {
            let mut game = Tetris::with_rules_and_seed(rules, seed);
            for _ in 0..paces / 2 {
                *total += press(player, &mut game, pace);
                if game.is_over() {
                    *total -= TOP_OUT_PRICE;
                    game.restart();
                }
            }
        }
        totals.map(|total| total / (paces as f64 * pace.as_secs_f64() / 60.0))
    }

    /// Less for each top-out, and a little less for each block that leaves a high stack. The pace is
    /// slow, so that there are top-outs to learn from.
    fn survival(&self, player: Player, seed: u64) -> f64 {
        let pace = 7 * FRAME;
        let mut player = player.with_pace(pace);
        let mut total = 0.0;
        for rules in [
            Rules::GUIDELINE.with_start_level(20).with_true_20g(true),
            Rules::NES
                .with_start_level(18)
                .with_first_level_up(FirstLevelUp::Never),
            Rules::TGM.with_start_level(500).without_goal(),
        ] {
            let mut game = Tetris::with_rules_and_seed(rules, seed);
            for _ in 0..self.blocks {
                let before = game.blocks_locked();
                while game.blocks_locked() == before && !game.is_over() {
                    press(&mut player, &mut game, pace);
                }
                total -= (f64::from(game.board().stack_height()) / 10.0).powi(2);
                if game.is_over() {
                    total -= TOP_OUT_PRICE;
                    game.restart();
                }
            }
        }
        total / f64::from(self.blocks)
    }
}

/// About 1 at the top of the field, and half as much for each two rows below.
fn risk(game: &Tetris) -> f64 {
    let rows = f64::from(game.board().stack_height()) + game.pending_garbage() as f64;
    ((rows.min(22.0) - 20.0) / 2.5).exp()
}

/// Plays one pace, and tells the rows of attack.
fn press(player: &mut Player, game: &mut Tetris, pace: Duration) -> f64 {
    let mut rows = 0.0;
    if let Some(action) = player.next_action(game) {
        game.apply_with(action, |event| rows += attack_of(event));
    }
    game.update_with(pace, |event| rows += attack_of(event));
    rows
}

fn attack_of(event: Event) -> f64 {
    match event {
        Event::Locked(lock) => lock.attack().into(),
        _ => 0.0,
    }
}
