//! The names of arguments, blocks and instructions, which are unique within a function.

use foldhash::HashSet;

use super::{Function, Value};
use crate::{Symbol, Symbols};

/// LLVM cuts local names at this length.
pub const MAX_NAME_LEN: usize = 1024;

#[derive(Clone, Debug)]
pub(super) struct NameTable {
    taken: HashSet<Symbol>,
    /// The last suffix tried. As in LLVM, one counter serves all names of a function.
    last_suffix: u32,
}

impl Function {
    /// The name of an argument, block or instruction; `None` if it is numbered instead.
    #[inline]
    pub fn name(&self, value: impl Into<Value>) -> Option<Symbol> {
        self.local(value.into())?.name
    }

    /// Names `value` as LLVM's `setName` does: if `name` is taken, a number is appended. An empty
    /// name leaves it numbered.
    pub fn set_name(&mut self, symbols: &mut Symbols, value: impl Into<Value>, name: &[u8]) {
        let value = value.into();
        self.clear_name(value);
        if name.is_empty() {
            return;
        }
        let mut table = self.names.take().unwrap_or_else(|| self.name_table());
        let mut symbol = symbols.intern(&name[..name.len().min(MAX_NAME_LEN)]);
        while table.taken.contains(&symbol) {
            table.last_suffix += 1;
            let suffix = table.last_suffix.to_string();
            let stem = &name[..name.len().min(MAX_NAME_LEN - suffix.len())];
            symbol = symbols.intern(&[stem, suffix.as_bytes()].concat());
        }
        self.names = Some(table);
        self.set_free_name(value, symbol);
    }

    /// Names the nameless `value` with a name that the caller knows to be free.
    #[inline]
    pub fn set_free_name(&mut self, value: impl Into<Value>, name: Symbol) {
        if let Some(local) = self.local_mut(value.into()) {
            local.name = Some(name);
            if let Some(table) = &mut self.names {
                table.taken.insert(name);
            }
        }
    }

    /// Frees the name of `value`, and returns it.
    pub fn clear_name(&mut self, value: impl Into<Value>) -> Option<Symbol> {
        let name = self.local_mut(value.into())?.name.take()?;
        if let Some(table) = &mut self.names {
            table.taken.remove(&name);
        }
        Some(name)
    }

    fn name_table(&self) -> Box<NameTable> {
        let args = self.args.values().map(|arg| arg.local);
        let blocks = self.blocks.values().map(|block| block.local);
        let locals = args.chain(blocks).chain(self.insts.values().map(|inst| inst.local));
        Box::new(NameTable {
            taken: locals.filter_map(|local| local.name).collect(),
            last_suffix: 0,
        })
    }
}
