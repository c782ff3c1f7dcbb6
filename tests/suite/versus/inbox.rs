use blockfall::versus::Inbox;

use super::*;

#[test]
fn an_inbox_keeps_what_the_queue_has_no_room_for() {
    let mut game = game(Rules::GUIDELINE.with_garbage_queue(2).unwrap(), "");
    let mut inbox = Inbox::new(5);
    inbox.receive([1, 0, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
    let mut delivered = Vec::new();
    while inbox.backlog() > 0 {
        let before = inbox.checksum();
        inbox.deliver_with(&mut game, |event| match event {
            Event::GarbageQueued { rows, .. } => delivered.push(rows),
            other => panic!("{other:?}"),
        });
        assert_ne!(inbox.checksum(), before);
        game.cancel_garbage(game.pending_garbage() as u32);
    }
    assert_eq!(delivered, [1, 2, 3, 4, 5, 6, 7, 8 + 9 + 10]);
}

#[test]
fn two_inboxes_by_hand_play_as_a_match_does() {
    for (setup, steps) in samples((setups(), steps()), 20) {
        let is_nes = setup
            .players
            .map(|player| player.handling.frames() == Some(input::Frames::Nes));
        if is_nes[0] != is_nes[1] {
            continue; // Only a match makes their frames equally long.
        }
        let mut versus = setup.new_match();
        let mut players = setup.players.map(|player| player.session());
        let mut inboxes = [(); 2].map(|()| Inbox::new(setup.seed).with_messiness(setup.messiness));
        for step in steps {
            let Step::Frames(count, buttons) = step else {
                continue;
            };
            for _ in 0..count {
                if versus.is_over() {
                    break;
                }
                versus.frame(buttons.clone());
                for (seat, player) in players.iter_mut().enumerate() {
                    player.frame_with(buttons[seat].clone(), |event| {
                        if let Event::Locked(lock) = event {
                            inboxes[1 - seat].receive(lock.packets());
                        }
                    });
                }
                for (player, inbox) in players.iter_mut().zip(&mut inboxes) {
                    inbox.deliver(&mut player.game);
                }
            }
        }
        assert_eq!(
            Side::BOTH.map(|side| versus.player(side)),
            players.each_ref()
        );
    }
}

#[test]
fn an_inbox_is_saved() {
    let mut inbox = Inbox::new(5).with_messiness(30);
    inbox.receive([4, 2]);
    let loaded: Inbox = serde_json::from_str(&serde_json::to_string(&inbox).unwrap()).unwrap();
    assert_eq!(loaded, inbox);
}

#[test]
fn in_a_room_too_an_attack_cancels_the_backlog() {
    let mut game = game(Rules::GUIDELINE.with_garbage_queue(1).unwrap(), "");
    let mut inbox = versus::Inbox::new(1).with_messiness(100);
    inbox.receive([2, 5]);
    inbox.deliver(&mut game);
    set_up_quad(&mut game);
    let lock = hard_drop(&mut game);
    inbox.deliver(&mut game);
    assert_eq!((lock.attack(), lock.sent()), (4, 0));
    assert_eq!((game.pending_garbage(), inbox.backlog()), (1, 2));
}
