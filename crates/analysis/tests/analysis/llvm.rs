//! The model of LLVM 22's uniformity beside `opt`. `irlens-compare` does the other printers.

use irlens_analysis::{CycleInfo, Gpu, Mode, Oversight, Seeds, Uniformity, print};
use irlens_generate::Family;
use irlens_ir::Module;
use irlens_ir::print::LoneNumbering;

const TITLE: &str = "UniformityInfo";

fn printed(module: &Module, mode: Mode) -> String {
    let (context, numbering) = (&module.context, LoneNumbering::of(module));
    let mut out = Vec::new();
    for function in module.functions.values() {
        let cycles = CycleInfo::new(function);
        let seeds = Seeds { gpu: Gpu::of(context), marked: Vec::new() };
        let uniformity = Uniformity::new(context, &cycles, &seeds, mode);
        print::uniformity(&mut out, context, &numbering, &uniformity).unwrap();
    }
    String::from_utf8(out).unwrap()
}

fn assert_same(ours: &str, theirs: &str) {
    assert_eq!(ours.matches(TITLE).count(), theirs.matches(TITLE).count(), "{theirs}");
    for (ours, theirs) in ours.split(TITLE).zip(theirs.split(TITLE)) {
        assert_eq!(print::with_sorted_lists(ours), print::with_sorted_lists(theirs));
    }
}

/// Checks the model on each function of `text`, and returns how many there are.
fn assert_as_llvm(llvm: &irlens_oracle::Llvm, text: &str) -> usize {
    let theirs = llvm.opt(&["-disable-output", "-passes=print<uniformity>"], text).unwrap().stderr;
    let module = irlens_text::read(text).unwrap();
    assert_same(&printed(&module, Mode::Llvm22), &theirs);
    module.functions.len()
}

#[test]
fn the_model_of_llvm_22_has_its_answers() {
    let Some(llvm) = irlens_oracle::for_test() else { return };
    let seeds: Vec<_> = (0..400).collect();
    assert_eq!(assert_as_llvm(llvm, &Family::Kernels.module(&seeds)), seeds.len());
}

#[test]
fn assembly_is_uniform_where_its_result_fits_scalar_registers() {
    let Some(llvm) = irlens_oracle::for_test() else { return };
    let lanes = ["i8", "i16", "half", "bfloat", "i32", "float", "i64", "ptr", "ptr addrspace(3)"];
    let vectors = lanes.iter().flat_map(|ty| [2, 4, 8, 16].map(|len| format!("<{len} x {ty}>")));
    let others = ["i1", "i96", "i128", "i256", "<3 x i16>", "<3 x i32>", "<1 x i32>"];
    let types: Vec<_> = lanes.into_iter().chain(others).map(String::from).chain(vectors).collect();
    let mut text = String::from("target triple = \"amdgcn--\"\n");
    for cpu in ["tahiti", "gfx700", "fiji", "gfx1100"] {
        for register in ["s", "v", "{s0}", "{s[2:3]}", "{s[4:7]}", "{vcc}"] {
            let call = |ty| format!("  call {ty} asm \"\", \"={register}\"()\n");
            let calls: String = types.iter().map(call).collect();
            text += &format!(
                "define void @\"{cpu}{register}\"() \"target-cpu\"=\"{cpu}\" {{\n{calls}  ret void\n}}\n"
            );
        }
    }
    assert_eq!(assert_as_llvm(llvm, &text), 24);
}

/// The short cuts that make the analysis near-linear change nothing.
#[test]
fn the_analysis_equals_the_model_without_its_faults() {
    let module = irlens_text::read(&Family::Kernels.module(&Vec::from_iter(0..400))).unwrap();
    let repaired = Mode::Repaired(*Oversight::ALL.last().unwrap());
    assert_same(&printed(&module, Mode::Print), &printed(&module, repaired));
}
