//! Why a mover was stuck, judged from what stood in its way.

use super::suspects::Suspect;
use acdream_engine::probe::{BlockerKind, BlockingShape, Opening};
use glam::{Vec2, Vec3};
use serde::Serialize;

/// A log does not give a mover's size, so it is taken to be a human.
const RADIUS: f32 = 0.48;
const STEP_UP: f32 = 0.6;
/// The heights at which a wall stops a human: just over what it can climb, and at its upper sphere.
const BODY_HEIGHTS: [f32; 2] = [0.65, 1.35];
/// A polygon lies in an opening if it reaches this far in from the sides, within this distance of its plane.
const JAMB_MARGIN: f32 = 0.25;
const WALL_THICKNESS: f32 = 0.5;
/// A static stands in an opening if it is this near to its plane, which leaves no room to go round it.
const STATIC_REACH: f32 = 1.2;
/// A wider opening is where two cells of one hall meet, and no doorway.
const WIDEST_DOORWAY: f32 = 3.5;
/// In metres, the sizes that a door's own polygon can have.
const DOOR_HEIGHTS: std::ops::Range<f32> = 1.8..3.6;
const DOOR_WIDTHS: std::ops::Range<f32> = 0.96..WIDEST_DOORWAY;
/// No tree's trunk or pillar has a greater radius, and no building a lesser one.
const WIDEST_TRUNK: f32 = 2.5;
/// A part with a greater visual radius is taken for a building's.
const LEAST_BUILDING: f32 = 4.0;
/// What stopped fewer than one step for this many of the likeliest suspect's is passed over.
const MINOR_SUSPECT: u64 = 5;

/// What kept a mover stuck. The gravest comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    /// A building has wrong or missing physics data.
    #[serde(rename = "X")]
    X,
    /// A building's parts beyond the first were registered.
    #[serde(rename = "Y")]
    Y,
    /// The query of a tree finds a polygon in an opening.
    #[serde(rename = "Z")]
    Z,
    /// More than one of those three.
    Mixed,
    StaticInOpening,
    /// It could move in no direction.
    Trapped,
    Door,
    LiveObject,
    /// A static's own cylinder or sphere, as a tree or a pillar has.
    Cylinder,
    /// Furniture, a fence, or the like.
    Static,
    Wall,
    /// A steep slope, deep water, a ledge, a house's barrier, or the edge of the world.
    Ground,
    Unknown,
}

impl Cause {
    /// Whether it is a doorway that should have let the mover through.
    pub fn blocks_doorway(self) -> bool {
        self <= Self::StaticInOpening
    }
}

/// What the log does not show, which keeps a cause from being sure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Doubt {
    /// Whether what was hit is in a door opening.
    Opening,
    /// Whether the entity whose later part was hit is a building.
    Building,
    /// Our physics takes the step on these dats.
    NotInDats,
    /// No cell holds the place that the step leads to.
    NoCell,
    NothingInTheWay,
    /// All that was hit is low enough to climb.
    OnlyAStep,
    /// Nothing that was hit is named.
    NoBlocker,
}

/// A cause, and how sure it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Diagnosis {
    pub cause: Cause,
    pub doubt: Option<Doubt>,
}

impl Diagnosis {
    pub(super) const NO_BLOCKER: Self = Self::unknown(Doubt::NoBlocker);

    pub(super) const fn sure(cause: Cause) -> Self {
        Self { cause, doubt: None }
    }

    pub(super) const fn unknown(doubt: Doubt) -> Self {
        Self { cause: Cause::Unknown, doubt: Some(doubt) }
    }

    /// Whether the mover is known to have been rightly stopped.
    pub fn is_healthy(self) -> bool {
        self.cause > Cause::Trapped && self.doubt.is_none()
    }

