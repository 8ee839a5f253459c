//! From above: the path around the selected record, where it hit, and what it hit.

use super::page::EntryIndex;
use super::store::Pages;
use acdream_engine::probe::{Blocker, BlockingShape, Contact, HitShape, Record, Resolve};
use acdream_engine::space::CellId;
use glam::{Vec2, Vec3};
use ratatui::prelude::*;
use ratatui::widgets::canvas::{self, Canvas};
use ratatui::widgets::{Block, Paragraph};

/// How many pages on each side of the selected record are drawn.
const REACH: usize = 6;
/// A longer step is a teleport.
const LONGEST_STEP: f32 = 20.0;
/// A point that is more metres away than this is not drawn.
const FARTHEST: f32 = 1e4;

/// In metres east and north of the selected step.
#[derive(Default)]
struct Picture {
    path: Vec<[Vec2; 2]>,
    hits: Vec<Vec2>,
    edges: Vec<[Vec2; 2]>,
    /// Of objects that were hit on no polygon.
    origins: Vec<Vec2>,
    /// As the dats have them.
    walls: Vec<[Vec2; 2]>,
    sills: Vec<[Vec2; 2]>,
}

impl Picture {
    fn add_polygon(&mut self, corners: impl Iterator<Item = Vec2> + Clone) {
        self.edges.extend(corners.clone().zip(corners.cycle().skip(1)).map(<[Vec2; 2]>::from));
    }

    fn add_blocker(&mut self, blocker: &Blocker, place: impl Fn(Vec3) -> Vec2) {
        if let BlockingShape::Polygon { corners, .. } = &blocker.shape {
            self.add_polygon(corners.iter().map(|corner| place(*corner)));
        }
        self.sills.extend(blocker.opening.map(|opening| opening.sill.map(&place)));
    }

    fn add_contact(&mut self, contact: &Contact, place: impl Fn(Vec3) -> Vec2) {
        match &contact.shape {
            HitShape::Polygon { corners, .. } => self.add_polygon(corners.iter().map(|[_, world]| place(*world))),
            _ => self.origins.push(place(contact.origin)),
        }
    }
}

/// The step at or after the selected record, or else the last before it, with the rest of its mover's path.
fn gather(pages: &mut Pages, selected: EntryIndex) -> Option<(Resolve, Picture)> {
    let mut records = Vec::new();
    for page in selected.page.saturating_sub(REACH)..=pages.last().min(selected.page + REACH) {
        let entries = pages.get(page);
        records.extend(
            entries
                .entries()
                .filter_map(|(row, entry)| Some((EntryIndex { page, row }, Record::parse(entry.text)?.record))),
        );
    }
    let mut steps =
        records.iter().filter_map(
            |(entry_index, record)| if let Record::Resolve(step) = record { Some((*entry_index, *step)) } else { None },
        );
    let (_, focus) = steps.clone().find(|(entry_index, _)| *entry_index >= selected).or_else(|| steps.next_back())?;
    let place = |cell: CellId, point: Vec3| {
        (point + focus.to.0.landblock().offset_to(cell.landblock()) - focus.to.1).truncate()
    };

    let mut picture = Picture::default();
    if let Some(blocks) = &pages.summary.blocks {
        let (cell, feet) = focus.to;
        let lines = pages.floor_plan.lines(blocks, cell.landblock(), feet);
        let placed = |ends: [Vec3; 2]| ends.map(|end| place(cell, end));
        [picture.walls, picture.sills] = lines.map(|lines| lines.into_iter().map(placed).collect());
    }
    let mut contacts = Vec::new();
    let mut blockers = Vec::new();
    for (_, record) in &records {
        match record {
            Record::Contact(contact) => contacts.push(contact),
            Record::Blocker(blocker) if blocker.mover == focus.mover => blockers.push(blocker),
            Record::Resolve(step) if step.mover == focus.mover => {
                for blocker in blockers.drain(..) {
                    picture.add_blocker(blocker, |point| place(step.from.0, point));
                }
                let [from, to] = [step.from, step.to].map(|(cell, point)| place(cell, point));
                if from.distance(to) < LONGEST_STEP {
                    picture.path.push([from, to]);
                }
                if step.hit.is_some() {
                    picture.hits.push(to);
                }
                for contact in contacts.drain(..) {
                    picture.add_contact(contact, |point| place(step.from.0, point));
                }
            }
            Record::Resolve(_) => contacts.clear(),
            _ => {}
        }
    }
    Some((focus, picture))
}

/// `span` is its height in metres.
pub(super) fn draw(frame: &mut Frame<'_>, area: Rect, pages: &mut Pages, selected: Option<EntryIndex>, span: f32) {
    let Some((focus, picture)) = selected.and_then(|entry_index| gather(pages, entry_index)) else {
        return frame.render_widget(
            Paragraph::new("There is no [resolve] near the selected record to plot.").block(Block::bordered()),
            area,
        );
    };
    let legend = Line::from(vec![
        " @ here ".bold(),
        "⠒ path ".cyan(),
        "× hit ".red(),
        "⠒ polygon ".yellow(),
        "o object ".yellow(),
        "⠒ doorway ".green(),
        if picture.walls.is_empty() { "" } else { "⠒ wall " }.gray(),
    ]);
    let block = Block::bordered()
        .title(format!(" {} at {} {:.2} · north is up · {span} m high ", focus.mover, focus.to.0, focus.to.1))
        .title_bottom(legend);
    // A character is about twice as high as it is wide.
    let inner = block.inner(area);
    let half = Vec2::new(f32::from(inner.width) / f32::from(inner.height.max(1)) / 2.0, 1.0) * span / 2.0;
    let is_drawable = |point: &Vec2| point.abs().max_element() < FARTHEST && point.is_finite();
    let paint = |context: &mut canvas::Context<'_>| {
        let plan = [(&picture.walls, Color::Gray), (&picture.sills, Color::Green)];
        for (lines, color) in plan.into_iter().chain([(&picture.path, Color::Cyan), (&picture.edges, Color::Yellow)]) {
            for [a, b] in lines.iter().filter(|ends| ends.iter().all(is_drawable)) {
                context.draw(&canvas::Line::new(a.x.into(), a.y.into(), b.x.into(), b.y.into(), color));
            }
        }
        for (points, mark) in
            [(&picture.origins, "o".yellow()), (&picture.hits, "×".red()), (&vec![Vec2::ZERO], "@".bold())]
        {
            for point in points.iter().filter(|point| is_drawable(point)) {
                context.print(point.x.into(), point.y.into(), mark.clone());
            }
        }
    };
    let [x, y] = half.to_array().map(|half| [-half, half].map(f64::from));
    frame.render_widget(Canvas::default().block(block).x_bounds(x).y_bounds(y).paint(paint), area);
}
