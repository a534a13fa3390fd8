//! What a call may call, and what its arguments must be.

use foldhash::HashMap;
use irlens_analysis::ranges::Range;
use irlens_ir::intrinsics::Intrinsic;
use irlens_ir::{
    AsmId, AttrKind, Attribute, Call, CallSite, CallingConv, ConstKind, ConstraintKind, Flags,
    GlobalId, InstId, Op, Tail, Through, Type, Value,
};

use crate::attributes::{Attributes, Holder, check_variadic_arguments};
use crate::body::Body;
use crate::error::{Check, Place};
use crate::{bundles, intrinsics, tail_calls};

/// The greatest alignment that LLVM can represent.
pub(crate) const MAX_ALIGN: u64 = 1 << 32;

/// Hardware entry points, and functions that only a special intrinsic can enter.
const UNCALLABLE: [CallingConv; 12] = [
    CallingConv::AMDGPU_CS_CHAIN,
    CallingConv::AMDGPU_CS_CHAIN_PRESERVE,
    CallingConv::AMDGPU_GFX_WHOLE_WAVE,
    CallingConv::AMDGPU_CS,
    CallingConv::AMDGPU_ES,
    CallingConv::AMDGPU_GS,
    CallingConv::AMDGPU_HS,
    CallingConv::AMDGPU_KERNEL,
    CallingConv::AMDGPU_LS,
    CallingConv::AMDGPU_PS,
    CallingConv::AMDGPU_VS,
    CallingConv::SPIR_KERNEL,
];

/// The intrinsics that may be the callee of an `invoke`.
const INVOKABLE: [&str; 16] = [
    "llvm.coro.await.suspend.bool",
    "llvm.coro.await.suspend.handle",
    "llvm.coro.await.suspend.void",
    "llvm.coro.destroy",
    "llvm.coro.resume",
    "llvm.donothing",
    "llvm.experimental.gc.statepoint",
    "llvm.experimental.patchpoint",
    "llvm.experimental.patchpoint.void",
    "llvm.fake.use",
    "llvm.seh.scope.begin",
    "llvm.seh.scope.end",
    "llvm.seh.try.begin",
    "llvm.seh.try.end",
    "llvm.wasm.rethrow",
    "llvm.wasm.throw",
];

/// The attributes that restrict which value an argument may be.
const RESTRICTING: [AttrKind; 4] =
    [AttrKind::ImmArg, AttrKind::InAlloca, AttrKind::Preallocated, AttrKind::SwiftError];

/// What is called, as far as rules tell callees apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Callee {
    Function(GlobalId),
    /// A function behind a cast.
    Cast(GlobalId),
    Asm,
    Unknown,
}

/// What all calls of one callee with one type and one list of attributes have in common.
#[derive(Clone, Copy)]
pub(crate) struct CallFacts {
    pub intrinsic: Option<Intrinsic>,
    pub convergent: bool,
    /// Whether the callee's name begins with `llvm.`.
    reserved: bool,
    restricts_arguments: bool,
}

/// The kinds of call that were found sound.
#[derive(Default)]
pub(crate) struct Calls {
    sound: HashMap<(Call, Callee), CallFacts>,
}

