use core::fmt::{self, Write};

use super::quiz::Quiz;
use super::units::Units;
use crate::BlockType;

/// The text that a page shows. It is decoded whenever it is displayed or compared.
///
/// It comes from whoever made the fumen and may hold anything, markup and control characters
/// included, so show it as text.
#[derive(Clone, Copy)]
pub struct Comment<'a> {
    /// `None` if the text is worked out from the quiz.
    text: Option<Units<'a>>,
    quiz: Option<Quiz<'a>>,
}

impl<'a> Comment<'a> {
    /// Its characters. Half of a surrogate pair, which a fumen can hold, is U+FFFD.
    pub fn chars(&self) -> impl Iterator<Item = char> + Clone + use<'a> {
        char::decode_utf16(self.units()).map(|found| found.unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    /// Whether it has no text.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.units().next().is_none()
    }

    /// Whether it is a quiz, such as `#Q=[L](T)ISZ`: a held block, a current one and a queue.
    #[must_use]
    pub const fn is_quiz(&self) -> bool {
        self.quiz.is_some()
    }

    pub(super) const EMPTY: Self = Self {
        text: None,
        quiz: None,
    };

    pub(super) fn of_text(text: Units<'a>) -> Self {
        Self {
            text: Some(text),
            quiz: Quiz::parse(text),
        }
    }

    pub(super) const fn of_quiz(quiz: Quiz<'a>) -> Self {
        Self {
            text: None,
            quiz: Some(quiz),
        }
    }

    pub(super) fn units(&self) -> impl Iterator<Item = u16> + Clone + use<'a> {
        let worked_out = self.quiz.filter(|_| self.text.is_none());
        let text = self.text.into_iter().flatten();
        text.chain(worked_out.into_iter().flat_map(Quiz::units))
    }

    /// The quiz as it is to be played: it has a current block.
    pub(super) fn quiz(&self) -> Option<Quiz<'a>> {
        self.tidied().quiz
    }

    /// What the next page shows if it stores no comment.
    pub(super) fn after(self, locked: Option<BlockType>) -> Self {
        let tidied = self.tidied();
        match (tidied.quiz, locked) {
            (Some(mut quiz), Some(kind)) => {
                quiz.play(kind);
                Self::of_quiz(quiz).tidied()
            }
            _ => tidied,
        }
    }

    /// A quiz that has run out gives way to the text after it, which may be another.
    fn tidied(mut self) -> Self {
        while let Some(quiz) = self.quiz {
            match quiz.tidied() {
                Ok(quiz) => return Self::of_quiz(quiz),
                Err(rest) => self = Self::of_text(rest),
            }
        }
        self
    }
}

impl PartialEq for Comment<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.units().eq(other.units())
    }
}

impl Eq for Comment<'_> {}

impl fmt::Display for Comment<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.chars().try_for_each(|one| f.write_char(one))
    }
}

impl fmt::Debug for Comment<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        let mut escaped = self.chars().flat_map(char::escape_debug);
        escaped.try_for_each(|one| f.write_char(one))?;
        f.write_char('"')
    }
}
