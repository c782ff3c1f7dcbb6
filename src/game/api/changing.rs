use rand_core::Rng;

use crate::board::{BlockError, EditError, PictureError};
use crate::game::{AfterScript, Edit, Engine, FnRng, Host, Listener, ScriptError, Tetris};
use crate::piece::{Block, BlockType};
use crate::rules::{Rules, SettingError};

/// # Changing a game
///
/// Each change keeps all that it does not name, and the stack can be changed even after the game is
/// over. Afterwards the game *settles*:
///
/// - A falling block that the stack now overlaps moves up to the nearest free position. If there is
///   none, the game ends.
/// - If the [goal](Rules::with_goal) is reached, the game ends.
/// - At [true 20G](Rules::with_true_20g) the block lands.
///
/// To hear of those, use the change's [twin with events](#the-same-calls-with-events).
impl<R> Tetris<R> {
    /// Replaces the locked cells with a picture, as [`Board::load_stack`](crate::Board::load_stack)
    /// does. A type's letter is a cell of that type; `#`, `X` and `G` are garbage. It cancels a spin
    /// that the falling block has earned. Full rows stay until the next lock.
    ///
    /// [`stack`](Self::stack) writes a picture that loads back the same.
    ///
    /// # Errors
    /// If the picture is malformed or does not fit the board. Nothing changes.
    pub fn load_stack(&mut self, picture: &str) -> Result<(), PictureError>
    where
        R: Rng,
    {
        self.quietly(|engine, host| engine.load_stack(picture, host))
    }

    /// Makes one change to the locked cells. The falling block keeps a spin that it has earned,
    /// unless it has to move. Rows that become full stay until the next lock.
    ///
    /// # Errors
    /// If a cell is outside the board, or an inserted row would push the stack out of the top.
    /// Nothing changes.
    pub fn edit(&mut self, edit: Edit) -> Result<(), EditError>
    where
        R: Rng,
    {
        self.quietly(|engine, host| engine.edit(edit, host))
    }

    /// Replaces the falling block, the held one and all that are to come with `kinds`. The first
    /// enters at once, or when the countdown ends. To retry a puzzle, keep a clone:
    /// [`restart`](Self::restart) starts an ordinary game.
    ///
    /// ```
    /// use blockfall::{AfterScript, BlockType, GameOver, Tetris};
    ///
    /// let mut puzzle = Tetris::from_seed(0);
    /// puzzle.load_stack("XXX....XXX")?;
    /// puzzle.script_blocks(&[BlockType::I], AfterScript::End)?;
    /// puzzle.hard_drop();
    /// assert!(puzzle.board().is_empty());
    /// assert_eq!(puzzle.game_over(), Some(GameOver::OutOfBlocks));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there are not 1 to 32 types or the game is over. Nothing changes.
    pub fn script_blocks(
        &mut self,
        kinds: &[BlockType],
        after: AfterScript,
    ) -> Result<(), ScriptError>
    where
        R: Rng,
    {
        self.quietly(|engine, host| engine.script_blocks(kinds, after, host))
    }

    /// Adds blocks to the end of the queue, which holds 32 at a time. For a randomizer of your own
    /// or a network feed, start with a [script](Self::script_blocks) that ends in
    /// [`AfterScript::Wait`], and top it up by [`queued_blocks`](Self::queued_blocks). If the game
    /// was waiting, the next [`update`](Self::update) brings the first one in.
    ///
    /// # Errors
    /// If the queue has no room for them all. Nothing changes.
    pub fn push_blocks(&mut self, kinds: &[BlockType]) -> Result<(), ScriptError> {
        self.engine.push_blocks(kinds)
    }

    /// How many blocks are in the queue, whether or not the player can see them.
    #[must_use]
    pub fn queued_blocks(&self) -> usize {
        self.engine.queue.iter().len()
    }

    /// The types that are left in the [bag](crate::rules::Randomizer::SevenBag), after those in the
    /// queue. With none left, the next block opens a new one.
    pub fn bag(&self) -> impl ExactSizeIterator<Item = BlockType> + Clone + use<R> {
        self.engine.queue.dealer.bag()
    }

    /// Makes the bag hold these types, each once.
    pub fn set_bag(&mut self, kinds: &[BlockType]) {
        (self.engine.queue.dealer).set_bag(|kind| kinds.contains(&kind));
    }

