//! Ranges and compares beside the probe's, on generated functions.

use std::collections::HashMap;

use irlens_analysis::ranges::{Ranges, Site};
use irlens_generate::Family;
use irlens_ir::Value;
use irlens_ir::print::{Numbering, Printer};

const FUNCTIONS: u64 = 200;

#[test]
fn a_fresh_lazy_value_info_has_our_answers() {
    let Some(llvm) = irlens_oracle::for_test() else { return };
    let text = Family::Ranges.module(&Vec::from_iter(0..FUNCTIONS));
    let answers = ["lvi", "lvi-edge", "lvi-cmp"]
        .map(|mode| llvm.probe(mode, &[], &text).unwrap().into_stdout().unwrap());
    let mut by_function = HashMap::<_, Vec<_>>::new();
    for (name, rest) in answers.iter().flat_map(|it| it.lines()).filter_map(|it| it.split_once(' '))
    {
        by_function.entry(name).or_default().push(rest);
    }
    let module = irlens_text::read(&text).unwrap();
    let numbering = Numbering::of(&module);
    for function in module.functions.values() {
        let printer = Printer::new(&module.context, &numbering).in_function(function);
        let locals = (function.args().map(Value::Arg))
            .chain(function.blocks().map(Value::Block))
            .chain(function.all_insts().map(Value::Inst));
        let locals: HashMap<_, _> = locals.map(|it| (printer.value(it), it)).collect();
        let (name, mut ranges) =
            (printer.global(function.global), Ranges::new(&module.context, function));
        for line in &by_function[&name[..]] {
            let (question, theirs) = line.rsplit_once(' ').unwrap();
            let mut range = |value, site| ranges.range(value, site).unwrap().to_string();
            let ours = match question.split(' ').map(|it| locals[it]).collect::<Vec<_>>()[..] {
                [value, Value::Block(block)] => range(value, Site::Block(block)),
                [value, Value::Block(from), Value::Block(to)] => range(value, Site::Edge(from, to)),
                [Value::Inst(compare)] => {
                    ranges.decide(compare).map_or("unknown".to_owned(), |it| it.to_string())
                }
                _ => panic!("the probe printed `{line}`"),
            };
            assert_eq!(ours, theirs, "{name} {question}");
        }
    }
}
