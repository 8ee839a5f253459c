//! Commands that only tell the player something.

use super::typed::{Begun, PluginCommand, Typed, command, needless};
use crate::files::{FileKind, Output};
use crate::game::{Command, GameState, Refusal};
use crate::net::messages::{CreatureType, MaterialType, SpellId};
use crate::profile::expression::{Lifetime, Value};
use crate::profile::{FloatKey, IntKey, ObjectClass, StringKey, Verdict};
use crate::script::invalid;
use crate::script::vtank::SpellUse;
use crate::script::vtank::functions::Function;
use crate::script::vtank::orders::Order;
use crate::world::WorldObject;

pub(super) const COMMANDS: &[PluginCommand] = &[
    command("/vt listmetafunctions", "Lists the functions.", |typed| list(typed, Function::all().map(Function::name))),
    command("/vt metafunchelp FUNCTION", "Shows a function's parameters.", |typed| {
        let declared =
            Function::named(&typed.text()?.to_lowercase()).ok_or_else(|| invalid("there is no such function"))?;
        typed.tell(declared.function.signature)
    }),
    command("/vt listmonstervariables", "Lists the variables of monster rules.", |typed| {
        typed.tell("true, false, name, typeid, species, maxhp, range, hasshield, metastate, setting_NAME")
    }),
    command("/vt dumpmetavars", "Lists the variables.", |typed| variables(typed, Lifetime::Session)),
    command("/ub listvars", "The same.", |typed| variables(typed, Lifetime::Session)),
    command("/ub listpvars", "Lists the character's kept variables.", |typed| variables(typed, Lifetime::Persistent)),
    command("/ub listgvars", "Lists those that all characters share.", |typed| variables(typed, Lifetime::Global)),
    command("/vt testitem", "Says what the loot profile would do with the selected item.", |typed| {
        let profile = typed.player.loot_profile().ok_or_else(|| invalid("no loot profile is loaded"))?;
        describe_selected(typed, move |state, item| match profile.verdict_as_known(state, item) {
            Verdict::Match { rule, action } => format!("the rule \"{}\" says to {action}", profile.rules()[rule].name),
            _ => "no rule matches".into(),
        })
    }),
    command("/vt propertydump", "Lists the selected object's keys and values.", |typed| {
        describe_selected(typed, properties)
    }),
    command("/ub propertydump", "The same.", |typed| describe_selected(typed, properties)),
    command("/vt testmonster", "Says which monster rule fits the selected one.", |typed| {
        let monster = typed.selected()?;
        typed.tell(typed.player.describe_rule_for(monster).ok_or(Refusal::Gone)?)
    }),
    command("/vt testspell SPELL", "Says whether a spell can be cast, by its number.", |typed| {
        let spell = SpellId(typed.parse(0)?);
        let is_known = typed.player.bot().read(|state| state.sheet.spells().contains(&spell));
        let [hunt, buff] = [SpellUse::Hunt, SpellUse::Buff].map(|spell_use| typed.player.can_cast(spell, spell_use));
        typed.tell(format!("{}: known {is_known}, in a fight {hunt}, as a buff {buff}", typed.player.spell_name(spell)))
    }),
    command("/vt testpet", "Says whether a pet would be summoned now.", |typed| {
        typed.tell(
            typed.player.summon_work().map_or("No pet would be summoned now.".into(), |work| work.status.to_string()),
        )
    }),
    command("/vt pscount", "Says how often the character has come out of portal space.", |typed| {
        typed
            .tell(format!("Arrivals since the login: {}", typed.player.bot().read(|state| state.interactions.arrivals)))
    }),
    command("/vt lockdump", "Says what the macro is doing, and which commands wait.", |typed| {
        list(typed, [typed.player.status().to_string()].into_iter().chain(typed.player.waiting_orders()))
    }),
    command("/vt dumptracker", "Counts the objects that are known.", |typed| {
        typed.tell(format!("Objects: {}", typed.player.bot().read(|state| state.objects.len())))
    }),
    needless("/vt log ...", "Needs nothing: the panel, and `botctl macro --trace`, say what the macro does and why."),
    command("/vt dumpspells", "Writes `spelldump.txt` beside the meta.", |typed| {
        let rows = typed.player.bot().read(|state| {
            let ids = (0..=u32::from(u16::MAX)).map(SpellId);
            ids.filter_map(|id| Some((id.0, state.tables.spell(id)?.name.clone()))).collect()
        });
        dump(typed, "spelldump.txt", rows)
    }),
    command("/vt dumpskills", "Writes `skilldump.txt`.", |typed| {
        let rows = typed.player.bot().read(|state| {
            state
                .tables
                .skills()
                .iter()
                .map(|(skill, _)| (u32::from(*skill), state.tables.skill_name(*skill)))
                .collect()
        });
        dump(typed, "skilldump.txt", rows)
    }),
    command("/vt dumpspecies", "Writes `speciesdump.txt`.", |typed| {
        dump(typed, "speciesdump.txt", rows(CreatureType::NAMED))
    }),
    command("/vt dumpmats", "Writes `matdump.txt`.", |typed| dump(typed, "matdump.txt", rows(MaterialType::NAMED))),
];

