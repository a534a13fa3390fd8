//! The ranges lens.

mod report;
mod survey;

use irlens_protocol::{LensView, View};

pub use self::report::ranges_report;
use crate::Subject;

pub(super) fn show(_subject: &Subject, _view: &View) -> LensView {
    LensView::default()
}
