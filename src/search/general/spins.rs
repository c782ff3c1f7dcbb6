//! The spins of one placement, read from the positions that a flood has reached.

use crate::board::Board;
use crate::piece::{Block, BlockState};
use crate::rules::{LastMove, Rules, Spin};
use crate::search::block_set::BlockSet;

/// Whether each [`Spin`] is possible at `placement`, which is one of the flood's.
///
/// Every move that ends there is tried backward, in each state with the same cells.
pub(in crate::search) fn spins_at(
    board: &Board,
    start: Block,
    rules: &Rules,
    reached: &BlockSet,
    placement: Block,
) -> [bool; 3] {
    if rules.spins.judge(board, placement, LastMove::Turn) == Spin::None {
        return [true, false, false];
    }
    let mut spins = [false; 3];
    for state in BlockState::ALL {
        let block = Block { state, ..placement };
        if !block.same_cells(placement) || !reached.contains(block) {
            continue;
        }
        let comes_from = |(down, right)| reached.contains(block.moved(down, right));
        spins[Spin::None as usize] |=
            block == start || [(-1, 0), (0, -1), (0, 1)].into_iter().any(comes_from);
        for &turn in rules.turns() {
            let sources = (0..u8::MAX)
                .map_while(|kick_index| rules.rotation.before_turn(block, turn, kick_index));
            for source in sources.filter(|&source| reached.contains(source)) {
                let turned = rules.try_turn(board, source, turn);
                if let Some(turned) = turned.filter(|turned| turned.block == block) {
                    let last_move = LastMove::of_turn(turn, turned.kick_index);
                    spins[rules.spins.judge(board, block, last_move) as usize] = true;
                }
            }
        }
    }
    spins
}
