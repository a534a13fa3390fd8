//! Real compiler output, for tests and benchmarks: the sources in `programs/`, each compiled
//! once with debug information and once optimised.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::process::stdout_of;
use crate::{Error, Llvm, cache};

enum Compiler {
    Clang { flags: &'static str },
    Rustc,
}

/// A source's name, its text and its compiler.
type Program = (&'static str, &'static str, Compiler);

macro_rules! program {
    ($name:literal, $compiler:expr) => {
        ($name, include_str!(concat!("../programs/", $name)), $compiler)
    };
}

const GPU: Compiler = Compiler::Clang { flags: "-target amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib" };
const CPP: Compiler = Compiler::Clang { flags: "-std=c++20" };

const TESTED: &[Program] = &[
    program!("emulator.c", Compiler::Clang { flags: "" }),
    program!("funclets.cpp", Compiler::Clang { flags: "-target x86_64-pc-windows-msvc" }),
    program!("kernels.cl", GPU),
    program!("log_report.cpp", CPP),
    program!("path_tracer.cl", GPU),
    program!("stack_machine.c", Compiler::Clang { flags: "" }),
    program!("word_count.rs", Compiler::Rustc),
];

/// These would double the time that the tests spend on programs, or compile only on x86-64.
const ONLY_TIMED: &[Program] = &[
    program!("job_queue.rs", Compiler::Rustc),
    program!("signal.c", Compiler::Clang { flags: "-march=x86-64-v4 -ffast-math" }),
    program!("spreadsheet.cpp", CPP),
];

impl Llvm {
    /// The paths of the modules that the tests read, named `NAME.debug.ll` and `NAME.opt.ll`.
    /// They are compiled on first use.
    pub fn compiled_programs(&self) -> Result<Vec<PathBuf>, Error> {
        self.compile(TESTED)
    }

    /// As [`Self::compiled_programs`], with the further programs that the benchmark times.
    pub fn benchmark_programs(&self) -> Result<Vec<PathBuf>, Error> {
        Ok([self.compile(TESTED)?, self.compile(ONLY_TIMED)?].concat())
    }

    fn compile(&self, programs: &[Program]) -> Result<Vec<PathBuf>, Error> {
        let rustc_version = stdout_of(Command::new("rustc").arg("--version"))?;
        let mut modules = Vec::new();
        for (source, text, compiler) in programs {
            for (extension, optimised) in [("debug.ll", false), ("opt.ll", true)] {
                let module = Path::new(source).with_extension(extension);
                let mut command = self.compile_command(compiler, optimised)?;
                command.args([source, "-o"]).arg(&module);
                let key = (self, &rustc_version, format!("{command:?}"));
                let compile = |folder: &Path| stdout_of(command.current_dir(folder)).map(drop);
                modules.push(cache::compiled(source, text, key, compile)?.join(module));
            }
        }
        Ok(modules)
    }

    fn compile_command(&self, compiler: &Compiler, optimised: bool) -> Result<Command, Error> {
        let (mut command, flags) = match compiler {
            Compiler::Clang { flags } => {
                let level = match optimised {
                    true => "-O2 -fno-discard-value-names",
                    false => "-O0 -g -Xclang -disable-O0-optnone",
                };
                (self.require("clang")?, format!("{flags} -w -S -emit-llvm {level}"))
            }
            Compiler::Rustc => {
                let level = if optimised { "-O" } else { "-g" };
                let flags = format!("--edition 2021 --emit=llvm-ir -Ccodegen-units=1 {level}");
                (Command::new("rustc"), flags)
            }
        };
        command.args(flags.split_whitespace());
        Ok(command)
    }
}
