//! The character: its level, attributes and vitals, spending experience on them, and its ratings and augmentations.

use crate::settings::Panel;
use crate::ui::layout::SIDE_WIDTH;
use crate::ui::{PanelContext, theme, widgets};
use acdream_engine::game::{ATTRIBUTES, Augmentation, Command, Sheet, Trait, VITALS};
use egui::{Button, Color32, Label, RichText, Sense, Ui, vec2};
use std::{cmp::Ordering, time::Duration};

pub(super) const WIDTH: f32 = SIDE_WIDTH + 40.0;
/// The server tells of ratings only when it is asked, so it is asked this often while they are shown.
const APPRAISE_EVERY: Duration = Duration::from_secs(5);
const LUMINANCE: Color32 = Color32::from_rgb(96, 72, 170);

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Attributes,
    Ratings,
    Augmentations,
}

#[derive(Default)]
pub(super) struct Attributes {
    tab: Tab,
    /// When the server was last asked for the ratings.
    appraised_at: Option<Duration>,
}

impl Attributes {
    pub(super) fn show(&mut self, context: &mut PanelContext<'_>) {
        if !context.is_open(Panel::Attributes) {
            return;
        }
        let state = context.state;
        context.page(Panel::Attributes, &state.name(state.player), WIDTH, |ui, context| {
            ui.spacing_mut().item_spacing.y = 2.0;
            progress(ui, context);
            let tabs =
                [(Tab::Attributes, "Attributes"), (Tab::Ratings, "Ratings"), (Tab::Augmentations, "Augmentations")];
            widgets::tabs(ui, &mut self.tab, tabs);
            match self.tab {
                Tab::Attributes => attributes(ui, context),
                Tab::Ratings => self.ratings(ui, context),
                Tab::Augmentations => widgets::scroll(ui, "augmentations", 230.0, |ui| augmentations(ui, state.sheet)),
            }
        });
    }

    fn ratings(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>) {
        let state = context.state;
        if self.appraised_at.is_none_or(|time| state.now >= time + APPRAISE_EVERY) {
            self.appraised_at = Some(state.now);
            context.send(Command::Appraise(state.player));
        }
        for (name, rating) in state.ratings() {
            let color = if rating == 0 { theme::FADED } else { theme::PARCHMENT };
            widgets::labelled_value(ui, name, RichText::new(rating.to_string()).font(theme::bold(14.0)).color(color));
        }
    }
}

fn progress(ui: &mut Ui, context: &PanelContext<'_>) {
    let sheet = context.state.sheet;
    let (share, remaining) = match sheet.progress(context.state.tables) {
        Some((gained, needed)) => {
            (gained as f32 / needed as f32, widgets::format_number(needed.saturating_sub(gained)) + " to the next")
        }
        None => (1.0, "the highest".into()),
    };
    widgets::gauge(ui, 18.0, share, theme::AMBER, [&format!("Level {}", sheet.level()), &remaining]).on_hover_ui(
        |ui| {
            ui.label(widgets::format_number(sheet.total_experience()) + " experience in all");
        },
    );
    if let Some((luminance, most)) = sheet.luminance() {
        let amounts = [luminance, most].map(widgets::format_number).join(" / ");
        widgets::gauge(ui, 18.0, luminance as f32 / most as f32, LUMINANCE, ["Luminance", &amounts]);
    }
    if let (Some(penalty), Some((_, all))) = (vitae_penalty(sheet), sheet.experience_against_vitae()) {
        let cost = widgets::format_number(all) + " experience to clear";
        widgets::gauge(ui, 18.0, 1.0, theme::RED, [&format!("Vitae {penalty}%"), &cost])
            .on_hover_ui(|ui| vitae(ui, sheet));
    }
    widgets::labelled_value(ui, "Unspent experience", widgets::format_number(sheet.unspent_experience()));
}

/// In percent. `None` if there is none.
pub(super) fn vitae_penalty(sheet: &Sheet) -> Option<u32> {
    Some(((1.0 - sheet.vitae()) * 100.0).round() as u32).filter(|percent| *percent > 0)
}

