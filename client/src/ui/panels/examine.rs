//! What the server says of an object, and writing on it.

use crate::settings::Panel;
use crate::ui::{PanelContext, figure, icons::Picture, theme, widgets};
use acdream_engine::game::{
    CantripGrade, Command, Examination, ExaminedSpell, Fact, FactTopic, FactValue, InteractionKind, LONGEST_LINE, Mark,
    SpellSource, VITALS, WornFact,
};
use acdream_engine::net::messages::{Appraisal, ObjectDescriptionFlag, WeenieDescription};
use acdream_engine::space::Guid;
use acdream_engine::world::RenderSnapshot;
use egui::{Align, Color32, Label, Layout, RichText, Ui, vec2};
use std::cmp::Ordering;
use std::sync::Arc;

const WIDTH: f32 = 350.0;
const HEIGHT: f32 = 400.0;
const LINE_HEIGHT: f32 = 16.0;
/// The width of the column that has the worn item's figures.
const WORN_WIDTH: f32 = 78.0;
const CANTRIP: Color32 = Color32::from_rgb(150, 190, 255);
const FINE_CANTRIP: Color32 = Color32::from_rgb(214, 160, 255);

/// An examination, with the appraisals that it was made from. It is made again only when one of those is new.
struct Shown {
    appraisal: Arc<Appraisal>,
    worn: Option<Arc<Appraisal>>,
    examination: Examination,
}

#[derive(Default)]
pub(super) struct Examine {
    shown: Option<Shown>,
    /// What was selected in the last frame.
    selected: Option<Guid>,
    /// What is being written, and on what.
    draft: Option<(Guid, String)>,
}

impl Examine {
    pub(super) fn show(&mut self, context: &mut PanelContext<'_>, scene: &RenderSnapshot) {
        let state = context.state;
        let selected_before = std::mem::replace(&mut self.selected, state.interactions.selected);
        let Some(appraisal) = &state.interactions.appraisal else {
            self.shown = None;
            self.draft = None;
            return;
        };
        let guid = appraisal.object_id;
        if let Some(selected) = self.selected.filter(|selected| Some(*selected) != selected_before && *selected != guid)
        {
            context.send(Command::Examine(selected));
        }
        let Some(weenie) = state.weenie(guid) else { return };
        let shown = self.refresh(context, appraisal);
        let is_closed = context.window(Panel::Examine, &weenie.full_name(), WIDTH, |ui, context| {
            // Each object has a list of its own, so that the next one is shown from its top.
            ui.push_id(guid, |ui| {
                widgets::scroll(ui, "findings", HEIGHT, |ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    ui.horizontal_top(|ui| {
                        picture(ui, context, scene, guid, weenie);
                        ui.vertical(|ui| head(ui, &shown.examination));
                    });
                    body(ui, context, &shown);
                });
            });
            if state.owns(guid) && weenie.behavior.contains(ObjectDescriptionFlag::INSCRIBABLE) {
                ui.horizontal(|ui| self.inscribe(ui, context, guid));
            }
        });
        self.shown = Some(shown);
        if is_closed {
            context.send(Command::Dismiss(InteractionKind::Appraisal));
        }
    }

    fn refresh(&mut self, context: &mut PanelContext<'_>, appraisal: &Arc<Appraisal>) -> Shown {
        let state = context.state;
        let earlier = self.shown.take().filter(|shown| Arc::ptr_eq(&shown.appraisal, appraisal));
        let worn = state.worn_in_place_of(appraisal.object_id);
        // The spells on what is worn may have changed since it was last appraised.
        if let Some(worn) = worn.filter(|_| earlier.is_none()) {
            context.send(Command::Appraise(worn.guid));
        }
        let worn = worn.and_then(|worn| worn.appraisal());
        let is_current = |shown: &Shown| shown.worn.as_ref().map(Arc::as_ptr) == worn.map(Arc::as_ptr);
        earlier.filter(is_current).unwrap_or_else(|| {
            let mut examination = Examination::of(appraisal, state);
            if let Some(worn) = worn {
                examination.compare(&Examination::of_worn(worn, state));
            }
            Shown { appraisal: appraisal.clone(), worn: worn.cloned(), examination }
        })
    }

    fn inscribe(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>, item: Guid) {
        let mut text = match self.draft.take() {
            Some((guid, text)) if guid == item => text,
            _ => String::new(),
        };
        let field = widgets::field(ui, &mut text, "A new inscription", ui.available_width() - 84.0, LONGEST_LINE);
        if ui.button("Inscribe").clicked() || widgets::is_entered(&field) {
            context.send(Command::Inscribe { item, text });
            context.send(Command::Examine(item));
        } else {
            self.draft = Some((item, text));
        }
    }
}

