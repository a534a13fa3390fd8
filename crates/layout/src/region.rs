//! One cycle, or the graph outside all cycles, as a problem of its own.

use crate::layers::Layers;
use crate::order::Order;
use crate::spacing::PADDING;
use crate::wiring::Wiring;
use crate::{Point, Rect, Route, Size, columns};

pub(crate) struct Region {
    pub is_cycle: bool,
    pub units: Vec<Unit>,
    pub links: Vec<Link>,
    /// The unit that goes on top.
    pub header: Option<usize>,
}

/// A node, an inner cycle, or a gate.
pub(crate) struct Unit {
    pub size: Size,
    /// Where it lines up with the units above and below, from its left side.
    pub axis: i32,
    /// Whether it is just the point on the top border where the edges to some node come in.
    pub is_gate: bool,
}

/// The part of an edge that lies in one region.
pub(crate) struct Link {
    pub from: usize,
    /// Where it leaves the bottom of `from`, from that unit's left side.
    pub port: i32,
    pub to: Destination,
    /// The node at which the edge ends.
    pub target: usize,
}

#[derive(Clone, Copy)]
pub(crate) enum Destination {
    /// The top of a unit. An inner cycle has to be met at `pin`, from its left side.
    Unit { unit: usize, pin: Option<i32> },
    /// The region's bottom border.
    Outside,
}

/// A region's layout, relative to its corner.
#[derive(Clone, Default)]
pub(crate) struct Drawing {
    pub size: Size,
    /// Where the header's axis is.
    pub axis: i32,
    pub units: Vec<Rect>,
    /// One for each link, with points that need not be corners.
    pub routes: Vec<Route>,
}

pub(crate) fn draw(region: &Region) -> Drawing {
    let layers = Layers::new(region);
    let order = Order::new(region, &layers);
    let mut lefts = columns::place(region, &order);
    let origin = lefts.iter().min().map_or(0, |left| left - PADDING);
    lefts.iter_mut().for_each(|left| *left -= origin);
    let rights = lefts.iter().zip(&order.items).map(|(left, item)| left + item.width);
    let width = rights.max().unwrap_or(PADDING) + PADDING;

    let wiring = Wiring::new(region, &layers, &order, &lefts);
    let corner = |unit: usize| Point { x: lefts[unit], y: wiring.row_tops[layers.row[unit]] };
    let units = region.units.iter().enumerate();
    let units: Vec<_> = units.map(|(index, unit)| Rect::at(corner(index), unit.size)).collect();
    Drawing {
        size: Size { width, height: wiring.row_tops[layers.bottom] },
        axis: region.header.map_or(0, |header| lefts[header] + region.units[header].axis),
        routes: wiring.routes(&units),
        units,
    }
}

impl Region {
    pub fn new(is_cycle: bool) -> Self {
        Self { is_cycle, units: Vec::new(), links: Vec::new(), header: None }
    }

    pub fn add(&mut self, unit: Unit) -> usize {
        self.units.push(unit);
        self.units.len() - 1
    }

    pub fn add_gate(&mut self) -> usize {
        self.add(Unit { is_gate: true, ..Unit::new(Size::default()) })
    }

    /// All units: the header, and then the others in order.
    pub fn header_first(&self) -> impl Iterator<Item = usize> {
        let others = (0..self.units.len()).filter(|&unit| Some(unit) != self.header);
        self.header.into_iter().chain(others)
    }
}

impl Unit {
    pub fn new(size: Size) -> Self {
        Self { size, axis: size.width / 2, is_gate: false }
    }
}

impl Destination {
    pub fn unit(self) -> Option<usize> {
        match self {
            Self::Unit { unit, .. } => Some(unit),
            Self::Outside => None,
        }
    }
}
