//! A text, and the module that was read from it.

use std::sync::OnceLock;

use foldhash::HashSet;
use irlens_ir::print::{Numbering, Printer};
use irlens_ir::{FuncId, GlobalId, Module};
use irlens_protocol::{Diagnostic, FunctionEntry, Location, ModuleView, Severity, Span};
use irlens_text::repair::{self, Note, Pick, Repaired};
use irlens_text::{Options, Parsed, SourceMap};
use irlens_verify::Place;

use crate::Subject;
use crate::diagnostics::enclosing_function;
use crate::locate::Locator;
use crate::subject::is_called;

/// A loaded text.
///
/// ```
/// use irlens_view::{Options, Workbench};
///
/// let workbench = Workbench::load(b"define void @f() {\n  ret i8 0\n}".to_vec(), &Options::default());
/// assert_eq!(workbench.diagnostics()[0].location.as_ref().unwrap().line, 2);
/// ```
#[derive(Default)]
pub struct Workbench {
    text: Vec<u8>,
    repaired: Option<Repaired>,
    /// Whether `text` was decoded from UTF-16.
    pub(crate) was_decoded: bool,
    /// Where a text that needed no repair uses attribute groups that it does not define.
    lost_groups: OnceLock<Vec<Note>>,
    module: Module,
    source: SourceMap,
    diagnostics: Vec<Diagnostic>,
    /// The functions in whose bodies the verifier found an error.
    unverified: HashSet<GlobalId>,
    numbering: OnceLock<Numbering>,
    locator: Locator,
}

impl Workbench {
    /// Parses and verifies `text`, and drops debug information that is invalid, as LLVM does.
    pub fn load(text: Vec<u8>, options: &Options) -> Workbench {
        let parsed = irlens_text::parse(&text, options);
        Workbench::verify(text, parsed, None)
    }

    /// As [`Self::load`], but repairs a text that does not parse. Of its [versions](Self::versions),
    /// it reads the one with the index `version`, or else the default.
    pub fn forgive(text: Vec<u8>, options: &Options, version: Option<u32>) -> Workbench {
        let (parsed, repaired) = repair::read(&text, options, &|_| Some(version? as usize));
        Workbench::verify(text, parsed, repaired)
    }

    /// As [`Self::forgive`], for the bytes of a file, which may be UTF-16.
    pub fn forgive_file(file: Vec<u8>, options: &Options, pick: Pick) -> Workbench {
        let decoded = repair::decode(&file);
        let was_decoded = decoded.is_some();
        let text = decoded.map_or(file, String::into_bytes);
        let (parsed, repaired) = repair::read(&text, options, pick);
        Workbench { was_decoded, ..Workbench::verify(text, parsed, repaired) }
    }

    fn verify(text: Vec<u8>, parsed: Parsed, repaired: Option<Repaired>) -> Workbench {
        let Parsed { mut module, source, errors: syntax_errors } = parsed;
        let mut verified = irlens_verify::load(&mut module);
        let unverified =
            verified.errors.iter().filter_map(|error| enclosing_function(error.place)).collect();
        if !syntax_errors.is_empty() {
            // What could not be read is missing from the module, which makes the rest look wrong.
            verified.errors.retain(|error| enclosing_function(error.place).is_some());
            verified.warnings.clear();
        }

        let workbench =
            Workbench { text, repaired, module, source, unverified, ..Workbench::default() };
        let syntax = syntax_errors.into_iter().map(|error| workbench.syntax_diagnostic(error));
        let errors = verified
            .errors
            .into_iter()
            .map(|error| workbench.verifier_diagnostic(error, Severity::Error));
        let warnings = verified
            .warnings
            .into_iter()
            .map(|error| workbench.verifier_diagnostic(error, Severity::Warning));
        let mut diagnostics: Vec<_> = syntax.chain(errors).chain(warnings).collect();
        diagnostics.sort_by_key(start_of);
        Workbench { diagnostics, ..workbench }
    }

    /// The text as it was given.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// The text that was parsed: the one that was given, with its repairs written in.
    pub fn repaired_text(&self) -> &[u8] {
        self.repaired.as_ref().map_or(&self.text, |repaired| &repaired.text)
    }

    /// What was read. It is valid only if no diagnostic is an error.
    pub fn module(&self) -> &Module {
        &self.module
    }

    /// The module, for editing. Subjects then speak of it as edited, and their places are not the text's.
    pub fn module_mut(&mut self) -> &mut Module {
        &mut self.module
    }

