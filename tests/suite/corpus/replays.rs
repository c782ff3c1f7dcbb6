//! A replay verifies, and reaches its recorded end however it is played.

use std::time::Duration;

use blockfall::replay::{MatchReplay, ModeReplay, Replay};

use super::view::{self, assert_shows};
use super::{Brakes, check_all, own_tables};

/// The time on the last line: `end TIME …`.
fn recorded_length(text: &str) -> Duration {
    let end = text.lines().last().unwrap();
    Duration::from_nanos(end.split(' ').nth(1).unwrap().parse().unwrap())
}

/// Steps that fall between inputs and frames, and together pass the end.
fn steps(length: Duration) -> impl Iterator<Item = Duration> {
    std::iter::repeat_n(length / 37 + Duration::from_nanos(1), 37)
}

#[test]
fn replays_play_to_their_recorded_end() {
    check_all("replays.txt", |entry| {
        let (text, end) = (entry.section("stored"), entry.section("shows"));
        let replay = Replay::parse_with_tables(text, &own_tables()).unwrap();
        let length = recorded_length(text);
        assert_eq!(replay.length(), length);
        assert_shows(&view::of_session(&replay.verify().unwrap()), end);

        let mut playback = replay.play();
        for step in steps(length) {
            playback.update(step);
        }
        assert_shows(&view::of_session(playback.session()), end);

        playback.seek(length / 2).unwrap();
        assert_eq!(playback.time(), length / 2);
        playback.seek(length).unwrap();
        assert_shows(&view::of_session(playback.session()), end);
    });
}

#[test]
fn match_replays_play_to_their_recorded_end() {
    check_all("match_replays.txt", |entry| {
        let (text, end) = (entry.section("stored"), entry.section("shows"));
        let replay = MatchReplay::parse_with_tables(text, [&own_tables(); 2]).unwrap();
        let length = recorded_length(text);
        assert_eq!(replay.length(), length);
        assert_shows(&view::of_match(&replay.verify().unwrap()), end);

        let mut playback = replay.play();
        for step in steps(length) {
            playback.update(step);
        }
        assert_shows(&view::of_match(playback.versus()), end);

        playback.seek(length / 2).unwrap();
        assert_eq!(playback.time(), length / 2);
        playback.seek(length).unwrap();
        assert_shows(&view::of_match(playback.versus()), end);
    });
}

#[test]
fn replays_with_a_mode_play_to_their_recorded_end() {
    check_all("mode_replays.txt", |entry| {
        let replay = ModeReplay::<Brakes>::parse(entry.section("stored")).unwrap();
        let end = replay.verify().unwrap();
        assert_shows(&view::of_session(end.session()), entry.section("shows"));
        assert_eq!(format!("{:?}", end.mode()), entry.section("mode"));
    });
}
