//! `bsp`: a tree's nodes, its measures, and the path of a point or a sphere through it.

use super::tree_frame::Standing;
use crate::arguments::BspArguments;
use crate::output::{FAINT, Output};
use crate::report::{list, rounded, row, text};
use crate::source::{File, Source};
use acdream_engine::dat::records::*;
use acdream_engine::dat::{AnyRecord, DataId};
use acdream_engine::physics::BspTraversal;
use acdream_engine::space::{Aabb, Plane, Sphere};
use acdream_engine::wire::{Describe, Node, Table, plain};
use anyhow::{Context, bail, ensure};
use std::io::Write;

/// A tree, with the polygons that it names.
struct Subject {
    owner: DataId,
    part: Option<usize>,
    tree: Option<BspTree>,
    polygons: Table<u16, Polygon>,
    vertices: VertexArray,
    physics_radius: Option<f32>,
}

impl Subject {
    fn of_mesh(mesh: GfxObj, part: Option<usize>, kind: BspKind) -> Self {
        let physics_radius = mesh.physics_bsp.as_ref().and_then(BspTree::sphere).map(|sphere| sphere.radius);
        let (tree, polygons) = match kind {
            BspKind::Physics => (mesh.physics_bsp, mesh.physics_polygons),
            BspKind::Drawing => (mesh.drawing_bsp, mesh.polygons),
            BspKind::Cell => (None, None),
        };
        Self {
            owner: mesh.id,
            part,
            tree,
            polygons: polygons.unwrap_or_default(),
            vertices: mesh.vertex_array,
            physics_radius,
        }
    }

    fn of_cell(owner: DataId, part: u32, cell: CellStructure, kind: BspKind) -> Self {
        let physics_radius = cell.physics_bsp.sphere().map(|sphere| sphere.radius);
        let (tree, polygons) = match kind {
            BspKind::Physics => (Some(cell.physics_bsp), cell.physics_polygons),
            BspKind::Drawing => (cell.drawing_bsp, cell.polygons),
            BspKind::Cell => (Some(cell.cell_bsp), Table::default()),
        };
        Self { owner, part: Some(part as usize), tree, polygons, vertices: cell.vertex_array, physics_radius }
    }
}

fn subjects(source: &Source, file: &File, kind: BspKind) -> anyhow::Result<Vec<Subject>> {
    let id = file.id();
    Ok(match source.decode(file)? {
        AnyRecord::GfxObj(mesh) => vec![Subject::of_mesh(mesh, None, kind)],
        AnyRecord::Setup(setup) => {
            let meshes =
                setup.parts.iter().map(|part| source.dats.get(*part).map_err(|why| tracing::warn!("{why}")).ok());
            meshes.enumerate().filter_map(|(part, mesh)| Some(Subject::of_mesh(mesh?, Some(part), kind))).collect()
        }
        AnyRecord::Environment(environment) => {
            environment.cells.iter().map(|(part, cell)| Subject::of_cell(id, *part, cell.clone(), kind)).collect()
        }
        AnyRecord::EnvCell(cell) => {
            let environment = source.dats.get(cell.environment_id)?;
            let part = cell.cell_structure.into();
            let structure = environment
                .cells
                .get(part)
                .with_context(|| format!("{} has no cell structure {part}", environment.id))?;
            vec![Subject::of_cell(environment.id, part, structure.clone(), kind)]
        }
        _ => {
            bail!(
                "{id} is of type {}; only a GfxObj, a Setup, an Environment or an EnvCell has BSP trees",
                file.kind_name()
            )
        }
    })
}

