//! Outdated AMDGPU intrinsics.

use irlens_ir::{
    ApInt, Atomic, CastOp, Flags, FloatKind, Md, Ordering, RmwOp, Type, TypeId, Value,
};

use super::{Rule, common};
use crate::upgrade::rewriter::{Fault, Outcome, Rewriter};

pub(super) const RULES: &[Rule] = &[
    Rule::rename("alignbit", "llvm.fshr"),
    Rule::adapt("ldexp.*", "llvm.ldexp", &[0, 2]).by(common::redirect),
    Rule::expand("atomic.inc.*", |rewriter| atomic(rewriter, RmwOp::UIncWrap)),
    Rule::expand("atomic.dec.*", |rewriter| atomic(rewriter, RmwOp::UDecWrap)),
    Rule::expand("atomic.cond.sub*", |rewriter| atomic(rewriter, RmwOp::USubCond)),
    Rule::expand("atomic.csub*", |rewriter| atomic(rewriter, RmwOp::USubSat)),
    Rule::current("flat.atomic.fmin.num* flat.atomic.fmax.num*"),
    Rule::current("global.atomic.fmin.num* global.atomic.fmax.num*"),
    Rule::expand("ds.fadd* flat.atomic.fadd* global.atomic.fadd*", |it| atomic(it, RmwOp::FAdd)),
    Rule::expand("ds.fmin* flat.atomic.fmin* global.atomic.fmin*", |it| atomic(it, RmwOp::FMin)),
    Rule::expand("ds.fmax* flat.atomic.fmax* global.atomic.fmax*", |it| atomic(it, RmwOp::FMax)),
    Rule::retype("wmma.i32.16x16x64.iu8*", &[0, 2]).params(7).by(add_clamp).lazily(),
    Rule::retype("swmmac.i32.16x16x128.iu8*", &[0, 2, 4, 6]).params(8).by(add_clamp).lazily(),
];

const FLAT_SPACE: u32 = 0;
const LOCAL_SPACE: u32 = 3;
const PRIVATE_SPACE: i64 = 5;

/// The arguments are an address and a value, and may go on with ordering, scope and volatility.
fn atomic(rewriter: &mut Rewriter<'_>, op: RmwOp) -> Outcome {
    let args = rewriter.all_args();
    let [address, value, ref options @ ..] = args[..] else { return Err(Fault::Signature) };
    let option = |&value: &Value| rewriter.as_int(value).and_then(ApInt::to_u64);
    let ordering = match options.first().and_then(option) {
        Some(2) => Ordering::Monotonic,
        Some(4) => Ordering::Acquire,
        Some(5) => Ordering::Release,
        Some(6) => Ordering::AcqRel,
        _ => Ordering::SeqCst,
    };
    let volatile = options.get(2).is_some_and(|flag| option(flag) != Some(0));

    // Vectors of `bfloat` were once passed as vectors of `i16`.
    let (ty, types) = (rewriter.result_type(), &mut rewriter.context.types);
    let is_bfloat = types.vector(ty).is_some_and(|vector| vector.element == TypeId::I16);
    let lane =
        if is_bfloat { types.intern(Type::Float(FloatKind::BFloat)) } else { types.scalar(ty) };
    let operand_type = types.with_scalar(ty, lane);
    let value = rewriter.convert(value, operand_type, &[CastOp::BitCast])?;

    let scope = rewriter.context.symbols.intern(b"agent");
    let update = rewriter.atomic(op, [address, value], Atomic { ordering, scope })?;
    rewriter.function[update].flags.set(Flags::VOLATILE, volatile);
    let space = rewriter.context.types.address_space(rewriter.type_of(address));
    if space != Some(LOCAL_SPACE) {
        rewriter.attach(update, "amdgpu.no.fine.grained.memory", &[]);
        if op == RmwOp::FAdd && rewriter.context[ty] == Type::Float(FloatKind::Float) {
            rewriter.attach(update, "amdgpu.ignore.denormal.mode", &[]);
        }
    }
    if space == Some(FLAT_SPACE) {
        let bound = |space| Md::Const(rewriter.context.int(TypeId::I32, space));
        let excluded = [PRIVATE_SPACE, PRIVATE_SPACE + 1].map(bound);
        rewriter.attach(update, "noalias.addrspace", &excluded);
    }
    common::replace_converted(rewriter, update)
}

/// Passes `false` for the new last parameter. The call keeps all but its name.
fn add_clamp(rewriter: &mut Rewriter<'_>) -> Outcome {
    let (callee, old) = (rewriter.successor()?, rewriter.old);
    let signature = rewriter.context[callee].value_type;
    let count = rewriter.all_args().len();
    if count + 1 != rewriter.context.types.signature(signature).params.len() {
        return Err(Fault::Signature);
    }
    let mut operands: Vec<_> = rewriter.function.operands(old).collect();
    operands.insert(count, rewriter.context.bool(false).into());
    rewriter.function.set_operands(old, &operands);
    rewriter.function.clear_name(old);
    rewriter.function[old].op.call_mut().expect("it is a call").signature = signature;
    rewriter.redirect(callee);
    Ok(())
}
