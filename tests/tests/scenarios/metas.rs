//! Metas, their expressions and their commands, and the routes that the macro follows.

use acdream_engine::driver::{Bot, Task, next_tick, poll_once};
use acdream_engine::game::Command;
use acdream_engine::nav::{MapPoint, Route};
use acdream_engine::profile::{Format, Profile};
use acdream_engine::script::ActingAllowance;
use acdream_engine::script::vtank::{Macro, MacroLink, manual_of_functions_and_commands, unsupported_in_meta};
use acdream_engine::space::Location;
use acdream_tests::bots::Rig;
use std::sync::Arc;
use std::time::Duration;

/// Bots whose macros run, with no buffs or fights.
struct Table {
    rig: Rig,
    playing: Vec<Task<()>>,
    folder: tempfile::TempDir,
}

fn meta(text: &str) -> acdream_engine::profile::Meta {
    match Profile::from_text(text, Format::Af).unwrap() {
        Profile::Meta(meta) => meta,
        other => panic!("{other:?}"),
    }
}

/// A meta of one state, from pairs of a condition and an action.
fn rules(pairs: &[(&str, &str)]) -> String {
    state("Default", pairs)
}

fn state(name: &str, pairs: &[(&str, &str)]) -> String {
    let rules: String =
        pairs.iter().map(|(condition, action)| format!("\tIF: {condition}\n\t\tDO: {action}\n")).collect();
    format!("STATE: {{{name}}}\n{rules}")
}

fn spot(place: &str) -> String {
    let MapPoint { east, north, height } = MapPoint::of(&place.parse::<Location>().unwrap().position());
    format!("{east} {north} {height}")
}

fn route(kind: &str, nodes: &[String]) -> Arc<Route> {
    match Profile::from_text(&format!("NAV: route {kind}\n\t{}\n", nodes.join("\n\t")), Format::Af).unwrap() {
        Profile::Route(route) => Arc::new(route),
        other => panic!("{other:?}"),
    }
}

fn point(x: f32, y: f32) -> String {
    format!("pnt {}", spot(&format!("0xA9B40019 [{x} {y} 94]")))
}

fn chat(line: &str) -> String {
    format!("cht 0 0 0 {{{line}}}")
}

impl Table {
    fn new(rig: Rig) -> Self {
        Self { rig, playing: Vec::new(), folder: tempfile::tempdir().unwrap() }
    }

    fn seat(&mut self, account: &str) -> Macro {
        let player = Macro::new(&self.rig.add_bot(account), ActingAllowance::sandbox(), MacroLink::default());
        player.change_settings(|settings| {
            settings.enable_buffing = false;
            settings.enable_combat = false;
            settings.enable_meta = true;
            settings.enable_nav = true;
            settings.stop_macro_on_death = false;
        });
        player.set_folder(Some(self.folder.path().into()));
        player.set_running(true);
        self.playing.push(Box::pin(player.clone().run()));
        player
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.folder.path().join(name), text).unwrap();
    }

    /// Says whether the test came true in time.
    fn play_until(&mut self, seconds: u64, is_done: impl Fn() -> bool) -> bool {
        let pool = self.rig.pool();
        let until = pool.now() + Duration::from_secs(seconds);
        self.rig.run(async {
            while pool.now() < until && !is_done() {
                self.playing.retain_mut(|task| poll_once(task.as_mut()).is_pending());
                next_tick().await;
            }
        });
        is_done()
    }

    fn play(&mut self, seconds: u64) {
        self.play_until(seconds, || false);
    }

    fn command(&mut self, player: &Macro, line: &str, seconds: u64) {
        player.command(line).unwrap();
        self.play(seconds);
    }

    #[track_caller]
    fn expect(&mut self, seconds: u64, player: &Macro, expression: &str) {
        let holds = self.play_until(seconds, || player.evaluate(expression).is_ok_and(|value| value.is_true()));
        let value = player.evaluate(expression);
        assert!(
            holds,
            "{expression} is {value:?} in {} ({}): {:#?}",
            player.meta_state(),
            player.status(),
            self.rig.log
        );
    }

    /// What has been echoed behind `> `.
    fn echoes(&self) -> String {
        self.rig.logged(": > ").iter().filter_map(|line| line.split("> ").nth(1)).collect::<Vec<_>>().join(" ")
    }
}

