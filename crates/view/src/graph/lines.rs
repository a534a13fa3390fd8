//! How a block shows its instructions, and the search through them.

use std::cell::RefCell;

use foldhash::HashMap;
use irlens_draw::metrics;
use irlens_ir::{GlobalId, InstId, Op};
use irlens_protocol::Place;

use crate::{Subject, demangle, wording};

/// Words a function's instructions, with callees as their source calls them.
pub(super) struct Lines<'a, 's> {
    subject: &'a Subject<'s>,
    /// For each callee met that is mangled, its printed name and what replaces it.
    callees: RefCell<HashMap<GlobalId, Option<(String, String)>>>,
}

impl<'a, 's> Lines<'a, 's> {
    pub(super) fn new(subject: &'a Subject<'s>) -> Self {
        Lines { subject, callees: RefCell::default() }
    }

    /// The targets of an `invoke` or `switch` take much room, and its edges show them.
    pub(super) fn shortened(&self, inst: InstId) -> String {
        let op = self.subject.function[inst].op;
        let printed = self.subject.printer().inst(inst);
        let targets = match op {
            Op::Invoke(_) | Op::CallBr(..) => printed.rfind('\n'),
            Op::Switch => printed.find(", label "),
            Op::CatchSwitch { .. } => printed.find(" [label "),
            _ => None,
        };
        let code = wording::one_line(&printed[..targets.unwrap_or(printed.len())]);
        let code = self.demangled(inst, code);
        if code.len() <= metrics::LINE_COLUMNS {
            return code;
        }
        wording::abbreviate(&code, op.call().is_some(), metrics::LINE_COLUMNS)
    }

    fn demangled(&self, inst: InstId, code: String) -> String {
        let Subject { context, function, workbench, .. } = self.subject;
        let site = function.call_site(context, inst);
        let Some(callee) = site.and_then(|site| context[site.callee.as_const()?].as_global())
        else {
            return code;
        };
        let mut callees = self.callees.borrow_mut();
        let names = callees.entry(callee).or_insert_with(|| {
            let printed = workbench.global_name(callee);
            let brief = demangle::brief(&printed)?;
            Some((printed, format!("@{brief}")))
        });
        match names {
            Some((printed, brief)) => code.replacen(printed.as_str(), brief, 1),
            None => code,
        }
    }
}

/// The blocks and instructions that hold `query` in any case, as written or as drawn. Blocks come
/// first, so that a search for a block's name starts at that block and not at a branch to it.
pub(crate) fn find(subject: &Subject, query: &str) -> Vec<Place> {
    let (function, query) = (subject.function, query.to_ascii_lowercase());
    let holds = |text: &str| text.to_ascii_lowercase().contains(&query);
    let lines = Lines::new(subject);
    let is_called =
        |name: String| holds(&name) || demangle::block(&name).is_some_and(|name| holds(&name));
    let mut blocks: Vec<_> =
        function.blocks().filter(|&block| is_called(subject.name(block))).collect();
    blocks.sort_by_cached_key(|&block| subject.name(block).len());
    let insts = function.all_insts().filter(|&inst| {
        let code = subject.code(inst);
        holds(&code) || holds(&lines.demangled(inst, code))
    });
    let blocks = blocks.into_iter().map(|block| subject.block_place(block));
    blocks.chain(insts.map(|inst| subject.inst_place(inst))).collect()
}
