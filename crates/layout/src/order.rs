//! Decides what is left of what.
//!
//! The links to one target that skip a row share a trunk: one vertical line beside the rows in
//! between. Units and trunks are the items of the drawing. Each hangs from an item in the row above
//! it, in the order of that item's ports, and the preorder of this forest orders every row at once.
//! So no work is spent on a trunk in the rows that it merely passes.

use crate::layers::Layers;
use crate::lists::{Few, sort_by_key};
use crate::region::{Destination, Region};

/// A unit or a trunk. The units come first, under their own indices.
pub(crate) struct Item {
    pub first_row: usize,
    pub last_row: usize,
    pub width: i32,
    /// Where its centre line is, from its left side.
    pub axis: i32,
    pub is_trunk: bool,
    /// The links by which it could hang from the row above, from left to right.
    pub hangers: Few<usize>,
    /// A trunk that ends above it, to hang from if it has no hangers.
    feeder: Option<usize>,
}

/// The links to one target that run in one direction.
pub(crate) struct Bundle {
    pub links: Few<usize>,
    pub to: Destination,
    /// The side on which it runs up, if its links are back edges.
    pub side: Option<Side>,
    /// The item that carries it past the rows between its sources and its target.
    pub trunk: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Side {
    Left,
    Right,
}

pub(crate) struct Order {
    pub items: Vec<Item>,
    pub bundles: Vec<Bundle>,
    /// All items, each before those to its right.
    pub sequence: Vec<usize>,
    /// Each item's place in `sequence`.
    pub rank: Vec<usize>,
    /// What each item hangs from.
    pub parent: Vec<Option<usize>>,
}

impl Order {
    pub fn new(region: &Region, layers: &Layers) -> Self {
        let units = region.units.iter().zip(&layers.row);
        let mut items: Vec<_> = units
            .map(|(unit, &row)| Item {
                width: unit.size.width,
                axis: unit.axis,
                is_trunk: false,
                ..Item::trunk(row, row)
            })
            .collect();
        let mut bundles = bundle(region, layers);
        for bundle in &mut bundles {
            add_trunk(region, layers, bundle, &mut items);
        }

        let roots = roots(region, layers);
        let (parent, children) = hang(region, layers, &roots, &mut items);
        let at_side = |side| {
            let bundles = bundles.iter().filter(|bundle| bundle.side == Some(side));
            let mut trunks: Vec<_> = bundles.filter_map(|bundle| bundle.trunk).collect();
            sort_by_key(&mut trunks, &|it| (items[it].last_row - items[it].first_row) as i64);
            trunks
        };
        let mut sequence: Vec<_> = at_side(Side::Left).into_iter().rev().collect();
        let mut stack = roots;
        stack.retain(|&unit| parent[unit].is_none());
        stack.reverse();
        while let Some(item) = stack.pop() {
            sequence.push(item);
            stack.extend(children[item].iter().rev());
        }
        sequence.extend(at_side(Side::Right));

        let mut rank = vec![0; items.len()];
        for (place, &item) in sequence.iter().enumerate() {
            rank[item] = place;
        }
        Self { items, bundles, sequence, rank, parent }
    }
}

impl Item {
    fn trunk(first_row: usize, last_row: usize) -> Self {
        Self {
            first_row,
            last_row,
            width: 0,
            axis: 0,
            is_trunk: true,
            hangers: Few::new(),
            feeder: None,
        }
    }
}

fn bundle(region: &Region, layers: &Layers) -> Vec<Bundle> {
    let key = |link: usize| 2 * region.links[link].target as i64 + i64::from(layers.is_back[link]);
    let mut by_target: Vec<_> = (0..region.links.len()).collect();
    sort_by_key(&mut by_target, &key);
    let bundles = by_target.chunk_by(|&a, &b| key(a) == key(b)).map(|links| Bundle {
        to: region.links[links[0]].to,
        side: layers.is_back[links[0]].then(|| back_edge_side(region, layers, links)),
        trunk: None,
        links: Few::from_slice(links),
    });
    bundles.collect()
}

/// The side that the lowest latch can reach without crossing its own other edges.
fn back_edge_side(region: &Region, layers: &Layers, links: &[usize]) -> Side {
    let source = |link: usize| region.links[link].from;
    let lowest = links.iter().copied().max_by_key(|&link| layers.row[source(link)]);
    let leftmost = lowest.map(|link| layers.outgoing[source(link)][0]);
    if leftmost.is_some_and(|link| layers.is_back[link]) { Side::Left } else { Side::Right }
}

/// Gives `bundle` a trunk if it needs one, and notes where the trunk and the target can hang.
fn add_trunk(region: &Region, layers: &Layers, bundle: &mut Bundle, items: &mut Vec<Item>) {
    let row_of = |link: usize| layers.row[region.links[link].from];
    let from_row = |row| bundle.links.iter().copied().filter(move |&link| row_of(link) == row);
    let rows = bundle.links.iter().map(|&link| row_of(link));
    let (top, lowest) = rows.fold((usize::MAX, 0), |(top, low), row| (top.min(row), low.max(row)));
    let end = match bundle.to {
        Destination::Unit { unit, .. } if bundle.side.is_some() => {
            bundle.trunk = Some(items.len());
            return items.push(Item::trunk(layers.row[unit], lowest));
        }
        Destination::Unit { unit, .. } => {
            let row_above = layers.row[unit] - 1;
            items[unit].hangers.extend(from_row(row_above));
            row_above
        }
        Destination::Outside => layers.bottom,
    };
    if top < end {
        bundle.trunk = Some(items.len());
        if let Some(unit) = bundle.to.unit() {
            items[unit].feeder = bundle.trunk;
        }
        items.push(Item { hangers: from_row(top).collect(), ..Item::trunk(top + 1, end) });
    }
}

/// All units, in the order that those with nothing above them get.
fn roots(region: &Region, layers: &Layers) -> Vec<usize> {
    let mut units: Vec<_> = region.header_first().collect();
    // A gate stands for the unit that it leads to.
    sort_by_key(&mut units, &|unit| {
        let mut targets = layers.outgoing[unit].iter().map(|&link| region.links[link].to.unit());
        let leads_to_header = region.units[unit].is_gate && targets.any(|to| to == region.header);
        i64::from(!(leads_to_header || Some(unit) == region.header))
    });
    units
}

/// Hangs each item by the middle one of its hangers, going down row by row.
/// Returns each item's parent, and its children from left to right.
fn hang(
    region: &Region,
    layers: &Layers,
    roots: &[usize],
    items: &mut [Item],
) -> (Vec<Option<usize>>, Vec<Few<usize>>) {
    let mut parent = vec![None; items.len()];
    let mut children = vec![Few::new(); items.len()];
    // Each row's units, from left to right but for those without hangers.
    let mut rows = vec![Few::new(); layers.bottom + 1];
    for &unit in roots.iter().filter(|&&unit| items[unit].hangers.is_empty()) {
        rows[layers.row[unit]].push(unit);
        if let Some(trunk) = items[unit].feeder {
            parent[unit] = Some(trunk);
            children[trunk].push(unit);
        }
    }
    let mut hung_by = vec![None; region.links.len()];
    for (index, item) in items.iter_mut().enumerate() {
        for link in item.hangers.drain(..) {
            hung_by[link] = Some(index);
        }
    }

    let mut hangers = Vec::new();
    for row in 0..layers.bottom {
        let links = rows[row].iter().flat_map(|&unit| &layers.outgoing[unit]);
        hangers.extend(links.filter_map(|&link| Some((link, hung_by[link]?))));
        for &(link, item) in &hangers {
            items[item].hangers.push(link);
        }
        let mut below = Few::new();
        for (link, item) in hangers.drain(..) {
            if link == items[item].hangers[(items[item].hangers.len() - 1) / 2] {
                let from = region.links[link].from;
                parent[item] = Some(from);
                children[from].push(item);
                below.extend((!items[item].is_trunk).then_some(item));
            }
        }
        rows[row + 1].insert_from_slice(0, &below);
    }
    (parent, children)
}
