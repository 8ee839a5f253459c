//! Filters, tried on one record.

use super::*;

const TEXT: &str = "[resolve-bldg] obj=0xA9B47902 cell=0x1 cell=0x2 hit=yes start=412,5\n  bspR=0.00 at=(1, 2) \"Déjà obj=0x7\" name=\"Mud Rat\"";

fn holds(filter: &str) -> bool {
    filter.parse::<Filter>().unwrap().matches(&Entry {
        line: 9,
        tag: b"resolve-bldg",
        text: TEXT.as_bytes(),
        is_cut: false,
    })
}

#[test]
fn terms_hold_as_the_help_says() {
    for filter in [
        "",
        "HIT=Yes obj=0xa9b47902",
        "bspR<0.05",
        "bspr=0",
        "cell=0x00000002",
        "0xA9B479",
        "[resolve-bldg]",
        "tag=pes,resolve-bldg",
        "line>=9",
        "start>412.4",
        "DÉJÀ",
        "name=\"mud rat\"",
        "at~2",
        "!hit=no",
        "hit!=no",
        "hit=no or line=9",
        "\"(1, 2)\"",
        "hit=yes and line<10",
        "(hit=no or line=9) ([resolve-bldg])",
        "!(hit=no or (line=8 rat))",
        "[pes, resolve-bldg]",
        "(1, 2)",
        r"/OBJ=0x\w+2 (cell=\S+ ){2}/ name~/^mud r.t$/ !/\D{99}/",
        "(/absent/ or /^  bspR/) at.y=2 at.x<2 !at.z=0",
        "0x1 or 0x3 or absent",
    ] {
        assert!(holds(filter), "{filter}");
    }
    for filter in [
        "hit=ye",
        "hit=yes bspR>0",
        "obj=0x7",
        "0xA9B4",
        "[resolve]",
        "tag!=resolve-bldg",
        "absent!=1",
        "spR=0",
        "!rat",
        "hit<3",
        "(hit=yes or line=9) line=8",
        "not found",
        "name~/^rat/",
        "/(?-i)mud/",
        "hit.x=yes",
        "/loc or /ls",
        "0x3 or 0x4",
    ] {
        assert!(!holds(filter), "{filter}");
    }
}

#[test]
fn a_named_field_of_a_message_matches_its_name_and_its_number() {
    let text = b"[Update] dir=s2c key=Level(25) slot=HeadWear|Shield(2097153) at=(1,2)\n  ints: Value(19)=7 999=1";
    let entry = Entry { line: 1, tag: b"Update", text, is_cut: false };
    let holds = |filter: &str| filter.parse::<Filter>().unwrap().matches(&entry);
    for filter in [
        "key=25 key=level key=0x19 key>24 key!=26 key!=Value key=Level(25)",
        "slot=HeadWear|Shield slot=0x200001 slot~HEAD_WEAR",
        "value=7 19=7 999=1 at=(1,2)",
    ] {
        assert!(holds(filter), "{filter}");
    }
    for filter in ["key=2", "key!=25", "key!=Level", "key=Lev", "slot=Shield", "19=8", "1=7"] {
        assert!(!holds(filter), "{filter}");
    }
}

#[test]
fn a_mistake_is_named() {
    for (filter, words) in [
        ("bspR<small", "needs a number"),
        ("bspR < 1", "no spaces"),
        ("hit = yes", "no spaces"),
        ("hit=", "a value"),
        ("\"open", "not closed"),
        ("a or", "both sides"),
        ("! a", "directly before"),
        ("not hit=yes", "directly before"),
        ("(a or b", "not closed"),
        ("[resolve", "not closed"),
        ("a)", "closes nothing"),
        ("(a)or(b)", "closes nothing"),
        ("()", "need terms"),
        ("[resolve]hit=yes", "needs a space"),
        ("[hit=yes]", "is no tag"),
        ("hit=yes&&ok=true", "join terms"),
        ("a | b", "join terms"),
        ("/(a/", "no regular expression: unclosed group"),
        ("name=/a/", "write `~`"),
        ("bspR=>1", "no such sign"),
        ("note!~part", "opposite of `~`"),
        (&"(".repeat(2000), "16 deep"),
    ] {
        assert!(filter.parse::<Filter>().unwrap_err().to_string().contains(words), "{filter}");
    }
}
