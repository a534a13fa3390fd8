//! Words what was done to a pasted text, and which of its versions was read.

use std::collections::BTreeMap;

use irlens_protocol::{Document, Lines, Part, Repair, Version, Versions};
use irlens_text::repair::{self, Fix, Form, Note};
use itertools::Itertools;

use crate::{Workbench, count, diff};

/// How many names a sentence lists.
const LISTED: usize = 6;

impl Workbench {
    /// Each kind of repair that was made, with its lines.
    pub fn repairs(&self) -> Vec<Repair> {
        let notes = self.repaired().map_or(&[][..], |repaired| &repaired.notes);
        let repair = |(fix, notes): (Fix, Vec<&Note>)| {
            let (rule, message, guessed) = describe(fix, &names(&notes));
            Repair { rule: rule.to_owned(), message, guessed, lines: self.lines(&notes) }
        };
        let decoding = self.was_decoded.then(|| Repair {
            rule: "encoding".to_owned(),
            message: "decoded the text from UTF-16".to_owned(),
            guessed: false,
            lines: vec![Lines { first: 1, last: 1, utf16: Default::default() }],
        });
        decoding.into_iter().chain(by_fix(notes).into_iter().map(repair)).collect()
    }

    /// The readings of a text that has several.
    pub fn versions(&self) -> Option<Versions> {
        let versions = self.repaired()?.versions.as_ref()?;
        let version = |(version, number): (&repair::Version, u32)| Version {
            title: if version.title.is_empty() {
                format!("Copy {number}")
            } else {
                version.title.clone()
            },
            line: self.pasted_location(version.span).line,
            changed: version.changed,
        };
        let list = versions.list.iter().zip(1..).map(version).collect();
        Some(Versions {
            summary: self.describe_versions(versions),
            list,
            loaded: versions.loaded as u32,
        })
    }

    /// How the version that was read differs from the one before it.
    pub fn version_changes(&self) -> Document {
        let mut document = Document::default();
        let Some(versions) = self.versions() else { return document };
        let sides = repair::neighbours(self.text(), versions.loaded as usize);
        let [before, after] = sides.each_ref().map(|side| String::from_utf8_lossy(side));
        let lines = diff(&before, &after);
        document.title(irlens_protocol::Text::code(&versions.list[versions.loaded as usize].title));
        document.push(if lines.is_empty() {
            Part::Note("No line changed.".into())
        } else {
            Part::Diff(lines)
        });
        document
    }

    fn describe_versions(&self, versions: &repair::Versions) -> String {
        let listed = versions.list.iter().flat_map(|version| version.functions.iter().cloned());
        let own =
            self.module().functions.values().map(|function| self.global_name(function.global));
        let functions =
            listed.chain(own.filter(|_| versions.form == Form::Diff)).unique().collect_vec();
        let of = match functions.len() {
            0 => String::new(),
            1..=LISTED => format!(" of {}", list(&functions)),
            many => format!(" of {many} functions"),
        };
        let number = versions.list.len();
        match versions.form {
            Form::Log => format!("This is a pass log with {}{of}.", count(number, "dump")),
            Form::Diff => format!("This is a diff{of}, with an old and a new side."),
            Form::Alive2 => format!(
                "This is Alive2 output rather than LLVM IR, with {number} bodies{of} around `=>`."
            ),
            Form::Copies => format!("This text has {}{of}.", count(number, "version")),
        }
    }

    fn lines(&self, notes: &[&Note]) -> Vec<Lines> {
        let lines = |note: &&Note| {
            let start = self.pasted_location(note.span);
            let end = note.span.end.saturating_sub(1).max(note.span.start);
            let last = self.pasted_location(irlens_text::Span { start: end, end }).line;
            Lines { first: start.line, last, utf16: start.utf16 }
        };
        let join = |run: Lines, next: Lines| match next.first <= run.last + 1 {
            true => Ok(Lines { last: run.last.max(next.last), ..run }),
            false => Err((run, next)),
        };
        notes.iter().map(lines).coalesce(join).collect()
    }
}

