//! Routes a region's links, and with that finds how far apart its rows are.
//!
//! Invariant: a horizontal line lies in the channel below a row, where there are no boxes. A
//! vertical line leaves a channel only as a trunk, or to meet its own source or target.

use foldhash::HashMap;

use crate::channel::{self, Net, Sidestep};
use crate::layers::Layers;
use crate::lists::Few;
use crate::order::{Bundle, Order, Side};
use crate::region::{Destination, Link, Region};
use crate::spacing::{
    ARROW_GAP, CORNER_GAP, CROWDED_TRACK_GAP, CROWDED_TRACKS, LABEL_BAND, LABEL_GAP, PADDING,
    TRACK_GAP,
};
use crate::{Point, Rect, Route};

/// A link has two ends, and crosses at most two channels.
const MOST_POINTS: usize = 10;

pub(crate) struct Wiring<'a> {
    region: &'a Region,
    layers: &'a Layers,
    order: &'a Order,
    /// The left side of each item.
    lefts: &'a [i32],
    /// Where each bundle meets its target, or the bottom border.
    landings: Vec<i32>,
    /// For each row, the bundles that turn below it, in order, with the heights at which they do.
    turns: Vec<Few<(usize, i32)>>,
    /// Where a line jogs to, by row, bundle and the position at which it comes down.
    sidesteps: HashMap<(usize, usize, i32), Point>,
    pub row_tops: Vec<i32>,
}

impl<'a> Wiring<'a> {
    pub fn new(region: &'a Region, layers: &'a Layers, order: &'a Order, lefts: &'a [i32]) -> Self {
        let (landings, turns, sidesteps, row_tops) = Default::default();
        let mut wiring =
            Self { region, layers, order, lefts, landings, turns, sidesteps, row_tops };
        wiring.landings = order.bundles.iter().map(|bundle| wiring.landing(bundle)).collect();
        wiring.stack_rows();
        wiring
    }

    fn port(&self, link: &Link) -> i32 {
        self.lefts[link.from] + link.port
    }

    fn target_row(&self, bundle: &Bundle) -> usize {
        bundle.to.unit().map_or(self.layers.bottom, |unit| self.layers.row[unit])
    }

    /// Back edges land near a corner. Others come straight down if they can, else at the middle.
    fn landing(&self, bundle: &Bundle) -> i32 {
        let trunk = bundle.trunk.map(|trunk| self.lefts[trunk]);
        let unit = match bundle.to {
            Destination::Outside => return trunk.expect("a trunk leads to the bottom border"),
            Destination::Unit { unit, pin: Some(pin) } => return self.lefts[unit] + pin,
            Destination::Unit { unit, pin: None } => unit,
        };
        let half = self.region.units[unit].size.width / 2;
        let middle = self.lefts[unit] + half;
        let leeway = (half - CORNER_GAP).max(half / 2);
        match bundle.side {
            Some(Side::Left) => middle - leeway,
            Some(Side::Right) => middle + leeway,
            None => {
                let hangers = &self.order.items[unit].hangers;
                let ports = hangers.iter().map(|&link| self.port(&self.region.links[link]));
                let is_join = hangers.len() + usize::from(trunk.is_some()) > 1;
                let leeway = if is_join { leeway / 2 } else { leeway - CORNER_GAP };
                let nearest = ports.chain(trunk).min_by_key(|x| (x - middle).abs());
                nearest.filter(|x| (x - middle).abs() <= leeway).unwrap_or(middle)
            }
        }
    }

    /// The nets in the channel below each row, in the order of their bundles.
    fn nets(&self) -> Vec<Vec<Net>> {
        let mut channels: Vec<Vec<Net>> = (0..self.layers.bottom).map(|_| Vec::new()).collect();
        for (index, bundle) in self.order.bundles.iter().enumerate() {
            let last_channel = self.target_row(bundle) - 1;
            let links = bundle.links.iter().map(|&link| &self.region.links[link]);
            let sources = links.map(|link| (self.layers.row[link.from], Some(self.port(link))));
            for (row, port) in sources.chain([(last_channel, None)]) {
                let nets = &mut channels[row];
                if nets.last().is_none_or(|net| net.bundle != index) {
                    nets.push(self.portless_net(row, index));
                }
                nets.last_mut().expect("it was just made").above.extend(port);
            }
        }
        channels
    }

