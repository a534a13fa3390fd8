//! Finds each item's horizontal position.
//!
//! Every unit is aligned with the child that leads furthest down, which makes straight columns. The
//! longest column stays put, and the others move as near to their parents as their neighbours let
//! them. As in Brandes and Köpf's method this is done twice, leaning left and leaning right, and
//! the mean of the two centres a branch over its arms and a join under them.

use std::collections::VecDeque;

use crate::contour::Contour;
use crate::lists::{Few, sort_by_key};
use crate::order::{Order, Side};
use crate::region::{Destination, Region};
use crate::spacing::{BOX_GAP, TRUNK_GAP};

/// The left side of each item, from an arbitrary origin.
pub(crate) fn place(region: &Region, order: &Order) -> Vec<i32> {
    let neighbours = Neighbours::new(order);
    let leaning = |lean| {
        let parents = lean_parents(region, order, &neighbours, lean);
        Columns::new(order, &neighbours, &parents, lean).place()
    };
    let mut axes = leaning(Side::Left);
    if !is_chain(region, order) {
        // Rounding all one way keeps every distance that both placements keep.
        for (left, right) in axes.iter_mut().zip(leaning(Side::Right)) {
            *left = (*left + right).div_euclid(2);
        }
    }
    straighten_trunks(region, order, &neighbours, &mut axes);
    axes.iter().zip(&order.items).map(|(axis, item)| axis - item.axis).collect()
}

/// Whether no two units share a row, as in most loops. There is then no side to lean to.
fn is_chain(region: &Region, order: &Order) -> bool {
    let rows = order.sequence.iter().filter(|&&item| item < region.units.len());
    rows.map(|&unit| order.items[unit].first_row).is_sorted_by(|above, below| above < below)
}

/// For each item, the ones next to it in some row, with the least distance between their axes.
struct Neighbours {
    left: Vec<Few<(usize, i32)>>,
    right: Vec<Few<(usize, i32)>>,
}

impl Neighbours {
    fn new(order: &Order) -> Self {
        let mut left = vec![Few::new(); order.items.len()];
        let mut right = left.clone();
        let mut rightmost = Contour::new();
        for &index in &order.sequence {
            let item = &order.items[index];
            let rows = item.first_row as i64..=item.last_row as i64;
            for before in rightmost.paint(rows, |_| index) {
                let other = &order.items[before];
                let gap = if item.width.min(other.width) == 0 { TRUNK_GAP } else { BOX_GAP };
                let distance = other.width - other.axis + gap + item.axis;
                left[index].push((before, distance));
                right[before].push((index, distance));
            }
        }
        Self { left, right }
    }

    /// The position nearest to `wish` that keeps `items`, which move as one, off their neighbours.
    fn nearest(&self, items: &[usize], wish: i32, axis: impl Fn(usize) -> i32) -> i32 {
        let left = items.iter().flat_map(|&item| &self.left[item]);
        let right = items.iter().flat_map(|&item| &self.right[item]);
        let at = left.fold(wish, |at, &(other, distance)| at.max(axis(other) + distance));
        right.fold(at, |at, &(other, distance)| at.min(axis(other) - distance))
    }
}

/// Each item's parent, where a join takes the predecessor furthest towards `lean` that it can
/// reach without crossing the line from a neighbour to that neighbour's parent.
fn lean_parents(
    region: &Region,
    order: &Order,
    neighbours: &Neighbours,
    lean: Side,
) -> Vec<Option<usize>> {
    let mut parents = order.parent.clone();
    for (join, item) in order.items.iter().enumerate().filter(|(_, item)| !item.is_trunk) {
        // A trunk that passes the row above is its own parent there, and a root has none.
        let rank_above = |&(other, _): &(usize, i32)| {
            let starts_here = order.items[other].first_row == item.first_row;
            order.rank[order.parent[other].filter(|_| starts_here).unwrap_or(other)]
        };
        let first = neighbours.left[join].first().map_or(0, rank_above);
        let last = neighbours.right[join].first().map_or(usize::MAX, rank_above);
        let sources = item.hangers.iter().map(|&link| region.links[link].from);
        let ranks = sources.map(|from| order.rank[from]).filter(|at| (first..=last).contains(at));
        let rank = if lean == Side::Left { ranks.min() } else { ranks.max() };
        parents[join] = rank.map(|rank| order.sequence[rank]);
    }
    parents
}

/// The items, cut into runs that share an axis.
struct Columns<'a> {
    neighbours: &'a Neighbours,
    parents: &'a [Option<usize>],
    /// Each column's items, from the top down.
    members: Vec<Few<usize>>,
    column_of: Vec<usize>,
    /// The first of the columns that hold the most rows of units.
    spine: Option<usize>,
}

