//! Values on 64 made-up inputs at once.

use std::array::from_fn;

use irlens_ir::Signedness::{Signed, Unsigned};
use irlens_ir::{BinaryOp, Flags, IntPredicate, Signedness};

use super::terms::limits;
use crate::ranges::body::no_wrap;
use crate::ranges::{Operation, Range};

/// A set of the inputs, one bit each.
pub(super) type Lanes = u64;

#[derive(Clone)]
pub(super) struct Samples {
    /// Without bits above the width.
    pub numbers: [u64; Lanes::BITS as usize],
    /// Where the value is computed, and is not poison.
    pub valid: Lanes,
    /// A Bloom filter of the inputs that it depends on.
    pub inputs: u64,
}

impl Samples {
    pub fn constant(number: u64) -> Self {
        Self { numbers: [number; _], valid: !0, inputs: 0 }
    }

    /// An input. Its numbers are few, so that inputs often equal each other, or the `constants`
    /// that this one is compared with.
    pub fn input(seed: u64, width: u32, is_pointer: bool, constants: &[u64]) -> Self {
        let mut random = oorandom::Rand32::new(seed);
        let inputs = 1 << (random.rand_u32() % u64::BITS);
        let numbers = from_fn(|_| {
            let bits = u64::from(random.rand_u32());
            let (kind, pick) = (bits % 16, bits / 16);
            let number = match kind {
                0 => pick.wrapping_mul(0x9e37_79b9_7f4a_7c15) & !7,
                1 | 2 => 0,
                3..=5 => 48 * (pick % 4),
                6..=8 => 8 * (pick % 8),
                _ if is_pointer => 8 * (pick % 4),
                9 => !(pick % 4),
                10..=12 if !constants.is_empty() => constants
                    [(pick / 4) as usize % constants.len()]
                .wrapping_add_signed([0, 0, 1, -1][pick as usize % 4]),
                13 => pick % 64,
                _ => pick % 4,
            };
            number & mask(width)
        });
        Self { numbers, valid: !0, inputs }
    }

    /// Becomes `other` in a quarter of the lanes. Which ones depends on the input.
    pub fn approach(&mut self, other: &Self) {
        let lanes = Lanes::rotate_left(0x1248_8421_2814_4182, self.inputs.trailing_zeros());
        let inputs = self.inputs;
        self.take(other, lanes & other.valid);
        self.inputs = inputs;
    }

    /// Moves each number into `range`.
    pub fn confine(&mut self, range: &Range) -> Option<()> {
        let [lower, upper] = range.bounds()?;
        let (lower, size) = (lower.to_u64()?, (upper - lower).to_u64()?);
        let into_range =
            |it: u64| lower.wrapping_add((it.wrapping_sub(lower) & mask(range.width())) % size);
        self.numbers = self.numbers.map(|it| into_range(it) & mask(range.width()));
        Some(())
    }

    /// Where it is this number.
    pub fn lanes_with(&self, number: u64) -> Lanes {
        self.valid
            & self.numbers.iter().rev().fold(0, |lanes, &it| lanes << 1 | u64::from(it == number))
    }

    /// Becomes `other` in `lanes`.
    pub fn take(&mut self, other: &Self, lanes: Lanes) {
        self.numbers =
            from_fn(|at| if lanes >> at & 1 == 1 { other.numbers[at] } else { self.numbers[at] });
        self.valid = self.valid & !lanes | other.valid & lanes;
        self.inputs |= other.inputs;
    }

    /// Applies `function`, which gives `None` for poison, to each lane of both.
    pub fn combine(
        &self,
        other: &Self,
        width: u32,
        function: impl Fn(u64, u64) -> Option<i128>,
    ) -> Self {
        let mut valid = self.valid & other.valid;
        let numbers = from_fn(|at| {
            let result = function(self.numbers[at], other.numbers[at]);
            valid &= !(u64::from(result.is_none()) << at);
            result.unwrap_or_default() as u64 & mask(width)
        });
        Self { numbers, valid, inputs: self.inputs | other.inputs }
    }

    /// The result of an `icmp` on numbers of this width.
    pub fn compare(&self, other: &Self, width: u32, predicate: IntPredicate, flags: Flags) -> Self {
        let sign = predicate.signedness().unwrap_or(Unsigned);
        self.combine(other, 1, |a, b| {
            let holds = predicate.admits(read(a, width, sign).cmp(&read(b, width, sign)));
            ((a ^ b) >> (width - 1) == 0 || !flags.contains(Flags::SAMESIGN))
                .then_some(holds.into())
        })
    }

