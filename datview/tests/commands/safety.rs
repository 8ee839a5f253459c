//! Nothing is lost, no success is false, and no ordinary input is misread.

use super::*;
use acdream_engine::wire::Wire;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

const SWEEP: &str = r#"{"id":"a","in":{"cell":"0xa9b40019","pos":[84,7,94.1],"target":[84,7,93.9]}}"#;

fn spawn(dats: &Path, line: &str, stdout: impl Into<Stdio>) -> Child {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_datview"));
    command.args(line.split(' ')).arg("--dats").arg(dats);
    command.stdin(Stdio::piped()).stdout(stdout).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn an_output_replaces_its_own_kind_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let in_folder = |line: &str, code| run(datview(town(), line).current_dir(folder.path()), code).1;
    let mut dat = std::fs::read(town().join("client_local_English.dat")).unwrap();
    dat[0x17C] ^= 1;
    for (line, name) in [
        ("export 04000001 -o", "a.png"),
        ("export 02000016 -o", "a.glb"),
        ("export 02000016 -o", "a.json"),
        ("export A9B4FFFF -o", "a.bin"),
        ("export A9B4FFFE -o", "a.bin"),
        ("render 02000016 --size 8x8 -o", "a.png"),
    ] {
        let line = format!("{line} {name}");
        let path = folder.path().join(name);
        in_folder(&line, 0);
        in_folder(&line, 0);
        for (earlier, cause) in [(&b"my notes"[..], "it is text"), (&dat[..], "one of the game's dats")] {
            std::fs::write(&path, earlier).unwrap();
            assert!(in_folder(&line, 1).contains(cause), "{line}");
            assert!(std::fs::read(&path).unwrap() == earlier);
        }
        std::fs::remove_file(path).unwrap();
    }
    std::fs::write(folder.path().join("input"), "{}").unwrap();
    for line in ["walk input --plot input", "walk - --world input --plot input"] {
        assert!(in_folder(line, 1).contains("this command reads it"));
    }
}

#[test]
fn a_range_may_be_of_landblocks_of_prefixes_or_of_whole_ids() {
    let list = |range: &str| text(town(), &format!("list {range}"));
    assert!(list("A9B4").contains("0xA9B40100") && list("A9B5").contains("0xA9B5FFFF"));
    assert_eq!(list("A9B4-A9B5"), list("A9B4") + &list("A9B5"));
    assert_eq!(list("0x02..0x03"), list("02") + &list("03"));
    assert_eq!(list("2000001-2000010").lines().count(), 2);
    assert_eq!(list("1-FFFFFFFF"), text(town(), "list"));
    assert!(run(&mut datview(town(), "list 7777"), 0).1.contains("no such record from 0x77770000 to 0x7777FFFF"));
}

#[test]
fn an_expression_that_runs_away_or_means_nothing_is_refused() {
    let dats = made_up(|_| {});
    for (expression, cause) in [
        ("def f: 1+f; f", "recurses too deeply"),
        ("[range(1e10) | \"x\" * 10000]", "too much memory"),
        ("\"x\" * 10000000000", "too much memory"),
        ("last(range(1e10))", "too many steps"),
        ("repeat(false)", "too many steps"),
        ("reduce range(1e10) as $x (0; [.])", "and was stopped"),
        (".id.name", "failed on every record"),
    ] {
        let said = run(datview(dats.path(), "dump 31").args(["--where", expression]), 1).1;
        assert!(said.contains(cause), "{expression}: {said}");
    }
}

