//! Taking over the terminal, and giving it back however the program ends.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{panic, thread};

use crossterm::event::{
    self, DisableFocusChange, EnableFocusChange, KeyboardEnhancementFlags,
    PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};

static IS_OPEN: AtomicBool = AtomicBool::new(false);
static HAS_PUSHED_FLAGS: AtomicBool = AtomicBool::new(false);

pub enum Message {
    Event(event::Event),
    /// A signal asks the program to end.
    Stop,
    Failed(io::Error),
}

pub struct Terminal {
    messages: Receiver<Message>,
    /// Whether the terminal tells when a key goes up. If not, its own key repeat stands in.
    pub reports_releases: bool,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let (sender, messages) = mpsc::channel();
        #[cfg(unix)]
        {
            use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
            let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM])?;
            let sender = sender.clone();
            thread::spawn(move || {
                signals
                    .forever()
                    .try_for_each(|_| sender.send(Message::Stop))
            });
        }
        // Before the message is printed, or leaving the alternate screen would wipe it.
        let report_panic = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            restore();
            report_panic(info);
        }));

        terminal::enable_raw_mode()?;
        IS_OPEN.store(true, Ordering::SeqCst);
        let mut this = Self {
            messages,
            reports_releases: cfg!(windows),
        };
        execute!(
            io::stdout(),
            EnterAlternateScreen,
            cursor::Hide,
            EnableFocusChange
        )?;
        if terminal::supports_keyboard_enhancement().unwrap_or(false) {
            let flags = KeyboardEnhancementFlags::REPORT_EVENT_TYPES
                | KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES
                | KeyboardEnhancementFlags::REPORT_ALL_KEYS_AS_ESCAPE_CODES;
            HAS_PUSHED_FLAGS.store(true, Ordering::SeqCst);
            execute!(io::stdout(), PushKeyboardEnhancementFlags(flags))?;
            this.reports_releases = true;
        }
        thread::spawn(move || {
            while sender
                .send(event::read().map_or_else(Message::Failed, Message::Event))
                .is_ok()
            {}
        });
        Ok(this)
    }

    /// Sleeps until there is a message, or until `timeout` if there is one.
    pub fn wait(&self, timeout: Option<Duration>) -> Option<Message> {
        self.messages
            .recv_timeout(timeout.unwrap_or(Duration::MAX))
            .ok()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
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
