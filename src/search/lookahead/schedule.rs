//! Which position is expanded next, and how the budget is shared among the depths.

use super::beam::{Beam, Slot};
use super::expand::{Candidate, Expansion};
use super::node::{Choice, Garbage, Node, Rank};
use super::{Evaluate, Heuristic, Situation};

/// Few blocks have fewer placements, on average over a beam, so a beam that is wider than its
/// budget over this would not be used up.
const PLACEMENTS_OF_A_BLOCK: u32 = 16;

/// A beam search that can be stopped and continued. See the [module](super) for an example.
///
/// `M` is its memory: an array, a `Vec` or a `&mut` slice of [`Slot`]s. One slot for each 80
/// positions of the budget is plenty under Guideline rules. With fewer the search is narrower and
/// ends early, and with under two it looks at the falling block alone.
///
/// The choice depends on the situation, the budget, the evaluation and the number of slots. It is
/// the same on every target, however the thinking is sliced.
#[derive(Clone, Debug)]
pub struct Lookahead<M, E = Heuristic> {
    memory: M,
    evaluation: E,
    run: Option<Run>,
}

impl<M: AsMut<[Slot]>> Lookahead<M> {
    /// A search with the default evaluation and nothing to think about yet.
    #[must_use]
    pub const fn new(memory: M) -> Self {
        Self::with_evaluation(memory, Heuristic::DEFAULT)
    }
}

impl<M: AsMut<[Slot]>, E: Evaluate> Lookahead<M, E> {
    /// A search with your own evaluation.
    #[must_use]
    pub const fn with_evaluation(memory: M, evaluation: E) -> Self {
        Self {
            memory,
            evaluation,
            run: None,
        }
    }

    /// Drops what it was thinking about, and prepares to judge about `budget` positions. It can go
    /// over by the placements of two blocks, and stops early once the choice can't change.
    pub fn start(&mut self, situation: Situation, budget: u32) {
        self.run = Some(Run {
            situation,
            budget,
            spent: 0,
            spent_at_next_depth: 0,
            depth: 0,
            parents_expanded: 0,
            widths: [0; 2],
            leader: None,
            best: None,
            is_done: false,
        });
    }

    /// Judges about `positions` more, and tells whether the search is over. Each call makes some
    /// progress; `u32::MAX` finishes.
    pub fn think(&mut self, positions: u32) -> bool {
        let Some(run) = &mut self.run else {
            return true;
        };
        let pause_at = run.spent.saturating_add(positions.max(1));
        while !run.is_done && (run.spent < pause_at || pause_at == u32::MAX) {
            run.advance(self.memory.as_mut(), &self.evaluation);
        }
        run.is_done
    }

    /// The choice at the last depth that is complete. `None` before the first
    /// [`think`](Self::think), or if the falling block does not fit.
    #[must_use]
    pub fn best(&self) -> Option<Choice> {
        self.run.as_ref()?.best
    }

    pub(crate) fn situation(&self) -> Option<&Situation> {
        self.run.as_ref().map(|run| &run.situation)
    }

    /// How many positions it has judged since the [start](Self::start).
    #[must_use]
    pub fn positions(&self) -> u32 {
        self.run.as_ref().map_or(0, |run| run.spent)
    }

    /// How many blocks ahead [`best`](Self::best) has looked, the falling one included.
    #[must_use]
    pub fn depth(&self) -> u8 {
        self.run.as_ref().map_or(0, |run| run.depth)
    }
}

/// The state of one search. The two halves of the memory take turns as parents and children.
#[derive(Clone, Debug)]
struct Run {
    situation: Situation,
    budget: u32,
    spent: u32,
    spent_at_next_depth: u32,
    /// How many blocks the parents have placed.
    depth: u8,
    parents_expanded: u16,
    /// How many slots the parents and the children use.
    widths: [usize; 2],
    leader: Option<(Rank, Choice)>,
    best: Option<Choice>,
    is_done: bool,
}

