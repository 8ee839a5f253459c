//! The `acdream` program, run as a user runs it but with no display.

use acdream_engine::land::Assets;
use acdream_engine::physics::CollisionBlocks;
use acdream_engine::sandbox::{self, Listener, SandboxFiles, Server};
use acdream_tests::contract::Program;
use assert_cmd::Command;
use std::{collections::HashSet, path::Path};

/// Makes a command that has no display, and none of the user's own settings.
fn bare(folder: &Path) -> Command {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("acdream");
    let is_unwanted =
        |name: &str| name.starts_with("ACDREAM_") && name != "ACDREAM_CACHE_DIR" || name.ends_with("DISPLAY");
    for (name, _) in std::env::vars().filter(|(name, _)| is_unwanted(name)) {
        command.env_remove(name);
    }
    command
        .current_dir(folder)
        .env("HOME", folder)
        .env("XDG_CONFIG_HOME", folder)
        .timeout(std::time::Duration::from_secs(300));
    command
}

fn acdream(folder: &Path) -> Command {
    let mut command = bare(folder);
    command.args(["--screenshot", "out.png", "--size", "320x180"]);
    command
}

fn last_line(command: &mut Command) -> String {
    let output = command.assert().code(1).get_output().stderr.clone();
    String::from_utf8(output).unwrap().lines().last().unwrap().into()
}

/// Checks that there is sky at the top and grass at the bottom, and gives the number of colours.
fn look_at_landscape(folder: &Path) -> usize {
    let picture = image::open(folder.join("out.png")).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), (320, 180));
    let [red, green, blue] = picture.get_pixel(250, 0).0;
    let [dust, grass, water] = picture.get_pixel(20, 178).0;
    assert!(blue > green && green > red && grass > dust && grass > water);
    assert_ne!(picture.get_pixel(160, 102), picture.get_pixel(130, 102), "the player's back is in the middle");
    picture.pixels().collect::<HashSet<_>>().len()
}

#[test]
fn a_screenshot_is_taken_at_the_end_of_a_script_and_not_if_that_fails() {
    let folder = tempfile::tempdir().unwrap();
    let run = |source: &str| {
        std::fs::write(folder.path().join("shot.lua"), source).unwrap();
        let mut command = acdream(folder.path());
        command.args(["--sandbox", "--radius", "1,1", "--script", "shot.lua"]);
        command
    };
    assert!(last_line(&mut run("check('sums', 1 + 1 == 3)")).contains("1 of 1 checks failed"));
    assert!(!folder.path().join("out.png").exists());
    let output =
        run("bot:probe('resolve,only-player,pes') bot:move(0.2)").assert().success().get_output().stdout.clone();
    let printed = String::from_utf8(output).unwrap();
    assert!(printed.contains("[resolve] ent=0x50000001") && printed.matches("[pes] begin:").count() == 1, "{printed}");
    assert!(folder.path().join("out.png").exists());
}

#[test]
fn a_screenshot_shows_the_textured_sandbox_from_dats_in_any_letter_case() {
    let folder = tempfile::tempdir().unwrap();
    for path in SandboxFiles::usual().write_to(&folder.path().join("my däts")).unwrap() {
        std::fs::rename(&path, path.with_file_name(path.file_name().unwrap().to_ascii_uppercase())).unwrap();
    }
    acdream(folder.path())
        .env("ACDREAM_DAT_DIR", "my däts")
        .args(["--sandbox", "--at", "42.1N, 33.6E"])
        .assert()
        .success();
    assert!(look_at_landscape(folder.path()) > 3000);
}

#[test]
#[cfg(target_os = "linux")]
fn opengl_es_draws_the_picture_that_vulkan_does() {
    let folder = tempfile::tempdir().unwrap();
    let [vulkan, gl] = ["vulkan", "gl"].map(|backend| {
        let mut command = acdream(folder.path());
        command
            .env("WGPU_BACKEND", backend)
            .args(["--sandbox", "--radius", "1,2", "--time", "12:00"])
            .assert()
            .success();
        image::open(folder.path().join("out.png")).unwrap().into_rgb8()
    });
    // Fires and idle poses are not at the same moment in two runs.
    let differing = vulkan.iter().zip(gl.iter()).filter(|(one, other)| one.abs_diff(**other) > 24).count();
    assert!(differing * 50 < vulkan.len(), "{differing} of {} differ", vulkan.len());
}

