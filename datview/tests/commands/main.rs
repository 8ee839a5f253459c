//! Each command as a user runs it.

mod changing;
mod contract;
mod damaged_imports;
mod exporting;
mod physics;
mod reading;
mod safety;
mod sandbox;
mod seeing;
#[cfg(target_os = "linux")]
mod terminal;
mod understanding;

use acdream_engine::dat::records::*;
use acdream_engine::dat::{ArchiveWriter, DatKind, DataId, Id, Record};
use acdream_engine::sandbox::SandboxFiles;
use acdream_engine::space::Frame;
use assert_cmd::Command;
use glam::Vec3;
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// The sandbox's dats on disk, written once for all tests.
fn town() -> &'static Path {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("town");
        SandboxFiles::usual().write_to(&folder).unwrap();
        folder
    });
    &FOLDER
}

fn corpus(folder: &str) -> PathBuf {
    Path::new(&std::env::var_os("ACDREAM_CONFORMANCE_DIR").expect("ACDREAM_CONFORMANCE_DIR")).join(folder)
}

fn datview(dats: &Path, line: &str) -> Command {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("datview");
    command
        .args(line.split(' '))
        .arg("--dats")
        .arg(dats)
        .env_remove("CLICOLOR_FORCE")
        .timeout(std::time::Duration::from_secs(300));
    command
}

/// Standard output and standard error, of a command that must exit with `code`.
fn run(command: &mut Command, code: i32) -> (String, String) {
    let output = command.assert().code(code).get_output().clone();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn text(dats: &Path, line: &str) -> String {
    run(&mut datview(dats, line), 0).0
}

fn json(dats: &Path, line: &str) -> Value {
    serde_json::from_str(&text(dats, &format!("{line} --json"))).unwrap()
}

/// A portal dat with a model of two parts, a script for it and a string, and then whatever `change` does.
fn made_up(change: impl FnOnce(&mut ArchiveWriter)) -> tempfile::TempDir {
    let mut dat = ArchiveWriter::new(DatKind::Portal);
    let posed = |z| Keyframe { frames: vec![Frame::IDENTITY, Frame::at(Vec3::Z * z)], hooks: vec![] };
    let placement_frames = [(Placement::Default, posed(5.0)), (Placement::Resting, posed(1.0))].into_iter().collect();
    let parts = vec![Id::new(0x0100_0001); 2];
    let default_scale = Some(vec![Vec3::splat(3.0); 2]);
    let default_script = Id::new(0x3300_0001);
    put(&mut dat, 0x0200_0001, |id| Setup {
        id,
        parts,
        placement_frames,
        default_scale,
        default_script,
        ..Setup::default()
    });
    let emit = |(start_time, part_index)| {
        let hook = EmitterHook {
            emitter_info_id: Id::new(0x3200_0001),
            part_index,
            offset: Frame::at(Vec3::X),
            emitter_id: 0,
        };
        TimedHook {
            start_time,
            hook: Hook { direction: HookDirection::Both, action: HookAction::CreateParticle(hook) },
        }
    };
    put(&mut dat, 0x3300_0001, |id| PhysicsScript { id, script_data: [(2.0, 99), (0.5, 1)].map(emit).into() });
    put(&mut dat, 0x3200_0001, |id| ParticleEmitter { id, ..ParticleEmitter::default() });
    put(&mut dat, 0x3100_0001, |id| LanguageString { id, value: "Café \x1b[2J au lait".into() });
    change(&mut dat);
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("client_portal.dat"), dat.finish().unwrap()).unwrap();
    folder
}

fn put<T: Record>(dat: &mut ArchiveWriter, id: u32, make: impl FnOnce(DataId) -> T) {
    dat.add(DataId(id), &make(DataId(id))).unwrap();
}
