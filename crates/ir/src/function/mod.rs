//! A function body: arguments, blocks and instructions in arenas, ordered by linked lists.
//!
//! Invariants: ids are never reused, so an erased instruction or block keeps its id and is merely
//! out of the layout. Each use list is in LLVM's order, the newest use first.

mod call;
mod debug;
mod layout;
mod mapping;
mod memory;
mod names;
mod uses;

use std::ops::{Index, IndexMut};

use cranelift_entity::PrimaryMap;

pub use self::call::CallSite;
pub use self::debug::{Assignment, DebugRecord, RecordId, RecordKind, Wrapped, WrappedId};
pub use self::layout::InsertAt;
pub use self::names::MAX_NAME_LEN;
pub use self::uses::{Use, UseId};
use crate::{
    AsmId, AttachmentsId, ConstId, Context, Flags, GlobalId, NodeId, Op, Prototype, Symbol, TypeId,
};

crate::ids! {
    /// A parameter, numbered from the first.
    pub struct ArgId;
    /// A basic block of one function.
    pub struct BlockId;
    /// An instruction of one function.
    pub struct InstId;
}

/// An operand. Equal operands are the same value, except that `Wrapped` ones are not shared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    /// A parameter.
    Arg(ArgId),
    /// The result of an instruction.
    Inst(InstId),
    /// A block, as a label.
    Block(BlockId),
    /// A constant, or the address of a global.
    Const(ConstId),
    /// Inline assembly.
    Asm(AsmId),
    /// `metadata !7`
    Node(NodeId),
    /// `metadata !"text"`
    MdString(Symbol),
    /// `metadata i32 %x` or `metadata !DIArgList(…)`
    Wrapped(WrappedId),
}

impl Value {
    /// The instruction that this is.
    #[inline]
    pub fn as_inst(self) -> Option<InstId> {
        if let Self::Inst(inst) = self { Some(inst) } else { None }
    }

    /// The block that this is.
    #[inline]
    pub fn as_block(self) -> Option<BlockId> {
        if let Self::Block(block) = self { Some(block) } else { None }
    }

    /// The metadata node that this is.
    #[inline]
    pub fn as_node(self) -> Option<NodeId> {
        if let Self::Node(node) = self { Some(node) } else { None }
    }

    /// The constant that this is.
    #[inline]
    pub fn as_const(self) -> Option<ConstId> {
        if let Self::Const(constant) = self { Some(constant) } else { None }
    }
}

macro_rules! value_from {
    ($($variant:ident($id:ty)),*) => {$(
        impl From<$id> for Value {
            #[inline]
            fn from(id: $id) -> Self {
                Self::$variant(id)
            }
        }
    )*};
}

value_from!(Arg(ArgId), Inst(InstId), Block(BlockId), Const(ConstId));

/// An instruction, apart from its operands, name and place, which [`Function`] looks after.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Inst {
    /// What it does.
    pub op: Op,
    /// The type of its result, or `void`.
    pub ty: TypeId,
    /// Its flags.
    pub flags: Flags,
    /// Its `!dbg`.
    pub debug_loc: Option<NodeId>,
    /// Its other attachments.
    pub attachments: AttachmentsId,
}

impl Inst {
    /// An instruction with no flags or metadata.
    pub fn new(op: Op, ty: TypeId) -> Self {
        Self { op, ty, flags: Flags::empty(), debug_loc: None, attachments: AttachmentsId::NONE }
    }
}

/// What arguments, blocks and instructions all have.
#[derive(Clone, Copy, Debug, Default)]
struct Local {
    name: Option<Symbol>,
    newest_use: Option<UseId>,
}

#[derive(Clone, Debug)]
struct ArgData {
    ty: TypeId,
    local: Local,
}

#[derive(Clone, Debug, Default)]
struct BlockData {
    local: Local,
    links: layout::Links<BlockId>,
    insts: layout::Ends<InstId>,
}

#[derive(Clone, Debug)]
struct InstData {
    inst: Inst,
    local: Local,
    operands: uses::Operands,
    block: Option<BlockId>,
    links: layout::Links<InstId>,
    records: layout::Ends<RecordId>,
}

/// The body of a function. Index it with an [`InstId`] or a [`UseId`].
#[derive(Clone, Debug)]
pub struct Function {
    /// Its name, type and attributes.
    pub global: GlobalId,
    args: PrimaryMap<ArgId, ArgData>,
    blocks: PrimaryMap<BlockId, BlockData>,
    insts: PrimaryMap<InstId, InstData>,
    uses: Vec<Use>,
    order: layout::Ends<BlockId>,
    debug: debug::DebugData,
    /// Built when an edit first needs a fresh name.
    names: Option<Box<names::NameTable>>,
}

