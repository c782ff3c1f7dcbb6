use std::collections::HashSet;

use blockfall::BlockType::*;
use blockfall::*;

fn all_blocks() -> impl Iterator<Item = Block> {
    BlockType::ALL
        .into_iter()
        .flat_map(|kind| BlockState::ALL.map(|state| Block::new(kind, state, 0, 0)))
}

#[test]
fn the_table_has_its_published_values() {
    let expected = "0630 0132 0630 0132|0360 0231 0360 0231|0170 0223 0074 0622|0470 0322 0071 0226|\
                    00F0 2222 00F0 2222|0270 0232 0072 0262|0660 0660 0660 0660";
    assert_eq!(
        SHAPES
            .map(|row| row.map(|shape| format!("{shape:04X}")).join(" "))
            .join("|"),
        expected
    );
    assert_eq!(
        all_blocks().map(Block::shape).collect::<HashSet<_>>().len(),
        19
    );
}

#[test]
fn letters_name_what_is_on_the_screen() {
    let drawn = [
        "Z ##../.##.",
        "S .##./##..",
        "L ###./#...",
        "J ###./..#.",
        "I ####/....",
        "T ###./.#..",
        "O .##./.##.",
    ];
    for (kind, expected) in BlockType::ALL.into_iter().zip(drawn) {
        let cells = Block::new(kind, BlockState::Top, 10, 20).container_cells();
        let row = |row| {
            (20..24)
                .map(|col| {
                    if cells.contains(&(row, col)) {
                        '#'
                    } else {
                        '.'
                    }
                })
                .collect::<String>()
        };
        assert_eq!(format!("{kind} {}/{}", row(11), row(12)), expected);
        assert_eq!(BlockType::from_letter(kind.letter()), Some(kind));
        assert_eq!(
            BlockType::from_letter(kind.letter().to_ascii_lowercase()),
            Some(kind)
        );
    }
    assert_eq!(BlockType::from_letter('X'), None);
}

#[test]
fn each_next_state_is_a_true_clockwise_turn() {
    for block in all_blocks() {
        let (width, height) = block.preview_size();
        let turned = block.turned(Turn::Clockwise);
        let mut expected = block.preview_cells().map(|(x, y)| (height - 1 - y, x));
        expected.sort_by_key(|&(x, y)| (y, x));
        assert_eq!(turned.preview_cells(), expected, "{block:?}");
        assert_eq!(turned.preview_size(), (height, width));
        assert_eq!(
            turned.state,
            BlockState::ALL[(block.state as usize + 1) % 4]
        );
        assert_eq!(turned.turned(Turn::CounterClockwise), block);
        assert_eq!(turned.turned(Turn::Clockwise), block.turned(Turn::Half));
    }
}

#[test]
fn same_cells_means_same_cells() {
    for (one, other) in all_blocks().flat_map(|one| all_blocks().map(move |other| (one, other))) {
        for other in [other, other.moved(1, 0), other.moved(0, 1)] {
            assert_eq!(
                one.same_cells(other),
                one.container_cells() == other.container_cells()
            );
        }
    }
    assert_eq!(
        BlockType::ALL.map(|kind| kind.distinct_states().len()),
        [2, 2, 4, 4, 2, 4, 1]
    );
}

#[test]
fn variants_are_numbered_and_cycle_within_a_type() {
    let kinds: String = Variant::ALL
        .iter()
        .map(|variant| variant.kind().letter())
        .collect();
    assert_eq!(kinds, "OIISSZZLLLLJJJJTTTT");
    let next = Variant::ALL.map(|variant| variant.turned(Turn::Clockwise).number());
    assert_eq!(
        next,
        [
            1, 3, 2, 5, 4, 7, 6, 9, 10, 11, 8, 13, 14, 15, 12, 17, 18, 19, 16
        ]
    );
    for (number, variant) in (1..).zip(Variant::ALL) {
        assert_eq!(
            (variant.number(), Variant::from_number(number)),
            (number, Some(variant))
        );
        assert_eq!(
            Variant::from(<(BlockType, BlockState)>::from(variant)),
            variant
        );
    }
    assert_eq!([0, 20].map(Variant::from_number), [None, None]);
    for block in all_blocks() {
        let variant = Variant::new(block.kind, block.state);
        assert!(Block::new(variant.kind(), variant.state(), 0, 0).same_cells(block));
    }
}

#[test]
fn variants_have_their_three_descriptions() {
    assert_eq!(
        Variant::new(O, BlockState::Left).offsets(),
        [(0, 0), (1, 0), (0, 1), (1, 1)]
    );
    assert_eq!(Variant::ALL[1].linear_offsets(), [-4, 0, 4, 8]);
    assert_eq!(
        BlockState::ALL.map(|state| Variant::new(T, state).mask()),
        [0x0E40, 0x4C40, 0x4E00, 0x4640]
    );
    for variant in Variant::ALL {
        let decode = |offset: i8| {
            (
                offset - 4 * (offset + 1).div_euclid(4),
                (offset + 1).div_euclid(4),
            )
        };
        assert_eq!(variant.linear_offsets().map(decode), variant.offsets());
        let mask = variant
            .offsets()
            .iter()
            .map(|(dx, dy)| 0x8000 >> (4 * dy + dx + 5))
            .sum::<u16>();
        assert_eq!(mask, variant.mask());
    }
}

#[test]
fn a_type_is_read_from_its_letter() {
    for kind in BlockType::ALL {
        assert_eq!(kind.to_string().parse(), Ok(kind));
        assert_eq!(format!(" {kind}\r\n").to_lowercase().parse(), Ok(kind));
    }
    for text in ["", " ", "X", "TT", "T T", "\u{422}"] {
        let error = text.parse::<BlockType>().unwrap_err();
        assert!(error.to_string().contains("Z, S, L, J, I, T and O"));
    }
}
