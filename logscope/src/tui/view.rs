//! Draws the screen.

use super::app::{App, Button, Prompt};
use super::capture_views;
use super::log::{Log, PacketList};
use super::page::EntryIndex;
use super::store::{Pages, Status};
use super::tab::Tab;
use super::{keys, listing::Listing, lists, plot, repeats};
use crate::triage::Entry;
use acdream_engine::text::counted;
use acdream_engine::wire::printable;
use ratatui::prelude::*;
use ratatui::widgets::{Block, Borders, List, Paragraph, Wrap};

/// Of one line of an entry. A screen could show no more.
const MOST_BYTES_SHOWN: usize = 8192;
const MOST_DETAIL_LINES: usize = 2000;
const MOST_DETAIL_HEIGHT: u16 = 14;
const LEAST_HEIGHT_FOR_BARS: u16 = 4;
const LEAST_HEIGHT_FOR_DETAILS: u16 = 12;
/// The views are named if there is this much room for each.
const LABEL_WIDTH: u16 = 10;
/// On a narrower screen the messages go below the packets.
const LEAST_WIDTH_FOR_COLUMNS: u16 = 120;

type Buttons = Vec<(Rect, Button)>;

pub(super) fn draw(frame: &mut Frame<'_>, app: &mut App) {
    if frame.area().is_empty() {
        return;
    }
    let bar = u16::from(frame.area().height >= LEAST_HEIGHT_FOR_BARS);
    let [top, middle, bottom] =
        Layout::vertical([Constraint::Length(bar), Constraint::Fill(1), Constraint::Length(bar)]).areas(frame.area());
    let detail_height =
        if middle.height < LEAST_HEIGHT_FOR_DETAILS { 0 } else { (middle.height / 3).min(MOST_DETAIL_HEIGHT) };
    let [body, detail] = Layout::vertical([Constraint::Fill(1), Constraint::Length(detail_height)]).areas(middle);
    let mut buttons = Buttons::new();
    let scroll = (app.detail_scroll, 0);
    app.page_height = body.height.max(1) as isize;
    draw_tabs(frame, top, app, &mut buttons);
    if app.is_helping {
        frame
            .render_widget(Paragraph::new(format!("{}\n\n{}", keys::HELP, crate::filter::HELP)).scroll(scroll), middle);
    } else {
        let details = draw_body(frame, body, app.log(), &mut buttons);
        let pane = Paragraph::new(details).wrap(Wrap { trim: false }).scroll(scroll);
        frame.render_widget(pane.block(Block::new().borders(Borders::TOP).dim()).not_dim(), detail);
    }
    draw_status(frame, bottom, app);
    app.buttons = buttons;
    if !app.has_color {
        for cell in &mut frame.buffer_mut().content {
            cell.fg = Color::Reset;
            cell.bg = Color::Reset;
        }
    }
}

fn draw_tabs(frame: &mut Frame<'_>, area: Rect, app: &App, buttons: &mut Buttons) {
    let log = &app.logs[app.shown];
    let mut rest = area;
    for (number, tab) in (1..).zip(log.tabs().iter().copied()) {
        let label = if area.width >= LABEL_WIDTH * log.tabs().len() as u16 || tab == log.tab {
            format!(" {number} {tab:?} ")
        } else {
            format!(" {number} ")
        };
        let [own, left] = Layout::horizontal([Constraint::Length(label.len() as u16), Constraint::Fill(1)]).areas(rest);
        frame.render_widget(if tab == log.tab { label.reversed().bold() } else { label.into() }, own);
        buttons.push((own, Button::Tab(tab)));
        rest = left;
    }
    let place = if app.logs.len() > 1 { format!(" ({} of {})", app.shown + 1, app.logs.len()) } else { String::new() };
    frame.render_widget(Line::from(printable(&format!(" {}{place}", log.name))).right_aligned().dim(), rest);
}

