//! The contracts by which the player follows its quests.

use crate::settings::Panel;
use crate::ui::{PanelContext, theme, widgets};
use acdream_engine::game::{Command, ContractStatus};
use acdream_engine::net::messages::ContractId;
use egui::{RichText, Ui};

#[derive(Default)]
pub(super) struct Contracts {
    chosen: Option<ContractId>,
}

impl Contracts {
    pub(super) fn show(&mut self, context: &mut PanelContext<'_>) {
        let state = context.state;
        let contracts = &state.interactions.contracts;
        context.page(Panel::Contracts, "Contracts", 400.0, |ui, context| {
            let chosen = self.chosen.filter(|id| contracts.contains_key(id)).or(contracts.keys().next().copied());
            let Some(chosen) = chosen else {
                return widgets::hint(
                    ui,
                    "You have no contracts. People who give quests hand them out, and brokers sell them.",
                );
            };
            widgets::list(ui, "contracts", 176.0, ui.spacing().interact_size.y, contracts.len(), |ui, index| {
                let Some((id, tracked)) = contracts.iter().nth(index) else { return };
                let status = tracked.status(state.now);
                let color = match status {
                    ContractStatus::Available => theme::GOOD,
                    ContractStatus::Done | ContractStatus::RepeatsIn(_) => theme::FADED,
                    ContractStatus::InProgress(_) | ContractStatus::Counting(_) => theme::PARCHMENT,
                };
                let name = RichText::new(state.tables.contract_name(*id)).color(color);
                if widgets::choice(ui, *id == chosen, name, &state.contract_progress(*id, status)).clicked() {
                    self.chosen = Some(*id);
                }
            });
            ui.separator();
            details(ui, context, chosen);
        });
    }
}

fn details(ui: &mut Ui, context: &mut PanelContext<'_>, id: ContractId) {
    let name = context.state.tables.contract_name(id);
    widgets::row(ui, RichText::new(&name).font(theme::bold(14.0)).color(theme::GOLD), |ui| {
        let warning = format!("You would no longer have the contract for {name}.");
        context.confirm_button(ui, "Abandon", &warning, Command::AbandonContract(id));
    });
    let Some(contract) = context.state.tables.contract(id) else {
        return widgets::hint(ui, "Your dats do not describe this contract.");
    };
    ui.add(egui::Label::new(&contract.description).wrap());
    for (label, person, place) in [
        ("Begins with", contract.name_npc_start.as_str(), &contract.location_npc_start),
        ("Takes place", "", &contract.location_quest_area),
        ("Ends with", contract.name_npc_end.as_str(), &contract.location_npc_end),
    ] {
        let place = Some(*place).filter(|place| place.cell.0 != 0);
        if person.is_empty() && place.is_none() {
            continue;
        }
        widgets::row(ui, format!("{label} {person}"), |ui| {
            if let Some(place) = place {
                context.destination_button(ui, place);
            }
        });
    }
}
