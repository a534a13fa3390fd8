//! One source position for two instructions, with the result of LLVM's
//! `DILocation::getMergedLocation`.
//!
//! A position is a stack of *frames*, one for each call that was inlined on the way to it. The
//! result keeps the frames that both share, and then merges further ones while they are in one
//! function. Lines or columns that differ become 0, in the innermost scope that holds both.

use foldhash::{HashMap, HashSet};
use irlens_ir::{Field, Md, Metadata, NodeId, NodeKind};

/// Hands out numbers for the atom groups of key instructions, above all that the module uses.
#[derive(Default)]
pub(super) struct AtomGroups {
    highest: Option<u64>,
}

impl AtomGroups {
    fn fresh(&mut self, metadata: &Metadata) -> u64 {
        let in_use = || metadata.ids().map(|id| metadata.node(id).int(Field::AtomGroup)).max();
        *self.highest.insert(self.highest.or_else(in_use).unwrap_or(0).saturating_add(1))
    }
}

/// A `DILocation`, taken apart.
#[derive(Clone, Copy)]
struct Frame {
    point: Point,
    scope: NodeId,
    inlined_at: Option<NodeId>,
    is_implicit: bool,
    /// Its group and rank, which are 0 unless it is a key instruction's.
    atom: (u64, u64),
}

/// A line and a column.
type Point = (u64, u64);

pub(super) fn merge(
    metadata: &mut Metadata,
    atoms: &mut AtomGroups,
    ids: [NodeId; 2],
) -> Option<NodeId> {
    if ids[0] == ids[1] {
        return Some(ids[0]);
    }
    let [ours, theirs] = ids.map(|id| frames(metadata, id));
    let (innermost, other_innermost) = (ours.first()?.1, theirs.first()?.1);
    let instance = |frame: &Frame| (subprogram(metadata, frame.scope), frame.inlined_at);
    let depths: HashMap<_, _> = ours.iter().map(|(_, frame)| instance(frame)).zip(0..).collect();
    let shared = |(depth, (_, frame)): (usize, _)| Some((*depths.get(&instance(&frame))?, depth));
    let Some((our_depth, their_depth)) = theirs.iter().copied().enumerate().find_map(shared) else {
        return Some(Frame::at((0, 0), innermost.scope).intern(metadata));
    };

    let mut merged: Option<NodeId> = ours[our_depth].1.inlined_at;
    let inwards = ours[..=our_depth].iter().rev().zip(theirs[..=their_depth].iter().rev());
    for (&(our_id, a), &(their_id, b)) in inwards {
        if subprogram(metadata, a.scope) != subprogram(metadata, b.scope) {
            break;
        }
        let mut frame = if our_id == their_id { a } else { merge_frames(metadata, a, b)? };
        // A group is numbered within one inlined instance, so it cannot be carried to another.
        let stays = innermost.inlined_at == merged && other_innermost.inlined_at == merged;
        if our_id != their_id && frame.atom.0 != 0 && !stays {
            frame.atom = (atoms.fresh(metadata), 1);
        }
        merged = Some(Frame { inlined_at: merged, ..frame }.intern(metadata));
    }
    merged
}

/// Two frames of one function as one.
fn merge_frames(metadata: &mut Metadata, a: Frame, b: Frame) -> Option<Frame> {
    let around_a: HashSet<_> = scopes(metadata, a.scope).collect();
    let mut scope = scopes(metadata, b.scope).find(|scope| around_a.contains(scope))?;
    let is_one_file = |metadata: &Metadata, scope| {
        [a.scope, b.scope].iter().all(|&own| file(metadata, own) == file(metadata, scope))
    };
    if !is_one_file(metadata, scope) {
        let (included, point) = common_text(metadata, a, b)?;
        if included != scope && metadata.node(included).kind != NodeKind::Subprogram {
            scope = with_parent(metadata, included, scope);
        } else {
            scope = included;
        }
        if !is_one_file(metadata, scope) {
            return Some(Frame::at(point, scope));
        }
    }
    let is_implicit = a.is_implicit && b.is_implicit;
    if a.point.0 != b.point.0 {
        return Some(Frame { is_implicit, ..Frame::at((0, 0), scope) });
    }
    let column = if a.point.1 == b.point.1 { a.point.1 } else { 0 };
    // The lowest rank wins, then the lowest group. A 0 is none, and so counts as the highest.
    let priority = |&(group, rank): &(u64, u64)| (rank.wrapping_sub(1), group.wrapping_sub(1));
    let atom = std::cmp::min_by_key(a.atom, b.atom, priority);
    let atom = if a.atom.0 == 0 && b.atom.0 == 0 { (0, 0) } else { atom };
    Some(Frame { is_implicit, atom, ..Frame::at((a.point.0, column), scope) })
}

