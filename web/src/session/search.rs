//! The search through the function on screen.

use irlens_protocol::{Command, Place, Request};

use super::Session;
use crate::shared::Shared;

#[derive(Default)]
pub struct Search {
    pub query: String,
    pub matches: Shared<Vec<Place>>,
    /// Whether the query is new, so that its first match is to be selected.
    is_new: bool,
}

impl Session {
    /// The position of the selection among the matches.
    pub fn current_match(&self) -> Option<usize> {
        self.search.matches.iter().position(|&place| Some(place) == self.focus.view.selection)
    }

    pub(super) fn search_for(&mut self, query: String) {
        (self.search.query, self.search.is_new) = (query, true);
        self.repeat_search();
    }

    pub(super) fn repeat_search(&mut self) {
        let query = self.search.query.trim().to_owned();
        match self.current_graph().filter(|_| !query.is_empty()) {
            Some(graph) => {
                self.exchange.queue(Request::Find { function: graph.function.clone(), query });
            }
            None => self.search.matches = Shared::default(),
        }
    }

    pub(super) fn found(&mut self, matches: Vec<Place>) {
        let is_overtaken = self.exchange.has_queued(|next| matches!(next, Request::Find { .. }));
        if self.search.query.trim().is_empty() || is_overtaken {
            return;
        }
        let is_new = std::mem::take(&mut self.search.is_new);
        let first = matches.first().copied().filter(|_| is_new);
        self.search.matches = matches.into();
        if let Some(first) = first {
            self.obey(Command::Select(first));
        }
    }

    /// Selects the next match, or the one before.
    pub(super) fn step_match(&mut self, backwards: bool) {
        let count = self.search.matches.len();
        let next = match (self.current_match(), backwards) {
            _ if count == 0 => return,
            (current, true) => current.unwrap_or(0) + count - 1,
            (current, false) => current.map_or(0, |current| current + 1),
        };
        self.obey(Command::Select(self.search.matches[next % count]));
    }
}
