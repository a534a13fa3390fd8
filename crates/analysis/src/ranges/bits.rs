//! What is known of each bit of a number.

use irlens_ir::Signedness::{Signed, Unsigned};
use irlens_ir::{ApInt, BinaryOp, Flags, Signedness};

use crate::ranges::{Operation, Range};

/// How many amounts of a shift are tried. A type may have millions of bits.
const MAX_AMOUNTS: usize = 256;

/// The numbers that have all the `certain` bits, and only `possible` ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bits {
    pub certain: ApInt,
    pub possible: ApInt,
}

impl Bits {
    pub fn unknown(width: u32) -> Self {
        Self::multiples(width, 0)
    }

    pub fn exactly(number: ApInt) -> Self {
        Self { certain: number.clone(), possible: number }
    }

    /// The numbers whose lowest `count` bits are clear.
    pub fn multiples(width: u32, count: u32) -> Self {
        Self { certain: ApInt::zero(width), possible: ApInt::high_bits(width, count) }
    }

    /// The leading bits on which all members of `range` agree.
    pub fn of_range(range: &Range) -> Self {
        if range.is_empty() {
            return Self::unknown(range.width());
        }
        let (least, greatest) = range.limits(Unsigned);
        let shared = (&least ^ &greatest).significant_bits();
        Self::exactly(least).within(&ApInt::high_bits(range.width(), shared))
    }

    fn width(&self) -> u32 {
        self.certain.width()
    }

    /// The bits that may be either.
    pub fn open(&self) -> ApInt {
        &self.certain ^ &self.possible
    }

    /// Whether no number fits, as for a value that is always poison.
    pub fn is_empty(&self) -> bool {
        !(&self.certain & &!&self.possible).is_zero()
    }

    pub fn admits(&self, number: &ApInt) -> bool {
        !self.both(&Self::exactly(number.clone())).is_empty()
    }

    /// From the least number that fits to the greatest.
    pub fn to_range(&self, sign: Signedness) -> Range {
        let open_sign = &self.open() & &ApInt::least(self.width(), sign);
        Range::inclusive(&self.certain ^ &open_sign, &self.possible ^ &open_sign)
    }

    /// Forgets the bits outside `mask`.
    pub fn within(&self, mask: &ApInt) -> Self {
        Self { certain: &self.certain & mask, possible: &self.possible | &!mask }
    }

    pub fn both(&self, other: &Self) -> Self {
        Self { certain: &self.certain | &other.certain, possible: &self.possible & &other.possible }
    }

    pub fn either(&self, other: &Self) -> Self {
        Self { certain: &self.certain & &other.certain, possible: &self.possible | &other.possible }
    }

    /// After an operation that only moves, copies or drops bits.
    fn moved(&self, operation: impl Fn(&ApInt) -> ApInt) -> Self {
        Self { certain: operation(&self.certain), possible: operation(&self.possible) }
    }

    pub fn and(&self, other: &Self) -> Self {
        Self { certain: &self.certain & &other.certain, possible: &self.possible & &other.possible }
    }

    pub fn or(&self, other: &Self) -> Self {
        Self { certain: &self.certain | &other.certain, possible: &self.possible | &other.possible }
    }

    pub fn xor(&self, other: &Self) -> Self {
        Self::exactly(&self.certain ^ &other.certain).within(&!&(&self.open() | &other.open()))
    }

    fn not(&self) -> Self {
        Self { certain: !&self.possible, possible: !&self.certain }
    }

    /// A carry is known where the least and the greatest sum agree on it.
    fn add(&self, other: &Self) -> Self {
        let (least, greatest) = (&self.certain + &other.certain, &self.possible + &other.possible);
        let open = &(&least ^ &greatest) | &(&self.open() | &other.open());
        Self::exactly(least).within(&!&open)
    }

    /// An open bit of one factor reaches no lower than the other's lowest bit lets it.
    fn mul(&self, other: &Self) -> Self {
        let reach = |a: &Self, b: &Self| a.open().trailing_zeros() + b.possible.trailing_zeros();
        let open = ApInt::high_bits(self.width(), reach(self, other).min(reach(other, self)));
        Self::exactly(&self.certain * &other.certain).within(&!&open)
    }

