//! Explains the errors in a function from which lines were cut out. What they held is not guessed.

use super::line::{self, Start, lines};
use crate::{ParseError, Span};

/// How many of the missing names a message lists.
const LISTED: usize = 8;

/// Replaces the errors of each such function by one that points at the cut.
pub(super) fn explain(text: &[u8], errors: &mut Vec<ParseError>) {
    if errors.is_empty() {
        return;
    }
    let (mut function, mut cut) = (None, None);
    for line in lines(text) {
        let start = Start::of(line.bytes);
        if start == Start::Define {
            (function, cut) = (Some(line.start), None);
        } else if start == Start::Unknown && line::is_cut(line.bytes) && function.is_some() {
            let indent = line.bytes.len() - line.bytes.trim_ascii_start().len();
            cut.get_or_insert(line.span(indent..line.bytes.trim_ascii_end().len()));
        }
        if (start == Start::Close || line.next as usize == text.len())
            && let Some((start, cut)) = function.take().zip(cut.take())
        {
            replace(text, Span { start, end: line.next }, cut, errors);
        }
    }
}

fn replace(text: &[u8], function: Span, cut: Span, errors: &mut Vec<ParseError>) {
    let is_within =
        |error: &ParseError| (function.start..=function.end).contains(&error.span.start);
    let Some(first) = errors.iter().position(is_within) else { return };
    let undefined =
        errors.extract_if(.., |error| is_within(error)).filter(|error| error.rule == "undefined");
    let uses: Vec<_> = undefined.map(|error| error.span).collect();
    let mut names: Vec<_> = (uses.iter().take(LISTED))
        .map(|span| format!("`{}`", String::from_utf8_lossy(&text[span.range()]).escape_debug()))
        .collect();
    names.extend((uses.len() > LISTED).then(|| format!("{} more", uses.len() - LISTED)));
    let message = match &names[..] {
        [] => "lines were cut out here".to_owned(),
        [only] => format!("lines were cut out here, and with them {only}"),
        [most @ .., last] => {
            format!("lines were cut out here, and with them {} and {last}", most.join(", "))
        }
    };
    let hint = "paste the whole function: any guess at what is missing could change the answers";
    errors.insert(first, ParseError::new(cut, "cut", message).hint(hint));
}
