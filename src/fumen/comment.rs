//! A page's comment, and the quiz that it may be.

use core::fmt::{self, Write};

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
    quiz: Option<QuizState<'a>>,
}

impl<'a> Comment<'a> {
    /// Its characters. Half of a surrogate pair, which a fumen can hold, is U+FFFD.
    pub fn chars(&self) -> impl Iterator<Item = char> + Clone + use<'a> {
        char::decode_utf16(self.units()).map(|found| found.unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    /// Whether it has no text.
    pub fn is_empty(&self) -> bool {
        self.units().next().is_none()
    }

    /// Whether it is a [quiz](super::Page::quiz), such as `#Q=[L](T)ISZ`.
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

/// The blocks that a page gives the player, from a comment of the form `#Q=[HELD](CURRENT)QUEUE`.
///
/// ```
/// use blockfall::BlockType::{I, L, S, T};
/// use blockfall::fumen::Page;
///
/// let quiz = Page::new().with_comment("#Q=[L](T)IS;a hint").quiz().unwrap();
/// assert_eq!((quiz.held(), quiz.current()), (Some(L), T));
/// assert!(quiz.queue().eq([I, S]));
/// ```
#[derive(Clone, Copy)]
pub struct Quiz<'a> {
    held: Option<BlockType>,
    current: BlockType,
    rest: Rest<'a>,
    /// The comment had both brackets empty, and no page has locked since. Editors then take only
    /// the first block of the queue, and not the second by way of hold.
    is_unopened: bool,
}

impl<'a> Quiz<'a> {
    getters! {
        /// The block in the hold slot.
        held: Option<BlockType>;
        /// The block to play. If the comment names none, it is the held one, or else the queue's first.
        current: BlockType;
    }

    /// The blocks after the current one, up to a `;`.
    pub fn queue(&self) -> impl Iterator<Item = BlockType> + Clone + use<'a> {
        self.rest.units().map_while(kind_of)
    }

    /// The text `#Q=…`, with all that follows it.
    pub(super) fn units(self) -> impl Iterator<Item = u16> + Clone + use<'a> {
        let held = self.held.map(BlockType::letter);
        let start = ("#Q=[".chars().chain(held)).chain([']', '(', self.current.letter(), ')']);
        let start = start.filter_map(|character| u16::try_from(character).ok());
        start.chain(self.rest.units())
    }

    /// The same quiz as its own text would give it.
    pub(super) const fn opened(self) -> Self {
        Self {
            is_unopened: false,
            ..self
        }
    }

    /// Takes out a block that has locked, by way of the hold slot if need be. A block that the
    /// player could not have had changes nothing.
    pub(super) fn play(mut self, kind: BlockType) -> QuizState<'a> {
        if kind != self.current {
            if self.held.is_none() && !self.is_unopened && self.rest.peek() == Some(kind) {
                self.rest.pop();
            } else if self.held != Some(kind) {
                return QuizState::Running(self.opened());
            }
            self.held = Some(self.current);
        }
        let next = self.rest.pop();
        QuizState::new(self.held, next, self.rest)
    }
}

/// Shows it as a comment.
impl fmt::Debug for Quiz<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Comment::of_quiz(QuizState::Running(*self)).fmt(f)
    }
}

/// A quiz, or what is left when it has no blocks.
#[derive(Clone, Copy)]
pub(super) enum QuizState<'a> {
    Running(Quiz<'a>),
    /// With the text after the `;`, which may be another quiz.
    Finished(Units<'a>),
}

impl<'a> QuizState<'a> {
    pub fn parse(mut units: Units<'a>) -> Option<Self> {
        expect(&mut units, b"#Q=")?;
        let mut units = units.without_space();
        let held = slot(&mut units, *b"[]")?;
        let current = slot(&mut units, *b"()")?;
        let mut queue = units.take_while(|&unit| unit != u16::from(b';'));
        let is_quiz = queue.all(|unit| kind_of(unit).is_some());
        is_quiz.then(|| Self::new(held, current, Rest::new(units)))
    }

    pub fn of_blocks(held: Option<BlockType>, mut kinds: impl Iterator<Item = BlockType>) -> Self {
        Self::new(held, kinds.next(), Rest::new(Units::of_letters(kinds)))
    }

    fn new(mut held: Option<BlockType>, named: Option<BlockType>, mut rest: Rest<'a>) -> Self {
        let is_unopened = held.is_none() && named.is_none();
        match named.or_else(|| held.take()).or_else(|| rest.pop()) {
            Some(current) => Self::Running(Quiz {
                held,
                current,
                rest,
                is_unopened,
            }),
            None => Self::Finished(rest.tail),
        }
    }
}

/// The text after the `)`. Its first unit is kept, so that a page that only looks at it reads no text.
#[derive(Clone, Copy)]
struct Rest<'a> {
    head: Option<u16>,
    tail: Units<'a>,
}

impl<'a> Rest<'a> {
    fn new(mut units: Units<'a>) -> Self {
        Self {
            head: units.next(),
            tail: units,
        }
    }

    fn units(self) -> impl Iterator<Item = u16> + Clone + use<'a> {
        self.head.into_iter().chain(self.tail)
    }

    fn peek(&self) -> Option<BlockType> {
        kind_of(self.head?)
    }

    fn pop(&mut self) -> Option<BlockType> {
        let kind = self.peek()?;
        self.head = self.tail.next();
        Some(kind)
    }
}

/// The type that a capital letter names.
fn kind_of(unit: u16) -> Option<BlockType> {
    let letter = char::from_u32(unit.into()).filter(char::is_ascii_uppercase)?;
    BlockType::from_letter(letter)
}

fn expect(units: &mut Units, text: &[u8]) -> Option<()> {
    let mut expected = text.iter().map(|&byte| Some(u16::from(byte)));
    expected.all(|unit| units.next() == unit).then_some(())
}

/// Reads brackets with a letter or nothing between them.
fn slot(units: &mut Units, [open, close]: [u8; 2]) -> Option<Option<BlockType>> {
    expect(units, &[open])?;
    match units.next()? {
        unit if unit == u16::from(close) => Some(None),
        letter => expect(units, &[close]).and(kind_of(letter)).map(Some),
    }
}
