//! Card data and the author's commands, through the command line. The cards and rules here are made up.

mod authoring;
mod coverage;
mod fixtures;
mod import;
mod manual;
mod names;
mod sandbox;
mod subset;
