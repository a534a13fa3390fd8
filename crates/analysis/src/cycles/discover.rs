//! Finds the cycles: Havlak's loop forest, in the order of LLVM 22's `GenericCycleInfoCompute`.
//!
//! Each block, in reverse preorder, gathers the descendants that lead back to it. LLVM then scans
//! the entries of an inner cycle again for every cycle around it, which is quadratic. Here an edge
//! into a cycle waits at the common ancestor of its ends, the first header that it can matter to
//! (Ramalingam, "Identifying loops in almost linear time", 1999), so it is looked at once more.

use std::sync::OnceLock;

use cranelift_entity::PrimaryMap;
use irlens_ir::{BlockId, Function};

use super::{Cycle, CycleId, CycleInfo, Home, node_of};
use crate::search::Search;
use crate::tree::Tree;

pub(super) fn discover(function: &Function) -> CycleInfo<'_> {
    let search = Search::last_successor_first(function);
    let mut discovery = Discovery {
        function,
        ancestry: Tree::new(search.len(), |_, number| search.parent(number)),
        groups: (0..search.len()).map(Group::single).collect(),
        search,
        edge_count: 0,
        outermost: Vec::new(),
        stack: Vec::new(),
    };
    for candidate in (1..discovery.search.len()).rev() {
        discovery.try_header(candidate);
    }
    discovery.finish()
}

/// Blocks are named by their preorder numbers throughout.
struct Discovery<'f> {
    function: &'f Function,
    search: Search,
    ancestry: Tree,
    groups: Vec<Group>,
    edge_count: usize,
    /// The headers of the cycles that no other holds so far, in LLVM's order.
    outermost: Vec<usize>,
    /// Blocks known to be in the cycle being gathered.
    stack: Vec<usize>,
}

/// A block, and the cycle that it heads if there is one.
#[derive(Default)]
struct Group {
    /// The header of a cycle around it, or else itself: a union-find forest.
    link: usize,
    /// Where it starts among the blocks of `link`.
    offset: usize,
    /// The header of the cycle directly around it.
    owner: Option<usize>,
    /// Edges whose ends have this block as their nearest common ancestor.
    waiting: Vec<Edge>,
    cycle: Option<Box<Found>>,
}

#[derive(Default)]
struct Found {
    size: usize,
    /// Its index in `outermost`, while it is there.
    slot: usize,
    children: Vec<usize>,
    is_reducible: bool,
    /// How many edges enter it.
    entering: usize,
    /// Those of them that start under the current candidate.
    due: Vec<Edge>,
}

#[derive(Clone, Copy)]
struct Edge {
    from: usize,
    to: usize,
    /// Orders the edges into one block as its predecessors are.
    serial: usize,
}

impl Group {
    fn single(number: usize) -> Self {
        Self { link: number, ..Self::default() }
    }
}

