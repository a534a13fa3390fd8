//! The attachments of two instructions as one, after LLVM 22's `combineMetadata` for an
//! instruction that moves.

use foldhash::HashSet;
use irlens_ir::{
    ApInt, Attachment, AttachmentsId, Capture, ConstKind, Context, Md, MdKind, Metadata, NodeId,
};

use super::{ranges, tbaa};

/// What merging needs to know of one of the two instructions.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub(super) attachments: AttachmentsId,
    pub(super) touches_memory: bool,
    pub(super) is_direct_call: bool,
}

/// The attachments of the survivor, which is the first of `sites`.
pub(super) fn merge(context: &mut Context, sites: [Site; 2]) -> AttachmentsId {
    let all = sites.iter().flat_map(|site| context.metadata.attachments(site.attachments));
    let kinds = without_repeats(all.map(|attachment| attachment.kind));
    let merged = |kind| Some(Attachment { kind, node: merge_kind(context, kind, sites)? });
    let mut merged = kinds.into_iter().filter_map(merged).collect();
    context.metadata.attachment_list(&mut merged)
}

fn merge_kind(context: &mut Context, kind: MdKind, sites: [Site; 2]) -> Option<NodeId> {
    let [ours, theirs] = sites.map(|site| context.metadata.attached(site.attachments, kind));
    match (kind, ours, theirs) {
        (MdKind::ASSIGN_ID | MdKind::PRESERVE_ACCESS_INDEX, ..) => ours,
        (MdKind::INVARIANT_GROUP, ..) => theirs.or(ours),
        (MdKind::MEMPROF | MdKind::CALLSITE, ..) => ours.or(theirs),
        (MdKind::PROF, None, only) | (MdKind::PROF, only, None) => only,
        (MdKind::MMRA, ..) => {
            let tags = [theirs, ours].map(|node| mmra_tags(&context.metadata, node));
            Some(context.metadata.tuple(&tags.concat()))
        }
        // What does not touch memory is parallel to everything.
        (MdKind::ACCESS_GROUP, Some(_), _) if !sites.iter().all(|site| site.touches_memory) => {
            let mut groups = [ours, theirs].into_iter().zip(sites);
            groups.find(|(_, site)| site.touches_memory)?.0
        }
        (MdKind::PROF, Some(ours), Some(theirs)) if sites[0].is_direct_call => {
            summed_call_counts(context, [ours, theirs])
        }
        (_, Some(ours), Some(theirs)) => merge_nodes(context, kind, ours, theirs),
        _ => None,
    }
}

/// The kinds that need both to have them. One that is not named here is dropped, even if equal.
fn merge_nodes(
    context: &mut Context,
    kind: MdKind,
    ours: NodeId,
    theirs: NodeId,
) -> Option<NodeId> {
    let metadata = &mut context.metadata;
    match kind {
        MdKind::NONNULL
        | MdKind::NOUNDEF
        | MdKind::INVARIANT_LOAD
        | MdKind::NONTEMPORAL
        | MdKind::NOSANITIZE => Some(theirs),
        MdKind::ALLOC_TOKEN => (ours == theirs).then_some(ours),
        MdKind::TBAA => tbaa::common_tag(context, [theirs, ours]),
        MdKind::RANGE => ranges::union(context, [theirs, ours]),
        MdKind::NOALIAS_ADDRSPACE => ranges::intersection(context, [theirs, ours]),
        MdKind::ALIGN
        | MdKind::DEREFERENCEABLE
        | MdKind::DEREFERENCEABLE_OR_NULL
        | MdKind::FPMATH => {
            Some(if magnitude(context, theirs) < magnitude(context, ours) { theirs } else { ours })
        }
        MdKind::NOALIAS | MdKind::PARALLEL_LOOP_ACCESS => {
            let shared = shared(elements(metadata, theirs), elements(metadata, ours));
            Some(list(metadata, &shared))
        }
        MdKind::ALIAS_SCOPE => scopes_of_shared_domains(metadata, [ours, theirs]),
        MdKind::ACCESS_GROUP => shared_access_groups(metadata, [ours, theirs]),
        MdKind::CALLEE_TYPE => {
            let both = [ours, theirs].map(|node| elements(metadata, node)).concat();
            Some(metadata.tuple(&without_repeats(both)))
        }
        MdKind::CAPTURES => either_capture(context, [ours, theirs]),
        _ => None,
    }
}

fn elements(metadata: &Metadata, node: NodeId) -> &[Md] {
    metadata.node(node).elements()
}

fn without_repeats<T: Copy + Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::default();
    items.into_iter().filter(|&item| seen.insert(item)).collect()
}

