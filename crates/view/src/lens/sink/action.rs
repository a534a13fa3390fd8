//! Sinks rows, or makes the edit that lets one sink.

use irlens_ir::{BlockId, Context, Function};
use irlens_protocol::sink::Action;
use irlens_protocol::{Document, Place, Tone};
use irlens_transform::sink::{self, Attempt, Remedy, remove_duplicate_phis};

use super::advice::rows_sink;
use crate::lens::{Draft, Edited};
use crate::{Subject, count};

pub(in crate::lens) fn perform(
    subject: &Subject,
    draft: Draft,
    action: &Action,
) -> Result<Edited, Document> {
    let Draft { context, function } = draft;
    let (title, select) = match *action {
        Action::All => {
            let mut sunk = 0;
            sink::run(context, function, |_, _, attempt| sunk += attempt.sunk);
            if sunk == 0 {
                return Err(refusal(format!("In this function, {}.", rows_sink(0))));
            }
            (format!("sink {}", count(sunk, "row")), None)
        }
        Action::Rows { join, count: rows } => {
            let attempt = attempt_at(subject, context, function, join)?;
            let rows = attempt.sunk.min(rows as usize);
            if rows == 0 {
                return Err(refusal("Nothing sinks into this block.".to_owned()));
            }
            let receiver = sink_rows(context, function, &attempt, rows);
            (
                format!("sink {} into {}", count(rows, "row"), subject.name(attempt.join)),
                Some(receiver),
            )
        }
        Action::Remedy { join, row } => {
            let attempt = attempt_at(subject, context, function, join)?;
            let remedy = Remedy::find(context, function, &attempt, row as usize)
                .filter(Remedy::is_within_body);
            let remedy = remedy.ok_or_else(|| {
                refusal("No small edit to the body lets this row sink.".to_owned())
            })?;
            remedy.edits.iter().for_each(|edit| edit.apply(context, function));
            (
                format!("let row {} sink into {}", row + 1, subject.name(attempt.join)),
                Some(attempt.join),
            )
        }
    };
    Ok(Edited { title, select: select.map(Into::into), explanation: Document::default() })
}

/// Sinks the lowest `rows`, and removes the duplicate phis that this leaves, as LLVM's next visit does.
pub(super) fn sink_rows(
    context: &mut Context,
    function: &mut Function,
    attempt: &Attempt,
    rows: usize,
) -> BlockId {
    let receiver = sink::apply(context, function, attempt, rows);
    remove_duplicate_phis(function, receiver);
    remove_duplicate_phis(function, attempt.join);
    receiver
}

/// The attempt that the lens shows for the block at `position`.
fn attempt_at(
    subject: &Subject,
    context: &Context,
    function: &mut Function,
    position: u32,
) -> Result<Attempt, Document> {
    let join = subject.block_at(Place::Block { block: position });
    let join = join.ok_or_else(|| refusal("The block is no longer there.".to_owned()))?;
    for block in subject.function.blocks() {
        remove_duplicate_phis(function, block);
    }
    Ok(Attempt::new(context, function, join))
}

fn refusal(sentence: String) -> Document {
    let mut document = Document::default();
    document.verdict(Tone::Bad, None, sentence);
    document
}
