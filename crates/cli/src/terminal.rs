//! Renders a [`Document`] as styled text. The stream that it is written to drops the styles if it must.

use std::borrow::Cow;

use anstyle::{AnsiColor, Style};
use irlens_protocol::{Cell, Change, Document, Inline, Part, Table, Text, Tone};
use unicode_width::UnicodeWidthStr;

/// Deeper reasons are indented no further, so that a long chain takes linear space.
const DEEPEST_INDENT: u32 = 16;

const PLAIN: Style = Style::new();
const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

pub fn render(document: &Document) -> String {
    let mut page = Page::default();
    document.parts.iter().for_each(|part| page.part(part));
    page.out
}

/// Escapes control characters, which a terminal would obey.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    text.chars()
        .map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

#[derive(Default)]
struct Page {
    out: String,
    /// What follows a title is indented under it.
    margin: &'static str,
}

impl Page {
    fn part(&mut self, part: &Part) {
        match part {
            Part::Title(title) => {
                self.margin = "";
                self.heading(title);
                self.margin = "  ";
            }
            Part::Heading(heading) => self.heading(heading),
            Part::Verdict { tone, rule, sentence } => {
                let rule =
                    rule.as_ref().map_or(String::new(), |rule| paint(DIM, &format!(" [{rule}]")));
                self.line(&[&symbol(*tone), &prose(PLAIN, sentence), &rule]);
            }
            Part::Paragraph(text) => self.line(&[&prose(PLAIN, text)]),
            Part::Note(text) => self.line(&[&prose(DIM, text)]),
            Part::List(items) => {
                items.iter().for_each(|item| self.line(&["- ", &prose(PLAIN, item)]))
            }
            Part::Facts(facts) => {
                let widest = facts.iter().map(|(label, _)| label.width()).max().unwrap_or(0);
                for (label, value) in facts {
                    self.line(&[&paint(DIM, &format!("{label:widest$}  ")), &prose(PLAIN, value)]);
                }
            }
            Part::Reasons(reasons) => {
                for reason in reasons {
                    let indent = "  ".repeat(reason.depth.min(DEEPEST_INDENT) as usize);
                    self.line(&[&indent, &symbol(reason.tone), &prose(PLAIN, &reason.sentence)]);
                }
            }
            Part::Table(table) => self.table(table),
            Part::Diff(lines) => {
                for line in lines {
                    let tone = match line.change {
                        Change::Kept | Change::Skipped => Tone::Neutral,
                        Change::Removed => Tone::Bad,
                        Change::Added => Tone::Good,
                    };
                    self.line(&[&paint(
                        style(tone),
                        &format!("{}{}", line.change.sign(), line.text),
                    )]);
                }
            }
            Part::Code(code) => code.lines().for_each(|line| self.line(&[&printable(line)])),
            Part::NumberLine(_) | Part::Buttons(_) => {}
        }
    }

    fn heading(&mut self, text: &Text) {
        if !self.out.is_empty() {
            self.out.push('\n');
        }
        self.line(&[&prose(BOLD, text)]);
    }

    fn table(&mut self, table: &Table) {
        let heads =
            table.columns.iter().map(|column| (prose(DIM, column), width(column))).collect();
        let cell = |Cell { text, tone }: &Cell| match tone {
            Tone::Neutral => (prose(PLAIN, text), width(text)),
            _ => (symbol(*tone) + &prose(style(*tone), text), width(text) + 2),
        };
        let rows = table
            .rows
            .iter()
            .map(|row| (row.cells.iter().map(cell).collect(), row.detail.as_ref()));
        let rows: Vec<(Vec<(String, usize)>, _)> =
            [(heads, None)].into_iter().chain(rows).collect();

        let mut widths = vec![0; rows.iter().map(|(cells, _)| cells.len()).max().unwrap_or(0)];
        for (cells, _) in &rows {
            cells
                .iter()
                .zip(&mut widths)
                .for_each(|((_, width), widest)| *widest = *width.max(widest));
        }
        for (cells, detail) in rows.iter().filter(|(cells, _)| !cells.is_empty()) {
            let padded = cells
                .iter()
                .zip(&widths)
                .map(|((text, width), widest)| text.clone() + &" ".repeat(widest - width + 2));
            self.line(&[padded.collect::<String>().trim_end()]);
            if let Some(detail) = detail {
                self.line(&["    ", &prose(PLAIN, detail)]);
            }
        }
    }

    fn line(&mut self, pieces: &[&str]) {
        self.out.extend([self.margin].iter().chain(pieces).copied().chain(["\n"]));
    }
}

fn style(tone: Tone) -> Style {
    match tone {
        Tone::Neutral => PLAIN,
        Tone::Info => AnsiColor::Blue.on_default(),
        Tone::Good => AnsiColor::Green.on_default(),
        Tone::Warning => AnsiColor::Yellow.on_default(),
        Tone::Bad => AnsiColor::Red.on_default(),
        Tone::Muted => DIM,
    }
}

fn symbol(tone: Tone) -> String {
    paint(style(tone), tone.symbol()) + " "
}

fn prose(style: Style, text: &Text) -> String {
    let run = |run: &Inline| match run {
        Inline::Words(words) => paint(style, words),
        Inline::Code(code) | Inline::Link(code, _) => {
            paint(style.fg_color(Some(AnsiColor::Cyan.into())), code)
        }
    };
    text.0.iter().map(run).collect()
}

fn width(text: &Text) -> usize {
    text.0.iter().map(|run| run.as_str().width()).sum()
}

fn paint(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", printable(text))
}
