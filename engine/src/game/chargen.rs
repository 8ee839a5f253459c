//! A character in the making, and the rules that it must keep.

use super::GameTables;
use crate::dat::records::{ClothingTable, Gear, Gender, Heritage, Skill};
use crate::net::messages::{NewCharacter, SkillAdvancementClass};
use std::{ops::RangeInclusive, sync::Arc};

/// ACE boots a client that speaks of any other number.
const SKILLS: usize = 55;
const NO_GARMENT: u32 = u32::MAX;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    #[error("a name is up to {} letters, spaces, hyphens and apostrophes", Draft::LONGEST_NAME)]
    Name,
    #[error("each attribute is from 10 to 100, and together they are at most {0}")]
    Attributes(u32),
    #[error("the skills cost {0} more credits than there are")]
    Skills(u32),
}

/// A colour is a place in a list, and a shade goes from 0 to 1.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Tint {
    pub color: usize,
    pub shade: f64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Garment {
    /// Only headgear may be left off.
    pub style: Option<usize>,
    /// Its colour is a place in [`Draft::colors`].
    pub tint: Tint,
}

/// Each number is a place in a list of [`Draft::gender`]'s.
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
    /// A place in the table's starting areas.
    pub town: usize,
}

impl Draft {
    pub const LONGEST_NAME: usize = 32;
    pub const POINTS: RangeInclusive<u32> = 10..=100;

    /// Of the first heritage. `None` if the dats offer none.
    pub fn new(tables: Arc<GameTables>) -> Option<Self> {
        let first = tables.creation()?.heritage_groups.iter().map(|(number, _)| *number).min()?;
        Self::of(tables, first, None)
    }

    fn of(tables: Arc<GameTables>, number: u32, gender: Option<i32>) -> Option<Self> {
        let heritage = tables.creation()?.heritage_groups.get(number)?.clone();
        let gender = heritage.genders.iter().min_by_key(|(it, _)| (Some(*it) != gender, *it))?.clone();
        let mut features = Features { skin_shade: 0.5, ..Features::default() };
        for garment in features.garments[1..].iter_mut() {
            garment.style = Some(0);
        }
        let town = heritage.primary_start_areas.first().map_or(0, |it| *it as usize);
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
        draft.set_profession(0);
        Some(draft)
    }

    pub fn heritage(&self) -> &(u32, Heritage) {
        &self.heritage
    }

    pub fn gender(&self) -> &(i32, Gender) {
        &self.gender
    }

    pub fn profession(&self) -> usize {
        self.profession
    }

    /// All else but the name begins afresh, as each heritage has lists and credits of its own.
    pub fn set_heritage(&mut self, number: u32) {
        if let Some(fresh) = Self::of(self.tables.clone(), number, Some(self.gender.0)) {
            *self = Self { name: std::mem::take(&mut self.name), ..fresh };
        }
    }

    /// The looks begin afresh.
    pub fn set_gender(&mut self, number: i32) {
        if let Some(fresh) = Self::of(self.tables.clone(), self.heritage.0, Some(number)) {
            self.gender = fresh.gender;
            self.features = fresh.features;
        }
    }

    /// Takes its attributes and skills.
    pub fn set_profession(&mut self, place: usize) {
        let it = self.heritage.1.templates.get(place).cloned().unwrap_or_default();
        self.profession = place.min(self.heritage.1.templates.len().saturating_sub(1));
        self.attributes = [it.strength, it.endurance, it.coordination, it.quickness, it.focus, it.willpower]
            .map(|points| points.clamp(10, 100).cast_unsigned());
        self.skills = [SkillAdvancementClass::Inactive; SKILLS];
        for (skill, _) in self.tables.clone().skills().iter() {
            self.set_training(*skill, SkillAdvancementClass::Untrained);
        }
        for skill in &it.normal_skills {
            self.set_training(*skill, SkillAdvancementClass::Trained);
        }
        for skill in &it.primary_skills {
            self.set_training(*skill, SkillAdvancementClass::Specialized);
        }
    }

    /// The towns that the heritage may begin in, as places in the table with their names.
    pub fn towns(&self) -> impl Iterator<Item = (usize, &str)> {
        let places = self.heritage.1.primary_start_areas.iter().chain(&self.heritage.1.secondary_start_areas);
        places.filter_map(|it| {
            Some((*it as usize, self.tables.creation()?.starting_areas.get(*it as usize)?.name.as_str()))
        })
    }

    pub fn points_left(&self) -> i64 {
        i64::from(self.heritage.1.attribute_credits) - self.attributes.iter().copied().map(i64::from).sum::<i64>()
    }

    /// As near to `points` as the rules and the points that are left allow.
    pub fn set_attribute(&mut self, place: usize, points: u32) {
        let most = (self.points_left() + i64::from(self.attributes[place])).clamp(10, 100);
        self.attributes[place] = points.clamp(10, most as u32);
    }

