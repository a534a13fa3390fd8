//! Which declarations are outdated, and what becomes of their calls.
//!
//! The rules give the results of LLVM 22's auto-upgrade, down to which names, attributes and tail
//! markers a call loses. Most x86 and Arm intrinsics that LLVM expands into other instructions
//! stay as calls of an unknown function instead.

mod amdgcn;
mod common;
mod debug;
mod generic;
mod lanes;
mod nvvm;
mod other_targets;

use irlens_ir::intrinsics::Intrinsic;
use irlens_ir::{Context, Signature, Type, TypeId, TypeList, Types, deferred};

use super::declarations::Instance;
use super::rewriter::{Outcome, Rewriter};

pub(super) type Rewrite = fn(&mut Rewriter<'_>) -> Outcome;

/// What to do with an outdated declaration.
pub(super) enum Plan {
    /// Rewrite each call and remove the declaration.
    Replace(Replacement),
    /// Accept it, but as no intrinsic, since its type may be none of today's.
    Tolerate,
}

pub(super) struct Replacement {
    pub(super) successor: Option<Instance>,
    pub(super) timing: Timing,
    pub(super) rewrite: Rewrite,
}

/// When the successor is declared, which decides whether and where it is printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Timing {
    /// At once, whether or not it is called.
    Eager,
    /// As `Eager`, but it may be the old declaration itself, and takes its calling convention.
    Remangled,
    /// When a call needs it.
    Lazy,
}

/// The rules for `llvm.NAME`, and what follows their family in the name.
fn family(name: &[u8]) -> (&'static [Rule], &[u8]) {
    let dot = memchr::memchr(b'.', name).unwrap_or(0);
    let rules = match &name[..dot] {
        b"amdgcn" => amdgcn::RULES,
        b"dbg" => debug::RULES,
        b"nvvm" => nvvm::RULES,
        b"aarch64" => deferred(|| other_targets::AARCH64),
        b"arm" => deferred(|| other_targets::ARM),
        b"riscv" => deferred(|| other_targets::RISCV),
        b"x86" => deferred(|| other_targets::X86),
        _ => return (generic::RULES, name),
    };
    (rules, &name[dot + 1..])
}

/// A declaration of a function whose name starts with `llvm.`.
pub(super) struct Old<'a> {
    pub(super) name: &'a [u8],
    pub(super) ty: TypeId,
    /// The intrinsic that the name stands for today.
    pub(super) intrinsic: Option<Intrinsic>,
    /// Its instance, if the type is right too.
    pub(super) instance: Option<Instance>,
}

impl Old<'_> {
    /// `None` if it is up to date, or wrong in a way that only the verifier can report.
    pub(super) fn plan(&self, context: &mut Context) -> Option<Plan> {
        let (rules, rest) = family(self.name.strip_prefix(b"llvm.")?);
        let applies =
            |rule: &&Rule| is_among(rest, rule.names) && rule.when.holds(self, &context.types);
        match rules.iter().find(applies).map(|rule| (rule, rule.action)) {
            Some((_, Action::Tolerate)) => Some(Plan::Tolerate),
            Some((rule, Action::Rewrite(rewrite))) => {
                let successor = rule.successor.resolve(self, context);
                Some(Plan::Replace(Replacement { successor, timing: rule.timing, rewrite }))
            }
            Some((_, Action::Current)) | None => self.remangling(context).map(Plan::Replace),
        }
    }

    /// Corrects the suffix of the name, and a named or packed struct as the result.
    fn remangling(&self, context: &mut Context) -> Option<Replacement> {
        let Some(instance) = &self.instance else { return self.unpacking(context) };
        let mangled = instance.intrinsic.mangle(context, &instance.overloads);
        let rebuilt = is_among(instance.intrinsic.name().as_bytes(), REBUILT_WHEN_REMANGLED);
        (mangled.needs_number || mangled.text != self.name).then(|| Replacement {
            successor: Some(instance.clone()),
            timing: Timing::Remangled,
            rewrite: if rebuilt { common::adapt } else { common::redirect },
        })
    }

    fn unpacking(&self, context: &mut Context) -> Option<Replacement> {
        let (intrinsic, types) = (self.intrinsic?, &mut context.types);
        let signature = types.signature(self.ty).clone();
        let fields = types.struct_body(signature.result)?.fields.clone();
        let result = types.tuple(&fields);
        let ty = types.intern(Type::Function(Signature { result, ..signature }));
        let successor = Some(Instance::with_type(context, intrinsic, ty)?);
        Some(Replacement { successor, timing: Timing::Eager, rewrite: common::repack })
    }
}

/// LLVM builds these calls anew even if only the suffix changes, so they lose what they carried.
const REBUILT_WHEN_REMANGLED: &str = "llvm.arm.neon.vst1 llvm.arm.neon.vst2 llvm.arm.neon.vst3 \
    llvm.arm.neon.vst4 llvm.arm.neon.vst2lane llvm.arm.neon.vst3lane llvm.arm.neon.vst4lane \
    llvm.bitreverse llvm.convert.from.fp16 llvm.ctpop llvm.objectsize llvm.thread.pointer";

