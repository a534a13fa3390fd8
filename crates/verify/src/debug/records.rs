//! Debug information inside a body: locations, records and assignment ids.

use foldhash::HashMap;
use irlens_ir::{
    Attachment, AttrKind, CallSite, DebugRecord, Field, GlobalId, InstId, Md, MdKind, Node, NodeId,
    NodeKind, Op, RecordId, RecordKind, Value, Wrapped,
};

use super::fields::describe;
use super::nodes::has_flag;
use super::{DebugInfo, outer, subprogram_of};
use crate::body::Body;
use crate::error::{Check, Place};

/// What is known of the body being checked.
#[derive(Default)]
pub(super) struct BodyState {
    subprogram: Option<NodeId>,
    /// The location that was checked last, which the next instruction often shares.
    latest_location: Option<NodeId>,
    /// The variable that describes each parameter, by its `arg`, and the first record of it.
    parameters: HashMap<u64, (NodeId, RecordId)>,
}

/// The first of each kind of use of one `DIAssignID`.
#[derive(Default)]
pub(super) struct AssignmentUses {
    store: Option<(GlobalId, Place)>,
    record: Option<(GlobalId, Place)>,
    stray: Option<(GlobalId, Place)>,
}

impl DebugInfo {
    pub fn enter(&mut self, body: &Body) {
        let subprogram = subprogram_of(body.context, body.function.global);
        self.body = BodyState { subprogram, ..BodyState::default() };
    }

    /// Checks the `!dbg` of an instruction.
    #[inline]
    pub fn check_location(&mut self, body: &Body, inst: InstId) {
        let location = body.function[inst].debug_loc;
        if let Some(id) = location.filter(|_| location != self.body.latest_location) {
            self.body.latest_location = location;
            self.check_graph(body, id, true);
            body.note(body.place(inst), self.check_new_location(body, id));
        }
    }

    fn check_new_location(&mut self, body: &Body, id: NodeId) -> Check {
        let location =
            expect(body, id, NodeKind::Location, "debug-attachment", "an instruction's `!dbg`")?;
        self.check_subprogram_of(body, id, location)?;
        if location.get(Field::AtomGroup) != Md::Null
            && let Some(subprogram) = self.subprograms.around(body, location.get(Field::Scope))
        {
            ensure!(body, body.context.metadata.node(subprogram).int(Field::KeyInstructions) != 0,
                "debug-atom-group", "this location has an `atomGroup`, but its subprogram lacks `keyInstructions`";
                related(Place::Node(subprogram), "the subprogram"));
        }
        Ok(())
    }

    #[inline]
    fn check_subprogram_of(&mut self, body: &Body, id: NodeId, location: Node) -> Check {
        let Some(own) = self.body.subprogram else { return Ok(()) };
        ensure!(body, self.subprograms.around(body, outer(location)) == Some(own), "debug-wrong-subprogram",
            "this location does not lead back to the `DISubprogram` of {}", body.function.global;
            related(Place::Node(id), "the location"),
            hint("a location in code from another function needs an `inlinedAt`"));
        Ok(())
    }

    /// The inliner would have no location to give the callee's code.
    #[inline]
    pub fn check_call(&self, body: &Body, inst: InstId, site: CallSite) -> Check {
        if self.body.subprogram.is_some()
            && body.function[inst].debug_loc.is_none()
            && let Some((callee, prototype)) = site.function()
            && prototype.body.is_some()
            && subprogram_of(body.context, callee).is_some()
        {
            ensure!(
                body,
                body.is_interposable(&body.context[callee]),
                "debug-call-without-location",
                "{} and {} both have debug information, so this call needs a `!dbg`",
                body.function.global,
                callee
            );
        }
        Ok(())
    }

    /// Checks an attachment other than `!dbg`.
    #[inline]
    pub fn check_attachment(
        &mut self,
        body: &Body,
        inst: InstId,
        Attachment { kind, node }: Attachment,
    ) {
        let place = body.place(inst);
        self.check_graph(body, node, kind == MdKind::LOOP);
        if kind == MdKind::LOOP {
            for id in body.operands(node).iter().skip(1).filter_map(|operand| operand.as_node()) {
                let location = body.context.metadata.node(id);
                if location.kind == NodeKind::Location {
                    body.note(place, self.check_subprogram_of(body, id, location));
                }
            }
        } else if kind == MdKind::ASSIGN_ID {
            body.note(place, self.check_store(body, inst, node));
        }
    }

