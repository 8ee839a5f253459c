//! The live view of a swarm: its figures, the server's answer times, a map of its bots, and what has gone wrong.

use super::summary::{Figure, Summary, request_text, time_text};
use super::threads::Progress;
use acdream_engine::space::{LandblockId, Position};
use acdream_engine::terminal::Screen;
use anyhow::Context;
use crossterm::event::{Event, KeyCode, KeyModifiers};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::canvas::{Canvas, Points};
use ratatui::widgets::{Block, LineGauge, Paragraph, RenderDirection, Sparkline};
use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

const LINES_KEPT: usize = 50;
const SECONDS_KEPT: usize = 400;
/// In columns and in rows, with the borders.
const FIGURES_WIDTH: u16 = 44;
const FIGURES_HEIGHT: u16 = 10;
const ANSWERS_HEIGHT: u16 = 8;
/// In metres, like the next.
const SMALLEST_MAP: f64 = 50.0;
const FARTHEST_ON_MAP: f32 = 3000.0;
/// The map is this many times as large as the swarm.
const MAP_MARGIN: f64 = 1.1;

/// The latest lines of the log, newest first.
#[derive(Clone, Default)]
pub(super) struct RecentLog(Arc<Mutex<VecDeque<String>>>);

impl RecentLog {
    fn lines(&self) -> MutexGuard<'_, VecDeque<String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn push(&self, line: String) {
        let mut lines = self.lines();
        lines.push_front(line);
        lines.truncate(LINES_KEPT);
    }
}

/// How fast the whole swarm has been going.
#[derive(Default)]
struct Paces {
    /// In metres a second, newest first.
    history: VecDeque<u64>,
    sampled_seconds: f64,
    sampled_metres: f64,
}

impl Paces {
    fn sample(&mut self, summary: &Summary) {
        let seconds = summary.seconds - self.sampled_seconds;
        if seconds >= 1.0 {
            self.history.push_front(((summary.metres_walked - self.sampled_metres) / seconds) as u64);
            self.history.truncate(SECONDS_KEPT);
            self.sampled_seconds = summary.seconds;
            self.sampled_metres = summary.metres_walked;
        }
    }
}

pub(super) struct Dashboard {
    screen: Screen,
    recent: RecentLog,
    paces: Paces,
}

impl Dashboard {
    pub(super) fn open(recent: RecentLog) -> anyhow::Result<Self> {
        let screen = Screen::open().context("cannot use the terminal")?;
        Ok(Self { screen, recent, paces: Paces::default() })
    }

    /// Says whether to go on.
    pub(super) fn refresh(&mut self, progress: &Progress) -> bool {
        let summary = Summary::of(&progress.tally);
        self.paces.sample(&summary);
        let drawn = self.screen.draw(|frame| draw(frame, &summary, &progress.positions, &self.paces, &self.recent));
        let is_drawn = drawn.is_ok();
        let mut events = std::iter::from_fn(|| self.screen.next_event(Duration::ZERO).ok()?);
        is_drawn && !events.any(|event| is_quit(&event)) && !self.screen.is_over()
    }
}

fn is_quit(event: &Event) -> bool {
    event.as_key_press_event().is_some_and(|key| match key.code {
        KeyCode::Char('c') => key.modifiers.contains(KeyModifiers::CONTROL),
        code => matches!(code, KeyCode::Char('q') | KeyCode::Esc),
    })
}

fn draw(frame: &mut Frame<'_>, summary: &Summary, positions: &[Position], paces: &Paces, recent: &RecentLog) {
    use Constraint::{Fill, Length, Min, Percentage};
    let [top, body, log] =
        Layout::vertical([Length(1), Min(FIGURES_HEIGHT + ANSWERS_HEIGHT), Percentage(20)]).areas(frame.area());
    let [left, map] = Layout::horizontal([Length(FIGURES_WIDTH), Fill(1)]).areas(body);
    let [figures, answers, pace] =
        Layout::vertical([Length(FIGURES_HEIGHT), Length(ANSWERS_HEIGHT), Fill(1)]).areas(left);

    let share = summary.in_world as f64 / summary.bots.max(1) as f64;
    let gauge = LineGauge::default().label(" botctl swarm ".bold()).ratio(share).filled_style(Color::Green);
    frame.render_widget(gauge, top);
    draw_figures(frame, summary, figures);
    draw_answers(frame, summary, answers);
    draw_pace(frame, paces, pace);
    draw_map(frame, positions, map);
    draw_log(frame, recent, log);
}

