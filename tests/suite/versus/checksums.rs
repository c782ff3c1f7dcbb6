use blockfall::rules::{KickTable, RotationSystem};

use super::*;

#[test]
fn all_that_decides_a_match_changes_its_checksum() {
    static OTHER_KICKS: RotationSystem =
        RotationSystem::SRS.with_kicks(BlockType::T, &KickTable::NONE);
    let rules = Rules::GUIDELINE.with_garbage_queue(1).unwrap();
    let players = || [(); 2].map(|()| Session::new(game(rules, ""), Handling::MODERN));
    let pressing = |side| {
        let mut versus = duel(rules, Handling::MODERN);
        versus.apply(side, Input::Press(Action::RotateHalf));
        versus
    };
    let checksums = [
        Match::new(players(), 1),
        Match::new(players(), 2),
        Match::new(players(), 1).with_messiness(1),
        duel(rules, Handling::RESPONSIVE),
        duel(rules.with_rotation(&OTHER_KICKS), Handling::MODERN),
        duel(rules.with_attack(&GENEROUS), Handling::MODERN),
        pressing(Side::Left),
        pressing(Side::Right),
    ]
    .map(|versus| versus.checksum());
    assert_eq!(std::collections::BTreeSet::from(checksums).len(), 8);
}

#[test]
fn a_match_s_checksum_is_the_same_in_every_release() {
    let mut versus = duel(Rules::GUIDELINE, Handling::MODERN).with_messiness(30);
    set_up_quad(&mut versus.player_mut(Side::Left).game);
    versus.frame([Some(Action::HardDrop), Some(Action::MoveLeft)]);
    assert_eq!(versus.checksum(), 10_022_553_472_627_362_877);
}

proptest! {
    #![proptest_config(config(20))]

    #[test]
    fn a_save_keeps_the_checksum(setup in setups(), steps in steps()) {
        let mut versus = setup.new_match();
        for step in &steps[..15] {
            step.play(&mut versus, &mut Vec::new());
        }
        let saved: save::SavedMatch = serde_json::from_str(&serde_json::to_string(&versus)?)?;
        let loaded = saved.restore(setup.players.each_ref().map(|player| &player.rules))?;
        prop_assert_eq!(loaded.checksum(), versus.checksum());
    }
}

#[test]
fn each_setting_changes_the_checksum_of_a_bare_game() {
    let changes = [
        "",
        "gravity=zero_gravity",
        "rotation=srs_plus",
        "scoring=classic",
        "attack=league",
        "soft_drop_base=1s",
        "steady_auto_repeat=true",
    ];
    let checksums =
        changes.map(|change| game(format!("guideline {change}").parse().unwrap(), "").checksum());
    assert_eq!(
        std::collections::BTreeSet::from(checksums).len(),
        changes.len()
    );
}

#[test]
fn games_with_different_clocks_are_not_equal() {
    for preset in [
        "classic",
        "guideline",
        "guideline goal=time:9s",
        "league",
        "nes",
        "tgm",
    ] {
        let young = game(
            format!("{preset} gravity=zero_gravity").parse().unwrap(),
            "",
        );
        let mut old = young.clone();
        old.update(ms(3000));
        assert!(
            young != old && young.checksum() != old.checksum(),
            "{preset}"
        );
    }
}