    /// What all shifts have in common, by those amounts that are not poison.
    fn shifted(&self, amount: &Self, shift: impl Fn(&ApInt, u32) -> ApInt) -> Self {
        let width = self.width();
        let most = amount.possible.to_bit_count().min(width - 1);
        let counts = amount.certain.to_bit_count()..most + 1;
        if counts.len() > MAX_AMOUNTS {
            return Self::unknown(width);
        }
        counts
            .filter(|&count| amount.admits(&ApInt::from_u64(width, count.into())))
            .map(|count| self.moved(|bits| shift(bits, count)))
            .reduce(|all, one| all.either(&one))
            .unwrap_or(Self::exactly(ApInt::zero(width)))
    }

    /// What holds of every result of `operation`, other than poison.
    pub fn apply(operation: Operation, operands: &[Self]) -> Self {
        use BinaryOp::*;
        let (a, b) = (&operands[0], &operands[operation.arity() - 1]);
        let bitwise = match operation {
            Operation::Truncate(width, _) => return a.moved(|it| it.resize(width, Unsigned)),
            Operation::Extend(width, sign) => return a.moved(|it| it.resize(width, sign)),
            Operation::Binary(And, _) => return a.and(b),
            Operation::Binary(Or, _) => return a.or(b),
            Operation::Binary(Xor, _) => return a.xor(b),
            Operation::Binary(Add, _) => a.add(b),
            Operation::Binary(Sub, _) => a.not().add(b).not(),
            Operation::Binary(Mul, _) => a.mul(b),
            Operation::Binary(Shl, _) => a.shifted(b, ApInt::shl),
            Operation::Binary(LShr, _) => a.shifted(b, |it, count| it.shr(count, Unsigned)),
            Operation::Binary(AShr, _) => a.shifted(b, |it, count| it.shr(count, Signed)),
            Operation::Binary(URem | SRem, _) if !b.possible.is_zero() => {
                a.within(&!&ApInt::high_bits(a.width(), b.possible.trailing_zeros()))
            }
            Operation::Min(_) | Operation::Max(_) => a.either(b),
            Operation::Abs(_) => Self::multiples(a.width(), a.possible.trailing_zeros()),
            _ => Self::unknown(a.width()),
        };
        // LLVM takes a result that is always poison to be zero.
        let bits = Self::leading(operation, a, b).map(|leading| bitwise.both(&leading));
        bits.filter(|bits| !bits.is_empty()).unwrap_or(Self::exactly(ApInt::zero(a.width())))
    }

