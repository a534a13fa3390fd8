//! Diffs of texts.

use irlens_protocol::{Change, DiffLine};
use similar::{Algorithm, ChangeTag};

const CONTEXT: usize = 3;
/// Diffing is quadratic at worst, so a longer stretch of changed lines is diffed in pieces of this length.
const PIECE: usize = 4000;

/// The lines that differ, with a few around them.
pub fn diff(before: &str, after: &str) -> Vec<DiffLine> {
    let (before, after): (Vec<_>, Vec<_>) = (before.lines().collect(), after.lines().collect());
    let (before, after) = without_common_ends(&before, &after);
    let mut lines = Vec::new();
    for start in (0..before.len().max(after.len())).step_by(PIECE) {
        let [before, after] =
            [before, after].map(|all| &all[start.min(all.len())..(start + PIECE).min(all.len())]);
        let operations = similar::capture_diff_slices(Algorithm::Myers, before, after);
        for hunk in similar::group_diff_ops(operations, CONTEXT) {
            if !lines.is_empty() {
                lines.push(DiffLine { change: Change::Skipped, text: String::new() });
            }
            let changes = hunk.iter().flat_map(|operation| operation.iter_changes(before, after));
            lines.extend(changes.map(|line| {
                let change = match line.tag() {
                    ChangeTag::Equal => Change::Kept,
                    ChangeTag::Delete => Change::Removed,
                    ChangeTag::Insert => Change::Added,
                };
                DiffLine { change, text: line.value().to_owned() }
            }));
        }
    }
    lines
}

type Lines<'a> = &'a [&'a str];

fn without_common_ends<'a>(before: Lines<'a>, after: Lines<'a>) -> (Lines<'a>, Lines<'a>) {
    let head = before.iter().zip(after).take_while(|(a, b)| a == b).count();
    let tail = before[head..]
        .iter()
        .rev()
        .zip(after[head..].iter().rev())
        .take_while(|(a, b)| a == b)
        .count();
    let (head, tail) = (head.saturating_sub(CONTEXT), tail.saturating_sub(CONTEXT));
    (&before[head..before.len() - tail], &after[head..after.len() - tail])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_changes_and_their_context_are_listed() {
        let before: String = (0..10_000).map(|line| format!("{line}\n")).collect();
        let lines = diff(&before, &before.replace("\n5000\n", "\nnew\n"));
        let shown: Vec<_> =
            lines.iter().map(|line| format!("{}{}", line.change.sign(), line.text)).collect();
        assert_eq!(shown, [" 4997", " 4998", " 4999", "-5000", "+new", " 5001", " 5002", " 5003"]);
        assert_eq!(diff(&before, &before), []);
    }
}
