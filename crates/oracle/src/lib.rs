//! Finds and runs a real LLVM 22, so that irlens's answers can be checked against it.
//!
//! ```
//! # fn main() -> Result<(), irlens_oracle::Error> {
//! let Some(llvm) = irlens_oracle::for_test() else { return Ok(()) };
//! let printed = llvm.opt(&["-S"], "@g = global i8 255")?.into_stdout()?;
//! assert!(printed.contains("@g = global i8 -1"));
//! # Ok(())
//! # }
//! ```

#![warn(missing_docs)]

mod cache;
mod error;
mod llvm;
mod probe;
mod process;
mod programs;
mod testing;

pub use error::Error;
pub use llvm::{DEBIAN_PACKAGES, Llvm};
pub use process::{Output, TIME_LIMIT, run};
pub use testing::{for_test, skips_are_failures};
