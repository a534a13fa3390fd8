//! The attributes of two calls as one, after LLVM's `AttributeList::intersectWith`.

use irlens_ir::{AttrKind, AttrList, AttrListId, AttrSetId, Attribute, Context, Intersection};

use super::ranges;

/// Where on a call an attribute stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttrPosition {
    /// On the call itself.
    Function,
    /// On its result.
    Result,
    /// On an argument.
    Argument(usize),
}

impl AttrPosition {
    /// Whether `list` has an attribute here with the keyword or key of `like`.
    pub(in crate::sink) fn has(self, context: &Context, list: AttrListId, like: Attribute) -> bool {
        counterpart(context, self.get(&context[list]), like).is_some()
    }

    /// `list` without that attribute.
    pub(in crate::sink) fn without(
        self,
        context: &mut Context,
        list: AttrListId,
        like: Attribute,
    ) -> AttrListId {
        let mut list = context[list].clone();
        let mut kept = context[self.get(&list)].to_vec();
        kept.retain(|attr| attr.cmp_key(like, &context.symbols).is_ne());
        self.set(&mut list, context.attr_set(&kept));
        context.attributes.list(list)
    }

    /// The attributes that `list` has here.
    fn get(self, list: &AttrList) -> AttrSetId {
        match self {
            Self::Function => list.function,
            Self::Result => list.result,
            Self::Argument(index) => list.param(index),
        }
    }

    fn set(self, list: &mut AttrList, set: AttrSetId) {
        match self {
            Self::Function => list.function = set,
            Self::Result => list.result = set,
            Self::Argument(index) => {
                list.params.resize(list.params.len().max(index + 1), AttrSetId::EMPTY);
                list.params[index] = set;
            }
        }
    }
}

/// The positions at which two lists differ, with their sets.
fn differences(
    context: &Context,
    lists: [AttrListId; 2],
) -> impl Iterator<Item = (AttrPosition, [AttrSetId; 2])> {
    let lists = lists.map(|list| &context[list]);
    let arguments =
        (0..lists[0].params.len().max(lists[1].params.len())).map(AttrPosition::Argument);
    let positions = [AttrPosition::Function, AttrPosition::Result].into_iter().chain(arguments);
    let sets = positions.map(move |position| (position, lists.map(|list| position.get(list))));
    sets.filter(|(_, [a, b])| a != b)
}

/// The attribute of `set` with the keyword or key of `like`.
fn counterpart(context: &Context, set: AttrSetId, like: Attribute) -> Option<Attribute> {
    let set = &context[set];
    set.binary_search_by(|attr| attr.cmp_key(like, &context.symbols)).ok().map(|at| set[at])
}

/// An attribute that merging may neither drop nor weaken, as each of the two lists has it.
pub fn attribute_conflict(
    context: &Context,
    lists: [AttrListId; 2],
) -> Option<(AttrPosition, [Option<Attribute>; 2])> {
    differences(context, lists).find_map(|(position, sets)| {
        // The alignment of a `byval` argument is that of the copy, and so part of the ABI.
        let is_copied = context.attributes.has(sets[0], AttrKind::ByVal);
        let is_fixed = |attr: &&Attribute| match attr.kind() {
            Some(AttrKind::Alignment) => is_copied,
            kind => kind.is_none_or(|kind| kind.intersection() == Intersection::Preserve),
        };
        let fixed = sets.iter().flat_map(|&set| &context[set]).filter(is_fixed);
        let mut pairs = fixed.map(|&attr| sets.map(|set| counterpart(context, set, attr)));
        Some((position, pairs.find(|[a, b]| a != b)?))
    })
}

/// What holds for both of two calls that have no [`attribute_conflict`].
pub(super) fn merge(context: &mut Context, lists: [AttrListId; 2]) -> AttrListId {
    let mut merged = context[lists[0]].clone();
    for (position, [ours, theirs]) in differences(context, lists).collect::<Vec<_>>() {
        let shared = |attr| {
            let other = counterpart(context, theirs, attr)?;
            Some([attr, other])
        };
        let pairs: Vec<_> = context[ours].iter().copied().filter_map(shared).collect();
        let kept: Vec<_> = pairs.into_iter().filter_map(|pair| weaker(context, pair)).collect();
        position.set(&mut merged, context.attr_set(&kept));
    }
    context.attributes.list(merged)
}

/// What two attributes with one keyword both promise.
fn weaker(context: &mut Context, pair: [Attribute; 2]) -> Option<Attribute> {
    match pair {
        [Attribute::Int(kind, a), Attribute::Int(_, b)] => {
            let value = match kind {
                AttrKind::Memory | AttrKind::Captures => a | b,
                AttrKind::NoFPClass => Some(a & b).filter(|&classes| classes != 0)?,
                _ => a.min(b),
            };
            Some(Attribute::Int(kind, value))
        }
        [Attribute::Range(a, b), Attribute::Range(c, d)] => {
            let [lower, upper] = ranges::hull(context, [a, b], [c, d])?;
            Some(Attribute::Range(lower, upper))
        }
        [same, _] => Some(same),
    }
}
