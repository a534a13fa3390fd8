//! The kinds of edit. A pass offers each of its sites in a fixed order, and edits those that are
//! chosen. It aims at valid IR, and the search discards what is not.

mod attributes;
mod blocks;
mod fillers;
mod globals;
mod mend;
mod metadata;
mod routes;
mod signatures;
mod values;

use std::ops::Range;

use irlens_ir::Module;

pub use self::globals::isolate;

pub(super) type Pass = fn(&mut Module, &mut Sites);

/// Those that remove most come first, so that the others have few sites and small texts.
pub(super) const IN_ORDER: &[Pass] = &[
    metadata::debug_info,
    globals::definitions,
    globals::bodies,
    metadata::named,
    globals::unused,
    metadata::debug_lists,
    blocks::bypass,
    blocks::merge,
    blocks::edges,
    blocks::merge,
    values::conditions,
    values::instructions,
    values::rows,
    values::forward,
    values::parameters,
    values::operands,
    values::null_addresses,
    globals::unused,
    signatures::unused,
    attributes::bundles,
    metadata::attachments,
    metadata::properties,
    attributes::attributes,
    attributes::flags,
    globals::heads,
    globals::header,
];

/// Those that leave blocks unreachable.
pub(super) const STRANDING: &[Pass] = &[blocks::strand];

/// Numbers the sites that a pass offers, and chooses a run of them.
pub(super) struct Sites {
    offered: usize,
    chosen: Range<usize>,
}

impl Sites {
    pub(super) fn within(chosen: Range<usize>) -> Self {
        Self { offered: 0, chosen }
    }

    /// How many sites `pass` has in `module`, which stays as it is.
    pub(super) fn count(pass: Pass, module: &mut Module) -> usize {
        let mut sites = Self::within(0..0);
        pass(module, &mut sites);
        sites.offered
    }

    /// Offers one site, and tells whether it is chosen.
    fn take(&mut self) -> bool {
        self.offered += 1;
        self.chosen.contains(&(self.offered - 1))
    }

    /// Offers each of `items`, and gives those that are chosen.
    fn choose<T, C: FromIterator<T>>(&mut self, items: impl Iterator<Item = T>) -> C {
        items.filter(|_| self.take()).collect()
    }

    /// Offers to set `field` to `plain`, unless it is that.
    fn reset<T: PartialEq>(&mut self, field: &mut T, plain: T) {
        if *field != plain && self.take() {
            *field = plain;
        }
    }
}
