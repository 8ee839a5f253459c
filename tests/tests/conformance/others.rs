//! How other creatures are seen to move in ACE's recordings, over a slow connection.

use acdream_engine::capture::Capture;
use acdream_engine::driver::Replay;
use acdream_engine::net::messages::{ObjectDescriptionFlag, SequenceNumber};
use acdream_engine::physics::{CollisionBlocks, PhysicsWorld};
use acdream_engine::space::{Guid, Position};
use acdream_tests::corpus;
use acdream_tests::recapture::{self, CaptureFormat};
use glam::Vec3;
use std::{collections::BTreeMap, io::Cursor, net::SocketAddr, path::Path, sync::Arc, time::Duration};

const DELAY: Duration = Duration::from_millis(200);
/// These must keep their order.
const HANDSHAKE_FRAMES: u64 = 4;
const USUAL_PORT: u16 = 9000;
/// One step of a runner, in metres.
const STRIDE: f32 = 1.0;
/// In degrees. A correction turns a creature by 12 in a tick, on top of its own turning.
const SHARPEST_TURN: f32 = 30.0;
/// A ball of this radius at this height stands for a creature's middle.
const CORE_RADIUS: f32 = 0.1;
const CORE_HEIGHT: f32 = 0.7;

/// The worst that was seen in any tick.
#[derive(Debug, Default)]
struct Roughness {
    moves: u32,
    metres: f32,
    degrees: f32,
    walls_crossed: u32,
}

fn is_servers(login_port: u16, address: &SocketAddr) -> bool {
    (login_port..=login_port + 1).contains(&address.port())
}

/// The recording, with all that the server sent arriving late.
fn delayed(path: &Path) -> Capture {
    let mut frames: Vec<_> = Capture::open(path).unwrap().map(Result::unwrap).collect();
    let login_port = frames[0].datagram.as_ref().unwrap().to.port();
    for frame in &mut frames {
        let datagram = frame.datagram.as_mut().unwrap();
        if is_servers(login_port, &datagram.from) && frame.number > HANDSHAKE_FRAMES {
            frame.time += DELAY;
        }
        for address in
            [&mut datagram.from, &mut datagram.to].into_iter().filter(|address| is_servers(login_port, address))
        {
            address.set_port(address.port() - login_port + USUAL_PORT);
        }
    }
    frames.sort_by_key(|frame| frame.time);
    Capture::new(Cursor::new(recapture::rewrite(frames.into_iter(), CaptureFormat::RawIp))).unwrap()
}

fn crosses_wall(walls: &PhysicsWorld, from: &Position, to: &Position) -> bool {
    let mut core = *from;
    core.frame.origin.z += CORE_HEIGHT;
    let Some(core) = walls.locate(&core, Vec3::ZERO) else { return false };
    let offset = from.offset_to(to);
    core.offset_to(&walls.reach(CORE_RADIUS, &core, offset)).distance(offset) > CORE_RADIUS / 2.0
}

fn watch(blocks: &Arc<CollisionBlocks>, path: &Path) -> Roughness {
    let mut replay = Replay::new(blocks.clone(), delayed(path), None).unwrap();
    let mut walls = PhysicsWorld::default();
    let mut last_seen = BTreeMap::<Guid, (Position, [SequenceNumber; 2])>::new();
    let mut worst = Roughness::default();
    while !replay.progress().is_over {
        replay.next_tick().unwrap();
        while replay.game.poll_event().is_some() {}
        let before = std::mem::take(&mut last_seen);
        let Some(snapshot) = replay.game.render_snapshot() else { continue };
        // Nothing is seen from portal space, where ACE describes all anew.
        if snapshot.object(snapshot.player).is_none_or(|player| !player.is_drawn) {
            continue;
        }
        walls.centre_on(blocks, snapshot.position.cell.landblock());
        let login = replay.game.world().player().unwrap().stamps.instance;
        for creature in snapshot.objects.iter().filter(|object| object.is_creature && object.guid != snapshot.player) {
            let now = creature.position;
            if !creature.is_drawn || walls.landblock(now.cell.landblock()).is_none() {
                continue;
            }
            // ACE calls a monster's first swing a teleport, so only a player's is excused.
            let object = replay.game.world().object(creature.guid).unwrap();
            let is_player = object.weenie.behavior.contains(ObjectDescriptionFlag::PLAYER);
            let arrival = [login, if is_player { object.stamps.teleport } else { SequenceNumber(0) }];
            last_seen.insert(creature.guid, (now, arrival));
            let Some((last, _)) = before.get(&creature.guid).filter(|(_, earlier)| *earlier == arrival) else {
                continue;
            };
            let metres = last.offset_to(&now).length();
            let degrees = last.frame.orientation.angle_between(now.frame.orientation).to_degrees();
            let is_crossing = metres > 0.0 && crosses_wall(&walls, last, &now);
            if metres > STRIDE || degrees > SHARPEST_TURN || is_crossing {
                println!("frame {}: {} went from {last} to {now}", replay.progress().frame, creature.name);
            }
            worst.moves += u32::from(metres > 0.01);
            worst.metres = worst.metres.max(metres);
            worst.degrees = worst.degrees.max(degrees);
            worst.walls_crossed += u32::from(is_crossing);
        }
    }
    worst
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn no_creature_passes_through_a_wall_or_jumps_more_than_a_stride() {
    let blocks = corpus::blocks("play/dats");
    let seen = ["newbie", "fighting", "magic", "oddments", "crafting", "creatures"]
        .map(|name| (name, watch(&blocks, &corpus::path(&format!("play/{name}.pcap")))));
    println!("{seen:#?}");
    for (name, worst) in seen {
        assert!(worst.moves > 100, "{name}: {worst:?}");
        assert!(
            worst.metres <= STRIDE && worst.degrees <= SHARPEST_TURN && worst.walls_crossed == 0,
            "{name}: {worst:?}"
        );
    }
}
