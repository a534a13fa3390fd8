//! The known faults of LLVM 22. The check that meets one recognises it from the IR.

use irlens_analysis::Oversight;

/// A way in which LLVM 22 is wrong. `docs/checking.md` has a case of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    /// Sinking gives a `swifterror` value a phi.
    SinkSwiftError,
    /// Sinking gives a constant in an operand bundle a phi.
    SinkBundleConstant,
    /// Sinking gives the slot of `llvm.gcroot` or `llvm.stackprotector` a phi.
    SinkStackSlot,
    /// Sinking merges calls of different function types.
    SinkSignature,
    /// Sinking takes a cycle's header away from its heart.
    SinkHeart,
    /// Sinking gives a phi to a constant index that it keeps if the arms are swapped.
    SinkIndex,
    /// A cached list of exits outlives the split of an edge.
    StaleExits,
    /// `opt` cannot pass over every ThinLTO summary.
    Summary,
    /// The parser drops or mixes up `DIAssignID`s that are not defined after all functions.
    AssignId,
    /// The uniformity analysis overlooks something.
    Uniformity(Oversight),
}

impl Fault {
    /// Its stable name.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// What LLVM does, in a sentence without its full stop.
    pub fn summary(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::SinkSwiftError => (
                "sink-swifterror",
                "sinking gives a swifterror value a phi, and the verifier aborts",
            ),
            Self::SinkBundleConstant => {
                ("sink-bundle-constant", "sinking gives a constant in an operand bundle a phi")
            }
            Self::SinkStackSlot => {
                ("sink-stack-slot", "sinking gives a phi to an operand that has to be an alloca")
            }
            Self::SinkSignature => {
                ("sink-call-signature", "sinking merges calls of different function types")
            }
            Self::SinkHeart => (
                "sink-convergence-heart",
                "sinking moves a cycle's header away from its heart, and the verifier aborts",
            ),
            Self::SinkIndex => (
                "sink-index-after-field",
                "whether an index after a struct field gets a phi depends on the order of the arms",
            ),
            Self::StaleExits => {
                ("stale-exit-cache", "a cycle's cached exits outlive the split of an exit edge")
            }
            Self::Summary => {
                ("skipped-summary", "opt refuses a module because of a valid ThinLTO summary")
            }
            Self::AssignId => (
                "misread-assign-id",
                "the parser drops or mixes up DIAssignIDs that are not defined last",
            ),
            Self::Uniformity(Oversight::ExitPhi) => {
                ("divergent-exit-phi", "a divergent phi at a cycle's exit is called uniform")
            }
            Self::Uniformity(Oversight::HeaderBranch) => (
                "divergent-header-branch",
                "a divergent branch in a cycle's header makes no exit further on divergent",
            ),
            Self::Uniformity(Oversight::ExitIntoCycle) => (
                "divergent-exit-into-cycle",
                "a divergent exit straight into another cycle is blamed on the wrong cycle",
            ),
            Self::Uniformity(Oversight::AssumedCycle) => (
                "divergent-after-assumed-cycle",
                "a cycle that is assumed divergent passes on no temporal divergence",
            ),
            Self::Uniformity(Oversight::TerminatorResult) => (
                "divergent-terminator-result",
                "the users of a divergent invoke or callbr are called uniform",
            ),
            Self::Uniformity(Oversight::DivergentMask) => {
                ("divergent-mask", "the work-item id under a divergent mask is called uniform")
            }
            Self::Uniformity(Oversight::CallOperands) => (
                "divergent-call-operand",
                "a nodivergencesource call with a divergent operand is called uniform",
            ),
        }
    }
}
