//! Answers of LLVM 22, kept in a file for machines without it.

use std::collections::BTreeMap;
use std::fs;
use std::sync::Mutex;

use irlens_compare::{Live, NoAnswer, Oracle, Tool};
use irlens_oracle::Output;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/recorded.json");

/// Under each question: the exit status, and the lines of standard output and standard error.
type Answers = BTreeMap<String, (Option<i64>, Vec<String>, Vec<String>)>;

fn question(tool: Tool, args: &[String], text: &[u8]) -> String {
    format!("{:08x} {tool:?} {}", adler2::adler32_slice(text), args.join(" "))
}

pub struct Recording(Answers);

impl Recording {
    pub fn load() -> Self {
        Self(serde_json::from_slice(&fs::read(FILE).unwrap()).unwrap())
    }
}

impl Oracle for Recording {
    fn ask(&self, tool: Tool, args: &[String], text: &[u8]) -> Result<Output, NoAnswer> {
        let question = question(tool, args, text);
        let Some((status, stdout, stderr)) = self.0.get(&question) else {
            return Err(NoAnswer::Unavailable(format!(
                "BLESS=1 records an answer to `{question}`"
            )));
        };
        let program = format!("{tool:?}");
        Ok(Output {
            program,
            status: *status,
            stdout: stdout.join("\n"),
            stderr: stderr.join("\n"),
        })
    }
}

pub struct Recorder {
    llvm: Live,
    answers: Mutex<Answers>,
}

impl Recorder {
    pub fn new(llvm: Live) -> Self {
        Self { llvm, answers: Mutex::default() }
    }

    pub fn save(self) {
        fs::write(FILE, serde_json::to_vec_pretty(&self.answers.into_inner().unwrap()).unwrap())
            .unwrap();
    }
}

impl Oracle for Recorder {
    fn ask(&self, tool: Tool, args: &[String], text: &[u8]) -> Result<Output, NoAnswer> {
        let output = self.llvm.ask(tool, args, text)?;
        let lines = |text: &str| text.split('\n').map(str::to_owned).collect();
        let answer = (output.status, lines(&output.stdout), lines(&output.stderr));
        self.answers.lock().unwrap().insert(question(tool, args, text), answer);
        Ok(output)
    }
}
