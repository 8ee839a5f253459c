//! Diagnoses of movers that are stuck, in small logs that are made for each test.

use super::{Cause, Doubt, Report, Verdict};

/// A doorway 1.6 m wide, half a metre north of the mover.
const DOORWAY: &str = "doorway=0xA9B40103 sill=[(0.20,2.50,3.00),(1.80,2.50,3.00)]";

/// A step from (1, 2) that asks for this much and gets nowhere.
fn push([x, y]: [f32; 2], hit: &str) -> String {
    format!(
        "[resolve] ent=0x50000001 in=(1.0,2.0,3.0) cell=0xA9B40001 tgt=({},{},3.0) out=(1.0,2.0,3.0) cell=0xA9B40001 ok=True groundedIn=True cp=valid hit={hit} walkable=True\n",
        1.0 + x,
        2.0 + y
    )
}

fn report(log: &str) -> Report {
    let report = Report::of(log.as_bytes()).unwrap();
    assert_eq!(report.unreadable_count(), 0, "{log}");
    report
}

fn diagnosis(step: &str) -> (Cause, Option<Doubt>) {
    let report = report(&step.repeat(30));
    let stuck = report.stuck_movers.first.iter().chain(&report.stopped_movers.first).next().unwrap();
    assert_eq!(report.findings().is_empty(), stuck.diagnosis.is_healthy());
    (stuck.diagnosis.cause, stuck.diagnosis.doubt)
}

/// An upright rectangle at y = 2.5.
fn corners([left, right]: [f32; 2], [bottom, top]: [f32; 2]) -> [String; 4] {
    [[left, bottom], [right, bottom], [right, top], [left, top]].map(|[x, z]| format!("({x},2.5,{z})"))
}

fn blocker(fields: &str) -> String {
    format!("[blocker] ent=0x50000001 {fields}\n") + &push([0.0, 0.2], "no")
}

/// Another client's hit, on a polygon or else on a cylinder whose axis is this far north.
fn contact(part: u32, shape: Result<[String; 4], f32>) -> String {
    let (physics, north, polygon) = match shape {
        Ok(corners) => {
            let corners = corners.map(|corner| format!("\n  v0_local=(0,0,0) v0_world={corner}")).concat();
            ("true bspR=7.0", 5.0, format!("numVerts=4 plane=(0,-1,0,-4.5){corners}"))
        }
        Err(north) => ("false bspR=0.0", north, "n/a (cylinder)".into()),
    };
    format!(
        "[resolve-bldg] obj={part:#010X} entityId=0x1 partIdx=0\n  src=0x02000001 hasPhys={physics} vAabbR=8.0\n  entOrigin_lb=(1,{},3)\n  hitPoly: {polygon}\n",
        2.0 + north
    ) + &push([0.0, 0.2], &format!("yes n=(0,-1,0) obj={part:#010X}"))
}

#[test]
fn a_blocker_is_judged_by_its_kind_and_by_the_doorway_ahead() {
    let polygon = |width, height| format!("shape=polygon polyId=1 verts=[{}]", corners(width, height).join(","));
    let building = |part, shape: &str| {
        format!("kind=building obj=0x1A9B40000000{part} src=0x01000001 origin=(1,9,3) {shape} {DOORWAY}")
    };
    let tree = |x, doorway| {
        format!("kind=static obj=0x2A9B400000000 src=0x02000080 origin=({x},2.6,3) shape=cylinder {doorway}")
    };
    for (fields, cause) in [
        (building(0, &polygon([0.2, 1.8], [3.0, 5.4])), Cause::Z),
        (building(0, &polygon([-9.0, 0.9], [2.7, 7.0])), Cause::Z),
        (building(0, &polygon([-9.0, 0.2], [2.7, 7.0])), Cause::Wall),
        (building(0, &polygon([0.2, 1.8], [5.4, 7.0])), Cause::Wall),
        (building(2, &polygon([0.2, 1.8], [3.0, 5.4])), Cause::Y),
        (building(0, "shape=cylinder"), Cause::X),
        (tree(1.2, DOORWAY), Cause::StaticInOpening),
        (tree(1.2, "doorway=none"), Cause::Cylinder),
        (tree(1.2, "doorway=0xA9B40103 sill=[(2.0,2.5,3.0),(3.6,2.5,3.0)]"), Cause::Cylinder),
        (tree(1.2, "doorway=0xA9B40103 sill=[(-4.0,2.5,3.0),(6.0,2.5,3.0)]"), Cause::Cylinder),
        (format!("kind=door obj=0x7A9B400400 src=0x02000001 origin=(1,2.5,3) shape=sphere {DOORWAY}"), Cause::Door),
        (format!("kind=room cell=0xA9B40100 {} doorway=none", polygon([0.0, 9.0], [3.0, 6.0])), Cause::Wall),
        ("kind=ledge doorway=none".into(), Cause::Ground),
    ] {
        assert_eq!(diagnosis(&blocker(&fields)), (cause, None), "{fields}");
    }
    assert_eq!(diagnosis(&blocker("kind=nothing doorway=none")), (Cause::Unknown, Some(Doubt::NothingInTheWay)));
}

