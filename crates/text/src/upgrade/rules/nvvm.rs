//! Outdated NVPTX intrinsics.

use irlens_ir::CastOp::{AddrSpaceCast, BitCast, Trunc, ZExt};
use irlens_ir::{
    Access, Align, Atomic, BinaryOp, Flags, FloatKind, IntPredicate, Op, Ordering, RmwOp, Symbol,
    Type, TypeId, Value, VectorType,
};

use super::{Rule, When, common};
use crate::upgrade::rewriter::{Fault, Outcome, Rewriter};

pub(super) const RULES: &[Rule] = &[
    Rule::adapt("brev32 brev64", "llvm.bitreverse", &[0]).params(1),
    Rule::adapt("clz.i", "llvm.ctlz", &[0]).params(1),
    Rule::adapt("popc.i", "llvm.ctpop", &[0]).params(1),
    Rule::expand("clz.ll popc.ll", count_bits),
    Rule::retype("mapa.shared.cluster cp.async.bulk.tensor.g2s.tile.*", &[]),
    Rule::retype("cp.async.bulk.tensor.g2s.im2col.*", &[]),
    Rule::retype("cp.async.bulk.global.to.shared.cluster cp.async.bulk.shared.cta.to.cluster", &[]),
    Rule::retype("fma.rn.* fmax.* fmin.* neg.*", &[])
        .when(BFLOAT_AS_INT)
        .by(common::adapt_unnamed)
        .lazily(),
    Rule::expand("abs.i abs.ll", absolute),
    Rule::expand("abs.bf16 abs.bf16x2", absolute_bfloat),
    Rule::rename("max.s max.i max.ll", "llvm.smax"),
    Rule::rename("max.us max.ui max.ull", "llvm.umax"),
    Rule::rename("min.s min.i min.ll", "llvm.smin"),
    Rule::rename("min.us min.ui min.ull", "llvm.umin"),
    Rule::unnamed("fabs.f fabs.d", "llvm.nvvm.fabs", &[0]),
    Rule::unnamed("fabs.ftz.f", "llvm.nvvm.fabs.ftz", &[0]),
    Rule::unnamed("ex2.approx.f ex2.approx.d ex2.approx.f16x2", "llvm.nvvm.ex2.approx", &[0]),
    Rule::unnamed("ex2.approx.ftz.f", "llvm.nvvm.ex2.approx.ftz", &[0]),
    Rule::unnamed("barrier0 barrier.n bar.sync", "llvm.nvvm.barrier.cta.sync.aligned.all", &[]),
    Rule::unnamed("barrier", "llvm.nvvm.barrier.cta.sync.aligned.count", &[]),
    Rule::unnamed("barrier.sync", "llvm.nvvm.barrier.cta.sync.all", &[]),
    Rule::unnamed("barrier.sync.cnt", "llvm.nvvm.barrier.cta.sync.count", &[]),
    Rule::unnamed("barrier0.and", "llvm.nvvm.barrier.cta.red.and.aligned.all", &[]).by(vote),
    Rule::unnamed("barrier0.or", "llvm.nvvm.barrier.cta.red.or.aligned.all", &[]).by(vote),
    Rule::unnamed("barrier0.popc", "llvm.nvvm.barrier.cta.red.popc.aligned.all", &[]).by(vote),
    Rule::expand("atomic.load.add.f32.p* atomic.load.add.f64.p*", |it| atomic(it, RmwOp::FAdd)),
    Rule::expand("atomic.load.inc.32.p*", |it| atomic(it, RmwOp::UIncWrap)),
    Rule::expand("atomic.load.dec.32.p*", |it| atomic(it, RmwOp::UDecWrap)),
    Rule::expand("bitcast.f2i bitcast.i2f bitcast.ll2d bitcast.d2ll ptr.gen.to.*", cast),
    Rule::expand("ptr.local.to.gen* ptr.shared.to.gen* ptr.global.to.gen*", cast),
    Rule::expand("ptr.constant.to.gen* ptr.param.to.gen*", cast),
    Rule::expand("rotate.b32 rotate.b64 swap.lo.hi.b64", |it| rotate(it, "llvm.fshl")),
    Rule::expand("rotate.right.b64", |it| rotate(it, "llvm.fshr")),
    Rule::expand("ldg.global.i.* ldg.global.f.* ldg.global.p.*", load_global),
    Rule::expand("h2f", half_to_float),
    Rule::expand("tanh.approx.f32", tanh),
];

/// Operations on `bfloat` once took and gave integers.
const BFLOAT_AS_INT: When = When::Passes(|old, types| {
    let result = types.scalar(types.signature(old.ty).result);
    old.intrinsic.is_some_and(|intrinsic| intrinsic.name().contains("bf16")) && types.is_int(result)
});

const GLOBAL_SPACE: u32 = 1;

/// The only argument, which must be an integer of the result's type.
fn int_arg(rewriter: &Rewriter<'_>) -> Outcome<Value> {
    let (ty, [arg]) = (rewriter.result_type(), rewriter.args()?);
    let fits = rewriter.context.types.is_int(ty) && rewriter.type_of(arg) == ty;
    fits.then_some(arg).ok_or(Fault::Signature)
}

