//! The tunnel that a window shows in place of the world while the player is in portal space, and its sounds.

use crate::dat::records::{Clip, Setup, SoundType};
use crate::effects::{Cue, Daylight, EffectTables, Effects, PosedObject, SoundEvent, Source};
use crate::land::{Assets, UiAsset};
use crate::motion::Animator;
use crate::render::{Camera, Extent, Scene};
use crate::space::{CellId, EntityId, Frame, Position};
use crate::world::RenderObject;
use glam::{Quat, Vec3};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use std::f32::consts::{PI, TAU};
use std::{ops::Range, sync::Arc};

/// Where the eye is in the tunnel's model. It looks along +y.
const EYE: Vec3 = Vec3::new(0.24, -2.7, 0.88);
/// Any outdoor cell will do, as no land is drawn.
const ORIGIN: Position = Position { cell: CellId(1), frame: Frame::IDENTITY };
const BLACK: [u8; 4] = [0, 0, 0, 255];
/// The tunnel has one distant light.
const TO_LIGHT: Vec3 = Vec3::new(0.3, -1.9, 0.65);
const LIGHT: Vec3 = Vec3::splat(2.0);
const AMBIENT: Vec3 = Vec3::splat(0.3);
const TUNNEL: EntityId = EntityId(0);
const FRAMES_A_SECOND: f32 = 40.0;
/// How many seconds one turn of the view may take.
const TURN_SECONDS: Range<f32> = 0.6..1.8;
/// The view begins very wide in the tunnel, and again in the world, and takes this long to close to its usual width.
const ZOOM_SECONDS: f32 = 1.0;
/// In degrees. Retail begins at nearly 180, where nothing can be made out.
const WIDEST_VIEW: f32 = 150.0;

/// Rises smoothly from 0 to 1 as `share` does.
fn eased(share: f32) -> f32 {
    (1.0 - (PI * share.clamp(0.0, 1.0)).cos()) / 2.0
}

/// A turn of the view about its own axis, between two angles in radians.
#[derive(Default)]
struct Turn {
    from: f32,
    to: f32,
    seconds: f32,
    elapsed: f32,
}

struct Tunnel {
    object: RenderObject,
    /// The animation as it is at the start of each visit.
    unplayed: Animator,
    animator: Animator,
    turn: Turn,
}

impl Tunnel {
    fn load(assets: &Assets) -> Option<Self> {
        let model = assets.model(assets.ui_asset::<Setup>(UiAsset::PortalSpaceSetup)?.untyped())?;
        let anim_id = assets.ui_asset(UiAsset::PortalSpaceAnimation).unwrap_or_default();
        // Retail never shows the first frame.
        let clip = Clip { anim_id, low_frame: 1, high_frame: -1, framerate: FRAMES_A_SECOND };
        let unplayed = Animator::looping_clip(assets, &clip);
        let parts = model.meshes.len();
        let mut object = RenderObject::standing(model, ORIGIN);
        object.pose.resize(parts, Frame::IDENTITY);
        Some(Self { object, animator: unplayed.clone(), unplayed, turn: Turn::default() })
    }

    fn roll(&mut self, seconds: f32, random: &mut Xoshiro256PlusPlus) {
        let turn = &mut self.turn;
        turn.elapsed += seconds;
        if turn.elapsed >= turn.seconds {
            let to = random.random_range(0.0..TAU);
            *turn = Turn { from: turn.to, to, seconds: random.random_range(TURN_SECONDS), elapsed: 0.0 };
        }
        // A camera is always upright, so the tunnel turns the other way about it.
        let angle = turn.from + (turn.to - turn.from) * eased(turn.elapsed / turn.seconds);
        let orientation = Quat::from_rotation_y(-angle);
        self.object.position.frame = Frame { origin: EYE - orientation * EYE, orientation };
    }
}

/// Follows a player into portal space and out of it.
pub struct PortalTunnel {
    /// `None` if the dats have no tunnel.
    tunnel: Option<Tunnel>,
    effects: Effects,
    is_in_portal_space: bool,
    /// Seconds since the player went in or came out.
    since_change: f32,
    random: Xoshiro256PlusPlus,
}

