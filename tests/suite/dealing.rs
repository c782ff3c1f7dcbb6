use std::time::Duration;

use blockfall::input::InputDriver;
use blockfall::rand_core::{Rng, SeedableRng};
use blockfall::rules::Randomizer;
use blockfall::*;

use crate::support::*;

fn dealt<G: Rng>(mut game: Tetris<G>, count: usize) -> Vec<Block> {
    let next = |_| {
        let block = game.block().unwrap();
        while game.move_down() {}
        game.load_stack("").unwrap();
        block
    };
    (0..count).map(next).collect()
}

fn quick(randomizer: Randomizer) -> Rules {
    let rules = Rules::CLASSIC
        .with_size(size(4, 8, 4))
        .with_hard_drop(false);
    rules.with_randomizer(randomizer)
}

fn letters(randomizer: Randomizer, draws: &[u32], count: usize) -> String {
    let rng = Cycle::of(draws);
    let game = Tetris::with_rules(quick(randomizer).with_random_spawn_state(false), rng);
    dealt(game, count)
        .iter()
        .map(|block| block.kind.letter())
        .collect()
}

fn assert_even_over_types_and_states(blocks: impl IntoIterator<Item = Block>) {
    let mut counts = [0.0; 28];
    for block in blocks {
        counts[4 * block.kind as usize + block.state as usize] += 1.0;
    }
    let mean = counts.iter().sum::<f64>() / 28.0;
    let chi_squared: f64 = counts
        .iter()
        .map(|count: &f64| (count - mean).powi(2) / mean)
        .sum();
    assert!(
        chi_squared < 55.5,
        "{counts:?} is past the 0.1% point for 27 degrees of freedom"
    );
}

#[test]
fn classic_dealing_is_even_over_types_and_states() {
    let game = Tetris::with_rules_and_seed(quick(Randomizer::Uniform), 1);
    assert_even_over_types_and_states(dealt(game, 1400));
}

#[test]
fn a_closure_deals_evenly_whichever_of_its_bits_vary() {
    let rules = quick(Randomizer::Uniform);
    for mask in [
        0xFF,
        0xFFF,
        0x7FFF,
        0x7FFF_FFFF,
        u32::MAX,
        0xFF00_0000,
        1,
        1 << 13,
        1 << 31,
    ] {
        for steady_bits in [0, !mask] {
            let mut noise = Pcg32::seed_from_u64(mask.into());
            let mut source = || noise.next_u32() & mask | steady_bits;
            let game = Tetris::with_rules(rules, FnRng::new(&mut source));
            assert_even_over_types_and_states(dealt(game, 1400));
            let first_block = |_| Tetris::with_rules(rules, FnRng::new(&mut source)).block();
            assert_even_over_types_and_states((0..1400).filter_map(first_block));
        }
    }
}

#[test]
fn each_bag_has_every_type_once() {
    let blocks = dealt(
        Tetris::with_rules_and_seed(quick(Randomizer::SevenBag), 1),
        280,
    );
    for bag in blocks.chunks(7) {
        assert!(
            BlockType::ALL
                .iter()
                .all(|&kind| bag.iter().any(|block| block.kind == kind))
        );
    }
    assert!(
        BlockType::ALL
            .iter()
            .all(|&kind| blocks.chunks(7).any(|bag| bag[0].kind == kind))
    );
}

#[test]
fn sampling_is_as_documented_and_ends_on_a_constant() {
    assert_eq!(
        letters(Randomizer::Uniform, &[0, u32::MAX, 1 << 31], 4),
        "ZOJZ"
    );
    assert_eq!(letters(Randomizer::SevenBag, &[0], 8), "ZSLJITOZ");
    assert_eq!(letters(Randomizer::SevenBag, &[u32::MAX], 7), "OTIJLSZ");
    assert_eq!(letters(Randomizer::SevenBag, &[1 << 31], 7), "JILTSOZ");
    assert_eq!(letters(Randomizer::Nes, &[u32::MAX], 3), "OOO");
    // In eighths: 4 is kept; 4 again repeats and is redrawn as Z; 7 is spare and redrawn as Z; 6 is kept.
    assert_eq!(
        letters(
            Randomizer::Nes,
            &[4 << 29, 4 << 29, 0, 7 << 29, 0, 6 << 29],
            4
        ),
        "IZZO"
    );
}

#[test]
fn the_number_of_previews_does_not_change_the_blocks() {
    let game = |count| {
        Tetris::with_rules_and_seed(quick(Randomizer::Nes).with_previews(count).unwrap(), 9)
    };
    let blocks = dealt(game(0), 40);
    for count in 0..=6 {
        assert_eq!(dealt(game(count), 40), blocks);
        assert_eq!(
            game(count).previews().collect::<Vec<_>>(),
            blocks[1..=count.into()]
        );
    }
}

#[test]
fn the_closure_adapter_is_a_whole_rng() {
    let mut rng = FnRng::new(|| 7);
    let mut twin = rng;
    let words = [(); 4].map(|()| u64::from(twin.next_u32()));
    let mut bytes = [0; 5];
    rng.fill_bytes(&mut bytes);
    assert_eq!(bytes, (words[1] << 32 | words[0]).to_le_bytes()[..5]);
    assert_eq!(rng.next_u64(), words[3] << 32 | words[2]);
    assert_eq!(format!("{rng:?}"), "FnRng");
}

#[test]
fn a_game_that_never_tops_out_still_returns_from_update() {
    let rules = quick(Randomizer::Uniform)
        .with_size(size(4, 4, 0))
        .with_random_spawn_state(false);
    let mut game = Tetris::with_rules(rules, Cycle::of(&[0x9800_0000]));
    game.load_stack("#...\n#...\n#...").unwrap();
    let mut driven = game.clone();
    game.update(Duration::MAX);
    InputDriver::default().update(&mut driven, Duration::MAX);
    assert_eq!([game.lines(), driven.lines()], [65_536; 2]);
}

#[test]
fn hold_swaps_once_for_each_lock() {
    let mut game = game(Rules::GUIDELINE, "");
    let (first, previews) = (game.block().unwrap(), game.previews().collect::<Vec<_>>());
    assert!(game.can_hold() && game.held_block().is_none());
    game.rotate();
    assert_eq!(
        events_of(&mut game, Action::Hold),
        [
            Event::Held(first.kind),
            Event::Entered(previews[0].moved(1, 0))
        ]
    );
    assert!(!game.can_hold() && !game.hold());
    assert_eq!(
        (game.held(), game.held_block()),
        (Some(first.kind), Some(first.moved(-1, 0)))
    );
    game.hard_drop();
    assert!(game.hold());
    assert_eq!(
        (game.block(), game.held()),
        (Some(first), Some(previews[1].kind))
    );
    assert_eq!(game.previews().next(), Some(previews[2]));
}