fn draw_figures(frame: &mut Frame<'_>, summary: &Summary, area: Rect) {
    let row = |Figure { name, value, is_bad }| {
        Line::from(vec![format!(" {name:<12}").dim(), if is_bad { value.red().bold() } else { value.into() }])
    };
    let rows = summary.figures().map(row).to_vec();
    frame.render_widget(Paragraph::new(rows).block(Block::bordered().title(" Figures ")), area);
}

fn draw_answers(frame: &mut Frame<'_>, summary: &Summary, area: Rect) {
    let mut rows = vec![Line::from("              count  median     p99 failed").dim()];
    for (request, answers) in &summary.answers {
        let [median, p99] = [answers.ms_p50, answers.ms_p99].map(time_text);
        let failed = format!("{:>7}", answers.refused + answers.timed_out);
        rows.push(Line::from(vec![
            format!(" {:<11}", request_text(*request)).dim(),
            format!("{:>7}{median:>8}{p99:>8}", answers.count).into(),
            if answers.timed_out > 0 { failed.red().bold() } else { failed.into() },
        ]));
    }
    frame.render_widget(Paragraph::new(rows).block(Block::bordered().title(" The server's answers ")), area);
}

fn draw_pace(frame: &mut Frame<'_>, paces: &Paces, area: Rect) {
    let block = Block::bordered().title(format!(" Pace: {} m/s in all ", paces.history.front().unwrap_or(&0)));
    let sparkline = Sparkline::default().data(&paces.history).direction(RenderDirection::RightToLeft);
    frame.render_widget(sparkline.style(Color::Cyan).block(block), area);
}

fn draw_log(frame: &mut Frame<'_>, recent: &RecentLog, area: Rect) {
    let hint = Line::from(" q logs all out ").right_aligned();
    let block = Block::bordered().title(" Trouble and output ").title_bottom(hint);
    let room = block.inner(area).height.into();
    let shown: Vec<_> = recent.lines().iter().take(room).rev().cloned().map(Line::from).collect();
    frame.render_widget(Paragraph::new(shown).block(block), area);
}

/// The points of the bots that are near the fullest landblock. A dungeon lies far from its town, and a map of both
/// would show two dots.
fn on_the_map(positions: &[Position]) -> Vec<(f64, f64)> {
    let mut counts = BTreeMap::<LandblockId, usize>::new();
    for position in positions {
        *counts.entry(position.cell.landblock()).or_default() += 1;
    }
    let Some((home, _)) = counts.into_iter().max_by_key(|(_, count)| *count) else { return Vec::new() };
    let points = positions.iter().map(|position| position.origin_in(home).truncate());
    points.filter(|point| point.length() <= FARTHEST_ON_MAP).map(|point| (point.x.into(), point.y.into())).collect()
}

/// North is up, and a metre is as long across as down.
fn draw_map(frame: &mut Frame<'_>, positions: &[Position], area: Rect) {
    let coords = on_the_map(positions);
    let span = |axis: fn(&(f64, f64)) -> f64| {
        let [low, high] = [f64::min, f64::max].map(|pick| coords.iter().map(axis).reduce(pick).unwrap_or(0.0));
        (low.midpoint(high), (high - low).max(SMALLEST_MAP) * MAP_MARGIN / 2.0)
    };
    let (east, half_width) = span(|point| point.0);
    let (north, half_height) = span(|point| point.1);
    let aspect = f64::from(area.width.max(1)) / f64::from(area.height.max(1)) / 2.0;
    let half_width = half_width.max(half_height * aspect);
    let elsewhere = match positions.len() - coords.len() {
        0 => String::new(),
        count => format!(", and {count} elsewhere"),
    };
    let map = Canvas::default()
        .block(Block::bordered().title(format!(" Map: {:.0} m across{elsewhere} ", 2.0 * half_width)))
        .x_bounds([east - half_width, east + half_width])
        .y_bounds([north - half_width / aspect, north + half_width / aspect])
        .paint(|canvas| canvas.draw(&Points { coords: &coords, color: Color::Yellow }));
    frame.render_widget(map, area);
}
