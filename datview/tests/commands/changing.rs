//! `import`, `merge`, `diff -o` and `--overlay`.

use super::*;
use acdream_engine::dat::{Dats, Overlay, OverlayFolder};
use acdream_engine::wire::{Blob, Wire};
use image::{Rgba, RgbaImage};
use std::fs;

/// A folder to work in, over some dats.
pub(super) struct Workbench<'a> {
    dats: &'a Path,
    folder: tempfile::TempDir,
}

impl<'a> Workbench<'a> {
    pub(super) fn over(dats: &'a Path) -> Self {
        Self { dats, folder: tempfile::tempdir().unwrap() }
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(super) fn run(&self, line: &str, code: i32) -> (String, String) {
        run(datview(self.dats, line).current_dir(self.folder.path()), code)
    }

    pub(super) fn json(&self, line: &str, code: i32) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"), code).0).unwrap()
    }

    /// Changes a record's value and imports it into `mod`. It gives what was said on standard error.
    pub(super) fn edit(&self, id: &str, code: i32, change: impl FnOnce(&mut Value)) -> String {
        let mut line = self.json(&format!("show {id}"), 0);
        change(&mut line["value"]);
        fs::write(self.path("edit.json"), serde_json::to_string_pretty(&line).unwrap()).unwrap();
        self.run("import edit.json -o mod", code).1
    }

    fn overlay(&self) -> Overlay {
        OverlayFolder::new(self.path("mod")).load().unwrap()
    }

    fn changed(&self) -> Dats {
        Dats::open(self.dats).unwrap().with_overlay(self.overlay().into())
    }

    fn repaint(&self, name: &str, paint: impl Fn(u32, u32, &mut Rgba<u8>)) {
        let mut picture = image::open(self.path(name)).unwrap().into_rgba8();
        for (x, y, pixel) in picture.enumerate_pixels_mut() {
            paint(x, y, pixel);
        }
        picture.save(self.path(name)).unwrap();
    }

    /// Imports so many records, each of which must come to the bytes that the dats have, and so not be stored.
    fn assert_import_changes_nothing(&self, files: &str, count: usize) {
        let printed = self.run(&format!("import {files} -o mod"), 0).0;
        assert_eq!(printed.lines().find(|line| !line.starts_with("same ")), None);
        assert_eq!(printed.lines().count(), count);
        assert!(self.overlay().is_empty());
    }
}

fn first_of_type<'a>(tree: &'a Value, kind: &str) -> Option<&'a str> {
    if tree["type"] == kind {
        return tree["id"].as_str();
    }
    tree["uses"].as_array()?.iter().find_map(|used| first_of_type(used, kind))
}

#[test]
fn a_dyed_texture_shows_in_a_picture_and_a_tree_in_a_doorway_in_lint() {
    let bench = Workbench::over(town());
    let landblock = bench.json("landblock A9B4", 0);
    let mut scenery = landblock["scenery"].as_array().unwrap().iter().map(|plant| plant["model"].as_str().unwrap());
    let has_trunk = |model: &&str| {
        let setup = &bench.json(&format!("show {model}"), 0)["value"];
        setup["cyl_spheres"][0]["radius"].as_f64() > Some(0.3) && setup["height"].as_f64() > Some(3.0)
    };
    let tree = scenery.find(has_trunk).unwrap();

    let uses = bench.json(&format!("refs {tree}"), 0);
    let texture = first_of_type(&uses, "SurfaceTexture").unwrap();
    bench.run(&format!("export {texture} -o bark.png"), 0);
    bench.repaint("bark.png", |_, _, pixel| pixel.0 = [255, 0, 0, pixel[3]]);
    bench.run(&format!("import bark.png --id {texture} -o mod"), 0);
    let red_pixels = |options: &str| {
        bench.run(&format!("render {tree} -o tree.png --size 160x160{options}"), 0);
        let picture = image::open(bench.path("tree.png")).unwrap().into_rgba8();
        picture.pixels().filter(|pixel| pixel[0] > 60 && pixel[1] < pixel[0] / 4 && pixel[2] < pixel[0] / 4).count()
    };
    assert_eq!(red_pixels(""), 0);
    assert!(red_pixels(" --overlay mod") > 30);

    assert_eq!(bench.json("lint --overlay mod", 0), serde_json::json!([]));
    let door = landblock["doorways"].as_array().unwrap().iter().find(|door| door["leads_to"] == "outdoors").unwrap();
    let threshold: acdream_engine::space::Location = door["loc"].as_str().unwrap().parse().unwrap();
    let frame = serde_json::json!({"origin": threshold.position().frame.origin, "orientation": [1, 0, 0, 0]});
    bench.edit("A9B4FFFE", 0, |info| {
        info["objects"].as_array_mut().unwrap().push(serde_json::json!({"id": tree, "frame": frame}));
    });
    let findings = bench.json("lint --overlay mod", 1);
    assert_eq!((&findings[0]["check"], &findings[0]["id"]), (&"doorway".into(), &door["cell"]), "{findings}");
    assert!(findings[0]["cause"].as_str().unwrap().contains(tree), "{findings}");
}