    /// Gives up the module, for editing.
    pub fn into_module(self) -> Module {
        self.module
    }

    /// Errors and warnings, in the order of the text.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// A function, ready to be explained. It must be [valid](Self::is_valid).
    pub fn subject(&self, function: FuncId) -> Subject<'_> {
        Subject::new(self, &self.module.context, &self.module.functions[function])
    }

    /// The defined function that a user calls `name`, with or without its `@`.
    pub fn find_function(&self, name: &str) -> Option<FuncId> {
        let mut functions = self.module.functions.iter();
        functions
            .find(|(_, function)| is_called(&self.global_name(function.global), name))
            .map(|(id, _)| id)
    }

    /// Whether `function` is free of errors, whatever the rest of the text has.
    pub fn is_valid(&self, function: FuncId) -> bool {
        let global = self.module.functions[function].global;
        let whole = self.pasted(self.source.globals[global].whole).range();
        let first =
            self.diagnostics.partition_point(|diagnostic| start_of(diagnostic) < Some(whole.start));
        let mut within = self.diagnostics[first..]
            .iter()
            .take_while(|diagnostic| start_of(diagnostic) < Some(whole.end));
        !self.unverified.contains(&global)
            && within.all(|diagnostic| diagnostic.severity != Severity::Error)
    }

    /// The defined functions, those whose bodies could not be read among them, and the diagnostics.
    pub fn summary(&self) -> ModuleView {
        let entry = |(id, global): (GlobalId, &irlens_ir::Global)| {
            let (body, whole) = (global.prototype()?.body, self.source.globals[id].whole);
            if body.is_none() && !self.repaired_text()[whole.range()].starts_with(b"define") {
                return None;
            }
            let valid =
                body.filter(|&body| self.is_valid(body)).map(|body| &self.module.functions[body]);
            Some(FunctionEntry {
                name: self.global_name(id),
                blocks: valid.map_or(0, |body| body.blocks().count() as u32),
                span: self.utf16(whole),
                valid: valid.is_some(),
            })
        };
        let functions = self.module.context.live_globals().filter_map(entry).collect();
        let diagnostics = self.diagnostics.clone();
        ModuleView { functions, diagnostics, repairs: self.repairs(), versions: self.versions() }
    }

    /// Its spans are those of the [repaired text](Self::repaired_text).
    pub(crate) fn source(&self) -> &SourceMap {
        &self.source
    }

    pub(crate) fn repaired(&self) -> Option<&Repaired> {
        self.repaired.as_ref()
    }

    /// What was repaired or found missing within the definition of `global`.
    pub(crate) fn notes_in(&self, global: GlobalId) -> &[Note] {
        let notes = match &self.repaired {
            Some(repaired) => &repaired.notes,
            None => self.lost_groups.get_or_init(|| repair::lost_groups(&self.text, &self.source)),
        };
        let whole = self.pasted(self.source.globals[global].whole);
        let before = |offset| notes.partition_point(|note| note.span.start < offset);
        &notes[before(whole.start)..before(whole.end)]
    }

    /// Where a span of the [source](Self::source) is in the text as it was given.
    pub(crate) fn location(&self, span: irlens_text::Span) -> Location {
        self.pasted_location(self.pasted(span))
    }

    pub(crate) fn pasted_location(&self, span: irlens_text::Span) -> Location {
        self.locator.location(&self.text, span)
    }

    /// As [`Self::location`].
    pub(crate) fn utf16(&self, span: irlens_text::Span) -> Span {
        self.locator.utf16(&self.text, self.pasted(span))
    }

    fn pasted(&self, span: irlens_text::Span) -> irlens_text::Span {
        self.repaired.as_ref().map_or(span, |repaired| repaired.origins.pasted(span))
    }

    pub(crate) fn editor_span(&self, place: Place) -> Span {
        self.utf16(self.span(place).unwrap_or_default())
    }

    pub(crate) fn global_name(&self, global: GlobalId) -> String {
        Printer::new(&self.module.context, self.numbering()).global(global)
    }

    pub(crate) fn numbering(&self) -> &Numbering {
        self.numbering.get_or_init(|| self.source.numbering(&self.module))
    }
}

fn start_of(diagnostic: &Diagnostic) -> Option<usize> {
    diagnostic.location.as_ref().map(|location| location.bytes.start)
}
