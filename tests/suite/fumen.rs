//! Fumen: bad input, games to and from pages, and round trips. `vectors` has the format itself.

use blockfall::fumen::{self, Cause, FitError, Flags, Page};
use blockfall::*;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::*;

const T_SLOT: &str = "v115@KhA8FeC8CeH8AeE8JeFLJvhAAAA";

fn written<'a>(pages: impl IntoIterator<Item = Page<'a>, IntoIter: Clone>) -> String {
    let mut text = String::new();
    fumen::write(&mut text, pages).unwrap();
    text
}

fn first(text: &str) -> Page<'_> {
    fumen::read(text).unwrap().first()
}

fn queue(game: &Tetris) -> String {
    let blocks = game.block().into_iter().chain(game.previews());
    blocks.map(|block| block.kind.letter()).collect()
}

#[test]
fn an_error_names_its_cause_and_position() {
    let cases = [
        ("", Cause::NoPrefix, 0),
        ("V115@vhAAgH", Cause::NoPrefix, 0),
        ("é?v114@vhAAgH", Cause::Version(114), 3),
        ("v115@ ?&vhAAgH", Cause::NoPages, 7),
        ("v115@vhAAg", Cause::CutShort, 10),
        ("v115@vhAAg#H", Cause::CutShort, 10),
        ("v115@vhAAgWIABU4nDFah", Cause::CutShort, 21),
        ("v115@vh?\u{A0}AéAgH", Cause::NotADigit('é'), 11),
        ("v115@vhAAgH!hAAgH", Cause::NotADigit('!'), 11),
        ("(v115@vhAAg) and so on", Cause::NotADigit(')'), 11),
        ("v115%40vh%3F%21AAgH", Cause::NotADigit('!'), 12),
        ("v115%40vhAAg%26H", Cause::CutShort, 12),
        ("v115@vhAAgH%2", Cause::NotADigit('%'), 11),
        ("v115@vhBAgH AA", Cause::CutShort, 14),
        ("v115@vhAAgH vhAAAAvh", Cause::CutShort, 20),
        ("v115@bhbhAgH", Cause::RunTooLong, 7),
        ("v115@vDAgH", Cause::BadCell, 5),
        ("v115@v/Agfv/AAA", Cause::BadCell, 10),
        ("v115@vhAA//", Cause::BadFlags, 8),
        ("v115@vhA1zB", Cause::BlockOutside, 8),
        ("v115@vhABgH", Cause::BlockOutside, 8),
        ("v115@vhAAgWBAfBAAA", Cause::BadComment, 13),
        ("v115@vhAAgWEAAAAA/", Cause::BadComment, 13),
    ];
    for (text, cause, position) in cases {
        let error = fumen::read(text).expect_err(text);
        assert_eq!(
            (error.cause(), error.position()),
            (cause, position),
            "{text}"
        );
    }
    assert_eq!(
        fumen::read("v115@vh!").unwrap_err().to_string(),
        "bad fumen at byte 7: '!' is not a fumen digit"
    );
}

#[test]
fn a_fumen_is_found_however_it_was_pasted() {
    for text in [
        format!("\u{FEFF}{T_SLOT}\r\n"),
        format!("https://example.com/?a=1&d={T_SLOT}#english.js"),
        format!("v110@7eAA4G&new={T_SLOT}&old=v114@"),
        T_SLOT.replace('8', "8\u{3000}?\t"),
    ] {
        assert_eq!(written(fumen::read(&text).unwrap().pages()), T_SLOT);
    }
    assert_eq!(written([]), "v115@vhAAgH");
}

#[test]
fn a_link_is_read_with_its_escapes_and_in_a_sentence() {
    let comment = String::from_iter(' '..='~');
    let plain = written([first(T_SLOT).with_comment(&comment), Page::new()]);
    assert!("+/?".chars().all(|sign| plain.contains(sign)), "{plain}");
    let escaped = (plain.replace('@', "%40").replace('+', "%2B"))
        .replace('/', "%2f")
        .replace('?', "%3F%0D%0A");
    for text in [&plain, &escaped, &escaped.replace('%', "%25")] {
        for around in [
            " \r\nFUMEN \n",
            "%20FUMEN%20",
            "<https://fumen.zui.jp/?FUMEN>",
            "[this](https://fumen.zui.jp/?FUMEN)is it",
            "<a href=\"?FUMEN\">link</a>",
            "See FUMEN. It is a T-spin.",
            "See FUMEN for a T-spin, or v115@vhAAgH",
            "Is it FUMEN? I think so!",
            "FUMEN\nv115@vhAAgH",
            "**FUMEN**",
            "“FUMEN”",
            "FUMENです。",
            "FUMEN%26lng%3Den",
        ] {
            let pasted = around.replace("FUMEN", text);
            let fumen = fumen::read(&pasted).expect(&pasted);
            assert_eq!(written(fumen.pages()), plain, "{pasted}");
        }
    }
}

