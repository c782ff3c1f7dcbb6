//! Any text is settings that write and read back the same, or an error that names one of its lines.

#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;
use std::time::Duration;

use blockfall::input::{Handling, Session};
use blockfall::rules::ParseError;
use blockfall::{Action, Rules, Tetris};
use blockfall_fuzz::host;

fn read<T>(text: &str) -> Option<T>
where
    T: FromStr<Err = ParseError> + Display + Debug + PartialEq,
{
    match text.parse::<T>() {
        Ok(settings) => {
            for words in [format!("{settings}"), format!("{settings:#}")] {
                assert_eq!(words.parse().as_ref(), Ok(&settings), "{text:?}");
            }
            Some(settings)
        }
        Err(error) => {
            let lines = text.split(['\n', '\r']).count();
            assert!(error.line().is_none_or(|line| (1..=lines).contains(&line)));
            assert!(!error.to_string().contains(char::is_control), "{error:?}");
            None
        }
    }
}

/// Whatever reads can be played.
fn check(text: &str) {
    let (rules, handling) = (read::<Rules>(text), read::<Handling>(text));
    if rules.is_some() || handling.is_some() {
        let game = Tetris::with_rules_and_seed(rules.unwrap_or(Rules::GUIDELINE), 0);
        let mut session = Session::new(game, handling.unwrap_or_default());
        session.frame([Action::MoveLeft, Action::MoveDown]);
        session.update(Duration::from_secs(2));
        assert_eq!(session.game.check_invariants(), Ok(()), "{text:?}");
    }
}

libfuzzer_sys::fuzz_target!(|edit: (u8, u16, u8, &str)| {
    let (number, start, len, text) = edit;
    check(text);
    // Few inputs would find a setting's name by themselves.
    let (rules, handling) = host::settings(number.into());
    for real in [rules.to_string(), handling.to_string()] {
        check(&blockfall_fuzz::spliced(&real, start, len, text));
    }
});
