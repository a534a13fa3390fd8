//! Drops the references to metadata that the text does not define, or not in a form still read.

use foldhash::{HashMap, HashSet};

use crate::lex::Kind;
use crate::repair::Fix;
use crate::repair::draft::Changes;
use crate::repair::statement::{Statement, entities};
use crate::repair::words::among;

/// Tokens that only the debug information of releases before LLVM 7 has.
const OBSOLETE: &str =
    "variables: subprograms: !MDLocation DW_TAG_auto_variable DW_TAG_arg_variable";

pub(super) fn drop_lost(text: &[u8], changes: &mut Changes) {
    let whole = whole_nodes(text);
    for statement in entities(text).flatten() {
        let is_lost = |&at: &usize| statement.number(at).is_some_and(|node| !whole.contains(&node));
        let mut lost = statement.all(Kind::MetadataNumber).filter(is_lost).peekable();
        let callee = statement.callee().map_or(&b""[..], |at| statement.name(at));
        let is_debug = statement.kind(0) == Kind::Record || callee.starts_with(b"llvm.dbg.");
        if is_debug && (lost.peek().is_some() || wraps_value_in_node(&statement)) {
            changes.replace(statement.spaced(0..statement.len()), "", Fix::DebugInfo);
        } else if matches!(statement.kind(0), Kind::Metadata | Kind::MetadataNumber)
            && lost.peek().is_some()
        {
            let is_debug = (0..4).any(|at| statement.bytes(at).starts_with(b"!DI"));
            let fix = if is_debug { Fix::DebugInfo } else { Fix::Metadata };
            changes.replace(statement.spaced(0..statement.len()), "", fix);
        } else {
            lost.for_each(|at| drop_use(&statement, at, callee, changes));
        }
    }
}

fn drop_use(statement: &Statement, at: usize, callee: &[u8], changes: &mut Changes) {
    let kind = at.wrapping_sub(1);
    if statement.kind(kind) == Kind::Metadata {
        let has_comma = statement.kind(at.wrapping_sub(2)) == Kind::Comma;
        let span = statement.spaced(kind - usize::from(has_comma)..at + 1);
        changes.edit(span, "");
        match statement.bytes(kind) {
            b"!dbg" | b"!DIAssignID" => changes.note(statement.at(at), Fix::DebugInfo, ""),
            _ => changes.note(statement.at(at), Fix::Metadata, statement.spelt(kind)),
        }
    } else if statement.word(kind) == b"metadata" {
        // The call stays, since it is an instruction like any other to the passes.
        let node = match callee {
            b"llvm.experimental.noalias.scope.decl" => {
                format!(
                    r#"!{{!{{!"scope {}", !{{!"domain"}}}}}}"#,
                    statement.number(at).unwrap_or(0)
                )
            }
            _ => "!{}".to_owned(),
        };
        changes.replace(statement.at(at), node, Fix::Metadata);
    }
}

/// `metadata !{i32* %x}`, as before LLVM 3.6.
fn wraps_value_in_node(call: &Statement) -> bool {
    call.callee()
        .is_some_and(|at| call.kind(at + 3) == Kind::Bang && call.type_at(at + 5).is_some())
}

/// The nodes that are defined, and from which only such nodes can be reached.
fn whole_nodes(text: &[u8]) -> HashSet<u32> {
    let (mut whole, mut users) = (HashSet::default(), HashMap::<u32, Vec<u32>>::default());
    for node in
        entities(text).flatten().filter(|statement| statement.kind(0) == Kind::MetadataNumber)
    {
        let Some(number) = node.number(0) else { continue };
        let may_be_obsolete =
            |&at: &usize| matches!(node.kind(at), Kind::Label | Kind::Metadata | Kind::Word);
        if !(1..node.len()).filter(may_be_obsolete).any(|at| among(OBSOLETE, node.bytes(at))) {
            whole.insert(number);
        }
        for operand in node.all(Kind::MetadataNumber).skip(1).filter_map(|at| node.number(at)) {
            users.entry(operand).or_default().push(number);
        }
    }
    let mut lost: Vec<_> = users.keys().filter(|node| !whole.contains(node)).copied().collect();
    while let Some(node) = lost.pop() {
        lost.extend(users.remove(&node).into_iter().flatten().filter(|user| whole.remove(user)));
    }
    whole
}
