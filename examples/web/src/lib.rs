//! The game behind the page. `page/main.js` passes in buttons and time, and draws what it reads here.

#[path = "../../support/display.rs"]
mod display;
mod field;
#[path = "../../support/rival.rs"]
mod rival;
mod settings;
#[path = "../../support/stats.rs"]
mod stats;
#[path = "../../support/table.rs"]
mod table;

use std::time::Duration;

use blockfall::input::Input;
use blockfall::replay::Setup;
use blockfall::{Action, Event, Lock, Tetris, fumen};
use field::Field;
use stats::{Presses, Stats};
use table::Table;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Game {
    table: Table,
    stats: Stats,
    comment: String,
    pages: usize,
    /// The last lock that is worth a call-out, until the page takes it.
    news: Option<Lock>,
}

/// A clear or a spin.
#[wasm_bindgen(getter_with_clone)]
pub struct News {
    pub call_outs: Vec<String>,
    /// The visible `y` of each row that it cleared.
    pub rows: Vec<u8>,
}

#[wasm_bindgen]
impl Game {
    /// `handling`, `bot` and `position` may be empty.
    #[wasm_bindgen(constructor)]
    pub fn new(
        rules: &str,
        handling: &str,
        bot: &str,
        position: &str,
        seed: u32,
    ) -> Result<Game, JsError> {
        let rules = settings::rules(rules)?;
        let setup = Setup::new(rules, settings::handling(handling, &rules)?, seed.into());
        // On its way through an address, a fumen's digit `+` may have become a space.
        let mended = position.replace(' ', "+");
        let fumen = match position {
            "" => None,
            _ => Some(fumen::read(&mended).or_else(|_| fumen::read(position))?),
        };
        let page = fumen.as_ref().map(|fumen| fumen.first());
        Ok(Self {
            table: Table::new(setup, page, settings::bot(bot)?)?,
            stats: Stats::new(Presses::Exact),
            comment: page.map(settings::readable_comment).unwrap_or_default(),
            pages: fumen.map_or(0, |fumen| fumen.page_count()),
            news: None,
        })
    }

    /// The names of the [`Action`]s that do something under these rules.
    pub fn buttons(&self) -> Vec<String> {
        (Action::ALL.iter())
            .filter(|&&button| display::is_useful(button, self.game().rules()))
            .map(|button| format!("{button:?}"))
            .collect()
    }

    /// `button` is the name of an [`Action`].
    pub fn set_button(&mut self, button: &str, is_down: bool) {
        let Some(button) = settings::named(Action::ALL, button) else {
            return;
        };
        let input = if is_down {
            self.stats.press(button, &self.table.session().game);
            Input::Press(button)
        } else {
            Input::Release(button)
        };
        (self.table).apply(input, listener(&mut self.stats, &mut self.news));
    }

    pub fn update(&mut self, microseconds: u32) {
        let elapsed = Duration::from_micros(microseconds.into());
        (self.table).update(elapsed, listener(&mut self.stats, &mut self.news));
    }

    pub fn field(&self) -> Field {
        Field::of(self.game())
    }

    pub fn rival(&self) -> Option<Field> {
        self.table.rival().map(Field::of)
    }

    /// A label and its value, with a tab between them, for each figure.
    pub fn figures(&self) -> Vec<String> {
        let figures = display::figures(self.game(), &self.stats).into_iter();
        (figures.map(|(label, value)| format!("{label}\t{value}"))).collect()
    }

    pub fn take_news(&mut self) -> Option<News> {
        self.news.take().map(|lock| News {
            call_outs: display::call_outs(&lock),
            rows: lock.rows().iter().collect(),
        })
    }

    /// A headline and lines of detail, once the game has ended.
    pub fn ending(&self) -> Option<Vec<String>> {
        let ending = self.table.ending()?;
        Some([ending, display::rates(self.game(), &self.stats)].concat())
    }

    /// The fumen's comment, which is anybody's text.
    pub fn comment(&self) -> String {
        self.comment.clone()
    }

    /// How many the fumen has. The first is played.
    pub fn pages(&self) -> usize {
        self.pages
    }

    /// The game so far, unless it began from a fumen.
    pub fn replay(&self) -> Option<String> {
        self.table.recording()
    }

    fn game(&self) -> &Tetris {
        &self.table.session().game
    }
}

fn listener(stats: &mut Stats, news: &mut Option<Lock>) -> impl FnMut(Event) {
    |event| {
        stats.hear(event);
        match event {
            Event::Locked(lock) if !display::call_outs(&lock).is_empty() => *news = Some(lock),
            _ => {}
        }
    }
}
