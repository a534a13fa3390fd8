//! `musttail`: the callee takes over the caller's frame, so the two must agree on how it is laid out.

use irlens_ir::{AttrKind, AttrSetId, CallSite, CallingConv, CastOp, InstId, Op, Value};

use crate::body::Body;
use crate::error::{Check, Place};

/// The attributes that change how an argument is passed, and whether `tailcc` and `swifttailcc`
/// allow each.
const PASSING: [(AttrKind, bool); 10] = [
    (AttrKind::ByRef, false),
    (AttrKind::ByVal, true),
    (AttrKind::InAlloca, false),
    (AttrKind::InReg, false),
    (AttrKind::Preallocated, false),
    (AttrKind::StackAlignment, true),
    (AttrKind::StructRet, true),
    (AttrKind::SwiftAsync, true),
    (AttrKind::SwiftError, false),
    (AttrKind::SwiftSelf, true),
];

pub(crate) fn check(body: &Body, call: InstId, site: CallSite) {
    let caller = Place::Global(body.function.global);
    let agreement =
        check_agreement(body, site).map_err(|error| error.related(caller, "the caller"));
    body.note(body.place(call), agreement);
    body.note(body.place(call), check_return(body, call));
}

fn check_return(body: &Body, call: InstId) -> Check {
    let function = body.function;
    let after = |inst| function.next_inst(inst).expect("a call or cast does not end a block");
    let is_cast_of_call = |&inst: &InstId| {
        function[inst].op == Op::Cast(CastOp::BitCast) && function.operand(inst, 0) == call.into()
    };
    let result = Some(after(call)).filter(is_cast_of_call).unwrap_or(call);
    let next = after(result);
    ensure!(body, function[next].op == Op::Ret, "musttail-return",
        "only a `ret`, with at most a `bitcast` of the result before it, can follow a `musttail` call";
        related(body.place(next), "this follows it"));
    let is_undefined =
        |value: Value| value.as_const().is_some_and(|c| body.context[c].is_undef_or_poison());
    if let Some(returned) = function.operands(next).next() {
        ensure!(body, returned == result.into() || is_undefined(returned), "musttail-return",
            "the result of a `musttail` call must be returned, but {} is", returned;
            related(body.place(next), "returned here"));
    }
    Ok(())
}

fn check_agreement(body: &Body, site: CallSite) -> Check {
    let (context, prototype) = (body.context, body.prototype());
    ensure!(
        body,
        !matches!(site.callee, Value::Asm(_)),
        "musttail-asm",
        "inline assembly cannot be called with `musttail`"
    );
    let types = [context[body.function.global].value_type, site.call.signature];
    let [caller, callee] = types.map(|ty| context.types.signature(ty));
    let convention = site.call.convention;
    ensure!(
        body,
        convention == prototype.convention,
        "musttail-convention",
        "a `musttail` call must have its caller's convention, {}, not {}",
        prototype.convention,
        convention
    );
    let pops_arguments = matches!(convention, CallingConv::TAIL | CallingConv::SWIFT_TAIL);
    let params_fit = pops_arguments || site.intrinsic().is_some() || caller.params == callee.params;
    ensure!(
        body,
        params_fit && (caller.result, caller.variadic) == (callee.result, callee.variadic),
        "musttail-type",
        "a function of type {} cannot make a `musttail` call of type {}",
        types[0],
        types[1]
    );
    let [ours, theirs] = [prototype.attrs, site.call.attrs].map(|list| &context[list]);
    if pops_arguments {
        let sets = ours.params.iter().chain(theirs.params.iter().take(callee.params.len()));
        for (&set, (kind, allowed)) in sets.flat_map(|set| PASSING.map(|passing| (set, passing))) {
            ensure!(
                body,
                allowed || !context.attributes.has(set, kind),
                "musttail-attribute",
                "under {}, neither a `musttail` call nor its caller may use {}",
                convention,
                kind
            );
        }
        ensure!(
            body,
            !caller.variadic,
            "musttail-type",
            "under {}, a variadic function cannot make a `musttail` call",
            convention
        );
        return Ok(());
    }
    for index in 0..caller.params.len() {
        if let Some(kind) = passing_difference(body, ours.param(index), theirs.param(index)) {
            fail!(
                body,
                "musttail-attribute",
                "argument {index} of a `musttail` call must agree with the caller's parameter on {}",
                kind
            );
        }
    }
    Ok(())
}

fn passing_difference(body: &Body, ours: AttrSetId, theirs: AttrSetId) -> Option<AttrKind> {
    let table = &body.context.attributes;
    let is_in_memory = table.has(ours, AttrKind::ByVal) || table.has(ours, AttrKind::ByRef);
    let alignment = is_in_memory.then_some(AttrKind::Alignment);
    let mut kinds = PASSING.iter().map(|&(kind, _)| kind).chain(alignment);
    kinds.find(|&kind| table.get(ours, kind) != table.get(theirs, kind))
}
