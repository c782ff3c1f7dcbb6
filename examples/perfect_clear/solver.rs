//! The search: place a block in every way that stays inside the rows to clear, and go on from there.

use std::collections::{BTreeMap, HashMap, HashSet};

use blockfall::search::Placements;
use blockfall::{Block, BlockType, Board, Cell, Rules};

const RULES: Rules = Rules::GUIDELINE;

/// The rows to clear, from the floor up, with the cells of a solution's blocks.
pub type Picture = Vec<[Cell; 10]>;

/// A stack, and how many of its rows are still to be cleared.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub board: Board,
    pub lines: u8,
}

impl Puzzle {
    pub fn empty_cells(&self) -> u32 {
        self.rows().map(|row| 10 - row.count_ones()).sum()
    }

    fn rows(&self) -> impl Iterator<Item = u32> + Clone {
        self.board.rows_from_floor().take(self.lines.into())
    }

    /// Each placement of a block that may lead to a solution, with the puzzle that it leaves.
    fn moves(&self, kind: BlockType) -> impl Iterator<Item = (Block, Self)> {
        let placements = Placements::new(&self.board, RULES.spawn(kind), &RULES);
        let top_row = i32::from(self.board.total_rows() - self.lines);
        placements.into_iter().filter_map(move |block| {
            if block
                .container_cells()
                .iter()
                .any(|&(row, _)| row < top_row)
            {
                return None;
            }
            let mut after = *self;
            after.board.merge(block).ok()?;
            after.lines -= after.board.erase_lines().count() as u8;
            after.can_be_tiled().then_some((block, after))
        })
    }

    /// Where no row is open from one column to the next, no block will ever cross. The empty cells
    /// to the left of such a wall must then make up whole blocks.
    fn can_be_tiled(&self) -> bool {
        let walls = self
            .rows()
            .fold(0x1FF, |walls, row| walls & (row | row >> 1));
        (0..9).filter(|x| walls >> x & 1 == 1).all(|x| {
            let to_the_left = self.rows().map(|row| (!row & ((2 << x) - 1)).count_ones());
            to_the_left.sum::<u32>() % 4 == 0
        })
    }
}

pub struct Solver {
    has_hold: bool,
    /// Whether each puzzle, by its rows, can be solved with a queue.
    known: HashMap<(u128, Vec<BlockType>), bool>,
}

impl Solver {
    pub fn new(has_hold: bool) -> Self {
        Self {
            has_hold,
            known: HashMap::new(),
        }
    }

    /// Each type that can be played next, with the queue that it leaves. Hold comes to this: the
    /// player can take either of the first two blocks.
    fn choices(&self, queue: &[BlockType]) -> Vec<(BlockType, Vec<BlockType>)> {
        let within_reach = queue.len().min(1 + usize::from(self.has_hold));
        let take = |index| {
            let mut rest = queue.to_vec();
            (rest.remove(index), rest)
        };
        (0..within_reach).map(take).collect()
    }

    pub fn can_solve(&mut self, puzzle: &Puzzle, queue: &[BlockType]) -> bool {
        if puzzle.lines == 0 {
            return true;
        }
        let usable = puzzle.empty_cells() as usize / 4 + usize::from(self.has_hold);
        let queue = &queue[..usable.min(queue.len())];
        let rows = puzzle
            .rows()
            .fold(1, |rows, row| rows << 10 | u128::from(row));
        let key = (rows, queue.to_vec());
        if let Some(&answer) = self.known.get(&key) {
            return answer;
        }
        let answer = self.choices(queue).iter().any(|(kind, rest)| {
            let mut moves = puzzle.moves(*kind);
            moves.any(|(_, after)| self.can_solve(&after, rest))
        });
        // Forgetting costs only time, and keeps the memory to some 250 MB.
        if self.known.len() >= 1_800_000 {
            self.known.clear();
        }
        self.known.insert(key, answer);
        answer
    }

    /// The pictures of up to `most` solutions, each with one order in which its blocks can be placed.
    pub fn solutions(
        &mut self,
        puzzle: &Puzzle,
        queue: &[BlockType],
        most: usize,
    ) -> Vec<(String, Picture)> {
        let cell = |row: u32, x| [Cell::Empty, Cell::Garbage][(row >> x & 1) as usize];
        let picture = puzzle
            .rows()
            .map(|row| std::array::from_fn(|x| cell(row, x)));
        let mut found = Found {
            most,
            seen: HashSet::new(),
            solutions: BTreeMap::new(),
        };
        self.collect(puzzle, queue, "", picture.collect(), &mut found);
        found.solutions.into_values().collect()
    }

    fn collect(
        &mut self,
        puzzle: &Puzzle,
        queue: &[BlockType],
        order: &str,
        picture: Picture,
        found: &mut Found,
    ) {
        if puzzle.lines == 0 {
            let letters = picture.as_flattened().iter().map(Cell::to_string).collect();
            found.solutions.insert(letters, (order.into(), picture));
            return;
        }
        if !found.seen.insert((picture.clone(), queue.to_vec())) {
            return;
        }
        for (kind, rest) in self.choices(queue) {
            for (block, after) in puzzle.moves(kind) {
                if found.solutions.len() < found.most && self.can_solve(&after, &rest) {
                    let order = format!("{order}{kind}");
                    self.collect(&after, &rest, &order, painted(&picture, block), found);
                }
            }
        }
    }
}

struct Found {
    most: usize,
    /// Blocks that are placed in another order can come to the same.
    seen: HashSet<(Picture, Vec<BlockType>)>,
    /// By the letters of their pictures.
    solutions: BTreeMap<String, (String, Picture)>,
}

/// Rows that are full have gone from the board but stay in the picture, so a block can span them.
fn painted(picture: &Picture, block: Block) -> Picture {
    let mut picture = picture.clone();
    let mut open_rows: Vec<_> = picture
        .iter_mut()
        .filter(|row| row.contains(&Cell::Empty))
        .collect();
    for (x, y) in RULES.size().visible_cells(block) {
        let height = RULES.size().visible_rows() - 1 - y;
        open_rows[usize::from(height)][usize::from(x)] = Cell::Locked(block.kind);
    }
    picture
}
