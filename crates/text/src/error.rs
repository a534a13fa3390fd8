//! Why a text is not LLVM IR.

use crate::Span;

/// A fault in the text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ParseError {
    /// Where it is.
    pub span: Span,
    /// A stable name for its kind, such as `syntax` or `undefined`.
    pub rule: &'static str,
    /// What is wrong, in one sentence.
    pub message: String,
    /// Other places that have a part in it, each with a label.
    pub related: Vec<(Span, String)>,
    /// How to put it right.
    pub hint: Option<String>,
}

impl ParseError {
    pub(crate) fn new(span: Span, rule: &'static str, message: impl Into<String>) -> Self {
        Self { span, rule, message: message.into(), related: Vec::new(), hint: None }
    }

    pub(crate) fn related(mut self, span: Span, label: &str) -> Self {
        self.related.push((span, label.to_owned()));
        self
    }

    pub(crate) fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}
