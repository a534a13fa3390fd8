//! How a command fails: what is printed, and with which exit status.

use std::process::ExitCode;
use std::{fmt, io};

use irlens_protocol::Document;

use crate::output;
use crate::terminal::{self, printable};

/// The failures that need more than a line on stderr and status 1.
#[derive(Debug)]
pub enum Failure {
    /// Wrong usage that `clap` cannot see. The status is 2.
    Usage(String),
    /// An edit was refused, for the reason in the document.
    Refused(Document),
    /// The cause has been printed.
    Reported,
    /// A signal ended the command early. The status is 130, as a shell gives.
    Interrupted,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Usage(message) => f.write_str(message),
            Failure::Refused(reason) => f.write_str(&terminal::render(reason)),
            Failure::Reported => Ok(()),
            Failure::Interrupted => f.write_str("interrupted"),
        }
    }
}

impl std::error::Error for Failure {}

/// Prints `error` and gives its exit status.
pub fn report(error: anyhow::Error) -> ExitCode {
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    let failure = error.downcast_ref();
    let style = anstyle::AnsiColor::Red.on_default().bold();
    output::tell(&match failure {
        Some(Failure::Refused(_) | Failure::Reported) => error.to_string(),
        Some(Failure::Usage(_) | Failure::Interrupted) | None => {
            format!("{style}error{style:#}: {}\n", printable(&format!("{error:#}")))
        }
    });
    ExitCode::from(match failure {
        Some(Failure::Usage(_)) => 2,
        Some(Failure::Interrupted) => 130,
        _ => 1,
    })
}
