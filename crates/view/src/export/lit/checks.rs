//! FileCheck's directives.

use irlens_ir::{BlockId, InstId, Op};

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

    /// The first line of `inst`, without its attribute group and nodes, whose numbers passes change.
    pub fn instruction(&mut self, subject: &Subject, inst: InstId) {
        let printed = subject.printer().inst(inst);
        let line = printed.lines().next().unwrap_or_default();
        // A group that sinking has just made has no number, and is printed in full.
        let line = &line[..arguments_end(subject, inst, line).unwrap_or(line.len())];
        let numbered = line.find(['#', '!']);
        let line = line[..numbered.unwrap_or(line.len())].trim_end_matches([' ', ',']);
        // LLVM's parser drops the flags of a phi that has an attachment.
        let is_flagged_phi =
            subject.function[inst].op == Op::Phi && !subject.function[inst].flags.is_empty();
        let ends =
            line.split_once(" = phi ").zip(line.split_once(" [ ")).filter(|_| is_flagged_phi);
        self.0.push((
            "",
            match ends {
                Some(((name, _), (_, entries))) => {
                    format!("{} = phi {{{{.*}}}} [ {}", literal(name), literal(entries))
                }
                None => literal(line),
            },
        ));
    }

    pub fn render(&self, prefix: &str) -> String {
        let width = prefix.len() + "-LABEL:".len();
        let line = |(suffix, pattern): &(&str, String)| {
            format!("; {:width$} {pattern}\n", format!("{prefix}{suffix}:"))
        };
        self.0.iter().map(line).collect()
    }
}

/// Where the arguments end in `line`, if it is a call that has a named callee.
fn arguments_end(subject: &Subject, inst: InstId, line: &str) -> Option<usize> {
    let callee = subject.name(subject.function.call_site(subject.context, inst)?.callee);
    let start = line.find(&format!("{callee}("))? + callee.len();
    let mut depth = 0;
    let length = line[start..].bytes().position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    })?;
    Some(start + length + 1)
}

/// A pattern that matches `text`, in which doubled brackets would be a variable or a regular expression.
fn literal(text: &str) -> String {
    text.replace("{{", "{{[{][{]}}").replace("[[", r"{{\[\[}}")
}
