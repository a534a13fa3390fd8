//! Global variables, function prototypes, aliases, ifuncs and comdats.

use crate::intrinsics::Intrinsic;
use crate::keyword::keywords;
use crate::{
    Align, Attachment, AttrListId, AttrSetId, CallingConv, ConstId, FuncId, Symbol, TypeId,
};

crate::ids! {
    /// A [`Global`].
    pub struct GlobalId;
    /// A [`Comdat`].
    pub struct ComdatId;
}

/// Anything named with `@`.
#[derive(Clone, Debug)]
pub struct Global {
    /// `None` for a numbered one.
    pub name: Option<Symbol>,
    /// The type of what it holds: for a function, the function type.
    pub value_type: TypeId,
    /// The address space that it lives in.
    pub address_space: u32,
    /// How it links.
    pub linkage: Linkage,
    /// Who can see it.
    pub visibility: Visibility,
    /// Its DLL storage class.
    pub dll_storage: Option<DllStorage>,
    /// Whether it is marked `dso_local`; see also [`Global::is_implicitly_dso_local`].
    pub dso_local: bool,
    /// Its model, if it is thread-local.
    pub thread_local: Option<TlsModel>,
    /// How little its address matters.
    pub unnamed_addr: Option<UnnamedAddr>,
    /// Empty if there is none.
    pub section: Symbol,
    /// Empty if there is none.
    pub partition: Symbol,
    /// Its comdat.
    pub comdat: Option<ComdatId>,
    /// Its stated alignment.
    pub align: Option<Align>,
    /// Its metadata, `!dbg` included, sorted by kind. A kind may repeat.
    pub attachments: Vec<Attachment>,
    /// What it is.
    pub kind: GlobalKind,
}

/// What is particular to each kind of global.
#[derive(Clone, Debug)]
pub enum GlobalKind {
    /// `global` or `constant`
    Variable(Variable),
    /// `define` or `declare`
    Function(Prototype),
    /// `alias`, with the aliasee.
    Alias(ConstId),
    /// `ifunc`, with the resolver.
    IFunc(ConstId),
}

/// A global variable.
#[derive(Clone, Debug, Default)]
pub struct Variable {
    /// `None` for a declaration.
    pub initializer: Option<ConstId>,
    /// Whether it is `constant`.
    pub constant: bool,
    /// Whether it is `externally_initialized`.
    pub externally_initialized: bool,
    /// Its `code_model`.
    pub code_model: Option<CodeModel>,
    /// Its marks for sanitizers, sorted.
    pub sanitizers: Vec<Sanitizer>,
    /// Its attributes.
    pub attrs: AttrSetId,
}

/// All of a function but its body.
#[derive(Clone, Debug, Default)]
pub struct Prototype {
    /// `None` for a declaration.
    pub body: Option<FuncId>,
    /// The intrinsic that its name stands for.
    pub intrinsic: Option<Intrinsic>,
    /// Its calling convention.
    pub convention: CallingConv,
    /// The attributes of the function, its result and its parameters.
    pub attrs: AttrListId,
    /// Its garbage collector.
    pub gc: Option<Symbol>,
    /// Its prefix data.
    pub prefix: Option<ConstId>,
    /// Its prologue data.
    pub prologue: Option<ConstId>,
    /// Its exception personality.
    pub personality: Option<ConstId>,
}

impl Global {
    /// An external global in address space 0, with nothing else said of it.
    pub fn new(name: Option<Symbol>, value_type: TypeId, kind: GlobalKind) -> Self {
        Self {
            name,
            value_type,
            address_space: 0,
            linkage: Linkage::External,
            visibility: Visibility::Default,
            dll_storage: None,
            dso_local: false,
            thread_local: None,
            unnamed_addr: None,
            section: Symbol::EMPTY,
            partition: Symbol::EMPTY,
            comdat: None,
            align: None,
            attachments: Vec::new(),
            kind,
        }
    }

