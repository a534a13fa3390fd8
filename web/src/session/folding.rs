//! Folds parts of the graph away, and keeps the selection on something that is drawn.

use irlens_protocol::{Folds, Graph, Place, Shape};

use super::exchange::Stage;
use super::{Freshness, Session};

/// A change to the folds. All but the last two undo themselves when repeated.
#[derive(Clone, Copy)]
pub enum Fold {
    Cycle { header: u32 },
    Exceptions,
    AroundSelection,
    AllCycles,
    Nothing,
}

/// Why the graph is being drawn again with other folds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Refolding {
    AsAsked,
    ToShowSelection,
}

impl Session {
    /// The header of the folded cycle that is selected, or else of the innermost around the selection.
    pub fn selected_cycle(&self) -> Option<u32> {
        let graph = self.graph.as_ref()?;
        let block = graph.box_of(self.focus.view.selection?.block()?)?;
        let node = &graph.nodes[block as usize];
        let around = || graph.frames.iter().rfind(|frame| frame.rect.contains(node.rect));
        if node.shape == Shape::Block { around().map(|frame| frame.header) } else { Some(block) }
    }

    pub(super) fn fold(&mut self, fold: Fold) {
        let Some(graph) = self.graph.clone() else { return };
        let name = |block: u32| graph.nodes.get(block as usize).map(|node| node.name.clone());
        let folds = &mut self.focus.folds;
        match fold {
            Fold::Cycle { header } => {
                let before = folds.cycles.len();
                folds.cycles.retain(|folded| Some(folded) != name(header).as_ref());
                if folds.cycles.len() == before {
                    folds.cycles.extend(name(header));
                }
            }
            Fold::Exceptions => folds.exceptions = !folds.exceptions,
            Fold::AroundSelection => {
                let centre = self.focus.view.selection.and_then(Place::block).and_then(name);
                folds.around = centre.filter(|centre| folds.around.as_ref() != Some(centre));
            }
            Fold::AllCycles => {
                folds.cycles.extend(graph.frames.iter().filter_map(|frame| name(frame.header)));
                folds.cycles.sort();
                folds.cycles.dedup();
            }
            Fold::Nothing => *folds = Folds::default(),
        }
        self.refold(Refolding::AsAsked);
    }

    /// Starts to unfold what hides the selection in `graph`, and tells whether anything does.
    pub(super) fn uncover_selection(&mut self, graph: &Graph) -> bool {
        let before = self.focus.folds.clone();
        if let Some(place) = self.focus.view.selection {
            uncover(&mut self.focus.folds, graph, place);
        }
        let has_changed = self.focus.folds != before;
        if has_changed {
            self.refold(Refolding::ToShowSelection);
        }
        has_changed
    }

    fn refold(&mut self, why: Refolding) {
        if self.freshness != Freshness::Broken {
            (self.refolding, self.freshness) = (Some(why), Freshness::Outdated);
            self.exchange.require(Stage::Draw);
        }
    }
}

/// What stands for `place` in `graph`, which may have folded it away.
pub(super) fn stand_in(graph: &Graph, place: Place) -> Option<Place> {
    let Some(block) = place.block() else { return Some(place) };
    let block = graph.box_of(block)?;
    Some(if graph.nodes[block as usize].shape == Shape::Block {
        place
    } else {
        Place::Cycle { block }
    })
}

/// Undoes the outermost fold over `place`. A neighbourhood moves to it instead.
fn uncover(folds: &mut Folds, graph: &Graph, place: Place) {
    let node = place.block().and_then(|block| graph.nodes.get(block as usize));
    let Some(node) = node.filter(|_| stand_in(graph, place) != Some(place)) else { return };
    match (node.shape, &mut folds.around) {
        (Shape::Folded { into }, _) => {
            folds.cycles.retain(|header| *header != graph.nodes[into as usize].name);
        }
        (Shape::Hidden, Some(centre)) if *centre != node.name => centre.clone_from(&node.name),
        (Shape::Hidden, _) => folds.exceptions = false,
        (Shape::Block | Shape::Cycle { .. }, _) => {
            folds.cycles.retain(|header| *header != node.name)
        }
    }
}
