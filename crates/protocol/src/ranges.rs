//! Value ranges.

use serde::{Deserialize, Serialize};

/// The lens's settings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {}
