//! Each feature as a library call, over all functions of a small and a large module.

use std::fs;

use divan::{Bencher, Divan, black_box};
use irlens_ir::Module;
use irlens_link::{Link, Step};
use irlens_protocol::Overlay;
use irlens_protocol::cycles::{self, Target};
use irlens_transform::mutate::Mutator;
use irlens_transform::reduce::Property;
use irlens_transform::split::Split;
use irlens_view::lens::sink::Explainer;
use irlens_view::{Options, Subject, Workbench, lens};

const MODULES: [&str; 2] = ["path_tracer.opt.ll", "job_queue.opt.ll"];

fn main() {
    Divan::default().sample_count(15).config_with_args().main();
}

fn text_of(name: &str) -> Vec<u8> {
    let llvm = irlens_oracle::for_test().expect("the programs are compiled with clang");
    let modules = llvm.benchmark_programs().expect("the programs compile");
    let path = modules.iter().find(|path| path.ends_with(name)).expect("it is a program's");
    fs::read(path).expect("it was just written")
}

fn load(name: &str) -> Workbench {
    Workbench::load(text_of(name), &Options::default())
}

fn ask<T>(bencher: Bencher, name: &str, question: impl Fn(&Subject) -> T) {
    let workbench = load(name);
    bencher.bench_local(|| {
        for function in workbench.module().functions.keys() {
            black_box(question(&workbench.subject(function)));
        }
    });
}

fn edit(bencher: Bencher, name: &str, edit: impl FnMut(&mut Module)) {
    let module = load(name).into_module();
    bencher.with_inputs(|| module.clone()).bench_local_refs(edit);
}

#[divan::bench(args = MODULES)]
fn parse(bencher: Bencher, name: &str) {
    let text = text_of(name);
    bencher.bench_local(|| irlens_text::parse(&text, &Options::default()));
}

/// The module is quoted, as in a reply to a mail.
#[divan::bench(args = MODULES)]
fn repair(bencher: Bencher, name: &str) {
    let text = String::from_utf8_lossy(&text_of(name)).replace('\n', "\n> ");
    bencher
        .bench_local(|| Workbench::forgive(format!("> {text}").into(), &Options::default(), None));
}

#[divan::bench(args = MODULES)]
fn verify(bencher: Bencher, name: &str) {
    let module = load(name).into_module();
    bencher.bench_local(|| irlens_verify::verify_module(&module));
}

#[divan::bench(args = MODULES)]
fn print(bencher: Bencher, name: &str) {
    let module = load(name).into_module();
    bencher.bench_local(|| module.to_bytes());
}

#[divan::bench(args = MODULES)]
fn pads(bencher: Bencher, name: &str) {
    ask(bencher, name, lens::pads::report);
}

#[divan::bench(args = MODULES)]
fn explain_sinking(bencher: Bencher, name: &str) {
    let explainer = Explainer::new(false);
    ask(bencher, name, |subject| explainer.report(subject));
}

#[divan::bench(args = MODULES)]
fn cycles(bencher: Bencher, name: &str) {
    ask(bencher, name, lens::cycles::cycles_report);
}

#[divan::bench(args = MODULES)]
fn uniformity(bencher: Bencher, name: &str) {
    let options = cycles::Options { target: Some(Target::Amdgcn), marked: Vec::new() };
    ask(bencher, name, |subject| lens::cycles::uniformity_report(subject, &options));
}

#[divan::bench(args = MODULES)]
fn ranges(bencher: Bencher, name: &str) {
    ask(bencher, name, lens::ranges::ranges_report);
}

#[divan::bench(args = MODULES)]
fn draw(bencher: Bencher, name: &str) {
    ask(bencher, name, |it| irlens_draw::svg_file(&irlens_view::graph(it), &Overlay::default()));
}

#[divan::bench(args = MODULES)]
fn sink(bencher: Bencher, name: &str) {
    edit(bencher, name, |Module { context, functions }| {
        for function in functions.values_mut() {
            irlens_transform::sink::run(context, function, |_, _, _| {});
        }
    });
}

#[divan::bench(args = MODULES)]
fn split_every_block(bencher: Bencher, name: &str) {
    edit(bencher, name, |Module { context, functions }| {
        for function in functions.values_mut() {
            for block in function.blocks().collect::<Vec<_>>() {
                let split = Split::Before(function.terminator(block));
                _ = black_box(irlens_transform::split::apply(context, function, &split));
            }
        }
    });
}

#[divan::bench(args = MODULES)]
fn mutate_every_function(bencher: Bencher, name: &str) {
    edit(bencher, name, |Module { context, functions }| {
        let mut mutator = Mutator::new(1);
        functions.values_mut().for_each(|function| _ = mutator.step(context, function));
    });
}

#[divan::bench(args = MODULES)]
fn reduce(bencher: Bencher, name: &str) {
    let property = Property::SinkRule("different-operation".into());
    let module = load(name).into_module();
    bencher.with_inputs(|| module.clone()).bench_local_values(|module| {
        let module = property.narrow(module, None);
        irlens_transform::reduce::reduce(&module, |candidate| property.holds(candidate, None))
            .expect("the module has such a row")
    });
}

#[divan::bench(args = MODULES)]
fn link(bencher: Bencher, name: &str) {
    let link =
        Link::new(vec![Step { title: name.into(), text: text_of(name) }], Default::default());
    bencher.bench_local(|| link.to_url("").expect("it is within a link's limit"));
}
