//! Outdated intrinsics of no particular target, and WebAssembly's.

use irlens_ir::{Align, AttrKind, AttrList, Attribute, InstId, Op, TypeId};

use super::{Rule, common};
use crate::upgrade::attributes::edit_param;
use crate::upgrade::rewriter::{Fault, Outcome, Rewriter};

pub(super) const RULES: &[Rule] = &[
    Rule::retype("coro.end", &[]).params(2),
    Rule::retype("ctlz.* cttz.*", &[1]).params(1),
    Rule::retype("lifetime.start* lifetime.end*", &[1]).params(2).by(lifetime),
    Rule::retype("masked.load* masked.gather*", &[0, 1]).params(4).by(masked),
    Rule::retype("masked.store* masked.scatter*", &[1, 2]).params(4).by(masked),
    Rule::retype("memcpy.* memmove.*", &[1, 2, 3]).params(5).by(memory),
    Rule::retype("memset.*", &[1, 3]).params(5).by(memory),
    Rule::retype("objectsize.*", &[0, 1]).params(2),
    Rule::retype("objectsize.*", &[0, 1]).params(3),
    Rule::retype("ptr.annotation.* var.annotation", &[1, 2]).params(4),
    Rule::rename("flt.rounds*", "llvm.get.rounding"),
    Rule::rename("invariant.group.barrier*", "llvm.launder.invariant.group"),
    Rule::expand("stackprotectorcheck", |rewriter| rewriter.remove()),
    Rule::current(
        "experimental.vector.extract.last.active* vector.splice.left* vector.splice.right*",
    ),
    Rule::expand("experimental.vector.splice* vector.splice*", splice),
    Rule::rename("experimental.stepvector.*", "llvm.stepvector"),
    Rule::rename("experimental.vector.deinterleave2.*", "llvm.vector.deinterleave2"),
    Rule::rename("experimental.vector.extract.*", "llvm.vector.extract"),
    Rule::rename("experimental.vector.insert.*", "llvm.vector.insert"),
    Rule::rename("experimental.vector.interleave2.*", "llvm.vector.interleave2"),
    Rule::rename("experimental.vector.partial.reduce.add*", "llvm.vector.partial.reduce.add"),
    Rule::rename("experimental.vector.reduce.add.*", "llvm.vector.reduce.add"),
    Rule::rename("experimental.vector.reduce.and.*", "llvm.vector.reduce.and"),
    Rule::rename("experimental.vector.reduce.fmax.*", "llvm.vector.reduce.fmax"),
    Rule::rename("experimental.vector.reduce.fmin.*", "llvm.vector.reduce.fmin"),
    Rule::rename("experimental.vector.reduce.mul.*", "llvm.vector.reduce.mul"),
    Rule::rename("experimental.vector.reduce.or.*", "llvm.vector.reduce.or"),
    Rule::rename("experimental.vector.reduce.smax.*", "llvm.vector.reduce.smax"),
    Rule::rename("experimental.vector.reduce.smin.*", "llvm.vector.reduce.smin"),
    Rule::rename("experimental.vector.reduce.umax.*", "llvm.vector.reduce.umax"),
    Rule::rename("experimental.vector.reduce.umin.*", "llvm.vector.reduce.umin"),
    Rule::rename("experimental.vector.reduce.v2.fadd.*", "llvm.vector.reduce.fadd"),
    Rule::rename("experimental.vector.reduce.v2.fmul.*", "llvm.vector.reduce.fmul"),
    Rule::rename("experimental.vector.reduce.xor.*", "llvm.vector.reduce.xor"),
    Rule::rename("experimental.vector.reverse.*", "llvm.vector.reverse"),
    Rule::rename("wasm.dot.i8x16.i7x16.add.signed", "llvm.wasm.relaxed.dot.i8x16.i7x16.add.signed"),
    Rule::rename("wasm.dot.i8x16.i7x16.signed", "llvm.wasm.relaxed.dot.i8x16.i7x16.signed"),
    Rule::rename("wasm.fma.*", "llvm.wasm.relaxed.madd"),
    Rule::rename("wasm.fms.*", "llvm.wasm.relaxed.nmadd"),
    Rule::rename("wasm.laneselect.*", "llvm.wasm.relaxed.laneselect"),
];

