//! Answers the protocol's requests.

use irlens_protocol::{Document, Part, Reply, Request};

use crate::{Options, Workbench, diff, graph, lens, outcome};

/// Holds the text last loaded, and answers requests about it.
#[derive(Default)]
pub struct Server {
    workbench: Workbench,
}

impl Server {
    /// The reply to `request`.
    pub fn answer(&mut self, request: Request) -> Reply {
        self.try_answer(request).unwrap_or_else(Reply::Unavailable)
    }

    fn try_answer(&mut self, request: Request) -> Result<Reply, String> {
        let workbench = &self.workbench;
        let valid = |name: &str| {
            let function =
                workbench.find_function(name).filter(|&function| workbench.is_valid(function));
            function.ok_or_else(|| format!("The text has no valid function {name}."))
        };
        Ok(match request {
            Request::Load { text } => {
                // Two large modules need not be in memory at once.
                *self = Server::default();
                self.workbench = Workbench::load(text.into_bytes(), &Options::default());
                Reply::Loaded(self.workbench.summary())
            }
            Request::Draw { function } => {
                Reply::Drawn(graph(&workbench.subject(valid(&function)?)))
            }
            Request::Show { function, view } => {
                Reply::Shown(lens::show(&workbench.subject(valid(&function)?), &view))
            }
            Request::Perform { function, action, preview } => {
                Reply::Performed(outcome(workbench, valid(&function)?, &action, preview))
            }
            Request::Compare { before, after } => Reply::Compared(comparison(&before, &after)),
        })
    }
}

fn comparison(before: &str, after: &str) -> Document {
    let lines = diff(before, after);
    let mut document = Document::default();
    document.title("What this step changed");
    document.push(if lines.is_empty() {
        Part::Note("No line changed.".into())
    } else {
        Part::Diff(lines)
    });
    document
}
