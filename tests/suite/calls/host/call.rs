//! The calls of a session, its driver and its game, as values.

use std::time::Duration;

use blockfall::bot::{Bot, Opponent};
use blockfall::fumen;
use blockfall::input::{Input, InputDriver, Session};
use blockfall::rand_core::SeedableRng;
use blockfall::search::lookahead::Slot;
use blockfall::versus::Inbox;
use blockfall::*;

#[derive(Clone, Debug, PartialEq)]
pub enum Call {
    // The session's, which a match and a recorder have too.
    Input(Input),
    Wait(Duration),
    Frame(Vec<Action>),

    // The driver's.
    Press(Action),
    Release(Action),
    NewDriver(InputDriver),

    // The game's, behind the driver's back.
    Apply(Action),
    Update(Duration),
    EndSoftDrop,
    Place(Block, Spin),
    PlaceBest(Block),
    Merge(Block),
    EraseLines,
    LoadStack(String),
    Edit(Edit),
    SetBlock(Block),
    MoveBlock(Block),
    SetHeld(Option<BlockType>),
    ScriptBlocks(Vec<BlockType>, AfterScript),
    PushBlocks(Vec<BlockType>),
    SetBag(Vec<BlockType>),
    SetRng(u64),
    SetRules(Rules),
    SetLevel(u32),
    AddPoints(u64),
    SetCombo(Option<u32>),
    SetBackToBack(u16),
    QueueGarbage(u32, u8),
    RaiseGarbage(u32, u8),
    CancelGarbage(u32),
    RaisePendingGarbage,
    End,
    Revive,
    Restart,

    // Those of other types that take a game.
    Bot,
    /// With a budget, and by one press at a pace or else by a placement.
    Opponent(u32, Option<Duration>),
    Deliver(u32),
    LoadFumen(&'static str),
}

/// `None` makes the plain call, and `Some` its twin with events.
pub type Listener<'a, E> = Option<&'a mut Vec<E>>;

impl Call {
    /// Tells whether it was accepted.
    pub fn make(&self, session: &mut Session, listener: Listener<Event>) -> bool {
        macro_rules! either {
            ($subject:expr, $plain:ident, $twin:ident $(, $argument:expr)*) => {
                match listener {
                    None => $subject.$plain($($argument),*),
                    Some(events) => $subject.$twin($($argument,)* |event| events.push(event)),
                }
            };
        }
        let Session { game, driver } = session;
        match self.clone() {
            Self::Input(input) => return either!(session, apply, apply_with, input),
            Self::Wait(time) => either!(session, update, update_with, time),
            Self::Frame(buttons) => either!(session, frame, frame_with, buttons),
            Self::Press(button) => either!(driver, press, press_with, game, button),
            Self::Release(button) => either!(driver, release, release_with, game, button),
            Self::NewDriver(new) => *driver = new,
            Self::Apply(action) => return either!(game, apply, apply_with, action),
            Self::Update(time) => either!(game, update, update_with, time),
            Self::EndSoftDrop => game.end_soft_drop(),
            Self::Place(block, spin) => {
                return either!(game, place, place_with, block, spin).is_ok();
            }
            Self::PlaceBest(block) => {
                return either!(game, place_best_spin, place_best_spin_with, block).is_ok();
            }
            Self::Merge(block) => return either!(game, merge, merge_with, block).is_ok(),
            Self::EraseLines => _ = either!(game, erase_lines, erase_lines_with),
            Self::LoadStack(rows) => {
                return either!(game, load_stack, load_stack_with, &rows).is_ok();
            }
            Self::Edit(edit) => return either!(game, edit, edit_with, edit).is_ok(),
            Self::SetBlock(block) => {
                return either!(game, set_block, set_block_with, block).is_ok();
            }
            Self::MoveBlock(block) => {
                return either!(game, move_block, move_block_with, block).is_ok();
            }
            Self::SetHeld(kind) => game.set_held(kind),
            Self::ScriptBlocks(kinds, after) => {
                return either!(game, script_blocks, script_blocks_with, &kinds, after).is_ok();
            }
            Self::PushBlocks(kinds) => return game.push_blocks(&kinds).is_ok(),
            Self::SetBag(kinds) => game.set_bag(&kinds),
            Self::SetRng(seed) => _ = game.set_rng(Pcg32::seed_from_u64(seed)),
            Self::SetRules(rules) => {
                return either!(game, set_rules, set_rules_with, rules).is_ok();
            }
            Self::SetLevel(level) => either!(game, set_level, set_level_with, level),
            Self::AddPoints(points) => either!(game, add_points, add_points_with, points),
            Self::SetCombo(combo) => game.set_combo(combo),
            Self::SetBackToBack(clears) => game.set_back_to_back(clears),
            Self::QueueGarbage(rows, hole) => {
                return either!(game, queue_garbage, queue_garbage_with, rows, hole).is_ok();
            }
            Self::RaiseGarbage(rows, hole) => {
                return either!(game, raise_garbage, raise_garbage_with, rows, hole).is_ok();
            }
            Self::CancelGarbage(rows) => return game.cancel_garbage(rows) > 0,
            Self::RaisePendingGarbage => {
                either!(game, raise_pending_garbage, raise_pending_garbage_with)
            }
            Self::End => either!(game, end, end_with),
            Self::Revive => _ = either!(game, revive, revive_with),
            Self::Restart => either!(game, restart, restart_with),
            Self::Bot => _ = either!(Bot::default(), play_block, play_block_with, game),
            Self::Opponent(budget, Some(pace)) => {
                let mut opponent = Opponent::new([Slot::EMPTY; 4], budget).with_pace(pace);
                if let Some(action) = opponent.next_action(game) {
                    either!(game, apply, apply_with, action);
                }
            }
            Self::Opponent(budget, None) => {
                let Some(choice) = Opponent::new([Slot::EMPTY; 4], budget).think(game, u32::MAX)
                else {
                    return false;
                };
                either!(game, place, place_with, choice.placement(), choice.spin()).unwrap();
            }
            Self::Deliver(rows) => {
                let mut inbox = Inbox::new(0).with_messiness(50);
                inbox.receive([rows, 1]);
                either!(inbox, deliver, deliver_with, game);
            }
            Self::LoadFumen(text) => {
                let page = fumen::read(text).unwrap().pages().next().unwrap();
                return page.load_into(game).is_ok();
            }
        }
        true
    }
}