/// Drops the size, and the whole marker unless it marks an `alloca`.
///
/// The rule's successor is overloaded on the size's type by mistake. No call uses it, but LLVM 22
/// leaves its declaration behind, as `llvm.lifetime.start.i64`.
fn lifetime(rewriter: &mut Rewriter<'_>) -> Outcome {
    let Ok([_, pointer]) = rewriter.args() else { return common::redirect(rewriter) };
    let object = rewriter.function.strip_pointer_casts(rewriter.context, pointer);
    if object.as_inst().is_some_and(|inst| matches!(rewriter.function[inst].op, Op::Alloca(..))) {
        let marker = rewriter.successor.ok_or(Fault::Signature)?.intrinsic.name();
        rewriter.intrinsic(marker, TypeId::VOID, &[object])?;
    }
    rewriter.remove()
}

/// Turns the alignment argument of a masked load, store, gather or scatter into an attribute.
fn masked(rewriter: &mut Rewriter<'_>) -> Outcome {
    let Ok([first, ..]) = rewriter.args::<4>() else { return common::redirect(rewriter) };
    let reads = rewriter.result_type() != TypeId::VOID;
    let (data, address) =
        if reads { (rewriter.result_type(), 0) } else { (rewriter.type_of(first), 1) };
    let by_lane = rewriter.mentions("gather") || rewriter.mentions("scatter");
    let (layout, types) = (&rewriter.context.layout, &rewriter.context.types);
    let default = by_lane.then(|| layout.abi_align(types, types.scalar(data)));
    let align =
        rewriter.alignment(address + 1)?.or(default).ok_or(Fault::Alignment(address + 1))?;
    let call = common::call_without(rewriter, address + 1)?;
    set_alignment(rewriter, call, AttrList::default(), &[address], Some(align));
    rewriter.function[call].attachments = rewriter.function[rewriter.old].attachments;
    let tail = rewriter.old_call().tail;
    rewriter.function[call].op.call_mut().expect("it is a call").tail = tail;
    rewriter.succeed(call)
}

/// Turns the alignment argument of `memcpy`, `memmove` or `memset` into attributes.
fn memory(rewriter: &mut Rewriter<'_>) -> Outcome {
    const ALIGNMENT: usize = 3;
    if rewriter.args::<5>().is_err() {
        return common::redirect(rewriter);
    }
    let align = rewriter.alignment(ALIGNMENT)?;
    let call = common::call_without(rewriter, ALIGNMENT)?;
    let mut attrs = rewriter.context[rewriter.old_call().attrs].clone();
    if attrs.params.len() > ALIGNMENT {
        attrs.params.remove(ALIGNMENT);
    }
    let pointers: &[usize] = if rewriter.mentions("memset") { &[0] } else { &[0, 1] };
    set_alignment(rewriter, call, attrs, pointers, align);
    rewriter.succeed(call)
}

/// Gives `call` the attributes `attrs`, with `align` or no alignment on the arguments `pointers`.
fn set_alignment(
    rewriter: &mut Rewriter<'_>,
    call: InstId,
    mut attrs: AttrList,
    pointers: &[usize],
    align: Option<Align>,
) {
    let align = align.map(|align| Attribute::Int(AttrKind::Alignment, align.bytes()));
    for &index in pointers {
        edit_param(rewriter.context, &mut attrs, index, |set| {
            set.retain(|attr| attr.kind() != Some(AttrKind::Alignment));
            set.extend(align);
        });
    }
    let attrs = rewriter.context.attributes.list(attrs);
    rewriter.set_attrs(call, attrs);
}

/// The sign of the offset has become a choice between two intrinsics.
fn splice(rewriter: &mut Rewriter<'_>) -> Outcome {
    let [left, right, _] = rewriter.args()?;
    let offset = rewriter.immediate(2)?.to_i64().ok_or(Fault::Signature)?;
    let name = if offset < 0 { "llvm.vector.splice.right" } else { "llvm.vector.splice.left" };
    let distance = rewriter.int(TypeId::I32, offset.wrapping_abs());
    let call = rewriter.intrinsic(name, rewriter.result_type(), &[left, right, distance])?;
    rewriter.replace(call)
}
