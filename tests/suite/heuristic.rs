//! Each term of the attacking bot's evaluation, against a count that goes cell by cell.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use blockfall::BlockType::{I, O, T};
use blockfall::bot::Opponent;
use blockfall::rules::*;
use blockfall::search::lookahead::*;
use blockfall::*;

use crate::support::*;

type Counts = HashMap<Term, i32>;

fn add(counts: &mut Counts, term: Term, count: impl Into<i32>) {
    *counts.entry(term).or_default() += count.into();
}

/// A board of ten columns, with y counting up. Walls and floor are filled.
struct Field {
    rows: Vec<u32>,
    heights: Vec<i32>,
}

impl Field {
    fn of(board: &Board) -> Self {
        let rows: Vec<_> = board.rows_from_floor().collect();
        let height = |x: u32| rows.iter().rposition(|row| row >> x & 1 == 1);
        let heights = (0..10).map(|x| height(x).map_or(0, |y| y as i32 + 1));
        Self {
            heights: heights.collect(),
            rows,
        }
    }

    fn is_filled(&self, x: i32, y: i32) -> bool {
        let row = self.rows.get(y as usize);
        !(0..10).contains(&x) || y < 0 || row.is_some_and(|row| row >> x & 1 == 1)
    }

    fn is_open(&self, x: i32, y: i32) -> bool {
        (self.heights.get(x as usize)).is_some_and(|&height| y >= height)
    }

    fn is_hole(&self, x: i32, y: i32) -> bool {
        !self.is_filled(x, y) && !self.is_open(x, y)
    }

    fn top(&self) -> i32 {
        *self.heights.iter().max().unwrap()
    }
}

fn count_holes(field: &Field, counts: &mut Counts) {
    for y in 0..field.top() {
        let changes = (0..=10).filter(|&x| field.is_filled(x - 1, y) != field.is_filled(x, y));
        add(counts, Term::RowTransitions, changes.count() as i32 - 2);
        let has_hole = (0..10).any(|x| field.is_hole(x, y));
        add(counts, Term::RowsWithHoles, has_hole);
        for x in 0..10 {
            if field.is_hole(x, y) {
                let is_by_the_sky = field.is_open(x - 1, y) || field.is_open(x + 1, y);
                add(counts, Term::Holes, 1);
                add(counts, Term::Overhangs, is_by_the_sky);
                add(counts, Term::Roofs, field.is_filled(x, y + 1));
            } else if field.is_filled(x, y) {
                add(counts, Term::Cover, (0..y).any(|y| field.is_hole(x, y)));
            }
        }
    }
    // Full rows have fewer than an empty one.
    (counts.entry(Term::RowTransitions)).and_modify(|count| *count = (*count).max(0));
}

fn count_surface(field: &Field, counts: &mut Counts) {
    let rim = |heights: &[i32], x: usize| {
        let neighbours = [x.wrapping_sub(1), x + 1].map(|x| heights.get(x));
        *neighbours.into_iter().flatten().min().unwrap()
    };
    let mut heights = field.heights.clone();
    let well = (0..10).min_by_key(|&x| heights[x]).unwrap();
    let floor = heights[well];
    heights[well] = rim(&heights, well);
    let is_ready = |&y: &i32| (0..10).all(|x| x == well as i32 || field.is_filled(x, y));
    let ready_rows = (floor..floor + 4).take_while(is_ready).count() as i32;
    add(counts, Term::WellRows, ready_rows);
    add(counts, Term::FourReady, ready_rows == 4);
    add(counts, Term::WellAtWall, well == 0 || well == 9);
    add(counts, Term::WellNearWall, well == 1 || well == 8);
    add(counts, Term::WellDepth, (heights[well] - floor).min(8));
    for step in heights.windows(2).map(|pair| (pair[0] - pair[1]).abs()) {
        add(counts, Term::Bumpiness, step);
        add(counts, Term::Steps, step >= 1);
        add(counts, Term::HighSteps, step >= 2);
        add(counts, Term::Cliffs, step >= 3);
    }
    for depth in (0..10).map(|x| rim(&heights, x) - heights[x]) {
        add(counts, Term::Pits, depth >= 2);
        add(counts, Term::DeepPits, depth >= 3);
    }
}

/// Whether it is a slot or only a notch, the lines that a T there clears, and that T.
fn best_place(board: &Board) -> Option<(bool, i32, Block)> {
    let (field, mut places) = (Field::of(board), Vec::new());
    let mut offer = |is_slot, state, x, y| {
        let (block, mut after) = (block_at(Size::GUIDELINE, T, state, x, y), *board);
        after.merge(block).unwrap();
        places.push((is_slot, after.full_rows().count() as i32, block));
    };
    for (x, y) in (0..10).flat_map(|x| (1..=field.top()).map(move |y| (x, y))) {
        let filled = |right, up| field.is_filled(x + right, y + up);
        let open = |right| field.is_open(x + right, y);
        if filled(0, 0) || filled(0, -1) || !filled(-1, -1) || !filled(1, -1) {
            continue;
        }
        if open(-1) && open(0) && open(1) {
            offer(false, TWO, x - 1, y - 1);
        }
        for (side, state, left) in [(1, R, x), (-1, L, x - 1)] {
            if open(0) && open(side) && !filled(-side, 0) && filled(-side, 1) {
                offer(true, TWO, x - 1, y - 1);
            }
            let has_a_way_in = filled(0, 1) && open(side) && open(2 * side);
            let has_room = !filled(0, -2) && !filled(0, -3) && !filled(side, -2);
            let holds_it = filled(-side, -3) && (filled(side, -3) || filled(0, -4));
            if has_a_way_in && has_room && holds_it {
                offer(true, state, left, y - 3);
            }
        }
    }
    places.into_iter().max()
}

