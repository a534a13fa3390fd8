//! Renders a [`Document`] as GitHub's Markdown. Whatever a name holds, it stays text.

use irlens_protocol::{Cell, Document, Inline, Part, Table, Text, Tone};
use itertools::Itertools;

/// Deeper reasons are indented no further, so that a long chain takes linear space.
const DEEPEST_INDENT: u32 = 8;

/// Titles and headings come out below the second level.
pub fn render(document: &Document) -> String {
    document.parts.iter().filter_map(part).join("\n\n")
}

/// A block of code, in a fence that nothing inside can close.
pub fn fenced(language: &str, code: &str) -> String {
    let fence = "`".repeat((longest_backticks(code) + 1).max(3));
    format!("{fence}{language}\n{}\n{fence}", code.trim_end_matches('\n'))
}

pub fn prose(text: &Text) -> String {
    let run = |run: &Inline| match run {
        Inline::Words(words) => escaped(words),
        Inline::Code(code) | Inline::Link(code, _) => code_span(code),
    };
    text.0.iter().map(run).collect()
}

fn part(part: &Part) -> Option<String> {
    Some(match part {
        Part::Title(title) => format!("### {}", prose(title)),
        Part::Heading(heading) => format!("#### {}", prose(heading)),
        Part::Verdict { tone, rule, sentence } => {
            let rule = rule.as_ref().map(|rule| format!(" ({})", code_span(rule)));
            format!("{}{}", toned(*tone, sentence), rule.unwrap_or_default())
        }
        Part::Paragraph(text) => prose(text),
        Part::Note(text) => format!("> {}", prose(text)),
        Part::List(items) => items.iter().map(|item| format!("- {}", prose(item))).join("\n"),
        Part::Facts(facts) => facts
            .iter()
            .map(|(label, fact)| format!("- {}: {}", escaped(label), prose(fact)))
            .join("\n"),
        Part::Reasons(reasons) => {
            let indent = |depth: u32| "  ".repeat(depth.min(DEEPEST_INDENT) as usize);
            reasons
                .iter()
                .map(|it| format!("{}- {}", indent(it.depth), prose(&it.sentence)))
                .join("\n")
        }
        Part::Table(table) => grid(table),
        Part::Diff(lines) => fenced(
            "diff",
            &lines.iter().map(|line| [line.change.sign(), &line.text].concat()).join("\n"),
        ),
        Part::Code(code) => fenced("", code),
        Part::NumberLine(_) | Part::Buttons(_) => return None,
    })
}

/// Markdown has no cell that spans a row, so details get a column.
fn grid(table: &Table) -> String {
    let has_details = table.rows.iter().any(|row| row.detail.is_some());
    let widest = table.rows.iter().map(|row| row.cells.len()).fold(table.columns.len(), usize::max);
    let line = |cells: Vec<String>, detail: Option<String>| {
        let cells = cells.into_iter().pad_using(widest, |_| String::new());
        let cells = cells.chain(has_details.then(|| detail.unwrap_or_default()));
        format!("| {} |", cells.map(|cell| cell.replace('|', "\\|")).join(" | "))
    };
    let head = line(table.columns.iter().map(prose).collect(), None);
    let rule = "|---".repeat(widest + usize::from(has_details)) + "|";
    let rows = table.rows.iter().map(|row| {
        let cells = row.cells.iter().map(|Cell { text, tone }| toned(*tone, text));
        line(cells.collect(), row.detail.as_ref().map(prose))
    });
    [head, rule].into_iter().chain(rows).join("\n")
}

fn toned(tone: Tone, text: &Text) -> String {
    match tone {
        Tone::Neutral => prose(text),
        _ => format!("{} {}", tone.symbol(), prose(text)),
    }
}

fn code_span(code: &str) -> String {
    let ticks = "`".repeat(longest_backticks(code) + 1);
    let space = if code.contains('`') { " " } else { "" };
    format!("{ticks}{space}{}{space}{ticks}", code.replace(char::is_control, " "))
}

fn escaped(words: &str) -> String {
    let mut out = String::new();
    for c in words.chars() {
        if "\\`*_[]<>&#~$".contains(c) {
            out.push('\\');
        }
        out.push(if c.is_control() { ' ' } else { c });
    }
    out
}

fn longest_backticks(code: &str) -> usize {
    code.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}