fn picture(
    ui: &mut Ui,
    context: &mut PanelContext<'_>,
    scene: &RenderSnapshot,
    guid: Guid,
    weenie: &WeenieDescription,
) {
    if scene.object(guid).is_some_and(|object| object.is_creature) {
        figure::show_in_panel(ui, "Who is examined", vec2(104.0, 170.0), figure::with_held(scene, guid));
    } else {
        context.tile(ui, 48.0, "What is examined", Some(Picture::of_item(weenie)), false);
    }
}

/// What stands beside the picture.
fn head(ui: &mut Ui, examination: &Examination) {
    for fact in examination.facts.iter().filter(|fact| fact.topic == FactTopic::General) {
        fact_row(ui, fact, false);
    }
    // Loot is kept for its cantrips, so they are named where no scrolling is needed.
    for spell in
        examination.spells.iter().filter(|spell| spell.cantrip.is_some() && spell.source != SpellSource::CastOnIt)
    {
        ui.label(spell_name(spell));
    }
    for ((_, name), color) in VITALS.into_iter().zip(theme::VITALS) {
        if let Some(fact @ Fact { topic: FactTopic::Vitals, value: FactValue::Share(left, most), .. }) =
            examination.fact(name)
        {
            let arrow = fact.mark.map_or("", |mark| if mark == Mark::Buffed { " ▲" } else { " ▼" });
            ui.add_space(2.0);
            widgets::gauge(
                ui,
                16.0,
                *left as f32 / (*most).max(1) as f32,
                color,
                [name, &(figure_of(&fact.value) + arrow)],
            );
        }
    }
}

fn body(ui: &mut Ui, context: &mut PanelContext<'_>, Shown { examination, worn, .. }: &Shown) {
    if let Some(worn) = worn.as_ref().filter(|_| examination.facts.iter().any(|fact| fact.worn.is_some())) {
        ui.add_space(3.0);
        widgets::hint(ui, format!("Compared with your {}", context.state.name(worn.object_id)));
    }
    let topics: Vec<&[Fact]> = examination.facts.chunk_by(|one, next| one.topic == next.topic).collect();
    // An item is judged by its spells, so those come before what it asks for.
    let (before, after) = topics.split_at(topics.partition_point(|facts| facts[0].topic < FactTopic::Magic));
    for facts in before {
        topic(ui, facts);
    }
    for (heading, is_cast) in [("Spells", false), ("Cast on it", true)] {
        let mut spells =
            examination.spells.iter().filter(|spell| (spell.source == SpellSource::CastOnIt) == is_cast).peekable();
        if spells.peek().is_some() {
            section(ui, heading, false);
        }
        for spell in spells {
            spell_row(ui, context, spell);
        }
    }
    for facts in after {
        topic(ui, facts);
    }
    for note in &examination.notes {
        ui.add_space(5.0);
        ui.label(note);
    }
    if let Some(inscription) = &examination.inscription {
        ui.add_space(5.0);
        ui.label(RichText::new(format!("“{inscription}”")).color(theme::GOLD));
    }
    if let Some(scribe) = &examination.scribe {
        widgets::hint(ui, format!("Signed by {scribe}"));
    }
}

fn section(ui: &mut Ui, heading: &str, is_compared: bool) {
    ui.add_space(4.0);
    ui.spacing_mut().interact_size.y = LINE_HEIGHT;
    widgets::row(ui, RichText::new(heading).font(theme::bold(13.0)).color(theme::GOLD), |ui| {
        if is_compared {
            ui.label(RichText::new("worn").small().color(theme::FADED));
        }
    });
    ui.add(egui::Separator::default().spacing(2.0));
}

