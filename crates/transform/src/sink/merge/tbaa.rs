//! One `!tbaa` tag for two accesses, with the result of LLVM's `getMostGenericTBAA`.
//!
//! Types come in two formats. In the old one a type is `!{name, (member, offset)…}`, and a scalar's
//! one member is its parent. In the new one it is `!{parent, size, name, (member, offset, size)…}`.

use foldhash::HashSet;
use irlens_ir::{Context, Md, NodeId, TypeId};

/// `!{base, access, offset, …}`: an access of one type, at an offset within another.
#[derive(Clone, Copy)]
struct Tag {
    node: NodeId,
    base: NodeId,
    access: NodeId,
    offset: u64,
}

/// What one access is to another.
enum Nesting {
    /// It is the same member, named from further out, or one of the two takes the whole object.
    SameMember,
    /// It is elsewhere in the same object, or may be anywhere in it.
    SameObject,
}

/// The most specific tag that describes both accesses.
pub(super) fn common_tag(context: &mut Context, nodes: [NodeId; 2]) -> Option<NodeId> {
    if nodes[0] == nodes[1] {
        return Some(nodes[0]);
    }
    let types = Types(context);
    let (a, b) = (types.tag(nodes[0])?, types.tag(nodes[1])?);
    let common = types.common_ancestor(a.access, b.access)?;
    let nested = [(a, b), (b, a)]
        .into_iter()
        .find_map(|(outer, inner)| Some((types.nesting(outer, inner, common)?, inner)));
    if let Some((Nesting::SameMember, inner)) = nested {
        return Some(inner.node);
    }
    // The root says nothing.
    types.parent(common)?;
    let numbers: &[i64] = if types.is_new(common) { &[0, -1] } else { &[0] };
    let mut operands = vec![Md::Node(common); 2];
    operands.extend(numbers.iter().map(|&number| Md::Const(context.int(TypeId::I64, number))));
    Some(context.metadata.tuple(&operands))
}

#[derive(Clone, Copy)]
struct Types<'a>(&'a Context);

impl<'a> Types<'a> {
    fn operands(self, node: NodeId) -> &'a [Md] {
        self.0.metadata.node(node).elements()
    }

    fn number(self, operand: Option<&Md>) -> u64 {
        operand.and_then(|&operand| self.0.md_int(operand)?.to_u64()).unwrap_or(0)
    }

    fn tag(self, node: NodeId) -> Option<Tag> {
        let [Md::Node(base), Md::Node(access), ref rest @ ..] = *self.operands(node) else {
            return None;
        };
        Some(Tag { node, base, access, offset: self.number(rest.first()) })
    }

    fn is_new(self, ty: NodeId) -> bool {
        matches!(self.operands(ty), [Md::Node(_), _, _, ..])
    }

    fn parent(self, ty: NodeId) -> Option<NodeId> {
        self.operands(ty).get(usize::from(!self.is_new(ty)))?.as_node()
    }

    /// Each member's type and offset.
    fn members(self, ty: NodeId) -> impl Iterator<Item = (NodeId, u64)> {
        let (header, width) = if self.is_new(ty) { (3, 3) } else { (1, 2) };
        let members = self.operands(ty).get(header..).unwrap_or_default().chunks(width);
        members.filter_map(move |member| Some((member[0].as_node()?, self.number(member.get(1)))))
    }

    fn common_ancestor(self, a: NodeId, b: NodeId) -> Option<NodeId> {
        // The verifier does not follow every type to its root, so a cycle may have come this far.
        let ancestors = |ty| {
            let mut seen = HashSet::default();
            let chain = std::iter::successors(Some(ty), move |&ty| self.parent(ty));
            chain.take_while(move |&ty| seen.insert(ty))
        };
        let of_a: HashSet<_> = ancestors(a).collect();
        ancestors(b).find(|ty| of_a.contains(ty))
    }

    /// How `inner` lies within the object of `outer`, if it does.
    fn nesting(self, outer: Tag, inner: Tag, common: NodeId) -> Option<Nesting> {
        if outer.access == outer.base && outer.access == common {
            return Some(Nesting::SameObject);
        }
        let is_new = self.is_new(outer.access);
        let (mut ty, mut offset) = (outer.base, outer.offset);
        let mut seen = HashSet::default();
        while seen.insert(ty) {
            if ty == inner.base {
                let is_whole = ty == outer.access || inner.base == inner.access;
                let is_same = is_whole || offset == inner.offset;
                return Some(if is_same { Nesting::SameMember } else { Nesting::SameObject });
            }
            if is_new && ty == outer.access {
                return self.contains(ty, inner.base).then_some(Nesting::SameObject);
            }
            let (member, start) =
                self.members(ty).take_while(|member| member.1 <= offset).last()?;
            (ty, offset) = (member, offset - start);
        }
        None
    }

    fn contains(self, outer: NodeId, inner: NodeId) -> bool {
        let mut seen = HashSet::default();
        let mut stack = vec![outer];
        while let Some(ty) = stack.pop() {
            stack.extend(self.members(ty).map(|(member, _)| member).filter(|&ty| seen.insert(ty)));
        }
        seen.contains(&inner)
    }
}
