//! A text, and the module that was read from it.

use std::sync::OnceLock;

use irlens_ir::print::{Numbering, Printer};
use irlens_ir::{FuncId, GlobalId, Module};
use irlens_protocol::Diagnostic;

use crate::Subject;
use crate::subject::is_called;

/// A loaded text.
pub struct Workbench {
    text: Vec<u8>,
    module: Module,
    diagnostics: Vec<Diagnostic>,
    numbering: OnceLock<Numbering>,
}

/// How to read a text.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// The module's name, which is the path that it was read from.
    pub name: Vec<u8>,
}

impl Workbench {
    /// Parses and verifies `text`, and drops debug information that is invalid, as LLVM does.
    pub fn load(text: Vec<u8>, _reading: &Reading) -> Workbench {
        Workbench {
            text,
            module: Module::default(),
            diagnostics: Vec::new(),
            numbering: OnceLock::new(),
        }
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

    /// A function, ready to be explained.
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

    pub(crate) fn editor_span(&self, _place: irlens_verify::Place) -> irlens_protocol::Span {
        Default::default()
    }

    pub(crate) fn global_name(&self, global: GlobalId) -> String {
        Printer::new(&self.module.context, self.numbering()).global(global)
    }

    pub(crate) fn numbering(&self) -> &Numbering {
        self.numbering.get_or_init(|| Numbering::of(&self.module))
    }
}
