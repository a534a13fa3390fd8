//! The requests and replies between irlens and its front ends.