#[test]
fn the_benchmarks_world_has_retails_size_and_its_town_takes_few_draw_calls() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "--bench --json --frames 2 --portals 2 --size 64x36".split(' ');
    let output = bare(folder.path()).args(arguments).assert().success().get_output().stdout.clone();
    let report: serde_json::Value = serde_json::from_slice(&output).unwrap();
    let number = |key: &str| report[key].as_f64().unwrap();
    for (key, least) in
        [("models", 5000), ("textures", 3000), ("statics", 2100), ("creatures", 200), ("dungeon_rooms", 2)]
    {
        assert!(number(key) >= least.into(), "{report}");
    }
    assert!(
        number("draw_calls") <= 150.0 && number("frames_drawn") == 2.0 && number("portal_cpu_ms") > 0.0,
        "{report}"
    );
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn a_screenshot_shows_dats_that_another_program_wrote_and_names_what_they_lack_once() {
    let folder = tempfile::tempdir().unwrap();
    let dats = Path::new(&std::env::var_os("ACDREAM_CONFORMANCE_DIR").unwrap()).join("physics");
    let run = acdream(folder.path()).arg("--dats").arg(dats).assert().success();
    assert_eq!(String::from_utf8_lossy(&run.get_output().stderr).matches("no record 0x09000001").count(), 1);
    assert!(look_at_landscape(folder.path()) > 100);
}

#[test]
fn the_environment_names_a_server_and_a_wrong_password_is_explained_but_not_shown() {
    let folder = tempfile::tempdir().unwrap();
    let blocks = CollisionBlocks::new(Assets::new(sandbox::dats_or(None).unwrap()).unwrap());
    let server = Listener::bind(0).unwrap().host(Server::new(&blocks, None, 0).unwrap(), None).unwrap();
    let live = |password| {
        let mut command = acdream(folder.path());
        command.envs([("ACDREAM_LIVE", "1"), ("ACDREAM_TEST_USER", "ash"), ("ACDREAM_TEST_PASS", password)]);
        command.env("ACDREAM_TEST_HOST", "127.0.0.1").env("ACDREAM_TEST_PORT", server.address().port().to_string());
        command
    };
    let run = live("right-one").assert().success();
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("characters: Ash"));
    let refusal = last_line(&mut live("wrong-one"));
    assert_eq!(
        refusal,
        "acdream: the server turned us away because the password entered for this account was not correct"
    );
    let unknown = last_line(live("right-one").args(["--character", "Elm"]));
    assert_eq!(unknown, "acdream: this account has no character called Elm; it has Ash");
}

#[test]
fn missing_and_damaged_dats_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let complaint = || last_line(acdream(folder.path()).args(["--dats", "."]));
    assert_eq!(complaint(), "acdream: there is no client_portal.dat in .");
    let written = SandboxFiles::usual().write_to(folder.path()).unwrap();
    std::fs::remove_file(&written[1]).unwrap();
    assert_eq!(complaint(), "acdream: there is no client_cell_1.dat in .");
    std::fs::File::options().write(true).open(&written[0]).unwrap().set_len(5000).unwrap();
    assert!(complaint().contains("client_portal.dat is damaged: it was cut short, to 5000 of"));
    assert!(!folder.path().join("out.png").exists());
}

#[test]
fn no_graphics_adapter_is_explained() {
    let folder = tempfile::tempdir().unwrap();
    // No native build has this back end.
    assert!(
        last_line(acdream(folder.path()).env("WGPU_BACKEND", "webgpu"))
            .starts_with("acdream: no graphics adapter was found")
    );
}

