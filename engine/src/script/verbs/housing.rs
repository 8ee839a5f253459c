//! Houses, and managing an allegiance.

use crate::driver::{Bot, Failure};
use crate::game::{
    AllegianceStep, Command, GameState, HouseStep, HouseStepName, ManagementStep, ManagementStepName, Refusal, Report,
    middle_of_cell, place_in_words,
};
use crate::net::messages::{Allegiance, AllegianceIndex, HARBitfield, HouseType, Member, Payment};
use crate::script::Result;
use crate::space::Guid;
use serde_json::{Value, json};
use std::time::SystemTime;

/// An argument that a step cannot do without.
pub(super) fn needed<T>(argument: Option<T>, what: &str) -> Result<T> {
    argument.ok_or_else(|| Failure::Invalid(format!("that needs {what}")))
}

fn payments(state: GameState<'_>, payments: &[Payment]) -> Value {
    let describe = |(payment, carried): (&Payment, u64)| json!({ "name": payment.name, "required": payment.required, "paid": payment.paid, "carried": carried });
    payments.iter().zip(state.bill(payments).carried).map(describe).collect()
}

fn own_house(state: GameState<'_>) -> Value {
    let housing = &state.interactions.housing;
    let Some(house) = &housing.house else { return json!({ "owned": false }) };
    let list = housing.guests.as_deref().cloned().unwrap_or_default();
    let guests = list.guests.values().map(|guest| json!({ "name": guest.name, "storage": guest.may_use_storage }));
    json!({
        "owned": true,
        "kind": house.r#type.to_string().to_lowercase(),
        "location": house.position.to_string(),
        "rent": payments(state, &house.rent),
        "rent_paid": house.is_rent_paid(),
        "seconds_left": house.time_left(SystemTime::now()).as_secs(),
        "open": list.flags.contains(HARBitfield::OPEN_HOUSE),
        "guests": guests.collect::<Value>(),
        "allegiance": list.admits_allegiance(),
        "allegiance_storage": list.flags.contains(HARBitfield::ALLEGIANCE_STORAGE),
    })
}

fn member(member: &Member) -> Value {
    json!({
        "name": member.name,
        "level": member.level,
        "rank": member.rank,
        "online": member.flags.contains(AllegianceIndex::LOGGED_IN),
        "passed_up": member.xp_tithed,
    })
}

fn allegiance(profile: &Allegiance, of: Guid) -> Value {
    json!({
        "name": profile.allegiance_name,
        "members": profile.total_members,
        "followers": profile.total_vassals,
        "member": profile.member(of).map(member),
        "monarch": profile.monarch_data.as_ref().map(member),
        "patron": profile.patron_of(of).map(member),
        "vassals": profile.vassals_of(of).map(member).collect::<Value>(),
    })
}

fn house_step(step: HouseStepName, name: Option<&str>) -> Result<HouseStep> {
    use HouseStepName as Name;
    let name = needed(name.map(String::from), "a player's name");
    Ok(match step {
        Name::Refresh => HouseStep::Refresh,
        Name::RefreshGuests => HouseStep::RefreshGuests,
        Name::RefreshSign => HouseStep::RefreshSign,
        Name::Abandon => HouseStep::Abandon,
        Name::Open => HouseStep::Open,
        Name::Close => HouseStep::Close,
        Name::ShowHooks => HouseStep::ShowHooks,
        Name::HideHooks => HouseStep::HideHooks,
        Name::AddGuest => HouseStep::AddGuest(name?),
        Name::RemoveGuest => HouseStep::RemoveGuest(name?),
        Name::RemoveAllGuests => HouseStep::RemoveAllGuests,
        Name::AllowStorage => HouseStep::AllowStorage(name?),
        Name::DenyStorage => HouseStep::DenyStorage(name?),
        Name::AllowAllStorage => HouseStep::AllowAllStorage,
        Name::DenyAllStorage => HouseStep::DenyAllStorage,
        Name::AllowAllegiance => HouseStep::AllowAllegiance,
        Name::DenyAllegiance => HouseStep::DenyAllegiance,
        Name::AllowAllegianceStorage => HouseStep::AllowAllegianceStorage,
        Name::DenyAllegianceStorage => HouseStep::DenyAllegianceStorage,
        Name::Boot => HouseStep::Boot(name?),
        Name::BootEveryone => HouseStep::BootEveryone,
    })
}

