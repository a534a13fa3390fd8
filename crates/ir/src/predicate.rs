//! What follows from a comparison's predicate.

use crate::{FloatPredicate, IntPredicate, Signedness};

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

    /// The predicate that is true of the operands when this one gives `result`.
    pub fn when(self, result: bool) -> Self {
        match self {
            _ if result => self,
            Self::Eq => Self::Ne,
            Self::Ne => Self::Eq,
            Self::Ugt => Self::Ule,
            Self::Uge => Self::Ult,
            Self::Ult => Self::Uge,
            Self::Ule => Self::Ugt,
            Self::Sgt => Self::Sle,
            Self::Sge => Self::Slt,
            Self::Slt => Self::Sge,
            Self::Sle => Self::Sgt,
        }
    }

    /// How it reads its operands; `None` for `eq` and `ne`.
    pub fn signedness(self) -> Option<Signedness> {
        match self {
            Self::Eq | Self::Ne => None,
            Self::Ugt | Self::Uge | Self::Ult | Self::Ule => Some(Signedness::Unsigned),
            Self::Sgt | Self::Sge | Self::Slt | Self::Sle => Some(Signedness::Signed),
        }
    }

    /// Whether it is true of operands that compare so.
    pub fn admits(self, order: std::cmp::Ordering) -> bool {
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Ugt | Self::Sgt => order.is_gt(),
            Self::Uge | Self::Sge => order.is_ge(),
            Self::Ult | Self::Slt => order.is_lt(),
            Self::Ule | Self::Sle => order.is_le(),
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
