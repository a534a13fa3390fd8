//! A module: function bodies, and the context that they share.

use std::ops::{Index, IndexMut};

use cranelift_entity::PrimaryMap;

use crate::target::DataLayout;
use crate::{
    AsmId, AttrList, AttrListId, AttrSetId, Attribute, Attributes, Bundle, BundlesId, Comdat,
    ComdatId, ConstId, Constant, Function, Global, GlobalId, IndicesId, InlineAsm, Interner,
    Metadata, SliceInterner, Symbol, Symbols, Type, TypeId, Types,
};

crate::ids! {
    /// A function with a body.
    pub struct FuncId;
}

/// A whole module. Its two fields borrow apart, so one body can be edited while constants and
/// names are added to the context.
#[derive(Clone, Debug, Default)]
pub struct Module {
    /// Everything but the bodies.
    pub context: Context,
    /// The bodies, in the order of the text. None refers to another, except by `blockaddress`.
    pub functions: PrimaryMap<FuncId, Function>,
}

impl Module {
    /// How many instructions and nodes it has ever had: a measure of the work that it takes.
    pub fn size(&self) -> usize {
        let insts: usize = self.functions.values().map(|body| body.inst_ids().len()).sum();
        insts + self.context.metadata.ids().len()
    }

    /// The body of `global`, if it is a defined function.
    #[inline]
    pub fn body(&self, global: GlobalId) -> Option<&Function> {
        Some(&self.functions[self.context[global].prototype()?.body?])
    }
}

/// All of a module but its function bodies. Index it with an id to read the thing.
#[derive(Clone, Debug, Default)]
pub struct Context {
    /// The name in the `; ModuleID` comment.
    pub module_id: Vec<u8>,
    /// `source_filename`
    pub source_filename: Vec<u8>,
    /// `target triple`, or empty.
    pub triple: Vec<u8>,
    /// `target datalayout`, or empty.
    pub layout_text: Vec<u8>,
    /// What `layout_text` means.
    pub layout: DataLayout,
    /// `module asm`, each line ended by a newline.
    pub module_asm: Vec<u8>,
    /// Names and strings.
    pub symbols: Symbols,
    /// Types.
    pub types: Types,
    /// Constants.
    pub constants: Interner<ConstId, Constant>,
    /// Attribute sets and lists.
    pub attributes: Attributes,
    /// Metadata.
    pub metadata: Metadata,
    /// Every global ever made. Those in the module are listed in `global_order`.
    pub globals: PrimaryMap<GlobalId, Global>,
    /// The module's globals in order. Each kind is printed apart, in this order.
    pub global_order: Vec<GlobalId>,
    /// Comdats.
    pub comdats: PrimaryMap<ComdatId, Comdat>,
    /// Inline assembly.
    pub asms: Interner<AsmId, InlineAsm>,
    /// The indices of `extractvalue` and `insertvalue`.
    pub indices: SliceInterner<IndicesId, u32>,
    /// The operand bundles of calls.
    pub bundles: SliceInterner<BundlesId, Bundle>,
}

impl Context {
    /// The module's globals, in order.
    pub fn live_globals(&self) -> impl DoubleEndedIterator<Item = (GlobalId, &Global)> {
        self.global_order.iter().map(|&id| (id, &self.globals[id]))
    }

    /// Adds a global after all others of its kind.
    pub fn add_global(&mut self, global: Global) -> GlobalId {
        let id = self.globals.push(global);
        self.global_order.push(id);
        id
    }

    /// A name's bytes; none for what is numbered instead.
    #[inline]
    pub fn name(&self, name: Option<Symbol>) -> &[u8] {
        &self[name.unwrap_or(Symbol::EMPTY)]
    }
}

macro_rules! index_context {
    ($($id:ty => $output:ty, $table:ident;)*) => {$(
        impl Index<$id> for Context {
            type Output = $output;

            #[inline]
            fn index(&self, id: $id) -> &$output {
                &self.$table[id]
            }
        }
    )*};
}

index_context! {
    Symbol => [u8], symbols;
    TypeId => Type, types;
    ConstId => Constant, constants;
    AttrSetId => [Attribute], attributes;
    AttrListId => AttrList, attributes;
    GlobalId => Global, globals;
    ComdatId => Comdat, comdats;
    AsmId => InlineAsm, asms;
    IndicesId => [u32], indices;
    BundlesId => [Bundle], bundles;
}

impl IndexMut<GlobalId> for Context {
    fn index_mut(&mut self, id: GlobalId) -> &mut Global {
        &mut self.globals[id]
    }
}
