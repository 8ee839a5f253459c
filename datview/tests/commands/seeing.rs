//! `render` with its choices, contact sheets, plans, clips, and exporting many records.

use super::changing::Workbench;
use super::exporting::document;
use super::*;
use image::{AnimationDecoder, RgbaImage};
use std::fs;

const DOORWAY: [u8; 4] = [255, 120, 0, 255];
const FLOOR: [u8; 4] = [222, 208, 176, 255];

impl Workbench<'_> {
    fn open(&self, name: &str) -> RgbaImage {
        image::open(self.path(name)).unwrap().into_rgba8()
    }

    fn render(&self, options: &str) -> RgbaImage {
        self.run(&format!("render {options} --size 120x120 -o out.png"), 0);
        self.open("out.png")
    }
}

fn count(picture: &RgbaImage, is_counted: impl Fn([i32; 3]) -> bool) -> usize {
    picture.pixels().filter(|pixel| is_counted([0, 1, 2].map(|channel| pixel[channel].into()))).count()
}

fn count_of(picture: &RgbaImage, color: [u8; 4]) -> usize {
    picture.pixels().filter(|pixel| pixel.0 == color).count()
}

/// The left, top, right and bottom of what is not the backdrop.
fn extent(picture: &RgbaImage) -> [u32; 4] {
    let drawn = picture.enumerate_pixels().filter(|(.., pixel)| *pixel != picture.get_pixel(0, 0));
    drawn.fold([u32::MAX, u32::MAX, 0, 0], |[left, top, right, bottom], (x, y, _)| {
        [left.min(x), top.min(y), right.max(x), bottom.max(y)]
    })
}

#[test]
fn a_portal_swirls_unasked_and_a_time_always_gives_the_same_picture() {
    let bench = Workbench::over(town());
    let purple = |picture: &RgbaImage| count(picture, |[red, green, blue]| blue > green + 60 && red > green + 20);
    let [usual, start, later, again] =
        ["", " --time 0", " --time 1.5", " --time 1.5s"].map(|time| bench.render(&format!("0200001E{time}")));
    assert!(purple(&usual) > purple(&start) + 100, "{} {}", purple(&usual), purple(&start));
    assert!(later == again && later != usual);
    assert!(count_of(&bench.render("0200001E --show emitters"), [255, 230, 40, 255]) > 0);
}

#[test]
fn an_emitter_or_a_script_is_shown_alone_or_on_a_model() {
    let bench = Workbench::over(town());
    let fire = |options: &str| count(&bench.render(options), |[red, _, blue]| red > 240 && red > blue + 60);
    assert!(fire("32000002") > 20 && fire("0200001F") == 0);
    assert!(fire("0200001F --script 33000006") > 0 && fire("33000006 --setup 0200001F") > 0);
    assert!(bench.render("02000001 --script hide --time 2") == bench.render("02000001 --script 33000008 --time 2"));
}

#[test]
fn the_camera_a_motion_and_a_placement_each_change_the_pose_as_they_should() {
    let bench = Workbench::over(town());
    let from_the_side = |options: &str| extent(&bench.render(&format!("02000001 --camera 90,0,6,0,0,1{options}")));
    let [left, top, right, _] = from_the_side("");
    let [stride_left, _, stride_right, _] = from_the_side(" --motion run_forward --time 0.2");
    assert!(stride_right - stride_left > right - left + 5);
    assert!(from_the_side(" --motion NonCombat:Wave")[1] + 3 < top, "a hand is raised");
    assert!(from_the_side(" --motion Dead --time 9")[1] > top + 30, "it lies on the ground");
    let [front_left, _, front_right, _] = extent(&bench.render("02000001 --camera 0,0,6,0,0,1"));
    assert!(front_right - front_left > right - left + 5);

    bench.edit("02000016", 0, |setup| {
        let mut raised = setup["placement_frames"]["0"].clone();
        raised["frames"][0]["origin"][2] = 0.5.into();
        setup["placement_frames"]["103"] = raised;
    });
    let top_of = |pose: &str| extent(&bench.render(&format!("02000016 --overlay mod --camera 0,0,6,0,0,1{pose}")))[1];
    assert!(top_of(" --placement hook") + 10 < top_of(""));
}

#[test]
fn clothing_is_worn_and_dyed_by_template_and_shade() {
    let bench = Workbench::over(town());
    let purple = |picture: &RgbaImage| count(picture, |[red, green, blue]| red > green + 10 && blue > red + 5);
    let plain = bench.render("02000001");
    let dyed = bench.render("02000001 --clothing 10000102 --palette-template purple");
    assert!(purple(&plain) == 0 && purple(&dyed) > 100, "{} {}", purple(&plain), purple(&dyed));
    assert!(bench.render("10000102 --palette-template 13") == dyed);
    assert!(bench.render("10000101") != plain);

    // The first colour's set is given the purple palette as its last shade.
    let purple_palette = bench.json("show 0F000109", 0)["value"]["palettes"][0].clone();
    bench.edit("0F000105", 0, |set| set["palettes"].as_array_mut().unwrap().push(purple_palette));
    assert!(bench.render("10000102 --overlay mod --shade 0.4") == plain);
    assert!(bench.render("10000102 --overlay mod --shade 0.6") == dyed);
}

