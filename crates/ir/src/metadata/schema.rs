//! The fields of each kind of metadata node, which reading and printing both follow.

use super::Md;
use super::dwarf::{Family, FlagFamily};
use crate::keyword::{Padded, keywords, padded};

/// What a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldType {
    /// Any metadata, usually a node.
    Node,
    /// A string.
    String,
    /// `true` or `false`, kept as 1 or 0.
    Bool,
    /// An unsigned number of this many bits.
    Unsigned(u8),
    /// A signed number of 32 bits.
    Signed32,
    /// A number of any size. One that does not fit [`Md::Int`] is kept as its digits.
    BigInt,
    /// An unsigned number, of which 0 is not printed, or any metadata.
    Size,
    /// A signed number, or any metadata.
    Bound,
    /// A word such as `DW_TAG_member`, or its number.
    Word(Family),
    /// Flags joined by `|`.
    Flags(FlagFamily),
}

/// When a field is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {
    /// Unless it has its default value.
    UnlessDefault,
    /// Whatever its value.
    Always,
    /// If it was given, even as 0 or `""`.
    IfGiven,
    /// As other fields of the node decide.
    Depends,
}

/// Whether a field may be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// It may.
    Optional,
    /// It must be given.
    Required,
    /// It must be given, and not as `null`.
    NonNull,
}

/// One field of one kind of node.
#[derive(Clone, Copy, Debug)]
pub struct FieldSpec {
    /// Its name.
    pub field: Field,
    /// What it holds.
    pub ty: FieldType,
    /// When it is printed.
    pub shown: Shown,
    /// Whether it may be left out.
    pub need: Need,
    /// The number that it has when left out.
    pub default: u32,
}

impl FieldSpec {
    /// `value` as it is stored: `Null` if it says no more than leaving the field out would.
    #[inline]
    pub fn canonical(&self, value: Md) -> Md {
        let is_default = match self.ty {
            FieldType::Node | FieldType::Size => false,
            FieldType::String => value == Md::String(crate::Symbol::EMPTY),
            _ => value == Md::Int(self.default),
        };
        if is_default && self.shown != Shown::IfGiven { Md::Null } else { value }
    }

    const fn always(self) -> Self {
        Self { shown: Shown::Always, ..self }
    }

    const fn optional(self) -> Self {
        Self { shown: Shown::IfGiven, ..self }
    }

    const fn depends(self) -> Self {
        Self { shown: Shown::Depends, ..self }
    }

    const fn required(self) -> Self {
        Self { need: Need::Required, ..self }
    }

    const fn non_null(self) -> Self {
        Self { need: Need::NonNull, ..self }
    }

    const fn default(self, default: u32) -> Self {
        Self { default, ..self }
    }
}

const fn of(field: Field, ty: FieldType) -> FieldSpec {
    FieldSpec { field, ty, shown: Shown::UnlessDefault, need: Need::Optional, default: 0 }
}

const fn node(field: Field) -> FieldSpec {
    of(field, FieldType::Node)
}

const fn string(field: Field) -> FieldSpec {
    of(field, FieldType::String)
}

const fn boolean(field: Field) -> FieldSpec {
    of(field, FieldType::Bool)
}

const fn unsigned(field: Field, bits: u8) -> FieldSpec {
    of(field, FieldType::Unsigned(bits))
}

const fn word(field: Field, family: Family) -> FieldSpec {
    of(field, FieldType::Word(family))
}

const fn flags(field: Field, family: FlagFamily) -> FieldSpec {
    of(field, FieldType::Flags(family))
}

const KINDS: usize = NodeKind::ALL.len();
type Positions = [[Option<u8>; Field::ALL.len()]; KINDS];

/// For each kind and field, its position among the operands.
static POSITIONS: Positions = tables().0;
static REQUIRED: [u32; KINDS] = tables().1;
static SHOWN_WHEN_ABSENT: [u32; KINDS] = tables().2;