impl Run {
    /// Expands one parent, and moves on to the next depth if this one has had its share.
    fn advance(&mut self, memory: &mut [Slot], evaluation: &impl Evaluate) {
        if self.parents_expanded == 0 {
            self.begin_depth(memory);
        }
        let (mut parents, children) = self.beams(memory);
        let situation = &self.situation;
        let (spare, queue) = situation.spare_and_queue();
        let root;
        let (parent, current, spare) = match usize::from(self.depth).checked_sub(1) {
            None => {
                root = Self::root(situation);
                (Some(&root), Some(situation.block), spare)
            }
            Some(index) => {
                let parent = parents.pop_best();
                let current = parent.zip(queue.get(index));
                let held = parent.and_then(|parent| parent.position.held());
                (
                    parent,
                    current.and_then(|(parent, &block)| parent.enter(block, &situation.rules)),
                    held.map(|kind| situation.rules.spawn(kind)),
                )
            }
        };
        let (Some(parent), Some(current)) = (parent, current) else {
            return self.end_depth(memory);
        };

        let is_first = self.depth == 0;
        let mut expansion = Expansion {
            evaluation,
            rules: &situation.rules,
            coming: queue.get(self.depth.into()..).unwrap_or_default(),
            is_first,
            children,
            leader: &mut self.leader,
        };
        let as_dealt = Candidate {
            start: current,
            holds_first: false,
            keeps: spare.map(|block| block.kind),
        };
        let swapped = spare
            .filter(|spare| spare.kind != current.kind && !(is_first && situation.hold_is_spent))
            .and_then(|spare| parent.enter(spare, &situation.rules))
            .map(|start| Candidate {
                start,
                holds_first: true,
                keeps: Some(current.kind),
            });
        for candidate in [Some(as_dealt), swapped].into_iter().flatten() {
            let count = expansion.place(parent, self.parents_expanded, candidate);
            self.spent = self.spent.saturating_add(count);
        }
        self.parents_expanded += 1;
        if self.spent >= self.spent_at_next_depth
            || usize::from(self.parents_expanded) >= self.widths[0]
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
            ..Node::BLANK
        }
    }

    /// Gives this depth an equal share of what is left, and the next one a beam to match.
    fn begin_depth(&mut self, memory: &mut [Slot]) {
        let (spare, queue) = self.situation.spare_and_queue();
        let later_depths = (queue.len() as u32).saturating_sub(self.depth.into());
        let left = self.budget.saturating_sub(self.spent);
        self.spent_at_next_depth = self.spent + left / later_depths.saturating_add(1);

        let children_of_a_parent = PLACEMENTS_OF_A_BLOCK << u32::from(spare.is_some());
        let width = (left / children_of_a_parent)
            .checked_div(later_depths)
            .map_or(0, |width| width as usize + 1);
        let room = (memory.len() / 2).min(Beam::MAX_WIDTH);
        self.widths = [self.widths[1], width.min(room)];
        self.beams(memory).1.clear();
    }

    fn end_depth(&mut self, memory: &mut [Slot]) {
        // If every line loses at this depth, the choice that lasted until now stands.
        let Some((_, choice)) = self.leader.take() else {
            self.is_done = true;
            return;
        };
        let (_, mut children) = self.beams(memory);
        let is_settled = children.nodes().all(|node| node.first == choice);
        children.close();
        self.best = Some(choice);
        self.depth += 1;
        self.parents_expanded = 0;
        self.is_done = is_settled || self.spent >= self.budget;
    }

    /// The parents and the children.
    fn beams<'a>(&self, memory: &'a mut [Slot]) -> (Beam<'a>, Beam<'a>) {
        let (mut parents, mut children) = memory.split_at_mut(memory.len() / 2);
        if self.depth % 2 == 1 {
            (parents, children) = (children, parents);
        }
        let beam = |half: &'a mut [Slot], width| Beam(half.get_mut(..width).unwrap_or_default());
        (
            beam(parents, self.widths[0]),
            beam(children, self.widths[1]),
        )
    }
}
