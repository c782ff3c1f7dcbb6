//! Results of other engines.
