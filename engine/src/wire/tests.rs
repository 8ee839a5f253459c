use super::*;
use proptest::prelude::*;

#[derive(Wire, RecordPart, Debug, PartialEq)]
struct Sample {
    #[wire(before(present: u8 = 0), before(count: u8 = names.len()), flag(present, 0x4), pad)]
    weight: Option<u8>,
    #[wire(with = Exactly(count, Plain))]
    names: Vec<String>,
}

#[test]
fn implied_words_follow_their_fields() {
    let sample = Sample { weight: Some(7), names: vec!["é".into()] };
    let bytes = [4, 1, 7, 0, 1, 0, 0xE9, 0];
    assert_eq!(sample.to_bytes().unwrap(), bytes);
    assert_eq!(Sample::from_bytes(&bytes).unwrap(), sample);
}

#[test]
fn an_error_names_the_field_and_the_offset() {
    let error = Sample::from_bytes(&[0, 2, 0, 0, 0, 0, 0, 0, 9, 0, b'a']).unwrap_err();
    assert_eq!(error.to_string(), "names[1] at offset 10: needs 9 bytes but 1 are left");
}

#[test]
fn a_count_larger_than_the_payload_is_refused() {
    let error = Vec::<u64>::from_bytes(&[0xFF; 8]).unwrap_err();
    assert_eq!(error.fault(), &Fault::CountTooLarge { count: 0xFFFF_FFFF, left: 4 });
}

#[test]
fn a_list_too_long_for_its_count_is_not_written() {
    let error = Sample { weight: None, names: vec![String::new(); 256] }.to_bytes().unwrap_err();
    assert!(error.to_string().contains("256 is too large"), "{error}");
}

#[test]
fn a_four_byte_count_ends_with_a_little_endian_half() {
    assert_eq!(Compressed::try_from(0x0123_4567).unwrap().to_bytes().unwrap(), [0xC1, 0x23, 0x67, 0x45]);
}

#[test]
fn escape_sequences_do_not_survive_printing() {
    assert_eq!(printable("a\x1b[2Jb\nc\u{9b}"), "a\u{FFFD}[2Jb c\u{FFFD}");
}

#[test]
fn each_field_has_its_bytes() {
    let (sample, span) = Sample::from_bytes_with_spans(&[4, 2, 7, 0, 1, 0, b'a', 0, 0, 0, 0, 0]);
    assert!(sample.is_ok());
    let fields = ["present", "count", "weight", "names"].map(|name| span.field(name).unwrap().bytes.clone());
    assert_eq!(fields, [0..1, 1..2, 2..3, 4..12]);
    assert_eq!(span.field("names").unwrap().item(1).unwrap().bytes, 8..12);
}

#[test]
fn the_fields_before_an_error_keep_their_bytes() {
    let (sample, span) = Sample::from_bytes_with_spans(&[0, 2, 0, 0, 0, 0, 0, 0, 9, 0, b'a']);
    assert!(sample.is_err());
    assert_eq!(span.field("weight"), None);
    assert_eq!(span.field("names").unwrap().bytes, 4..8);
}

#[test]
fn a_value_that_cannot_be_written_is_named() {
    let error = Sample { weight: None, names: vec!["a".into(), "ā".into()] }.to_bytes().unwrap_err();
    assert!(error.without_offset().starts_with("names[1]: character 1 "), "{error}");
}

#[test]
fn one_nul_at_the_end_of_a_string_is_dropped() {
    assert_eq!(String::from_bytes(&[2, 0, b'a', 0]).unwrap(), "a");
    assert_eq!(String::from_bytes(&[1, 0, 0, 0]).unwrap(), "");
    assert_eq!(String::from_bytes(&"a\0".to_owned().to_bytes().unwrap()).unwrap(), "a\0");
}

fn rebuild<T: RecordPart>(text: &str) -> std::result::Result<T, String> {
    let (json, _) = parse_json(text).map_err(|error| error.to_string())?.ok_or("nothing")?;
    T::rebuild(json).map_err(|error| error.to_string())
}

#[test]
fn wrong_json_is_refused_with_its_field_and_cause() {
    assert_eq!(rebuild(r#"{"names": ["a"]}"#), Ok(Sample { weight: None, names: vec!["a".into()] }));
    for (text, error) in [
        (r#"{"names": [], "weight": 256}"#, "weight: expected a whole number from 0 to 255, but found 256"),
        (r#"{"names": ["a", 1]}"#, "names[1]: expected a string, but found 1"),
        (r#"{"names": [], "wieght": 1}"#, "there is no field called wieght; the nearest is weight"),
        (r#"{"names": [], "names": []}"#, "the field names is there twice"),
        ("{}", "names: this field is missing"),
        (r#"{"names": ["#, "not valid JSON: it ends too soon"),
    ] {
        assert_eq!(rebuild::<Sample>(text), Err(error.into()));
    }
}

fn through_json<T: Describe + RecordPart>(value: &T) -> T {
    rebuild(&serde_json::to_string(&value.describe()).unwrap()).unwrap()
}

#[test]
fn floats_that_are_not_finite_are_strings_in_json() {
    let floats = [f32::INFINITY, f32::NEG_INFINITY, f32::NAN, f32::from_bits(0xFFC0_0001), -0.0];
    let json = serde_json::to_string(&floats.describe()).unwrap();
    assert_eq!(json, r#"["Infinity","-Infinity","NaN","NaN(0xFFC00001)",-0.0]"#);
    assert_eq!(through_json(&floats).map(f32::to_bits), floats.map(f32::to_bits));
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn compressed_counts_round_trip(bits in 0..30u32, noise: u32) {
        let count = (noise >> (31 - bits) >> 1) as usize;
        let bytes = Compressed::try_from(count).unwrap().to_bytes().unwrap();
        prop_assert_eq!(Compressed::from_bytes(&bytes).unwrap().get(), count);
    }

    #[test]
    fn every_float_keeps_its_bits_through_json(single: u32, double: u64) {
        prop_assert_eq!(through_json(&f32::from_bits(single)).to_bits(), single);
        prop_assert_eq!(through_json(&f64::from_bits(double)).to_bits(), double);
    }

    #[test]
    fn every_byte_survives_as_text(bytes: Vec<u8>) {
        prop_assert_eq!(to_windows_1252(&from_windows_1252(&bytes)), Ok(bytes));
    }
}
