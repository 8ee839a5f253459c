//! The little windows that a meta makes, as plain data for a program to draw.

use super::Macro;
use std::sync::Arc;

const LONGEST_XML: usize = 256 << 10;
const MOST_VIEWS: usize = 32;
const MOST_CONTROLS: usize = 1_000;
/// In pixels, for any size or place.
const LARGEST_SIDE: i32 = 4_096;
/// The view that `statushud` writes in. No meta's XML can have its name.
const STATUS_VIEW: &str = "";
const STATUS_WIDTH: i32 = 260;
const STATUS_LINE_HEIGHT: i32 = 18;

/// A window of a meta's. Sizes and places are in pixels.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct MetaView {
    /// No two views have the same.
    pub name: String,
    pub title: String,
    pub width: i32,
    pub height: i32,
    pub controls: Vec<MetaControl>,
}

/// A button, or a line of text.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct MetaControl {
    pub name: String,
    pub text: String,
    /// If it is, call [`Macro::click`] when it is clicked.
    pub is_button: bool,
    pub is_visible: bool,
    /// Red, green and blue, if the meta has chosen a colour.
    pub color: Option<[u8; 3]>,
    /// From the view's left edge.
    pub left: i32,
    /// From the view's top.
    pub top: i32,
    pub width: i32,
    pub height: i32,
    /// The names of the layouts that it is in.
    layouts: Vec<String>,
    pub(super) expression: String,
    state: String,
}

impl MetaControl {
    fn answers_to(&self, name: &str) -> bool {
        self.name == name || self.layouts.iter().any(|layout| layout == name)
    }
}

impl MetaView {
    /// Reads VirindiTank's XML, which has buttons within layouts.
    pub fn parse(name: &str, xml: &str) -> Result<Self, String> {
        if xml.len() > LONGEST_XML || xml.matches('<').count() > 2 * MOST_CONTROLS {
            return Err(format!("a view may have {} KiB, and {MOST_CONTROLS} controls", LONGEST_XML >> 10));
        }
        let document = roxmltree::Document::parse(xml.trim()).map_err(|error| format!("its XML is wrong: {error}"))?;
        let root = document.root_element();
        let text = |node: roxmltree::Node<'_, '_>, key| node.attribute(key).unwrap_or_default().to_string();
        let pixels = |node, key| text(node, key).trim().parse().unwrap_or(0).clamp(0, LARGEST_SIDE);
        let mut controls = Vec::new();
        for node in root.descendants().skip(1).filter(roxmltree::Node::is_element) {
            match text(node, "type").to_lowercase().as_str() {
                "layout" => continue,
                "button" => {}
                other => return Err(format!("a view has only layouts and buttons, and no \"{other}\"")),
            }
            let offset = |key| node.ancestors().map(|outer| pixels(outer, key)).sum::<i32>().min(LARGEST_SIDE);
            controls.push(MetaControl {
                name: text(node, "name"),
                text: text(node, "text"),
                is_button: true,
                is_visible: true,
                color: None,
                left: offset("left"),
                top: offset("top"),
                width: pixels(node, "width"),
                height: pixels(node, "height"),
                layouts: node
                    .ancestors()
                    .skip(1)
                    .filter_map(|outer| outer.attribute("name"))
                    .map(String::from)
                    .collect(),
                expression: text(node, "actionexpr"),
                state: text(node, "setstate"),
            });
        }
        let title = text(root, "title");
        Ok(Self { name: name.into(), title, width: pixels(root, "width"), height: pixels(root, "height"), controls })
    }
}

impl Macro {
    /// The meta's windows. A new list is made only when one has changed.
    pub fn views(&self) -> Arc<Vec<MetaView>> {
        self.memory().views.borrow().clone()
    }

    /// Does what a button does. `control` is its place among the view's controls.
    pub fn click(&self, view: &str, control: usize) {
        let views = self.views();
        let found = views.iter().find(|shown| shown.name == view).and_then(|shown| shown.controls.get(control));
        let Some(button) = found.filter(|button| button.is_visible) else { return };
        if !button.expression.is_empty() {
            self.evaluate_for_rule(&button.expression);
        }
        if !button.state.is_empty() {
            self.set_meta_state(&button.state);
        }
    }

    pub(super) fn change_views<T>(&self, change: impl FnOnce(&mut Vec<MetaView>) -> T) -> T {
        self.mark_changed();
        change(Arc::make_mut(&mut self.memory().views.borrow_mut()))
    }

    pub(super) fn create_view(&self, name: &str, xml: &str) -> Result<(), String> {
        let view = MetaView::parse(name, xml)?;
        self.change_views(|views| {
            views.retain(|earlier| earlier.name != name);
            if views.len() >= MOST_VIEWS {
                return Err(format!("a meta may have {MOST_VIEWS} views"));
            }
            views.push(view);
            Ok(())
        })
    }

    pub(super) fn has_control(&self, view: &str, name: &str) -> bool {
        self.views().iter().any(|shown| shown.name == view && shown.controls.iter().any(|inner| inner.answers_to(name)))
    }

    /// Changes the control that has a name, or all those in the layout that has it.
    pub(super) fn change_control(&self, view: &str, name: &str, change: impl Fn(&mut MetaControl)) {
        self.change_views(|views| {
            let controls = views.iter_mut().filter(|shown| shown.name == view).flat_map(|shown| &mut shown.controls);
            for control in controls.filter(|control| control.answers_to(name)) {
                change(control);
            }
        });
    }

    /// Shows a line in the view of the meta's status, in place of the one with the same key.
    pub(super) fn show_status_line(&self, key: &str, value: &str, color: Option<[u8; 3]>) {
        self.change_views(|views| {
            let index = views.iter().position(|view| view.name == STATUS_VIEW).unwrap_or_else(|| {
                views.push(MetaView { title: "Meta status".into(), width: STATUS_WIDTH, ..MetaView::default() });
                views.len() - 1
            });
            let view = &mut views[index];
            let row = view.controls.iter().position(|line| line.name == key);
            let row = row.unwrap_or(view.controls.len().min(MOST_CONTROLS - 1));
            let line = MetaControl {
                name: key.into(),
                text: format!("{key}: {value}"),
                is_visible: true,
                color,
                top: row as i32 * STATUS_LINE_HEIGHT,
                width: STATUS_WIDTH,
                height: STATUS_LINE_HEIGHT,
                ..MetaControl::default()
            };
            view.controls.splice(row..view.controls.len().min(row + 1), [line]);
            view.height = view.controls.len() as i32 * STATUS_LINE_HEIGHT;
        });
    }
}
