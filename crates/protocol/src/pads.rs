//! Exception pads.
