//! The game behind the page. `page/main.js` passes in keys and time, and draws what it reads here.

#[path = "../../support/rival.rs"]
mod rival;

use std::time::Duration;

use blockfall::bot::Strength;
use blockfall::input::{Handling, Input, Session};
use blockfall::replay::{Recorder, Setup};
use blockfall::versus::{Match, Side};
use blockfall::{Action, Block, Cell, Rules, Tetris, fumen};
use rival::Rival;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Game {
    table: Table,
    comment: String,
}

#[allow(clippy::large_enum_variant, reason = "there is one")]
enum Table {
    Recorded(Recorder<String>),
    Position(Session),
    Versus(Match, Rival),
}

/// All that the page draws of one player. A cell is `.`, `#`, a type's letter or, for the ghost, that
/// letter in lower case.
#[wasm_bindgen(getter_with_clone)]
pub struct Field {
    /// From the two rows above the field, where blocks enter, to the floor.
    pub rows: Vec<String>,
    pub held: Vec<String>,
    pub previews: Vec<String>,
    pub garbage: u8,
    pub tally: String,
}

#[wasm_bindgen]
impl Game {
    /// `bot` and `position` may be empty.
    #[wasm_bindgen(constructor)]
    pub fn new(preset: &str, bot: &str, position: &str, seed: u32) -> Result<Game, JsError> {
        let (rules, handling) = match preset {
            "classic" => (Rules::CLASSIC, Handling::MODERN),
            "guideline" => (Rules::GUIDELINE, Handling::RESPONSIVE),
            "league" => (Rules::TETRA_LEAGUE, Handling::RESPONSIVE),
            "tgm" => (Rules::TGM, Handling::TGM),
            "nes" => (Rules::NES_EXACT, Handling::NES_EXACT),
            "nes-approximate" => (Rules::NES, Handling::NES),
            _ => {
                return Err(JsError::new(&format!(
                    "there are no rules named {preset:?}"
                )));
            }
        };
        let setup = Setup::new(rules, handling, seed.into());
        let (mut start, mut comment) = (setup.session(), String::new());
        if !position.is_empty() {
            let page = fumen::read(position)?.first();
            page.load_into(&mut start.game)?;
            comment = page.comment().to_string();
        }
        let table = match (named(Strength::ALL, bot), bot, position) {
            (Some(strength), ..) => Table::Versus(
                Match::new([start.clone(), start], seed.into()),
                Rival::new(strength),
            ),
            (None, "", "") => Table::Recorded(Recorder::new(setup, String::new())),
            (None, "", _) => Table::Position(start),
            (None, ..) => return Err(JsError::new(&format!("there is no bot named {bot:?}"))),
        };
        Ok(Self { table, comment })
    }

    /// `button` is the name of an [`Action`].
    pub fn set_button(&mut self, button: &str, is_down: bool) {
        let input = if is_down {
            Input::Press
        } else {
            Input::Release
        };
        match (&mut self.table, named(Action::ALL, button).map(input)) {
            (Table::Recorded(recorder), Some(input)) => _ = recorder.apply(input),
            (Table::Position(session), Some(input)) => _ = session.apply(input),
            (Table::Versus(versus, _), Some(input)) => _ = versus.apply(Side::Left, input),
            (_, None) => {}
        }
    }

    pub fn update(&mut self, microseconds: u32) {
        let elapsed = Duration::from_micros(microseconds.into());
        match &mut self.table {
            Table::Recorded(recorder) => recorder.update(elapsed),
            Table::Position(session) => session.update(elapsed),
            Table::Versus(versus, rival) => {
                versus.update(elapsed);
                rival.go_on(versus, elapsed);
            }
        }
    }

    /// The player's field, then the bot's.
    pub fn fields(&self) -> Vec<Field> {
        match &self.table {
            Table::Recorded(recorder) => vec![field(&recorder.session().game)],
            Table::Position(session) => vec![field(&session.game)],
            Table::Versus(versus, _) => Side::BOTH
                .map(|side| field(&versus.player(side).game))
                .into(),
        }
    }

    pub fn ending(&self) -> Option<String> {
        let game = match &self.table {
            Table::Recorded(recorder) => &recorder.session().game,
            Table::Position(session) => &session.game,
            Table::Versus(versus, _) if versus.winner() == Some(Side::Left) => {
                return Some("You win".into());
            }
            Table::Versus(versus, _) => return versus.is_over().then(|| "The bot wins".into()),
        };
        game.game_over().map(|cause| format!("Game over: {cause}"))
    }

    /// The fumen's comment, which is anybody's text.
    pub fn comment(&self) -> String {
        self.comment.clone()
    }

    /// The game so far, if it is played alone from an empty field.
    pub fn replay(&self) -> Option<String> {
        match &self.table {
            Table::Recorded(recorder) => recorder.clone().finish().ok(),
            _ => None,
        }
    }
}

fn named<T: Copy + std::fmt::Debug>(all: &[T], name: &str) -> Option<T> {
    (all.iter().copied()).find(|value| format!("{value:?}").eq_ignore_ascii_case(name))
}

fn field(game: &Tetris) -> Field {
    let has_ghost = game.rules().has_hard_drop();
    let letter = |cell: Option<Cell>| match cell {
        Some(Cell::Locked(kind) | Cell::Falling(kind)) => kind.letter(),
        Some(Cell::Ghost(kind)) if has_ghost => kind.letter().to_ascii_lowercase(),
        Some(Cell::Garbage) => '#',
        _ => '.',
    };
    let hidden = [1, 0].map(|above| {
        (0..game.width())
            .map(|x| letter(game.hidden_cell(x, above)))
            .collect()
    });
    let visible =
        (0..game.height()).map(|y| (0..game.width()).map(|x| letter(game.cell(x, y))).collect());
    Field {
        rows: hidden.into_iter().chain(visible).collect(),
        held: game.held_block().into_iter().flat_map(picture).collect(),
        previews: game.previews().flat_map(picture).collect(),
        garbage: game.pending_garbage().min(game.height().into()) as u8,
        tally: format!(
            "Score {}, lines {}, level {}",
            game.score(),
            game.lines(),
            game.level()
        ),
    }
}

/// The rows of a block, and an empty one under them.
fn picture(block: Block) -> impl Iterator<Item = String> {
    let letter = move |x, y| {
        if block.preview_cells().contains(&(x, y)) {
            block.kind.letter()
        } else {
            '.'
        }
    };
    (0..=block.preview_size().1).map(move |y| (0..4).map(|x| letter(x, y)).collect())
}