    /// The leading bits that LLVM derives from the operands' sizes, unless there is no result.
    fn leading(operation: Operation, a: &Self, b: &Self) -> Option<Self> {
        use BinaryOp::*;
        let width = a.width();
        let results = |sign| {
            Some(operation.apply(&[a.to_range(sign), b.to_range(sign)])).filter(|it| !it.is_empty())
        };
        let up_to = |greatest| Self::of_range(&Range::inclusive(ApInt::zero(width), greatest));
        let count = |most: u32, is_partial| {
            up_to(ApInt::from_u64(width, most.min(width - u32::from(is_partial)).into()))
        };
        let is_power_of_two = b.open().is_zero() && b.certain.count_ones() == 1;
        Some(match operation {
            Operation::Binary(op @ (Add | Sub), flags) => {
                let saturating =
                    if op == Add { Operation::SaturatingAdd } else { Operation::SaturatingSub };
                let promised = [(Flags::NUW, Unsigned), (Flags::NSW, Signed)].into_iter();
                promised.filter(|it| flags.contains(it.0)).fold(
                    Self::unknown(width),
                    |all, (_, sign)| {
                        let (least, greatest) = saturating(sign)
                            .apply(&[a.to_range(sign), b.to_range(sign)])
                            .limits(sign);
                        // Only a run that reaches the end of the type counts.
                        let goes_up = if sign == Signed { !least.is_negative() } else { op == Add };
                        all.both(&Self::of_range(&match goes_up {
                            true => Range::inclusive(least, ApInt::greatest(width, sign)),
                            false => Range::inclusive(ApInt::least(width, sign), greatest),
                        }))
                    },
                )
            }
            Operation::Binary(Shl, flags)
                if flags.contains(Flags::NUW | Flags::NSW) && !b.certain.is_zero() =>
            {
                up_to(ApInt::greatest(width, Signed))
            }
            Operation::Binary(Mul, flags) => {
                let sign = results(Signed).filter(|_| flags.contains(Flags::NSW));
                let sign = Self::of_range(&sign.unwrap_or(Range::full(width)));
                up_to(a.possible.saturating_mul(&b.possible, Unsigned))
                    .both(&sign.within(&ApInt::least(width, Signed)))
            }
            Operation::Binary(UDiv, _) => up_to(results(Unsigned)?.limits(Unsigned).1),
            Operation::Binary(SRem, _)
                if is_power_of_two && (&a.possible & &b.certain.offset(-1)).is_zero() =>
            {
                up_to(ApInt::zero(width))
            }
            Operation::Binary(SRem, _) if a.possible.is_negative() && b.possible.is_zero() => {
                Self::unknown(width)
            }
            Operation::Binary(URem, _) if is_power_of_two => up_to(b.certain.offset(-1)),
            Operation::Binary(URem, _) => {
                up_to(a.possible.clone().lesser(b.possible.clone(), Unsigned))
            }
            Operation::Binary(SDiv, _) if (&a.open() | &b.open()).is_negative() => {
                results(Signed).map(|_| Self::unknown(width))?
            }
            Operation::Binary(SDiv, _)
                if (&a.certain ^ &b.certain).is_negative() && !results(Signed)?.is_negative() =>
            {
                Self::unknown(width)
            }
            Operation::CountOnes => count(a.possible.count_ones(), false),
            Operation::LeadingZeros(is_partial) => count(a.certain.leading_zeros(), is_partial),
            Operation::TrailingZeros(is_partial) => count(a.certain.trailing_zeros(), is_partial),
            _ => Self::of_range(&results(Unsigned)?).both(&Self::of_range(&results(Signed)?)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WIDTH: u32 = 3;

    #[test]
    fn every_result_has_the_bits_that_are_claimed() {
        use BinaryOp::*;
        use Operation::*;
        let numbers = || (0..1 << WIDTH).map(|number| ApInt::from_u64(WIDTH, number));
        let patterns: Vec<_> = numbers()
            .flat_map(|certain| numbers().map(move |possible| (certain.clone(), possible)))
            .map(|(certain, possible)| Bits { certain, possible })
            .filter(|bits| !bits.is_empty())
            .collect();
        let flagged = [Flags::NUW, Flags::NSW, Flags::NUW | Flags::NSW]
            .map(|flags| [Add, Sub, Mul, Shl].map(|op| Binary(op, flags)));
        let plain = [Add, Sub, Mul, UDiv, SDiv, URem, SRem, Shl, LShr, AShr, And, Or, Xor];
        let others = [Min(Signed), Max(Unsigned), SaturatingAdd(Signed), SaturatingSub(Unsigned)];
        let unary = [Abs(false), LeadingZeros(true), TrailingZeros(false), CountOnes];
        let operations = (plain.map(|op| Binary(op, Flags::empty())).into_iter())
            .chain(flagged.into_iter().flatten().chain(others).chain(unary));
        for operation in operations {
            for (a, b) in patterns.iter().flat_map(|a| patterns.iter().map(move |b| (a, b))) {
                let claimed = Bits::apply(operation, &[a.clone(), b.clone()]);
                let is_shift = matches!(operation, Binary(Shl | LShr | AShr, _));
                for y in
                    numbers().filter(|y| b.admits(y) && !(is_shift && y.to_bit_count() == WIDTH))
                {
                    for x in numbers().filter(|x| a.admits(x)) {
                        let result = operation.apply(&[x, y.clone()].map(Range::single));
                        let fits = result.as_single().is_none_or(|number| claimed.admits(number));
                        assert!(fits, "{operation:?} of {a:?} and {b:?} may be {result}");
                    }
                }
            }
        }
    }
}
