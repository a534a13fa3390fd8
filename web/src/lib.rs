//! The irlens playground.
