//! The command line.

use std::error::Error;
use std::hash::{BuildHasher, RandomState};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};

use blockfall::Rules;
use blockfall::input::Handling;
use blockfall::replay::Setup;
use blockfall::versus::Side;
use lexopt::prelude::*;

use crate::cli::{number, settings};
use crate::keys::Keys;

pub const USAGE: &str = "\
Usage: netplay host [ADDRESS] [OPTIONS]
       netplay join [ADDRESS] [OPTIONS]

ADDRESS is where the host listens: a port, an IP address, or NAME:PORT [default: 127.0.0.1:7654].
To play between two machines, host at 0.0.0.0 and join at the host's address.

  --rules TEXT       Rules in words, or a file of them. Both players give the same [default: league]
  --handling TEXT    Your own handling, as in \"responsive das=100ms\", or a file of it
  --seed N           The host's seed deals the blocks [default: random]
  --delay FRAMES     Holds your keys back by 0 to 8 frames, for fewer rollbacks [default: 1]
  --key COMMAND=KEY  Bind a key, as in play
  -h, --help         Show this

Keys: Left and Right move, Down soft drops, Space drops, Up or x turns, z turns back, a turns by
half, c holds, r offers a rematch, q quits.";

const DEFAULT_PORT: u16 = 7654;
const LONGEST_DELAY: u8 = 8;

#[derive(Debug)]
pub struct Options {
    pub side: Side,
    pub address: SocketAddr,
    pub setup: Setup,
    pub input_delay: u8,
    pub keys: Keys,
}

impl Options {
    /// `None` if the user asks for help.
    pub fn parse(mut parser: lexopt::Parser) -> Result<Option<Self>, Box<dyn Error>> {
        let parser = &mut parser;
        let mut words = Vec::new();
        let mut rules = Rules::TETRA_LEAGUE;
        let mut handling = None;
        let mut seed = RandomState::new().hash_one(());
        let mut input_delay = 1;
        let mut keys = Keys::default();
        while let Some(argument) = parser.next()? {
            match argument {
                Value(word) if words.len() < 2 => words.push(word.string()?),
                Long("rules") => rules = settings(parser, "--rules")?,
                Long("handling") => handling = Some(settings(parser, "--handling")?),
                Long("seed") => seed = number(parser, "--seed is a whole number below 2^64")?,
                Long("delay") => input_delay = number(parser, "--delay is 0 to 8 frames")?,
                Long("key") => keys.bind(&parser.value()?.string()?)?,
                Short('h') | Long("help") => return Ok(None),
                _ => return Err(format!("{}; try --help", argument.unexpected()).into()),
            }
        }
        if input_delay > LONGEST_DELAY {
            return Err(format!("--delay is 0 to 8 frames, not {input_delay}").into());
        }
        let side = match words.first().map(String::as_str) {
            Some("host") => Side::Left,
            Some("join") => Side::Right,
            _ => return Err("say host or join; try --help".into()),
        };
        let address = address(words.get(1).map_or("127.0.0.1", String::as_str))?;
        if side == Side::Right && (address.ip().is_unspecified() || address.port() == 0) {
            return Err(
                format!("can't join {address}: give the host's own address and port").into(),
            );
        }
        let handling = handling.unwrap_or(Handling::for_rules(&rules));
        Ok(Some(Self {
            side,
            address,
            setup: Setup::new(rules, handling, seed),
            input_delay,
            keys,
        }))
    }
}

fn address(text: &str) -> Result<SocketAddr, String> {
    if let Ok(port) = text.parse::<u16>() {
        return Ok((Ipv4Addr::LOCALHOST, port).into());
    }
    if let Ok(ip) = text.parse::<IpAddr>() {
        return Ok((ip, DEFAULT_PORT).into());
    }
    // IPv4 first, so that a name finds a host that listens at the default or at 0.0.0.0.
    let found = (text.to_socket_addrs().ok()).and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    found.ok_or(format!(
        "{text:?} is not a port, an IP address or a known NAME:PORT"
    ))
}
