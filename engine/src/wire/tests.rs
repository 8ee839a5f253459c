use super::*;
use proptest::prelude::*;

#[derive(Wire, Debug, PartialEq)]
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

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn compressed_counts_round_trip(bits in 0..30u32, noise: u32) {
        let count = (noise >> (31 - bits) >> 1) as usize;
        let bytes = Compressed::try_from(count).unwrap().to_bytes().unwrap();
        prop_assert_eq!(Compressed::from_bytes(&bytes).unwrap().get(), count);
    }

    #[test]
    fn every_byte_survives_as_text(bytes: Vec<u8>) {
        prop_assert_eq!(to_windows_1252(&from_windows_1252(&bytes)), Ok(bytes));
    }
}
