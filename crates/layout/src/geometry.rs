//! Geometry in whole pixels, so that every platform draws the same. `y` grows downwards.

/// A position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    /// The distance from the left.
    pub x: i32,
    /// The distance from the top.
    pub y: i32,
}

/// An extent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    /// From left to right.
    pub width: i32,
    /// From top to bottom.
    pub height: i32,
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// The left side.
    pub x: i32,
    /// The top side.
    pub y: i32,
    /// From left to right.
    pub width: i32,
    /// From top to bottom.
    pub height: i32,
}

impl Point {
    /// Takes this as relative to the corner of `frame`.
    pub(crate) fn within(self, frame: Rect) -> Self {
        Self { x: frame.x + self.x, y: frame.y + self.y }
    }
}

impl Rect {
    pub(crate) fn at(Point { x, y }: Point, Size { width, height }: Size) -> Self {
        Self { x, y, width, height }
    }

    /// Takes this as relative to the corner of `frame`.
    pub(crate) fn within(self, frame: Rect) -> Self {
        Self { x: frame.x + self.x, y: frame.y + self.y, ..self }
    }

    /// The smallest rectangle that holds both.
    pub(crate) fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self { x, y, width: right - x, height: bottom - y }
    }

    /// The right side.
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    /// The bottom side.
    pub fn bottom(self) -> i32 {
        self.y + self.height
    }
}
