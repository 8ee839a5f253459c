//! Draws the browser.

use super::state::{Browser, Pane, Prompt};
use crate::output::color_of;
use acdream_engine::viewer::{Previewer, Row, Stage};
use acdream_engine::wire::printable;
use image::RgbaImage;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Paragraph, Wrap};

const KEYS: &str = "arrows move  Enter follows  / finds  u used by  e exports  ? all keys  q quits";
const HELP: [(&str, &str); 11] = [
    ("arrows, hjkl", "move, fold and unfold"),
    ("Page Up/Down", "move by a page; g and G go to the ends"),
    ("Tab", "change pane"),
    ("Enter", "follow an id, or unfold"),
    ("Backspace, b", "go back"),
    ("/", "find an id or some text"),
    ("u", "list what uses this record"),
    ("e", "export it; the file's extension gives the format"),
    ("[ ]", "turn the model"),
    ("?", "show this, until any key"),
    ("q", "quit"),
];
/// With fewer rows than this, nothing could be made out of a model.
const LEAST_ROWS_FOR_A_MODEL: u16 = 18;

pub(super) fn draw(frame: &mut Frame<'_>, browser: &mut Browser<'_>) {
    let [panes, status] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(frame.area());
    // A narrow terminal gives the record the room of the types while it has the focus.
    let types_width = if panes.width < 100 && browser.focus == Pane::Record { 0 } else { 28 };
    let [types, ids, record] =
        Layout::horizontal([Constraint::Length(types_width), Constraint::Length(12), Constraint::Fill(1)]).areas(panes);
    browser.page = usize::from(panes.height.saturating_sub(2)).max(1);

    let shown = window(browser, Pane::Types, types);
    let lines = browser
        .groups
        .iter()
        .skip(shown.start)
        .take(shown.len())
        .map(|group| Line::from(format!("{:19}{:>7}", group.name, group.files.len())))
        .collect();
    pane(frame, browser, Pane::Types, types, "Types".into(), lines);
    let shown = window(browser, Pane::Ids, ids);
    let lines = browser
        .files()
        .iter()
        .skip(shown.start)
        .take(shown.len())
        .map(|file| Line::from(file.id().to_string()))
        .collect();
    pane(frame, browser, Pane::Ids, ids, "Ids".into(), lines);

    let fits =
        |kind| Previewer::can_show(kind) && (record.height >= LEAST_ROWS_FOR_A_MODEL || !Stage::KINDS.contains(&kind));
    let has_picture = browser.opened().and_then(|opened| opened.file.kind()).is_some_and(fits);
    let [tree, preview] =
        Layout::vertical([Constraint::Fill(2), Constraint::Fill(if has_picture { 3 } else { 0 })]).areas(record);
    let shown = window(browser, Pane::Record, tree);
    if let Some(opened) = browser.opened() {
        let title = format!("{} {} ({})", opened.file.kind_name(), opened.file.id(), opened.file.dat);
        let lines = opened.outline.rows.iter().skip(shown.start).take(shown.len()).map(line).collect();
        pane(frame, browser, Pane::Record, tree, title, lines);
    }
    if !preview.is_empty() {
        match browser.preview([preview.width.into(), u32::from(preview.height) * 2]) {
            Some(Ok(picture)) => paint(frame, picture, preview),
            Some(Err(why)) => {
                frame.render_widget(Paragraph::new(printable(why).dim()).wrap(Wrap { trim: true }), preview)
            }
            None => {}
        }
    }
    if browser.is_helping {
        draw_help(frame, panes);
    }
    let line = match (&browser.typing, &browser.notice) {
        (Some((Prompt::Search, typed)), _) => format!("/{}▏", printable(typed)).into(),
        (Some((Prompt::Export, typed)), _) => format!("export to {}▏", printable(typed)).into(),
        (_, Some(notice)) => printable(notice).yellow(),
        _ => KEYS.dim(),
    };
    frame.render_widget(line, status);
}

fn draw_help(frame: &mut Frame<'_>, panes: Rect) {
    let lines: Vec<Line<'_>> = HELP.iter().map(|(keys, purpose)| Line::from(format!(" {keys:14}{purpose}"))).collect();
    let area = panes.centered(Constraint::Length(66), Constraint::Length(HELP.len() as u16 + 2));
    frame.render_widget(Clear, area);
    frame.render_widget(Paragraph::new(lines).block(Block::bordered().title("Keys")), area);
}

/// Scrolls a pane as little as will show its cursor, and gives the rows in view. A list may have a million.
fn window(browser: &mut Browser<'_>, pane: Pane, area: Rect) -> std::ops::Range<usize> {
    let cursor = browser.cursors[pane as usize];
    let height = usize::from(area.height.saturating_sub(2)).max(1);
    let scroll = &mut browser.scrolls[pane as usize];
    *scroll = (*scroll).clamp((cursor + 1).saturating_sub(height), cursor);
    *scroll..*scroll + height
}

fn pane(frame: &mut Frame<'_>, browser: &Browser<'_>, pane: Pane, area: Rect, title: String, mut lines: Vec<Line<'_>>) {
    let has_focus = browser.focus == pane;
    if let Some(selected) = lines.get_mut(browser.cursors[pane as usize] - browser.scrolls[pane as usize]) {
        selected.style = if has_focus { Style::new().reversed() } else { Style::new().bold().underlined() };
    }
    let border =
        Block::bordered().title(title).border_style(if has_focus { Style::new().bold() } else { Style::new().dim() });
    frame.render_widget(Paragraph::new(lines).block(border), area);
}

fn line(row: &Row) -> Line<'static> {
    let fold = row.is_open.map_or(' ', |is_open| if is_open { '▾' } else { '▸' });
    let label = Span::from(format!("{:1$}{fold} {2}  ", "", 2 * (row.path.len() - 1), row.label));
    let color = row
        .leaf
        .as_ref()
        .and_then(color_of)
        .map_or(Color::Reset, |color| Color::Indexed(anstyle::Ansi256Color::from(color).index()));
    Line::from(vec![label, if row.is_open == Some(true) { Span::default() } else { row.summary.clone().fg(color) }])
}

/// Two pixels to a character, over a chequerboard that shows through holes.
fn paint(frame: &mut Frame<'_>, picture: &RgbaImage, area: Rect) {
    let (width, height) = picture.dimensions();
    let color = |x: u32, y: u32| {
        let [red, green, blue, alpha] = picture.get_pixel(x, y).0.map(u32::from);
        let behind = if (x / 2 + y / 2).is_multiple_of(2) { 60 } else { 90 };
        let [red, green, blue] =
            [red, green, blue].map(|channel| ((channel * alpha + behind * (255 - alpha)) / 255) as u8);
        Color::Rgb(red, green, blue)
    };
    for y in 0..height / 2 {
        for x in 0..width {
            frame.buffer_mut()[(area.x + x as u16, area.y + y as u16)]
                .set_char('▀')
                .set_fg(color(x, 2 * y))
                .set_bg(color(x, 2 * y + 1));
        }
    }
}