pub(crate) fn by_fix(notes: &[Note]) -> BTreeMap<Fix, Vec<&Note>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    notes.iter().for_each(|note| groups.entry(note.fix).or_default().push(note));
    groups
}

/// The names in `notes`, as a phrase.
pub(crate) fn names(notes: &[&Note]) -> String {
    list(
        &notes.iter().map(|note| &note.name).filter(|name| !name.is_empty()).unique().collect_vec(),
    )
}

fn list(names: &[impl std::fmt::Display]) -> String {
    let mut shown = names
        .iter()
        .take(LISTED)
        .map(|name| format!("`{name}`").replace(char::is_control, "\u{fffd}"))
        .collect_vec();
    shown.extend((names.len() > LISTED).then(|| format!("{} more", names.len() - LISTED)));
    match shown.split_last() {
        Some((last, most @ [_, ..])) => format!("{} and {last}", most.join(", ")),
        _ => shown.concat(),
    }
}

/// A repair's stable name, its wording, and whether it is a guess.
pub(crate) fn describe(fix: Fix, names: &str) -> (&'static str, String, bool) {
    let sure = |rule, message: &str| (rule, message.to_owned(), false);
    let guess = |rule, message: String| (rule, message, true);
    match fix {
        Fix::Colour => sure("colour", "removed terminal colour codes"),
        Fix::Entity => sure("entity", "decoded HTML entities"),
        Fix::Markup => sure("markup", "removed HTML tags or backticks"),
        Fix::Invisible => {
            sure("invisible", "removed a byte order mark or other invisible characters")
        }
        Fix::Typography => {
            sure("typography", "replaced typographic quotes, dashes, spaces or line ends")
        }
        Fix::Wrap => sure("wrap", "joined wrapped lines"),
        Fix::Margin => sure("margin", "removed a margin of quote marks, line numbers or the like"),
        Fix::Diff => sure("diff", "read one side of a diff"),
        Fix::Demangled => sure("demangled", "put quotes around demangled names"),
        Fix::Alive2 => sure("alive2", "respelt Alive2's labels and numbers"),
        Fix::Prose => sure("prose", "left out text that is not part of the module"),
        Fix::Loose => sure("loose", "left out instructions that are in no function"),
        Fix::OtherVersion => sure("version", "left out the other versions"),
        Fix::Duplicate => sure("duplicate", "left out what is declared a second time"),
        Fix::Brace => sure("brace", "added a function's closing `}`"),
        Fix::OldType => sure("old-type", "added the type that older LLVM took from a pointer"),
        Fix::OldSyntax => sure("old-syntax", "rewrote the syntax of older LLVM"),
        Fix::Expression => {
            sure("expression", "turned removed constant expressions into instructions")
        }
        Fix::Numbering => {
            sure("numbering", "quoted numbers that are out of order, which makes them names")
        }
        Fix::DebugInfo => {
            sure("debug-info", "dropped debug information that is missing or outdated")
        }
        Fix::Comdat => sure("comdat", &format!("defined the comdat {names}")),
        Fix::Snippet => guess(
            "snippet",
            "read bare instructions as `@snippet`, with their inputs as parameters".into(),
        ),
        Fix::Block if names.is_empty() => {
            guess("block", "added a branch that the text lacks".into())
        }
        Fix::Block => guess("block", format!("added an empty block for {names}")),
        Fix::Metadata if names.is_empty() => {
            guess("metadata", "dropped metadata that is not defined".into())
        }
        Fix::Metadata => {
            guess("metadata", format!("dropped metadata that is not defined: {names}"))
        }
        Fix::Group => {
            guess("group", format!("took undefined attribute groups to be empty: {names}"))
        }
        Fix::Function => guess("function", format!("declared {names}, without attributes")),
        Fix::Initializer => {
            guess("initializer", format!("put `undef` for removed constant expressions in {names}"))
        }
        Fix::Global => guess("global", format!("declared {names} as external")),
        Fix::Struct => guess("struct", format!("defined {names} by the fields that are used")),
    }
}