fn alone() -> (Table, Macro) {
    let mut table = Table::new(Rig::default());
    let player = table.seat("ash");
    (table, player)
}

fn value(player: &Macro, expression: &str) -> String {
    player.evaluate(expression).map_or_else(|error| format!("error: {error}"), |value| value.to_string())
}

fn is_near(bot: &Bot, x: f32, y: f32, metres: f32) -> bool {
    bot.position().unwrap().frame.origin.truncate().distance([x, y].into()) < metres
}

#[test]
fn functions_give_what_utility_belt_documents() {
    let (mut table, player) = alone();
    table.command(&player, "@ci ruby", 2);
    let cases = [
        ("$a=2;setvar[b,$a*3];getvar[b]+$unset", "6"),
        ("touchvar[t]+touchvar[t]+testvar[t]+clearvar[t]+testvar[t]", "3"),
        ("listmap[listfilter[listfromrange[6,1],`$1%2`],`$1*10+$0`]", "[50,31,12]"),
        ("listreduce[listcreate[1,2,3],`$2+$1`]+testvar[1]", "6"),
        ("listsort[listcreate[b,C,a]]+``", "error: expected a number, but found [a,b,C]"),
        ("listsort[listcreate[2,3,1],`$2-$1`]", "[3,2,1]"),
        ("listcount[listsort[listfromrange[1,50],`randint[-1,2]`]]", "50"),
        ("$l=listcreate[a,b,a];listpop[$l]+listlastindexof[$l,a]+listindexof[$l,z]+$l{-1}", "a0-1b"),
        ("listgetitem[$l,2]", "error: listgetitem[]: the list has no place 2"),
        ("$d=dictcreate[x,1,y,2];dictadditem[$d,x,3];dictcopy[$d]", "[x=>3,y=>2]"),
        ("iif[0,a,b]+ifthen[1,`1+1`,`nosuch[]`]+exec[`round[2.5]`]", "b22"),
        ("`Ash says hi`#`^(?<who>ash) (.*)`;$capturegroup_who+$capturegroup_1", "Ashsays hi"),
        ("hexstr[255&0x0F]+cstrf[1234.5,N1]+cnumber[`2.50`]+strlen[abc]+chr[ord[A]+1]", "0xF1,234.52.53B"),
        ("coordinatetostring[getplayercoordinates[]]", "42.08N, 33.60E, 0.39Z"),
        ("round[coordinatedistanceflat[coordinateparse[`1N, 1W`],coordinateparse[`1.3n 0.6w`]]]", "120"),
        ("hexstr[getplayerlandblock[]]+wobjectgetname[wobjectgetplayer[]]", "0xA9B40000Ash"),
        ("getcharintprop[25]+getcharvital_current[1]-getcharvital_buffedmax[1]", "1"),
        ("wobjectgetname[wobjectfindnearestbyobjectclass[28]]", "Lifestone"),
        ("wobjectgetname[wobjectfindnearestbynameandobjectclass[14,`Cr.pt`]]", "Portal to the Crypt"),
        ("getobjectinternaltype[wobjectfindininventorybynamerx[Ruby]]", "7"),
        ("getobjectinternaltype[wobjectfindininventorybyname[Emerald]]", "1"),
        ("$r=wobjectfindininventorybynamerx[Ruby];wobjectfindbyid[wobjectgetid[$r]]==$r", "1"),
        ("getitemcountininventorybyname[ruby]+wobjectgetisdooropen[wobjectfindnearestdoor[]]", "1"),
        ("vtsetsetting[Recharge-Norm-Hitp,`70`];vtgetsetting[`recharge-norm-hitp`]", "70"),
        ("getisday[]+getisnight[]", "1"),
        ("wobjectgetname[0]", "error: wobjectgetname[]: expected an object, but found 0"),
        ("floor[]", "error: floor[number] is given 0 arguments"),
    ];
    for (expression, expected) in cases {
        assert_eq!(value(&player, expression), expected, "{expression}");
    }
}