    /// The prototype, if it is a function.
    #[inline]
    pub fn prototype(&self) -> Option<&Prototype> {
        if let GlobalKind::Function(prototype) = &self.kind { Some(prototype) } else { None }
    }

    /// The prototype, for editing.
    pub fn prototype_mut(&mut self) -> Option<&mut Prototype> {
        if let GlobalKind::Function(prototype) = &mut self.kind { Some(prototype) } else { None }
    }

    /// The variable, if it is one.
    pub fn variable(&self) -> Option<&Variable> {
        if let GlobalKind::Variable(variable) = &self.kind { Some(variable) } else { None }
    }

    /// Whether it has neither a body nor an initializer.
    pub fn is_declaration(&self) -> bool {
        match &self.kind {
            GlobalKind::Variable(variable) => variable.initializer.is_none(),
            GlobalKind::Function(prototype) => prototype.body.is_none(),
            GlobalKind::Alias(_) | GlobalKind::IFunc(_) => false,
        }
    }

    /// Whether its linkage or visibility makes it `dso_local` without the word.
    pub fn is_implicitly_dso_local(&self) -> bool {
        self.linkage.is_local()
            || (self.visibility != Visibility::Default && self.linkage != Linkage::ExternWeak)
    }

    /// The constants that it refers to, outside any body.
    pub fn operands(&self) -> impl Iterator<Item = ConstId> + use<> {
        let operands = match self.kind {
            GlobalKind::Variable(Variable { initializer, .. }) => [initializer, None, None],
            GlobalKind::Function(Prototype { personality, prefix, prologue, .. }) => {
                [personality, prefix, prologue]
            }
            GlobalKind::Alias(target) | GlobalKind::IFunc(target) => [Some(target), None, None],
        };
        operands.into_iter().flatten()
    }
}

/// `$name = comdat any`
#[derive(Clone, Copy, Debug)]
pub struct Comdat {
    /// Its name.
    pub name: Symbol,
    /// How the linker chooses among copies.
    pub selection: ComdatSelection,
}

keywords! {
    /// How a global links.
    pub enum Linkage {
        External = "external", Private = "private", Internal = "internal",
        LinkOnce = "linkonce", LinkOnceOdr = "linkonce_odr", Weak = "weak", WeakOdr = "weak_odr",
        Common = "common", Appending = "appending", ExternWeak = "extern_weak",
        AvailableExternally = "available_externally",
    }

    /// Who can see a global.
    pub enum Visibility { Default = "default", Hidden = "hidden", Protected = "protected" }

    /// A DLL storage class.
    pub enum DllStorage { Import = "dllimport", Export = "dllexport" }

    /// How little the address of a global matters.
    pub enum UnnamedAddr { Global = "unnamed_addr", Local = "local_unnamed_addr" }

    /// A thread-local storage model. The general one is written as a bare `thread_local`.
    pub enum TlsModel {
        GeneralDynamic = "", LocalDynamic = "localdynamic", InitialExec = "initialexec",
        LocalExec = "localexec",
    }

    /// The code model of a variable.
    pub enum CodeModel {
        Tiny = "tiny", Small = "small", Kernel = "kernel", Medium = "medium", Large = "large",
    }

    /// A variable's mark for a sanitizer.
    pub enum Sanitizer {
        NoAddress = "no_sanitize_address", NoHwAddress = "no_sanitize_hwaddress",
        Memtag = "sanitize_memtag", AddressDynInit = "sanitize_address_dyninit",
    }

    /// How the linker chooses among copies of a comdat.
    pub enum ComdatSelection {
        Any = "any", ExactMatch = "exactmatch", Largest = "largest",
        NoDeduplicate = "nodeduplicate", SameSize = "samesize",
    }
}

impl Linkage {
    /// Whether it is `private` or `internal`.
    pub fn is_local(self) -> bool {
        matches!(self, Self::Private | Self::Internal)
    }
}
