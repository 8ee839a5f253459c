//! The Region's calendar and sky.

use super::prelude::*;

/// The calendar.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct GameTime {
    pub zero_time_of_year: f64,
    pub zero_year: u32,
    pub day_length: f32,
    pub days_per_year: u32,
    pub year_spec: String,
    pub times_of_day: Vec<TimeOfDay>,
    pub days_of_week: Vec<String>,
    pub seasons: Vec<Season>,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct TimeOfDay {
    pub start: f32,
    pub is_night: bool,
    pub name: String,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct Season {
    pub start: u32,
    pub name: String,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
#[doc(alias = "SkyDesc")]
pub struct Sky {
    pub tick_size: f64,
    pub light_tick_size: f64,
    pub day_groups: Vec<DayGroup>,
}

/// One kind of weather, for a whole day.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct DayGroup {
    pub chance_of_occur: f32,
    pub day_name: String,
    pub sky_objects: Vec<SkyObject>,
    pub sky_time: Vec<SkyKeyframe>,
}

flags! {
    SkyObjectFlags: u32 {
        AFTER_SCENE = 0x1,
        WEATHER = 0x4,
        AT_EYE_LEVEL = 0x8,
    }
}

/// Something that crosses the sky between two times of day.
#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
pub struct SkyObject {
    pub begin_time: f32,
    pub end_time: f32,
    pub begin_angle: f32,
    pub end_angle: f32,
    pub tex_velocity_x: f32,
    pub tex_velocity_y: f32,
    pub default_gfx_object_id: DataId,
    pub default_pes_object_id: Id<PhysicsScript>,
    pub properties: SkyObjectFlags,
}

/// The light and fog at one time of day.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
#[doc(alias = "SkyTimeOfDay")]
pub struct SkyKeyframe {
    /// A share of the day, from midnight.
    pub begin: f32,
    pub dir_bright: f32,
    pub dir_heading: f32,
    pub dir_pitch: f32,
    pub dir_color: Color,
    pub amb_bright: f32,
    pub amb_color: Color,
    pub min_world_fog: f32,
    pub max_world_fog: f32,
    pub world_fog_color: Color,
    pub world_fog: u32,
    pub sky_obj_replace: Vec<SkyOverride>,
}

/// A keyframe's changes to one of the sky's objects. The last three fields are percentages.
#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
#[doc(alias = "SkyObjectReplace")]
pub struct SkyOverride {
    pub object_index: u32,
    pub gfx_obj_id: DataId,
    pub rotate: f32,
    pub transparent: f32,
    pub luminosity: f32,
    pub max_bright: f32,
}
