//! Writes binary glTF 2.0.

use super::picture::png;
use acdream_engine::land::{Blend, DrawnVertex, Paint};
use acdream_engine::space::{Aabb, Frame};
use glam::{Quat, Vec3};
use serde_json::{Map, Value, json};
use std::collections::HashMap;

const VERSION: u32 = 2;
const HEADER_SIZE: usize = 12;
/// glTF's numbers for types and for what a buffer is bound as.
const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;

/// A place in one of the document's lists.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
pub(super) struct Index(usize);

#[derive(Default)]
pub(super) struct Glb {
    /// A list is made by its first item, as glTF forbids empty ones.
    lists: Map<String, Value>,
    binary: Vec<u8>,
}

/// glTF takes only finite numbers and rotations of unit length.
fn placement(frame: &Frame) -> (Vec3, Quat) {
    let Frame { origin, orientation } = frame.sanitised();
    (origin, orientation)
}

impl Glb {
    fn push(&mut self, list: &str, item: Value) -> Index {
        let items = self.lists.entry(list).or_insert(json!([])).as_array_mut().expect("a list");
        items.push(item);
        Index(items.len() - 1)
    }

    fn view(&mut self, bytes: &[u8], target: Option<u32>) -> Index {
        let mut view = json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len()});
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    fn floats<const N: usize>(&mut self, items: &[[f32; N]], target: Option<u32>, range: Option<[Value; 2]>) -> Index {
        let view = self.view(bytemuck::cast_slice(items.as_flattened()), target);
        let kind = ["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1];
        let mut accessor = json!({"bufferView": view, "componentType": FLOAT, "count": items.len(), "type": kind});
        if let Some([min, max]) = range {
            accessor["min"] = min;
            accessor["max"] = max;
        }
        self.push("accessors", accessor)
    }

    pub(super) fn material(&mut self, name: &str, paint: &Paint) -> anyhow::Result<Index> {
        let view = self.view(&png(&paint.image)?, None);
        let image = self.push("images", json!({"bufferView": view, "mimeType": "image/png"}));
        let texture = json!({"index": self.push("textures", json!({"source": image}))});
        let surface =
            json!({"baseColorTexture": texture, "baseColorFactor": [1, 1, 1, paint.opacity], "metallicFactor": 0});
        let mut material = json!({"name": name, "pbrMetallicRoughness": surface});
        match paint.blend {
            Blend::Opaque => {}
            Blend::Cutout => {
                material["alphaMode"] = "MASK".into();
                material["alphaCutoff"] = paint.cutoff.into();
            }
            _ => material["alphaMode"] = "BLEND".into(),
        }
        if paint.luminosity > 0.0 {
            material["emissiveTexture"] = texture;
            material["emissiveFactor"] = json!(Vec3::splat(paint.luminosity));
        }
        Ok(self.push("materials", material))
    }

    /// Triangles of one material. There must be some.
    pub(super) fn primitive(&mut self, vertices: &[DrawnVertex], indices: &[u32], material: Option<Index>) -> Value {
        let Aabb { min, max } = Aabb::around(vertices.iter().map(|vertex| vertex.position));
        let positions: Vec<[f32; 3]> = vertices.iter().map(|vertex| vertex.position.into()).collect();
        // glTF allows no normal of zero length.
        let normals: Vec<[f32; 3]> = vertices.iter().map(|vertex| vertex.normal.normalize_or(Vec3::Z).into()).collect();
        let view = self.view(bytemuck::cast_slice(indices), Some(INDICES));
        let accessor =
            json!({"bufferView": view, "componentType": UNSIGNED_INT, "count": indices.len(), "type": "SCALAR"});
        let mut primitive = json!({
            "attributes": {
                "POSITION": self.floats(&positions, Some(VERTICES), Some([json!(min), json!(max)])),
                "NORMAL": self.floats(&normals, Some(VERTICES), None),
            },
            "indices": self.push("accessors", accessor),
        });
        if let Some(material) = material {
            let uvs: Vec<[f32; 2]> = vertices.iter().map(|vertex| vertex.uv.into()).collect();
            primitive["attributes"]["TEXCOORD_0"] = json!(self.floats(&uvs, Some(VERTICES), None));
            primitive["material"] = json!(material);
        }
        primitive
    }

    pub(super) fn mesh(&mut self, name: &str, primitives: Vec<Value>) -> Option<Index> {
        (!primitives.is_empty()).then(|| self.push("meshes", json!({"name": name, "primitives": primitives})))
    }

    pub(super) fn node(
        &mut self,
        name: &str,
        frame: &Frame,
        scale: Vec3,
        mesh: Option<Index>,
        children: &[Index],
    ) -> Index {
        let (translation, rotation) = placement(frame);
        let scale = if scale.is_finite() { scale } else { Vec3::ONE };
        let mut node = json!({"name": name, "translation": translation, "rotation": rotation, "scale": scale});
        if let Some(mesh) = mesh {
            node["mesh"] = json!(mesh);
        }
        if !children.is_empty() {
            node["children"] = json!(children);
        }
        self.push("nodes", node)
    }

    /// Each track gives a node's frame at each tick.
    pub(super) fn animation(&mut self, name: &str, ticks_a_second: f32, tracks: &[(Index, Vec<Frame>)]) {
        let mut samplers = Vec::new();
        let mut channels = Vec::new();
        // Tracks of the same length share their times.
        let mut inputs = HashMap::new();
        for (node, frames) in tracks.iter().filter(|(_, frames)| !frames.is_empty()) {
            let input = *inputs.entry(frames.len()).or_insert_with(|| {
                let times: Vec<[f32; 1]> = (0..frames.len()).map(|tick| [tick as f32 / ticks_a_second]).collect();
                self.floats(&times, None, Some([json!(times[0]), json!(times[times.len() - 1])]))
            });
            let (origins, turns): (Vec<_>, Vec<_>) =
                frames.iter().map(placement).map(|(origin, turn)| (origin.to_array(), turn.to_array())).unzip();
            for (path, output) in
                [("translation", self.floats(&origins, None, None)), ("rotation", self.floats(&turns, None, None))]
            {
                channels.push(json!({"sampler": samplers.len(), "target": {"node": node, "path": path}}));
                samplers.push(json!({"input": input, "output": output}));
            }
        }
        if !channels.is_empty() {
            self.push("animations", json!({"name": name, "samplers": samplers, "channels": channels}));
        }
    }

    /// The root turns the game's z-up axes to glTF's y-up ones.
    pub(super) fn finish(mut self, name: &str, nodes: &[Index]) -> anyhow::Result<Vec<u8>> {
        let upright = Frame { origin: Vec3::ZERO, orientation: Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2) };
        let root = self.node(name, &upright, Vec3::ONE, None, nodes);
        let scene = self.push("scenes", json!({"nodes": [root]}));
        if !self.binary.is_empty() {
            self.push("buffers", json!({"byteLength": self.binary.len()}));
        }
        self.lists.extend([
            ("asset".into(), json!({"version": "2.0", "generator": "datview"})),
            ("scene".into(), json!(scene)),
        ]);
        let mut text = serde_json::to_vec(&self.lists)?;
        text.resize(text.len().next_multiple_of(4), b' ');

        let mut chunks = Vec::new();
        for (name, body) in [(b"JSON", text), (b"BIN\0", self.binary)] {
            if !body.is_empty() {
                chunks.extend(u32::try_from(body.len())?.to_le_bytes());
                chunks.extend(name);
                chunks.extend(body);
            }
        }
        let length = u32::try_from(HEADER_SIZE + chunks.len())?;
        Ok([b"glTF", &VERSION.to_le_bytes(), &length.to_le_bytes(), chunks.as_slice()].concat())
    }
}
