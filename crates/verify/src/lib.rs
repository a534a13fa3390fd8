//! A verifier for LLVM IR that names every broken rule.
//!
//! Each file holds a family of rules; `docs/verifier.md` lists them. A rule is a function that
//! returns the first fault it meets, and the walks in `module` and `function` run every rule and keep
//! every fault. Whatever a module shares by id is checked once, so the time is linear.

#![warn(missing_docs)]

#[macro_use]
mod error;

mod aliases;
mod attachments;
mod attributes;
mod blocks;
mod body;
mod bundles;
mod calls;
mod chain;
mod constants;
mod convergence;
mod debug;
mod dominance;
mod funclets;
mod function;
mod globals;
mod intrinsics;
mod load;
mod memory;
mod module;
mod named_metadata;
mod pads;
mod prototypes;
mod query;
mod scope;
mod sweep;
mod tail_calls;

use irlens_ir::{Context, Function, Module};

pub use self::debug::drop_debug_info;
pub use self::error::{Error, Place};
pub use self::load::{Loaded, load};
use self::scope::Run;

/// Every rule that `module` breaks, those of debug information included.
pub fn verify_module(module: &Module) -> Vec<Error> {
    if sweep::is_surely_valid(module) {
        return Vec::new();
    }
    let run = Run::new(&module.context, Some(module));
    module::check(&run, module);
    run.into_errors()
}

/// Every rule that one body breaks. It need not be in a module, and the cost is that of the body.
///
/// What the body shares with its module is taken to be sound: the head of the function, other
/// globals, and the fields of debug nodes.
pub fn verify_function(context: &Context, function: &Function) -> Vec<Error> {
    let run = Run::new(context, None);
    function::check(&run, &mut function::Shared::default(), function);
    run.into_errors()
}
