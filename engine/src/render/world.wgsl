// Colours are in gamma space throughout, and light is worked out for each vertex, as in retail.

struct Globals {
    view_projection: mat4x4f,
    clip_to_world: mat4x4f,
    eye: vec4f,
    lantern: vec4f,
    fog: vec4f,
}

struct Instance {
    @location(8) x: vec4f,
    @location(9) y: vec4f,
    @location(10) z: vec4f,
    @location(11) light: vec4f,
}

@group(0) @binding(0) var<uniform> globals: Globals;

const TO_SUN = vec3f(-0.42, -0.62, 0.66);
const SUNLIGHT = vec3f(0.66, 0.61, 0.5);
const SKYLIGHT = vec3f(0.52, 0.55, 0.62);
const LANTERN_LIGHT = vec3f(1.0, 0.85, 0.62);
const LANTERN_REACH = 15.0;
const HORIZON = vec3f(0.76, 0.84, 0.91);
const ZENITH = vec3f(0.25, 0.47, 0.82);

fn place(instance: Instance, local: vec4f) -> vec3f {
    return vec3f(dot(instance.x, local), dot(instance.y, local), dot(instance.z, local));
}

// The light on a vertex, and in w how much fog is before it.
fn shade(instance: Instance, position: vec3f, local_normal: vec3f) -> vec4f {
    let normal = normalize(place(instance, vec4f(local_normal, 0.0)));
    let to_lantern = globals.lantern.xyz - position;
    let lantern = saturate(1.0 - length(to_lantern) / LANTERN_REACH) * saturate(0.55 + 0.45 * dot(normal, normalize(to_lantern)));
    // An exhibit is lit from where it is seen.
    let is_exhibit = globals.fog.w > 0.0;
    let shares = select(instance.light.xyz, vec3f(0.9, 1.0, 0.0), is_exhibit);
    let to_sun = select(TO_SUN, normalize(normalize(globals.eye.xyz - globals.lantern.xyz) + vec3f(-0.3, 0.0, 0.5)), is_exhibit);
    let light = shares.x * SUNLIGHT * saturate(dot(normal, to_sun))
        + shares.y * SKYLIGHT * (0.92 + 0.08 * normal.z)
        + shares.z * LANTERN_LIGHT * lantern;
    let fog = saturate((distance(position, globals.eye.xyz) - globals.fog.x) / (globals.fog.y - globals.fog.x));
    return vec4f(min(light, vec3f(1.0)), fog);
}

fn lit(color: vec3f, shading: vec4f) -> vec3f {
    return mix(color * shading.rgb, HORIZON * globals.fog.z, shading.w);
}

// The sky: one triangle behind everything.

struct SkyPoint {
    @builtin(position) clip: vec4f,
    @location(0) direction: vec3f,
}

@vertex
fn place_sky(@builtin(vertex_index) index: u32) -> SkyPoint {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    let clip = vec4f(corner, 0.0, 1.0);
    return SkyPoint(clip, (globals.clip_to_world * clip).xyz);
}

@fragment
fn paint_sky(point: SkyPoint) -> @location(0) vec4f {
    let height = saturate(normalize(point.direction).z * 1.6);
    return vec4f(mix(HORIZON, ZENITH, height * (2.0 - height)), 1.0);
}

// Lines, brought to the near plane so that nothing hides them.

struct LinePoint {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
}

@vertex
fn place_line(@location(0) position: vec3f, @location(1) color: vec4f) -> LinePoint {
    let clip = globals.view_projection * vec4f(position, 1.0);
    return LinePoint(vec4f(clip.xy, clip.w * 0.999, clip.w), color);
}

@fragment
fn paint_line(point: LinePoint) -> @location(0) vec4f {
    return point.color;
}

// Meshes.

struct Material {
    opacity: f32,
    luminosity: f32,
    cutoff: f32,
    unused: f32,
}

@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;
@group(1) @binding(2) var<uniform> material: Material;

struct MeshPoint {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) shading: vec4f,
}

@vertex
fn place_mesh(@location(0) local: vec3f, @location(1) normal: vec3f, @location(2) uv: vec2f, instance: Instance) -> MeshPoint {
    let position = place(instance, vec4f(local, 1.0));
    let shading = shade(instance, position, normal);
    return MeshPoint(globals.view_projection * vec4f(position, 1.0), uv, vec4f(saturate(shading.rgb + material.luminosity), shading.w));
}