    /// The diagnosis of a stall, and the place of the suspect that it rests on.
    pub(super) fn of(suspects: &[Suspect]) -> (Self, Option<usize>) {
        let most = suspects.iter().map(|suspect| suspect.steps).max().unwrap_or(0);
        let weighty = suspects.iter().enumerate().filter(|(_, suspect)| suspect.steps * MINOR_SUSPECT >= most);
        let judged: Vec<_> = weighty.map(|(index, suspect)| (suspect.judge(), index)).collect();
        let gravest = judged.iter().min_by_key(|(diagnosis, index)| {
            // A wall beside something that cannot be judged proves nothing.
            let may_be_fault = diagnosis.doubt == Some(Doubt::Opening) && diagnosis.cause > Cause::LiveObject;
            let rank = if may_be_fault { Cause::LiveObject } else { diagnosis.cause };
            (rank, diagnosis.doubt, std::cmp::Reverse(suspects[*index].steps))
        });
        let Some(&(diagnosis, index)) = gravest else { return (Self::NO_BLOCKER, None) };
        let is_other_fault = |(other, place): &(Self, usize)| {
            other.cause < Cause::Mixed && other.cause != diagnosis.cause && suspects[*place].is_of(&suspects[index])
        };
        let is_mixed = suspects[index].kind.is_none() && judged.iter().any(is_other_fault);
        (if is_mixed { Self::sure(Cause::Mixed) } else { diagnosis }, Some(index))
    }
}

impl Suspect {
    pub(super) fn judge(&self) -> Diagnosis {
        use BlockerKind::*;
        Diagnosis::sure(match self.kind {
            Some(Door) => Cause::Door,
            Some(Creature | Object) => Cause::LiveObject,
            Some(Void) if self.step.from.0.is_indoors() => return Diagnosis::unknown(Doubt::NoCell),
            Some(Ground | Water | Ledge | Barrier | Void) => Cause::Ground,
            Some(Nothing) => return Diagnosis::unknown(Doubt::NothingInTheWay),
            _ if self.is_low() => return Diagnosis::unknown(Doubt::OnlyAStep),
            _ if self.contradicts_dats => Cause::X,
            Some(Building) if self.is_round() || self.lacks_physics() => Cause::X,
            Some(Building) if self.part_index > 0 => Cause::Y,
            Some(Building | Room) => return self.judge_wall(),
            Some(Static) => return self.judge_static(),
            None => return self.judge_by_size(),
        })
    }

    fn judge_wall(&self) -> Diagnosis {
        let corners = self.corners();
        match self.opening {
            Some(_) if corners.is_empty() => Diagnosis::unknown(Doubt::Opening),
            Some(Some(opening)) if covers(corners, opening) => Diagnosis::sure(Cause::Z),
            Some(_) => Diagnosis::sure(Cause::Wall),
            None if is_door_sized(corners, self.step.from.1.z) => {
                Diagnosis { cause: Cause::Z, doubt: Some(Doubt::Opening) }
            }
            None => Diagnosis::unknown(Doubt::Opening),
        }
    }

    fn judge_static(&self) -> Diagnosis {
        let cause = if self.is_round() { Cause::Cylinder } else { Cause::Static };
        match self.opening {
            Some(Some(opening)) if self.stands_in(opening) => Diagnosis::sure(Cause::StaticInOpening),
            Some(_) => Diagnosis::sure(cause),
            None => Diagnosis { cause, doubt: Some(Doubt::Opening) },
        }
    }

    /// Another client's log does not say what is a building.
    fn judge_by_size(&self) -> Diagnosis {
        let from_axis = self.part.map_or(0.0, |part| (part.origin - self.step.from.1).truncate().length());
        let is_large = self.contact.as_ref().is_some_and(|contact| contact.visual_radius >= LEAST_BUILDING);
        if self.is_round() && (from_axis - RADIUS < WIDEST_TRUNK || !is_large) {
            self.judge_static()
        } else if self.is_round() || self.lacks_physics() {
            Diagnosis::sure(Cause::X)
        } else if self.part_index > 0 {
            Diagnosis { cause: Cause::Y, doubt: (!is_large).then_some(Doubt::Building) }
        } else {
            self.judge_wall()
        }
    }

    fn corners(&self) -> &[Vec3] {
        if let BlockingShape::Polygon { corners, .. } = &self.shape { corners } else { &[] }
    }

    pub(super) fn is_round(&self) -> bool {
        matches!(self.shape, BlockingShape::Cylinder | BlockingShape::Sphere)
    }

    fn lacks_physics(&self) -> bool {
        self.contact.as_ref().is_some_and(|contact| !super::doorway::has_physics(contact))
    }

