//! `/house` and what follows it.

use super::words::split_first_word;
use crate::game::{Command, HelpTopic, HouseStep, Information, RecallDestination, Refusal};
use crate::net::messages::HouseType;

pub(super) fn parse(line: &str) -> Result<Command, Refusal> {
    let (subject, rest) = split_first_word(line);
    let (choice, name) = split_first_word(rest);
    let step = match (subject.as_str(), choice.as_str()) {
        ("" | "help", _) => return Ok(Command::Show(Information::HelpOn(HelpTopic::House))),
        ("recall" | "re", _) => return Ok(Command::Recall(RecallDestination::House)),
        ("mansion_recall" | "alleg_recall" | "ma", _) => return Ok(Command::Recall(RecallDestination::Mansion)),
        ("available", _) => return available(rest),
        ("guest" | "storage", "" | "list" | "show") => return Ok(Command::Show(Information::Guests)),
        ("abandon", "now") => HouseStep::Abandon,
        ("abandon", _) => return Err(Refusal::AbandonNotConfirmed),
        ("open", "") => HouseStep::Open,
        ("close", "") => HouseStep::Close,
        ("hooks", "on") => HouseStep::ShowHooks,
        ("hooks", "off") => HouseStep::HideHooks,
        ("guest", "add") => HouseStep::AddGuest(name.into()),
        ("guest", "remove") => HouseStep::RemoveGuest(name.into()),
        ("guest", "remove_all") => HouseStep::RemoveAllGuests,
        ("guest", "add_allegiance") => HouseStep::AllowAllegiance,
        ("guest", "remove_allegiance") => HouseStep::DenyAllegiance,
        ("storage", "add_all") => HouseStep::AllowAllStorage,
        ("storage", "add") if name.eq_ignore_ascii_case("-all") => HouseStep::AllowAllStorage,
        ("storage", "add") => HouseStep::AllowStorage(name.into()),
        ("storage", "remove") if name.eq_ignore_ascii_case("-all") => HouseStep::DenyAllStorage,
        ("storage", "remove") => HouseStep::DenyStorage(name.into()),
        ("storage", "remove_all") => HouseStep::DenyAllStorage,
        ("storage", "add_allegiance") => HouseStep::AllowAllegianceStorage,
        ("storage", "remove_allegiance") => HouseStep::DenyAllegianceStorage,
        ("boot_all" | "remove_all", _) | ("boot" | "remove", "-all") => HouseStep::BootEveryone,
        ("boot" | "remove", _) => HouseStep::Boot(rest.into()),
        _ => return Err(Refusal::Usage("/help house says")),
    };
    Ok(Command::House(step))
}

pub(super) fn available(kind: &str) -> Result<Command, Refusal> {
    let kind =
        HouseType::for_sale(kind).ok_or(Refusal::Usage("/house available apartment, cottage, villa or mansion"))?;
    Ok(Command::ListHouses(kind))
}

impl HouseType {
    /// One of [`Self::FOR_SALE`], by its name in any letter case.
    pub fn for_sale(name: &str) -> Option<Self> {
        Self::FOR_SALE.into_iter().find(|kind| kind.to_string().eq_ignore_ascii_case(name.trim()))
    }
}
