use std::net::{SocketAddr, UdpSocket};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use blockfall::bot::Opponent;
use blockfall::input::Handling;
use blockfall::rand_core::{Rng, SeedableRng};
use blockfall::replay::Setup;
use blockfall::search::lookahead::Slot;
use blockfall::versus::Side;
use blockfall::{Action, GameOver, Pcg32, Rules};
use ggrs::{NonBlockingSocket, SessionBuilder};

use crate::duel::{Buttons, Duel};
use crate::link::Link;
use crate::options::Options;
use crate::pad::Pad;
use crate::peer::{Peer, Types, fulfil};
use crate::stats::Presses;

/// The guest's seed does not count.
const SETUPS: [Setup; 2] = [
    Setup::new(Rules::TETRA_LEAGUE, Handling::RESPONSIVE, 7),
    Setup::new(Rules::TETRA_LEAGUE, Handling::MODERN, 8),
];

/// The buttons of each frame of a match between two bots, and how it ends with no network.
static SCRIPT: LazyLock<(Vec<[Buttons; 2]>, Duel)> = LazyLock::new(|| {
    let mut duel = Duel::new(SETUPS, Presses::Exact);
    let mut bots = [3, 4].map(|frames: u32| {
        let bot = Opponent::new(vec![Slot::EMPTY; 8], 200);
        (
            bot.with_pace(Duration::from_secs(frames.into()) / 60),
            frames,
        )
    });
    let mut script = Vec::new();
    let mut has_had_garbage = [false; 2];
    for frame in 0..20_000 {
        let buttons = Side::BOTH.map(|side| {
            let game = &duel.versus().player(side).game;
            let (bot, frames) = &mut bots[side as usize];
            has_had_garbage[side as usize] |= game.pending_garbage() > 0;
            let press = (frame % *frames == 0).then(|| bot.next_action(game));
            Buttons::from_iter(press.flatten())
        });
        script.push(buttons);
        duel.frame(buttons);
        if duel.versus().is_over() {
            break;
        }
    }
    let loser = &duel.versus().player(Side::Right).game;
    assert_eq!(has_had_garbage, [true; 2]);
    assert!(
        loser
            .game_over()
            .is_some_and(|cause| cause != GameOver::Ended)
    );
    assert!(loser.stack().to_string().contains('#'));
    (script, duel)
});

fn loopback() -> SocketAddr {
    ([127, 0, 0, 1], 0).into()
}

/// Calls `step` until it gives something.
fn until<T>(mut step: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(result) = step() {
            return result;
        }
        assert!(start.elapsed().as_secs() < 120, "it never happened");
        std::thread::sleep(Duration::from_micros(200));
    }
}

/// Stands between a guest and a host. It loses a fifth of the packets, and holds each of the others
/// back for 3 to 6 ticks, so that they also overtake each other.
struct BadNetwork {
    socket: UdpSocket,
    host: SocketAddr,
    guest: Option<SocketAddr>,
    on_the_way: Vec<(u32, SocketAddr, Vec<u8>)>,
    dice: Pcg32,
}

impl BadNetwork {
    fn tick(&mut self) {
        let mut buffer = [0; 4096];
        while let Ok((length, from)) = self.socket.recv_from(&mut buffer) {
            let guest = *self.guest.get_or_insert(from);
            let to = if from == guest { self.host } else { guest };
            if self.dice.next_u32() % 100 >= 20 {
                let ticks = 3 + self.dice.next_u32() % 4;
                self.on_the_way.push((ticks, to, buffer[..length].into()));
            }
        }
        self.on_the_way.retain_mut(|(ticks, to, bytes)| {
            *ticks -= 1;
            if *ticks == 0 {
                self.socket.send_to(bytes, *to).unwrap();
            }
            *ticks > 0
        });
    }
}

