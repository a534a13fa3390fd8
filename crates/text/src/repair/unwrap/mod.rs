//! Takes off what tools put around and into each line.

mod characters;
mod diff;
mod margins;
mod names;
mod wraps;

pub(super) use self::diff::{Diff, Side};
use super::draft::Draft;

/// How many margins may stand side by side, such as a mail's around a numbered listing.
const MARGINS: usize = 4;

/// Everything that comes before a diff's side is chosen.
pub(super) fn run(draft: &mut Draft) -> Option<Diff> {
    // A page that was saved twice has `&amp;lt;`.
    if draft.run(characters::clean) {
        draft.run(characters::clean);
    }
    draft.run(margins::drop_number_column);
    draft.run(wraps::join_columns);
    for _ in 0..MARGINS {
        if !draft.run(margins::strip) {
            break;
        }
    }
    Diff::find(draft.text())
}

pub(super) fn finish(draft: &mut Draft, diff: Option<Diff>, side: Side) {
    if let Some(diff) = diff {
        draft.run(|text, changes| diff::keep(diff.side(side), text, changes));
    }
    draft.run(names::quote_blocks);
    draft.run(wraps::join_comments);
    draft.run(names::quote);
}
