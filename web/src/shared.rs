//! Cheap properties for large replies.

use std::ops::Deref;
use std::rc::Rc;

/// A value compared by identity, so that Yew need not walk a graph to learn that it is unchanged.
#[derive(Default)]
pub struct Shared<T>(Rc<T>);

impl<T: Clone> Shared<T> {
    /// The value, for changing. Whoever else holds it keeps the old one, and so sees a difference.
    pub fn make_mut(&mut self) -> &mut T {
        Rc::make_mut(&mut self.0)
    }
}

impl<T> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Shared(Rc::new(value))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Shared(self.0.clone())
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
