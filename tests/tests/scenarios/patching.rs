//! Servers that patch dats.

use acdream_engine::dat::records::{EnvCell, Iteration, LandBlock, LandBlockInfo, SpellTable};
use acdream_engine::dat::{DatKind, DataId, Id};
use acdream_engine::driver::{Bot, Failure, Settings};
use acdream_engine::game::{Command, Ending, Event, PatchedDats, Phase, RecallDestination};
use acdream_engine::net::messages::SpellId;
use acdream_engine::physics::CollisionBlocks;
use acdream_engine::sandbox::{DUNGEON, Server, TOWN};
use acdream_engine::space::LandblockId;
use acdream_engine::wire::Wire;
use acdream_tests::bots::{Rig, login};
use acdream_tests::patch::{Patch, original, patching_server, raised_town};
use acdream_tests::simulation::{FORWARD, Simulation, Weather, own_sandbox_blocks, sandbox_blocks};
use std::{fs, path::Path, path::PathBuf, sync::Arc, time::Duration};

const SERVER: &str = "a.test:9000";
const NEW_FILE: DataId = DataId(0x0600_F000);
/// Too short to gain by compression.
const NEW_BYTES: &[u8] = b"new";

/// Two iterations past the sandbox's: a renamed spell and a raised town, and then a new file.
fn updated() -> Arc<CollisionBlocks> {
    let renamed = raised_town().change(SpellTable::ID, |table| {
        let mut spells = table.spells.to_vec();
        spells[0].1.name = "Custom Bolt".into();
        table.spells = spells.into_iter().collect();
    });
    let first = renamed.update_of(&sandbox_blocks());
    Patch::default().put_payload(DatKind::Portal, NEW_FILE, NEW_BYTES.into()).update_of(&first)
}

fn with_new_files(count: u32) -> Arc<CollisionBlocks> {
    let add = |patch: Patch, number| patch.put_payload(DatKind::Portal, DataId(NEW_FILE.0 + number), NEW_BYTES.into());
    (0..count).fold(raised_town(), add).update_of(&sandbox_blocks())
}

/// As a program that has just started.
fn start(servers: &CollisionBlocks, data_folder: &Path, server: &str) -> Rig {
    Rig::against(
        patching_server(servers),
        PatchedDats::open(own_sandbox_blocks(), data_folder, server),
        Settings::default(),
    )
}

/// Logs in and out, and says how many files the server sent.
fn visit(servers: &CollisionBlocks, data_folder: &Path) -> u64 {
    let mut rig = start(servers, data_folder, SERVER);
    let bot = rig.add_bot("ash");
    assert_has_the_town_of(&bot, servers);
    rig.runner.log_out_all().unwrap();
    rig.runner.transport.server.files_sent()
}

fn files_in(data_folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(data_folder.join("patches")).into_iter().flatten();
    let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    paths.sort();
    paths
}

#[track_caller]
fn assert_has_the_town_of(bot: &Bot, servers: &CollisionBlocks) {
    let game = bot.game();
    let ours = game.world().physics().landblock(TOWN).expect("the town");
    let theirs = servers.assets().landblock(TOWN).unwrap();
    let here = bot.position().unwrap().frame.origin;
    assert_eq!(ours.terrain.height_at(here), theirs.terrain.height_at(here));
    assert_eq!(
        (ours.indoor_cells().count(), ours.fixtures.len()),
        (theirs.indoor_cells().count(), theirs.fixtures.len())
    );
    assert_eq!(game.world().assets().problems(), [""; 0]);
}

#[test]
fn every_iteration_reaches_the_tables_and_the_physics() {
    let servers = updated();
    let mut rig = Rig::against(patching_server(&servers), own_sandbox_blocks().into(), Settings::default());
    let bot = rig.add_bot("ash");
    let spell = SpellId(original::<SpellTable>(SpellTable::ID).spells[0].0);
    assert_eq!(bot.read(|state| state.tables.spell_name(spell)), "Custom Bolt");
    let assets = bot.game().world().assets().clone();
    assert_eq!(assets.dats().payload(DatKind::Portal, NEW_FILE).unwrap(), NEW_BYTES);
    assert_eq!(assets.dats().iteration(DatKind::Portal).unwrap(), Iteration::up_to(3));
    assert_eq!(assets.dats().iteration(DatKind::Cell).unwrap(), Iteration::up_to(2));
    assert_eq!(rig.logged("took the server's patches: 2 of 2 files").len(), 1);
    assert_eq!(rig.logged("cannot"), [""; 0]);

    let before = bot.position().unwrap().frame.origin;
    bot.submit(Command::Move(FORWARD));
    rig.run(bot.sleep(Duration::from_secs(1))).unwrap();
    let after = bot.position().unwrap().frame.origin;
    let ground = |blocks: &CollisionBlocks| blocks.assets().terrain(TOWN).unwrap().height_at(after);
    assert!(before.distance(after) > 2.0 && (after.z - ground(&servers)).abs() < 0.1, "{before} {after}");
    assert!(ground(&servers) > ground(&sandbox_blocks()) + 0.9);
}

