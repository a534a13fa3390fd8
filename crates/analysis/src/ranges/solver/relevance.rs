//! A quick test for branches that say nothing about a value, as most on its way do not.
//!
//! A condition can narrow a value only if both are computed, within a few instructions, from one
//! value. So each has a Bloom filter of those, and disjoint filters spare the search.

use std::hash::BuildHasher;
use std::iter::successors;

use foldhash::fast::FixedState;
use irlens_ir::{BinaryOp, BlockId, Op, Value};

use crate::ranges::body::Body;
use crate::ranges::tracking::MAX_DEPTH;

/// Never empty, so that zero can stand for one that has not been worked out.
type Filter = u128;

pub(super) struct Relevance {
    /// What the condition of each block's branch speaks of.
    branches: Vec<Filter>,
    /// What each instruction is computed from.
    insts: Vec<Filter>,
}

impl Relevance {
    pub fn new(Body { function, .. }: Body) -> Self {
        Self {
            branches: vec![0; function.block_ids().len()],
            insts: vec![0; function.inst_ids().len()],
        }
    }

    /// Whether `test`, on which `from` branches, may say anything about `value`.
    pub fn may_narrow(&mut self, body: Body, (from, test): (BlockId, Value), value: Value) -> bool {
        let cached = |slot: &mut Filter, compute: &dyn Fn() -> Filter| {
            if *slot == 0 {
                *slot = compute();
            }
            *slot
        };
        let sources = value.as_inst().map_or(only(value), |inst| {
            cached(&mut self.insts[inst.index()], &|| sources(body, value))
        });
        cached(&mut self.branches[from.index()], &|| subjects(body, test, 1)) & sources != 0
    }
}

fn only(value: Value) -> Filter {
    1 << (FixedState::default().hash_one(value) % u64::from(Filter::BITS))
}

/// `value`, its operands, and what those add to, subtract from or cast.
fn sources(body: Body, value: Value) -> Filter {
    let operands = |value: Value| {
        let is_followed = matches!(body.op(value), Some(Op::Binary(_) | Op::Cast(_) | Op::Freeze));
        value
            .as_inst()
            .filter(|_| is_followed)
            .into_iter()
            .flat_map(|it| body.function.operands(it))
    };
    let chain = |operand| successors(Some(operand), |&it| operands(it).next()).take(3);
    operands(value).flat_map(chain).fold(only(value), |all, source| all | only(source))
}

/// `test`, its parts, and the values that they compare or that those are computed from.
fn subjects(body: Body, test: Value, depth: u32) -> Filter {
    let parts = |parts: &[Value]| {
        parts
            .iter()
            .filter(|_| depth < MAX_DEPTH)
            .fold(0, |all, &it| all | subjects(body, it, depth + 1))
    };
    let with_operands = |value: Value| {
        let is_bitwise = matches!(body.op(value), Some(Op::Binary(BinaryOp::And | BinaryOp::Or)));
        let operands = value.as_inst().into_iter().flat_map(|inst| body.function.operands(inst));
        operands.take(1 + usize::from(is_bitwise)).fold(only(value), |all, it| all | only(it))
    };
    let spoken_of = if let Some((_, [left, right])) = body.compare(test) {
        with_operands(left) | with_operands(right)
    } else if let Some(checked) = body.checked(test, 1) {
        with_operands(checked.call.into())
    } else if let Some(inner) = body.inverted(test) {
        parts(&[inner])
    } else {
        body.connective(test).map_or_else(|| with_operands(test), |(_, both)| parts(&both))
    };
    spoken_of | only(test)
}
