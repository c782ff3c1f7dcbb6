//! Reads what the form or the address asks for.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use blockfall::Rules;
use blockfall::bot::Strength;
use blockfall::fumen::Page;
use blockfall::input::Handling;
use wasm_bindgen::JsError;

pub fn rules(text: &str) -> Result<Rules, JsError> {
    parse("rules", text)
}

/// If `text` is empty, it is the handling that goes with `rules`.
pub fn handling(text: &str, rules: &Rules) -> Result<Handling, JsError> {
    match text.trim() {
        "" => Ok(Handling::for_rules(rules)),
        _ => parse("handling", text),
    }
}

fn parse<T: FromStr<Err: Display>>(name: &str, text: &str) -> Result<T, JsError> {
    (text.parse()).map_err(|error| JsError::new(&format!("in the {name}, {error}")))
}

pub fn bot(name: &str) -> Result<Option<Strength>, JsError> {
    match named(Strength::ALL, name) {
        None if !name.is_empty() => Err(JsError::new(&format!("there is no bot named {name:?}"))),
        strength => Ok(strength),
    }
}

pub fn named<T: Copy + Debug>(all: &[T], name: &str) -> Option<T> {
    (all.iter().copied()).find(|value| format!("{value:?}").eq_ignore_ascii_case(name))
}

/// A fumen's comment, with a quiz such as `#Q=[L](T)ISZ;Find the spin` put into words.
pub fn readable_comment(page: Page) -> String {
    let text = page.comment().to_string();
    if !page.comment().is_quiz() {
        return text;
    }
    let task = page.quiz().map_or(String::new(), |quiz| {
        let queue: String = quiz.queue().flat_map(|kind| [' ', kind.letter()]).collect();
        let held = (quiz.held()).map_or(String::new(), |kind| format!(", with {kind} in hold"));
        format!("Quiz: play {}{queue}{held}.", quiz.current())
    });
    let remark = text.split_once(';').map_or("", |(_, remark)| remark);
    format!("{task} {remark}").trim().into()
}
