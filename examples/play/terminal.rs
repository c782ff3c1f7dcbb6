//! Taking over the terminal, and giving it back however the program ends.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{panic, thread};

use crossterm::event::{
    self, DisableFocusChange, EnableFocusChange, KeyCode, KeyEventKind, KeyboardEnhancementFlags,
    PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};

use crate::keys::{Command, small};

static IS_OPEN: AtomicBool = AtomicBool::new(false);
static HAS_PUSHED_FLAGS: AtomicBool = AtomicBool::new(false);

pub enum Message {
    Event(event::Event),
    /// What a signal asks for.
    Command(Command),
    Failed(io::Error),
}

pub struct Terminal {
    messages: Receiver<Message>,
    keys_down: KeysDown,
    /// Whether the terminal says that it can tell when a key goes up. Some say so and never do.
    pub offers_releases: bool,
    /// Whether it has shown that it does. Until then a press is a tap, and its own key repeat stands in.
    pub reports_releases: bool,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let (sender, messages) = mpsc::channel();
        #[cfg(unix)]
        {
            use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
            let mut signals =
                signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
            let sender = sender.clone();
            thread::spawn(move || {
                for signal in signals.forever() {
                    let command = if signal == SIGTSTP {
                        Command::Suspend
                    } else {
                        Command::Quit
                    };
                    // Once the screen has closed, signals do what they always do.
                    if sender.send(Message::Command(command)).is_err() {
                        _ = signal_hook::low_level::emulate_default_handler(signal);
                    }
                }
            });
        }
        // Before the message is printed, or leaving the alternate screen would wipe it.
        let report_panic = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            restore();
            report_panic(info);
        }));

        let mut this = Self {
            messages,
            keys_down: KeysDown::default(),
            offers_releases: cfg!(windows),
            reports_releases: cfg!(windows),
        };
        take_over()?;
        if terminal::supports_keyboard_enhancement().unwrap_or(false) {
            ask_for_releases()?;
            this.offers_releases = true;
        }
        thread::spawn(move || {
            while sender
                .send(event::read().map_or_else(Message::Failed, Message::Event))
                .is_ok()
            {}
        });
        Ok(this)
    }

    /// Gives the terminal back and stops the program, until the shell lets it go on.
    pub fn suspend(&self) -> io::Result<()> {
        let had_flags = HAS_PUSHED_FLAGS.load(Ordering::SeqCst);
        restore();
        #[cfg(unix)]
        signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
        take_over()?;
        if had_flags {
            ask_for_releases()
        } else {
            Ok(())
        }
    }

    /// Sleeps until there is a message, or until `timeout` if there is one.
    pub fn wait(&mut self, timeout: Option<Duration>) -> Option<Message> {
        let timeout = timeout.unwrap_or(Duration::MAX);
        Some(match self.messages.recv_timeout(timeout).ok()? {
            Message::Event(event) if cfg!(windows) => Message::Event(self.keys_down.mark(event)),
            Message::Event(event) => {
                self.reports_releases |= event.is_key_release() || event.is_key_repeat();
                Message::Event(event)
            }
            message => message,
        })
    }
}

/// Windows reports each repeat of a held key as one more press.
#[derive(Default)]
pub struct KeysDown(Vec<KeyCode>);

impl KeysDown {
    /// Makes a repeat of each press of a key that is down already.
    pub fn mark(&mut self, mut event: event::Event) -> event::Event {
        match &mut event {
            event::Event::Key(key) => match (key.kind, small(key.code)) {
                (KeyEventKind::Release, code) => self.0.retain(|&down| down != code),
                (_, code) if self.0.contains(&code) => key.kind = KeyEventKind::Repeat,
                (_, code) => self.0.push(code),
            },
            event::Event::FocusLost => self.0.clear(),
            _ => {}
        }
        event
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_OPEN.store(true, Ordering::SeqCst);
    execute!(
        io::stdout(),
        EnterAlternateScreen,
        cursor::Hide,
        EnableFocusChange
    )
}

fn ask_for_releases() -> io::Result<()> {
    let flags = KeyboardEnhancementFlags::REPORT_EVENT_TYPES
        | KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES
        | KeyboardEnhancementFlags::REPORT_ALL_KEYS_AS_ESCAPE_CODES;
    HAS_PUSHED_FLAGS.store(true, Ordering::SeqCst);
    execute!(io::stdout(), PushKeyboardEnhancementFlags(flags))
}

/// Errors are ignored: there is nowhere left to show them.
fn restore() {
    if IS_OPEN.swap(false, Ordering::SeqCst) {
        let mut out = io::stdout();
        if HAS_PUSHED_FLAGS.swap(false, Ordering::SeqCst) {
            _ = execute!(out, PopKeyboardEnhancementFlags);
        }
        _ = execute!(
            out,
            DisableFocusChange,
            SetAttribute(Attribute::Reset),
            cursor::Show,
            LeaveAlternateScreen
        );
        _ = out.flush();
        _ = terminal::disable_raw_mode();
    }
}
