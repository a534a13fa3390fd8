//! Places the parser's and the verifier's findings in the text.

use irlens_ir::GlobalId;
use irlens_protocol::{Diagnostic, Related, Severity};
use irlens_text::{BodySource, ParseError, Span};
use irlens_verify::Place;

use crate::Workbench;

impl Workbench {
    pub(crate) fn syntax_diagnostic(&self, error: ParseError) -> Diagnostic {
        let related = |(span, message)| Related { message, location: self.location(span) };
        Diagnostic {
            severity: Severity::Error,
            rule: error.rule.to_owned(),
            verifier: false,
            message: error.message,
            location: Some(self.location(error.span)),
            related: error.related.into_iter().map(related).collect(),
            hint: error.hint,
        }
    }

    pub(crate) fn verifier_diagnostic(
        &self,
        error: irlens_verify::Error,
        severity: Severity,
    ) -> Diagnostic {
        let locate = |place| self.span(place).map(|span| self.location(span));
        let related = |(place, label): (Place, &str)| {
            Some(Related { message: label.to_owned(), location: locate(place)? })
        };
        let message = match severity {
            Severity::Error => error.message,
            Severity::Warning => format!("debug information is ignored: {}", error.message),
        };
        Diagnostic {
            severity,
            rule: error.rule.to_owned(),
            verifier: true,
            message,
            location: locate(error.place),
            related: error.related.into_iter().filter_map(related).collect(),
            hint: error.hint.map(str::to_owned),
        }
    }

    /// Where `place` is written. What reading itself added, such as an intrinsic's declaration, is nowhere.
    pub(crate) fn span(&self, place: Place) -> Option<Span> {
        let source = self.source();
        let span = match place {
            Place::Module => return None,
            Place::Global(global) => source.globals[global].name,
            Place::Comdat(comdat) => source.comdats[comdat],
            Place::Node(node) => source.nodes[node],
            Place::Arg(global, arg) => self.body_source(global)?.args[arg],
            Place::Block(global, block) => self.body_source(global)?.blocks[block],
            Place::Inst(global, inst) | Place::Operand(global, inst, _) => {
                self.body_source(global)?.insts[inst]
            }
            Place::Record(global, record) => self.body_source(global)?.records[record],
        };
        (span != Span::default()).then_some(span)
    }

    fn body_source(&self, global: GlobalId) -> Option<&BodySource> {
        Some(&self.source().bodies[self.module().context[global].prototype()?.body?])
    }
}

/// The function whose body `place` is in.
pub(crate) fn enclosing_function(place: Place) -> Option<GlobalId> {
    match place {
        Place::Module | Place::Global(_) | Place::Comdat(_) | Place::Node(_) => None,
        Place::Arg(global, _)
        | Place::Block(global, _)
        | Place::Inst(global, _)
        | Place::Operand(global, ..)
        | Place::Record(global, _) => Some(global),
    }
}
