//! A script's orders to the macro.

use super::{Macro, MacroLink, MacroSnapshot, unsupported_in};
use crate::driver::Bot;
use crate::game::Command;
use crate::profile::settings::{Setting, SettingValue};
use crate::profile::{Format, LootAction, Profile, Verdict};
use crate::script::{ActingAllowance, Result, invalid};
use crate::space::Guid;
use serde_json::{Map, Value, json};
use std::path::Path;

impl Bot {
    /// The macro that the window or `botctl macro` runs, or else a new one. Whoever may give this order may act.
    pub(in crate::script) fn own_macro(&self) -> Macro {
        Macro::of(self).unwrap_or_else(|| {
            let player = Macro::new(self, ActingAllowance::sandbox(), MacroLink::default());
            player.take_over(&MacroSnapshot::at_rest());
            self.spawn(Box::pin(player.clone().run()));
            player
        })
    }

    pub(in crate::script) fn switch_macro(&self, is_running: bool) -> Result<()> {
        let player = self.own_macro();
        if is_running {
            player.check_may_act()?;
        }
        player.set_running(is_running);
        Ok(())
    }

    pub(in crate::script) fn macro_status(&self) -> Value {
        let player = Macro::of(self);
        let status = player.as_ref().map(Macro::status).unwrap_or_default();
        let totals = player.as_ref().map(Macro::totals).unwrap_or_default();
        json!({
            "running": player.as_ref().is_some_and(Macro::is_running),
            "doing": status.doing,
            "why": status.why,
            "state": player.as_ref().filter(|player| player.meta().is_some()).map(Macro::meta_state),
            "kills": totals.kills,
            "deaths": totals.deaths,
            "items_looted": totals.items_looted,
        })
    }

    /// Only a file that is named as a profile is read, since an error quotes it and the script may have no leave to
    /// read files.
    pub(in crate::script) fn load_profile(&self, file: &str) -> Result<Value> {
        let path = Path::new(file);
        Format::of_path(path).ok_or_else(|| invalid("a profile's name ends with .usd, .utl, .nav, .met or .af"))?;
        let profile = Profile::open(path).map_err(|error| invalid(format!("cannot read {file}: {error}")))?;
        let summary =
            json!({ "kind": profile.kind(), "rules": profile.rule_count(), "unsupported": unsupported_in(&profile) });
        let player = self.own_macro();
        // A plugin must not choose a folder in which a meta's commands could then save files.
        if matches!(profile, Profile::Meta(_) | Profile::Route(_)) && self.acting_rule().is_none() {
            player.set_folder(path.parent().map(Path::to_path_buf));
        }
        player.load(profile);
        Ok(summary)
    }

    pub(in crate::script) fn macro_options(&self) -> Value {
        let settings = Macro::of(self).map_or_else(|| MacroSnapshot::at_rest().settings, |player| player.settings());
        let values = Setting::all().iter().map(|setting| (setting.name.into(), json!(setting.value_in(&settings))));
        values.collect::<Map<_, _>>().into()
    }

    pub(in crate::script) fn set_macro_option(&self, name: &str, value: &Value) -> Result<()> {
        let value: SettingValue = serde_json::from_value(value.clone())
            .map_err(|_| invalid("a setting is a boolean, a number or a string"))?;
        self.own_macro().set_option(name, &value).map_err(invalid)
    }

    /// Appraises the item first, if a rule needs that.
    pub(in crate::script) async fn verdict(&self, item: Guid) -> Result<Value> {
        let profile = Macro::of(self).and_then(|player| player.loot_profile());
        let profile = profile.ok_or_else(|| invalid("no loot profile is loaded"))?;
        if self.read(|state| Some(profile.verdict(state, state.object(item)?))) == Some(Verdict::NeedsAppraisal) {
            self.run(Command::Appraise(item)).await?;
        }
        Ok(match self.inspect(item, |item| self.read(|state| profile.verdict_as_known(state, item)))? {
            Verdict::Match { rule, action } => json!({
                "action": action.name(),
                "count": action.count(),
                "rule": rule + 1,
                "rule_name": profile.rules()[rule].name,
            }),
            Verdict::NoMatch | Verdict::NeedsAppraisal => json!({ "action": LootAction::NoLoot.name() }),
        })
    }
}
