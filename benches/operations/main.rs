//! Operations beside the obvious loop: what a caller would write in a few lines over a `Vec`.
//!
//! `cargo bench --bench operations -- FILTER...` prints the rows whose `area/operation` contains a
//! filter. Each operation has a tiny input, a usual one, and one of ten times that. Each side starts
//! from its own form of the input, such as a `Mask` or a `Vec<bool>`, and their answers must agree.

mod answer;
mod enumerations;
mod grids;
mod inputs;
mod memory;
mod morphology;
mod paths;
mod plain;
mod regions;
mod search;
mod table;
mod volumes;
mod words;

fn main() {
    let mut table = table::Table::from_args();
    table.area("grids", grids::rows);
    table.area("morphology", morphology::rows);
    table.area("regions", regions::rows);
    table.area("paths", paths::rows);
    table.area("volumes", volumes::rows);
    table.area("enumerations", enumerations::rows);
    table.area("search", search::rows);
    table.area("words", words::rows);
}