pub(super) fn list<T: Into<String>>(typed: Typed<'_>, items: impl Iterator<Item = T>) -> Begun {
    typed.player.note(items.map(T::into).collect::<Vec<String>>().join("; "));
    Ok(None)
}

fn variables(typed: Typed<'_>, lifetime: Lifetime) -> Begun {
    let mut lines = Vec::new();
    for name in typed.player.variable_names(lifetime)? {
        lines.push(format!("{name} = {}", Value::from(typed.player.variable(lifetime, &name)?)));
    }
    if lines.is_empty() { typed.tell("There are no variables.") } else { list(typed, lines.into_iter()) }
}

/// Appraises the selected object, and tells something of it.
fn describe_selected(
    typed: Typed<'_>,
    describe: impl FnOnce(GameState<'_>, &WorldObject) -> String + 'static,
) -> Begun {
    let object = typed.selected()?;
    Ok(Some(Order::new("Appraising", async move |this| {
        this.bot().run(Command::Appraise(object)).await?;
        let description = this.bot().read(|state| Some(describe(state, state.object(object)?))).ok_or(Refusal::Gone)?;
        this.tell(format!("{}: {description}", this.name_of(object)));
        Ok(())
    })))
}

fn properties(state: GameState<'_>, object: &WorldObject) -> String {
    let entry = |kind: &str, key: u32, name: Option<&str>, value: String| {
        format!("{kind} {key} {} = {value}", name.unwrap_or_default())
    };
    let ints =
        IntKey::all().filter_map(|key| Some(entry("int", key.0, key.name(), key.value(state, object)?.to_string())));
    let floats =
        FloatKey::all().filter_map(|key| Some(entry("double", key.0, key.name(), key.value(object)?.to_string())));
    let texts = StringKey::all().filter_map(|key| Some(entry("string", key.0, key.name(), key.value(object)?.into())));
    let class = ObjectClass::of(&object.weenie);
    let head = format!("id {}; class {} {class}", object.guid, u32::from(class));
    [head].into_iter().chain(ints).chain(floats).chain(texts).collect::<Vec<_>>().join("; ")
}

fn rows<T: Copy + ToString + Into<u32>>(named: &[T]) -> Vec<(u32, String)> {
    named.iter().map(|value| ((*value).into(), value.to_string())).collect()
}

fn dump(typed: Typed<'_>, file: &str, rows: Vec<(u32, String)>) -> Begun {
    let path = typed.player.path_in_folder(file)?;
    let text: String =
        rows.iter().map(|(number, name)| format!("{number}\t{}\n", crate::wire::printable(name))).collect();
    Output::new(&path, FileKind::Text).write(text.as_bytes()).map_err(invalid)?;
    typed.tell(format!("Wrote {}.", path.display()))
}
