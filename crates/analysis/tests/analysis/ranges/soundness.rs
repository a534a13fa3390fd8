//! No range, proof or dead edge is contradicted by running the function on all its inputs.

use std::collections::HashSet;

use irlens_analysis::ranges::{Outcome, Prover, Site, Verdict};
use irlens_ir::{ApInt, Value};
use proptest::prelude::*;

use super::interpreter::Machine;
use super::{Query, queries};
use crate::graphs::seeded;

/// Checks one function, and counts the proofs that an execution has borne out.
fn check(text: &str) -> Result<usize, TestCaseError> {
    let module = irlens_text::read(text).unwrap();
    let (context, function) = (&module.context, module.functions.values().next().unwrap());
    let queries = queries(function);
    let mut by_block = vec![Vec::new(); function.block_ids().len()];
    for (index, &query) in queries.iter().enumerate() {
        let (value, block, only_to) = match query {
            Query::Compare(inst) => (inst.into(), function.block_of(inst), None),
            Query::Value(value, Site::Edge(from, to)) => (value, from, Some(to)),
            Query::Value(value, Site::Block(block)) => (value, block, None),
            Query::Value(value, Site::Inst(inst)) => (value, function.block_of(inst), None),
        };
        by_block[block.index()].push((index, value, only_to));
    }

    // For each query, a bit for each number that has been seen.
    let (mut seen, mut taken) = (vec![0u64; queries.len()], HashSet::new());
    let width = |value: Value| context.types.int_bits(function.type_of(context, value));
    let input_bits: u32 = function.args().filter_map(|arg| width(arg.into())).sum();
    for input in 0..1 << input_bits {
        Machine::run(context, function, input, |machine, block, next| {
            taken.extend(next.map(|next| (block, next)));
            for &(index, value, only_to) in &by_block[block.index()] {
                if let Some(number) =
                    machine.get(value).filter(|_| only_to.is_none() || only_to == next)
                {
                    seen[index] |= 1 << number.bits;
                }
            }
        });
    }

    let (mut prover, mut proofs) = (Prover::new(context, function), 0);
    for (query, seen) in queries.into_iter().zip(seen).filter(|it| it.1 != 0) {
        match query {
            Query::Value(value, site) => {
                let range = prover.ranges.range(value, site).unwrap();
                let mut numbers = (0..64).filter(|bits| seen >> bits & 1 == 1);
                let missed =
                    numbers.find(|&it| !range.contains(&ApInt::from_u64(range.width(), it)));
                prop_assert_eq!(missed, None, "{:?} is not in {}:\n{}", query, range, text);
            }
            Query::Compare(compare) => {
                let verdict = prover.judge(compare);
                let is_right = verdict.result().is_none_or(|result| seen == 1 << u8::from(result));
                prop_assert!(is_right, "{:?} is not {:?}:\n{}", query, verdict, text);
                // The prover's own samples would hide most wrong proofs at these widths.
                for result in [false, true].into_iter().filter(|&it| seen >> u8::from(it) & 1 == 1)
                {
                    let proof = prover.refute(Outcome::Gives(compare, result), &[]);
                    prop_assert_eq!(proof, None, "{:?} can be {}:\n{}", query, result, text);
                }
                proofs += usize::from(matches!(verdict, Verdict::Proved(..)));
            }
        }
    }
    for (from, to) in taken {
        let proof = prover.refute(Outcome::Edge(from, to), &[]);
        prop_assert_eq!(proof, None, "{:?} goes to {:?}:\n{}", from, to, text);
    }
    Ok(proofs)
}

#[test]
fn every_execution_stays_within_what_is_claimed() {
    let proofs = std::cell::Cell::new(0);
    proptest!(seeded(100), |(seed in any::<u64>().no_shrink())| {
        proofs.set(proofs.get() + check(&irlens_generate::narrow_function(seed))?);
    });
    assert!(proofs.get() > 50, "only {} proofs were put to the test", proofs.get());
}
