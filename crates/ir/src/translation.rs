//! Carries things from one context to another. Both have grown from a copy of one *origin*, which
//! has all their identified structs.

use std::ops::Index;

use cranelift_entity::PrimaryMap;
use foldhash::HashMap;

use crate::{
    AsmId, Atomic, Attachment, AttachmentsId, AttrList, AttrListId, AttrSetId, Attribute, Bundle,
    BundlesId, Call, ComdatId, ConstId, ConstKind, Constant, Context, Global, GlobalId, GlobalKind,
    IndicesId, InlineAsm, Md, MdKind, Metadata, NodeId, Op, StructBody, Symbol, Type, TypeId,
    Value,
};

/// The id in the target context for each id in the source context. Index it with the latter.
///
/// Tables are added in the order in which they refer to each other: symbols, [`Self::globals`] and
/// [`Self::comdats`], [values](Self::add_values), [`Self::nodes`], then
/// [attachments](Self::add_attachments). The public ones have identities, which the caller matches.
#[derive(Default)]
pub struct Translation {
    /// Globals.
    pub globals: PrimaryMap<GlobalId, GlobalId>,
    /// Comdats.
    pub comdats: PrimaryMap<ComdatId, ComdatId>,
    /// Metadata nodes.
    pub nodes: PrimaryMap<NodeId, NodeId>,
    symbols: PrimaryMap<Symbol, Symbol>,
    types: PrimaryMap<TypeId, TypeId>,
    constants: PrimaryMap<ConstId, ConstId>,
    sets: PrimaryMap<AttrSetId, AttrSetId>,
    lists: PrimaryMap<AttrListId, AttrListId>,
    asms: PrimaryMap<AsmId, AsmId>,
    indices: PrimaryMap<IndicesId, IndicesId>,
    bundles: PrimaryMap<BundlesId, BundlesId>,
    attachments: PrimaryMap<AttachmentsId, AttachmentsId>,
    custom_kinds: HashMap<MdKind, MdKind>,
}

macro_rules! index_translation {
    ($($id:ty => $table:ident),*) => {$(
        impl Index<$id> for Translation {
            type Output = $id;

            #[inline]
            fn index(&self, id: $id) -> &$id {
                &self.$table[id]
            }
        }
    )*};
}

index_translation! {
    GlobalId => globals, ComdatId => comdats, NodeId => nodes, Symbol => symbols, TypeId => types,
    ConstId => constants, AttrSetId => sets, AttrListId => lists, AsmId => asms,
    IndicesId => indices, BundlesId => bundles, AttachmentsId => attachments
}

impl Translation {
    /// Adds the symbols of `from` to `to`.
    pub fn new(origin: &Context, from: &Context, to: &mut Context) -> Self {
        let shared = origin.symbols.slices().len();
        let own = from.symbols.slices().skip(shared).map(|name| to.symbols.intern(name));
        let symbols = (0..shared).map(Symbol::at).chain(own).collect();
        let types = origin.types.iter().map(|(id, _)| id).collect();
        Self { symbols, types, ..Self::default() }
    }

    /// Adds types, constants, attributes and the other parts of instructions. Each refers only to
    /// those before it.
    pub fn add_values(&mut self, from: &Context, to: &mut Context) {
        for (_, ty) in from.types.iter().skip(self.types.len()) {
            self.types.push(to.types.intern(self.ty(ty.clone())));
        }
        for (_, Constant { ty, kind }) in from.constants.iter() {
            self.constants.push(to.constant(self[*ty], self.constant(kind.clone())));
        }
        let mut set = Vec::new();
        for attributes in from.attributes.sets() {
            set.clear();
            set.extend(attributes.iter().map(|&attribute| self.attribute(attribute, from, to)));
            self.sets.push(to.attr_set(&set));
        }
        for list in from.attributes.lists() {
            let (function, result) = (self[list.function], self[list.result]);
            let params = list.params.iter().map(|&set| self[set]).collect();
            self.lists.push(to.attributes.list(AttrList { function, result, params }));
        }
        for (_, &asm) in from.asms.iter() {
            let (text, constraints) = (self[asm.text], self[asm.constraints]);
            let asm = InlineAsm { signature: self[asm.signature], text, constraints, ..asm };
            self.asms.push(to.asms.intern(asm));
        }
        self.indices = from.indices.slices().map(|path| to.indices.intern(path)).collect();
        for bundles in from.bundles.slices() {
            let bundle = |&old: &Bundle| Bundle { tag: self[old.tag], ..old };
            self.bundles.push(to.bundles.intern(&bundles.iter().map(bundle).collect::<Vec<_>>()));
        }
    }

    /// Adds the lists of attachments, and their kinds.
    pub fn add_attachments(&mut self, from: &Metadata, to: &mut Metadata) {
        self.custom_kinds =
            from.custom_kinds().map(|kind| (kind, to.kind(from.kind_name(kind)))).collect();
        let mut list = Vec::new();
        for attachments in from.attachment_lists() {
            list.clear();
            list.extend(attachments.iter().map(|&attachment| self.attachment(attachment)));
            self.attachments.push(to.attachment_list(&mut list));
        }
    }

