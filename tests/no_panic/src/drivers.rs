use blockfall::input::*;
use blockfall::mode::*;
use blockfall::versus::*;

use crate::*;

pub type WithMode = ModeSession<Opaque>;

/// A mode that could do anything to its game.
#[derive(Clone, Debug, PartialEq)]
pub struct Opaque;

impl Mode for Opaque {
    fn start(game: &mut Game) -> Self {
        sink(game);
        Self
    }

    fn react(&mut self, game: &mut Game, events: &[Event]) {
        sink((game, events));
    }

    fn command(&mut self, game: &mut Game, _: u32) -> bool {
        sink(game);
        black_box(true)
    }

    fn time_until_next(&self, _: &Game) -> Option<Duration> {
        black_box(None)
    }
}

pub fn keep() {
    keep! {
        Handling: for_rules with_changes with_soft_drop soft_drop;
        InputDriver: new handling is_held default with_frame_count;
        Session: new apply release_all update time_until_next checksum;
        ModeSession<Opaque>: new session mode apply release_all update time_until_next;
        Side: other;
        Match: new with_messiness player player_mut backlog is_over winner apply update time_until_next checksum;
        Inbox: new with_messiness backlog checksum;
    }
    keep_calls! {
        (input: &mut InputDriver, game: &mut Game) => InputDriver::release_all(input, game);
        (both: &mut WithMode, input: Input) => ModeSession::apply_with(both, input, sink);
        (both: &mut WithMode, time: Duration) => ModeSession::update_with(both, time, sink);
        (both: &mut WithMode, held: Held) => ModeSession::frame(both, held);
        (both: &mut WithMode, held: Held) => ModeSession::frame_with(both, held, sink);
        (game: &Game) => Tetris::placements(game).map(|all| drain(all.with_spins()));
        (game: &Game) => Tetris::recap(game, sink);
        (input: &mut InputDriver, game: &mut Game, button: Action) => InputDriver::press(input, game, button);
        (input: &mut InputDriver, game: &mut Game, button: Action) => InputDriver::release(input, game, button);
        (input: &mut InputDriver, game: &mut Game, time: Duration) => InputDriver::update(input, game, time);
        (input: &mut InputDriver, game: &mut Game, button: Action) => InputDriver::press_with(input, game, button, sink);
        (input: &mut InputDriver, game: &mut Game, button: Action) => InputDriver::release_with(input, game, button, sink);
        (input: &mut InputDriver, game: &mut Game, time: Duration) => InputDriver::update_with(input, game, time, sink);
        (input: &InputDriver, game: &Game) => InputDriver::time_until_next(input, game);
        (input: &InputDriver, game: &Game) => InputDriver::fall_progress(input, game);
        (input: &mut InputDriver, game: &mut Game, time: Duration) => InputDriver::update_timed(input, game, time, sink_both);
        (input: &mut InputDriver, game: &mut Game, held: &[Action]) => InputDriver::frame(input, game, held.iter().copied());
        (input: &mut InputDriver, game: &mut Game, held: &[Action]) => InputDriver::frame_with(input, game, held.iter().copied(), sink);
        (session: &mut Session, input: Input) => Session::apply_with(session, input, sink);
        (session: &mut Session, time: Duration) => Session::update_with(session, time, sink);
        (both: &mut Match, time: Duration) => Match::update_with(both, time, sink_both);
        (session: &mut Session, time: Duration) => Session::update_timed(session, time, sink_both);
        (session: &mut Session, held: Held) => Session::frame(session, held);
        (session: &mut Session, held: Held) => Session::frame_with(session, held, sink);
        (both: &mut Match, held: [Held; 2]) => Match::frame(both, held);
        (both: &mut Match, held: [Held; 2]) => Match::frame_with(both, held, sink_both);
        (both: &mut Match, inputs: [(Side, Input); 2]) => Match::apply_together(both, inputs);
        (both: &mut Match, inputs: [(Side, Input); 2]) => Match::apply_together_with(both, inputs, sink_both);
        (both: &mut Match, time: Duration) => Match::update_timed(both, time, |side, time, event| sink((side, time, event)));
        (inbox: &mut Inbox, lock: &Lock) => Inbox::receive(inbox, lock.packets());
        (inbox: &mut Inbox, game: &mut Game) => Inbox::deliver(inbox, game);
        (inbox: &mut Inbox, game: &mut Game) => Inbox::deliver_with(inbox, game, sink);
    }
    keep_traits!(Handling, InputDriver);
}