pub(super) fn run(source: &Source, arguments: &BspArguments, out: &mut Output) -> anyhow::Result<()> {
    let target = &arguments.subject.id;
    let file = source.find_target(target)?;
    let mut subjects = subjects(source, &file, arguments.tree)?;
    if let Some(part) = arguments.part {
        subjects.retain(|subject| subject.part.unwrap_or(0) == part);
        ensure!(!subjects.is_empty(), "{} has no part {part}", file.id());
    }
    if let Some(polygon) = arguments.polygon {
        subjects.retain(|subject| subject.polygons.get(polygon).is_some());
        ensure!(!subjects.is_empty(), "that tree of {} has no polygon {polygon}", file.id());
    }
    if let Some(node) = arguments.node {
        subjects.retain(|subject| subject.tree.as_ref().is_some_and(|tree| node < tree.nodes.len()));
        ensure!(!subjects.is_empty(), "that tree of {} has no node {node}", file.id());
    }
    let standing = arguments.at.map(|spot| Standing::find(source, target, &file, spot)).transpose()?;
    let mut is_first = true;
    for subject in &subjects {
        let Node::Struct(mut fields) = summary(subject, arguments.tree) else { continue };
        let mut query = arguments.point.or(arguments.sphere);
        if let Some((standing, spot)) = standing.as_ref().zip(arguments.at) {
            let Some(sphere) = standing.local(subject.owner, subject.part, spot, arguments.radius) else { continue };
            fields.push(("stands_as", text(standing.name())));
            fields.push(("in_its_frame", rounded(sphere.origin.extend(sphere.radius)).describe()));
            query = Some(sphere);
        } else if subjects.len() == 1 && query.is_some_and(|sphere| is_far_from(subject, sphere)) {
            tracing::info!(
                "that is far outside the tree, whose own frame it is in; for a place in the world, use --at"
            );
        }
        let nodes = Nodes { first: arguments.node.unwrap_or(0), levels: arguments.depth.unwrap_or(u32::MAX) };
        match (&subject.tree, query, arguments.polygon) {
            (Some(tree), Some(sphere), _) => fields.extend(traverse(subject, tree, sphere, out.is_json)),
            (_, _, Some(polygon)) => fields.push(("polygon", polygon_row(subject, polygon))),
            (Some(tree), ..) if out.is_json => fields.push(("value", nodes.described(tree))),
            _ => {}
        }
        if !std::mem::take(&mut is_first) && !out.is_json {
            writeln!(out)?;
        }
        out.print(&Node::Struct(fields))?;
        if let Some(tree) =
            subject.tree.as_ref().filter(|_| !out.is_json && query.is_none() && arguments.polygon.is_none())
        {
            print_nodes(tree, nodes, out)?;
        }
    }
    Ok(())
}

fn is_far_from(subject: &Subject, sphere: Sphere) -> bool {
    const RADII: f32 = 3.0;
    let bounds = Aabb::around(subject.vertices.vertices.values().map(|vertex| vertex.origin));
    sphere.origin.distance(bounds.centre()) > RADII * (bounds.radius() + sphere.radius)
}

/// A polygon in its tree's frame, and the nodes that list it.
fn polygon_row(subject: &Subject, id: u16) -> Node {
    let corners = subject.polygons.get(id).and_then(|polygon| subject.vertices.corners(polygon)).unwrap_or_default();
    let plane = Plane::of_polygon(&corners);
    let nodes = (0_u32..).zip(subject.tree.iter().flat_map(|tree| &tree.nodes));
    let holders: Vec<u32> = nodes.filter(|(_, node)| node.polygons.contains(&id)).map(|(index, _)| index).collect();
    row! {
        id: id,
        plane: rounded(plane.normal.extend(plane.d)),
        corners: list(corners.iter().map(|corner| rounded(*corner).describe())),
        nodes: holders,
    }
}

/// The part of a tree that is shown: a node, and so many levels from it down.
#[derive(Clone, Copy)]
struct Nodes {
    first: usize,
    levels: u32,
}

impl Nodes {
    fn described(self, tree: &BspTree) -> Node {
        let mut shown = BspTree { kind: tree.kind, nodes: Vec::new() };
        let mut pending = vec![(self.first, 1, None)];
        while let Some((index, level, parent)) = pending.pop() {
            let copy = shown.nodes.len();
            shown.nodes.push(BspNode { children: [None; 2], ..tree.nodes[index].clone() });
            if let Some((parent, side)) = parent {
                let parent: &mut BspNode = &mut shown.nodes[parent];
                parent.children[side] = std::num::NonZeroU32::new(copy as u32);
            }
            for (side, child) in tree.nodes[index].children.iter().enumerate().filter(|_| level < self.levels) {
                pending.extend(child.map(|child| (child.get() as usize, level + 1, Some((copy, side)))));
            }
        }
        shown.describe()
    }
}

