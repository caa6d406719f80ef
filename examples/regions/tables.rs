//! The two tables: of regions, and of the pairs that touch.

use gridperm::grid::{Contact, Regions};
use std::io::{self, BufWriter, Write};

pub fn print_regions(regions: &Regions, out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    writeln!(
        out,
        " region      area perimeter    top   left bottom  right centre_row centre_col edge"
    )?;
    for region in regions {
        let (rows, cols) = region.bounds();
        let (row, col) = region.centroid();
        write!(out, "{:7} {:9} {:9}", region.label(), region.area(), region.perimeter())?;
        write!(out, " {:6} {:6} {:6} {:6}", rows.start, cols.start, rows.end - 1, cols.end - 1)?;
        let edge = if region.touches_edge() { "yes" } else { "no" };
        writeln!(out, " {row:10.2} {col:10.2} {edge:>4}")?;
    }
    out.flush()
}

pub fn print_contacts(regions: &Regions, out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    writeln!(out, " region   other    border")?;
    for Contact { labels: (region, other), length } in regions.contacts() {
        writeln!(out, "{region:7} {other:7} {length:9}")?;
    }
    out.flush()
}
