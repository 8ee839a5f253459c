// What meshes and the terrain share, and the small shaders. Colours are in gamma space throughout, as in retail.

override HAS_SHADOWS: bool;
override HAS_PIXEL_LIGHT: bool;
override HAS_DETAIL_TEXTURES: bool;

// `Globals` in the view's `frame_buffer.rs` says what each holds.
struct Globals {
    view_projection: mat4x4f,
    clip_to_world: mat4x4f,
    world_to_shadow: mat4x4f,
    eye: vec4f,
    home_and_tilings: vec4f,
    to_sun: vec4f,
    ground_ambient: vec4f,
    sun_color: vec4f,
    ambient: vec4f,
    fog: vec4f,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(2) @binding(0) var shadow_map: texture_depth_2d;
@group(2) @binding(1) var comparing: sampler_comparison;

fn sunlight(normal: vec3f) -> vec3f {
    return globals.sun_color.rgb * saturate(dot(normal, globals.to_sun.xyz));
}

// How much of the sun reaches a point, from 0 to 1. Shadows fade towards the edge of their map.
fn sun_share(position: vec3f, normal: vec3f) -> f32 {
    let texel_metres = globals.to_sun.w;
    if !HAS_SHADOWS || texel_metres == 0.0 {
        return 1.0;
    }
    // Lifting the point off its surface keeps that from shading itself.
    let lifted = position + (normal * 1.5 + normalize(globals.to_sun.xyz)) * texel_metres;
    let clip = (globals.world_to_shadow * vec4f(lifted, 1.0)).xyz;
    let strength = saturate((1.0 - max(abs(clip.x), abs(clip.y))) * 6.0);
    if strength == 0.0 {
        return 1.0;
    }
    let uv = clip.xy * vec2f(0.5, -0.5) + 0.5;
    let step = vec2f(0.6, -0.6) / f32(textureDimensions(shadow_map).x);
    let sum = textureSampleCompareLevel(shadow_map, comparing, uv + step.xx, clip.z)
        + textureSampleCompareLevel(shadow_map, comparing, uv + step.xy, clip.z)
        + textureSampleCompareLevel(shadow_map, comparing, uv + step.yx, clip.z)
        + textureSampleCompareLevel(shadow_map, comparing, uv + step.yy, clip.z);
    return mix(1.0, sum / 4.0, strength);
}

fn fog_before(position: vec3f) -> f32 {
    return saturate((distance(position, globals.eye.xyz) - globals.ambient.w) / (globals.fog.w - globals.ambient.w));
}

// Triangles that are given in clip space.

struct ScreenPoint {
    @builtin(position) clip: vec4f,
    @location(0) direction: vec3f,
}

@vertex
fn place_on_screen(@location(0) clip: vec4f) -> ScreenPoint {
    return ScreenPoint(clip, (globals.clip_to_world * clip).xyz);
}

// What is behind the sky's own objects: the fog, which deepens overhead.
@fragment
fn paint_backdrop(point: ScreenPoint) -> @location(0) vec4f {
    let height = saturate(normalize(point.direction).z * 1.6);
    return vec4f(globals.fog.rgb * mix(vec3f(1.0), vec3f(0.33, 0.56, 0.9), height * (2.0 - height)), 1.0);
}

@fragment
fn paint_nothing(point: ScreenPoint) -> @location(0) vec4f {
    return vec4f(0.0);
}

// Lines. Those that nothing may hide are brought to the near plane.

struct LinePoint {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
}

@vertex
fn place_line(@location(0) position: vec3f, @location(1) color: vec4f, @location(2) is_hideable: u32) -> LinePoint {
    let clip = globals.view_projection * vec4f(position, 1.0);
    return LinePoint(vec4f(clip.xy, select(clip.w * 0.999, clip.z, is_hideable != 0u), clip.w), color);
}

@fragment
fn paint_line(point: LinePoint) -> @location(0) vec4f {
    return vec4f(point.color.rgb * point.color.a, point.color.a);
}