#[test]
fn the_next_login_is_sent_only_what_is_newer() {
    let folder = tempfile::tempdir().unwrap();
    let servers = updated();
    // The two files of the portal dat, and the town's terrain with its info.
    assert_eq!(visit(&servers, folder.path()), 4);
    assert_eq!(visit(&servers, folder.path()), 0);
    let newer = Patch::default().put_payload(DatKind::Portal, NEW_FILE, b"newer".into()).update_of(&servers);
    assert_eq!(visit(&newer, folder.path()), 1);
    let kept = PatchedDats::open(sandbox_blocks(), folder.path(), SERVER).blocks();
    assert_eq!(kept.assets().dats().payload(DatKind::Portal, NEW_FILE).unwrap(), &b"newer"[..]);
    assert_eq!(files_in(folder.path()).len(), 1);
}

#[test]
fn another_server_never_sees_the_patches() {
    let folder = tempfile::tempdir().unwrap();
    visit(&updated(), folder.path());
    let mut rig = start(&sandbox_blocks(), folder.path(), "a.test:9010");
    let bot = rig.add_bot("ash");
    assert_has_the_town_of(&bot, &sandbox_blocks());
    assert_eq!(rig.logged("patches"), [""; 0]);
    rig.runner.log_out_all().unwrap();
    assert_eq!(files_in(folder.path()).len(), 1);
}

#[test]
fn a_damaged_overlay_is_set_aside_and_fetched_again() {
    let folder = tempfile::tempdir().unwrap();
    let servers = updated();
    let sent = visit(&servers, folder.path());
    let path = files_in(folder.path()).remove(0);
    let sound = fs::read(&path).unwrap();
    let mut flipped = sound.clone();
    flipped[sound.windows(NEW_BYTES.len()).position(|bytes| bytes == NEW_BYTES).unwrap()] ^= 1;
    for damaged in [flipped, sound[..sound.len() / 2].into(), Vec::new(), b"not a dat".into()] {
        fs::write(&path, &damaged).unwrap();
        assert_eq!(visit(&servers, folder.path()), sent);
        assert_eq!(fs::read(path.with_extension("damaged")).unwrap(), damaged);
        assert!(fs::read(&path).unwrap() == sound);
    }
}

#[test]
fn play_goes_on_if_the_patches_cannot_be_kept() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    assert_eq!(visit(&updated(), not_a_folder.path()), 4);
}

#[test]
fn a_server_that_has_gone_back_to_older_dats_does_not_lock_us_out() {
    let folder = tempfile::tempdir().unwrap();
    visit(&updated(), folder.path());
    assert_eq!(visit(&sandbox_blocks(), folder.path()), 0);
    assert!(files_in(folder.path()).is_empty());
}

#[test]
fn a_server_that_does_not_patch_refuses_older_dats() {
    let server = Server::new(&updated(), None, 7).unwrap();
    let mut rig = Rig::against(server, own_sandbox_blocks().into(), Settings::default());
    let bot = rig.pool().add(login("ash"));
    let outcome = rig.run(bot.in_world());
    assert!(matches!(&outcome, Err(Failure::Over(Ending::Booted(reason))) if reason.contains("older")), "{outcome:?}");
}

