//! Items in rows: a search above them, and the rows themselves.

use super::{PanelContext, theme, widgets};
use acdream_engine::game::{GameState, ItemCategory, ItemFilter, ItemOrder};
use acdream_engine::land::Icon;
use acdream_engine::net::messages::WeenieDescription;
use acdream_engine::space::Guid;
use acdream_engine::world::{ItemRevision, WorldObject};
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Rect, Response, Sense, Ui, Vec2, vec2};
use std::collections::BTreeSet;

pub(super) const ROW_HEIGHT: f32 = 26.0;
pub(super) const COLUMN_WIDTH: f32 = 72.0;
/// A search asks for this many appraisals in a frame, so that a veteran's packs take a second and no single burst.
const APPRAISALS_A_FRAME: usize = 4;

/// The items that pass a search, in order. They are listed, searched and sorted again only after a change.
///
/// A `Source` holds all else that decides which items there are, such as the pack that is open.
#[derive(Default)]
pub(super) struct ItemList<Source> {
    pub filter: ItemFilter,
    /// `None` for the order that the items come in.
    pub order: Option<ItemOrder>,
    all: Vec<Guid>,
    listed_from: Option<(ItemRevision, Source)>,
    /// How many of `all` have had their appraisals asked for.
    appraised: usize,
    found: Vec<Guid>,
    categories: BTreeSet<ItemCategory>,
    searched_with: Option<(ItemFilter, Option<ItemOrder>)>,
}

impl<Source: PartialEq> ItemList<Source> {
    /// Whether they pass the search or not.
    pub(super) fn all(&self) -> &[Guid] {
        &self.all
    }

    pub(super) fn found(&self) -> &[Guid] {
        &self.found
    }

    /// Returns whether it has called `items`, and listed them afresh.
    pub(super) fn update(
        &mut self,
        context: &mut PanelContext<'_>,
        source: Source,
        items: impl FnOnce() -> Vec<Guid>,
    ) -> bool {
        let state = context.state;
        let listed_from = Some((state.objects.item_revision(), source));
        let is_new = self.listed_from != listed_from;
        if is_new {
            self.listed_from = listed_from;
            self.all = items();
            self.appraised = 0;
        }
        if !self.filter.words.trim().is_empty() {
            self.appraise_some(context);
        }
        let is_same_search = |(filter, order): &(_, _)| *filter == self.filter && *order == self.order;
        if is_new || !self.searched_with.as_ref().is_some_and(is_same_search) {
            self.search(state);
        }
        is_new
    }

    /// A search knows an item's spells and inscription only from its appraisal.
    fn appraise_some(&mut self, context: &mut PanelContext<'_>) {
        let mut asked = 0;
        while asked < APPRAISALS_A_FRAME
            && let Some(&guid) = self.all.get(self.appraised)
        {
            self.appraised += 1;
            asked += usize::from(context.state.object(guid).is_some_and(|item| context.appraise(item)));
        }
    }

    fn search(&mut self, state: GameState<'_>) {
        let items = self.all.iter().filter_map(|guid| state.object(*guid));
        self.categories = items.clone().map(|item| ItemCategory::of(&item.weenie)).collect();
        let mut found: Vec<&WorldObject> = items.filter(|item| self.filter.matches(item, state.tables)).collect();
        if let Some(order) = self.order {
            order.sort(&mut found);
        }
        self.found = found.iter().map(|item| item.guid).collect();
        self.searched_with = Some((self.filter.clone(), self.order));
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
