//! Seeded random functions. `SINK_SEEDS=20000` tries more of them.

use std::collections::HashSet;

use irlens_transform::sink::{Attempt, Remedy, is_join};

use crate::{assert_same, generate, read, sunk_by_irlens, sunk_by_llvm};

const BATCH: usize = 1000;

fn seeds() -> Vec<u32> {
    (0..std::env::var("SINK_SEEDS").map_or(1000, |count| count.parse().unwrap())).collect()
}

/// The labels of each function.
fn labels(module: &str) -> impl Iterator<Item = HashSet<&str>> {
    module.split("\ndefine ").skip(1).map(|function| {
        let body = function.lines().skip(1).take_while(|&line| line != "}");
        body.filter(|line| !line.starts_with(' '))
            .filter_map(|line| Some(line.split_once(':')?.0))
            .collect()
    })
}

#[test]
fn results_are_llvms_bytes() {
    let Some(llvm) = irlens_oracle::for_test() else { return };
    for seeds in seeds().chunks(BATCH) {
        // An inner join has no fence, so that code can pass through it. Where it ends up empty,
        // LLVM removes it, which is not sinking.
        let all = generate::module(seeds);
        let simplified = sunk_by_llvm(llvm, &all).into_stdout().unwrap();
        let intact =
            labels(&all).zip(labels(&simplified)).map(|(before, after)| before.is_subset(&after));
        let intact: Vec<_> =
            seeds.iter().zip(intact).filter(|(_, intact)| *intact).map(|(&seed, _)| seed).collect();

        let text = generate::module(&intact);
        let (ours, rows) = sunk_by_irlens(&text);
        assert_same("generated", &ours, &sunk_by_llvm(llvm, &text).into_stdout().unwrap());
        assert!(rows > seeds.len() / 2, "only {rows} rows sank");
    }
}

#[test]
fn a_remedy_does_what_it_says() {
    let mut module = read(&generate::module(&seeds()[..200]));
    let (context, mut found) = (&mut module.context, 0);
    for function in module.functions.values() {
        for join in function.blocks().filter(|&block| is_join(function, block)) {
            let attempt = Attempt::new(context, function, join);
            let Some(remedy) = Remedy::find(context, function, &attempt, attempt.sunk) else {
                continue;
            };
            let mut copy = function.clone();
            remedy.edits.iter().for_each(|edit| edit.apply(context, &mut copy));
            assert!(remedy.sunk > attempt.sunk);
            assert_eq!(Attempt::new(context, &copy, join).sunk, remedy.sunk);
            assert!(irlens_verify::verify_function(context, &copy).is_empty());
            found += 1;
        }
    }
    assert!(found > 50, "only {found} remedies");
}