impl Calls {
    /// Checks a call. The facts name an intrinsic only if rules may rely on its arguments.
    pub fn check(
        &mut self,
        body: &Body,
        attributes: &mut Attributes,
        inst: InstId,
        site: CallSite,
    ) -> CallFacts {
        let (place, errors) = (body.place(inst), body.error_count());
        let callee = match site.callee {
            Value::Asm(_) => Callee::Asm,
            direct if let Some(function) = body.function_at(direct) => Callee::Function(function),
            other => {
                body.function_at(body.strip_casts(other)).map_or(Callee::Unknown, Callee::Cast)
            }
        };
        let mut facts = self.sound.get(&(site.call, callee)).copied().unwrap_or_else(|| {
            let facts = check_kind_of_call(body, attributes, place, site, callee);
            if body.error_count() == errors {
                self.sound.insert((site.call, callee), facts);
            }
            facts
        });
        let fixed = body.context.types.signature(site.call.signature).params.len();
        if facts.restricts_arguments {
            for index in 0..fixed {
                let check = check_argument(body, site, index);
                body.note(body.operand_place(inst, index), check);
            }
        }
        if body.context[site.call.attrs].params.len() > fixed {
            body.note(place, check_variadic_arguments(body, inst, site));
        }
        facts.intrinsic = facts.intrinsic.filter(|_| body.error_count() == errors);
        if let Some(intrinsic) = facts.intrinsic {
            body.note(place, check_amx_constants(body, inst, site));
            body.note(place, intrinsics::check_call(body, inst, site, intrinsic));
        }
        bundles::check(body, inst, site);
        if site.call.tail == Some(Tail::Must) {
            tail_calls::check(body, inst, site);
        }
        body.note(place, check_callee_suits_opcode(body, inst, site, facts));
        facts
    }
}

/// The rules that do not look at the arguments' values.
fn check_kind_of_call(
    body: &Body,
    attributes: &mut Attributes,
    place: Place,
    site: CallSite,
    callee: Callee,
) -> CallFacts {
    let function = match callee {
        Callee::Function(function) | Callee::Cast(function) => Some(function),
        Callee::Asm | Callee::Unknown => None,
    };
    let reserved = function.filter(|&function| body.is_reserved(function));
    let holder = match callee {
        _ if reserved.is_some() => Holder::Intrinsic,
        Callee::Asm => Holder::Asm,
        _ => Holder::Other,
    };
    body.note(place, check_signature(body, site, reserved));
    body.note(place, check_site_attributes(body, site, function));
    attributes.check_list(body, place, site.call.attrs, site.call.signature, holder);
    if let (Some(function), Some(intrinsic)) = (function, site.intrinsic()) {
        let check = intrinsics::check_declaration(body, function, intrinsic);
        body.note(
            place,
            check.map_err(|error| error.related(Place::Global(function), "declared here")),
        );
    }
    let restricts = |index| RESTRICTING.iter().any(|&kind| site.param_attr(index, kind).is_some());
    let fixed = body.context.types.signature(site.call.signature).params.len();
    CallFacts {
        intrinsic: site.intrinsic(),
        convergent: site.function_attr(AttrKind::Convergent).is_some(),
        reserved: reserved.is_some(),
        restricts_arguments: (0..fixed).any(restricts),
    }
}

fn check_signature(body: &Body, site: CallSite, reserved: Option<GlobalId>) -> Check {
    let (context, Call { signature, convention, .. }) = (body.context, site.call);
    ensure!(
        body,
        !UNCALLABLE.contains(&convention),
        "call-convention",
        "no call can enter a function with the convention {}",
        convention
    );
    if let Some(intrinsic) = reserved {
        let declared = context[intrinsic].value_type;
        ensure!(body, declared == signature, "intrinsic-call-type",
            "{} is called as {}, but its type is {}", intrinsic, signature, declared;
            related(Place::Global(intrinsic), "declared here"));
        return Ok(());
    }
    let types = &context.types;
    for ty in types.parts(signature).filter(|&ty| types.is_sized(ty)) {
        ensure!(
            body,
            context.layout.abi_align(types, ty).bytes() <= MAX_ALIGN,
            "call-alignment",
            "{} needs an alignment above 4 GiB, so no call can pass or return it",
            ty
        );
    }
    let signature = types.signature(signature);
    for &ty in &signature.params {
        ensure!(
            body,
            context[ty] == Type::X86Amx || !body.is_for_intrinsics(ty),
            "intrinsic-only-type",
            "this call passes {}, which only an intrinsic can take",
            ty
        );
    }
    ensure!(
        body,
        site.function().is_some() || !body.is_for_intrinsics(signature.result),
        "intrinsic-only-type",
        "an indirect call cannot return {}",
        signature.result
    );
    Ok(())
}

