//! Faults that only an edit can make, and what an error points at.

use irlens_ir::{
    BlockId, Context, Flags, FuncId, Function, InsertAt, Inst, InstId, Op, TypeId, Value,
};
use irlens_verify::{Error, Place, verify_function};

use crate::{read, rules};

const LOOP: &str = "
declare void @work()
define i32 @f(i32 %n, i1 %c) personality ptr null {
entry:
  %a = add i32 %n, 1
  invoke void @work() to label %done unwind label %pad
pad:
  %e = landingpad i32 cleanup
  br label %done
done:
  %r = phi i32 [ %a, %entry ], [ %e, %pad ]
  ret i32 %r
}";

struct Parts {
    add: InstId,
    landing: InstId,
    branch: InstId,
    phi: InstId,
    ret: InstId,
    pad: BlockId,
    done: BlockId,
}

/// Verifies an edited clone, which is in no module.
fn errors_after(
    edit: impl FnOnce(&mut Context, &mut Function, &Parts),
) -> (Vec<Error>, Function, Parts) {
    let mut module = read(LOOP);
    let mut function = module.functions[FuncId::at(0)].clone();
    let insts: Vec<_> = function.all_insts().collect();
    let [add, _, landing, branch, phi, ret] = insts[..] else {
        panic!("the body has six instructions")
    };
    let (pad, done) = (function.block_of(landing), function.block_of(phi));
    let parts = Parts { add, landing, branch, phi, ret, pad, done };
    edit(&mut module.context, &mut function, &parts);
    (verify_function(&module.context, &function), function, parts)
}

fn rules_after(edit: impl FnOnce(&mut Context, &mut Function, &Parts)) -> Vec<&'static str> {
    rules(&errors_after(edit).0)
}

#[test]
fn a_back_edge_into_a_landing_pad_names_both_ends() {
    let (errors, function, parts) = errors_after(|_, function, parts| {
        let condition = function.args().nth(1).unwrap();
        function
            .set_operands(parts.branch, &[condition.into(), parts.pad.into(), parts.done.into()]);
    });
    let [error] = &errors[..] else { panic!("{errors:?}") };
    assert_eq!(
        error.to_string(),
        "the `br` of `%pad` enters the landing pad `%pad`, which only the unwind edge of an \
         `invoke` may do [landingpad-edge]"
    );
    assert_eq!(error.place, Place::Inst(function.global, parts.branch));
    assert_eq!(error.related, [(Place::Inst(function.global, parts.landing), "the landing pad")]);
    assert!(error.hint.is_some());
}

#[test]
fn a_use_that_is_not_dominated_names_the_operand_and_the_definition() {
    let (errors, function, parts) =
        errors_after(|_, function, parts| function.set_operand(parts.ret, 0, parts.landing.into()));
    let [error] = &errors[..] else { panic!("{errors:?}") };
    assert_eq!(
        error.message,
        "`%e` is used in `%done`, but a path to there avoids its definition in `%pad`"
    );
    assert_eq!(error.place, Place::Operand(function.global, parts.ret, 0));
    assert_eq!(error.related, [(Place::Inst(function.global, parts.landing), "defined here")]);
}

#[test]
fn an_untouched_clone_is_valid() {
    assert_eq!(rules_after(|_, _, _| {}), [""; 0]);
}

#[test]
fn deleted_values_and_blocks_cannot_be_used() {
    assert_eq!(rules_after(|_, function, parts| function.erase(parts.add)), ["use-of-deleted"]);
    assert_eq!(
        rules_after(|_, function, parts| function.erase_block(parts.done)),
        ["use-of-deleted"]
    );
}

#[test]
fn each_block_ends_in_its_only_terminator() {
    assert_eq!(rules_after(|_, function, parts| function.erase(parts.ret)), ["missing-terminator"]);
    let add_empty_block = |_: &mut Context, function: &mut Function, _: &Parts| {
        let block = function.new_block();
        function.insert_block(block, None);
    };
    assert_eq!(rules_after(add_empty_block), ["missing-terminator"]);
    let stop_early = |_: &mut Context, function: &mut Function, parts: &Parts| {
        let stop = function.new_inst(Inst::new(Op::Unreachable, TypeId::VOID), &[]);
        function.insert(stop, InsertAt::Before(parts.ret));
    };
    assert_eq!(rules_after(stop_early), ["terminator-not-last"]);
    let erase_all = |_: &mut Context, function: &mut Function, _: &Parts| {
        function.block_ids().for_each(|block| function.erase_block(block));
    };
    assert_eq!(rules_after(erase_all), ["empty-body"]);
}

#[test]
fn operands_flags_and_names_suit_their_instruction() {
    let widen = |context: &mut Context, function: &mut Function, parts: &Parts| {
        function.set_operand(parts.add, 1, Value::Const(context.int(TypeId::I64, 1)));
    };
    assert_eq!(rules_after(widen), ["operand-type"]);
    assert_eq!(
        rules_after(|_, function, parts| function[parts.add].flags = Flags::EXACT),
        ["flags"]
    );
    assert_eq!(
        rules_after(|_, function, parts| function[parts.phi].flags = Flags::NNAN),
        ["flags"]
    );
    let name = |context: &mut Context, function: &mut Function, parts: &Parts| {
        function.set_name(&mut context.symbols, parts.ret, b"named");
    };
    assert_eq!(rules_after(name), ["result"]);
}

#[test]
fn a_switch_has_each_case_once() {
    let repeat = |context: &mut Context, function: &mut Function, parts: &Parts| {
        let (seven, done) = (context.int(TypeId::I32, 7).into(), parts.done.into());
        function[parts.branch].op = Op::Switch;
        function
            .set_operands(parts.branch, &[parts.landing.into(), done, seven, done, seven, done]);
    };
    assert_eq!(rules_after(repeat), ["phi-missing-entry", "switch-duplicate-case"]);
}
