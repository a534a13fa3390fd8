//! Descriptors for the four splits. Each leaves it to the split to refuse.

use irlens_ir::TypeId;

use super::Change;
use super::site::Site;
use crate::split::{self, Split};

pub(super) fn plain(site: &mut Site) -> Option<Change> {
    attempt(site, Split::Before(site.inst))
}

pub(super) fn fuzzer(site: &mut Site) -> Option<Change> {
    let condition = site.of_type(TypeId::I1);
    attempt(site, Split::Fuzzer { before: site.inst, condition })
}

pub(super) fn edge(site: &mut Site) -> Option<Change> {
    let from = site.func.block_of(site.inst);
    let to = site.random.pick_from(site.func.successors(from))?;
    attempt(site, Split::Edge { from, to })
}

pub(super) fn predecessors(site: &mut Site) -> Option<Change> {
    let block = site.func.block_of(site.inst);
    let moved = site.func.predecessors(block).filter(|_| site.random.one_in(2)).collect();
    attempt(site, Split::Predecessors { block, moved })
}

fn attempt(site: &mut Site, split: Split) -> Option<Change> {
    let new = split::apply(site.context, site.func, &split).ok()?;
    site.outline.add(site.func, &split, new);
    Some(Change::Split { split, new })
}
