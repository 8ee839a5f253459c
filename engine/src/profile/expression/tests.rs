use super::*;
use proptest::prelude::*;

fn monster(text: &str) -> Result<String, String> {
    let variable = |word: &str| match word {
        "name" => Some("Drudge Skulker".into()),
        "range" => Some(4.5.into()),
        _ => None,
    };
    let value = Expression::parse(text).and_then(|expression| expression.evaluate_with(variable));
    value.map(|value| value.to_string()).map_err(|error| error.to_string())
}

#[test]
fn operators_have_utility_belts_precedence_and_meaning() {
    let cases = [
        ("1+2*3-4/8", "6.5"),
        ("7%4-1-1", "1"),
        ("1||0&&0", "0"),
        ("2&3*2", "4"),
        ("1<<4|3^1", "18"),
        ("0xFFFFFFFF==~0", "1"),
        ("-.5*-2", "1"),
        ("0.1+0.2", "0.3"),
        ("0*-1", "0"),
        ("True+FALSE", "1"),
        ("`5`==5", "1"),
        ("5==`5`", "0"),
        ("`a, b: `+1.50", "a, b: 1.5"),
        (r"\/f Aerbax's\ Citadel\!", "/f Aerbax's Citadel!"),
        ("Recharge-Norm-HitP", "Recharge-Norm-HitP"),
        ("`hello`{-1}+`hello`{1:3}+`hello`{:1}", "oelh"),
        ("0&&`a`*2", "0"),
        ("1;2;", "2"),
        ("(1+2)*3]", "9"),
        ("3*(1+2", "9"),
    ];
    for (text, expected) in cases {
        assert_eq!(monster(text).as_deref(), Ok(expected), "{text}");
    }
}

#[test]
fn a_monster_rule_has_bare_variables() {
    assert_eq!(monster("Name == drudge skulker && range < 5").as_deref(), Ok("1"));
    assert_eq!(monster(r"name#\^drudge && range>5").as_deref(), Ok("0"));
    assert_eq!(monster("name#SKULK").as_deref(), Ok("1"));
    assert_eq!(monster("Olthoi Worker ").as_deref(), Ok("Olthoi Worker"));
    assert!(Expression::parse("1+(2*Range )").unwrap().has_word("range"));
}

#[test]
fn a_mistake_is_named_with_its_column() {
    let cases = [
        ("é+", "column 3: expected a value"),
        ("f[1 2]", "column 5: expected ]"),
        ("1+`a", "column 3: this ` is not closed"),
        ("1=1", "column 2: expected ==, or a variable before ="),
        ("f[a],2", "column 5: expected an operator or the end"),
        ("1+a", "expected a number, but found \"a\""),
        ("`ab`{2}", "there is no place 2 among 2"),
    ];
    for (text, expected) in cases {
        assert_eq!(monster(text), Err(expected.into()), "{text}");
    }
}

#[test]
fn nesting_and_length_have_limits() {
    for deep in ["(", "-", "$", "f[", "$a=", "a{"].map(|opener| opener.repeat(5_000) + "1") {
        assert!(monster(&deep).unwrap_err().contains("nested 32 deep"));
    }
    assert!(monster(&format!("a{}", "{0}".repeat(5_000))).unwrap_err().contains("nested 32 deep"));
    assert_eq!(monster(&format!("{}1", "1+".repeat(30_000))).as_deref(), Ok("30001"));
    assert!(monster(&"1+".repeat(40_000)).unwrap_err().contains("64 KiB"));
    assert!(monster(&format!("{}name", "name+".repeat(5_000))).unwrap_err().contains("64 KiB"));
}

#[test]
fn a_list_cannot_hold_itself_and_one_made_deep_from_within_can_be_printed_and_dropped() {
    let outermost = Collection::default();
    let mut innermost = outermost.clone();
    for depth in 0..100_000 {
        let next = Collection::default();
        innermost.insert(0, Value::List(next.clone())).unwrap();
        if depth < 50 {
            assert!(next.insert(0, Value::List(outermost.clone())).is_err());
        }
        innermost = next;
    }
    assert!(Value::List(outermost).to_string().len() < 100);
}

#[test]
fn a_key_that_is_set_again_keeps_its_place_even_in_a_full_dictionary() {
    let items = (0..10_000).map(|number| (number.to_string(), number.into()));
    let Ok(Value::Dictionary(full)) = Value::dictionary(items) else { panic!() };
    assert_eq!(full.set("0".into(), "again".into()), Ok(true));
    assert_eq!((full.position("0"), full.get("0")), (Some(0), Some("again".into())));
    assert!(full.set("new".into(), Value::TRUE).is_err());
}

proptest! {
    #![proptest_config(crate::seeded(2000))]
    #[test]
    fn any_text_has_a_value_or_an_error_within_it(text in r"([-+*/%#&|^~<>=!$@;:,.(){}\[\]`\\ ]|[0-9]|0x|é|name|f\[){0,24}") {
        match Expression::parse(&text) {
            Ok(expression) => drop(expression.evaluate_with(|_| None)),
            Err(ExpressionError::Syntax { column, .. }) => prop_assert!(column <= text.chars().count() + 1),
            Err(other) => prop_assert!(false, "{other}"),
        }
    }

    #[test]
    fn escaped_text_comes_back_as_it_was(text in r"\PC{1,20}") {
        let escaped: String = text.chars().flat_map(|letter| ['\\', letter]).collect();
        prop_assert_eq!(monster(&format!("`{escaped}`")), Ok(text));
    }
}
