//! Lists and counts as Slint takes them.

use slint::{Model, ModelRc, VecModel};

pub fn int(count: impl TryInto<i32>) -> i32 {
    count.try_into().unwrap_or(i32::MAX)
}

pub fn list<T: Clone + 'static>(rows: impl IntoIterator<Item = T>) -> ModelRc<T> {
    ModelRc::new(VecModel::from_iter(rows))
}

/// Puts these rows into the list that a property already has, and returns that list. A new list
/// would lose the focus, the scroll position and any press that has begun.
pub fn refill<T: Clone + PartialEq + 'static>(
    shown: ModelRc<T>,
    rows: impl IntoIterator<Item = T>,
) -> ModelRc<T> {
    match shown.as_any().downcast_ref::<VecModel<T>>() {
        Some(model) => update(model, rows),
        None => return list(rows),
    }
    shown
}

/// Touches only the rows that differ, so that the rest are not drawn again and can animate.
pub fn update<T: Clone + PartialEq + 'static>(
    model: &VecModel<T>,
    rows: impl IntoIterator<Item = T>,
) {
    let mut count = 0;
    for row in rows {
        match model.row_data(count) {
            None => model.push(row),
            Some(old) if old != row => model.set_row_data(count, row),
            Some(_) => {}
        }
        count += 1;
    }
    while model.row_count() > count {
        model.remove(model.row_count() - 1);
    }
}