#[test]
fn a_choice_that_does_not_fit_is_refused_with_those_that_would() {
    let bench = Workbench::over(town());
    for (options, code, said) in [
        ("02000001 --motion Fly", 1, "RunForward"),
        ("02000016 --motion Ready", 1, "has no motion table"),
        ("02000001 --motion 0300FFFF", 1, "0x0300FFFF"),
        ("02000001 --script LevelUp", 1, "it has AttribUpRed, Hide"),
        ("02000001 --placement Hook", 1, "it has Default"),
        ("10000102 --palette-template Gold", 1, "Purple"),
        ("02000001 --shade 0.5", 1, "need some clothing"),
        ("02000001 --clothing 02000016", 1, "ClothingTable"),
        ("A9B4 --motion Wave", 1, "is a place"),
        ("02000016 --time all", 1, "stands still"),
        ("0E00000E", 1, "has no shape"),
        ("--type Wave", 1, "none of those records"),
        ("--type Setup --time 0-1", 1, "one moment"),
        ("02000001 --time 2-1", 2, "must end after"),
        ("02000001 --time NaN", 2, "expected seconds"),
        ("02000001 --camera 0,0,0", 2, "the distance"),
        ("02000001 --shade 2", 2, "from 0 to 1"),
    ] {
        let error = bench.run(&format!("render {options} -o out.png"), code).1;
        assert!(error.contains(said) && !bench.path("out.png").exists(), "{options}: {error}");
    }
}

#[test]
fn a_span_of_time_is_an_animated_picture_of_the_stills_at_each_tick() {
    let bench = Workbench::over(town());
    let still = bench.render("02000001 --motion RunForward --time 0.3");
    bench.render("02000001 --motion RunForward --time 0.2-0.4");
    let file = std::io::Cursor::new(fs::read(bench.path("out.png")).unwrap());
    let frames = image::codecs::png::PngDecoder::new(file).unwrap().apng().unwrap().into_frames();
    let frames = frames.collect_frames().unwrap();
    assert_eq!((frames.len(), frames[0].delay().numer_denom_ms()), (6, (100, 3)));
    assert!(*frames[3].buffer() == still && *frames[2].buffer() != still);
}

#[test]
fn a_contact_sheet_has_each_picture_over_its_id_and_goes_on_to_further_sheets() {
    let bench = Workbench::over(town());
    let barrel = bench.render("02000016");
    bench.run("render 02000015-02000017 --tile 120x120 -o sheet.png", 0);
    let part = |x, y, height| image::imageops::crop_imm(&bench.open("sheet.png"), x, y, 120, height).to_image();
    assert!(part(128, 4, 120) == barrel);
    assert!(count(&part(128, 124, 14), |[red, ..]| red > 150) > 50 && part(128, 124, 14) != part(4, 124, 14));

    let sheets = bench.json("render --type PalSet 0F000101-0F000103 --tile 2048x1500 -o sets.png", 0);
    assert_eq!(
        [&sheets[0]["last"], &sheets[1]["first"], &sheets[1]["file"]],
        ["0x0F000102", "0x0F000103", "sets-2.png"]
    );
    assert!(bench.path("sets-2.png").exists());
}

#[test]
fn an_empty_landblock_is_left_off_a_contact_sheet() {
    let dats = made_up(|_| {});
    let mut cells = ArchiveWriter::new(DatKind::Cell);
    cells.add_payload(DataId(0x87FA_FFFF), &[]);
    fs::write(dats.path().join(DatKind::Cell.file_name()), cells.finish().unwrap()).unwrap();
    let sheet = dats.path().join("sheet.png");
    let said = run(datview(dats.path(), "render --type LandBlock").arg("-o").arg(sheet), 1).1;
    assert!(said.contains("none of those records has a shape") && !said.contains("damaged"), "{said}");
}

#[test]
fn a_dungeons_plan_has_ids_doorways_and_a_panel_for_each_level() {
    let bench = Workbench::over(town());
    bench.run("export 0125 -o plan.png", 0);
    let flat = bench.open("plan.png");
    let middle_of_the_hall = image::imageops::crop_imm(&flat, 240, 195, 40, 20).to_image();
    assert!(count_of(&flat, DOORWAY) > 200 && count(&middle_of_the_hall, |[red, ..]| red < 120) > 20);

    bench.edit("01250104", 0, |cell| cell["position"]["origin"][2] = 6.0.into());
    bench.run("export 01250100 --overlay mod -o plan.png", 0);
    let plan = bench.open("plan.png");
    assert_eq!(plan.dimensions(), (2 * flat.width(), flat.height()));
    // The first two points are in the hall, and the others in the room that was raised.
    let floors = [(200, 220), (968, 220), (600, 240), (1368, 240)].map(|(x, y)| plan.get_pixel(x, y).0 == FLOOR);
    assert_eq!(floors, [true, false, false, true]);
    assert!(count(&plan, |[red, green, _]| green > red + 50) > 20, "the way between them is named");
}

