//! Random calls.

use std::fmt::Debug;
use std::time::Duration;

use super::engine::input::{Input, Session};
use super::engine::search::Placements;
use super::engine::*;
use super::{corrected, settings};
use crate::dice::{Dice, FRAME};

/// What a session, a recorder and a match all take.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    Apply(Input),
    Update(Duration),
}

pub fn steps(session: &Session, dice: &mut Dice) -> Vec<Step> {
    let game = &session.game;
    let action = button(dice);
    let input = match dice.below(48) {
        0..8 => Input::Tap(action),
        8..16 => Input::Press(action),
        16..23 => Input::Release(action),
        23..30 => return vec![Step::Update(dice.frames())],
        30..32 => return vec![Step::Update(Duration::new(0, dice.below(900_000_000)))],
        32..35 => {
            return vec![Step::Update(
                corrected::time_until_next(session).unwrap_or(FRAME),
            )];
        }
        35..37 => Input::Garbage {
            rows: dice.below(4),
            hole: dice.below(11) as u8,
        },
        37 => Input::Edit(edit(game, dice)),
        38..41 if game.is_over() => Input::Restart,
        38 if dice.below(4) == 0 => Input::Restart,
        38..43 => {
            let (block, spin) = placement(game, dice);
            Input::Place(block, spin)
        }
        _ => return clear_lines(game),
    };
    vec![Step::Apply(input)]
}

/// A call that no [`Input`] stands for. Returns its name and its result.
pub fn direct(session: &mut Session, dice: &mut Dice, hear: &mut dyn FnMut(Event)) -> String {
    let Session { game, driver } = session;
    let block = any_block(dice);
    let small = dice.below(4);
    let after = dice.pick(&[AfterScript::Deal, AfterScript::End, AfterScript::Wait]);
    let result: (&str, &dyn Debug) = match dice.below(32) {
        0 => ("update", &game.update_with(dice.frames(), hear)),
        1 => ("raise_garbage", &game.raise_garbage_with(small, 2, hear)),
        2 => ("raise_pending", &game.raise_pending_garbage_with(hear)),
        3 => ("cancel_garbage", &game.cancel_garbage(small)),
        4 => {
            let landed = game.board().landing(block).unwrap_or(block);
            ("merge", &game.merge(landed))
        }
        5 => ("erase_lines", &game.erase_lines()),
        6 => ("set_block", &game.set_block(block)),
        7 => ("move_block", &game.move_block(placement(game, dice).0)),
        8 => ("set_held", &game.set_held(Some(block.kind))),
        9 => ("script", &game.script_blocks(&BlockType::ALL[4..], after)),
        10 => ("push_blocks", &game.push_blocks(&[block.kind; 3])),
        11 => ("set_bag", &game.set_bag(&BlockType::ALL[2..5])),
        12 => ("set_level", &game.set_level(dice.pick(&[0, 9, 20, 500]))),
        13 => ("add_points", &game.add_points(dice.below(900).into())),
        14 => ("set_combo", &game.set_combo(Some(small))),
        15 => ("set_b2b", &game.set_back_to_back(dice.pick(&[0, 1, 6]))),
        16 => {
            let rules = settings::changed_rules(*game.rules(), 10, dice);
            ("set_rules", &game.set_rules(rules).map(drop))
        }
        17 if small == 0 => ("end", &game.end()),
        17..20 if game.is_over() => ("revive", &game.revive()),
        20 => {
            let pace = corrected::pace(game, dice.frames());
            let locks = game.reachable(pace).map(|it| it.with_spins().count());
            ("reachable", &(pace, locks))
        }
        21 => {
            let mut times = Vec::new();
            driver.update_timed(game, dice.frames(), |time, event| {
                times.push(time);
                hear(event);
            });
            ("update_timed", &times.clone())
        }
        _ => {
            let mut buttons = Vec::from_iter((0..small).map(|_| button(dice)));
            corrected::steer_frame(driver, &mut buttons);
            let frames = dice.pick(&[1, 1, 3, 20]);
            for _ in 0..frames {
                driver.frame_with(game, buttons.iter().copied(), &mut *hear);
            }
            ("frames", &(frames, buttons))
        }
    };
    format!("{result:?}")
}

/// Listed, as later releases have more.
pub const BUTTONS: [Action; 8] = [
    Action::MoveLeft,
    Action::MoveRight,
    Action::MoveDown,
    Action::Rotate,
    Action::RotateBack,
    Action::RotateHalf,
    Action::HardDrop,
    Action::Hold,
];

fn button(dice: &mut Dice) -> Action {
    dice.pick(&BUTTONS)
}

fn any_block(dice: &mut Dice) -> Block {
    let (kind, state) = (dice.pick(&BlockType::ALL), dice.pick(&BlockState::ALL));
    Block::new(
        kind,
        state,
        dice.below(41) as i32 - 1,
        dice.below(12) as i32,
    )
}

fn edit(game: &Tetris, dice: &mut Dice) -> Edit {
    let y = i32::from(game.height()) - dice.below(6) as i32;
    let (x, cells) = (dice.below(10) as u8, dice.below(1 << game.width()));
    let cell = dice.pick(&[Cell::Empty, Cell::Garbage, Cell::Locked(BlockType::S)]);
    dice.pick(&[
        Edit::SetCell { x, y, cell },
        Edit::RemoveRow { y },
        Edit::InsertRow { y, cells },
        Edit::RaiseRow { cells },
    ])
}

/// One of the lowest placements. They are sorted, as the search may list them in any order.
fn placement(game: &Tetris, dice: &mut Dice) -> (Block, Spin) {
    let mut all = match game.block() {
        Some(block) => {
            Vec::from_iter(Placements::new(game.board(), block, game.rules()).with_spins())
        }
        None => Vec::new(),
    };
    all.sort_by_key(|&(block, spin)| (-block.row, block.col, block.state as u8, spin as u8));
    let chosen = all.get(dice.below(8) as usize).copied();
    chosen.unwrap_or((any_block(dice), Spin::None))
}

/// Fills the rows around the ghost, and locks the block there.
fn clear_lines(game: &Tetris) -> Vec<Step> {
    let Some(ghost) = game.ghost() else {
        return vec![Step::Update(FRAME * 45)];
    };
    let cells = Vec::from_iter(game.rules().size().visible_cells(ghost));
    let mut rows = Vec::from_iter(cells.iter().map(|&(_, y)| y));
    rows.sort();
    rows.dedup();
    let mut inputs = vec![Input::Tap(Action::MoveDown); usize::from(game.height())];
    inputs.truncate((ghost.row - game.block().unwrap().row) as usize);
    for y in rows {
        let gaps = (0..game.width()).filter(|&x| game.cell(x, y) == Some(Cell::Empty));
        let (y, cell) = (y.into(), Cell::Garbage);
        inputs.extend(gaps.map(|x| Input::Edit(Edit::SetCell { x, y, cell })));
    }
    inputs.push(Input::Place(ghost, Spin::None));
    inputs.into_iter().map(Step::Apply).collect()
}
