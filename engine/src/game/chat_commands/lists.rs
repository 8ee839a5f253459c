//! The commands for squelches, filters, consent, titles and channels.

use super::words::split_first_word;
use crate::game::{Command, GameState, Information, Refusal, Report, StaffAction};
use crate::net::messages::{Channel, CharacterOption, ChatMessageType, SpellBookFilterOptions};

pub(super) fn squelch(state: GameState<'_>, line: &str, is_on: bool) -> Result<Command, Refusal> {
    if line.is_empty() {
        return Ok(Command::Show(Information::Squelches));
    }
    let mut name = line;
    let mut teller = None;
    let mut is_for_account = false;
    let mut kind = None;
    while let Some(flagged) = name.strip_prefix('-') {
        let (flag, rest) = split_first_word(flagged);
        name = rest;
        match flag.as_str() {
            "account" => is_for_account = true,
            "reply" => teller = Some(state.interactions.last_teller.as_deref().ok_or(Refusal::NobodyToTell)?),
            "all" => kind = None,
            _ => kind = Some(ChatMessageType::squelchable(&flag)?),
        }
    }
    let name = teller.unwrap_or(name).into();
    Ok(match kind {
        _ if is_for_account => Command::SetAccountSquelch { name, is_on },
        Some(kind) => Command::SetKindSquelch { name, kind, is_on },
        None => Command::SetSquelch { name, is_on },
    })
}

pub(super) fn filter(line: &str, is_on: bool) -> Result<Command, Refusal> {
    if line.is_empty() {
        return Ok(Command::Show(Information::Squelches));
    }
    Ok(Command::SetChatFilter { kind: ChatMessageType::squelchable(line.trim_start_matches('-'))?, is_on })
}

pub(super) fn consent(line: &str) -> Result<Command, Refusal> {
    let (choice, name) = split_first_word(line);
    Ok(match choice.as_str() {
        "on" | "off" => Command::SetOption(CharacterOption::AcceptCorpseLootingPermissions, choice == "on"),
        "" | "who" => Command::Show(Information::Report(Report::Consent)),
        "clear" => Command::ClearConsent,
        "remove" => Command::RemoveConsent(name.into()),
        _ => return Err(Refusal::Usage("/consent on, off, who, clear, or remove NAME")),
    })
}

pub(super) fn title(state: GameState<'_>, name: &str) -> Result<Command, Refusal> {
    if name.is_empty() {
        return Ok(Command::Show(Information::Titles));
    }
    let mut earned = state.interactions.titles.earned.iter().copied();
    let title = earned.find(|title| state.tables.title_name(*title).eq_ignore_ascii_case(name));
    title.map(Command::SetTitle).ok_or(Refusal::UnknownTitle)
}

pub(super) fn listen(room: &str, is_on: bool) -> Result<Command, Refusal> {
    let option = match room {
        "allegiance" => CharacterOption::ListenToAllegianceChat,
        "general" => CharacterOption::ListenToGeneralChat,
        "trade" => CharacterOption::ListenToTradeChat,
        "lfg" => CharacterOption::ListenToLFGChat,
        "roleplay" => CharacterOption::ListenToRoleplayChat,
        "society" | "soc" => CharacterOption::ListenToSocietyChat,
        _ => return Err(Refusal::Usage("/join or /leave, and allegiance, general, trade, lfg, roleplay or society")),
    };
    Ok(Command::SetOption(option, is_on))
}

pub(super) fn staff_channel(name: &str, action: fn(Channel) -> StaffAction) -> Result<Command, Refusal> {
    let channel = Channel::NAMED.iter().find(|channel| channel.to_string().eq_ignore_ascii_case(name));
    Ok(Command::Staff(action(*channel.ok_or(Refusal::Usage("/on, /off or /clist, and a channel that /index lists"))?)))
}

/// With no words, the book shows everything.
pub(super) fn spell_filter(line: &str) -> Result<Command, Refusal> {
    let flags = line.split_whitespace().map(|word| SpellBookFilterOptions::from_name(&word.to_uppercase()));
    let filters: Option<SpellBookFilterOptions> = flags.collect();
    let filters = filters.ok_or(Refusal::Usage("/spellfilter with schools and levels, such as life war level7"))?;
    Ok(Command::SetSpellBookFilter(if line.is_empty() { SpellBookFilterOptions::all() } else { filters }))
}
