//! Making a character.

use super::prelude::*;

/// Strips and styles are places in the lists of the dats' `CharGen`.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct NewCharacter {
    pub one: u32,
    pub heritage_group: u32,
    pub gender: u32,
    pub eyes_strip: u32,
    pub nose_strip: u32,
    pub mouth_strip: u32,
    pub hair_color: u32,
    pub eye_color: u32,
    pub hair_style: u32,
    pub headgear_style: u32,
    pub headgear_color: u32,
    pub shirt_style: u32,
    pub shirt_color: u32,
    pub trousers_style: u32,
    pub trousers_color: u32,
    pub footwear_style: u32,
    pub footwear_color: u32,
    pub skin_shade: f64,
    pub hair_shade: f64,
    pub headgear_shade: f64,
    pub shirt_shade: f64,
    pub trousers_shade: f64,
    pub footwear_shade: f64,
    pub template_num: i32,
    pub strength: u32,
    pub endurance: u32,
    pub coordination: u32,
    pub quickness: u32,
    pub focus: u32,
    pub willpower: u32,
    pub slot: u32,
    pub class_id: u32,
    /// ACE boots a client that does not send exactly 55.
    pub skills: Vec<SkillAdvancementClass>,
    pub name: String,
    pub start_area: u32,
    pub is_admin: bool,
    pub is_envoy: bool,
    /// A sum of the choices, which ACE does not read.
    #[wire(with = IfAny)]
    pub validation: Option<u32>,
}

open_enum! {
    /// Whether a new character was accepted.
    CharacterGenerationVerificationResponse: u32 {
        Undef = 0,
        Ok = 1,
        Pending = 2,
        NameInUse = 3,
        NameBanned = 4,
        Corrupt = 5,
        DatabaseDown = 6,
        AdminPrivilegeDenied = 7,
        Count = 8,
    }
}

/// Also the answer to restoring a character.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Creation {
    pub response_type: CharacterGenerationVerificationResponse,
    #[wire(when = *response_type == CharacterGenerationVerificationResponse::Ok)]
    pub character: Option<Character>,
}

/// A request to bring back a character that waits to be deleted.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Restoration {
    pub object_id: Guid,
    /// ACE reads neither name.
    #[wire(with = IfAny)]
    pub restored_char_name: Option<String>,
    #[wire(with = IfAny)]
    pub account_to_restore_to: Option<String>,
}
