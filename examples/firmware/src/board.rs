//! The micro:bit's hardware: two buttons, a timer, a random generator and the serial port.

use core::fmt;
use core::time::Duration;

use embedded_hal::digital::InputPin;
use embedded_io::{Read, ReadReady};
use nrf51_hal::gpio::{Input, Level, Pin, PullUp, p0};
use nrf51_hal::pac::{Peripherals, TIMER0, UART0};
use nrf51_hal::timer::Periodic;
use nrf51_hal::uart::{Baudrate, Parity, Pins};
use nrf51_hal::{Clocks, Rng, Timer, Uart};

pub struct Board {
    buttons: [Pin<Input<PullUp>>; 2],
    serial: Uart<UART0>,
    rng: Rng,
    /// Counts microseconds, round and round.
    timer: Timer<TIMER0, Periodic>,
    last_frame: u32,
}

impl Board {
    pub fn take() -> Self {
        let chip = Peripherals::take().expect("the board is taken once");
        // The internal oscillator is too rough for a serial port.
        Clocks::new(chip.CLOCK).enable_ext_hfosc();
        let pins = p0::Parts::new(chip.GPIO);
        let to_usb = Pins {
            txd: pins.p0_24.into_push_pull_output(Level::High).degrade(),
            rxd: pins.p0_25.into_floating_input().degrade(),
            cts: None,
            rts: None,
        };
        let serial = Uart::new(chip.UART0, to_usb, Parity::EXCLUDED, Baudrate::BAUD115200);
        // The driver waits for a first byte to go out, which it wrote before it enabled the port.
        // QEMU drops that one, so send another.
        // SAFETY: nothing else uses the port yet, and any byte is valid in this register.
        unsafe { (*UART0::ptr()).txd.write(|txd| txd.bits(b'\n'.into())) };
        let mut timer = Timer::periodic(chip.TIMER0);
        timer.start(u32::MAX);
        Self {
            buttons: [
                pins.p0_17.into_pullup_input().degrade(),
                pins.p0_26.into_pullup_input().degrade(),
            ],
            serial,
            rng: Rng::new(chip.RNG),
            timer,
            last_frame: 0,
        }
    }

    pub fn random_seed(&mut self) -> u64 {
        self.rng.random_u64()
    }

    /// Whether A and B are down.
    pub fn buttons(&mut self) -> [bool; 2] {
        self.buttons.each_mut().map(|pin| pin.is_low() == Ok(true))
    }

    pub fn key(&mut self) -> Option<u8> {
        let mut byte = [0];
        (self.serial.read_ready() == Ok(true) && self.serial.read(&mut byte) == Ok(1))
            .then_some(byte[0])
    }

    /// Returns the time since the last frame, which is over `frame` if drawing was slow.
    pub fn wait_for_next_frame(&mut self, frame: Duration) -> Duration {
        loop {
            let now = self.timer.read();
            let elapsed = Duration::from_micros(now.wrapping_sub(self.last_frame).into());
            if elapsed >= frame {
                self.last_frame = now;
                return elapsed;
            }
        }
    }
}

/// Text for a terminal at the other end of the serial port.
impl fmt::Write for Board {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        const WIPE_AND_END_LINE: &str = "\x1b[K\r\n";
        text.chars().try_for_each(|letter| match letter {
            '\n' => self.serial.write_str(WIPE_AND_END_LINE),
            _ => self.serial.write_char(letter),
        })
    }
}