impl Function {
    /// An empty body for `global`, with parameters of these types.
    pub fn new(global: GlobalId, params: &[TypeId]) -> Self {
        Self {
            global,
            args: params.iter().map(|&ty| ArgData { ty, local: Local::default() }).collect(),
            blocks: PrimaryMap::new(),
            insts: PrimaryMap::new(),
            uses: Vec::new(),
            order: Default::default(),
            debug: Default::default(),
            names: None,
        }
    }

    /// Empties the body for another function, and keeps its memory.
    pub fn reset(&mut self, global: GlobalId, params: &[TypeId]) {
        self.global = global;
        self.args.clear();
        for &ty in params {
            self.args.push(ArgData { ty, local: Local::default() });
        }
        self.blocks.clear();
        self.insts.clear();
        self.uses.clear();
        self.order = Default::default();
        self.debug.clear();
        self.names = None;
    }

    /// Its attributes, calling convention and personality.
    pub fn prototype<'a>(&self, context: &'a Context) -> &'a Prototype {
        context[self.global].prototype().expect("a body belongs to a function")
    }

    /// The parameters.
    pub fn args(&self) -> impl ExactSizeIterator<Item = ArgId> + use<> {
        self.args.keys()
    }

    /// Adds a parameter at the end. The caller changes the function's type to match.
    pub fn push_arg(&mut self, ty: TypeId) -> ArgId {
        self.args.push(ArgData { ty, local: Local::default() })
    }

    /// Deletes an unused parameter. Unlike other ids, those of the later ones move down by one.
    pub fn remove_arg(&mut self, arg: ArgId) {
        self.clear_name(arg);
        for index in arg.index() + 1..self.args.len() {
            let (from, to) = (ArgId::at(index), ArgId::at(index - 1));
            self.replace_uses(from.into(), to.into());
            (self.args[to].ty, self.args[to].local.name) = (self.args[from].ty, self.name(from));
        }
        self.args = self.args.values().take(self.args.len() - 1).cloned().collect();
    }

    /// Every block ever made, erased ones too. Its length is the size for a side table.
    pub fn block_ids(&self) -> impl ExactSizeIterator<Item = BlockId> + use<> {
        self.blocks.keys()
    }

    /// Every instruction ever made, erased ones too. Its length is the size for a side table.
    pub fn inst_ids(&self) -> impl ExactSizeIterator<Item = InstId> + use<> {
        self.insts.keys()
    }

    /// A block that is not yet in the layout.
    pub fn new_block(&mut self) -> BlockId {
        self.blocks.push(BlockData::default())
    }

    /// An instruction that is not yet in a block. Its operands count as used from now on.
    #[inline]
    pub fn new_inst(&mut self, inst: Inst, operands: &[Value]) -> InstId {
        let id = self.insts.push(InstData {
            inst,
            local: Local::default(),
            operands: Default::default(),
            block: None,
            links: Default::default(),
            records: Default::default(),
        });
        self.give_operands(id, operands);
        id
    }

    /// The type of `value`.
    #[inline]
    pub fn type_of(&self, context: &Context, value: Value) -> TypeId {
        match value {
            Value::Arg(arg) => self.args[arg].ty,
            Value::Inst(inst) => self[inst].ty,
            Value::Block(_) => TypeId::LABEL,
            Value::Const(constant) => context[constant].ty,
            Value::Asm(_) => TypeId::PTR,
            Value::Node(_) | Value::MdString(_) | Value::Wrapped(_) => TypeId::METADATA,
        }
    }

    #[inline]
    fn local(&self, value: Value) -> Option<&Local> {
        match value {
            Value::Arg(arg) => Some(&self.args[arg].local),
            Value::Inst(inst) => Some(&self.insts[inst].local),
            Value::Block(block) => Some(&self.blocks[block].local),
            _ => None,
        }
    }

    #[inline]
    fn local_mut(&mut self, value: Value) -> Option<&mut Local> {
        match value {
            Value::Arg(arg) => Some(&mut self.args[arg].local),
            Value::Inst(inst) => Some(&mut self.insts[inst].local),
            Value::Block(block) => Some(&mut self.blocks[block].local),
            _ => None,
        }
    }
}

impl Index<InstId> for Function {
    type Output = Inst;

    #[inline]
    fn index(&self, id: InstId) -> &Inst {
        &self.insts[id].inst
    }
}

impl IndexMut<InstId> for Function {
    #[inline]
    fn index_mut(&mut self, id: InstId) -> &mut Inst {
        &mut self.insts[id].inst
    }
}
