//! The two halves of the benchmark, which read their memory and CPU time as Linux tells them.

use acdream_engine::driver::{Bot, BotPool, Failure, Runner, Settings, Transport};
use acdream_engine::driver::{Delivery, Seat};
use acdream_engine::game::{Command, TICK};
use acdream_engine::net::Transmit;
use acdream_engine::profile::{LootProfile, MacroSettings, Profile};
use acdream_engine::sandbox::{Simulated, TOWN};
use acdream_engine::script::ActingAllowance;
use acdream_engine::script::vtank::{Macro, MacroLink, MacroTotals};
use acdream_engine::space::{Frame, Position};
use acdream_tests::bots::login;
use acdream_tests::hunt::Hunt;
use acdream_tests::simulation::{sandbox_blocks, veteran_server};
use acdream_tests::timing::{REFERENCE_MD5, md5_megabytes_a_second, median};
use anyhow::{Context, ensure};
use glam::Vec3;
use nix::time::{ClockId, clock_gettime};
use std::cell::RefCell;
use std::net::SocketAddr;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

const HUNTERS: u32 = 300;
const LOGINS_A_SECOND: u32 = 15;
/// In this time all have logged in, and cast their first buffs.
const WARM_UP: Duration = Duration::from_secs(80);
const SAMPLES: usize = 5;
const SAMPLE_TIME: Duration = Duration::from_secs(10);
/// The largest profile of the conformance data.
const LOOT_PROFILE: &str = "vtank/lino-ranta+vtank-loot-profiles/bop.utl";
/// All its buffs take the veteran five minutes, and it has to walk back too.
const LONGEST_WITHOUT_A_KILL: Duration = Duration::from_mins(15);
const MOST_GROWTH_MB: f64 = 2.0;

fn resident_megabytes() -> anyhow::Result<f64> {
    const PAGE_BYTES: f64 = 4096.0;
    let pages: f64 = std::fs::read_to_string("/proc/self/statm")?.split(' ').nth(1).context("no size")?.parse()?;
    Ok(pages * PAGE_BYTES / 1e6)
}

fn thread_seconds() -> f64 {
    Duration::from(clock_gettime(ClockId::CLOCK_THREAD_CPUTIME_ID).expect("the thread's clock")).as_secs_f64()
}

/// The sandbox in simulated time, with a count of the CPU time that is its own and not the bots'.
struct TimedServer {
    server: Simulated,
    seconds: f64,
}

impl Transport for TimedServer {
    fn now(&self) -> Duration {
        self.server.now()
    }

    fn send(&mut self, seat: Seat, transmit: &Transmit) -> std::io::Result<()> {
        let began = thread_seconds();
        let result = self.server.send(seat, transmit);
        self.seconds += thread_seconds() - began;
        result
    }

    fn vacate(&mut self, seat: Seat) {
        self.server.vacate(seat);
    }

