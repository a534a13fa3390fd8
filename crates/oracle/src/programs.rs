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

const PROGRAMS: [(&str, &str, Compiler); 5] = [
    (
        "funclets.cpp",
        include_str!("../programs/funclets.cpp"),
        Compiler::Clang { flags: "-target x86_64-pc-windows-msvc" },
    ),
    (
        "kernels.cl",
        include_str!("../programs/kernels.cl"),
        Compiler::Clang { flags: "-target amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib" },
    ),
    (
        "log_report.cpp",
        include_str!("../programs/log_report.cpp"),
        Compiler::Clang { flags: "-std=c++20" },
    ),
    ("stack_machine.c", include_str!("../programs/stack_machine.c"), Compiler::Clang { flags: "" }),
    ("word_count.rs", include_str!("../programs/word_count.rs"), Compiler::Rustc),
];

impl Llvm {
    /// The paths of all the programs' modules, named `NAME.debug.ll` and `NAME.opt.ll`.
    /// They are compiled on first use.
    pub fn compiled_programs(&self) -> Result<Vec<PathBuf>, Error> {
        let rustc_version = stdout_of(Command::new("rustc").arg("--version"))?;
        let mut modules = Vec::new();
        for (source, text, compiler) in &PROGRAMS {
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
