//! Dates, in the parts that each language writes in its own way.

use super::lists::int;
use chrono::{DateTime, Datelike, Local, NaiveDateTime, Timelike};
use shashka_core::time::Time;
use shashka_ui::Day;

/// `seconds` are counted from 1970.
pub fn day_at(seconds: i64, now: Time) -> Day {
    let then = DateTime::from_timestamp(seconds, 0).unwrap_or_default().with_timezone(&Local);
    day(then.naive_local(), now.local.naive_local())
}

pub fn day(then: NaiveDateTime, now: NaiveDateTime) -> Day {
    Day {
        days_ago: int((now.date() - then.date()).num_days()),
        day: int(then.day()),
        month: int(then.month()),
        year: then.year(),
        this_year: then.year() == now.year(),
        time: slint::format!("{}:{:02}", then.hour(), then.minute()),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn yesterday_begins_at_midnight_even_across_a_new_year() {
        let day = super::day(
            "2025-12-31T23:59:00".parse().unwrap(),
            "2026-01-01T00:01:00".parse().unwrap(),
        );
        assert_eq!((day.days_ago, day.this_year, day.time.as_str()), (1, false, "23:59"));
    }
}
