//! Settings in words mean what they meant. A text that starts from `nes` or `tetra_league` follows
//! corrections to that preset, so only its own changes are checked.

use std::fmt::{Debug, Display};

use blockfall::Action;
use blockfall::input::Handling;

use super::{Entry, check_all, rules_in, view};

#[test]
fn words_mean_what_they_meant() {
    check_all("words.txt", |entry| match entry.kind {
        "rules in words" => check_settings(entry, rules_in),
        "handling in words" => check_settings::<Handling>(entry, |text| text.parse().unwrap()),
        "action in words" => {
            let action: Action = entry.section("stored").parse().unwrap();
            assert_eq!(view::stored_name(&action), entry.section("shows"));
        }
        other => panic!("no test reads {other}"),
    });
}

fn check_settings<T: Display + Debug + PartialEq>(entry: &Entry, read: fn(&str) -> T) {
    let text = entry.section("stored");
    let settings = read(text);
    assert_eq!(read(&settings.to_string()), settings);
    let Some(changes) = entry.find("changes") else {
        return assert_eq!(settings, read(entry.section("shows")));
    };
    let preset = text.split_whitespace().next().unwrap();
    assert_eq!(settings == read(preset), changes.is_empty());
    assert_eq!(read(&format!("{settings} {changes}")), settings);
}