#[test]
fn every_function_takes_any_arguments_without_a_panic() {
    let (mut table, player) = alone();
    let manual = manual_of_functions_and_commands();
    let names = manual.split('`').filter_map(|code| code.split_once('[')).map(|(name, _)| name);
    let samples = ["-1", "2", "0/0", "99999999999", "``", "é", "listcreate[]", "dictcreate[a,1]", "wobjectgetplayer[]"];
    let mut failures = 0;
    for name in names.filter(|name| !name.starts_with('/')) {
        for (first, second) in samples.iter().zip(samples.iter().cycle().skip(4)).chain(samples.iter().zip(&samples)) {
            for count in 0..4 {
                let arguments = [*first, *second, *first][..count].join(",");
                failures += usize::from(player.evaluate(&format!("{name}[{arguments}]")).is_err());
            }
        }
        table.rig.run(next_tick());
    }
    assert!(failures > 1000);
}

#[test]
fn an_endless_expression_is_stopped_and_the_next_tick_is_unharmed() {
    let (mut table, player) = alone();
    let endless = [
        ("$f=`exec[$f]`;exec[$f]", "128 deep"),
        (r"$f=`chatbox[\\/ub mexec exec\\[\\$f\\]]`;exec[$f]", "128 deep"),
        ("$l=listfromrange[1,999];listmap[$l,`listcount[listmap[$l,1]]`]", "200000 steps"),
        ("listfromrange[1,20000]", "10000 items"),
        ("$s=ab;listmap[listfromrange[1,99],`$s=$s+$s`]", "64 KiB"),
        ("listmap[listfromrange[1,300],`delayexec[9999,1]`]", "256 commands"),
    ];
    for (expression, limit) in endless {
        let outcome = value(&player, expression);
        assert!(outcome.contains(limit), "{expression}: {outcome}");
        table.play(1);
        assert_eq!(value(&player, "1+1"), "2");
    }
}

#[test]
fn kept_variables_outlast_the_macro_and_global_ones_are_shared() {
    let folder = tempfile::tempdir().unwrap();
    for is_second_run in [false, true] {
        let mut table = Table::new(Rig::default());
        table.rig.pool().keep_script_data_in(folder.path().into());
        let ash = table.seat("ash");
        let birch = table.seat("birch");
        if !is_second_run {
            ash.evaluate("@own=dictcreate[at,coordinateparse[`1N, 2W`]];setgvar[all,listcreate[1]];$brief=1").unwrap();
            birch.evaluate("listadd[&all,two]").unwrap();
        }
        assert_eq!(value(&ash, "``+@own+&all"), "[at=>1.00N, 2.00W, 0.00Z][1,two]");
        assert_eq!(value(&birch, "testpvar[own]"), "0");
        assert_eq!(ash.evaluate("testvar[brief]").unwrap().is_true(), !is_second_run);
    }
}

