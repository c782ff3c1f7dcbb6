//! Every placement of every type, on boards from a bot's games and on stacks with a well.

use blockfall::search::{Evaluator, Placements, Weights};
use blockfall::{Block, BlockType, Board, Rules, Size};

use crate::support::Dice;

const PLAYED_BOARDS: usize = 2000;
const WELLS: usize = 1000;

pub struct Group {
    pub name: &'static str,
    pub cases: Vec<(Board, Block)>,
}

/// The placements by the rows that they clear, and then the moves that the bot made.
pub fn groups() -> Vec<Group> {
    let mut dice = Dice::new();
    let moves = bots_moves(&mut dice);
    let wells = (0..WELLS).map(|_| stack_with_a_well(&mut dice));

    let named = |name| Group {
        name,
        cases: Vec::new(),
    };
    let mut groups = Vec::from(["no_row", "1_row", "2_rows", "3_rows", "4_rows"].map(named));
    let rules = Rules::CLASSIC;
    for board in moves.iter().map(|(board, _)| *board).chain(wells) {
        for kind in BlockType::ALL {
            for block in Placements::new(&board, rules.spawn(kind), &rules) {
                let rows = board.lock_into(block, &mut Board::new()).unwrap();
                groups[rows.count() as usize].cases.push((board, block));
            }
        }
    }
    groups.push(Group {
        name: "bots_moves",
        cases: moves,
    });
    groups
}

fn bots_moves(dice: &mut Dice) -> Vec<(Board, Block)> {
    let mut board = Board::new();
    let play = |_| {
        let before = board;
        let best = Evaluator::new(&before, Weights::BCTS).best_drop(dice.kind());
        let (block, _) = best.expect("the bot survives");
        before.lock_into(block, &mut board).unwrap();
        (before, block)
    };
    (0..PLAYED_BOARDS).map(play).collect()
}

/// Columns of 1 to 14 cells that differ by up to three, and one that is empty.
fn stack_with_a_well(dice: &mut Dice) -> Board {
    let (well, lowest) = (dice.below(10), 1 + dice.below(11));
    let height_of = |x| if x == well { 0 } else { lowest + dice.below(4) };
    let heights: Vec<_> = (0..10).map(height_of).collect();
    let row = |y| (0..10).map(|x| u32::from(heights[x] > y) << x).sum();
    Board::from_rows(Size::CLASSIC, (0..20).map(row)).unwrap()
}
