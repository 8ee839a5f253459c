//! A visit to a barber, with the choices of character creation.

use crate::settings::Panel;
use crate::ui::screens::appearance;
use crate::ui::{PanelContext, figure, widgets};
use acdream_engine::game::{Command, Draft, InteractionKind};
use acdream_engine::net::messages::BarberAppearance;
use acdream_engine::world::RenderObject;
use egui::{Ui, vec2};
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Barber {
    /// The appearance that the barber found, and the changes to it if the dats allow any.
    visit: Option<(Arc<BarberAppearance>, Option<Choices>)>,
}

struct Choices {
    draft: Draft,
    is_earthbound: bool,
    figure: Option<RenderObject>,
}

impl Barber {
    pub(super) fn show(&mut self, context: &mut PanelContext<'_>) {
        let state = context.state;
        let visit = self.visit.take();
        let Some(before) = &state.interactions.barber else { return };
        let begin = || {
            let choices =
                |draft: Draft| Choices { figure: draft.render_object(), is_earthbound: before.is_earthbound, draft };
            (before.clone(), state.barber_draft().map(choices))
        };
        let (_, choices) =
            self.visit.insert(visit.filter(|(known, _)| Arc::ptr_eq(known, before)).unwrap_or_else(begin));
        let is_closed = context.window(Panel::Barber, "Barber", 340.0, |ui, context| match choices {
            Some(choices) => choices.show(ui, context, before),
            None => widgets::hint(
                ui,
                "Your dats do not have your character's heritage, so there is nothing to choose from.",
            ),
        });
        if is_closed {
            context.send(Command::Dismiss(InteractionKind::Barber));
        }
    }
}

impl Choices {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>, before: &BarberAppearance) {
        let size = vec2(ui.available_width(), widgets::stretched(ui, 170.0));
        figure::show_face(ui, "Your new look", size, self.figure.iter().cloned().collect());
        let features = self.draft.features;
        appearance::face(ui, &mut self.draft);
        if self.draft.features != features {
            self.figure = self.draft.render_object();
        }
        if self.draft.can_float() {
            ui.checkbox(&mut self.is_earthbound, "Keep your feet on the ground");
        }
        if widgets::main_button(ui, "Take this look", true) {
            let appearance =
                BarberAppearance { is_earthbound: self.is_earthbound, ..self.draft.barber_appearance(before) };
            context.send(Command::FinishBarber(Box::new(appearance)));
        }
    }
}
