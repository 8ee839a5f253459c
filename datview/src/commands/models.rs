//! `show`, `placements` and `script`.

use crate::output::{HEADING, Output};
use crate::report::{list, rounded, row, text};
use crate::source::Source;
use acdream_engine::dat::records::{HookAction, Keyframe, PhysicsScript, Setup, TimedHook};
use acdream_engine::dat::{AnyRecord, DataId};
use acdream_engine::land::Model;
use acdream_engine::space::Frame;
use acdream_engine::wire::{Describe, Node, Union};
use anyhow::{Context, bail};
use std::io::Write;

pub(super) fn show(source: &Source, id: DataId, out: &mut Output) -> anyhow::Result<()> {
    let file = source.find(id)?;
    if out.is_json {
        return out.print(&source.line(&file)?);
    }
    let tree = match source.decode(&file)? {
        AnyRecord::Setup(setup) => setup_for_people(&setup),
        record => record.describe(),
    };
    let heading = out.styled(HEADING, format_args!("{} {id}", file.kind_name()));
    writeln!(out, "{heading} in the {} dat, {} bytes", file.dat, file.entry.size)?;
    out.print(&tree)
}

/// Puts the three lists of parts side by side, and leaves the poses to `placements`.
fn setup_for_people(setup: &Setup) -> Node {
    let Node::Struct(mut fields) = setup.describe() else { return Node::Absent };
    fields.retain(|(name, _)| !matches!(*name, "parent_index" | "default_scale"));
    for (name, value) in &mut fields {
        let part = |(index, gfx_obj)| {
            let parent = setup
                .parent_index
                .as_ref()
                .and_then(|parents| parents.get(index))
                .filter(|parent| **parent != u32::MAX);
            row! { part: index as u32, gfx_obj: gfx_obj, parent: parent.copied(), default_scale: setup.scale_of(index) }
        };
        match *name {
            "parts" => *value = list(setup.parts.iter().copied().enumerate().map(part)),
            "placement_frames" => {
                *value = list(setup.placement_frames.iter().map(|(placement, _)| placement.describe()))
            }
            _ => {}
        }
    }
    Node::Struct(fields)
}

pub(super) fn placements(source: &Source, id: DataId, out: &mut Output) -> anyhow::Result<()> {
    let setup: Setup = source.dats.get(id.typed())?;
    let parts = |keyframe: &Keyframe| {
        let posed = (0_u32..).zip(setup.parts.iter().zip(&keyframe.frames));
        list(posed.map(|(part, (gfx_obj, frame))| row! { part: part, gfx_obj: *gfx_obj, origin: frame.origin, orientation: frame.orientation }))
    };
    let is_json = out.is_json;
    let poses = setup.placement_frames.iter().map(|(placement, keyframe)| {
        let name = text(crate::output::plain(&placement.describe()));
        (
            placement.describe(),
            if is_json {
                row! { name: name, parts: parts(keyframe) }
            } else {
                parts(keyframe)
            },
        )
    });
    out.print(&row! { id: id, static_placement: setup.static_placement(), placements: Node::Map(poses.collect()) })
}

pub(super) fn script(source: &Source, id: DataId, setup: Option<DataId>, out: &mut Output) -> anyhow::Result<()> {
    let file = source.find(id)?;
    let (script, setup): (PhysicsScript, _) = match source.decode(&file)? {
        AnyRecord::PhysicsScript(script) => (script, setup),
        AnyRecord::Setup(own) => {
            let script = own.default_script.non_zero().with_context(|| format!("Setup {id} has no default script"))?;
            (source.dats.get(script)?, setup.or(Some(id)))
        }
        _ => bail!("{id} is of type {}, not a PhysicsScript or a Setup", file.kind_name()),
    };
    let model =
        setup.map(|id| source.assets().model(id).with_context(|| format!("cannot read the model {id}"))).transpose()?;
    let mut hooks: Vec<&TimedHook> = script.script_data.iter().collect();
    hooks.sort_by(|a, b| a.start_time.total_cmp(&b.start_time));
    let timeline = hooks.iter().map(|TimedHook { start_time, hook }| {
        let Node::Struct(mut details) = hook.action.describe() else { return Node::Absent };
        // An emitter's offset has a table of its own.
        details.retain(|(name, _)| *name != "kind" && (out.is_json || *name != "offset"));
        row! { time: *start_time, hook: text(hook.action.name()), details: Node::Struct(details) }
    });
    let emitters = hooks.iter().filter_map(|hook| emitter(source, hook, model.as_deref()));
    let report = row! { id: script.id, setup: setup, timeline: list(timeline), emitters: list(emitters) };
    out.print(&report)
}

fn emitter(source: &Source, timed: &TimedHook, model: Option<&Model>) -> Option<Node> {
    let (HookAction::CreateParticle(hook) | HookAction::CreateBlockingParticle(hook)) = &timed.hook.action else {
        return None;
    };
    let info = source.dats.get(hook.emitter_info_id).map_err(|why| tracing::warn!("{why}")).ok();
    Some(row! {
        time: timed.start_time,
        emitter: hook.emitter_info_id,
        particles: info.as_ref().map(|info| info.particle_type),
        gfx_obj: info.as_ref().map(|info| info.hw_gfx_obj_id.non_zero().unwrap_or(info.gfx_obj_id)),
        endless: info.as_ref().map(|info| info.total_particles == 0 && info.total_seconds == 0.0),
        part: hook.part_index.cast_signed(),
        offset: hook.offset.origin,
        lands_at: model.map(|model| rounded(model.anchor(&Frame::IDENTITY, 1.0, model.static_pose(), hook.part_index).to_global(hook.offset.origin))),
    })
}
