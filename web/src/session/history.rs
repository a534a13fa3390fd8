//! The steps that led to the present text.

use super::Focus;
use crate::browser::Snapshot;

const STEPS_KEPT: usize = 200;

/// How a step's text came about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Opened,
    Typed,
    Performed,
}

pub struct Step {
    pub title: String,
    pub origin: Origin,
    pub text: Snapshot,
    /// What the user was looking at when they last left this step.
    pub focus: Focus,
}

#[derive(Default)]
pub struct History {
    pub steps: Vec<Step>,
    pub current: usize,
}

impl History {
    /// Adds a step after the current one, in place of any that were undone.
    pub fn push(&mut self, title: String, origin: Origin, text: Snapshot) {
        self.steps.truncate(self.current + 1);
        self.steps.push(Step { title, origin, text, focus: Focus::default() });
        if self.steps.len() > STEPS_KEPT {
            self.steps.remove(0);
        }
        self.current = self.steps.len() - 1;
    }

    /// Records typing. A run of it is one step, and the editor's own undo and redo move between steps.
    pub fn typed(&mut self, text: Snapshot) {
        let mut neighbours = [self.previous(), self.next()].into_iter().flatten();
        if let Some(same) = neighbours.find(|&index| self.steps[index].text.equals(&text)) {
            self.current = same;
        } else if let Some([step @ Step { origin: Origin::Typed, .. }]) =
            self.steps.get_mut(self.current..)
        {
            step.text = text;
        } else {
            self.push("edit".to_owned(), Origin::Typed, text);
        }
    }

    pub fn remember(&mut self, focus: &Focus) {
        if let Some(step) = self.steps.get_mut(self.current) {
            step.focus = focus.clone();
        }
    }

    pub fn previous(&self) -> Option<usize> {
        self.current.checked_sub(1)
    }

    pub fn next(&self) -> Option<usize> {
        Some(self.current + 1).filter(|&next| next < self.steps.len())
    }
}
