//! Shortest paths, by a breadth-first search backward from the placement. It leaves out time and
//! the limits on resets and kicks.

use super::keys::KeyTable;
use super::{Key, Target};
use crate::piece::{Block, BlockState};
use crate::rules::{Action, LastMove, Spin};
use crate::search::block_set::{BlockSet, COLUMNS, ROWS};

/// The moves that a path is made of. Among shortest paths the earlier ones come first, so a block
/// falls last: gravity will do that part by itself.
const MOVES: [Action; 6] = [
    Action::Rotate,
    Action::RotateBack,
    Action::RotateHalf,
    Action::MoveLeft,
    Action::MoveRight,
    Action::MoveDown,
];
const SONIC_DROP: Key = Key::Tap(Action::HardDrop);

/// For each position, the first key of the best way from there.
pub(super) struct Trail(KeyTable);

impl Trail {
    pub const BLANK: Self = Self(KeyTable::BLANK);

    /// Passes on the keys from `start` up to the one that locks, and returns the spin of that lock.
    pub fn walk(
        &mut self,
        target: &Target,
        mut block: Block,
        mut last_move: LastMove,
        with_holds: bool,
        mut on_key: impl FnMut(Key) -> Option<()>,
    ) -> Option<Spin> {
        if target.board.hit_test(block)
            || target.board.hit_test(target.placement)
            || block.kind != target.placement.kind
        {
            return None;
        }
        if target.finish(block, last_move).is_none() {
            self.search(target, block, with_holds)?;
        }
        loop {
            if let Some(spin) = target.finish(block, last_move) {
                return Some(spin);
            }
            let key = self.0.get(index(block))?;
            on_key(key)?;
            (block, last_move) = press(target, block, key)?;
        }
    }

    /// Labels positions, a layer at a time, until `start` is one of them.
    fn search(&mut self, target: &Target, start: Block, with_holds: bool) -> Option<()> {
        let holds = [Key::Hold(Action::MoveLeft), Key::Hold(Action::MoveRight)].into_iter();
        let keys = holds
            .chain(MOVES.map(Key::Tap))
            .chain(target.rules.sonic_drop.then_some(SONIC_DROP))
            .chain([Key::Hold(Action::MoveDown)]);
        let keys = keys.filter(|key| with_holds || matches!(key, Key::Tap(_)));
        let (mut layer, mut is_last_key) = (ends(target), true);
        loop {
            let (mut earlier, mut has_grown) = (BlockSet::EMPTY, false);
            for key in keys.clone() {
                for block in layer.iter(start.kind) {
                    for_each_source(target, block, key, |source, last_move| {
                        let is_new = self.0.get(index(source)).is_none();
                        if is_new && (!is_last_key || target.finish(block, last_move).is_some()) {
                            self.0.set(index(source), key);
                            earlier.insert(source);
                            has_grown = true;
                        }
                    });
                }
            }
            if earlier.contains(start) {
                return Some(());
            }
            layer = has_grown.then_some(earlier)?;
            is_last_key = false;
        }
    }
}

/// The block must fit on a board.
fn index(block: Block) -> usize {
    (block.state as usize * ROWS + usize::from((block.row + 1) as u8)) * COLUMNS
        + usize::from(block.col as u8)
}

/// The placement and the positions straight above it, in each state with its shape.
fn ends(target: &Target) -> BlockSet {
    let mut ends = BlockSet::EMPTY;
    for state in BlockState::ALL {
        let mut block = Block {
            state,
            ..target.placement
        };
        while block.shape() == target.placement.shape() && !target.board.hit_test(block) {
            ends.insert(block);
            block = block.moved(-1, 0);
        }
    }
    ends
}

/// Where `key` takes the block, and how that counts for a spin.
fn press(target: &Target, from: Block, key: Key) -> Option<(Block, LastMove)> {
    if let Some(turn) = key.action().turn() {
        let turned = target.rules.try_turn(target.board, from, turn)?;
        return Some((turned.block, LastMove::of_turn(turn, turned.kick_index)));
    }
    let mut block = step(target, from, key, 1)?;
    while let (Key::Hold(_) | SONIC_DROP, Some(further)) = (key, step(target, block, key, 1)) {
        block = further;
    }
    Some((block, LastMove::Other))
}

/// Finds each position from which `key` leads to `block`.
fn for_each_source(
    target: &Target,
    block: Block,
    key: Key,
    mut found: impl FnMut(Block, LastMove),
) {
    match (key, key.action().turn()) {
        (_, Some(turn)) if target.rules.turns().contains(&turn) => {
            let sources =
                (0..u8::MAX).map_while(|kick| target.rules.rotation.before_turn(block, turn, kick));
            for source in sources.filter(|&source| !target.board.hit_test(source)) {
                if let Some((_, last_move)) =
                    press(target, source, key).filter(|turned| turned.0 == block)
                {
                    found(source, last_move);
                }
            }
        }
        (Key::Hold(_) | SONIC_DROP, _) => {
            let stops_here = step(target, block, key, 1).is_none();
            let mut behind = step(target, block, key, -1).filter(|_| stops_here);
            while let Some(source) = behind {
                found(source, LastMove::Other);
                behind = step(target, source, key, -1);
            }
        }
        (Key::Tap(_), None) => step(target, block, key, -1)
            .into_iter()
            .for_each(|source| found(source, LastMove::Other)),
        _ => {}
    }
}

/// The block one cell on in the key's direction, or with a `sign` of −1 one cell back, if it fits there.
fn step(target: &Target, block: Block, key: Key, sign: i32) -> Option<Block> {
    let moved = match key.action() {
        Action::MoveLeft => block.moved(0, -sign),
        Action::MoveRight => block.moved(0, sign),
        _ => block.moved(sign, 0),
    };
    (!target.board.hit_test(moved)).then_some(moved)
}
