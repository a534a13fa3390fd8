//! What a divergent branch does: its joins, the cycle exits that it makes divergent, and the
//! irreducible cycles that it puts out of step.
//!
//! LLVM follows each branch through every cycle around it and all their exits, which is cubic on a
//! nest. Here a branch is followed only within its region (`flow`). An edge out of the region that
//! threads can take while apart is divergent, and is dealt with once, in the region where it lands.

mod escapes;
mod flood;
mod flow;
mod frontiers;
mod irreducible;

use std::ops::Range;

use cranelift_entity::EntitySet;
use foldhash::{HashMap, HashSet};
use irlens_ir::{BlockId, InstId};

use self::escapes::Escapes;
use self::flood::{Flood, Fork};
use self::flow::Flow;
use self::frontiers::Frontiers;
use self::irreducible::LARGE_CYCLE;
use super::{Mode, Oversight};
use crate::{CycleId, CycleInfo};

/// How many labels a model of LLVM passes on before it gives up: some tens of milliseconds' worth.
const LLVM22_WORK: usize = 4_000_000;

/// Something that a divergent branch brings about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Threads reach `block` by different edges.
    Join {
        /// Where they meet.
        block: BlockId,
        /// The cycle that they left on the way, by different edges.
        left: Option<CycleId>,
    },
    /// Some threads leave `cycle` while others stay.
    Exit {
        /// The largest cycle that they leave.
        cycle: CycleId,
        /// The block that they leave to.
        exit: BlockId,
    },
    /// Which threads run together in an irreducible cycle depends on the choice of its header, so
    /// all its values are taken as divergent.
    Assumed {
        /// The cycle.
        cycle: CycleId,
        /// The join inside it that shows this.
        join: BlockId,
    },
}

impl Effect {
    /// The join or exit.
    pub fn block(self) -> BlockId {
        let (Self::Join { block, .. }
        | Self::Exit { exit: block, .. }
        | Self::Assumed { join: block, .. }) = self;
        block
    }
}

type Edge = (BlockId, BlockId);

pub(super) struct Control<'a> {
    mode: Mode,
    flow: Flow<'a>,
    flood: Flood,
    frontiers: Option<Frontiers>,
    /// The edges out of cycles that are not yet known to be divergent.
    edges: Escapes<Edge>,
    /// Divergent edges that are still to be followed.
    pending: Vec<Edge>,
    /// Each use of a value outside a cycle that defines it. Made on demand.
    uses: Option<Escapes<(InstId, InstId)>>,
    /// The exits that several blocks branch to, each with the largest cycle that those leave.
    shared_exits: HashSet<(CycleId, BlockId)>,
    divergent_exits: HashSet<(CycleId, BlockId)>,
    /// For a region with a divergent exit: the blocks that no such exit is known to reach, of those
    /// between its exits and where all meet, each with whether it is a join of two exits.
    beyond: HashMap<CycleId, HashMap<BlockId, bool>>,
    /// Nodes whose edges out of their region are all divergent.
    exposed: EntitySet<BlockId>,
    joins: EntitySet<BlockId>,
    /// The cycles assumed divergent, and all inside them.
    assumed: EntitySet<CycleId>,
    /// Large cycles among those whose exits are all taken as divergent.
    scattered: HashSet<CycleId>,
    effects: Vec<Effect>,
}