#[test]
fn half_a_surrogate_pair_shows_as_a_stand_in_and_is_written_back() {
    // 4,089 letters and the first six characters of the pair fill the comment.
    let long = "a".repeat(4089) + "😀";
    let text = Page::new().with_comment(&long).to_string();
    let shown = first(&text).comment().to_string();
    assert_eq!(shown, long.replace('😀', "\u{FFFD}"));
    assert_eq!(first(&text).to_string(), text);
}

#[test]
fn only_a_well_formed_quiz_moves_on() {
    let t = block_at(Size::CLASSIC, BlockType::T, SPAWN, 0, 0);
    for (comment, after) in [
        ("#Q=[ ] (T) I O; a b", "#Q=[](I)O;ab"),
        ("#Q=[T]()I", "#Q=[](I)"),
        ("#Q=[]();#Q=[]()TS", "#Q=[](S)"),
        ("#Q=[]()LTI", "#Q=[](L)TI"),
        ("#Q=[]();#Q=[]()LTI", "#Q=[](L)TI"),
        ("#Q=[](L)TI", "#Q=[L](I)"),
        ("#Q=[L]()TI", "#Q=[L](I)"),
        ("#Q=[](I)T;end", "#Q=[](I);end"),
        ("#Q=[O](I)T", "#Q=[O](I)T"),
        ("#Q=[](T)io", "#Q=[](T)io"),
        ("#Q=[](TT)", "#Q=[](TT)"),
        (" #Q=[](T)", " #Q=[](T)"),
        ("#Q=oops", "#Q=oops"),
    ] {
        let page = Page::new().with_block(Size::CLASSIC, Some(t)).unwrap();
        let next = page.with_comment(comment).next_page();
        assert_eq!(next.comment().to_string(), after);
    }
}

/// The results are those of `tetris-fumen`.
#[test]
fn a_quiz_with_empty_brackets_opens_on_the_first_page_that_locks() {
    let j = block_at(Size::CLASSIC, BlockType::J, SPAWN, 0, 0);
    for (lock, after) in [(false, "#Q=[](L)JI"), (true, "#Q=[L](I)")] {
        let flags = Flags {
            lock,
            ..Flags::default()
        };
        let start = Page::new().with_comment("#Q=[]()LJI").with_flags(flags);
        let second = start.next_page().with_block(Size::CLASSIC, Some(j));
        let second = second.unwrap();
        assert_eq!(second.comment().to_string(), "#Q=[](L)JI");
        assert_eq!(second.next_page().comment().to_string(), after);

        let retyped = second.with_comment("#Q=[](L)JI");
        for pages in [
            [start, retyped, retyped.next_page()],
            [Page::new(), second, second.next_page()],
        ] {
            assert!(fumen::read(&written(pages)).unwrap().pages().eq(pages));
        }
    }
}

#[test]
fn a_quiz_tells_its_blocks() {
    let blocks = |comment| {
        let quiz = Page::new().with_comment(comment).quiz()?;
        let held = quiz.held().map_or('-', BlockType::letter);
        let queue = String::from_iter(quiz.queue().map(BlockType::letter));
        Some(format!("{held} {} {queue}", quiz.current()))
    };
    assert_eq!(blocks("#Q=[L](T)I S;#Q=[](O)").unwrap(), "L T IS");
    assert_eq!(blocks("#Q=[L]()IS").unwrap(), "- L IS");
    assert_eq!(blocks("#Q=[]();#Q=[]()OZ").unwrap(), "- O Z");
    assert_eq!(["#Q=[]()", "#Q=oops", ""].map(blocks), [None, None, None]);
}

#[test]
fn at_true_20g_the_block_comes_to_rest_on_top_of_the_stack() {
    let rules = Rules::GUIDELINE.with_true_20g(true).with_start_level(20);
    let cave = game(rules, &("#########./".to_owned() + &rows("#.........", 3)));
    let page = Page::from_board(cave.board()).unwrap();
    let high = block_at(rules.size(), BlockType::O, SPAWN, 4, 15);
    for page in [
        page,
        page.with_comment("#Q=[](T)I"),
        page.with_block(rules.size(), Some(high)).unwrap(),
    ] {
        let mut game = game(rules, "");
        page.load_into(&mut game).unwrap();
        assert_eq!((corner(&game).1, game.block()), (4, game.ghost()));
        assert_eq!(game.rules(), &rules);
    }
}

