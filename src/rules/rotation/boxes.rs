//! Reads the pictures of a block in its box.

use crate::piece::{BlockState, BlockType, Bounds, SHAPES};

/// The `(down, right)` at which the shape lies in the picture, if the picture shows it.
pub(super) const fn box_offset(
    picture: &str,
    kind: BlockType,
    state: BlockState,
) -> Option<(i8, i8)> {
    let Some(drawn) = parse_box(picture) else {
        return None;
    };
    let shape = SHAPES[kind as usize][state as usize];
    let (found, wanted) = (Bounds::around(drawn), Bounds::around(shape));
    if in_corner(drawn, found) != in_corner(shape, wanted) {
        return None;
    }
    Some((
        found.top as i8 - wanted.top as i8,
        found.left as i8 - wanted.left as i8,
    ))
}

const fn in_corner(shape: u16, bounds: Bounds) -> u16 {
    shape.wrapping_shr(4 * bounds.top as u32 + bounds.left as u32)
}

const fn parse_box(picture: &str) -> Option<u16> {
    let mut shape: u16 = 0;
    let mut row: u8 = 0;
    let mut col: u8 = 0;
    let mut rest = picture.as_bytes();
    while let [byte, tail @ ..] = rest {
        match (byte, row, col) {
            (b'/', 0..3, _) => {
                row += 1;
                col = 0;
            }
            (b'.' | b'#', 0..4, 0..4) => {
                if *byte == b'#' {
                    shape |= 1 << (4 * row + col);
                }
                col += 1;
            }
            _ => return None,
        }
        rest = tail;
    }
    Some(shape)
}
