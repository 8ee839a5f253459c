//! What `check --require` and `diff --exit-code` let through.

use super::{BLOCKED, failure, run, text};

const NPC_ONLY: &str = "\
[child-cell] parent=0x7A9B4001 child=0x80000002 old=0x0 new=0x1 cause=attach
equipment: attached child=0x80000002 parent=0x7A9B4001 location=RightHand placement=RightHandCombat
[child-cell] parent=0x7A9B4001 child=0x80000002 old=0x1 new=0x2 cause=propagate
[child-cell] parent=0x7A9B4001 child=0x80000002 old=0x2 new=0x3 cause=propagate
chat: cause=propagate parent=0x50000001
";

#[test]
fn a_requirement_may_be_a_filter_with_a_least_count() {
    let check = |requirement| ["check", "-", "--require", requirement];
    assert_eq!(text(&check("attach,2:propagate"), NPC_ONLY), "passed: no findings, 1 attach, 2 propagate\n");
    assert!(text(&check("3:cause=attach,propagate parent=0x7A9B4001"), NPC_ONLY).starts_with("passed"));
    for (requirement, missing) in [
        ("cause=propagate parent=0x50000001", "cause=propagate parent=0x50000001"),
        ("3:propagate", "propagate (2 of 3)"),
        ("2: cause=attach", "cause=attach (1 of 2)"),
    ] {
        assert!(failure(&check(requirement), NPC_ONLY).starts_with(&format!("missing evidence: {missing}\n")));
    }
    for mistake in ["0:attach", "3:", "attach,", "bspR<"] {
        assert_eq!(run(&check(mistake), NPC_ONLY).status.code(), Some(2), "{mistake}");
    }
}

#[test]
fn a_probe_that_is_not_asked_for_may_be_off() {
    let log = "equipment: attached child=0x7 parent=0x50000001 location=Shield placement=Shield\n[pes] begin: t=0.00\n";
    assert!(text(&["check", "-", "--require", "pes"], log).starts_with("passed"));
    assert!(failure(&["check", "-", "--require", "pes,equipment"], log).contains("the child probe is off"));
    assert!(failure(&["check", "-"], log).contains("the child probe is off"));
}

#[test]
fn diff_can_fail_on_what_is_new_remains_or_is_unproven() {
    let failing = "[child-cell] parent=0x1 child=0x2 old=0x0 new=0x0 cause=attach\n";
    let before = tempfile::NamedTempFile::new().unwrap();
    for (earlier, later, code) in [
        (failing, NPC_ONLY, 0),
        (NPC_ONLY, NPC_ONLY, 0),
        (NPC_ONLY, failing, 1),
        (failing, failing, 1),
        (failing, "", 1),
    ] {
        std::fs::write(&before, earlier).unwrap();
        let diff = ["diff", before.path().to_str().unwrap(), "-", "--exit-code"];
        assert_eq!(run(&diff, later).status.code(), Some(code), "{earlier} and {later}");
        assert!(run(&diff[..3], later).status.success());
    }
}

#[test]
fn locate_gives_the_place_and_the_heading_of_a_records_step() {
    let location = "0x11220001 [9.000000 23.000000 0.000000] 1.000000 0.000000 0.000000 ";
    assert!(text(&["locate", "-", "9"], BLOCKED).starts_with(location));
    assert!(text(&["locate", "-", "11"], BLOCKED).starts_with("0x11220002 [11.000000 26.000000 0.000000] 1.000000 "));
    assert!(failure(&["locate", "-", "999"], BLOCKED).contains("no [resolve] on line 999"));
}
