//! The numbers in an instruction that LLVM prints on its own, as its analyses do. It then counts
//! the attribute groups and metadata of the module's head and of that one function, and no others.

use std::sync::OnceLock;

use super::{Counter, Numbering, Order, in_print_order};
use crate::{Function, InstId, Module, Value};

/// What the lone numberings of all functions of a module share.
pub struct LoneNumbering<'a> {
    module: &'a Module,
    head: Numbering,
    order: Order,
    whole: OnceLock<Numbering>,
}

impl<'a> LoneNumbering<'a> {
    /// Numbers the head of `module`.
    pub fn of(module: &'a Module) -> Self {
        let (context, numbering) = (&module.context, Numbering::blank(module));
        let mut counter =
            Counter { context, numbering, order: Order::default(), stack: Vec::new() };
        let globals = in_print_order(context);
        counter.structs(super::used_structs(module));
        counter.numbering.number_globals(&globals);
        for (_, global) in globals {
            if let Some(prototype) = global.prototype() {
                counter.group(context[prototype.attrs].function);
            } else {
                global.attachments.iter().for_each(|attachment| counter.node(attachment.node));
                global.variable().into_iter().for_each(|variable| counter.group(variable.attrs));
            }
        }
        let named = context.metadata.named.iter().flat_map(|named| &named.nodes);
        named.for_each(|&node| counter.node(node));
        Self { module, head: counter.numbering, order: counter.order, whole: OnceLock::new() }
    }

    /// The numbers for instructions of `function`, but for those that [`Self::names_a_node`].
    pub fn in_function(&self, function: &Function) -> Numbering {
        let context = &self.module.context;
        let Order { groups, nodes, .. } = &self.order;
        let order = Order { structs: Vec::new(), groups: groups.clone(), nodes: nodes.clone() };
        let mut counter =
            Counter { context, numbering: self.head.clone(), order, stack: Vec::new() };
        context[function.global].attachments.iter().for_each(|it| counter.node(it.node));
        function.all_insts().for_each(|inst| counter.inst(function, inst));
        counter.numbering
    }

    /// Whether `inst` passes a node to an intrinsic, for which LLVM does count all metadata.
    pub fn names_a_node(function: &Function, inst: InstId) -> bool {
        function.operands(inst).any(|operand| matches!(operand, Value::Node(_)))
    }

    /// The numbers for the instructions of `function` that [`Self::names_a_node`].
    pub fn with_all_nodes(&self, function: &Function) -> Numbering {
        let whole = self.whole.get_or_init(|| Numbering::of(self.module));
        Numbering { nodes: whole.nodes.clone(), ..self.in_function(function) }
    }
}
