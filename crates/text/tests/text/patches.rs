//! An edit changes only the lines that it must, and the patched text reads as the edited module.

use irlens_ir::{Context, FuncId, Function, InsertAt, Inst, InstId, Md, MdKind, Op, TypeId, Value};
use irlens_text::{Options, parse, patch};

use crate::language::printed;

/// `text` after `edit`, which gets the first function and its instructions in order.
fn patched(text: &str, edit: impl FnOnce(&mut Context, &mut Function, &[InstId])) -> String {
    let mut parsed = parse(text.as_bytes(), &Options::default());
    assert_eq!(parsed.errors, []);
    let func = FuncId::at(0);
    let mut body = parsed.module.functions[func].clone();
    let insts: Vec<_> = body.all_insts().collect();
    edit(&mut parsed.module.context, &mut body, &insts);
    let edits = patch::function(text.as_bytes(), &parsed.source, &parsed.module, func, &body);
    let result = String::from_utf8(patch::apply(text.as_bytes(), &edits)).unwrap();
    parsed.module.functions[func] = body;
    assert_eq!(printed(&result).as_bytes(), parsed.module.to_bytes(), "{result}");
    result
}

/// Moves `at` and all after it into a new nameless block.
fn split(function: &mut Function, at: InstId) {
    let (head, tail) = (function.block_of(at), function.new_block());
    function.insert_block(tail, function.next_block(head));
    function.move_range(at, function.terminator(head), tail);
    let jump = function.new_inst(Inst::new(Op::Br, TypeId::VOID), &[tail.into()]);
    function.insert(jump, InsertAt::End(head));
}

#[test]
fn no_edit_is_no_patch() {
    let text = "define i8 @f(i8 %x) {\n\t%\"y\" = add  i8 %x, 255 ; odd\n\tret i8 %y\n}";
    assert_eq!(patched(text, |_, _, _| {}), text);
}

#[test]
fn a_split_renumbers_within_the_users_spelling() {
    let before = "@target = global ptr blockaddress(@f, %3)
define i8 @f(i8* %0) {
    %2 = load i8, i8* %0 ; first
    ; about the jump
    br label %3

3:                                                ; preds = %1
    %4 = add  i8 %2,255 ; last
    ret i8 %4
}";
    let after = "@target = global ptr blockaddress(@f, %4)
define i8 @f(i8* %0) {
    %2 = load i8, i8* %0 ; first
    br label %3

3:                                                ; preds = %1
    ; about the jump
    br label %4

4:                                                ; preds = %3
    %5 = add  i8 %2,255 ; last
    ret i8 %5
}";
    assert_eq!(patched(before, |_, function, insts| split(function, insts[1])), after);
    let windows =
        patched(&before.replace('\n', "\r\n"), |_, function, insts| split(function, insts[1]));
    assert_eq!(windows, after.replace('\n', "\r\n"));
}

#[test]
fn a_comment_moves_with_its_line_and_outlives_an_erased_one() {
    let before = "define i8 @f(i8 %x) {
  %a = add i8 %x, 1 ; moves
  %b = add i8 %x, 2
  %c = add i8 %x, 3
  %d = add i8 %x, 4 ; goes
  ret i8 %d
}";
    let after = "define i8 @f(i8 %x) {
  %b = add i8 %x, 2
  %c = add i8 %x, 3
  %a = add i8 %x, 1 ; moves
   ; goes
  ret i8 %a
}";
    let edit = |_: &mut Context, function: &mut Function, insts: &[InstId]| {
        function.replace_uses(insts[3].into(), insts[0].into());
        function.erase(insts[3]);
        function.detach(insts[0]);
        function.insert(insts[0], InsertAt::Before(insts[4]));
    };
    assert_eq!(patched(before, edit), after);
}

#[test]
fn a_new_node_is_defined_after_the_texts_own() {
    let before = "define void @f() {\n  ret void, !a !{i8 1}\n}\n!7 = !{}";
    let edit = |context: &mut Context, function: &mut Function, insts: &[InstId]| {
        let inner = context.metadata.tuple(&[]);
        let outer = context.metadata.tuple(&[Md::Node(inner), Md::Null]);
        let list = &mut function[insts[0]].attachments;
        *list = context.metadata.attach(*list, MdKind::ANNOTATION, Some(outer));
    };
    let after = "define void @f() {\n  ret void, !annotation !9, !a !8\n}\n!7 = !{}\n!8 = !{i8 1}\n!9 = !{!7, null}\n";
    assert_eq!(patched(before, edit), after);
}

#[test]
fn awkward_texts_survive_a_split_anywhere() {
    let texts = [
        "define i8 @f(i8) { add i8 %0, 1 add i8 %2, 1 br label %4 ret i8 %3 }",
        "define i8 @f(i8 %5) {\n%9 = add i8 %5, 1\n%20 = add i8 %9, %5\nbr label %30\n30:\nret i8 %20\n}",
        "%2 = type { i8 }\ndefine %2 @f(%2 %0) {\nbr label %2\n2:\n%3 = insertvalue %2 %0, i8 1, 0\nret %2 %3\n}",
        "declare void @llvm.lifetime.start.p0(i64, ptr)\ndefine void @f() {\n%1 = alloca i8\n%2 = alloca i8\n\
         call void @llvm.lifetime.start.p0(i64 1, ptr %2)\nret void\n}",
    ];
    for text in texts {
        for at in 0..3 {
            assert_ne!(patched(text, |_, function, insts| split(function, insts[at])), text);
        }
    }
}

#[test]
fn a_use_list_order_goes_once_it_no_longer_fits() {
    let before = "define i8 @f(i8 %x) {\n  %a = add i8 %x, %x\n  ret i8 %a\n  uselistorder i8 %x, { 1, 0 }\n}";
    let edit = |context: &mut Context, function: &mut Function, insts: &[InstId]| {
        function.set_operand(insts[0], 1, Value::Const(context.int(TypeId::I8, 3)));
    };
    assert_eq!(
        patched(before, edit),
        "define i8 @f(i8 %x) {\n  %a = add i8 %x, 3\n  ret i8 %a\n  \n}"
    );
}
