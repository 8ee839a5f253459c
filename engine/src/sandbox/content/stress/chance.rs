//! Choices that look random, and are the same in every run.

use crate::sandbox::content::noise::hash;
use glam::IVec2;

/// From 0 to 1, and always the same for the same two numbers.
pub(super) fn chance(number: u32, salt: i32) -> f32 {
    hash(IVec2::new(number.cast_signed(), salt), 18)
}

pub(super) fn pick<T: Copy>(choices: &[T], number: u32, salt: i32) -> T {
    choices[(chance(number, salt) * choices.len() as f32) as usize]
}
