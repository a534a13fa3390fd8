//! Prints attributes.

use super::Writer;
use crate::{
    ALLOC_KINDS, AllocSize, AttrKind, AttrSetId, Attribute, Capture, Captures, FP_CLASSES,
    MemoryEffects, MemoryLocation, ModRef, VScaleRange,
};

impl Writer<'_> {
    /// Each attribute of a parameter or result, with a space after it.
    #[inline]
    pub(super) fn attributes_before(&mut self, set: AttrSetId) {
        for &attribute in &self.context[set] {
            self.attribute(attribute, false);
            self.str(" ");
        }
    }

    /// ` #0`, or the attributes themselves if their set has no number.
    pub(super) fn group_reference(&mut self, set: AttrSetId) {
        match self.numbering.groups[set] {
            Some(number) => self.number_in(" #", number, ""),
            None => self.attributes_after(set),
        }
    }

    /// Each attribute, with a space before it.
    pub(super) fn attributes_after(&mut self, set: AttrSetId) {
        for &attribute in &self.context[set] {
            self.str(" ");
            self.attribute(attribute, false);
        }
    }

    pub(super) fn attribute_group(&mut self, set: AttrSetId) {
        self.str("attributes");
        self.group_reference(set);
        self.str(" = { ");
        self.joined(" ", &self.context[set], |writer, &attr| writer.attribute(attr, true));
        self.str(" }");
    }

    pub(super) fn attribute(&mut self, attribute: Attribute, in_group: bool) {
        let context = self.context;
        if let Some(kind) = attribute.kind() {
            self.str(kind.name());
        }
        match attribute {
            Attribute::Flag(_) | Attribute::Int(AttrKind::UWTable, 2) => {}
            Attribute::Int(AttrKind::Alignment | AttrKind::StackAlignment, bytes) if in_group => {
                self.number_in("=", bytes, "");
            }
            Attribute::Int(AttrKind::Alignment, bytes) => self.number_in(" ", bytes, ""),
            Attribute::Int(kind, value) => self.parenthesised(|writer| writer.payload(kind, value)),
            Attribute::Type(_, ty) => self.parenthesised(|writer| writer.ty(ty)),
            Attribute::Range(start, end) => self.parenthesised(|writer| {
                writer.ty(context[start].ty);
                writer.str(" ");
                let bounds = [start, end].map(|bound| context[bound].as_int());
                writer.joined(", ", bounds.into_iter().flatten(), Self::int);
            }),
            Attribute::Initializes(ranges) => self.parenthesised(|writer| {
                let ranges = &context.attributes.offset_ranges[ranges];
                writer.joined(", ", ranges, |writer, &(start, end)| {
                    writer.number_in("(", start, ", ");
                    writer.number_in("", end, ")");
                });
            }),
            Attribute::String(key, value) => {
                self.quoted(&context[key]);
                if !context[value].is_empty() {
                    self.str("=");
                    self.quoted(&context[value]);
                }
            }
        }
    }

    fn parenthesised(&mut self, write: impl FnOnce(&mut Self)) {
        self.str("(");
        write(self);
        self.str(")");
    }

    fn payload(&mut self, kind: AttrKind, value: u64) {
        match kind {
            AttrKind::AllocKind => {
                let words = ALLOC_KINDS.iter().zip(0..).filter(|(_, bit)| value >> bit & 1 == 1);
                self.str("\"");
                self.joined(",", words, |writer, (word, _)| writer.str(word));
                self.str("\"");
            }
            AttrKind::AllocSize => {
                let AllocSize { element_size, count } = AllocSize::unpack(value);
                self.joined(",", [Some(element_size), count].into_iter().flatten(), Self::number);
            }
            AttrKind::VScaleRange => {
                let VScaleRange { min, max } = VScaleRange::unpack(value);
                self.joined(",", [min, max], Self::number);
            }
            AttrKind::UWTable => self.str("sync"),
            AttrKind::NoFPClass => _ = self.bit_words(" ", "", &FP_CLASSES, value),
            AttrKind::Captures => self.captures(Captures::unpack(value)),
            AttrKind::Memory => self.memory(MemoryEffects(value)),
            _ => self.number(value),
        }
    }

    fn captures(&mut self, Captures { other, result }: Captures) {
        let shows_other = other.0 != 0 || other == result;
        let parts =
            [shows_other.then_some(("", other)), (other != result).then_some(("ret: ", result))];
        self.joined(", ", parts.into_iter().flatten(), |writer, (label, Capture(bits))| {
            writer.str(label);
            if bits == 0 {
                writer.str("none");
            }
            writer.bit_words(", ", "", &Capture::WORDS, bits.into());
        });
    }

    /// The access to other memory comes first, as the default; then each location that differs.
    fn memory(&mut self, effects: MemoryEffects) {
        let default = effects.get(MemoryLocation::Other);
        let shows_default = default != ModRef::None || effects == MemoryEffects::NONE;
        let exceptions = MemoryLocation::ALL.iter().filter(|&&at| effects.get(at) != default);
        let shown = shows_default.then_some(&MemoryLocation::Other).into_iter().chain(exceptions);
        self.joined(", ", shown, |writer, &location| {
            if location != MemoryLocation::Other {
                writer.str(location.name());
                writer.str(": ");
            }
            writer.str(effects.get(location).name());
        });
    }
}
