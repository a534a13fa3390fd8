//! Changes the ids by which a body refers to its context.

use super::{Function, Local, Value};
use crate::{NodeId, Translation};

impl Function {
    /// Makes this a body of the target context of `ids`.
    pub fn translate(&mut self, ids: &Translation) {
        let rename = |local: &mut Local| local.name = local.name.map(|name| ids[name]);
        (self.global, self.names) = (ids[self.global], None);
        for arg in self.args.values_mut() {
            arg.ty = ids[arg.ty];
            rename(&mut arg.local);
        }
        self.blocks.values_mut().for_each(|block| rename(&mut block.local));
        for data in self.insts.values_mut() {
            let inst = &mut data.inst;
            ids.op(&mut inst.op);
            (inst.ty, inst.attachments) = (ids[inst.ty], ids[inst.attachments]);
            rename(&mut data.local);
        }
        self.map_shared(|value| ids.value(value));
    }

    /// Maps every constant, string and node that the body names, except in attachments other than
    /// `!dbg`. `map` must keep the kind of each value, and leave those of the body as they are.
    pub(crate) fn map_shared(&mut self, mut map: impl FnMut(Value) -> Value) {
        self.uses.iter_mut().for_each(|slot| slot.value = map(slot.value));
        for location in self.insts.values_mut().filter_map(|data| data.inst.debug_loc.as_mut()) {
            *location = map_node(&mut map, *location);
        }
        self.debug.map(map);
    }
}

#[inline]
pub(super) fn map_node(map: &mut impl FnMut(Value) -> Value, node: NodeId) -> NodeId {
    map(Value::Node(node)).as_node().expect("a node maps to a node")
}
