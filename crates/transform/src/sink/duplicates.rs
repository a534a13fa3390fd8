//! Removes phis that repeat another, after LLVM's `EliminateDuplicatePHINodes`.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use irlens_ir::{BlockId, Function, InstId};

/// Each phi of `block` that has the same entries, in the same order, as one above it, with that one.
pub fn duplicate_phis(func: &Function, block: BlockId) -> Vec<(InstId, InstId)> {
    if func.phis(block).nth(1).is_none() {
        return Vec::new();
    }
    let hash = |&phi: &InstId| {
        let mut hasher = FixedState::default().build_hasher();
        func.operands(phi).for_each(|value| value.hash(&mut hasher));
        hasher.finish()
    };
    let mut seen = HashTable::with_capacity(func.phis(block).count());
    let original = |phi: InstId| {
        let is_same = |&other: &InstId| {
            func[phi].ty == func[other].ty && func.incoming(phi).eq(func.incoming(other))
        };
        match seen.entry(hash(&phi), is_same, hash) {
            Entry::Occupied(entry) => Some((phi, *entry.get())),
            Entry::Vacant(entry) => {
                entry.insert(phi);
                None
            }
        }
    };
    func.phis(block).filter_map(original).collect()
}

/// Replaces each duplicate phi of `block` with the one nearest the top, and returns those.
///
/// The survivor keeps only the fast-math flags that both have. LLVM 22 keeps all of its own, which
/// can turn a NaN into poison for the users of the other.
pub fn remove_duplicate_phis(func: &mut Function, block: BlockId) -> Vec<InstId> {
    let mut survivors = Vec::new();
    // One removal can make the phis that used either equal. Each round removes a phi.
    loop {
        let duplicates = duplicate_phis(func, block);
        if duplicates.is_empty() {
            return survivors;
        }
        for (duplicate, original) in duplicates {
            func[original].flags = func[original].flags & func[duplicate].flags;
            func.replace_uses(duplicate.into(), original.into());
            func.erase(duplicate);
            survivors.push(original);
        }
    }
}
