use crate::piece::{Block, BlockState, BlockType, Bounds};

/// The dimensions of a playing field, and the link between its two coordinate systems.
///
/// *Container* `(row, col)`, used by [`Block`] and [`Board`](crate::Board), count the hidden rows
/// and the left wall. *Visible* `(x, y)`, used for drawing, start at the top left cell that the
/// player sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    visible_rows: u8,
    hidden_rows: u8,
}

impl Size {
    /// Ten columns, 20 visible rows and 4 hidden ones.
    pub const CLASSIC: Self = Self {
        width: 10,
        visible_rows: 20,
        hidden_rows: 4,
    };
    /// Ten columns, 20 visible rows and 20 hidden ones.
    pub const GUIDELINE: Self = Self {
        hidden_rows: 20,
        ..Self::CLASSIC
    };
    /// Ten columns, 20 visible rows and 2 hidden ones.
    pub const NES: Self = Self {
        hidden_rows: 2,
        ..Self::CLASSIC
    };

    /// An I must fit both ways.
    pub(crate) const MIN_SIDE: u8 = 4;
    pub(crate) const MAX_WIDTH: u8 = 14;
    pub(crate) const MAX_ROWS: u8 = 40;

    /// A field `width` columns wide, with `hidden_rows` above its `visible_rows`.
    ///
    /// # Errors
    /// If the width is not 4 to 14, fewer than 4 rows are visible, or there are over 40 in all.
    pub const fn new(width: u8, visible_rows: u8, hidden_rows: u8) -> Result<Self, SizeError> {
        let total_rows = visible_rows as u16 + hidden_rows as u16;
        if width < Self::MIN_SIDE || width > Self::MAX_WIDTH {
            Err(SizeError::Width(width))
        } else if visible_rows < Self::MIN_SIDE {
            Err(SizeError::TooFewVisibleRows(visible_rows))
        } else if total_rows > Self::MAX_ROWS as u16 {
            Err(SizeError::TooManyRows(total_rows))
        } else {
            Ok(Self {
                width,
                visible_rows,
                hidden_rows,
            })
        }
    }

    /// The number of columns between the walls.
    pub const fn width(self) -> u8 {
        self.width
    }

    /// The number of rows that the player sees.
    pub const fn visible_rows(self) -> u8 {
        self.visible_rows
    }

    /// The number of rows above the visible ones.
    pub const fn hidden_rows(self) -> u8 {
        self.hidden_rows
    }

    /// Visible and hidden rows together.
    pub const fn total_rows(self) -> u8 {
        self.visible_rows + self.hidden_rows
    }

    /// The visible `(x, y)` of those cells of `block` that are in view.
    pub fn visible_cells(self, block: Block) -> impl Iterator<Item = (u8, u8)> + Clone {
        let cells = block.container_cells().into_iter();
        cells.filter_map(move |(row, col)| {
            let x = u8::try_from(col.checked_sub(1)?).ok()?;
            let y = u8::try_from(row.checked_sub(self.hidden_rows.into())?).ok()?;
            (x < self.width && y < self.visible_rows).then_some((x, y))
        })
    }

    /// The block whose leftmost cell is in visible column `x` and whose highest is in visible row
    /// `y`. A negative `y` is a hidden row.
    pub const fn block_at(self, kind: BlockType, state: BlockState, x: i32, y: i32) -> Block {
        let Bounds { top, left, .. } = Bounds::of(kind, state);
        Block::new(kind, state, y, x).moved(self.hidden_rows as i32 - top as i32, 1 - left as i32)
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::CLASSIC
    }
}

/// Why [`Size::new`] refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SizeError {
    /// This width is not 4 to 14.
    Width(u8),
    /// This number of visible rows is under 4.
    TooFewVisibleRows(u8),
    /// This sum of visible and hidden rows is over 40.
    TooManyRows(u16),
}

error! { SizeError:
    Self::Width(width) => "a board is 4 to 14 columns wide, not {width}";
    Self::TooFewVisibleRows(rows) => "a board has at least 4 visible rows, not {rows}";
    Self::TooManyRows(rows) => "a board has at most 40 rows, hidden ones included, not {rows}";
}
