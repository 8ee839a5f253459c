// Meshes. `instance.rs` has the same numbers for each choice and flag.

struct Light {
    // With its reach, which is negative for a static light.
    point: vec4f,
    // With its intensity.
    color: vec4f,
}

struct Lights {
    all: array<Light, 240>,
    // Bytes, each the number of a light or the end of a list.
    lists: array<vec4u, 512>,
}

@group(0) @binding(1) var<uniform> lights: Lights;
@group(1) @binding(0) var pictures: texture_2d_array<f32>;
@group(1) @binding(1) var picture_sampler: sampler;
@group(2) @binding(2) var details: texture_2d_array<f32>;
@group(2) @binding(3) var detail_sampler: sampler;

const END_OF_LIST = 255u;
const UNDERGROUND_AMBIENT = vec3f(0.2);

// Lighting.
const OUTDOORS = 0u;
const UNDERGROUND = 2u;
const SKY = 3u;
const WEATHER = 4u;

// Ways to turn to the eye.
const BILLBOARD = 2u;
const KEEP_X = 3u;
const KEEP_Y = 4u;
const KEEP_Z = 5u;

// Blends.
const OPAQUE = 0u;
const INVERSE_ALPHA = 3u;
const ADDITIVE = 4u;
const ADDITIVE_IN_FULL = 5u;

// Flags.
const TILED = 1u;
const ROOM = 2u;
const SHELL = 4u;

struct Instance {
    @location(8) x: vec4f,
    @location(9) y: vec4f,
    @location(10) z: vec4f,
    // Lighting, turn, blend and flags.
    @location(11) style: vec4u,
    // Its picture's layer, and its list of lights.
    @location(12) places: vec2u,
    // Opacity, luminosity, diffuse and cutoff.
    @location(13) look: vec4f,
    @location(14) scroll: vec2f,
}

fn unit_or(vector: vec3f, fallback: vec3f) -> vec3f {
    let squared = dot(vector, vector);
    return select(fallback, vector * inverseSqrt(max(squared, 1e-20)), squared > 1e-12);
}

// The direction of `toward` at right angles to an axis.
fn about(axis: vec3f, toward: vec3f, fallback: vec3f) -> vec3f {
    return unit_or(toward - axis * dot(toward, axis), fallback);
}

// Axes of unit length, turned so that one points along `away` as nearly as it may.
fn turned(own: mat3x3f, turn: u32, away: vec3f) -> mat3x3f {
    if turn == KEEP_X {
        let z = about(own[0], away, own[2]);
        return mat3x3f(own[0], cross(z, own[0]), z);
    }
    if turn == KEEP_Y {
        let x = about(own[1], away, own[0]);
        return mat3x3f(x, own[1], cross(x, own[1]));
    }
    if turn == KEEP_Z {
        let y = about(own[2], away, own[1]);
        return mat3x3f(cross(y, own[2]), y, own[2]);
    }
    let y = unit_or(away, own[1]);
    let x = unit_or(cross(y, vec3f(0.0, 0.0, 1.0)), vec3f(1.0, 0.0, 0.0));
    return mat3x3f(x, y, cross(x, y));
}

struct Placed {
    position: vec3f,
    normal: vec3f,
}

fn place(instance: Instance, local: vec3f, local_normal: vec3f) -> Placed {
    let origin = vec3f(instance.x.w, instance.y.w, instance.z.w);
    let scaled = transpose(mat3x3f(instance.x.xyz, instance.y.xyz, instance.z.xyz));
    let scale = max(vec3f(length(scaled[0]), length(scaled[1]), length(scaled[2])), vec3f(1e-9));
    var axes = mat3x3f(scaled[0] / scale.x, scaled[1] / scale.y, scaled[2] / scale.z);
    let turn = instance.style.y;
    if turn >= BILLBOARD && turn <= KEEP_Z {
        axes = turned(axes, turn, origin - globals.eye.xyz);
    }
    return Placed(origin + axes * (local * scale), unit_or(axes * (local_normal / scale), vec3f(0.0)));
}

