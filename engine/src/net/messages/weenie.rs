//! What an object is in the game's terms: its name, uses, value and owner.

use super::prelude::*;

flags! {
    ObjectDescriptionFlag: u32 {
        OPENABLE = 0x1,
        INSCRIBABLE = 0x2,
        STUCK = 0x4,
        PLAYER = 0x8,
        ATTACKABLE = 0x10,
        PLAYER_KILLER = 0x20,
        HIDDEN_ADMIN = 0x40,
        UI_HIDDEN = 0x80,
        BOOK = 0x100,
        VENDOR = 0x200,
        PK_SWITCH = 0x400,
        NPK_SWITCH = 0x800,
        DOOR = 0x1000,
        CORPSE = 0x2000,
        LIFESTONE = 0x4000,
        FOOD = 0x8000,
        HEALER = 0x10000,
        LOCKPICK = 0x20000,
        PORTAL = 0x40000,
        ADMIN = 0x100000,
        FREE_PK = 0x200000,
        IMMUNE_TO_CELL_RESTRICTIONS = 0x400000,
        REQUIRES_PACK_SLOT = 0x800000,
        RETAINED = 0x1000000,
        PK_LITE = 0x2000000,
        HAS_SECOND_HEADER = 0x4000000,
        BINDSTONE = 0x8000000,
        VOLATILE_RARE = 0x10000000,
        WIELD_ON_USE = 0x20000000,
        WIELD_LEFT = 0x40000000,
    }
}

flags! {
    EquipMask: u32 {
        HEAD = 0x1,
        CHEST_WEAR = 0x2,
        ABDOMEN_WEAR = 0x4,
        UPPER_ARM_WEAR = 0x8,
        LOWER_ARM_WEAR = 0x10,
        HANDS = 0x20,
        UPPER_LEG_WEAR = 0x40,
        LOWER_LEG_WEAR = 0x80,
        FEET = 0x100,
        CHEST_ARMOR = 0x200,
        ABDOMEN_ARMOR = 0x400,
        UPPER_ARM_ARMOR = 0x800,
        LOWER_ARM_ARMOR = 0x1000,
        UPPER_LEG_ARMOR = 0x2000,
        LOWER_LEG_ARMOR = 0x4000,
        NECK = 0x8000,
        LEFT_WRIST = 0x10000,
        RIGHT_WRIST = 0x20000,
        LEFT_FINGER = 0x40000,
        RIGHT_FINGER = 0x80000,
        MELEE_WEAPON = 0x100000,
        SHIELD = 0x200000,
        MISSILE_WEAPON = 0x400000,
        AMMUNITION = 0x800000,
        HELD = 0x1000000,
        TWO_HANDED = 0x2000000,
        TRINKET = 0x4000000,
        CLOAK = 0x8000000,
        SIGIL_ONE = 0x10000000,
        SIGIL_TWO = 0x20000000,
        SIGIL_THREE = 0x40000000,
    }
}

impl EquipMask {
    /// Only one of these can be used at a time.
    pub const MAIN_HAND: Self =
        Self::MELEE_WEAPON.union(Self::MISSILE_WEAPON).union(Self::HELD).union(Self::TWO_HANDED);
    /// Those of clothing and armour.
    pub(crate) const GARMENTS: Self = Self::from_bits_retain(Self::NECK.bits() - 1);
}

