//! Practice: no top-out, undo, and the bot's hint.

use blockfall::Tetris;
use blockfall::bot::Bot;
use blockfall::input::Session;
use blockfall::search::lookahead::Choice;

use crate::stats::Stats;

pub struct Practice {
    pub session: Session,
    /// How things stood as each block entered, the one in play included.
    history: Vec<(Tetris, Stats)>,
    /// The position to try again. With none, a restart deals new blocks.
    puzzle: Option<Tetris>,
    shows_hint: bool,
    /// With whether hold could be used when it was given. It stays put while the block moves.
    hint: Option<(Choice, bool)>,
}

impl Practice {
    pub fn new(session: Session, is_a_puzzle: bool) -> Self {
        Self {
            puzzle: is_a_puzzle.then(|| session.game.clone()),
            session,
            history: Vec::new(),
            shows_hint: false,
            hint: None,
        }
    }

    /// Call it after each change to the game. It tells whether it has emptied a full field.
    pub fn keep_up(&mut self, stats: &Stats) -> bool {
        let game = &mut self.session.game;
        let has_topped_out = game.is_over() && game.load_stack("").is_ok() && game.revive();
        let is_new = |(last, _): &(Tetris, _)| last.blocks_locked() != game.blocks_locked();
        if game.block().is_some() && self.history.last().is_none_or(is_new) {
            self.history.push((game.clone(), stats.clone()));
            self.hint = None;
        }
        let can_hold = game.can_hold();
        self.hint.take_if(|(_, could_hold)| *could_hold != can_hold);
        if self.shows_hint && self.hint.is_none() {
            let bot = Bot::default().with_hold(true).with_preview(true);
            self.hint = bot.hint(game).map(|hint| (hint, can_hold));
        }
        has_topped_out
    }

    /// Takes back the last block that locked, with all that it counted for.
    pub fn undo(&mut self, stats: &mut Stats) {
        let locked = self.session.game.blocks_locked();
        let is_in_play = |(game, _): &(Tetris, _)| game.blocks_locked() == locked;
        if self.history.len() > 1 && self.history.last().is_some_and(is_in_play) {
            self.history.pop();
        }
        if let Some((game, stats_then)) = self.history.last() {
            self.session.game.clone_from(game);
            stats.clone_from(stats_then);
        }
        self.hint = None;
    }

    pub fn restart(&mut self) {
        match &self.puzzle {
            Some(puzzle) => self.session.game.clone_from(puzzle),
            None => self.session.game.restart(),
        }
        self.history.clear();
    }

    pub fn toggle_hint(&mut self) {
        self.shows_hint = !self.shows_hint;
    }

    pub fn hint(&self) -> Option<Choice> {
        let is_wanted = self.shows_hint && self.session.game.block().is_some();
        self.hint.filter(|_| is_wanted).map(|(hint, _)| hint)
    }
}
