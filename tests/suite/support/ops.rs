//! A game and its driver under random calls.

use std::time::Duration;

use blockfall::bot::Bot;
use blockfall::input::InputDriver;
use blockfall::*;

use super::strategies::Dice;

#[derive(Clone, Copy, Debug)]
pub enum Op {
    Apply(Action),
    Press(Action),
    Release(Action),
    Wait(Duration),
    QueueGarbage(u32, u8),
    RaiseGarbage(u32, u8),
    /// A sensible placement, so that lines clear.
    BotBlock,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Session {
    pub game: Tetris,
    pub input: InputDriver,
    pub events: Vec<Event>,
}

impl Session {
    pub fn random(dice: &mut Dice) -> Self {
        let mut game = Tetris::with_rules_and_seed(dice.rules(), dice.below(u32::MAX).into());
        // Nearly full rows with a well where blocks enter make even random play clear lines.
        let width = usize::from(game.width());
        let row: String = (0..width)
            .map(|x| if x.abs_diff(width / 2) < 2 { '.' } else { '#' })
            .collect();
        let height = dice.below(u32::from(game.height()) / 2);
        super::load(&mut game, &super::rows(&row, height as usize));
        Self {
            game,
            input: InputDriver::new(dice.handling()),
            events: Vec::new(),
        }
    }

    pub fn random_op(&self, dice: &mut Dice) -> Op {
        let (action, hole) = (
            dice.pick(Action::ALL),
            dice.below(self.game.width().into()) as u8,
        );
        match dice.below(40) {
            0..10 => Op::Apply(action),
            10..16 => Op::Press(action),
            16..24 => Op::Release(action),
            24..32 => Op::Wait(Duration::from_nanos(dice.below(300_000_000).into())),
            32..35 => Op::Wait(self.input.time_until_next(&self.game).unwrap_or_default()),
            35 => Op::QueueGarbage(dice.below(4), hole),
            36 => Op::RaiseGarbage(dice.below(2), hole),
            _ => Op::BotBlock,
        }
    }

    pub fn run(&mut self, op: Op) {
        let Self {
            game,
            input,
            events,
        } = self;
        let record: &mut dyn FnMut(Event) = &mut |event| events.push(event);
        match op {
            Op::Apply(action) => _ = game.apply_with(action, record),
            Op::Press(button) => input.press_with(game, button, record),
            Op::Release(button) => input.release_with(game, button, record),
            Op::Wait(time) => input.update_with(game, time, record),
            Op::QueueGarbage(rows, hole) => _ = game.queue_garbage(rows, hole),
            Op::RaiseGarbage(rows, hole) => _ = game.raise_garbage_with(rows, hole, record),
            Op::BotBlock => _ = Bot::default().play_block_with(game, record),
        }
    }
}
