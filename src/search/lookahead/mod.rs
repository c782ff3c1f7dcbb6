//! A search through the previews and hold, for a bot that attacks. It needs the `bot` feature.
//!
//! [`Lookahead`] is a beam search. It places the first block in every way, keeps the best
//! positions, places the next block on each of those, and so on to the last preview. If it knows the
//! [bag](Situation::with_bag), it goes on through blocks that the bag could deal. Two ways to
//! one position count as one. An [`Evaluate`] says which positions are best.
//!
//! It needs no [`Tetris`](crate::Tetris), so it suits an adapter for another game. To have it play one of ours, see
//! [`Opponent`](crate::bot::Opponent).
//!
//! ```
//! use blockfall::search::lookahead::{Lookahead, Situation, Slot};
//! use blockfall::{BlockType::*, Board, Rules, Spin, position::Position};
//!
//! let rules = Rules::GUIDELINE;
//! let mut board = Board::with_size(rules.size());
//! board.load_stack(
//!     "XX........
//!      X...XXXXXX
//!      XX.XXXXXXX",
//! )?;
//! let situation = Situation::new(Position::new(board), rules.spawn(T), rules)
//!     .with_previews([S, O, T].map(|kind| rules.spawn(kind)));
//!
//! let mut search = Lookahead::new([Slot::EMPTY; Slot::needed_for(5_000)]);
//! search.start(situation, 5_000);
//! while !search.think(500) {
//!     // Draw a frame.
//! }
//! assert_eq!(search.best().map(|choice| choice.spin()), Some(Spin::Full));
//! for candidate in search.candidates().take(3) {
//!     println!("{:?} scores {}", candidate.choice(), candidate.score());
//! }
//! # Ok::<(), blockfall::PictureError>(())
//! ```

mod beam;
mod clock;
mod evaluate;
mod expand;
mod heuristic;
mod node;
mod ranking;
mod situation;

use beam::Beam;
use expand::Expansion;
use node::{Garbage, Line, Node};
use ranking::Ranking;

pub use beam::Slot;
pub use evaluate::{Evaluate, Step, Style};
pub use heuristic::{Heuristic, Term};
pub use node::Choice;
pub use ranking::Candidate;
pub use situation::Situation;

/// Few blocks have fewer placements, on average over a beam, so a beam that is wider than its
/// budget over this would not be used up.
const PLACEMENTS_OF_A_BLOCK: u32 = 16;
/// With a smaller budget, width is worth more than depth.
const POSITIONS_FOR_A_GUESS: u32 = 2_000;
/// By about this depth the choice is settled, so little of the budget is kept for later ones.
const USUAL_DEPTH: u32 = 7;

/// A beam search that can be stopped and continued.
///
/// `M` is its memory: an array, a `Vec` or a `&mut` slice of [`Slot`]s. With fewer than are
/// [needed for](Slot::needed_for) the budget the search is narrower and
/// ends early, and with under two it looks at the falling block alone.
///
/// The choice depends on the situation, the budget, the evaluation and the number of slots. It is
/// the same on every target, however the thinking is sliced.
#[derive(Clone, Debug)]
pub struct Lookahead<M, E = Heuristic> {
    memory: M,
    evaluation: E,
    search: Option<Search>,
}

impl<M: AsMut<[Slot]>> Lookahead<M> {
    /// A search with the default evaluation and nothing to think about yet.
    pub const fn new(memory: M) -> Self {
        Self::with_evaluation(memory, Heuristic::DEFAULT)
    }
}

impl<M: AsMut<[Slot]>, E: Evaluate> Lookahead<M, E> {
    /// A search with your own evaluation.
    pub const fn with_evaluation(memory: M, evaluation: E) -> Self {
        Self {
            memory,
            evaluation,
            search: None,
        }
    }

    /// Drops what it was thinking about, and prepares to judge about `budget` positions. It can go
    /// over by the placements of two blocks, and stops early once the choice can't change.
    pub fn start(&mut self, mut situation: Situation, budget: u32) {
        if situation.style() != Style::Survival {
            situation.guess((budget / POSITIONS_FOR_A_GUESS).min(7) as usize);
        }
        self.search = Some(Search {
            situation,
            budget,
            spent: 0,
            spent_at_next_depth: 0,
            parents_expanded: 0,
            parents_width: 0,
            children_width: 0,
            ranking: Ranking::EMPTY,
            best: Line::EMPTY,
            is_done: false,
        });
    }

    /// Judges about `positions` more, and tells whether the search is over. Each call makes some
    /// progress; `u32::MAX` finishes.
    pub fn think(&mut self, positions: u32) -> bool {
        let Some(search) = &mut self.search else {
            return true;
        };
        let pause_at = search.spent.saturating_add(positions.max(1));
        while !search.is_done && (search.spent < pause_at || pause_at == u32::MAX) {
            search.advance(self.memory.as_mut(), &self.evaluation);
        }
        search.is_done
    }

    /// The choice at the last depth that is complete. `None` before the first
    /// [`think`](Self::think), or if the falling block does not fit.
    pub fn best(&self) -> Option<Choice> {
        self.line().next()
    }

    /// The line of play that [`best`](Self::best) begins, for a hint: see [`Candidate::line`].
    pub fn line(&self) -> impl Iterator<Item = Choice> + Clone {
        (self.search.iter()).flat_map(|search| search.best.choices(&search.situation))
    }

