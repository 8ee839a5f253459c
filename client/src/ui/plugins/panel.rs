//! Draws the widgets of a plugin's panel, and sends back what the player does to them.

use super::{color::color_or, table};
use crate::ui::{PanelContext, theme, widgets};
use acdream_engine::script::plugin::{Figure, Input, PanelView, PluginRequest, Stroke, TextStyle, Widget, WidgetId};
use egui::{Align2, Button, FontId, Label, Pos2, Rect, RichText, Sense, Ui, Vec2, vec2};

const BAR_HEIGHT: f32 = 18.0;
/// Of a field or a bar that has other widgets beside it.
const WIDTH_IN_A_ROW: f32 = 120.0;
const LONGEST_ENTRY: usize = 250;

pub(super) fn show(ui: &mut Ui, context: &mut PanelContext<'_>, panel: &PanelView) {
    let mut inputs = Vec::new();
    Painter { context, inputs: &mut inputs, count: 0 }.widgets(ui, &panel.widgets);
    for (widget, input) in inputs {
        context.ui_state.plugins.send(PluginRequest::Input { revision: panel.revision, widget, input });
    }
}

struct Painter<'a, 'b> {
    context: &'a mut PanelContext<'b>,
    inputs: &'a mut Vec<(WidgetId, Input)>,
    /// How many tables and sets of tabs there have been, which tells their scrolling and their choice apart.
    count: usize,
}

fn width_for(ui: &Ui) -> f32 {
    if ui.layout().is_horizontal() { WIDTH_IN_A_ROW } else { ui.available_width() }
}

impl Painter<'_, '_> {
    fn widgets(&mut self, ui: &mut Ui, widgets: &[Widget]) {
        for widget in widgets {
            self.widget(ui, widget);
        }
    }

    fn widget(&mut self, ui: &mut Ui, widget: &Widget) {
        match widget {
            Widget::Text { text, style, color } => {
                let (text, usual) = match style {
                    TextStyle::Plain => (RichText::new(text), theme::PARCHMENT),
                    TextStyle::Heading => (RichText::new(text).font(theme::bold(13.0)), theme::GOLD),
                    TextStyle::Hint => (RichText::new(text).small(), theme::FADED),
                };
                ui.add(Label::new(text.color(color_or(*color, usual))).wrap());
            }
            Widget::Value { name, value } => widgets::labelled_value(ui, name, value),
            Widget::Button { label, id } => {
                if ui.add_enabled(id.is_some(), Button::new(label)).clicked() {
                    self.inputs.extend(id.map(|id| (id, Input::Click)));
                }
            }
            Widget::Checkbox { label, is_checked, id } => {
                let mut is_checked = *is_checked;
                if ui.checkbox(&mut is_checked, label).changed() {
                    self.inputs.push((*id, Input::Check(is_checked)));
                }
            }
            Widget::Field { label, text, id } => self.field(ui, label, text, *id),
            Widget::Bar { fraction, label, color } => {
                ui.allocate_ui(vec2(width_for(ui), BAR_HEIGHT), |ui| {
                    widgets::gauge(ui, BAR_HEIGHT, *fraction, color_or(*color, theme::AMBER), [label, ""])
                });
            }
            Widget::Icon { icon, side } => {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(*side), Sense::hover());
                self.context.paint_icon(ui.painter(), rect, *icon);
            }
            Widget::Separator => drop(ui.separator()),
            Widget::Row(inner) => drop(ui.horizontal_wrapped(|ui| self.widgets(ui, inner))),
            Widget::Table(shown) => {
                self.count += 1;
                let clicked = ui.vertical(|ui| table::show(ui, self.context, shown, self.count)).inner;
                self.inputs.extend(shown.id.zip(clicked.map(Input::Choose)));
            }
            Widget::Tabs(tabs) => self.tabs(ui, tabs),
            Widget::Canvas { name, height, strokes, id } => {
                let clicked = canvas(ui, name, *height, strokes);
                self.inputs.extend(id.zip(clicked.map(Input::Point)));
            }
        }
    }

    /// It is known by its label, so that it keeps the focus when other widgets come and go.
    fn field(&mut self, ui: &mut Ui, label: &str, text: &str, widget: WidgetId) {
        let id = ui.layer_id().id.with(("field", label));
        let draft = &mut self.context.ui_state.plugins.draft;
        let mut text = draft.take_if(|(typed_in, _)| *typed_in == id).map_or_else(|| text.into(), |(_, text)| text);
        // The label is the hint of an empty field, and moves to its end once there is text.
        let caption = egui::RichText::new(if text.is_empty() { "" } else { label }).small().color(theme::FADED);
        let entry =
            egui::TextEdit::singleline(&mut text).id(id).hint_text(label).char_limit(LONGEST_ENTRY).suffix(caption);
        let field = ui.add(entry.desired_width(width_for(ui)).margin(vec2(5.0, 3.0))).accessible_name(label);
        if field.changed() {
            self.inputs.push((widget, Input::Edit(text.clone())));
        }
        if widgets::is_entered(&field) {
            self.inputs.push((widget, Input::Enter(text)));
        } else if field.has_focus() {
            *draft = Some((id, text));
        }
    }

    fn tabs(&mut self, ui: &mut Ui, tabs: &[(String, Vec<Widget>)]) {
        self.count += 1;
        let id = ui.layer_id().id.with(("tabs", self.count));
        let mut chosen = ui.data(|data| data.get_temp(id)).filter(|chosen| *chosen < tabs.len()).unwrap_or(0_usize);
        widgets::tabs(ui, &mut chosen, tabs.iter().map(|(name, _)| name.as_str()).enumerate());
        ui.data_mut(|data| data.insert_temp(id, chosen));
        if let Some((name, inner)) = tabs.get(chosen) {
            ui.push_id(name, |ui| self.widgets(ui, inner));
        }
    }
}

/// Returns the spot that was clicked.
fn canvas(ui: &mut Ui, name: &str, height: f32, strokes: &[Stroke]) -> Option<[f32; 2]> {
    let (rect, response) = ui.allocate_exact_size(vec2(width_for(ui), height), Sense::CLICK);
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 0, theme::INSET);
    for stroke in strokes {
        let points: Vec<Pos2> = stroke.points.iter().map(|point| rect.lerp_inside(Vec2::from(*point))).collect();
        let color = color_or(stroke.color, theme::GOLD);
        match (&stroke.figure, &points[..]) {
            (Figure::Line, _) => painter.line(points, (1.5, color)),
            (Figure::Rectangle, [corner, opposite, ..]) => {
                painter.rect_filled(Rect::from_two_pos(*corner, *opposite), 0, color)
            }
            (Figure::Circle(radius), [centre, ..]) => painter.circle_filled(*centre, *radius, color),
            (Figure::Text(text), [centre, ..]) => {
                painter.text(*centre, Align2::CENTER_CENTER, text, FontId::proportional(12.0), color);
                continue;
            }
            _ => continue,
        };
    }
    let response = widgets::named(response, name);
    let pointer = response.interact_pointer_pos().filter(|_| response.clicked())?;
    Some(((pointer - rect.min) / rect.size()).into())
}