fn check_site_attributes(body: &Body, site: CallSite, callee: Option<GlobalId>) -> Check {
    let (context, table) = (body.context, &body.context.attributes);
    let own = &context[site.call.attrs];
    let declared = callee.and_then(|callee| context[callee].prototype()).map(|f| &context[f.attrs]);
    if table.has(own.function, AttrKind::Speculatable) {
        ensure!(
            body,
            declared.is_some_and(|list| table.has(list.function, AttrKind::Speculatable)),
            "call-attribute",
            "a call is `speculatable` only if its callee is"
        );
    }
    if table.has(own.function, AttrKind::Preallocated) {
        ensure!(
            body,
            site.intrinsic().is_some_and(|i| i.name() == "llvm.call.preallocated.arg"),
            "call-attribute",
            "only a call of `@llvm.call.preallocated.arg` can be `preallocated`"
        );
    }
    let fixed = context.types.signature(site.call.signature).params.len();
    for index in (0..fixed).filter(|&index| table.has(own.param(index), AttrKind::ImmArg)) {
        ensure!(
            body,
            declared.is_some_and(|list| table.has(list.param(index), AttrKind::ImmArg)),
            "call-attribute",
            "argument {index} is `immarg`, but the callee's parameter is not"
        );
    }
    Ok(())
}

fn check_argument(body: &Body, site: CallSite, index: usize) -> Check {
    let (function, value) = (body.function, site.args[index].value);
    let has = |kind| site.param_attr(index, kind).is_some();
    let slot_lacks = |flag: Flags| {
        let base = body.strip(value, Through::InboundsOffsets).as_inst()?;
        matches!(function[base].op, Op::Alloca(..)).then(|| !function[base].flags.contains(flag))
    };
    if has(AttrKind::ImmArg) {
        check_immediate(body, site, index)?;
    }
    if has(AttrKind::InAlloca) {
        ensure!(
            body,
            slot_lacks(Flags::INALLOCA) != Some(true),
            "inalloca-argument",
            "{} is passed as `inalloca`, but its `alloca` is not marked so",
            value
        );
    }
    if has(AttrKind::SwiftError) {
        let params = &body.context[body.prototype().attrs];
        let is_marked = match value {
            Value::Arg(arg) => {
                body.context.attributes.has(params.param(arg.index()), AttrKind::SwiftError)
            }
            _ => slot_lacks(Flags::SWIFTERROR) == Some(false),
        };
        ensure!(
            body,
            is_marked,
            "swifterror-argument",
            "{} is passed as `swifterror`, but is not a `swifterror` parameter or `alloca`",
            value
        );
    }
    if has(AttrKind::Preallocated) {
        ensure!(
            body,
            site.bundle("preallocated").is_some() != (site.call.tail == Some(Tail::Must)),
            "preallocated-argument",
            "to pass {} as `preallocated`, a call needs either a `\"preallocated\"` bundle or \
             `musttail`, and not both",
            value
        );
    }
    Ok(())
}

fn check_immediate(body: &Body, site: CallSite, index: usize) -> Check {
    let (context, value) = (body.context, site.args[index].value);
    let kind = value.as_const().map(|constant| &context[constant].kind);
    ensure!(
        body,
        matches!(kind, Some(ConstKind::Int(_) | ConstKind::Float(_))),
        "immarg-not-constant",
        "argument {index} of {} is `immarg`, so it must be a plain number, not {}",
        site.callee,
        value
    );
    if let Some(range @ Attribute::Range(low, high)) = site.param_attr(index, AttrKind::Range)
        && let [Some(number), Some(low), Some(high)] =
            [value, low.into(), high.into()].map(|value| body.int(value))
    {
        ensure!(
            body,
            Range::of_attribute(low.clone(), high.clone()).contains(number),
            "immarg-out-of-range",
            "argument {index} of {} is {}, outside its {}",
            site.callee,
            value,
            range
        );
    }
    Ok(())
}

