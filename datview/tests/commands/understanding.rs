//! `refs --to --all`, `lint`, `--content`, and the ways of naming a thing.

use super::changing::Workbench;
use super::*;

const AT_THE_INNS_WALL: &str = "0xA9B4001A [79 29.6 94]";

/// The ids on the way from the root of a tree of users to the first of some type.
fn way_to(tree: &Value, kind: &str) -> Option<Vec<Value>> {
    let rest = if tree["type"] == kind {
        Vec::new()
    } else {
        tree["used_by"].as_array()?.iter().find_map(|user| way_to(user, kind))?
    };
    Some([vec![tree["type"].clone()], rest].concat())
}

fn ids_in(tree: &Value, key: &str) -> Vec<String> {
    let below = tree[key].as_array().unwrap().iter().flat_map(|child| ids_in(child, key));
    below.chain(tree["id"].as_str().map(String::from)).collect()
}

#[test]
fn everything_that_a_landblock_uses_is_used_by_it() {
    let uses = ids_in(&json(town(), "refs A9B4"), "uses");
    let image = uses.iter().find(|id| id.starts_with("0x06")).unwrap();
    let users = json(town(), &format!("refs --to --all {image}"));
    let way = way_to(&users, "LandBlock").unwrap();
    assert_eq!(way[..3], ["RenderSurface", "SurfaceTexture", "Surface"]);
    let mut ids = ids_in(&users, "used_by");
    assert!(ids.iter().any(|id| id == "0xA9B4FFFF"));
    let count = ids.len();
    ids.sort();
    ids.dedup();
    assert_eq!(ids.len(), count);
    assert_eq!(
        way_to(&json(town(), "refs --to --all A9B40100"), "LandBlock").unwrap(),
        ["EnvCell", "LandBlockInfo", "LandBlock"]
    );
}

#[test]
fn an_entity_a_decimal_id_and_a_place_each_name_a_record() {
    let shown =
        |name: &str| -> Value { serde_json::from_str(&run(datview(town(), "show --json").arg(name), 0).0).unwrap() };
    let inn = &json(town(), "landblock 42.1N,33.6E")["buildings"][0];
    let entity = shown(inn["entity_id"].as_str().unwrap());
    assert_eq!((&entity["id"], &entity["entity"]), (&inn["model"], inn));
    for (name, id) in [
        ("33554433", "0x02000001"),
        ("2847211519", "0xA9B4FFFF"),
        ("13000000", "0x13000000"),
        ("42.1N, 33.6E", "0xA9B4FFFF"),
        ("0xA9B40019", "0xA9B4FFFF"),
        ("0xA9B40100 [85 35 94] 1 0 0 0", "0xA9B40100"),
    ] {
        assert_eq!(shown(name)["id"], id, "{name}");
    }
}

#[test]
fn numbers_are_shown_by_name() {
    let table = json(town(), "show 02000001")["value"]["default_motion_table"].clone();
    let first = |kind: &str| text(town(), &format!("list --type {kind}"))[..10].to_owned();
    for (id, name) in [
        (
            table.as_str().filter(|id| *id != "0x00000000").map_or_else(|| first("MotionTable"), String::from),
            "NonCombat Ready",
        ),
        ("A9B4".into(), "Grass/"),
        ("A9B40100".into(), "visible_cells: [0xA9B401"),
    ] {
        let shown = text(town(), &format!("show {id}"));
        assert!(shown.contains(name), "{shown}");
    }
}

#[test]
fn a_tree_is_asked_about_a_place_in_the_world_and_gives_the_polygon() {
    let inn = json(town(), "landblock A9B4")["buildings"][0].clone();
    let answer = |id: &Value, at: &str| -> Value {
        serde_json::from_str(&run(datview(town(), "bsp --json").args(["--at", at, id.as_str().unwrap()]), 0).0).unwrap()
    };
    let by_model = answer(&inn["model"], AT_THE_INNS_WALL);
    assert_eq!((&by_model["answer"], &by_model["stands_as"]), (&"touches polygons".into(), &inn["entity_id"]));
    assert_eq!(answer(&inn["entity_id"], "(79.0, 29.6, 94.0)"), by_model);
    let model = inn["model"].as_str().unwrap();
    let polygon = json(town(), &format!("bsp {model} --polygon {}", by_model["touches"][0]));
    assert_eq!(polygon["polygon"], by_model["polygons"][0]);
    assert!(polygon["polygon"]["corners"].as_array().unwrap().len() >= 3);

    let whole = &json(town(), &format!("bsp {model}"))["value"]["root"]["pos_node"];
    let cut = &json(town(), &format!("bsp {model} --node 1 --depth 1"))["value"]["root"];
    assert_eq!((&cut["splitting_plane"], &cut["pos_node"]), (&whole["splitting_plane"], &Value::Null));
    assert_eq!(text(town(), &format!("bsp {model} --depth 2")).matches('#').count(), 3);
    assert!(text(town(), &format!("placements {model}")).contains("  Default:\n    part  gfx_obj"));
}