    /// An operand of a node.
    #[inline]
    pub fn md(&self, operand: Md, from: &Metadata, to: &mut Metadata) -> Md {
        match operand {
            Md::Null | Md::Int(_) => operand,
            Md::Node(node) => Md::Node(self[node]),
            Md::String(string) => Md::String(self[string]),
            Md::Const(constant) => Md::Const(self[constant]),
            Md::Wide(_) => from.as_number(operand).map_or(operand, |number| to.number(number)),
        }
    }

    /// All of a global but the id of its body.
    pub fn global(&self, global: &mut Global) {
        let constant = |constant: Option<ConstId>| constant.map(|id| self[id]);
        global.name = global.name.map(|name| self[name]);
        global.value_type = self[global.value_type];
        (global.section, global.partition) = (self[global.section], self[global.partition]);
        global.comdat = global.comdat.map(|comdat| self[comdat]);
        global.attachments.iter_mut().for_each(|old| *old = self.attachment(*old));
        global.attachments.sort_by_key(|attachment| attachment.kind);
        match &mut global.kind {
            GlobalKind::Variable(variable) => {
                variable.initializer = constant(variable.initializer);
                variable.attrs = self[variable.attrs];
            }
            GlobalKind::Function(prototype) => {
                prototype.attrs = self[prototype.attrs];
                prototype.gc = prototype.gc.map(|gc| self[gc]);
                prototype.prefix = constant(prototype.prefix);
                prototype.prologue = constant(prototype.prologue);
                prototype.personality = constant(prototype.personality);
            }
            GlobalKind::Alias(target) | GlobalKind::IFunc(target) => *target = self[*target],
        }
    }

    #[inline]
    pub(crate) fn value(&self, value: Value) -> Value {
        match value {
            Value::Arg(_) | Value::Inst(_) | Value::Block(_) | Value::Wrapped(_) => value,
            Value::Const(constant) => Value::Const(self[constant]),
            Value::Asm(asm) => Value::Asm(self[asm]),
            Value::Node(node) => Value::Node(self[node]),
            Value::MdString(string) => Value::MdString(self[string]),
        }
    }

    #[inline]
    pub(crate) fn op(&self, op: &mut Op) {
        let scope = |atomic: &mut Atomic| atomic.scope = self[atomic.scope];
        match op {
            Op::Call(call) | Op::Invoke(call) | Op::CallBr(call, _) => {
                let (signature, attrs) = (self[call.signature], self[call.attrs]);
                *call = Call { signature, attrs, bundles: self[call.bundles], ..*call };
            }
            Op::Alloca(ty, _) | Op::Gep(ty) => *ty = self[*ty],
            Op::Load(access) | Op::Store(access) => access.atomic.iter_mut().for_each(scope),
            Op::Fence(atomic) | Op::CmpXchg(_, atomic, _) | Op::AtomicRmw(.., atomic) => {
                scope(atomic);
            }
            Op::ShuffleVector(mask) => *mask = self[*mask],
            Op::ExtractValue(path) | Op::InsertValue(path) => *path = self[*path],
            _ => {}
        }
    }

    fn ty(&self, mut ty: Type) -> Type {
        let all = |types: &mut [TypeId]| types.iter_mut().for_each(|ty| *ty = self[*ty]);
        match &mut ty {
            Type::Vector(vector) => vector.element = self[vector.element],
            Type::Array(element, _) => *element = self[*element],
            Type::Struct(StructBody { fields, .. }) => all(fields),
            Type::Function(signature) => {
                signature.result = self[signature.result];
                all(&mut signature.params);
            }
            Type::Target(target) => all(&mut target.types),
            _ => {}
        }
        ty
    }

    fn constant(&self, mut kind: ConstKind) -> ConstKind {
        let all = |constants: &mut [ConstId]| constants.iter_mut().for_each(|id| *id = self[*id]);
        match &mut kind {
            ConstKind::Global(global)
            | ConstKind::BlockAddress(global, _)
            | ConstKind::DsoLocalEquivalent(global)
            | ConstKind::NoCfi(global) => *global = self[*global],
            ConstKind::Aggregate(members) => all(members),
            ConstKind::Bytes(bytes) => *bytes = self[*bytes],
            ConstKind::Splat(lane) => *lane = self[*lane],
            ConstKind::PtrAuth(operands) => all(&mut operands[..]),
            ConstKind::Expr(expr) => {
                self.op(&mut expr.op);
                all(&mut expr.operands);
            }
            ConstKind::Int(_)
            | ConstKind::Float(_)
            | ConstKind::Zero
            | ConstKind::Undef
            | ConstKind::Poison => {}
        }
        kind
    }

    fn attribute(&self, attribute: Attribute, from: &Context, to: &mut Context) -> Attribute {
        match attribute {
            Attribute::Flag(_) | Attribute::Int(..) => attribute,
            Attribute::Type(kind, ty) => Attribute::Type(kind, self[ty]),
            Attribute::Range(start, end) => Attribute::Range(self[start], self[end]),
            Attribute::Initializes(ranges) => Attribute::Initializes(
                to.attributes.offset_ranges.intern(&from.attributes.offset_ranges[ranges]),
            ),
            Attribute::String(key, value) => Attribute::String(self[key], self[value]),
        }
    }

    fn attachment(&self, Attachment { kind, node }: Attachment) -> Attachment {
        Attachment { kind: self.custom_kinds.get(&kind).copied().unwrap_or(kind), node: self[node] }
    }
}
