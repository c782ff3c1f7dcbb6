//! Reads what the form or the address asks for.

use std::fmt::Debug;

use blockfall::Rules;
use blockfall::bot::Strength;
use blockfall::fumen::Comment;
use blockfall::input::Handling;
use wasm_bindgen::JsError;

pub fn rules(text: &str) -> Result<Rules, JsError> {
    match text {
        "classic" => Ok(Rules::CLASSIC),
        "guideline" => Ok(Rules::GUIDELINE),
        "league" => Ok(Rules::TETRA_LEAGUE),
        "tgm" => Ok(Rules::TGM),
        "nes" => Ok(Rules::NES_EXACT),
        "nes-approximate" => Ok(Rules::NES),
        _ => Err(JsError::new(&format!("there are no rules named {text:?}"))),
    }
}

/// If `text` is empty, it is the handling that goes with `rules`.
pub fn handling(_text: &str, rules: &Rules) -> Result<Handling, JsError> {
    Ok(crate::display::usual_handling(rules))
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
pub fn readable(comment: Comment) -> String {
    let text = comment.to_string();
    let (quiz, remark) = text.split_once(';').unwrap_or((&text, ""));
    let Some((held, coming)) = quiz.split_once(']').filter(|_| comment.is_quiz()) else {
        return text;
    };
    let blocks = |part: &str| {
        let letters = part.chars().filter(|&letter| "IOTSZJL".contains(letter));
        letters.map(String::from).collect::<Vec<_>>().join(" ")
    };
    let task = match (blocks(held).as_str(), blocks(coming).as_str()) {
        ("", "") => String::new(),
        ("", only) | (only, "") => format!("Quiz: play {only}."),
        (held, coming) => format!("Quiz: play {coming}, with {held} in hold."),
    };
    format!("{task} {remark}").trim().into()
}
