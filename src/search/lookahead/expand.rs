//! From one position to all that one more lock leads to.

use super::Situation;
use super::beam::Beam;
use super::clock::{Presses, presses_to_lock, time_of, usual_time};
use super::evaluate::{Evaluate, Step, Style};
use super::node::{Code, Node, Rank};
use super::ranking::{Ranked, Ranking};
use crate::piece::{Block, BlockType};
use crate::position::Position;
use crate::rules::{Rules, Spin};
use crate::search::Placements;
use crate::search::path::{Arrival, Detail};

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
struct Piece<'a> {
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
        let is_root = parent.line.len() == 0;
        let falling = match spare {
            Some(spare) if parent.hold_is_empty && !is_root => spare.kind,
            _ => dealt.kind,
        };
        let enter = |block| parent.enter(block, &situation.rules);
        let dealt_start = if is_root { Some(dealt) } else { enter(dealt) };
        let spare_start = spare
            .filter(|spare| spare.kind != dealt.kind && !(is_root && situation.hold_is_spent))
            .and_then(enter);
        let pieces = [
            (dealt_start, false, spare.map(|spare| spare.kind)),
            (spare_start, true, Some(dealt.kind)),
        ];
        let mut count = 0;
        for (start, is_spare, keeps) in pieces {
            if let Some(start) = start {
                let mut piece = self.piece(start, is_spare, start.kind != falling, keeps);
                self.place(&mut piece);
                count += piece.count;
            }
        }
        count
    }

    fn piece(
        &self,
        start: Block,
        is_spare: bool,
        needs_hold: bool,
        keeps: Option<BlockType>,
    ) -> Piece<'a> {
        let (parent, situation) = (self.parent, self.situation);
        let depth = usize::from(parent.line.len());
        let coming = situation
            .spare_and_queue()
            .1
            .get(depth..)
            .unwrap_or_default();
        let hold_is_empty = parent.hold_is_empty && !needs_hold;
        let next = if hold_is_empty {
            situation.previews().get(depth)
        } else {
            coming.first()
        };
        Piece {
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
                ..*parent
            },
            bar: self.bar(),
            count: 0,
        }
    }

    /// Routes are searched for the falling block, and for later ones only where gravity is fast.
    fn place(&mut self, piece: &mut Piece) {
        let (situation, start) = (self.situation, piece.start);
        let (board, rules) = (self.parent.position.board(), &situation.rules);
        let is_root = self.parent.line.len() == 0;
        let Some(timing) = situation
            .timing
            .filter(|_| is_root || situation.gravity_is_fast())
        else {
            let presses = (piece.pace > 0).then(|| Presses::new(board, start, rules));
            for (block, spin) in Placements::new(board, start, rules).with_spins() {
                let presses = presses
                    .as_ref()
                    .map_or(0, |presses| presses.to(block, spin));
                self.judge(piece, block, spin, presses);
            }
            return;
        };
        let reachable = if is_root && !piece.is_spare {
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
            self.judge(piece, arrival.placement, arrival.spin, presses);
        });
    }

    #[inline(always)]
    fn judge(&mut self, piece: &mut Piece, block: Block, spin: Spin, presses: u32) {
        let (parent, rules, child) = (self.parent, &self.situation.rules, &mut piece.child);
        let Ok(outcome) = piece
            .before
            .lock_into(block, spin, rules, &mut child.position)
        else {
            return;
        };
        piece.count += 1;

        let mut clear = outcome.clear();
        if parent.garbage.risen > 0 {
            clear = clear.with_perfect_clear(false);
        }
        let (attack, clears) = (rules.attack.rows(clear), clear.lines() > 0);
        child.garbage = parent.garbage.after_lock(attack, clears, rules.garbage_cap);
        let presses = presses + u32::from(piece.needs_hold);
        let step = Step {
            position: &child.position,
            rules,
            coming: piece.coming,
            block,
            clear,
            attack,
            garbage: u32::from(child.garbage.pending) + u32::from(child.garbage.risen),
            style: piece.style,
            time: match piece.pace {
                0 => 0,
                pace => time_of(presses, block, clears, pace, rules),
            },
            usual_time: piece.usual_time,
        };
        child.reward = parent.reward.saturating_add(self.evaluation.reward(&step));
        let worth = child.reward.saturating_add(self.evaluation.value(&step));
        let code = Code::new(block, spin, piece.is_spare);
        // The lowest worth is kept for losing.
        let rank = Rank::new(worth.max(i32::MIN + 1), self.order, code);
        if rank > piece.bar {
            self.keep(piece, block, code, rank);
        }
    }

    fn keep(&mut self, piece: &mut Piece, block: Block, code: Code, rank: Rank) {
        let line = self.parent.line.then(code);
        piece.child.line = line;
        if self.survives(piece, block) {
            if rank > self.ranking.bar(&self.parent.line) {
                self.ranking.offer(Ranked { line, rank });
            }
            if rank > self.children.bar() {
                self.children.offer(&piece.child, rank);
            }
            piece.bar = self.bar();
        } else if line.len() == 1 {
            // There must be a choice even if every one loses.
            let rank = Rank::new(i32::MIN, self.order, code);
            self.ranking.offer(Ranked { line, rank });
        }
    }

    fn bar(&self) -> Rank {
        self.children.bar().min(self.ranking.bar(&self.parent.line))
    }

    fn survives(&self, piece: &Piece, block: Block) -> bool {
        let (rules, child) = (&self.situation.rules, &piece.child);
        let board = child.position.board();
        let lifted = block.moved(-i32::from(self.parent.garbage.risen), 0);
        !rules.locks_out(lifted, board)
            && child.garbage.risen <= board.stack_top()
            && child.enter(piece.next, rules).is_some()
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
