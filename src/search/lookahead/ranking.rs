//! The best line that a search has found after each first choice.

use super::Situation;
use super::node::{Choice, Line, Rank};

/// How many first choices are ranked.
const PLACES: usize = 32;

#[derive(Clone, Debug)]
pub(super) struct Ranked {
    pub line: Line,
    pub rank: Rank,
}

impl Ranked {
    const BLANK: Self = Self {
        line: Line::EMPTY,
        rank: Rank::LOWEST,
    };

    /// A line that the search has followed further comes first.
    fn standing(&self) -> (usize, Rank) {
        (self.line.len(), self.rank)
    }
}

/// The best first.
#[derive(Clone, Debug)]
pub(super) struct Ranking([Ranked; PLACES]);

impl Ranking {
    pub const EMPTY: Self = Self([Ranked::BLANK; PLACES]);

    pub fn iter(&self) -> impl Iterator<Item = &Ranked> + Clone {
        self.0.iter().take_while(|ranked| !ranked.line.is_empty())
    }

    /// The rank that a child of `parent` must beat to change the ranking.
    pub fn bar(&self, parent: &Line) -> Rank {
        let mut as_long = self.iter().take_while(|old| old.line.len() > parent.len());
        let rival = as_long.find(|old| old.line.begins_like(parent));
        rival.map_or(Rank::LOWEST, |rival| rival.rank)
    }

    /// Takes in a line, in place of a worse one that begins alike or else of the worst.
    pub fn offer(&mut self, mut carried: Ranked) {
        let first = carried.line.first().copied();
        for place in &mut self.0 {
            let is_rival = place.line.first() == first.as_ref();
            if place.standing() < carried.standing() {
                core::mem::swap(place, &mut carried);
            }
            if is_rival {
                return;
            }
        }
    }
}

/// One thing to do with the falling block, and the best line of play that was found after it.
#[derive(Clone, Copy, Debug)]
pub struct Candidate<'a> {
    choice: Choice,
    ranked: &'a Ranked,
    situation: &'a Situation,
}

impl<'a> Candidate<'a> {
    pub(super) fn new(ranked: &'a Ranked, situation: &'a Situation) -> Option<Self> {
        Some(Self {
            choice: ranked.line.choices(situation).next()?,
            ranked,
            situation,
        })
    }

    /// What to do with the falling block.
    pub const fn choice(&self) -> Choice {
        self.choice
    }

    /// The [worth](super::Evaluate) of the line, or `i32::MIN` if the choice tops out. Only scores
    /// of the same [`depth`](Self::depth) can be compared.
    pub const fn score(&self) -> i32 {
        self.ranked.rank.worth()
    }

    /// How many blocks it has looked ahead, guesses included. The search gives up on a poor choice early.
    pub fn depth(&self) -> u8 {
        self.ranked.line.len() as u8
    }

    /// The choice for each known block in turn, from the falling one. Each placement is on the board that
    /// the ones before it leave, with their lines erased and with no garbage risen.
    pub fn line(&self) -> impl Iterator<Item = Choice> + Clone + use<'a> {
        self.ranked.line.choices(self.situation)
    }
}
