//! The fields of a description, read and written as the properties that they were made from.

use super::prelude::*;

/// What an icon of 0 comes to, as ids are sent without their type.
const NO_ICON: DataId = DataId(0x0600_0000);

/// A creature's capacities are -1, of which a description holds the low byte.
fn capacity(byte: u8) -> u32 {
    if byte == u8::MAX { u32::MAX } else { byte.into() }
}

/// The flag of a description that stands for a property.
fn flag_of(key: PropertyBool) -> Option<ObjectDescriptionFlag> {
    Some(match key {
        PropertyBool::Attackable => ObjectDescriptionFlag::ATTACKABLE,
        PropertyBool::AutowieldLeft => ObjectDescriptionFlag::WIELD_LEFT,
        PropertyBool::HiddenAdmin => ObjectDescriptionFlag::HIDDEN_ADMIN,
        PropertyBool::IgnoreHouseBarriers => ObjectDescriptionFlag::IMMUNE_CELL_RESTRICTIONS,
        PropertyBool::Inscribable => ObjectDescriptionFlag::INSCRIBABLE,
        PropertyBool::RequiresBackpackSlot => ObjectDescriptionFlag::REQUIRES_PACK_SLOT,
        PropertyBool::Retained => ObjectDescriptionFlag::RETAINED,
        PropertyBool::Stuck => ObjectDescriptionFlag::STUCK,
        PropertyBool::UiHidden => ObjectDescriptionFlag::UI_HIDDEN,
        PropertyBool::WieldOnUse => ObjectDescriptionFlag::WIELD_ON_USE,
        _ => return None,
    })
}

/// Stores a number in a field, or empties the field if the number is too large for it. Says whether it fitted.
fn store<Stored: TryFrom<u32>, Field: From<Stored>>(field: &mut Option<Field>, number: u32) -> bool {
    *field = Stored::try_from(number).ok().map(Field::from);
    field.is_some()
}

impl WeenieDescription {
    pub(crate) fn int(&self, key: PropertyInt) -> Option<i32> {
        let number: u32 = match key {
            PropertyInt::AmmoType => self.ammunition_type?.into(),
            PropertyInt::ClothingPriority => self.priority?.into(),
            PropertyInt::CombatUse => u8::from(self.combat_use?).into(),
            PropertyInt::ContainersCapacity => capacity(self.container_capacity?),
            PropertyInt::EncumbranceVal => self.burden?.into(),
            PropertyInt::HookItemType => self.hook_item_types?.into(),
            PropertyInt::HookType => self.hook_type?.into(),
            PropertyInt::ItemsCapacity => capacity(self.items_capacity?),
            PropertyInt::ItemType => self.r#type.into(),
            PropertyInt::ItemUseable => self.useability?.into(),
            PropertyInt::MaterialType => self.material?.into(),
            PropertyInt::MaxStackSize => self.max_stack_size?.into(),
            PropertyInt::MaxStructure => self.max_structure?.into(),
            PropertyInt::RadarBlipColor => u8::from(self.blip_color?).into(),
            PropertyInt::SharedCooldown => self.cooldown_id?,
            PropertyInt::ShowableOnRadar => u8::from(self.radar_behavior?).into(),
            PropertyInt::StackSize => self.stack_size?.into(),
            PropertyInt::Structure => self.structure?.into(),
            PropertyInt::TargetType => self.target_type?.into(),
            PropertyInt::UiEffects => self.effects?.into(),
            PropertyInt::ValidLocations => self.valid_slots?.into(),
            PropertyInt::Value => self.value?,
            _ => return None,
        };
        Some(number.cast_signed())
    }

