//! The steps that led to the present text.

use std::ops::Range;

use irlens_protocol::share::Focus;
use serde::{Deserialize, Serialize};

use crate::browser::Snapshot;

const STEPS_KEPT: usize = 200;

/// How a step's text came about.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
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
        self.extend(vec![Step { title, origin, text, focus: Focus::default() }]);
    }

    /// As [`Self::push`], for at least one step. The last becomes the current one.
    pub fn extend(&mut self, steps: Vec<Step>) {
        self.steps.truncate(self.current + 1);
        self.steps.extend(steps);
        self.steps.drain(..self.steps.len().saturating_sub(STEPS_KEPT));
        self.current = self.steps.len() - 1;
    }

    /// The steps of the work on screen, from the one that opened it. Those before are a matter for Undo alone.
    pub fn trail(&self) -> Range<usize> {
        let opens =
            |&index: &usize| self.steps.get(index).is_some_and(|it| it.origin == Origin::Opened);
        let end = (self.current + 1..self.steps.len()).find(opens).unwrap_or(self.steps.len());
        (0..=self.current).rfind(opens).unwrap_or(0)..end
    }

    /// The current step's text, which compares by identity.
    pub fn text(&self) -> Option<Snapshot> {
        Some(self.steps.get(self.current)?.text.clone())
    }

    /// Records typing. A run of it is one step, and the editor's own undo and redo move between steps.
    /// Pasting over everything begins new work, so the old text stays saved and stays out of links.
    pub fn typed(&mut self, text: Snapshot, replaces_all: bool) {
        let mut neighbours = [self.previous(), self.next()].into_iter().flatten();
        if let Some(same) = neighbours.find(|&index| self.steps[index].text.equals(&text)) {
            self.current = same;
        } else if replaces_all {
            self.push("pasted".to_owned(), Origin::Opened, text);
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
