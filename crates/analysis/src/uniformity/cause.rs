//! Why a value is divergent: one step of a chain.

use irlens_ir::{InstId, Value};

use crate::CycleId;

/// The rule that made a value divergent, with the one value or branch before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// It starts here.
    Source(Source),
    /// This operand is divergent.
    Operand(Value),
    /// It is a phi where paths from the branch meet.
    Join {
        /// The divergent terminator.
        branch: InstId,
    },
    /// It is a phi where threads meet that the branch sent out of a cycle by different edges.
    ExitJoin {
        /// The divergent terminator.
        branch: InstId,
        /// The cycle that they left.
        cycle: CycleId,
    },
    /// It uses a value of a cycle that threads leave in different iterations.
    Temporal {
        /// The divergent terminator.
        branch: InstId,
        /// The cycle that they left.
        cycle: CycleId,
        /// The operand, which may be uniform inside the cycle.
        value: InstId,
    },
    /// It is in an irreducible cycle whose threads the branch can put out of step.
    Irreducible {
        /// The divergent terminator.
        branch: InstId,
        /// The cycle that is assumed divergent.
        cycle: CycleId,
    },
}

/// A value that is divergent whatever its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The user said so.
    Marked,
    /// Each thread passes its own argument.
    Argument,
    /// A load from an address space that can be private to a thread.
    PrivateLoad,
    /// Threads take turns at an atomic update.
    Atomic,
    /// The callee is not looked into.
    Call,
    /// The target lists the intrinsic.
    Intrinsic,
    /// Inline assembly or `llvm.read_register` gives a register that each thread has its own of.
    VectorRegister,
    /// The flat address of private memory depends on the thread.
    PrivateAddress,
}

impl Cause {
    /// The divergent value or terminator that this one follows from.
    pub fn previous(self) -> Option<Value> {
        match self {
            Self::Source(_) => None,
            Self::Operand(value) => Some(value),
            Self::Join { branch }
            | Self::ExitJoin { branch, .. }
            | Self::Temporal { branch, .. }
            | Self::Irreducible { branch, .. } => Some(branch.into()),
        }
    }

    /// The cycle that it involves.
    pub fn cycle(self) -> Option<CycleId> {
        match self {
            Self::Source(_) | Self::Operand(_) | Self::Join { .. } => None,
            Self::ExitJoin { cycle, .. }
            | Self::Temporal { cycle, .. }
            | Self::Irreducible { cycle, .. } => Some(cycle),
        }
    }
}
