//! The part of MySQL that content is written in: INSERT, REPLACE, UPDATE, DELETE, TRUNCATE and DROP, on plain values.
//!
//! Statements about other tables are only split off, and not parsed. They are most of the text.

use super::schema::TableId;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_till, take_until, take_while1};
use nom::character::complete::{char, hex_digit1};
use nom::combinator::{cut, eof, opt, value, verify};
use nom::error::{Error, ErrorKind};
use nom::multi::separated_list1;
use nom::number::complete::recognize_float;
use nom::sequence::{delimited, preceded, separated_pair};
use nom::{IResult, Parser};
use std::cmp::Ordering;

type Parsed<'a, T> = IResult<&'a str, T>;

/// One value of a row. Every id and count in these tables fits a double exactly.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) enum Value {
    #[default]
    Null,
    Number(f64),
    Text(Box<str>),
}

/// A row with all of its table's columns, in order.
pub(super) type Row = Box<[Value]>;

/// Holds for a row whose column compares with any of the values in one of the ways.
#[derive(Debug, Clone)]
pub(super) struct Condition {
    pub column: usize,
    pub orderings: &'static [Ordering],
    pub values: Vec<Value>,
}

#[derive(Debug, Clone)]
pub(super) enum Statement {
    Insert { table: TableId, rows: Vec<Row> },
    Update { table: TableId, changes: Vec<(usize, Value)>, conditions: Vec<Condition> },
    Delete { table: TableId, conditions: Vec<Condition> },
}

/// A statement that could not be run, and the byte of the text where that became clear.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct SqlError {
    pub offset: usize,
    pub why: String,
}

/// What a statement's parser gives when it fails: the text from there on, and the reason if it is not the syntax.
struct Failure<'a>(&'a str, Option<String>);

impl<'a> From<nom::Err<Error<&'a str>>> for Failure<'a> {
    fn from(error: nom::Err<Error<&'a str>>) -> Self {
        match error {
            nom::Err::Error(error) | nom::Err::Failure(error) => Self(error.input, None),
            nom::Err::Incomplete(_) => Self("", None),
        }
    }
}

fn comment(input: &str) -> Parsed<'_, &str> {
    let dashes =
        (tag("--"), alt((eof, take_while1(|sign| sign == ' ' || sign == '\t'), nom::combinator::peek(tag("\n")))));
    let line = preceded(alt((value((), char('#')), value((), dashes))), take_till(|sign| sign == '\n'));
    alt((delimited(tag("/*"), take_until("*/"), tag("*/")), line)).parse(input)
}

/// The text after any white space and comments.
fn skip_blanks(mut input: &str) -> &str {
    loop {
        // A byte order mark is left inside files that were joined with `copy /b`, as ACE's scripts join them.
        input = input.trim_start_matches(|sign: char| sign.is_whitespace() || sign == '\u{FEFF}');
        match input.starts_with(['/', '-', '#']).then(|| comment(input)) {
            Some(Ok((rest, _))) => input = rest,
            _ => return input,
        }
    }
}

fn token<'a, T>(
    mut parser: impl Parser<&'a str, Output = T, Error = Error<&'a str>>,
) -> impl FnMut(&'a str) -> Parsed<'a, T> {
    move |input| parser.parse(skip_blanks(input))
}

fn sign<'a>(sign: char) -> impl FnMut(&'a str) -> Parsed<'a, char> {
    token(char(sign))
}

fn word(input: &str) -> Parsed<'_, &str> {
    token(take_while1(|sign: char| sign.is_alphanumeric() || sign == '_')).parse(input)
}

fn keyword<'a>(wanted: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = Error<&'a str>> {
    verify(word, move |found: &str| found.eq_ignore_ascii_case(wanted))
}

/// A table's or a column's name, without any database or table before it.
fn name(input: &str) -> Parsed<'_, &str> {
    let part = alt((delimited(sign('`'), take_until("`"), char('`')), word));
    separated_list1(char('.'), part).map(|parts: Vec<&str>| parts[parts.len() - 1]).parse(input)
}

fn in_brackets<'a, T>(
    item: fn(&'a str) -> Parsed<'a, T>,
) -> impl Parser<&'a str, Output = Vec<T>, Error = Error<&'a str>> {
    preceded(sign('('), cut(nom::sequence::terminated(separated_list1(sign(','), cut(item)), sign(')'))))
}

/// What lies between a pair of quotes, with its escapes still in it.
fn quoted(input: &str) -> Parsed<'_, &str> {
    let (inside, quote) = alt((char('\''), char('"'))).parse(input)?;
    let bytes = inside.as_bytes();
    let mut at = 0;
    while let Some(found) = bytes.get(at..).and_then(|rest| memchr::memchr2(quote as u8, b'\\', rest)) {
        at += found;
        if bytes[at] != b'\\' && bytes.get(at + 1) != Some(&bytes[at]) {
            return Ok((&inside[at + 1..], &inside[..at]));
        }
        at += 2;
    }
    Err(nom::Err::Failure(Error::new(input, ErrorKind::Char)))
}

