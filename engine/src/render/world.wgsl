// Colours are in gamma space throughout, and light is worked out for each vertex, as in retail.

struct Light {
    // With its reach, which is negative for a static light.
    point: vec4f,
    // With its intensity.
    color: vec4f,
}

struct Globals {
    view_projection: mat4x4f,
    clip_to_world: mat4x4f,
    eye: vec4f,
    home: vec4f,
    to_sun: vec4f,
    ground_ambient: vec4f,
    sun_color: vec4f,
    ambient: vec4f,
    fog: vec4f,
    lights: array<Light, 32>,
}

@group(0) @binding(0) var<uniform> globals: Globals;

const OUTDOORS = 0u;
const UNDERGROUND = 2u;
const SKY = 3u;
const WEATHER = 4u;
const WALLS = 8u;
const UNDERGROUND_AMBIENT = vec3f(0.2);

// From the frame of a landblock to that of the camera's.
fn shift(landblock: vec2u) -> vec3f {
    return vec3f((vec2f(landblock) - globals.home.xy) * 192.0, 0.0);
}

fn sunlight(normal: vec3f) -> vec3f {
    return globals.sun_color.rgb * saturate(dot(normal, globals.to_sun.xyz));
}

fn daylight(normal: vec3f, lighting: u32) -> vec3f {
    let place = select(lighting, OUTDOORS, globals.eye.w > 0.0);
    return select(globals.ambient.rgb, UNDERGROUND_AMBIENT, place == UNDERGROUND) + sunlight(normal) * f32(place == OUTDOORS);
}

// A static light on a room's walls falls with the square of the distance, and wraps a little round corners. All other light
// falls with the distance alone, and ends at its reach. A static light is capped at its own colour.
fn point_light(position: vec3f, normal: vec3f, lights: u32, is_wall: bool) -> vec3f {
    var sum = vec3f(0.0);
    for (var left = lights; left != 0u; left &= left - 1u) {
        // The lowest bit's number is its exponent as a float. OpenGL ES 3.0 cannot count bits.
        let light = globals.lights[(bitcast<u32>(f32(left & (~left + 1u))) >> 23u) - 127u];
        let reach = abs(light.point.w);
        let to_light = light.point.xyz - position;
        let d = max(length(to_light), 0.001);
        let facing = dot(normal, to_light);
        let baked = saturate(light.color.w * saturate(1.0 - d / reach) * (facing + 0.5 * d) / 1.5 / select(d, d * d * d, d > 1.0));
        let direct = light.color.w * max(facing, 0.0) / (d * d) * f32(d < reach);
        sum += light.color.rgb * select(direct, select(saturate(direct), baked, is_wall), light.point.w < 0.0);
    }
    return sum;
}

fn fog_before(position: vec3f) -> f32 {
    return saturate((distance(position, globals.eye.xyz) - globals.ambient.w) / (globals.fog.w - globals.ambient.w));
}

// `shading` is the light on a point, and in w how much fog is before it.
fn lit(color: vec3f, shading: vec4f) -> vec3f {
    return mix(color * shading.rgb, globals.fog.rgb, shading.w);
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

struct Instance {
    @location(8) x: vec4f,
    @location(9) y: vec4f,
    @location(10) z: vec4f,
    // Its landblock's column and row, its layer, and its lighting.
    @location(11) place: vec4u,
    @location(12) lights: u32,
    // Opacity, luminosity and diffuse.
    @location(13) look: vec4f,
    @location(14) scroll: vec2f,
}

@group(1) @binding(0) var pictures: texture_2d_array<f32>;
@group(1) @binding(1) var picture_sampler: sampler;

const NO_LAYER = 255u;

struct MeshPoint {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) shading: vec4f,
    // Layer, opacity and cutoff.
    @location(2) @interpolate(flat, either) paint: vec3f,
}

fn transform(instance: Instance, local: vec4f) -> vec3f {
    return vec3f(dot(instance.x, local), dot(instance.y, local), dot(instance.z, local));
}

