//! The short lists that every stage makes, and how they are sorted.

/// Most blocks have an edge or two, and a list of so few needs no allocation.
pub(crate) type Few<T> = smallvec::SmallVec<[T; 2]>;

/// Sorts `indices` by their keys, and keeps the order of those with equal ones. It is not generic,
/// because each copy of the standard sort adds to the playground's download.
pub(crate) fn sort_by_key(indices: &mut [usize], key: &dyn Fn(usize) -> i64) {
    if !indices.is_sorted_by_key(|&index| key(index)) {
        indices.sort_by_key(|&index| key(index));
    }
}
