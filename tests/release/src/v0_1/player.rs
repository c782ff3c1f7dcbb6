//! Random play through the API of 0.1.0, on whichever crate the parent calls `engine`.

#![allow(dead_code, reason = "one side only saves, and the other only loads")]

use std::fmt::Write;
use std::time::Duration;

use super::engine::input::*;
use super::engine::rules::*;
use super::engine::search::Placements;
use super::engine::{self, *};
use crate::dice::{Dice, FRAME};

static OWN_ROTATION: RotationSystem = RotationSystem::NES.with_kicks(BlockType::T, &KickTable::SRS);
static OWN_SCORING: ScoreTable = ScoreTable::GUIDELINE.with_only_last_soft_drop(true);
static OWN_ATTACK: AttackTable = AttackTable::GUIDELINE.with_combo(&[1, 2]);

fn rules(dice: &mut Dice) -> Result<Rules, SettingError> {
    use {FirstLevelUp as First, RotationSystem as System};

    let preset = dice.pick(&[Rules::CLASSIC, Rules::GUIDELINE, Rules::NES]);
    if dice.below(4) == 0 {
        return Ok(preset);
    }
    let [width, visible, hidden] = [11, 17, 21].map(|bound| dice.below(bound) as u8);
    let any_size = Size::new(4 + width, 4 + visible, hidden).unwrap();
    let resets = LockReset::Extended(dice.below(16) as u8);
    let entry_delay = EntryDelay::Fixed(dice.frames());
    let rules = preset
        .with_size(dice.pick(&[any_size, preset.size()]))
        .with_rotation(dice.pick(&[
            &System::CLASSIC,
            &System::SRS,
            &System::SRS_PLUS,
            &System::NES,
            &OWN_ROTATION,
        ]))
        .with_half_turns(dice.flip())
        .with_randomizer(dice.pick(&[Randomizer::Uniform, Randomizer::SevenBag, Randomizer::Nes]))
        .with_random_spawn_state(dice.flip())
        .with_spawn_drop(dice.flip())
        .with_hold(dice.flip())
        .with_hard_drop(dice.flip())
        .with_gravity(dice.pick(&[
            &GravityCurve::GUIDELINE,
            &GravityCurve::NES,
            &GravityCurve::ZERO_GRAVITY,
        ]))
        .with_steady_gravity_clock(dice.flip())
        .with_scoring(dice.pick(&[
            &ScoreTable::CLASSIC,
            &ScoreTable::GUIDELINE,
            &ScoreTable::NES,
            &OWN_SCORING,
        ]))
        .with_attack(dice.pick(&[&AttackTable::GUIDELINE, &OWN_ATTACK]))
        .with_spins(dice.pick(&[SpinRule::Off, SpinRule::TSpins]))
        .with_garbage_cap(dice.pick(&[0, 1, 8, 255]))
        .with_start_level(dice.pick(&[0, 1, 5, 12, 19, u32::MAX]))
        .with_first_level_up(dice.pick(&[
            First::AfterOneGoal,
            First::AfterCatchingUp,
            First::Nes,
            First::Never,
        ]))
        .with_lock_out(dice.pick(&[
            LockOut::Never,
            LockOut::WhollyHidden,
            LockOut::PartlyHidden,
            LockOut::HiddenAfterClear,
        ]))
        .with_previews(dice.below(7) as u8)?
        .with_lines_per_level(dice.pick(&[1, 10]))?
        .with_clear_delay(dice.frames())?
        .with_entry_delay(dice.pick(&[entry_delay, EntryDelay::Nes]))?;
    let reset = dice.pick(&[resets, LockReset::Infinite, LockReset::Step]);
    let delayed = rules.with_lock_delay(dice.frames(), reset);
    Ok(delayed.unwrap_or(rules.without_lock_delay()))
}

fn handling(dice: &mut Dice) -> Result<Handling, SettingError> {
    let preset = dice.pick(&[Handling::MODERN, Handling::NES]);
    if dice.flip() {
        return Ok(preset);
    }
    let every = SoftDrop::Every(dice.frames());
    preset
        .with_both_directions(dice.pick(&[BothDirections::Newest, BothDirections::Right]))
        .with_charging_in_delays(dice.flip())
        .with_wall_charge(dice.flip())
        .with_strict_soft_drop(dice.flip())
        .with_das(dice.frames())?
        .with_arr(dice.frames())?
        .with_soft_drop(dice.pick(&[SoftDrop::Factor(1), SoftDrop::Factor(6), every]))
}

#[derive(Clone)]
pub struct Player {
    dice: Dice,
    game: Tetris,
    driver: InputDriver,
    kicks_of_this_block: u32,
    pub lines: u64,
}

