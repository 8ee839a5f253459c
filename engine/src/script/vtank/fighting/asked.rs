//! What metas and their commands ask of the monster rules.

use super::targets::Target;
use crate::net::messages::WeenieDescription;
use crate::script::Result;
use crate::script::vtank::Macro;
use crate::script::vtank::queries::{is_called, landscape};
use crate::space::Guid;
use crate::world::WorldObject;

impl Macro {
    pub(in crate::script::vtank) fn priority_of(&self, monster: &WorldObject, metres: f32) -> i32 {
        self.bot().read(|state| self.rule_for(state, monster, metres).priority)
    }

    fn as_target(&self, monster: &WorldObject) -> Target {
        self.bot().read(|state| {
            let distance = state.distance_to(monster).unwrap_or(0.0);
            let species = self.creature(monster).and_then(|creature| creature.species);
            let rule = self.rule_for(state, monster, distance);
            Target { guid: monster.guid, rule, species, distance, heading: 0.0, angle: 0.0, is_hidden: false }
        })
    }

    pub(in crate::script::vtank) fn describe_rule_for(&self, monster: Guid) -> Option<String> {
        let why = self.bot().inspect(monster, |monster| self.as_target(monster).why()).ok()?;
        Some(format!("{}: {why}", self.name_of(monster)))
    }

    /// If no such monster is in sight, the rules have only its name to go by.
    pub(in crate::script::vtank) async fn arm_against_name(&self, name: &str) -> Result<()> {
        let target = self.bot().read(|state| {
            let weenie = WeenieDescription { name: name.into(), ..WeenieDescription::default() };
            let stand_in = WorldObject::described(&state.tables.assets, Guid(0), weenie);
            self.as_target(landscape(state).find(|monster| is_called(monster, name)).unwrap_or(&stand_in))
        });
        self.take_up(&self.arms_against(&target)).await
    }
}
