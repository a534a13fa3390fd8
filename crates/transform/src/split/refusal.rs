//! Why a split is illegal, with the places involved.

use irlens_ir::{BlockId, InstId};

/// The rule that a split would break.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// A phi would move to a block whose one predecessor is not among its entries.
    AmongPhis {
        /// The first phi that would move.
        phi: InstId,
    },
    /// A pad would move to a block that a plain branch enters.
    AheadOfPad {
        /// The pad.
        pad: InstId,
    },
    /// A `catchswitch` is both pad and terminator, so its block has no point to cut at.
    CatchSwitchBlock {
        /// The `catchswitch`.
        switch: InstId,
    },
    /// A branch would come between a `musttail` call and its `ret`.
    AfterMustTail {
        /// The call.
        call: InstId,
    },
    /// A branch would come between `llvm.experimental.deoptimize` and its `ret`.
    AfterDeoptimize {
        /// The call.
        call: InstId,
    },
    /// A branch would come between `llvm.amdgcn.cs.chain` and its `unreachable`.
    AfterChainCall {
        /// The call.
        call: InstId,
    },
    /// `llvm.localescape` or `llvm.experimental.convergence.entry` would leave the entry block.
    LeavesEntry {
        /// The call.
        call: InstId,
    },
    /// The entry block would gain a predecessor.
    BackEdgeIntoEntry {
        /// The entry block.
        entry: BlockId,
    },
    /// A plain branch would lead back into a pad.
    BackEdgeIntoPad {
        /// The pad.
        pad: InstId,
    },
    /// A plain block would stand on an edge into a pad.
    UnwindEdge {
        /// The terminator that the edge leaves.
        branch: InstId,
        /// The pad.
        pad: InstId,
    },
    /// Only a `landingpad` can be cloned for some of its predecessors.
    FuncletPad {
        /// The `catchswitch`, `catchpad` or `cleanuppad`.
        pad: InstId,
    },
    /// An `indirectbr` jumps to an address, which no change to its list of targets redirects.
    IndirectBranch {
        /// The `indirectbr`.
        branch: InstId,
        /// The target.
        target: BlockId,
    },
    /// The indirect target of a `callbr` of `llvm.amdgcn.kill` would not start as unreachable.
    CallBrTarget {
        /// The `callbr`.
        branch: InstId,
        /// Its indirect target.
        target: BlockId,
    },
    /// `llvm.callbr.landingpad` would not come first in a block that only its `callbr` enters.
    CallBrLanding {
        /// The call.
        call: InstId,
    },
    /// Two clones of a `landingpad` of type `token` would have to meet in a phi.
    TokenThroughPhi {
        /// The `landingpad`.
        pad: InstId,
        /// One of its users.
        user: InstId,
    },
    /// A cycle's `llvm.experimental.convergence.loop` would not be in its header any more.
    HeartLeavesHeader {
        /// The call.
        heart: InstId,
    },
    /// The back edge would repeat a use of a convergence token without repeating its definition.
    TokenUsedInCycle {
        /// The convergent call.
        user: InstId,
        /// The definition of its token.
        token: InstId,
    },
    /// The request names an edge that does not exist.
    NoSuchEdge {
        /// The block that it would leave.
        from: BlockId,
        /// The block that it would enter.
        to: BlockId,
    },
    /// The request names no predecessor to move.
    NoPredecessors {
        /// The block.
        block: BlockId,
    },
}
