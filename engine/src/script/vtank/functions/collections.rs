//! Functions of lists and dictionaries.

use super::call::{Call, Function, function};
use crate::profile::expression::Evaluated;
use crate::profile::expression::{Collection, Lifetime, Value};

pub(super) const LISTS: &[Function] = &[
    function("listcreate[...]", |call| Value::list(call.arguments.iter().cloned())),
    function("listfromrange[first, last]", |call| {
        let first = call.value(0).integer()?;
        let last = call.value(1).integer()?;
        call.player.spend(first.abs_diff(last) as usize)?;
        if first <= last { Value::list(first..=last) } else { Value::list((last..=first).rev()) }
    }),
    function("listadd[list, value]", |call| call.list(0)?.insert(usize::MAX, call.value(1)).map(|()| call.value(0))),
    function("listinsert[list, value, index]", |call| {
        let list = call.list(0)?;
        let index = place(call, 2, list.values().len() + 1)?;
        list.insert(index, call.value(1)).map(|()| call.value(0))
    }),
    function("listremove[list, value]", |call| {
        if let Some(index) = first_index(call)? {
            call.list(0)?.remove(index);
        }
        Ok(call.value(0))
    }),
    function("listremoveat[list, index]", |call| pop(call).map(|_| call.value(0))),
    function("listpop[list, index?]", pop),
    function("listclear[list]", |call| {
        call.list(0)?.clear();
        Ok(call.value(0))
    }),
    function("listgetitem[list, index]", |call| {
        let list = call.list(0)?;
        let items = list.values();
        Ok(items[place(call, 1, items.len())?].clone())
    }),
    function("listcount[list]", |call| Ok(call.list(0)?.values().len().into())),
    function("listcontains[list, value]", |call| Ok(first_index(call)?.is_some().into())),
    function("listindexof[list, value]", |call| Ok(index_or_none(first_index(call)?))),
    function("listlastindexof[list, value]", |call| {
        Ok(index_or_none(call.list(0)?.values().iter().rposition(|item| *item == call.arguments[1])))
    }),
    function("listcopy[list]", |call| Value::list(items(call)?)),
    function("listreverse[list]", |call| Value::list(items(call)?.into_iter().rev())),
    function("listmap[list, code]", |call| Value::list(for_each(call)?.into_iter().map(|(_, result)| result))),
    function("listfilter[list, code]", |call| {
        Value::list(for_each(call)?.into_iter().filter(|(_, result)| result.is_true()).map(|(item, _)| item))
    }),
    function("listreduce[list, code]", |call| Ok(for_each(call)?.pop().map(|(_, result)| result).into())),
    function("listsort[list, code?]", |call| Value::list(sorted(call, &items(call)?)?)),
];

pub(super) const DICTIONARIES: &[Function] = &[
    function("dictcreate[...]", |call| {
        let (pairs, []) = call.arguments.as_chunks() else { return Err("each key needs a value".into()) };
        Value::dictionary(pairs.iter().map(|[key, value]| (key.text(), value.clone())))
    }),
    function("dictgetitem[dictionary, key]", |call| {
        call.dictionary(0)?.get(&call.text(1)).ok_or_else(|| call.value(1).is_not("one of its keys"))
    }),
    function("dictadditem[dictionary, key, value]", |call| {
        Ok(call.dictionary(0)?.set(call.text(1), call.value(2))?.into())
    }),
    function("dicthaskey[dictionary, key]", |call| Ok(call.dictionary(0)?.position(&call.text(1)).is_some().into())),
    function("dictremovekey[dictionary, key]", |call| {
        let dictionary = call.dictionary(0)?;
        Ok(dictionary.position(&call.text(1)).and_then(|index| dictionary.remove(index)).is_some().into())
    }),
    function("dictkeys[dictionary]", |call| Value::list(call.dictionary(0)?.keys().into_iter().map(Value::Text))),
    function("dictvalues[dictionary]", |call| Value::list(call.dictionary(0)?.values().iter().cloned())),
    function("dictsize[dictionary]", |call| Ok(call.dictionary(0)?.values().len().into())),
    function("dictclear[dictionary]", |call| {
        call.dictionary(0)?.clear();
        Ok(call.value(0))
    }),
    function("dictcopy[dictionary]", |call| copy_of(&call.dictionary(0)?)),
];

