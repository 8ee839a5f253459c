//! Noise that repeats, which textures need so as to tile. Coordinates run from 0 to 1 over one repeat.

use glam::{IVec2, Vec2};

/// From 0 to 1, and the same on every machine.
pub(super) fn hash(cell: IVec2, seed: u32) -> f32 {
    let mut bits = (cell.x as u32).wrapping_mul(0x8DA6_B343)
        ^ (cell.y as u32).wrapping_mul(0xD816_3841)
        ^ seed.wrapping_mul(0xCB1A_B31F);
    bits = (bits ^ bits >> 16).wrapping_mul(0x7FEB_352D);
    bits = (bits ^ bits >> 15).wrapping_mul(0x846C_A68B);
    (bits >> 8) as f32 / (1 << 24) as f32
}

pub(super) fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Smooth blotches, so many across and so many down.
pub(super) fn blotches(point: Vec2, counts: [i32; 2], seed: u32) -> f32 {
    let counts = IVec2::from(counts);
    let scaled = point * counts.as_vec2();
    let cell = scaled.floor().as_ivec2();
    let share = (scaled - scaled.floor()).map(|share| smoothstep(0.0, 1.0, share));
    let corner = |x, y| hash((cell + IVec2::new(x, y)).rem_euclid(counts), seed);
    let row = |y| corner(0, y) + (corner(1, y) - corner(0, y)) * share.x;
    row(0) + (row(1) - row(0)) * share.y
}

/// Blotches with ever finer ones on top.
pub(super) fn clouds(point: Vec2, count: i32, seed: u32) -> f32 {
    let layer = |(depth, weight): (u32, f32)| weight * blotches(point, [count << depth; 2], seed.wrapping_add(depth));
    (0..).zip([0.5, 0.27, 0.15, 0.08]).map(layer).sum()
}

/// Irregular stones: how far the point is from a joint, in stones, and a number that is the same all over its stone.
pub(super) fn stones(point: Vec2, count: i32, seed: u32) -> (f32, f32) {
    let scaled = point * count as f32;
    let mut nearest = f32::MAX;
    let mut second = f32::MAX;
    let mut tone = 0.0;
    for cell in (0..9).map(|index| scaled.floor().as_ivec2() + IVec2::new(index % 3 - 1, index / 3 - 1)) {
        let draw = |salt| hash(cell.rem_euclid(IVec2::splat(count)), seed + salt);
        let distance = scaled.distance(cell.as_vec2() + 0.15 + 0.7 * Vec2::new(draw(0), draw(1)));
        second = second.min(distance.max(nearest));
        if distance < nearest {
            nearest = distance;
            tone = draw(2);
        }
    }
    (second - nearest, tone)
}

/// Staggered courses of blocks: where the point is within its block, and a number that is the same all over it.
pub(super) fn courses(point: Vec2, counts: [i32; 2], seed: u32) -> (Vec2, f32) {
    let mut scaled = point * IVec2::from(counts).as_vec2();
    scaled.x += 0.5 * scaled.y.floor();
    (scaled - scaled.floor(), hash(scaled.floor().as_ivec2().rem_euclid(counts.into()), seed))
}