@vertex
fn place_mesh(
    @location(0) local: vec3f,
    @location(1) local_normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) paint: vec4u,
    instance: Instance,
) -> MeshPoint {
    let position = transform(instance, vec4f(local, 1.0)) + shift(instance.place.xy);
    let normal = normalize(transform(instance, vec4f(local_normal, 0.0)));
    let lighting = instance.place.w & ~WALLS;
    let surface = vec3f(paint.yzw) / 255.0;
    let lamps = point_light(position, normal, instance.lights, (instance.place.w & WALLS) != 0u);
    // In the sky, the diffuse factor scales the sun alone.
    let sky_light = globals.ambient.rgb + sunlight(normal) * instance.look.z;
    let light = select((daylight(normal, lighting) + lamps) * instance.look.z, sky_light, lighting >= SKY);
    let shading = vec4f(saturate(light + surface.y + instance.look.y), fog_before(position) * f32(lighting < SKY));
    var clip = globals.view_projection * vec4f(position, 1.0);
    clip.z = select(clip.z, select(0.0, clip.w * 0.999, lighting == WEATHER), lighting >= SKY);
    let layer = select(instance.place.z, paint.x, instance.place.z == NO_LAYER);
    return MeshPoint(clip, uv + instance.scroll, shading, vec3f(f32(layer), surface.x * instance.look.x, surface.z));
}

fn picture_at(point: MeshPoint) -> vec4f {
    return textureSample(pictures, picture_sampler, point.uv, u32(point.paint.x));
}

@fragment
fn paint_mesh(point: MeshPoint) -> @location(0) vec4f {
    let color = picture_at(point);
    return vec4f(lit(color.rgb, point.shading), color.a * point.paint.y);
}

@fragment
fn paint_cutout(point: MeshPoint) -> @location(0) vec4f {
    let color = picture_at(point);
    // Mip levels average a thin leaf away, so the test eases as the texture shrinks.
    let shrinkage = length(fwidth(point.uv)) * f32(textureDimensions(pictures).x);
    if color.a < point.paint.z * clamp(1.5 / shrinkage, 0.45, 1.0) {
        discard;
    }
    return vec4f(lit(color.rgb, point.shading), 1.0);
}

// Additive surfaces escape the fog.
@fragment
fn paint_glow(point: MeshPoint) -> @location(0) vec4f {
    let color = picture_at(point);
    return vec4f(color.rgb * point.shading.rgb, color.a * point.paint.y);
}

// The terrain.

@group(1) @binding(3) var terrain_textures: texture_2d_array<f32>;
@group(1) @binding(4) var masks: texture_2d_array<f32>;
@group(1) @binding(5) var repeating: sampler;
@group(1) @binding(6) var clamping: sampler;
@group(1) @binding(7) var<uniform> tilings: array<vec4f, 64>;

const NO_MASK = 255u;

struct TerrainPoint {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) shading: vec4f,
    // The base and three overlays; the overlays' masks; the road and its two masks.
    @location(2) @interpolate(flat, either) layers: vec4u,
    @location(3) @interpolate(flat, either) masks: vec4u,
    @location(4) @interpolate(flat, either) road: vec4u,
    @location(5) @interpolate(flat, either) tilings: vec4f,
    @location(6) @interpolate(flat, either) road_tiling: f32,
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
    let position = local + shift(vec2u(mask.w, road.w));
    let shading = vec4f(saturate(globals.ground_ambient.rgb + sunlight(normal)), fog_before(position));
    let tiling = vec4f(tilings[layers.x].x, tilings[layers.y].x, tilings[layers.z].x, tilings[layers.w].x);
    let clip = globals.view_projection * vec4f(position, 1.0);
    return TerrainPoint(clip, uv, shading, layers, mask, road, tiling, tilings[road.x].x);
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
    return vec4f(lit(color, point.shading), 1.0);
}
