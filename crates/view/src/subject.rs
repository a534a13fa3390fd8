//! A function as answers speak of it: its names as LLVM prints them, and its places.

use std::cell::OnceCell;

use irlens_ir::print::Printer;
use irlens_ir::{ArgId, BlockId, Context, Function, InstId, TypeId, Value};
use irlens_protocol::{Place, Text};

use crate::{Workbench, wording};

/// How much of an instruction a sentence quotes.
const QUOTE_COLUMNS: usize = 72;

/// A function to be explained. Its tables are built on first use, so one that has nothing to report
/// costs nothing.
pub struct Subject<'a> {
    /// What the function's ids refer to.
    pub context: &'a Context,
    /// The body.
    pub function: &'a Function,
    pub(crate) workbench: &'a Workbench,
    printer: OnceCell<Printer<'a>>,
    positions: OnceCell<Positions>,
}

/// Converts between ids and the positions that places are made of.
struct Positions {
    blocks: Vec<BlockId>,
    /// By block id.
    of_block: Vec<u32>,
    /// By instruction id.
    within_block: Vec<u32>,
}

impl<'a> Subject<'a> {
    pub(crate) fn new(
        workbench: &'a Workbench,
        context: &'a Context,
        function: &'a Function,
    ) -> Self {
        Subject {
            context,
            function,
            workbench,
            printer: OnceCell::new(),
            positions: OnceCell::new(),
        }
    }

    /// An edited copy of this function, or another of its module. Its places are not the text's.
    pub fn edited<'b>(&self, context: &'b Context, function: &'b Function) -> Subject<'b>
    where
        'a: 'b,
    {
        Subject::new(self.workbench, context, function)
    }

    /// Prints with the text's own numbers for metadata and attribute groups.
    pub fn printer(&self) -> &Printer<'a> {
        self.printer.get_or_init(|| {
            Printer::new(self.context, self.workbench.numbering()).in_function(self.function)
        })
    }

    /// `@f`
    pub fn function_name(&self) -> String {
        self.workbench.global_name(self.function.global)
    }

    /// A value or block as an operand: `%x`, `%3`, `@g`, `7`.
    pub fn name(&self, value: impl Into<Value>) -> String {
        self.printer().value(value.into())
    }

    /// The name of a value or block, linked to its place if it has one. An instruction without a result
    /// is called by its opcode.
    pub fn link(&self, value: impl Into<Value>) -> Text {
        let value = value.into();
        let name = match value {
            Value::Inst(inst) if self.function[inst].ty == TypeId::VOID => {
                self.function[inst].op.name().to_owned()
            }
            _ => self.name(value),
        };
        match self.place(value) {
            Some(place) => Text::link(name, place),
            None => Text::code(name),
        }
    }

    /// An instruction on one line, whole but for its metadata attachments.
    pub fn code(&self, inst: InstId) -> String {
        wording::one_line(&self.printer().inst(inst))
    }

    /// An instruction in at most `columns` characters.
    pub fn brief(&self, inst: InstId, columns: usize) -> String {
        wording::abbreviate(&self.code(inst), self.function[inst].op.call().is_some(), columns)
    }

    /// An instruction, shortened if it is long, and linked to its place.
    pub fn quote(&self, inst: InstId) -> Text {
        Text::link(self.brief(inst, QUOTE_COLUMNS), self.inst_place(inst))
    }

    /// The place of an argument, or of a block or instruction that has not been erased.
    pub fn place(&self, value: impl Into<Value>) -> Option<Place> {
        match value.into() {
            Value::Arg(arg) => Some(Place::Argument { index: arg.index() as u32 }),
            Value::Block(block) if self.function.has_block(block) => Some(self.block_place(block)),
            Value::Inst(inst) if self.function.has_inst(inst) => Some(self.inst_place(inst)),
            _ => None,
        }
    }

    /// How many blocks come before `block`.
    pub fn position(&self, block: BlockId) -> u32 {
        self.positions().of_block[block.index()]
    }

    /// [`Place::Block`]
    pub fn block_place(&self, block: BlockId) -> Place {
        Place::Block { block: self.position(block) }
    }

    /// [`Place::Instruction`]
    pub fn inst_place(&self, inst: InstId) -> Place {
        let (block, index) = self.inst_position(inst);
        Place::Instruction { block, index }
    }

    /// The [`Place::Gap`] just before `inst`.
    pub fn gap_place(&self, inst: InstId) -> Place {
        let (block, index) = self.inst_position(inst);
        Place::Gap { block, index }
    }

    /// The [`Place::Edge`] to the successor number `successor` of `from`.
    pub fn edge_place(&self, from: BlockId, successor: usize) -> Place {
        Place::Edge { block: self.position(from), successor: successor as u32 }
    }

    /// The block that `place` is in, leaves or is headed by.
    pub fn block_at(&self, place: Place) -> Option<BlockId> {
        self.positions().blocks.get(place.block()? as usize).copied()
    }

    /// The instruction at `place`, or just after a gap.
    pub fn inst_at(&self, place: Place) -> Option<InstId> {
        let (Place::Instruction { index, .. } | Place::Gap { index, .. }) = place else {
            return None;
        };
        self.function.insts(self.block_at(place)?).nth(index as usize)
    }

    /// The argument at `place`, or else [`Self::inst_at`].
    pub fn value_at(&self, place: Place) -> Option<Value> {
        match place {
            Place::Argument { index } => self.function.args().nth(index as usize).map(Value::Arg),
            _ => self.inst_at(place).map(Value::Inst),
        }
    }

    /// The source and target of the edge at `place`.
    pub fn edge_at(&self, place: Place) -> Option<(BlockId, BlockId)> {
        let Place::Edge { successor, .. } = place else { return None };
        let from = self.block_at(place)?;
        Some((from, self.function.successors(from).nth(successor as usize)?))
    }

    /// The block that a user calls `name`, with or without its `%`.
    pub fn find_block(&self, name: &str) -> Option<BlockId> {
        self.find(self.function.blocks(), name)
    }

    /// The argument or result that a user calls `name`, with or without its `%`.
    pub fn find_value(&self, name: &str) -> Option<Value> {
        let args = self.function.args().map(ArgId::into);
        let results =
            self.function.all_insts().filter(|&inst| self.function[inst].ty != TypeId::VOID);
        self.find(args.chain(results.map(Value::Inst)), name)
    }

    fn find<T: Into<Value> + Copy>(
        &self,
        mut candidates: impl Iterator<Item = T>,
        name: &str,
    ) -> Option<T> {
        candidates.find(|&candidate| is_called(&self.name(candidate), name))
    }

    fn inst_position(&self, inst: InstId) -> (u32, u32) {
        (self.position(self.function.block_of(inst)), self.positions().within_block[inst.index()])
    }

    fn positions(&self) -> &Positions {
        self.positions.get_or_init(|| {
            let function = self.function;
            let blocks: Vec<_> = function.blocks().collect();
            let mut of_block = vec![0; function.block_ids().len()];
            let mut within_block = vec![0; function.inst_ids().len()];
            for (&block, position) in blocks.iter().zip(0..) {
                of_block[block.index()] = position;
                function
                    .insts(block)
                    .zip(0..)
                    .for_each(|(inst, index)| within_block[inst.index()] = index);
            }
            Positions { blocks, of_block, within_block }
        })
    }
}

/// Whether `given` is the `printed` name, perhaps without its sigil, or without that and its quotes.
pub fn is_called(printed: &str, given: &str) -> bool {
    let (sigil, name) = printed.split_at(1);
    let given = given.strip_prefix(sigil).unwrap_or(given);
    name == given || name.trim_matches('"') == given
}
