//! The harness as its users meet it: through the command line and the library, on made-up cards.

mod adopting;
mod arena;
mod bad_input;
mod chasing;
mod check;
mod data;
mod draft;
#[cfg(unix)]
mod engines;
mod extracting;
#[cfg(unix)]
mod faults;
mod frozen;
mod games;
mod golden;
mod hidden;
mod known_failures;
mod language;
mod manual;
mod ordinary_files;
mod other_tools;
mod pages;
mod players;
mod project;
mod run;
mod shrinking;
mod snapshots;
mod trying;
mod undecided;
