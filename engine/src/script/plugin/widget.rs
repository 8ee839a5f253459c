//! What a plugin's panel holds. These are plain values, so a frame draws them without calling Lua.

use crate::land::Icon;

/// Red, green, blue and opacity.
pub type Color = [u8; 4];

/// Tells apart the widgets of one panel that answer to the player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct WidgetId(pub(super) usize);

/// How a text is set.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TextStyle {
    Plain,
    Heading,
    Hint,
}

/// One part of a panel.
#[derive(Debug, Clone, PartialEq)]
pub enum Widget {
    Text {
        text: String,
        style: TextStyle,
        color: Option<Color>,
    },
    /// A name at the left, and its value at the right.
    Value {
        name: String,
        value: String,
    },
    /// With no id, it is disabled.
    Button {
        label: String,
        id: Option<WidgetId>,
    },
    Checkbox {
        label: String,
        is_checked: bool,
        id: WidgetId,
    },
    Field {
        label: String,
        text: String,
        id: WidgetId,
    },
    /// It is filled to a fraction from 0 to 1.
    Bar {
        fraction: f32,
        label: String,
        color: Option<Color>,
    },
    Icon {
        icon: Icon,
        side: f32,
    },
    Separator,
    /// Widgets side by side.
    Row(Vec<Widget>),
    /// A list is a table with no headings.
    Table(Table),
    Tabs(Vec<(String, Vec<Widget>)>),
    Canvas {
        name: String,
        height: f32,
        strokes: Vec<Stroke>,
        id: Option<WidgetId>,
    },
}

/// Rows of any number. The first column takes the room that the others leave.
#[derive(Debug, Clone, PartialEq)]
pub struct Table {
    pub headings: Vec<String>,
    pub rows: Vec<Row>,
    /// The most letters that each column has in a cell or its heading.
    pub letters: Vec<usize>,
    /// In points. More rows than fit are scrolled.
    pub height: f32,
    pub id: Option<WidgetId>,
}

/// One row of a list or a table.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Row {
    pub cells: Vec<String>,
    pub icon: Option<Icon>,
    pub color: Option<Color>,
    pub tooltip: Option<String>,
    pub is_selected: bool,
}

/// Something that is painted on a canvas. Its points go from 0 to 1, rightwards and downwards.
#[derive(Debug, Clone, PartialEq)]
pub struct Stroke {
    pub figure: Figure,
    pub points: Vec<[f32; 2]>,
    pub color: Option<Color>,
}

/// What a [`Stroke`] makes of its points.
#[derive(Debug, Clone, PartialEq)]
pub enum Figure {
    Line,
    /// Between the first two points.
    Rectangle,
    /// With its radius in points of the screen.
    Circle(f32),
    Text(String),
}

/// What the player has done to a widget.
#[derive(Debug, Clone, PartialEq)]
pub enum Input {
    Click,
    Check(bool),
    /// A field's text has changed.
    Edit(String),
    /// Enter has been pressed in a field.
    Enter(String),
    /// A row has been clicked. They count from 0.
    Choose(usize),
    /// A canvas has been clicked at this point.
    Point([f32; 2]),
}

impl Widget {
    /// Calls `visit` with each of `widgets` and all that is inside them, on every tab.
    pub fn visit_all<'a>(widgets: &'a [Self], visit: &mut dyn FnMut(&'a Self)) {
        for widget in widgets {
            visit(widget);
            match widget {
                Self::Row(inner) => Self::visit_all(inner, visit),
                Self::Tabs(tabs) => {
                    for (_, inner) in tabs {
                        Self::visit_all(inner, visit);
                    }
                }
                _ => {}
            }
        }
    }
}
