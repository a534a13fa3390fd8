//! Exception pads one by one: where each stands, what it is given, and which edges may enter it.

use irlens_ir::{BlockId, ConstKind, InstId, Op, Type, TypeId, Value};

use crate::body::Body;
use crate::error::{Check, Place};

/// What the pads of one body have in common.
#[derive(Default)]
pub(crate) struct Pads {
    /// The first `landingpad` or `resume`, and the type that it gives exceptions.
    exception_type: Option<(InstId, TypeId)>,
    /// Every `cleanuppad`, `catchpad` and `catchswitch`.
    pub funclet_pads: Vec<InstId>,
    /// Whether a rule is broken that the rules about nesting rely on.
    pub malformed: bool,
}

impl Pads {
    /// Checks a pad, or a terminator that unwinds or leaves a pad.
    pub fn check(&mut self, body: &Body, inst: InstId) {
        let (function, place) = (body.function, body.place(inst));
        let op = function[inst].op;
        if op.is_pad() || op == Op::Resume {
            body.note(place, check_personality(body, op));
        }
        match op {
            Op::LandingPad { cleanup } => {
                body.note(place, check_clauses(body, inst, cleanup));
                body.note(place, self.check_exception_type(body, inst, function[inst].ty));
            }
            Op::Resume => {
                let ty = body.type_of(function.operand(inst, 0));
                body.note(place, self.check_exception_type(body, inst, ty));
            }
            _ if op.is_pad() => self.funclet_pads.push(inst),
            _ => {}
        }
        let errors = body.error_count();
        body.note(place, check_token_operand(body, inst));
        body.note(place, check_destinations(body, inst));
        if op.is_pad() && body.note(place, check_position(body, inst)) {
            for from in function.predecessors(function.block_of(inst)) {
                body.note(body.place(function.terminator(from)), check_edge(body, from, inst));
            }
        }
        self.malformed |= body.error_count() > errors;
    }

    fn check_exception_type(&mut self, body: &Body, inst: InstId, ty: TypeId) -> Check {
        let (first, wanted) = *self.exception_type.get_or_insert((inst, ty));
        ensure!(body, ty == wanted, "exception-type",
            "a function's exceptions have one type, but this is {} and an earlier one is {}", ty, wanted;
            related(body.place(first), "the earlier one"));
        Ok(())
    }
}

/// The operand that names the pad which `inst` is nested in or leaves.
pub(crate) fn pad_operand(body: &Body, inst: InstId) -> Option<Value> {
    match body.function[inst].op {
        Op::CleanupPad | Op::CatchPad => body.function.operands(inst).next_back(),
        Op::CatchSwitch { .. } | Op::CleanupRet | Op::CatchRet => {
            body.function.operands(inst).next()
        }
        _ => None,
    }
}

fn check_personality(body: &Body, op: Op) -> Check {
    let function = body.function.global;
    ensure!(body, body.prototype().personality.is_some(), "missing-personality",
        "{} has a {} but no personality", function, op.name();
        related(Place::Global(function), "the function"),
        hint("add one to the definition, such as `personality ptr @__gxx_personality_v0`"));
    Ok(())
}

fn check_position(body: &Body, pad: InstId) -> Check {
    let (function, name) = (body.function, body.function[pad].op.name());
    let block = function.block_of(pad);
    if let Some(before) = function.prev_inst(pad) {
        ensure!(body, function[before].op == Op::Phi, "pad-not-first",
            "only phis can come before the {} of {}", name, block;
            related(body.place(before), "not a phi"));
    }
    ensure!(
        body,
        block != function.entry(),
        "pad-in-entry",
        "the entry block cannot hold a {}, since it is not entered by unwinding",
        name
    );
    Ok(())
}

fn check_clauses(body: &Body, pad: InstId, cleanup: bool) -> Check {
    let clauses = body.function.operands(pad);
    ensure!(
        body,
        cleanup || clauses.len() > 0,
        "landingpad-clauses",
        "{} has no `catch`, `filter` or `cleanup`, so no exception would stop here",
        pad
    );
    for (index, clause) in clauses.enumerate() {
        let place = body.operand_place(pad, index);
        let Some(constant) = clause.as_const().map(|constant| &body.context[constant]) else {
            fail!(body, "landingpad-clauses", "a clause must be a constant, not {}", clause; at(place));
        };
        if let Type::Array(element, _) = body.context[constant.ty] {
            let types = &body.context.types;
            let is_listed = matches!(constant.kind, ConstKind::Aggregate(_))
                && !(types.is_int(element) || types.is_float(element));
            ensure!(body, is_listed || constant.is_zero(), "landingpad-clauses",
                "a `filter` takes a list of type descriptions, not {}", clause; at(place));
        } else {
            ensure!(body, body.context.types.is_ptr(constant.ty), "landingpad-clauses",
                "a `catch` takes a pointer, not {}", constant.ty; at(place));
        }
    }
    Ok(())
}