#[test]
fn a_motion_tables_clips_are_exported_by_name() {
    let bench = Workbench::over(town());
    let clips = |options: &str| {
        bench.run(&format!("export {options} -o out.glb"), 0);
        let glb = document(&fs::read(bench.path("out.glb")).unwrap());
        let clips = glb["animations"].as_array().unwrap().iter();
        let seconds =
            |clip: &Value| &glb["accessors"][clip["samplers"][0]["input"].as_u64().unwrap() as usize]["max"][0];
        clips
            .map(|clip| (clip["name"].as_str().unwrap().to_owned(), seconds(clip).as_f64().unwrap()))
            .collect::<Vec<_>>()
    };
    let (names, seconds): (Vec<_>, Vec<_>) = clips("02000001 --motion wave --motion RunForward").into_iter().unzip();
    assert_eq!(names, ["NonCombat Wave", "NonCombat RunForward"]);
    assert!(seconds[0] > seconds[1] && seconds[1] > 0.2);
    let door: Vec<String> = clips("09000002").into_iter().map(|(name, _)| name).collect();
    assert_eq!(door, ["NonCombat Off", "NonCombat Off to On", "NonCombat On", "NonCombat On to Off"]);
}

#[test]
fn a_range_or_a_type_is_exported_to_files_that_import_takes_back() {
    let bench = Workbench::over(town());
    assert_eq!(bench.json("export --type Palette -o palettes", 0)["exported"], 7);
    assert!(bench.run("import palettes/04000001.png -o mod", 0).0.contains("0x04000001"));
    assert_eq!(bench.run("import palettes -o mod", 0).0.matches("0x04").count(), 7);
    fs::copy(bench.path("palettes/04000002.png"), bench.path("palettes/04000001.png")).unwrap();
    assert_eq!(bench.json("export --type Palette -o palettes", 1)["kept"], 1);
    let [painted, original] =
        ["1", "2"].map(|last| fs::read(bench.path(&format!("palettes/0400000{last}.png"))).unwrap());
    assert!(painted == original, "a painted file is not replaced");
    bench.run("export 02000016-02000017 -o models", 0);
    bench.run("export 02000016 -o barrel.glb", 0);
    assert!(fs::read(bench.path("models/02000016.glb")).unwrap() == fs::read(bench.path("barrel.glb")).unwrap());
    let mixed = bench.json("export 09-0A --format wav -o sounds", 0);
    assert_eq!([&mixed["exported"], &mixed["of_other_types"]], [13, 4]);

    fs::write(bench.path("models/02000017.glb"), "my notes").unwrap();
    assert!(bench.run("export 02000016-02000017 -o models", 1).1.contains("it is text"));
    assert_eq!(fs::read(bench.path("models/02000017.glb")).unwrap(), b"my notes");
    assert!(bench.run("export --type Setup -o all.glb", 1).1.contains("to a folder"));
}

#[test]
fn a_weenie_is_drawn_in_its_own_dye_or_another_and_a_door_is_marked_on_the_plan() {
    let bench = Workbench::over(town());
    let sql = "INSERT INTO weenie (class_Id, class_Name, type) VALUES (7, 'clerk', 10), (8, 'door', 19);
        INSERT INTO weenie_properties_d_i_d (object_Id, type, value)
        VALUES (7, 1, 0x02000001), (7, 6, 0x04000001), (7, 7, 0x10000102);
        INSERT INTO weenie_properties_int (object_Id, type, value) VALUES (7, 3, 13);
        INSERT INTO landblock_instance
        (guid, weenie_Class_Id, obj_Cell_Id, origin_X, origin_Y, origin_Z, angles_W, angles_X, angles_Y, angles_Z)
        VALUES (0x70125000, 8, 0x01250101, 30, -24, 0, 1, 0, 0, 0);";
    fs::write(bench.path("world.sql"), sql).unwrap();
    let [purple, grey] = [13, 9].map(|template| bench.render(&format!("10000102 --palette-template {template}")));
    assert!(purple != grey && bench.render("weenie:7 --content world.sql") == purple);
    assert!(bench.render("weenie:7 --content world.sql --palette-template Grey") == grey);

    let marks = ["", " --content world.sql"].map(|content| {
        bench.run(&format!("export 0125{content} -o plan.png"), 0);
        count_of(&bench.open("plan.png"), [200, 30, 30, 255]) > 10
    });
    assert_eq!(marks, [false, true]);
}
