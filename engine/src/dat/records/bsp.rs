//! BSP trees. What a node holds depends on whether its tree is for physics, for drawing, or bounds a cell.

use super::prelude::*;
use crate::space::{Plane, Sphere};

/// How deep a tree may be. A convex solid gives one level for each face, so this is far above other formats' limit.
const DEEPEST: usize = 1024;
const CHILD_NAMES: [&str; 2] = ["pos_node", "neg_node"];

/// What a BSP tree is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BspKind {
    Physics,
    Drawing,
    Cell,
}

impl BspKind {
    /// A description does not name its kind, but its root's fields tell it. A lone leaf that is not for physics is
    /// stored alike in both other kinds.
    fn of_root(root: &BspNode, fields: &JsonFields<'_>) -> Self {
        match (fields.contains("bounding_sphere"), fields.contains("polygons")) {
            (false, _) => Self::Cell,
            (true, true) if !root.is_leaf() => Self::Drawing,
            (true, _) => Self::Physics,
        }
    }
}

/// The four letters that say which children a node has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BspTag(pub [u8; 4]);

impl BspTag {
    pub const LEAF: Self = Self(*b"LEAF");
    pub(crate) const PORTAL: Self = Self(*b"PORT");
    pub(crate) const BOTH: Self = Self(*b"BPIN");
    pub const POSITIVE: Self = Self(*b"BPnn");
    pub(crate) const CHILDLESS: Self = Self(*b"BPOL");

    fn has_children(self) -> [bool; 2] {
        match &self.0 {
            b"BPnn" | b"BPIn" => [true, false],
            b"BpIN" | b"BpnN" => [false, true],
            b"BPIN" | b"BPnN" | b"PORT" => [true, true],
            _ => [false, false],
        }
    }

    pub fn name(self) -> String {
        from_windows_1252(&self.0)
    }
}

#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
pub struct PortalPolygon {
    pub poly_id: u16,
    pub portal_index: u16,
}

/// A node, with zeroes in the fields that its kind does not store.
#[derive(Debug, Clone, PartialEq)]
pub struct BspNode {
    pub tag: BspTag,
    pub splitting_plane: Plane,
    /// Indices into the tree's nodes: in front of the plane, then behind it. The root is no node's child.
    pub children: [Option<std::num::NonZeroU32>; 2],
    pub leaf_index: i32,
    pub solid: u32,
    pub bounding_sphere: Sphere,
    pub polygons: SmallVec<[u16; 8]>,
    pub portals: SmallVec<[PortalPolygon; 4]>,
}

impl BspNode {
    pub fn new(tag: BspTag) -> Self {
        Self {
            tag,
            splitting_plane: Plane::default(),
            children: [None; 2],
            leaf_index: 0,
            solid: 0,
            bounding_sphere: Sphere::default(),
            polygons: SmallVec::new(),
            portals: SmallVec::new(),
        }
    }

    pub fn is_leaf(&self) -> bool {
        self.tag == BspTag::LEAF
    }

    /// Whether such a node stores a bounding sphere, in a tree of that kind.
    pub fn has_sphere(&self, kind: BspKind) -> bool {
        kind == BspKind::Physics || kind == BspKind::Drawing && !self.is_leaf()
    }

    fn has_polygons(&self, kind: BspKind) -> bool {
        kind == if self.is_leaf() { BspKind::Physics } else { BspKind::Drawing }
    }

    fn has_portals(&self, kind: BspKind) -> bool {
        kind == BspKind::Drawing && self.tag == BspTag::PORTAL
    }
}

/// A tree as one list, with the root first and every node before its children.
#[derive(Debug, Clone, PartialEq)]
pub struct BspTree {
    pub kind: BspKind,
    pub nodes: Vec<BspNode>,
}

impl BspTree {
    /// The child in front of a node's plane, and the one behind it.
    pub fn children(&self, node: &BspNode) -> [Option<&BspNode>; 2] {
        node.children.map(|index| self.nodes.get(index?.get() as usize))
    }