const fn tables() -> (Positions, [u32; KINDS], [u32; KINDS]) {
    let mut shown = [0; KINDS];
    let (mut positions, mut required) = ([[None; Field::ALL.len()]; KINDS], [0; KINDS]);
    let mut kind = 0;
    while kind < KINDS {
        let fields = NodeKind::ALL[kind].fields();
        let mut position = 0;
        while position < fields.len() {
            positions[kind][fields[position].field as usize] = Some(position as u8);
            required[kind] |= (!matches!(fields[position].need, Need::Optional) as u32) << position;
            shown[kind] |= (matches!(fields[position].shown, Shown::Always | Shown::Depends)
                as u32)
                << position;
            position += 1;
        }
        kind += 1;
    }
    (positions, required, shown)
}

impl NodeKind {
    /// A bit for each field that must be given, by position.
    #[inline]
    pub fn required(self) -> u32 {
        REQUIRED[self as usize]
    }

    /// A bit for each field that may be printed though it was not given, by position.
    #[inline]
    pub(crate) fn shown_when_absent(self) -> u32 {
        SHOWN_WHEN_ABSENT[self as usize]
    }

    /// Where a node of this kind keeps `field` among its operands.
    #[inline]
    pub fn position(self, field: Field) -> Option<usize> {
        POSITIONS[self as usize][field as usize].map(usize::from)
    }
}

impl Field {
    /// Its name, a colon and a space.
    #[inline(always)]
    pub fn label(self) -> &'static Padded {
        padded!(Field, self, ": ")
    }
}

macro_rules! node_kinds {
    ($($kind:ident $name:literal [$($spec:expr),* $(,)?] numbered [$($link:ident),*];)*) => {
        keywords! {
            /// A kind of node. A tuple, `!{…}`, has no name.
            pub enum NodeKind { $($kind = $name),* }
        }

        impl NodeKind {
            /// Its fields, in the order in which they are stored and printed.
            #[inline]
            pub const fn fields(self) -> &'static [FieldSpec] {
                use Field::*;
                match self {
                    $(Self::$kind => const { &[$($spec),*] },)*
                }
            }

            /// The fields that can hold a node, in the order in which LLVM numbers those nodes.
            #[inline]
            pub const fn links(self) -> &'static [Field] {
                match self {
                    $(Self::$kind => &[$(Field::$link),*],)*
                }
            }
        }
    };
}

