//! Works out the object that shows a subject: its body, clothes, pose, motion and scripts.

use super::{Choices, Dressed, MotionChoice, RecordKey, ScriptChoice, StageError, Subject};
use crate::dat::records::{
    ClothingTable, EmitterHook, EmitterType, HookAction, MotionTable, ObjDesc, ParticleEmitter, PhysicsScript,
    PhysicsScriptTable, PlayScript, Setup,
};
use crate::dat::{DatKind, DataId, Id, RecordKind};
use crate::effects::Cue;
use crate::land::{Assets, Mesh, Model};
use crate::motion::NamedMotion;
use crate::net::messages::PaletteTemplate;
use crate::space::{CellId, Frame, Position};
use crate::world::{ModelAppearance, RenderObject};
use std::sync::Arc;

/// Any outdoor cell will do, as no land is drawn.
pub(super) const ORIGIN: Position = Position { cell: CellId(1), frame: Frame::IDENTITY };

/// An object as it is at the start of its timeline, with all that it could be told to do instead.
pub(super) struct Actor {
    pub object: RenderObject,
    pub model: Arc<Model>,
    /// Each part's mesh, which its clothes may have changed.
    pub meshes: Vec<Option<Arc<Mesh>>>,
    pub motion: Option<NamedMotion>,
    /// Whether it was told to move, and is not just at rest.
    pub is_acting: bool,
    pub cues: Vec<Cue>,
    /// The time of the last hook of its scripts.
    pub script_seconds: f32,
    /// Whether it must move to be seen, as an emitter that leaves a trail must.
    pub is_circling: bool,
    pub motion_table: Option<MotionTable>,
    pub occasions: Vec<PlayScript>,
    pub garments: Vec<ClothingTable>,
}

/// The motion that is chosen, of a table if it goes by a name.
pub fn motion_in(
    assets: &Assets,
    table: Option<&MotionTable>,
    choice: &MotionChoice,
) -> Result<NamedMotion, StageError> {
    match (choice, table) {
        (MotionChoice::Animation(id), _) => {
            assets.dats().get(*id)?;
            Ok(NamedMotion::of_animation(*id))
        }
        (MotionChoice::Named(name), Some(table)) => table.motion_named(name).ok_or_else(|| {
            let motions = table.named_motions();
            let usual_stance = format!("{} ", table.default_style);
            let names = motions.iter().filter_map(|motion| motion.name.strip_prefix(&usual_stance));
            let lacking = format!("the motion table {} has no motion {name:?}", table.id);
            StageError::lacking(lacking, names.filter(|name| !name.contains(' ')))
        }),
        (MotionChoice::Named(name), None) => Err(StageError::Unfit(format!(
            "the model has no motion table to find {name:?} in; name one, or an Animation"
        ))),
    }
}

fn body_of(assets: &Assets, record: RecordKey, choices: &Choices) -> Result<Arc<Model>, StageError> {
    let id = match (record.kind, choices.body) {
        (RecordKind::GfxObj | RecordKind::Setup, Some(_)) => {
            return Err(StageError::Unfit(format!("{} is a model itself, and is shown on no other", record.id)));
        }
        (RecordKind::GfxObj | RecordKind::Setup, None) => Some(record.id),
        (_, Some(body)) => Some(body),
        (RecordKind::ClothingTable, None) => {
            let table: ClothingTable = assets.dats().get(record.id.typed())?;
            let fits = table.clothing_base_effects.iter().map(|(body, _)| body.untyped());
            let body = fits.filter(|body| assets.dats().contains(DatKind::Portal, *body)).min();
            Some(body.ok_or_else(|| StageError::Unfit(format!("{} is made for no model of these dats", record.id)))?)
        }
        (RecordKind::Animation | RecordKind::MotionTable, None) => {
            let none_fits = || StageError::Unfit(format!("no Setup has the parts that {} moves; name one", record.id));
            Some(assets.setup_for(record.id).ok_or_else(none_fits)?)
        }
        (RecordKind::ParticleEmitter, None) => None,
        (_, None) => assets.setup_for(record.id),
    };
    match id {
        Some(id) => assets.model(id).ok_or_else(|| StageError::Unreadable(id.to_string())),
        None => Ok(Arc::new(Model { id: DataId(0), setup: Setup::default(), meshes: Vec::new() })),
    }
}