impl<'a> Columns<'a> {
    fn new(
        order: &Order,
        neighbours: &'a Neighbours,
        parents: &'a [Option<usize>],
        lean: Side,
    ) -> Self {
        let mut top_down = order.sequence.clone();
        if lean == Side::Left {
            top_down.reverse();
        }
        sort_by_key(&mut top_down, &|item| order.items[item].first_row as i64);

        // On a tie, the child that is met first wins: the one furthest towards `lean`.
        let mut reach: Vec<_> = order.items.iter().map(|item| item.first_row).collect();
        let mut heir = vec![None; order.items.len()];
        for &item in top_down.iter().rev().filter(|&&item| !order.items[item].is_trunk) {
            if let Some(parent) = parents[item].filter(|&parent| reach[item] > reach[parent]) {
                reach[parent] = reach[item];
                heir[parent] = Some(item);
            }
        }

        let mut members: Vec<Few<usize>> = Vec::new();
        let mut column_of = vec![0; order.items.len()];
        for &item in &top_down {
            let above = parents[item].filter(|&parent| heir[parent] == Some(item));
            column_of[item] = above.map_or(members.len(), |parent| column_of[parent]);
            members.resize_with(members.len().max(column_of[item] + 1), Few::new);
            members[column_of[item]].push(item);
        }
        let units = order.sequence.iter().rev().filter(|&&item| !order.items[item].is_trunk);
        let spine = units.map(|&unit| column_of[unit]).max_by_key(|&column| members[column].len());
        Self { neighbours, parents, members, column_of, spine }
    }

    /// The axis of each item.
    fn place(&self) -> Vec<i32> {
        let mut axes = vec![0; self.members.len()];
        let (sequence, is_left_of_spine) = self.pack_leftwards(&mut axes);
        let mut settle = |column: usize, wish: fn(&Self, usize, &[i32]) -> i32| {
            let wish = wish(self, column, &axes);
            let axis = |item| axes[self.column_of[item]];
            axes[column] = self.neighbours.nearest(&self.members[column], wish, axis);
        };
        let left = || sequence.iter().copied().filter(|&column| is_left_of_spine[column]);
        let right = || sequence.iter().copied().filter(|&column| !is_left_of_spine[column]);
        left().rev().for_each(|column| settle(column, |_, _, _| i32::MAX));
        // All is now tight around the spine. The outer columns go first, and so make room.
        left().chain(right().rev()).for_each(|column| settle(column, Self::under_parent));
        left().rev().chain(right()).for_each(|column| settle(column, Self::under_parent));
        self.column_of.iter().map(|&column| axes[column]).collect()
    }

    fn under_parent(&self, column: usize, axes: &[i32]) -> i32 {
        axes[self.parents[self.members[column][0]].map_or(column, |unit| self.column_of[unit])]
    }

    /// Pushes every column as far left as it goes. Returns the columns, each before those to its
    /// right, and which of them are left of the spine.
    fn pack_leftwards(&self, axes: &mut [i32]) -> (Vec<usize>, Vec<bool>) {
        let to_the_right = |column: usize| {
            let pairs = self.members[column].iter().flat_map(|&item| &self.neighbours.right[item]);
            pairs.map(|&(other, distance)| (self.column_of[other], distance))
        };
        let count_left = |items: &Few<usize>| -> usize {
            items.iter().map(|&item| self.neighbours.left[item].len()).sum()
        };
        let mut waiting: Vec<_> = self.members.iter().map(count_left).collect();
        let mut ready: VecDeque<_> = (0..axes.len()).filter(|&at| waiting[at] == 0).collect();
        let mut sequence = Vec::with_capacity(axes.len());
        while let Some(column) = ready.pop_front() {
            sequence.push(column);
            for (other, distance) in to_the_right(column) {
                axes[other] = axes[other].max(axes[column] + distance);
                waiting[other] -= 1;
                if waiting[other] == 0 {
                    ready.push_back(other);
                }
            }
        }
        debug_assert_eq!(sequence.len(), axes.len(), "columns do not cross");

        let mut is_left = vec![false; axes.len()];
        for &column in sequence.iter().rev() {
            is_left[column] =
                to_the_right(column).any(|(other, _)| is_left[other] || Some(other) == self.spine);
        }
        (sequence, is_left)
    }
}

/// Moves trunks under the ports that feed them, and gates over their trunks, where there is room.
fn straighten_trunks(region: &Region, order: &Order, neighbours: &Neighbours, axes: &mut [i32]) {
    let mut carried = vec![None; order.items.len()];
    for bundle in &order.bundles {
        if let Some(trunk) = bundle.trunk {
            carried[trunk] = Some(bundle);
        }
    }
    let trunks = order.sequence.iter().filter_map(|&item| Some((item, carried[item]?)));
    for (trunk, bundle) in trunks.clone().rev().chain(trunks) {
        let hangers = &order.items[trunk].hangers;
        let feeder = hangers.get(hangers.len() / 2).map(|&link| &region.links[link]);
        let gate = feeder.map(|link| link.from).filter(|&from| region.units[from].is_gate);
        let wish = match (feeder, bundle.to) {
            (Some(link), _) if gate.is_none() => {
                axes[link.from] - order.items[link.from].axis + link.port
            }
            (_, Destination::Unit { unit, .. }) => axes[unit],
            (_, Destination::Outside) => axes[trunk],
        };
        axes[trunk] = neighbours.nearest(&[trunk], wish, |item| axes[item]);
        if let Some(gate) = gate {
            axes[gate] = neighbours.nearest(&[gate], axes[trunk], |item| axes[item]);
        }
    }
}
