//! Items in rows: a search above them, and the rows themselves.

use super::{PanelContext, theme, widgets};
use acdream_engine::game::{GameState, ItemCategory, ItemFilter, ItemOrder};
use acdream_engine::land::Icon;
use acdream_engine::net::messages::WeenieDescription;
use acdream_engine::space::Guid;
use acdream_engine::world::WorldObject;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Rect, Response, Sense, Ui, Vec2, vec2};
use std::collections::BTreeSet;
use std::sync::Arc;

pub(super) const ROW_HEIGHT: f32 = 26.0;
pub(super) const COLUMN_WIDTH: f32 = 72.0;
/// A search asks for this many appraisals in a frame, so that a veteran's packs take a second and no single burst.
const APPRAISALS_A_FRAME: usize = 4;

/// The items that pass a search, in order. They are searched and sorted again only when one of them has changed.
#[derive(Default)]
pub(super) struct ItemList {
    pub filter: ItemFilter,
    /// `None` for the order that the items come in.
    pub order: Option<ItemOrder>,
    found: Vec<Guid>,
    categories: BTreeSet<ItemCategory>,
    /// What `found` was made from. The game copies an object that is shared before it changes it.
    source: (Vec<Arc<WorldObject>>, ItemFilter, Option<ItemOrder>),
}

impl ItemList {
    pub(super) fn found(&self) -> &[Guid] {
        &self.found
    }

    pub(super) fn update(&mut self, context: &mut PanelContext<'_>, items: impl Iterator<Item = Guid>) {
        let state = context.state;
        let items: Vec<&Arc<WorldObject>> = items.filter_map(|guid| state.objects.get_shared(guid)).collect();
        if !self.filter.words.trim().is_empty() {
            let is_unknown = |item: &&&Arc<WorldObject>| {
                item.appraisal().is_none() && !context.ui_state.appraised.contains(&item.guid)
            };
            let unknown: Vec<_> = items.iter().filter(is_unknown).take(APPRAISALS_A_FRAME).collect();
            for item in unknown {
                context.appraise(item);
            }
        }
        let (last_items, last_filter, last_order) = &self.source;
        let are_same = items.iter().map(|item| Arc::as_ptr(item)).eq(last_items.iter().map(Arc::as_ptr));
        if !are_same || *last_filter != self.filter || *last_order != self.order {
            self.search(state, items.into_iter().cloned().collect());
        }
    }

    fn search(&mut self, state: GameState<'_>, items: Vec<Arc<WorldObject>>) {
        let mut found: Vec<&WorldObject> =
            items.iter().map(Arc::as_ref).filter(|item| self.filter.matches(item, state.tables)).collect();
        if let Some(order) = self.order {
            order.sort(&mut found);
        }
        self.found = found.iter().map(|item| item.guid).collect();
        self.categories = items.iter().map(|item| ItemCategory::of(&item.weenie)).collect();
        self.source = (items, self.filter.clone(), self.order);
    }

    /// Fills what is left of a row that is laid out from the right.
    pub(super) fn search_bar(&mut self, ui: &mut Ui, name: &str) {
        search_bar(ui, name, &mut self.filter, || self.categories.clone());
    }
}

/// A field for words and a choice among `categories`. They fill what is left of a row that is laid out from the right.
pub(super) fn search_bar(
    ui: &mut Ui,
    name: &str,
    filter: &mut ItemFilter,
    categories: impl FnOnce() -> BTreeSet<ItemCategory>,
) {
    let words_for = |category: Option<ItemCategory>| category.map_or("Any kind".into(), |kind| format!("{kind:?}"));
    egui::ComboBox::from_id_salt(name).width(112.0).height(360.0).selected_text(words_for(filter.category)).show_ui(
        ui,
        |ui| {
            for category in [None].into_iter().chain(categories().into_iter().map(Some)) {
                ui.selectable_value(&mut filter.category, category, words_for(category));
            }
        },
    );
    if !filter.is_empty() && widgets::glyph_button(ui, "✕", "Clear the search").clicked() {
        *filter = ItemFilter::default();
    }
    // The field has an id of its own, or it would lose the keyboard when the button beside it appears.
    ui.scope_builder(egui::UiBuilder::new().scope_id(egui::Id::unique(name)), |ui| {
        widgets::field(ui, &mut filter.words, name, ui.available_width().max(1.0), 100)
            .on_hover_text("Words of a name, a material or a spell. A word after a minus must not occur.");
    });
}

