//! Commands for VirindiTank's settings, UtilityBelt's options and the character's own.

use super::typed::{Begun, PluginCommand, Typed, command, first_word};
use crate::game::Command;
use crate::net::messages::CharacterOption;
use crate::profile::MacroSettings;
use crate::profile::settings::{Setting, SettingValue};
use crate::script::Result;
use crate::script::invalid;
use crate::script::vtank::utility_options::UtilityOption;
use std::cell::RefCell;
use std::collections::BTreeMap;

pub(super) const COMMANDS: &[PluginCommand] = &[
    command("/vt opt set SETTING VALUE", "Changes a setting.", |typed| set(typed).map(|_| None)),
    command("/vt opt setinall SETTING VALUE", "Also in settings that are loaded later. No file changes.", |typed| {
        let (name, value) = set(typed)?;
        typed.player.commands().set_in_all.0.borrow_mut().insert(name, value);
        Ok(None)
    }),
    command("/vt opt get SETTING", "Shows a setting.", |typed| {
        let setting = Setting::named(typed.text()?).map_err(invalid)?;
        typed.tell(format!("Option {} = {}", setting.name, setting.value_in(&typed.player.settings())))
    }),
    command("/vt opt list", "Lists the settings.", |typed| {
        typed.tell(Setting::all().iter().map(|setting| setting.name).collect::<Vec<_>>().join(", "))
    }),
    command("/ub opt set OPTION SWITCH", "Changes one of the options below.", |typed| {
        switch(typed, |_| typed.switch(1))
    }),
    command("/ub opt toggle OPTION", "Turns one on or off.", |typed| switch(typed, |is_on| Ok(!is_on))),
    command("/ub opt get OPTION", "Shows one.", |typed| {
        let option = UtilityOption::named(typed.text()?)?;
        typed.tell(format!("{} = {}", option.name, SettingValue::Bool(typed.player.is_on(option))))
    }),
    command("/ub opt list", "Lists them.", |typed| typed.tell(UtilityOption::ALL.map(|option| option.name).join(", "))),
    command(
        "/ub playeroption CHARACTER-OPTION SWITCH",
        "Changes a character option, by retail's name or ACE's.",
        |typed| typed.send(Command::SetOption(character_option(typed.word(0).unwrap_or_default())?, typed.switch(1)?)),
    ),
];

/// Retail's names for the character's options, in the order of their numbers.
const RETAIL_OPTIONS: &str = "AutoRepeatAttack IgnoreAllegianceRequests IgnoreFellowshipRequests IgnoreTradeRequests \
    DisableMostWeatherEffects PersistentAtDay AllowGive ViewCombatTarget ShowTooltips UseDeception ToggleRun \
    StayInChatMode AdvancedCombatUI AutoTarget VividTargetingIndicator FellowshipShareXP AcceptLootPermits \
    FellowshipShareLoot FellowshipAutoAcceptRequests SideBySideVitals CoordinatesOnRadar SpellDuration \
    DisableHouseRestrictionEffects DragItemOnPlayerOpensSecureTrade DisplayAllegianceLogonNotifications UseChargeAttack \
    UseCraftSuccessDialog HearAllegianceChat DisplayDateOfBirth DisplayAge DisplayChessRank DisplayFishingSkill \
    DisplayNumberDeaths DisplayTimeStamps SalvageMultiple HearGeneralChat HearTradeChat HearLFGChat HearRoleplayChat \
    AppearOffline DisplayNumberCharacterTitles MainPackPreferred LeadMissileTargets UseFastMissiles FilterLanguage \
    ConfirmVolatileRareUse HearSocietyChat ShowHelm DisableDistanceFog UseMouseTurning ShowCloak LockUI";

/// The values that `/vt opt setinall` has given, by the names of their settings.
#[derive(Default)]
pub(super) struct SetInAll(RefCell<BTreeMap<&'static str, SettingValue>>);

impl SetInAll {
    /// Makes the changes that were asked for in all settings.
    pub(super) fn apply_to(&self, settings: &mut MacroSettings) {
        for (name, value) in &*self.0.borrow() {
            // It was taken once, so it cannot be refused.
            let _ = settings.set(name, value);
        }
    }
}

pub(in crate::script::vtank) fn character_option(name: &str) -> Result<CharacterOption> {
    let number = RETAIL_OPTIONS.split_whitespace().position(|retail| retail.eq_ignore_ascii_case(name));
    let by_ace = || CharacterOption::NAMED.iter().copied().find(|option| option.to_string().eq_ignore_ascii_case(name));
    let found = number.map(|number| CharacterOption::from(number as u32)).or_else(by_ace);
    found.ok_or_else(|| invalid(format!("there is no character option \"{name}\"")))
}

fn set(typed: Typed<'_>) -> Result<(&'static str, SettingValue)> {
    let (name, value) = first_word(typed.text()?);
    let setting = Setting::named(name).map_err(invalid)?;
    let value = SettingValue::Text(value.into());
    typed.player.set_option(name, &value).map_err(invalid)?;
    Ok((setting.name, value))
}

fn switch(typed: Typed<'_>, change: impl FnOnce(bool) -> Result<bool>) -> Begun {
    let option = UtilityOption::named(first_word(typed.text()?).0)?;
    let is_on = change(typed.player.is_on(option))?;
    typed.player.set_utility_option(option, is_on);
    Ok(None)
}

#[test]
fn retails_names_for_options_have_their_numbers() {
    assert_eq!(character_option("usecraftsuccessdialog"), Ok(CharacterOption::UseCraftingChanceOfSuccessDialog));
    assert_eq!(character_option("LockUI"), Ok(CharacterOption::LockUI));
}
