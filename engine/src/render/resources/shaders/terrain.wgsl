// The terrain.

@group(1) @binding(3) var terrain_textures: texture_2d_array<f32>;
@group(1) @binding(4) var masks: texture_2d_array<f32>;
@group(1) @binding(5) var repeating: sampler;
@group(1) @binding(6) var clamping: sampler;
@group(1) @binding(7) var<uniform> tilings: array<vec4f, 64>;

const NO_MASK = 255u;
const LANDBLOCK_SIDE = 192.0;

struct TerrainPoint {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    // The light on it, and in w how much fog is before it.
    @location(1) shading: vec4f,
    // The base and three overlays; the overlays' masks; the road and its two masks.
    @location(2) @interpolate(flat, either) layers: vec4u,
    @location(3) @interpolate(flat, either) masks: vec4u,
    @location(4) @interpolate(flat, either) road: vec4u,
    @location(5) @interpolate(flat, either) tilings: vec4f,
    @location(6) @interpolate(flat, either) road_tiling: f32,
    @location(7) position: vec3f,
    @location(8) normal: vec3f,
}

@vertex
fn place_terrain(
    @location(0) local: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) layers: vec4u,
    @location(4) mask: vec4u,
    @location(5) road: vec4u,
) -> TerrainPoint {
    let position = local + vec3f((vec2f(vec2u(mask.w, road.w)) - globals.home_and_tilings.xy) * LANDBLOCK_SIDE, 0.0);
    let shading = vec4f(saturate(globals.ground_ambient.rgb + sunlight(normal)), fog_before(position));
    let tiling = vec4f(tilings[layers.x].x, tilings[layers.y].x, tilings[layers.z].x, tilings[layers.w].x);
    let clip = globals.view_projection * vec4f(position, 1.0);
    return TerrainPoint(clip, uv, shading, layers, mask, road, tiling, tilings[road.x].x, position, normal);
}

// A mask is its layer times 4, plus its quarter turns. Masks are smooth, so they need no mip levels.
fn hidden(mask: u32, uv: vec2f) -> f32 {
    let once = select(uv, vec2f(1.0 - uv.y, uv.x), (mask & 1u) != 0u);
    return textureSampleLevel(masks, clamping, select(once, 1.0 - once, (mask & 2u) != 0u), mask >> 2u, 0.0).r;
}

fn cover(under: vec3f, layer: u32, tiling: f32, hiding: f32, uv: vec2f, slopes: vec4f) -> vec3f {
    return mix(textureSampleGrad(terrain_textures, repeating, uv * tiling, layer, slopes.xy * tiling, slopes.zw * tiling).rgb, under, hiding);
}

@fragment
fn paint_terrain(point: TerrainPoint) -> @location(0) vec4f {
    let uv = point.uv;
    let slopes = vec4f(dpdx(uv), dpdy(uv));
    var color = textureSample(terrain_textures, repeating, uv * point.tilings.x, point.layers.x).rgb;
    if point.masks.x != NO_MASK {
        color = cover(color, point.layers.y, point.tilings.y, hidden(point.masks.x, uv), uv, slopes);
    }
    if point.masks.y != NO_MASK {
        color = cover(color, point.layers.z, point.tilings.z, hidden(point.masks.y, uv), uv, slopes);
    }
    if point.masks.z != NO_MASK {
        color = cover(color, point.layers.w, point.tilings.w, hidden(point.masks.z, uv), uv, slopes);
    }
    if point.road.y != NO_MASK {
        let second = select(1.0, hidden(point.road.z, uv), point.road.z != NO_MASK);
        color = cover(color, point.road.x, point.road_tiling, hidden(point.road.y, uv) * second, uv, slopes);
    }
    var light = point.shading.rgb;
    if HAS_SHADOWS || HAS_PIXEL_LIGHT {
        let normal = normalize(point.normal);
        light = saturate(globals.ground_ambient.rgb + sunlight(normal) * sun_share(point.position, normal));
    }
    return vec4f(mix(color * light, globals.fog.rgb, point.shading.w), 1.0);
}
