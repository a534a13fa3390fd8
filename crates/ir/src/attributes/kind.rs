//! The attributes that LLVM 22 knows by keyword: where each may stand, and how two combine.

use crate::keyword::keywords;

bitflags::bitflags! {
    /// Where an attribute may stand.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct AttrPlaces: u8 {
        /// On a function or call.
        const FUNCTION = 1;
        /// On a parameter or argument.
        const PARAM = 1 << 1;
        /// On a result.
        const RESULT = 1 << 2;
    }
}

/// What becomes of an attribute when two calls are merged into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intersection {
    /// Both must have it, with one value, or they cannot merge.
    Preserve,
    /// It stays if both have it.
    And,
    /// The lesser value stays if both have it.
    Min,
    /// It has a rule of its own.
    Custom,
}

macro_rules! attribute_kinds {
    ($($variant:ident $word:literal $intersection:ident $($place:ident)|+,)*) => {
        keywords! {
            /// An attribute's keyword. They sort in the order in which LLVM prints them.
            pub enum AttrKind { $($variant = $word),* }
        }

        impl AttrKind {
            /// Where it may stand.
            pub fn places(self) -> AttrPlaces {
                match self {
                    $(Self::$variant => AttrPlaces::empty()$(.union(AttrPlaces::$place))+,)*
                }
            }

            /// What becomes of it when two calls are merged.
            pub fn intersection(self) -> Intersection {
                match self {
                    $(Self::$variant => Intersection::$intersection,)*
                }
            }
        }
    };
}

impl AttrKind {
    /// Whether it is a bare word.
    pub fn is_flag(self) -> bool {
        self < Self::ByRef
    }

    /// Whether it holds a type, as `byval(i32)` does.
    pub fn takes_type(self) -> bool {
        (Self::ByRef..=Self::StructRet).contains(&self)
    }
}

