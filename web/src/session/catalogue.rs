//! What the function picker shows beside each name. It is costly for a large module, so it is gathered
//! only once the picker opens, in pieces, when the worker has nothing else to do.

use std::collections::HashMap;

use irlens_protocol::{Findings, Lens, Request, SourceName};

#[derive(Clone, Default)]
pub struct Catalogue {
    pub progress: Progress,
    pub demangled: HashMap<String, SourceName>,
    pub counts: HashMap<String, [u32; Lens::ALL.len()]>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Progress {
    #[default]
    Unwanted,
    Naming,
    Counting,
    Finished,
}

impl Catalogue {
    pub(super) fn next_request(&self) -> Option<Request> {
        match self.progress {
            Progress::Naming => Some(Request::Demangle),
            Progress::Counting => Some(Request::Survey { first: self.counts.len() as u32 }),
            Progress::Unwanted | Progress::Finished => None,
        }
    }

    /// An empty catalogue for a text just read. One that was asked for meanwhile is still wanted.
    pub(super) fn afresh(&self) -> Catalogue {
        let is_wanted = self.progress == Progress::Naming;
        let progress = if is_wanted { Progress::Naming } else { Progress::Unwanted };
        Catalogue { progress, ..Catalogue::default() }
    }

    pub(super) fn want(&mut self) {
        if self.progress == Progress::Unwanted {
            self.progress = Progress::Naming;
        }
    }

    pub(super) fn name(&mut self, names: Vec<SourceName>) {
        let by_function = names.into_iter().map(|name| (name.function.clone(), name));
        (self.demangled, self.progress) = (by_function.collect(), Progress::Counting);
    }

    pub(super) fn count(&mut self, batch: Vec<Findings>) {
        if batch.is_empty() {
            self.progress = Progress::Finished;
        }
        self.counts.extend(batch.into_iter().map(|findings| (findings.function, findings.counts)));
    }
}
