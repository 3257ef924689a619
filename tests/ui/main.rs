//! What a user can do, through the real window with no display: pointer and key events go in,
//! and what a screen reader would read comes out.
#![cfg(test)]

mod analysis;
mod backup;
mod child;
mod club_evening;
mod coach;
mod computer;
mod driver;
mod endings;
mod entering_moves;
mod history;
mod house_rules;
mod importing;
mod journey;
mod lessons;
mod lifecycle;
mod lock;
mod markup;
mod names;
mod online;
mod players;
mod puzzles;
mod results_and_restores;
mod review;
mod saves;
mod saving;
mod screens;
mod settings;
mod themes;
mod tour;
mod tournaments;
mod translations;
mod two_players;
mod unusual_boards;
mod variants;
mod voice;
