//! `arena import` and `arena judge`, on a log that is made up.

mod import;
mod judge;
mod made_up;
