//! How good a placement is, by the features of the classic one-piece controllers.

mod drops;
mod evaluator;
mod features;
mod outline;
mod weights;

pub use evaluator::Evaluator;
pub use features::Features;
pub use weights::Weights;
