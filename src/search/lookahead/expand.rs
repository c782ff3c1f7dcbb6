//! From one position to all that one more lock leads to.

use super::Situation;
use super::beam::Beam;
use super::clock::{Presses, presses_to_lock, time_of, usual_time};
use super::evaluate::{Evaluate, Step, Style};
use super::node::{LockCode, Node, Rank};
use super::ranking::{Ranked, Ranking};
use crate::position::Position;
use crate::search::Placements;
use crate::search::path::{Arrival, Detail};
use crate::{Block, BlockType, Rules, Spin};

/// One parent, and where its children go.
pub(super) struct Expansion<'a, E> {
    pub evaluation: &'a E,
    pub situation: &'a Situation,
    pub parent: &'a Node,
    /// The parent's place in its beam.
    pub order: u16,
    pub children: Beam<'a>,
    pub ranking: &'a mut Ranking,
}

/// A block that the parent can place, and what is the same for all its placements.
struct BlockToPlace<'a> {
    start: Block,
    is_spare: bool,
    needs_hold: bool,
    /// The parent's position, with the other block in hold.
    before: Position,
    /// The blocks that are dealt later.
    coming: &'a [Block],
    /// The block that must have room to enter after the lock.
    next: Block,
    style: Style,
    pace: u64,
    usual_time: u64,
    /// Where each child is built.
    child: Node,
    /// The rank that a child must beat to matter.
    bar: Rank,
    count: u32,
}

impl<'a, E: Evaluate> Expansion<'a, E> {
    /// Judges every lock of the dealt block and of the spare, and returns how many there are.
    pub fn run(&mut self, dealt: Block, spare: Option<Block>) -> u32 {
        let (parent, situation) = (self.parent, self.situation);
        let is_root = parent.line.is_empty();
        let falling = match spare {
            Some(spare) if parent.hold_is_empty && !is_root => spare.kind,
            _ => dealt.kind,
        };
        let enter = |block| parent.enter(block, &situation.rules);
        let dealt_start = if is_root { Some(dealt) } else { enter(dealt) };
        let spare_start = spare
            .filter(|spare| spare.kind != dealt.kind && !(is_root && situation.hold_is_spent))
            .and_then(enter);
        let blocks = [
            (dealt_start, false, spare.map(|spare| spare.kind)),
            (spare_start, true, Some(dealt.kind)),
        ];
        let mut count = 0;
        for (start, is_spare, keeps) in blocks {
            if let Some(start) = start {
                let mut placing = self.prepare(start, is_spare, start.kind != falling, keeps);
                self.place(&mut placing);
                count += placing.count;
            }
        }
        count
    }