#[test]
fn a_swarm_waits_out_one_long_download_and_shares_it() {
    const FILES: u32 = 1200;
    let servers = with_new_files(FILES);
    let mut rig = Rig::against(patching_server(&servers), own_sandbox_blocks().into(), Settings::default());
    let bots: Vec<Bot> = (0..12).map(|number| rig.pool().add(login(&format!("bot{number}")))).collect();
    for bot in &bots {
        rig.run(bot.in_world()).unwrap();
        assert_has_the_town_of(bot, &servers);
        assert!(Arc::ptr_eq(bot.game().world().blocks(), bots[0].game().world().blocks()));
    }
    // At ACE's rate this is longer than a login may otherwise take.
    assert!(rig.pool().now() > Duration::from_secs(60));
    assert_eq!(rig.runner.transport.server.files_sent(), u64::from(FILES) + 2);
    assert_eq!(rig.logged("trying again"), [""; 0]);
    assert!(rig.logged("downloading the server's patches").len() > 5);
}

#[test]
fn half_a_download_leaves_nothing_and_another_bot_takes_over() {
    let folder = tempfile::tempdir().unwrap();
    let servers = with_new_files(100);
    let mut rig = start(&servers, folder.path(), SERVER);
    let first = rig.pool().add(login("ash"));
    let second = rig.pool().add(login("elm"));
    while first.game().patch_progress().is_none_or(|progress| progress.fraction() < 0.5) {
        assert!(rig.pool().now() < Duration::from_secs(60));
        rig.runner.tick();
    }
    let leader = if rig.logged("ash: downloading").is_empty() { &second } else { &first };
    let follower = if std::ptr::eq(leader, &first) { &second } else { &first };
    rig.run(leader.log_out()).unwrap();
    assert!(files_in(folder.path()).is_empty() && follower.game().world().assets().dats().patches().is_empty());
    rig.run(follower.in_world()).unwrap();
    assert_has_the_town_of(follower, &servers);
}

#[test]
fn an_empty_cell_dat_is_filled_on_request_and_only_once() {
    let sandbox = sandbox_blocks();
    let cells = sandbox.assets().dats().archive(DatKind::Cell).unwrap().entries().flatten();
    let emptied = cells.fold(Patch::default(), |patch, entry| patch.without(DatKind::Cell, entry.id));
    let own = emptied.put_payload(DatKind::Cell, Iteration::ID, Iteration::default().to_bytes().unwrap()).blocks();
    let folder = tempfile::tempdir().unwrap();
    let sent = [(); 2].map(|()| {
        let dats = PatchedDats::open(own.clone(), folder.path(), SERVER);
        let mut rig = Rig::against(patching_server(&sandbox), dats, Settings::default());
        let bot = rig.add_bot("ash");
        assert_has_the_town_of(&bot, &sandbox);
        assert!(TOWN.surroundings(1).all(|id| bot.game().world().physics().landblock(id).is_some()));
        rig.runner.log_out_all().unwrap();
        rig.runner.transport.server.files_sent()
    });
    let indoor_cells = original::<LandBlockInfo>(LandBlockInfo::id_of(TOWN)).num_cells;
    assert!(indoor_cells > 0 && sent[0] > u64::from(indoor_cells) + 9 && sent[1] == 0, "{sent:?}");
}

#[test]
fn a_landblock_is_not_walked_in_until_its_changed_rooms_have_come() {
    let room = DataId(TOWN.cell(0x100).0);
    let payload = sandbox_blocks().assets().dats().payload(DatKind::Cell, room).unwrap().into_owned();
    let mut world = Simulation::new(None);
    world.server =
        patching_server(&Patch::default().put_payload(DatKind::Cell, room, payload).update_of(&sandbox_blocks()));
    let player = world.connect("ash", "secret");
    let has_town = |world: &mut Simulation| world.players[player].game.world().physics().landblock(TOWN).is_some();
    assert!(world.run_until(10.0, |world| world.players[player].game.is_waiting_for_land()));
    assert!(!has_town(&mut world));
    assert!(world.run_until(10.0, has_town));
    assert_eq!(world.server.files_sent(), 1);
}

/// At ACE's rate these take longer to come than a teleport, a recall or a verb may otherwise take.
const MANY_ROOMS: u16 = 2500;

fn with_many_rooms(landblock: LandblockId) -> Arc<CollisionBlocks> {
    let room: EnvCell = original(Id::new(landblock.cell(0x100).0));
    let own_rooms = original::<LandBlockInfo>(LandBlockInfo::id_of(landblock)).num_cells as u16;
    let mut larger =
        Patch::default().change(LandBlockInfo::id_of(landblock), |info| info.num_cells = MANY_ROOMS.into());
    for number in own_rooms..MANY_ROOMS {
        larger = larger.put(landblock.cell(0x100 + number).0, room.clone());
    }
    larger.update_of(&sandbox_blocks())
}