    pub fn training(&self, skill: Skill) -> SkillAdvancementClass {
        self.skills.get(u32::from(skill) as usize).copied().unwrap_or(SkillAdvancementClass::Inactive)
    }

    /// In all, from untrained. A heritage's own figure for specializing is on top of that for training.
    pub fn cost(&self, skill: Skill, training: SkillAdvancementClass) -> i64 {
        let own = self.heritage.1.skills.iter().find(|it| it.id == skill);
        let own = own.map(|it| (it.normal_cost.into(), i64::from(it.normal_cost) + i64::from(it.primary_cost)));
        match (
            own.or_else(|| self.tables.skill(skill).map(|it| (it.trained_cost.into(), it.specialized_cost.into()))),
            training,
        ) {
            (Some((cost, _)), SkillAdvancementClass::Trained)
            | (Some((_, cost)), SkillAdvancementClass::Specialized) => cost,
            _ => 0,
        }
    }

    pub fn credits_left(&self) -> i64 {
        let spent = (0..).map(Skill::from).zip(self.skills).map(|(skill, training)| self.cost(skill, training));
        i64::from(self.heritage.1.skill_credits) - spent.sum::<i64>()
    }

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
        let has = |color: &u32| clothing.as_ref().is_none_or(|it| it.clothing_sub_pal_effects.get(*color).is_some());
        self.gender.1.clothing_colors.iter().copied().filter(has).collect()
    }

    /// The server wants the colour's own number, and not its place in the list.
    pub(super) fn color(&self, garment: usize) -> u32 {
        let colors = self.colors(garment);
        colors.get(self.features.garments[garment].tint.color).or(colors.first()).copied().unwrap_or(0)
    }

    fn check_name(name: &str) -> Result<(), Flaw> {
        let is_fit =
            name.chars().all(|it| it.is_alphabetic() || " '-".contains(it)) && name.chars().any(char::is_alphabetic);
        (is_fit && name.trim().chars().count() <= Self::LONGEST_NAME).then_some(()).ok_or(Flaw::Name)
    }

    pub fn finish(&self) -> Result<NewCharacter, Flaw> {
        Self::check_name(&self.name)?;
        match self.credits_left() {
            _ if self.points_left() < 0 || !self.attributes.iter().all(|it| Self::POINTS.contains(it)) => {
                Err(Flaw::Attributes(self.heritage.1.attribute_credits))
            }
            left @ ..0 => Err(Flaw::Skills(left.unsigned_abs() as u32)),
            _ => Ok(self.message()),
        }
    }

    pub(crate) fn spread_points(&mut self) {
        self.attributes = [(self.heritage.1.attribute_credits / 6).clamp(10, 100); 6];
    }

    /// For a bot, whose name is left for the server to judge.
    pub(super) fn plain(mut self, name: &str) -> NewCharacter {
        self.spread_points();
        Self { name: name.into(), ..self }.message()
    }

    fn message(&self) -> NewCharacter {
        let face = self.features;
        let [strength, endurance, coordination, quickness, focus, willpower] = self.attributes;
        let [headgear, shirt, trousers, footwear] = std::array::from_fn(|place| {
            let Garment { style, tint } = face.garments[place];
            let style = style.map_or(if place == 0 { NO_GARMENT } else { 0 }, |it| it as u32);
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

    /// The other way, for a server. `None` if the table has no such choices.
    #[cfg(feature = "sandbox")]
    pub(crate) fn received(tables: Arc<GameTables>, new: &NewCharacter) -> Option<Self> {
        let mut draft = Self::of(tables, new.heritage_group, Some(new.gender.cast_signed()))?;
        let gender = draft.gender.1.clone();
        let within = |place: u32, count: usize| Some(place as usize).filter(|it| *it < count.max(1));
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
        for (place, (style, color, shade)) in
            garments.into_iter().enumerate().filter(|(place, it)| (*place, it.0) != (0, NO_GARMENT))
        {
            draft.features.garments[place].style = Some(within(style, draft.garment_styles()[place].len())?);
            draft.features.garments[place].tint =
                Tint { color: draft.colors(place).iter().position(|it| *it == color)?, shade };
        }
        draft.attributes = [new.strength, new.endurance, new.coordination, new.quickness, new.focus, new.willpower];
        draft.name = new.name.clone();
        draft.skills = new.skills.as_slice().try_into().ok()?;
        draft.profession = within(new.template_num.cast_unsigned(), draft.heritage.1.templates.len())?;
        draft.town = within(new.start_area, draft.tables.creation()?.starting_areas.len())?;
        let is_known =
            |(skill, training)| training == SkillAdvancementClass::Inactive || draft.tables.skill(skill).is_some();
        ((0..).map(Skill::from).zip(draft.skills).all(is_known) && draft.gender.0 == new.gender.cast_signed())
            .then_some(draft)
    }
}
