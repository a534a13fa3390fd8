//! Questions about values, types, globals and metadata that several families of rules ask.

use irlens_ir::{ApInt, Global, GlobalId, Linkage, Md, NodeId, Through, Type, TypeId, Value};

use crate::scope::Scope;

impl<'a> Scope<'a> {
    /// The pointer that `value` is another spelling of.
    #[inline]
    pub fn strip_casts(&self, value: impl Into<Value>) -> Value {
        self.strip(value.into(), Through::ZeroOffsets)
    }

    /// The pointer that `value` is derived from.
    pub fn strip(&self, value: Value, through: Through) -> Value {
        self.context.strip_pointer(self.function, value, through)
    }

    /// The constant scalar integer that `value` is.
    #[inline]
    pub fn int(&self, value: Value) -> Option<&'a ApInt> {
        self.context[value.as_const()?].as_int()
    }

    /// The global whose address `value` is.
    #[inline]
    pub fn global(&self, value: Value) -> Option<GlobalId> {
        self.context[value.as_const()?].as_global()
    }

    /// The function whose address `value` is.
    #[inline]
    pub fn function_at(&self, value: Value) -> Option<GlobalId> {
        self.global(value).filter(|&global| self.context[global].prototype().is_some())
    }

    /// Whether `global` has a name that LLVM keeps for itself. LLVM treats every such function as
    /// an intrinsic, whether it knows the name or not.
    #[inline]
    pub fn is_reserved(&self, global: GlobalId) -> bool {
        self.context.name(self.context[global].name).starts_with(b"llvm.")
    }

    /// Whether the linker may put another definition in the place of `global`.
    pub fn is_interposable(&self, global: &Global) -> bool {
        use Linkage::{Common, ExternWeak, LinkOnce, Weak};
        let is_local = global.dso_local || global.is_implicitly_dso_local();
        let interposes = || {
            let flag = self.module_flag("SemanticInterposition");
            flag.and_then(|flag| self.context.md_int(flag)).is_some_and(|flag| !flag.is_zero())
        };
        matches!(global.linkage, Weak | LinkOnce | Common | ExternWeak)
            || (!is_local && interposes())
    }

    /// The value of the first module flag of this name.
    pub fn module_flag(&self, name: &str) -> Option<Md> {
        let flags = self.context.named_metadata("llvm.module.flags");
        flags.iter().find_map(|&flag| match *self.operands(flag) {
            [_, key, value, ..] if self.context.md_string(key)? == name.as_bytes() => Some(value),
            _ => None,
        })
    }

    /// The operands of a node.
    #[inline]
    pub fn operands(&self, node: NodeId) -> &'a [Md] {
        self.context.metadata.node(node).operands
    }

    /// Whether only an intrinsic may take or return a `ty`.
    pub fn is_for_intrinsics(&self, ty: TypeId) -> bool {
        matches!(self.context[ty], Type::Metadata | Type::X86Amx)
            || self.context.types.is_token_like(ty)
    }
}

/// Whether the object file will hold no definition of `global`.
pub(crate) fn is_declaration_for_linker(global: &Global) -> bool {
    global.is_declaration() || global.linkage == Linkage::AvailableExternally
}
