//! `botctl plugin`, and `--plugin`.

use super::botctl;
use std::path::Path;

/// Gives the exit code, and all that was printed.
fn run_in(folder: &Path, arguments: &[&str]) -> (Option<i32>, String) {
    let output = botctl(arguments).current_dir(folder).env("ACDREAM_DATA_DIR", folder.join("data")).output().unwrap();
    (output.status.code(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into())
}

#[track_caller]
fn expect(folder: &Path, arguments: &[&str], code: i32, words: &str) {
    let (found, printed) = run_in(folder, arguments);
    assert!(found == Some(code) && printed.contains(words), "{found:?}: {printed}");
}

#[test]
fn the_shipped_plugins_pass_their_own_tests() {
    let folder = tempfile::tempdir().unwrap();
    for plugin in ["tracker", "items", "goto", "sets"] {
        expect(folder.path(), &["plugin", "test", plugin], 0, "pass  ");
    }
}

#[test]
fn a_new_plugin_is_the_manuals_and_passes_its_test_until_it_is_broken() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    expect(folder, &["plugin", "new", "kills"], 0, "Wrote kills");
    expect(folder, &["plugin", "new", "kills"], 2, "exists already");
    let read = |name| std::fs::read_to_string(folder.join("kills").join(name)).unwrap().replace("\r\n", "\n");
    let manual = include_str!("../../../docs/plugins.md").replace("\r\n", "\n");
    assert!(manual.contains(&read("main.lua")) && manual.contains(&read("test.lua")));
    let (manifest, _) = manual.split_once("```toml\n").unwrap().1.split_once("```").unwrap();
    assert!(manifest.lines().count() + read("main.lua").lines().count() <= 20);
    expect(folder, &["plugin", "test", "kills"], 0, "pass  a kill is counted");
    std::fs::write(folder.join("kills/plugin.toml"), manifest).unwrap();
    expect(folder, &["plugin", "test", "kills", "--json"], 0, r#"{"passed":true"#);
    expect(folder, &["plugin", "test", "kills", "no such words"], 1, "no such test");

    std::fs::write(folder.join("kills/main.lua"), read("main.lua").replace("kills + 1", "kills + 2")).unwrap();
    expect(folder, &["plugin", "test", "kills"], 1, "test.lua:4: assertion failed");
    std::fs::write(folder.join("kills/main.lua"), read("main.lua").replace("kills + 2", "kill + 1")).unwrap();
    expect(folder, &["plugin", "test", "kills"], 1, "main.lua:3: attempt to perform arithmetic");
    std::fs::write(folder.join("kills/plugin.toml"), "format = 1\nname = kills").unwrap();
    expect(folder, &["plugin", "test", "kills"], 2, "plugin.toml:2:");
}

#[test]
fn a_plugin_runs_beside_a_script_and_in_a_swarm_and_acts_only_if_it_is_allowed() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let script = "bot:command('/goto Smith') bot:sleep(3) bot:command('/walk') bot:sleep(8)";
    std::fs::write(folder.join("errand.lua"), script).unwrap();
    let (code, printed) = run_in(folder, &["run", "errand.lua", "--fast", "--plugin", "goto"]);
    assert!(code == Some(0) && printed.contains("--allow-plugin act") && !printed.contains("You are at"), "{printed}");
    let swarm = ["swarm", "-n", "2", "errand.lua", "--fast", "--plugin", "goto", "--allow-plugin", "act"];
    let (code, printed) = run_in(folder, &swarm);
    assert!(code == Some(0) && printed.matches("[Go to] You are at Smith.").count() == 2, "{printed}");
    expect(folder, &["run", "errand.lua", "--fast", "--plugin", "nothing"], 2, "not a plugin's folder");
}
