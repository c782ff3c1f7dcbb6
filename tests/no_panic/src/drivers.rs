use blockfall::input::*;
use blockfall::versus::*;

use crate::*;

pub fn keep() {
    keep! {
        Handling: with_das das with_arr arr with_soft_drop soft_drop with_both_directions both_directions;
        Handling: with_charging_in_delays has_charging_in_delays with_wall_charge has_wall_charge;
        Handling: with_strict_soft_drop has_strict_soft_drop;
        InputDriver: new handling is_held default;
        Handling: with_buffered_input has_buffered_input with_das_cut das_cut;
        Handling: with_hard_drop_guard hard_drop_guard with_soft_drop_first has_soft_drop_first;
        Handling: with_frames frames;
        InputDriver: with_frame_count;
        Session: new apply update time_until_next;
        Side: other;
        Match: new with_messiness player player_mut backlog is_over winner apply update time_until_next;
    }
    keep_calls! {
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
        (both: &mut Match, side: Side, input: Input) => Match::apply_with(both, side, input, sink);
        (both: &mut Match, time: Duration) => Match::update_with(both, time, sink_both);
    }
    keep_traits!(Handling, InputDriver);
}
