//! A display that knows nothing of a game but its events.

use blockfall::*;

#[derive(Clone, Debug, PartialEq)]
pub struct Screen {
    size: Size,
    /// From the top, with the hidden rows.
    rows: Vec<Vec<Cell>>,
    sprite: Option<Block>,
    held: Option<BlockType>,
}

impl Screen {
    fn blank(size: Size) -> Self {
        Self {
            size,
            rows: vec![vec![Cell::Empty; size.width().into()]; size.total_rows().into()],
            sprite: None,
            held: None,
        }
    }

    pub fn of(game: &Tetris) -> Self {
        let mut screen = Self::blank(game.rules().size());
        game.recap(|event| screen.hear(event));
        screen
    }

    /// What it should show, found with no event.
    pub fn truth(game: &Tetris) -> Self {
        let mut screen = Self::blank(game.rules().size());
        let stack = game.stack().to_string();
        for (row, line) in screen.rows.iter_mut().rev().zip(stack.lines().rev()) {
            for (cell, letter) in row.iter_mut().zip(line.chars()) {
                *cell = match letter {
                    '.' => Cell::Empty,
                    '#' => Cell::Garbage,
                    _ => Cell::Locked(BlockType::from_letter(letter).unwrap()),
                };
            }
        }
        (screen.sprite, screen.held) = (game.block(), game.held());
        screen
    }

    pub fn hear(&mut self, event: Event) {
        match event {
            Event::Reset => *self = Self::blank(self.size),
            Event::Entered(block) => {
                assert_eq!(self.sprite.replace(block), None, "a second sprite")
            }
            Event::Replaced(block)
            | Event::Turned {
                to: Some(block), ..
            } => {
                self.sprite.replace(block).expect("no sprite to replace");
            }
            Event::Moved(movement) => {
                let (down, right) = match movement {
                    Movement::Left => (0, -1),
                    Movement::Right => (0, 1),
                    _ => (1, 0),
                };
                self.sprite = Some(self.sprite.unwrap().moved(down, right));
            }
            Event::HardDropped { from, .. } => assert_eq!(from, self.sprite),
            Event::Held(kind) => (self.sprite, self.held) = (None, Some(kind)),
            Event::HoldSet(kind) => self.held = kind,
            Event::Removed | Event::GameOver(_) => self.sprite = None,
            Event::Locked(lock) => {
                assert_eq!(
                    self.sprite.take().map(|block| block.kind),
                    Some(lock.block().kind)
                );
                for (row, col) in lock.block().container_cells() {
                    self.rows[row as usize][col as usize - 1] = Cell::Locked(lock.block().kind);
                }
            }
            Event::Erased(rows) => {
                let rows = rows.container_rows();
                (0..40)
                    .filter(|&row| rows.contains(row))
                    .for_each(|row| self.remove(row as usize));
            }
            Event::GarbageRose { rows, hole, .. } => {
                (0..rows).for_each(|_| self.insert(self.rows.len() - 1, !(1 << hole)));
            }
            Event::Edited(edit) => self.edit(edit),
            _ => {}
        }
    }

    fn edit(&mut self, edit: Edit) {
        let hidden = i32::from(self.size.hidden_rows());
        let row = |y: i32| (y + hidden) as usize;
        match edit {
            Edit::SetCell { x, y, cell } => {
                let is_in_the_stack = matches!(cell, Cell::Locked(_) | Cell::Garbage);
                self.rows[row(y)][usize::from(x)] =
                    if is_in_the_stack { cell } else { Cell::Empty };
            }
            Edit::RemoveRow { y } => self.remove(row(y)),
            Edit::InsertRow { y, cells } => self.insert(row(y), cells),
            Edit::RaiseRow { cells } => self.insert(self.rows.len() - 1, cells),
            _ => unreachable!(),
        }
    }

    fn remove(&mut self, row: usize) {
        self.rows[..=row].rotate_right(1);
        self.rows[0].fill(Cell::Empty);
    }

    fn insert(&mut self, row: usize, garbage: u32) {
        self.rows[..=row].rotate_left(1);
        for (x, cell) in self.rows[row].iter_mut().enumerate() {
            *cell = [Cell::Empty, Cell::Garbage][(garbage >> x & 1) as usize];
        }
    }
}