open_enum! {
    BlipColor: u8 {
        Usual = 0,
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
    pub weenie_class_id: u32,
    #[wire(with = Packed(0x0600_0000))]
    pub icon: Id<RenderSurface>,
    pub r#type: ItemType,
    #[wire(pad)]
    pub behavior: ObjectDescriptionFlag,
    #[wire(flag(behavior, ObjectDescriptionFlag::HAS_SECOND_HEADER))]
    pub header2: Option<u32>,
    #[wire(flag(header, 0x1))]
    pub plural_name: Option<String>,
    #[wire(flag(header, 0x2))]
    pub items_capacity: Option<u8>,
    #[wire(flag(header, 0x4))]
    pub container_capacity: Option<u8>,
    #[wire(flag(header, 0x100))]
    pub ammunition_type: Option<u16>,
    #[wire(flag(header, 0x8))]
    pub value: Option<u32>,
    #[wire(flag(header, 0x10))]
    pub useability: Option<u32>,
    #[wire(flag(header, 0x20))]
    pub use_radius: Option<f32>,
    #[wire(flag(header, 0x80000))]
    pub target_type: Option<ItemType>,
    #[wire(flag(header, 0x80))]
    pub effects: Option<u32>,
    #[wire(flag(header, 0x200))]
    pub combat_use: Option<u8>,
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
    pub priority: Option<u32>,
    #[wire(flag(header, 0x100000))]
    pub blip_color: Option<u8>,
    #[wire(flag(header, 0x800000))]
    pub radar_behavior: Option<u8>,
    #[wire(flag(header, 0x8000000))]
    pub physics_script: Option<u16>,
    #[wire(flag(header, 0x1000000))]
    pub workmanship: Option<f32>,
    #[wire(flag(header, 0x200000))]
    pub burden: Option<u16>,
    #[wire(flag(header, 0x400000))]
    pub spell_id: Option<u16>,
    #[wire(flag(header, 0x2000000))]
    pub owner_id: Option<Guid>,
    #[wire(flag(header, 0x4000000))]
    pub restrictions: Option<Restrictions>,
    #[wire(flag(header, 0x20000000))]
    pub hook_item_types: Option<u32>,
    #[wire(flag(header, 0x40))]
    pub monarch_id: Option<Guid>,
    #[wire(flag(header, 0x10000000))]
    pub hook_type: Option<u16>,
    #[wire(flag(header, 0x40000000), with = Packed(0x0600_0000))]
    pub icon_overlay: Option<Id<RenderSurface>>,
    #[wire(when = announces(header2, 0x1), with = Packed(0x0600_0000))]
    pub icon_underlay: Option<Id<RenderSurface>>,
    #[wire(flag(header, 0x80000000))]
    pub material: Option<u32>,
    #[wire(when = announces(header2, 0x2))]
    pub cooldown_id: Option<u32>,
    #[wire(when = announces(header2, 0x4))]
    pub cooldown_duration: Option<f64>,
    #[wire(when = announces(header2, 0x8), pad)]
    pub pet_owner_id: Option<Guid>,
}

fn announces(header: &Option<u32>, bit: u32) -> bool {
    header.is_some_and(|header| header & bit != 0)
}

impl WeenieDescription {
    /// The only class of tool that ACE salvages with.
    pub(crate) const UST: u32 = 20646;

    pub fn count(&self) -> u16 {
        self.stack_size.unwrap_or(1)
    }

    pub(crate) fn is_ust(&self) -> bool {
        self.weenie_class_id == Self::UST
    }

    pub fn is_salvageable(&self) -> bool {
        let is_bag = self.r#type.contains(ItemType::TINKERING_MATERIAL);
        self.material.is_some()
            && self.workmanship.is_some()
            && !is_bag
            && !self.behavior.contains(ObjectDescriptionFlag::RETAINED)
    }

    /// The high half of `useability` says where a target may be.
    pub fn needs_target(&self) -> bool {
        self.useability.is_some_and(|it| it >> 16 != 0)
    }

    pub fn is_hidden(&self) -> bool {
        self.behavior.intersects(ObjectDescriptionFlag::UI_HIDDEN | ObjectDescriptionFlag::HIDDEN_ADMIN)
    }

    /// `None` for what a radar does not show, which is all with a `radar_behavior` under 2.
    pub fn blip(&self) -> Option<BlipColor> {
        let by_kind = [
            (ObjectDescriptionFlag::PLAYER_KILLER, BlipColor::Red),
            (ObjectDescriptionFlag::PK_LITE, BlipColor::Pink),
            (ObjectDescriptionFlag::PLAYER, BlipColor::White),
            (ObjectDescriptionFlag::PORTAL, BlipColor::Purple),
            (ObjectDescriptionFlag::LIFESTONE, BlipColor::Blue),
            (ObjectDescriptionFlag::VENDOR, BlipColor::Yellow),
            (ObjectDescriptionFlag::ATTACKABLE, BlipColor::Gold),
        ];
        let usual =
            by_kind.into_iter().find(|(kind, _)| self.behavior.contains(*kind)).map_or(BlipColor::Yellow, |it| it.1);
        let color = self.blip_color.filter(|it| *it != 0).map_or(usual, BlipColor::from);
        (self.radar_behavior > Some(1) && !self.is_hidden()).then_some(color)
    }

    /// The kind of slot that it takes in a container.
    pub fn container_type(&self) -> ContainerType {
        match self.r#type.contains(ItemType::CONTAINER) {
            true => ContainerType::Pack,
            false if self.behavior.contains(ObjectDescriptionFlag::REQUIRES_PACK_SLOT) => ContainerType::Focus,
            false => ContainerType::Item,
        }
    }

    /// Takes in a change to a property that it repeats.
    pub(crate) fn reflect(&mut self, change: &PropertyChange) {
        match *change {
            PropertyChange::Int(key, number) => match key {
                PropertyInt::StackSize => self.stack_size = number.try_into().ok(),
                PropertyInt::Value => self.value = number.try_into().ok(),
                PropertyInt::Structure => self.structure = number.try_into().ok(),
                PropertyInt::MaxStructure => self.max_structure = number.try_into().ok(),
                PropertyInt::UiEffects => self.effects = Some(number.cast_unsigned()),
                PropertyInt::PlayerKillerStatus => {
                    let kinds = [
                        (0x4, ObjectDescriptionFlag::PLAYER_KILLER),
                        (0x20, ObjectDescriptionFlag::FREE_PK),
                        (0x40, ObjectDescriptionFlag::PK_LITE),
                    ];
                    kinds.into_iter().for_each(|(status, kind)| self.behavior.set(kind, number == status));
                }
                _ => {}
            },
            PropertyChange::String(PropertyString::Name, ref name) => self.name.clone_from(name),
            PropertyChange::Data(PropertyDataId::Icon, icon) => self.icon = icon.typed(),
            PropertyChange::Data(PropertyDataId::IconOverlay, icon) => self.icon_overlay = icon.typed().non_zero(),
            PropertyChange::Instance(PropertyInstanceId::Monarch, monarch) => self.monarch_id = Some(monarch),
            _ => {}
        }
    }
}
