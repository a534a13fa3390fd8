//! Seeded random joins. `irlens-compare` checks what sinks in them against LLVM.

use irlens_generate::Family;
use irlens_transform::sink::{Attempt, Remedy, is_join};

use crate::read;

#[test]
fn a_remedy_does_what_it_says() {
    let mut module = read(&Family::Joins.module(&Vec::from_iter(0..200)));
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