#[test]
fn the_doctor_passes_what_works_names_what_does_not_and_tells_no_secret() {
    let folder = tempfile::tempdir().unwrap();
    let written = SandboxFiles::usual().write_to(folder.path()).unwrap();
    let blocks = CollisionBlocks::new(Assets::new(sandbox::dats_or(None).unwrap()).unwrap());
    let server = Listener::bind(0).unwrap().host(Server::new(&blocks, None, 0).unwrap(), None).unwrap();
    let report = |password: &str, code: i32| {
        let mut doctor = bare(folder.path());
        doctor.args(["doctor", "--account", "hazel", "--server", &server.address().to_string()]);
        let run = doctor.env("ACDREAM_TEST_PASS", password).assert().code(code);
        let text = String::from_utf8(run.get_output().stdout.clone()).unwrap();
        assert!(
            [password, "azel", folder.path().to_str().unwrap()].iter().all(|secret| !text.contains(secret)),
            "{text}"
        );
        text
    };
    let healthy = report("right-one", 0);
    for line in [
        "note  dats      portal 1 (retail ended on 2072)",
        "ok    records",
        "ok    land      16 landblocks built, 16 drawn",
        "note  doorways  22 of 22 clear in Holtburg, none found in Yaraq, none found in Arwic",
        "ok    tour      Holtburg: ",
        "note  tour      these dats do not have Shoushi, Yaraq",
        "published figures hold in the portal dat, which is of another iteration or has been patched",
        "\n                parts of a human: 13 (retail: 34)",
        "ok    server",
        "ok    login",
    ] {
        assert!(healthy.contains(line), "{healthy}");
    }

    let mut bytes = std::fs::read(&written[0]).unwrap();
    let name = b"\x06\0Meadow";
    let at = bytes.windows(name.len()).position(|window| window == name).unwrap();
    bytes[at + 1] = 0x7F;
    std::fs::write(&written[0], bytes).unwrap();
    std::fs::create_dir_all(folder.path().join("acdream")).unwrap();
    std::fs::write(folder.path().join("acdream/settings.toml"), "\nnonsense").unwrap();
    let ailing = report("wrong-one", 1);
    for line in ["FAIL  records", "Region 0x13000000", "FAIL  login     the server turned us away because the password"]
    {
        assert!(ailing.contains(line), "{ailing}");
    }
    assert!(
        !cfg!(target_os = "linux") || ailing.contains("FAIL  settings  ~/acdream/settings.toml: line 2"),
        "{ailing}"
    );
}

#[test]
fn no_flag_replaces_a_dat_an_input_or_a_file_of_another_kind() {
    let folder = tempfile::tempdir().unwrap();
    let dat = SandboxFiles::usual().write_to(&folder.path().join("d")).unwrap().remove(1);
    let before = std::fs::read(&dat).unwrap();
    std::fs::write(folder.path().join("notes"), "kept").unwrap();
    for (line, cause) in [
        ("--sandbox --dats d --screenshot d/client_cell_1.dat", "it is a dat"),
        ("--sandbox --dats d --record d/client_cell_1.dat", "it is a dat"),
        ("--bench --screenshot d/client_cell_1.dat", "it is a dat"),
        ("--screenshot d/client_highres.dat", "take it for a dat"),
        ("--screenshot notes", "it is text"),
        ("--replay notes --screenshot notes", "this command reads it"),
        ("--script notes --record notes", "this command reads it"),
        ("--screenshot new --record ./new", "the same file"),
        ("--server 127.0.0.1 --account ash --screenshot nowhere/out.png", "folder does not exist"),
    ] {
        // With no graphics, only a refusal that comes before any work can give the cause.
        let said = last_line(bare(folder.path()).args(line.split(' ')).env("WGPU_BACKEND", "webgpu"));
        assert!(said.contains(cause), "{line}: {said}");
    }
    assert!(std::fs::read(dat).unwrap() == before);
    assert_eq!(std::fs::read(folder.path().join("notes")).unwrap(), b"kept");
}