impl<'a> Control<'a> {
    pub fn new(cycles: &'a CycleInfo<'a>, mode: Mode) -> Self {
        // Around irreducible cycles LLVM also finds a few joins that are none. To report the same,
        // its way is taken where that costs little.
        let is_small = cycles.function().block_ids().len() <= LARGE_CYCLE;
        let is_literal =
            mode.is_model() || is_small && !cycles.iter().all(|it| cycles.is_reducible(it));
        let flow = Flow::new(cycles, !is_literal);
        let (mut edges, mut sources, mut shared_exits) =
            (Vec::new(), HashMap::default(), HashSet::default());
        for from in flow.function.blocks() {
            for to in flow.function.successors(from) {
                let Some(left) = cycles.outermost_between(from, to) else { continue };
                edges.extend(flow.escape(from, to, (from, to)));
                if *sources.entry((left, to)).or_insert(from) != from {
                    shared_exits.insert((left, to));
                }
            }
        }
        let mut flood = Flood::new(is_literal, mode.has(Oversight::HeaderBranch));
        // A model needs every list of exits.
        flood.work = cycles.iter().map(|cycle| cycles.blocks(cycle).len()).sum();
        Self {
            mode,
            flow,
            flood,
            frontiers: (!is_literal).then(Frontiers::default),
            edges: Escapes::new(edges),
            pending: Vec::new(),
            uses: None,
            shared_exits,
            divergent_exits: HashSet::default(),
            beyond: HashMap::default(),
            exposed: EntitySet::new(),
            joins: EntitySet::new(),
            assumed: EntitySet::new(),
            scattered: HashSet::default(),
            effects: Vec::new(),
        }
    }

    pub fn has_given_up(&self) -> bool {
        self.mode.is_model() && self.flood.work > LLVM22_WORK
    }

    /// The effects of the terminator of `block` that no earlier branch had.
    pub fn diverge(&mut self, block: BlockId) -> Vec<Effect> {
        let (function, cycles) = (self.flow.function, self.flow.cycles);
        if !cycles.is_reachable(block) || self.has_given_up() {
            return Vec::new();
        }
        let ways: Vec<_> = function.successors(block).collect();
        if self.large_assumed_around(block).is_none() && !self.leave_large_tangle(block, &ways) {
            let fork = Fork { block, around: cycles.innermost(block) };
            let position = self.flow.position(block);
            self.part(fork, &ways, position..position + 1);
        }
        self.scatter_large_cycles(block);
        while let Some((from, to)) = self.pending.pop() {
            self.leave(from, to);
        }
        std::mem::take(&mut self.effects)
    }

    /// The uses outside `cycle` of values in it, as value and user, that no earlier call gave.
    pub fn take_outside_uses(&mut self, cycle: CycleId) -> Vec<(InstId, InstId)> {
        let flow = &self.flow;
        let function = flow.function;
        let uses = self.uses.get_or_insert_with(|| {
            let blocks = function.blocks().filter(|&block| flow.cycles.innermost(block).is_some());
            let values = blocks.flat_map(|block| function.insts(block));
            let uses =
                values.flat_map(|value| function.users(value).map(move |user| (value, user)));
            let escape = |(value, user)| {
                flow.escape(function.block_of(value), function.block_of(user), (value, user))
            };
            Escapes::new(uses.filter_map(escape).collect())
        });
        let mut taken = Vec::new();
        uses.take(flow.span(cycle), flow.cycles.depth(cycle), &mut taken);
        taken
    }

    /// Follows threads that part at `fork`, whose blocks are at `extent`, and take these `ways`.
    fn part(&mut self, fork: Fork, ways: &[BlockId], extent: Range<usize>) {
        let cycles = self.flow.cycles;
        self.flood.run(&self.flow, fork, ways, self.frontiers.as_mut());
        self.flood.work += fork.around.map_or(0, |cycle| cycles.depth(cycle));
        self.expose(fork, extent);
        let joins = std::mem::take(&mut self.flood.joins);
        self.meet(fork.block, &joins, None);

        let is_outside = |way: &BlockId| fork.around.is_some_and(|at| !cycles.contains(at, *way));
        let exits = ways.iter().copied().filter(is_outside).chain(self.flood.exits.drain(..));
        self.pending.extend(exits.map(|exit| (fork.block, exit)));
        self.leave_irreducible_cycles(fork);
    }