/// The palette templates that any of some garments comes in.
pub(super) fn templates_of(garments: &[ClothingTable]) -> Vec<PaletteTemplate> {
    let dyes = garments.iter().flat_map(|garment| garment.clothing_sub_pal_effects.iter());
    let mut numbers: Vec<u32> = dyes.map(|(number, _)| *number).collect();
    numbers.sort_unstable();
    numbers.dedup();
    numbers.into_iter().map(PaletteTemplate::from).collect()
}

/// Puts garments on a model and dyes them. Gives its changes, and the garments that can be dyed.
fn dress(
    assets: &Assets,
    model: &Model,
    dressed: &Dressed,
    worn: &[Id<ClothingTable>],
    choices: &Choices,
) -> Result<(ObjDesc, Vec<ClothingTable>), StageError> {
    let mut changes = dressed.changes.clone();
    let mut garments = Vec::new();
    for id in worn {
        let garment = assets.dats().get(*id)?;
        let fit = garment.fit_for(model.id.typed()).ok_or_else(|| {
            let bodies = garment.clothing_base_effects.iter().map(|(body, _)| body);
            StageError::lacking(format!("the clothing {id} has no fit for {}", model.id), bodies)
        })?;
        changes.put_on(fit);
        garments.push(garment);
    }
    if worn.is_empty() {
        garments.extend(assets.read(dressed.clothing));
        if choices.palette_template.is_none() && choices.shade.is_none() {
            return Ok((changes, garments));
        }
        if garments.is_empty() {
            return Err(StageError::Unfit("a palette template and a shade need some clothing to dye".into()));
        }
    }
    let offered = templates_of(&garments);
    if let Some(template) = choices.palette_template.filter(|template| !offered.contains(template)) {
        return Err(StageError::lacking(format!("the clothing does not come in {template}"), offered));
    }
    let template = choices.palette_template.or(dressed.palette_template).map_or(0, u32::from);
    for dye in garments.iter().filter_map(|garment| garment.dye_for(template)) {
        changes.dye(assets, dye, choices.shade.unwrap_or(dressed.shade));
    }
    // A server names the palette that is dyed. Here it is that of the clothes, or else of the body.
    if changes.palette_id.is_none() && !changes.sub_palettes.is_empty() {
        let swapped = changes.anim_part_changes.iter().rev().map(|change| change.part_id);
        changes.palette_id = swapped.chain(model.setup.parts.iter().copied()).find_map(|mesh| assets.palette_of(mesh));
    }
    Ok((changes, garments))
}

fn pose_of(model: &Model, choices: &Choices) -> Result<Vec<Frame>, StageError> {
    let stored = &model.setup.placement_frames;
    let mut pose = match choices.placement {
        Some(placement) if stored.get(placement).is_none() => {
            let lacking = format!("{} has no placement {placement}", model.id);
            return Err(StageError::lacking(lacking, stored.iter().map(|(placement, _)| placement)));
        }
        Some(placement) => model.pose(placement).to_vec(),
        None => model.static_pose().to_vec(),
    };
    pose.resize(model.meshes.len(), Frame::IDENTITY);
    Ok(pose)
}

/// An occasion is played at its greatest intensity.
fn script_in(table: Option<&PhysicsScriptTable>, choice: ScriptChoice) -> Result<Id<PhysicsScript>, StageError> {
    let occasion = match choice {
        ScriptChoice::Record(id) => return Ok(id),
        ScriptChoice::Occasion(occasion) => occasion,
    };
    let no_table = || format!("the model has no script table to find {occasion} in; name a PhysicsScript");
    let table = table.ok_or_else(|| StageError::Unfit(no_table()))?;
    let strongest = table.script_table.get(occasion).and_then(|choices| choices.scripts.last());
    strongest.map(|choice| choice.script_id).ok_or_else(|| {
        let lacking = format!("the script table {} has no {occasion}", table.id);
        StageError::lacking(lacking, table.script_table.iter().map(|(occasion, _)| occasion))
    })
}

fn last_hook_time(script: &PhysicsScript) -> f32 {
    script.script_data.iter().map(|hook| hook.start_time as f32).fold(0.0, f32::max)
}

