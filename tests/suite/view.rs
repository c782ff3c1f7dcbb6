use blockfall::*;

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
