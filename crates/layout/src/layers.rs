//! Puts a region's units in rows, each as high as its predecessors allow, except that the arms of a
//! large switch wrap like the words of a paragraph.

use crate::lists::{Few, sort_by_key};
use crate::region::{Destination, Region};

/// This many arms fit side by side. A huge switch gets more, as many as it has lines.
const ARMS_IN_A_LINE: usize = 16;

pub(crate) struct Layers {
    /// Each unit's row. Row 0 is the region's top border, where the gates are.
    pub row: Vec<usize>,
    /// The row that is the region's bottom border.
    pub bottom: usize,
    /// Which links close a cycle. All others go down.
    pub is_back: Vec<bool>,
    /// Each unit's links, from left to right.
    pub outgoing: Vec<Few<usize>>,
}

impl Layers {
    pub fn new(region: &Region) -> Self {
        let mut outgoing = vec![Few::new(); region.units.len()];
        for (index, link) in region.links.iter().enumerate() {
            outgoing[link.from].push(index);
        }
        for links in &mut outgoing {
            sort_by_key(links, &|link| region.links[link].port.into());
        }

        let (postorder, is_back) = search(region, &outgoing);
        let row = assign_rows(region, &outgoing, &postorder, &is_back);
        let bottom = row.iter().max().map_or(1, |last| last + 1);
        Self { row, bottom, is_back, outgoing }
    }
}

/// The arms of one branch that are side by side.
#[derive(Clone, Copy, Default)]
struct Line {
    arms: usize,
    row: usize,
    /// The step at which its first arm got a row.
    start: usize,
}

fn assign_rows(
    region: &Region,
    outgoing: &[Few<usize>],
    postorder: &[usize],
    is_back: &[bool],
) -> Vec<usize> {
    let mut rows: Vec<_> = region.units.iter().map(|unit| usize::from(!unit.is_gate)).collect();
    let mut lowest_predecessor: Vec<Option<usize>> = vec![None; rows.len()];
    let mut lines = vec![Line::default(); rows.len()];
    // The steps whose row is lower than that of any later step, with those rows.
    let mut lows: Vec<(usize, usize)> = Vec::new();
    for (step, &from) in postorder.iter().rev().enumerate() {
        if let Some(branch) = lowest_predecessor[from] {
            let line = &mut lines[branch];
            if line.arms == outgoing[branch].len().isqrt().max(ARMS_IN_A_LINE) {
                // In reverse postorder, all that hangs from the full line has its row by now.
                let (_, lowest) = lows[lows.partition_point(|&(at, _)| at < line.start)];
                *line = Line { arms: 0, row: lowest + 1, start: step };
            } else if line.arms == 0 {
                line.start = step;
            }
            line.arms += 1;
            rows[from] = rows[from].max(line.row);
        }
        lows.truncate(lows.partition_point(|&(_, row)| row > rows[from]));
        lows.push((step, rows[from]));

        let forward = outgoing[from].iter().filter(|&&link| !is_back[link]);
        for to in forward.filter_map(|&link| region.links[link].to.unit()) {
            if rows[to] <= rows[from] {
                rows[to] = rows[from] + 1;
                lowest_predecessor[to] = Some(from);
            }
        }
    }
    rows
}

/// Searches depth-first, from the header and then from whatever that does not reach.
/// Returns the units in postorder, and which links go back to a unit on the stack.
/// It takes the last link first, so that the first case of a switch is the first to get a row.
fn search(region: &Region, outgoing: &[Few<usize>]) -> (Vec<usize>, Vec<bool>) {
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
            stack.push((root, outgoing[root].iter().rev()));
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
                    stack.push((unit, outgoing[unit].iter().rev()));
                }
            }
        }
    }
    (postorder, is_back)
}
