//! What held buttons do under Tetra League's rules.

use std::time::Duration;

use blockfall::input::{Handling, Input, Session, SoftDrop};
use blockfall::rules::FRAME;
use blockfall::*;

use crate::support::*;

fn session(rules: Rules, handling: Handling, kind: BlockType) -> Session {
    let mut game = game(rules, "");
    game.script_blocks(&[kind], AfterScript::Deal).unwrap();
    Session::new(game, handling)
}

#[test]
fn soft_drop_by_twenty_is_a_row_a_frame_at_the_start() {
    let rows_in_ten_frames = |rules| {
        let factor = SoftDrop::Factor(20.try_into().unwrap());
        let handling = Handling::MODERN.with_soft_drop(factor).unwrap();
        let mut session = session(rules, handling, BlockType::T);
        session.apply(Input::Press(Action::MoveDown));
        let start = corner(&session.game).1;
        session.update(10 * FRAME);
        start - corner(&session.game).1
    };
    assert_eq!(rows_in_ten_frames(Rules::TETRA_LEAGUE), 10);
    let by_gravity = Rules::TETRA_LEAGUE.with_soft_drop_base(Duration::ZERO);
    assert_eq!(rows_in_ten_frames(by_gravity.unwrap()), 4);
}

#[test]
fn a_blocked_repeat_keeps_its_beat() {
    let shifts_after_the_turn = |rules, release: u32| {
        let handling = (Handling::MODERN.with_das(10 * FRAME))
            .and_then(|handling| handling.with_arr(2 * FRAME))
            .unwrap();
        let mut session = session(rules, handling, BlockType::I);
        let mut shifts = 0;
        let mut now = 0;
        for (tenths, input) in [
            (27, Input::Press(Action::MoveRight)),
            (212, Input::Press(Action::Rotate)),
            (release, Input::Release(Action::MoveRight)),
        ] {
            let mut count = |event| {
                shifts += u32::from(tenths >= 212 && event == Event::Moved(Movement::Right));
            };
            match tenths > 212 {
                true => session.update_with(FRAME * (tenths - now) / 10, &mut count),
                false => session.update(FRAME * (tenths - now) / 10),
            }
            session.apply_with(input, count);
            now = tenths;
        }
        shifts
    };
    assert_eq!(shifts_after_the_turn(Rules::TETRA_LEAGUE, 219), 0);
    assert_eq!(shifts_after_the_turn(Rules::TETRA_LEAGUE, 228), 1);
    let eager = Rules::TETRA_LEAGUE.with_steady_auto_repeat(false);
    assert_eq!(shifts_after_the_turn(eager, 219), 1);
}

#[test]
fn a_session_s_checksum_covers_the_rules_for_buttons() {
    let checksum = |rules| session(rules, Handling::MODERN, BlockType::T).checksum();
    let league = Rules::TETRA_LEAGUE;
    let slower = league.with_soft_drop_base(ms(500)).unwrap();
    assert_ne!(checksum(league), checksum(slower));
    assert_ne!(
        checksum(league),
        checksum(league.with_steady_auto_repeat(false))
    );
}

#[test]
fn the_older_direction_keeps_its_charge_through_a_tap_of_the_other() {
    let column_after_the_tap = |handling| {
        let mut session = session(Rules::TETRA_LEAGUE, handling, BlockType::O);
        session.apply(Input::Press(Action::MoveRight));
        session.update(30 * FRAME);
        session.apply(Input::Press(Action::MoveLeft));
        session.update(4 * FRAME);
        session.apply(Input::Release(Action::MoveLeft));
        assert_eq!(corner(&session.game).0, 7);
        session.update(3 * FRAME);
        corner(&session.game).0
    };
    assert_eq!(
        [Handling::TETRA_LEAGUE, Handling::MODERN].map(column_after_the_tap),
        [8, 7]
    );
}
