//! No answer depends on what was asked before, and none needs a deep stack.

use irlens_analysis::ranges::{Known, Loss, Prover, Ranges, Site};
use irlens_generate::Family;
use irlens_ir::{Op, Value};
use proptest::prelude::*;

use super::{Query, queries};
use crate::graphs::seeded;

/// `count` blocks in a row, each of which adds one to a number that started as a byte.
fn chain(count: usize) -> String {
    let link =
        |at| format!("b{at}:\n  %v{} = add i32 %v{at}, 1\n  br label %b{}\n", at + 1, at + 1);
    let links: String = (0..count).map(link).collect();
    format!(
        "define i32 @f(i8 %x) {{\n  %v0 = zext i8 %x to i32\n  br label %b0\n{links}b{count}:\n  ret i32 %v{count}\n}}\n"
    )
}

/// `keys` gives each query its place in the order.
fn check_shuffled(text: &str, keys: &[u32], most: usize) -> Result<(), TestCaseError> {
    let module = irlens_text::read(text).unwrap();
    let (context, function) = (&module.context, module.functions.values().next().unwrap());
    let mut shuffled: Vec<_> = keys.iter().cycle().zip(queries(function)).collect();
    shuffled.sort_by_key(|it| it.0);
    let mut shared = Prover::new(context, function);
    for (_, query) in shuffled.into_iter().take(most) {
        let mut fresh = Prover::new(context, function);
        let expected = query.ask(&mut fresh.ranges);
        prop_assert_eq!(&query.ask(&mut shared.ranges), &expected, "{:?}:\n{}", query, text);
        let derivation = match query {
            Query::Value(value, site) => shared.ranges.derive(value, site),
            Query::Compare(compare) => {
                prop_assert_eq!(shared.judge(compare), fresh.judge(compare), "{}", text);
                shared.ranges.derive_decision(compare)
            }
        };
        prop_assert_eq!(&derivation[derivation.conclusion].known, &expected);
        let is_explained = derivation.loss(derivation.conclusion).is_some();
        prop_assert!(is_explained || expected != Known::Anything);
    }
    Ok(())
}

fn keys() -> impl Strategy<Value = Vec<u32>> {
    prop::collection::vec(any::<u32>(), 997).no_shrink()
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn shuffled_queries_get_fresh_answers(seed in any::<u64>().no_shrink(), keys in keys()) {
        check_shuffled(&Family::Ranges.module(&[seed]), &keys, 400)?;
    }
}

#[test]
fn a_cached_answer_saves_no_steps() {
    proptest!(seeded(1), |(keys in keys())| check_shuffled(&chain(200), &keys, 300)?);
}

#[test]
fn giving_up_early_changes_no_answer() {
    let looping =
        chain(300).replace("ret i32 %v300", "br label %b280").replace("%v280, 1", "%v280, %v0");
    for text in [chain(300), looping] {
        let module = irlens_text::read(&text).unwrap();
        let (context, function) = (&module.context, module.functions.values().next().unwrap());
        let sums = function.all_insts().filter(|&inst| !function[inst].op.is_terminator());
        let all: Vec<_> = sums.map(|it| Query::Value(it.into(), Site::Inst(it))).collect();
        let mut shared = Ranges::new(context, function);
        for query in all.iter().chain(all.iter().rev()) {
            assert_eq!(query.ask(&mut shared), query.ask(&mut Ranges::new(context, function)));
        }
    }
}

#[test]
fn the_solver_gives_up_where_llvm_does() {
    for (additions, is_solved) in [(248, true), (249, false)] {
        let sums: String =
            (0..additions).map(|at| format!("%v{} = add i32 %v{at}, 1\n", at + 1)).collect();
        let text = format!("define void @f(i8 %x) {{\n%v0 = zext i8 %x to i32\n{sums}ret void\n}}");
        let module = irlens_text::read(&text).unwrap();
        let function = module.functions.values().next().unwrap();
        let last =
            function.all_insts().filter(|&inst| function[inst].op != Op::Ret).last().unwrap();
        let mut ranges = Ranges::new(&module.context, function);
        let derivation = ranges.derive(Value::Inst(last), Site::Block(function.entry()));
        let loss = derivation.loss(derivation.conclusion).map(|it| it.1);
        assert_eq!(loss, (!is_solved).then_some(Loss::StepLimit));
    }
}

#[test]
fn a_long_chain_needs_no_deep_stack() {
    let module = irlens_text::read(&chain(20_000)).unwrap();
    let function = module.functions.values().next().unwrap();
    let (first, last) = (function.all_insts().next().unwrap(), function.blocks().last().unwrap());
    let mut prover = Prover::new(&module.context, function);
    assert_eq!(prover.ranges.known(first.into(), Site::Block(last)), Known::Anything);
}
