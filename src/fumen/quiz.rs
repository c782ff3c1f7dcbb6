//! A comment of the form `#Q=[H](C)QUEUE;more`: the held block, the current one and those to come.

use super::units::Units;
use crate::BlockType;

const SEPARATOR: u16 = b';' as u16;

#[derive(Clone, Copy)]
pub(super) struct Quiz<'a> {
    pub held: Option<BlockType>,
    pub current: Option<BlockType>,
    /// The unit after the `)`. It is kept here so that a page that only looks at it reads no text.
    head: Option<u16>,
    /// The units after `head`.
    tail: Units<'a>,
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
        unit if unit == close.into() => Some(None),
        letter => expect(units, &[close]).and(kind_of(letter)).map(Some),
    }
}

impl<'a> Quiz<'a> {
    pub fn new(held: Option<BlockType>, current: Option<BlockType>, mut rest: Units<'a>) -> Self {
        Self {
            held,
            current,
            head: rest.next(),
            tail: rest,
        }
    }

    pub fn parse(mut units: Units<'a>) -> Option<Self> {
        expect(&mut units, b"#Q=")?;
        let mut units = units.without_space();
        let (held, current) = (slot(&mut units, *b"[]")?, slot(&mut units, *b"()")?);
        let mut queue = units.take_while(|&unit| unit != SEPARATOR);
        let is_quiz = queue.all(|unit| kind_of(unit).is_some());
        is_quiz.then(|| Self::new(held, current, units))
    }

    pub fn units(self) -> impl Iterator<Item = u16> + Clone + use<'a> {
        let letter = |kind: Option<BlockType>| kind.map(|kind| kind.letter() as u8);
        let (held, current) = (letter(self.held), letter(self.current));
        let mut start = b"#Q=[ ]( )".map(Some);
        (start[4], start[7]) = (held, current);
        let start = start.into_iter().flatten().map(u16::from);
        start.chain(self.head).chain(self.tail)
    }

    /// The blocks after the current one.
    pub fn queue(self) -> impl Iterator<Item = BlockType> + Clone + use<'a> {
        self.head.into_iter().chain(self.tail).map_while(kind_of)
    }

    /// Makes sure that there is a current block. If none is left, gives the text after the `;`.
    pub fn tidied(mut self) -> Result<Self, Units<'a>> {
        if self.current.is_none() {
            self.current = self.held.take().or_else(|| self.pop());
        }
        self.current.map(|_| self).ok_or(self.tail)
    }

    /// Takes out a block that has locked, by way of the hold slot if need be. A block that the
    /// player could not have had changes nothing.
    pub fn play(&mut self, kind: BlockType) {
        let kind = Some(kind);
        if kind != self.current {
            if self.held.is_none() && kind == self.head.and_then(kind_of) {
                self.pop();
            } else if kind != self.held {
                return;
            }
            self.held = self.current;
        }
        self.current = self.pop();
    }

    fn pop(&mut self) -> Option<BlockType> {
        let kind = kind_of(self.head?)?;
        self.head = self.tail.next();
        Some(kind)
    }
}