fn copy_of(dictionary: &Collection) -> Evaluated {
    Value::dictionary(dictionary.keys().into_iter().zip(dictionary.values().iter().cloned()))
}

/// A copy, since the code that is run on the items may change the list.
fn items(call: Call<'_>) -> Evaluated<Vec<Value>> {
    let items = call.list(0)?.values().to_vec();
    call.player.spend(items.len()).map(|()| items)
}

fn place(call: Call<'_>, argument: usize, places: usize) -> Evaluated<usize> {
    let index = usize::try_from(call.number(argument)? as i64).ok().filter(|index| *index < places);
    index.ok_or_else(|| format!("the list has no place {}", call.value(argument)).into())
}

fn first_index(call: Call<'_>) -> Evaluated<Option<usize>> {
    Ok(call.list(0)?.values().iter().position(|item| *item == call.arguments[1]))
}

fn index_or_none(index: Option<usize>) -> Value {
    index.map_or((-1).into(), Value::from)
}

fn pop(call: Call<'_>) -> Evaluated {
    let list = call.list(0)?;
    let length = list.values().len();
    let is_last = !call.has(1) || call.number(1)? == -1.0;
    let index = if is_last { length.saturating_sub(1) } else { place(call, 1, length)? };
    Ok(list.remove(index).ok_or("the list is empty")?)
}

/// Evaluates the second argument with values in `$0`, `$1` and `$2`, and puts back what those had.
fn evaluate_with(call: Call<'_>, values: [Value; 3]) -> Evaluated {
    let mut earlier = Vec::new();
    for (name, value) in ["0", "1", "2"].into_iter().zip(values) {
        earlier.push((name, call.player.variable(Lifetime::Session, name)?));
        call.player.set_variable(Lifetime::Session, name, Some(value))?;
    }
    let result = call.player.evaluate(&call.text(1));
    for (name, value) in earlier {
        call.player.set_variable(Lifetime::Session, name, value)?;
    }
    result
}

/// Each item, with what the code gives for its index, itself and the result before it.
fn for_each(call: Call<'_>) -> Evaluated<Vec<(Value, Value)>> {
    let mut results: Vec<(Value, Value)> = Vec::new();
    for (index, item) in items(call)?.into_iter().enumerate() {
        let so_far = results.last().map(|(_, result)| result.clone()).into();
        results.push((item.clone(), evaluate_with(call, [index.into(), item, so_far])?));
    }
    Ok(results)
}

fn is_after(call: Call<'_>, one: &Value, other: &Value) -> Evaluated<bool> {
    if call.has(1) && !call.text(1).is_empty() {
        return Ok(evaluate_with(call, [Value::FALSE, one.clone(), other.clone()])?.number()? > 0.0);
    }
    match (one, other) {
        (Value::Text(one), Value::Text(other)) => Ok(one.to_lowercase() > other.to_lowercase()),
        _ => Ok(one.number()? > other.number()?),
    }
}

/// A merge sort. The library's may panic if a comparison contradicts itself, as a player's can.
fn sorted(call: Call<'_>, items: &[Value]) -> Evaluated<Vec<Value>> {
    if items.len() < 2 {
        return Ok(items.to_vec());
    }
    let (left, right) = items.split_at(items.len() / 2);
    let mut right = sorted(call, right)?.into_iter().peekable();
    let mut merged = Vec::new();
    for item in sorted(call, left)? {
        while let Some(next) = right.peek()
            && is_after(call, &item, next)?
        {
            merged.extend(right.next());
        }
        merged.push(item);
    }
    merged.extend(right);
    Ok(merged)
}
