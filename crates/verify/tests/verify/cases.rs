//! Runs the files in `tests/cases` and `tests/field`.
//!
//! In `cases`, a line `; CASE RULE…` begins a module that must break exactly those rules, and
//! `; CASE valid` one that breaks none. The text before the first case belongs to each. LLVM must
//! give the same verdict and, where debug information is dropped, print the same module.

use std::path::{Path, PathBuf};
use std::{fs, thread};

use irlens_ir::Module;
use irlens_oracle::Llvm;
use irlens_text::Options;
use irlens_verify::{Error, Loaded, load, verify_function, verify_module};

use crate::rules;

fn files(folder: &str) -> Vec<(PathBuf, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder);
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// With enough unused nodes, a module is verified on several threads.
fn errors_when_large(mut module: Module) -> Vec<Error> {
    (0..4000).for_each(|_| _ = module.context.metadata.reserve());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    pool.install(|| verify_module(&module))
}

/// Loads `text`, and checks the outcome by other routes: on threads, body by body, and against LLVM.
fn load_and_compare(llvm: Option<&Llvm>, text: &str) -> Result<Loaded, String> {
    let options = Options { name: "<stdin>".to_owned(), ..Options::default() };
    let parsed = irlens_text::parse(text.as_bytes(), &options);
    if let Some(error) = parsed.errors.first() {
        return Err(format!("does not parse: {}", error.message));
    }
    let mut module = parsed.module;
    let swept = errors_when_large(module.clone());
    if rules(&swept) != rules(&verify_module(&module)) {
        return Err(format!("as part of a large module it has {swept:?}"));
    }
    let loaded = load(&mut module);
    let bodies = module.functions.values();
    let alone: Vec<_> = bodies.flat_map(|body| verify_function(&module.context, body)).collect();
    if let Some(extra) = alone.iter().find(|error| !rules(&loaded.errors).contains(&error.rule)) {
        return Err(format!("only a body verified alone has: {extra}"));
    }
    if let Some(llvm) = llvm {
        let theirs = llvm.opt(&["-S"], text).unwrap();
        if theirs.success() != loaded.errors.is_empty() {
            return Err(format!("LLVM says {:?}, irlens {:?}", theirs.stderr, loaded.errors));
        }
        let dropped = !loaded.warnings.is_empty() || !theirs.stderr.is_empty();
        if theirs.success() && dropped && theirs.stdout.as_bytes() != module.to_bytes() {
            let ours = String::from_utf8(module.to_bytes()).unwrap();
            return Err(format!(
                "LLVM keeps\n{}{}\nirlens keeps\n{ours}",
                theirs.stderr, theirs.stdout
            ));
        }
    }
    Ok(loaded)
}

fn check_case(llvm: Option<&Llvm>, common: &str, case: &str) -> Result<(), String> {
    let (header, text) = case.split_once('\n').unwrap();
    let mut expected: Vec<_> = header.split_whitespace().filter(|&word| word != "valid").collect();
    expected.sort_unstable();
    let loaded = load_and_compare(llvm, &format!("{common}{text}"))?;
    let found = loaded.errors.iter().chain(&loaded.warnings);
    if rules(found) == expected {
        Ok(())
    } else {
        Err(format!("expected {header}, got {loaded:?}"))
    }
}

fn check_file(llvm: Option<&Llvm>, path: &Path, text: &str) -> Vec<String> {
    const MARKER: &str = "; CASE ";
    let mut parts = text.split(MARKER);
    let common = parts.next().unwrap();
    let lines = text.lines().zip(1..).filter(|(line, _)| line.starts_with(MARKER));
    let failures = parts.zip(lines).filter_map(|(case, (_, line))| {
        Some(format!("{}:{line}: {}", path.display(), check_case(llvm, common, case).err()?))
    });
    failures.collect()
}

#[test]
fn each_case_breaks_the_rules_that_it_names() {
    let (llvm, files) = (irlens_oracle::for_test(), files("cases"));
    let failures: Vec<_> = thread::scope(|scope| {
        let runs =
            files.iter().map(|(path, text)| scope.spawn(move || check_file(llvm, path, text)));
        runs.collect::<Vec<_>>().into_iter().flat_map(|run| run.join().unwrap()).collect()
    });
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn field_cases_get_the_verdict_that_they_expect() {
    let llvm = irlens_oracle::for_test();
    for (path, text) in files("field") {
        let loaded = load_and_compare(llvm, &text).unwrap();
        let verdict = if loaded.errors.is_empty() { "valid" } else { "invalid" };
        assert!(text.contains(&format!("; expect: {verdict}\n")), "{}: {loaded:?}", path.display());
    }
}
