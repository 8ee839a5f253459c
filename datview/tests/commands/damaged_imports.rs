//! `import` of files that have been damaged at random.

use super::changing::Workbench;
use super::*;
use acdream_engine::dat::OverlayFolder;
use acdream_engine::wire::Blob;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use std::fs;

/// For each file. `ACDREAM_DAMAGED_IMPORTS` asks for a longer search.
const USUAL_TRIES: usize = 10;
const FILES: [&str; 6] =
    ["02000001.json", "33000001.json", "06000001.json", "02000001.bin", "06000001.png", "0A000001.wav"];
const AWKWARD_VALUES: [&str; 8] = ["0", "-1", "255", "65536", "4294967295", "1e39", "null", "[]"];
const AWKWARD_WORDS: [u32; 5] = [0, 1, 0xFFFF, 0x8000_0000, u32::MAX];

fn dats_with_an_image_and_a_sound() -> tempfile::TempDir {
    made_up(|dat| {
        put(dat, 0x0600_0001, |id| RenderSurface {
            id,
            width: 2,
            height: 2,
            format: PixelFormat::A8R8G8B8,
            source_data: Blob((0..16).collect()),
            ..RenderSurface::default()
        });
        let mono_pcm = vec![1, 0, 1, 0, 0x22, 0x56, 0, 0, 0x44, 0xAC, 0, 0, 2, 0, 16, 0, 0, 0];
        put(dat, 0x0A00_0001, |id| Wave { id, header: Blob(mono_pcm), data: Blob(vec![7, 8]) });
    })
}

fn damage(file: &mut Vec<u8>, is_json: bool, random: &mut Xoshiro256PlusPlus) {
    let start = random.random_range(0..file.len());
    let next_digit = (start..file.len()).find(|place| file[*place].is_ascii_digit());
    match (random.random_range(0..4), next_digit) {
        (0, _) => file.truncate(start),
        (1, _) => file[start] = random.random(),
        (_, Some(digit)) if is_json => {
            file.splice(digit..=digit, AWKWARD_VALUES.choose(random).unwrap().bytes());
        }
        _ => {
            let word = AWKWARD_WORDS.choose(random).unwrap().to_le_bytes();
            for (byte, new) in file[start - start % 4..].iter_mut().zip(word) {
                *byte = new;
            }
        }
    }
}

#[test]
fn a_damaged_file_is_imported_whole_or_refused_by_name() {
    let tries = std::env::var("ACDREAM_DAMAGED_IMPORTS").map_or(USUAL_TRIES, |tries| tries.parse().unwrap());
    let dats = dats_with_an_image_and_a_sound();
    let bench = Workbench::over(dats.path());
    let overlay = || OverlayFolder::new(bench.path("mod")).load().unwrap();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut refused = 0;
    for name in FILES {
        let (id, extension) = name.split_once('.').unwrap();
        bench.run(&format!("export {id} -o {name}"), 0);
        bench.run(&format!("import {name} -o mod"), 0);
        let sound = fs::read(bench.path(name)).unwrap();
        for _ in 0..tries {
            let mut damaged = sound.clone();
            damage(&mut damaged, extension == "json", &mut random);
            fs::write(bench.path(name), &damaged).unwrap();
            let before = overlay();
            let mut command = datview(dats.path(), &format!("import {name} -o mod"));
            let output = command.current_dir(bench.path("")).output().unwrap();
            let said = String::from_utf8_lossy(&output.stderr);
            let after = overlay();
            if !output.status.success() {
                assert_eq!(output.status.code(), Some(1), "{said}\n{}", damaged.escape_ascii());
                assert!(said.contains(name) && after == before, "{said}\n{}", damaged.escape_ascii());
                refused += 1;
            }
        }
    }
    assert!(0 < refused && refused < tries * FILES.len(), "{refused} were refused");
}
