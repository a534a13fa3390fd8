//! Rules of the intrinsics that depend on the code around them.

use irlens_ir::{
    AttrKind, AttrPlaces, CallingConv, ConstKind, Global, InstId, Op, Type, TypeId, Use, Value,
};

use super::call::Call;
use crate::Place;
use crate::attachments::check_scope_list;
use crate::error::Check;
use crate::scope::Scope;

const DEOPTIMIZE: &str = "llvm.experimental.deoptimize";

pub(super) fn assume(call: &Call) -> Check {
    for (tag, inputs) in call.site.bundles() {
        let is_true = call.int(call.arg(0)).is_some_and(|condition| !condition.is_zero());
        call.require(0, is_true, "assume-condition", "be `true`, as the call has bundles")?;
        let Some((holds, expected)) = assumption(call, &call.context[tag], inputs) else {
            fail!(call, "assume-bundle-tag", "{} is no attribute, so it cannot be assumed", tag);
        };
        ensure!(call, holds, "assume-bundle-inputs", "the assumption {} takes {expected}", tag);
        // LLVM looks at no bundle after this one.
        if call.context[tag] == *b"ignore" {
            break;
        }
    }
    Ok(())
}

/// Whether `inputs` suit the bundle, and what would; `None` for an unknown tag.
fn assumption(call: &Call, tag: &[u8], inputs: &[Use]) -> Option<(bool, &'static str)> {
    use Type::{Int, Ptr};
    let types: Vec<_> =
        inputs.iter().map(|input| &call.types()[call.type_of(input.value)]).collect();
    Some(match tag {
        b"separate_storage" => (matches!(types[..], [Ptr(_), Ptr(_)]), "two pointers"),
        b"align" => (
            matches!(types[..], [Ptr(_), Int(_)] | [Ptr(_), Int(_), Int(_)]),
            "a pointer, an alignment and at most an offset",
        ),
        b"dereferenceable" => (matches!(types[..], [Ptr(_), Int(_)]), "a pointer and a size"),
        b"ignore" => (inputs.len() <= 2, "at most two inputs"),
        _ => match AttrKind::from_name(tag)? {
            kind if (AttrKind::Alignment..AttrKind::Range).contains(&kind) => (
                matches!(inputs, [_, number] if call.int(number.value).is_some()),
                "a value and a constant integer",
            ),
            kind if kind.places().contains(AttrPlaces::PARAM) => (inputs.len() == 1, "one value"),
            _ => (inputs.is_empty(), "no input"),
        },
    })
}

pub(super) fn scope_declaration(call: &Call) -> Check {
    match call.arg(0) {
        Value::Node(list) if call.context.metadata.node(list).operands.len() == 1 => {
            check_scope_list(call, list)
        }
        _ => call.require(0, false, "scope-declaration", "be a list of exactly one scope"),
    }
}

pub(super) fn has_deopt_state(call: &Call) -> Check {
    let count = call.site.bundles().filter(|&(tag, _)| call.context[tag] == *b"deopt").count();
    call.demand(count == 1, "deopt-bundle-missing", "have exactly one `deopt` bundle")
}

pub(super) fn deoptimize(call: &Call) -> Check {
    const RULE: &str = "deoptimize-return";
    has_deopt_state(call)?;
    let function = call.function;
    let expected = call.types().signature(call.context[function.global].value_type).result;
    call.demand(call.result_type() == expected, RULE, "have the result type of its caller")?;
    let returns_it = |next: InstId| {
        function[next].op == Op::Ret
            && function.operands(next).all(|value| value == call.inst.into())
    };
    call.demand(
        function.next_inst(call.inst).is_some_and(returns_it),
        RULE,
        "be followed by a `ret` of its result",
    )
}

pub(super) fn deoptimize_conventions(scope: &Scope) -> Check {
    let mut declarations = scope.context.live_globals().filter_map(|(id, global)| {
        let prototype = global.prototype()?;
        (prototype.intrinsic?.name() == DEOPTIMIZE).then_some((id, prototype.convention))
    });
    let Some((first, convention)) = declarations.next() else { return Ok(()) };
    if let Some((other, _)) = declarations.find(|&(_, other)| other != convention) {
        fail!(scope, "deoptimize-convention", "{} and {} must have one calling convention", first, other;
            at(Place::Global(other)), related(Place::Global(first), "the first declaration"));
    }
    Ok(())
}