    fn prepare(
        &self,
        start: Block,
        is_spare: bool,
        needs_hold: bool,
        keeps: Option<BlockType>,
    ) -> BlockToPlace<'a> {
        let (parent, situation) = (self.parent, self.situation);
        let depth = parent.line.len();
        let (_, queue) = situation.spare_and_queue();
        let coming = queue.get(depth..).unwrap_or_default();
        let hold_is_empty = parent.hold_is_empty && !needs_hold;
        let next = if hold_is_empty {
            situation.previews.get(depth)
        } else {
            coming.first()
        };
        BlockToPlace {
            start,
            is_spare,
            needs_hold,
            before: parent.position.with_held(keeps),
            coming,
            // Past the previews any block may come. A T's cells are those that most others share.
            next: next.copied().unwrap_or(situation.rules.spawn(BlockType::T)),
            style: situation.style(),
            pace: situation.pace(),
            usual_time: usual_time(start, situation.pace(), &situation.rules),
            child: Node {
                hold_is_empty,
                ..parent.clone()
            },
            bar: self.bar(),
            count: 0,
        }
    }

    /// Routes are searched for the falling block, and for later ones only where gravity is fast.
    fn place(&mut self, placing: &mut BlockToPlace) {
        let (situation, start) = (self.situation, placing.start);
        let (board, rules) = (self.parent.position.board(), &situation.rules);
        let is_root = self.parent.line.is_empty();
        let needs_routes = is_root || situation.gravity_is_fast();
        let Some(timing) = situation.timing.filter(|_| needs_routes) else {
            let presses = (placing.pace > 0).then(|| Presses::new(board, start, rules));
            for (block, spin) in Placements::new(board, start, rules).with_spins() {
                let presses = presses.as_ref().map_or(0, |all| all.to(block, spin));
                self.judge(placing, block, spin, presses);
            }
            return;
        };
        let reachable = if is_root && !placing.is_spare {
            timing.falling(board, rules)
        } else {
            timing.entering(start, board, rules)
        };
        let detail = if is_root {
            Detail::Positions
        } else {
            Detail::Columns
        };
        reachable.for_each_arrival(detail, |arrival: Arrival| {
            let presses =
                u32::from(arrival.steps) + presses_to_lock(arrival.rows_to_drop.into(), rules);
            self.judge(placing, arrival.placement, arrival.spin, presses);
        });
    }

    #[inline(always)]
    fn judge(&mut self, placing: &mut BlockToPlace, block: Block, spin: Spin, presses: u32) {
        let (parent, rules, child) = (self.parent, &self.situation.rules, &mut placing.child);
        let locked = (placing.before).lock_into(block, spin, rules, &mut child.position);
        let Ok(outcome) = locked else {
            return;
        };
        placing.count += 1;

        let mut clear = outcome.clear();
        if parent.garbage.risen > 0 {
            clear = clear.with_perfect_clear(false);
        }
        let (attack, clears) = (rules.attack.rows(clear), clear.lines() > 0);
        child.garbage = parent.garbage.after_lock(attack, clears, rules.garbage_cap);
        let presses = presses + u32::from(placing.needs_hold);
        let step = Step {
            position: &child.position,
            rules,
            coming: placing.coming,
            block,
            clear,
            attack,
            garbage: u32::from(child.garbage.pending) + u32::from(child.garbage.risen),
            style: placing.style,
            time: match placing.pace {
                0 => 0,
                pace => time_of(presses, block, clears, pace, rules),
            },
            usual_time: placing.usual_time,
        };
        child.reward = parent.reward.saturating_add(self.evaluation.reward(&step));
        let worth = child.reward.saturating_add(self.evaluation.value(&step));
        let code = LockCode::new(block, spin, placing.is_spare);
        // The lowest worth is kept for losing.
        let rank = Rank::new(worth.max(i32::MIN + 1), self.order, code);
        if rank > placing.bar {
            self.keep(placing, block, code, rank);
        }
    }

    fn keep(&mut self, placing: &mut BlockToPlace, block: Block, code: LockCode, rank: Rank) {
        let line = self.parent.line.then(code);
        placing.child.line = line.clone();
        if self.survives(placing, block) {
            if rank > self.ranking.bar(&self.parent.line) {
                self.ranking.offer(Ranked { line, rank });
            }
            if rank > self.children.bar() {
                self.children.offer(&placing.child, rank);
            }
            placing.bar = self.bar();
        } else if line.len() == 1 {
            // There must be a choice even if every one loses.
            let rank = Rank::new(i32::MIN, self.order, code);
            self.ranking.offer(Ranked { line, rank });
        }
    }

    fn bar(&self) -> Rank {
        self.children.bar().min(self.ranking.bar(&self.parent.line))
    }

    fn survives(&self, placing: &BlockToPlace, block: Block) -> bool {
        let (rules, child) = (&self.situation.rules, &placing.child);
        let board = child.position.board();
        let lifted = block.moved(-i32::from(self.parent.garbage.risen), 0);
        !rules.locks_out(lifted, board)
            && child.garbage.risen <= board.stack_top()
            && child.enter(placing.next, rules).is_some()
    }
}

impl Node {
    /// Where a block starts to fall. Risen garbage has lifted the stack, so it starts that much
    /// lower on the board.
    fn enter(&self, block: Block, rules: &Rules) -> Option<Block> {
        let lowered = block.moved(self.garbage.risen.into(), 0);
        self.position.enter(lowered, rules)
    }
}
