//! `/allegiance` and what follows it.

use super::words::split_first_word;
use crate::game::{Command, HelpTopic, Information, ManagementStep, RecallDestination, Refusal, Report};
use crate::net::messages::{AllegianceOfficerLevel, CharacterOption};

pub(super) fn parse(line: &str) -> Result<Command, Refusal> {
    let (subject, rest) = split_first_word(line);
    let (choice, text) = split_first_word(rest);
    let show = |report| Ok(Command::Show(Information::Report(report)));
    let step = match (subject.as_str(), choice.as_str()) {
        ("" | "help", _) => return Ok(Command::Show(Information::HelpOn(HelpTopic::Allegiance))),
        ("hometown" | "ho", _) => return Ok(Command::Recall(RecallDestination::Hometown)),
        ("motd", _) => return Ok(motd(rest)),
        ("info", _) => ManagementStep::Info(rest.into()),
        ("broadcast" | "br", _) => ManagementStep::Broadcast(rest.into()),
        ("name", "") => return show(Report::AllegianceName),
        ("name", "set") => ManagementStep::SetName(text.into()),
        ("name", "clear") => ManagementStep::ClearName,
        ("officer", "" | "list") => return show(Report::Officers),
        ("officer", "add" | "set") => with_level(text, ManagementStep::SetOfficer)?,
        ("officer", "remove") => ManagementStep::RemoveOfficer(text.into()),
        ("officer", "clear") => ManagementStep::ClearOfficers,
        ("title", "" | "list") => return show(Report::OfficerTitles),
        ("title", "set") => with_level(text, ManagementStep::SetOfficerTitle)?,
        ("title", "clear") => ManagementStep::ClearOfficerTitles,
        ("boot", "-account") => ManagementStep::BootAccount(text.into()),
        ("boot", _) => ManagementStep::Boot(rest.into()),
        ("ban", "" | "list") => return show(Report::Bans),
        ("ban", "add") => ManagementStep::Ban(text.into()),
        ("ban", "remove") => ManagementStep::Unban(text.into()),
        ("lock", "" | "check") => return show(Report::Lock),
        ("lock", "on") => ManagementStep::Lock,
        ("lock", "off") => ManagementStep::Unlock,
        ("lock", "toggle") => ManagementStep::ToggleLock,
        ("lock", "bypass") if text.is_empty() => return show(Report::ApprovedVassals),
        ("lock", "bypass") if text.eq_ignore_ascii_case("clear") => ManagementStep::ClearApproved,
        ("lock", "bypass") => ManagementStep::Approve(text.into()),
        ("chat" | "ch", "on" | "off") => {
            return Ok(Command::SetOption(CharacterOption::ListenToAllegianceChat, choice == "on"));
        }
        ("chat" | "ch", "gag") => ManagementStep::Gag(text.into()),
        ("chat" | "ch", "ungag") => ManagementStep::Ungag(text.into()),
        ("chat" | "ch", "kick") => {
            let (name, reason) = text.split_once(',').unwrap_or((text, "No reason given."));
            ManagementStep::ChatBoot(name.into(), reason.trim().into())
        }
        ("house", "") => return show(Report::AllegianceHouse),
        ("house", "guest") if text.eq_ignore_ascii_case("open") => ManagementStep::OpenHouse,
        ("house", "guest") if text.eq_ignore_ascii_case("close") => ManagementStep::CloseHouse,
        ("house", "storage") if text.eq_ignore_ascii_case("open") => ManagementStep::OpenStorage,
        ("house", "storage") if text.eq_ignore_ascii_case("close") => ManagementStep::CloseStorage,
        _ => return Err(Refusal::Usage("/help allegiance says")),
    };
    Ok(Command::ManageAllegiance(step))
}

pub(super) fn motd(line: &str) -> Command {
    let (choice, text) = split_first_word(line);
    Command::ManageAllegiance(match choice.as_str() {
        "" => return Command::Show(Information::Report(Report::Motd)),
        "clear" if text.is_empty() => ManagementStep::ClearMotd,
        "set" => ManagementStep::SetMotd(text.into()),
        _ => ManagementStep::SetMotd(line.into()),
    })
}

fn with_level(
    line: &str,
    step: fn(String, AllegianceOfficerLevel) -> ManagementStep,
) -> Result<ManagementStep, Refusal> {
    let (level, text) = split_first_word(line);
    let level: u32 = level.parse().map_err(|_| Refusal::NoSuchOfficerLevel)?;
    Ok(step(text.into(), level.into()))
}
