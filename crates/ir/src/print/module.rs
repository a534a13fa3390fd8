//! Prints a module, in parts that do not depend on each other.

use std::io::{self, Write};
use std::ops::Range;

use cranelift_entity::EntitySet;

use super::numbering::Order;
use super::{LocalNumbers, Numbering, Writer};
use crate::{Global, GlobalId, GlobalKind, Module, Type, parallel};

/// About how many lines a part has: few enough for its text to stay in the processor's cache.
const LINES_PER_PART: usize = 600;
/// More than most lines have.
const BYTES_PER_LINE: usize = 100;

/// A run of whole lines of a module's text.
enum Part {
    /// All before the first function.
    Head,
    Functions(Range<usize>),
    /// Attribute groups and named metadata.
    Tail,
    Nodes(Range<usize>),
}

struct ModulePrinter<'a> {
    module: &'a Module,
    numbering: Numbering,
    order: Order,
    functions: Vec<GlobalId>,
    uses_threads: bool,
}

impl Module {
    /// The module's text, as `opt -S` prints it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut text = Vec::new();
        self.write(&mut text).expect("a vector takes all");
        text
    }

    /// Writes that text a part at a time, so that it is never all in memory. The parts of a large
    /// module are printed on all cores.
    ///
    /// # Errors
    /// The first error of `out`.
    pub fn write(&self, out: &mut (dyn Write + Send)) -> io::Result<()> {
        let printer = ModulePrinter::new(self);
        let capacity = BYTES_PER_LINE * self.size().min(LINES_PER_PART);
        let print = |part| printer.print(part, Vec::with_capacity(capacity));
        parallel::in_order(printer.uses_threads, printer.parts().into_iter(), print, |text| {
            out.write_all(&text)
        })
    }
}

impl<'a> ModulePrinter<'a> {
    fn new(module: &'a Module) -> Self {
        let uses_threads = parallel::shares(module.size(), LINES_PER_PART) > 1;
        let (numbering, order) = Numbering::with_order(module, uses_threads);
        let globals = module.context.live_globals();
        let functions = globals.filter(|(_, global)| global.prototype().is_some());
        Self {
            module,
            numbering,
            order,
            functions: functions.map(|(id, _)| id).collect(),
            uses_threads,
        }
    }

    fn parts(&self) -> Vec<Part> {
        let mut parts = vec![Part::Head];
        let lines =
            |&id: &GlobalId| 2 + self.module.body(id).map_or(0, |body| body.inst_ids().len());
        let batches = parallel::batches(self.functions.iter().map(lines), LINES_PER_PART);
        parts.extend(batches.map(Part::Functions));
        parts.push(Part::Tail);
        let nodes = parallel::batches(self.order.nodes.iter().map(|_| 1), LINES_PER_PART);
        parts.extend(nodes.map(Part::Nodes));
        parts
    }

    fn print(&self, part: Part, buffer: Vec<u8>) -> Vec<u8> {
        let mut writer = Writer::new(&self.module.context, &self.numbering, buffer);
        match part {
            Part::Head => self.head(&mut writer),
            Part::Functions(range) => {
                let mut numbers = LocalNumbers::default();
                for &id in &self.functions[range] {
                    let body = self.module.body(id);
                    body.into_iter().for_each(|body| numbers.count(body));
                    let body = body.map(|body| (body, &numbers));
                    let mut inner = Writer { body, out: writer.out, ..writer };
                    inner.whole_function(id);
                    writer.out = inner.out;
                }
            }
            Part::Tail => self.tail(&mut writer),
            Part::Nodes(range) => {
                if range.start == 0 {
                    writer.str("\n");
                }
                for &node in &self.order.nodes[range] {
                    writer.node_definition(node);
                    writer.str("\n");
                }
            }
        }
        writer.out
    }

    fn head(&self, writer: &mut Writer<'_>) {
        let context = &self.module.context;
        if !context.module_id.is_empty() && !context.module_id.contains(&b'\n') {
            writer.out.extend([b"; ModuleID = '", &context.module_id[..], b"'\n"].concat());
        }
        let properties = [
            ("source_filename = ", &context.source_filename),
            ("target datalayout = ", &context.layout_text),
            ("target triple = ", &context.triple),
        ];
        for (label, text) in properties.into_iter().filter(|(_, text)| !text.is_empty()) {
            writer.str(label);
            writer.quoted(text);
            writer.str("\n");
        }
        let asm = context.module_asm.split_inclusive(|&byte| byte == b'\n');
        paragraph(writer, asm, |writer, line| {
            writer.str("module asm ");
            writer.quoted(line.strip_suffix(b"\n").unwrap_or(line));
            writer.str("\n");
        });
        paragraph(writer, &self.order.structs, |writer, &ty| {
            writer.ty(ty);
            writer.str(" = type ");
            match (&context[ty], context.types.struct_body(ty)) {
                (Type::Named(_), Some(body)) => writer.struct_body(body),
                _ => writer.str("opaque"),
            }
            writer.str("\n");
        });
        self.comdats(writer);
        let kinds: [fn(&Global) -> bool; 3] = [
            |global| matches!(global.kind, GlobalKind::Variable(_)),
            |global| matches!(global.kind, GlobalKind::Alias(_)),
            |global| matches!(global.kind, GlobalKind::IFunc(_)),
        ];
        for is_kind in kinds {
            let globals = context.live_globals().filter(|(_, global)| is_kind(global));
            paragraph(writer, globals, |writer, (id, _)| writer.global_definition(id));
        }
    }

    /// Only comdats in use are printed: those of functions first.
    fn comdats(&self, writer: &mut Writer<'_>) {
        let context = &self.module.context;
        let mut seen = EntitySet::new();
        let users = self.functions.iter().chain(&context.global_order);
        for comdat in users.filter_map(|&id| context[id].comdat).filter(|&id| seen.insert(id)) {
            writer.str("\n$");
            writer.name(context[comdat].name);
            writer.str(" = comdat ");
            writer.str(context[comdat].selection.name());
            writer.str("\n");
        }
    }

    fn tail(&self, writer: &mut Writer<'_>) {
        let context = &self.module.context;
        paragraph(writer, &self.order.groups, |writer, &set| {
            writer.attribute_group(set);
            writer.str("\n");
        });
        paragraph(writer, &context.metadata.named, |writer, named| {
            writer.metadata_name(&context[named.name]);
            writer.str(" = !{");
            writer.joined(", ", named.nodes.iter().copied(), Writer::node_reference);
            writer.str("}\n");
        });
    }
}

/// The items, after a blank line if there are any.
fn paragraph<'a, T>(
    writer: &mut Writer<'a>,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut Writer<'a>, T),
) {
    for (index, item) in items.into_iter().enumerate() {
        if index == 0 {
            writer.str("\n");
        }
        write(writer, item);
    }
}
