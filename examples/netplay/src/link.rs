//! One UDP socket, which carries the greeting, ggrs's messages and the goodbye.

use std::cell::Cell;
use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::rc::Rc;
use std::time::{Duration, Instant};

use blockfall::replay::Setup;
use blockfall::versus::Side;
use ggrs::{Message, NonBlockingSocket};
use serde::{Deserialize, Serialize};

const LARGEST_PACKET: usize = 4096;
/// Nothing answers a goodbye, so it is said often enough for one to arrive.
const GOODBYES: usize = 5;

#[derive(Serialize, Deserialize)]
enum Packet {
    /// The guest says it until the host answers with its own.
    Hello(Hello),
    Game(Message),
    Busy,
    Goodbye,
}

#[derive(Serialize, Deserialize)]
struct Hello {
    rules: String,
    handling: String,
    seed: u64,
}

/// The host is the left side, and the guest the right. A clone is the same link.
#[derive(Clone)]
pub struct Link(Rc<Shared>);

struct Shared {
    socket: UdpSocket,
    side: Side,
    setup: Setup,
    other: Cell<Option<SocketAddr>>,
    last_heard: Cell<Instant>,
    has_other_left: Cell<bool>,
}

impl Link {
    pub fn open(side: Side, host: SocketAddr, setup: Setup) -> Result<Self, String> {
        let own = match (side, host.ip()) {
            (Side::Left, _) => host,
            (_, ip) if ip.is_loopback() => (ip, 0).into(),
            (_, IpAddr::V4(_)) => (Ipv4Addr::UNSPECIFIED, 0).into(),
            (_, IpAddr::V6(_)) => (Ipv6Addr::UNSPECIFIED, 0).into(),
        };
        let socket = UdpSocket::bind(own)
            .and_then(|socket| socket.set_nonblocking(true).map(|()| socket))
            .map_err(|error| format!("can't listen at {own}: {error}"))?;
        Ok(Self(Rc::new(Shared {
            socket,
            side,
            setup,
            other: Cell::new((side == Side::Right).then_some(host)),
            last_heard: Cell::new(Instant::now()),
            has_other_left: Cell::new(false),
        })))
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.0.socket.local_addr()
    }

    /// Call it until it gives the setups of the host and the guest, or why they can't play.
    pub fn greet(&self) -> Result<Option<[Setup; 2]>, String> {
        let host = self.0.other.get();
        if let Some(host) = host {
            self.send(&self.hello(), host);
        }
        while let Some((packet, from)) = self.receive() {
            match packet {
                _ if host.is_some_and(|host| host != from) => {}
                Packet::Hello(hello) => {
                    if host.is_none() {
                        self.send(&self.hello(), from);
                    }
                    let mut setups = [self.read(&hello)?; 2];
                    setups[self.0.side as usize] = self.0.setup;
                    self.0.other.set(Some(from));
                    self.0.last_heard.set(Instant::now());
                    return Ok(Some(setups));
                }
                Packet::Busy if host.is_some() => return Err("the host is in another match".into()),
                _ => {}
            }
        }
        Ok(None)
    }

    pub fn silence(&self) -> Duration {
        self.0.last_heard.get().elapsed()
    }

    pub fn has_other_left(&self) -> bool {
        self.0.has_other_left.get()
    }

    pub fn leave(&self) {
        (0..GOODBYES).for_each(|_| self.send_to_other(&Packet::Goodbye));
    }

    fn hello(&self) -> Packet {
        Packet::Hello(Hello {
            rules: self.0.setup.rules.to_string(),
            handling: self.0.setup.handling.to_string(),
            seed: self.0.setup.seed,
        })
    }

    /// Each player may have any handling, but the rules must be the same. The other's text is
    /// quoted with its control characters escaped.
    fn read(&self, hello: &Hello) -> Result<Setup, String> {
        let ours = self.0.setup.rules;
        if hello.rules.parse().ok() != Some(ours) {
            let (theirs, ours) = (&hello.rules, ours.to_string());
            return Err(format!(
                "the other player's rules are {theirs:?}, and yours are {ours:?}"
            ));
        }
        let handling = hello.handling.parse().map_err(|_| {
            format!(
                "this version does not know the other player's handling, {:?}",
                hello.handling
            )
        })?;
        Ok(Setup::new(ours, handling, hello.seed))
    }

    /// A packet that can't be sent is one more that is lost.
    fn send(&self, packet: &Packet, to: SocketAddr) {
        let bytes = bincode::serialize(packet).expect("a packet is plain data");
        _ = self.0.socket.send_to(&bytes, to);
    }

    fn send_to_other(&self, packet: &Packet) {
        if let Some(other) = self.0.other.get() {
            self.send(packet, other);
        }
    }

    fn receive(&self) -> Option<(Packet, SocketAddr)> {
        let mut buffer = [0; LARGEST_PACKET];
        loop {
            match self.0.socket.recv_from(&mut buffer) {
                Ok((length, from)) => {
                    if let Ok(packet) = bincode::deserialize(&buffer[..length]) {
                        return Some((packet, from));
                    }
                }
                // This is how Windows tells that an earlier packet found nobody.
                Err(error) if error.kind() == ErrorKind::ConnectionReset => {}
                Err(_) => return None,
            }
        }
    }
}

impl NonBlockingSocket<()> for Link {
    fn send_to(&mut self, message: &Message, (): &()) {
        self.send_to_other(&Packet::Game(message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<((), Message)> {
        let mut messages = Vec::new();
        while let Some((packet, from)) = self.receive() {
            let is_the_other = self.0.other.get() == Some(from);
            match (packet, is_the_other) {
                (Packet::Game(message), true) => {
                    self.0.last_heard.set(Instant::now());
                    messages.push(((), message));
                }
                (Packet::Goodbye, true) => self.0.has_other_left.set(true),
                // The first answer was lost.
                (Packet::Hello(_), true) if self.0.side == Side::Left => {
                    self.send_to_other(&self.hello())
                }
                (Packet::Hello(_), false) => self.send(&Packet::Busy, from),
                _ => {}
            }
        }
        messages
    }
}