// A static light on a room's walls falls with the square of the distance, and wraps a little round corners. All other
// light falls with the distance alone, and ends at its reach. A static light is capped at its own colour.
fn point_light(position: vec3f, normal: vec3f, list: u32, is_room: bool) -> vec3f {
    var sum = vec3f(0.0);
    for (var at = list; list != 0u; at++) {
        let number = (lights.lists[at / 16u][at / 4u % 4u] >> (at % 4u * 8u)) & 255u;
        if number == END_OF_LIST {
            break;
        }
        let light = lights.all[number];
        let reach = abs(light.point.w);
        let to_light = light.point.xyz - position;
        let d = max(length(to_light), 0.001);
        let within = saturate(1.0 - d / reach);
        let facing = dot(normal, to_light);
        let baked = saturate(light.color.w * within * (facing + 0.5 * d) / 1.5 / select(d, d * d * d, d > 1.0));
        // Between vertices the end of a light is a slope. For each pixel it would be a ring, so it is eased.
        let edge = select(f32(d < reach), saturate(within * 4.0), HAS_PIXEL_LIGHT);
        let direct = light.color.w * max(facing, 0.0) / (d * d);
        sum += light.color.rgb * select(direct * edge, select(saturate(direct) * edge, baked, is_room), light.point.w < 0.0);
    }
    return sum;
}

struct Lit {
    // All the light but the sun's.
    shaded: vec3f,
    sun: vec3f,
}

fn light_on(placed: Placed, style: vec4u, list: u32, look: vec4f) -> Lit {
    let luminosity = look.y;
    let diffuse = look.z;
    if style.x >= SKY {
        // In the sky, the diffuse factor scales the sun alone.
        return Lit(globals.ambient.rgb + sunlight(placed.normal) * diffuse + luminosity, vec3f(0.0));
    }
    let lighting = select(style.x, OUTDOORS, globals.eye.w > 0.0);
    let ambient = select(globals.ambient.rgb, UNDERGROUND_AMBIENT, lighting == UNDERGROUND);
    let lamps = point_light(placed.position, placed.normal, list, (style.w & ROOM) != 0u);
    var shaded = (ambient + lamps) * diffuse;
    if HAS_PIXEL_LIGHT {
        // Retail cuts each channel off by itself, which bleaches a strong lamp and rings it with other colours.
        shaded /= max(1.0, max(shaded.r, max(shaded.g, shaded.b)));
    }
    return Lit(shaded + luminosity, sunlight(placed.normal) * diffuse * f32(lighting == OUTDOORS));
}

struct MeshPoint {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    // The light on it in the sun, and in w how much fog is before it.
    @location(1) shading: vec4f,
    @location(2) shaded: vec3f,
    @location(3) position: vec3f,
    @location(4) normal: vec3f,
    @location(5) @interpolate(flat, either) style: vec4u,
    @location(6) @interpolate(flat, either) places: vec2u,
    @location(7) @interpolate(flat, either) look: vec4f,
}

@vertex
fn place_mesh(@location(0) local: vec3f, @location(1) normal: vec3f, @location(2) uv: vec2f, instance: Instance) -> MeshPoint {
    let placed = place(instance, local, normal);
    var lit = Lit();
    if !HAS_PIXEL_LIGHT {
        lit = light_on(placed, instance.style, instance.places.y, instance.look);
    }
    let lighting = instance.style.x;
    let is_fogged = lighting < SKY && instance.style.z < ADDITIVE;
    let shading = vec4f(saturate(lit.shaded + lit.sun), fog_before(placed.position) * f32(is_fogged));
    var clip = globals.view_projection * vec4f(placed.position, 1.0);
    clip.z = select(clip.z, select(0.0, clip.w * 0.999, lighting == WEATHER), lighting >= SKY);
    return MeshPoint(
        clip, uv + instance.scroll, shading, saturate(lit.shaded), placed.position, placed.normal, instance.style,
        instance.places, instance.look,
    );
}

// One sampler serves all, so that one call can draw all. It repeats, so a picture that must not is kept from its edges.
fn picture_at(uv: vec2f, layer: u32, flags: u32) -> vec4f {
    let margin = min(max(0.5 / vec2f(textureDimensions(pictures)), fwidth(uv)), vec2f(0.5));
    let inside = select(clamp(uv, margin, 1.0 - margin), uv, (flags & TILED) != 0u);
    return textureSampleGrad(pictures, picture_sampler, inside, layer, dpdx(uv), dpdy(uv));
}