fn text(input: &str) -> Parsed<'_, String> {
    let (rest, escaped) = quoted(input)?;
    let mut text = String::with_capacity(escaped.len());
    let mut signs = escaped.chars();
    while let Some(sign) = signs.next() {
        let is_escape = sign == '\\' || input.starts_with(sign);
        text.push(match if is_escape { signs.next() } else { None } {
            None => sign,
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            Some('0') => '\0',
            Some(other) => other,
        });
    }
    Ok((rest, text))
}

fn literal(input: &str) -> Parsed<'_, Value> {
    let in_radix = |radix| move |digits| u64::from_str_radix(digits, radix).map(|number| Value::Number(number as f64));
    token(alt((
        preceded(tag_no_case("0x"), hex_digit1).map_res(in_radix(16)),
        recognize_float.map_res(|digits: &str| digits.parse().map(Value::Number)),
        preceded(opt(tag("_binary ")), text).map(|text| Value::Text(text.into())),
        preceded(tag_no_case("b"), quoted).map_res(in_radix(2)),
        value(Value::Null, alt((keyword("NULL"), keyword("DEFAULT"), keyword("CURRENT_TIMESTAMP")))),
        value(Value::Null, (keyword("NOW"), sign('('), sign(')'))),
        value(Value::Number(1.0), keyword("TRUE")),
        value(Value::Number(0.0), keyword("FALSE")),
    )))
    .parse(input)
}

/// A value as its column would hold it. MySQL takes a number in quotes, and dumps a bit as a string of one byte.
fn for_column(value: Value, table: TableId, column: &str) -> Result<Value, String> {
    match value {
        Value::Text(text) if !table.holds_text(column) => match &*text {
            "\0" => Ok(Value::Number(0.0)),
            "\x01" => Ok(Value::Number(1.0)),
            _ => {
                text.trim().parse().map(Value::Number).map_err(|_| format!("{column} takes a number, not {text:.40?}"))
            }
        },
        Value::Number(number) if table.holds_text(column) => Ok(Value::Text(number.to_string().into())),
        value => Ok(value),
    }
}

/// The place and the name of the column that comes next.
fn column(input: &str, table: TableId) -> Result<(&str, usize, &'static str), Failure<'_>> {
    let (rest, name) = name(input)?;
    let column = table.column(name).map_err(|why| Failure(input, Some(why)))?;
    Ok((rest, column, table.columns().nth(column).unwrap_or_default()))
}

fn insert(input: &str, table: TableId) -> Result<(&str, Statement), Failure<'_>> {
    let all: Vec<&str> = table.columns().collect();
    let (rest, names) = opt(in_brackets(name)).parse(input)?;
    let columns: Result<Vec<usize>, String> =
        names.as_ref().unwrap_or(&all).iter().map(|name| table.column(name)).collect();
    let columns = columns.map_err(|why| Failure(input, Some(why)))?;
    let (mut rest, _) = alt((keyword("VALUES"), keyword("VALUE"))).parse(rest)?;
    let mut rows = Vec::new();
    loop {
        let (after, values) = in_brackets(literal).parse(rest)?;
        if values.len() != columns.len() {
            return Err(Failure(
                rest,
                Some(format!("a row has {} values for {} columns", values.len(), columns.len())),
            ));
        }
        let mut row = vec![Value::Null; all.len()];
        for (column, value) in columns.iter().zip(values) {
            row[*column] = for_column(value, table, all[*column]).map_err(|why| Failure(rest, Some(why)))?;
        }
        rows.push(row.into());
        match sign(',')(after) {
            Ok((next, _)) => rest = next,
            Err(_) => return Ok((after, Statement::Insert { table, rows })),
        }
    }
}

fn comparison(input: &str) -> Parsed<'_, (&'static [Ordering], Vec<Value>)> {
    use Ordering::{Equal, Greater, Less};
    let operator = token(alt((
        value(&[Less, Equal][..], tag("<=")),
        value(&[Greater, Equal][..], tag(">=")),
        value(&[Less, Greater][..], alt((tag("<>"), tag("!=")))),
        value(&[Less][..], tag("<")),
        value(&[Greater][..], tag(">")),
        value(&[Equal][..], tag("=")),
    )));
    let one_of = (value(&[Equal][..], keyword("IN")), in_brackets(literal));
    alt((one_of, (operator, literal.map(|value| vec![value])))).parse(input)
}

/// A WHERE clause of comparisons that are joined by AND, if there is one.
fn conditions(mut input: &str, table: TableId) -> Result<(&str, Vec<Condition>), Failure<'_>> {
    let mut conditions = Vec::new();
    while let Ok((rest, _)) = keyword(if conditions.is_empty() { "WHERE" } else { "AND" }).parse(input) {
        let (rest, open) = opt(sign('(')).parse(rest)?;
        let (rest, column, name) = column(rest, table)?;
        let (rest, (orderings, values)) = comparison(rest)?;
        let values: Result<_, _> = values.into_iter().map(|value| for_column(value, table, name)).collect();
        conditions.push(Condition { column, orderings, values: values.map_err(|why| Failure(input, Some(why)))? });
        input = if open.is_some() { sign(')')(rest)?.0 } else { rest };
    }
    Ok((input, conditions))
}