#[test]
fn json_has_no_raw_control_character() {
    let value = "a\u{7F}b";
    let dats = made_up(|dat| {
        put(dat, 0x3100_0001, |id| LanguageString { id, value: value.into() });
        put(dat, 0x3100_0002, |id| LanguageString { id, value: "a\u{9D}b".into() });
    });
    for line in ["dump", "find b --json"] {
        let printed = text(dats.path(), line);
        assert!(printed.contains(r"a\u007fb") && printed.contains(r"a\u009db"), "{printed}");
    }
    assert_eq!(json(dats.path(), "show 31000001")["value"]["value"], value);
    let answer = run(datview(town(), "sweep -").write_stdin(SWEEP.replace("\"a\"", "\"\u{9B}\"")), 0).0;
    assert!(answer.starts_with(r#"{"id":"\u009b""#), "{answer}");
}

#[test]
fn a_sweep_is_answered_while_its_pipe_is_still_open() {
    let mut child = spawn(town(), "sweep -", Stdio::piped());
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..2 {
        writeln!(child.stdin.as_mut().unwrap(), "{SWEEP}").unwrap();
        assert!(answers.next().unwrap().unwrap().starts_with(r#"{"id":"a","out""#));
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn cases_that_are_not_text_are_refused_by_their_line() {
    let ansi = [SWEEP.as_bytes(), b"\r{\"id\":\"caf\xE9\"}"].concat();
    let (answers, said) = run(datview(town(), "sweep -").write_stdin(ansi), 1);
    assert!(answers.lines().count() == 1 && said.contains("line 2 is not in UTF-8"), "{said}");
}

#[test]
fn a_count_may_have_a_point_and_an_empty_file_is_no_success() {
    let sweep = |count: &str, code| {
        let case = SWEEP.replace("\"cell", &format!("\"stationary_fall\":{count},\"cell"));
        run(datview(town(), "sweep -").write_stdin(case), code)
    };
    assert_eq!(sweep("1.0", 0), sweep("1", 0));
    assert!(sweep("1.5", 1).1.contains("1.5 is not a whole number"));
    let empty = tempfile::NamedTempFile::new().unwrap();
    assert!(run(datview(town(), "sweep").arg(empty.path()), 1).1.contains("has no cases"));
}

#[cfg(unix)]
#[test]
fn a_dat_that_is_cut_short_while_it_is_open_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let written = SandboxFiles::usual().write_to(folder.path()).unwrap();
    let mut child = spawn(folder.path(), "sweep -", Stdio::piped());
    writeln!(child.stdin.as_mut().unwrap(), "{SWEEP}").unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    std::fs::File::create(&written[1]).unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "{}", SWEEP.replace("a9b4", "a2b0")).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("client_cell_1.dat was cut short"));
}

#[test]
fn dats_of_an_earlier_era_are_named_as_such() {
    let mut old = vec![0; 0x1000];
    old[0x12C..][..2].copy_from_slice(b"BT");
    for name in ["Portal.dat", "client_portal.dat"] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(name), &old).unwrap();
        assert!(run(&mut datview(folder.path(), "info"), 1).1.contains("before Throne of Destiny (June 2005)"));
    }
    let table = SpellTable::default().to_bytes().unwrap();
    for (cut, is_old) in [(4, true), (6, false)] {
        let dats = made_up(|dat| dat.add_payload(SpellTable::ID.untyped(), &table[..table.len() - cut]));
        assert_eq!(run(&mut datview(dats.path(), "show 0E00000E"), 1).1.contains("those of 2005"), is_old);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn damage_and_lost_output_fail_the_program_whoever_reads_it() {
    let damaged = made_up(|dat| {
        for index in 1..3000 {
            dat.add_payload(DataId(0x0400_0000 + index), &[1]);
        }
    });
    let exit_code = |child: Child| child.wait_with_output().unwrap().status.code();
    for line in ["verify", "dump"] {
        let (reader, closed_pipe) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(exit_code(spawn(damaged.path(), line, closed_pipe)), Some(1), "{line}");
    }
    for line in ["info", "list", "dump", "verify", "show 02000001 --json"] {
        let full_disk = std::fs::File::options().write(true).open("/dev/full").unwrap();
        assert_eq!(exit_code(spawn(town(), line, full_disk)), Some(1), "{line}");
    }
}

#[test]
fn json_and_raw_bytes_replace_only_an_earlier_export() {
    let folder = tempfile::tempdir().unwrap();
    let export = |id: &str, name: &str, code| {
        run(datview(town(), &format!("export {id} -o {name}")).current_dir(folder.path()), code).1
    };
    for (name, theirs) in [
        ("package.json", &b"{\n  \"name\": \"mine\"\n}\n"[..]),
        ("ids.json", b"{\n  \"id\": \"0x02000001\",\n  \"note\": 1\n}\n"),
        ("firmware.bin", b"\x7FELF\x02\x01\0\0"),
        ("edited.bin", b"\x01\0\0\x02\0\0"),
    ] {
        let path = folder.path().join(name);
        export("02000016", name, 0);
        export("02000001", name, 0);
        std::fs::write(&path, theirs).unwrap();
        assert!(export("02000001", name, 1).contains("will not be replaced"), "{name}");
        assert_eq!(std::fs::read(&path).unwrap(), theirs);
    }
}