#[test]
fn a_countdown_goes_on_and_ends_with_the_block_of_the_page() {
    let rules = Rules::GUIDELINE.with_countdown(ms(1000)).unwrap();
    for page in [first(T_SLOT), first(T_SLOT).with_comment("#Q=[](T)I")] {
        for seed in 0..3 {
            let mut game = Tetris::with_rules_and_seed(rules, seed);
            game.update(ms(400));
            page.load_into(&mut game).unwrap();
            assert_eq!(
                (game.block(), game.time_until_next()),
                (None, Some(ms(600)))
            );
            game.update(ms(600));
            assert_eq!(game.block().unwrap().kind, BlockType::T);
            assert_eq!(stack(&game), "...#....../###...####/####.#####");
        }
    }
}

#[test]
fn a_page_of_a_clear_delay_has_the_rows_gone() {
    let rules = Rules::GUIDELINE.with_clear_delay(ms(500)).unwrap();
    let mut game = game(rules, "");
    first(T_SLOT).load_into(&mut game).unwrap();
    game.hard_drop();
    assert!(matches!(game.phase(), Phase::Clearing(..)));
    let during = Page::from_game(&game).unwrap();
    game.update(ms(500));
    assert_eq!(during.board(rules.size()), Ok(*game.board()));
    assert_eq!(during.quiz().unwrap().current(), game.block().unwrap().kind);
}

#[test]
fn a_page_gives_a_game_its_stack_and_block_under_every_size() {
    for rules in [Rules::CLASSIC, Rules::GUIDELINE, Rules::NES] {
        let mut game = game(rules, "IIII......");
        first(T_SLOT).load_into(&mut game).unwrap();
        assert_eq!(stack(&game), "...#....../###...####/####.#####");
        assert_eq!(first(T_SLOT).board(rules.size()), Ok(*game.board()));
        let t = block_at(rules.size(), BlockType::T, TWO, 3, 0);
        assert_eq!(game.block(), Some(t));
    }
}

#[test]
fn a_block_that_overlaps_the_stack_is_left_out() {
    let mut game = game(Rules::GUIDELINE, "");
    let before = game.block();
    let page = first("v115@RhF8DeF8NeULJvhAAAA");
    page.load_into(&mut game).unwrap();
    assert_eq!(game.block(), before);
    assert_eq!(stack(&game), "######..../######....");
}

#[test]
fn a_quiz_gives_the_hold_and_the_queue_and_not_its_answer() {
    let mut game = game(Rules::GUIDELINE, &rows("#########.", 18));
    let page = first(T_SLOT).with_comment("#Q=[L](T)ISZ;#Q=[](O)");
    page.load_into(&mut game).unwrap();
    assert_eq!(game.held(), Some(BlockType::L));
    assert!(queue(&game).starts_with("TISZ") && queue(&game).len() == 6);
    assert_eq!(corner(&game), (3, 19));

    for (count, left_out) in [(31, 0), (32, 1), (40, 9)] {
        let long = format!("#Q=[](T){}", "I".repeat(count));
        assert_eq!(page.with_comment(&long).load_into(&mut game), Ok(left_out));
        assert_eq!(queue(&game), "TIIIII");
    }
}

#[test]
fn what_does_not_fit_is_refused_and_changes_nothing() {
    let mut over = game(Rules::CLASSIC, "");
    over.update(ms(1_000_000));
    let sized = |size| game(Rules::CLASSIC.with_size(size), "");
    let tall = Page::new().with_rows([[Cell::Garbage; 10]; 23]).unwrap();
    for (mut game, page, message) in [
        (sized(size(8, 20, 4)), tall, "wide, and the board 8"),
        (sized(Size::NES), tall, "23 rows high, and only 22 fit"),
        (over, tall, "the game is over"),
    ] {
        let before = game.clone();
        let error = page.load_into(&mut game).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
        assert_eq!(game, before);
    }

    let high = game(Rules::GUIDELINE, &rows("#.........", 25));
    for page in [Page::from_game(&high), Page::from_board(high.board())] {
        let message = page.unwrap_err().to_string();
        assert_eq!(message, "the stack is 25 rows high, and only 23 fit");
    }
    let wide = sized(size(12, 20, 4));
    assert_eq!(Page::from_game(&wide), Err(FitError::Width(12)));
    for (x, y) in [(-1, 0), (9, 0), (0, -1), (0, 22), (256, 0), (0, 256)] {
        let block = block_at(Size::GUIDELINE, BlockType::O, SPAWN, x, y);
        let run = Page::new().followed_by(Size::GUIDELINE, [block]);
        assert_eq!(run.err(), Some(FitError::BlockOutside));
    }
}

