//! Puts in the chat what the player has asked to be shown.

use super::pinged::fetch;
use crate::game::help::HELP;
use crate::game::request::{Plan, Step};
use crate::game::{ChatLine, Command, Event, Game, Gesture, HouseStep, Information, Refusal, notices};
use crate::net::messages::GameAction;
use crate::space::{Guid, MapCoordinates};

impl Game {
    pub(in crate::game) fn show_information(&mut self, subject: Information) -> Plan {
        let lines: Vec<String> = match subject {
            Information::Age => return self.send_only(GameAction::QueryAge { object_id: Guid::default() }),
            Information::Birth => return self.send_only(GameAction::QueryBirth { object_id: Guid::default() }),
            Information::Report(report) => return fetch(self.state(), report, true),
            Information::Guests if self.interactions.housing.house.is_none() => return Err(Refusal::NoHouse),
            Information::Guests => {
                return Ok(Step::Each(vec![
                    Command::House(HouseStep::RefreshGuests),
                    Command::Show(Information::KnownGuests),
                ]));
            }
            Information::HelpOn(topic) => topic.text().lines().map(String::from).collect(),
            Information::Help => HELP.lines().map(String::from).collect(),
            Information::Emotes => vec![Gesture::names().map(|name| format!("*{name}*")).collect::<Vec<_>>().join(" ")],
            Information::Location => {
                let position = self.state().position().ok_or(Refusal::NotInWorld)?;
                let mut lines = vec![format!("Your location is: {position}")];
                if !position.cell.is_indoors() {
                    lines.push(format!("On the map, that is {}.", MapCoordinates::of(&position)));
                }
                lines
            }
            _ => notices::list(subject, self.state())?.into_iter().collect(),
        };
        self.events.extend(lines.into_iter().map(|line| Event::Chat(ChatLine::notice(line))));
        Ok(Step::Done)
    }
}
