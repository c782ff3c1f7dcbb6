//! The attacking bot.
