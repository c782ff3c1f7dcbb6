//! Looking several blocks ahead.
