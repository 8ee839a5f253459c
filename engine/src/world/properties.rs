//! All that the server has said of an object, as typed properties.
//!
//! A property is looked for in the updates, then in the description, and then in the appraisal. The latest word wins,
//! because whatever is said later is written over any older answer that would come before it in that order.

use super::WorldObject;
use crate::dat::DataId;
use crate::dat::records::ItemType;
use crate::net::messages::{
    Appraisal, PhysicsDescription, Properties, PropertyBool, PropertyChange, PropertyDataId, PropertyFloat,
    PropertyInstanceId, PropertyInt, PropertyInt64, PropertyString, SpellId,
};
use crate::space::Guid;
use std::ops::RangeInclusive;
use std::sync::Arc;

const MOST_ELASTICITY: f32 = 0.1;
const WORKMANSHIPS: RangeInclusive<f32> = 1.0..=10.0;

/// The properties of an object's body as they were described, before the model filled in what was left out.
#[derive(Clone, Copy)]
pub(super) struct DescribedPhysics {
    motion_table: DataId,
    sound_table: DataId,
    effect_table: DataId,
    scale: Option<f32>,
    friction: Option<f32>,
    elasticity: Option<f32>,
    translucency: Option<f32>,
}

impl DescribedPhysics {
    pub(super) fn of(physics: &PhysicsDescription) -> Self {
        Self {
            motion_table: physics.motion_id.unwrap_or_default().untyped(),
            sound_table: physics.sound_id.unwrap_or_default().untyped(),
            effect_table: physics.physics_script_id.unwrap_or_default().untyped(),
            scale: physics.scale,
            friction: physics.friction,
            elasticity: physics.elasticity,
            translucency: physics.translucency,
        }
    }

    /// `None` unless it is from 0 to 1.
    pub(super) fn friction(&self) -> Option<f32> {
        self.friction.filter(|share| (0.0..=1.0).contains(share))
    }

    /// Retail lets nothing bounce much.
    pub(super) fn elasticity(&self) -> Option<f32> {
        self.elasticity.filter(|share| share.is_finite()).map(|share| share.clamp(0.0, MOST_ELASTICITY))
    }

    /// From 0 to 1.
    pub(super) fn opacity(&self) -> f32 {
        1.0 - self.translucency.filter(|share| (0.0..=1.0).contains(share)).unwrap_or(0.0)
    }
}

impl WorldObject {
    /// A whole number, an enum or a set of flags. For where it is wielded, ask the [`super::Inventory`].
    pub fn int(&self, key: PropertyInt) -> Option<i32> {
        let described = || match key {
            PropertyInt::PhysicsState => Some(self.state.bits().cast_signed()),
            _ => self.weenie.int(key),
        };
        self.updated(|updates| updates.int(key)).or_else(described).or_else(|| self.appraisal()?.int(key))
    }

    /// A 64-bit number.
    pub fn int64(&self, key: PropertyInt64) -> Option<i64> {
        self.updated(|updates| updates.int64(key)).or_else(|| self.appraisal()?.int64(key))
    }

    /// A fraction.
    pub fn float(&self, key: PropertyFloat) -> Option<f64> {
        let described = || match key {
            PropertyFloat::DefaultScale => self.physics.scale.map(f64::from),
            PropertyFloat::Elasticity => self.physics.elasticity.map(f64::from),
            PropertyFloat::Friction => self.physics.friction.map(f64::from),
            PropertyFloat::Translucency => self.physics.translucency.map(f64::from),
            _ => self.weenie.float(key),
        };
        self.updated(|updates| updates.float(key)).or_else(described).or_else(|| self.appraisal()?.float(key))
    }

    /// A truth value. One that is false is often not sent at all.
    pub fn bool(&self, key: PropertyBool) -> Option<bool> {
        let stated = self.updated(|updates| updates.bool(key)).or_else(|| self.appraisal()?.bool(key));
        match self.weenie.bool(key) {
            Some(is_set) => (is_set || stated.is_some()).then_some(is_set),
            None => stated,
        }
    }

    /// A text.
    pub fn string(&self, key: PropertyString) -> Option<&str> {
        self.updated(|updates| updates.string(key))
            .or_else(|| self.weenie.string(key))
            .or_else(|| self.appraisal()?.string(key))
    }

    /// The id of a record, a spell or a weenie class.
    pub fn data_id(&self, key: PropertyDataId) -> Option<DataId> {
        let described = match key {
            PropertyDataId::Setup => Some(self.look.model),
            PropertyDataId::MotionTable => Some(self.physics.motion_table),
            PropertyDataId::SoundTable => Some(self.physics.sound_table),
            PropertyDataId::PhysicsEffectTable => Some(self.physics.effect_table),
            _ => self.weenie.data_id(key),
        };
        self.updated(|updates| updates.data_id(key))
            .or(described.filter(|id| id.0 != 0))
            .or_else(|| self.appraisal()?.data_id(key))
    }

    /// Another object. For its container or wielder, ask the [`super::Inventory`].
    pub fn instance_id(&self, key: PropertyInstanceId) -> Option<Guid> {
        self.updated(|updates| updates.instance(key)).or_else(|| self.weenie.instance_id(key))
    }