/// What is in both, in the order of `a`.
fn shared(a: &[Md], b: &[Md]) -> Vec<Md> {
    let b: HashSet<_> = b.iter().collect();
    without_repeats(a.iter().filter(|item| b.contains(item)).copied())
}

/// A tuple of `items`. A node that lists itself first is found again this way too.
fn list(metadata: &mut Metadata, items: &[Md]) -> NodeId {
    let first = items.first().and_then(|first| first.as_node());
    first.filter(|&node| elements(metadata, node) == items).unwrap_or_else(|| metadata.tuple(items))
}

/// The number in a node of one. Positive floats sort as their bits do.
fn magnitude(context: &Context, node: NodeId) -> Option<u64> {
    match &context[elements(&context.metadata, node).first()?.as_const()?].kind {
        ConstKind::Int(bits) | ConstKind::Float(bits) => bits.to_u64(),
        _ => None,
    }
}

fn summed_call_counts(context: &mut Context, nodes: [NodeId; 2]) -> Option<NodeId> {
    let count = |node| {
        let (&name, rest) = elements(&context.metadata, node).split_first()?;
        context.md_string(name).filter(|&name| name == b"branch_weights")?;
        Some((name, rest.iter().find_map(|&weight| context.md_int(weight))?.to_u64()?))
    };
    let ((name, a), (_, b)) = (count(nodes[0])?, count(nodes[1])?);
    let sum = context.ap_int(ApInt::from_u64(64, a.saturating_add(b)));
    Some(context.metadata.tuple(&[name, Md::Const(sum)]))
}

/// A domain says something of the merged access only if it did of both.
fn scopes_of_shared_domains(metadata: &mut Metadata, lists: [NodeId; 2]) -> Option<NodeId> {
    let domain = |scope: &Md| elements(metadata, scope.as_node()?).get(1)?.as_node();
    let lists = lists.map(|list| elements(metadata, list));
    let domains = lists.map(|scopes| scopes.iter().filter_map(domain).collect::<HashSet<_>>());
    let is_shared = |scope: &Md| {
        domain(scope).is_some_and(|domain| domains.iter().all(|set| set.contains(&domain)))
    };
    let scopes = without_repeats(lists.concat().into_iter().filter(is_shared));
    (!scopes.is_empty()).then(|| list(metadata, &scopes))
}

/// An attachment is one access group, which is an empty node, or a list of them.
fn shared_access_groups(metadata: &mut Metadata, nodes: [NodeId; 2]) -> Option<NodeId> {
    if nodes[0] == nodes[1] {
        return Some(nodes[0]);
    }
    let [a, b] = nodes.map(|node| match elements(metadata, node) {
        [] => vec![Md::Node(node)],
        groups => groups.to_vec(),
    });
    match shared(&a, &b)[..] {
        [] => None,
        [group] => group.as_node(),
        ref groups => Some(metadata.tuple(groups)),
    }
}

/// `None` if together they capture everything, which is what no attachment says.
fn either_capture(context: &mut Context, nodes: [NodeId; 2]) -> Option<NodeId> {
    let words = nodes.iter().flat_map(|&node| elements(&context.metadata, node));
    let bits = |&word: &Md| {
        let word = context.md_string(word)?;
        Some(Capture::WORDS.iter().find(|(name, _)| name.as_bytes() == word)?.1)
    };
    let mut left = words.filter_map(bits).fold(0, |all, bits| all | bits);
    if Capture::WORDS.iter().all(|(_, bits)| left & bits == *bits) {
        return None;
    }
    let mut words = Vec::new();
    for (word, bits) in Capture::WORDS {
        if left & bits == bits {
            left &= !bits;
            words.push(Md::String(context.symbols.intern(word.as_bytes())));
        }
    }
    Some(context.metadata.tuple(&words))
}

/// Whether two instructions have the same set of `!mmra` tags.
pub fn have_same_mmra_tags(context: &Context, lists: [AttachmentsId; 2]) -> bool {
    let metadata = &context.metadata;
    let [a, b] = lists.map(|list| metadata.attached(list, MdKind::MMRA));
    a == b || {
        let [a, b] = [a, b].map(|node| mmra_tags(metadata, node));
        a.len() == b.len() && shared(&a, &b).len() == a.len()
    }
}

/// An attachment is one tag, which is a pair of strings, or a list of them.
fn mmra_tags(metadata: &Metadata, node: Option<NodeId>) -> Vec<Md> {
    node.map_or_else(Vec::new, |node| match elements(metadata, node) {
        [Md::String(_), ..] => vec![Md::Node(node)],
        tags => without_repeats(tags.iter().copied()),
    })
}