/// Whether `name` is one of the space-separated `patterns`, in which a last `*` is any text.
fn is_among(name: &[u8], patterns: &str) -> bool {
    patterns.as_bytes().split(|&byte| byte == b' ').any(|pattern| match pattern {
        [prefix @ .., b'*'] => name.starts_with(prefix),
        _ => name == pattern,
    })
}

/// The first rule of a family whose names and condition fit a declaration decides.
#[derive(Clone, Copy)]
struct Rule {
    /// Patterns for [`is_among`], without `llvm.` and the family.
    names: &'static str,
    when: When,
    successor: Successor,
    timing: Timing,
    action: Action,
}

#[derive(Clone, Copy)]
enum When {
    Always,
    /// It has this many parameters.
    Params(usize),
    /// No intrinsic has its name and type.
    Unmatched,
    /// An intrinsic has its name, but not its type.
    Mistyped,
    Passes(fn(&Old<'_>, &Types) -> bool),
}

#[derive(Clone, Copy)]
enum Action {
    Rewrite(Rewrite),
    Tolerate,
    /// It is an exception to a later rule.
    Current,
}

/// A list of overloads holds places in the old function type: 0 is the result, 1 the first
/// parameter.
#[derive(Clone, Copy)]
enum Successor {
    None,
    /// This intrinsic, with the old function type.
    Renamed(&'static str),
    Other(&'static str, &'static [usize]),
    /// The intrinsic that the old name still stands for.
    Itself(&'static [usize]),
}

impl When {
    fn holds(self, old: &Old<'_>, types: &Types) -> bool {
        match self {
            Self::Always => true,
            Self::Params(count) => types.signature(old.ty).params.len() == count,
            Self::Unmatched => old.instance.is_none(),
            Self::Mistyped => old.intrinsic.is_some() && old.instance.is_none(),
            Self::Passes(test) => test(old, types),
        }
    }
}

impl Successor {
    fn resolve(self, old: &Old<'_>, context: &Context) -> Option<Instance> {
        let lookup = |name: &str| Intrinsic::lookup(name.as_bytes());
        let (intrinsic, places) = match self {
            Self::None => return None,
            Self::Renamed(name) => return Instance::with_type(context, lookup(name)?, old.ty),
            Self::Other(name, places) => (lookup(name)?, places),
            Self::Itself(places) => (old.intrinsic?, places),
        };
        let overloads = places.iter().map(|&place| context.types.parts(old.ty).nth(place));
        Some(Instance { intrinsic, overloads: overloads.collect::<Option<TypeList>>()? })
    }
}

impl Rule {
    const fn new(names: &'static str, successor: Successor, action: Action) -> Self {
        Self { names, when: When::Always, successor, timing: Timing::Eager, action }
    }

    /// Only the name changes; calls keep all that they carry.
    const fn rename(names: &'static str, to: &'static str) -> Self {
        Self::new(names, Successor::Renamed(to), Action::Rewrite(common::redirect))
    }

    /// Calls become new ones of another intrinsic, as [`common::adapt`] makes them.
    const fn adapt(names: &'static str, to: &'static str, overloads: &'static [usize]) -> Self {
        Self::new(names, Successor::Other(to, overloads), Action::Rewrite(common::adapt))
    }

    /// As [`Self::adapt`], for an intrinsic that kept its name and changed its type.
    const fn retype(names: &'static str, overloads: &'static [usize]) -> Self {
        Self::new(names, Successor::Itself(overloads), Action::Rewrite(common::adapt))
            .when(When::Mistyped)
    }

    /// As [`Self::adapt`], where LLVM drops the call's name and declares only what is called.
    const fn unnamed(names: &'static str, to: &'static str, overloads: &'static [usize]) -> Self {
        Self::adapt(names, to, overloads).by(common::adapt_unnamed).lazily()
    }

    /// Calls become whatever `rewrite` makes.
    const fn expand(names: &'static str, rewrite: Rewrite) -> Self {
        Self::new(names, Successor::None, Action::Rewrite(rewrite))
    }

    const fn tolerate(names: &'static str) -> Self {
        Self::new(names, Successor::None, Action::Tolerate).when(When::Unmatched)
    }

    const fn current(names: &'static str) -> Self {
        Self::new(names, Successor::None, Action::Current)
    }

    const fn when(self, when: When) -> Self {
        Self { when, ..self }
    }

    const fn params(self, count: usize) -> Self {
        self.when(When::Params(count))
    }

    const fn by(self, rewrite: Rewrite) -> Self {
        Self { action: Action::Rewrite(rewrite), ..self }
    }

    const fn lazily(self) -> Self {
        Self { timing: Timing::Lazy, ..self }
    }
}