#[cfg(target_os = "linux")]
fn report_on_settings(folder: &Path, settings: &str) -> String {
    std::fs::create_dir_all(folder.join("acdream")).unwrap();
    std::fs::write(folder.join("acdream/settings.toml"), settings).unwrap();
    let output = bare(folder).arg("doctor").env("WGPU_BACKEND", "webgpu").output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[cfg(target_os = "linux")]
#[test]
fn the_doctor_quotes_nothing_from_settings_with_a_mistake() {
    let folder = tempfile::tempdir().unwrap();
    for mistake in [
        "[servers.a]\naccounts = ['hunter2']",
        "[servers.a]\naccounts = [{ hunter2 = true }]",
        "[servers.a]\naccounts = [{ name = hunter2 }]",
        "\nlast_server = 'ash:hunter2'",
        "[keys]\njump = ['hunter2']",
    ] {
        let report = report_on_settings(folder.path(), &format!("{mistake}\n"));
        assert!(report.contains("settings.toml: line 2 has a mistake") && !report.contains("hunter2"), "{report}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_settings_may_name_the_dats_from_the_home_folder() {
    let folder = tempfile::tempdir().unwrap();
    SandboxFiles::usual().write_to(&folder.path().join("ac")).unwrap();
    let report = report_on_settings(folder.path(), "dats = \"~/ac\"\r\n");
    assert!(report.contains("note  dats      portal 1"), "{report}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_check_or_lost_output_fails_the_program_whoever_reads_it() {
    let folder = tempfile::tempdir().unwrap();
    let complaint = |line: &str, stdout: std::process::Stdio| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_acdream"));
        command.args(line.split(' ')).current_dir(folder.path()).env("XDG_CONFIG_HOME", folder.path());
        let output = command.env_remove("ACDREAM_LIVE").env_remove("ACDREAM_DAT_DIR").stdout(stdout).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{line}");
        String::from_utf8(output.stderr).unwrap()
    };
    let (reader, closed_pipe) = std::io::pipe().unwrap();
    drop(reader);
    assert!(complaint("doctor --dats absent", closed_pipe.into()).contains("1 check failed"));
    for line in ["doctor", "--probe building --screenshot out.png --size 16x16 --radius 1,1"] {
        let full_disk = std::fs::File::options().write(true).open("/dev/full").unwrap();
        assert!(complaint(line, full_disk.into()).contains("cannot write to standard output"), "{line}");
    }
}

#[test]
fn completions_and_the_man_page_know_the_options() {
    let folder = tempfile::tempdir().unwrap();
    for (kind, words) in [("bash", "--screenshot"), ("fish", "-l account"), ("man", ".SH \"ACDREAM DOCTOR\"")] {
        let run = bare(folder.path()).args(["--generate", kind]).assert().success();
        assert!(String::from_utf8_lossy(&run.get_output().stdout).contains(words), "{kind}");
    }
}

#[test]
fn the_flags_variables_exit_codes_and_json_of_earlier_releases_are_kept() {
    let blocks = CollisionBlocks::new(Assets::new(sandbox::dats_or(None).unwrap()).unwrap());
    let server = Listener::bind(0).unwrap().host(Server::new(&blocks, None, 0).unwrap(), None).unwrap();
    let port = server.address().port().to_string();
    Program::new(env!("CARGO_BIN_EXE_acdream")).with("PORT", &port).assert_keeps("acdream.txt");
}

/// The doctor fails a file that has any name which the client does not know.
#[cfg(target_os = "linux")]
#[test]
fn the_settings_of_earlier_releases_are_kept() {
    let client = Program::new(env!("CARGO_BIN_EXE_acdream"));
    let settings = std::fs::read_to_string(client.folder().join("settings.toml")).unwrap();
    std::fs::create_dir(client.folder().join("acdream")).unwrap();
    let report_on = |settings: String| {
        std::fs::write(client.folder().join("acdream/settings.toml"), settings).unwrap();
        String::from_utf8(client.run("WGPU_BACKEND=webgpu doctor").stdout).unwrap()
    };
    for quality in ["auto", "low", "medium", "high", "ultra"] {
        let report = report_on(settings.replace("ultra", quality));
        assert!(report.contains("ok    settings  1 saved server"), "{report}");
    }
    assert!(report_on(settings.replace("autorun", "unheard_of")).contains("FAIL  settings"));
}
