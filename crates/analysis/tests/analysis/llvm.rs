//! The printers beside `opt`'s, on generated kernels.

use irlens_analysis::{CycleInfo, Gpu, Mode, Seeds, Uniformity, print};
use irlens_ir::print::LoneNumbering;
use irlens_ir::{Function, Module};

use crate::kernels::samples;

const KERNELS: usize = 600;

/// Each kernel with what `opt` prints for it, from the line that starts with `title` on.
fn with_llvms_answers(pass: &str, title: &str) -> Vec<(String, String)> {
    let Some(llvm) = irlens_oracle::for_test() else { return Vec::new() };
    let kernels: Vec<_> = samples(KERNELS).collect();
    let rename = |(index, text): (usize, &String)| text.replace("@f(", &format!("@f{index}("));
    let kernels: Vec<_> = kernels.iter().enumerate().map(rename).collect();
    let bodies: String = kernels.iter().filter_map(|text| Some(text.split_once('\n')?.1)).collect();
    let args = ["-disable-output", "-mtriple=amdgcn-amd-amdhsa", &format!("-passes={pass}")];
    let output = llvm.opt(&args, &bodies);
    let printed = output.unwrap().stderr;
    let answers: Vec<_> = printed.split(title).skip(1).map(|rest| [title, rest].concat()).collect();
    assert_eq!(answers.len(), KERNELS, "{printed}");
    kernels.into_iter().zip(answers).collect()
}

fn printed(text: &str, print: impl Fn(&mut Vec<u8>, &Module, &Function)) -> String {
    let module = irlens_text::read(text).unwrap();
    let mut out = Vec::new();
    module.functions.values().for_each(|function| print(&mut out, &module, function));
    String::from_utf8(out).unwrap()
}

#[test]
fn trees_loops_and_cycles_print_as_in_llvm() {
    let passes = "print<cycles>,print<domtree>,print<postdomtree>,print<loops>";
    for (text, expected) in with_llvms_answers(passes, "CycleInfo") {
        let ours = printed(&text, |out, module, function| {
            for print in [print::cycles, print::dominators, print::post_dominators, print::loops] {
                print(out, &module.context, function).unwrap();
            }
        });
        assert_eq!(ours, expected, "{text}");
    }
}

/// The lines of `print<uniformity>`, with the lists at its head sorted.
fn sorted_head(printed: &str) -> Vec<&str> {
    let mut lines: Vec<_> = printed.lines().collect();
    let head = lines.iter().take_while(|line| !line.starts_with("BLOCK")).count();
    lines[..head].sort_unstable();
    lines
}

fn uniformity(text: &str, mode: Mode) -> String {
    printed(text, |out, module, function| {
        let cycles = CycleInfo::new(function);
        let seeds = Seeds { gpu: Gpu::of(&module.context), marked: Vec::new() };
        let uniformity = Uniformity::new(&module.context, &cycles, &seeds, mode);
        print::uniformity(out, &module.context, &LoneNumbering::of(module), &uniformity).unwrap();
    })
}

#[test]
fn the_model_of_llvm_22_has_its_answers() {
    for (text, expected) in with_llvms_answers("print<uniformity>", "UniformityInfo") {
        assert_eq!(sorted_head(&uniformity(&text, Mode::Llvm22)), sorted_head(&expected), "{text}");
    }
}

#[test]
#[ignore]
fn stats() {
    let n: usize = std::env::var("N").unwrap().parse().unwrap();
    let mut counts = std::collections::BTreeMap::<_, (usize, String)>::new();
    let mut note = |key, text: &str| {
        let e = counts.entry(key).or_insert((0, text.to_owned()));
        e.0 += 1;
        if text.len() < e.1.len() {
            e.1 = text.to_owned()
        }
    };
    for (text, expected) in with_llvms_answers("print<uniformity>", "UniformityInfo") {
        let ours = uniformity(&text, Mode::Llvm22);
        if ours.split_once("BLOCK").map(|x| x.1) != expected.split_once("BLOCK").map(|x| x.1) {
            note(("model-values", false), &text)
        } else if sorted_head(&ours) != sorted_head(&expected) {
            note(("model-head", false), &text)
        }
    }
    for text in samples(n) {
        let module = irlens_text::read(&text).unwrap();
        let f = module.functions.values().next().unwrap();
        let cycles = CycleInfo::new(f);
        let red = cycles.iter().all(|c| cycles.is_reducible(c));
        let seeds = Seeds { gpu: Gpu::of(&module.context), marked: Vec::new() };
        let [a, p, b] = [Mode::Explain, Mode::Print, Mode::Llvm22]
            .map(|m| Uniformity::new(&module.context, &cycles, &seeds, m));
        note(("all", red), "");
        if f.all_insts().any(|i| a.is_divergent(i) != p.is_divergent(i)) {
            note(("order", red), &text)
        }
        if crate::lanes::counterexample(&text, Mode::Explain).is_some() {
            note(("unsound", red), &text)
        } else if f.all_insts().any(|i| b.is_divergent(i) && !a.is_divergent(i)) {
            note(("fewer", red), &text)
        } else if f.all_insts().any(|i| a.is_divergent(i) && !b.is_divergent(i)) {
            note(
                (
                    if crate::lanes::counterexample(&text, Mode::Llvm22).is_some() {
                        "more-proved"
                    } else {
                        "more"
                    },
                    red,
                ),
                &text,
            )
        } else if sorted_head(&uniformity(&text, Mode::Print))
            != sorted_head(&uniformity(&text, Mode::Llvm22))
        {
            note(("head", red), &text)
        }
    }
    for ((key, red), (count, text)) in counts {
        println!("{key} reducible={red} {count}");
        std::fs::write(format!("/tmp/cy/k-{key}-{red}.ll"), text).unwrap();
    }
}