#[test]
fn another_clients_log_says_what_it_cannot_tell() {
    let door = || Ok(corners([0.2, 1.8], [3.0, 5.6]));
    let spawned = "[entity-source] id=0x1100 entityId=0x1100 src=0x02000001 gfxObj=0x02000001 lb=0xA9B4FFFF shapes=cyl1+bsp0 note=server-spawn-root state=0x0 flags=None\n";
    for (step, expected) in [
        (contact(0x1100, Err(5.0)), (Cause::X, None)),
        (contact(0x1102, door()), (Cause::Y, None)),
        (contact(0x1100, door()) + &contact(0x1101, door()), (Cause::Mixed, None)),
        (contact(0x1100, door()), (Cause::Z, Some(Doubt::Opening))),
        (contact(0x1100, Ok(corners([-9.0, 9.0], [2.7, 7.0]))), (Cause::Unknown, Some(Doubt::Opening))),
        (contact(0x1100, Ok(corners([0.2, 1.8], [2.7, 3.1]))), (Cause::Unknown, Some(Doubt::OnlyAStep))),
        (contact(0x1100, Err(0.9)), (Cause::Cylinder, Some(Doubt::Opening))),
        (spawned.to_owned() + &contact(0x1100, Err(0.9)), (Cause::LiveObject, None)),
        (push([0.0, 0.2], "yes n=(0,-1,0) env"), (Cause::Unknown, Some(Doubt::NoBlocker))),
    ] {
        assert_eq!(diagnosis(&step), expected, "{step}");
    }
}

#[test]
fn a_brush_is_no_finding_and_gives_no_verdict() {
    let onwards = push([0.0, 0.2], "no").replace("out=(1.0,2.0", "out=(1.0,9.0");
    let brush = contact(0x1100, Err(5.0)).repeat(29);
    let gone_on = report(&(brush.clone() + &onwards));
    assert_eq!((gone_on.findings(), gone_on.doorway.building_verdict), (vec![], None));
    // A log that ends too soon to tell keeps the verdict that its records point to.
    assert_eq!((report(&brush).findings(), report(&brush).doorway.building_verdict), (vec![], Some(Verdict::X)));
}

#[test]
fn a_mover_that_shuttles_between_two_places_is_stuck_and_one_that_slides_on_is_not() {
    let slide = |from: f32, to: f32| {
        let step = push([0.0, 0.2], "yes n=(0,-1,0) env").replace("out=(1.0", &format!("out=({to}"));
        step.replace("in=(1.0", &format!("in=({from}")).replace("tgt=(1,", &format!("tgt=({from},"))
    };
    assert_eq!(report(&(slide(1.0, 1.1) + &slide(1.1, 1.0)).repeat(15)).stuck_movers.count, 1);
    let along: String = (0..100).map(|step| slide(step as f32 * 0.05, (step + 1) as f32 * 0.05)).collect();
    assert_eq!(report(&along).findings(), []);
}

#[test]
fn a_mover_that_can_go_no_way_is_trapped_and_one_in_a_niche_is_not() {
    let wall = "[blocker] ent=0x50000001 kind=room cell=0xA9B40100 shape=polygon verts=[(0,0,0),(1,0,0),(1,0,9)] doorway=none\n";
    let ways = [[-0.2, 0.0], [0.0, 0.2], [0.2, 0.0], [0.0, -0.2]].map(|way| wall.to_owned() + &push(way, "no"));
    assert_eq!(diagnosis(&ways.concat()), (Cause::Trapped, None));
    assert_eq!(diagnosis(&ways[..3].concat()), (Cause::Wall, None));
}

#[test]
fn a_hit_needs_no_record_once_the_probe_is_switched_off() {
    let hit = push([0.0, 0.2], "yes n=(0,-1,0) obj=0x1100");
    let unmatched =
        |switch: &str| report(&(contact(0x1100, Err(5.0)) + switch + &hit)).doorway.hits_without_record.count;
    assert_eq!((unmatched("[probes] on=resolve\n"), unmatched("[probes] on=resolve,building\n")), (0, 1));
}
