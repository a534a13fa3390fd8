//! The one selection that the editor, the graph and the inspector share.

use irlens_protocol::{Graph, Place, View};

use super::exchange::Stage;
use super::{Freshness, Session};
use crate::browser::{GutterMark, to_js};
use crate::shared::Shared;

impl Session {
    pub(super) fn select(&mut self, selection: Option<Place>) {
        self.show(View { selection, ..self.focus.view.clone() });
    }

    pub(super) fn show(&mut self, view: View) {
        self.focus.view = view;
        self.sheet = None;
        self.exchange.require(Stage::Show);
        self.highlight_selection();
        if let Some(graph) = self.current_graph() {
            self.uncover_selection(&graph);
        }
    }

    /// Selects what the cursor is on, as far as the answers at hand allow. The rest waits for the next.
    pub(super) fn follow_cursor(&mut self) {
        let Some(cursor) = self.cursor.filter(|_| self.exchange.has_loaded()) else { return };
        match self.function_at(cursor.offset).map(|function| function.name.clone()) {
            None => self.cursor = None,
            Some(name) if self.focus.function.as_ref() != Some(&name) => self.switch_function(name),
            Some(_) => {
                let Some(graph) = self.current_graph() else { return };
                self.cursor = None;
                if let Some(place) = graph.place_at(cursor.offset, cursor.line) {
                    self.reveals += 1;
                    self.select(Some(place));
                }
            }
        }
    }

    /// The graph, if its spans are those of the editor's text.
    pub(super) fn current_graph(&self) -> Option<Shared<Graph>> {
        self.graph
            .clone()
            .filter(|_| matches!(self.freshness, Freshness::Drawn | Freshness::Current))
    }

    pub(super) fn highlight_selection(&mut self) {
        let Some(graph) = self.current_graph() else { return };
        let selection = self.focus.view.selection;
        let span = selection.and_then(|place| graph.span(place));
        self.editor.set_selected(to_js(&span), matches!(selection, Some(Place::Gap { .. })));
        if std::mem::take(&mut self.scroll_editor)
            && let Some(span) = span.or(self.function().map(|function| function.span))
        {
            self.editor.reveal(span.start);
        }
    }

    pub(super) fn mark_gutter(&self, graph: &Graph) {
        let marks = self.overlay.marks.iter().filter(|mark| mark.words().is_some());
        let marks = marks
            .filter(|mark| matches!(mark.place, Place::Block { .. } | Place::Instruction { .. }));
        let marks = marks.filter_map(|mark| {
            Some(GutterMark {
                offset: graph.span(mark.place)?.start,
                tone: mark.tone.name(),
                symbol: mark.tone.symbol(),
                tooltip: mark.tooltip.as_deref().or(mark.badge.as_deref()),
            })
        });
        self.editor.set_marks(to_js(&marks.collect::<Vec<_>>()));
    }
}