impl Discovery<'_> {
    fn try_header(&mut self, header: usize) {
        for edge in std::mem::take(&mut self.groups[header].waiting) {
            let (entered, _) = self.find(edge.to);
            self.found(entered).due.push(edge);
        }
        let preds = self.function.predecessors(self.search.block(header));
        let mut preds = preds.filter_map(|pred| self.search.number(pred));
        if !preds.any(|pred| self.ancestry.is_ancestor(header, pred)) {
            return;
        }
        drop(preds);

        let into_header = self.follow_predecessors(header, header);
        let mut cycle = Found { size: 1, ..Found::default() };
        while let Some(block) = self.stack.pop() {
            let (member, _) = self.find(block);
            if member != header {
                self.absorb(header, &mut cycle, member);
            }
        }
        cycle.is_reducible = cycle.entering == 0;
        cycle.entering += into_header;
        cycle.slot = self.outermost.len();
        self.outermost.push(header);
        self.groups[header].cycle = Some(Box::new(cycle));
    }

    /// Appends the block or outermost cycle `member` to `cycle`.
    fn absorb(&mut self, header: usize, cycle: &mut Found, member: usize) {
        let offset = cycle.size;
        if let Some(child) = &mut self.groups[member].cycle {
            let (slot, mut due) = (child.slot, std::mem::take(&mut child.due));
            cycle.size += child.size;
            cycle.entering += child.entering - due.len();
            cycle.children.push(member);
            self.outermost.swap_remove(slot);
            if let Some(&moved) = self.outermost.get(slot) {
                self.found(moved).slot = slot;
            }
            due.sort_by_cached_key(|edge| (self.find(edge.to).1, edge.serial));
            self.stack.extend(due.iter().map(|edge| edge.from));
        } else {
            cycle.size += 1;
            cycle.entering += self.follow_predecessors(header, member);
        }
        let group = &mut self.groups[member];
        (group.link, group.offset, group.owner) = (header, offset, Some(header));
    }

    /// Stacks the predecessors of `to` that are under `header`. Returns how many others wait.
    fn follow_predecessors(&mut self, header: usize, to: usize) -> usize {
        let before = self.edge_count;
        for pred in self.function.predecessors(self.search.block(to)) {
            let Some(from) = self.search.number(pred) else { continue };
            if self.ancestry.is_ancestor(header, from) {
                self.stack.push(from);
            } else {
                let ancestor = self.ancestry.common_ancestor(from, to);
                self.groups[ancestor].waiting.push(Edge { from, to, serial: self.edge_count });
                self.edge_count += 1;
            }
        }
        self.edge_count - before
    }

    /// The header of the outermost cycle around `block`, or else `block`, and its position there.
    fn find(&mut self, mut block: usize) -> (usize, usize) {
        let mut position = 0;
        while self.groups[block].link != block {
            let above = &self.groups[self.groups[block].link];
            let (link, offset) = (above.link, above.offset);
            let group = &mut self.groups[block];
            group.link = link;
            group.offset += offset;
            position += group.offset;
            block = link;
        }
        (block, position)
    }

    fn found(&mut self, header: usize) -> &mut Found {
        self.groups[header].cycle.as_mut().expect("the block is a header")
    }
}

impl<'f> Discovery<'f> {
    /// Numbers the cycles in preorder, and lays their blocks out.
    fn finish(mut self) -> CycleInfo<'f> {
        let function = self.function;
        let mut homes = vec![Home::default(); function.block_ids().len()];
        let mut blocks: Vec<BlockId> = Vec::new();
        let mut cycles = PrimaryMap::<CycleId, Cycle>::new();
        let mut parents = Vec::new();
        let mut stack: Vec<_> = self.outermost.iter().rev().map(|&root| (root, None)).collect();
        while let Some((header, parent)) = stack.pop() {
            let Found { size, is_reducible, children, .. } = std::mem::take(self.found(header));
            let (root, position) = self.find(header);
            let start = match homes[self.search.block(root).index()].innermost {
                Some(root) => cycles[root].blocks.start + position,
                None => blocks.len(),
            };
            blocks.resize(blocks.len().max(start + size), function.entry());
            let exits = OnceLock::new();
            let id = cycles.push(Cycle { blocks: start..start + size, is_reducible, exits });
            homes[self.search.block(header).index()].innermost = Some(id);
            parents.push(parent);
            stack.extend(children.iter().rev().map(|&child| (child, Some(id))));
        }
        for number in 1..self.search.len() {
            let block = self.search.block(number);
            let (root, position) = self.find(number);
            let headed_by = |header| homes[self.search.block(header).index()].innermost;
            if let Some(root) = headed_by(root) {
                blocks[cycles[root].blocks.start + position] = block;
            }
            let innermost = headed_by(number).or_else(|| headed_by(self.groups[number].owner?));
            homes[block.index()] = Home { is_reachable: true, innermost };
        }
        let nesting = Tree::new(cycles.len() + 1, |_, node| node_of(parents[node - 1]));
        CycleInfo { function, cycles, nesting, blocks, homes }
    }
}