    /// After a flood: the edges out of the region from the fork, and from wherever threads are
    /// still apart, are divergent.
    fn expose(&mut self, fork: Fork, extent: Range<usize>) {
        let Some(region) = self.flow.region(fork.around) else { return };
        let depth = self.flow.cycles.depth(region);
        self.edges.take(extent, depth, &mut self.pending);
        let mut nodes: Vec<_> = self.flood.apart(&self.flow).collect();
        while let Some(node) = nodes.pop() {
            if self.exposed.insert(node) {
                self.edges.take(self.flow.extent(node), depth, &mut self.pending);
                nodes.extend(self.flow.skipped(node));
            }
        }
    }

    /// Some threads go from the cycles around `from` to `exit`, while others stay.
    fn leave(&mut self, from: BlockId, exit: BlockId) {
        let cycle = self.cycle_left(from, exit);
        if !self.divergent_exits.insert((cycle, exit)) {
            return;
        }
        self.effects.push(Effect::Exit { cycle, exit });
        if !self.mode.has(Oversight::ExitPhi) && self.shared_exits.contains(&(cycle, exit)) {
            self.meet(from, &[exit], Some(cycle));
        }
        if self.flow.is_region(cycle) {
            let joins = self.joins_beyond(cycle, exit);
            self.meet(from, &joins, Some(cycle));
        }
    }

    fn cycle_left(&self, from: BlockId, exit: BlockId) -> CycleId {
        let cycles = self.flow.cycles;
        let left = if self.mode.has(Oversight::ExitIntoCycle) {
            let exit_depth = cycles.innermost(exit).map_or(0, |cycle| cycles.depth(cycle));
            let deeper = cycles.outermost_where(from, |cycle| cycles.depth(cycle) > exit_depth);
            deeper.or(cycles.innermost(from))
        } else {
            cycles.outermost_between(from, exit)
        };
        left.expect("an exit leaves a cycle")
    }

    /// The new joins of paths from the divergent `exit` and from any other exit of `region`, which
    /// may also be a tangle.
    ///
    /// If two exits have disjoint paths to a block that `exit` reaches, then `exit` can take over
    /// whichever path it meets first. So one flood from all exits serves every divergent one.
    fn joins_beyond(&mut self, region: CycleId, exit: BlockId) -> Vec<BlockId> {
        if !self.beyond.contains_key(&region) {
            let cycles = self.flow.cycles;
            let fork = Fork { block: cycles.header(region), around: cycles.parent(region) };
            self.flood.run(&self.flow, fork, self.flow.landings(region), None);
            self.expose(fork, self.flow.span(region));
            let reached = self.flood.reached.iter().map(|&block| (block, false));
            let joins = self.flood.joins.iter().map(|&block| (block, true));
            self.beyond.insert(region, reached.chain(joins).collect());
        }
        let unseen = self.beyond.entry(region).or_default();
        let (mut joins, mut stack) = (Vec::new(), vec![exit]);
        while let Some(block) = stack.pop() {
            let Some(is_join) = unseen.remove(&block) else { continue };
            joins.extend(is_join.then_some(block));
            if !unseen.is_empty() {
                stack.extend(self.flow.targets(block));
            }
        }
        joins
    }

    /// Paths that parted at `fork` meet at each of `joins`.
    fn meet(&mut self, fork: BlockId, joins: &[BlockId], left: Option<CycleId>) {
        let mut upset = Vec::new();
        for &block in joins {
            if self.large_assumed_around(block).is_some() {
                continue;
            }
            match self.cycle_upset_by(fork, block) {
                Some(cycle) if self.is_large(cycle) => self.assume(cycle, block),
                Some(cycle) => upset.push((cycle, block)),
                None if self.joins.insert(block) => self.effects.push(Effect::Join { block, left }),
                None => {}
            }
        }
        // LLVM takes inner cycles first, and so lists them too.
        upset.sort_by_key(|&(cycle, _)| std::cmp::Reverse(cycle));
        upset.into_iter().for_each(|(cycle, join)| self.assume(cycle, join));
    }
}