fn assert_dump_and_import_give_the_same_bytes(dats: &Path) {
    let bench = Workbench::over(dats);
    let dump = bench.run("dump", 0).0;
    fs::write(bench.path("all.jsonl"), &dump).unwrap();
    bench.assert_import_changes_nothing("all.jsonl", dump.lines().count());
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn every_type_is_imported_as_the_bytes_that_were_dumped() {
    assert_dump_and_import_give_the_same_bytes(&corpus("dat"));
    assert_dump_and_import_give_the_same_bytes(&corpus("dat/modded"));
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn every_exported_picture_and_sound_is_imported_as_the_bytes_that_it_came_from() {
    let dats = corpus("dat");
    let bench = Workbench::over(&dats);
    let mut names = Vec::new();
    for (kind, extension) in
        [("Texture", "png"), ("Palette", "png"), ("Wave", "wav"), ("Surface", "bin"), ("Scene", "bin")]
    {
        for line in bench.run(&format!("list --type {kind}"), 0).0.lines() {
            names.push(format!("{}.{extension}", &line[..10]));
            bench.run(&format!("export {} -o {}", &line[..10], names[names.len() - 1]), 0);
        }
    }
    bench.assert_import_changes_nothing(&names.join(" "), names.len());
}

#[test]
fn odd_floats_booleans_and_strings_come_back_as_they_were_stored() {
    let dats = made_up(|dat| {
        let emitter = ParticleEmitter {
            id: DataId(0x3200_0002),
            min_a: f32::from_bits(0xFFC0_0007),
            lifespan: f64::INFINITY,
            ..Default::default()
        };
        let mut payload = emitter.to_bytes().unwrap();
        dat.add_payload(emitter.id, &payload);
        payload[0] = 3;
        *payload.last_mut().unwrap() = 2;
        dat.add_payload(DataId(0x3200_0003), &payload);
        let with_a_nul = [7, 0, 0, 0x0E, 1, 0, 64, 0, 2, 0, b'a', 0, 1, 0, b'b', 0, 0, 0, 2, 0];
        dat.add_payload(DataId(0x0E00_0007), &with_a_nul);
    });
    assert_dump_and_import_give_the_same_bytes(dats.path());

    // An edit counts for more than the bytes that came with the values.
    let bench = Workbench::over(dats.path());
    bench.edit("0E000007", 0, |table| table["chat_poses"]["a"] = "c".into());
    let edited = bench.json("show 0E000007 --overlay mod", 0);
    assert_eq!((&edited["value"]["chat_poses"]["a"], &edited["buckets"]), (&"c".into(), &serde_json::json!([64, 2])));
}

#[test]
fn importing_the_original_undoes_a_change() {
    let bench = Workbench::over(town());
    bench.run("export 02000016 -o original.json", 0);
    bench.edit("02000016", 0, |setup| setup["height"] = 9.into());
    assert!(bench.run("diff mod", 0).0.contains("height"));
    assert!(bench.run("import original.json -o mod", 0).0.starts_with("changed"));
    assert_eq!(bench.run("diff mod", 0).0, "");
}

#[test]
fn a_failed_import_names_the_file_the_field_and_the_cause_and_changes_nothing() {
    let dats = made_up(|_| {});
    let bench = Workbench::over(dats.path());
    let warning = bench.edit("02000001", 0, |setup| setup["default_animation"] = "0x03000009".into());
    assert!(warning.contains("0x02000001 Setup default_animation: there is no Animation 0x03000009"), "{warning}");
    let before = bench.overlay();
    for (pointer, value, cause) in [
        ("/height", Value::from("tall"), "value.height: expected a number that fits an f32, but found \"tall\""),
        ("/parts/1", (-1).into(), "value.parts[1]: expected an id"),
        ("/default_scale", serde_json::json!([[1, 1, 1]]), "value.default_scale: a list has 1 items where 2 belong"),
        ("/id", "0x02000002".into(), "value.id: it is 0x02000002; to copy a record, import it with --id NEW"),
    ] {
        let error = bench.edit("02000001", 1, |setup| *setup.pointer_mut(pointer).unwrap() = value);
        assert!(error.contains(&format!("edit.json: line 1: Setup 0x02000001: {cause}")), "{error}");
    }
    let good = bench.run("dump 31", 0).0.replace("lait", "thé");
    fs::write(bench.path("two.jsonl"), format!("{good}\n{{\"id\": ")).unwrap();
    assert!(bench.run("import two.jsonl -o mod", 1).1.contains("two.jsonl: line 3: not valid JSON"));
    assert!(bench.run("import two.jsonl -o new", 1).0.is_empty() && !bench.path("new").exists());
    assert_eq!(bench.overlay(), before);
}

#[test]
fn a_record_is_copied_under_a_new_id_from_json_or_its_bytes() {
    let dats = made_up(|_| {});
    let bench = Workbench::over(dats.path());
    for (name, id) in [("copy.json", 0x0200_0008), ("copy.bin", 0x0200_0009)] {
        bench.run(&format!("export 02000001 -o {name}"), 0);
        assert!(bench.run(&format!("import {name} --id {id:08X} -o mod"), 0).0.starts_with("added"));
        assert_eq!(bench.changed().get::<Setup>(Id::new(id)).unwrap().id, DataId(id));
    }
    assert!(bench.run("import copy.json --id 01000001 -o mod", 1).1.contains("it is a Setup"));
    assert_eq!(bench.run("list --type Setup --overlay mod", 0).0.lines().count(), 3);
}

#[test]
fn a_paletted_image_stays_so_while_its_palette_has_the_colours() {
    const IMAGE: Id<RenderSurface> = Id::new(0x0600_0001);
    let dats = made_up(|dat| {
        let mut colors = vec![Color(0xFF00_0000); 8];
        colors.extend([0xFF10_2030, 0xFF10_2030, 0xFFFF_0000].map(Color));
        put(dat, 0x0400_0001, |id| Palette { id, colors });
        let default_palette_id = Some(Id::new(0x0400_0001));
        let source_data = Blob(vec![9, 8, 3]);
        put(dat, IMAGE.0, |id| RenderSurface {
            id,
            width: 3,
            height: 1,
            format: PixelFormat::P8,
            source_data,
            default_palette_id,
            data_category: 0,
        });
        put(dat, 0x0500_0001, |id| SurfaceTexture { id, textures: vec![IMAGE], ..Default::default() });
        let orig_texture_id = Some(Id::new(0x0500_0001));
        put(dat, 0x0800_0001, |_| Surface {
            r#type: SurfaceFlags::CLIP_MAP,
            orig_texture_id,
            orig_palette_id: Some(Id::NONE),
            ..Default::default()
        });
    });
    let bench = Workbench::over(dats.path());
    let import = |color: [u8; 4], options: &str| {
        bench.run("export 06000001 -o 06000001.png", 0);
        bench.repaint("06000001.png", |x, _, pixel| pixel.0 = if x == 1 { color } else { pixel.0 });
        let said = bench.run(&format!("import 06000001.png -o mod{options}"), 0).1;
        let image = bench.changed().get(IMAGE).unwrap();
        (image.format, image.source_data.0, said.contains("can no longer be dyed"))
    };
    assert_eq!(import([255, 0, 0, 255], ""), (PixelFormat::P8, vec![9, 10, 3], false));
    // The third pixel is a hole, and stays one.
    let full_color = vec![0x30, 0x20, 0x10, 255, 0, 9, 250, 255, 0, 0, 0, 0];
    assert_eq!(import([250, 9, 0, 255], ""), (PixelFormat::A8R8G8B8, full_color, true));
    assert_eq!(import([250, 9, 0, 255], " --keep-palette"), (PixelFormat::P8, vec![9, 10, 3], false));
    assert!(bench.run("diff mod", 0).0.contains("source_data: 1 of 3 pixels changed, the first at (1, 0): 08 -> 0a"));

    RgbaImage::new(1, 1).save(bench.path("nameless.png")).unwrap();
    assert!(bench.run("import nameless.png -o mod", 1).1.contains("--id ID"));
}

#[test]
fn a_sound_that_the_game_cannot_play_is_refused() {
    let dats = made_up(|_| {});
    let bench = Workbench::over(dats.path());
    let import = |bits: u8, code| {
        let format = [1, 0, 1, 0, 0x22, 0x56, 0, 0, 0x44, 0xAC, 0, 0, 2, 0, bits, 0];
        let file =
            [&b"RIFF\0\0\0\0WAVELIST\x01\0\0\0x\0fmt \x10\0\0\0"[..], &format, b"data\x02\0\0\0\x07\x08"].concat();
        fs::write(bench.path("0A000001.wav"), file).unwrap();
        bench.run("import 0A000001.wav -o mod", code).1
    };
    assert!(import(24, 1).contains("save it as 16-bit PCM"));
    import(16, 0);
    let wave: Wave = bench.changed().get(Id::new(0x0A00_0001)).unwrap();
    assert_eq!((wave.header.0.len(), wave.data.0), (18, vec![7, 8]));
}

#[test]
fn each_merge_that_changes_something_has_a_new_iteration_and_diff_takes_it_apart_again() {
    let dats = made_up(|dat| dat.add(Iteration::ID, &Iteration::up_to(7)).unwrap());
    let bench = Workbench::over(dats.path());
    let iterations = || {
        bench.run("merge --overlay mod -o merged", 0);
        let merged = Dats::open(&bench.path("merged")).unwrap();
        let of = |id| merged.find(DatKind::Portal, DataId(id)).unwrap().unwrap().iteration;
        [merged.iteration(DatKind::Portal).unwrap().total, of(0x0200_0001), of(0x3100_0001), of(0x3200_0001)]
    };
    bench.edit("02000001", 0, |setup| setup["height"] = 2.into());
    assert_eq!(iterations(), [8, 8, 1, 1]);
    assert_eq!(iterations(), [8, 8, 1, 1]);
    bench.edit("31000001", 0, |string| string["value"] = "Tea".into());
    assert_eq!(iterations(), [9, 8, 9, 1]);
    run(&mut datview(&bench.path("merged"), "verify"), 0);

    bench.run("diff merged -o apart --exit-code", 1);
    assert_eq!(OverlayFolder::new(bench.path("apart")).load().unwrap(), bench.overlay());
}

#[test]
fn a_removed_record_is_gone_under_the_overlay_and_a_dat_that_is_not_there_is_not_compared() {
    let fuller = made_up(|dat| put(dat, 0x3100_0002, |id| LanguageString { id, value: "More".into() }));
    fs::copy(town().join("client_cell_1.dat"), fuller.path().join("client_cell_1.dat")).unwrap();
    let plain = made_up(|_| {});
    let bench = Workbench::over(fuller.path());
    let (listed, said) = run(datview(fuller.path(), "diff -o mod").arg(plain.path()).current_dir(bench.path("")), 0);
    assert_eq!(listed, "removed 0x31000002 portal LanguageString\n");
    assert!(said.contains("has no client_cell_1.dat"), "{said}");
    bench.run("show 31000002", 0);
    bench.run("show 31000002 --overlay mod", 1);
}

#[test]
fn nothing_is_written_over_a_players_dats_or_over_what_is_being_read() {
    let dats = made_up(|_| {});
    let bench = Workbench::over(dats.path());
    bench.edit("02000001", 0, |setup| setup["height"] = 2.into());
    bench.run("merge --overlay mod -o merged", 0);
    let others = made_up(|_| {});
    let merged = bench.path("merged");
    for (own, target) in [(dats.path(), dats.path()), (dats.path(), others.path()), (&merged, &merged)] {
        let read = || fs::read(target.join("client_portal.dat")).unwrap();
        let before = read();
        for line in ["import edit.json", "merge --overlay mod", "diff mod"] {
            run(datview(own, line).arg("-o").arg(target).current_dir(bench.path("")), 1);
            assert!(read() == before && fs::read_dir(target).unwrap().count() == 1, "{line}");
        }
    }
    assert!(bench.run("merge --overlay mod -o mod", 1).1.contains("is an overlay"));
}