attribute_kinds! {
    AllocAlign "allocalign" And PARAM,
    AllocatedPointer "allocptr" And PARAM,
    AlwaysInline "alwaysinline" Preserve FUNCTION,
    Builtin "builtin" Preserve FUNCTION,
    Cold "cold" And FUNCTION,
    Convergent "convergent" Preserve FUNCTION,
    CoroDestroyOnlyWhenComplete "coro_only_destroy_when_complete" Preserve FUNCTION,
    CoroElideSafe "coro_elide_safe" Preserve FUNCTION,
    DeadOnReturn "dead_on_return" And PARAM,
    DeadOnUnwind "dead_on_unwind" And PARAM,
    DisableSanitizerInstrumentation "disable_sanitizer_instrumentation" Preserve FUNCTION,
    FnRetThunkExtern "fn_ret_thunk_extern" Preserve FUNCTION,
    Hot "hot" And FUNCTION,
    HybridPatchable "hybrid_patchable" Preserve FUNCTION,
    ImmArg "immarg" Preserve PARAM,
    InReg "inreg" Preserve PARAM | RESULT,
    InlineHint "inlinehint" And FUNCTION,
    JumpTable "jumptable" Preserve FUNCTION,
    MinSize "minsize" Preserve FUNCTION,
    MustProgress "mustprogress" And FUNCTION,
    Naked "naked" Preserve FUNCTION,
    Nest "nest" Preserve PARAM,
    NoAlias "noalias" And PARAM | RESULT,
    NoBuiltin "nobuiltin" Preserve FUNCTION,
    NoCallback "nocallback" And FUNCTION,
    NoCfCheck "nocf_check" Preserve FUNCTION,
    NoCreateUndefOrPoison "nocreateundeforpoison" And FUNCTION,
    NoDivergenceSource "nodivergencesource" And FUNCTION,
    NoDuplicate "noduplicate" Preserve FUNCTION,
    NoExt "noext" Preserve PARAM | RESULT,
    NoFree "nofree" And FUNCTION | PARAM,
    NoImplicitFloat "noimplicitfloat" Preserve FUNCTION,
    NoInline "noinline" Preserve FUNCTION,
    NoMerge "nomerge" Preserve FUNCTION,
    NoProfile "noprofile" Preserve FUNCTION,
    NoRecurse "norecurse" And FUNCTION,
    NoRedZone "noredzone" Preserve FUNCTION,
    NoReturn "noreturn" And FUNCTION,
    NoSanitizeBounds "nosanitize_bounds" Preserve FUNCTION,
    NoSanitizeCoverage "nosanitize_coverage" Preserve FUNCTION,
    NoSync "nosync" And FUNCTION,
    NoUndef "noundef" And PARAM | RESULT,
    NoUnwind "nounwind" And FUNCTION,
    NonLazyBind "nonlazybind" Preserve FUNCTION,
    NonNull "nonnull" And PARAM | RESULT,
    NullPointerIsValid "null_pointer_is_valid" Preserve FUNCTION,
    OptForFuzzing "optforfuzzing" Preserve FUNCTION,
    OptimizeForDebugging "optdebug" Preserve FUNCTION,
    OptimizeForSize "optsize" Preserve FUNCTION,
    OptimizeNone "optnone" Preserve FUNCTION,
    PresplitCoroutine "presplitcoroutine" Preserve FUNCTION,
    ReadNone "readnone" And PARAM,
    ReadOnly "readonly" And PARAM,
    Returned "returned" And PARAM,
    ReturnsTwice "returns_twice" Preserve FUNCTION,
    SExt "signext" Preserve PARAM | RESULT,
    SafeStack "safestack" Preserve FUNCTION,
    SanitizeAddress "sanitize_address" Preserve FUNCTION,
    SanitizeAllocToken "sanitize_alloc_token" Preserve FUNCTION,
    SanitizeHWAddress "sanitize_hwaddress" Preserve FUNCTION,
    SanitizeMemTag "sanitize_memtag" Preserve FUNCTION,
    SanitizeMemory "sanitize_memory" Preserve FUNCTION,
    SanitizeNumericalStability "sanitize_numerical_stability" Preserve FUNCTION,
    SanitizeRealtime "sanitize_realtime" Preserve FUNCTION,
    SanitizeRealtimeBlocking "sanitize_realtime_blocking" Preserve FUNCTION,
    SanitizeThread "sanitize_thread" Preserve FUNCTION,
    SanitizeType "sanitize_type" Preserve FUNCTION,
    ShadowCallStack "shadowcallstack" Preserve FUNCTION,
    SkipProfile "skipprofile" Preserve FUNCTION,
    Speculatable "speculatable" And FUNCTION,
    SpeculativeLoadHardening "speculative_load_hardening" Preserve FUNCTION,
    StackProtect "ssp" Preserve FUNCTION,
    StackProtectReq "sspreq" Preserve FUNCTION,
    StackProtectStrong "sspstrong" Preserve FUNCTION,
    StrictFP "strictfp" Preserve FUNCTION,
    SwiftAsync "swiftasync" Preserve PARAM,
    SwiftError "swifterror" Preserve PARAM,
    SwiftSelf "swiftself" Preserve PARAM,
    WillReturn "willreturn" And FUNCTION,
    Writable "writable" And PARAM,
    WriteOnly "writeonly" And PARAM,
    ZExt "zeroext" Preserve PARAM | RESULT,
    ByRef "byref" Preserve PARAM,
    ByVal "byval" Preserve PARAM,
    ElementType "elementtype" Preserve PARAM,
    InAlloca "inalloca" Preserve PARAM,
    Preallocated "preallocated" Preserve FUNCTION | PARAM,
    StructRet "sret" Preserve PARAM,
    Alignment "align" Custom PARAM | RESULT,
    AllocKind "allockind" Preserve FUNCTION,
    AllocSize "allocsize" Preserve FUNCTION,
    Captures "captures" Custom PARAM,
    Dereferenceable "dereferenceable" Min PARAM | RESULT,
    DereferenceableOrNull "dereferenceable_or_null" Min PARAM | RESULT,
    Memory "memory" Custom FUNCTION,
    NoFPClass "nofpclass" Custom PARAM | RESULT,
    StackAlignment "alignstack" Preserve FUNCTION | PARAM | RESULT,
    UWTable "uwtable" Preserve FUNCTION,
    VScaleRange "vscale_range" Preserve FUNCTION,
    Range "range" Custom PARAM | RESULT,
    Initializes "initializes" Preserve PARAM,
}