pub(super) fn vitae(ui: &mut Ui, sheet: &Sheet) {
    let Some((penalty, (next, all))) = vitae_penalty(sheet).zip(sheet.experience_against_vitae()) else { return };
    ui.colored_label(theme::BAD, format!("Dying has lowered your skills and vitals by {penalty}%."));
    let [next, all] = [next, all].map(widgets::format_number);
    ui.label(format!("Earn {next} experience to regain a point, and {all} to regain all."));
}

fn attributes(ui: &mut Ui, context: &mut PanelContext<'_>) {
    for (attribute, name) in ATTRIBUTES {
        raise_row(ui, context, name, Trait::Attribute(attribute));
    }
    ui.separator();
    for (vital, name) in VITALS {
        raise_row(ui, context, name, Trait::Vital(vital));
    }
}

fn augmentations(ui: &mut Ui, sheet: &Sheet) {
    let lists: [(_, Vec<Augmentation>); 2] = [
        ("Bought with experience", sheet.augmentations().collect()),
        ("Bought with luminance", sheet.auras().collect()),
    ];
    for (title, list) in lists {
        widgets::section(ui, title);
        if list.is_empty() {
            widgets::hint(ui, "None yet.");
        }
        for augmentation in list {
            widgets::row(ui, augmentation.name, |ui| pips(ui, augmentation));
        }
    }
}

/// A diamond for each time that it can be bought, which is gold if it has been.
fn pips(ui: &mut Ui, Augmentation { count, most, .. }: Augmentation) {
    const STEP: f32 = 11.0;
    if count > most {
        ui.colored_label(theme::GOLD, count.to_string());
        return;
    }
    let (rect, response) = ui.allocate_exact_size(vec2(most as f32 * STEP, 14.0), Sense::hover());
    for pip in 0..most {
        let color = if pip < count { theme::GOLD } else { theme::BRASS.gamma_multiply(0.5) };
        ui.painter().add(theme::diamond(rect.left_center() + vec2((pip as f32 + 0.5) * STEP, 0.0), 4.5, color));
    }
    response.on_hover_text(format!("{count} of {most}"));
}

/// Shows what a trait comes to, in green or red if spells or vitae have changed it, and then with its base beside it.
pub(super) fn value(ui: &mut Ui, sheet: &Sheet, of: Trait) {
    let buffed = sheet.value(of);
    let base = sheet.base(of);
    let color = match buffed.cmp(&base) {
        Ordering::Greater => theme::GOOD,
        Ordering::Less => theme::BAD,
        Ordering::Equal => theme::PARCHMENT,
    };
    ui.add_sized([40.0, 20.0], Label::new(RichText::new(buffed.to_string()).font(theme::bold(14.0)).color(color)));
    if buffed != base {
        let base = ui.label(RichText::new(format!("{base} ›")).small().color(theme::FADED));
        base.on_hover_text("Without spells and vitae");
    }
}

/// Shows an attribute, a vital or a skill, with buttons that raise it by one rank, by ten, and as far as can be paid for.
pub(super) fn raise_row(ui: &mut Ui, context: &mut PanelContext<'_>, name: &str, what: Trait) {
    let sheet = context.state.sheet;
    let tables = context.state.tables;
    let affordable = sheet.affordable_ranks(tables, what);
    let cost = |ranks| sheet.cost_to_raise(tables, what, ranks);
    let price =
        |ranks| cost(ranks).map_or("It can go no higher".into(), |cost| widgets::format_number(cost) + " experience");
    widgets::row(ui, name, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 4.0;
        ui.add_enabled_ui(affordable > 0, |ui| {
            let warning = format!("Raising {name} by {affordable} takes {}.", price(affordable));
            context.confirm_button(ui, "Max", &warning, Command::Raise(what, affordable));
        });
        for ranks in [10, 1] {
            let is_affordable = cost(ranks).is_some_and(|cost| u64::from(cost) <= sheet.unspent_experience());
            let button = ui.add_enabled(is_affordable, Button::new(format!("+{ranks}")).min_size(vec2(30.0, 20.0)));
            let tip = |ui: &mut Ui| _ = ui.label(price(ranks));
            if button
                .accessible_name(format!("Raise {name} by {ranks}"))
                .on_hover_ui(tip)
                .on_disabled_hover_ui(tip)
                .clicked()
            {
                context.send(Command::Raise(what, ranks));
            }
        }
        value(ui, sheet, what);
    });
}
