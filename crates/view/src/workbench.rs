//! A text, and the module that was read from it.

use std::sync::OnceLock;

use foldhash::HashSet;
use irlens_ir::print::{Numbering, Printer};
use irlens_ir::{FuncId, GlobalId, Module};
use irlens_protocol::{Diagnostic, FunctionEntry, Location, ModuleView, Severity, Span};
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
        let Parsed { mut module, source, errors: syntax_errors } =
            irlens_text::parse(&text, options);
        let mut verified = irlens_verify::load(&mut module);
        let unverified =
            verified.errors.iter().filter_map(|error| enclosing_function(error.place)).collect();
        if !syntax_errors.is_empty() {
            // What could not be read is missing from the module, which makes the rest look wrong.
            verified.errors.retain(|error| enclosing_function(error.place).is_some());
            verified.warnings.clear();
        }

        let workbench = Workbench { text, module, source, unverified, ..Workbench::default() };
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

    /// What was read. It is valid only if no diagnostic is an error.
    pub fn module(&self) -> &Module {
        &self.module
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
        let whole = self.source.globals[global].whole.range();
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
            if body.is_none() && !self.text[whole.range()].starts_with(b"define") {
                return None;
            }
            let valid =
                body.filter(|&body| self.is_valid(body)).map(|body| &self.module.functions[body]);
            Some(FunctionEntry {
                name: self.global_name(id),
                blocks: valid.map_or(0, |body| body.blocks().count() as u32),
                pads: valid.map_or(0, |body| {
                    body.blocks().filter_map(|block| body.pad(block)).count() as u32
                }),
                span: self.utf16(whole),
                valid: valid.is_some(),
            })
        };
        let functions = self.module.context.live_globals().filter_map(entry).collect();
        ModuleView { functions, diagnostics: self.diagnostics.clone(), ..ModuleView::default() }
    }

    pub(crate) fn source(&self) -> &SourceMap {
        &self.source
    }

    pub(crate) fn location(&self, span: irlens_text::Span) -> Location {
        self.locator.location(&self.text, span)
    }

    pub(crate) fn utf16(&self, span: irlens_text::Span) -> Span {
        self.locator.utf16(&self.text, span)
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
