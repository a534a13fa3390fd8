//! Lets the first graph have the network to itself. The editor's pane and the half of the worker that
//! holds the lenses are downloaded once it is on screen.

use super::exchange::Work;
use super::{Event, Freshness, Session};
use crate::browser::{after_paint, listener};

/// How far the page has come in opening.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Opening {
    /// The first graph is on its way.
    Drawing,
    /// It is there, or will not come, and the browser is about to show that.
    Painting,
    LoadingEditor,
    Done {
        has_editor: bool,
    },
}

impl Session {
    pub(super) fn watch_opening(&mut self) {
        let has_outcome = self.graph.is_some()
            || self.freshness == Freshness::Broken
            || self.exchange.work == Work::Failed;
        if self.opening == Opening::Drawing && has_outcome {
            self.opening = Opening::Painting;
            after_paint(&listener(self.exchange.events.reform(|()| Event::Painted)));
        }
    }

    pub(super) fn load_editor(&mut self) {
        self.opening = Opening::LoadingEditor;
        self.editor.show(&listener(self.exchange.events.reform(Event::LoadedEditor)));
    }

    pub(super) fn finish_opening(&mut self, has_editor: bool) {
        self.opening = Opening::Done { has_editor };
    }

    /// What to show in place of the editor, while there is none.
    pub fn why_no_editor(&self) -> Option<&'static str> {
        match self.opening {
            Opening::Done { has_editor: true } => None,
            Opening::Done { has_editor: false } => {
                Some("The editor could not be downloaded. Reload the page; your text is saved.")
            }
            _ => Some("Loading the editor…"),
        }
    }
}
