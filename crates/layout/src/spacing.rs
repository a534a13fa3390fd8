//! Distances, in pixels.

/// The height that stays free for a label at the top of a cycle's region.
pub const LABEL_BAND: i32 = 18;

/// Between a region's border and what it holds.
pub(crate) const PADDING: i32 = 14;

/// Between two boxes in a row.
pub(crate) const BOX_GAP: i32 = 32;

/// Between a trunk and whatever is beside it.
pub(crate) const TRUNK_GAP: i32 = 14;

/// Between a box's corner and an edge that lands on it.
pub(crate) const CORNER_GAP: i32 = 14;

/// Between a box and the first track below it: room for the edges' labels.
pub(crate) const LABEL_GAP: i32 = 30;

/// Between the last track and the box below it: room for an arrowhead.
pub(crate) const ARROW_GAP: i32 = 24;

/// Between two tracks.
pub(crate) const TRACK_GAP: i32 = 12;

/// Between two tracks where [`CROWDED_TRACKS`] or more lie between two rows.
pub(crate) const CROWDED_TRACK_GAP: i32 = 4;
pub(crate) const CROWDED_TRACKS: i32 = 16;

/// Vertical lines that are closer than this look like one.
pub(crate) const LINE_GAP: i32 = 5;
