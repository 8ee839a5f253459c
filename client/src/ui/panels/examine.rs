//! What the server says of an object, and writing on it.

use crate::settings::Panel;
use crate::ui::{PanelContext, figure, theme, widgets};
use acdream_engine::game::{Command, Examination, InteractionKind, LONGEST_LINE};
use acdream_engine::land::Icon;
use acdream_engine::net::messages::ObjectDescriptionFlag;
use acdream_engine::space::Guid;
use acdream_engine::world::RenderSnapshot;
use egui::{RichText, Ui, vec2};

#[derive(Default)]
pub(super) struct Examine {
    /// What is being written, and on what.
    draft: Option<(Guid, String)>,
}

impl Examine {
    pub(super) fn show(&mut self, context: &mut PanelContext<'_>, scene: &RenderSnapshot) {
        let state = context.state;
        let Some(appraisal) = &state.interactions.appraisal else {
            self.draft = None;
            return;
        };
        let guid = appraisal.object_id;
        let found = Examination::of(appraisal, state.tables);
        let Some(weenie) = state.weenie(guid) else { return };
        let is_closed = context.window(Panel::Examine, &weenie.full_name(), 340.0, |ui, context| {
            widgets::scroll(ui, "findings", 330.0, |ui| {
                ui.horizontal_top(|ui| {
                    if scene.object(guid).is_some_and(|object| object.is_creature) {
                        figure::show_in_panel(
                            ui,
                            "Who is examined",
                            vec2(104.0, 170.0),
                            figure::with_held(scene, guid),
                        );
                    } else {
                        context.tile(ui, 48.0, "What is examined", Some(Icon::of_item(weenie)), false);
                    }
                    ui.vertical(|ui| {
                        for (name, value) in &found.facts {
                            widgets::labelled_value(ui, name, value);
                        }
                    });
                });
                if !found.spells.is_empty() {
                    widgets::section(ui, "Spells");
                    ui.label(found.spells.join(", "));
                }
                for note in &found.notes {
                    ui.label(note);
                }
                if let Some(inscription) = &found.inscription {
                    ui.label(RichText::new(format!("“{inscription}”")).color(theme::GOLD));
                }
            });
            if state.owns(guid) && weenie.behavior.contains(ObjectDescriptionFlag::INSCRIBABLE) {
                ui.horizontal(|ui| self.inscribe(ui, context, guid));
            }
        });
        if is_closed {
            context.send(Command::Dismiss(InteractionKind::Appraisal));
        }
    }

    fn inscribe(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>, item: Guid) {
        let mut text = match self.draft.take() {
            Some((guid, text)) if guid == item => text,
            _ => String::new(),
        };
        let field = widgets::field(ui, &mut text, "A new inscription", 210.0, LONGEST_LINE);
        if ui.button("Inscribe").clicked() || widgets::is_entered(&field) {
            context.send(Command::Inscribe { item, text });
            context.send(Command::Examine(item));
        } else {
            self.draft = Some((item, text));
        }
    }
}
