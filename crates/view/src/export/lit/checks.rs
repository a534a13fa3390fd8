//! FileCheck's directives.

use irlens_ir::{BlockId, InstId};

use crate::Subject;

/// Directives in order, each as the suffix of its name and its pattern.
#[derive(Default)]
pub struct Checks(Vec<(&'static str, String)>);

impl Checks {
    /// Starts at the definition of `subject`.
    pub fn of_function(subject: &Subject) -> Checks {
        Checks(vec![("-LABEL", format!("define {{{{.*}}}}{}(", literal(&subject.function_name())))])
    }

    /// `line` is to come later.
    pub fn later(&mut self, line: &str) {
        self.0.push(("", literal(line)));
    }

    /// `line` is to come next.
    pub fn next(&mut self, line: &str) {
        self.0.push(("-NEXT", literal(line)));
    }

    /// `line` is not to come before the next match.
    pub fn never(&mut self, line: &str) {
        self.0.push(("-NOT", literal(line)));
    }

    /// Nothing more is to come.
    pub fn end(&mut self) {
        self.0.push(("-NOT", "{{.}}".to_owned()));
    }

    pub fn label(&mut self, subject: &Subject, block: BlockId) {
        self.0.push(("-LABEL", format!("{{{{^}}}}{}:", literal(&subject.name(block)[1..]))));
    }

    /// The first line of `inst`, up to the first number of an attribute group or node, which passes change.
    pub fn instruction(&mut self, subject: &Subject, inst: InstId) {
        let printed = subject.printer().inst(inst);
        let line = printed.lines().next().unwrap_or_default();
        let numbered = line.find(['#', '!']);
        let line = line[..numbered.unwrap_or(line.len())].trim_end_matches([' ', ',']);
        self.0.push(("", literal(line)));
    }

    pub fn render(&self, prefix: &str) -> String {
        let width = prefix.len() + "-LABEL:".len();
        let line = |(suffix, pattern): &(&str, String)| {
            format!("; {:width$} {pattern}\n", format!("{prefix}{suffix}:"))
        };
        self.0.iter().map(line).collect()
    }
}

/// A pattern that matches `text`, in which doubled brackets would be a variable or a regular expression.
fn literal(text: &str) -> String {
    text.replace("{{", "{{[{][{]}}").replace("[[", r"{{\[\[}}")
}