@fragment
fn paint_mesh(point: MeshPoint) -> @location(0) vec4f {
    let color = textureSample(picture, picture_sampler, point.uv);
    return vec4f(lit(color.rgb, point.shading), color.a * material.opacity);
}

@fragment
fn paint_cutout(point: MeshPoint) -> @location(0) vec4f {
    let color = textureSample(picture, picture_sampler, point.uv);
    // Mip levels average a thin leaf away, so the test eases as the texture shrinks.
    let shrinkage = length(fwidth(point.uv)) * f32(textureDimensions(picture).x);
    if color.a < material.cutoff * clamp(1.5 / shrinkage, 0.45, 1.0) {
        discard;
    }
    return vec4f(lit(color.rgb, point.shading), 1.0);
}

// Additive surfaces escape the fog.
@fragment
fn paint_glow(point: MeshPoint) -> @location(0) vec4f {
    let color = textureSample(picture, picture_sampler, point.uv);
    return vec4f(color.rgb * point.shading.rgb, color.a * material.opacity);
}

// The ground.

@group(1) @binding(3) var soils: texture_2d_array<f32>;
@group(1) @binding(4) var masks: texture_2d_array<f32>;
@group(1) @binding(5) var repeating: sampler;
@group(1) @binding(6) var clamping: sampler;
@group(1) @binding(7) var<uniform> tilings: array<vec4f, 64>;

const NO_MASK = 255u;

struct GroundPoint {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) shading: vec4f,
    // The base and three overlays; the overlays' masks; the road and its two masks.
    @location(2) @interpolate(flat, either) soils: vec4u,
    @location(3) @interpolate(flat, either) masks: vec4u,
    @location(4) @interpolate(flat, either) road: vec4u,
    @location(5) @interpolate(flat, either) tilings: vec4f,
    @location(6) @interpolate(flat, either) road_tiling: f32,
}

@vertex
fn place_ground(
    @location(0) local: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) soil: vec4u,
    @location(4) mask: vec4u,
    @location(5) road: vec4u,
    instance: Instance,
) -> GroundPoint {
    let position = place(instance, vec4f(local, 1.0));
    let tiling = vec4f(tilings[soil.x].x, tilings[soil.y].x, tilings[soil.z].x, tilings[soil.w].x);
    let clip = globals.view_projection * vec4f(position, 1.0);
    return GroundPoint(clip, uv, shade(instance, position, normal), soil, mask, road, tiling, tilings[road.x].x);
}

// A mask is its layer times 4, plus its quarter turns. Masks are smooth, so they need no mip levels.
fn hidden(mask: u32, uv: vec2f) -> f32 {
    let once = select(uv, vec2f(1.0 - uv.y, uv.x), (mask & 1u) != 0u);
    return textureSampleLevel(masks, clamping, select(once, 1.0 - once, (mask & 2u) != 0u), mask >> 2u, 0.0).r;
}

fn cover(under: vec3f, soil: u32, tiling: f32, hiding: f32, uv: vec2f, slopes: vec4f) -> vec3f {
    return mix(textureSampleGrad(soils, repeating, uv * tiling, soil, slopes.xy * tiling, slopes.zw * tiling).rgb, under, hiding);
}

@fragment
fn paint_ground(point: GroundPoint) -> @location(0) vec4f {
    let uv = point.uv;
    let slopes = vec4f(dpdx(uv), dpdy(uv));
    var color = textureSample(soils, repeating, uv * point.tilings.x, point.soils.x).rgb;
    if point.masks.x != NO_MASK {
        color = cover(color, point.soils.y, point.tilings.y, hidden(point.masks.x, uv), uv, slopes);
    }
    if point.masks.y != NO_MASK {
        color = cover(color, point.soils.z, point.tilings.z, hidden(point.masks.y, uv), uv, slopes);
    }
    if point.masks.z != NO_MASK {
        color = cover(color, point.soils.w, point.tilings.w, hidden(point.masks.z, uv), uv, slopes);
    }
    if point.road.y != NO_MASK {
        let second = select(1.0, hidden(point.road.z, uv), point.road.z != NO_MASK);
        color = cover(color, point.road.x, point.road_tiling, hidden(point.road.y, uv) * second, uv, slopes);
    }
    return vec4f(lit(color, point.shading), 1.0);
}