fn management_step(
    step: ManagementStepName,
    text: Option<&str>,
    level: Option<u32>,
    reason: Option<&str>,
) -> Result<ManagementStep> {
    use ManagementStepName as Name;
    let text = needed(text.map(String::from), "a name or a text");
    let level = needed(level.map(Into::into), "a level from 1 to 3");
    Ok(match step {
        Name::Info => ManagementStep::Info(text?),
        Name::Broadcast => ManagementStep::Broadcast(text?),
        Name::SetMotd => ManagementStep::SetMotd(text?),
        Name::ClearMotd => ManagementStep::ClearMotd,
        Name::SetName => ManagementStep::SetName(text?),
        Name::ClearName => ManagementStep::ClearName,
        Name::SetOfficer => ManagementStep::SetOfficer(text?, level?),
        Name::RemoveOfficer => ManagementStep::RemoveOfficer(text?),
        Name::ClearOfficers => ManagementStep::ClearOfficers,
        Name::SetOfficerTitle => ManagementStep::SetOfficerTitle(text?, level?),
        Name::ClearOfficerTitles => ManagementStep::ClearOfficerTitles,
        Name::Boot => ManagementStep::Boot(text?),
        Name::BootAccount => ManagementStep::BootAccount(text?),
        Name::Ban => ManagementStep::Ban(text?),
        Name::Unban => ManagementStep::Unban(text?),
        Name::Lock => ManagementStep::Lock,
        Name::Unlock => ManagementStep::Unlock,
        Name::ToggleLock => ManagementStep::ToggleLock,
        Name::Approve => ManagementStep::Approve(text?),
        Name::ClearApproved => ManagementStep::ClearApproved,
        Name::Gag => ManagementStep::Gag(text?),
        Name::Ungag => ManagementStep::Ungag(text?),
        Name::ChatBoot => ManagementStep::ChatBoot(text?, reason.unwrap_or_default().into()),
        Name::OpenHouse => ManagementStep::OpenHouse,
        Name::CloseHouse => ManagementStep::CloseHouse,
        Name::OpenStorage => ManagementStep::OpenStorage,
        Name::CloseStorage => ManagementStep::CloseStorage,
    })
}

impl Bot {
    pub(in crate::script) async fn house(&self, step: Option<HouseStepName>, name: Option<&str>) -> Result<Value> {
        // The answer to the login's own question may still be on its way.
        self.run(Command::House(HouseStep::Refresh)).await?;
        if let Some(step) = step {
            self.run(Command::House(house_step(step, name)?)).await?;
        }
        if self.read(|state| state.interactions.housing.house.is_some()) {
            self.run(Command::House(HouseStep::RefreshGuests)).await?;
        }
        Ok(self.read(own_house))
    }

    pub(in crate::script) async fn read_sign(&self, sign: Guid) -> Result<Value> {
        self.use_object(sign).await?;
        self.describe_sign(sign)
    }

    fn describe_sign(&self, sign: Guid) -> Result<Value> {
        self.read(|state| {
            let open = state.interactions.housing.sign.as_ref().filter(|(open, _)| *open == sign);
            let (_, profile) = open.ok_or(Failure::Invalid("that is not a house's sign".into()))?;
            Ok(json!({
                "kind": profile.r#type.to_string().to_lowercase(),
                "owner": (profile.owner_id != Guid::default()).then_some(&profile.owner_name),
                "min_level": (profile.min_level > 0).then_some(profile.min_level),
                "price": payments(state, &profile.buy),
                "rent": payments(state, &profile.rent),
            }))
        })
    }

    /// Reads a sign, and pays what the command is for.
    pub(in crate::script) async fn pay_at(&self, sign: Guid, command: Command) -> Result<Value> {
        self.read_sign(sign).await?;
        self.run(command).await?;
        self.describe_sign(sign)
    }

    pub(in crate::script) async fn houses_for_sale(&self, kind: &str) -> Result<Value> {
        let kind = needed(HouseType::for_sale(kind), "apartment, cottage, villa or mansion")?;
        self.run(Command::ListHouses(kind)).await?;
        let available = self.read(|state| state.interactions.housing.available.clone());
        let cells = available.iter().flat_map(|available| &available.cells);
        let places: Value = cells.map(|cell| place_in_words(&middle_of_cell(*cell))).collect();
        Ok(json!({ "total": available.as_ref().map(|available| available.total), "places": places }))
    }

    pub(in crate::script) async fn manage_allegiance(
        &self,
        step: Option<ManagementStepName>,
        text: Option<&str>,
        level: Option<u32>,
        reason: Option<&str>,
    ) -> Result<Value> {
        let refresh = || self.run(Command::Allegiance(AllegianceStep::Refresh));
        refresh().await?;
        if let Some(step) = step {
            self.run(Command::ManageAllegiance(management_step(step, text, level, reason)?)).await?;
            refresh().await?;
        }
        self.read(|state| match (&state.interactions.allegiance_info, &state.interactions.allegiance) {
            (Some((member, profile)), _) if step == Some(ManagementStepName::Info) => Ok(allegiance(profile, *member)),
            (_, Some(profile)) => Ok(allegiance(profile, state.player)),
            // The last vassal has been put out.
            _ if step.is_some() => Ok(allegiance(&Allegiance::default(), state.player)),
            _ => Err(Refusal::NoAllegiance.into()),
        })
    }

    pub(in crate::script) async fn report(&self, report: Report) -> Result<Value> {
        self.run(Command::Fetch(report)).await?;
        Ok(self.read(|state| {
            let rows: Value = state.interactions.report_rows(report).collect();
            json!({ "text": state.interactions.report(report).unwrap_or_default(), "rows": rows })
        }))
    }
}