    /// The sphere around everything in the tree.
    pub fn sphere(&self) -> Option<Sphere> {
        self.nodes.first().filter(|root| root.has_sphere(self.kind)).map(|root| root.bounding_sphere)
    }

    fn read_node(&mut self, reader: &mut Reader<'_, impl Observer>) -> Result<()> {
        let tag = BspTag(reader.read_word::<u32>("type")?.to_be_bytes());
        let index = self.nodes.len();
        self.nodes.push(BspNode::new(tag));
        if tag != BspTag::LEAF {
            self.nodes[index].splitting_plane = reader.read_word("splitting_plane")?;
        }
        for (side, present) in tag.has_children().into_iter().enumerate() {
            if present {
                self.nodes[index].children[side] = std::num::NonZeroU32::new(self.nodes.len() as u32);
                reader.open_field(CHILD_NAMES[side]);
                let child = reader.nested(DEEPEST, |reader| self.read_node(reader));
                child.map_err(|error| error.in_field(CHILD_NAMES[side]))?;
                reader.close();
            }
        }
        Self::read_contents(&mut self.nodes[index], self.kind, reader)
    }

    #[inline(never)]
    fn read_contents(node: &mut BspNode, kind: BspKind, reader: &mut Reader<'_, impl Observer>) -> Result<()> {
        if node.is_leaf() {
            node.leaf_index = reader.read_word("leaf_index")?;
            if kind == BspKind::Physics {
                node.solid = reader.read_word("solid")?;
            }
        }
        if node.has_sphere(kind) {
            node.bounding_sphere = reader.read_word("bounding_sphere")?;
        }
        if node.has_polygons(kind) {
            let polygons: u32 = reader.read_word("polygon_count")?;
            let portals: u32 = if node.has_portals(kind) { reader.read_word("portal_count")? } else { 0 };
            node.polygons = reader.field("polygons", |reader| Exactly(polygons, Plain).decode(reader))?;
            node.portals = reader.field("portals", |reader| Exactly(portals, Plain).decode(reader))?;
        }
        Ok(())
    }

