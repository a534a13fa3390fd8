//! Finds the identified structs that a module uses. LLVM prints only those, in the order in which
//! its walk over the module first meets them.

use cranelift_entity::EntitySet;

use super::numbering::in_print_order;
use crate::{
    AttrListId, Attribute, ConstId, ConstKind, Context, Function, InstId, Md, Module, NodeId, Op,
    Type, TypeId, Value,
};

pub(super) fn used_structs(module: &Module) -> Vec<TypeId> {
    let context = &module.context;
    let declared = context.types.iter().filter(|(_, ty)| matches!(ty, Type::Named(_))).count();
    if declared == 0 {
        return Vec::new();
    }
    let may_hold_struct = |id: ConstId| {
        !context[id].operands().is_empty()
            || context.types.parts(context[id].ty).next().is_some()
            || matches!(context[context[id].ty], Type::Named(_))
    };
    let mut finder = Finder {
        context,
        found: Vec::new(),
        walks_metadata: context.metadata.constants().any(may_hold_struct),
        types: EntitySet::new(),
        constants: EntitySet::new(),
        lists: EntitySet::new(),
        nodes: EntitySet::new(),
    };
    for (id, global) in in_print_order(context) {
        if finder.found.len() == declared {
            break;
        }
        finder.ty(global.value_type);
        global.prototype().into_iter().for_each(|prototype| finder.attrs(prototype.attrs));
        global.operands().for_each(|operand| finder.walk(Md::Const(operand)));
        if let Some(body) = module.body(id) {
            body.all_insts().for_each(|inst| finder.inst(body, inst));
        }
    }
    // LLVM does not look at the attachments of globals, and so prints such a struct undefined.
    let named = context.metadata.named.iter().flat_map(|named| named.nodes.iter().copied());
    let attached = context.live_globals().flat_map(|(_, global)| &global.attachments);
    named
        .chain(attached.map(|attachment| attachment.node))
        .for_each(|id| finder.walk(Md::Node(id)));
    finder.found
}

struct Finder<'a> {
    context: &'a Context,
    found: Vec<TypeId>,
    /// False where no node can lead to a struct, which spares a walk over all debug information.
    walks_metadata: bool,
    types: EntitySet<TypeId>,
    constants: EntitySet<ConstId>,
    lists: EntitySet<AttrListId>,
    nodes: EntitySet<NodeId>,
}

impl Finder<'_> {
    fn inst(&mut self, function: &Function, id: InstId) {
        let inst = &function[id];
        self.ty(inst.ty);
        function.operands(id).for_each(|operand| self.value(function, operand));
        match inst.op {
            Op::Gep(ty) | Op::Alloca(ty, _) => self.ty(ty),
            op => op.call().into_iter().for_each(|call| self.attrs(call.attrs)),
        }
        if self.walks_metadata {
            for attachment in self.context.metadata.attachments(inst.attachments) {
                self.walk(Md::Node(attachment.node));
            }
        }
        for record in function.records(id).map(|record| &function[record]) {
            let address = record.assignment.map(|assignment| assignment.address);
            let places = record.location.map(|(value, _)| value).into_iter().chain(address);
            places.for_each(|place| self.value(function, place));
        }
    }

    #[inline]
    fn value(&mut self, function: &Function, value: Value) {
        match value {
            Value::Const(constant) if !self.constants.contains(constant) => {
                self.walk(Md::Const(constant));
            }
            Value::Node(node) => self.walk(Md::Node(node)),
            Value::Wrapped(wrapped) => {
                let constants = function[wrapped].values().iter().filter_map(|v| v.as_const());
                constants.for_each(|constant| self.walk(Md::Const(constant)));
            }
            _ => {}
        }
    }

    /// Visits constants and nodes in preorder.
    fn walk(&mut self, root: Md) {
        let context = self.context;
        let (mut next, mut stack) = (Some(root), Vec::new());
        while let Some(operand) = next {
            match operand {
                Md::Const(id) if self.constants.insert(id) => {
                    self.ty(context[id].ty);
                    if let ConstKind::Expr(expr) = &context[id].kind
                        && let Op::Gep(source) = expr.op
                    {
                        self.ty(source);
                    }
                    stack.extend(context[id].operands().iter().rev().map(|&id| Md::Const(id)));
                }
                Md::Node(id) if self.walks_metadata && self.nodes.insert(id) => {
                    stack.extend(context.metadata.node(id).links().rev());
                }
                _ => {}
            }
            next = stack.pop();
        }
    }

    fn attrs(&mut self, list: AttrListId) {
        let context = self.context;
        if self.lists.insert(list) {
            for attribute in context[list].sets().flat_map(|set| &context[set]) {
                if let Attribute::Type(_, ty) = attribute {
                    self.ty(*ty);
                }
            }
        }
    }

    /// A type counts as seen when it is queued, which is what fixes LLVM's order.
    #[inline(always)]
    fn ty(&mut self, root: TypeId) {
        if !self.types.contains(root) {
            self.new_type(root);
        }
    }

    fn new_type(&mut self, root: TypeId) {
        self.types.insert(root);
        let mut stack = vec![root];
        while let Some(ty) = stack.pop() {
            if let Type::Named(_) = self.context[ty] {
                self.found.push(ty);
            }
            stack
                .extend(self.context.types.parts(ty).rev().filter(|&part| self.types.insert(part)));
        }
    }
}
