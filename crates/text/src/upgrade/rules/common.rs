//! Rewrites that serve many intrinsics.

use irlens_ir::CastOp::{AddrSpaceCast, BitCast, SExt, Trunc, ZExt};
use irlens_ir::{InstId, Op, TypeId, Value};

use crate::upgrade::rewriter::{Fault, Outcome, Rewriter, Values};

/// Calls the successor instead. A call of the wrong type is left for the verifier.
pub(super) fn redirect(rewriter: &mut Rewriter<'_>) -> Outcome {
    let successor = rewriter.successor()?;
    rewriter.redirect(successor);
    Ok(())
}

/// Makes a plain call of the successor. Arguments and result are converted where their types have
/// changed, and new parameters at the end get zero, `false`, `null` or `none`.
pub(super) fn adapt(rewriter: &mut Rewriter<'_>) -> Outcome {
    let call = adapted_call(rewriter)?;
    rewriter.pass_name(call)?;
    replace_converted(rewriter, call)
}

/// As [`adapt`], but the name is lost.
pub(super) fn adapt_unnamed(rewriter: &mut Rewriter<'_>) -> Outcome {
    let call = adapted_call(rewriter)?;
    replace_converted(rewriter, call)
}

fn adapted_call(rewriter: &mut Rewriter<'_>) -> Outcome<InstId> {
    let callee = rewriter.successor()?;
    let params =
        rewriter.context.types.signature(rewriter.context[callee].value_type).params.clone();
    let mut args = rewriter.all_args();
    for (index, &ty) in params.iter().enumerate() {
        match args.get_mut(index) {
            Some(arg) => {
                *arg = rewriter.convert(*arg, ty, &[BitCast, AddrSpaceCast, Trunc, ZExt])?
            }
            None => args.push(rewriter.context.zero(ty).into()),
        }
    }
    rewriter.call(callee, &args)
}

/// Replaces the old call with the result of `call`, converted to the old type.
pub(super) fn replace_converted(rewriter: &mut Rewriter<'_>, call: InstId) -> Outcome {
    if rewriter.function[call].ty == TypeId::VOID {
        return rewriter.replace(call);
    }
    let ty = rewriter.result_type();
    let result = rewriter.convert(call.into(), ty, &[BitCast, AddrSpaceCast, SExt])?;
    rewriter.replace(result)
}

/// Calls the successor, which returns a literal struct, and copies its fields into the old one.
pub(super) fn repack(rewriter: &mut Rewriter<'_>) -> Outcome {
    let (callee, args) = (rewriter.successor()?, rewriter.all_args());
    let call = rewriter.call(callee, &args)?;
    rewriter.set_attrs(call, rewriter.old_call().attrs);
    let (ty, types) = (rewriter.result_type(), &rewriter.context.types);
    let fields: Vec<_> = types.parts(rewriter.function[call].ty).collect();
    if types.struct_body(ty).is_none_or(|old| old.fields[..] != fields) {
        return Err(Fault::Signature);
    }
    let mut result = Value::from(rewriter.context.poison(ty));
    for (index, field) in (0..).zip(fields) {
        let path = rewriter.context.indices.intern(&[index]);
        let member = rewriter.emit(Op::ExtractValue(path), field, &[call.into()]);
        result = rewriter.emit(Op::InsertValue(path), ty, &[result, member.into()]).into();
    }
    rewriter.replace(result)
}

/// A plain call of the successor on all arguments but the one at `index`.
pub(super) fn call_without(rewriter: &mut Rewriter<'_>, index: usize) -> Outcome<InstId> {
    let kept = rewriter.all_args().into_iter().enumerate().filter(|&(at, _)| at != index);
    let args: Values = kept.map(|(_, arg)| arg).collect();
    let callee = rewriter.successor()?;
    rewriter.call(callee, &args)
}
