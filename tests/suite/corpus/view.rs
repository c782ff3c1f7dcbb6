//! What a program sees, as lines of `name=value`. It uses no `Debug` text and no checksum, as those
//! may change.

use blockfall::input::{InputDriver, Session};
use blockfall::versus::{Match, Side};
use blockfall::{Action, Block, Board, Phase, Progress, Tetris};
use serde::Serialize;

pub const BUTTONS: [Action; 8] = [
    Action::MoveLeft,
    Action::MoveRight,
    Action::MoveDown,
    Action::Rotate,
    Action::RotateBack,
    Action::RotateHalf,
    Action::HardDrop,
    Action::Hold,
];

/// An older release reported less, so `seen` may have more on each line.
#[track_caller]
pub fn assert_shows(seen: &str, expected: &str) {
    assert_eq!(seen.lines().count(), expected.lines().count());
    for (seen, expected) in seen.lines().zip(expected.lines()) {
        for fact in expected.split(' ') {
            let is_seen = seen.split(' ').any(|found| found == fact);
            assert!(is_seen, "expected {fact} in\n{seen}");
        }
    }
}

pub fn of_game<R>(game: &Tetris<R>) -> String {
    let field = game.to_string().replace('\n', "");
    let board = game.board().to_string();
    let hidden_rows = game.rules().size().hidden_rows().into();
    let hidden = String::from_iter(board.lines().take(hidden_rows));
    let previews = game.previews().map(|block| block.kind.letter());
    let joins = game.cells().flat_map(|(x, y, _)| {
        let joins = game.joins(x, y);
        [joins.left, joins.right, joins.up, joins.down]
    });
    let facts = [
        ("field", picture(&field, game.width().into())),
        ("hidden", hidden.matches('#').count().to_string()),
        ("block", list(game.block().map(of_block))),
        ("previews", list(previews)),
        ("held", list(game.held().map(|kind| kind.letter()))),
        ("can_hold", game.can_hold().to_string()),
        ("score", game.score().to_string()),
        ("lines", game.lines().to_string()),
        ("level", game.level().to_string()),
        ("blocks", game.blocks_locked().to_string()),
        ("combo", list(game.combo())),
        ("pending", game.pending_garbage().to_string()),
        ("phase", of_phase(game.phase())),
        ("lock", list(game.lock_progress().map(of_progress))),
        ("clock", game.elapsed().as_nanos().to_string()),
        ("back_to_back", game.back_to_back().to_string()),
        ("attacks", attacks(game)),
        ("joins", joins.filter(|&joined| joined).count().to_string()),
    ];
    facts
        .map(|(name, value)| format!("{name}={value}"))
        .join(" ")
}

pub fn of_driver(driver: &InputDriver) -> String {
    let down = BUTTONS.iter().filter(|&&button| driver.is_held(button));
    format!("down={}", list(down.map(stored_name)))
}

pub fn of_session(session: &Session) -> String {
    format!("{} {}", of_game(&session.game), of_driver(&session.driver))
}

pub fn of_match(versus: &Match) -> String {
    let [left, right] = Side::BOTH.map(|side| {
        let player = of_session(versus.player(side));
        format!("{player} backlog={}", versus.backlog(side))
    });
    let winner = list(versus.winner().as_ref().map(stored_name));
    format!("winner={winner} over={}\n{left}\n{right}", versus.is_over())
}

pub fn of_block(block: Block) -> String {
    let (kind, state) = (block.kind.letter(), stored_name(&block.state));
    format!("{kind}:{state}:{}:{}", block.row, block.col)
}

pub fn of_board(board: &Board) -> String {
    picture(&board.to_string().replace('\n', ""), board.width().into())
}

/// The rows and the hole of each attack that waits.
pub fn attacks<R>(game: &Tetris<R>) -> String {
    let queue = game.garbage_queue();
    list(queue.map(|attack| format!("{}@{}", attack.rows(), attack.hole())))
}

/// A plain value as JSON spells it, less the quotes.
pub fn stored_name(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap().replace('"', "")
}

pub fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    match items.is_empty() {
        true => "-".into(),
        false => items.join(","),
    }
}

/// The rows from the top, each without the empty cells at its end.
fn picture(cells: &str, width: usize) -> String {
    let starts = (0..cells.len()).step_by(width);
    Vec::from_iter(starts.map(|start| cells[start..][..width].trim_end_matches('.'))).join("/")
}

fn of_phase(phase: Phase) -> String {
    match phase {
        Phase::Falling => "falling".into(),
        Phase::Clearing(_, delay) => format!("clearing:{}", of_progress(delay)),
        Phase::Entering(delay) => format!("entering:{}", of_progress(delay)),
        Phase::Countdown(delay) => format!("countdown:{}", of_progress(delay)),
        Phase::Over(cause) => format!("over:{}", stored_name(&cause)),
        _ => "unknown".into(),
    }
}

fn of_progress(progress: Progress) -> String {
    let (elapsed, total) = (progress.elapsed(), progress.total());
    format!("{}/{}", elapsed.as_nanos(), total.as_nanos())
}
