//! A character in the making, and the rules that it must keep.

use super::GameTables;
use crate::dat::records::{ClothingTable, Gear, Gender, Heritage, Skill};
use crate::net::messages::{NewCharacter, SkillAdvancementClass};
use std::{ops::RangeInclusive, sync::Arc};

/// ACE boots a client whose new character has any other number of skills.
const SKILLS: usize = 55;
const NO_GARMENT: u32 = u32::MAX;
const MIN_ATTRIBUTE: u32 = 10;
const MAX_ATTRIBUTE: u32 = 100;

// These are indices into `Features::garments`.
pub(super) const HEADGEAR: usize = 0;
pub(super) const SHIRT: usize = 1;
pub(super) const TROUSERS: usize = 2;
pub(super) const FOOTWEAR: usize = 3;

/// A rule of character creation that a [`Draft`] breaks.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    #[error("a name is up to {} letters from A to Z, spaces, hyphens and apostrophes", Draft::LONGEST_NAME)]
    Name,
    #[error("each attribute is from 10 to 100, and together they are at most {0}")]
    Attributes(u32),
    #[error("the skills cost {0} more credits than there are")]
    Skills(u32),
}

/// A colour and its shade. The colour is an index into a list, and a shade goes from 0 to 1.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Tint {
    pub color: usize,
    pub shade: f64,
}

/// The choices for one piece of starting clothing.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Garment {
    /// Only headgear may be left off.
    pub style: Option<usize>,
    /// Its colour is an index into [`Draft::colors`].
    pub tint: Tint,
}

/// The choices of appearance. Each whole number is an index into one of the lists of [`Draft::gender`].
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Features {
    pub skin_shade: f64,
    pub hair_style: usize,
    pub hair: Tint,
    pub eyes: usize,
    pub eye_color: usize,
    pub nose: usize,
    pub mouth: usize,
    /// Headgear, shirt, trousers and footwear.
    pub garments: [Garment; 4],
}

/// The choices that have been made so far for a new character.
#[derive(Clone)]
pub struct Draft {
    pub tables: Arc<GameTables>,
    pub name: String,
    heritage: (u32, Heritage),
    gender: (i32, Gender),
    profession: usize,
    pub features: Features,
    /// In the order of [`super::ATTRIBUTES`].
    pub attributes: [u32; 6],
    skills: [SkillAdvancementClass; SKILLS],
    /// An index into the table's starting areas.
    pub town: usize,
}

impl Draft {
    /// In characters.
    pub const LONGEST_NAME: usize = 32;
    /// What one attribute may be given.
    pub const POINTS: RangeInclusive<u32> = MIN_ATTRIBUTE..=MAX_ATTRIBUTE;

    /// Starts a character of the first heritage. Returns `None` if the dats offer none.
    pub fn new(tables: Arc<GameTables>) -> Option<Self> {
        let first = tables.creation()?.heritage_groups.iter().map(|(number, _)| *number).min()?;
        Self::of(tables, first, None)
    }

    fn of(tables: Arc<GameTables>, number: u32, gender: Option<i32>) -> Option<Self> {
        let heritage = tables.creation()?.heritage_groups.get(number)?.clone();
        let gender = heritage.genders.iter().min_by_key(|(key, _)| (Some(*key) != gender, *key))?.clone();
        let mut features = Features { skin_shade: 0.5, ..Features::default() };
        for garment in &mut features.garments[SHIRT..] {
            garment.style = Some(0);
        }
        let town = heritage.primary_start_areas.first().map_or(0, |area| *area as usize);
        let name = String::new();
        let attributes = [0; 6];
        let skills = [SkillAdvancementClass::Inactive; SKILLS];
        let mut draft = Self {
            tables,
            name,
            heritage: (number, heritage),
            gender,
            profession: 0,
            features,
            attributes,
            skills,
            town,
        };
        // Retail's first profession is a blank one, for those who want to choose everything.
        let is_ready_made = |place: &usize| !draft.heritage.1.templates[*place].primary_skills.is_empty();
        draft.set_profession((0..draft.heritage.1.templates.len()).find(is_ready_made).unwrap_or(0));
        Some(draft)
    }

