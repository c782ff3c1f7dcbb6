use blockfall::rules::*;
use blockfall::*;

use crate::support::*;

#[test]
fn each_level_takes_its_frames_per_row() {
    assert!((NES_FRAME.as_secs_f64() - 1.0 / 60.0988).abs() < 1e-9);
    let bands = [(10, 5), (13, 4), (16, 3), (19, 2), (29, 1)];
    for level in (0..32).chain([255]) {
        let band = bands
            .iter()
            .rfind(|band| band.0 <= level)
            .map(|band| band.1);
        let frames = band.unwrap_or_else(|| [48, 43, 38, 33, 28, 23, 18, 13, 8, 6][level as usize]);
        assert_eq!(
            game(Rules::NES.with_start_level(level), "").time_until_next(),
            Some(NES_FRAME * frames)
        );
    }
}

#[test]
fn the_entry_delay_goes_by_the_height_of_the_lock() {
    for (height, frames) in [
        (0, 10),
        (1, 10),
        (2, 12),
        (5, 12),
        (6, 14),
        (9, 14),
        (10, 16),
        (13, 16),
        (14, 18),
        (19, 18),
    ] {
        let mut game = game(approximate_nes(), &rows("#.........", height));
        put(&mut game, BlockType::O, TWO, 0, height as i32);
        game.update(NES_FRAME * 48);
        assert_eq!(
            (game.block(), game.time_until_next()),
            (None, Some(NES_FRAME * frames))
        );
    }
}

#[test]
fn a_clear_takes_eighteen_frames_more() {
    let mut game = game(Rules::NES, "");
    clear_lines(&mut game, 1);
    assert_eq!(
        names(&events_in(&mut game, NES_FRAME * 28 - NANO)),
        "Erased"
    );
    assert_eq!(names(&events_in(&mut game, NANO)), "Entered");
    assert!(!game.hard_drop() && !game.hold());
}

#[test]
fn clears_score_by_the_level_after_them_plus_one() {
    let mut game = game(Rules::NES, "");
    assert_eq!(
        [1, 2, 3, 4, 1].map(|lines| clear_lines(&mut game, lines).points()),
        [40, 100, 300, 2400, 80]
    );
}

#[test]
fn only_the_unbroken_soft_drop_that_ends_in_the_lock_scores() {
    type Interruption = fn(&mut Tetris);
    let interruptions: [(Interruption, u64); 5] = [
        (|_| (), 10),
        (|game| assert!(game.rotate()), 10),
        (|game| assert!(game.move_left()), 7),
        (|game| game.end_soft_drop(), 7),
        (|game| game.update(NES_FRAME * 48), 6),
    ];
    for (interrupt, score) in interruptions {
        let mut game = game(Rules::NES, "");
        put(&mut game, BlockType::O, TWO, 4, 10);
        assert!((0..3).all(|_| game.move_down()) && game.score() == 0);
        interrupt(&mut game);
        while game.move_down() {}
        assert_eq!(game.score(), score);
    }
}