fn check_amx_constants(body: &Body, inst: InstId, site: CallSite) -> Check {
    for (index, constant) in site.args.iter().map(|arg| arg.value.as_const()).enumerate() {
        ensure!(body, constant.is_none_or(|id| body.context[body.context[id].ty] != Type::X86Amx),
            "amx-constant", "an `x86_amx` argument cannot be a constant";
            at(body.operand_place(inst, index)));
    }
    Ok(())
}

#[inline]
fn check_callee_suits_opcode(body: &Body, inst: InstId, site: CallSite, facts: CallFacts) -> Check {
    match (body.function[inst].op, site.callee) {
        (_, Value::Asm(asm)) => check_inline_asm(body, inst, site, asm),
        (Op::CallBr(_, indirect), _) => check_intrinsic_callbr(body, inst, site, indirect),
        (Op::Invoke(_), _) if facts.reserved => {
            ensure!(body, site.intrinsic().is_some_and(|callee| INVOKABLE.contains(&callee.name())),
                "intrinsic-invoked", "the intrinsic {} cannot be invoked", site.callee;
                hint("use `call`, and branch to the normal destination"));
            Ok(())
        }
        _ => Ok(()),
    }
}

fn check_inline_asm(body: &Body, inst: InstId, site: CallSite, asm: AsmId) -> Check {
    let asm = &body.context[asm];
    let constraints = asm.parse_constraints(body.context).unwrap_or_default();
    let passed = constraints.iter().filter(|constraint| constraint.has_argument());
    for (index, (constraint, arg)) in passed.zip(site.args).enumerate() {
        let place = body.operand_place(inst, index);
        let has_type = site.param_attr(index, AttrKind::ElementType).is_some();
        ensure!(body, !constraint.indirect || body.context.types.is_ptr(body.type_of(arg.value)),
            "asm-indirect-operand", "{} has an indirect constraint, so it must be a pointer", arg.value;
            at(place));
        ensure!(body, has_type || !constraint.indirect, "asm-elementtype",
            "{} has an indirect constraint, so it needs `elementtype(…)`", arg.value; at(place));
        ensure!(body, constraint.indirect || !has_type, "asm-elementtype",
            "{} has `elementtype`, but its constraint is not indirect", arg.value; at(place));
    }
    let labels =
        constraints.iter().filter(|constraint| constraint.kind == ConstraintKind::Label).count();
    if let Op::CallBr(_, targets) = body.function[inst].op {
        ensure!(body, !asm.unwind, "callbr-callee", "the assembly of a `callbr` cannot `unwind`");
        ensure!(
            body,
            labels == targets.into(),
            "asm-labels",
            "the label constraints ({labels}) and the indirect destinations ({targets}) must be as many"
        );
    } else {
        ensure!(body, labels == 0, "asm-labels", "only a `callbr` can have a label constraint");
    }
    Ok(())
}

fn check_intrinsic_callbr(body: &Body, inst: InstId, site: CallSite, indirect: u16) -> Check {
    let function = body.function;
    let is_named =
        |callee: Option<Intrinsic>, name| callee.is_some_and(|callee| callee.name() == name);
    ensure!(
        body,
        is_named(site.intrinsic(), "llvm.amdgcn.kill"),
        "callbr-callee",
        "`callbr` takes inline assembly or `@llvm.amdgcn.kill`, not {}",
        site.callee
    );
    ensure!(
        body,
        site.bundles().next().is_none(),
        "callbr-callee",
        "a `callbr` of an intrinsic takes no operand bundles"
    );
    let killed = function.successors(function.block_of(inst)).nth(1).filter(|_| indirect == 1);
    let stops = killed.and_then(|block| function.first_inst(block)).is_some_and(|first| {
        function[first].op == Op::Unreachable
            || is_named(function.intrinsic(body.context, first), "llvm.amdgcn.unreachable")
    });
    ensure!(
        body,
        stops,
        "callbr-callee",
        "{} needs exactly one indirect destination, which begins with `unreachable`",
        site.callee
    );
    Ok(())
}