/// Gives what goes in the detail pane.
fn draw_body(frame: &mut Frame<'_>, mut area: Rect, log: &mut Log, buttons: &mut Buttons) -> Vec<Line<'static>> {
    if !log.tab.is_of_entries() {
        let items = log.items();
        let rows = items
            .iter()
            .map(|item| if item.is_fault { printable(&item.text).light_red() } else { printable(&item.text).into() });
        let state = &mut log.lists[log.tab as usize];
        frame.render_stateful_widget(List::new(rows).highlight_style(Style::new().reversed()), area, state);
        state.select(state.selected().or(Some(0)));
        buttons.extend(area.rows().zip(state.offset()..items.len()).map(|(row, index)| (row, Button::Item(index))));
        let empty = match log.tab {
            Tab::Fields => return log.fields.bytes(state.selected().unwrap_or(0)),
            Tab::Tree => "Nothing is attached in this file.",
            Tab::Logins => "The capture has no login, teleport or position.",
            _ => "There are no records.",
        };
        return log
            .item()
            .map_or(vec![empty.into()], |item| item.details.iter().map(|line| printable(line).into()).collect());
    }
    let tab = log.tab;
    let span = log.span;
    if tab == Tab::Story {
        let [heading, rest] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
        let Some(id) = log.entity else {
            frame.render_widget("Press e on a record or a finding that has an id.", area);
            return Vec::new();
        };
        let subject = log.describe_subject(id).map(|subject| format!(" · {}", printable(&subject))).unwrap_or_default();
        frame.render_widget((lists::story_heading(&log.pages.summary.report, id) + &subject).bold(), heading);
        area = rest;
    } else if tab == Tab::Packets {
        area = draw_messages_beside(frame, area, log, buttons);
    }
    let (listing, pages) = log.listing();
    let selected = listing.selected(pages);
    match selected {
        _ if tab == Tab::Plot => plot::draw(frame, area, pages, selected, span),
        Some(selected) => draw_entries(frame, area, listing, pages, selected, buttons),
        None => frame.render_widget("No record matches.".dim(), area),
    }
    let Some((page, row)) = selected.map(|entry_index| (pages.get(entry_index.page), entry_index.row)) else {
        return Vec::new();
    };
    let location = capture_views::location_at(&page, row).map(|location| Line::from(format!("/loc {location}").bold()));
    location
        .into_iter()
        .chain(page.get(row).iter().flat_map(lines_of).take(MOST_DETAIL_LINES).map(Line::from))
        .collect()
}

/// Draws the messages from the selected packet's on, and gives the room that is left for the packets.
fn draw_messages_beside(frame: &mut Frame<'_>, area: Rect, log: &mut Log, buttons: &mut Buttons) -> Rect {
    let (direction, border) = match area.width >= LEAST_WIDTH_FOR_COLUMNS {
        true => (Direction::Horizontal, Borders::LEFT),
        false => (Direction::Vertical, Borders::TOP),
    };
    let [own, other] = Layout::new(direction, [Constraint::Fill(1); 2]).areas(area);
    let block = Block::new().borders(border).border_style(Style::new().dim());
    let inner = block.inner(other);
    frame.render_widget(block, other);
    let Some(PacketList { listing, pages }) = &mut log.packets else { return own };
    let mut messages = Listing::default();
    messages.go_to(capture_views::link_of_selected(listing, pages).unwrap_or_default());
    messages.rows_above = listing.rows_above;
    if let Some(selected) = messages.selected(&mut log.pages) {
        draw_entries(frame, inner, &mut messages, &mut log.pages, selected, &mut Buttons::new());
        buttons.push((inner, Button::Tab(Tab::Records)));
    }
    own
}

fn lines_of<'a>(entry: &Entry<'a>) -> impl Iterator<Item = String> + use<'a> {
    entry
        .text
        .split(|byte| *byte == b'\n')
        .map(|line| printable(&String::from_utf8_lossy(&line[..line.len().min(MOST_BYTES_SHOWN)])))
}

fn draw_entries(
    frame: &mut Frame<'_>,
    area: Rect,
    listing: &mut Listing,
    pages: &mut Pages,
    selected: EntryIndex,
    buttons: &mut Buttons,
) {
    let height = usize::from(area.height);
    let mut below = 0;
    let mut next = Some(selected);
    while let Some(entry_index) = next.filter(|_| below < height) {
        below += listing.height(pages, entry_index);
        next = listing.after(pages, entry_index);
    }
    // The selected entry stays whole on the screen, and the screen stays full at the end of the file.
    let wanted = listing
        .rows_above
        .min(height.saturating_sub(listing.height(pages, selected)))
        .max(height.saturating_sub(below));
    let mut top = selected;
    let mut above = 0;
    while above < wanted
        && let Some(entry_index) = listing.before(pages, top)
    {
        top = entry_index;
        above += listing.height(pages, entry_index);
    }
    listing.rows_above = above.min(wanted);

    let tail = pages.get(pages.last());
    let last_line = tail.entries().map(|(_, entry)| entry.line).fold(pages.summary.report.lines, u64::max);
    let digits = last_line.to_string().len();
    let mut rows = area.rows().enumerate();
    let mut hidden = above - listing.rows_above;
    let mut next = Some(top);
    while let Some(entry_index) = next {
        let page = pages.get(entry_index.page);
        let Some(entry) = page.get(entry_index.row) else { break };
        let fold = match (entry.text.contains(&b'\n'), listing.is_unfolded(entry_index)) {
            (false, _) => ' ',
            (true, false) => '▸',
            (true, true) => '▾',
        };
        for (index, text) in
            lines_of(&entry).enumerate().take(listing.height(pages, entry_index)).skip(std::mem::take(&mut hidden))
        {
            let Some((rows_above, row)) = rows.next() else { return };
            let margin = if index == 0 { format!("{:>digits$} {fold} ", entry.line) } else { " ".repeat(digits + 3) };
            let times = if index == 0 && listing.folds_repeats() { repeats::times(&page, entry_index.row) } else { 1 };
            let count = (times > 1).then(|| format!("×{times} ").bold());
            let spans = scrolled(colored(&entry, text, index == 0), listing.columns_hidden);
            let line = Line::from_iter([margin.dim()].into_iter().chain(count).chain(spans));
            frame.render_widget(if entry_index == selected { line.reversed() } else { line }, row);
            buttons.push((row, Button::Entry(entry_index, rows_above.saturating_sub(index))));
        }
        next = listing.after(pages, entry_index);
    }
}

