//! Tells what was done to the input, and picks one of its versions.

use irlens_protocol::{Document, Inline, Repair, Row, Table, Text, Versions, text};
use irlens_text::repair::Version;
use irlens_view::{Workbench, is_called};

use crate::output;
use crate::terminal::printable;

/// How many runs of lines a repair lists. `verify --json` has them all.
const RUNS: usize = 12;
/// How many versions are listed unasked.
const VERSIONS: usize = 20;

/// The version that `--pick` and `--function` ask for: by its number, or else the last whose title
/// has the words and that has the function. `None` if there is none, or nothing is asked.
pub fn pick(versions: &[Version], words: Option<&str>, function: Option<&str>) -> Option<usize> {
    if let Some(number) = words.and_then(|words| words.parse::<usize>().ok()) {
        return number.checked_sub(1).filter(|&index| index < versions.len());
    }
    let has_function = |version: &Version| {
        let is_it = |name: &String| function.is_none_or(|function| is_called(name, function));
        version.functions.is_empty() || version.functions.iter().any(is_it)
    };
    let is_titled = |version: &Version| {
        words.is_none_or(|words| version.title.to_lowercase().contains(&words.to_lowercase()))
    };
    // Where every version has the function, its name is no reason to leave the default.
    let is_asked = words.is_some() || !versions.iter().all(has_function);
    versions
        .iter()
        .rposition(|version| is_titled(version) && has_function(version))
        .filter(|_| is_asked)
}

/// Prints the repairs and the versions on standard error.
pub fn tell(workbench: &Workbench, file: &str) {
    let style = anstyle::AnsiColor::Cyan.on_default().bold();
    let line = |repair: &Repair| {
        let mut runs: Vec<_> = repair.lines.iter().take(RUNS).map(ToString::to_string).collect();
        runs.extend(
            (repair.lines.len() > RUNS).then(|| format!("{} more", repair.lines.len() - RUNS)),
        );
        let is_one = matches!(repair.lines[..], [only] if only.first == only.last);
        let place = format!("{file}, line{} {}", if is_one { "" } else { "s" }, runs.join(", "));
        let guess = if repair.guessed { " (a guess)" } else { "" };
        let said = format!("{place}: {}{guess}", repair.message);
        format!("{style}repair[{}]{style:#}: {}\n", repair.rule, printable(&said))
    };
    output::tell(&workbench.repairs().iter().map(line).collect::<String>());
    if let Some(versions) = workbench.versions() {
        let mut document = listing(&versions, VERSIONS);
        document.note("`--pick` takes a number or words of a title; `irlens versions` lists them all, and `--diff` compares.");
        output::remark(&document);
    }
}

/// What the text is, and up to `most` of its versions around the one that was read.
pub fn listing(versions: &Versions, most: usize) -> Document {
    let loaded = versions.loaded as usize;
    let words = |words: String| Text(vec![Inline::Words(words)]);
    let row = |(index, version): (usize, &irlens_protocol::Version)| {
        let remarks = [(index == loaded, "loaded"), (!version.changed, "no change")];
        let remarks: Vec<_> =
            remarks.iter().filter(|(holds, _)| *holds).map(|(_, remark)| *remark).collect();
        Row::new(
            [
                (index + 1).to_string(),
                version.line.to_string(),
                version.title.clone(),
                remarks.join(", "),
            ]
            .map(words),
        )
    };
    let skipped = loaded.saturating_sub(most / 2).min(versions.list.len().saturating_sub(most));
    let rows = versions.list.iter().enumerate().skip(skipped).take(most).map(row).collect();
    let mut document = Document::default();
    let title = words(versions.list[loaded].title.clone());
    document.title(text![&*versions.summary, format!(" Loaded number {}: ", loaded + 1), title]);
    let columns = ["No.", "Line", "Version"].map(Text::from).into();
    document.push(irlens_protocol::Part::Table(Table { columns, rows }));
    document
}
