//! Operand bundles. Those of convergence control and of `llvm.assume` have rules elsewhere.

use irlens_ir::{AttrKind, BundlesId, CallSite, InstId, Op, TypeId, Use, Value};

use crate::body::Body;
use crate::error::Check;

const ATTACHED_CALL: &str = "clang.arc.attachedcall";

/// The tags that a call may have once, and how many inputs each takes if that is fixed.
const SINGLE: [(&str, Option<usize>); 10] = [
    ("cfguardtarget", Some(1)),
    (ATTACHED_CALL, Some(1)),
    ("convergencectrl", Some(1)),
    ("deopt", None),
    ("funclet", Some(1)),
    ("gc-live", None),
    ("gc-transition", None),
    ("kcfi", Some(1)),
    ("preallocated", Some(1)),
    ("ptrauth", Some(2)),
];

/// The runtime functions that may be attached to a call, after `objc_` or `llvm.objc.`.
const ATTACHABLE: [&[u8]; 3] = [
    b"retainAutoreleasedReturnValue",
    b"claimAutoreleasedReturnValue",
    b"unsafeClaimAutoreleasedReturnValue",
];

#[inline]
pub(crate) fn check(body: &Body, inst: InstId, site: CallSite) {
    if site.call.bundles == BundlesId::NONE {
        return;
    }
    let mut seen = [false; SINGLE.len()];
    for (tag, inputs) in site.bundles() {
        let Some(at) = SINGLE.iter().position(|(known, _)| body.context[tag] == *known.as_bytes())
        else {
            continue;
        };
        let repeated = std::mem::replace(&mut seen[at], true);
        body.note(body.place(inst), check_bundle(body, site, SINGLE[at], inputs, repeated));
    }
}

/// Whether `value` is the function in the `"clang.arc.attachedcall"` bundle of `site`.
pub(crate) fn is_attached_call(site: CallSite, input: &Use) -> bool {
    site.bundle(ATTACHED_CALL)
        .is_some_and(|inputs| inputs.as_ptr_range().contains(&&raw const *input))
}

fn check_bundle(
    body: &Body,
    site: CallSite,
    (tag, arity): (&str, Option<usize>),
    inputs: &[Use],
    repeated: bool,
) -> Check {
    ensure!(body, !repeated, "bundle-repeated", "a call can have only one {} bundle", tag);
    let Some(arity) = arity else { return Ok(()) };
    let given = inputs.len();
    ensure!(
        body,
        given == arity,
        "bundle-inputs",
        "the number of inputs of a {} bundle must be {arity}, not {given}",
        tag
    );
    let first = inputs[0].value;
    let is_i32_constant = body.int(first).is_some_and(|number| number.width() == 32);
    let (fits, wanted) = match tag {
        "funclet" => (
            matches!(body.op(first), Some(Op::CleanupPad | Op::CatchPad)),
            "a `cleanuppad` or `catchpad`",
        ),
        "kcfi" | "ptrauth" => (is_i32_constant, "a constant `i32`"),
        "preallocated" => {
            let callee =
                first.as_inst().and_then(|inst| body.function.intrinsic(body.context, inst));
            let is_setup =
                callee.is_some_and(|callee| callee.name() == "llvm.call.preallocated.setup");
            (is_setup, "a token from `@llvm.call.preallocated.setup`")
        }
        ATTACHED_CALL => {
            (is_attachable(body, first), "a function that retains or claims an autoreleased result")
        }
        _ => return Ok(()),
    };
    ensure!(body, fits, "bundle-inputs", "a {} bundle takes {wanted}, not {}", tag, first);
    if tag == "ptrauth" {
        ensure!(
            body,
            body.type_of(inputs[1].value) == TypeId::I64,
            "bundle-inputs",
            "the discriminator {} of a `ptrauth` bundle must be an `i64`",
            inputs[1].value
        );
        ensure!(
            body,
            site.function().is_none(),
            "bundle-callee",
            "{} is called directly, so there is no pointer for `ptrauth` to check",
            site.callee
        );
    } else if tag == ATTACHED_CALL {
        let result = body.context.types.signature(site.call.signature).result;
        let never_returns =
            result == TypeId::VOID && site.function_attr(AttrKind::NoReturn).is_some();
        ensure!(
            body,
            body.context.types.is_ptr(result) || never_returns,
            "bundle-callee",
            "a call with a {} bundle must return a pointer, or be `void` and `noreturn`",
            tag
        );
    }
    Ok(())
}

fn is_attachable(body: &Body, value: Value) -> bool {
    let name =
        body.function_at(value).map(|function| body.context.name(body.context[function].name));
    let stem =
        name.and_then(|name| name.strip_prefix(b"objc_").or(name.strip_prefix(b"llvm.objc.")));
    stem.is_some_and(|stem| ATTACHABLE.contains(&stem))
}