    /// Checks a node that is an operand, of a call or as the value in a record.
    pub fn check_operand(&mut self, body: &Body, place: Place, node: NodeId) {
        self.check_graph(body, node, false);
        if body.context.metadata.node(node).kind == NodeKind::AssignId {
            body.note(place, self.link(body, node, place, |uses| &mut uses.stray));
        }
    }

    fn check_store(&mut self, body: &Body, inst: InstId, id: NodeId) -> Check {
        let op = body.function[inst].op;
        let callee = body.function.call_site(body.context, inst).and_then(CallSite::function);
        let calls_intrinsic =
            matches!(op, Op::Call(_)) && callee.is_some_and(|(id, _)| body.is_reserved(id));
        ensure!(
            body,
            calls_intrinsic || matches!(op, Op::Alloca(..) | Op::Store(_)),
            "debug-assign-id",
            "`!DIAssignID` belongs on an `alloca`, a `store` or a call of an intrinsic, not on this {}",
            op.name()
        );
        self.link(body, id, body.place(inst), |uses| &mut uses.store)
    }

    /// Adds a use of an assignment id in the role that `role` picks.
    fn link(
        &mut self,
        body: &Body,
        id: NodeId,
        place: Place,
        role: fn(&mut AssignmentUses) -> &mut Option<(GlobalId, Place)>,
    ) -> Check {
        let (uses, here) = (self.assignments.entry(id).or_default(), body.function.global);
        role(uses).get_or_insert((here, place));
        let Some(store) = uses.store else { return Ok(()) };
        if let Some((_, stray)) = uses.stray.take() {
            fail!(body, "debug-assign-id", "only a `#dbg_assign` can use the `DIAssignID` of a store";
                at(stray), related(store.1, "the store"));
        }
        for (function, other) in uses.record.into_iter().flat_map(|record| [record, store]) {
            ensure!(body, function == here, "debug-assign-id",
                "a `DIAssignID` links a store to a `#dbg_assign` in one function, but this one is also in {}", function;
                related(other, "used here too"));
        }
        Ok(())
    }

    /// Checks the records before `inst`.
    #[inline]
    pub fn check_records(&mut self, body: &Body, inst: InstId) {
        for record in body.function.records(inst) {
            let place = Place::Record(body.function.global, record);
            if body.function[inst].op == Op::Phi {
                body.report(
                    place,
                    fault!(
                        body,
                        "debug-record",
                        "a debug record cannot come before the phi {}",
                        inst
                    ),
                );
            }
            body.note(place, self.check_record(body, record, place));
        }
    }

    fn check_record(&mut self, body: &Body, id: RecordId, place: Place) -> Check {
        let record = &body.function[id];
        let Some(location) = record.debug_loc else {
            fail!(body, "debug-record", "a debug record needs a `DILocation`");
        };
        let position =
            expect(body, location, NodeKind::Location, "debug-record", "the position of a record")?;
        self.check_graph(body, location, true);
        let subject = match record.location {
            Some((value, expression)) => {
                self.check_variable_record(body, record, place, value, expression)?
            }
            None => expect(
                body,
                record.subject,
                NodeKind::Label,
                "debug-record",
                "the label of a record",
            )?,
        };
        let scopes = [subject, position].map(|node| node.get(Field::Scope));
        if scopes[0] != scopes[1]
            && let [Some(own), Some(other)] =
                scopes.map(|scope| self.subprograms.around(body, scope))
        {
            ensure!(body, own == other, "debug-record-subprogram",
                "the {} and the `DILocation` of this record are in different subprograms", subject.kind.name();
                related(Place::Node(record.subject), "in one"), related(Place::Node(location), "in another"));
        }
        let number = subject.int(Field::Arg);
        if number != 0
            && self.body.subprogram.is_some()
            && position.get(Field::InlinedAt) == Md::Null
        {
            let (variable, first) =
                *self.body.parameters.entry(number).or_insert((record.subject, id));
            ensure!(body, variable == record.subject, "debug-parameter-conflict",
                "two variables of {} have `arg: {number}`", body.function.global;
                related(Place::Record(body.function.global, first), "the other"));
        }
        Ok(())
    }

