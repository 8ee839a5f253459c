//! Which of the interface's sounds are due, from what the mouse has done in a frame.

use acdream_engine::dat::records::SoundType;
use egui::{Context, DragAndDrop, Role, output::OutputEvent};

#[derive(Default)]
pub(super) struct Sounds {
    /// The sounds that the window has yet to play.
    due: Vec<SoundType>,
    was_dragging: bool,
}

impl Sounds {
    /// A sound that is due already is not doubled.
    pub(super) fn play(&mut self, sound: SoundType) {
        if !self.due.contains(&sound) {
            self.due.push(sound);
        }
    }

    pub(super) fn take(&mut self) -> Vec<SoundType> {
        std::mem::take(&mut self.due)
    }

    /// Call it after all panels have been shown. A payload that is let go is still there only if none has taken it.
    pub(super) fn listen(&mut self, ctx: &Context) {
        let is_press =
            |event: &OutputEvent| matches!(event, OutputEvent::Clicked(widget) if widget.role != Role::TextInput);
        if ctx.output(|output| output.events.iter().any(is_press)) {
            self.play(SoundType::UIButtonPress);
        }
        let has_payload = DragAndDrop::has_any_payload(ctx);
        let is_released = ctx.input(|input| input.pointer.any_released());
        match (self.was_dragging, has_payload, is_released) {
            (false, true, false) => self.play(SoundType::UIIconPickUp),
            (true, false, true) => self.play(SoundType::UIIconSuccessfulDrop),
            (true, true, true) => self.play(SoundType::UIIconInvalidDrop),
            _ => {}
        }
        self.was_dragging = has_payload && !is_released;
    }
}
