//! What a display reads.

use blockfall::*;
use proptest::prelude::*;

use crate::support::*;

fn scene() -> Tetris {
    let mut game = game(Rules::GUIDELINE.with_size(size(7, 5, 2)), "#....../ZSLJITO");
    put(&mut game, BlockType::T, SPAWN, 2, 4);
    game
}

#[test]
fn a_game_draws_as_text() {
    assert_eq!(
        scene().to_string(),
        "..ttt..\n.......\n...:...\n#.:::..\nZSLJITO\n"
    );
    let debug = format!("{:?}", scene());
    assert!(
        debug.contains("ZSLJITO") && debug.contains("Dealer"),
        "{debug}"
    );
}

#[test]
fn cells_are_in_visible_coordinates() {
    let game = scene();
    assert_eq!(
        (game.width(), game.height(), game.cells().count()),
        (7, 5, 35)
    );
    assert!(
        game.cells()
            .all(|(x, y, cell)| game.cell(x, y) == Some(cell))
    );
    assert_eq!(
        [
            game.cell(2, 0),
            game.cell(0, 3),
            game.cell(7, 0),
            game.cell(0, 5)
        ],
        [
            Some(Cell::Falling(BlockType::T)),
            Some(Cell::Garbage),
            None,
            None
        ]
    );
    let hidden =
        [(3, 0), (2, 0), (3, 1), (3, 2), (7, 0)].map(|(x, above)| game.hidden_cell(x, above));
    assert_eq!(
        hidden,
        [
            Some(Cell::Falling(BlockType::T)),
            Some(Cell::Empty),
            Some(Cell::Empty),
            None,
            None
        ]
    );
}

#[test]
fn a_block_converts_to_and_from_visible_cells() {
    let size = size(7, 5, 2);
    let seen = |x, y| {
        size.visible_cells(size.block_at(BlockType::O, SPAWN, x, y))
            .collect::<Vec<_>>()
    };
    assert_eq!(seen(1, 2), [(1, 2), (2, 2), (1, 3), (2, 3)]);
    assert_eq!(
        [seen(-1, -1), seen(6, 4), seen(i32::MIN, i32::MAX)],
        [vec![(0, 0)], vec![(6, 4)], vec![]]
    );
}

#[test]
fn types_move_with_their_cells_when_garbage_rises() {
    let mut game = scene();
    game.raise_garbage(1, 6).unwrap();
    assert!(game.to_string().ends_with("ZSLJITO\n######.\n"));
    assert_eq!(game.erase_lines().iter().collect::<Vec<_>>(), [5]);
}

