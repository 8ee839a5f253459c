//! Reads and writes `.utl` files.
//!
//! After a header come the rules. Each is its name, a note, a line with its priority, its action and the types of its
//! requirements, and then each requirement's length and values. Named blocks follow the rules. The oldest files have
//! no header, no notes and no lengths.

use super::salvage::SalvageForm;
use super::{Field, LootAction, LootProfile, LootRule, Requirement, RequirementKind, SalvageCombining};
use crate::nav::DotNetReal;
use crate::profile::lines::{LineWriter, Lines};
use crate::profile::{Pattern, PatternTotal, ProfileError};

pub(in crate::profile) const HEADER: &str = "UTL";
const VERSION: u32 = 1;
const SALVAGE_BLOCK: &str = "SalvageCombine";
const SALVAGE_VERSION: u32 = 1;

const KEEP_UP_TO: i32 = 10;
/// The actions that have no count, by their numbers.
const PLAIN_ACTIONS: [LootAction; 5] =
    [LootAction::NoLoot, LootAction::Keep, LootAction::Salvage, LootAction::Sell, LootAction::Read];

impl LootProfile {
    /// Reads the text of a `.utl`, with LF after each line.
    pub fn from_text(text: &str) -> Result<Self, ProfileError> {
        let mut lines = Lines::new(text);
        let is_header = |line: &str| line.eq_ignore_ascii_case(HEADER);
        lines.skip_title(is_header);
        let mut version = 0;
        if lines.clone().word("a header").is_ok_and(is_header) {
            lines.word("a header")?;
            version = lines.take("version 0 or 1", |word| word.parse().ok().filter(|version| *version <= VERSION))?;
        }
        let mut profile = Self { salvage_form: SalvageForm::Absent, ..Self::default() };
        let mut patterns = PatternTotal::default();
        for _ in 0..lines.whole::<usize>("UTL, or the number of rules")? {
            let mut rule = read_rule(&mut lines, version > 0)?;
            for (_, field) in rule.requirements.iter_mut().flat_map(Requirement::fields) {
                if let Field::Pattern(pattern) = field {
                    patterns.add(pattern)?;
                }
            }
            profile.rules.push(rule);
        }
        while !lines.is_over() {
            let name = lines.word("a block's name")?;
            if name.eq_ignore_ascii_case(SALVAGE_BLOCK) {
                (profile.salvage, profile.salvage_form) = read_salvage(&mut lines)?;
            } else {
                let data = lines.counted("a block, as the count of rules says that they are over")?;
                profile.other_blocks.push((name.into(), data.into()));
            }
        }
        Ok(profile)
    }

    /// The contents of its file, with CRLF.
    pub fn to_text(&self) -> String {
        let mut out = LineWriter::default();
        out.line(HEADER);
        out.line(VERSION);
        out.line(self.rules.len());
        for rule in &self.rules {
            write_rule(&mut out, rule);
        }
        if self.salvage_form != SalvageForm::Absent || self.salvage != SalvageCombining::default() {
            out.line(SALVAGE_BLOCK);
            out.counted(salvage_block(&self.salvage, self.salvage_form).as_str());
        }
        for (name, data) in &self.other_blocks {
            out.line(name);
            out.counted(data);
        }
        out.finish()
    }
}

fn read_rule(lines: &mut Lines<'_>, has_lengths: bool) -> Result<LootRule, ProfileError> {
    const NUMBERS: &str = "a rule's priority, action and types, with semicolons between";
    let name = lines.text("a rule's name")?.into();
    let editor_note = if has_lengths { lines.text("the line after a rule's name")?.into() } else { String::new() };
    let found = lines.text(NUMBERS)?;
    let numbers: Option<Vec<i32>> = found.split(';').map(|number| number.trim().parse().ok()).collect();
    let Some(&[priority, action, ref kinds @ ..]) = numbers.as_deref() else {
        return Err(ProfileError::unexpected(lines.line() - 1, NUMBERS, found));
    };
    let action = match usize::try_from(action).ok().and_then(|index| PLAIN_ACTIONS.get(index)) {
        Some(plain) => *plain,
        None if action == KEEP_UP_TO => LootAction::KeepUpTo(lines.whole("the number to keep")?),
        None => LootAction::Other(action),
    };
    let requirements =
        kinds.iter().map(|kind| read_requirement(lines, *kind, has_lengths)).collect::<Result<_, _>>()?;
    Ok(LootRule { name, action, requirements, priority, editor_note })
}

