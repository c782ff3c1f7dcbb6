//! The public methods of [`Tetris`](super::Tetris). Each file is one section of its page, and the
//! page has them in this order.

mod starting;

mod classic;

mod playing;

mod drawing;

mod garbage;

mod changing;

mod bots_and_rollback;

mod with_events;
