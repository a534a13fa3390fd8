//! Bounds the results of operations that are not linear, by the arithmetic of ranges.

use irlens_ir::{ApInt, Signedness};
use smallvec::SmallVec;

use super::sum::Sum;
use super::system::{End, Row, System, Why};
use super::terms::limits;
use crate::ranges::{Operation, Range};

/// An operation whose operands and result all have this width and are read with this sign.
pub(super) struct Bounded {
    pub operation: Operation,
    pub width: u32,
    pub sign: Signedness,
    pub operands: SmallVec<[Sum; 2]>,
    pub result: Sum,
    pub why: Why,
}

impl Bounded {
    /// Bounds the result, given the bounds that `system` has for the operands.
    pub fn narrow(&self, system: &mut System) -> Result<(), Why> {
        let (all, mut why) = (limits(self.width, self.sign), self.why);
        let mut limit = |sum, end, default| {
            let (number, reason) = system.bounds.limit(sum, end).unwrap_or((default, 0));
            why |= reason;
            ApInt::from_u64(self.width, number.clamp(all.0, all.1) as u64)
        };
        let range =
            |sum| Range::inclusive(limit(sum, End::Least, all.0), limit(sum, End::Greatest, all.1));
        let range =
            self.operation.apply(&self.operands.iter().map(range).collect::<SmallVec<[_; 2]>>());
        let (least, greatest) = range.limits(self.sign);
        for (end, number) in End::BOTH.into_iter().zip([least, greatest]) {
            if let Some(number) = range.bounds().and(number.to_i128(self.sign)) {
                system.insert(Row::within(self.result.clone(), end, number, why))?;
            }
        }
        Ok(())
    }
}