fn summary(subject: &Subject, kind: BspKind) -> Node {
    let nodes = subject.tree.as_ref().map_or(&[][..], |tree| &tree.nodes);
    let mut depths = vec![1_u32; nodes.len()];
    for (index, node) in nodes.iter().enumerate() {
        for child in node.children.iter().flatten() {
            depths[child.get() as usize] = depths[index] + 1;
        }
    }
    let count = |is_counted: fn(&&BspNode) -> bool| nodes.iter().filter(is_counted).count() as u32;
    let bounds = Aabb::around(subject.vertices.vertices.values().map(|vertex| vertex.origin));
    row! {
        id: subject.owner,
        part: subject.part.map(|part| part as u32),
        tree: text(if subject.tree.is_some() { format!("{kind:?}").to_lowercase() } else { "none".into() }),
        counts: subject.tree.as_ref().map(|_| row! {
            depth: depths.iter().max().copied(),
            nodes: nodes.len() as u32,
            leaves: count(|node| node.is_leaf()),
            solid_leaves: count(|node| node.solid == 1),
            polygons: subject.polygons.len() as u32,
        }),
        physics_radius: subject.physics_radius,
        visual_radius: rounded([bounds.radius()])[0],
    }
}

fn traverse(subject: &Subject, tree: &BspTree, sphere: Sphere, is_json: bool) -> [(&'static str, Node); 5] {
    let traversal = BspTraversal::new(tree, &subject.polygons, &subject.vertices, sphere);
    let path = traversal.visits.iter().map(|visit| {
        let finding = format!("{:1$}{2}", "", if is_json { 0 } else { visit.depth.min(40) }, visit.finding);
        row! { node: visit.node as u32, depth: visit.depth as u32, finding: text(finding), touches: visit.touched }
    });
    let touched = traversal.touched();
    let is_shut_out =
        traversal.visits.iter().any(|visit| matches!(visit.finding, acdream_engine::probe::Finding::Behind(_)));
    let answer = match (tree.kind, traversal.is_inside) {
        (BspKind::Cell, true) => "inside the cell",
        (BspKind::Cell, false) if is_shut_out => "outside the cell",
        (BspKind::Cell, false) => "touches the cell, with its centre outside",
        (_, true) => "inside a solid",
        (_, false) if touched.is_empty() => "clear",
        (_, false) => "touches polygons",
    };
    [
        ("path", list(path)),
        ("inside", traversal.is_inside.describe()),
        ("touches", touched.describe()),
        ("polygons", list(touched.iter().map(|id| polygon_row(subject, *id)))),
        ("answer", text(answer)),
    ]
}

/// Front sides are marked `+`, and back sides `-`.
fn print_nodes(tree: &BspTree, nodes: Nodes, out: &mut Output) -> std::io::Result<()> {
    let mut pending = vec![(nodes.first, 1, String::new(), String::new())];
    while let Some((index, level, branch, indent)) = pending.pop() {
        let node: &BspNode = &tree.nodes[index];
        let Sphere { origin, radius } = node.bounding_sphere;
        let details = [
            (!node.is_leaf()).then(|| {
                format!(
                    "plane {}",
                    plain(&rounded(node.splitting_plane.normal.extend(node.splitting_plane.d)).describe())
                )
            }),
            (node.solid == 1).then(|| "solid".into()),
            (node.has_sphere(tree.kind) && radius > 0.0)
                .then(|| format!("sphere {}", plain(&rounded(origin.extend(radius)).describe()))),
            (!node.polygons.is_empty()).then(|| format!("polygons {}", plain(&node.polygons.describe()))),
            (!node.portals.is_empty()).then(|| format!("portals {}", plain(&node.portals.describe()))),
            (level == nodes.levels && node.children != [None; 2]).then(|| "…".into()),
        ];
        let branch = out.styled(FAINT, format_args!("{branch}#{index}"));
        let tag = plain(&text(node.tag.name()));
        writeln!(
            out,
            "{branch} {tag}{}",
            details.into_iter().flatten().map(|detail| format!("  {detail}")).collect::<String>()
        )?;
        for (side, child) in node.children.iter().enumerate().rev().filter(|_| level < nodes.levels) {
            let Some(child) = child else { continue };
            let (fork, bar) = if side == 0 && node.children[1].is_some() { ('├', '│') } else { ('└', ' ') };
            pending.push((
                child.get() as usize,
                level + 1,
                format!("{indent}{fork}{} ", ['+', '-'][side]),
                format!("{indent}{bar} "),
            ));
        }
    }
    Ok(())
}