    /// Up to 32 things to do with the falling block, the best first: by the depth to which the
    /// search has followed them, and then by score. Once it is over, the first is [`best`](Self::best).
    pub fn candidates(&self) -> impl Iterator<Item = Candidate<'_>> + Clone {
        self.search.iter().flat_map(|search| {
            let ranking = search.ranking.iter();
            ranking.filter_map(|ranked| Candidate::new(ranked, &search.situation))
        })
    }

    pub(crate) fn forget(&mut self) {
        self.search = None;
    }

    pub(crate) fn situation(&self) -> Option<&Situation> {
        self.search.as_ref().map(|search| &search.situation)
    }

    /// How many positions it has judged since the [start](Self::start).
    pub fn positions(&self) -> u32 {
        self.search.as_ref().map_or(0, |search| search.spent)
    }

    /// How many blocks ahead [`best`](Self::best) has looked, with the falling one and any guesses.
    pub fn depth(&self) -> u8 {
        self.search.as_ref().map_or(0, |search| search.depth())
    }
}

/// The state of one search. The two halves of the memory take turns as parents and children.
#[derive(Clone, Debug)]
struct Search {
    situation: Situation,
    budget: u32,
    spent: u32,
    spent_at_next_depth: u32,
    parents_expanded: u16,
    /// How many slots the parents and the children use.
    parents_width: usize,
    children_width: usize,
    ranking: Ranking,
    /// The best line of the last depth that is complete.
    best: Line,
    is_done: bool,
}

impl Search {
    /// How many blocks the parents have placed.
    fn depth(&self) -> u8 {
        self.best.len() as u8
    }

    /// Expands one parent, and moves on to the next depth if this one has had its share.
    fn advance(&mut self, memory: &mut [Slot], evaluation: &impl Evaluate) {
        if self.parents_expanded == 0 {
            self.begin_depth(memory);
        }
        let (mut parents, children) = self.beams(memory);
        let situation = &self.situation;
        let (first_spare, queue) = situation.spare_and_queue();
        let root;
        let (parent, dealt, spare) = match usize::from(self.depth()).checked_sub(1) {
            None => {
                root = Self::root(situation);
                (&root, situation.block, first_spare)
            }
            Some(index) => {
                let Some((parent, &dealt)) = parents.pop_best().zip(queue.get(index)) else {
                    return self.end_depth(memory);
                };
                let held = parent.position.held();
                (parent, dealt, held.map(|kind| situation.rules.spawn(kind)))
            }
        };
        let mut expansion = Expansion {
            evaluation,
            situation,
            parent,
            order: self.parents_expanded,
            children,
            ranking: &mut self.ranking,
        };
        self.spent = self.spent.saturating_add(expansion.run(dealt, spare));
        self.parents_expanded += 1;
        if self.spent >= self.spent_at_next_depth
            || usize::from(self.parents_expanded) >= self.parents_width
        {
            self.end_depth(memory);
        }
    }

    fn root(situation: &Situation) -> Node {
        Node {
            position: situation.position,
            garbage: Garbage {
                pending: situation.pending_garbage,
                risen: 0,
            },
            hold_is_empty: situation.hold_is_empty(),
            ..Node::BLANK
        }
    }

    /// Gives this depth an equal share of what is left, and the next one a beam to match.
    fn begin_depth(&mut self, memory: &mut [Slot]) {
        let (spare, queue) = self.situation.spare_and_queue();
        let later_depths = (queue.len() as u32).saturating_sub(self.depth().into());
        let later_depths = later_depths.min(USUAL_DEPTH.saturating_sub(self.depth().into()).max(2));
        let left = self.budget.saturating_sub(self.spent);
        self.spent_at_next_depth = self.spent + left / later_depths.saturating_add(1);

        let children_of_a_parent = PLACEMENTS_OF_A_BLOCK << u32::from(spare.is_some());
        let width = (left / children_of_a_parent)
            .checked_div(later_depths)
            .map_or(0, |width| width as usize + 1);
        let room = (memory.len() / 2).min(Beam::MAX_WIDTH);
        self.parents_width = self.children_width;
        self.children_width = width.min(room);
        self.beams(memory).1.clear();
    }

    fn end_depth(&mut self, memory: &mut [Slot]) {
        // If every line loses at this depth, the choice that lasted until now stands.
        let leader = self.ranking.iter().next().map(|ranked| ranked.line.clone());
        let Some(best) = leader.filter(|line| line.len() > self.best.len()) else {
            self.is_done = true;
            return;
        };
        let (_, mut children) = self.beams(memory);
        let is_settled = children.nodes().all(|node| node.line.begins_like(&best));
        children.close();
        self.best = best;
        self.parents_expanded = 0;
        self.is_done = is_settled || self.spent >= self.budget;
    }

    /// The parents and the children.
    fn beams<'a>(&self, memory: &'a mut [Slot]) -> (Beam<'a>, Beam<'a>) {
        let (mut parents, mut children) = memory.split_at_mut(memory.len() / 2);
        if self.depth() % 2 == 1 {
            core::mem::swap(&mut parents, &mut children);
        }
        let beam = |half: &'a mut [Slot], width| Beam(half.get_mut(..width).unwrap_or_default());
        let parents = beam(parents, self.parents_width);
        (parents, beam(children, self.children_width))
    }
}
