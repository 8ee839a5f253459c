//! The choices that a new character is made from.

use super::prelude::*;

/// The heritages and starting areas that a new character may have.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct CharGen {
    pub id: DataId,
    pub data_id: DataId,
    #[wire(with = List(COMPRESSED, Plain))]
    pub starting_areas: Vec<StartingArea>,
    #[wire(with = Indexed(Plain))]
    pub heritage_groups: Table<u32, Heritage>,
}

impl CharGen {
    pub const ID: Id<Self> = Id::new(0x0E00_0002);
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct StartingArea {
    #[wire(with = Narrow)]
    pub name: String,
    #[wire(with = List(COMPRESSED, Plain))]
    pub locations: Vec<Position>,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
#[doc(alias = "HeritageGroupCG")]
pub struct Heritage {
    #[wire(with = Narrow)]
    pub name: String,
    pub icon_id: Id<RenderSurface>,
    pub setup_id: Id<Setup>,
    pub environment_setup_id: Id<Setup>,
    pub attribute_credits: u32,
    pub skill_credits: u32,
    #[wire(with = List(COMPRESSED, Plain))]
    pub primary_start_areas: Vec<i32>,
    #[wire(with = List(COMPRESSED, Plain))]
    pub secondary_start_areas: Vec<i32>,
    #[wire(with = List(COMPRESSED, Plain))]
    pub skills: Vec<SkillCost>,
    #[wire(with = List(COMPRESSED, Plain))]
    pub templates: Vec<Profession>,
    #[wire(with = Indexed(Plain))]
    pub genders: Table<i32, Gender>,
}

/// A heritage's own price for a skill, to train it and to specialise it.
#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
pub struct SkillCost {
    pub id: Skill,
    pub normal_cost: i32,
    pub primary_cost: i32,
}

/// A ready-made choice of attributes and skills.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
#[doc(alias = "TemplateCG")]
pub struct Profession {
    #[wire(with = Narrow)]
    pub name: String,
    pub icon_id: Id<RenderSurface>,
    pub title: u32,
    pub strength: i32,
    pub endurance: i32,
    pub coordination: i32,
    pub quickness: i32,
    pub focus: i32,
    pub willpower: i32,
    #[wire(with = List(COMPRESSED, Plain))]
    pub normal_skills: Vec<Skill>,
    #[wire(with = List(COMPRESSED, Plain))]
    pub primary_skills: Vec<Skill>,
}

/// The body of one sex of a heritage, and the looks that it may choose from.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
#[doc(alias = "SexCG")]
pub struct Gender {
    #[wire(with = Narrow)]
    pub name: String,
    pub scale: u32,
    pub setup_id: Id<Setup>,
    pub sound_table: Id<SoundTable>,
    pub icon_id: Id<RenderSurface>,
    pub base_palette: Id<Palette>,
    pub skin_pal_set: Id<PalSet>,
    pub physics_table: Id<PhysicsScriptTable>,
    pub motion_table: Id<MotionTable>,
    #[wire(pad)]
    pub combat_table: Id<CombatTable>,
    pub base_obj_desc: ObjDesc,
    #[wire(with = List(COMPRESSED, Plain))]
    pub hair_colors: Vec<Id<PalSet>>,
    #[wire(with = List(COMPRESSED, Plain))]
    pub hair_styles: Vec<HairStyle>,
    #[wire(with = List(COMPRESSED, Plain))]
    pub eye_colors: Vec<Id<Palette>>,
    #[wire(with = List(COMPRESSED, Plain))]
    pub eye_strips: Vec<EyeStrip>,
    #[wire(with = List(COMPRESSED, Plain))]
    pub nose_strips: Vec<FaceStrip>,
    #[wire(with = List(COMPRESSED, Plain))]
    pub mouth_strips: Vec<FaceStrip>,
    #[wire(with = List(COMPRESSED, Plain))]
    pub headgears: Vec<Gear>,
    #[wire(with = List(COMPRESSED, Plain))]
    pub shirts: Vec<Gear>,
    #[wire(with = List(COMPRESSED, Plain))]
    pub pants: Vec<Gear>,
    #[wire(with = List(COMPRESSED, Plain))]
    pub footwear: Vec<Gear>,
    #[wire(with = List(COMPRESSED, Plain))]
    pub clothing_colors: Vec<u32>,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct HairStyle {
    pub icon_id: Id<RenderSurface>,
    #[wire(with = Byte)]
    pub bald: bool,
    #[wire(pad)]
    pub alternate_setup: Id<Setup>,
    pub obj_desc: ObjDesc,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct EyeStrip {
    pub icon_id: Id<RenderSurface>,
    #[wire(pad)]
    pub bald_icon_id: Id<RenderSurface>,
    pub obj_desc: ObjDesc,
    pub bald_obj_desc: ObjDesc,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct FaceStrip {
    #[wire(pad)]
    pub icon_id: Id<RenderSurface>,
    pub obj_desc: ObjDesc,
}

/// A starting garment.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
#[doc(alias = "GearCG")]
pub struct Gear {
    #[wire(with = Narrow)]
    pub name: String,
    pub clothing_table: Id<ClothingTable>,
    pub weenie_default: u32,
}
