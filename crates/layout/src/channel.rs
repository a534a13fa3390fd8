//! Gives the horizontal lines between two rows their tracks, counted from the top.

use std::collections::BTreeSet;

use crate::contour::Contour;
use crate::lists::{Few, sort_by_key};
use crate::spacing::LINE_GAP;

/// Vertical lines, each as its position and its net.
type Lines = BTreeSet<(i32, usize)>;

/// The lines of one bundle between two rows, which all meet on one track.
#[derive(Default)]
pub(crate) struct Net {
    /// The index of its bundle.
    pub bundle: usize,
    /// Where its lines meet the row above.
    pub above: Few<i32>,
    /// Where its lines meet the row below.
    pub below: Few<i32>,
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
    fn priority(&self) -> i64 {
        let (left, right) = self.span();
        let (class, place) = match (&self.above[..], &self.below[..]) {
            (_, []) => (0, right - left),
            (_, &[end]) if end == right => (1, -left),
            (_, &[end]) if end == left => (1, right),
            ([], _) => (3, left - right),
            _ => (2, right - left),
        };
        (class << 32) + i64::from(place)
    }
}

/// Assigns the tracks, and returns how many there are.
pub(crate) fn assign_tracks(nets: &mut [Net]) -> i32 {
    // Most channels have one net.
    if let [only] = nets {
        let (left, right) = only.span();
        only.track = (left < right).then_some(0);
        return i32::from(left < right);
    }
    let mut lowest = Contour::new();
    let mut count = 0;
    let mut next_track = |(left, right): (i32, i32)| {
        let stretch = i64::from(left - LINE_GAP)..=i64::from(right + LINE_GAP);
        let below = |tracks: &[usize]| tracks.iter().max().map_or(0, |track| track + 1);
        let track = below(&lowest.paint(stretch, below)) as i32;
        count = count.max(track + 1);
        track
    };

    let (order, blocked) = top_down(nets);
    // Whose each line is does not matter here.
    let mut taken = Lines::new();
    if !blocked.is_empty() {
        taken.extend(nets.iter().flat_map(Net::pins).map(|x| (x, 0)));
    }
    for (from, index) in blocked {
        let mut to = from;
        while let Some((other, _)) = near(&taken, to).next_back() {
            to = other + LINE_GAP;
        }
        taken.insert((to, 0));
        nets[index].sidesteps.push(Sidestep { from, to, track: next_track((from, to)) });
    }
    for index in order {
        let (left, right) = nets[index].span();
        nets[index].track = (left < right).then(|| next_track((left, right)));
    }
    count
}

/// Those of `lines` that are too near `x` for another to be there.
fn near(lines: &Lines, x: i32) -> impl DoubleEndedIterator<Item = &(i32, usize)> {
    lines.range((x + 1 - LINE_GAP, 0)..(x + LINE_GAP, 0))
}

/// The nets by priority, except that a line from above has to turn off before another net's line
/// takes its place on the way down. Where nets swap places, no order allows that: the lines that
/// are left in the way come second in the result, as a position and a net.
fn top_down(nets: &[Net]) -> (Few<usize>, Lines) {
    let pins =
        nets.iter().enumerate().flat_map(|(at, net)| net.above.iter().map(move |&x| (x, at)));
    let mut from_above = Lines::new();
    from_above.extend(pins);
    let in_the_way = |index: usize| nets[index].below.iter().flat_map(|&x| near(&from_above, x));

    let mut by_priority: Few<_> = (0..nets.len()).collect();
    let priorities: Few<_> = nets.iter().map(Net::priority).collect();
    sort_by_key(&mut by_priority, &|index| priorities[index]);
    let mut seen = Few::from_elem(false, nets.len());
    let mut placed = seen.clone();
    let (mut order, mut blocked) = (Few::new(), Lines::new());
    let mut stack = Few::new();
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