/// Two peers that have greeted each other over a bad network.
fn connect(
    input_delay: u8,
    prepare: impl Fn(Side, &mut [Setup; 2]),
) -> ([Peer; 2], [Link; 2], BadNetwork) {
    let mut host = Link::open(Side::Left, loopback(), SETUPS[0]).unwrap();
    let mut network = BadNetwork {
        socket: UdpSocket::bind(loopback()).unwrap(),
        host: host.address().unwrap(),
        guest: None,
        on_the_way: Vec::new(),
        dice: Pcg32::seed_from_u64(input_delay.into()),
    };
    network.socket.set_nonblocking(true).unwrap();
    let guest = Link::open(Side::Right, network.socket.local_addr().unwrap(), SETUPS[1]).unwrap();
    let mut heard = [None; 2];
    until(|| {
        network.tick();
        match heard[0] {
            None => heard[0] = host.greet().unwrap(),
            Some(_) => _ = host.receive_all_messages(),
        }
        heard[1] = guest.greet().unwrap();
        heard[1]
    });
    assert_eq!(heard, [Some(SETUPS); 2]);
    let links = [host, guest];
    let peers = Side::BOTH.map(|side| {
        let mut setups = SETUPS;
        prepare(side, &mut setups);
        let duel = Duel::new(setups, Presses::Exact);
        Peer::new(duel, side, links[side as usize].clone(), input_delay).unwrap()
    });
    (peers, links, network)
}

#[test]
fn the_sync_test_of_ggrs_passes_a_whole_match() {
    let (script, end) = &*SCRIPT;
    let builder = SessionBuilder::<Types>::new().with_check_distance(7);
    let mut session = builder.start_synctest_session().unwrap();
    let mut duel = Duel::new(SETUPS, Presses::Exact);
    for buttons in script {
        session.add_local_input(0, buttons[0]).unwrap();
        session.add_local_input(1, buttons[1]).unwrap();
        fulfil(session.advance_frame().unwrap(), &mut duel);
    }
    assert_eq!(duel.versus(), end.versus());
}

#[test]
fn two_peers_on_a_bad_network_end_as_the_match_does_offline_and_play_again() {
    let (script, end) = &*SCRIPT;
    for input_delay in [0, 2] {
        let (mut peers, links, mut network) = connect(input_delay, |_, _| {});
        // What a peer presses now is played after the delay.
        let mut frames = [usize::from(input_delay); 2];
        let mut wrong_guesses = 0;
        let truth: Vec<u64> = {
            let mut duel = Duel::new(SETUPS, Presses::Exact);
            let play = |&buttons| {
                duel.frame(buttons);
                duel.versus().checksum()
            };
            script.iter().map(play).collect()
        };
        until(|| {
            network.tick();
            for (peer, frame) in peers.iter_mut().zip(&mut frames) {
                let buttons = script.get(*frame).copied().unwrap_or_default();
                if peer.tick(buttons[peer.side as usize]).unwrap() {
                    let right = truth.get(*frame - usize::from(input_delay));
                    let shown = peer.duel.versus().checksum();
                    wrong_guesses += u32::from(right.is_some_and(|&right| right != shown));
                    *frame += 1;
                }
            }
            peers.iter().all(Peer::has_ended).then_some(())
        });
        println!(
            "{} frames, {wrong_guesses} shown on a wrong guess",
            script.len()
        );
        assert!(wrong_guesses > 100, "there was little to roll back");
        for peer in &peers {
            assert_eq!(peer.duel.versus().checksum(), end.versus().checksum());
            assert_eq!(Side::BOTH.map(|side| peer.wins(side)), [1, 0]);
        }

        let mut rematch = Buttons::default();
        rematch.asks_for_rematch = true;
        until(|| {
            network.tick();
            peers
                .iter_mut()
                .for_each(|peer| _ = peer.tick(rematch).unwrap());
            (peers.iter().all(|peer| !peer.duel.versus().is_over())).then_some(())
        });
        assert!(peers.iter().all(|peer| peer.wins(Side::Left) == 1));

        links[1].leave();
        until(|| {
            network.tick();
            peers[0].tick(Buttons::default()).unwrap();
            links[0].has_other_left().then_some(())
        });
    }
}

