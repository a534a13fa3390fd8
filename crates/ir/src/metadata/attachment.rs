//! Metadata attached to instructions and globals: `!tbaa !7`.

use super::{Metadata, NodeId};

crate::ids! {
    /// The interned attachments of an instruction, sorted by kind.
    pub struct AttachmentsId;
    pub(super) struct CustomKindId;
}

impl AttachmentsId {
    /// No attachments.
    pub const NONE: Self = Self::at(0);
}

/// One attachment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attachment {
    /// Its name.
    pub kind: MdKind,
    /// Its node.
    pub node: NodeId,
}

/// The name of an attachment. Kinds sort as LLVM prints them: its own first, then the others in
/// the order in which the module first used them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MdKind(u32);

macro_rules! fixed_kinds {
    ($($constant:ident = $number:literal $name:literal,)*) => {
        impl MdKind {
            $(#[doc = concat!("`!", $name, "`")] pub const $constant: Self = Self($number);)*
        }

        const FIXED_KINDS: &[&str] = &[$($name),*];
    };
}

impl MdKind {
    /// The name of one of LLVM's own kinds.
    #[inline]
    pub(crate) fn fixed_name(self) -> Option<&'static str> {
        FIXED_KINDS.get(self.0 as usize).copied()
    }
}

impl Metadata {
    /// The kind with this name, given without its `!`.
    pub fn kind(&mut self, name: &[u8]) -> MdKind {
        let fixed = FIXED_KINDS.iter().position(|fixed| fixed.as_bytes() == name);
        let number =
            fixed.unwrap_or_else(|| FIXED_KINDS.len() + self.custom_kinds.intern(name).index());
        MdKind(number as u32)
    }

    /// The name of `kind`, without its `!`.
    pub fn kind_name(&self, kind: MdKind) -> &[u8] {
        match kind.fixed_name() {
            Some(name) => name.as_bytes(),
            None => &self.custom_kinds[CustomKindId::at(kind.0 as usize - FIXED_KINDS.len())],
        }
    }

    /// The kinds that are not LLVM's own, in order.
    pub(crate) fn custom_kinds(&self) -> impl Iterator<Item = MdKind> + use<> {
        (FIXED_KINDS.len() as u32..).take(self.custom_kinds.slices().len()).map(MdKind)
    }

    /// Every list of attachments, in the order of the ids.
    pub(crate) fn attachment_lists(&self) -> impl Iterator<Item = &[Attachment]> {
        self.attachments.slices()
    }

    /// Reads an instruction's attachments.
    #[inline]
    pub fn attachments(&self, list: AttachmentsId) -> &[Attachment] {
        &self.attachments[list]
    }

    /// The attachments of all instructions, with repeats.
    pub fn all_attachments(&self) -> &[Attachment] {
        self.attachments.items()
    }

    /// The node attached as `kind`.
    pub fn attached(&self, list: AttachmentsId, kind: MdKind) -> Option<NodeId> {
        self.attachments(list).iter().find(|found| found.kind == kind).map(|found| found.node)
    }

    /// Interns attachments given in any order. Of two of one kind, the later stays.
    pub fn attachment_list(&mut self, attachments: &mut Vec<Attachment>) -> AttachmentsId {
        if !attachments.is_sorted_by(|a, b| a.kind < b.kind) {
            attachments.reverse();
            attachments.sort_by_key(|attachment| attachment.kind);
            attachments.dedup_by_key(|attachment| attachment.kind);
        }
        self.attachments.intern(attachments)
    }

    /// `list` with `kind` set to `node`, or removed.
    pub fn attach(
        &mut self,
        list: AttachmentsId,
        kind: MdKind,
        node: Option<NodeId>,
    ) -> AttachmentsId {
        let others = self.attachments(list).iter().copied().filter(|old| old.kind != kind);
        let mut all = others.chain(node.map(|node| Attachment { kind, node })).collect();
        self.attachment_list(&mut all)
    }
}

fixed_kinds! {
    DBG = 0 "dbg",
    TBAA = 1 "tbaa",
    PROF = 2 "prof",
    FPMATH = 3 "fpmath",
    RANGE = 4 "range",
    TBAA_STRUCT = 5 "tbaa.struct",
    INVARIANT_LOAD = 6 "invariant.load",
    ALIAS_SCOPE = 7 "alias.scope",
    NOALIAS = 8 "noalias",
    NONTEMPORAL = 9 "nontemporal",
    PARALLEL_LOOP_ACCESS = 10 "llvm.mem.parallel_loop_access",
    NONNULL = 11 "nonnull",
    DEREFERENCEABLE = 12 "dereferenceable",
    DEREFERENCEABLE_OR_NULL = 13 "dereferenceable_or_null",
    MAKE_IMPLICIT = 14 "make.implicit",
    UNPREDICTABLE = 15 "unpredictable",
    INVARIANT_GROUP = 16 "invariant.group",
    ALIGN = 17 "align",
    LOOP = 18 "llvm.loop",
    TYPE = 19 "type",
    SECTION_PREFIX = 20 "section_prefix",
    ABSOLUTE_SYMBOL = 21 "absolute_symbol",
    ASSOCIATED = 22 "associated",
    CALLEES = 23 "callees",
    IRR_LOOP = 24 "irr_loop",
    ACCESS_GROUP = 25 "llvm.access.group",
    CALLBACK = 26 "callback",
    PRESERVE_ACCESS_INDEX = 27 "llvm.preserve.access.index",
    VCALL_VISIBILITY = 28 "vcall_visibility",
    NOUNDEF = 29 "noundef",
    ANNOTATION = 30 "annotation",
    NOSANITIZE = 31 "nosanitize",
    FUNC_SANITIZE = 32 "func_sanitize",
    EXCLUDE = 33 "exclude",
    MEMPROF = 34 "memprof",
    CALLSITE = 35 "callsite",
    KCFI_TYPE = 36 "kcfi_type",
    PCSECTIONS = 37 "pcsections",
    ASSIGN_ID = 38 "DIAssignID",
    CORO_OUTSIDE_FRAME = 39 "coro.outside.frame",
    MMRA = 40 "mmra",
    NOALIAS_ADDRSPACE = 41 "noalias.addrspace",
    CALLEE_TYPE = 42 "callee_type",
    NOFREE = 43 "nofree",
    CAPTURES = 44 "captures",
    ALLOC_TOKEN = 45 "alloc_token",
    IMPLICIT_REF = 46 "implicit.ref",
}
