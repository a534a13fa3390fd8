//! Compares irlens with a real LLVM, and tells LLVM's known faults from other differences.
//!
//! [`compare`] puts the same questions about a text to irlens and to an [`Oracle`], and gives a
//! [`Finding`] for each answer. [`fuzz`] does that for generated and mutated functions.

#![warn(missing_docs)]

mod check;
mod checks;
mod fault;
mod finding;
pub mod fuzz;
mod listing;
mod oracle;

pub use self::check::Check;
pub use self::checks::{Scope, compare};
pub use self::fault::Fault;
pub use self::finding::{Answers, Class, Finding, Outcome, Tally};
pub use self::oracle::{Live, NoAnswer, Oracle, Tool};