#[test]
fn a_bot_stays_in_portal_space_until_a_large_dungeon_has_come() {
    let server = patching_server(&with_many_rooms(DUNGEON));
    let mut rig = Rig::against(server, own_sandbox_blocks().into(), Settings::default());
    let bot = rig.add_bot("ash");
    bot.submit(Command::Say(format!("@teleloc {} [30 -29 0]", DUNGEON.cell(0x100))));
    let arrival =
        bot.wait_until(Duration::from_secs(10), "an arrival", |state| (state.interactions.arrivals > 1).then_some(()));
    rig.run(arrival).unwrap();
    assert!(rig.pool().now() > Duration::from_secs(100));
    let rooms = bot.game().world().physics().landblock(DUNGEON).unwrap().indoor_cells().count();
    assert_eq!(rooms, usize::from(MANY_ROOMS));
}

#[test]
fn a_login_and_a_recall_outlast_the_wait_for_land() {
    let mut world = Simulation::new(None);
    world.server = patching_server(&with_many_rooms(TOWN));
    let first = world.connect("ash", "secret");
    assert!(world.run_until(200.0, |world| world.players[first].game.phase() == Phase::Playing));
    for command in [Command::Say(format!("@teleloc {} [30 -29 0]", DUNGEON.cell(0x100))), Command::LogOut] {
        world.command(first, command);
        world.run(15.0);
    }

    // This game shares nothing with the first, and so lacks the town again.
    let second = world.join("ash");
    assert_eq!(world.players[second].position().cell.landblock(), DUNGEON);
    let recall = world.players[second].game.submit(Command::Recall(RecallDestination::Lifestone));
    let began = world.now;
    let done = Event::Finished { id: recall, result: Ok(()) };
    assert!(world.run_until(250.0, |world| world.players[second].events.contains(&done)));
    assert!(world.now - began > Duration::from_secs(100));
}

#[test]
fn a_server_that_may_not_patch_is_asked_only_for_the_land_underfoot() {
    let neighbour = TOWN.surroundings(1).find(|id| *id != TOWN).unwrap();
    for (lacking, is_asked) in [(neighbour, false), (TOWN, true)] {
        let own = Patch::default().without(DatKind::Cell, LandBlock::id_of(lacking).untyped()).blocks();
        let mut rig = Rig::against(patching_server(&sandbox_blocks()), own.into(), Settings::default());
        let bot = rig.add_bot("ash");
        assert_has_the_town_of(&bot, &sandbox_blocks());
        assert_eq!(rig.runner.transport.server.files_sent() > 0, is_asked);
    }
}

#[test]
fn land_that_never_comes_is_given_up_on_and_explained() {
    let own = Patch::default().without(DatKind::Cell, LandBlock::id_of(TOWN).untyped()).blocks();
    let mut rig = Rig::against(Server::new(&sandbox_blocks(), None, 7).unwrap(), own.into(), Settings::default());
    let bot = rig.add_bot("ash");
    rig.run(bot.sleep(Duration::from_secs(1))).unwrap();
    assert_eq!(rig.logged("the dats have no landblock").len(), 1);
}

#[test]
fn a_large_file_comes_through_foul_weather() {
    let noise: Vec<u8> = std::iter::repeat_with({
        let mut random: rand::rngs::Xoshiro256PlusPlus = rand::SeedableRng::seed_from_u64(1);
        move || rand::RngExt::random(&mut random)
    })
    .take(1 << 20)
    .collect();
    let mut world = Simulation::new(None);
    let update = Patch::default().put_payload(DatKind::Portal, NEW_FILE, noise.clone());
    world.server = patching_server(&update.update_of(&sandbox_blocks()));
    world.weather = Weather::FOUL;
    let player = world.connect("ash", "secret");
    let has_arrived = world.run_until(120.0, |world| world.players[player].game.phase() == Phase::Playing);
    assert!(has_arrived, "{:?}", world.players[player].events);
    assert!(world.players[player].game.world().assets().dats().payload(DatKind::Portal, NEW_FILE).unwrap() == noise);
}
