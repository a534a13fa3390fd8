//! Prints functions: the header, the blocks, and the comments that LLVM adds to them.

use super::Writer;
use crate::{
    ArgId, Attribute, BlockId, CallSite, Function, GlobalId, InstId, Linkage, Op, Prototype, Use,
    Value,
};

/// The column at which `; preds` starts.
const COMMENT_COLUMN: usize = 50;

impl<'a> Writer<'a> {
    /// A function with the blank line before it. For a definition, `self.body` is its body.
    pub(super) fn whole_function(&mut self, id: GlobalId) {
        let prototype = self.prototype(id);
        self.str("\n");
        let keywords = self.context[self.context[prototype.attrs].function].iter();
        let mut keywords =
            keywords.filter(|attr| !matches!(attr, Attribute::String(..))).peekable();
        if keywords.peek().is_some() {
            self.str("; Function Attrs: ");
            self.joined(" ", keywords, |writer, &attr| writer.attribute(attr, false));
            self.str("\n");
        }
        let name = self.context.name(self.context[id].name);
        if prototype.intrinsic.is_none() && name.starts_with(b"llvm.") {
            self.str("; Unknown intrinsic\n");
        }
        self.function_header(id);
        if let Some((function, _)) = self.body {
            self.str(" {");
            function.blocks().for_each(|block| self.block(function, block));
            self.str("}");
        }
        self.str("\n");
    }

    fn prototype(&self, id: GlobalId) -> &'a Prototype {
        self.context[id].prototype().expect("the global is a function")
    }

    pub(super) fn function_header(&mut self, id: GlobalId) {
        let (context, prototype) = (self.context, self.prototype(id));
        let (global, attrs) = (&context[id], &context[prototype.attrs]);
        let signature = context.types.signature(global.value_type);
        if global.is_declaration() {
            self.str("declare");
            self.attachments(" ", &global.attachments);
            self.str(" ");
        } else {
            self.word("define");
        }
        self.linkage(global, global.linkage != Linkage::External);
        self.convention(prototype.convention);
        self.attributes_before(attrs.result);
        self.ty(signature.result);
        self.str(" ");
        self.global_name(id);
        self.str("(");
        let has_body = self.body.is_some_and(|(function, _)| function.global == id);
        self.joined(", ", signature.params.iter().enumerate(), |writer, (index, &ty)| {
            writer.ty(ty);
            writer.attributes_after(attrs.param(index));
            if has_body {
                writer.str(" ");
                writer.value(ArgId::at(index).into());
            }
        });
        self.ellipsis(signature.variadic, signature.params.len());
        self.str(")");
        self.function_trailer(id);
    }

    fn function_trailer(&mut self, id: GlobalId) {
        let (global, prototype) = (&self.context[id], self.prototype(id));
        if let Some(unnamed_addr) = global.unnamed_addr {
            self.str(" ");
            self.str(unnamed_addr.name());
        }
        if self.shows_code_space(global.address_space) {
            self.number_in(" addrspace(", global.address_space, ")");
        }
        self.group_reference(self.context[prototype.attrs].function);
        self.placement(" ", global);
        self.comdat_and_align(" ", global);
        if let Some(gc) = prototype.gc {
            self.str(" gc ");
            self.quoted(&self.context[gc]);
        }
        let Prototype { prefix, prologue, personality, .. } = *prototype;
        let data = [(" prefix ", prefix), (" prologue ", prologue), (" personality ", personality)];
        for (word, constant) in data {
            if let Some(constant) = constant {
                self.str(word);
                self.typed_value(constant.into());
            }
        }
        if !global.is_declaration() {
            self.attachments(" ", &global.attachments);
        }
    }

    fn block(&mut self, function: &'a Function, block: BlockId) {
        let is_entry = block == function.entry();
        if !is_entry || function.name(block).is_some() {
            self.str("\n");
            let line_start = self.out.len();
            self.local_name(block.into());
            self.str(":");
            if !is_entry {
                self.out.resize((line_start + COMMENT_COLUMN).max(self.out.len() + 1), b' ');
                let mut predecessors = function.predecessors(block).peekable();
                self.str(if predecessors.peek().is_some() {
                    "; preds = "
                } else {
                    "; No predecessors!"
                });
                self.joined(", ", predecessors, |writer, block| writer.value(block.into()));
            }
        }
        self.str("\n");
        for inst in function.insts(block) {
            for record in function.records(inst) {
                self.str("    ");
                self.record(record);
                self.str("\n");
            }
            self.str("  ");
            self.inst(inst);
            if let Op::Call(_) = function[inst].op {
                self.relocation_comment(inst);
            }
            self.str("\n");
        }
    }

    /// After a `gc.relocate`, the base and derived pointers that it stands for.
    fn relocation_comment(&mut self, inst: InstId) -> Option<()> {
        let (context, function) = (self.context, self.function());
        let site = function.call_site(context, inst)?;
        site.intrinsic().filter(|found| found.name() == "llvm.experimental.gc.relocate")?;
        let token = site.args.first()?.value;
        let live =
            self.statepoint(token).map(|point| point.bundle("gc-live").unwrap_or(point.args));
        let pointer = |index: &Use| {
            let index = context[index.value.as_const()?].as_int()?.to_u64()?;
            Some(live?.get(usize::try_from(index).ok()?)?.value)
        };
        self.str(" ; (");
        self.joined(", ", site.args.get(1..3)?, |writer, index| match pointer(index) {
            Some(pointer) => writer.value(pointer),
            None => writer.str("undef"),
        });
        self.str(")");
        Some(())
    }

    /// The call that gave `token`, either itself or through its landing pad.
    fn statepoint(&self, token: Value) -> Option<CallSite<'a>> {
        let function = self.function();
        let mut inst = token.as_inst()?;
        if let Op::LandingPad { .. } = function[inst].op {
            inst = function.terminator(function.predecessors(function.block_of(inst)).next()?);
        }
        function.call_site(self.context, inst)
    }
}