/// Returns the board with a T in each slot.
fn count_slots(step: &Step, counts: &mut Counts) -> Board {
    let mut board = *step.position().board();
    for is_second in [false, true] {
        let Some((is_slot, lines, block)) = best_place(&board) else {
            break;
        };
        if !is_slot {
            add(counts, Term::Notch, 1);
            add(counts, Term::NotchLines, lines);
            break;
        }
        if is_second {
            add(counts, Term::SecondSlot, 1);
        } else if step.position().held() != Some(T) {
            let in_sight = step.coming().iter().position(|block| block.kind == T);
            let wait = in_sight.unwrap_or(step.coming().len() + 3);
            add(counts, Term::SlotWait, wait.min(6) as i32);
        }
        board.merge(block).unwrap();
        if lines < 2 {
            add(counts, Term::UnfinishedDouble, block.state == TWO);
            add(counts, Term::UnfinishedTriple, block.state != TWO);
            add(counts, Term::UnfinishedLines, lines);
            break;
        }
        add(counts, Term::ReadyDouble, lines == 2);
        add(counts, Term::ReadyTriple, lines == 3);
        board.erase_lines();
    }
    board
}

fn plain_counts(step: &Step) -> Counts {
    let (clear, position, rules) = (step.clear(), step.position(), step.rules());
    let (attack, lines) = (step.attack() as i32, clear.lines() as i32);
    let (garbage, height) = (step.garbage() as i32, Field::of(position.board()).top());
    let (chain, has_spins) = (position.back_to_back(), rules.spins() != SpinRule::Off);
    let has_surge = *rules == Rules::TETRA_LEAGUE && chain > 4;
    let surge = if has_surge { chain - 1 } else { 0 };
    let is_well_used = clear.spin() == Spin::Full && lines >= 2;
    let is_plain = (1..4).contains(&lines) && clear.spin() == Spin::None;
    let is_wasted = has_spins && step.block().kind == T && !is_well_used;
    let mut counts = Counts::from([
        (Term::Attack, attack),
        (Term::EarlyAttack, attack * step.coming().len() as i32),
        (Term::Lines, lines),
        (Term::PlainClear, is_plain.into()),
        (Term::PerfectClear, (height == 0).into()),
        (Term::WastedT, is_wasted.into()),
        (Term::BackToBack, (chain > 0).into()),
        (Term::Surge, surge.into()),
        (
            Term::Combo,
            position.combo().map_or(0, |count| count as i32 + 1),
        ),
        (Term::HeldT, (position.held() == Some(T)).into()),
        (Term::HeldI, (position.held() == Some(I)).into()),
        (Term::Garbage, garbage),
        (Term::Height, height),
        (Term::HighStack, (height + garbage - 10).max(0).pow(2)),
        (Term::Danger, (height + garbage - 15).max(0).pow(2)),
    ]);
    let field = Field::of(&if has_spins {
        count_slots(step, &mut counts)
    } else {
        *position.board()
    });
    count_holes(&field, &mut counts);
    count_surface(&field, &mut counts);
    counts
}

/// Checks every position that a search judges, and notes which terms turned up.
struct Audit<'a>(&'a RefCell<HashSet<Term>>);

impl Evaluate for Audit<'_> {
    fn reward(&self, step: &Step) -> i32 {
        Heuristic::DEFAULT.reward(step)
    }

    fn value(&self, step: &Step) -> i32 {
        let without = |heuristic: Heuristic, &term| heuristic.with_weight(term, 0);
        let (blind, counts) = (
            Style::Attack
                .terms()
                .iter()
                .fold(Heuristic::DEFAULT, without),
            plain_counts(step),
        );
        for &term in Style::Attack.terms() {
            let alone = blind.with_weight(term, 1);
            let count = alone.reward(step) + alone.value(step);
            let expected = counts.get(&term).copied().unwrap_or(0);
            assert_eq!(count, expected, "{term:?} of {:?}", step.position());
            self.0.borrow_mut().extend((count > 0).then_some(term));
        }
        Heuristic::DEFAULT.value(step)
    }
}

