//! Module flags, and the other named metadata that LLVM reads.

use foldhash::HashMap;
use irlens_ir::{Md, NodeId, Symbol};

use crate::attachments::Attachments;
use crate::error::{Check, Place};
use crate::scope::Scope;

/// How the linker merges two flags of one name. Those not named here take any value.
const REQUIRE: u64 = 3;
const APPEND: u64 = 5;
const APPEND_UNIQUE: u64 = 6;
const MAX: u64 = 7;
const MIN: u64 = 8;

/// Flags that come together or not at all.
const PAUTH_FLAGS: [&str; 2] = ["aarch64-elf-pauthabi-platform", "aarch64-elf-pauthabi-version"];

pub(crate) fn check(scope: &Scope, attachments: &mut Attachments) {
    for named in &scope.context.metadata.named {
        match &scope.context[named.name] {
            b"llvm.module.flags" => check_flags(scope, &named.nodes),
            b"llvm.ident" | b"llvm.commandline" => {
                for &node in &named.nodes {
                    if !matches!(scope.operands(node), [Md::String(_)]) {
                        let error = fault!(
                            scope,
                            "named-metadata",
                            "each entry of {} must hold one string and nothing else",
                            named.name
                        );
                        scope.report(Place::Node(node), error);
                    }
                }
            }
            b"llvm.errno.tbaa" if named.nodes.is_empty() => {
                scope.report(
                    Place::Module,
                    fault!(scope, "named-metadata", "{} cannot be empty", named.name),
                );
            }
            b"llvm.errno.tbaa" => {
                for &tag in &named.nodes {
                    scope.note(Place::Node(tag), attachments.tbaa.check_tag(scope, tag));
                }
            }
            _ => {}
        }
    }
}

#[derive(Default)]
struct Flags {
    /// Each flag's node and value.
    by_name: HashMap<Symbol, (NodeId, Md)>,
    /// Each `require` flag, with the name and value that it asks for.
    requirements: Vec<(NodeId, Symbol, Md)>,
}

fn check_flags(scope: &Scope, nodes: &[NodeId]) {
    let mut flags = Flags::default();
    for &node in nodes {
        scope.note(Place::Node(node), flags.add(scope, node));
    }
    for &(node, name, wanted) in &flags.requirements {
        let error = match flags.by_name.get(&name) {
            Some(&(_, value)) if value == wanted => continue,
            Some(&(flag, _)) => fault!(scope, "module-flag-requirement",
                "the flag {} lacks the value that this requires", name;
                related(Place::Node(flag), "the flag")),
            None => {
                fault!(scope, "module-flag-requirement", "the required flag {} is missing", name)
            }
        };
        scope.report(Place::Node(node), error);
    }
    let is_set =
        |name| scope.module_flag(name).and_then(|value| scope.context.md_int(value)).is_some();
    let [platform, version] = PAUTH_FLAGS;
    if is_set(platform) != is_set(version) {
        let error = fault!(
            scope,
            "module-flag-requirement",
            "the flags {} and {} must come together",
            platform,
            version
        );
        scope.report(Place::Module, error);
    }
}

impl Flags {
    fn add(&mut self, scope: &Scope, node: NodeId) -> Check {
        let context = scope.context;
        let &[behavior, Md::String(name), value] = scope.operands(node) else {
            fail!(scope, "module-flag", "a module flag is a behaviour, a name and a value";
                hint("for example, `!{i32 1, !\"wchar_size\", i32 4}`"));
        };
        let Some(behavior @ 1..=MIN) = context.md_int(behavior).and_then(|number| number.to_u64())
        else {
            fail!(
                scope,
                "module-flag",
                "the behaviour of the flag {} must be from 1 to {MIN}",
                name
            );
        };
        let (number, list) =
            (context.md_int(value), value.as_node().map(|node| scope.operands(node)));
        let require = |fits: bool, wanted: &str| -> Check {
            ensure!(
                scope,
                fits,
                "module-flag-value",
                "the value of the flag {} must be {wanted}",
                name
            );
            Ok(())
        };
        match (behavior, list) {
            (REQUIRE, Some(&[Md::String(other), wanted])) => {
                self.requirements.push((node, other, wanted))
            }
            (REQUIRE, _) => require(false, "a pair of a flag's name and its value")?,
            (APPEND | APPEND_UNIQUE, _) => require(list.is_some(), "a node to append to")?,
            (MAX, _) => require(number.is_some(), "an integer")?,
            (MIN, _) => {
                require(number.is_some_and(|n| !n.is_negative()), "an integer of at least 0")?
            }
            _ => {}
        }
        if behavior != REQUIRE
            && let Some((other, _)) = self.by_name.insert(name, (node, value))
        {
            fail!(scope, "module-flag-repeated", "the flag {} is set twice", name;
                related(Place::Node(other), "also set here"));
        }
        match &context[name] {
            b"wchar_size" | b"SemanticInterposition" => require(number.is_some(), "an integer"),
            b"Linker Options" => {
                let mut named = context.metadata.named.iter();
                ensure!(scope, named.any(|named| context[named.name] == *b"llvm.linker.options"),
                    "module-flag", "the flag {} is obsolete", name;
                    hint("list the options in `!llvm.linker.options`"));
                Ok(())
            }
            b"CG Profile" => require(
                list.is_some_and(|edges| edges.iter().all(|&edge| is_call_count(scope, edge))),
                "a list of triples: a caller or `null`, a callee or `null`, and a count",
            ),
            _ => Ok(()),
        }
    }
}

fn is_call_count(scope: &Scope, edge: Md) -> bool {
    let is_function = |end: Md| match end {
        Md::Const(address) => scope.function_at(scope.strip_casts(address)).is_some(),
        _ => end == Md::Null,
    };
    matches!(edge.as_node().map(|edge| scope.operands(edge)), Some(&[caller, callee, Md::Const(count)])
        if is_function(caller) && is_function(callee) && scope.context.types.is_int(scope.context[count].ty))
}
