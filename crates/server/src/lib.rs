//! A Shashka server for a club or a school.
