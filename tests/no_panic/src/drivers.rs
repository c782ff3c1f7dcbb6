use blockfall::input::*;

use crate::*;

pub fn keep() {
    keep! {
        Handling: with_das das with_arr arr with_soft_drop soft_drop with_both_directions both_directions;
        Handling: with_charging_in_delays has_charging_in_delays with_wall_charge has_wall_charge;
        Handling: with_strict_soft_drop has_strict_soft_drop;
        InputDriver: new handling is_held default;
    }
    keep_calls! {
        (input: &mut InputDriver, game: &mut Game, button: Action) => InputDriver::press(input, game, button);
        (input: &mut InputDriver, game: &mut Game, button: Action) => InputDriver::release(input, game, button);
        (input: &mut InputDriver, game: &mut Game, time: Duration) => InputDriver::update(input, game, time);
        (input: &mut InputDriver, game: &mut Game, button: Action) => InputDriver::press_with(input, game, button, sink);
        (input: &mut InputDriver, game: &mut Game, button: Action) => InputDriver::release_with(input, game, button, sink);
        (input: &mut InputDriver, game: &mut Game, time: Duration) => InputDriver::update_with(input, game, time, sink);
        (input: &InputDriver, game: &Game) => InputDriver::time_until_next(input, game);
    }
    keep_traits!(Handling, InputDriver);
}
