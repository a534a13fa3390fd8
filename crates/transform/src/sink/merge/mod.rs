//! Makes one instruction stand for two: what it promises must hold for both.

mod attributes;
mod location;
mod metadata;
mod ranges;
mod tbaa;

use foldhash::HashMap;
use irlens_ir::{Context, Function, InstId, MdKind, NodeId};

pub use self::attributes::AttrPosition;
pub(super) use self::attributes::attribute_conflict;
pub(super) use self::metadata::have_same_mmra_tags;
use super::Body;
use super::effects::Effects;

/// What merging keeps from one row to the next, within one function.
#[derive(Default)]
pub(super) struct Merger {
    /// The `DIAssignID` that each is to be replaced by, so that one pass can rename them all.
    assignments: HashMap<NodeId, NodeId>,
    atoms: location::AtomGroups,
}

impl Merger {
    /// Weakens the flags, attributes, metadata and position of `kept` to cover `other` too.
    pub(super) fn merge(
        &mut self,
        context: &mut Context,
        func: &mut Function,
        kept: InstId,
        other: InstId,
    ) {
        let (mut merged, theirs) = (func[kept], func[other]);
        let body = Body { context, func };
        let sites = [kept, other].map(|inst| metadata::Site {
            attachments: func[inst].attachments,
            touches_memory: Effects::of(body, inst).touches_memory(),
            is_direct_call: func
                .call_site(context, inst)
                .and_then(|site| site.function())
                .is_some(),
        });
        let ids = sites.map(|site| context.metadata.attached(site.attachments, MdKind::ASSIGN_ID));
        if let [Some(ours), Some(theirs)] = ids {
            let (ours, theirs) = (self.resolve(ours), self.resolve(theirs));
            if ours != theirs {
                self.assignments.insert(ours, theirs);
            }
        }

        merged.flags &= theirs.flags;
        merged.attachments = metadata::merge(context, sites);
        merged.debug_loc = merged.debug_loc.zip(theirs.debug_loc).and_then(|(ours, theirs)| {
            location::merge(&mut context.metadata, &mut self.atoms, [ours, theirs])
        });
        if let (Some(ours), Some(theirs)) = (merged.op.call_mut(), theirs.op.call()) {
            ours.attrs = attributes::merge(context, [ours.attrs, theirs.attrs]);
        }
        func[kept] = merged;
    }

    /// Gives the stores that were merged, and the records that describe them, one assignment id.
    pub(super) fn finish(mut self, context: &mut Context, func: &mut Function) {
        if self.assignments.is_empty() {
            return;
        }
        let metadata = &mut context.metadata;
        for inst in func.all_insts().collect::<Vec<_>>() {
            let list = func[inst].attachments;
            if let Some(id) = metadata.attached(list, MdKind::ASSIGN_ID) {
                func[inst].attachments =
                    metadata.attach(list, MdKind::ASSIGN_ID, Some(self.resolve(id)));
            }
            for record in func.records(inst).collect::<Vec<_>>() {
                if let Some(assignment) = &mut func[record].assignment {
                    assignment.id = self.resolve(assignment.id);
                }
            }
        }
    }

    /// The id that stands for `id` now. Shortens the way there, as a join may have many arms.
    fn resolve(&mut self, id: NodeId) -> NodeId {
        let mut path: Vec<_> =
            std::iter::successors(Some(id), |id| self.assignments.get(id).copied()).collect();
        let root = path.pop().expect("the path starts at `id`");
        self.assignments.extend(path.into_iter().map(|id| (id, root)));
        root
    }
}