impl PortalTunnel {
    /// Finds the tunnel's model, animation and sounds through the dats' enum maps.
    pub fn new(assets: Arc<Assets>) -> Self {
        Self {
            tunnel: Tunnel::load(&assets),
            effects: Effects::new(assets),
            is_in_portal_space: false,
            since_change: ZOOM_SECONDS,
            random: Xoshiro256PlusPlus::seed_from_u64(0),
        }
    }

    /// Takes the tunnel from assets that have been patched, as they may be while the player waits in it.
    pub fn reload(&mut self, assets: Arc<Assets>) {
        self.tunnel = Tunnel::load(&assets);
        self.effects = Effects::new(assets);
    }

    /// Call it before each frame, in portal space or not.
    pub fn advance(&mut self, is_in_portal_space: bool, seconds: f32) {
        let has_changed = std::mem::replace(&mut self.is_in_portal_space, is_in_portal_space) != is_in_portal_space;
        let Some(tunnel) = &mut self.tunnel else { return };
        // The frame in which the player goes may have been a long one, and none of it was spent in the new place.
        let seconds = if has_changed { 0.0 } else { seconds.max(0.0) };
        self.since_change += seconds;
        let effect_tables = tunnel.object.effect_tables;
        if has_changed {
            self.since_change = 0.0;
            tunnel.animator = tunnel.unplayed.clone();
            tunnel.turn = Turn::default();
            let sound = if is_in_portal_space { SoundType::UIEnterPortal } else { SoundType::UIExitPortal };
            self.effects.cue(TUNNEL, EffectTables::default(), Cue::InterfaceSound(sound));
        }
        if is_in_portal_space {
            tunnel.animator.advance(seconds, |hook| self.effects.cue(TUNNEL, effect_tables, Cue::Hook(hook.clone())));
            tunnel.animator.pose(&mut tunnel.object.pose);
            tunnel.roll(seconds, &mut self.random);
        }
        let RenderObject { model, position, pose, .. } = &tunnel.object;
        self.effects.advance(seconds, |_| {
            Some(PosedObject { model: model.as_ref()?, position: *position, scale: 1.0, pose, is_watched: true })
        });
    }

    /// The sounds that started in the last advance: the way in, the tunnel's hum and the way out.
    pub fn sound_events(&self) -> impl Iterator<Item = SoundEvent> {
        self.effects.sound_events().iter().map(|event| SoundEvent { source: Source::Interface, ..*event })
    }

    /// The vertical field of view to draw with, in degrees, in the tunnel or in the world.
    pub fn field_of_view(&self, usual: f32) -> f32 {
        if self.tunnel.is_none() || self.since_change >= ZOOM_SECONDS {
            return usual;
        }
        let [widest, last] = [WIDEST_VIEW, usual].map(|degrees| (degrees.to_radians() / 2.0).tan().recip());
        let focal_length = widest + (last - widest) * eased(self.since_change / ZOOM_SECONDS);
        (2.0 * focal_length.recip().atan()).to_degrees()
    }

    /// What to draw in place of the world. `None` outside portal space, and with dats that have no tunnel.
    pub fn scene(&self, usual_field_of_view: f32) -> Option<Scene<'_>> {
        let tunnel = self.tunnel.as_ref().filter(|_| self.is_in_portal_space)?;
        let camera = Camera::new(&Position { frame: Frame::at(EYE), ..ORIGIN }, EYE + Vec3::Y);
        let camera = Camera { field_of_view: self.field_of_view(usual_field_of_view), ..camera };
        // The light turns with the tunnel, as it is the camera that rolls in retail.
        let to_sun = tunnel.object.position.frame.orientation * TO_LIGHT.normalize();
        let light = Daylight { to_sun, sun_color: LIGHT, ambient: AMBIENT, ..Daylight::default() };
        let scene = Scene::around(camera, std::slice::from_ref(&tunnel.object));
        Some(Scene { extent: Extent::Objects, backdrop: BLACK, light: Some(light), ..scene })
    }
}