    /// The chosen heritage, with its number.
    pub fn heritage(&self) -> &(u32, Heritage) {
        &self.heritage
    }

    /// The chosen gender, with its number.
    pub fn gender(&self) -> &(i32, Gender) {
        &self.gender
    }

    /// The index of the chosen template among the heritage's.
    pub fn profession(&self) -> usize {
        self.profession
    }

    /// Resets every choice but the name and the gender, as each heritage has lists and credits of its own.
    pub fn set_heritage(&mut self, number: u32) {
        if let Some(fresh) = Self::of(self.tables.clone(), number, Some(self.gender.0)) {
            *self = Self { name: std::mem::take(&mut self.name), ..fresh };
        }
    }

    /// Resets the appearance too, as each gender has lists of its own.
    pub fn set_gender(&mut self, number: i32) {
        if let Some(fresh) = Self::of(self.tables.clone(), self.heritage.0, Some(number)) {
            self.gender = fresh.gender;
            self.features = fresh.features;
        }
    }

    /// Replaces the attributes and skills with those of the profession's template, and spreads any points that it
    /// leaves.
    pub fn set_profession(&mut self, place: usize) {
        let template = self.heritage.1.templates.get(place).cloned().unwrap_or_default();
        self.profession = place.min(self.heritage.1.templates.len().saturating_sub(1));
        self.attributes = [
            template.strength,
            template.endurance,
            template.coordination,
            template.quickness,
            template.focus,
            template.willpower,
        ]
        .map(|points| points.max(0).cast_unsigned().clamp(MIN_ATTRIBUTE, MAX_ATTRIBUTE));
        self.spread_points();
        self.skills = [SkillAdvancementClass::Inactive; SKILLS];
        for (skill, _) in self.tables.clone().skills() {
            self.set_training(*skill, SkillAdvancementClass::Untrained);
        }
        for skill in &template.normal_skills {
            self.set_training(*skill, SkillAdvancementClass::Trained);
        }
        for skill in &template.primary_skills {
            self.set_training(*skill, SkillAdvancementClass::Specialized);
        }
    }

    /// The towns that the heritage may begin in, as indices into the table with their names.
    pub fn towns(&self) -> impl Iterator<Item = (usize, &str)> {
        let places = self.heritage.1.primary_start_areas.iter().chain(&self.heritage.1.secondary_start_areas);
        places.filter_map(|area| {
            Some((*area as usize, self.tables.creation()?.starting_areas.get(*area as usize)?.name.as_str()))
        })
    }

    /// The attribute points that have not been spent. It is negative if too many have.
    pub fn points_left(&self) -> i64 {
        i64::from(self.heritage.1.attribute_credits) - self.attributes.iter().copied().map(i64::from).sum::<i64>()
    }

    /// Sets an attribute as near to `points` as the rules and the points that are left allow.
    pub fn set_attribute(&mut self, place: usize, points: u32) {
        let affordable = self.points_left() + i64::from(self.attributes[place]);
        let most = affordable.clamp(MIN_ATTRIBUTE.into(), MAX_ATTRIBUTE.into()) as u32;
        self.attributes[place] = points.clamp(MIN_ATTRIBUTE, most);
    }

    /// How far a skill has been trained.
    pub fn training(&self, skill: Skill) -> SkillAdvancementClass {
        self.skills.get(u32::from(skill) as usize).copied().unwrap_or(SkillAdvancementClass::Inactive)
    }

    /// The credits that it costs to raise a skill from untrained to `training`.
    pub fn cost(&self, skill: Skill, training: SkillAdvancementClass) -> i64 {
        let (trained, specialized) = if let Some(costs) = self.heritage.1.skills.iter().find(|costs| costs.id == skill)
        {
            // A heritage's own cost for specializing is on top of that for training.
            let trained = i64::from(costs.normal_cost);
            (trained, trained + i64::from(costs.primary_cost))
        } else if let Some(info) = self.tables.skill(skill) {
            (info.trained_cost.into(), info.specialized_cost.into())
        } else {
            return 0;
        };
        match training {
            SkillAdvancementClass::Trained => trained,
            SkillAdvancementClass::Specialized => specialized,
            _ => 0,
        }
    }

