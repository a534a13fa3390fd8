//! What follows from a comparison's predicate.

use crate::{FloatPredicate, IntPredicate};

impl IntPredicate {
    /// The predicate that gives the same answer with the operands swapped.
    pub fn swapped(self) -> Self {
        match self {
            Self::Ugt => Self::Ult,
            Self::Uge => Self::Ule,
            Self::Ult => Self::Ugt,
            Self::Ule => Self::Uge,
            Self::Sgt => Self::Slt,
            Self::Sge => Self::Sle,
            Self::Slt => Self::Sgt,
            Self::Sle => Self::Sge,
            Self::Eq | Self::Ne => self,
        }
    }
}

impl FloatPredicate {
    /// The predicate that gives the same answer with the operands swapped.
    pub fn swapped(self) -> Self {
        // In LLVM's numbering, bit 1 admits "greater" and bit 2 "less".
        let bits = self as usize;
        Self::ALL[bits & 0b1001 | (bits & 0b10) << 1 | (bits & 0b100) >> 1]
    }
}
