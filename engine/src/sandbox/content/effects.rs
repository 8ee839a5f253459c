//! Emitters, and the scripts that start them.

use super::catalog::Catalog;
use super::paints::Paint;
use super::shape::Shape;
use super::sounds::Sound;
use crate::dat::Id;
use crate::dat::records::*;
use crate::space::Frame;
use glam::Vec3;

pub(super) const SCRIPT_TABLE: Id<PhysicsScriptTable> = Id::new(0x3400_0001);
/// Retail's number for what a strength spell shows.
pub(in crate::sandbox) const STRENGTHENED: PlayScript = PlayScript::AttribUpRed;
/// An editor's marker, which is never drawn.
pub(super) const MARKER: Id<GfxObj> = Id::new(0x0100_0001);
const ROOT: u32 = u32::MAX;
pub(super) const PORTAL_EMITTERS: u32 = 10;
/// The portal's emitters hang this far under their parts, so from its root they would be buried.
pub(super) const PORTAL_HANG: f32 = 1.2;

/// As in retail, one who is hidden has fourteen endless emitters with these names, which only `UnHide` stops.
const BUBBLES: std::ops::Range<u32> = 1000..1014;
const FADE_SECONDS: f32 = 0.75;

#[derive(Clone, Copy)]
pub(super) enum EmitterKind {
    PortalMotes = 1,
    Fire,
    Embers,
    ChimneySmoke,
    HandSparks,
    Blessing,
    TorchFlame,
    Bubbles,
}

#[derive(Clone, Copy)]
pub(super) enum Script {
    Portal = 1,
    Hearth,
    Crackle,
    Chimney,
    Blessing,
    Torch,
    Lightning,
    Hide,
    Hidden,
    UnHide,
}

fn sprite(paint: Paint) -> Id<GfxObj> {
    Id::new(0x0100_0000 + paint as u32)
}

pub(super) fn hook(action: HookAction) -> Hook {
    Hook { direction: HookDirection::Both, action }
}

/// As in retail, its key is its type and no part's index, and `intensity` should be from 20 to 100.
pub(super) fn light(origin: [f32; 3], color: u32, intensity: f32, falloff: f32) -> crate::wire::Table<i32, Light> {
    let light = Light {
        view_space_location: Frame::at(origin.into()),
        color: Color(color),
        intensity,
        falloff,
        cone_angle: 0.0,
    };
    [(0, light)].into_iter().collect()
}

impl EmitterKind {
    pub(super) fn on(self, part_index: u32, offset: [f32; 3], emitter_id: u32) -> HookAction {
        let emitter_info_id = Id::new(0x3200_0000 + self as u32);
        HookAction::CreateParticle(EmitterHook {
            emitter_info_id,
            part_index,
            offset: Frame::at(offset.into()),
            emitter_id,
        })
    }

    fn record(self) -> ParticleEmitter {
        use ParticleType::*;
        let of = |paint,
                  particle_type,
                  birthrate,
                  lifespan: f64,
                  [start_scale, final_scale]: [f32; 2],
                  max_offset,
                  a: [f32; 3]| ParticleEmitter {
            emitter_type: EmitterType::BirthratePerSecond,
            particle_type,
            hw_gfx_obj_id: sprite(paint),
            birthrate,
            max_particles: 80,
            lifespan,
            lifespan_rand: lifespan * 0.2,
            offset_dir: Vec3::Z,
            max_offset,
            a: a.into(),
            min_a: 0.7,
            max_a: 1.2,
            min_b: 0.8,
            max_b: 1.2,
            min_c: 0.6,
            max_c: 1.0,
            start_scale,
            final_scale,
            final_trans: 1.0,
            ..ParticleEmitter::default()
        };
        match self {
            Self::PortalMotes => ParticleEmitter {
                b: Vec3::new(3.0, 3.0, 0.0),
                c: Vec3::new(0.12, 0.3, 0.0),
                is_parent_local: true,
                ..of(Paint::Mote, Swarm, 0.2, 3.0, [1.3, 0.5], 0.1, [0.0, 0.0, 1.15])
            },
            Self::Fire => ParticleEmitter {
                b: Vec3::Z * 0.9,
                ..of(Paint::Flame, ParabolicLvGa, 0.0, 0.8, [2.2, 0.7], 0.28, [0.0, 0.0, 0.5])
            },
            Self::Embers => of(Paint::Spark, LocalVelocity, 0.15, 0.8, [0.3, 0.2], 0.3, [0.0, 0.1, 1.1]),
            Self::ChimneySmoke => ParticleEmitter {
                b: Vec3::new(0.22, 0.08, -0.08),
                start_trans: 0.15,
                ..of(Paint::Smoke, ParabolicGvGa, 0.2, 6.0, [2.4, 10.0], 0.12, [0.1, 0.0, 1.1])
            },
            Self::HandSparks => ParticleEmitter {
                initial_particles: 2,
                ..of(Paint::Mote, GlobalVelocity, 0.0, 0.7, [1.1, 0.3], 0.04, [0.0, 0.0, 0.15])
            },
            Self::Blessing => ParticleEmitter {
                initial_particles: 40,
                total_particles: 40,
                b: Vec3::Z * 0.4,
                c: Vec3::new(1.0, 1.0, 0.6),
                ..of(Paint::Flame, Explode, 0.0, 1.2, [0.9, 0.3], 0.1, [0.9, 0.0, 0.2])
            },
            Self::Bubbles => of(Paint::Mote, LocalVelocity, 0.12, 0.8, [0.9, 0.4], 0.15, [0.0, 0.0, 0.3]),
            Self::TorchFlame => of(Paint::Flame, GlobalVelocity, 0.0, 1.8, [0.9, 0.2], 0.03, [0.0, 0.0, 0.4]),
        }
    }
}

