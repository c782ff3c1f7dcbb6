//! Fumens with the pages that another decoder reads from them, and the text that it writes for those.

use blockfall::fumen::{self, Flags, Page};
use blockfall::{Block, BlockState, BlockType, Board, Cell, Size};
use serde::Deserializer;

use crate::support::{L, R, SPAWN, TWO, block_at, cells_of};

const STATES: [(BlockState, &str); 4] = [(SPAWN, "0"), (R, "R"), (TWO, "2"), (L, "L")];
const SIZE: Size = Size::GUIDELINE;

#[derive(Default)]
struct Case<'a> {
    name: &'a str,
    input: String,
    output: Option<&'a str>,
    is_error: bool,
    /// The field, the garbage row, the block and the flags; and the comment.
    pages: Vec<([&'a str; 4], String)>,
}

pub fn check(file: &str) {
    let mut cases: Vec<Case> = Vec::new();
    for line in file.trim_start_matches('\u{FEFF}').lines() {
        let (key, value) = line.split_once(' ').unwrap_or((line, ""));
        match (key, cases.last_mut()) {
            _ if line.trim().is_empty() || line.starts_with("//") => {}
            ("case", _) => cases.push(Case {
                name: value,
                ..Case::default()
            }),
            ("input", Some(case)) => case.input = json_string(value),
            ("output", Some(case)) => case.output = Some(value),
            ("error", Some(case)) => case.is_error = true,
            ("page", Some(case)) => {
                let mut words = value.splitn(5, ' ');
                let parts = [(); 4].map(|()| words.next().unwrap());
                case.pages.push((parts, json_string(words.next().unwrap())));
            }
            _ => panic!("unknown line: {line}"),
        }
    }
    assert!(!cases.is_empty(), "the file has no cases");
    cases.iter().for_each(Case::check);
}

impl Case<'_> {
    fn check(&self) {
        let name = self.name;
        let fumen = match fumen::read(&self.input) {
            Ok(_) if self.is_error => panic!("{name}: not refused"),
            Err(_) if self.is_error => return,
            read => read.unwrap_or_else(|error| panic!("{name}: {error}")),
        };
        assert_eq!(fumen.page_count(), self.pages.len(), "{name}");
        assert_eq!(fumen.pages().count(), self.pages.len(), "{name}");
        let mut built = Vec::new();
        for (index, (page, (parts, comment))) in fumen.pages().zip(&self.pages).enumerate() {
            let wanted = build(*parts);
            assert_eq!(page.with_comment(""), wanted, "{name}, page {index}");
            assert_eq!(page.comment().to_string(), *comment, "{name}, page {index}");
            built.push(wanted.with_comment(comment));
        }

        let Some(output) = self.output else { return };
        let output = if output == "=" { &self.input } else { output };
        assert_eq!(written(fumen.pages()), output, "{name}, as read");
        // Half a surrogate pair survives in a page that was read, but a `str` can't hold it.
        if !self.pages.iter().any(|page| page.1.contains('\u{FFFD}')) {
            assert_eq!(written(built.into_iter()), output, "{name}, as built");
        }
    }
}

fn written<'a>(pages: impl Iterator<Item = Page<'a>> + Clone) -> String {
    let mut text = String::new();
    fumen::write(&mut text, pages).unwrap();
    text
}

fn build([field, garbage, block, flags]: [&str; 4]) -> Page<'static> {
    let flags = Flags {
        lock: flags.contains('l'),
        rise: flags.contains('r'),
        mirror: flags.contains('m'),
        guideline_colours: flags.contains('c'),
    };
    let page = Page::new().with_rows(field.rsplit('/').map(row)).unwrap();
    page.with_garbage_row(row(garbage))
        .with_flags(flags)
        .with_block(SIZE, (block != "-").then(|| parse_block(block)))
        .unwrap()
}

fn row(text: &str) -> [Cell; 10] {
    let cell = |letter| match letter {
        '.' => Cell::Empty,
        'X' => Cell::Garbage,
        _ => Cell::Locked(BlockType::from_letter(letter).unwrap()),
    };
    match text {
        "-" => [Cell::Empty; 10],
        _ => Vec::from_iter(text.chars().map(cell)).try_into().unwrap(),
    }
}

fn parse_block(text: &str) -> Block {
    let [kind, state, cells] = Vec::from_iter(text.split(':')).try_into().unwrap();
    let kind = BlockType::from_letter(kind.parse().unwrap()).unwrap();
    let state = STATES.iter().find(|named| named.1 == state).unwrap().0;
    let pairs = cells.split(';').map(|cell| cell.split_once(',').unwrap());
    let mut cells = Vec::from_iter(pairs.map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())));
    cells.sort_unstable();
    let lowest = cells.iter().map(|cell| cell.1).min().unwrap();
    let block = block_at(SIZE, kind, state, cells[0].0, lowest);
    assert_eq!(
        cells_of(&Board::with_size(SIZE), block)[..],
        cells,
        "{text}"
    );
    block
}

/// A JSON string may hold half a surrogate pair, which becomes U+FFFD here.
fn json_string(json: &str) -> String {
    struct Bytes;

    impl serde::de::Visitor<'_> for Bytes {
        type Value = String;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("a string")
        }

        fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
            // The three bytes of a surrogate are three invalid chunks, the first of them 0xED.
            let stand_in = |invalid: &[u8]| if invalid == [0xED] { "\u{FFFD}" } else { "" };
            let chunks = bytes.utf8_chunks();
            Ok(chunks
                .flat_map(|chunk| [chunk.valid(), stand_in(chunk.invalid())])
                .collect())
        }
    }

    let mut parser = serde_json::Deserializer::from_str(json);
    parser.deserialize_bytes(Bytes).unwrap()
}
