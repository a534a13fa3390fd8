//! What the user, the browser and the worker tell the page.

use irlens_protocol::{Command, Lens, Place, Reply};

use super::Fold;
use crate::browser::{Arrival, Cursor, Hover, Opened, Saved};
use crate::examples::Example;

/// Everything that can happen to a [`Session`](super::Session).
pub enum Event {
    Arrived(Option<Arrival>),
    Restored(Option<Saved>),
    OpenedExample(&'static Example),
    OpenedFile(Opened),
    Typed {
        replaces_all: bool,
    },
    MovedCursor(Cursor),
    Hovered(Hover),
    WentToOffset(u32),
    OpenedPicker,
    PickedFunction(String),
    PickedVersion(u32),
    PickedLens(Lens),
    /// A click in the graph, on a place or on none.
    Clicked(Option<Place>),
    Commanded(Command),
    /// "Reduce to this" on an error, with its rule.
    Reduced(String),
    Folded(Fold),
    Searched(String),
    SteppedMatch {
        backwards: bool,
    },
    WentToStep(usize),
    AskedForDiff(usize),
    AskedForVersionDiff,
    ClosedSheet,
    Noticed(Option<String>),
    Painted,
    /// Whether the editor's pane could be downloaded.
    LoadedEditor(bool),
    /// A worker has started.
    Ready,
    Replied(Reply),
    Crashed {
        in_download: bool,
    },
    Cancelled,
    Retried,
}
