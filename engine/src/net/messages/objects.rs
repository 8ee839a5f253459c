//! Everything that a server says of an object when it creates it.

use super::prelude::*;

#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct ObjectDescription {
    pub object_id: Guid,
    #[wire(with = AsAceWrites)]
    pub object_description: ObjDesc,
    pub physics_description: PhysicsDescription,
    #[wire(with = AsAceWrites)]
    pub weenie_description: WeenieDescription,
}

flags! {
    PhysicsState: u32 {
        STATIC = 0x1,
        ETHEREAL = 0x4,
        REPORT_COLLISIONS = 0x8,
        IGNORE_COLLISIONS = 0x10,
        NO_DRAW = 0x20,
        MISSILE = 0x40,
        PUSHABLE = 0x80,
        ALIGN_PATH = 0x100,
        PATH_CLIPPED = 0x200,
        GRAVITY = 0x400,
        LIGHTING_ON = 0x800,
        PARTICLE_EMITTER = 0x1000,
        HIDDEN = 0x4000,
        SCRIPTED_COLLISION = 0x8000,
        HAS_PHYSICS_BSP = 0x10000,
        INELASTIC = 0x20000,
        HAS_DEFAULT_ANIMATION = 0x40000,
        HAS_DEFAULT_SCRIPT = 0x80000,
        CLOAKED = 0x100000,
        REPORT_AS_ENVIRONMENT = 0x200000,
        EDGE_SLIDE = 0x400000,
        SLEDDING = 0x800000,
        FROZEN = 0x1000000,
    }
}

/// The holder of an item, or an item of a holder, and where it hangs.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct Holding {
    pub object_id: Guid,
    pub location: ParentLocation,
}

/// A motion, behind its length in bytes. With none, the flag that follows it is absent too.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct InitialMovement {
    #[wire(with = Measured)]
    pub movement: Option<Movement>,
    #[wire(when = movement.is_some())]
    pub autonomous: Option<bool>,
}

#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct PhysicsDescription {
    #[wire(before(flags: u32 = 0))]
    pub state: PhysicsState,
    #[wire(flag(flags, 0x10000))]
    pub movement: Option<InitialMovement>,
    #[wire(flag(flags, 0x20000))]
    pub placement: Option<Placement>,
    #[wire(flag(flags, 0x8000))]
    pub position: Option<Position>,
    #[wire(flag(flags, 0x2))]
    pub motion_id: Option<Id<MotionTable>>,
    #[wire(flag(flags, 0x800))]
    pub sound_id: Option<Id<SoundTable>>,
    #[wire(flag(flags, 0x1000))]
    pub physics_script_id: Option<Id<PhysicsScriptTable>>,
    #[wire(flag(flags, 0x1))]
    pub setup_id: Option<DataId>,
    #[wire(flag(flags, 0x20))]
    pub parent: Option<Holding>,
    #[wire(flag(flags, 0x40))]
    pub children: Option<Vec<Holding>>,
    #[wire(flag(flags, 0x80))]
    pub scale: Option<f32>,
    #[wire(flag(flags, 0x100))]
    pub friction: Option<f32>,
    #[wire(flag(flags, 0x200))]
    pub elasticity: Option<f32>,
    #[wire(flag(flags, 0x40000))]
    pub translucency: Option<f32>,
    #[wire(flag(flags, 0x4))]
    pub velocity: Option<Vec3>,
    #[wire(flag(flags, 0x8))]
    pub acceleration: Option<Vec3>,
    #[wire(flag(flags, 0x10))]
    pub omega: Option<Vec3>,
    #[wire(flag(flags, 0x2000))]
    pub default_script: Option<ScriptType>,
    #[wire(flag(flags, 0x4000))]
    pub default_script_intensity: Option<f32>,
    pub stamps: Stamps,
}

flags! {
    Behavior: u32 {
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
    EquipSlots: u32 {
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
    pub behavior: Behavior,
    #[wire(flag(behavior, Behavior::HAS_SECOND_HEADER))]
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
    pub valid_slots: Option<EquipSlots>,
    #[wire(flag(header, 0x20000))]
    pub slot: Option<EquipSlots>,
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
