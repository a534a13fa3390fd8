//! Ranges of integers in attributes and metadata, for two instructions at once.

use irlens_analysis::ranges::Range;
use irlens_ir::{ApInt, ConstId, Context, Md, NodeId};

/// The half-open bounds of a range that may wrap.
type Bounds = [ConstId; 2];

fn int(context: &Context, bound: ConstId) -> &ApInt {
    context[bound].as_int().expect("a range has integer bounds")
}

fn range(context: &Context, bounds: Bounds) -> Range {
    let [lower, upper] = bounds.map(|bound| int(context, bound).clone());
    Range::of_attribute(lower, upper)
}

/// The smallest range that holds both; `None` if that is every number.
pub(super) fn hull(context: &mut Context, a: Bounds, b: Bounds) -> Option<Bounds> {
    match range(context, a).union(&range(context, b)) {
        hull if hull.is_empty() => Some(a),
        hull => Some(hull.bounds()?.map(|bound| context.ap_int(bound.clone()))),
    }
}

fn touch(context: &Context, a: Bounds, b: Bounds) -> bool {
    range(context, a).meets(&range(context, b))
}

fn read(context: &Context, node: NodeId) -> Vec<Bounds> {
    let pairs = context.metadata.node(node).elements().chunks_exact(2);
    pairs.filter_map(|pair| Some([pair[0].as_const()?, pair[1].as_const()?])).collect()
}

fn write(context: &mut Context, ranges: &[Bounds]) -> NodeId {
    let bounds: Vec<_> = ranges.as_flattened().iter().map(|&bound| Md::Const(bound)).collect();
    context.metadata.tuple(&bounds)
}

/// The `!range` that allows what either allows; `None` if that is every number.
pub(super) fn union(context: &mut Context, nodes: [NodeId; 2]) -> Option<NodeId> {
    if nodes[0] == nodes[1] {
        return Some(nodes[0]);
    }
    let mut all = nodes.map(|node| read(context, node)).concat();
    all.sort_by_key(|&[lower, _]| int(context, lower).to_signed());
    let mut merged: Vec<Bounds> = Vec::new();
    for range in all {
        match merged.last_mut() {
            Some(last) if touch(context, *last, range) => *last = hull(context, *last, range)?,
            _ => merged.push(range),
        }
    }
    // The last range may wrap round into the first ones.
    while let [first, .., last] = &mut merged[..]
        && touch(context, *last, *first)
    {
        *last = hull(context, *last, *first)?;
        merged.remove(0);
    }
    Some(write(context, &merged))
}

/// The `!noalias.addrspace` that excludes what both exclude; `None` if that is nothing.
pub(super) fn intersection(context: &mut Context, nodes: [NodeId; 2]) -> Option<NodeId> {
    if nodes[0] == nodes[1] {
        return Some(nodes[0]);
    }
    let [a, b] = nodes.map(|node| read(context, node));
    let value = |&bound: &ConstId| int(context, bound).to_signed();
    let mut shared = Vec::new();
    let (mut a, mut b) = (&a[..], &b[..]);
    while let ([x, rest_a @ ..], [y, rest_b @ ..]) = (a, b) {
        let overlap =
            [std::cmp::max_by_key(x[0], y[0], value), std::cmp::min_by_key(x[1], y[1], value)];
        if value(&overlap[0]) < value(&overlap[1]) {
            shared.push(overlap);
        }
        (a, b) = if overlap[1] == x[1] { (rest_a, b) } else { (a, rest_b) };
    }
    (!shared.is_empty()).then(|| write(context, &shared))
}
