//! A three-way merge of JSON, which keeps what a newer release wrote.

use serde_json::Value;

/// Applies to `stored` the changes from `known`, which is how this release read it, to `new`.
pub fn merge(stored: &Value, known: &Value, new: Value) -> Value {
    if stored == known {
        return new;
    }
    match (stored, known, new) {
        (_, _, new) if new == *known => stored.clone(),
        (Value::Object(stored), Value::Object(known), Value::Object(mut new)) => {
            for (name, stored) in stored {
                let merged = match (known.get(name), new.remove(name)) {
                    (Some(known), Some(new)) => merge(stored, known, new),
                    (Some(_), None) => continue,
                    (None, new) => new.unwrap_or_else(|| stored.clone()),
                };
                new.insert(name.clone(), merged);
            }
            Value::Object(new)
        }
        (Value::Array(stored), Value::Array(known), Value::Array(new)) => {
            let merged = new.into_iter().map(|new| match (find(stored, &new), find(known, &new)) {
                (Some(stored), Some(known)) => merge(stored, known, new),
                _ => new,
            });
            let unknown = stored.iter().filter(|item| find(known, item).is_none());
            merged.chain(unknown.cloned()).collect()
        }
        (_, _, new) => new,
    }
}

/// Finds an item's counterpart: by its id if it has one, and else by the fields that both have.
fn find<'a>(items: &'a [Value], item: &Value) -> Option<&'a Value> {
    items.iter().find(|other| match (item, other) {
        (Value::Object(item), _) if item.contains_key("id") => item.get("id") == other.get("id"),
        (Value::Object(item), Value::Object(other)) => {
            item.iter().all(|(name, value)| other.get(name).is_none_or(|other| other == value))
        }
        _ => item == *other,
    })
}
