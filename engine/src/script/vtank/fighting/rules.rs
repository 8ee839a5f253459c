//! Finds the monster rule that fits a monster.

use crate::dat::records::ItemType;
use crate::game::{Command, GameState};
use crate::net::messages::{CreatureType, PropertyInt, WeenieClassId};
use crate::profile::expression::{Expression, Value};
use crate::profile::settings::{MacroSettings, MonsterRule, SettingValue};
use crate::script::vtank::Macro;
use crate::script::vtank::queries::living_monsters;
use crate::script::vtank::work::Work;
use crate::space::Guid;
use crate::wire::camel_case_words;
use crate::world::WorldObject;
use rustc_hash::FxHashMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

/// A fight does not wait longer than this to learn what a monster is.
const APPRAISAL_TIMEOUT: Duration = Duration::from_secs(1);
/// More than the game has kinds of monster. Beyond it, all is learnt afresh.
const MOST_CREATURES: usize = 10_000;

/// What an appraisal has told of all monsters of one class.
#[derive(Clone, Copy, Default)]
pub(super) struct Creature {
    pub species: Option<CreatureType>,
    max_health: u32,
}

pub(super) type Creatures = FxHashMap<WeenieClassId, Creature>;

/// The rules of some settings, each with its expression if it is one.
#[derive(Default)]
pub(super) struct RuleCache {
    made_from: Option<Arc<MacroSettings>>,
    rules: Vec<(Rc<MonsterRule>, Option<Expression>)>,
    default: Rc<MonsterRule>,
}

impl RuleCache {
    fn follow(&mut self, settings: &Arc<MacroSettings>) {
        let earlier = self.made_from.replace(settings.clone());
        let monsters = &settings.tables.monsters;
        if earlier.is_some_and(|earlier| Arc::ptr_eq(&earlier, settings) || earlier.tables.monsters == *monsters) {
            return;
        }
        self.default = Rc::new(monsters.iter().find(|rule| rule.is_default()).cloned().unwrap_or_default());
        let others = monsters.iter().filter(|rule| !rule.is_default());
        self.rules = others.map(|rule| (Rc::new(rule.clone()), Expression::parse(&rule.monster).ok())).collect();
    }
}

fn has_shield(state: GameState<'_>, monster: Guid) -> bool {
    let mut held = state.objects.inventory().wielded(monster).filter_map(|(item, _)| state.weenie(item));
    held.any(|item| item.r#type.contains(ItemType::ARMOR))
}

impl Macro {
    /// `None` until a monster of its class has been appraised.
    pub(super) fn creature(&self, monster: &WorldObject) -> Option<Creature> {
        self.fights().creatures.borrow().get(&monster.weenie.weenie_class_id).copied()
    }

    /// The first rule that is the monster's name, or an expression that is true or gives that name.
    pub(super) fn rule_for(&self, state: GameState<'_>, monster: &WorldObject, distance: f32) -> Rc<MonsterRule> {
        let settings = self.settings();
        let mut cache = self.fights().rules.borrow_mut();
        cache.follow(&settings);
        let variable = |word: &str| {
            let creature = || self.creature(monster).unwrap_or_default();
            let truth = |is_so| if is_so { Value::TRUE } else { Value::FALSE };
            Some(match word {
                "true" => Value::TRUE,
                "false" => Value::FALSE,
                "name" => Value::Text(monster.name().into()),
                "typeid" => Value::Number(monster.weenie.weenie_class_id.0.into()),
                "species" => Value::Text(creature().species.map(species_name).unwrap_or_default().into()),
                "maxhp" => Value::Number(creature().max_health.into()),
                "range" => Value::Number(distance.into()),
                "hasshield" => truth(has_shield(state, monster.guid)),
                "metastate" => self.meta_state().into(),
                _ => match settings.get(word.strip_prefix("setting_")?).ok()? {
                    SettingValue::Text(text) => Value::Text(text.into()),
                    number => Value::Number(number.to_number()?),
                },
            })
        };
        let is_its_name = |text: &str| text.trim().eq_ignore_ascii_case(monster.name());
        let fits = |expression: &Expression| match expression.evaluate_with(variable) {
            Ok(Value::Text(text)) => is_its_name(&text),
            Ok(value) => value.is_true(),
            Err(_) => false,
        };
        let found =
            cache.rules.iter().find(|(rule, test)| is_its_name(&rule.monster) || test.as_ref().is_some_and(fits));
        found.map_or(&cache.default, |(rule, _)| rule).clone()
    }

    /// Where there are rules to choose among, every monster in reach has to be known before any is chosen.
    pub(super) fn strangers_appraisal_work(&self) -> Option<Work> {
        let settings =
            Some(self.settings()).filter(|settings| !settings.tables.monsters.iter().all(MonsterRule::is_default))?;
        let reach = settings.attack_distance.metres().max(settings.approach_distance.metres());
        let stranger = self.bot().read(|state| {
            let is_stranger = |monster: &&WorldObject| {
                self.creature(monster).is_none() && state.distance_to(monster).is_some_and(|metres| metres <= reach)
            };
            living_monsters(state).find(is_stranger).map(|monster| monster.guid)
        })?;
        self.creature_appraisal_work(stranger)
    }

    /// Only an appraisal tells a monster's species and health, which rules and the choice of element go by.
    pub(super) fn creature_appraisal_work(&self, monster: Guid) -> Option<Work> {
        let class = self.bot().read(|state| {
            let unknown = state.object(monster).filter(|monster| self.creature(monster).is_none())?;
            Some(unknown.weenie.weenie_class_id)
        })?;
        let doing = format!("Appraising {}", self.name_of(monster));
        Some(self.work(doing, "its kind is new", async move |this| {
            // The fight goes on without an answer.
            let _ = this.bot().within(APPRAISAL_TIMEOUT, this.bot().run(Command::Appraise(monster))).await;
            if let Ok(creature) = this.bot().inspect(monster, Creature::of) {
                let mut creatures = this.fights().creatures.borrow_mut();
                if creatures.len() >= MOST_CREATURES {
                    creatures.clear();
                }
                creatures.insert(class, creature);
            }
            Ok(())
        }))
    }
}

impl Creature {
    fn of(monster: &WorldObject) -> Self {
        let profile = monster.appraisal().and_then(|appraisal| appraisal.creature_profile.as_ref());
        Self {
            species: monster.int(PropertyInt::CreatureType).map(|number| number.cast_unsigned().into()),
            max_health: profile.map_or(0, |profile| profile.health_max),
        }
    }
}

fn species_name(species: CreatureType) -> String {
    camel_case_words(&species.to_string()).collect::<Vec<_>>().join(" ")
}
