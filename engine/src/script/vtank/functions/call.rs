//! How a function is declared, and how it reads its arguments.

use crate::game::GameState;
use crate::nav::MapPoint;
use crate::net::messages::SpellId;
use crate::profile::Pattern;
use crate::profile::expression::Evaluated;
use crate::profile::expression::{Collection, Value, cached_caseless_pattern, cached_pattern};
use crate::script::vtank::Macro;
use crate::space::Guid;
use crate::world::WorldObject;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// So many items of a list are searched or copied in one step.
const ITEMS_IN_A_STEP: usize = 64;

pub(in crate::script::vtank) struct Function {
    /// Such as `listpop[list, index?]`. A parameter that ends in `?` may be left out, and `...` stands for any number.
    /// Those called `code`, `line`, `pattern`, `setting` and `option` are checked when a meta is loaded.
    pub signature: &'static str,
    run: fn(Call<'_>) -> Evaluated,
}

pub(super) const fn function(signature: &'static str, run: fn(Call<'_>) -> Evaluated) -> Function {
    Function { signature, run }
}

/// A function, with the numbers of arguments that it takes.
#[derive(Clone)]
pub(in crate::script::vtank) struct Declared {
    pub function: &'static Function,
    counts: RangeInclusive<usize>,
}

impl Function {
    pub(in crate::script::vtank) fn name(&self) -> &'static str {
        self.signature.split('[').next().unwrap_or_default()
    }

    pub(in crate::script::vtank) fn parameters(&self) -> impl Iterator<Item = &'static str> {
        let list = self.signature[self.name().len()..].trim_matches(['[', ']']);
        list.split(", ").filter(|parameter| !parameter.is_empty())
    }
}

impl Declared {
    pub(super) fn of(function: &'static Function) -> Self {
        let least = function.parameters().filter(|parameter| !parameter.ends_with(['?', '.'])).count();
        let most = if function.signature.contains("...") { usize::MAX } else { function.parameters().count() };
        Self { function, counts: least..=most }
    }

    pub(in crate::script::vtank) fn check_count(&self, count: usize) -> Evaluated<()> {
        if self.counts.contains(&count) {
            return Ok(());
        }
        Err(format!("{} is given {}", self.function.signature, crate::text::counted(count, "argument")).into())
    }

    pub(in crate::script::vtank) fn call(&self, player: &Macro, arguments: &[Value]) -> Evaluated {
        self.check_count(arguments.len())?;
        let value = (self.function.run)(Call { player, arguments });
        value.map_err(|error| {
            let cause = error.to_string();
            // Only the innermost function is named.
            if cause.contains("[]: ") { error } else { format!("{}[]: {cause}", self.function.name()).into() }
        })
    }
}

/// What a function is called with. There are as many arguments as its signature needs.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub player: &'a Macro,
    pub arguments: &'a [Value],
}

impl Call<'_> {
    pub(super) fn value(self, index: usize) -> Value {
        self.arguments[index].clone()
    }

    pub(super) fn has(self, index: usize) -> bool {
        index < self.arguments.len()
    }

    pub(super) fn number(self, index: usize) -> Evaluated<f64> {
        self.arguments[index].number()
    }

    pub(super) fn id(self, index: usize) -> Evaluated<u32> {
        Ok(self.arguments[index].integer()?.cast_unsigned())
    }

    pub(super) fn spell(self, index: usize) -> Evaluated<SpellId> {
        self.id(index).map(SpellId)
    }

    pub(super) fn text(self, index: usize) -> Arc<str> {
        self.arguments[index].text()
    }

    pub(super) fn pattern(self, index: usize) -> Evaluated<Pattern> {
        self.player.spend_on_pattern(cached_pattern(&self.text(index)))
    }

    pub(super) fn caseless_pattern(self, index: usize) -> Evaluated<Pattern> {
        self.player.spend_on_pattern(cached_caseless_pattern(&self.text(index)))
    }

    pub(super) fn list(self, index: usize) -> Evaluated<Collection> {
        let Value::List(items) = self.value(index) else { return Err(self.arguments[index].is_not("a list")) };
        self.player.spend(items.values().len() / ITEMS_IN_A_STEP)?;
        Ok(items)
    }

    pub(super) fn dictionary(self, index: usize) -> Evaluated<Collection> {
        let Value::Dictionary(items) = self.value(index) else {
            return Err(self.arguments[index].is_not("a dictionary"));
        };
        self.player.spend(items.values().len() / ITEMS_IN_A_STEP)?;
        Ok(items)
    }

    pub(super) fn coordinates(self, index: usize) -> Evaluated<MapPoint> {
        match &self.arguments[index] {
            Value::Coordinates(point) => Ok(*point),
            other => Err(other.is_not("coordinates")),
        }
    }

    pub(super) fn guid(self, index: usize) -> Evaluated<Guid> {
        match &self.arguments[index] {
            Value::Object(guid) => Ok(*guid),
            other => Err(other.is_not("an object")),
        }
    }

    /// Asks something of the game's state.
    pub(super) fn read<T: Into<Value>>(self, query: impl FnOnce(GameState<'_>) -> T) -> Evaluated {
        Ok(self.player.bot().read(query).into())
    }

    /// Asks something of the object that is the first argument.
    pub(super) fn inspect<T: Into<Value>>(self, query: impl FnOnce(GameState<'_>, &WorldObject) -> T) -> Evaluated {
        let guid = self.guid(0)?;
        let found = self.player.bot().read(|state| Some(query(state, state.object(guid)?).into()));
        found.ok_or_else(|| format!("the object {guid} has gone").into())
    }
}

/// Decal's ids have a sign.
pub(super) fn signed(guid: Guid) -> i32 {
    guid.0.cast_signed()
}