    /// Gives the variable.
    fn check_variable_record<'a>(
        &mut self,
        body: &Body<'a>,
        record: &DebugRecord,
        place: Place,
        value: Value,
        expression: NodeId,
    ) -> Check<Node<'a>> {
        let (context, rule) = (body.context, "debug-record");
        let single = self.check_value(body, place, value)?;
        if let (RecordKind::Declare, Some(address)) = (record.kind, single) {
            let ty = body.type_of(address);
            ensure!(
                body,
                context.types.is_ptr(ty) || context.types.is_int(ty),
                rule,
                "`#dbg_declare` takes an address, as a pointer or an integer, not a {}",
                ty
            );
        }
        let variable = expect(
            body,
            record.subject,
            NodeKind::LocalVariable,
            rule,
            "the variable of a record",
        )?;
        expect(body, expression, NodeKind::Expression, rule, "the expression of a record")?;
        self.check_graph(body, record.subject, false);
        self.check_graph(body, expression, false);
        if let Some(assignment) = record.assignment {
            expect(body, assignment.id, NodeKind::AssignId, rule, "the id of a `#dbg_assign`")?;
            let is_single = self.check_value(body, place, assignment.address)?.is_some();
            ensure!(
                body,
                is_single || matches!(assignment.address, Value::Node(_)),
                rule,
                "the address of a `#dbg_assign` must be one value, not a `DIArgList`"
            );
            expect(
                body,
                assignment.expression,
                NodeKind::Expression,
                rule,
                "the expression of an address",
            )?;
            self.check_graph(body, assignment.expression, false);
            self.link(body, assignment.id, place, |uses| &mut uses.record)?;
        }
        if body.operands(expression).is_empty() {
            return Ok(variable);
        }
        if self.expressions.read(body, expression).is_some_and(|summary| summary.is_entry_value) {
            ensure!(
                body,
                single.is_some_and(|value| has_known_entry_value(body, value)),
                "debug-entry-value",
                "before code generation, `DW_OP_LLVM_entry_value` applies only to a `swiftasync` parameter"
            );
        }
        // Clang describes the members of an anonymous union as artificial variables that overlap.
        if !has_flag(variable, "Artificial") {
            self.expressions.check_fragment(body, record.subject, expression)?;
        }
        Ok(variable)
    }

    /// Checks where a record says that its variable is, and gives that if it is one value.
    #[inline]
    fn check_value(&mut self, body: &Body, place: Place, value: Value) -> Check<Option<Value>> {
        let is_empty = |node| {
            let Node { kind, operands, .. } = body.context.metadata.node(node);
            operands.is_empty() || kind == NodeKind::Expression
        };
        match value {
            Value::Wrapped(wrapped) if let Wrapped::One(value) = body.function[wrapped] => {
                return Ok(Some(value));
            }
            Value::Wrapped(_) => {}
            Value::Node(node) if is_empty(node) => self.check_operand(body, place, node),
            _ => fail!(
                body,
                "debug-record",
                "a record takes a value, a `DIArgList`, or `!{{}}` for none"
            ),
        }
        Ok(None)
    }
}

/// Whether `value` arrives in a fixed register, or has no value at all.
fn has_known_entry_value(body: &Body, value: Value) -> bool {
    let context = body.context;
    match value {
        Value::Arg(arg) => context
            .attributes
            .has(context[body.prototype().attrs].param(arg.index()), AttrKind::SwiftAsync),
        Value::Const(constant) => context[constant].is_undef_or_poison(),
        Value::Inst(inst) => !body.function.has_inst(inst),
        _ => false,
    }
}

/// The node `id`, which must be of this kind.
#[inline]
fn expect<'a>(
    body: &Body<'a>,
    id: NodeId,
    kind: NodeKind,
    rule: &'static str,
    role: &str,
) -> Check<Node<'a>> {
    let node = body.context.metadata.node(id);
    if node.kind != kind {
        let found = describe(body, Md::Node(id));
        fail!(body, rule, "{role} must be a {}, not {found}", kind.name(); related(Place::Node(id), "that node"));
    }
    Ok(node)
}
