//! Splits. Each function gets one legal split of each kind, at places that its size decides.

use irlens_ir::{BlockId, FuncId, Function, InstId, Module, Value};
use irlens_transform::split::{self, Legality, Split};

use super::{Case, Checked, printed};
use crate::listing::Listing;
use crate::{Check, Outcome};

/// The requests for more functions might not fit on a command line.
const FUNCTIONS_PER_RUN: usize = 500;

/// Lists the splits of one kind. The value is `true`.
type Kind = fn(&Function, Value) -> Vec<Split>;

const KINDS: [Kind; 4] = [
    |function, _| {
        function.blocks().filter_map(|block| some_predecessors(function, block)).collect()
    },
    |function, _| {
        let edges = |from| function.successors(from).map(move |to| Split::Edge { from, to });
        function.blocks().flat_map(edges).collect()
    },
    |function, condition| {
        function.all_insts().map(|before| Split::Fuzzer { before, condition }).collect()
    },
    |function, _| function.all_insts().map(Split::Before).collect(),
];

pub(super) fn compare(case: &Case) -> Checked {
    let mut findings = Vec::new();
    for functions in case.functions.chunks(FUNCTIONS_PER_RUN) {
        let mut module = case.module.clone();
        let requests: Vec<Vec<_>> = (functions.iter())
            .map(|&id| KINDS.iter().filter_map(|&kind| make(case, &mut module, id, kind)).collect())
            .collect();
        if requests.iter().all(Vec::is_empty) {
            continue;
        }
        let texts = [printed(&module), case.probe(&requests.concat())?];
        let listings = texts.each_ref().map(|text| Listing::new(text));
        for (&id, made) in functions.iter().zip(requests).filter(|(_, made)| !made.is_empty()) {
            let [ours, theirs] = listings.each_ref().map(|it| it.function(id.index()));
            // The requests go on one side only, so that a diff shows them.
            let heading = |request: &Vec<String>| format!("; after {}\n", request.join(" "));
            let outcome = match ours == theirs {
                true => Outcome::Agree,
                false => {
                    Outcome::plain(ours + &made.iter().map(heading).collect::<String>(), theirs)
                }
            };
            findings.push(case.finding(Check::Split, id, outcome));
        }
    }
    Ok(findings)
}

/// Makes a split of `kind`, if one is legal, and returns the same request for the probe.
fn make(case: &Case, module: &mut Module, id: FuncId, kind: Kind) -> Option<Vec<String>> {
    let condition = module.context.bool(true).into();
    let function = &module.functions[id];
    let (mut splits, legality) =
        (kind(function, condition), Legality::new(&module.context, function));
    let start = (31 * function.all_insts().count()).checked_rem(splits.len())?;
    splits.rotate_left(start);
    let split = splits.into_iter().find(|split| legality.check(split).is_ok())?;
    let request = request(case, module, id, &split);
    split::apply(&mut module.context, &mut module.functions[id], &split).expect("it was checked");
    Some(request)
}

/// Every second predecessor.
fn some_predecessors(function: &Function, block: BlockId) -> Option<Split> {
    let mut seen = foldhash::HashSet::default();
    let distinct = function.predecessors(block).filter(|&pred| seen.insert(pred));
    let moved: Vec<_> = distinct.step_by(2).collect();
    (!moved.is_empty()).then_some(Split::Predecessors { block, moved })
}

fn request(case: &Case, module: &Module, id: FuncId, split: &Split) -> Vec<String> {
    let (function, printer) = (&module.functions[id], case.printer(module, id));
    let names = |blocks: &[BlockId]| blocks.iter().map(|&it| printer.value(it)).collect::<Vec<_>>();
    let point = |inst: InstId| {
        let block = function.block_of(inst);
        let index = function.insts(block).take_while(|&earlier| earlier != inst).count();
        vec![printer.value(block), index.to_string()]
    };
    let (mode, places) = match split {
        Split::Before(inst) => ("split", point(*inst)),
        Split::Fuzzer { before, .. } => ("split-fuzz", point(*before)),
        Split::Edge { from, to } => ("split-edge", names(&[*from, *to])),
        Split::Predecessors { block, moved } => {
            ("split-preds", [names(&[*block]), names(moved)].concat())
        }
    };
    [vec![mode.to_owned(), case.name(id)], places].concat()
}