node_kinds! {
    Tuple "" [] numbered [];
    Expression "DIExpression" [] numbered [];
    AssignId "DIAssignID" [] numbered [];
    Location "DILocation" [
        unsigned(Line, 32).always(), unsigned(Column, 16), node(Scope).always().non_null(),
        node(InlinedAt), boolean(IsImplicitCode), unsigned(AtomGroup, 64), unsigned(AtomRank, 8),
    ] numbered [Scope, InlinedAt];
    Generic "GenericDINode" [
        word(Tag, Family::Tag).always().required(), string(Header),
    ] numbered [];
    Subrange "DISubrange" [
        of(Count, FieldType::Bound).optional(), of(LowerBound, FieldType::Bound).optional(),
        of(UpperBound, FieldType::Bound).optional(), of(Stride, FieldType::Bound).optional(),
    ] numbered [Count, LowerBound, UpperBound, Stride];
    GenericSubrange "DIGenericSubrange" [
        of(Count, FieldType::Bound).optional(), of(LowerBound, FieldType::Bound).optional(),
        of(UpperBound, FieldType::Bound).optional(), of(Stride, FieldType::Bound).optional(),
    ] numbered [Count, LowerBound, UpperBound, Stride];
    Enumerator "DIEnumerator" [
        string(Name).always().required(), of(Value, FieldType::BigInt).always().required(),
        boolean(IsUnsigned),
    ] numbered [];
    BasicType "DIBasicType" [
        word(Tag, Family::Tag).default(0x24), string(Name), of(Size, FieldType::Size),
        unsigned(Align, 32), unsigned(DataSize, 32), word(Encoding, Family::Encoding),
        unsigned(NumExtraInhabitants, 32), flags(Flags, FlagFamily::Node),
    ] numbered [Size];
    FixedPointType "DIFixedPointType" [
        word(Tag, Family::Tag).default(0x24), string(Name), of(Size, FieldType::Size),
        unsigned(Align, 32), word(Encoding, Family::Encoding), flags(Flags, FlagFamily::Node),
        word(Kind, Family::FixedPoint).always(), of(Factor, FieldType::Signed32).depends(),
        of(Numerator, FieldType::BigInt).depends(), of(Denominator, FieldType::BigInt).depends(),
    ] numbered [Size];
    StringType "DIStringType" [
        word(Tag, Family::Tag).default(0x12), string(Name), node(StringLength),
        node(StringLengthExpression), node(StringLocationExpression), of(Size, FieldType::Size),
        unsigned(Align, 32), word(Encoding, Family::Encoding),
    ] numbered [Size, StringLength, StringLengthExpression, StringLocationExpression];
    DerivedType "DIDerivedType" [
        word(Tag, Family::Tag).always().required(), string(Name), node(Scope), node(File),
        unsigned(Line, 32), node(BaseType).always().required(), of(Size, FieldType::Size),
        unsigned(Align, 32), of(Offset, FieldType::Size), flags(Flags, FlagFamily::Node),
        node(ExtraData), unsigned(DwarfAddressSpace, 32).optional(), node(Annotations),
        unsigned(PtrAuthKey, 3), boolean(PtrAuthIsAddressDiscriminated).depends(),
        unsigned(PtrAuthExtraDiscriminator, 16).depends(), boolean(PtrAuthIsaPointer).depends(),
        boolean(PtrAuthAuthenticatesNullValues).depends(),
    ] numbered [File, Scope, Size, Offset, BaseType, ExtraData, Annotations];
    SubrangeType "DISubrangeType" [
        string(Name), node(Scope), node(File), unsigned(Line, 32), of(Size, FieldType::Size),
        unsigned(Align, 32), flags(Flags, FlagFamily::Node), node(BaseType).always(),
        of(LowerBound, FieldType::Bound).optional(), of(UpperBound, FieldType::Bound).optional(),
        of(Stride, FieldType::Bound).optional(), of(Bias, FieldType::Bound).optional(),
    ] numbered [File, Scope, Size, BaseType, LowerBound, UpperBound, Stride, Bias];
    CompositeType "DICompositeType" [
        word(Tag, Family::Tag).always().required(), string(Name), node(Scope), node(File),
        unsigned(Line, 32), node(BaseType), of(Size, FieldType::Size), unsigned(Align, 32),
        of(Offset, FieldType::Size), unsigned(NumExtraInhabitants, 32),
        flags(Flags, FlagFamily::Node), node(Elements), word(RuntimeLang, Family::Language),
        node(VtableHolder), node(TemplateParams), string(Identifier), node(Discriminator),
        node(DataLocation), node(Associated), node(Allocated),
        of(Rank, FieldType::Bound).optional(), node(Annotations), node(Specification),
        word(EnumKind, Family::EnumKind).optional(), node(BitStride),
    ] numbered [
        File, Scope, Size, Offset, BaseType, Elements, VtableHolder, TemplateParams, Discriminator,
        DataLocation, Associated, Allocated, Rank, Annotations, Specification, BitStride
    ];
    SubroutineType "DISubroutineType" [
        flags(Flags, FlagFamily::Node), word(Cc, Family::Convention),
        node(Types).always().required(),
    ] numbered [Types];
    File "DIFile" [
        string(Filename).always().required(), string(Directory).always().required(),
        word(ChecksumKind, Family::Checksum), string(Checksum).depends(), string(Source).optional(),
    ] numbered [];
    CompileUnit "DICompileUnit" [
        word(Language, Family::Language).optional(),
        word(SourceLanguageName, Family::LanguageName).optional(),
        unsigned(SourceLanguageVersion, 32), node(File).always().non_null(), string(Producer),
        boolean(IsOptimized).always(), string(Flags), unsigned(RuntimeVersion, 32).always(),
        string(SplitDebugFilename), word(EmissionKind, Family::Emission).always(), node(Enums),
        node(RetainedTypes), node(Globals), node(Imports), node(Macros), unsigned(DwoId, 64),
        boolean(SplitDebugInlining).default(1), boolean(DebugInfoForProfiling),
        word(NameTableKind, Family::NameTable), boolean(RangesBaseAddress), string(Sysroot),
        string(Sdk),
    ] numbered [File, Enums, RetainedTypes, Globals, Imports, Macros];
    Subprogram "DISubprogram" [
        string(Name), string(LinkageName), node(Scope).always(), node(File), unsigned(Line, 32),
        node(Type), unsigned(ScopeLine, 32), node(ContainingType), unsigned(VirtualIndex, 32).depends(),
        of(ThisAdjustment, FieldType::Signed32), flags(Flags, FlagFamily::Node),
        flags(SpFlags, FlagFamily::Subprogram).always(), node(Unit), node(TemplateParams),
        node(Declaration), node(RetainedNodes), node(ThrownTypes), node(Annotations),
        string(TargetFuncName), boolean(KeyInstructions),
    ] numbered [
        File, Scope, Type, Unit, Declaration, RetainedNodes, ContainingType, TemplateParams,
        ThrownTypes, Annotations
    ];
    LexicalBlock "DILexicalBlock" [
        node(Scope).always().non_null(), node(File), unsigned(Line, 32), unsigned(Column, 16),
    ] numbered [File, Scope];
    LexicalBlockFile "DILexicalBlockFile" [
        node(Scope).always().non_null(), node(File),
        unsigned(Discriminator, 32).always().required(),
    ] numbered [File, Scope];
    Namespace "DINamespace" [
        string(Name), node(Scope).always().required(), boolean(ExportSymbols),
    ] numbered [Scope];
    CommonBlock "DICommonBlock" [
        node(Scope).always().required(), node(Declaration).always(), string(Name), node(File),
        unsigned(Line, 32),
    ] numbered [Scope, Declaration, File];
    Macro "DIMacro" [
        word(Type, Family::Macinfo).always().required(), unsigned(Line, 32),
        string(Name).required(), string(Value),
    ] numbered [];
    MacroFile "DIMacroFile" [
        word(Type, Family::Macinfo).default(3).depends(), unsigned(Line, 32), node(File).always().required(),
        node(Nodes),
    ] numbered [File, Nodes];
    Module "DIModule" [
        node(Scope).always().required(), string(Name).required(), string(ConfigMacros),
        string(IncludePath), string(ApiNotes), node(File), unsigned(Line, 32), boolean(IsDecl),
    ] numbered [File, Scope];
    TemplateTypeParameter "DITemplateTypeParameter" [
        string(Name), node(Type).always().required(), boolean(Defaulted),
    ] numbered [Type];
    TemplateValueParameter "DITemplateValueParameter" [
        word(Tag, Family::Tag).default(0x30), string(Name), node(Type), boolean(Defaulted),
        node(Value).always().required(),
    ] numbered [Type, Value];
    GlobalVariable "DIGlobalVariable" [
        string(Name), string(LinkageName), node(Scope).always(), node(File), unsigned(Line, 32),
        node(Type), boolean(IsLocal).always(), boolean(IsDefinition).always().default(1),
        node(Declaration), node(TemplateParams), unsigned(Align, 32), node(Annotations),
    ] numbered [Scope, File, Type, Declaration, TemplateParams, Annotations];
    LocalVariable "DILocalVariable" [
        string(Name), unsigned(Arg, 16), node(Scope).always().non_null(), node(File),
        unsigned(Line, 32), node(Type), flags(Flags, FlagFamily::Node), unsigned(Align, 32),
        node(Annotations),
    ] numbered [Scope, File, Type, Annotations];
    Label "DILabel" [
        node(Scope).always().non_null(), string(Name).required(), node(File).required(),
        unsigned(Line, 32).required(), unsigned(Column, 16), boolean(IsArtificial),
        unsigned(CoroSuspendIdx, 32).optional(),
    ] numbered [Scope, File];
    GlobalVariableExpression "DIGlobalVariableExpression" [
        node(Var).required(), node(Expr).required(),
    ] numbered [Var, Expr];
    ObjCProperty "DIObjCProperty" [
        string(Name), node(File), unsigned(Line, 32), string(Setter), string(Getter),
        unsigned(Attributes, 32), node(Type),
    ] numbered [File, Type];
    ImportedEntity "DIImportedEntity" [
        word(Tag, Family::Tag).always().required(), string(Name), node(Scope).always().required(),
        node(Entity), node(File), unsigned(Line, 32), node(Elements),
    ] numbered [Scope, Entity, File, Elements];
}