/// The innermost place in any file that scopes of both frames start at, and such a scope. Text that
/// is included twice has two scopes at one place.
fn common_text(metadata: &Metadata, a: Frame, b: Frame) -> Option<(NodeId, Point)> {
    let starts = |frame: Frame| {
        scopes(metadata, frame.scope).scan(frame.point, |point, scope| {
            let node = metadata.node(scope);
            if node.kind != NodeKind::LexicalBlockFile {
                *point = (node.int(Field::Line), node.int(Field::Column));
            }
            Some(((file(metadata, scope), *point), scope))
        })
    };
    let mut of_a = HashMap::<_, Vec<_>>::default();
    starts(a).for_each(|(start, scope)| of_a.entry(start).or_default().push(scope));
    starts(b).find_map(|(start, scope)| {
        let there = of_a.get(&start)?;
        Some((if there.contains(&scope) { scope } else { there[0] }, start.1))
    })
}

fn with_parent(metadata: &mut Metadata, block: NodeId, parent: NodeId) -> NodeId {
    let node = metadata.node(block);
    let (kind, mut operands) = (node.kind, node.operands.to_vec());
    operands[kind.position(Field::Scope).expect("a lexical block has a scope")] = Md::Node(parent);
    metadata.intern(kind, &operands)
}

fn file(metadata: &Metadata, scope: NodeId) -> Md {
    metadata.node(scope).get(Field::File)
}

/// `scope` and those around it, out to its function. The bound is for scopes that hold themselves.
fn scopes(metadata: &Metadata, scope: NodeId) -> impl Iterator<Item = NodeId> {
    let parent = |&scope: &NodeId| {
        let node = metadata.node(scope);
        node.get(Field::Scope).as_node().filter(|_| node.kind != NodeKind::Subprogram)
    };
    std::iter::successors(Some(scope), parent).take(metadata.ids().len())
}

fn subprogram(metadata: &Metadata, scope: NodeId) -> Option<NodeId> {
    scopes(metadata, scope).last()
}

/// The frames of a position, innermost first.
fn frames(metadata: &Metadata, id: NodeId) -> Vec<(NodeId, Frame)> {
    let read = |id| Some((id, Frame::read(metadata, id)?));
    let outer = |(_, frame): &(NodeId, Frame)| read(frame.inlined_at?);
    std::iter::successors(read(id), outer).take(metadata.ids().len()).collect()
}

impl Frame {
    fn at(point: Point, scope: NodeId) -> Self {
        Self { point, scope, inlined_at: None, is_implicit: false, atom: (0, 0) }
    }

    fn read(metadata: &Metadata, id: NodeId) -> Option<Self> {
        let node = metadata.node(id);
        Some(Self {
            point: (node.int(Field::Line), node.int(Field::Column)),
            scope: node.get(Field::Scope).as_node()?,
            inlined_at: node.get(Field::InlinedAt).as_node(),
            is_implicit: node.int(Field::IsImplicitCode) != 0,
            atom: (node.int(Field::AtomGroup), node.int(Field::AtomRank)),
        })
    }

    fn intern(self, metadata: &mut Metadata) -> NodeId {
        let fields = [
            (Field::Line, metadata.number(self.point.0)),
            (Field::Column, metadata.number(self.point.1)),
            (Field::Scope, Md::Node(self.scope)),
            (Field::InlinedAt, self.inlined_at.map_or(Md::Null, Md::Node)),
            (Field::IsImplicitCode, Md::Int(self.is_implicit.into())),
            (Field::AtomGroup, metadata.number(self.atom.0)),
            (Field::AtomRank, metadata.number(self.atom.1)),
        ];
        metadata.with_fields(NodeKind::Location, &fields)
    }
}
