//! Tells clicks, drags and pinches apart.

use irlens_protocol::Point;

use crate::camera::Camera;

/// A pointer that moves further than this while pressed is dragging, not clicking.
const CLICK_RADIUS: f32 = 5.0;

/// The pointers that are down. Positions are in screen pixels from the viewport's centre.
#[derive(Default)]
pub struct Gesture {
    pointers: Vec<(i32, Point)>,
    has_moved: bool,
}

impl Gesture {
    pub fn press(&mut self, pointer: i32, at: Point) {
        self.pointers.retain(|&(id, _)| id != pointer);
        self.has_moved = !self.pointers.is_empty();
        self.pointers.push((pointer, at));
    }

    /// Moves the drawing so that it stays under the pointers.
    pub fn drag(&mut self, pointer: i32, to: Point, camera: &mut Camera) {
        let Some(moved) = self.pointers.iter().position(|&(id, _)| id == pointer) else { return };
        let from = self.pointers[moved].1;
        self.has_moved |= distance(from, to) > CLICK_RADIUS;
        if !self.has_moved {
            return;
        }
        self.pointers[moved].1 = to;
        let share = 1.0 / self.pointers.len() as f32;
        camera.pan((to.x - from.x) * share, (to.y - from.y) * share);
        if let Some(&(_, other)) = self.pointers.iter().find(|&&(id, _)| id != pointer) {
            let between = Point { x: (to.x + other.x) / 2.0, y: (to.y + other.y) / 2.0 };
            camera.zoom(distance(to, other) / distance(from, other).max(1.0), between);
        }
    }

    pub fn is_pressed(&self) -> bool {
        !self.pointers.is_empty()
    }

    /// Lifts a pointer, and tells whether that ends a click.
    pub fn release(&mut self, pointer: i32) -> bool {
        let before = self.pointers.len();
        self.pointers.retain(|&(id, _)| id != pointer);
        self.pointers.len() < before && !self.has_moved
    }
}

fn distance(a: Point, b: Point) -> f32 {
    (a.x - b.x).hypot(a.y - b.y)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pinch_keeps_the_drawing_under_both_fingers() {
        let (mut gesture, mut camera) = (Gesture::default(), Camera::default());
        let at = |x| Point { x, y: 0.0 };
        gesture.press(1, at(-50.0));
        gesture.press(2, at(50.0));
        gesture.drag(2, at(150.0), &mut camera);
        assert_eq!((camera.point_at(at(-50.0)), camera.point_at(at(150.0))), (at(-50.0), at(50.0)));
        assert!(!gesture.release(2) && !gesture.release(1));
    }

    #[test]
    fn a_tremble_is_still_a_click() {
        let (mut gesture, mut camera) = (Gesture::default(), Camera::default());
        gesture.press(1, Point::default());
        gesture.drag(1, Point { x: 2.0, y: 2.0 }, &mut camera);
        assert!(gesture.release(1));
        assert_eq!(camera, Camera::default());
    }
}