    fn receive(&mut self, until: Duration, deliver: &mut dyn FnMut(Delivery<'_>)) {
        let began = thread_seconds();
        let mut datagrams = Vec::new();
        self.server.receive(until, &mut |Delivery { seat, from, datagram, now }| {
            datagrams.push((seat, from, datagram.to_vec(), now));
        });
        self.seconds += thread_seconds() - began;
        for (seat, from, datagram, now) in datagrams {
            deliver(Delivery { seat, from, datagram: &datagram, now });
        }
    }

    fn addresses(&self, seat: Seat) -> Option<(SocketAddr, SocketAddr)> {
        self.server.addresses(seat)
    }
}

fn print_parts(totals: &MacroTotals) {
    for (name, part) in &totals.parts {
        let failure = part.last_failure.as_deref().unwrap_or_default();
        println!("  {name:<40} {:>7} begun {:>5} failed {:>7.0} s  {failure}", part.begun, part.failed, part.seconds);
    }
}

fn day() -> anyhow::Result<()> {
    let began = thread_seconds();
    let mut hunt = Hunt::begin(Duration::from_mins(67));
    let mut megabytes = Vec::new();
    for hour in 1..=24 {
        hunt.go_on(Duration::from_hours(1));
        hunt.rig.log.borrow_mut().clear();
        megabytes.push(resident_megabytes()?);
        if hour == 1 || hour % 6 == 0 {
            println!("hour {hour:>2}: {:>5} kills, {:.1} MB", hunt.player.totals().kills, megabytes[hour - 1]);
        }
    }
    let totals = hunt.player.totals();
    let disconnects = hunt.bot.statistics().disconnects;
    println!(
        "a day with its server in {:.0} s: {} deaths, {disconnects} lost connections, {} items looted",
        thread_seconds() - began,
        totals.deaths,
        totals.items_looted
    );
    println!("at most {} s without a kill ({})", hunt.longest_without_a_kill.as_secs(), hunt.slowest_moment);
    print_parts(&totals);
    ensure!(totals.deaths >= 10 && disconnects >= 10, "the day had too few mishaps");
    ensure!(hunt.longest_without_a_kill < LONGEST_WITHOUT_A_KILL, "the hunt was stuck");
    ensure!(megabytes[23] - megabytes[5] < MOST_GROWTH_MB, "memory grew after the sixth hour");
    Ok(())
}

/// Goes to a place of its own, and puts monsters there that come back as fast as it can kill and loot them. A third of
/// the hunters shoot, and a third cast.
async fn take_position(bot: &Bot, number: u32) -> Result<(), Failure> {
    const COLUMNS: u32 = 20;
    const METRES_APART: f32 = 50.0;
    const CORNER: Vec3 = Vec3::new(-400.0, -800.0, 0.0);
    bot.in_world().await?;
    let spot = CORNER + Vec3::new((number % COLUMNS) as f32, (number / COLUMNS) as f32, 0.0) * METRES_APART;
    let mut place = Position { cell: TOWN.cell(1), frame: Frame::at(spot) }.outdoors().expect("a place on the island");
    let blocks = sandbox_blocks();
    place.frame.origin.z =
        blocks.assets().landblock(place.cell.landblock()).expect("land").terrain.height_at(place.frame.origin) + 0.1;
    bot.run(Command::ServerCommand(format!("teleloc {place}"))).await?;
    bot.sleep(Duration::from_secs(3)).await?;
    bot.in_world().await?;
    let other_weapon = [None, Some("Frost War Bow"), Some("Stormcaller")][number as usize % 3];
    if let Some(name) = other_weapon {
        let weapon = bot.read(|state| state.carried().find(|item| item.name() == name).map(|item| item.guid));
        bot.run(Command::wield(weapon.expect("one of the veteran's weapons"))).await?;
    }
    Ok(())
}

async fn hunt(bot: Bot, number: u32, loot: Arc<LootProfile>, players: Rc<RefCell<Vec<Macro>>>) -> Result<(), Failure> {
    const MONSTERS: [&str; 5] = ["hound", "wasp", "reaver", "hound", "wasp"];
    const BETWEEN_MONSTERS: Duration = Duration::from_secs(10);
    take_position(&bot, number).await?;
    let player = Macro::new(&bot, ActingAllowance::sandbox(), MacroLink::default());
    player.load(Profile::Settings(Box::new(MacroSettings::for_hunting())));
    player.set_loot_profile(Some(loot));
    player.set_running(true);
    players.borrow_mut().push(player.clone());
    let mut playing = std::pin::pin!(player.run());
    for monster in MONSTERS {
        bot.within(BETWEEN_MONSTERS, playing.as_mut()).await;
        bot.submit(Command::ServerCommand(format!("create {monster}")));
    }
    playing.await;
    Ok(())
}

fn totals_of(players: &RefCell<Vec<Macro>>) -> MacroTotals {
    let mut sum = MacroTotals::default();
    for player in players.borrow().iter() {
        sum.add(&player.totals());
    }
    sum
}

/// It runs in simulated time, so that no tick is skipped on a busy machine. The server's time is taken off.
fn crowd() -> anyhow::Result<()> {
    let folder = std::env::var("ACDREAM_CONFORMANCE_DIR").context("ACDREAM_CONFORMANCE_DIR is not set")?;
    let loot = Arc::new(LootProfile::open(&Path::new(&folder).join(LOOT_PROFILE))?);
    let server = TimedServer { server: Simulated::new(veteran_server()), seconds: 0.0 };
    let settings = Settings { is_predicting: false, keeps_events: false, ..Settings::default() };
    let pool = BotPool::new(sandbox_blocks(), settings, |_, _| {});
    let mut runner = Runner::new(pool.clone(), Box::new(server));
    let players = Rc::default();
    let mut bots = Vec::new();
    for number in 0..HUNTERS {
        let bot = pool.add(login(&format!("hunter{number}")));
        let hunting = hunt(bot.clone(), number, loot.clone(), Rc::clone(&players));
        runner.companions.push(Box::pin(async { hunting.await.expect("a hunter takes its position") }));
        bots.push(bot);
        while pool.now() < Duration::from_secs(number.into()) / LOGINS_A_SECOND {
            runner.tick();
        }
    }
    while pool.now() < WARM_UP {
        runner.tick();
    }

    let before = totals_of(&players);
    let mut shares = Vec::new();
    for _ in 0..SAMPLES {
        let until = pool.now() + SAMPLE_TIME;
        let began = thread_seconds() - runner.transport.seconds;
        while pool.now() < until {
            runner.tick();
        }
        shares.push((thread_seconds() - runner.transport.seconds - began) / SAMPLE_TIME.as_secs_f64());
    }
    let after = totals_of(&players);
    let megabytes = resident_megabytes()?;
    let disconnects: u32 = bots.iter().map(|bot| bot.statistics().disconnects).sum();

    let minutes = (SAMPLE_TIME * SAMPLES as u32).as_secs_f64() / 60.0;
    let kills_a_minute = (after.kills - before.kills) as f64 / f64::from(HUNTERS) / minutes;
    let share = median(shares);
    let md5 = md5_megabytes_a_second()?;
    let scaled = share * md5 / REFERENCE_MD5;
    println!("{HUNTERS} hunters: {kills_a_minute:.1} kills a minute each, in {megabytes:.0} MB with their server");
    println!(
        "{:.0}% of a core with md5sum at {md5:.0} MB/s, or {:.0}% at 500 MB/s; {:.1} µs for each bot and tick",
        share * 100.0,
        scaled * 100.0,
        share * TICK.as_secs_f64() * 1e6 / f64::from(HUNTERS)
    );
    print_parts(&after);
    ensure!(kills_a_minute > 2.0 && disconnects == 0, "the crowd did not hunt, or lost {disconnects} connections");
    ensure!(scaled < 1.0, "{HUNTERS} hunters do not fit on a core");
    Ok(())
}

/// With `day` or `crowd` as an argument, it runs only that.
pub(super) fn run() -> anyhow::Result<()> {
    let is_named = |name: &str| std::env::args().any(|argument| argument == name);
    if !is_named("crowd") {
        day()?;
    }
    if !is_named("day") {
        crowd()?;
    }
    Ok(())
}
