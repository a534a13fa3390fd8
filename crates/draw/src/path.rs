//! SVG path data, in whole pixels.

use irlens_protocol::Rect;

pub(crate) struct Path(String);

impl Default for Path {
    fn default() -> Path {
        Path(String::with_capacity(128))
    }
}

impl Path {
    /// Appends one command.
    #[inline]
    pub(crate) fn then(&mut self, command: char, numbers: &[f32]) -> &mut Path {
        self.0.push(command);
        for (index, &number) in numbers.iter().enumerate() {
            if index > 0 {
                self.0.push(' ');
            }
            self.0.push_str(itoa::Buffer::new().format(whole(number)));
        }
        self
    }

    pub(crate) fn rect(&mut self, Rect { x, y, width, height }: Rect) {
        self.then('M', &[x, y]).then('h', &[width]).then('v', &[height]);
        self.then('h', &[-width]).then('z', &[]);
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

/// Rounds without `f32::round`, which is a library call on most targets.
pub(crate) fn whole(pixels: f32) -> i32 {
    (pixels + 0.5f32.copysign(pixels)) as i32
}
