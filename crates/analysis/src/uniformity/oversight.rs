//! The faults of LLVM 22's analysis. To find the one behind a difference, they are put right one
//! after another in a model of that analysis, until its answer changes.

use super::Mode;

/// What LLVM 22's uniformity analysis overlooks. `docs/checking.md` has a case of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Oversight {
    /// The result of an `invoke` or `callbr` can be divergent.
    TerminatorResult,
    /// `workitem.id.x & mask` is divergent if the mask is.
    DivergentMask,
    /// A `nodivergencesource` call is divergent if an operand is.
    CallOperands,
    /// An exit straight into another cycle can leave more cycles than the depths suggest.
    ExitIntoCycle,
    /// A branch in a cycle's header can make an exit divergent that is not its own successor.
    HeaderBranch,
    /// Threads that stay in a cycle can later reach a divergent exit by another edge.
    ExitPhi,
    /// A cycle that is assumed divergent can have uniform values that are used after it.
    AssumedCycle,
}

impl Oversight {
    /// All of them, in the order in which [`Mode::Repaired`] puts them right.
    pub const ALL: [Self; 7] = [
        Self::TerminatorResult,
        Self::DivergentMask,
        Self::CallOperands,
        Self::ExitIntoCycle,
        Self::HeaderBranch,
        Self::ExitPhi,
        Self::AssumedCycle,
    ];
}

impl Mode {
    /// Whether it follows each branch as LLVM does, without regions or other short cuts.
    pub(super) fn is_model(self) -> bool {
        matches!(self, Self::Llvm22 | Self::Repaired(_))
    }

    pub(super) fn has(self, oversight: Oversight) -> bool {
        self == Self::Llvm22 || matches!(self, Self::Repaired(last) if last < oversight)
    }
}
