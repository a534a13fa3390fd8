//! Checks of `correlated-propagation`, which folds the compares that LazyValueInfo decides.

use foldhash::HashSet;
use irlens_protocol::View;
use irlens_protocol::ranges::Answer;

use super::{Checks, live_blocks};
use crate::Subject;
use crate::lens::ranges::ranges_report;

/// The decided compares go. Of the others, those stay that are selected or that LLVM could have decided.
pub fn checks(subject: &Subject, view: &View) -> Checks {
    let selected = view.selection.and_then(|place| subject.value_at(place));
    let selected = selected.map(|value| subject.name(value));
    let live = live_blocks(subject).into_iter().flat_map(|block| subject.function.insts(block));
    let live: HashSet<_> = live.map(|inst| subject.name(inst)).collect();
    let mut checks = Checks::of_function(subject);
    for compare in ranges_report(subject).compares.into_iter().filter(|it| live.contains(&it.value))
    {
        let definition = format!("{} = icmp", compare.value);
        if compare.result != Answer::Unknown {
            checks.never(&definition);
        } else if compare.proved != Answer::Unknown || selected.as_ref() == Some(&compare.value) {
            checks.later(&definition);
        }
    }
    checks
}
