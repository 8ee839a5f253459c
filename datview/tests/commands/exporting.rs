use super::*;
use acdream_engine::wire::{Blob, Wire};

/// The file's bytes, and what was said on standard error.
fn saved(dats: &Path, line: &str, name: &str) -> (Vec<u8>, String) {
    let folder = tempfile::tempdir().unwrap();
    let (_, warnings) = run(datview(dats, line).arg("-o").arg(folder.path().join(name)), 0);
    (std::fs::read(folder.path().join(name)).unwrap(), warnings)
}

fn picture(line: &str) -> image::RgbaImage {
    image::load_from_memory(&saved(town(), line, "out.PNG").0).unwrap().into_rgba8()
}

pub(super) fn document(glb: &[u8]) -> Value {
    let word = |offset: usize| u32::from_le_bytes(glb[offset..offset + 4].try_into().unwrap()) as usize;
    assert_eq!((&glb[..4], word(4), word(8)), (&b"glTF"[..], 2, glb.len()));
    serde_json::from_slice(&glb[20..20 + word(12)]).unwrap()
}

fn count(document: &Value, list: &str) -> usize {
    document[list].as_array().map_or(0, Vec::len)
}

#[test]
fn textures_palettes_and_maps_become_pictures() {
    assert_eq!(picture("export 0x05000001").dimensions(), (256, 256));
    assert_eq!(picture("export 0x04000001").dimensions(), (512, 256));
    let map = picture("export A9B4");
    // Four pixels to a metre, from the north: the inn's floor, and the grass south of it.
    assert_eq!(map.get_pixel(87 * 4, 768 - 34 * 4).0, [222, 208, 176, 255]);
    let [red, green, ..] = map.get_pixel(84 * 4, 768 - 10 * 4).0;
    assert!(green > red);
}

#[test]
fn models_animations_cells_and_landblocks_become_gltf() {
    let export = |line: &str| document(&saved(town(), &format!("export {line}"), "out.glb").0);
    let human = export("2000001");
    assert_eq!(["nodes", "meshes", "images"].map(|list| count(&human, list)), [14, 8, 5]);
    let run = export("3000103");
    assert_eq!((count(&run, "meshes"), count(&run["animations"][0], "channels")), (8, 2 * 14));
    assert!(count(&export("A9B40100"), "nodes") > 7 && count(&export("A9B4"), "nodes") > 100);
    let collision = export("A9B4 --collision");
    assert_eq!((count(&collision, "meshes"), count(&collision, "images")), (2, 0));
}

#[test]
fn indoor_cells_that_look_alike_share_a_mesh() {
    let bench = changing::Workbench::over(town());
    let first = bench.json("show 01250100", 0)["value"].clone();
    let meshes_of_first_two = |options: &str| {
        bench.run(&format!("export 0125 -o crypt.glb{options}"), 0);
        let crypt = document(&std::fs::read(bench.path("crypt.glb")).unwrap());
        let nodes = crypt["nodes"].as_array().unwrap();
        let node = |name: &str| nodes.iter().find(|node| node["name"] == name).unwrap();
        ["0x01250100", "0x01250101"].map(|cell| node(cell)["mesh"].as_u64().unwrap())
    };
    let [one, other] = meshes_of_first_two("");
    assert_ne!(one, other);
    bench.edit("01250101", 0, |cell| {
        for field in ["environment_id", "cell_structure", "surfaces"] {
            cell[field] = first[field].clone();
        }
    });
    let [one, other] = meshes_of_first_two(" --overlay mod");
    assert_eq!(one, other);
}

#[test]
fn a_cell_and_a_model_with_one_id_are_exported_to_two_files() {
    let bench = changing::Workbench::over(town());
    bench.run("export 01250100 -o cell.json", 0);
    bench.run("import cell.json --id 0100010F -o mod", 0);
    bench.run("export 0100010F-0100010F --format json -o both --overlay mod", 0);
    for (name, kind) in [("0100010F.json", "GfxObj"), ("cell-0100010F.json", "EnvCell")] {
        let record: Value = serde_json::from_slice(&std::fs::read(bench.path("both").join(name)).unwrap()).unwrap();
        assert_eq!(record["type"], kind);
    }
}

