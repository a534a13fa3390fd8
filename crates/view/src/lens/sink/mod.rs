//! The sink lens.

use irlens_protocol::sink::Action;
use irlens_protocol::{Document, LensView, View};

use super::{Draft, Edited};
use crate::Subject;

pub(super) fn show(_subject: &Subject, _view: &View) -> LensView {
    LensView::default()
}

pub(super) fn perform(_subject: &Subject, _draft: Draft, _action: &Action) -> Result<Edited, Document> {
    Err(Document::default())
}
