//! Puts a region's units in rows, each as high as its predecessors allow.

use crate::region::{Destination, Region};

pub(crate) struct Layers {
    /// Each unit's row. Row 0 is the region's top border, where the gates are.
    pub row: Vec<usize>,
    /// The row that is the region's bottom border.
    pub bottom: usize,
    /// Which links close a cycle. All others go down.
    pub is_back: Vec<bool>,
    /// Each unit's links, from left to right.
    pub outgoing: Vec<Vec<usize>>,
}

impl Layers {
    pub fn new(region: &Region) -> Self {
        let mut outgoing = vec![Vec::new(); region.units.len()];
        for (index, link) in region.links.iter().enumerate() {
            outgoing[link.from].push(index);
        }
        for links in &mut outgoing {
            links.sort_by_key(|&link| region.links[link].port);
        }

        let (postorder, is_back) = search(region, &outgoing);
        let mut row: Vec<_> = region.units.iter().map(|unit| usize::from(!unit.is_gate)).collect();
        for &from in postorder.iter().rev() {
            for &link in outgoing[from].iter().filter(|&&link| !is_back[link]) {
                if let Destination::Unit { unit, .. } = region.links[link].to {
                    row[unit] = row[unit].max(row[from] + 1);
                }
            }
        }
        let bottom = row.iter().max().map_or(1, |last| last + 1);
        Self { row, bottom, is_back, outgoing }
    }
}

/// Searches depth-first, from the header and then from whatever that does not reach.
/// Returns the units in postorder, and which links go back to a unit on the stack.
fn search(region: &Region, outgoing: &[Vec<usize>]) -> (Vec<usize>, Vec<bool>) {
    #[derive(Clone, Copy, PartialEq)]
    enum State {
        Unseen,
        OnStack,
        Done,
    }
    let mut states = vec![State::Unseen; outgoing.len()];
    let mut postorder = Vec::with_capacity(outgoing.len());
    let mut is_back = vec![false; region.links.len()];
    let mut stack = Vec::new();
    for root in region.header_first() {
        if states[root] == State::Unseen {
            states[root] = State::OnStack;
            stack.push((root, outgoing[root].iter()));
        }
        while let Some((from, links)) = stack.last_mut() {
            let Some(&link) = links.next() else {
                states[*from] = State::Done;
                postorder.push(*from);
                stack.pop();
                continue;
            };
            if let Destination::Unit { unit, .. } = region.links[link].to {
                is_back[link] = states[unit] == State::OnStack;
                if states[unit] == State::Unseen {
                    states[unit] = State::OnStack;
                    stack.push((unit, outgoing[unit].iter()));
                }
            }
        }
    }
    (postorder, is_back)
}