#[test]
fn a_meta_goes_on_while_another_process_has_its_variables_locked() {
    let folder = tempfile::tempdir().unwrap();
    let mut table = Table::new(Rig::default());
    table.rig.pool().keep_script_data_in(folder.path().into());
    let player = table.seat("ash");
    player.evaluate("&old=1").unwrap();
    let path = folder.path().join("store-macro/shared.json");
    let lock = std::fs::File::options().write(true).open(path.with_extension("lock")).unwrap();
    lock.lock().unwrap();

    player.evaluate("&new=2;&new=&new+1;cleargvar[old]").unwrap();
    table.play(5);
    assert_eq!(value(&player, "``+&new+testgvar[old]"), "30");
    assert!(std::fs::read_to_string(&path).unwrap().contains(r#"{"old":1.0}"#));
    drop(lock);
    table.play(1);
    assert!(std::fs::read_to_string(&path).unwrap().contains(r#"{"new":3.0}"#));
}

#[test]
fn a_rule_fires_once_in_a_visit_and_calls_return() {
    let (mut table, player) = alone();
    let text = rules(&[
        ("Always", "Chat {/vt echo > begun}"),
        ("SecsInStateGE 2", "CallState {Count} {Done}"),
        ("SecsInStateGE 2", "Chat {/vt echo > never}"),
    ]) + &state(
        "Count",
        &[("Expr {$n==3}", "Return"), ("Always", "ChatExpr {`/vt echo > `+($n=$n+1)}"), ("Always", "SetState {count}")],
    ) + &state(
        "Done",
        &[
            ("Always", "SetOpt {OpenDoors} {1}"),
            ("Always", "GetOpt {opendoors} {doors}"),
            ("Expr {1+a}", "Chat {/vt echo > never}"),
            ("Always", "SetWatchdog 3 5 {Stuck}"),
        ],
    ) + &state("Stuck", &[("Always", "ChatExpr {`/vt echo > stuck `+$doors}")]);
    player.set_meta(Some(Arc::new(meta(&text))));
    table.play(8);
    assert_eq!(table.echoes(), "begun 1 2 3");
    table.play(2);
    assert_eq!(table.echoes(), "begun 1 2 3 stuck 1");
    assert_eq!(table.rig.logged("{1+a} failed: expected a number").len(), 1);
}

#[test]
fn conditions_hold_when_their_time_comes() {
    let (mut table, player) = alone();
    let conditions = [
        ("BlockE A9B40000", "town"),
        ("NavEmpty", "empty"),
        ("NoMobsInDist 20", "calm"),
        ("VendorClosed", "closed"),
        ("ItemCountLE 0 {Ruby}", "poor"),
        ("MainSlotsLE 500", "slots"),
        ("ItemCountGE 1 {Ruby}", "ruby"),
        ("VendorOpen", "shop"),
        ("IntoPortal", "in"),
        ("ExitPortal", "out"),
        ("MobsInDist_Name 1 200 {^Grave}", "robber"),
        ("Death", "died"),
        ("BuPercentGE 300", "never"),
        ("SecsOnSpellGE 0 1", "never"),
        ("MobsInDist_Priority 1 200 4", "never"),
    ];
    let actions = conditions.map(|(_, word)| format!("Chat {{/vt echo > {word}}}"));
    let pairs: Vec<_> =
        conditions.iter().zip(&actions).map(|((condition, _), action)| (*condition, &**action)).collect();
    player.set_meta(Some(Arc::new(meta(&rules(&pairs)))));
    table.command(&player, "@ci ruby", 2);
    table.command(&player, "/ub vendor open Smith", 30);
    assert_eq!(table.echoes(), "town empty calm closed poor slots ruby shop");
    table.command(&player, "/ub portalp crypt", 30);
    table.command(&player, "/die now", 30);
    let mut later: Vec<_> = table.echoes().split(' ').skip(8).map(String::from).collect();
    later[1..3].sort();
    assert_eq!(later, ["in", "out", "robber", "died"]);
}

#[test]
fn a_meta_hears_chat_as_retail_wrote_it_and_a_broadcast_reaches_every_macro() {
    let (mut table, ash) = alone();
    let birch = table.seat("birch");
    let listening = rules(&[
        (
            r#"ChatCapture {^<Tell:IIDString:\d+:(?<who>\w+)>\w+<\\Tell> tells you, "!go"$} {3}"#,
            "ChatExpr {`/vt echo > `+$capturegroup_who}",
        ),
        (r#"ChatCapture {go} {2;19}"#, "Chat {/vt echo > never}"),
        (r#"ChatMatch {^You say, "hello"$}"#, "Chat {/ub bc 500 /ub mexec vtsetmetastate[End]}"),
    ]);
    ash.set_meta(Some(Arc::new(meta(&listening))));
    table.play(1);
    table.command(&birch, "/t Ash, !go", 2);
    assert_eq!(table.echoes(), "Birch");
    table.rig.pool().new_bots(&mut 0)[0].submit_for_player(Command::Say("/vt mexec chatbox[hello]".into()));
    table.play(3);
    assert_eq!([ash.meta_state(), birch.meta_state()], ["End", "End"]);
}

#[test]
fn a_view_is_data_and_its_clicks_come_back() {
    let (mut table, player) = alone();
    let xml = r#"<view width="200" height="90" title="Hunt"><control type="layout" left="5"><control type="button" name="go" left="20" top="10" width="50" height="20" text="Go" actionexpr="uisetlabel[uigetcontrol[main,go],Gone]" setstate="Away"/></control></view>"#;
    let text = rules(&[("Always", &format!("CreateView {{main}} {{{xml}}}"))])
        + &state("Away", &[("SecsInStateGE 2", "DestroyAllViews")]);
    player.set_meta(Some(Arc::new(meta(&text))));
    table.play(1);
    let button = || player.views()[0].controls[0].clone();
    assert_eq!((player.views()[0].title.as_str(), button().left, button().text.as_str()), ("Hunt", 25, "Go"));
    player.click("main", 0);
    assert_eq!([button().text, player.meta_state()], ["Gone", "Away"]);
    table.play(3);
    assert!(player.views().is_empty());
}

#[test]
fn profiles_are_found_beside_the_meta_in_any_letter_case_and_nowhere_else() {
    let (mut table, player) = alone();
    let inner = table.folder.path().join("inner");
    std::fs::create_dir(&inner).unwrap();
    let text = rules(&[("Always", "Chat {/vt echo > loaded}")]);
    table.write("outside.af", &text);
    table.write("inner/Next Step.AF", &text);
    player.set_folder(Some(inner.clone()));
    let outside = table.folder.path().join("outside");
    for name in ["../outside", r"..\outside", outside.to_str().unwrap(), "outside"] {
        assert!(player.command(&format!("/vt meta load {name}")).is_err(), "{name}");
    }
    assert!(player.command("/vt nav save ../outside").is_err());
    table.command(&player, "/vt meta load next step", 1);
    assert_eq!(table.echoes(), "loaded");

    for line in
        ["/vt addnavpt 42.1N, 33.6E", "/vt addnavjump 90 true 500 strafeleft", "/vt nav save Way", "/vt nav load"]
    {
        player.command(line).unwrap();
    }
    assert!(player.route().is_empty() && inner.join("Way.nav").exists());
    player.command("/vt nav load way.NAV").unwrap();
    assert_eq!(player.route().nodes[1].task.to_string(), "jump to the left of 90°, charged for 500 ms");

    for line in [
        "/vt settings savechar hunt",
        "/vt opt setinall AutoCram true",
        "/vt opt set OpenDoors true",
        "/vt settings loadchar HUNT",
    ] {
        player.command(line).unwrap();
    }
    assert_eq!([player.settings().auto_cram, player.settings().open_doors], [true, false]);
}

#[test]
fn what_cannot_be_carried_out_is_told_at_loading() {
    let text = rules(&[
        ("Expr {listmap[$l,`nosuch[$1]`]}", "Chat {/ub bc 10 /ub playsound x.mp3}"),
        ("Expr {vtgetsetting[Turbo]}", "ChatExpr {`/og summon `+$x}"),
        ("ChatMatch {(}", "Chat {/ub mexec uboptset[`Maps.Enabled`,1]}"),
        ("Expr {1+}", "ChatExpr {`/ub jump`+$keys}"),
        ("Always", "Chat {/vt opt set Warp 9}"),
    ]);
    let found: Vec<String> = unsupported_in_meta(&meta(&text)).iter().map(ToString::to_string).collect();
    assert_eq!(found[..6], ["nosuch[]", "/og summon", "/ub playsound", "Maps.Enabled", "Turbo", "Warp"]);
    assert_eq!(found.len(), 8);
    let (table, player) = alone();
    player.set_meta(Some(Arc::new(meta(&text))));
    assert_eq!(table.rig.logged("cannot be carried out").len(), 8);
}

#[test]
fn the_manual_lists_every_function_and_command() {
    let manual = include_str!("../../../docs/metas.md").replace('\r', "");
    let lists = manual_of_functions_and_commands();
    assert!(manual.contains(&lists), "docs/metas.md should have these lists:\n{lists}");
}

#[test]
fn giving_spares_what_is_inscribed_and_takes_a_count() {
    let (mut table, ash) = alone();
    let birch = table.seat("birch");
    birch.command("/ub playeroption AllowGive on").unwrap();
    for line in ["@ci buckler", "@ci buckler", "@ci apple 9"] {
        table.command(&ash, line, 1);
    }
    let apples = value(&birch, "getitemcountininventorybyname[Apple]");
    let buckler = ash.bot().read(|state| state.carried().find(|item| item.name() == "Buckler").unwrap().guid);
    table.rig.run(ash.bot().run(Command::Inscribe { item: buckler, text: "Mine".into() })).unwrap();
    table.command(&ash, "/ub givep buckl to Birch", 10);
    table.command(&ash, "/ub give 4 Apple to birch", 10);
    table.expect(
        1,
        &birch,
        &format!("getitemcountininventorybyname[Buckler]==1&&getitemcountininventorybyname[Apple]=={apples}+4"),
    );
    assert!(ash.bot().read(|state| state.owns(buckler)));
    assert_eq!(table.rig.logged("is kept, as it is inscribed").len(), 1);
}

#[test]
fn a_vendor_is_dealt_with_by_its_profile_and_a_chest_is_looted() {
    use acdream_engine::profile::loot::Requirement;
    use acdream_engine::profile::{LootAction, LootProfile, LootRule, StringKey};
    let by_name = |name: &str, action| {
        LootRule::new(name, action, vec![Requirement::Text { key: StringKey::NAME, pattern: name.into() }])
    };
    let (mut table, player) = alone();
    let deals = LootProfile::new(vec![by_name("Ruby", LootAction::Sell), by_name("Apple", LootAction::KeepUpTo(12))]);
    table.write("smith.utl", &deals.to_text());
    table.write("all.utl", &LootProfile::new(vec![by_name("", LootAction::Keep)]).to_text());
    let text = rules(&[
        ("Always", "Chat {/ub vendor open Smith}"),
        ("ChatMatch {AutoVendor finished: Smith}", "SetState {Done}"),
    ]);
    table.command(&player, "@ci ruby", 1);
    player.set_meta(Some(Arc::new(meta(&text))));
    table.expect(60, &player, "vtgetmetastate[]==Done");
    table.expect(1, &player, "getitemcountininventorybyname[Apple]==12&&getitemcountininventorybyname[Ruby]==0");
    table.play(5);
    assert_eq!(table.rig.logged("AutoVendor finished").len(), 1);

    player.evaluate("uboptset[`Looter.Enabled`,True];uboptset[`Looter.EnableChests`,1];$had=listcount[wobjectfindallinventory[]]").unwrap();
    player.command("/vt loot load all").unwrap();
    player.command("/ub usel Chest").unwrap();
    table.expect(90, &player, "listcount[wobjectfindallinventory[]]>$had&&wobjectgetopencontainer[]==0");
}

#[test]
fn keys_are_held_until_a_delayed_expression_lets_go() {
    let (mut table, player) = alone();
    table.command(&player, "/ub face 90", 3);
    player.evaluate("setmotion[Forward,1];delayexec[1000,`setmotion[Forward,0]`]").unwrap();
    table.play(5);
    let here = player.bot().position().unwrap().frame.origin;
    assert!((87.0..92.0).contains(&here.x) && (here.y - 7.1).abs() < 0.1, "{here}");
}

#[test]
fn a_meta_runs_an_embedded_route_and_goes_on_when_it_is_empty() {
    let (mut table, player) = alone();
    let nodes = [point(94.0, 18.0), chat("/ub usel Portal to the Crypt")];
    let text = rules(&[("Always", "EmbedNav down {down}"), ("NavEmpty", "SetState {Below}")]);
    player.set_meta(Some(Arc::new(meta(&format!("{text}NAV: down once\n\t{}\n", nodes.join("\n\t"))))));
    table.expect(60, &player, "vtgetmetastate[]==Below");
    table.expect(1, &player, "getplayerlandblock[]==0x01250000");
}

#[test]
fn the_macro_goes_round_past_a_node_that_fails_and_stops_when_navigation_is_off() {
    let (mut table, player) = alone();
    let missing = "vnd 0 0 0 00000007 {Nobody}".to_string();
    player.set_route(route(
        "circular",
        &[point(94.0, 18.0), chat("/vt echo > a"), missing, point(74.0, 9.0), chat("/vt echo > b")],
    ));
    table.play(30);
    assert!(table.echoes().starts_with("b a b a"), "{}", table.echoes());
    assert_eq!(table.rig.logged("Node 3 of the route").len(), 1);

    table.command(&player, "/vt opt set EnableNav false", 2);
    let stopped_at = player.bot().position();
    table.play(5);
    assert_eq!(player.bot().position(), stopped_at);
}

#[test]
fn a_route_that_is_elsewhere_waits_and_a_point_beside_a_portal_leads_through_it() {
    let (mut table, player) = alone();
    let below = format!("pnt {}", spot("0x01250104 [44 -11 0]"));
    player.set_route(route("once", std::slice::from_ref(&below)));
    table.play(30);
    assert_eq!(player.next_node(), 0);
    player.set_route(route("once", &[format!("pnt {}", spot("0xA9B40022 [106 33 94]")), below]));
    assert!(table.play_until(90, || player.next_node() == 2), "{:#?}", table.rig.log);
    assert_eq!(player.bot().position().unwrap().cell.landblock().0, 0x0125);
}

#[test]
fn a_route_is_taken_up_again_after_a_fight() {
    let mut table = Table::new(Rig::veteran());
    let player = table.seat("ash");
    player.change_settings(|settings| settings.enable_combat = true);
    player.set_route(route(
        "once",
        &[point(84.0, 20.0), chat("@create robber"), "pau 0 0 0 1000".into(), point(74.0, 9.0)],
    ));
    assert!(table.play_until(120, || player.next_node() == 4), "{:#?}", table.rig.log);
    assert_eq!(player.totals().kills, 1);
    assert!(is_near(player.bot(), 74.0, 9.0, 2.5));
}

#[test]
fn a_follower_keeps_up_and_doors_are_opened_if_the_setting_says_so() {
    let (mut table, ash) = alone();
    let birch = table.seat("birch");
    table.play(1);
    birch.command("/ub follow Ash").unwrap();
    ash.set_route(route("once", &[format!("pnt {}", spot("0xA9B40024 [101.5 84 94]"))]));
    table.play(40);
    assert!(is_near(birch.bot(), 101.5, 84.0, 7.0));
    table.expect(0, &ash, "wobjectgetisdooropen[wobjectfindnearestdoor[]]==0");
    ash.evaluate("vtsetsetting[OpenDoors,1];vtsetsetting[DoorOpenRange,0.03]").unwrap();
    table.expect(10, &ash, "wobjectgetisdooropen[wobjectfindnearestdoor[]]");
}

#[test]
fn a_route_of_one_point_is_walked_once_and_then_costs_nothing() {
    let (mut table, player) = alone();
    // With no height, the point stays far below the character.
    player.set_route(route("circular", &[format!("pnt {}", spot("0xA9B40019 [94 18 0]"))]));
    table.play(20);
    assert!(is_near(player.bot(), 94.0, 18.0, 2.5));
    assert_eq!(player.totals().parts["following the route"].begun, 1);
}

#[test]
fn a_prepared_click_answers_only_a_question_that_comes_in_time() {
    let (mut table, ash) = alone();
    let birch = table.seat("birch");
    birch.command("/ub playeroption IgnoreFellowshipRequests off").unwrap();
    birch.command("/ub playeroption FellowshipAutoAcceptRequests off").unwrap();
    birch.command("/ub prepclick yes 1").unwrap();
    table.command(&ash, "/ub fellow create Friends", 3);
    table.command(&ash, "/ub fellow recruit Birch", 3);
    assert_eq!(value(&ash, "getfellownames[]"), "[Ash]");
    table.command(&birch, "/mt click no", 3);
    birch.command("/ub prepclick yes 10").unwrap();
    table.command(&ash, "/ub fellow recruitp bir", 3);
    assert_eq!([&ash, &birch].map(|fellow| value(fellow, "getfellownames[]")), ["[Ash,Birch]"; 2]);
}

#[test]
fn every_command_takes_any_parameters_without_a_panic() {
    let (mut table, player) = alone();
    let manual = manual_of_functions_and_commands();
    let usages = manual.lines().filter_map(|line| line.strip_prefix("| `/")?.split(['`', '[']).next());
    let names = usages.map(|usage| usage.split(' ').take_while(|word| !word.starts_with(char::is_uppercase)));
    let mut refusals = 0;
    for name in names
        .map(|words| words.collect::<Vec<_>>().join(" "))
        .filter(|name| !name.contains("logo") && !name.ends_with(" quit"))
    {
        for rest in
            ["", "é", "-1 true 1e99", "nan nan nan", "99999999999 Wand to Smith", "Wand on Wand", "selected", " to "]
        {
            refusals += usize::from(player.command(&format!("/{name} {rest}")).is_err());
        }
        table.play(1);
        player.command("/vt clearlocks").unwrap();
    }
    assert!(refusals > 300, "{refusals}");
}
