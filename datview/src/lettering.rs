//! Writes words on a picture.

use ab_glyph::{Font, FontRef, ScaleFont, point};
use glam::Vec2;
use image::{Pixel, Rgba, RgbaImage};
use std::sync::LazyLock;

/// The height of a line, in pixels.
pub(crate) const LINE_HEIGHT: f32 = 13.0;

static FONT: LazyLock<FontRef<'static>> =
    LazyLock::new(|| FontRef::try_from_slice(dejavu::sans::regular()).expect("the font is built in"));

fn advance(letter: char) -> f32 {
    FONT.as_scaled(LINE_HEIGHT).h_advance(FONT.glyph_id(letter)).round()
}

/// In pixels.
pub(crate) fn width_of(text: &str) -> f32 {
    text.chars().map(advance).sum()
}

/// Writes one line from its top left corner, as far as fits in `room` pixels.
pub(crate) fn write(image: &mut RgbaImage, corner: Vec2, room: f32, text: &str, [red, green, blue, _]: [u8; 4]) {
    let baseline = (corner.y + FONT.as_scaled(LINE_HEIGHT).ascent()).round();
    let mut written = 0.0;
    for letter in text.chars() {
        let place = point(corner.x.round() + written, baseline);
        written += advance(letter);
        if written > room {
            return;
        }
        let Some(glyph) = FONT.outline_glyph(FONT.glyph_id(letter).with_scale_and_position(LINE_HEIGHT, place)) else {
            continue;
        };
        let start = glyph.px_bounds().min;
        glyph.draw(|x, y, coverage| {
            let x = x.checked_add_signed(start.x as i32);
            let y = y.checked_add_signed(start.y as i32);
            if let Some(pixel) = x.zip(y).and_then(|(x, y)| image.get_pixel_mut_checked(x, y)) {
                pixel.blend(&Rgba([red, green, blue, (coverage * 255.0) as u8]));
            }
        });
    }
}