    /// Replaces the falling block with `block`, as if it had just entered there. A delay that is
    /// running ends, and rows that were clearing are erased first.
    ///
    /// # Errors
    /// If the block does not fit or the game is over. Nothing changes.
    pub fn set_block(&mut self, block: Block) -> Result<(), BlockError>
    where
        R: Rng,
    {
        self.quietly(|engine, host| engine.set_block(block, host))
    }

    /// Puts the falling block somewhere else, or makes it another type. Unlike
    /// [`set_block`](Self::set_block) it gives nothing back: a hold that is spent stays spent, and
    /// the timers run on.
    ///
    /// # Errors
    /// If the block does not fit or none is falling. Nothing changes.
    pub fn move_block(&mut self, block: Block) -> Result<(), BlockError>
    where
        R: Rng,
    {
        self.quietly(|engine, host| engine.move_block(block, host))
    }

    /// Puts a type in the hold slot, or empties it.
    pub fn set_held(&mut self, kind: Option<BlockType>) {
        self.engine.set_held(kind);
    }

    /// Replaces the rules, and returns the old ones. The score, level, queue, hold, garbage and RNG stay.
    ///
    /// A countdown, or an entry or clear delay, that is running keeps its length, and so does the
    /// travel of queued garbage. Gravity and the lock delay keep the time that they have run: if
    /// the new rules allow less, the next [`update`](Self::update) fires them at once.
    ///
    /// ```
    /// use blockfall::{Rules, Tetris, rules::GravityCurve};
    ///
    /// let mut game = Tetris::with_rules_and_seed(Rules::GUIDELINE, 1);
    /// let usual = game.set_rules(game.rules().with_gravity(&GravityCurve::ZERO_GRAVITY))?;
    /// assert_eq!(game.time_until_next(), None); // a power-up stops the fall
    /// game.set_rules(usual)?;
    /// # Ok::<(), blockfall::SettingError>(())
    /// ```
    ///
    /// # Errors
    /// If the size differs. Nothing changes.
    pub fn set_rules(&mut self, rules: Rules) -> Result<Rules, SettingError>
    where
        R: Rng,
    {
        self.quietly(|engine, host| engine.set_rules(rules, host))
    }

    /// Sets the level. It goes on rising from there, at the same counts of lines as it would have.
    /// Gravity keeps the time that it has run, as with [`set_rules`](Self::set_rules).
    pub fn set_level(&mut self, level: u32)
    where
        R: Rng,
    {
        self.quietly(|engine, host| engine.set_level(level, host));
    }

    /// Adds to the score.
    pub fn add_points(&mut self, points: u64)
    where
        R: Rng,
    {
        self.quietly(|engine, host| engine.add_points(points, host));
    }

    /// Sets what [`combo`](Self::combo) tells. Counts stop at 65,534.
    pub fn set_combo(&mut self, combo: Option<u32>) {
        let clears = combo.map_or(0, |combo| combo.saturating_add(1));
        let position = &mut self.engine.position;
        *position = position.with_clears_in_a_row(clears.try_into().unwrap_or(u16::MAX));
    }

    /// Sets what [`back_to_back`](Self::back_to_back) tells.
    pub fn set_back_to_back(&mut self, clears: u16) {
        self.engine.position = self.engine.position.with_back_to_back(clears);
    }

    /// Ends the game with [`GameOver::Ended`](crate::GameOver::Ended), unless it is over already.
    pub fn end(&mut self) {
        // Ending deals no block, so it needs no true RNG.
        let unused = &mut FnRng::new(|| 0);
        (self.engine).end(&mut Host::new(unused, Listener::Nobody, 0));
    }

    /// Goes on with a game that is over, with its score, clock, queue and hold. The block that was
    /// falling, or that had no room, enters again; if there was none, the next one does.
    ///
    /// First take away what ended it: clear the top of the stack, or lift the goal. The result
    /// tells whether the game is now running.
    ///
    /// ```
    /// use blockfall::Tetris;
    ///
    /// let mut game = Tetris::from_seed(1);
    /// while game.hard_drop() {}
    /// game.load_stack("")?;
    /// assert!(game.revive());
    /// # Ok::<(), blockfall::PictureError>(())
    /// ```
    pub fn revive(&mut self) -> bool
    where
        R: Rng,
    {
        self.quietly(Engine::revive)
    }
}