/// An item's name, with how many there are.
pub(super) fn counted_name(item: &WeenieDescription) -> String {
    match item.count() {
        ..=1 => item.full_name(),
        count => format!("{} × {}", item.full_name(), widgets::format_number(count)),
    }
}

/// What one row shows.
pub(super) struct Row<'a> {
    pub guid: Guid,
    pub icon: Icon,
    pub name: &'a str,
    /// Texts in columns at the right.
    pub columns: &'a [String],
    pub is_highlighted: bool,
    /// Whether it has a box, and whether that is ticked.
    pub tick: Option<bool>,
    /// A warning after the name.
    pub warning: Option<String>,
}

impl<'a> Row<'a> {
    pub(super) fn new(guid: Guid, item: &WeenieDescription, name: &'a str, columns: &'a [String]) -> Self {
        Self { guid, icon: Icon::of_item(item), name, columns, is_highlighted: false, tick: None, warning: None }
    }
}

impl PanelContext<'_> {
    pub(super) fn item_row(&mut self, ui: &mut Ui, row: Row<'_>) -> Response {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width().max(0.0), ROW_HEIGHT));
        let response = ui.interact(rect, ui.unique_id().with(row.guid), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| match row.tick {
            Some(is_on) => egui::WidgetInfo::selected(egui::Role::CheckBox, true, is_on, format!("Tick {}", row.name)),
            None => egui::WidgetInfo::labeled(egui::Role::Button, true, row.name),
        });
        let painter = ui.painter();
        if row.is_highlighted {
            painter.rect_filled(rect, 2, ui.visuals().selection.bg_fill);
        } else if response.hovered() {
            painter.rect_filled(rect, 2, Color32::from_white_alpha(10));
        }
        let mut left = rect.left_center() + vec2(2.0, 0.0);
        if let Some(is_ticked) = row.tick {
            let square = Rect::from_center_size(left + vec2(8.0, 0.0), Vec2::splat(14.0));
            painter.rect(square, 2, theme::INSET, (1.0, theme::BRASS), egui::StrokeKind::Inside);
            if is_ticked {
                painter.text(square.center(), Align2::CENTER_CENTER, "✔", FontId::proportional(13.0), theme::GOLD);
            }
            left.x += 21.0;
        }
        self.paint_icon(painter, Rect::from_center_size(left + vec2(12.0, 0.0), Vec2::splat(24.0)), row.icon);
        left.x += 30.0;
        let mut right = rect.right_center() - vec2(4.0, 0.0);
        let column_color = if row.is_highlighted { theme::PARCHMENT } else { theme::FADED };
        for text in row.columns.iter().rev() {
            painter.text(right, Align2::RIGHT_CENTER, text, FontId::proportional(13.0), column_color);
            right.x -= COLUMN_WIDTH;
        }
        if let Some(warning) = row.warning {
            right.x = painter.text(right, Align2::RIGHT_CENTER, warning, FontId::proportional(11.0), theme::BAD).left();
        }
        let mut job = LayoutJob::simple_singleline(row.name.into(), FontId::proportional(14.0), theme::PARCHMENT);
        job.wrap = TextWrapping::truncate_at_width((right.x - left.x - 2.0).max(1.0));
        let galley = painter.layout_job(job);
        painter.galley(left - vec2(0.0, galley.size().y / 2.0), galley, theme::PARCHMENT);
        response
    }
}
