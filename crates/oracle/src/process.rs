//! Runs a program on a text, under a time limit.

use std::io::{self, Seek, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

use process_control::{ChildExt, Control};

use crate::Error;

/// A limit that only a hung program reaches, even on a busy machine.
pub const TIME_LIMIT: Duration = Duration::from_secs(300);

/// What a program printed, and how it ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    /// The program, as it was named.
    pub program: String,
    /// The exit status, or `None` after a signal, which is how LLVM crashes.
    pub status: Option<i64>,
    /// Standard output, where modules go.
    pub stdout: String,
    /// Standard error, where diagnostics and the analyses' printers go.
    pub stderr: String,
}

impl Output {
    /// Whether the exit status is 0.
    pub fn success(&self) -> bool {
        self.status == Some(0)
    }

    /// Standard output, provided that the program succeeded.
    pub fn into_stdout(self) -> Result<String, Error> {
        if self.success() {
            Ok(self.stdout)
        } else {
            Err(Error::Failed { program: self.program, stderr: self.stderr })
        }
    }
}

/// Runs `command` with `stdin` as its input, and stops it at `limit`.
/// A failure or a crash is an [`Output`] too: LLVM's refusals are answers.
pub fn run(
    command: &mut Command,
    stdin: impl AsRef<[u8]>,
    limit: Duration,
) -> Result<Output, Error> {
    let program = command.get_program().to_string_lossy().into_owned();
    match wait(command, stdin.as_ref(), limit) {
        Ok(Some(output)) => Ok(Output {
            program,
            status: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }),
        Ok(None) => Err(Error::TimedOut { program, limit }),
        Err(cause) => Err(Error::CannotRun { program, cause }),
    }
}

/// Standard output of a command that reads nothing and has to succeed.
pub(crate) fn stdout_of(command: &mut Command) -> Result<String, Error> {
    run(command, "", TIME_LIMIT)?.into_stdout()
}

fn wait(
    command: &mut Command,
    stdin: &[u8],
    limit: Duration,
) -> io::Result<Option<process_control::Output>> {
    // Unlike a pipe, a file cannot block us when the program does not read it.
    let mut input = tempfile::tempfile()?;
    input.write_all(stdin)?;
    input.rewind()?;
    let child = command.stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    child.controlled_with_output().time_limit(limit).terminate_for_timeout().wait()
}
