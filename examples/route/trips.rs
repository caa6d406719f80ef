//! Reads the trips of a .scen file.

use gridperm::Pos;

#[derive(Debug, PartialEq)]
pub struct Trip {
    pub line: usize,
    pub from: Pos,
    pub to: Pos,
    /// The published length of a shortest path.
    pub length: f64,
}

const EXPECTED: &str =
    "expected: bucket, map, width, height, start x, start y, goal x, goal y, length";

/// The trips on a map of `(rows, cols)`. Lines above the first trip that do not start with a number,
/// such as `version 1`, are passed over.
pub fn parse(text: &str, shape: (usize, usize)) -> Result<Vec<Trip>, String> {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ';' | '"');
    let lines = text.lines().flat_map(|line| line.split('\r')).zip(1..);
    let mut trips = Vec::new();
    for (text, line) in lines {
        // Where tabs or semicolons separate, a comma is a decimal mark.
        let text = text.replace(',', if text.trim().contains(['\t', ';']) { "." } else { " " });
        let fields: Vec<_> = text.split(is_separator).filter(|field| !field.is_empty()).collect();
        if fields.first().is_none_or(|first| trips.is_empty() && first.parse::<u32>().is_err()) {
            continue;
        }
        // A map's name may hold spaces, so the numbers are counted from the end.
        let numbers = fields.last_chunk().filter(|_| fields.len() >= 9).and_then(numbers);
        let Some(([cols, rows, x, y, goal_x, goal_y], length)) = numbers else {
            return Err(format!("line {line}: {EXPECTED}"));
        };
        if (rows, cols) != shape {
            let (map_rows, map_cols) = shape;
            return Err(format!(
                "line {line}: the trip is for a map {cols} wide and {rows} high, but this one is \
                 {map_cols} wide and {map_rows} high"
            ));
        }
        trips.push(Trip { line, from: Pos::new(y, x), to: Pos::new(goal_y, goal_x), length });
    }
    if trips.is_empty() { Err(format!("there are no trips; {EXPECTED}")) } else { Ok(trips) }
}

fn numbers([whole @ .., length]: &[&str; 7]) -> Option<([usize; 6], f64)> {
    let whole: Vec<_> = whole.iter().map(|field| field.parse().ok()).collect::<Option<_>>()?;
    Some((whole.try_into().ok()?, length.parse().ok().filter(|length: &f64| length.is_finite())?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn x_is_the_column_however_the_file_is_saved() {
        for text in [
            "version 1\n\n0\tmy maps/a.map\t5\t3\t4\t0\t1\t2\t3.83\n",
            "Trips\r\nVERSION 1.0\r\n0 a.map 5 3 4 0 1 2 3.83\r\n\r\n",
            "version 1;;\n;;\n0;a.map;5;3;4;0;1;2;3,83",
            "version 1\r,,\r0,\"a.map\",5,3,4,0,1,2,3.83",
        ] {
            let trip = Trip { line: 3, from: Pos::new(0, 4), to: Pos::new(2, 1), length: 3.83 };
            assert_eq!(parse(text, (3, 5)), Ok(vec![trip]));
        }
    }

    #[test]
    fn errors_name_their_line_and_cause() {
        for (text, start) in [
            ("version 1", "there are no trips"),
            ("version 1\n0 a.map 5 3 4 0 1 2", "line 2: expected: bucket"),
            ("0 a.map 5 3 4 0 1 2 NaN", "line 1: expected: bucket"),
            ("0 a.map 5 3 4 0 1 2 3\nend", "line 2: expected: bucket"),
            ("0 a.map 3 5 4 0 1 2 3", "line 1: the trip is for a map 3 wide and 5 high"),
        ] {
            let error = parse(text, (3, 5)).unwrap_err();
            assert!(error.starts_with(start), "{error}");
        }
    }
}