#[test]
fn a_game_comes_back_as_the_player_saw_it() {
    let picture = rows("Z........#", 21) + "IJLOSTZ#..";
    let mut game = game(Rules::GUIDELINE, &picture);
    game.hold();
    let text = Page::from_game(&game).unwrap().to_string();
    let mut copy = Tetris::with_rules_and_seed(Rules::GUIDELINE, 99);
    first(&text).load_into(&mut copy).unwrap();
    assert_eq!(copy.to_string(), game.to_string());
    assert_eq!(copy.hidden_cell(0, 1), Some(Cell::Locked(BlockType::Z)));
    assert_eq!((copy.held(), queue(&copy)), (game.held(), queue(&game)));
    assert_eq!(first(&text).block(Size::GUIDELINE), game.block());

    let grey = Page::from_board(game.board()).unwrap();
    assert_eq!(grey.board(Size::GUIDELINE), Ok(*game.board()));
}

#[test]
fn a_run_of_locks_shows_each_stack_of_the_game() {
    let mut game = game(Rules::GUIDELINE, "");
    let start = Page::from_game(&game).unwrap();
    let (mut blocks, mut stacks) = (Vec::new(), vec![start]);
    while blocks.len() < 30 {
        let action = bot::Bot::default().next_action(&game).unwrap();
        if let [lock] = locks(&events_of(&mut game, action))[..] {
            blocks.push(lock.block());
            stacks.push(Page::from_game(&game).unwrap());
        }
    }
    assert!(game.lines() > 0);
    let text = written(start.followed_by(Size::GUIDELINE, blocks.clone()).unwrap());
    let fumen = fumen::read(&text).unwrap();
    assert_eq!(fumen.page_count(), 31);
    for (index, (page, stack)) in fumen.pages().zip(stacks).enumerate() {
        assert!(page.rows_from_floor().eq(stack.rows_from_floor()));
        assert_eq!(page.block(Size::GUIDELINE), blocks.get(index).copied());
    }
}

/// How to get a page from the one before: what is `None` follows from it.
#[derive(Clone, Debug)]
struct Edit {
    rows: Option<Vec<[Cell; 10]>>,
    block: (BlockType, BlockState, i32, i32),
    flags: [bool; 4],
    comment: Option<String>,
}

fn edits() -> impl Strategy<Value = Edit> {
    let colours = BlockType::ALL.map(Cell::Locked).to_vec();
    let cell = prop_oneof![Just(Cell::Empty), Just(Cell::Garbage), select(colours)];
    let rows = prop::collection::vec(prop::array::uniform10(cell), 1..=24);
    let kinds = select(BlockType::ALL.to_vec());
    let block = (kinds, select(BlockState::ALL.to_vec()), 0..10, 0..23);
    let comment = prop_oneof![
        "(?s).{0,12}",
        "[%u0-9A-F]{0,12}",
        r"(#Q=\[[TIO]?\]\([TIO]?\)[TIO ]{0,4};?){1,2}",
    ];
    let rare = 0.2;
    let parts = (
        prop::option::weighted(rare, rows),
        block,
        any::<[bool; 4]>(),
        prop::option::weighted(rare, comment),
    );
    parts.prop_map(|(rows, block, flags, comment)| Edit {
        rows,
        block,
        flags,
        comment,
    })
}

impl Edit {
    fn apply<'a>(&'a self, mut page: Page<'a>) -> Page<'a> {
        if let Some([garbage, rows @ ..]) = self.rows.as_deref() {
            page = page.with_rows(rows.to_vec()).unwrap();
            page = page.with_garbage_row(*garbage);
        }
        if let Some(text) = &self.comment {
            page = page.with_comment(text);
        }
        let (kind, state, x, y) = self.block;
        let block = block_at(Size::NES, kind, state, x, y);
        let [lock, rise, mirror, guideline_colours] = self.flags;
        let page = page.with_block(Size::NES, Some(block)).unwrap_or(page);
        page.with_flags(Flags {
            lock,
            rise,
            mirror,
            guideline_colours,
        })
    }
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn pages_come_back_as_they_were_written(edits in prop::collection::vec(edits(), 1..20)) {
        let mut pages: Vec<Page> = Vec::new();
        for edit in &edits {
            pages.push(edit.apply(pages.last().map_or(Page::new(), Page::next_page)));
        }
        let text = written(pages.iter().copied());
        prop_assert_eq!(Vec::from_iter(fumen::read(&text).unwrap().pages()), pages);
    }
}

#[test]
fn a_board_of_another_width_makes_no_page() {
    let board = Board::with_size(size(8, 20, 0));
    assert_eq!(Page::from_board(&board).err(), Some(FitError::Width(8)));
}
