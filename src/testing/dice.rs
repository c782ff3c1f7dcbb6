//! Random boards, blocks and steps.

use core::time::Duration;
use std::string::String;
use std::vec::Vec;

use proptest::prelude::{Strategy, any};
use proptest::strategy::ValueTree;
use proptest::test_runner::{Reason, TestRunner};
use rand_core::{Rng, SeedableRng};

use super::Step;
use crate::input::Input;
use crate::rules::FRAME;
use crate::{Action, Block, BlockState, BlockType, Board, Cell, Edit, Pcg32, Size};

/// Builds a value from many small choices, without a deep tower of strategies.
pub(super) struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    pub fn of(runner: &mut TestRunner) -> Result<Self, Reason> {
        Ok(Self::new(any::<u64>().new_tree(runner)?.current()))
    }

    pub fn below(&mut self, bound: u32) -> u32 {
        self.0.next_u32() % bound
    }

    pub fn one_in(&mut self, chances: u32) -> bool {
        self.below(chances) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    /// Multiples of one frame, so that timers often fall due together.
    pub fn frames(&mut self, counts: &[u32]) -> Duration {
        FRAME * self.pick(counts)
    }

    pub fn size(&mut self) -> Size {
        let any = 4 + self.below(37) as u8;
        let total = self.pick(&[any, any, any, 4, 40]);
        let hidden = self.below(u32::from(total) - 3) as u8;
        Size::new(4 + self.below(11) as u8, total - hidden, hidden)
            .expect("it is within the limits")
    }

    /// A stack of up to `height` rows, sparse or dense, often with a shaft, and sometimes with full rows.
    pub fn board(&mut self, size: Size, height: u8, may_be_full: bool) -> Board {
        let (density, width) = (self.pick(&[10, 25, 40, 60, 85]), u32::from(size.width()));
        let (shaft, has_full_rows) = (self.below(2 * width), may_be_full && self.one_in(3));
        let height = self.below(u32::from(height.min(size.total_rows())) + 1);
        let rows: Vec<u32> = (0..height)
            .map(|_| {
                let is_full = has_full_rows && self.one_in(3);
                let gap = if shaft < width {
                    shaft
                } else {
                    self.below(width)
                };
                (0..width)
                    .filter(|&x| is_full || x != gap && self.below(100) < density)
                    .map(|x| 1 << x)
                    .sum()
            })
            .collect();
        Board::from_rows(size, rows).expect("the rows fit")
    }

    /// A picture to start a game from: nothing, a well, slots for T-spins, or a mess, up to the very top.
    pub fn stack(&mut self, size: Size) -> String {
        let (width, visible) = (usize::from(size.width()), u32::from(size.visible_rows()));
        let heights = [
            self.below(visible / 2),
            self.below(visible / 2),
            visible - 3,
        ];
        let (height, x) = (
            self.pick(&heights) as usize,
            self.below(width as u32 - 2) as usize,
        );
        let row = |first: usize, gap: usize| -> String {
            let cells = (0..width).map(|x| {
                if (first..first + gap).contains(&x) {
                    '.'
                } else {
                    '#'
                }
            });
            cells.chain(['\n']).collect()
        };
        match self.below(5) {
            0 => String::new(),
            1 => row(width / 2 - 1, 3).repeat(height),
            2 => row(x, 1).repeat(height),
            3 => row(x + 1, width) + &row(x, 3) + &row(x + 1, 1),
            _ => {
                let picture = std::format!("{}", self.board(size, height as u8, false));
                picture
                    .lines()
                    .skip_while(|row| !row.contains('#'))
                    .flat_map(|row| [row, "\n"])
                    .collect()
            }
        }
    }

    /// A block in or just around the board.
    pub fn block(&mut self, size: Size) -> Block {
        let row = self.below(u32::from(size.total_rows()) + 3) as i32 - 2;
        let col = self.below(u32::from(size.width()) + 2) as i32 - 1;
        Block::new(
            self.pick(&BlockType::ALL),
            self.pick(&BlockState::ALL),
            row,
            col,
        )
    }

    pub fn input(&mut self, size: Size) -> Input {
        let (action, x) = (
            self.pick(Action::ALL),
            self.below(size.width().into()) as u8,
        );
        let (y, cells) = (
            self.below(size.visible_rows().into()) as i32,
            self.below(1 << size.width()),
        );
        let cell = self.pick(&[Cell::Empty, Cell::Garbage, Cell::Locked(BlockType::T)]);
        match self.below(32) {
            0..9 => Input::Tap(action),
            9..18 => Input::Press(action),
            18..27 => Input::Release(action),
            27..30 => Input::Garbage {
                rows: self.below(4),
                hole: x,
            },
            30 => Input::Place(self.block(size), crate::Spin::None),
            _ => Input::Edit(self.pick(&[
                Edit::SetCell { x, y, cell },
                Edit::RemoveRow { y },
                Edit::InsertRow { y, cells },
                Edit::RaiseRow { cells },
            ])),
        }
    }

    /// A step of a short script, whoever makes it.
    pub fn step(&mut self, size: Size) -> Step {
        match self.below(64) {
            0..26 => Step::Input(self.input(size)),
            26..32 => Step::wait(self.frames(&[1, 2, 5, 10, 30])),
            32..35 => Step::Wait(self.below(400_000_000).into()),
            35..41 => Step::WaitUntilDue,
            41..44 => Step::Land,
            44 => Step::RaiseGarbage(1 + self.below(2), self.below(size.width().into()) as u8),
            45 => Step::SetLevel(self.pick(&[0, 1, 19, 499, 998])),
            46 => Step::Revive,
            47..51 => Step::Spin,
            _ => Step::Bot,
        }
    }
}