    /// Adds the node that `json` describes, and gives the descriptions of its children.
    fn rebuild_node<'a>(&mut self, json: Json<'a>) -> std::result::Result<[Option<Json<'a>>; 2], RebuildError> {
        let mut fields = JsonFields::of_any(json)?;
        let name: String = fields.take("type")?;
        let tag = to_windows_1252(&name).ok().and_then(|letters| letters.try_into().ok());
        let tag = tag.ok_or_else(|| RebuildError::new("expected four letters, such as LEAF").in_field("type"))?;
        let mut node = BspNode::new(BspTag(tag));
        if self.nodes.is_empty() {
            self.kind = BspKind::of_root(&node, &fields);
        }
        if !node.is_leaf() {
            node.splitting_plane = fields.take("splitting_plane")?;
        } else {
            node.leaf_index = fields.take("leaf_index")?;
            if self.kind == BspKind::Physics {
                node.solid = fields.take("solid")?;
            }
        }
        if node.has_sphere(self.kind) {
            node.bounding_sphere = fields.take("bounding_sphere")?;
        }
        if node.has_polygons(self.kind) {
            node.polygons = fields.take("polygons")?;
        }
        if node.has_portals(self.kind) {
            node.portals = fields.take("portals")?;
        }
        let children = CHILD_NAMES.map(|name| fields.take_json(name));
        if children.each_ref().map(Option::is_some) != node.tag.has_children() {
            return Err(RebuildError::new(format!("it does not have the children that a node of type {name} has")));
        }
        JsonFields::of(fields.into_rest(), &[])?;
        self.nodes.push(node);
        Ok(children)
    }

    fn rebuild_subtree(&mut self, json: Json<'_>) -> std::result::Result<(), RebuildError> {
        let index = self.nodes.len();
        for (side, child) in self.rebuild_node(json)?.into_iter().enumerate() {
            if let Some(child) = child {
                self.nodes[index].children[side] = std::num::NonZeroU32::new(self.nodes.len() as u32);
                self.rebuild_subtree(child).map_err(|error| error.in_field(CHILD_NAMES[side]))?;
            }
        }
        Ok(())
    }

    fn write_node(&self, node: &BspNode, writer: &mut Writer) {
        writer.write(&u32::from_be_bytes(node.tag.0));
        if node.is_leaf() {
            writer.write(&node.leaf_index);
            if self.kind == BspKind::Physics {
                writer.write(&node.solid);
            }
        } else {
            writer.write(&node.splitting_plane);
        }
        for (child, expected) in self.children(node).into_iter().zip(node.tag.has_children()) {
            writer.check_presence("a BSP child", expected, child.is_some());
            if let Some(child) = child {
                self.write_node(child, writer);
            }
        }
        if node.has_sphere(self.kind) {
            writer.write(&node.bounding_sphere);
        }
        if node.has_polygons(self.kind) {
            writer.write(&(node.polygons.len() as u32));
            if node.has_portals(self.kind) {
                writer.write(&(node.portals.len() as u32));
            }
            for polygon in &node.polygons {
                writer.write(polygon);
            }
            for portal in &node.portals {
                writer.write(portal);
            }
        }
    }

    fn describe_node(&self, node: &BspNode) -> Node {
        let [pos_node, neg_node] = self.children(node);
        let fields = [
            ("type", Some(Node::Text(node.tag.name()))),
            ("leaf_index", node.is_leaf().then(|| node.leaf_index.describe())),
            ("solid", (node.is_leaf() && self.kind == BspKind::Physics).then(|| node.solid.describe())),
            ("splitting_plane", (!node.is_leaf()).then(|| node.splitting_plane.describe())),
            ("bounding_sphere", node.has_sphere(self.kind).then(|| node.bounding_sphere.describe())),
            ("polygons", node.has_polygons(self.kind).then(|| node.polygons.describe())),
            ("portals", node.has_portals(self.kind).then(|| node.portals.describe())),
            ("pos_node", pos_node.map(|child| self.describe_node(child))),
            ("neg_node", neg_node.map(|child| self.describe_node(child))),
        ];
        Node::Struct(fields.into_iter().filter_map(|(name, value)| Some((name, value?))).collect())
    }
}

impl Codec<BspTree> for BspKind {
    fn decode(&self, reader: &mut Reader<'_, impl Observer>) -> Result<BspTree> {
        let mut tree = BspTree { kind: *self, nodes: Vec::with_capacity(8) };
        reader.open_field("root");
        tree.read_node(reader)?;
        reader.close();
        Ok(tree)
    }
    fn encode(&self, tree: &BspTree, writer: &mut Writer) {
        let is_stored_alike = |root: &BspNode| root.is_leaf() && ![tree.kind, *self].contains(&Self::Physics);
        match tree.nodes.first() {
            Some(root) if tree.kind == *self || is_stored_alike(root) => tree.write_node(root, writer),
            _ => writer.fail(format!("a {self:?} tree with a root belongs here")),
        }
    }
}

impl RecordPart for BspTree {
    fn rebuild(json: Json<'_>) -> std::result::Result<Self, RebuildError> {
        let root = JsonFields::of(json, &["root"])?.take_json("root").unwrap_or(Json::Null);
        let mut tree = Self { kind: BspKind::Cell, nodes: Vec::new() };
        tree.rebuild_subtree(root).map_err(|error| error.in_field("root"))?;
        Ok(tree)
    }
}

impl Describe for BspTree {
    fn describe(&self) -> Node {
        Node::Struct(self.nodes.first().map(|root| ("root", self.describe_node(root))).into_iter().collect())
    }
}
