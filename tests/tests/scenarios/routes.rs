//! Routes that are run without the macro.

use acdream_engine::nav::Route;
use acdream_engine::space::{Location, MapCoordinates};
use acdream_tests::bots::Rig;
use serde_json::json;

fn spot(place: &str) -> String {
    let position = place.parse::<Location>().unwrap().position();
    let MapCoordinates { north, east } = MapCoordinates::of(&position);
    format!("{east}|{north}|{}", position.frame.origin.z / 240.0)
}

fn point(place: &str) -> String {
    format!("0|{}|0", spot(place))
}

fn route(kind: u8, nodes: &[String]) -> Route {
    Route::parse(format!("uTank2 NAV 1.2|{kind}|{}|{}", nodes.len(), nodes.join("|")).replace('|', "\r\n").as_bytes())
        .unwrap()
}

fn say(text: &str) -> String {
    format!("4|0|0|0|0|{text}")
}

#[test]
fn every_type_of_node_is_carried_out() {
    let nodes = [
        point("0xA9B4010B [106 61 97.2]"),
        say("/loc"),
        say("/vt echo from a plugin"),
        "5|0|0|0|0|7|Innkeeper".into(),
        format!("7|0|0|0|0|Watchman|37|True|{}", spot("0xA9B40023 [96 52 94]")),
        format!("6|0|0|0|0|Portal to the Crypt|14|True|{}", spot("0xA9B40022 [106 33 94]")),
        format!("8|{}|0", spot("0x01250104 [44 -11 0]")),
        say("/loc"),
        format!("1|0|0|0|0|{}", 0x7A9B_4003),
        "3|0|0|0|0|60000".into(),
        "2|0|0|0|0|1635".into(),
        "9|0|0|0|0|90|False|1000".into(),
    ];
    let mut rig = Rig::default();
    let bot = rig.add_bot("ash");
    rig.run(bot.run_route(&route(4, &nodes), None, None)).unwrap();
    let expected = [
        "location is: 0xA9B4010B",
        "from a plugin",
        "Innkeeper tells you",
        "Watchman tells you",
        "arrived at 0x01250100",
        "location is: 0x01250104",
        "arrived at 0xA9B40022",
        "arrived at 0xA9B40019",
    ];
    let log = rig.log.borrow().clone();
    let mut lines = log.iter();
    for text in expected {
        assert!(lines.any(|line| line.contains(text)), "{text} in {log:#?}");
    }
    let landing = bot.position().unwrap().frame.origin;
    assert!(
        (90.0..94.0).contains(&landing.x) && (landing.y - 7.1).abs() < 0.1 && rig.pool().now().as_secs() > 80,
        "{landing}"
    );
}

#[test]
fn a_circular_route_goes_round_and_a_linear_one_there_and_back_from_the_nearest_point() {
    let places = ["0xA9B40019 [94 18 94]", "0xA9B40019 [84 9 94]", "0xA9B40019 [74 9 94]"];
    let nodes: Vec<_> =
        places.iter().zip(["a", "b", "c"]).flat_map(|(place, name)| [point(place), say(name)]).collect();
    for (kind, expected) in [(1, "bcabca"), (2, "bcbaabcbaa")] {
        let mut rig = Rig::default();
        let bot = rig.add_bot("ash");
        rig.run(bot.run_route(&route(kind, &nodes), None, Some(2))).unwrap();
        let said: String = rig.logged("says").iter().filter_map(|line| line.chars().nth_back(1)).collect();
        assert_eq!(said, expected);
    }
}

#[test]
fn a_follow_route_keeps_up_until_its_leader_leaves_and_a_bad_node_is_named() {
    let mut rig = Rig::default();
    let bot = rig.add_bot("ash");
    let leader = rig.add_bot("birch");
    let follow = Route::parse(b"uTank2 NAV 1.2\n3\nBirch\n0\n").unwrap();
    let lead = async {
        for verb in [
            json!({"verb": "walk_to", "target": "Chest"}),
            json!({"verb": "sleep", "seconds": 9}),
            json!({"verb": "log_out"}),
        ] {
            leader.perform(serde_json::from_value(verb).unwrap()).await.unwrap();
        }
    };
    let (followed, ()) = rig.run(async { tokio::join!(bot.run_route(&follow, None, None), lead) });
    assert_eq!(followed.unwrap_err().failure.to_string(), "it has gone");
    assert!(bot.position().unwrap().offset_to(&leader.position().unwrap()).length() < 4.0);

    let error = rig.run(bot.run_route(&route(4, &[say("hi"), point("0x01250100 [30 29 0]")]), None, None)).unwrap_err();
    assert_eq!(error.node, Some(2));
}

#[test]
fn a_route_goes_on_after_failed_chat_and_fails_at_its_end() {
    let mut rig = Rig::default();
    let bot = rig.add_bot("ash");
    let nodes = ["/vt start", "/nosuch", "/t Nobody, hello", "still here"].map(say);
    let error = rig.run(bot.run_route(&route(4, &nodes), None, None)).unwrap_err();
    assert_eq!(error.node, Some(2));
    rig.run(bot.sleep(std::time::Duration::from_secs(1))).unwrap();
    assert_eq!(rig.logged("still here").len(), 1);
}

#[test]
fn a_jump_goes_the_way_that_its_charge_or_its_command_says() {
    let landing = |node: &str| {
        let mut rig = Rig::default();
        let bot = rig.add_bot("ash");
        let start = bot.position().unwrap();
        rig.run(bot.run_route(&route(4, &[node.into()]), None, None)).unwrap();
        let way = start.offset_to(&bot.position().unwrap());
        [way.x, way.y].map(|metres| if metres.abs() < 0.5 { 0 } else { metres.signum() as i8 })
    };
    assert_eq!(landing("9|0|0|0|0|0|False|500.00003"), [0, 1]);
    assert_eq!(landing("9|0|0|0|0|0|False|500.00004"), [-1, 0]);
    assert_eq!(landing("9|0|0|0|0|0|False|500.00005"), [1, 0]);
    assert_eq!(landing(&say("/ub jumpw 90 500")), [1, 0]);
    assert_eq!(landing(&say("/ub jumpsx 90 500")), [-1, 0]);
    assert_eq!(landing(&say("/vt jump 0 false 500 strafeleft")), [-1, 0]);
}

#[test]
fn a_plugins_command_takes_a_portal_and_one_that_we_lack_fails() {
    let mut rig = Rig::default();
    let bot = rig.add_bot("ash");
    let nodes = [say("/ub playsound x"), say("/mt usep Portal to the Cr"), point("0x01250104 [44 -11 0]")];
    let error = rig.run(bot.run_route(&route(4, &nodes), None, None)).unwrap_err();
    assert_eq!((error.node, bot.position().unwrap().cell.0), (Some(1), 0x0125_0104));
    assert_eq!(rig.logged("cannot be carried out: /ub playsound").len(), 1);
}

#[test]
fn a_route_that_follows_nobody_is_refused() {
    let mut rig = Rig::default();
    let bot = rig.add_bot("ash");
    let nobody = Route::parse(b"uTank2 NAV 1.2\n3\n\n0\n").unwrap();
    assert_eq!(rig.run(bot.run_route(&nobody, None, None)).unwrap_err().failure.to_string(), "it follows nobody");
}