// Mip levels average a thin leaf away, so the test eases as the texture shrinks.
fn is_hole(alpha: f32, cutoff: f32, uv: vec2f) -> bool {
    let shrinkage = length(fwidth(uv)) * f32(textureDimensions(pictures).x);
    return alpha < cutoff * clamp(1.5 / shrinkage, 0.45, 1.0);
}

fn light_at(point: MeshPoint) -> vec3f {
    if !HAS_PIXEL_LIGHT && !HAS_SHADOWS {
        return point.shading.rgb;
    }
    let placed = Placed(point.position, unit_or(point.normal, vec3f(0.0)));
    var lit = Lit(point.shaded, point.shading.rgb - point.shaded);
    if HAS_PIXEL_LIGHT {
        lit = light_on(placed, point.style, point.places.y, point.look);
    }
    if any(lit.sun > vec3f(0.0)) {
        lit.sun *= sun_share(placed.position, placed.normal);
    }
    return saturate(lit.shaded + lit.sun);
}

fn shade(color: vec3f, light: vec3f, point: MeshPoint) -> vec3f {
    return mix(color * light, globals.fog.rgb, point.shading.w);
}

@fragment
fn paint_opaque(point: MeshPoint) -> @location(0) vec4f {
    let light = light_at(point);
    var color = picture_at(point.uv, point.places.x, point.style.w).rgb;
    let is_room = (point.style.w & ROOM) != 0u;
    let detail_uv = point.uv * select(globals.home_and_tilings.z, globals.home_and_tilings.w, is_room);
    let slopes = vec4f(dpdx(detail_uv), dpdy(detail_uv));
    if HAS_DETAIL_TEXTURES && (point.style.w & (ROOM | SHELL)) != 0u {
        // Retail draws the wall again, lit as before, adding the detail times what is there and taking away its alpha.
        let detail = textureSampleGrad(details, detail_sampler, detail_uv, u32(is_room), slopes.xy, slopes.zw);
        color *= detail.rgb * light + 1.0 - detail.a;
    }
    return vec4f(shade(color, light, point), 1.0);
}

@fragment
fn paint_cutout(point: MeshPoint) -> @location(0) vec4f {
    let color = picture_at(point.uv, point.places.x, point.style.w);
    if is_hole(color.a, point.look.w, point.uv) {
        discard;
    }
    return vec4f(shade(color.rgb, light_at(point), point), 1.0);
}

// The colour times its alpha, and how much of what is behind it is hidden. An opaque surface gets here when it fades.
fn blended(color: vec4f, point: MeshPoint) -> vec4f {
    let blend = point.style.z;
    let own = select(color.a, 1.0, blend == OPAQUE || blend == ADDITIVE_IN_FULL) * point.look.x;
    let alpha = select(own, 1.0 - own, blend == INVERSE_ALPHA);
    return vec4f(shade(color.rgb, light_at(point), point) * alpha, select(alpha, 0.0, blend >= ADDITIVE));
}

@fragment
fn paint_blended(point: MeshPoint) -> @location(0) vec4f {
    return blended(picture_at(point.uv, point.places.x, point.style.w), point);
}

@fragment
fn paint_blended_cutout(point: MeshPoint) -> @location(0) vec4f {
    let color = picture_at(point.uv, point.places.x, point.style.w);
    if is_hole(color.a, point.look.w, point.uv) {
        discard;
    }
    return blended(color, point);
}

// Meshes as the sun sees them.

struct CasterPoint {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    // Its layer and its flags.
    @location(1) @interpolate(flat, either) picture: vec2u,
    @location(2) @interpolate(flat, either) cutoff: f32,
}

@vertex
fn place_caster(@location(0) local: vec3f, @location(1) normal: vec3f, @location(2) uv: vec2f, instance: Instance) -> CasterPoint {
    let placed = place(instance, local, normal);
    let clip = globals.world_to_shadow * vec4f(placed.position, 1.0);
    return CasterPoint(clip, uv + instance.scroll, vec2u(instance.places.x, instance.style.w), instance.look.w);
}

@fragment
fn cast_opaque(point: CasterPoint) {}

@fragment
fn cast_cutout(point: CasterPoint) {
    if is_hole(picture_at(point.uv, point.picture.x, point.picture.y).a, point.cutoff, point.uv) {
        discard;
    }
}

