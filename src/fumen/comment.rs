use core::fmt::{self, Write};

use super::quiz::{Quiz, QuizState};
use super::units::Units;
use crate::BlockType;

/// The text that a page shows. It is decoded whenever it is displayed or compared.
///
/// It comes from whoever made the fumen and may hold anything, markup and control characters
/// included, so show it as text.
///
/// ```
/// let fumen = blockfall::fumen::read("v115@vhAAgWGAlHxRAyZAAA")?;
/// assert_eq!(fumen.first().comment().to_string(), "é!");
/// # Ok::<(), blockfall::fumen::ReadError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Comment<'a> {
    /// `None` if the text is worked out from the quiz.
    text: Option<Units<'a>>,
    quiz: Option<QuizState<'a>>,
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

    /// Whether it is a [quiz](super::Page::quiz), such as `#Q=[L](T)ISZ`.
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
            quiz: QuizState::parse(text),
        }
    }

    /// A quiz that has run out gives way to the text after it, which may be another.
    pub(super) fn of_quiz(mut state: QuizState<'a>) -> Self {
        while let QuizState::Finished(rest) = state {
            let Some(next) = QuizState::parse(rest) else {
                return Self {
                    text: Some(rest),
                    quiz: None,
                };
            };
            state = next;
        }
        Self {
            text: None,
            quiz: Some(state),
        }
    }

    pub(super) fn units(&self) -> impl Iterator<Item = u16> + Clone + use<'a> {
        let worked_out = match (self.text, self.quiz) {
            (None, Some(QuizState::Running(quiz))) => Some(quiz),
            _ => None,
        };
        let text = self.text.into_iter().flatten();
        text.chain(worked_out.into_iter().flat_map(Quiz::units))
    }

    pub(super) fn quiz(&self) -> Option<Quiz<'a>> {
        match self.carried_over().quiz? {
            QuizState::Running(quiz) => Some(quiz),
            QuizState::Finished(_) => None,
        }
    }

    /// What the next page shows, if this one does not lock and that one stores no comment.
    pub(super) fn carried_over(self) -> Self {
        self.quiz.map_or(self, Self::of_quiz)
    }

    /// The same after a page that locks, with or without a block.
    pub(super) fn after_lock(self, kind: Option<BlockType>) -> Self {
        match (self.quiz(), kind) {
            (Some(quiz), Some(kind)) => Self::of_quiz(quiz.play(kind)),
            (Some(quiz), None) => Self::of_quiz(QuizState::Running(quiz.opened())),
            (None, _) => self.carried_over(),
        }
    }

    /// What a reader gets if this text is stored.
    pub(super) fn as_stored(self) -> Self {
        match self.text {
            Some(_) => self,
            None => self.after_lock(None),
        }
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
