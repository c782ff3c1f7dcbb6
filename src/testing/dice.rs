//! Random boards, blocks and steps.

use core::time::Duration;
use std::string::String;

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
        let rows = (0..height).map(|_| {
            let is_full = has_full_rows && self.one_in(3);
            let gap = (shaft < width).then_some(shaft);
            let gap = gap.unwrap_or_else(|| self.below(width));
            let filled = (0..width).filter(|&x| is_full || x != gap && self.below(100) < density);
            filled.map(|x| 1 << x).sum()
        });
        Board::from_rows(size, rows).expect("the rows fit")
    }

    /// A picture to start a game from: nothing, a well, slots for T-spins, or a mess, up to the very top.
    pub fn stack(&mut self, size: Size) -> String {
        let (width, visible) = (usize::from(size.width()), u32::from(size.visible_rows()));
        let low = self.below(visible / 2);
        let height = self.pick(&[low, low, visible - 3]) as usize;
        let x = self.below(width as u32 - 2) as usize;
        let row = |first: usize, gap: usize| -> String {
            let gap = first..first + gap;
            let cells = (0..width).map(|x| if gap.contains(&x) { '.' } else { '#' });
            cells.chain(['\n']).collect()
        };
        match self.below(5) {
            0 => String::new(),
            1 => row(width / 2 - 1, 3).repeat(height),
            2 => row(x, 1).repeat(height),
            3 => row(x + 1, width) + &row(x, 3) + &row(x + 1, 1),
            _ => {
                let picture = std::format!("{}", self.board(size, height as u8, false));
                let rows = picture.split_inclusive('\n');
                rows.skip_while(|row| !row.contains('#')).collect()
            }
        }
    }

    /// A block in or just around the board.
    pub fn block(&mut self, size: Size) -> Block {
        let row = self.below(u32::from(size.total_rows()) + 3) as i32 - 2;
        let col = self.below(u32::from(size.width()) + 2) as i32 - 1;
        let (kind, state) = (self.pick(&BlockType::ALL), self.pick(&BlockState::ALL));
        Block::new(kind, state, row, col)
    }

    pub fn input(&mut self, size: Size) -> Input {
        let action = self.pick(Action::ALL);
        let x = self.below(size.width().into()) as u8;
        let y = self.below(size.visible_rows().into()) as i32;
        let (cells, rows) = (self.below(1 << size.width()), self.below(4));
        let cell = self.pick(&[Cell::Empty, Cell::Garbage, Cell::Locked(BlockType::T)]);
        match self.below(32) {
            0..9 => Input::Tap(action),
            9..18 => Input::Press(action),
            18..27 => Input::Release(action),
            27..30 => Input::Garbage { rows, hole: x },
            30 => Input::Place(self.block(size), crate::Spin::None),
            _ => Input::Edit(self.pick(&[
                Edit::SetCell { x, y, cell },
                Edit::RemoveRow { y },
                Edit::InsertRow { y, cells },
                Edit::RaiseRow { cells },
            ])),
        }
    }

    /// Something to do between presses: mostly a pause.
    pub fn pause(&mut self) -> Step {
        match self.below(8) {
            0..2 => Step::wait(self.frames(&[1, 2, 5, 10, 30])),
            2 => Step::Wait(self.below(400_000_000).into()),
            3..6 => Step::WaitUntilDue,
            6 => Step::Land,
            _ => Step::Spin,
        }
    }
}