fn topic(ui: &mut Ui, facts: &[Fact]) {
    let Some(heading) = facts[0].topic.heading().filter(|_| facts[0].topic != FactTopic::Vitals) else { return };
    let is_compared = facts.iter().any(|fact| fact.worn.is_some());
    section(ui, heading, is_compared);
    for fact in facts {
        fact_row(ui, fact, is_compared);
    }
}

fn figure_of(value: &FactValue) -> String {
    let grouped = |number: i64| u64::try_from(number).map_or(number.to_string(), widgets::format_number);
    match *value {
        FactValue::Number(number) => grouped(number),
        FactValue::Share(left, most) => format!("{} / {}", grouped(left), grouped(most)),
        _ => value.to_string(),
    }
}

fn color_of(mark: Option<Mark>, usual: Color32) -> Color32 {
    mark.map_or(usual, |mark| if mark == Mark::Buffed { theme::GOOD } else { theme::BAD })
}

fn fact_row(ui: &mut Ui, fact: &Fact, is_compared: bool) {
    let size = vec2(ui.available_width(), LINE_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Min), |ui| {
        ui.label(RichText::new(&fact.name).color(theme::FADED));
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            if is_compared {
                ui.allocate_ui_with_layout(vec2(WORN_WIDTH, LINE_HEIGHT), Layout::right_to_left(Align::Min), |ui| {
                    ui.set_min_width(WORN_WIDTH);
                    if let Some(worn) = &fact.worn {
                        worn_cell(ui, worn);
                    }
                });
            }
            let mut words = egui::text::LayoutJob::default();
            let style = ui.style().clone();
            let remark =
                fact.remark.as_ref().map(|remark| RichText::new(format!("({remark})  ")).small().color(theme::FADED));
            let value = RichText::new(figure_of(&fact.value)).color(color_of(fact.mark, theme::PARCHMENT));
            for part in remark.into_iter().chain([value]) {
                part.append_to(&mut words, &style, egui::FontSelection::Default, Align::Center);
            }
            let label = ui.add(Label::new(words).halign(Align::Max).wrap());
            if let Some(mark) = fact.mark {
                label.on_hover_text(match mark {
                    Mark::Buffed => "A spell has made this better.",
                    Mark::Debuffed => "A spell has made this worse.",
                    Mark::Unmet => "You do not meet this.",
                });
            }
        });
    });
}

fn worn_cell(ui: &mut Ui, worn: &WornFact) {
    let figure = match &worn.value {
        FactValue::Damage { least, most, .. } => format!("{least:.0}–{most}"),
        other => figure_of(other),
    };
    ui.label(RichText::new(figure).color(color_of(worn.mark, theme::PARCHMENT).gamma_multiply(0.7)));
    let (sign, color, meaning) = match worn.verdict {
        Some(Ordering::Greater) => ("▲", theme::GOOD, "Better than what you wear"),
        Some(Ordering::Less) => ("▼", theme::BAD, "Worse than what you wear"),
        Some(Ordering::Equal) => ("=", theme::FADED, "The same as what you wear"),
        None => ("?", theme::FADED, "Only one of the two has spells counted in"),
    };
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.label(RichText::new(sign).small().color(color)).on_hover_text(meaning);
    });
}

fn spell_name(spell: &ExaminedSpell) -> RichText {
    let name = RichText::new(&spell.name);
    match spell.cantrip {
        Some(CantripGrade::Epic | CantripGrade::Legendary) => name.font(theme::bold(13.0)).color(FINE_CANTRIP),
        Some(_) => name.font(theme::bold(13.0)).color(CANTRIP),
        None => name,
    }
}

fn spell_row(ui: &mut Ui, context: &mut PanelContext<'_>, spell: &ExaminedSpell) {
    ui.add_space(2.0);
    ui.horizontal_top(|ui| {
        context.tile(
            ui,
            26.0,
            &format!("The icon of {}", spell.name),
            context.state.tables.spell(spell.id).map(Picture::of_spell),
            false,
        );
        ui.vertical(|ui| {
            ui.label(spell_name(spell));
            let when = if spell.source == SpellSource::OnStrike { "Cast by chance in a fight. " } else { "" };
            widgets::hint(ui, format!("{when}{}", spell.description));
        });
    });
}
