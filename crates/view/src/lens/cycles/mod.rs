//! The cycles lens.

use irlens_protocol::{LensView, View};

use crate::Subject;

pub(super) fn show(_subject: &Subject, _view: &View) -> LensView {
    LensView::default()
}
