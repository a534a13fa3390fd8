//! Renders a [`Document`] as text, with or without styles.

use std::borrow::Cow;
use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use irlens_protocol::{Change, Document, Inline, Part, Table, Text, Tone};
use unicode_width::UnicodeWidthStr;

/// Deeper reasons are indented no further, so that a long chain takes linear space.
const DEEPEST_INDENT: u32 = 16;
/// The room between columns, and that which a tone's symbol takes.
const GAP: usize = 2;

const PLAIN: Style = Style::new();
const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

/// With styles, which the stream that it is written to drops if it must.
pub fn render(document: &Document) -> String {
    render_as(document, true)
}

/// On a long document, leaving the styles out is much quicker than dropping them.
pub fn render_as(document: &Document, is_styled: bool) -> String {
    let mut page = Page { out: String::new(), margin: "", is_styled };
    document.parts.iter().for_each(|part| page.part(part));
    page.out
}

/// Escapes control characters, which a terminal would obey.
pub fn printable(text: &str) -> Cow<'_, str> {
    // Without an early exit, this loop is vectorised.
    let is_plain_ascii = text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
    if is_plain_ascii || !text.contains(char::is_control) {
        return text.into();
    }
    text.chars()
        .map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

struct Page {
    out: String,
    /// What follows a title is indented under it.
    margin: &'static str,
    is_styled: bool,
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
                self.start().symbol(*tone).prose(PLAIN, sentence);
                if let Some(rule) = rule {
                    self.paint(DIM, &[" [", rule, "]"].concat());
                }
                self.end();
            }
            Part::Paragraph(text) => self.start().prose(PLAIN, text).end(),
            Part::Note(text) => self.start().prose(DIM, text).end(),
            Part::List(items) => items
                .iter()
                .for_each(|item| self.start().paint(PLAIN, "- ").prose(PLAIN, item).end()),
            Part::Facts(facts) => {
                let widest = facts.iter().map(|(label, _)| label.width()).max().unwrap_or(0);
                for (label, value) in facts {
                    let padding = widest - label.width() + GAP;
                    self.start().paint(DIM, label).pad(padding).prose(PLAIN, value).end();
                }
            }
            Part::Reasons(reasons) => {
                for reason in reasons {
                    let indent = 2 * reason.depth.min(DEEPEST_INDENT) as usize;
                    self.start()
                        .pad(indent)
                        .symbol(reason.tone)
                        .prose(PLAIN, &reason.sentence)
                        .end();
                }
            }
            Part::Table(table) => self.table(table),
            Part::Diff(lines) => {
                for line in lines {
                    let style = style(match line.change {
                        Change::Kept | Change::Skipped => Tone::Neutral,
                        Change::Removed => Tone::Bad,
                        Change::Added => Tone::Good,
                    });
                    self.start().paint(style, &[line.change.sign(), &line.text].concat()).end();
                }
            }
            Part::Code(code) => code.lines().for_each(|line| self.start().paint(PLAIN, line).end()),
            Part::NumberLine(_) | Part::Buttons(_) => {}
        }
    }

    fn heading(&mut self, text: &Text) {
        if !self.out.is_empty() {
            self.end();
        }
        self.start().prose(BOLD, text).end();
    }

    fn table(&mut self, table: &Table) {
        let heads = || table.columns.iter().map(|column| (column, Tone::Neutral));
        let rows = table
            .rows
            .iter()
            .map(|row| (row.cells.iter().map(|cell| (&cell.text, cell.tone)), row.detail.as_ref()));
        let mut widths: Vec<_> = heads().map(cell_width).collect();
        for (cells, _) in rows.clone() {
            widths.resize(widths.len().max(cells.len()), 0);
            cells
                .zip(&mut widths)
                .for_each(|(cell, widest)| *widest = cell_width(cell).max(*widest));
        }
        if !table.columns.is_empty() {
            self.row(heads(), &widths, DIM);
        }
        for (cells, detail) in rows.filter(|(cells, _)| cells.len() > 0) {
            self.row(cells, &widths, PLAIN);
            if let Some(detail) = detail {
                self.start().pad(2 * GAP).prose(PLAIN, detail).end();
            }
        }
    }

    fn row<'a>(
        &mut self,
        cells: impl Iterator<Item = (&'a Text, Tone)>,
        widths: &[usize],
        plain: Style,
    ) {
        self.start();
        for ((text, tone), widest) in cells.zip(widths) {
            match tone {
                Tone::Neutral => self.prose(plain, text),
                _ => self.symbol(tone).prose(style(tone), text),
            };
            self.pad(widest - cell_width((text, tone)) + GAP);
        }
        self.out.truncate(self.out.trim_end_matches(' ').len());
        self.end();
    }

    fn start(&mut self) -> &mut Self {
        self.out.push_str(self.margin);
        self
    }

    fn end(&mut self) {
        self.out.push('\n');
    }

    fn pad(&mut self, spaces: usize) -> &mut Self {
        self.out.extend(std::iter::repeat_n(' ', spaces));
        self
    }

    fn symbol(&mut self, tone: Tone) -> &mut Self {
        self.paint(style(tone), tone.symbol()).pad(1)
    }

    fn prose(&mut self, style: Style, text: &Text) -> &mut Self {
        text.0.iter().fold(self, |page, run| match run {
            Inline::Words(words) => page.paint(style, words),
            Inline::Code(code) | Inline::Link(code, _) => {
                page.paint(style.fg_color(Some(AnsiColor::Cyan.into())), code)
            }
        })
    }

    fn paint(&mut self, style: Style, text: &str) -> &mut Self {
        let text = printable(text);
        if self.is_styled {
            write!(self.out, "{style}{text}{style:#}").expect("a string takes any text");
        } else {
            self.out.push_str(&text);
        }
        self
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

fn cell_width((text, tone): (&Text, Tone)) -> usize {
    let runs = text.0.iter().map(Inline::as_str);
    let words: usize = runs.map(|run| if run.is_ascii() { run.len() } else { run.width() }).sum();
    words + if tone == Tone::Neutral { 0 } else { GAP }
}
