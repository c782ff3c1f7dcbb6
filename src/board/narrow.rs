//! The three operations, one row at a time: the plain twin of [`wide`](super::wide), for
//! microcontrollers, where `u64` arithmetic costs flash and gains nothing.

use super::{RowSet, Rows, fitting_col};
use crate::piece::Block;

pub(crate) fn overlaps(rows: &Rows, block: Block) -> bool {
    let (mut shape, mut row) = (block.shape(), block.row);
    while shape != 0 {
        if rows.get(row) & (shape & 0xF) << fitting_col(block) != 0 {
            return true;
        }
        (shape, row) = (shape >> 4, row.wrapping_add(1));
    }
    false
}

/// Sets the cells of a block that fits, unless `value` is false, and returns the rows that it completes.
pub(crate) fn add(rows: &mut Rows, block: Block, value: bool) -> RowSet {
    let (mut shape, mut row, mut completed) = (block.shape(), block.row, 0);
    while value && shape != 0 {
        let (cells, stored) = (
            (shape & 0xF) << fitting_col(block),
            &mut rows.0[Rows::index(row, 1)],
        );
        *stored |= cells;
        if cells != 0 && *stored == u16::MAX {
            completed |= 1u64.wrapping_shl(row as u32);
        }
        (shape, row) = (shape >> 4, row.wrapping_add(1));
    }
    RowSet(completed)
}

/// Removes the rows of `set`, tops up with `empty`, and returns how many went.
pub(crate) fn remove(rows: &mut Rows, RowSet(mut set): RowSet, empty: u16) -> u8 {
    let (mut rows_seen, mut removed) = (0u8, 0u8);
    while set != 0 {
        rows_seen = rows_seen.wrapping_add(1);
        if set & 1 == 1 {
            rows.first_mut(rows_seen)
                .iter_mut()
                .fold(empty, |above, row| core::mem::replace(row, above));
            removed = removed.wrapping_add(1);
        }
        set >>= 1;
    }
    removed
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::wide;
    use super::*;
    use crate::{BlockState, BlockType};

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 64,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        /// Blocks rain on a four-wide board, where rows fill up fast.
        #[test]
        fn agrees_with_wide(height in 4..=40u8, blocks in prop::collection::vec((0..7u32, 0..4u32, -3..42, -2..18), 32)) {
            let mut rows = Rows::container(height, 0xFFE1);
            let mut full = RowSet(0);
            for (kind, state, row, col) in blocks {
                let (kind, state) = (BlockType::from_bits(kind), BlockState::from_bits(state));
                for block in [col, col % 4, 1].map(|col| Block::new(kind, state, row, col)) {
                    prop_assert_eq!(overlaps(&rows, block), wide::overlaps(&rows, block));
                    if !overlaps(&rows, block) {
                        let (mut twin, value) = (rows, row % 7 != 0);
                        let completed = add(&mut rows, block, value);
                        prop_assert_eq!(completed, wide::add(&mut twin, block, value));
                        prop_assert_eq!(rows.0, twin.0);
                        full.0 |= completed.0;
                    }
                }
            }
            let mut twin = rows;
            prop_assert_eq!(remove(&mut rows, full, 0xFFE1), wide::remove(&mut twin, full, 0xFFE1));
            prop_assert_eq!(rows.0, twin.0);
        }
    }
}
