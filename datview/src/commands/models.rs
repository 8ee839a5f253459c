//! `placements` and `script`.

use crate::output::Output;
use crate::report::{list, rounded, row, text};
use crate::source::{File, Source};
use acdream_engine::dat::records::{HookAction, Keyframe, PhysicsScript, Placement, Setup, TimedHook};
use acdream_engine::dat::{AnyRecord, DataId, RecordKind};
use acdream_engine::land::Model;
use acdream_engine::space::Frame;
use acdream_engine::wire::{Describe, Node, Union};
use anyhow::{Context, bail};

/// An animation has no rate of its own. Its times are given for the usual one.
const FRAMES_A_SECOND: f64 = 30.0;

pub(super) fn placements(source: &Source, id: DataId, out: &mut Output) -> anyhow::Result<()> {
    let setup = if RecordKind::by_range(id) == Some(RecordKind::GfxObj) {
        // A bare mesh stands as a model of one part, at its root.
        source.find(id)?;
        let at_root = Keyframe { frames: vec![Frame::IDENTITY], hooks: Vec::new() };
        Setup {
            parts: vec![id.typed()],
            placement_frames: [(Placement::Default, at_root)].into_iter().collect(),
            ..Setup::default()
        }
    } else {
        source.dats.get(id.typed())?
    };
    let parts = |keyframe: &Keyframe| {
        let posed = (0_u32..).zip(setup.parts.iter().zip(&keyframe.frames));
        list(posed.map(|(part, (gfx_obj, frame))| {
            row! { part: part, gfx_obj: *gfx_obj, origin: frame.origin, orientation: frame.orientation }
        }))
    };
    let is_json = out.is_json;
    let poses = setup.placement_frames.iter().map(|(placement, keyframe)| {
        let name = text(acdream_engine::wire::plain(&placement.describe()));
        let parts = parts(keyframe);
        let pose = if is_json {
            row! { name: name, parts: parts }
        } else {
            parts
        };
        (placement.describe(), pose)
    });
    out.print(&row! { id: id, static_placement: setup.static_placement(), placements: Node::Map(poses.collect()) })
}

pub(super) fn script(
    source: &Source,
    file: File,
    setup: Option<DataId>,
    placement: Option<Placement>,
    out: &mut Output,
) -> anyhow::Result<()> {
    let id = file.id();
    let (script, setup): (PhysicsScript, _) = match source.decode(&file)? {
        AnyRecord::PhysicsScript(script) => (script, setup),
        AnyRecord::Setup(own) => {
            let script = own.default_script.non_zero().with_context(|| format!("Setup {id} has no default script"))?;
            (source.dats.get(script)?, setup.or(Some(id)))
        }
        AnyRecord::Animation(animation) => {
            let mut script_data = Vec::new();
            for (frame, keyframe) in (0_u32..).zip(animation.part_frames) {
                let start_time = (f64::from(frame) / FRAMES_A_SECOND * 1e3).round() / 1e3;
                script_data.extend(keyframe.hooks.into_iter().map(|hook| TimedHook { start_time, hook }));
            }
            (PhysicsScript { id, script_data }, setup)
        }
        _ => bail!("{id} is of type {}, not a PhysicsScript, an Animation or a Setup", file.kind_name()),
    };
    let model =
        setup.map(|id| source.assets().model(id).with_context(|| format!("cannot read the model {id}"))).transpose()?;
    let pose = match (&model, placement) {
        (Some(model), Some(placement)) => {
            let stored = model.setup.placement_frames.get(placement);
            &stored
                .with_context(|| format!("{} has no placement {placement}; `placements` lists them", model.id))?
                .frames
        }
        (Some(model), None) => model.static_pose(),
        (None, Some(_)) => bail!("--placement is a model's pose; name the model with --setup"),
        (None, None) => &[],
    };
    let placement = placement.or_else(|| model.as_ref()?.setup.static_placement());
    let mut hooks: Vec<&TimedHook> = script.script_data.iter().collect();
    hooks.sort_by(|a, b| a.start_time.total_cmp(&b.start_time));
    let timeline = hooks.iter().map(|TimedHook { start_time, hook }| {
        let Node::Struct(mut details) = hook.action.describe() else { return Node::Absent };
        // An emitter's offset has a table of its own.
        details.retain(|(name, _)| *name != "kind" && (out.is_json || *name != "offset"));
        row! { time: *start_time, hook: text(hook.action.name()), details: Node::Struct(details) }
    });
    let emitters = hooks.iter().filter_map(|hook| emitter(source, hook, model.as_deref(), pose));
    let report =
        row! { id: script.id, setup: setup, placement: placement, timeline: list(timeline), emitters: list(emitters) };
    out.print(&report)
}

fn emitter(source: &Source, timed: &TimedHook, model: Option<&Model>, pose: &[Frame]) -> Option<Node> {
    let (HookAction::CreateParticle(hook) | HookAction::CreateBlockingParticle(hook)) = &timed.hook.action else {
        return None;
    };
    let info = source.dats.get(hook.emitter_info_id).map_err(|why| tracing::warn!("{why}")).ok();
    let anchor = model.map(|model| model.anchor(&Frame::IDENTITY, 1.0, pose, hook.part_index));
    Some(row! {
        time: timed.start_time,
        emitter: hook.emitter_info_id,
        particles: info.as_ref().map(|info| info.particle_type),
        gfx_obj: info.as_ref().map(|info| info.hw_gfx_obj_id.non_zero().unwrap_or(info.gfx_obj_id)),
        endless: info.as_ref().map(|info| info.total_particles == 0 && info.total_seconds == 0.0),
        part: hook.part_index.cast_signed(),
        offset: hook.offset.origin,
        lands_at: anchor.map(|anchor| rounded(anchor.to_global(hook.offset.origin))),
    })
}
