//! Replaces a worker that has crashed or that the user has stopped.

use super::exchange::{Stage, Work};
use super::{Session, catalogue};

impl Session {
    /// What the worker is doing, if that is worth saying when it takes long.
    pub fn task(&self) -> Option<&'static str> {
        Some(match self.exchange.work {
            Work::Idle | Work::Failed | Work::Cataloguing => return None,
            Work::Starting => "Starting",
            Work::Stage(Stage::Load) | Work::Reloading => "Reading the text",
            Work::Stage(Stage::Draw) => "Laying out the graph",
            Work::Stage(Stage::Show) if !self.has_lenses => "Loading the lenses",
            Work::Stage(Stage::Show) => "Analysing the function",
            Work::Queued => "Working",
        })
    }

    pub fn can_cancel(&self) -> bool {
        self.exchange.work != Work::Starting
    }

    pub(super) fn recover(&mut self, in_download: bool) {
        let notice = if self.exchange.work == Work::Starting {
            self.exchange.work = Work::Failed;
            "The analysis could not be started. Reload the page; your text is saved."
        } else if in_download {
            self.interrupt();
            "A part of irlens could not be downloaded. Try again, or reload the page; your text is saved."
        } else {
            self.interrupt();
            "The analysis crashed and was restarted. Your text is unchanged."
        };
        self.notice = Some(notice.to_owned());
    }

    /// Drops the work that is waiting as well, or a long load would start again at once.
    pub(super) fn cancel(&mut self) {
        if let Some(stage) = self.exchange.take_due() {
            self.exchange.work = Work::Stage(match self.exchange.work {
                Work::Stage(running) => running.max(stage),
                Work::Reloading => Stage::Load,
                _ => stage,
            });
        }
        self.interrupt();
    }

    /// Starts a new worker. The request that the old one had is not repeated.
    fn interrupt(&mut self) {
        let work = self.exchange.work;
        let was_loading = matches!(work, Work::Stage(Stage::Load) | Work::Reloading);
        self.exchange.restart(!was_loading);
        self.editor.retell();
        if was_loading {
            (self.module, self.catalogue) = Default::default();
        }
        match work {
            Work::Stage(Stage::Show) => (self.overlay, self.inspector) = Default::default(),
            Work::Stage(_) | Work::Reloading => self.give_up(),
            Work::Cataloguing => self.catalogue.make_mut().progress = catalogue::Progress::Finished,
            _ => {}
        }
        self.is_interrupted = matches!(work, Work::Stage(_) | Work::Reloading);
    }
}
