use blockfall::PictureError::*;
use blockfall::*;
use proptest::prelude::*;

use crate::support::*;

fn small_game() -> Tetris {
    game(Rules::CLASSIC.with_size(size(4, 8, 0)), "#...")
}

#[test]
fn pictures_load_as_people_write_them() {
    let mut expected = small_game();
    expected.load_stack("T..#\nZSLO").unwrap();
    assert!(expected.to_string().ends_with("#\nZSLO\n"));
    for text in [
        "T..#\r\nZSLO\r\n",
        "\u{FEFF}T..#\nZSLO",
        "\n \n\t T..#  \n   ZSLO\n\n \n",
        "t__X\nzslo",
        "T._x\rZSLO",
    ] {
        let mut game = small_game();
        game.load_stack(text).unwrap();
        assert_eq!(game, expected, "{text:?}");
    }
    expected.load_stack(" \n").unwrap();
    assert!(expected.board().is_empty());
}

#[test]
fn a_bad_picture_names_its_place_and_changes_nothing() {
    let tall = "....\n".repeat(9) + "?";
    let cases = [
        (
            "....\r\n .é..",
            UnknownCell {
                line: 2,
                column: 3,
                found: 'é',
            },
            "line 2, column 3: 'é' is not a cell",
        ),
        (
            ".  ...",
            UnknownCell {
                line: 1,
                column: 2,
                found: ' ',
            },
            "line 1, column 2: ' '",
        ),
        (
            "\n.....?",
            RowTooLong {
                line: 2,
                column: 5,
                width: 4,
            },
            "line 2, column 5: the row has more than 4",
        ),
        (
            "....\n...",
            RowTooShort {
                line: 2,
                column: 4,
                width: 4,
            },
            "line 2, column 4: the row has fewer than 4",
        ),
        (
            " .  \n....",
            RowTooShort {
                line: 1,
                column: 3,
                width: 4,
            },
            "line 1, column 3",
        ),
        (
            "....\n\n\n....",
            BlankLine { line: 2 },
            "line 2, column 1: a blank line",
        ),
        (
            &tall,
            TooTall {
                line: 9,
                column: 1,
                max_rows: 8,
            },
            "line 9, column 1: the picture has more than 8 rows",
        ),
    ];
    for (text, error, message) in cases {
        let mut game = small_game();
        assert_eq!(game.load_stack(text), Err(error));
        assert!(error.to_string().starts_with(message), "{error}");
        assert_eq!(game, small_game());
    }
}

#[test]
fn a_whole_board_must_have_a_valid_size() {
    let parse = |row: &str, count| format!("{row}\n").repeat(count).parse::<Board>();
    assert_eq!(parse("....", 3), Err(TooFewRows { rows: 3 }));
    assert_eq!(
        parse("...", 4),
        Err(RowTooShort {
            line: 1,
            column: 4,
            width: 4
        })
    );
    assert_eq!(
        parse(&".".repeat(15), 4),
        Err(RowTooLong {
            line: 1,
            column: 15,
            width: 14
        })
    );
    assert_eq!(
        parse("....", 41),
        Err(TooTall {
            line: 41,
            column: 1,
            max_rows: 40
        })
    );
    assert_eq!(
        parse(&".".repeat(14), 40),
        Ok(Board::with_size(size(14, 20, 20)))
    );
    assert_eq!(
        "#####\n####".parse::<Board>(),
        Err(RowTooShort {
            line: 2,
            column: 5,
            width: 5
        })
    );
    assert!(
        TooFewRows { rows: 3 }
            .to_string()
            .ends_with("at least 4 rows, not 3")
    );
}

proptest! {
    #![proptest_config(config(64))]

    #[test]
    fn any_text_loads_or_changes_nothing(text in prop::collection::vec(prop::sample::select(vec!["....", "#T_x", "#", "\n", "\n", "\r\n", " ", "é"]), 0..12)) {
        let mut game = small_game();
        match game.load_stack(&text.concat()) {
            Ok(()) => prop_assert_eq!(filled_cells(game.board()) as usize, text.concat().matches(['#', 'T', 'x']).count()),
            Err(_) => prop_assert_eq!(game, small_game()),
        }
    }
}
