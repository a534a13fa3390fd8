//! Patches of whole lines, which mean the same in any encoding and to any programming language.

use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag};

/// Diffing is quadratic at worst, so a longer stretch of changed lines is diffed in pieces of this length.
const PIECE: usize = 2000;

/// Keeps some lines, removes some lines, and inserts some bytes. What follows the last edit is kept.
#[derive(Serialize, Deserialize)]
pub struct Edit(usize, usize, usize);

/// The edits from `before` to `after`. Their new bytes are appended to `inserted`.
pub fn make(before: &[u8], after: &[u8], inserted: &mut Vec<u8>) -> Vec<Edit> {
    let (before, after): (Vec<_>, Vec<_>) = (lines(before).collect(), lines(after).collect());
    let (mut before, mut after) = (&before[..], &after[..]);
    let (mut edits, mut kept) = (Vec::<Edit>::new(), 0);
    while !before.is_empty() || !after.is_empty() {
        let common = before.iter().zip(after).take_while(|(old, new)| old == new).count();
        kept += common;
        let (old, new);
        (old, before) = before[common..].split_at(PIECE.min(before.len() - common));
        (new, after) = after[common..].split_at(PIECE.min(after.len() - common));
        for operation in similar::capture_diff_slices(Algorithm::Myers, old, new) {
            let (tag, removed, added) = operation.as_tag_tuple();
            if tag == DiffTag::Equal {
                kept += removed.len();
                continue;
            }
            let added = new[added].concat();
            match edits.last_mut().filter(|_| kept == 0) {
                Some(last) => (last.1, last.2) = (last.1 + removed.len(), last.2 + added.len()),
                None => edits.push(Edit(std::mem::take(&mut kept), removed.len(), added.len())),
            }
            inserted.extend(added);
        }
    }
    edits
}

/// `before` after `edits`, which take their bytes from the front of `inserted`. `None` if they do not fit.
pub fn apply(mut before: &[u8], edits: &[Edit], inserted: &mut &[u8]) -> Option<Vec<u8>> {
    let mut after = Vec::new();
    for &Edit(keep, remove, insert) in edits {
        after.extend_from_slice(take_lines(&mut before, keep)?);
        take_lines(&mut before, remove)?;
        after.extend_from_slice(inserted.split_off(..insert)?);
    }
    after.extend_from_slice(before);
    Some(after)
}

fn take_lines<'a>(text: &mut &'a [u8], count: usize) -> Option<&'a [u8]> {
    let mut lines = lines(text);
    let length = (0..count).map(|_| lines.next().map(<[u8]>::len)).sum::<Option<usize>>()?;
    text.split_off(..length)
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}