    pub(crate) fn bool(&self, key: PropertyBool) -> Option<bool> {
        // ACE sets this flag on nearly every item.
        if key == PropertyBool::Attackable && !self.r#type.contains(ItemType::CREATURE) {
            return None;
        }
        flag_of(key).map(|flag| self.behavior.contains(flag))
    }

    pub(crate) fn float(&self, key: PropertyFloat) -> Option<f64> {
        match key {
            PropertyFloat::CooldownDuration => self.cooldown_duration,
            PropertyFloat::UseRadius => self.use_radius.map(f64::from),
            _ => None,
        }
    }

    pub(crate) fn string(&self, key: PropertyString) -> Option<&str> {
        match key {
            PropertyString::Name => Some(&self.name),
            PropertyString::PluralName => self.plural_name.as_deref(),
            _ => None,
        }
    }

    pub(crate) fn data_id(&self, key: PropertyDataId) -> Option<DataId> {
        match key {
            PropertyDataId::Icon => Some(self.icon.untyped()).filter(|icon| *icon != NO_ICON),
            PropertyDataId::IconOverlay => self.icon_overlay.map(Id::untyped),
            PropertyDataId::IconUnderlay => self.icon_underlay.map(Id::untyped),
            PropertyDataId::PhysicsScript => self.physics_script.map(|script| DataId(script.into())),
            PropertyDataId::Spell => self.spell_id.map(|spell| DataId(spell.0)),
            _ => None,
        }
    }

    pub(crate) fn instance_id(&self, key: PropertyInstanceId) -> Option<Guid> {
        match key {
            PropertyInstanceId::HouseOwner => self.owner_id,
            PropertyInstanceId::Monarch => self.monarch_id,
            PropertyInstanceId::PetOwner => self.pet_owner_id,
            _ => None,
        }
    }

    /// Takes in a change to a property. Says whether it now holds that property, so that nothing else need.
    pub(crate) fn set(&mut self, change: &PropertyChange) -> bool {
        match *change {
            PropertyChange::Int(key, number) => return self.set_int(key, number.cast_unsigned()),
            PropertyChange::Bool(key, is_set) => {
                let Some(flag) = flag_of(key) else { return false };
                self.behavior.set(flag, is_set);
                return self.bool(key).is_some();
            }
            PropertyChange::Float(PropertyFloat::CooldownDuration, seconds) => self.cooldown_duration = Some(seconds),
            PropertyChange::Float(PropertyFloat::UseRadius, metres) => self.use_radius = Some(metres as f32),
            PropertyChange::String(PropertyString::Name, ref name) => self.name.clone_from(name),
            PropertyChange::String(PropertyString::PluralName, ref name) => self.plural_name = Some(name.clone()),
            PropertyChange::Data(PropertyDataId::Icon, icon) => self.icon = icon.typed(),
            PropertyChange::Data(PropertyDataId::IconOverlay, icon) => self.icon_overlay = icon.typed().non_zero(),
            PropertyChange::Data(PropertyDataId::IconUnderlay, icon) => self.icon_underlay = icon.typed().non_zero(),
            PropertyChange::Data(PropertyDataId::PhysicsScript, script) => {
                return store::<u32, _>(&mut self.physics_script, script.0);
            }
            PropertyChange::Data(PropertyDataId::Spell, spell) => {
                self.spell_id = (spell.0 != 0).then_some(SpellId(spell.0));
            }
            PropertyChange::Instance(PropertyInstanceId::HouseOwner, owner) => self.owner_id = Some(owner),
            PropertyChange::Instance(PropertyInstanceId::Monarch, monarch) => self.monarch_id = Some(monarch),
            PropertyChange::Instance(PropertyInstanceId::PetOwner, owner) => self.pet_owner_id = Some(owner),
            _ => return false,
        }
        true
    }

    fn set_int(&mut self, key: PropertyInt, number: u32) -> bool {
        match key {
            PropertyInt::AmmoType => store::<u32, _>(&mut self.ammunition_type, number),
            PropertyInt::ClothingPriority => store::<u32, _>(&mut self.priority, number),
            PropertyInt::CombatUse => store::<u8, _>(&mut self.combat_use, number),
            PropertyInt::ContainersCapacity => store::<u8, _>(&mut self.container_capacity, number),
            // A creature's description never has its burden.
            PropertyInt::EncumbranceVal if self.r#type.contains(ItemType::CREATURE) => false,
            PropertyInt::EncumbranceVal => store::<u16, _>(&mut self.burden, number),
            PropertyInt::HookItemType => store::<u32, _>(&mut self.hook_item_types, number),
            PropertyInt::HookType => store::<u32, _>(&mut self.hook_type, number),
            PropertyInt::ItemsCapacity => store::<u8, _>(&mut self.items_capacity, number),
            PropertyInt::ItemType => {
                self.r#type = number.into();
                true
            }
            PropertyInt::ItemUseable => store::<u32, _>(&mut self.useability, number),
            PropertyInt::MaterialType => store::<u32, _>(&mut self.material, number),
            PropertyInt::MaxStackSize => store::<u16, _>(&mut self.max_stack_size, number),
            PropertyInt::MaxStructure => store::<u16, _>(&mut self.max_structure, number),
            // The flags tell only three of the statuses apart.
            PropertyInt::PlayerKillerStatus => {
                let status = PlayerKillerStatus::from(number);
                self.behavior.set(ObjectDescriptionFlag::PLAYER_KILLER, status == PlayerKillerStatus::PK);
                self.behavior.set(ObjectDescriptionFlag::FREE_PK_STATUS, status == PlayerKillerStatus::FREE);
                self.behavior.set(ObjectDescriptionFlag::PK_LITE_STATUS, status == PlayerKillerStatus::PK_LITE);
                false
            }
            PropertyInt::RadarBlipColor => store::<u8, _>(&mut self.blip_color, number),
            PropertyInt::SharedCooldown => store::<u32, _>(&mut self.cooldown_id, number),
            PropertyInt::ShowableOnRadar => store::<u8, _>(&mut self.radar_behavior, number),
            PropertyInt::StackSize => store::<u16, _>(&mut self.stack_size, number),
            PropertyInt::Structure => store::<u16, _>(&mut self.structure, number),
            PropertyInt::TargetType => store::<u32, _>(&mut self.target_type, number),
            PropertyInt::UiEffects => store::<u32, _>(&mut self.effects, number),
            PropertyInt::ValidLocations => store::<u32, _>(&mut self.valid_slots, number),
            PropertyInt::Value => {
                self.value = (number.cast_signed() >= 0).then_some(number);
                self.value.is_some()
            }
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_description_gives_back_exactly_the_numbers_that_it_says_it_holds() {
        for key in PropertyInt::NAMED.iter().copied() {
            for number in [3, 300, 70_000, -2] {
                let mut weenie = WeenieDescription::default();
                weenie.set(&PropertyChange::Int(key, 1));
                let is_held = weenie.set(&PropertyChange::Int(key, number));
                assert_eq!(weenie.int(key), is_held.then_some(number), "{key}");
            }
        }
    }
}
