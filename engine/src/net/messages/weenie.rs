//! What an object is in the game's terms: its name, uses, value and owner.

use super::prelude::*;

flags! {
    /// What an object is, and what may be done with it.
    ObjectDescriptionFlag: u32 {
        NONE = 0x0 as "None",
        OPENABLE = 0x1 as "Openable",
        INSCRIBABLE = 0x2 as "Inscribable",
        STUCK = 0x4 as "Stuck",
        PLAYER = 0x8 as "Player",
        ATTACKABLE = 0x10 as "Attackable",
        PLAYER_KILLER = 0x20 as "PlayerKiller",
        HIDDEN_ADMIN = 0x40 as "HiddenAdmin",
        UI_HIDDEN = 0x80 as "UiHidden",
        BOOK = 0x100 as "Book",
        VENDOR = 0x200 as "Vendor",
        PK_SWITCH = 0x400 as "PkSwitch",
        NPK_SWITCH = 0x800 as "NpkSwitch",
        DOOR = 0x1000 as "Door",
        CORPSE = 0x2000 as "Corpse",
        LIFE_STONE = 0x4000 as "LifeStone",
        FOOD = 0x8000 as "Food",
        HEALER = 0x10000 as "Healer",
        LOCKPICK = 0x20000 as "Lockpick",
        PORTAL = 0x40000 as "Portal",
        ADMIN = 0x100000 as "Admin",
        FREE_PK_STATUS = 0x200000 as "FreePkStatus",
        IMMUNE_CELL_RESTRICTIONS = 0x400000 as "ImmuneCellRestrictions",
        REQUIRES_PACK_SLOT = 0x800000 as "RequiresPackSlot",
        RETAINED = 0x1000000 as "Retained",
        PK_LITE_STATUS = 0x2000000 as "PkLiteStatus",
        INCLUDES_SECOND_HEADER = 0x4000000 as "IncludesSecondHeader",
        BIND_STONE = 0x8000000 as "BindStone",
        VOLATILE_RARE = 0x10000000 as "VolatileRare",
        WIELD_ON_USE = 0x20000000 as "WieldOnUse",
        WIELD_LEFT = 0x40000000 as "WieldLeft",
    }
}

flags! {
    /// The places where an item is worn or held.
    EquipMask: u32 {
        NONE = 0x0 as "None",
        HEAD_WEAR = 0x1 as "HeadWear",
        CHEST_WEAR = 0x2 as "ChestWear",
        ABDOMEN_WEAR = 0x4 as "AbdomenWear",
        UPPER_ARM_WEAR = 0x8 as "UpperArmWear",
        LOWER_ARM_WEAR = 0x10 as "LowerArmWear",
        HAND_WEAR = 0x20 as "HandWear",
        UPPER_LEG_WEAR = 0x40 as "UpperLegWear",
        LOWER_LEG_WEAR = 0x80 as "LowerLegWear",
        FOOT_WEAR = 0x100 as "FootWear",
        CHEST_ARMOR = 0x200 as "ChestArmor",
        ABDOMEN_ARMOR = 0x400 as "AbdomenArmor",
        UPPER_ARM_ARMOR = 0x800 as "UpperArmArmor",
        LOWER_ARM_ARMOR = 0x1000 as "LowerArmArmor",
        UPPER_LEG_ARMOR = 0x2000 as "UpperLegArmor",
        LOWER_LEG_ARMOR = 0x4000 as "LowerLegArmor",
        NECK_WEAR = 0x8000 as "NeckWear",
        WRIST_WEAR_LEFT = 0x10000 as "WristWearLeft",
        WRIST_WEAR_RIGHT = 0x20000 as "WristWearRight",
        FINGER_WEAR_LEFT = 0x40000 as "FingerWearLeft",
        FINGER_WEAR_RIGHT = 0x80000 as "FingerWearRight",
        MELEE_WEAPON = 0x100000 as "MeleeWeapon",
        SHIELD = 0x200000 as "Shield",
        MISSILE_WEAPON = 0x400000 as "MissileWeapon",
        MISSILE_AMMO = 0x800000 as "MissileAmmo",
        HELD = 0x1000000 as "Held",
        TWO_HANDED = 0x2000000 as "TwoHanded",
        TRINKET_ONE = 0x4000000 as "TrinketOne",
        CLOAK = 0x8000000 as "Cloak",
        SIGIL_ONE = 0x10000000 as "SigilOne",
        SIGIL_TWO = 0x20000000 as "SigilTwo",
        SIGIL_THREE = 0x40000000 as "SigilThree",
        CLOTHING = 0x800001FF as "Clothing",
        ARMOR = 0x7F00 as "Armor",
        ARMOR_EXCLUSIVE = 0x7E00 as "ArmorExclusive",
        EXTREMITY = 0x121 as "Extremity",
        JEWELRY = 0x7C0F8000 as "Jewelry",
        WRIST_WEAR = 0x30000 as "WristWear",
        FINGER_WEAR = 0xC0000 as "FingerWear",
        SIGIL = 0x70000000 as "Sigil",
        READY_SLOT = 0x3F000000 as "ReadySlot",
        WEAPON = 0x25000000 as "Weapon",
        WEAPON_READY_SLOT = 0x35000000 as "WeaponReadySlot",
        SELECTABLE = 0x3700000 as "Selectable",
        SELECTABLE_PLUS_AMMO = 0x3F00000 as "SelectablePlusAmmo",
        ALL = 0x7FFFFFFF as "All",
        CAN_GO_IN_READY_SLOT = 0x7FFFFFFF as "CanGoInReadySlot",
    }
}