fn read_requirement(lines: &mut Lines<'_>, number: i32, has_length: bool) -> Result<Requirement, ProfileError> {
    let Some(kind) = RequirementKind::ALL.iter().find(|kind| kind.number == number) else {
        if !has_length {
            return Err(ProfileError::at(lines.line(), format!("a file this old cannot have a requirement {number}")));
        }
        return Ok(Requirement::Unknown { kind: number, data: lines.counted("a requirement")?.into() });
    };
    // VTClassic does not heed this length either, so a pattern can be edited by hand.
    if has_length {
        lines.whole::<usize>("the length of a requirement")?;
    }
    let mut requirement = (kind.example)();
    for (label, field) in requirement.fields() {
        let expected = &format!("the {label} of \"{}\"", kind.title);
        let key = |lines: &mut Lines<'_>| lines.whole(expected).map(i32::cast_unsigned);
        match field {
            Field::Whole(value) => *value = lines.whole(expected)?,
            Field::Real(value) => *value = lines.real(expected)?,
            Field::Flag(value) => *value = lines.flag()?,
            Field::Pattern(pattern) => *pattern = Pattern::new(lines.text(expected)?),
            Field::IntKey(own) => own.0 = key(lines)?,
            Field::FloatKey(own) => own.0 = key(lines)?,
            Field::StringKey(own) => own.0 = key(lines)?,
            Field::Class(class) => *class = key(lines)?.into(),
            Field::Skill(skill) => *skill = key(lines)?.into(),
            Field::ArmorPart(part) => *part = lines.text(expected)?.trim().into(),
            Field::Color(color) => {
                for channel in &mut color.rgb {
                    *channel = lines.whole("red, green or blue, from 0 to 255")?;
                }
                color.hue_difference = lines.real("a difference of hue")?;
                color.shade_difference = lines.real("a difference of saturation and value")?;
            }
        }
    }
    Ok(requirement)
}

fn write_rule(out: &mut LineWriter, rule: &LootRule) {
    out.line(&rule.name);
    out.line(&rule.editor_note);
    let action = match rule.action {
        LootAction::KeepUpTo(_) => KEEP_UP_TO,
        LootAction::Other(number) => number,
        plain => PLAIN_ACTIONS.iter().take_while(|known| **known != plain).count() as i32,
    };
    let (kinds, data): (Vec<i32>, Vec<String>) = rule.requirements.iter().map(requirement_data).unzip();
    let numbers: Vec<String> = [rule.priority, action].iter().chain(&kinds).map(i32::to_string).collect();
    out.line(numbers.join(";"));
    if let Some(count) = rule.action.count() {
        out.line(count);
    }
    for data in data {
        out.counted(&data);
    }
}

/// Its type, and the lines of its values.
fn requirement_data(requirement: &Requirement) -> (i32, String) {
    if let Requirement::Unknown { kind, data } = requirement {
        return (*kind, data.clone());
    }
    let mut out = LineWriter::default();
    for (_, field) in requirement.clone().fields() {
        match field {
            Field::Whole(value) => out.line(value),
            Field::Real(value) => out.line(DotNetReal(*value)),
            Field::Flag(value) => out.line(value),
            Field::Pattern(pattern) => out.line(pattern),
            Field::IntKey(key) => out.line(key.0.cast_signed()),
            Field::FloatKey(key) => out.line(key.0.cast_signed()),
            Field::StringKey(key) => out.line(key.0.cast_signed()),
            Field::Class(class) => out.line(u32::from(*class).cast_signed()),
            Field::Skill(skill) => out.line(u32::from(*skill).cast_signed()),
            Field::ArmorPart(part) => out.line(part),
            Field::Color(color) => {
                for channel in color.rgb {
                    out.line(channel);
                }
                out.line(DotNetReal(color.hue_difference));
                out.line(DotNetReal(color.shade_difference));
            }
        }
    }
    (requirement.kind().expect("only an unknown requirement has no kind").number, out.as_str().into())
}

fn read_salvage(lines: &mut Lines<'_>) -> Result<(SalvageCombining, SalvageForm), ProfileError> {
    lines.whole::<usize>("the length of the salvage block")?;
    lines.take("version 1 of the salvage block", |word| (word.parse() == Ok(SALVAGE_VERSION)).then_some(()))?;
    let default_ranges = lines.text("ranges of workmanship")?.into();
    let mut salvage = SalvageCombining { default_ranges, material_ranges: Vec::new(), value_targets: Vec::new() };
    for _ in 0..lines.whole::<usize>("a number of materials")? {
        let material = lines.whole::<u32>("a material's number")?.into();
        salvage.material_ranges.push((material, lines.text("ranges of workmanship")?.into()));
    }
    if lines.clone().whole::<usize>("").is_err() {
        return Ok((salvage, SalvageForm::WithoutValues));
    }
    for _ in 0..lines.whole::<usize>("a number of materials")? {
        let material = lines.whole::<u32>("a material's number")?.into();
        salvage.value_targets.push((material, lines.whole("a value in pyreals")?));
    }
    Ok((salvage, SalvageForm::Whole))
}

fn salvage_block(salvage: &SalvageCombining, form: SalvageForm) -> LineWriter {
    let mut out = LineWriter::default();
    out.line(SALVAGE_VERSION);
    out.line(&salvage.default_ranges);
    out.line(salvage.material_ranges.len());
    for (material, ranges) in &salvage.material_ranges {
        out.line(u32::from(*material));
        out.line(ranges);
    }
    if form != SalvageForm::WithoutValues || !salvage.value_targets.is_empty() {
        out.line(salvage.value_targets.len());
    }
    for (material, value) in &salvage.value_targets {
        out.line(u32::from(*material));
        out.line(value);
    }
    out
}