    /// The skill credits that have not been spent. It is negative if too many have.
    pub fn credits_left(&self) -> i64 {
        let spent = (0..).map(Skill::from).zip(self.skills).map(|(skill, training)| self.cost(skill, training));
        i64::from(self.heritage.1.skill_credits) - spent.sum::<i64>()
    }

    /// Whether the credits would do for a skill's training, in place of what it has now.
    pub fn can_afford(&self, skill: Skill, training: SkillAdvancementClass) -> bool {
        self.cost(skill, training) <= self.credits_left() + self.cost(skill, self.training(skill))
    }

    /// A skill that is free is always trained.
    pub fn set_training(&mut self, skill: Skill, training: SkillAdvancementClass) {
        let is_free =
            training == SkillAdvancementClass::Untrained && self.cost(skill, SkillAdvancementClass::Trained) == 0;
        if let Some(slot) =
            self.skills.get_mut(u32::from(skill) as usize).filter(|_| self.tables.skill(skill).is_some())
        {
            *slot = if is_free { SkillAdvancementClass::Trained } else { training };
        }
    }

    /// The styles of each garment.
    pub fn garment_styles(&self) -> [&[Gear]; 4] {
        let gender = &self.gender.1;
        [&gender.headgears, &gender.shirts, &gender.pants, &gender.footwear]
    }

    pub(super) fn clothing(&self, garment: usize) -> Option<ClothingTable> {
        self.tables
            .assets
            .read(self.garment_styles()[garment].get(self.features.garments[garment].style?)?.clothing_table)
    }

    /// The numbers of the colours that a garment comes in.
    pub fn colors(&self, garment: usize) -> Vec<u32> {
        let clothing = self.clothing(garment);
        let has =
            |color: &u32| clothing.as_ref().is_none_or(|table| table.clothing_sub_pal_effects.get(*color).is_some());
        self.gender.1.clothing_colors.iter().copied().filter(has).collect()
    }

    /// The server wants the colour's own number, and not its place in the list.
    pub(super) fn color(&self, garment: usize) -> u32 {
        let colors = self.colors(garment);
        colors.get(self.features.garments[garment].tint.color).or(colors.first()).copied().unwrap_or(0)
    }

    fn check_name(name: &str) -> Result<(), Flaw> {
        let is_allowed = |letter: char| letter.is_ascii_alphabetic() || " '-".contains(letter);
        let is_well_formed = name.chars().all(is_allowed) && name.contains(|letter: char| letter.is_ascii_alphabetic());
        let is_short_enough = name.trim().chars().count() <= Self::LONGEST_NAME;
        if is_well_formed && is_short_enough { Ok(()) } else { Err(Flaw::Name) }
    }

    /// Checks the rules, and gives the message that asks a server to create the character.
    pub fn finish(&self) -> Result<NewCharacter, Flaw> {
        Self::check_name(&self.name)?;
        if self.points_left() < 0 || !self.attributes.iter().all(|points| Self::POINTS.contains(points)) {
            return Err(Flaw::Attributes(self.heritage.1.attribute_credits));
        }
        let credits_left = self.credits_left();
        if credits_left < 0 {
            return Err(Flaw::Skills(credits_left.unsigned_abs() as u32));
        }
        Ok(self.message())
    }

    /// Gives the points that are left to the lowest attributes. A server keeps none for later.
    pub fn spread_points(&mut self) {
        while self.points_left() > 0
            && let Some(lowest) = self.attributes.iter_mut().min().filter(|lowest| **lowest < MAX_ATTRIBUTE)
        {
            *lowest += 1;
        }
    }

    /// Takes the first profession's skills, and even attributes.
    pub(crate) fn make_plain(&mut self) {
        self.set_profession(0);
        self.attributes = [MIN_ATTRIBUTE; 6];
        self.spread_points();
    }

    /// Makes a character for a bot, with even attributes. The name is left for the server to judge.
    pub(super) fn plain(mut self, name: &str) -> NewCharacter {
        self.make_plain();
        Self { name: name.into(), ..self }.message()
    }

