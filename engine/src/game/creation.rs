//! Making a plain character: the first heritage, looks and town that the dats offer, with even attributes.

use super::{CharacterChoice, Ending, Game, Phase};
use crate::dat::records::CharGen;
use crate::net::messages::{ClientMessage, Creation, NewCharacter, Training};

const SKILLS: u32 = 55;
const NO_HEADGEAR: u32 = u32::MAX;

/// ACE refuses any other word on a skill that retail's table lacks.
fn training(skill: u32) -> Training {
    if matches!(skill, 0..=5 | 8..=13 | 17 | 25 | 26 | 42 | 53) { Training::Unusable } else { Training::Untrained }
}

fn plain_character(table: &CharGen, name: String) -> Option<NewCharacter> {
    let (heritage_group, heritage) = table.heritage_groups.iter().min_by_key(|(number, _)| *number)?;
    let (gender, looks) = heritage.genders.iter().min_by_key(|(number, _)| *number)?;
    let (points, colour) = ((heritage.attribute_credits / 6).clamp(10, 100), *looks.clothing_colors.first()?);
    Some(NewCharacter {
        one: 1,
        heritage_group: *heritage_group,
        gender: gender.cast_unsigned(),
        headgear_style: NO_HEADGEAR,
        shirt_color: colour,
        trousers_color: colour,
        footwear_color: colour,
        strength: points,
        endurance: points,
        coordination: points,
        quickness: points,
        focus: points,
        willpower: points,
        class_id: 1,
        skills: (0..SKILLS).map(training).collect(),
        name,
        start_area: heritage.primary_start_areas.first()?.cast_unsigned(),
        ..NewCharacter::default()
    })
}

impl Game {
    pub(super) fn create_character(&mut self, name: String) {
        let table = self.world.assets().dats().get(CharGen::ID).ok();
        let Some((character, list)) = table.and_then(|it| plain_character(&it, name)).zip(self.characters.as_ref())
        else {
            return self.end(Ending::NoCharGen);
        };
        let result = Box::new(NewCharacter { slot: list.characters.len() as u32, ..character });
        self.send(&ClientMessage::CharacterCreate { account: list.account.clone(), result });
        self.enter_phase(Phase::Creating);
    }

    pub(super) fn finish_creation(&mut self, creation: Creation) {
        match (creation.character, &self.choice) {
            (Some(character), _) => {
                self.enter_phase(Phase::Choosing);
                self.enter_world(character.character_id);
            }
            (None, CharacterChoice::New(name) | CharacterChoice::FirstOrNew(name)) => {
                self.end(Ending::NotCreated { name: name.clone(), verdict: creation.response_type })
            }
            (None, _) => {}
        }
    }
}
