use crate::*;

pub fn keep() {
    keep! {
        BlockType: letter from_letter distinct_states;
        BlockState: turned;
        Block: new shape moved turned container_cells preview_cells preview_size same_cells cmp;
        Variant: new from_number number kind state turned offsets linear_offsets mask;
        Size: new width visible_rows hidden_rows total_rows block_at default;
        RowSet: count is_empty contains into_iter;
        RowIter: next next_back;
        Board: new with_size hit_test merge erase_lines landing row_bits is_filled full_rows;
        Board: stack_height is_empty width total_rows load_stack default lock_into push_garbage;
    }
    keep_calls! {
        (size: Size, block: Block) => drain(Size::visible_cells(size, block));
        (rows: RowSet) => drain_both_ends(RowSet::iter(rows));
        (board: &Board) => drain_both_ends(Board::rows_from_floor(board));
        (board: &Board) => drain_both_ends(Board::column_heights(board));
        (size: Size, rows: &[u32]) => Board::from_rows(size, rows.iter().copied());
        (text: &str) => text.parse::<Board>();
        (text: &str) => text.parse::<BlockType>();
    }
    keep_traits!(Block, Variant, Size, RowSet, Board);
}