fn update(input: &str, table: TableId) -> Result<(&str, Statement), Failure<'_>> {
    let assignments = separated_list1(sign(','), separated_pair(name, sign('='), literal));
    let (rest, assignments) = preceded(keyword("SET"), assignments).parse(input)?;
    let change = |(name, value)| {
        let column = table.column(name)?;
        Ok((column, for_column(value, table, table.columns().nth(column).unwrap_or_default())?))
    };
    let changes: Result<_, String> = assignments.into_iter().map(change).collect();
    let changes = changes.map_err(|why| Failure(input, Some(why)))?;
    let (rest, conditions) = conditions(rest, table)?;
    Ok((rest, Statement::Update { table, changes, conditions }))
}

#[derive(Clone, Copy)]
enum Verb {
    Insert,
    Update,
    Delete,
}

/// The words before a statement's table, and the table's name.
fn head(input: &str) -> Parsed<'_, (Verb, &str)> {
    let inserts = (alt((keyword("INSERT"), keyword("REPLACE"))), opt(keyword("IGNORE")), opt(keyword("INTO")));
    let verb = alt((
        value(Verb::Insert, inserts),
        value(Verb::Delete, (keyword("DELETE"), keyword("FROM"))),
        value(Verb::Update, keyword("UPDATE")),
        value(Verb::Delete, (keyword("TRUNCATE"), opt(keyword("TABLE")))),
        value(Verb::Delete, (keyword("DROP"), keyword("TABLE"), opt((keyword("IF"), keyword("EXISTS"))))),
    ));
    (verb, name).parse(input)
}

/// Whether a statement begins as one that changes no rows of ours does. Anything else is a slip, or is not SQL.
fn is_of_no_concern(input: &str) -> bool {
    const FIRST_WORDS: [&str; 11] =
        ["SET", "USE", "LOCK", "UNLOCK", "CREATE", "ALTER", "DROP", "START", "BEGIN", "COMMIT", "SELECT"];
    word(input).is_ok_and(|(_, first)| FIRST_WORDS.iter().any(|known| known.eq_ignore_ascii_case(first)))
}

/// The text after the next semicolon that is in no string or comment.
fn skip_statement(mut input: &str) -> Result<&str, Failure<'_>> {
    while let Some(at) = input.bytes().position(|byte| matches!(byte, b';' | b'\'' | b'"' | b'/' | b'-' | b'#')) {
        let here = &input[at..];
        input = match here.as_bytes()[0] {
            b';' => return Ok(&here[1..]),
            b'\'' | b'"' => quoted(here).map_err(|_| Failure(here, Some("a string has no end".into())))?.0,
            b'/' if here.starts_with("/*") => {
                comment(here).map_err(|_| Failure(here, Some("a comment has no end".into())))?.0
            }
            _ => comment(here).map_or(&here[1..], |(rest, _)| rest),
        };
    }
    Ok("")
}

/// Reads one statement, which is `None` if it does not concern us, and gives the text after it.
fn statement(input: &str) -> Result<(&str, Option<Statement>), Failure<'_>> {
    let (rest, verb, table) = match head(input) {
        Ok((rest, (verb, name))) => (rest, verb, TableId::named(name)),
        Err(_) if input.starts_with(';') || is_of_no_concern(input) => return Ok((skip_statement(input)?, None)),
        Err(_) => return Err(Failure(input, None)),
    };
    let Some(table) = table else { return Ok((skip_statement(rest)?, None)) };
    let (rest, statement) = match verb {
        Verb::Insert => insert(rest, table)?,
        Verb::Update => update(rest, table)?,
        Verb::Delete => {
            conditions(rest, table).map(|(rest, conditions)| (rest, Statement::Delete { table, conditions }))?
        }
    };
    let (rest, _) = token(alt((tag(";"), eof))).parse(rest)?;
    Ok((rest, Some(statement)))
}

/// The statements of a file that change our tables, in order. One that cannot be read gives an error, and the next
/// is read.
pub(super) fn parse(text: &str) -> impl Iterator<Item = Result<Statement, SqlError>> {
    let mut input = text;
    std::iter::from_fn(move || {
        loop {
            input = skip_blanks(input);
            if input.is_empty() {
                return None;
            }
            match statement(input) {
                Ok((rest, None)) => input = rest,
                Ok((rest, Some(statement))) => {
                    input = rest;
                    return Some(Ok(statement));
                }
                Err(Failure(at, why)) => {
                    input = skip_statement(input).unwrap_or_default();
                    let at = skip_blanks(at);
                    let why = why.unwrap_or_else(|| match at.lines().next() {
                        Some(line) => format!("the SQL from `{line:.40}` on is not understood"),
                        None => "the file ends within a statement".into(),
                    });
                    return Some(Err(SqlError { offset: text.len() - at.len(), why }));
                }
            }
        }
    })
}
