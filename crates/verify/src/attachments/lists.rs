//! Attachments that list things: alias scopes, access groups, call stacks, tags and annotations.

use irlens_ir::{Capture, Md, MdKind, NodeId, NodeKind};

use crate::error::{Check, Place};
use crate::scope::Scope;

/// Whether `node` suits an attachment of this kind, and what would.
pub(super) fn judge(scope: &Scope, kind: MdKind, node: NodeId) -> Option<(bool, &'static str)> {
    let (context, operands) = (scope.context, scope.operands(node));
    let all = |fits: &dyn Fn(Md) -> bool| operands.iter().all(|&operand| fits(operand));
    let tuple = |operand: Md| {
        let node = context.metadata.node(operand.as_node()?);
        (node.kind == NodeKind::Tuple).then_some(node)
    };
    let is_tuple = tuple(Md::Node(node)).is_some();
    let is_string = |operand: &Md| operand.as_string().is_some();
    Some(match kind {
        MdKind::ACCESS_GROUP => (
            all(&|group| {
                tuple(group).is_some_and(|group| group.distinct && group.operands.is_empty())
            }),
            "only access groups, which are empty `distinct` nodes",
        ),
        MdKind::ANNOTATION => {
            let is_note = |note| {
                is_string(&note) || tuple(note).is_some_and(|n| n.operands.iter().all(is_string))
            };
            (
                is_tuple && !operands.is_empty() && all(&is_note),
                "one or more strings or tuples of strings",
            )
        }
        MdKind::CALLEE_TYPE => (
            all(&|ty| match tuple(ty).map(|ty| ty.operands) {
                Some(&[offset, Md::String(name)]) => {
                    context.md_int(offset).is_some_and(|offset| offset.is_zero())
                        && context[name].ends_with(b".generalized")
                }
                _ => false,
            }),
            "only function types, each an offset of 0 and a name that ends in `.generalized`",
        ),
        MdKind::CAPTURES => {
            let is_part = |part| {
                Capture::WORDS
                    .iter()
                    .any(|(word, _)| context.md_string(part) == Some(word.as_bytes()))
            };
            (
                !operands.is_empty() && all(&is_part),
                "one or more of `address`, `address_is_null`, `provenance` and `read_provenance`",
            )
        }
        MdKind::MMRA => {
            let is_tag = |tag| {
                matches!(tuple(tag).map(|tag| tag.operands), Some([Md::String(_), Md::String(_)]))
            };
            (
                is_tag(Md::Node(node)) || (is_tuple && all(&is_tag)),
                "a pair of strings, or only such pairs",
            )
        }
        _ => return None,
    })
}

/// Checks the node of an `!alias.scope` or `!noalias`.
pub(crate) fn check_scope_list(scope: &Scope, list: NodeId) -> Check {
    let is_identified = |node, first| matches!(first, Md::String(_)) || first == Md::Node(node);
    for &member in scope.operands(list) {
        let Md::Node(member) = member else {
            fail!(scope, "alias-scope", "a list of alias scopes must hold only nodes");
        };
        let domain = match *scope.operands(member) {
            [first, Md::Node(domain)] | [first, Md::Node(domain), Md::String(_)]
                if is_identified(member, first) =>
            {
                domain
            }
            _ => fail!(scope, "alias-scope",
                "an alias scope holds itself or a name, then its domain, then at most a description";
                related(Place::Node(member), "the scope")),
        };
        ensure!(scope,
            matches!(*scope.operands(domain), [first] | [first, Md::String(_)] if is_identified(domain, first)),
            "alias-scope", "an alias domain holds itself or a name, then at most a description";
            related(Place::Node(domain), "the domain"));
    }
    Ok(())
}

pub(super) fn check_call_stack(scope: &Scope, stack: NodeId) -> Check {
    let frames = scope.operands(stack);
    ensure!(scope, !frames.is_empty() && are_integers(scope, frames), "call-stack",
        "a call stack must hold one or more integers, a hash for each frame";
        related(Place::Node(stack), "the stack"));
    Ok(())
}

pub(super) fn check_memory_profile(scope: &Scope, profile: NodeId) -> Check {
    let contexts = scope.operands(profile);
    ensure!(
        scope,
        !contexts.is_empty(),
        "memprof",
        "`!memprof` needs at least one allocation context"
    );
    let is_size = |size: &Md| {
        size.as_node()
            .map(|size| scope.operands(size))
            .is_some_and(|pair| pair.len() == 2 && are_integers(scope, pair))
    };
    for context in contexts {
        let operands = context.as_node().map_or(&[][..], |node| scope.operands(node));
        if let [Md::Node(stack), ..] = *operands {
            check_call_stack(scope, stack)?;
        }
        ensure!(scope, matches!(operands, [Md::Node(_), Md::String(_), sizes @ ..] if sizes.iter().all(is_size)),
            "memprof", "an allocation context holds a call stack, a string, and then only pairs of integers";
            related(Place::Node(context.as_node().unwrap_or(profile)), "the context"));
    }
    Ok(())
}

pub(super) fn are_integers(scope: &Scope, operands: &[Md]) -> bool {
    operands.iter().all(|&operand| scope.context.md_int(operand).is_some())
}
