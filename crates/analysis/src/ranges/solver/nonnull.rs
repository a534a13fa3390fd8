//! Pointers that are not null because a block has used them.

use foldhash::HashMap;
use irlens_ir::{AttrKind, BlockId, CastOp, InstId, Op, Value};
use smallvec::{SmallVec, smallvec};

use super::Solver;
use crate::ranges::body::Body;

/// How many steps LLVM follows an address back to its object.
const MAX_OBJECT_STEPS: usize = 10;

/// For each block looked at, the pointers that it needs to be non-null, and the first reason.
pub(super) type Dereferences = HashMap<BlockId, HashMap<Value, InstId>>;

impl Solver<'_> {
    /// An instruction of `block` that would be undefined if `value` were null.
    pub(super) fn dereference(&mut self, value: Value, block: BlockId) -> Option<InstId> {
        let body = self.body;
        body.address_space(value).filter(|&space| body.is_null_invalid(space))?;
        let used = self.dereferences.entry(block).or_insert_with(|| {
            let mut used = HashMap::default();
            for inst in body.function.insts(block) {
                for pointer in needed_by(body, inst) {
                    used.entry(pointer).or_insert(inst);
                }
            }
            used
        });
        if used.is_empty() { None } else { used.get(&body.base(value)).copied() }
    }
}

/// The pointers that `inst` accesses or passes as non-null.
fn needed_by(body: Body, inst: InstId) -> SmallVec<[Value; 2]> {
    let operand = |index| body.function.operand(inst, index);
    let is_plain = |pointer: &Value| body.address_space(*pointer) == Some(0);
    let copies =
        || body.int(operand(2)).is_some_and(|len| !len.is_zero()) && body.is_zero(operand(3));
    let accessed: SmallVec<[Value; 2]> = match (body.function[inst].op, body.intrinsic(inst)) {
        (Op::Load(_), _) => smallvec![operand(0)],
        (Op::Store(_), _) => smallvec![operand(1)],
        (_, "llvm.memset" | "llvm.memset.inline") => {
            copies().then(|| operand(0)).into_iter().collect()
        }
        (_, "llvm.memcpy" | "llvm.memcpy.inline" | "llvm.memmove") => {
            [operand(0), operand(1)].into_iter().filter(|_| copies()).collect()
        }
        _ => {
            let Some(site) = body.call(inst) else { return SmallVec::new() };
            let has = |at, kind| site.param_attr(at, kind).is_some();
            let demanded = site.args.iter().enumerate().filter(|&(at, arg)| {
                is_plain(&arg.value)
                    && (has(at, AttrKind::Dereferenceable)
                        || (has(at, AttrKind::NonNull) && has(at, AttrKind::NoUndef)))
            });
            return demanded.map(|(_, arg)| body.base(arg.value)).collect();
        }
    };
    accessed.into_iter().filter(is_plain).map(|pointer| object(body, pointer)).collect()
}

/// The pointer that `address` is derived from, after LLVM's `getUnderlyingObject`.
fn object(body: Body, address: Value) -> Value {
    let source = |&pointer: &Value| {
        let inst = pointer.as_inst()?;
        match body.function[inst].op {
            Op::Gep(_) | Op::Cast(CastOp::BitCast | CastOp::AddrSpaceCast) => {
                body.function.operands(inst).next()
            }
            Op::Phi if body.function.operands(inst).len() == 1 => {
                body.function.operands(inst).next()
            }
            _ if body.intrinsic(inst) == "llvm.ptrmask" => body.function.operands(inst).next(),
            _ => body.passed_through(inst),
        }
    };
    std::iter::successors(Some(address), source)
        .take(MAX_OBJECT_STEPS + 1)
        .last()
        .unwrap_or(address)
}
