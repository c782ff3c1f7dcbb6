//! What each release stored still opens, and ends as that release said it does.
//!
//! `tests/data/corpus` has a folder for each release. That release wrote both the data and what is
//! expected of it, so a failure here is a fault in the library: never write a folder again.
//!
//! A file is a list of entries. Each starts with `== KIND: NAME`, and has sections that start with
//! `-- TITLE`:
//!
//! | Section | What it holds |
//! |---|---|
//! | `stored` | A text, or a save in one format on each line. Binary formats are in hex. |
//! | `shows` | What the release saw in a save or a text, or at the end of a replay |
//! | `settings` | The rules and the handling of each player, spelt from `classic` and `modern` |
//! | `mode` | The state of the corpus's mode |
//! | `later` | What the release saw when the save had gone on by the script in `saves.rs` |
//! | `changes` | What a text changes in a preset that later releases may correct |
//!
//! To add a release, let it write a folder in this form, and add a line to [`RELEASES`].

mod replays;
mod saves;
mod view;
mod words;

use std::fs;
use std::path::Path;
use std::time::Duration;

use blockfall::mode::Mode;
use blockfall::rules::{
    AttackTable, GravityCurve, KickTable, OwnTable, RotationSystem, ScoreTable,
};
use blockfall::{BlockType, Event, Rules, Tetris};
use serde::{Deserialize, Serialize};

/// Each release, with its number of entries, so that none is lost unnoticed.
const RELEASES: [(&str, usize); 4] = [("0.1.0", 37), ("0.2.0", 106), ("0.3.0", 159), ("0.4.0", 37)];

static ROTATION: RotationSystem = RotationSystem::SRS.with_kicks(BlockType::T, &KickTable::NONE);
static SCORING: ScoreTable = ScoreTable::GUIDELINE.with_combo(100);
static ATTACK: AttackTable = AttackTable::GUIDELINE.with_combo(&[1, 2]);
static GRAVITY: GravityCurve =
    match GravityCurve::new(1, &[Duration::from_millis(300), Duration::from_millis(70)]) {
        Ok(curve) => curve,
        Err(_) => panic!("the curve is valid"),
    };

/// Reads rules in which the corpus's own tables are called `own`.
fn rules_in(text: &str) -> Rules {
    let tables = [
        ("own", OwnTable::Rotation(&ROTATION)),
        ("own", OwnTable::Gravity(&GRAVITY)),
        ("own", OwnTable::Scoring(&SCORING)),
        ("own", OwnTable::Attack(&ATTACK)),
    ];
    Rules::parse_with_tables(text, &tables).unwrap()
}

fn own_tables() -> Rules {
    rules_in("classic rotation=own gravity=own scoring=own attack=own")
}

/// The corpus's mode. A lock earns a charge, and a charge buys points and two seconds of slow gravity.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Brakes {
    charges: u32,
    slow_until: Option<Duration>,
}

impl Mode for Brakes {
    fn start(_: &mut Tetris) -> Self {
        Self::default()
    }

    fn react(&mut self, game: &mut Tetris, events: &[Event]) {
        let locks = events
            .iter()
            .filter(|event| matches!(event, Event::Locked(_)));
        self.charges += locks.count() as u32;
        if (self.slow_until.take_if(|end| game.elapsed() >= *end)).is_some() {
            (game.set_rules(game.rules().with_changes("gravity=150ms").unwrap())).unwrap();
        }
    }

    fn command(&mut self, game: &mut Tetris, points: u32) -> bool {
        let is_earned = self.charges > 0;
        if is_earned {
            self.charges -= 1;
            self.slow_until = Some(game.elapsed() + Duration::from_secs(2));
            game.add_points(points.into());
            (game.set_rules(game.rules().with_changes("gravity=2s").unwrap())).unwrap();
        }
        is_earned
    }

    fn time_until_next(&self, game: &Tetris) -> Option<Duration> {
        self.slow_until?.checked_sub(game.elapsed())
    }
}

struct Entry<'a> {
    kind: &'a str,
    name: &'a str,
    body: &'a str,
}

impl<'a> Entry<'a> {
    fn parse(text: &'a str) -> Self {
        let (kind, rest) = text.split_once(": ").unwrap();
        let (name, body) = rest.split_at(rest.find('\n').unwrap());
        Self { kind, name, body }
    }

    fn find(&self, title: &str) -> Option<&'a str> {
        self.body.split("\n-- ").find_map(|section| {
            let (found, text) = section.split_once('\n').unwrap_or((section, ""));
            (found == title).then_some(text.trim_end())
        })
    }

    fn section(&self, title: &str) -> &'a str {
        let text = self.find(title).filter(|text| !text.is_empty());
        text.unwrap_or_else(|| panic!("the section {title} is missing"))
    }
}

/// Checks each entry in every release's file of this name, and names all that fail.
fn check_all(file: &str, check: fn(&Entry)) {
    let (mut checked, mut failed) = (0, Vec::new());
    for (release, _) in RELEASES {
        for text in entries_in(release, file) {
            let entry = Entry::parse(&text);
            checked += 1;
            if std::panic::catch_unwind(|| check(&entry)).is_err() {
                let title = format!("{release}/{file}, {}: {}", entry.kind, entry.name);
                eprintln!("That was {title}");
                failed.push(title);
            }
        }
    }
    assert!(checked > 0, "no release has a {file}");
    assert!(failed.is_empty(), "these failed:\n{}", failed.join("\n"));
}

const CORPUS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/corpus");
const FILES: [&str; 5] = [
    "saves.txt",
    "replays.txt",
    "mode_replays.txt",
    "match_replays.txt",
    "words.txt",
];

/// There are none if the release could not store such data.
fn entries_in(release: &str, file: &str) -> Vec<String> {
    let text = fs::read_to_string(Path::new(CORPUS).join(release).join(file)).unwrap_or_default();
    let text = format!("\n{}", text.replace("\r\n", "\n"));
    text.split("\n== ").skip(1).map(String::from).collect()
}

#[test]
fn the_corpus_is_whole_and_all_of_it_is_read() {
    assert_eq!(fs::read_dir(CORPUS).unwrap().count(), RELEASES.len());
    for (release, expected) in RELEASES {
        let mut entries = 0;
        for file in fs::read_dir(Path::new(CORPUS).join(release)).unwrap() {
            let file = file.unwrap().file_name().into_string().unwrap();
            assert!(FILES.contains(&&*file), "no test reads {release}/{file}");
            entries += entries_in(release, &file).len();
        }
        assert_eq!(entries, expected, "the entries of {release}");
    }
}