impl Player {
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        Self {
            game: Tetris::with_rules_and_seed(rules(&mut dice).unwrap(), seed),
            driver: InputDriver::new(handling(&mut dice).unwrap()),
            dice,
            kicks_of_this_block: 0,
            lines: 0,
        }
    }

    /// With no lock delay, 0.1.0 wrongly let kicks lift a block without end.
    pub fn may_have_stalled(&self) -> bool {
        self.game.rules().lock_delay().is_none() && self.kicks_of_this_block > 16
    }

    pub fn save(&self, as_json: bool) -> Vec<u8> {
        let both = (&self.game, self.driver);
        match as_json {
            true => serde_json::to_vec(&both).unwrap(),
            false => postcard::to_allocvec(&both).unwrap(),
        }
    }

    pub fn load(&mut self, bytes: &[u8]) {
        let (saved, driver): (save::SavedGame, InputDriver) = match bytes[0] {
            b'[' => serde_json::from_slice(bytes).unwrap(),
            _ => postcard::from_bytes(bytes).unwrap(),
        };
        (self.game, self.driver) = (saved.restore(self.game.rules()).unwrap(), driver);
    }

    /// Makes a random call, and tells all that a program could see of it.
    pub fn step(&mut self) -> String {
        let mut events = Vec::new();
        let mut seen = self.call(&mut |event| events.push(event));
        for event in events {
            match event {
                Event::Locked(lock) => {
                    self.lines += u64::from(lock.lines());
                    let bonuses = (
                        lock.combo(),
                        lock.is_back_to_back(),
                        lock.is_perfect_clear(),
                    );
                    let gains = (lock.points(), lock.attack(), lock.sent());
                    write!(
                        seen,
                        "{:?}",
                        (lock.block(), lock.rows(), lock.spin(), bonuses, gains)
                    )
                }
                _ => write!(seen, "{event:?}"),
            }
            .unwrap();
            match event {
                Event::Entered(_) => self.kicks_of_this_block = 0,
                Event::Turned { kicked: true, .. } => self.kicks_of_this_block += 1,
                _ => {}
            }
        }
        let game = &self.game;
        let blocks = (
            game.block(),
            game.previews().collect::<Vec<_>>(),
            game.held(),
            game.can_hold(),
        );
        let counts = (
            game.score(),
            game.lines(),
            game.level(),
            game.blocks_locked(),
            game.combo(),
        );
        let timers = (
            game.phase(),
            game.lock_progress(),
            game.time_until_next(),
            time_until_next(self.driver, game),
        );
        let versus = (
            game.is_back_to_back_ready(),
            game.pending_attacks().collect::<Vec<_>>(),
        );
        format!(
            "{seen}\n{game}{}{blocks:?}{counts:?}{timers:?}{versus:?}",
            game.board()
        )
    }

    fn call(&mut self, record: &mut dyn FnMut(Event)) -> String {
        let Self {
            dice, game, driver, ..
        } = self;
        let (action, hole) = (
            dice.pick(&Action::ALL[..8]),
            dice.below(game.width().into()) as u8,
        );
        let (row, col) = (dice.below(41) as i32 - 1, dice.below(12) as i32);
        let block = Block::new(
            dice.pick(&BlockType::ALL),
            dice.pick(&BlockState::ALL),
            row,
            col,
        );
        let after = dice.pick(&[AfterScript::Deal, AfterScript::End]);
        let result: &dyn std::fmt::Debug = match dice.below(64) {
            0..12 => &game.apply_with(action, record),
            12..21 => &driver.press_with(game, action, record),
            21..30 => &driver.release_with(game, action, record),
            30..38 => &driver.update_with(game, dice.frames(), record),
            38..40 => &driver.update_with(game, Duration::new(0, dice.below(400_000_000)), record),
            40..43 => &driver.update_with(
                game,
                time_until_next(*driver, game).unwrap_or(FRAME),
                record,
            ),
            43 => &game.update_with(dice.frames(), record),
            44..46 => &game.queue_garbage(dice.below(4), hole),
            46 => &game.raise_garbage_with(dice.below(3), hole, record),
            47 => &game.merge(game.board().landing(block).unwrap_or(block)),
            48 => &game.set_block(block),
            49 => &game.erase_lines(),
            50 if dice.below(4) == 0 => &game.script_blocks(&BlockType::ALL, after),
            51..54 if game.is_over() => &game.restart(),
            _ => &place_well(game, record),
        };
        format!("{result:?}")
    }
}

/// Puts the block where the bot would, and tells what search knows of that place. The moves of a
/// path are not compared: of the shortest ones, any may be given.
fn place_well(game: &mut Tetris, record: &mut dyn FnMut(Event)) -> Option<(Block, usize, Spin)> {
    let placement = engine::bot::Bot::default().hint(game)?.placement();
    let placements = Placements::new(game.board(), game.block()?, game.rules());
    let found = (
        placement,
        placements.count(),
        placements.best_spin(placement),
    );
    game.set_block(placement).unwrap();
    game.apply_with(Action::HardDrop, record);
    Some(found)
}

/// Corrected: a held move that a change had freed did not count as due. So this asks once it has been made.
fn time_until_next(mut driver: InputDriver, game: &Tetris) -> Option<Duration> {
    let mut game = game.clone();
    driver.update(&mut game, Duration::ZERO);
    driver.time_until_next(&game)
}
