//! The Tetris Bot Protocol's coordinates.
