//! From bytes to calls, with arguments that are often at a limit or past it.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Duration;

use blockfall::input::{Handling, Input, InputDriver};
use blockfall::rules::FRAME;
use blockfall::search::{Evaluator, Weights};
use blockfall::*;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::call::Call;

/// Each choice has the same length, so that a change to one leaves the others as they are.
pub type Choice = [u8; 8];

/// One of 65,536 mixes of settings. Each is made once, as its tables are never freed.
pub fn settings(number: u16) -> (Rules, Handling) {
    static MADE: Mutex<BTreeMap<u16, (Rules, Handling)>> = Mutex::new(BTreeMap::new());
    *MADE.lock().unwrap().entry(number).or_insert_with(|| {
        let mut runner = TestRunner::new(Config {
            rng_seed: RngSeed::Fixed(number.into()),
            ..Config::default()
        });
        let strategy = (testing::any_rules(), testing::any_handlings());
        strategy.new_tree(&mut runner).unwrap().current()
    })
}

/// Reads one choice, for a game as it is now.
pub struct Chooser<'a> {
    bytes: std::iter::Cycle<std::array::IntoIter<u8, 8>>,
    game: &'a Tetris,
}

impl<'a> Chooser<'a> {
    pub fn new(choice: Choice, game: &'a Tetris) -> Self {
        let bytes = choice.into_iter().cycle();
        Self { bytes, game }
    }

    /// Mostly one call. Several belong together if one alone would seldom lead anywhere.
    pub fn calls(&mut self) -> Vec<Call> {
        if self.game.is_over() && self.below(3) > 0 {
            return match self.below(4) {
                0 => vec![Call::Restart],
                1 => vec![Call::Input(Input::Restart)],
                _ => vec![Call::LoadStack(String::new()), Call::Revive],
            };
        }
        match self.below(16) {
            0..7 => vec![self.recordable()],
            7 => self.clear(),
            _ => vec![self.hosts_call()],
        }
    }

    pub fn recordable(&mut self) -> Call {
        match self.below(16) {
            0..3 => Call::Wait(self.time()),
            3..5 => Call::Frame(self.buttons()),
            _ => Call::Input(self.input()),
        }
    }

    fn input(&mut self) -> Input {
        match self.below(32) {
            0..6 => Input::Tap(self.pick(Action::ALL)),
            6..13 => Input::Press(self.pick(Action::ALL)),
            13..18 => Input::Release(self.pick(Action::ALL)),
            18..25 => Input::Place(self.good_drop(), Spin::None),
            25 => Input::Place(self.block(), self.spin()),
            26..28 => Input::Garbage {
                rows: self.rows(),
                hole: self.column(),
            },
            28..31 => Input::Edit(self.edit()),
            _ => Input::Restart,
        }
    }

    pub fn hosts_call(&mut self) -> Call {
        let kind = self.pick(&BlockType::ALL);
        match self.below(42) {
            0 => Call::Press(self.pick(Action::ALL)),
            1 => Call::Release(self.pick(Action::ALL)),
            2 => {
                let driver = InputDriver::new(self.settings().1);
                Call::NewDriver(driver.with_frame_count(self.pick(&[0, 3, u32::MAX])))
            }
            3..6 => Call::Apply(self.pick(Action::ALL)),
            6..8 => Call::Update(self.time()),
            8 => Call::EndSoftDrop,
            9 => Call::Place(self.block(), self.spin()),
            10 => Call::PlaceBest(self.block()),
            11 => Call::Merge(self.block()),
            12 => Call::EraseLines,
            13 => Call::LoadStack(self.picture()),
            14 => Call::Edit(self.edit()),
            15 => Call::SetBlock(self.block()),
            16 => Call::MoveBlock(self.block()),
            17 => Call::SetHeld(self.pick(&[None, Some(kind)])),
            18 => {
                let after = self.pick(&[AfterScript::Deal, AfterScript::End, AfterScript::Wait]);
                Call::ScriptBlocks(self.kinds(kind), after)
            }
            19 => Call::PushBlocks(self.kinds(kind)),
            20 => Call::SetBag(self.kinds(kind)),
            21 => Call::SetRng(self.below(4).into()),
            22..26 => Call::SetRules(self.rules()),
            26 => Call::SetLevel(self.pick(&[0, 1, 15, 19, 20, 29, 499, 500, 998, 999, u32::MAX])),
            27 => Call::AddPoints(self.pick(&[0, 500, 999_999, u64::MAX])),
            28 => Call::SetCombo(self.pick(&[None, Some(0), Some(20), Some(u32::MAX)])),
            29 => Call::SetBackToBack(self.pick(&[0, 1, 4, u16::MAX])),
            30 => Call::QueueGarbage(self.rows(), self.column()),
            31 => Call::RaiseGarbage(self.rows(), self.column()),
            32 => Call::CancelGarbage(self.rows()),
            33 => Call::RaisePendingGarbage,
            34 => Call::End,
            35 => Call::Revive,
            36 => Call::Restart,
            37 => Call::Bot,
            38 => Call::Deliver(self.rows()),
            39 => Call::Opponent(self.pick(&[0, 150, 5000]), None),
            40 => Call::Opponent(self.pick(&[0, 60]), Some(self.time())),
            _ => Call::LoadFumen(self.pick(&FUMENS)),
        }
    }