pub(super) fn patchpoint(call: &Call) -> Check {
    let result = call.result_type();
    let in_register =
        result != TypeId::VOID && result != TypeId::TOKEN && !call.types().is_aggregate(result);
    let holds = in_register || call.site.call.convention != CallingConv::ANY_REG;
    call.demand(holds, "patchpoint-result", "return what fits a register, under `anyregcc`")
}

pub(super) fn callbr_landing_pad(call: &Call) -> Check {
    const RULE: &str = "callbr-landingpad";
    let (function, block) = (call.function, call.function.block_of(call.inst));
    let is_callbr = |inst: InstId| matches!(function[inst].op, Op::CallBr(..));
    let Some(callbr) = call.arg(0).as_inst().filter(|&inst| is_callbr(inst)) else {
        return call.require(0, false, RULE, "be a `callbr`");
    };
    let holds = call.only_way_to(call.inst).is_some_and(is_callbr);
    call.demand(holds, RULE, "be in a block that only one `callbr` leads to")?;
    let holds =
        function.successors(function.block_of(callbr)).skip(1).any(|target| target == block);
    call.demand(holds, RULE, "be in an indirect target of its `callbr`")?;
    call.demand(function.first_inst(block) == Some(call.inst), RULE, "come first in its block")
}

pub(super) fn coroutine_id(call: &Call) -> Check {
    let info = call.object(3);
    let is_table = |global: &Global| {
        let replaceable = call.is_interposable(global);
        let variable = global
            .variable()
            .filter(|it| it.constant && !it.externally_initialized && !replaceable);
        variable.and_then(|variable| variable.initializer).is_some_and(|value| {
            let value = &call.context[value];
            matches!(value.kind, ConstKind::Aggregate(_)) && call.types().is_aggregate(value.ty)
        })
    };
    let holds = call.is_null(info) || call.pointee(info).is_some_and(is_table);
    call.require(
        3,
        holds,
        "coroutine-info",
        "be null, or a constant global that holds a struct or an array",
    )
}

pub(super) fn preallocated_setup(call: &Call) -> Check {
    let count = call.signed(0);
    let mut the_call = None;
    for user in call.function.users(call.inst) {
        let (here, setup) = (call.place(user), call.place(call.inst));
        let Some(site) = call.function.call_site(call.context, user) else {
            fail!(call, "preallocated-use", "only calls may use the token {}", call.inst; at(here));
        };
        match call.intrinsic_of(user) {
            "llvm.call.preallocated.teardown" => {}
            "llvm.call.preallocated.arg" => {
                let index = site.args.get(1).and_then(|arg| call.int(arg.value)?.to_i64());
                ensure!(call, index.is_some_and(|index| (0..count).contains(&index)), "preallocated-index",
                    "the index must be a constant below {count}, the number of arguments that were set up";
                    at(here), related(setup, "the setup"));
            }
            _ => {
                if let Some(other) = the_call.replace(here) {
                    fail!(call, "preallocated-use", "the token {} serves two calls", call.inst;
                        at(other), related(here, "the other call"));
                }
                let is_marked =
                    |&index: &usize| site.param_attr(index, AttrKind::Preallocated).is_some();
                let marked = (0..site.args.len()).filter(is_marked).count();
                ensure!(call, marked > 0 && i64::try_from(marked) == Ok(count), "preallocated-count",
                    "this call has {marked} `preallocated` arguments, where {count} were set up and at least one is needed";
                    at(here), related(setup, "the setup"));
                let token = site.bundle("preallocated").and_then(<[Use]>::first);
                ensure!(call, token.is_some_and(|token| token.value == call.inst.into()), "preallocated-use",
                    "a call takes the token {} in its `preallocated` bundle", call.inst; at(here));
            }
        }
    }
    Ok(())
}

pub(super) fn preallocated_token(call: &Call) -> Check {
    let holds = call.intrinsic_of(call.arg(0)) == "llvm.call.preallocated.setup";
    call.require(0, holds, "preallocated-token", "come from `llvm.call.preallocated.setup`")
}

pub(super) fn preallocated_arg(call: &Call) -> Check {
    preallocated_token(call)?;
    let holds = call.site.function_attr(AttrKind::Preallocated).is_some();
    call.demand(
        holds,
        "preallocated-type",
        "have a `preallocated` attribute with the argument's type",
    )
}
