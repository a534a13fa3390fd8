//! Prints variables, aliases and ifuncs, and the words that functions share with them.

use super::Writer;
use crate::{Global, GlobalId, GlobalKind, Linkage, Symbol, TlsModel, Variable, Visibility};

impl Writer<'_> {
    /// The line of any global but a function.
    pub(super) fn global_definition(&mut self, id: GlobalId) {
        let global = &self.context[id];
        self.global_name(id);
        self.str(" = ");
        self.linkage(global, global.linkage != Linkage::External || global.is_declaration());
        match global.thread_local {
            None => {}
            Some(TlsModel::GeneralDynamic) => self.word("thread_local"),
            Some(model) => self.display(format_args!("thread_local({}) ", model.name())),
        }
        if let Some(unnamed_addr) = global.unnamed_addr {
            self.word(unnamed_addr.name());
        }
        match &global.kind {
            GlobalKind::Variable(variable) => self.variable(global, variable),
            kind => {
                self.word(if let GlobalKind::Alias(_) = kind { "alias" } else { "ifunc" });
                self.ty(global.value_type);
                self.str(", ");
                for target in global.operands() {
                    // An expression shows its own type, so LLVM leaves out the one before it.
                    match self.context[target].kind {
                        crate::ConstKind::Expr(_) => self.constant(target),
                        _ => self.typed_value(target.into()),
                    }
                }
                self.placement(", ", global);
                self.attachments(", ", &global.attachments);
            }
        }
        self.str("\n");
    }

    fn variable(&mut self, global: &Global, variable: &Variable) {
        if global.address_space != 0 {
            self.number_in("addrspace(", global.address_space, ") ");
        }
        if variable.externally_initialized {
            self.word("externally_initialized");
        }
        self.word(if variable.constant { "constant" } else { "global" });
        self.ty(global.value_type);
        if let Some(initializer) = variable.initializer {
            self.str(" ");
            self.constant(initializer);
        }
        self.placement(", ", global);
        if let Some(model) = variable.code_model {
            self.display(format_args!(", code_model \"{}\"", model.name()));
        }
        for sanitizer in &variable.sanitizers {
            self.str(", ");
            self.str(sanitizer.name());
        }
        self.comdat_and_align(", ", global);
        self.attachments(", ", &global.attachments);
        self.group_reference(variable.attrs);
    }

    /// Linkage, preemption, visibility and DLL storage, each with a space after it.
    pub(super) fn linkage(&mut self, global: &Global, shows_linkage: bool) {
        let words = [
            shows_linkage.then(|| global.linkage.name()),
            (global.dso_local && !global.is_implicitly_dso_local()).then_some("dso_local"),
            (global.visibility != Visibility::Default).then(|| global.visibility.name()),
            global.dll_storage.map(|storage| storage.name()),
        ];
        words.into_iter().flatten().for_each(|word| self.word(word));
    }

    /// The section and partition, each with `separator` before it.
    pub(super) fn placement(&mut self, separator: &str, global: &Global) {
        for (word, name) in [("section", global.section), ("partition", global.partition)] {
            if name != Symbol::EMPTY {
                self.str(separator);
                self.word(word);
                self.quoted(&self.context[name]);
            }
        }
    }

    pub(super) fn comdat_and_align(&mut self, separator: &str, global: &Global) {
        if let Some(comdat) = global.comdat {
            self.str(separator);
            self.str("comdat");
            let name = self.context[comdat].name;
            if global.name != Some(name) {
                self.str("($");
                self.name(name);
                self.str(")");
            }
        }
        if let Some(align) = global.align {
            self.str(separator);
            self.number_in("align ", align.bytes(), "");
        }
    }
}