    fn message(&self) -> NewCharacter {
        let face = self.features;
        let [strength, endurance, coordination, quickness, focus, willpower] = self.attributes;
        let [headgear, shirt, trousers, footwear] = std::array::from_fn(|place| {
            let Garment { style, tint } = face.garments[place];
            let style = style.map_or(if place == HEADGEAR { NO_GARMENT } else { 0 }, |style| style as u32);
            (style, if style == NO_GARMENT { 0 } else { self.color(place) }, tint.shade.clamp(0.0, 1.0))
        });
        NewCharacter {
            one: 1,
            heritage_group: self.heritage.0,
            gender: self.gender.0.cast_unsigned(),
            eyes_strip: face.eyes as u32,
            nose_strip: face.nose as u32,
            mouth_strip: face.mouth as u32,
            hair_color: face.hair.color as u32,
            eye_color: face.eye_color as u32,
            hair_style: face.hair_style as u32,
            headgear_style: headgear.0,
            headgear_color: headgear.1,
            shirt_style: shirt.0,
            shirt_color: shirt.1,
            trousers_style: trousers.0,
            trousers_color: trousers.1,
            footwear_style: footwear.0,
            footwear_color: footwear.1,
            skin_shade: face.skin_shade.clamp(0.0, 1.0),
            hair_shade: face.hair.shade.clamp(0.0, 1.0),
            headgear_shade: headgear.2,
            shirt_shade: shirt.2,
            trousers_shade: trousers.2,
            footwear_shade: footwear.2,
            template_num: self.profession as i32,
            strength,
            endurance,
            coordination,
            quickness,
            focus,
            willpower,
            class_id: 1,
            skills: self.skills.into(),
            name: self.name.split_whitespace().collect::<Vec<_>>().join(" "),
            start_area: self.town as u32,
            ..NewCharacter::default()
        }
    }

    /// Turns a client's message back into a draft, for a server. Returns `None` if the table has no such choices.
    #[cfg(feature = "sandbox")]
    pub(crate) fn received(tables: Arc<GameTables>, new: &NewCharacter) -> Option<Self> {
        let mut draft = Self::of(tables, new.heritage_group, Some(new.gender.cast_signed()))?;
        let gender = draft.gender.1.clone();
        let within = |place: u32, count: usize| Some(place as usize).filter(|place| *place < count.max(1));
        draft.features = Features {
            skin_shade: new.skin_shade,
            hair_style: within(new.hair_style, gender.hair_styles.len())?,
            hair: Tint { color: within(new.hair_color, gender.hair_colors.len())?, shade: new.hair_shade },
            eyes: within(new.eyes_strip, gender.eye_strips.len())?,
            eye_color: within(new.eye_color, gender.eye_colors.len())?,
            nose: within(new.nose_strip, gender.nose_strips.len())?,
            mouth: within(new.mouth_strip, gender.mouth_strips.len())?,
            garments: Default::default(),
        };
        let garments = [
            (new.headgear_style, new.headgear_color, new.headgear_shade),
            (new.shirt_style, new.shirt_color, new.shirt_shade),
            (new.trousers_style, new.trousers_color, new.trousers_shade),
            (new.footwear_style, new.footwear_color, new.footwear_shade),
        ];
        for (place, (style, color, shade)) in garments.into_iter().enumerate() {
            if place == HEADGEAR && style == NO_GARMENT {
                continue;
            }
            draft.features.garments[place].style = Some(within(style, draft.garment_styles()[place].len())?);
            draft.features.garments[place].tint =
                Tint { color: draft.colors(place).iter().position(|offered| *offered == color)?, shade };
        }
        draft.attributes = [new.strength, new.endurance, new.coordination, new.quickness, new.focus, new.willpower];
        draft.name = new.name.clone();
        draft.skills = new.skills.as_slice().try_into().ok()?;
        draft.profession = within(new.template_num.cast_unsigned(), draft.heritage.1.templates.len())?;
        draft.town = within(new.start_area, draft.tables.creation()?.starting_areas.len())?;
        let is_known =
            |(skill, training)| training == SkillAdvancementClass::Inactive || draft.tables.skill(skill).is_some();
        let are_skills_known = (0..).map(Skill::from).zip(draft.skills).all(is_known);
        let is_gender_known = draft.gender.0 == new.gender.cast_signed();
        (are_skills_known && is_gender_known).then_some(draft)
    }
}