/// Leaves out the first so many letters of a line, but for its tag.
fn scrolled(mut spans: Vec<Span<'static>>, columns: usize) -> Vec<Span<'static>> {
    if let Some(last) = spans.last_mut().filter(|_| columns > 0) {
        last.content = " …".chars().chain(last.content.chars().skip(columns)).collect::<String>().into();
    }
    spans
}

fn colored(entry: &Entry<'_>, mut text: String, is_first_line: bool) -> Vec<Span<'static>> {
    const COLORS: [Color; 5] = [Color::Cyan, Color::Green, Color::Yellow, Color::Magenta, Color::LightBlue];
    if entry.tag.is_empty() {
        return vec![text.dim()];
    }
    let rest = text.split_off(if is_first_line { text.find(' ').unwrap_or(text.len()) } else { 0 });
    let color = COLORS[entry.tag.iter().map(|byte| usize::from(*byte)).sum::<usize>() % COLORS.len()];
    let is_hit = rest.contains(" hit=yes");
    vec![text.fg(color), if is_hit { rest.light_red() } else { rest.into() }]
}

fn draw_status(frame: &mut Frame<'_>, area: Rect, app: &mut App) {
    if let Some((prompt, text)) = &app.prompt {
        let label = match prompt {
            Prompt::Filter => "filter: ",
            Prompt::Search => "/",
            Prompt::Line => "line: ",
            Prompt::Save => "save as: ",
        };
        let typed = Line::from(format!("{label}{}", printable(text)));
        let hidden = (typed.width() as u16).saturating_sub(area.width.saturating_sub(1));
        frame.set_cursor_position((area.x + typed.width() as u16 - hidden, area.y));
        let mistake = app.notice.iter().map(|notice| format!("   {}", printable(notice)).light_red());
        return frame.render_widget(
            Paragraph::new(Line::from_iter(typed.into_iter().chain(mistake))).scroll((0, hidden)),
            area,
        );
    }
    let notice = app.notice.clone();
    let log = app.log();
    let summary = log.pages.summary.clone();
    let mut parts = Vec::from_iter(notice.or(match &summary.status {
        Status::Opening | Status::Reading(None) => Some("reading…".into()),
        Status::Reading(Some(percent)) => Some(format!("indexing {percent}%")),
        Status::Failed(why) => Some(format!("stopped: {why}")),
        Status::Waiting | Status::Ended => None,
    }));
    let records: u64 = summary.report.tags.values().sum();
    parts.push(if summary.is_capture {
        counted(records, "message")
    } else {
        format!("{} · {}", counted(records, "record"), counted(summary.findings.len(), "finding"))
    });
    parts.extend(summary.losses.warning());
    if log.tab.is_of_entries() {
        let (listing, pages) = log.listing();
        let (percent, count) = listing.progress(pages);
        let so_far = percent.map(|percent| format!(" in {percent}%")).unwrap_or_default();
        if !listing.filter.is_empty() {
            parts.push(format!("{count} match {}{so_far}", listing.filter.text));
        }
        if listing.is_searching() {
            parts.push("searching…".into());
        }
        if listing.is_following {
            parts.push("following".into());
        }
    }
    let [left, right] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(8)]).areas(area);
    frame.render_widget(Line::from(printable(&format!(" {}", parts.join(" · ")))).reversed(), left);
    frame.render_widget(" ? help ".reversed(), right);
}
