//! The numbers that stand for nameless things in the text: `%3`, `@0`, `#1`, `!7`.

mod lone;

use cranelift_entity::SecondaryMap;
use foldhash::HashMap;

pub use self::lone::LoneNumbering;
use super::struct_order::used_structs;
use crate::{
    AttrSetId, BlockId, ConstKind, Context, Function, Global, GlobalId, GlobalKind, InstId, Module,
    NodeId, NodeKind, StructId, Symbol, Type, TypeId, Value, parallel,
};

/// The numbers of a module. LLVM's own come from [`Numbering::of`]; to print text that fits into a
/// file numbered otherwise, set that file's numbers instead.
#[derive(Clone, Debug, Default)]
pub struct Numbering {
    /// `@0`
    pub globals: SecondaryMap<GlobalId, Option<u32>>,
    /// `%0 = type …`
    pub structs: SecondaryMap<StructId, Option<u32>>,
    /// `#0`
    pub groups: SecondaryMap<AttrSetId, Option<u32>>,
    /// `!0`
    pub nodes: SecondaryMap<NodeId, Option<u32>>,
    /// The name, or else the number, of each block in a `blockaddress`.
    pub(super) addressed_blocks: HashMap<(GlobalId, BlockId), Result<Symbol, u32>>,
}

/// What a module's text defines after its globals and before, in order.
#[derive(Default)]
pub(super) struct Order {
    pub(super) structs: Vec<TypeId>,
    pub(super) groups: Vec<AttrSetId>,
    pub(super) nodes: Vec<NodeId>,
}

impl Numbering {
    /// The numbers that LLVM gives.
    pub fn of(module: &Module) -> Self {
        Self::with_order(module, false).0
    }

    /// Numbers for nameless globals and structs alone, for messages where no module is at hand.
    pub fn of_context(context: &Context) -> Self {
        let mut numbering = Self::default();
        numbering.number_globals(&in_print_order(context));
        let structs = context.types.iter().filter_map(|(_, ty)| match *ty {
            Type::Named(id) if context.types[id].name.is_none() => Some(id),
            _ => None,
        });
        structs.zip(0..).for_each(|(id, number)| numbering.structs[id] = Some(number));
        numbering
    }

    fn number_globals(&mut self, globals: &[(GlobalId, &Global)]) {
        let nameless = globals.iter().filter(|(_, global)| global.name.is_none());
        nameless.zip(0..).for_each(|(&(id, _), number)| self.globals[id] = Some(number));
    }

    /// No numbers yet, but for the labels of blocks whose address is taken.
    pub fn blank(module: &Module) -> Self {
        let mut numbering = Self::default();
        let mut locals = HashMap::default();
        for (_, constant) in module.context.constants.iter() {
            if let ConstKind::BlockAddress(global, block) = constant.kind
                && let Some(body) = module.body(global)
            {
                let numbers = locals.entry(global).or_insert_with(|| LocalNumbers::of(body));
                let label = body.name(block).map(Ok).or(numbers.get(block.into()).map(Err));
                numbering.addressed_blocks.extend(label.map(|label| ((global, block), label)));
            }
        }
        numbering
    }

    pub(super) fn with_order(module: &Module, uses_threads: bool) -> (Self, Order) {
        let context = &module.context;
        let mut numbering = Self::blank(module);
        numbering.nodes.resize(context.metadata.ids().len());
        let mut counter =
            Counter { context, numbering, order: Order::default(), stack: Vec::new() };
        let count = || counter.globals_and_bodies(module);
        let ((), structs) = parallel::join(uses_threads, count, || used_structs(module));
        counter.structs(structs);
        (counter.numbering, counter.order)
    }
}

struct Counter<'a> {
    context: &'a Context,
    numbering: Numbering,
    order: Order,
    stack: Vec<NodeId>,
}