impl Actor {
    pub(super) fn new(assets: &Assets, subject: &Subject, choices: &Choices) -> Result<Self, StageError> {
        let Subject { record, dressed } = subject;
        let own_id = |kind: RecordKind| (record.kind == kind).then_some(record.id);
        let model = body_of(assets, *record, choices)?;
        let own_garment = own_id(RecordKind::ClothingTable).map(DataId::typed);
        let worn: Vec<_> = own_garment.into_iter().chain(choices.clothing.iter().copied()).collect();
        let (changes, garments) = dress(assets, &model, dressed, &worn, choices)?;
        let mut meshes = model.meshes.clone();
        for change in changes.anim_part_changes.iter().filter(|change| !change.part_id.is_packed_none()) {
            if let Some((own, swapped)) =
                meshes.get_mut(usize::from(change.part_index)).zip(assets.mesh(change.part_id))
            {
                *own = Some(swapped);
            }
        }
        let object = RenderObject {
            look: Arc::new(ModelAppearance { model: model.id, changes }),
            pose: pose_of(&model, choices)?,
            ..RenderObject::standing(model.clone(), ORIGIN)
        };
        let mut actor = Self {
            object,
            model,
            meshes,
            garments,
            motion: None,
            is_acting: false,
            cues: Vec::new(),
            script_seconds: 0.0,
            is_circling: false,
            motion_table: None,
            occasions: Vec::new(),
        };
        actor.choose_motion(assets, subject, choices)?;
        actor.choose_scripts(assets, subject, choices)?;
        if let Some(id) = own_id(RecordKind::ParticleEmitter) {
            let emitter: ParticleEmitter = assets.dats().get(id.typed())?;
            actor.is_circling = emitter.emitter_type == EmitterType::BirthratePerMetre;
            let hook = EmitterHook { emitter_info_id: id.typed(), part_index: u32::MAX, ..EmitterHook::default() };
            actor.cues.push(Cue::Hook(HookAction::CreateParticle(hook)));
        }
        Ok(actor)
    }

    fn choose_motion(&mut self, assets: &Assets, subject: &Subject, choices: &Choices) -> Result<(), StageError> {
        let RecordKey { kind, id } = subject.record;
        let setup = &self.model.setup;
        self.motion_table = match choices.motion_table.or((kind == RecordKind::MotionTable).then_some(id.typed())) {
            Some(named) => Some(assets.dats().get(named)?),
            None => assets.read(subject.dressed.motion_table.non_zero().unwrap_or(setup.default_motion_table)),
        };
        let own = (kind == RecordKind::Animation).then_some(MotionChoice::Animation(id.typed()));
        if let Some(choice) = choices.motion.as_ref().or(own.as_ref()) {
            self.motion = Some(motion_in(assets, self.motion_table.as_ref(), choice)?);
            self.is_acting = true;
        } else if choices.placement.is_none() {
            let resting = self.motion_table.as_ref().and_then(MotionTable::resting_motion);
            self.motion = resting.or(setup.default_animation.non_zero().map(NamedMotion::of_animation));
        }
        Ok(())
    }

    fn choose_scripts(&mut self, assets: &Assets, subject: &Subject, choices: &Choices) -> Result<(), StageError> {
        let RecordKey { kind, id } = subject.record;
        let setup = &self.model.setup;
        let table = match kind {
            RecordKind::PhysicsScriptTable => Some(assets.dats().get(id.typed())?),
            _ => assets.read(subject.dressed.script_table.non_zero().unwrap_or(setup.default_script_table)),
        };
        self.occasions = table.iter().flat_map(|table| table.script_table.iter()).map(|(key, _)| *key).collect();
        let own = match kind {
            RecordKind::PhysicsScript => Some(ScriptChoice::Record(id.typed())),
            RecordKind::PhysicsScriptTable => self.occasions.first().copied().map(ScriptChoice::Occasion),
            _ => None,
        };
        self.script_seconds = assets.read(setup.default_script).map_or(0.0, |script| last_hook_time(&script));
        let chosen = choices.script.or(own).map(|choice| script_in(table.as_ref(), choice)).transpose()?;
        if let Some(script) = chosen.filter(|script| *script != setup.default_script) {
            // It waits for the default script to end.
            self.script_seconds += last_hook_time(&assets.dats().get(script)?);
            self.cues.push(Cue::Script(script));
        }
        Ok(())
    }
}
