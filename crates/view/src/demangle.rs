//! The names that C++ and Rust functions have in their source.

use std::fmt::{self, Write};

use cpp_demangle::{DemangleOptions, Symbol};
use irlens_draw::metrics::elide;
use irlens_ir::FuncId;
use irlens_protocol::SourceName;
use itertools::Itertools;

use crate::Workbench;

/// A name's back references can make its full form exponentially long, so it is cut here.
const LONGEST: usize = 16_000;
const LONGEST_SHOWN: usize = 600;

impl Workbench {
    /// The defined functions that are called `name` in their source, each with its printed name.
    /// `push_back`, `vector::push_back` and the whole name with its parameters all fit.
    pub fn find_by_source_name(&self, name: &str) -> Vec<(FuncId, String)> {
        let scoped = format!("::{name}");
        let fits = |(_, printed): &(FuncId, String)| {
            brief(printed).is_some_and(|brief| brief == name || brief.ends_with(&scoped))
                || full(printed).is_some_and(|full| full == name)
        };
        let functions = self.module().functions.iter();
        functions
            .map(|(id, function)| (id, self.global_name(function.global)))
            .filter(fits)
            .collect()
    }
}

pub(crate) fn names(function: String) -> Option<SourceName> {
    Some(SourceName { brief: brief(&function)?, full: full(&function)?, function })
}

/// The inliner names the block after an inlined call `%CALLEE.exit`, and adds to that at each level.
pub(crate) fn block(printed: &str) -> Option<String> {
    let (callee, levels) = printed[1..].trim_matches('"').rsplit_once(".exit")?;
    Some(format!("%{}.exit{levels}", brief(callee)?))
}

/// The whole name, with its parameters, if the global `printed` is mangled.
pub(crate) fn full(printed: &str) -> Option<String> {
    let name = demangle(printed, DemangleOptions::new().no_return_type())?;
    Some(elide(&name.text, LONGEST_SHOWN).into_owned())
}

/// The last two parts of the name, without arguments: `vector::push_back`.
pub(crate) fn brief(printed: &str) -> Option<String> {
    let name = demangle(printed, DemangleOptions::new().no_return_type().no_params())?;
    let name = Some(name).filter(|name| !name.is_cut)?.text;
    // The brackets in an operator's name pair with nothing.
    let operator = name.rfind("operator").filter(|&at| is_outermost(&name[..at]));
    let (path, operator) = name.split_at(operator.unwrap_or(name.len()));
    let opens_arguments = |&(at, _): &(usize, &str)| {
        operator[at + 1..].starts_with(|next: char| next.is_alphanumeric() || next == '_')
    };
    let arguments = operator.match_indices('<').find(opens_arguments);
    let operator = operator[..arguments.map_or(operator.len(), |(at, _)| at)].trim_end();

    let path = without_arguments(path);
    let mut parts = path.rsplit("::");
    let last = parts.next().unwrap_or_default();
    Some(match parts.find(|part| !part.is_empty()).filter(|_| !last.starts_with('~')) {
        Some(scope) => format!("{scope}::{last}{operator}"),
        None => format!("{last}{operator}"),
    })
}

fn demangle(printed: &str, options: DemangleOptions) -> Option<Bounded> {
    let name = printed.trim_start_matches('@').trim_matches('"').trim_start_matches("\\01");
    let mut out = Bounded::default();
    let written = if let Ok(rust) = rustc_demangle::try_demangle(name) {
        write!(out, "{rust:#}")
    } else if name.starts_with("_Z") {
        Symbol::new(name).ok()?.structured_demangle(&mut out, &options)
    } else {
        write!(out, "{}", microsoft(name)?)
    };
    (written.is_ok() || out.is_cut).then_some(out)
}

/// Reads `?name@scope@@…`, and constructors and destructors. Templates and operators stay mangled:
/// the crate for them recurses as deeply as its input says.
fn microsoft(name: &str) -> Option<String> {
    let (path, _) = name.strip_prefix('?')?.split_once("@@")?;
    let class = |path: &str| path.split('@').next().unwrap_or_default().to_owned();
    let path = match path.split_at_checked(2) {
        Some(("?0", path)) => format!("{}@{path}", class(path)),
        Some(("?1", path)) => format!("~{}@{path}", class(path)),
        _ => path.to_owned(),
    };
    let is_plain = |part: &str| !part.starts_with(|c: char| c == '?' || c.is_ascii_digit());
    path.split('@').all(is_plain).then(|| path.rsplit('@').join("::"))
}