impl Counter<'_> {
    /// Numbered structs are printed before named ones.
    fn structs(&mut self, used: Vec<TypeId>) {
        let mut named = Vec::new();
        for ty in used {
            match self.context[ty] {
                Type::Named(id) if self.context.types[id].name.is_none() => {
                    self.numbering.structs[id] = Some(self.order.structs.len() as u32);
                    self.order.structs.push(ty);
                }
                _ => named.push(ty),
            }
        }
        self.order.structs.extend(named);
    }

    fn globals_and_bodies(&mut self, module: &Module) {
        let context = self.context;
        let globals = in_print_order(context);
        self.numbering.number_globals(&globals);
        let (data, functions) =
            globals.split_at(globals.partition_point(|(_, global)| global.prototype().is_none()));
        for (_, global) in data {
            global.attachments.iter().for_each(|attachment| self.node(attachment.node));
            global.variable().into_iter().for_each(|variable| self.group(variable.attrs));
        }
        context.metadata.named.iter().flat_map(|named| &named.nodes).for_each(|&id| self.node(id));
        for prototype in functions.iter().filter_map(|(_, global)| global.prototype()) {
            self.group(context[prototype.attrs].function);
        }
        for &(id, global) in functions {
            global.attachments.iter().for_each(|attachment| self.node(attachment.node));
            if let Some(body) = module.body(id) {
                body.all_insts().for_each(|inst| self.inst(body, inst));
            }
        }
    }

    #[inline]
    fn inst(&mut self, function: &Function, id: InstId) {
        let inst = &function[id];
        for record in function.records(id) {
            function[record].operands().for_each(|operand| self.operand(operand));
        }
        if let Some(call) = inst.op.call() {
            function.operands(id).for_each(|operand| self.operand(operand));
            self.group(self.context[call.attrs].function);
        }
        inst.debug_loc.into_iter().for_each(|location| self.node(location));
        for attachment in self.context.metadata.attachments(inst.attachments) {
            self.node(attachment.node);
        }
    }

    #[inline]
    fn operand(&mut self, operand: Value) {
        if let Value::Node(node) = operand {
            self.node(node);
        }
    }

    fn group(&mut self, set: AttrSetId) {
        if set != AttrSetId::EMPTY && self.numbering.groups[set].is_none() {
            self.numbering.groups[set] = Some(self.order.groups.len() as u32);
            self.order.groups.push(set);
        }
    }

    #[inline(always)]
    fn node(&mut self, root: NodeId) {
        if self.numbering.nodes[root].is_none() {
            self.new_node(root);
        }
    }

    /// Numbers `root` and all below it, in preorder.
    fn new_node(&mut self, root: NodeId) {
        let numbers = &mut self.numbering.nodes;
        let mut next = Some(root);
        while let Some(id) = next {
            if numbers[id].is_none()
                && let node = self.context.metadata.node(id)
                && node.kind != NodeKind::Expression
            {
                numbers[id] = Some(self.order.nodes.len() as u32);
                self.order.nodes.push(id);
                let new = node.children().rev().filter(|&child| numbers[child].is_none());
                new.for_each(|child| self.stack.push(child));
            }
            next = self.stack.pop();
        }
    }
}

/// Variables, aliases, ifuncs, then functions.
pub(super) fn in_print_order(context: &Context) -> Vec<(GlobalId, &Global)> {
    let mut globals: Vec<_> = context.live_globals().collect();
    globals.sort_by_key(|(_, global)| match global.kind {
        GlobalKind::Variable(_) => 0,
        GlobalKind::Alias(_) => 1,
        GlobalKind::IFunc(_) => 2,
        GlobalKind::Function(_) => 3,
    });
    globals
}

/// The numbers of a function's nameless arguments, blocks and results.
#[derive(Clone, Debug, Default)]
pub struct LocalNumbers {
    /// For arguments, then blocks, then instructions, each by id.
    numbers: Vec<Option<u32>>,
    first_block: usize,
    first_inst: usize,
}

impl LocalNumbers {
    /// The numbers that LLVM gives.
    pub fn of(function: &Function) -> Self {
        let mut numbers = Self::default();
        numbers.count(function);
        numbers
    }

    /// The number of `value`; `None` if it has a name or is not in the function.
    #[inline]
    pub fn get(&self, value: Value) -> Option<u32> {
        *self.numbers.get(self.position(value)?)?
    }

    pub(super) fn count(&mut self, function: &Function) {
        self.first_block = function.args().len();
        self.first_inst = self.first_block + function.block_ids().len();
        self.numbers.clear();
        self.numbers.resize(self.first_inst + function.inst_ids().len(), None);
        let mut next = 0;
        let mut number = |value: Value| {
            if let (None, Some(position)) = (function.name(value), self.position(value)) {
                self.numbers[position] = Some(next);
                next += 1;
            }
        };
        function.args().for_each(|arg| number(arg.into()));
        for block in function.blocks() {
            number(block.into());
            let results = function.insts(block).filter(|&inst| function[inst].ty != TypeId::VOID);
            results.for_each(|inst| number(inst.into()));
        }
    }

    #[inline]
    fn position(&self, value: Value) -> Option<usize> {
        match value {
            Value::Arg(arg) => Some(arg.index()),
            Value::Block(block) => Some(self.first_block + block.index()),
            Value::Inst(inst) => Some(self.first_inst + inst.index()),
            _ => None,
        }
    }
}