impl EquipMask {
    /// Only one of these can be used at a time.
    pub const MAIN_HAND: Self =
        Self::MELEE_WEAPON.union(Self::MISSILE_WEAPON).union(Self::HELD).union(Self::TWO_HANDED);
    /// Those of clothing and armour.
    pub(crate) const GARMENTS: Self = Self::from_bits_retain(Self::NECK_WEAR.bits() - 1);
}

open_enum! {
    /// The colour of an object's blip on the radar.
    RadarColor: u8 {
        Default = 0,
        Blue = 1,
        Gold = 2,
        White = 3,
        Purple = 4,
        Red = 5,
        Pink = 6,
        Green = 7,
        Yellow = 8,
        Cyan = 9,
        BrightGreen = 16,
    }
}

/// The numbers that ACE has two names for.
#[expect(non_upper_case_globals)]
impl RadarColor {
    pub const Admin: Self = Self::Cyan;
    pub const Advocate: Self = Self::Pink;
    pub const Creature: Self = Self::Gold;
    pub const LifeStone: Self = Self::Blue;
    pub const NPC: Self = Self::Yellow;
    pub const PlayerKiller: Self = Self::Red;
    pub const Portal: Self = Self::Purple;
    pub const Sentinel: Self = Self::Cyan;
    pub const Vendor: Self = Self::Yellow;
    pub const Fellowship: Self = Self::BrightGreen;
    pub const FellowshipLeader: Self = Self::BrightGreen;
    pub const PKLite: Self = Self::Pink;
}

flags! {
    /// Which of the last fields of a [`WeenieDescription`] are present.
    WeenieHeaderFlag2: u32 {
        NONE = 0x0 as "None",
        ICON_UNDERLAY = 0x1 as "IconUnderlay",
        COOLDOWN = 0x2 as "Cooldown",
        COOLDOWN_DURATION = 0x4 as "CooldownDuration",
        PET_OWNER = 0x8 as "PetOwner",
    }
}

/// The number of the template that an object was made from. All Pyreals have the same one.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[doc(alias = "wcid")]
pub struct WeenieClassId(pub u32);

impl From<u32> for WeenieClassId {
    fn from(number: u32) -> Self {
        Self(number)
    }
}

impl From<WeenieClassId> for u32 {
    fn from(class: WeenieClassId) -> Self {
        class.0
    }
}

/// Who may enter a house.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Restrictions {
    pub version: u32,
    pub flags: u32,
    pub monarch_id: Guid,
    #[wire(with = Bucketed(Plain))]
    pub permissions: Table<Guid, u32>,
}

