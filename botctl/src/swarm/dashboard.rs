//! The live view of a swarm: its figures, a map of its bots, and what has gone wrong.

use super::{Swarm, SwarmStats};
use acdream_engine::space::Position;
use acdream_engine::terminal::Screen;
use anyhow::Context;
use crossterm::event::{Event, KeyCode, KeyModifiers};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::canvas::{Canvas, Points};
use ratatui::widgets::{Block, LineGauge, Paragraph, Sparkline};
use std::{cell::RefCell, collections::VecDeque, rc::Rc, time::Duration};

const LINES_KEPT: usize = 50;
const SECONDS_KEPT: usize = 400;

/// The latest lines of the log, newest first.
#[derive(Clone, Default)]
pub(super) struct RecentLog(Rc<RefCell<VecDeque<String>>>);

impl RecentLog {
    pub(super) fn push(&self, line: String) {
        let mut lines = self.0.borrow_mut();
        lines.push_front(line);
        lines.truncate(LINES_KEPT);
    }
}

pub(super) struct Dashboard {
    screen: Screen,
    recent: RecentLog,
    /// Metres a second for the whole swarm, newest first.
    paces: VecDeque<u64>,
    sampled: SwarmStats,
}

pub(super) fn labelled_stats(stats: &SwarmStats) -> [(&'static str, String); 7] {
    [
        ("time", format!("{:.0} s", stats.seconds)),
        ("in world", format!("{} of {}", stats.in_world, stats.bots)),
        ("failed", stats.failed.to_string()),
        ("disconnects", stats.disconnects.to_string()),
        ("walked", format!("{:.2} km", stats.metres_walked / 1000.0)),
        ("ticks late", format!("{:.2}%", stats.ticks_late_percent)),
        ("round trip", format!("{:.1} ms, p99 {:.1} ms", stats.rtt_ms_p50, stats.rtt_ms_p99)),
    ]
}

impl Dashboard {
    pub(super) fn open(recent: RecentLog) -> anyhow::Result<Self> {
        let screen = Screen::open().context("cannot use the terminal")?;
        Ok(Self { screen, recent, paces: VecDeque::new(), sampled: SwarmStats::default() })
    }

    /// Says whether to go on.
    pub(super) fn refresh(&mut self, stats: &SwarmStats, swarm: &Swarm) -> bool {
        let seconds = stats.seconds - self.sampled.seconds;
        if seconds >= 1.0 {
            self.paces.push_front(((stats.metres_walked - self.sampled.metres_walked) / seconds) as u64);
            self.paces.truncate(SECONDS_KEPT);
            self.sampled = *stats;
        }
        let positions: Vec<Position> = swarm.bots().filter_map(|bot| bot.position()).collect();
        let is_drawn = self.screen.draw(|frame| draw(frame, stats, &positions, &self.paces, &self.recent)).is_ok();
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

fn draw(frame: &mut Frame<'_>, stats: &SwarmStats, positions: &[Position], paces: &VecDeque<u64>, recent: &RecentLog) {
    let [top, middle, bottom] =
        Layout::vertical([Constraint::Length(1), Constraint::Fill(3), Constraint::Fill(1)]).areas(frame.area());
    let [left, map] = Layout::horizontal([Constraint::Length(38), Constraint::Fill(1)]).areas(middle);
    let [table, chart] = Layout::vertical([Constraint::Length(9), Constraint::Fill(1)]).areas(left);

    let share = stats.in_world as f64 / stats.bots.max(1) as f64;
    frame.render_widget(
        LineGauge::default().label(" botctl swarm ".bold()).ratio(share).filled_style(Color::Green),
        top,
    );
    let is_bad = [false, false, stats.failed > 0, stats.disconnects > 0, false, stats.ticks_late_percent >= 1.0, false];
    let row = |((name, value), is_bad): ((&str, String), bool)| {
        Line::from(vec![format!(" {name:<12}").dim(), if is_bad { value.red().bold() } else { value.into() }])
    };
    let rows: Vec<_> = labelled_stats(stats).into_iter().zip(is_bad).map(row).collect();
    frame.render_widget(Paragraph::new(rows).block(Block::bordered().title(" Figures ")), table);

    let pace = Block::bordered().title(format!(" Pace: {} m/s in all ", paces.front().unwrap_or(&0)));
    let sparkline = Sparkline::default().data(paces).direction(ratatui::widgets::RenderDirection::RightToLeft);
    frame.render_widget(sparkline.style(Color::Cyan).block(pace), chart);
    draw_map(frame, positions, map);

    let log =
        Block::bordered().title(" Trouble and output ").title_bottom(Line::from(" q logs all out ").right_aligned());
    let lines = recent.0.borrow();
    let shown: Vec<_> =
        lines.iter().take(log.inner(bottom).height.into()).rev().map(|line| Line::from(line.as_str())).collect();
    frame.render_widget(Paragraph::new(shown).block(log), bottom);
}

/// North is up, and a metre is as long across as down.
fn draw_map(frame: &mut Frame<'_>, positions: &[Position], area: Rect) {
    let home = positions.first().map(|position| position.cell.landblock()).unwrap_or_default();
    let coords: Vec<(f64, f64)> = positions
        .iter()
        .map(|position| position.origin_in(home))
        .map(|point| (point.x.into(), point.y.into()))
        .collect();
    let span = |axis: fn(&(f64, f64)) -> f64| {
        let [low, high] = [f64::min, f64::max].map(|pick| coords.iter().map(axis).reduce(pick).unwrap_or(0.0));
        (low.midpoint(high), (high - low).max(50.0) * 0.55)
    };
    let (east, half_width) = span(|point| point.0);
    let (north, half_height) = span(|point| point.1);
    let aspect = f64::from(area.width.max(1)) / f64::from(area.height.max(1)) / 2.0;
    let half_width = half_width.max(half_height * aspect);
    let map = Canvas::default()
        .block(Block::bordered().title(format!(" Map: {:.0} m across ", 2.0 * half_width)))
        .x_bounds([east - half_width, east + half_width])
        .y_bounds([north - half_width / aspect, north + half_width / aspect])
        .paint(|canvas| canvas.draw(&Points { coords: &coords, color: Color::Yellow }));
    frame.render_widget(map, area);
}