#[test]
fn a_game_is_small_and_can_be_sent() {
    fn send(_: impl Send + Sync + Clone + Eq + 'static) {}
    send(scene());
    assert!(
        size_of::<Tetris<Pcg32>>() <= 1280,
        "{}",
        size_of::<Tetris>()
    );
}

/// Each cell of the rows as the first letters of its joins.
fn joins(game: &Tetris, ys: std::ops::Range<u8>) -> String {
    let cell = |x, y| {
        let Joins {
            left,
            right,
            up,
            down,
        } = game.joins(x, y);
        let letters = [(left, 'l'), (right, 'r'), (up, 'u'), (down, 'd')];
        String::from_iter(letters.into_iter().filter(|it| it.0).map(|it| it.1))
    };
    let row = |y| Vec::from_iter((3..6).map(|x| cell(x, y))).join(",");
    Vec::from_iter(ys.map(row)).join("/")
}

#[test]
fn a_block_s_cells_are_joined_until_a_clear_or_an_edit_parts_them() {
    let mut game = game(Rules::GUIDELINE, "");
    put(&mut game, BlockType::T, SPAWN, 3, 5);
    assert_eq!(joins(&game, 13..15), ",d,/r,lru,l", "falling");
    assert_eq!(joins(&game, 18..20), ",d,/r,lru,l", "the ghost");
    game.hard_drop();
    game.end();
    assert_eq!(joins(&game, 18..20), ",d,/r,lru,l", "locked");
    assert_eq!(
        [game.joins(10, 19), game.joins(4, 20)],
        [Joins::default(); 2]
    );

    let mut bombed = game.clone();
    (bombed.edit(Edit::SetCell {
        x: 3,
        y: 19,
        cell: Cell::Locked(BlockType::T),
    }))
    .unwrap();
    assert_eq!(joins(&bombed, 18..20), ",d,/,ru,l");
    let mut parted = game.clone();
    parted.edit(Edit::InsertRow { y: 18, cells: 1 }).unwrap();
    assert_eq!(joins(&parted, 17..20), ",,/,,/r,lr,l");
    game.edit(Edit::RemoveRow { y: 18 }).unwrap();
    assert_eq!(joins(&game, 18..20), ",,/r,lr,l");
}

#[test]
fn a_block_is_joined_to_itself_alone_in_every_corner_of_the_largest_board() {
    let size = size(14, 40, 0);
    let mut empty = game(Rules::CLASSIC.with_size(size), "");
    empty.end();
    for variant in Variant::ALL {
        let at = |x: u8, y: u8| size.block_at(variant.kind(), variant.state(), x.into(), y.into());
        let (width, height) = at(0, 0).preview_size();
        let (right, bottom) = (14 - width, 40 - height);
        for block in [at(0, 0), at(right, 0), at(0, bottom), at(right, bottom)] {
            let covers = |x, y| size.visible_cells(block).any(|cell| cell == (x, y));
            let mut game = empty.clone();
            game.merge(block).unwrap();
            for (x, y, cell) in game.cells() {
                let joins = game.joins(x, y);
                assert_eq!(cell == Cell::Locked(block.kind), covers(x, y));
                assert_eq!(joins.right, covers(x, y) && covers(x + 1, y));
                assert_eq!(joins.down, covers(x, y) && covers(x, y + 1));
            }
        }
    }
}

#[test]
fn the_spin_that_is_shown_is_the_one_that_a_lock_earns() {
    let mut game = game(Rules::GUIDELINE, DOUBLE_SLOT);
    put(&mut game, BlockType::T, R, 2, 0);
    assert_eq!(game.spin(), Spin::None);
    assert!(game.rotate());
    assert_eq!(game.spin(), Spin::Full);
    assert_eq!(
        [17, 18, 16].map(|y| game.is_garbage_row(y)),
        [true, true, false]
    );
    let lock = hard_drop(&mut game);
    assert_eq!((lock.spin(), lock.back_to_back()), (Spin::Full, 1));
    assert_eq!(clear_lines(&mut game, 4).back_to_back(), 2);
    assert_eq!(clear_lines(&mut game, 1).back_to_back(), 0);
}

#[test]
fn events_keep_their_stored_form() {
    let mut game = game(Rules::GUIDELINE, "");
    set_up_quad(&mut game);
    let events = events_of(&mut game, Action::HardDrop);
    let stored = include_str!("../data/saves/v2/events.json");
    let loaded: Vec<Event> = serde_json::from_str(stored).unwrap();
    assert!(matches!(
        loaded[0],
        Event::HardDropped {
            rows: 0,
            from: None,
            ..
        }
    ));
    assert_eq!(loaded[1..], events[1..]);
    assert_eq!(serde_json::to_string(&loaded).unwrap(), stored.trim_end());

    let mut events = events;
    game.apply_with(Action::Rotate, |event| events.push(event));
    events.extend([Event::Reset, Event::Removed, Event::HoldSet(None)]);
    events.extend(game.block().map(Event::Replaced));
    let mut buffer = [0; 512];
    let bytes = postcard::to_slice(&events, &mut buffer).unwrap();
    let mut read = postcard::Deserializer::from_bytes(bytes);
    assert_eq!(serde::Deserialize::deserialize(&mut read), Ok(events));
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn joins_are_mutual_and_between_cells_of_one_type(game in testing::games()) {
        for (x, y, cell) in game.cells() {
            let own = game.joins(x, y);
            if own.right {
                prop_assert!(game.joins(x + 1, y).left && game.cell(x + 1, y) == Some(cell));
            }
            if own.down {
                prop_assert!(game.joins(x, y + 1).up && game.cell(x, y + 1) == Some(cell));
            }
        }
    }
}