/// The words that announce the optional fields of a [`WeenieDescription`] lie before and after its first fields.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct WeenieDescription {
    #[wire(before(header: u32 = 0))]
    pub name: String,
    #[wire(with = Packed(0))]
    pub weenie_class_id: WeenieClassId,
    #[wire(with = Packed(0x0600_0000))]
    pub icon: Id<RenderSurface>,
    pub r#type: ItemType,
    #[wire(pad)]
    pub behavior: ObjectDescriptionFlag,
    #[wire(flag(behavior, ObjectDescriptionFlag::INCLUDES_SECOND_HEADER))]
    pub header2: Option<WeenieHeaderFlag2>,
    #[wire(flag(header, 0x1))]
    pub plural_name: Option<String>,
    #[wire(flag(header, 0x2))]
    pub items_capacity: Option<u8>,
    #[wire(flag(header, 0x4))]
    pub container_capacity: Option<u8>,
    #[wire(flag(header, 0x100), with = LowHalf(0))]
    pub ammunition_type: Option<AmmoType>,
    #[wire(flag(header, 0x8))]
    pub value: Option<u32>,
    #[wire(flag(header, 0x10))]
    pub useability: Option<Usable>,
    #[wire(flag(header, 0x20))]
    pub use_radius: Option<f32>,
    #[wire(flag(header, 0x80000))]
    pub target_type: Option<ItemType>,
    #[wire(flag(header, 0x80))]
    pub effects: Option<UiEffects>,
    #[wire(flag(header, 0x200))]
    pub combat_use: Option<CombatUse>,
    #[wire(flag(header, 0x400))]
    pub structure: Option<u16>,
    #[wire(flag(header, 0x800))]
    pub max_structure: Option<u16>,
    #[wire(flag(header, 0x1000))]
    pub stack_size: Option<u16>,
    #[wire(flag(header, 0x2000))]
    pub max_stack_size: Option<u16>,
    #[wire(flag(header, 0x4000))]
    pub container_id: Option<Guid>,
    #[wire(flag(header, 0x8000))]
    pub wielder_id: Option<Guid>,
    #[wire(flag(header, 0x10000))]
    pub valid_slots: Option<EquipMask>,
    #[wire(flag(header, 0x20000))]
    pub slot: Option<EquipMask>,
    #[wire(flag(header, 0x40000))]
    pub priority: Option<CoverageMask>,
    #[wire(flag(header, 0x100000))]
    pub blip_color: Option<RadarColor>,
    #[wire(flag(header, 0x800000))]
    pub radar_behavior: Option<RadarBehavior>,
    #[wire(flag(header, 0x8000000), with = LowHalf(0))]
    pub physics_script: Option<PlayScript>,
    #[wire(flag(header, 0x1000000))]
    pub workmanship: Option<f32>,
    #[wire(flag(header, 0x200000))]
    pub burden: Option<u16>,
    #[wire(flag(header, 0x400000), with = LowHalf(0))]
    pub spell_id: Option<SpellId>,
    #[wire(flag(header, 0x2000000))]
    pub owner_id: Option<Guid>,
    #[wire(flag(header, 0x4000000))]
    pub restrictions: Option<Restrictions>,
    #[wire(flag(header, 0x20000000))]
    pub hook_item_types: Option<ItemType>,
    #[wire(flag(header, 0x40))]
    pub monarch_id: Option<Guid>,
    #[wire(flag(header, 0x10000000), with = LowHalf(0))]
    pub hook_type: Option<HookType>,
    #[wire(flag(header, 0x40000000), with = Packed(0x0600_0000))]
    pub icon_overlay: Option<Id<RenderSurface>>,
    #[wire(when = announces(header2, WeenieHeaderFlag2::ICON_UNDERLAY), with = Packed(0x0600_0000))]
    pub icon_underlay: Option<Id<RenderSurface>>,
    #[wire(flag(header, 0x80000000))]
    pub material: Option<MaterialType>,
    #[wire(when = announces(header2, WeenieHeaderFlag2::COOLDOWN))]
    pub cooldown_id: Option<u32>,
    #[wire(when = announces(header2, WeenieHeaderFlag2::COOLDOWN_DURATION))]
    pub cooldown_duration: Option<f64>,
    #[wire(when = announces(header2, WeenieHeaderFlag2::PET_OWNER), pad)]
    pub pet_owner_id: Option<Guid>,
}

fn announces(header: &Option<WeenieHeaderFlag2>, field: WeenieHeaderFlag2) -> bool {
    header.is_some_and(|header| header.contains(field))
}

impl WeenieDescription {
    /// The only class of tool that ACE salvages with.
    pub(crate) const UST: WeenieClassId = WeenieClassId(20646);
    /// The class of the game's coin.
    pub const PYREAL: WeenieClassId = WeenieClassId(273);

    /// Its name behind its material, as retail shows it: "Long Sword" may be "Sunstone Long Sword".
    pub fn full_name(&self) -> String {
        let Some(material) = self.material.and_then(MaterialType::words) else { return self.name.clone() };
        let rest = self.name.replace(&material, "");
        std::iter::once(material.as_str()).chain(rest.split_whitespace()).collect::<Vec<_>>().join(" ")
    }

    /// How many are in the stack.
    pub fn count(&self) -> u16 {
        self.stack_size.unwrap_or(1)
    }

    /// How many more of an item this stack could take in.
    pub(crate) fn room_for(&self, item: &Self) -> u16 {
        let room = self.max_stack_size.unwrap_or(1).saturating_sub(self.count());
        if self.weenie_class_id == item.weenie_class_id { room } else { 0 }
    }

    /// Whether it is a wand, a staff or an orb.
    pub fn is_caster(&self) -> bool {
        self.r#type.contains(ItemType::CASTER)
    }