fn is_outermost(before: &str) -> bool {
    without_arguments(&format!("{before}x")).ends_with('x')
}

/// Drops what is in brackets, but keeps the type of Rust's `<Type as Trait>::method`.
fn without_arguments(path: &str) -> String {
    let qualified = path.strip_prefix('<');
    let mut kept = String::new();
    let (mut depth, mut in_type) = (0usize, qualified.is_some());
    let path = qualified.unwrap_or(path).replace("->", "");
    for (at, character) in path.char_indices() {
        match character {
            ' ' if in_type && depth == 0 && path[at..].starts_with(" as ") => {
                (depth, in_type) = (1, false);
            }
            '<' | '(' => depth += 1,
            '>' | ')' => depth = depth.saturating_sub(1),
            _ if depth == 0 => kept.push(character),
            _ => {}
        }
    }
    kept.trim_end_matches(if qualified.is_some() || path.ends_with('>') { "::" } else { " " })
        .to_owned()
}

/// Takes [`LONGEST`] bytes, and then fails, which stops the demangler.
#[derive(Default)]
struct Bounded {
    text: String,
    is_cut: bool,
}

impl Write for Bounded {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        self.is_cut |= self.text.len() + more.len() > LONGEST;
        (!self.is_cut).then(|| self.text.push_str(more)).ok_or(fmt::Error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_scheme_gives_a_full_and_a_brief_name() {
        for (printed, whole, short) in [
            (
                "@_ZNSt6vectorIiSaIiEE9push_backEOi",
                "std::vector<int, std::allocator<int> >::push_back(int&&)",
                "vector::push_back",
            ),
            ("@_ZN3log5EntryD2Ev", "log::Entry::~Entry()", "~Entry"),
            ("@_ZN1AIiEltERKS0_", "A<int>::operator<(A<int> const&)", "A::operator<"),
            ("@_ZN1AplIcEEvT_", "A::operator+<char>(char)", "A::operator+"),
            ("@_ZN12_GLOBAL__N_14stepEi", "(anonymous namespace)::step(int)", "step"),
            (
                r#"@"_ZN70_$LT$alloc..vec..Vec$LT$T$C$A$GT$$u20$as$u20$core..ops..drop..Drop$GT$4drop17h0123456789abcdefE""#,
                "<alloc::vec::Vec<T,A> as core::ops::drop::Drop>::drop",
                "Vec::drop",
            ),
            ("@_RINvNtC3std3mem8align_ofdE", "std::mem::align_of::<f64>", "mem::align_of"),
            (r#"@"?run@Task@io@@QEAAHH@Z""#, "io::Task::run", "Task::run"),
            (r#"@"??1Guard@@QEAA@XZ""#, "Guard::~Guard", "~Guard"),
        ] {
            assert_eq!(full(printed).as_deref(), Some(whole));
            assert_eq!(brief(printed).as_deref(), Some(short));
        }
    }

    #[test]
    fn the_brief_name_is_found_after_long_template_arguments() {
        let printed = format!("@_ZN4TreeI900{}E5eraseEv", "x".repeat(900));
        assert_eq!(brief(&printed).as_deref(), Some("Tree::erase"));
    }

    #[test]
    fn a_block_is_named_after_the_inlined_callee() {
        assert_eq!(block("%_ZN3log5EntryD2Ev.exit.i7").as_deref(), Some("%~Entry.exit.i7"));
        assert_eq!(block("%loop.exit"), None);
    }

    #[test]
    fn other_names_are_left_alone() {
        for printed in ["@main", "@i", "@0", "@_Z", "@\"?\"", "@\"?f@?$box@H@@QEAAXXZ\""] {
            assert_eq!(full(printed), None, "{printed}");
        }
    }

    #[test]
    fn a_name_that_doubles_at_each_level_is_cut() {
        let levels: String = (0..30)
            .map(|n| char::from_digit(n, 36).unwrap().to_ascii_uppercase())
            .map(|n| format!("S_IS{n}_S{n}_E"))
            .collect();
        let name = full(&format!("@_Z1f1AIiiE{levels}")).unwrap();
        assert!(name.starts_with("f(A<int, int>, ") && name.ends_with('…'), "{name}");
    }
}
