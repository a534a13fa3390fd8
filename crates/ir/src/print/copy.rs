//! Prints from an edited copy of a function, with the numbers of the original.

use super::{Printer, Writer};
use crate::{Context, Function, InstId, MdKind, Value};

/// Spells parts of a copy in which every new value has a name. Numbered values keep the numbers
/// that they had, so nothing is counted again after an edit.
#[derive(Clone, Copy)]
pub struct CopyPrinter<'a> {
    original: &'a Printer<'a>,
    context: &'a Context,
    copy: &'a Function,
}

impl<'a> CopyPrinter<'a> {
    /// `original` must be a printer in the function that `copy` was made from.
    pub fn new(original: &'a Printer<'a>, context: &'a Context, copy: &'a Function) -> Self {
        Self { original, context, copy }
    }

    /// See [`Printer::value`].
    pub fn value(self, value: Value) -> String {
        self.text(|writer| writer.value(value))
    }

    /// See [`Printer::inst`].
    pub fn inst(self, inst: InstId) -> String {
        self.text(|writer| writer.inst(inst))
    }

    /// An instruction without its attachments.
    pub fn bare_inst(self, id: InstId) -> String {
        let (inst, metadata) = (&self.copy[id], &self.context.metadata);
        let attachments = metadata.attachments(inst.attachments);
        let mut printed = self.inst(id);
        let tail = self.text(|writer| {
            let location = inst.debug_loc.map(|node| crate::Attachment { kind: MdKind::DBG, node });
            writer.attachments(", ", location.as_slice());
            writer.attachments(", ", attachments);
        });
        printed.truncate(printed.len() - tail.len());
        printed
    }

    fn text(self, write: impl FnOnce(&mut Writer<'_>)) -> String {
        let mut writer = Writer::new(self.context, self.original.numbering, Vec::with_capacity(64));
        writer.body = self.original.body.as_ref().map(|(_, numbers)| (self.copy, numbers));
        write(&mut writer);
        String::from_utf8(writer.out).expect("the printer escapes all but ASCII")
    }
}