    /// The spell that a wand, a staff or an orb casts by itself.
    pub fn caster_spell(&self) -> Option<SpellId> {
        self.spell_id.filter(|_| self.is_caster())
    }

    pub(crate) fn is_ust(&self) -> bool {
        self.weenie_class_id == Self::UST
    }

    /// What a bow, a crossbow or an atlatl shoots, or what kind of ammunition this is.
    pub fn ammunition(&self) -> Option<AmmoType> {
        self.ammunition_type.filter(|kind| !kind.is_empty())
    }

    /// Whether an ust can turn it into salvage.
    pub fn is_salvageable(&self) -> bool {
        self.material.is_some()
            && self.workmanship.is_some()
            && !self.is_salvage_bag()
            && !self.behavior.contains(ObjectDescriptionFlag::RETAINED)
    }

    pub fn is_salvage_bag(&self) -> bool {
        self.r#type.contains(ItemType::TINKERING_MATERIAL)
    }

    /// How many more units a bag of salvage would hold. It is 0 for anything else.
    pub(crate) fn room_for_salvage(&self) -> u16 {
        let room = self.max_structure.zip(self.structure).map(|(most, units)| most.saturating_sub(units));
        room.filter(|_| self.is_salvage_bag()).unwrap_or(0)
    }

    /// Where it can be worn or wielded. `None` if nowhere, which a server may also say with an empty mask.
    pub fn equip_slots(&self) -> Option<EquipMask> {
        self.valid_slots.filter(|slots| !slots.is_empty())
    }

    /// Whether it is used on something else, as a key or a healing kit is.
    pub fn needs_target(&self) -> bool {
        self.useability.is_some_and(|usable| usable.intersects(Usable::TARGET_MASK))
    }

    /// Whether an interface should leave it out of its lists.
    pub fn is_hidden(&self) -> bool {
        self.behavior.intersects(ObjectDescriptionFlag::UI_HIDDEN | ObjectDescriptionFlag::HIDDEN_ADMIN)
    }

    /// Its colour on a radar. `None` for what a radar does not show.
    pub fn blip(&self) -> Option<RadarColor> {
        let by_kind = [
            (ObjectDescriptionFlag::PLAYER_KILLER, RadarColor::Red),
            (ObjectDescriptionFlag::PK_LITE_STATUS, RadarColor::Pink),
            (ObjectDescriptionFlag::PLAYER, RadarColor::White),
            (ObjectDescriptionFlag::PORTAL, RadarColor::Purple),
            (ObjectDescriptionFlag::LIFE_STONE, RadarColor::Blue),
            (ObjectDescriptionFlag::VENDOR, RadarColor::Yellow),
            (ObjectDescriptionFlag::ATTACKABLE, RadarColor::Gold),
        ];
        let kind = by_kind.into_iter().find(|(kind, _)| self.behavior.contains(*kind));
        let usual = kind.map_or(RadarColor::Yellow, |(_, color)| color);
        let color = self.blip_color.filter(|color| *color != RadarColor::Default).unwrap_or(usual);
        let is_shown = !matches!(self.radar_behavior?, RadarBehavior::Undefined | RadarBehavior::ShowNever);
        (is_shown && !self.is_hidden()).then_some(color)
    }

    /// The kind of slot that it takes in a container.
    pub fn container_type(&self) -> ContainerType {
        match self.r#type.contains(ItemType::CONTAINER) {
            true => ContainerType::Container,
            false if self.behavior.contains(ObjectDescriptionFlag::REQUIRES_PACK_SLOT) => ContainerType::Foci,
            false => ContainerType::NonContainer,
        }
    }

    /// On ACE, only a house's sign can hold items and is of no type.
    #[doc(alias = "slumlord")]
    pub fn is_house_sign(&self) -> bool {
        self.r#type.is_empty() && self.items_capacity.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_name_begins_with_its_material_and_says_it_once() {
        for (name, material, full_name) in [
            ("Long Sword", Some(MaterialType::Sunstone), "Sunstone Long Sword"),
            ("Salvage (100)", Some(MaterialType::BlackOpal), "Black Opal Salvage (100)"),
            ("Ruby", Some(MaterialType::Ruby), "Ruby"),
            ("Studded Leather Coat", Some(MaterialType::Leather), "Leather Studded Coat"),
            ("Apple", Some(MaterialType::Unknown), "Apple"),
            ("Apple", Some(MaterialType::Other(999)), "Apple"),
            ("Apple", None, "Apple"),
        ] {
            let weenie = WeenieDescription { name: name.into(), material, ..Default::default() };
            assert_eq!(weenie.full_name(), full_name);
        }
    }
}
