//! Sinking beside LLVM 22: on the examples of the manual, and on generated functions.

mod generated;
mod manual;

use irlens_ir::Module;
use irlens_oracle::{Llvm, Output};
use irlens_transform::sink;

/// A module that has to be valid.
fn read(text: &str) -> Module {
    let mut module = irlens_text::read(text).unwrap_or_else(|error| panic!("{error:?} in\n{text}"));
    assert_valid(&module);
    module.context.module_id = b"<stdin>".to_vec();
    module.context.source_filename = b"<stdin>".to_vec();
    module
}

fn assert_valid(module: &Module) {
    let errors = irlens_verify::verify_module(module);
    assert!(errors.is_empty(), "{errors:?}");
}

/// What `irlens opt -S -passes=sink-common` prints, and how many rows it sinks.
fn sunk_by_irlens(text: &str) -> (String, usize) {
    let mut module = read(text);
    let mut rows = 0;
    for function in module.functions.values_mut() {
        sink::run(&mut module.context, function, |_, _, attempt| rows += attempt.sunk);
    }
    assert_valid(&module);
    (String::from_utf8(module.to_bytes()).unwrap(), rows)
}

/// SimplifyCFG with sinking, and with as little else as its options allow.
fn sunk_by_llvm(llvm: &Llvm, text: &str) -> Output {
    let args = [
        "-S",
        "-passes=simplifycfg<sink-common-insts;no-speculate-blocks;no-simplify-cond-branch>",
        "-simplifycfg-hoist-common=false",
        "-simplifycfg-merge-compatible-invokes=false",
    ];
    llvm.opt(&args, text).unwrap()
}

/// One extra node renumbers all that follow it, so the texts are saved rather than shown.
fn assert_same(name: &str, ours: &str, theirs: &str) {
    if ours != theirs {
        let stem = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(format!("{stem}.irlens.ll"), ours).unwrap();
        std::fs::write(format!("{stem}.llvm.ll"), theirs).unwrap();
        panic!("{stem}.irlens.ll is not {stem}.llvm.ll");
    }
}