    /// The net of a bundle below `row`, with its trunk and its landing.
    fn portless_net(&self, row: usize, index: usize) -> Net {
        let (bundle, mut net) = (&self.order.bundles[index], Net::default());
        net.bundle = index;
        if let Some(trunk) = bundle.trunk {
            let item = &self.order.items[trunk];
            let passes = |row| (item.first_row..=item.last_row).contains(&row);
            net.above.extend(passes(row).then_some(self.lefts[trunk]));
            net.below.extend(passes(row + 1).then_some(self.lefts[trunk]));
        }
        if row + 1 == self.target_row(bundle) && bundle.to.unit().is_some() {
            net.below.push(self.landings[index]);
        }
        net
    }

    /// Goes down the rows, leaving below each as much room as its tracks need.
    fn stack_rows(&mut self) {
        let mut heights = vec![0; self.layers.bottom];
        for (unit, &row) in self.region.units.iter().zip(&self.layers.row) {
            heights[row] = unit.size.height.max(heights[row]);
        }
        let mut top = 0;
        for (row, (height, mut nets)) in heights.into_iter().zip(self.nets()).enumerate() {
            self.row_tops.push(top);
            let tracks = channel::assign_tracks(&mut nets);
            let step = if tracks < CROWDED_TRACKS { TRACK_GAP } else { CROWDED_TRACK_GAP };
            let (before, after) = self.clearances(row, nets.is_empty());
            let first_track = top + height + before;
            let turn = |net: &Net| (net.bundle, first_track + net.track.unwrap_or(0) * step);
            self.turns.push(nets.iter().map(turn).collect());
            for net in nets {
                for Sidestep { from, to, track } in net.sidesteps {
                    let aside = Point { x: to, y: first_track + track * step };
                    self.sidesteps.insert((row, net.bundle, from), aside);
                }
            }
            top = first_track + (tracks - 1).max(0) * step + after;
        }
        self.row_tops.push(top);
    }

    /// The room above the first track and below the last, in the channel below `row`.
    fn clearances(&self, row: usize, is_empty: bool) -> (i32, i32) {
        let band = if self.region.is_cycle { LABEL_BAND + TRACK_GAP / 2 } else { PADDING };
        match (row == 0, is_empty) {
            (true, true) => (band, 0),
            (true, false) => (band, ARROW_GAP),
            (false, true) => (PADDING, 0),
            (false, false) if row + 1 == self.layers.bottom => (LABEL_GAP, TRACK_GAP),
            (false, false) => (LABEL_GAP, ARROW_GAP),
        }
    }

    /// The route of each link, given the units' boxes.
    pub fn routes(&self, units: &[Rect]) -> Vec<Route> {
        let mut routes = vec![Route::default(); self.region.links.len()];
        for (index, bundle) in self.order.bundles.iter().enumerate() {
            let target_row = self.target_row(bundle);
            let end = Point { x: self.landings[index], y: self.row_tops[target_row] };
            for &number in &bundle.links {
                let link = &self.region.links[number];
                let (row, mut x) = (self.layers.row[link.from], self.port(link));
                let mut points = Vec::with_capacity(MOST_POINTS);
                points.push(Point { x, y: units[link.from].bottom() });
                if let Some(trunk) = bundle.trunk.filter(|_| row + 1 != target_row) {
                    points.extend(self.cross_channel(row, index, x, self.lefts[trunk]));
                    x = self.lefts[trunk];
                }
                points.extend(self.cross_channel(target_row - 1, index, x, end.x));
                points.push(end);
                routes[number] = Route { points, is_back_edge: bundle.side.is_some() };
            }
        }
        routes
    }

    /// Where a line of `bundle` turns in the channel below `row`, to get across from `from` to `to`.
    fn cross_channel(&self, row: usize, bundle: usize, from: i32, to: i32) -> [Point; 4] {
        let turns = &self.turns[row];
        let (_, y) = turns[turns.partition_point(|&(other, _)| other < bundle)];
        let aside =
            self.sidesteps.get(&(row, bundle, from)).copied().unwrap_or(Point { x: from, y });
        [Point { x: from, ..aside }, aside, Point { y, ..aside }, Point { x: to, y }]
    }
}