    /// A well, an upright I at its bottom, and a drop or a wait that may lock it.
    fn clear(&mut self) -> Vec<Call> {
        let row = format!(".{}\n", "#".repeat(usize::from(self.game.width()) - 1));
        let top = i32::from(self.game.height()) - 4;
        let bar = (self.game.rules().size()).block_at(BlockType::I, BlockState::Left, 0, top);
        let lock = [
            Call::Input(Input::Place(bar, Spin::None)),
            Call::Frame(vec![Action::HardDrop]),
            Call::Wait(Duration::from_secs(1)),
        ];
        let well = row.repeat(self.pick(&[1, 2, 4, 4]));
        vec![Call::LoadStack(well), Call::SetBlock(bar), self.pick(&lock)]
    }

    pub fn below(&mut self, bound: u8) -> u8 {
        self.bytes.next().unwrap() % bound
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[usize::from(self.bytes.next().unwrap()) % options.len()].clone()
    }

    fn number(&mut self) -> u16 {
        u16::from_le_bytes([(); 2].map(|()| self.bytes.next().unwrap()))
    }

    fn settings(&mut self) -> (Rules, Handling) {
        settings(self.number())
    }

    /// Other rules altogether, mostly of the same size, or these with one setting changed.
    fn rules(&mut self) -> Rules {
        let (now, other) = (*self.game.rules(), self.settings().0);
        let words = format!("{other}");
        let words: Vec<&str> = words.split(' ').collect();
        match self.below(8) {
            0 => other,
            1..4 => other.with_size(now.size()),
            _ => format!("{now} {}", self.pick(&words))
                .parse()
                .unwrap_or(now),
        }
    }

    fn time(&mut self) -> Duration {
        let due = self.game.time_until_next().unwrap_or_default();
        match self.below(64) {
            0..20 => due,
            20..40 => FRAME * self.pick(&[0, 1, 2, 5, 10, 30]),
            40..60 => Duration::from_micros(8 * u64::from(self.number())),
            60..63 => Duration::from_secs(self.pick(&[5, 200, 4000])),
            _ => Duration::MAX,
        }
    }

    pub fn buttons(&mut self) -> Vec<Action> {
        let count = self.pick(&[0, 1, 1, 2, 3]);
        (0..count).map(|_| self.pick(Action::ALL)).collect()
    }

    fn spin(&mut self) -> Spin {
        self.pick(&[Spin::None, Spin::None, Spin::Mini, Spin::Full])
    }

    fn rows(&mut self) -> u32 {
        self.pick(&[0, 1, 1, 1, 2, 2, 3, 8, 41, u32::MAX])
    }

    /// One too far to the right, now and then.
    fn column(&mut self) -> u8 {
        self.below(self.game.width() + 1)
    }

    fn kinds(&mut self, kind: BlockType) -> Vec<BlockType> {
        let count = self.pick(&[0, 1, 1, 2, 7, 32, 33]);
        let kinds = BlockType::ALL.into_iter().cycle();
        kinds.skip(kind as usize).take(count).collect()
    }

    fn good_drop(&mut self) -> Block {
        let evaluator = Evaluator::new(self.game.board(), Weights::default());
        let best = (self.game.block()).and_then(|block| evaluator.best_drop(block.kind));
        best.map_or_else(|| self.block(), |(block, _)| block)
    }

    /// Anywhere in or around the board, on the stack, or very far away.
    fn block(&mut self) -> Block {
        let board = self.game.board();
        let other = self.pick(&BlockType::ALL);
        let falling = self.game.block().map_or(other, |block| block.kind);
        let place = self.below(16);
        let kind = [falling, other][usize::from(place % 2)];
        let row = i32::from(self.below(board.total_rows() + 3)) - 2;
        let col = i32::from(self.below(board.width() + 2)) - 1;
        let block = Block::new(kind, self.pick(&BlockState::ALL), row, col);
        match place {
            0 => Block {
                row: i32::MAX,
                ..block
            },
            1 => Block {
                col: i32::MIN,
                ..block
            },
            2..8 => block,
            _ => board.landing(Block { row: 0, ..block }).unwrap_or(block),
        }
    }

    /// In the hidden rows and just outside the board too, and with rows that are empty or full.
    fn edit(&mut self) -> Edit {
        let which = self.below(4);
        let size = self.game.rules().size();
        let y = i32::from(size.visible_rows()) - i32::from(self.below(size.total_rows() + 2));
        let full: u32 = (1 << size.width()) - 1;
        let some = u32::from(self.number()) & full;
        let cells = self.pick(&[some, some, 0, full, full - 1, full + 1]);
        match which {
            0 => Edit::RemoveRow { y },
            1 => Edit::InsertRow { y, cells },
            2 => Edit::RaiseRow { cells },
            _ => {
                let cell = self.pick(&[Cell::Empty, Cell::Garbage, Cell::Locked(BlockType::T)]);
                let x = self.column();
                Edit::SetCell { x, y, cell }
            }
        }
    }

    /// Up to the very top and past it, or malformed.
    fn picture(&mut self) -> String {
        let width = usize::from(self.game.width());
        let rows = [
            "#".repeat(width),
            format!("{:#<width$}", "."),
            format!("{:.<width$}", "TT#"),
            "?".repeat(width),
        ];
        let height = self.below(self.game.board().total_rows() + 2);
        format!("{}\n", self.pick(&rows)).repeat(height.into())
    }
}

/// An empty page, a block, a stack, and a quiz.
const FUMENS: [&str; 4] = [
    "v115@vhAAgH",
    "v115@vhAVQJ",
    "v115@9gF8DeF8DeF8DeF8NeAgH",
    "v115@vhAAgWaAFLDmClcJSAVDEHBEooRBMoAVBqHDMCzAAAA",
];
