//! Fumen, the text form in which players share positions.
