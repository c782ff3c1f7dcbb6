//! From one position to all that one more lock leads to.

use super::beam::Beam;
use super::evaluate::{Evaluate, Step};
use super::node::{Choice, Node, Rank};
use crate::piece::{Block, BlockType};
use crate::rules::Rules;
use crate::search::Placements;

/// The work of one depth: what is the same for all its parents, and where their children go.
pub(super) struct Expansion<'a, E> {
    pub evaluation: &'a E,
    pub rules: &'a Rules,
    /// The blocks after this depth's.
    pub coming: &'a [Block],
    /// Whether these are the first locks of their lines.
    pub is_first: bool,
    pub children: Beam<'a>,
    /// The best child so far, and how its line began.
    pub leader: &'a mut Option<(Rank, Choice)>,
}

/// A block that a parent can place.
pub(super) struct Candidate {
    pub start: Block,
    pub holds_first: bool,
    /// What is in hold afterwards.
    pub keeps: Option<BlockType>,
}

impl<E: Evaluate> Expansion<'_, E> {
    /// Judges every lock of the candidate, and returns how many there are. `order` is the parent's
    /// place in its beam.
    pub fn place(&mut self, parent: &Node, order: u16, candidate: Candidate) -> u32 {
        let rules = self.rules;
        let before = parent.position.with_held(candidate.keeps);
        let (mut child, mut count) = (*parent, 0);
        let mut bar = self.bar();
        for (block, spin) in Placements::new(before.board(), candidate.start, rules).with_spins() {
            let Ok(outcome) = before.lock_into(block, spin, rules, &mut child.position) else {
                continue;
            };
            count += 1;

            let mut clear = outcome.clear();
            if parent.garbage.risen > 0 {
                clear = clear.with_perfect_clear(false);
            }
            let attack = rules.attack.rows(clear);
            let garbage = (parent.garbage).after_lock(attack, clear.lines() > 0, rules.garbage_cap);
            let step = Step {
                position: &child.position,
                rules,
                coming: self.coming,
                block,
                clear,
                attack,
                garbage: u32::from(garbage.pending) + u32::from(garbage.risen),
            };
            let reward = parent.reward.saturating_add(self.evaluation.reward(&step));
            let worth = reward.saturating_add(self.evaluation.value(&step));
            let choice = Choice {
                placement: block,
                spin,
                holds_first: candidate.holds_first,
            };
            // The lowest worth is kept for losing.
            let rank = Rank::new(worth.max(i32::MIN + 1), order, choice);
            if rank <= bar {
                continue;
            }

            (child.reward, child.garbage) = (reward, garbage);
            if self.is_first {
                child.first = choice;
            }
            if self.survives(parent, block, &child) {
                self.lead(rank, child.first);
                self.children.offer(&child, rank);
                bar = self.bar();
            } else if self.is_first {
                // There must be a choice even if every one loses.
                self.lead(Rank::new(i32::MIN, order, choice), choice);
            }
        }
        count
    }

    /// The rank that a child must beat to matter.
    fn bar(&self) -> Rank {
        let to_lead = self.leader.map_or(Rank::LOWEST, |(rank, _)| rank);
        self.children.bar().min(to_lead)
    }

    fn lead(&mut self, rank: Rank, first: Choice) {
        if self.leader.is_none_or(|(best, _)| rank > best) {
            *self.leader = Some((rank, first));
        }
    }

    fn survives(&self, parent: &Node, block: Block, child: &Node) -> bool {
        let board = child.position.board();
        let lifted = block.moved(-i32::from(parent.garbage.risen), 0);
        // Past the previews any block may come. A T's cells are those that most others share.
        let next = (self.coming.first().copied()).unwrap_or(self.rules.spawn(BlockType::T));
        !self.rules.locks_out(lifted, board)
            && child.garbage.risen <= board.stack_top()
            && child.enter(next, self.rules).is_some()
    }
}

impl Node {
    /// Where a block starts to fall. Risen garbage has lifted the stack, so it starts that much
    /// lower on the board.
    pub fn enter(&self, block: Block, rules: &Rules) -> Option<Block> {
        let lowered = block.moved(self.garbage.risen.into(), 0);
        self.position.enter(lowered, rules)
    }
}
