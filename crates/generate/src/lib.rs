//! Seeded generators of valid LLVM IR.
//!
//! They write text and use no other part of irlens, so a fault there cannot bend their output. A
//! function depends on its seed alone, whichever others share its module.
//!
//! ```
//! use irlens_generate::Family;
//!
//! assert_eq!(Family::Kernels.module(&[7, 8]).matches("define").count(), 2);
//! ```

#![warn(missing_docs)]

pub mod extremes;

mod form;
mod graph;
mod joins;
mod kernels;
mod nest;
mod pads;
mod random;
mod ranges;

pub use self::graph::graph;
pub use self::nest::divergent_nest;
use self::random::Random;
pub use self::ranges::narrow_function;

/// A kind of random function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Arms that end alike, with every kind of operand, attribute, bundle and metadata.
    Joins,
    /// AMDGPU kernels with divergent branches and irreducible cycles. Each takes one `i32`.
    Kernels,
    /// Nested handlers, with landing pads or funclets.
    Pads,
    /// Integer arithmetic under conditions.
    Ranges,
}

impl Family {
    /// Every family.
    pub const ALL: [Self; 4] = [Self::Joins, Self::Kernels, Self::Pads, Self::Ranges];

    /// Its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Joins => "joins",
            Self::Kernels => "kernels",
            Self::Pads => "pads",
            Self::Ranges => "ranges",
        }
    }

    /// A module with a function for each seed, called `@f0`, `@f1` and so on.
    pub fn module(self, seeds: &[u64]) -> String {
        let (prelude, function): (_, fn(usize, Random) -> String) = match self {
            Self::Joins => (joins::PRELUDE, joins::function),
            Self::Kernels => (kernels::PRELUDE, kernels::function),
            Self::Pads => (pads::PRELUDE, pads::function),
            Self::Ranges => (ranges::PRELUDE, ranges::function),
        };
        let functions =
            seeds.iter().enumerate().map(|(number, &seed)| function(number, Random::new(seed)));
        let module = functions.fold(prelude.to_owned(), |module, function| module + &function);
        if self == Self::Joins { joins::with_ids_last(&module) } else { module }
    }
}
