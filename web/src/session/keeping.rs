//! Where work comes from, and how it is kept: links, examples and the browser's store.

use irlens_link::{Error, FILE_EXTENSION, Link};
use irlens_protocol::View;
use irlens_protocol::share::Focus;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsCast;

use super::history::{Origin, Step};
use super::{Event, Session};
use crate::browser::{Arrival, Label, Saved, Snapshot, listener, text_of, to_js};
use crate::examples::{EXAMPLES, Example};

/// What the store keeps beside the texts.
#[derive(Default, Serialize, Deserialize)]
struct Details {
    steps: Vec<(String, Origin, Focus)>,
    current: usize,
}

impl Session {
    /// The example that the text is, if it has not been changed.
    pub fn example(&self) -> Option<&'static Example> {
        let step = self.history.steps.get(self.history.current)?;
        EXAMPLES
            .iter()
            .find(|example| example.title == step.title && example.text == step.text.text())
    }

    /// The title and text of each step that led to the editor's text.
    pub fn steps_taken(&self) -> Vec<(String, Snapshot)> {
        let steps = self.history.steps.iter().take(self.history.current + 1);
        steps
            .skip(self.history.trail().start)
            .map(|it| (it.title.clone(), it.text.clone()))
            .collect()
    }

    /// Follows the page's address. If that gives no work, what is on screen or in the store stays.
    pub(super) fn arrive(&mut self, arrival: Option<Arrival>) {
        match arrival {
            Some(Arrival::Link(url)) => self.open_link(&url),
            Some(Arrival::Failure(message)) => self.notice = Some(message),
            None => {}
        }
        if self.history.steps.is_empty() {
            self.store.restore(&listener(self.exchange.events.reform(Event::Restored)));
        }
    }

    pub(super) fn open_link(&mut self, url: &str) {
        let link = match Link::from_url(url) {
            Ok(link) => link,
            Err(error) => return self.notice = Some(refusal(&error)),
        };
        let is_text = str::from_utf8(link.text()).is_ok();
        let replaced = "The link's text is not UTF-8, so some of its bytes were replaced.";
        self.notice = link.release_notice().or((!is_text).then(|| replaced.to_owned()));
        let (function, lens) = (link.focus.function.clone(), link.focus.view.lens);
        let earlier =
            Focus { function, view: View { lens, ..View::default() }, ..Focus::default() };
        let last = link.steps.len() - 1;
        let step = |(index, step): (usize, irlens_link::Step)| Step {
            title: step.title,
            origin: if index == 0 { Origin::Opened } else { Origin::Performed },
            text: text_of(&String::from_utf8_lossy(&step.text)),
            focus: if index == last { link.focus.clone() } else { earlier.clone() },
        };
        self.open_steps(link.steps.into_iter().enumerate().map(step).collect(), last);
    }

    /// Opens a link that was pasted in place of the text, whichever playground its address names.
    pub(super) fn open_pasted_link(&mut self) {
        let text = self.editor.snapshot().text();
        let is_link = text.trim_start().starts_with("http") && text.contains("#v");
        if is_link && let Some(previous) = self.history.previous() {
            self.go_to_step(previous);
            self.open_link(&text);
        }
    }

    pub(super) fn restore(&mut self, saved: Option<Saved>) {
        let Some(Saved { texts, details }) = saved else {
            if self.history.steps.is_empty() {
                self.dispatch(Event::OpenedExample(&EXAMPLES[0]));
            }
            return;
        };
        // Another release of the page may have written details that this one cannot read.
        let Details { steps, current } = serde_json::from_str(&details)
            .unwrap_or(Details { steps: Vec::new(), current: usize::MAX });
        let mut described = steps.into_iter();
        let step = |(index, text): (usize, wasm_bindgen::JsValue)| {
            let unknown = || ("saved".to_owned(), Origin::Performed, Focus::default());
            let (title, origin, focus) = described.next().unwrap_or_else(unknown);
            let origin = if index == 0 { Origin::Opened } else { origin };
            Step { title, origin, text: text.unchecked_into(), focus }
        };
        self.open_steps(texts.iter().enumerate().map(step).collect(), current);
    }

    pub(super) fn save(&self) {
        let trail = self.history.trail();
        let steps = &self.history.steps[trail.clone()];
        let Some(first) = steps.first() else { return };
        let details = Details {
            steps: steps.iter().map(|it| (it.title.clone(), it.origin, it.focus.clone())).collect(),
            current: self.history.current - trail.start,
        };
        let title = match &self.focus.function {
            Some(function) => format!("{} · {function}", first.title),
            None => first.title.clone(),
        };
        let label = Label {
            title,
            untouched: steps.len() == 1 && (first.text.length() == 0 || self.example().is_some()),
            details: serde_json::to_string(&details).expect("details are plain data"),
        };
        let texts: Vec<Snapshot> = steps.iter().map(|step| step.text.clone()).collect();
        self.store.save(texts, to_js(&label));
    }

    fn open_steps(&mut self, steps: Vec<Step>, current: usize) {
        let undone = (steps.len() - 1).saturating_sub(current);
        self.history.extend(steps);
        self.history.current = self.history.current.saturating_sub(undone);
        let step = &self.history.steps[self.history.current];
        let focus = step.focus.clone();
        self.editor.open(&step.text.text());
        self.forget_answers();
        self.jump(focus);
    }
}

/// Whether a file of this name is a saved link.
pub fn holds_link(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, extension)| extension == FILE_EXTENSION)
}

fn refusal(error: &Error) -> String {
    format!("Nothing was opened, and your work is unchanged: {error}.")
}
