//! Gives the horizontal lines between two rows their tracks, counted from the top.

use std::collections::BTreeSet;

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
    pub sidesteps: Vec<Sidestep>,
}

/// A short jog that takes a line from above out of another's way, before it reaches its own track.
pub(crate) struct Sidestep {
    pub from: i32,
    pub to: i32,
    pub track: i32,
}

impl Net {
    fn pins(&self) -> impl Iterator<Item = i32> {
        let sidesteps = self.sidesteps.iter().map(|sidestep| sidestep.to);
        self.above.iter().chain(&self.below).copied().chain(sidesteps)
    }

    fn span(&self) -> (i32, i32) {
        self.pins().fold((i32::MAX, i32::MIN), |(left, right), x| (left.min(x), right.max(x)))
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
    let mut next_track = |(left, right): (i32, i32)| {
        let stretch = i64::from(left - LINE_GAP)..=i64::from(right + LINE_GAP);
        let track = lowest.visible(&stretch).max().map_or(0, |track| track + 1);
        lowest.paint(stretch, track);
        count = count.max(track + 1);
        track
    };

    let (order, blocked) = top_down(nets);
    let mut taken = BTreeSet::new();
    if !blocked.is_empty() {
        taken.extend(nets.iter().flat_map(Net::pins));
    }
    for (from, index) in blocked {
        let mut to = from;
        while let Some(other) = taken.range(to + 1 - LINE_GAP..to + LINE_GAP).next_back() {
            to = other + LINE_GAP;
        }
        taken.insert(to);
        nets[index].sidesteps.push(Sidestep { from, to, track: next_track((from, to)) });
    }
    for index in order {
        let (left, right) = nets[index].span();
        nets[index].track = (left < right).then(|| next_track((left, right)));
    }
    count
}

/// The nets by priority, except that a line from above has to turn off before another net's line
/// takes its place on the way down. Where nets swap places, no order allows that: the lines that
/// are left in the way come second in the result, as a position and a net.
fn top_down(nets: &[Net]) -> (Vec<usize>, BTreeSet<(i32, usize)>) {
    let pins =
        nets.iter().enumerate().flat_map(|(at, net)| net.above.iter().map(move |&x| (x, at)));
    let from_above: BTreeSet<_> = pins.collect();
    let near = |&x: &i32| from_above.range((x + 1 - LINE_GAP, 0)..(x + LINE_GAP, 0));
    let in_the_way = |index: usize| nets[index].below.iter().flat_map(near);

    let mut by_priority: Vec<_> = (0..nets.len()).collect();
    by_priority.sort_by_cached_key(|&index| nets[index].priority());
    let mut seen = vec![false; nets.len()];
    let mut placed = vec![false; nets.len()];
    let (mut order, mut blocked) = (Vec::new(), BTreeSet::new());
    let mut stack = Vec::new();
    for root in by_priority {
        if !std::mem::replace(&mut seen[root], true) {
            stack.push((root, in_the_way(root)));
        }
        while let Some((index, others)) = stack.last_mut() {
            match others.find(|&&(_, other)| other != *index && !placed[other]) {
                Some(&(x, other)) if seen[other] => blocked.extend([(x, other)]),
                Some(&(_, other)) => {
                    seen[other] = true;
                    stack.push((other, in_the_way(other)));
                }
                None => {
                    placed[*index] = true;
                    order.push(*index);
                    stack.pop();
                }
            }
        }
    }
    (order, blocked)
}
