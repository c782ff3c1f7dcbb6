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
        "T..G\nZSLO",
        "t..g\nzslo",
        "2\nT..#\nZSLO",
        "\u{FEFF}\r\n 02 \r\n\r\nT..#\r\nZSLO\r\n",
        "|T..#|\n|ZSLO|",
        "  |T  #| \n  |ZSLO|\n  ------",
        "3\n+----+\n|    |\n|T__G|\n|ZSLO|\n+----+\n",
        "┌────┐\n│T..#│\n│ZSLO│\n└────┘",
        "║T..#║\n║ZSLO║\n╚════╝",
    ] {
        let mut game = small_game();
        game.load_stack(text).unwrap();
        assert_eq!(game, expected, "{text:?}");
    }
    for nothing in [" \n", "0\n", "|    |\n+----+"] {
        let mut game = small_game();
        game.load_stack(nothing).unwrap();
        assert!(game.board().is_empty(), "{nothing:?}");
    }
}

#[test]
fn a_count_and_walls_are_no_part_of_a_whole_board() {
    let drawn = format!("5\n{}|GG.GGG|\n+------+", "|......|\n".repeat(4));
    assert_eq!(
        drawn.parse().ok(),
        Board::from_rows(size(6, 5, 0), [0b111011]).ok()
    );
}

#[test]
fn a_wrong_count_wall_or_border_is_refused() {
    let cases = [
        (
            "3\n#...\n#...",
            "line 1: the count of rows is 3, but the picture has 2",
        ),
        (
            "\n1\n#...\n#...",
            "line 2: the count of rows is 1, but the picture has 2",
        ),
        (
            "256",
            "line 1: the count of rows is 256, but the picture has 0",
        ),
        ("1\n1\n#...", "line 2, column 1: '1' is not a cell"),
        ("#...\n 1", "line 2, column 2: '1' is not a cell"),
        ("0001\n#...", "line 1, column 1: '0' is not a cell"),
        (" |#...", "line 1, column 2: the row has one wall"),
        ("#...│", "line 1, column 5: the row has one wall"),
        ("|", "line 1, column 1: the row has one wall"),
        ("||", "line 1, column 2: the row has fewer than 4"),
        ("|#..|", "line 1, column 5: the row has fewer than 4"),
        ("|#....|", "line 1, column 6: the row has more than 4"),
        ("|#.|..|", "line 1, column 4: '|' is not a cell"),
        ("| #..|", "line 1, column 2: ' ' is not a cell"),
        ("#...\n----\n#...", "line 2, column 1: '-' is not a cell"),
        ("#...\n\nend", "line 3, column 1: 'e' is not a cell"),
    ];
    for (text, message) in cases {
        let mut game = small_game();
        let error = game.load_stack(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{text:?}: {error}");
        assert_eq!(game, small_game());
    }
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
    fn any_text_loads_or_changes_nothing(text in prop::collection::vec(prop::sample::select(vec!["....", "#T_x", "#", "\n", "\n", "\r\n", " ", "é", "|", "|G  #|", "2", "+--+"]), 0..12)) {
        let mut game = small_game();
        match game.load_stack(&text.concat()) {
            Ok(()) => prop_assert_eq!(filled_cells(game.board()) as usize, text.concat().matches(['#', 'T', 'x', 'G']).count()),
            Err(_) => prop_assert_eq!(game, small_game()),
        }
    }
}