    /// The latest appraisal that succeeded, or else the first that failed. Later updates are not written into it.
    pub fn appraisal(&self) -> Option<&Arc<Appraisal>> {
        self.appraisal.as_ref()
    }

    /// Its name behind its material, as retail shows it.
    pub fn full_name(&self) -> String {
        self.weenie.full_name()
    }

    /// The spells that it holds. Until it is appraised, only the one that it casts when it is used is known.
    pub fn spell_ids(&self) -> impl Iterator<Item = SpellId> {
        let appraised = self.appraisal().into_iter().flat_map(|appraisal| appraisal.spell_ids());
        let own = self.weenie.spell_id;
        own.into_iter().chain(appraised.filter(move |spell| Some(*spell) != own))
    }

    /// From 1 to 10. For a bag of salvage, it is the average of all that went into it.
    pub fn workmanship(&self) -> Option<f32> {
        self.weenie.workmanship
    }

    fn updated<'a, T>(&'a self, property: impl FnOnce(&'a Properties) -> Option<T>) -> Option<T> {
        self.updates.as_deref().and_then(property)
    }

    /// Whether a change would tell us nothing new.
    pub(super) fn has(&self, change: &PropertyChange) -> bool {
        match *change {
            PropertyChange::Int(key, value) => self.int(key) == Some(value),
            PropertyChange::Int64(key, value) => self.int64(key) == Some(value),
            PropertyChange::Bool(key, value) => self.bool(key) == Some(value),
            PropertyChange::Float(key, value) => self.float(key) == Some(value),
            PropertyChange::String(key, ref value) => self.string(key) == Some(value.as_str()),
            PropertyChange::Data(key, value) => self.data_id(key) == Some(value),
            PropertyChange::Instance(key, value) => self.instance_id(key) == Some(value),
            PropertyChange::Position(key, value) => self.updated(|updates| updates.position(key)) == Some(value),
        }
    }

    /// Writes a property into the description if that has a field for it, and otherwise among the updates.
    pub(super) fn set(&mut self, change: PropertyChange) {
        let is_workmanship =
            matches!(change, PropertyChange::Int(PropertyInt::ItemWorkmanship | PropertyInt::NumItemsInMaterial, _));
        // An earlier value that was too large for its field is among the updates, and would hide this one.
        let is_hidden = matches!(change, PropertyChange::Int(key, _) if self.updated(|old| old.int(key)).is_some());
        if !self.weenie.set(&change) || is_hidden {
            Arc::make_mut(self.updates.get_or_insert_default()).set(change);
        }
        if is_workmanship {
            self.average_workmanship();
        }
    }

    /// Forgets a property, but for its field in the description.
    pub(super) fn remove(&mut self, property: &PropertyChange) {
        if let Some(updates) = &mut self.updates {
            Arc::make_mut(updates).remove(property);
        }
        if let Some(appraisal) = &mut self.appraisal {
            Arc::make_mut(appraisal).remove(property);
        }
    }

    pub(super) fn take_appraisal(&mut self, appraisal: &Appraisal) {
        if appraisal.success || self.appraisal.is_none() {
            self.appraisal = Some(Arc::new(appraisal.clone()));
        }
        // ACE appraises a pack as if it were empty, but describes it with the value of its contents.
        let is_pack = self.weenie.r#type.contains(ItemType::CONTAINER);
        for property in appraisal.properties() {
            let is_masked = is_pack && matches!(property, PropertyChange::Int(PropertyInt::Value, _));
            if !is_masked && !self.has(&property) {
                self.set(property);
            }
        }
        if appraisal.workmanship().is_some() {
            self.average_workmanship();
        }
    }

    /// Keeps those of the updates from before this object's description which it does not speak of.
    pub(super) fn keep_updates(&mut self, earlier: &Properties) {
        let mut kept = Properties::default();
        for change in earlier.iter().filter(|change| !self.is_described(change)) {
            kept.set(change);
        }
        self.updates = Some(Arc::new(kept));
    }

    /// For an object that has only its description so far.
    fn is_described(&self, change: &PropertyChange) -> bool {
        match *change {
            PropertyChange::Int(key, _) => self.int(key).is_some(),
            PropertyChange::Bool(key, _) => self.weenie.bool(key).is_some(),
            PropertyChange::Float(key, _) => self.float(key).is_some(),
            PropertyChange::String(key, _) => self.string(key).is_some(),
            PropertyChange::Data(key, _) => self.data_id(key).is_some(),
            PropertyChange::Instance(key, _) => self.instance_id(key).is_some(),
            PropertyChange::Int64(..) | PropertyChange::Position(..) => false,
        }
    }

    /// The property is the sum over all the items that went into a bag, and the description holds the average.
    fn average_workmanship(&mut self) {
        let is_bag = self.weenie.is_salvage_bag();
        let items = self.int(PropertyInt::NumItemsInMaterial).or((!is_bag).then_some(1));
        let average = self.int(PropertyInt::ItemWorkmanship).zip(items).map(|(sum, items)| sum as f32 / items as f32);
        self.weenie.workmanship = average.filter(|average| WORKMANSHIPS.contains(average)).or(self.weenie.workmanship);
    }
}