#[test]
fn a_model_whose_texture_is_missing_names_it_and_still_exports() {
    let mesh = acdream_engine::dat::Dats::open(town()).unwrap().get(Id::<GfxObj>::new(0x0100_0101)).unwrap();
    let dats =
        made_up(|dat| put(dat, 0x0100_0001, |id| GfxObj { id, surfaces: vec![Id::new(0x0800_0777); 2], ..mesh }));
    let (glb, warnings) = saved(dats.path(), "export 2000001", "out.glb");
    assert_eq!(
        (warnings.lines().count(), warnings.matches("0x08000777").count(), count(&document(&glb), "meshes")),
        (1, 1, 1),
        "{warnings}"
    );
}

#[test]
fn sounds_and_raw_payloads_keep_their_bytes() {
    let wave =
        |id, format: u8| Wave { id, header: Blob([vec![format, 0], vec![7; 16]].concat()), data: Blob(vec![1, 2, 3]) };
    let dats = made_up(|dat| {
        put(dat, 0x0A00_0001, |id| wave(id, 1));
        put(dat, 0x0A00_0002, |id| wave(id, 0x55));
    });
    let riff =
        [b"RIFF\x2A\0\0\0WAVEfmt \x12\0\0\0\x01\0".as_slice(), &[7; 16], b"data\x03\0\0\0\x01\x02\x03\0"].concat();
    assert_eq!(saved(dats.path(), "export A000001", "a.wav").0, riff);
    assert_eq!(saved(dats.path(), "export A000002", "a.mp3").0, [1, 2, 3]);
    assert_eq!(saved(dats.path(), "export A000002", "a.bin").0, wave(DataId(0x0A00_0002), 0x55).to_bytes().unwrap());

    let wrong = dats.path().join("a.mp3");
    assert!(
        run(datview(dats.path(), "export A000001").arg("-o").arg(&wrong), 1).1.contains("is not an MP3")
            && !wrong.exists()
    );
}

#[test]
fn render_shows_the_thing_and_on_request_its_collision_shapes() {
    for id in ["2000001", "A9B40100", "A9B4", "0125"] {
        let [plain, outlined] = ["", " --collision"].map(|flag| picture(&format!("render {id} --size 200x150{flag}")));
        let reds = |image: &image::RgbaImage| image.pixels().filter(|pixel| pixel.0 == [255, 40, 40, 255]).count();
        assert!(plain.pixels().filter(|pixel| *pixel != plain.get_pixel(0, 0)).count() > 1000, "{id}");
        assert!(reds(&plain) == 0 && reds(&outlined) > 10, "{id}");
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_or_a_kill_leaves_the_earlier_file_as_it_was() {
    use acdream_tests::disk::DiskFault;
    for (line, name) in [
        ("export 02000001 -o out.glb", "out.glb"),
        ("export 02000001 -o out.json", "out.json"),
        ("export A9B4 -o out.png", "out.png"),
        ("sandbox --seed 2 -o .", "client_portal.dat"),
    ] {
        for fault in DiskFault::ALL {
            let folder = tempfile::tempdir().unwrap();
            let earlier = match name {
                "client_portal.dat" => std::fs::read(town().join(name)).unwrap(),
                "out.png" => saved(town(), "export 04000001", name).0,
                _ => saved(town(), "export 02000016", name).0,
            };
            std::fs::write(folder.path().join(name), &earlier).unwrap();
            let mut command = fault.command(env!("CARGO_BIN_EXE_datview"), folder.path(), 1);
            let output = command.args(line.split(' ')).env("ACDREAM_DAT_DIR", town()).output().unwrap();
            let said = String::from_utf8_lossy(&output.stderr);
            assert_eq!(output.status.code(), (fault == DiskFault::Full).then_some(1), "{line}: {said}");
            assert!(std::fs::read(folder.path().join(name)).unwrap() == earlier, "{line}");
            if fault == DiskFault::Full {
                assert!(said.contains(name) && said.contains("too large"), "{said}");
                assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
            }
        }
    }
}