#[test]
fn each_term_counts_what_its_docs_say() {
    let built = [
        "########../########..",
        "#########./#########./#########./#########.",
        "##......../#...######/##.#######/#...######/##.#######",
        "##......../#........./#.########/#..#######/#.########",
        "........##/.........#/########.#/#######..#/########.#",
        "##......../#........./#.###..###/#..####.##/#..#######",
    ];
    let random = samples(
        testing::boards_of(Size::GUIDELINE, 13),
        config(24).cases as usize,
    );
    let stacks =
        (built.iter().map(|stack| stack.to_string())).chain(random.iter().map(Board::to_string));
    let (seen, no_spins) = (
        RefCell::default(),
        Rules::GUIDELINE.with_spins(SpinRule::Off),
    );
    for (index, stack) in (0..).zip(stacks) {
        let rules = [Rules::GUIDELINE, Rules::TETRA_LEAGUE, no_spins][index as usize % 7 / 3];
        let mut game = game(rules, &stack);
        let kinds = [O, I, T, BlockType::S];
        game.script_blocks(&kinds[..1 + index as usize % 4], AfterScript::Deal)
            .unwrap();
        game.set_back_to_back(index % 8);
        game.queue_garbage((index % 3).into(), 0).unwrap();
        Opponent::with_evaluation([Slot::EMPTY; 4], 200, Audit(&seen)).think(&game, u32::MAX);
    }
    let seen = seen.into_inner();
    let unseen: Vec<_> = Style::Attack
        .terms()
        .iter()
        .filter(|term| !seen.contains(term))
        .collect();
    assert!(unseen.is_empty(), "{unseen:?}");
}

#[test]
fn the_terms_of_the_timed_styles_count_what_their_docs_say() {
    struct TimedAudit<'a>(&'a RefCell<HashSet<Term>>);
    impl Evaluate for TimedAudit<'_> {
        fn reward(&self, step: &Step) -> i32 {
            let (board, style) = (step.position().board(), step.style());
            let Field { heights, .. } = Field::of(board);
            // Four presses of 50 ms, and a sixth of the clear delay.
            let time = (32 * step.time().as_millis() / 300) as i32;
            let over_half = (heights.iter().max().unwrap() + step.garbage() as i32 - 10).max(0);
            let climbs =
                (0..4).flat_map(|x| [heights[x] - heights[x + 1], heights[9 - x] - heights[8 - x]]);
            let uphill = climbs.map(|climb| climb.max(0)).sum();
            let bottom = cells_of(board, step.block())
                .map(|(_, y)| y)
                .into_iter()
                .min();
            let middle = (heights[3..7].iter().max().unwrap() + step.garbage() as i32 - 10).max(0);
            let clear = step.clear();
            let follows_a_clear = step.position().combo() > Some(0);
            let without = |heuristic: Heuristic, &term| heuristic.with_weight(term, 0);
            let blind = Style::Survival
                .terms()
                .iter()
                .fold(Heuristic::DEFAULT, without);
            for (term, expected) in [
                (Term::Time, time),
                (Term::Exposure, time * over_half / 8),
                (Term::LandingHeight, bottom.unwrap()),
                (
                    Term::ComboAttack,
                    i32::from(follows_a_clear) * step.attack() as i32,
                ),
                (
                    Term::SpinSingle,
                    (clear.lines() == 1 && clear.spin() != Spin::None).into(),
                ),
                (Term::Floor, *heights.iter().min().unwrap()),
                (Term::HighMiddle, middle * middle),
                (
                    Term::Uphill,
                    if style == Style::Survival { uphill } else { 0 },
                ),
            ] {
                let alone = blind.with_weight_in(style, term, 1);
                assert_eq!(alone.reward(step) + alone.value(step), expected, "{term:?}");
                assert!(expected == 0 || style.terms().contains(&term));
                assert_eq!((alone.weight_in(style, term), alone.weight(term)), (1, 0));
                self.0.borrow_mut().extend((expected > 0).then_some(term));
            }
            0
        }

        fn value(&self, _: &Step) -> i32 {
            0
        }
    }
    let seen = RefCell::default();
    for (board, level) in samples(testing::boards_of(Size::GUIDELINE, 13), 8)
        .iter()
        .zip([1, 20].repeat(4))
    {
        let rules = Rules::GUIDELINE
            .with_start_level(level)
            .with_clear_delay(ms(600));
        let mut game = game(rules.unwrap(), &board.to_string());
        game.queue_garbage(4, 0).unwrap();
        let bot = Opponent::with_evaluation([Slot::EMPTY; 4], 200, TimedAudit(&seen));
        bot.with_pace(ms(50)).think(&game, u32::MAX);
    }
    // In a combo, a T can spin for a single.
    let rules = Rules::GUIDELINE.with_clear_delay(ms(600)).unwrap();
    let mut board = Board::with_size(rules.size());
    board
        .load_stack("##........\n#...#####.\n##.#######")
        .unwrap();
    let position = position::Position::new(board).with_combo(Some(0));
    let situation = Situation::new(position, rules.spawn(BlockType::T), rules);
    let mut search = Lookahead::with_evaluation([], TimedAudit(&seen));
    search.start(situation.with_pace(ms(50)), 1);
    search.think(u32::MAX);
    assert_eq!(
        Style::Attack.terms().len() + seen.borrow().len(),
        Style::Survival.terms().len()
    );
}
