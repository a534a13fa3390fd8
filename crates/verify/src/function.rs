//! Walks a body once, and hands each instruction to the families of rules that apply to it.

use irlens_ir::intrinsics::Intrinsic;
use irlens_ir::{AttachmentsId, AttrKind, CallSite, Function, InstId, Op, TypeId, Value};

use crate::attachments::Attachments;
use crate::attributes::Attributes;
use crate::blocks::{self, Phis};
use crate::body::Body;
use crate::calls::Calls;
use crate::constants::Constants;
use crate::convergence::Convergence;
use crate::debug::DebugInfo;
use crate::dominance::Dominance;
use crate::error::{Check, Place};
use crate::pads::Pads;
use crate::scope::Run;
use crate::{bundles, funclets, intrinsics, memory};

/// What has been checked so far of the things that bodies share.
#[derive(Default)]
pub(crate) struct Shared {
    pub attributes: Attributes,
    pub attachments: Attachments,
    pub constants: Constants,
    pub debug: DebugInfo,
    calls: Calls,
}

/// Checks `function`, and gives its sound calls of intrinsics.
pub(crate) fn check(
    run: &Run,
    shared: &mut Shared,
    function: &Function,
) -> Vec<(InstId, Intrinsic)> {
    let Some(body) = Body::new(run.scope(Some(function)), function) else { return Vec::new() };
    let place = Place::Global(function.global);
    body.note(place, blocks::check_entry(&body));
    check_parameter_uses(&body);
    shared.debug.enter(&body);
    let mut walk = Walk::default();
    for block in function.blocks() {
        for inst in function.insts(block) {
            walk.check_inst(&body, shared, inst);
        }
    }
    if !walk.pads.funclet_pads.is_empty() && !walk.pads.malformed {
        funclets::check(&body, &walk.pads.funclet_pads, &walk.intrinsic_calls);
    }
    walk.convergence.finish(&body);
    body.note(place, intrinsics::check_body(&body, &walk.intrinsic_calls));
    walk.intrinsic_calls
}

fn check_parameter_uses(body: &Body) {
    let (function, table) = (body.function, &body.context.attributes);
    let attrs = &body.context[body.prototype().attrs];
    for arg in function.args() {
        if table.has(attrs.param(arg.index()), AttrKind::SwiftError) {
            memory::check_swifterror_uses(body, arg.into());
        }
        if table.has(attrs.function, AttrKind::Naked)
            && let Some(user) = function.users(arg).find(|&user| function.has_inst(user))
        {
            let error = fault!(body, "naked-parameter",
                "{} is `naked`, so no code fetches its parameter {}", function.global, arg;
                related(Place::Arg(function.global, arg), "the parameter"));
            body.report(body.place(user), error);
        }
    }
}

/// What the rules remember within one body.
#[derive(Default)]
struct Walk {
    dominance: Dominance,
    phis: Phis,
    pads: Pads,
    convergence: Convergence,
    intrinsic_calls: Vec<(InstId, Intrinsic)>,
}

impl Walk {
    #[inline]
    fn check_inst(&mut self, body: &Body, shared: &mut Shared, inst: InstId) {
        let (function, place) = (body.function, body.place(inst));
        let data = &function[inst];
        shared.debug.check_records(body, inst);
        let site = function.call_site(body.context, inst);
        if let Some(site) = site {
            let facts = shared.calls.check(body, &mut shared.attributes, inst, site);
            self.intrinsic_calls.extend(facts.intrinsic.map(|intrinsic| (inst, intrinsic)));
            body.note(place, self.convergence.check_call(body, inst, site, facts));
            body.note(place, shared.debug.check_call(body, inst, site));
        }
        match data.op {
            Op::Phi => _ = body.note(place, self.phis.check(body, inst)),
            Op::Switch => _ = body.note(place, blocks::check_switch(body, inst)),
            Op::Invoke(_) | Op::Resume | Op::CleanupRet | Op::CatchRet => {
                self.pads.check(body, inst)
            }
            op if op.is_pad() => self.pads.check(body, inst),
            _ => _ = body.note(place, memory::check(body, inst)),
        }
        body.note(place, check_result(body, inst));
        self.check_operands(body, shared, inst, site);
        shared.debug.check_location(body, inst);
        if data.attachments != AttachmentsId::NONE {
            for &attachment in body.context.metadata.attachments(data.attachments) {
                body.note(place, shared.attachments.check(body, inst, attachment));
                shared.debug.check_attachment(body, inst, attachment);
            }
        }
    }

    #[inline]
    fn check_operands(
        &mut self,
        body: &Body,
        shared: &mut Shared,
        inst: InstId,
        site: Option<CallSite>,
    ) {
        let slots = body.function.operand_slots(inst);
        for (index, slot) in slots.iter().enumerate() {
            let place = body.operand_place(inst, index);
            let is_callee = site.is_some() && index + 1 == slots.len();
            let is_called =
                || is_callee || site.is_some_and(|site| bundles::is_attached_call(site, slot));
            match slot.value {
                Value::Inst(definition) => {
                    body.note(place, self.dominance.check_use(body, definition, inst, index));
                }
                Value::Const(constant)
                    if !is_called() || body.function_at(slot.value).is_none() =>
                {
                    shared.constants.check(body, place, constant);
                }
                Value::Asm(_) if !is_callee => {
                    let error = fault!(body, "asm-address", "inline assembly can only be called");
                    body.report(place, error);
                }
                Value::Node(node) => shared.debug.check_operand(body, place, node),
                _ => {}
            }
        }
    }
}

#[inline]
fn check_result(body: &Body, inst: InstId) -> Check {
    let (function, data) = (body.function, &body.function[inst]);
    let name = || data.op.name();
    match data.ty {
        TypeId::VOID => ensure!(
            body,
            function.name(inst).is_none(),
            "result",
            "this {} gives no value, so it cannot have a name",
            name()
        ),
        TypeId::METADATA => ensure!(
            body,
            data.op.call().is_some(),
            "result",
            "only a call can give `metadata`, not {}",
            name()
        ),
        _ => {}
    }
    if !data.flags.is_empty() {
        let needs_float = matches!(data.op, Op::Phi | Op::Select | Op::Call(_));
        ensure!(
            body,
            data.op.allowed_flags().contains(data.flags)
                && (!needs_float || body.context.types.takes_fast_math(data.ty)),
            "flags",
            "{} has a flag that a {} of type {} cannot have",
            inst,
            name(),
            data.ty
        );
    }
    Ok(())
}
