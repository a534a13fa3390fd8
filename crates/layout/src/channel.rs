//! Gives the horizontal lines between two rows their tracks, counted from the top.

use crate::contour::Contour;
use crate::spacing::LINE_GAP;

/// The lines of one bundle between two rows, which all meet on one track.
#[derive(Default)]
pub(crate) struct Net {
    /// Where its lines meet the row above.
    pub above: Vec<i32>,
    /// Where its lines meet the row below.
    pub below: Vec<i32>,
    /// `None` if it is one straight line.
    pub track: Option<i32>,
}

impl Net {
    fn span(&self) -> (i32, i32) {
        let pins = self.above.iter().chain(&self.below);
        pins.fold((i32::MAX, i32::MIN), |(left, right), &x| (left.min(x), right.max(x)))
    }

    /// Nets that come first go higher. Of two that head the same way, the one that starts further
    /// along turns first, so that they do not cross.
    fn priority(&self) -> (u8, i32) {
        let (left, right) = self.span();
        match (&self.above[..], &self.below[..]) {
            (_, []) => (0, right - left),
            (_, &[end]) if end == right => (1, -left),
            (_, &[end]) if end == left => (1, right),
            ([], _) => (3, left - right),
            _ => (2, right - left),
        }
    }
}

/// Assigns the tracks, and returns how many there are.
pub(crate) fn assign_tracks(nets: &mut [Net]) -> i32 {
    let mut lowest = Contour::<i32>::new();
    let mut count = 0;
    for index in top_down(nets) {
        let (left, right) = nets[index].span();
        if left < right {
            let stretch = i64::from(left - LINE_GAP)..=i64::from(right + LINE_GAP);
            let track = lowest.visible(&stretch).max().map_or(0, |track| track + 1);
            lowest.paint(stretch, track);
            nets[index].track = Some(track);
            count = count.max(track + 1);
        }
    }
    count
}

/// The nets by priority, except that a line from above has to turn off before another net's line
/// takes its place on the way down.
fn top_down(nets: &[Net]) -> Vec<usize> {
    let mut from_above = Vec::new();
    for (index, net) in nets.iter().enumerate() {
        from_above.extend(net.above.iter().map(|&x| (x, index)));
    }
    from_above.sort_unstable();
    let near = |&x: &i32| {
        let start = from_above.partition_point(|&(other, _)| other <= x - LINE_GAP);
        from_above[start..].iter().take_while(move |&&(other, _)| other < x + LINE_GAP)
    };
    let in_the_way = |index: usize| nets[index].below.iter().flat_map(near);

    let mut by_priority: Vec<_> = (0..nets.len()).collect();
    by_priority.sort_by_cached_key(|&index| nets[index].priority());
    let mut seen = vec![false; nets.len()];
    let mut order = Vec::with_capacity(nets.len());
    let mut stack = Vec::new();
    for root in by_priority {
        if !std::mem::replace(&mut seen[root], true) {
            stack.push((root, in_the_way(root)));
        }
        while let Some((index, others)) = stack.last_mut() {
            if let Some(&(_, other)) = others.find(|&&(_, other)| !seen[other]) {
                seen[other] = true;
                stack.push((other, in_the_way(other)));
            } else {
                order.push(*index);
                stack.pop();
            }
        }
    }
    order
}