impl Script {
    pub(super) fn id(self) -> Id<PhysicsScript> {
        Id::new(0x3300_0000 + self as u32)
    }

    fn hooks(self) -> Vec<(f64, HookAction)> {
        let call = |script: Self, pause| HookAction::CallPES { pes: script.id(), pause };
        let fade = |start, time| HookAction::Transparent { ramp: Ramp { start, end: 1.0, time } };
        let bubbles = BUBBLES
            .zip([ROOT].into_iter().chain(0..))
            .map(|(name, part)| (0.0, EmitterKind::Bubbles.on(part, [0.0; 3], name)));
        match self {
            Self::Portal => (1..=PORTAL_EMITTERS)
                .map(|part| (0.0, EmitterKind::PortalMotes.on(part, [0.0, 0.0, -PORTAL_HANG], 0)))
                .collect(),
            Self::Hearth => vec![
                (0.0, EmitterKind::Fire.on(ROOT, [0.0, 0.4, 0.2], 0)),
                (0.0, EmitterKind::Embers.on(ROOT, [0.0, 0.4, 0.3], 0)),
                (0.0, call(Self::Crackle, 1.0)),
            ],
            Self::Crackle => vec![(0.0, Sound::Crackle.hook(0.25)), (0.8, call(Self::Crackle, 0.7))],
            Self::Chimney => vec![(0.0, EmitterKind::ChimneySmoke.on(0, [0.0, 0.0, 0.5], 0))],
            Self::Blessing => vec![
                (0.9, EmitterKind::Blessing.on(ROOT, [0.0, 0.0, 1.1], 0)),
                (0.9, HookAction::Luminous { ramp: Ramp { start: 1.0, end: 0.0, time: 1.0 } }),
            ],
            Self::Torch => vec![(0.0, EmitterKind::TorchFlame.on(0, [0.0, 0.5, 0.0], 0))],
            Self::Hide => bubbles.chain([(0.0, fade(0.0, FADE_SECONDS))]).collect(),
            Self::Hidden => bubbles.chain([(0.0, fade(1.0, 0.0))]).collect(),
            Self::UnHide => {
                let fade_in = HookAction::Transparent { ramp: Ramp { start: 1.0, end: 0.0, time: FADE_SECONDS } };
                BUBBLES
                    .map(|emitter_id| HookAction::StopParticle { emitter_id })
                    .chain([fade_in])
                    .map(|action| (0.0, action))
                    .collect()
            }
            Self::Lightning => vec![
                (0.0, fade(1.0, 0.0)),
                (4.0, fade(0.0, 0.5)),
                (5.0, Sound::Thunder.hook(1.0)),
                (6.0, call(Self::Lightning, 12.0)),
            ],
        }
    }
}

fn add_sprites(catalog: &mut Catalog) {
    const SPRITES_END: f32 = 128.0;
    for paint in [Paint::Flame, Paint::Mote, Paint::Spark, Paint::Smoke] {
        let mut card = Shape::default();
        card.card(paint, Sides::Single, Vec3::ZERO, Vec3::X * 0.13, Vec3::Z * 0.13, Vec3::NEG_Y);
        card.put_with_levels(catalog, sprite(paint), &[(sprite(paint), DegradeMode::Billboard, SPRITES_END)]);
    }
    let mut marker = Shape::default();
    marker.cuboid(Paint::Cloth, [-0.1; 3], [0.1; 3]);
    marker.put_with_levels(catalog, MARKER, &[(MARKER, DegradeMode::Fixed, 0.0)]);
}

pub(super) fn add(catalog: &mut Catalog) {
    use {EmitterKind::*, Script::*};
    add_sprites(catalog);
    for emitter in [PortalMotes, Fire, Embers, ChimneySmoke, HandSparks, EmitterKind::Blessing, TorchFlame, Bubbles] {
        catalog.put(Id::new(0x3200_0000 + emitter as u32), |id| ParticleEmitter { id, ..emitter.record() });
    }
    for script in [Portal, Hearth, Crackle, Chimney, Script::Blessing, Torch, Lightning, Hide, Hidden, UnHide] {
        let script_data = script
            .hooks()
            .into_iter()
            .map(|(start_time, action)| TimedHook { start_time, hook: hook(action) })
            .collect();
        catalog.put(script.id(), |id| PhysicsScript { id, script_data });
    }
    let by_type = [
        (STRENGTHENED, Script::Blessing),
        (PlayScript::Hide, Hide),
        (PlayScript::UnHide, UnHide),
        (PlayScript::Hidden, Hidden),
    ];
    let only = |script: Script| ScriptChoices { scripts: vec![ScriptChoice { r#mod: 1.0, script_id: script.id() }] };
    catalog.put(SCRIPT_TABLE, |id| PhysicsScriptTable {
        id,
        script_table: by_type.into_iter().map(|(kind, script)| (kind, only(script))).collect(),
    });
}