fn check_token_operand(body: &Body, inst: InstId) -> Check {
    let Some(token) = pad_operand(body, inst) else { return Ok(()) };
    let (op, given) = (body.function[inst].op, body.op(token));
    let (fits, wanted) = match op {
        Op::CleanupRet => (given == Some(Op::CleanupPad), "a `cleanuppad`"),
        Op::CatchRet => (given == Some(Op::CatchPad), "a `catchpad`"),
        Op::CatchPad => (matches!(given, Some(Op::CatchSwitch { .. })), "a `catchswitch`"),
        _ => (
            matches!(given, Some(Op::CleanupPad | Op::CatchPad))
                || token.as_const().is_some_and(|constant| body.context[constant].is_zero()),
            "`none`, a `cleanuppad` or a `catchpad`",
        ),
    };
    if op.is_pad() {
        ensure!(body, fits, "pad-parent", "a {} must be within {wanted}, not {}", op.name(), token);
    } else {
        ensure!(
            body,
            fits,
            "pad-return",
            "{} returns from {wanted}, not from {}",
            op.name(),
            token
        );
    }
    Ok(())
}

fn check_destinations(body: &Body, inst: InstId) -> Check {
    let (function, op) = (body.function, body.function[inst].op);
    let pad_of = |block| function.pad(block).map(|pad| function[pad].op);
    if let Some(target) = function.unwind_target(inst) {
        let related = body.block_place(target);
        let Some(pad) = pad_of(target) else {
            fail!(body, "unwind-to-non-pad",
                "{} unwinds to {}, which does not begin with an exception pad", op.name(), target;
                related(related, "the unwind destination"));
        };
        ensure!(body, matches!(op, Op::Invoke(_)) || !matches!(pad, Op::LandingPad { .. }),
            "funclet-unwinds-to-landingpad",
            "{} unwinds to the landing pad {}, which only an `invoke` may do", op.name(), target;
            related(related, "the unwind destination"));
    }
    if let Op::CatchSwitch { has_unwind } = op {
        let handlers = function.successors(function.block_of(inst)).skip(has_unwind.into());
        ensure!(body, handlers.len() > 0, "catchswitch-handlers", "{} has no handlers", inst);
        for handler in handlers {
            ensure!(body, pad_of(handler) == Some(Op::CatchPad), "catchswitch-handlers",
                "the handler {} does not begin with a `catchpad`", handler;
                related(body.block_place(handler), "the handler"));
        }
    }
    Ok(())
}

/// Checks the edges from the block `from` to the block of `pad`.
fn check_edge(body: &Body, from: BlockId, pad: InstId) -> Check {
    let function = body.function;
    let (branch, block) = (function.terminator(from), function.block_of(pad));
    let (branch_op, pad_op) = (function[branch].op, function[pad].op);
    let unwinds_here = function.unwind_target(branch) == Some(block);
    let is_invoke = matches!(branch_op, Op::Invoke(_));
    let only_unwinds =
        unwinds_here && !(is_invoke && function.successors(from).next() == Some(block));
    let place = body.place(pad);
    match pad_op {
        Op::LandingPad { .. } => ensure!(body, is_invoke && only_unwinds, "landingpad-edge",
            "the {} of {} enters the landing pad {}, which only the unwind edge of an `invoke` may do",
            branch_op.name(), from, block;
            related(place, "the landing pad"),
            hint("split the block after its `landingpad`, and branch to the second half")),
        Op::CatchPad => {
            ensure!(body, pad_operand(body, pad) == Some(branch.into()), "catchpad-edge",
                "the {} of {} enters {}, which only the `catchswitch` of its `catchpad` may do",
                branch_op.name(), from, block;
                related(place, "the pad"));
            ensure!(body, !unwinds_here, "catchpad-edge",
                "{} cannot unwind to its own handler {}", branch, block; related(place, "the pad"));
        }
        _ => ensure!(body, only_unwinds, "pad-edge",
            "the {} of {} enters the {} of {}, which only an unwind edge may do",
            branch_op.name(), from, pad_op.name(), block;
            related(place, "the pad")),
    }
    Ok(())
}