#[test]
fn a_scripts_emitters_land_by_the_placement_that_is_asked_for() {
    let dats = made_up(|_| {});
    let height =
        |options: &str| json(dats.path(), &format!("script 02000001{options}"))["emitters"][0]["lands_at"][2].clone();
    assert_eq!([height(""), height(" --placement default")], [1.0, 5.0]);
}

#[test]
fn lint_finds_each_kind_of_fault_that_is_planted() {
    let inn = json(town(), "landblock A9B4")["buildings"][0]["model"].as_str().unwrap().to_owned();
    let cases: [(&str, &str, Value, &str); 7] = [
        ("02000001", "/default_sound_table", "0x2000FFF0".into(), "missing-reference"),
        ("02000001", "/spheres/0/radius", 9.into(), "physics-bounds"),
        (&inn, "/physics_bsp/root/bounding_sphere/radius", 1.into(), "physics-bounds"),
        ("A9B40100", "/cell_portals/0/other_cell_id", 0x7FF.into(), "portal"),
        ("A9B40100", "/cell_portals/0/polygon_id", 999.into(), "portal"),
        ("A9B4FFFE", "/num_cells", 1.into(), "portal"),
        (
            "02000001",
            "/placement_frames/0/hooks",
            serde_json::json!([{"direction": 0, "action": {"kind": "DefaultScriptPart", "part_index": 200}}]),
            "hook-part",
        ),
    ];
    for (id, pointer, value, check) in cases {
        let bench = Workbench::over(town());
        bench.edit(id, 0, |record| *record.pointer_mut(pointer).unwrap() = value);
        let findings = bench.json(&format!("lint {} --new --overlay mod", id.trim_start_matches("0x")), 1);
        assert_eq!(findings[0]["check"], check, "{findings}");
    }
    let dats = made_up(|_| {});
    let found = run(&mut datview(dats.path(), "lint"), 1).0;
    assert!(found.contains("default_script: a hook of 0x33000001 names part 99, and the model has 2 parts"), "{found}");
}

#[test]
fn content_gives_models_names_and_a_landblock_its_spawns_and_portals() {
    let bench = Workbench::over(town());
    let columns = "obj_Cell_Id, origin_X, origin_Y, origin_Z, angles_W, angles_X, angles_Y, angles_Z";
    let base = format!(
        "INSERT INTO weenie (class_Id, class_Name, type) VALUES (7, 'skulker', 10), (8, 'gate', 7);
        INSERT INTO weenie_properties_string (object_Id, type, value) VALUES (7, 1, 'Rat');
        INSERT INTO weenie_properties_d_i_d (object_Id, type, value) VALUES (7, 1, 0x02000001);
        INSERT INTO weenie_properties_position (object_Id, position_Type, {columns}) VALUES (8, 2, 0xA9B407FF, 0, 0, 0, 1, 0, 0, 0);
        INSERT INTO landblock_instance (guid, weenie_Class_Id, {columns})
        VALUES (0x7A9B4000, 7, 0xA9B40019, 84, 9, 94, 1, 0, 0, 0), (0x7A9B4001, 8, 0xA9B40019, 80, 9, 94, 1, 0, 0, 0);"
    );
    std::fs::create_dir_all(bench.path("world/9 Weenies")).unwrap();
    std::fs::write(bench.path("world/9 Weenies/all.SQL"), base).unwrap();
    std::fs::write(bench.path("patch.sql"), "UPDATE weenie_properties_string SET value = 'Drudge Skulker';").unwrap();
    let ask = |line: &str, code| bench.json(&format!("{line} --content world --content patch.sql"), code);

    let found = &ask("find DRUDGE", 0);
    let last = found.as_array().unwrap().last().unwrap();
    assert_eq!([&last["id"], &last["field"], &last["text"]], ["0x02000001", "weenie:7", "Drudge Skulker"]);
    assert_eq!(ask("show 02000001", 0)["weenies"][0]["name"], "Drudge Skulker");
    assert_eq!(ask("show 7A9B4000", 0), ask("show weenie:skulker", 0));
    assert_eq!(ask("refs --to 02000001", 0).as_array().unwrap().last().unwrap()["id"], "weenie:7");
    let landblock = ask("landblock A9B4", 0);
    assert_eq!(landblock["spawns"][0]["name"], "Drudge Skulker");
    assert!(landblock["portals"][0]["leads_to"].as_str().unwrap().starts_with("0xA9B407FF"));
    assert_eq!(ask("lint A9B4", 1)[0]["cause"], "gate leads to 0xA9B407FF, and there is no such cell");

    std::fs::write(bench.path("patch.sql"), "\n\nUPDATE weenie SET colour = 1;").unwrap();
    assert!(
        bench
            .run("find rat --content patch.sql", 1)
            .1
            .contains("patch.sql: line 3: weenie has no column called colour")
    );
}