    /// The result of `operation` on numbers of the first width, as one of the second.
    pub fn apply(
        &self,
        other: &Self,
        [width, to]: [u32; 2],
        operation: Operation,
        flags: Flags,
    ) -> Self {
        use BinaryOp::{AShr, Add, And, LShr, Mul, Or, SDiv, SRem, Shl, Sub, UDiv, URem};
        let both = |sign, a, b| (read(a, width, sign), read(b, width, sign));
        let fits = |sign, exact: Option<i128>| {
            let (least, greatest) = limits(to, sign);
            !flags.contains(no_wrap(sign))
                || exact.is_some_and(|it| (least..=greatest).contains(&it))
        };
        let wrapping = |exact: fn(i128, i128) -> Option<i128>| {
            self.combine(other, to, |a, b| {
                let [unsigned, signed] =
                    [Unsigned, Signed].map(|sign| exact(both(sign, a, b).0, both(sign, a, b).1));
                signed.filter(|_| fits(Unsigned, unsigned) && fits(Signed, signed))
            })
        };
        let with = |sign, function: &dyn Fn(i128, i128) -> Option<i128>| {
            self.combine(other, to, |a, b| function(both(sign, a, b).0, both(sign, a, b).1))
        };
        let is_amount = |amount: &i128| (0..width.into()).contains(amount);
        let may_round = !flags.contains(Flags::EXACT);
        let sign_of = |op| if matches!(op, AShr | SDiv | SRem) { Signed } else { Unsigned };
        let clamped = |sign, exact: i128| Some(exact.clamp(limits(to, sign).0, limits(to, sign).1));
        match operation {
            Operation::Binary(Add, _) => wrapping(i128::checked_add),
            Operation::Binary(Sub, _) => wrapping(i128::checked_sub),
            Operation::Binary(Mul, _) => wrapping(i128::checked_mul),
            Operation::Truncate(..) => wrapping(|a, _| Some(a)),
            Operation::Binary(Shl, _) => self.combine(other, to, |a, b| {
                let shifted =
                    |sign| Some(read(a, width, sign) << Some(b.into()).filter(is_amount)?);
                shifted(Signed)
                    .filter(|&it| fits(Signed, Some(it)) && fits(Unsigned, shifted(Unsigned)))
            }),
            Operation::Binary(op @ (LShr | AShr), _) => with(sign_of(op), &|a, b| {
                is_amount(&b).then(|| a >> b).filter(|it| may_round || it << b == a)
            }),
            Operation::Binary(op @ (UDiv | SDiv), _) => {
                with(sign_of(op), &|a, b| a.checked_div(b).filter(|it| may_round || it * b == a))
            }
            Operation::Binary(op @ (URem | SRem), _) => with(sign_of(op), &i128::checked_rem),
            Operation::Binary(And, _) => with(Unsigned, &|a, b| Some(a & b)),
            Operation::Binary(Or, _) => with(Unsigned, &|a, b| {
                (a & b == 0 || !flags.contains(Flags::DISJOINT)).then_some(a | b)
            }),
            Operation::Binary(..) => with(Unsigned, &|a, b| Some(a ^ b)),
            Operation::Extend(..) if flags.contains(Flags::NNEG) => {
                with(Signed, &|a, _| (a >= 0).then_some(a))
            }
            Operation::Extend(_, sign) => with(sign, &|a, _| Some(a)),
            Operation::Min(sign) => with(sign, &|a, b| Some(a.min(b))),
            Operation::Max(sign) => with(sign, &|a, b| Some(a.max(b))),
            Operation::SaturatingAdd(sign) => with(sign, &|a, b| clamped(sign, a + b)),
            Operation::SaturatingSub(sign) => with(sign, &|a, b| clamped(sign, a - b)),
            Operation::Abs(poisons) => {
                with(Signed, &|a, _| (!poisons || a != limits(width, Signed).0).then(|| a.abs()))
            }
            Operation::LeadingZeros(poisons) => with(Unsigned, &|a, _| {
                (!poisons || a != 0).then(|| (a.leading_zeros() - (i128::BITS - width)).into())
            }),
            Operation::TrailingZeros(poisons) => with(Unsigned, &|a, _| {
                (!poisons || a != 0).then(|| a.trailing_zeros().min(width).into())
            }),
            Operation::CountOnes => with(Unsigned, &|a, _| Some(a.count_ones().into())),
        }
    }
}

/// The low `width` bits of `number`, read with `sign`.
pub(super) fn read(number: u64, width: u32, sign: Signedness) -> i128 {
    match sign {
        Unsigned => number.into(),
        Signed => ((number << (u64::BITS - width)) as i64 >> (u64::BITS - width)).into(),
    }
}

fn mask(width: u32) -> u64 {
    u64::MAX >> (u64::BITS - width)
}
