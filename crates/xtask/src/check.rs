//! The test and lint commands. Each runs all its steps, then reports on them together.

use std::time::Instant;

use anyhow::{Result, ensure};

use crate::shell::{self, command, say};
use crate::site::{self, Profile};
use crate::system;
use crate::toolchain::{Toolchain, actionlint, npm};

pub fn test(profile: Profile) -> Result<()> {
    let mut report = Report::default();
    // The tests that need LLVM look for it themselves; this installs it, and accounts for them.
    report.require("comparisons with LLVM 22", system::llvm());
    report.step("native tests", || {
        shell::run(command("cargo").args(["test", "--workspace", "--no-fail-fast"]))
    });
    let built = report.step("playground build", || site::build(profile));
    if built && let Some(chromium) = report.require("browser tests", system::chromium()) {
        report.step("browser tests", || shell::run(npm()?.arg("test").env("CHROMIUM", chromium)));
    }
    report.finish()
}

pub fn lint() -> Result<()> {
    const TIDY: &str = "clang-tidy-22";
    const STRICT: [&str; 4] = ["--all-targets", "--", "-D", "warnings"];
    let mut report = Report::default();
    report.step("rustfmt", || shell::run(command("cargo").args(["fmt", "--all", "--check"])));
    report.step("clippy", || {
        shell::run(command("cargo").args(["clippy", "--workspace"]).args(STRICT))
    });
    report.step("clippy for wasm", || {
        // The other crates were linted above, perhaps by another version of Clippy.
        let web = ["clippy", "--package=irlens-web", "--package=irlens-worker", "--no-deps"];
        shell::run(Toolchain::for_wasm()?.cargo()?.args(web).args(STRICT))
    });
    let tidy = system::llvm().and_then(|llvm| Ok((system::program(TIDY, TIDY)?, llvm.headers()?)));
    if let Some((tidy, headers)) = report.require("clang-tidy", tidy) {
        let sources = ["crates/oracle/src/probe.cpp", "crates/xtask/src/tables/dump.cpp"];
        let flags = ["--quiet", "--", "-std=c++17", "-isystem"];
        report.step("clang-tidy", || {
            shell::run(command(tidy).args(sources).args(flags).arg(headers))
        });
    }
    if let Some(actionlint) = report.require("actionlint", actionlint()) {
        report.step("actionlint", || shell::run(&mut command(actionlint)));
    }
    for script in ["lint", "typecheck"] {
        report.step(&format!("npm run {script}"), || shell::run(npm()?.args(["run", script])));
    }
    report.finish()
}

#[derive(Default)]
struct Report {
    lines: Vec<String>,
    failures: usize,
}

impl Report {
    /// Runs a step, and tells whether it passed.
    fn step(&mut self, name: &str, run: impl FnOnce() -> Result<()>) -> bool {
        say(format_args!("Running: {name}"));
        let start = Instant::now();
        let outcome = run();
        match &outcome {
            Ok(()) => self.lines.push(format!("passed   {name} ({} s)", start.elapsed().as_secs())),
            Err(error) => self.fail(format!("{name}: {error:#}")),
        }
        outcome.is_ok()
    }

    /// Passes on a tool that `tests` need. Without it they are skipped, or fail if `CI` is set.
    fn require<T>(&mut self, tests: &str, tool: Result<T>) -> Option<T> {
        match &tool {
            Ok(_) => {}
            Err(error) if irlens_oracle::skips_are_failures() => {
                self.fail(format!("{tests}, which may not be skipped when CI is set: {error:#}"));
            }
            Err(error) => self.lines.push(format!("SKIPPED  {tests}: {error:#}")),
        }
        tool.ok()
    }

    fn fail(&mut self, what: String) {
        self.failures += 1;
        self.lines.push(format!("FAILED   {what}"));
    }

    fn finish(self) -> Result<()> {
        say(format_args!("Summary\n{}", self.lines.join("\n")));
        ensure!(self.failures == 0, "{} of the steps failed", self.failures);
        Ok(())
    }
}