fn absolute(rewriter: &mut Rewriter<'_>) -> Outcome {
    let (value, ty) = (int_arg(rewriter)?, rewriter.result_type());
    let zero = rewriter.int(ty, 0);
    let negated = rewriter.emit(Op::Binary(BinaryOp::Sub), ty, &[zero, value]);
    let negated = rewriter.named(negated, "neg");
    let test = rewriter.emit(Op::ICmp(IntPredicate::Sge), TypeId::I1, &[value, zero]);
    let test = rewriter.named(test, "abs.cond");
    let chosen = rewriter.emit(Op::Select, ty, &[test, value, negated]);
    let chosen = rewriter.named(chosen, "abs");
    rewriter.replace(chosen)
}

fn absolute_bfloat(rewriter: &mut Rewriter<'_>) -> Outcome {
    let [bits] = rewriter.args()?;
    let mut ty = rewriter.context.types.intern(Type::Float(FloatKind::BFloat));
    if rewriter.mentions("x2") {
        let pair = VectorType { element: ty, len: 2, scalable: false };
        ty = rewriter.context.types.intern(Type::Vector(pair));
    }
    let value = rewriter.convert(bits, ty, &[BitCast])?;
    let call = rewriter.intrinsic("llvm.nvvm.fabs", ty, &[value])?;
    common::replace_converted(rewriter, call)
}

/// The generic intrinsics count in 64 bits, where these gave 32.
fn count_bits(rewriter: &mut Rewriter<'_>) -> Outcome {
    let mut args = rewriter.all_args();
    let name = if rewriter.mentions("clz") { "ctlz" } else { "ctpop" };
    args.extend((name == "ctlz").then(|| rewriter.int(TypeId::I1, 0)));
    let count = rewriter.intrinsic(&format!("llvm.{name}"), TypeId::I64, &args)?;
    let count = rewriter.named(count, name);
    let narrow = rewriter.convert(count, TypeId::I32, &[Trunc])?;
    let narrow = rewriter.named(narrow, &format!("{name}.trunc"));
    rewriter.replace(narrow)
}

/// The barrier now has a number, and the vote is an `i1`.
fn vote(rewriter: &mut Rewriter<'_>) -> Outcome {
    let (vote, ty) = (int_arg(rewriter)?, rewriter.result_type());
    let zero = rewriter.int(ty, 0);
    let vote = match rewriter.as_int(vote).map(|constant| !constant.is_zero()) {
        Some(constant) => rewriter.context.bool(constant).into(),
        None => rewriter.emit(Op::ICmp(IntPredicate::Ne), TypeId::I1, &[vote, zero]).into(),
    };
    let callee = rewriter.successor()?;
    let call = rewriter.call(callee, &[zero, vote])?;
    let result = rewriter.convert(call.into(), ty, &[ZExt])?;
    rewriter.replace(result)
}

fn atomic(rewriter: &mut Rewriter<'_>, op: RmwOp) -> Outcome {
    let how = Atomic { ordering: Ordering::SeqCst, scope: Symbol::EMPTY };
    let update = rewriter.atomic(op, rewriter.args()?, how)?;
    rewriter.replace(update)
}

fn cast(rewriter: &mut Rewriter<'_>) -> Outcome {
    let [value] = rewriter.args()?;
    let result = rewriter.convert(value, rewriter.result_type(), &[BitCast, AddrSpaceCast])?;
    rewriter.replace(result)
}

/// A swap of the halves has no second argument.
fn rotate(rewriter: &mut Rewriter<'_>, funnel_shift: &str) -> Outcome {
    let ty = rewriter.result_type();
    let (value, distance) = match rewriter.all_args()[..] {
        [value, distance] => (value, rewriter.convert(distance, ty, &[ZExt])?),
        [value] => (value, rewriter.int(TypeId::I64, 32)),
        _ => return Err(Fault::Signature),
    };
    let call = rewriter.intrinsic(funnel_shift, ty, &[value, value, distance])?;
    rewriter.replace(call)
}

fn load_global(rewriter: &mut Rewriter<'_>) -> Outcome {
    let ([address, _], ty) = (rewriter.args()?, rewriter.result_type());
    let align = rewriter.alignment(1)?.unwrap_or(Align::ONE);
    let pointer = rewriter.context.types.ptr(GLOBAL_SPACE);
    let address = rewriter.convert(address, pointer, &[AddrSpaceCast])?;
    let load = rewriter.emit(Op::Load(Access { align, atomic: None }), ty, &[address]);
    rewriter.attach(load, "invariant.load", &[]);
    rewriter.replace(load)
}

fn half_to_float(rewriter: &mut Rewriter<'_>) -> Outcome {
    let call = rewriter.intrinsic(
        "llvm.convert.from.fp16",
        rewriter.result_type(),
        &rewriter.all_args(),
    )?;
    let result = rewriter.named(call, "h2f");
    rewriter.replace(result)
}

fn tanh(rewriter: &mut Rewriter<'_>) -> Outcome {
    let call = rewriter.intrinsic("llvm.tanh", rewriter.result_type(), &rewriter.all_args())?;
    rewriter.function[call].flags = Flags::AFN;
    rewriter.replace(call)
}
