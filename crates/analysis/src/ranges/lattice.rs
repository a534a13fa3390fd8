//! What LazyValueInfo can know about a value, after LLVM's `ValueLatticeElement`.

use irlens_ir::{ApInt, ConstId, ConstKind, Context};

use super::Range;

/// An element of the lattice. For a vector, it holds of every lane.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Known {
    /// No value arrives: the place is unreachable, or the value is poison there.
    Nothing,
    /// It is `undef` or `poison`.
    Undef,
    /// It is this constant, which is no plain integer.
    Constant(ConstId),
    /// It differs from this constant, which is neither a plain integer nor `null`.
    NotConstant(ConstId),
    /// It is a pointer other than `null`.
    NonNull,
    /// It is in this range, which is neither full nor empty.
    Range(Range),
    /// It is in this range, or else `undef`.
    RangeOrUndef(Range),
    /// It could be anything. LLVM calls this overdefined.
    Anything,
}

impl From<Range> for Known {
    fn from(range: Range) -> Self {
        match range.bounds() {
            Some(_) => Self::Range(range),
            None if range.is_full() => Self::Anything,
            None => Self::Nothing,
        }
    }
}

impl From<bool> for Known {
    fn from(truth: bool) -> Self {
        Self::Range(Range::single(ApInt::from_u64(1, truth.into())))
    }
}

impl Known {
    pub(super) fn equal_to(context: &Context, constant: ConstId) -> Self {
        match context[constant].kind {
            ConstKind::Undef | ConstKind::Poison => Self::Undef,
            _ => range_of_lanes(context, constant).map_or(Self::Constant(constant), Self::from),
        }
    }

    pub(super) fn other_than(context: &Context, id: ConstId) -> Self {
        let constant = &context[id];
        match &constant.kind {
            ConstKind::Int(int) => Range::single(int.clone()).complement().into(),
            ConstKind::Undef | ConstKind::Poison => Self::Anything,
            // The lanes may differ from different numbers.
            _ if context.types.vector(constant.ty).is_some() => Self::Anything,
            ConstKind::Zero => Self::NonNull,
            _ => Self::NotConstant(id),
        }
    }

    /// The range, even if the value may be `undef` instead.
    pub fn range(&self) -> Option<&Range> {
        if let Self::Range(range) | Self::RangeOrUndef(range) = self { Some(range) } else { None }
    }

    /// The range of a value of this width, where `undef` may be taken to lie in any range.
    pub(super) fn to_range_despite_undef(&self, width: u32) -> Range {
        match self {
            Self::Range(range) | Self::RangeOrUndef(range) => range.clone(),
            Self::Nothing => Range::empty(width),
            _ => Range::full(width),
        }
    }

    /// The range of a value of this width. Each use of `undef` may see another number, so only a
    /// single number survives it.
    pub(super) fn to_range(&self, width: u32) -> Range {
        match self {
            Self::RangeOrUndef(range) if range.as_single().is_none() => Range::full(width),
            _ => self.to_range_despite_undef(width),
        }
    }

    /// The result of a compare, if this is what is known of it.
    pub fn truth(&self) -> Option<bool> {
        Some(!self.range()?.as_single()?.is_zero())
    }

    pub(super) fn is_single(&self) -> bool {
        matches!(self, Self::Constant(_)) || self.range().is_some_and(|it| it.as_single().is_some())
    }

    pub(super) fn is_anything(&self) -> bool {
        matches!(self, Self::Anything)
    }

    pub(super) fn may_be_undef(&self) -> bool {
        matches!(self, Self::RangeOrUndef(_))
    }

    pub(super) fn or_undef(self, may_be_undef: bool) -> Self {
        match self {
            Self::Range(range) if may_be_undef => Self::RangeOrUndef(range),
            Self::Nothing if may_be_undef => Self::Undef,
            known => known,
        }
    }

    /// What holds if either does.
    pub(super) fn either(&self, other: &Self) -> Self {
        match (self, other) {
            (known, Self::Nothing) | (Self::Nothing, known) => known.clone(),
            (Self::Undef, Self::NotConstant(_) | Self::NonNull) => Self::Anything,
            (Self::NotConstant(_) | Self::NonNull, Self::Undef) => Self::Anything,
            (known, Self::Undef) | (Self::Undef, known) => known.clone().or_undef(true),
            _ => match self.range().zip(other.range()) {
                Some((a, b)) => {
                    Self::from(a.union(b)).or_undef(self.may_be_undef() || other.may_be_undef())
                }
                None if self == other => self.clone(),
                None => Self::Anything,
            },
        }
    }

    /// What holds if both do. If the lattice cannot say both, it says `self`.
    pub(super) fn both(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Nothing, _) | (_, Self::Nothing) => Self::Nothing,
            (known, Self::Anything) | (Self::Anything, known) => known.clone(),
            _ if self.is_single() => self.clone(),
            _ if other.is_single() => other.clone(),
            _ => self.range().zip(other.range()).map_or(self.clone(), |(a, b)| {
                Self::from(a.intersection(b)).or_undef(self.may_be_undef() || other.may_be_undef())
            }),
        }
    }
}

/// The range of an integer, or of the lanes of a vector other than its `poison` ones.
fn range_of_lanes(context: &Context, id: ConstId) -> Option<Range> {
    let constant = &context[id];
    let ConstKind::Aggregate(lanes) = &constant.kind else {
        return context.int_or_splat(id).map(Range::single);
    };
    let width = context.types.int_bits(context.types.vector(constant.ty)?.element)?;
    let mut defined = lanes.iter().filter(|&&lane| context[lane].kind != ConstKind::Poison);
    defined.try_fold(Range::empty(width), |all, &lane| {
        Some(all.union(&Range::single(context[lane].as_int()?.clone())))
    })
}