    /// Whether it is a polygon that a human climbs, such as a doorstep. A `[blocker]` never names one.
    fn is_low(&self) -> bool {
        let corners = self.corners();
        let is_under_step = |corner: &Vec3| corner.z <= self.step.from.1.z + STEP_UP;
        self.is_only_hit && !corners.is_empty() && corners.iter().all(is_under_step)
    }

    /// Whether a static is in an opening, which the mover has yet to get through.
    fn stands_in(&self, opening: Opening) -> bool {
        let frame = SillFrame::of(opening);
        let feet = self.step.from.1;
        let heading = (self.step.target - feet).with_z(0.0).normalize_or_zero();
        let onwards = (frame.local(feet + heading).y - frame.local(feet).y).signum();
        let is_through = frame.local(feet).y * onwards > RADIUS;
        let origin = self.part.map_or(feet, |part| part.origin);
        let towards = if self.is_round() { (origin - feet).with_z(0.0).normalize_or_zero() } else { heading };
        let is_in = |point| frame.local(point).abs().cmple(Vec2::new(frame.half_width, STATIC_REACH)).all();
        let has_climbed = feet.z - frame.middle.z > STEP_UP;
        let is_in_the_way =
            if has_climbed { is_in(origin) } else { !is_through && (is_in(origin) || is_in(feet + towards * RADIUS)) };
        frame.half_width * 2.0 <= WIDEST_DOORWAY && is_in_the_way
    }
}

/// The frame of an opening: x runs along its sill from the middle, and y through it.
struct SillFrame {
    middle: Vec3,
    along: Vec2,
    half_width: f32,
}

impl SillFrame {
    fn of(Opening { sill: [start, end], .. }: Opening) -> Self {
        let (along, width) = (end - start).truncate().normalize_and_length();
        Self { middle: start.midpoint(end), along, half_width: width / 2.0 }
    }

    fn local(&self, point: Vec3) -> Vec2 {
        let offset = (point - self.middle).truncate();
        Vec2::new(offset.dot(self.along), offset.dot(self.along.perp()))
    }
}

/// Whether a convex polygon reaches into an opening at the height of a human's body. A jamb or a lintel does not.
pub(super) fn covers(corners: &[Vec3], opening: Opening) -> bool {
    let frame = SillFrame::of(opening);
    let reach = Vec2::new(frame.half_width - JAMB_MARGIN, WALL_THICKNESS);
    BODY_HEIGHTS.into_iter().any(|height| {
        let mut crossings = crossings_at(corners, frame.middle.z + height).map(|point| frame.local(point));
        crossings.next().zip(crossings.next()).is_some_and(|(start, end)| meets_box(start, end, reach))
    })
}

/// Where a polygon's edges pass through a level.
pub(crate) fn crossings_at(corners: &[Vec3], level: f32) -> impl Iterator<Item = Vec3> {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    edges
        .filter(move |(start, end)| (start.z < level) != (end.z < level))
        .map(move |(start, end)| start.lerp(*end, (level - start.z) / (end.z - start.z)))
}

/// Whether a segment meets the box from `-reach` to `reach`.
fn meets_box(start: Vec2, end: Vec2, reach: Vec2) -> bool {
    let normal = (end - start).perp();
    let spans_box = start.min(end).cmple(reach).all() && start.max(end).cmpge(-reach).all();
    spans_box && start.dot(normal).abs() <= reach.dot(normal.abs())
}

/// Whether a polygon rises from the mover's level, and is as high and as wide as a door.
fn is_door_sized(corners: &[Vec3], feet: f32) -> bool {
    let bottom = corners.iter().map(|corner| corner.z).fold(f32::INFINITY, f32::min);
    let top = corners.iter().map(|corner| corner.z).fold(f32::NEG_INFINITY, f32::max);
    let gaps = corners.iter().flat_map(|one| corners.iter().map(move |other| (*one - *other).truncate().length()));
    let width = gaps.fold(0.0, f32::max);
    (bottom - feet).abs() <= STEP_UP && DOOR_HEIGHTS.contains(&(top - bottom)) && DOOR_WIDTHS.contains(&width)
}
