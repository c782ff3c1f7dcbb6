use crate::board::{Board, Picture, RowSet, Rows, Size, Tile, bits};
use crate::piece::{Block, BlockType};

/// The board, and beside it which type filled each cell.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Stack {
    board: Board,
    /// Bit `n` of a cell's code is in plane `n`, laid out like the board, so the same operations
    /// move both. The code is 0 for empty and garbage cells.
    planes: [Rows; 3],
}

const fn code(kind: BlockType) -> u32 {
    kind as u32 + 1
}

impl Stack {
    pub const fn new(size: Size) -> Self {
        Self {
            board: Board::with_size(size),
            planes: [Rows::BLANK; 3],
        }
    }

    #[inline]
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// What fills a cell between the walls.
    pub fn tile(&self, row: i32, col: u8) -> Option<Tile> {
        let bit = |plane: &Rows| u32::from(plane.get(row).wrapping_shr(col.into()) & 1);
        let [ones, twos, fours] = &self.planes;
        let code = bit(ones) + 2 * bit(twos) + 4 * bit(fours);
        let tile = code
            .checked_sub(1)
            .map_or(Tile::Garbage, |index| Tile::Of(BlockType::from_bits(index)));
        self.board.is_filled(row, col.into()).then_some(tile)
    }

    /// Adds a block that fits.
    #[inline]
    pub fn fill(&mut self, block: Block) {
        self.board.fill(block);

        let mut code = code(block.kind);
        for plane in &mut self.planes {
            bits::add(plane, block, code & 1 == 1);
            code >>= 1;
        }
    }

    #[inline]
    pub fn erase_lines(&mut self) -> RowSet {
        let erased = self.board.erase_lines();
        for plane in &mut self.planes {
            bits::remove(plane, erased, 0);
        }
        erased
    }

    /// Puts a garbage row under the stack. Row 0 must be empty.
    pub fn push_up(&mut self, hole: u8) {
        self.board.push_up(hole);
        for plane in &mut self.planes {
            plane.push_up(self.board.total_rows(), 0);
        }
    }

    pub fn load(&mut self, picture: &Picture) {
        self.board.load(picture);
        for (plane, bit) in self.planes.iter_mut().zip([1, 2, 4]) {
            let cells =
                picture.bits(|tile| matches!(tile, Tile::Of(kind) if code(kind) & bit != 0));
            *plane = Rows::BLANK;
            plane.add_from_floor(self.board.total_rows(), cells.rev());
        }
    }
}