keywords! {
    /// The name of a field.
    pub enum Field {
        Align = "align", Allocated = "allocated", Annotations = "annotations",
        ApiNotes = "apinotes", Arg = "arg", Associated = "associated", AtomGroup = "atomGroup",
        AtomRank = "atomRank", Attributes = "attributes", BaseType = "baseType", Bias = "bias",
        BitStride = "bitStride", Cc = "cc", Checksum = "checksum", ChecksumKind = "checksumkind",
        Column = "column", ConfigMacros = "configMacros", ContainingType = "containingType",
        CoroSuspendIdx = "coroSuspendIdx", Count = "count", DataLocation = "dataLocation",
        DataSize = "dataSize", DebugInfoForProfiling = "debugInfoForProfiling",
        Declaration = "declaration", Defaulted = "defaulted", Denominator = "denominator",
        Directory = "directory", Discriminator = "discriminator",
        DwarfAddressSpace = "dwarfAddressSpace", DwoId = "dwoId", Elements = "elements",
        EmissionKind = "emissionKind", Encoding = "encoding", Entity = "entity",
        EnumKind = "enumKind", Enums = "enums", ExportSymbols = "exportSymbols", Expr = "expr",
        ExtraData = "extraData", Factor = "factor", File = "file", Filename = "filename",
        Flags = "flags", Getter = "getter", Globals = "globals", Header = "header",
        Identifier = "identifier", Imports = "imports", IncludePath = "includePath",
        InlinedAt = "inlinedAt", IsArtificial = "isArtificial", IsDecl = "isDecl",
        IsDefinition = "isDefinition", IsImplicitCode = "isImplicitCode", IsLocal = "isLocal",
        IsOptimized = "isOptimized", IsUnsigned = "isUnsigned",
        KeyInstructions = "keyInstructions", Kind = "kind", Language = "language", Line = "line",
        LinkageName = "linkageName", LowerBound = "lowerBound", Macros = "macros", Name = "name",
        NameTableKind = "nameTableKind", Nodes = "nodes",
        NumExtraInhabitants = "num_extra_inhabitants", Numerator = "numerator", Offset = "offset",
        Producer = "producer", PtrAuthAuthenticatesNullValues = "ptrAuthAuthenticatesNullValues",
        PtrAuthExtraDiscriminator = "ptrAuthExtraDiscriminator",
        PtrAuthIsAddressDiscriminated = "ptrAuthIsAddressDiscriminated",
        PtrAuthIsaPointer = "ptrAuthIsaPointer", PtrAuthKey = "ptrAuthKey",
        RangesBaseAddress = "rangesBaseAddress", Rank = "rank", RetainedNodes = "retainedNodes",
        RetainedTypes = "retainedTypes", RuntimeLang = "runtimeLang",
        RuntimeVersion = "runtimeVersion", Scope = "scope", ScopeLine = "scopeLine", Sdk = "sdk",
        Setter = "setter", Size = "size", Source = "source",
        SourceLanguageName = "sourceLanguageName", SourceLanguageVersion = "sourceLanguageVersion",
        Specification = "specification", SpFlags = "spFlags",
        SplitDebugFilename = "splitDebugFilename", SplitDebugInlining = "splitDebugInlining",
        Stride = "stride", StringLength = "stringLength",
        StringLengthExpression = "stringLengthExpression",
        StringLocationExpression = "stringLocationExpression", Sysroot = "sysroot", Tag = "tag",
        TargetFuncName = "targetFuncName", TemplateParams = "templateParams",
        ThisAdjustment = "thisAdjustment", ThrownTypes = "thrownTypes", Type = "type",
        Types = "types", Unit = "unit", UpperBound = "upperBound", Value = "value", Var = "var",
        VirtualIndex = "virtualIndex", VtableHolder = "vtableHolder",
    }
}