#[test]
fn no_winner_is_named_on_a_guess_while_frames_are_skipped() {
    let race: Rules = "league goal=blocks:1 countdown=1ms".parse().unwrap();
    let (mut peers, _, mut network) = connect(0, |_, setups| {
        setups.iter_mut().for_each(|setup| setup.rules = race)
    });
    let (idle, drop) = (Buttons::default(), Buttons::from_iter([Action::HardDrop]));
    let mut frames = [0; 2];
    until(|| {
        network.tick();
        for (peer, frames) in peers.iter_mut().zip(&mut frames) {
            peer.frames_to_skip = u32::from(*frames == 3);
            *frames += u32::from(peer.tick(idle).unwrap());
        }
        (frames == [3; 2]).then_some(())
    });
    // Each drops before it hears of the other's drop, and the right side is a frame sooner.
    let [left, right] = &mut peers;
    for buttons in [[idle, drop], [drop, idle], [idle, idle]] {
        assert!(left.tick(buttons[0]).unwrap() && right.tick(buttons[1]).unwrap());
    }
    assert_eq!(left.duel.versus().winner(), Some(Side::Left));
    let mut ticks_since_the_end = 0;
    until(|| {
        network.tick();
        left.frames_to_skip = u32::from(ticks_since_the_end < 100);
        left.tick(idle).unwrap();
        right.tick(idle).unwrap();
        ticks_since_the_end += u32::from(right.has_ended());
        assert_eq!(left.wins(Side::Left), 0);
        left.has_ended().then_some(())
    });
    assert_eq!(left.wins(Side::Right), 1);
}

#[test]
fn games_that_differ_are_noticed() {
    let (mut peers, _, mut network) = connect(0, |side, setups| setups[0].seed += side as u64);
    let error = until(|| {
        network.tick();
        (peers.iter_mut()).find_map(|peer| peer.tick(Buttons::default()).err())
    });
    assert!(
        error.to_string().contains("the two games differ"),
        "{error}"
    );
}

#[test]
fn other_rules_and_a_third_player_are_turned_away() {
    let mut host = Link::open(Side::Left, loopback(), SETUPS[0]).unwrap();
    let address = host.address().unwrap();
    let guest =
        |rules| Link::open(Side::Right, address, Setup::new(rules, Handling::MODERN, 0)).unwrap();

    let stranger = guest(Rules::GUIDELINE.with_previews(3).unwrap());
    assert_eq!(stranger.greet(), Ok(None));
    let said = until(|| host.greet().err());
    assert_eq!(
        said,
        r#"the other player's rules are "guideline previews=3", and yours are "tetra_league""#
    );
    let said = until(|| stranger.greet().err());
    assert_eq!(
        said,
        r#"the other player's rules are "tetra_league", and yours are "guideline previews=3""#
    );

    let second = guest(Rules::TETRA_LEAGUE);
    assert_eq!(second.greet(), Ok(None));
    until(|| host.greet().ok().flatten());
    let third = guest(Rules::TETRA_LEAGUE);
    let said = until(|| {
        host.receive_all_messages();
        third.greet().err()
    });
    assert_eq!(said, "the host is in another match");
}

#[test]
fn quick_keys_each_get_a_frame_in_their_order() {
    let (left, drop) = (Action::MoveLeft, Action::HardDrop);
    let mut pad = Pad::default();
    for button in [left, left, drop] {
        pad.press(button);
        pad.release(button);
    }
    pad.press(left);
    for expected in [
        Some(left),
        None,
        Some(left),
        Some(drop),
        Some(left),
        Some(left),
    ] {
        assert_eq!(pad.next_frame(), Buttons::from_iter(expected));
    }
}

#[test]
fn the_default_is_loopback_and_bad_options_are_named() {
    let parse = |line: &str| Options::parse(lexopt::Parser::from_args(line.split_whitespace()));
    for (line, address) in [
        ("host", "127.0.0.1:7654"),
        ("join 9", "127.0.0.1:9"),
        ("join ::1", "[::1]:7654"),
    ] {
        assert_eq!(parse(line).unwrap().unwrap().address.to_string(), address);
    }
    let cases = [
        ("", "host or join"),
        ("join 70000", "not a port"),
        ("join 0", "own address and port"),
        ("host --delay 9", "0 to 8"),
        ("host --rules modern", "--rules"),
    ];
    for (line, message) in cases {
        assert!(
            parse(line).unwrap_err().to_string().contains(message),
            "{line}"
        );
    }
}
