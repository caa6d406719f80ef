//! Times, checks and prints the rows.

use crate::answer::Answer;
use crate::memory::Memory;
use std::fmt::Display;
use std::hint::black_box;
use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub enum Size {
    Tiny,
    Usual,
    TenTimes,
}

impl Size {
    /// The one of `three` that is for this size.
    pub fn pick<T: Copy>(self, three: [T; 3]) -> T {
        three[self as usize]
    }
}

struct Row {
    input: String,
    ours: f64,
    plain: Option<f64>,
    peak_kib: Option<u64>,
}

pub struct Table {
    filters: Vec<String>,
    memory: Memory,
    area: &'static str,
    input: String,
    /// Those of the current area, each with a row for every size so far.
    operations: Vec<(String, Vec<Row>)>,
}

impl Table {
    pub fn from_args() -> Self {
        let mut filters =
            Vec::from_iter(std::env::args().skip(1).filter(|arg| !arg.starts_with("--")));
        if filters.is_empty() {
            filters.push(String::new());
        }
        let memory = Memory::new();
        if !memory.is_probe() {
            println!("Ratio: the loop's time over ours. Growth: our time over the usual size's.");
            print_line("", ["input", "ours", "loop", "ratio", "growth", "peak MB"]);
        }
        Self { filters, memory, area: "", input: String::new(), operations: Vec::new() }
    }

    /// Runs `rows` at each size, and prints them by operation.
    pub fn area(&mut self, area: &'static str, rows: fn(&mut Self, Size)) {
        let may_match =
            |filter: &String| filter.split_once('/').is_none_or(|(end, _)| area.ends_with(end));
        if !self.filters.iter().any(may_match) {
            return;
        }
        self.area = area;
        for size in [Size::Tiny, Size::Usual, Size::TenTimes] {
            rows(self, size);
        }
        for (name, rows) in self.operations.drain(..) {
            print_operation(&name, &rows);
        }
    }

    /// Describes the input of the rows that follow.
    pub fn input(&mut self, input: impl Display) {
        self.input = input.to_string();
    }

    /// A row for an operation and its obvious loop.
    pub fn compare<A: Answer>(
        &mut self,
        name: &str,
        mut ours: impl FnMut() -> A,
        mut plain: impl FnMut() -> A::Plain,
    ) {
        let Some(name) = self.wanted(name) else { return };
        if !self.memory.is_probe() {
            assert!(ours().into_plain() == plain(), "{name}, {}: the answers differ", self.input);
        }
        self.add(name, &mut || _ = black_box(ours()), Some(&mut || _ = black_box(plain())));
    }

    /// A row for an operation that no loop of a few lines does.
    pub fn time<A>(&mut self, name: &str, mut ours: impl FnMut() -> A) {
        let Some(name) = self.wanted(name) else { return };
        self.add(name, &mut || _ = black_box(ours()), None);
    }

    fn wanted(&self, name: &str) -> Option<String> {
        let name = format!("{}/{name}", self.area);
        self.filters.iter().any(|filter| name.contains(filter)).then_some(name)
    }

    fn add(&mut self, name: String, ours: &mut dyn FnMut(), plain: Option<&mut dyn FnMut()>) {
        let peak_kib = self.memory.peak_kib(ours);
        if self.memory.is_probe() {
            return;
        }
        let input = self.input.clone();
        let row = Row { input, ours: seconds(ours), plain: plain.map(seconds), peak_kib };
        match self.operations.iter_mut().find(|(known, _)| *known == name) {
            Some((_, rows)) => rows.push(row),
            None => self.operations.push((name, vec![row])),
        }
    }
}

/// The time of one call, in the fastest of several batches.
fn seconds(job: &mut dyn FnMut()) -> f64 {
    const BATCH: Duration = Duration::from_micros(500);
    const BUDGET: Duration = Duration::from_millis(15);
    let start = Instant::now();
    let mut calls = 1;
    let mut best = f64::INFINITY;
    for batches in 1.. {
        let batch_start = Instant::now();
        (0..calls).for_each(|_| black_box(&mut *job)());
        let elapsed = batch_start.elapsed();
        best = best.min(elapsed.as_secs_f64() / f64::from(calls));
        if elapsed < BATCH {
            calls *= 2;
        } else if batches >= 3 && start.elapsed() > BUDGET {
            break;
        }
    }
    best
}

fn print_operation(name: &str, rows: &[Row]) {
    for (size, row) in rows.iter().enumerate() {
        let is_largest = size == Size::TenTimes as usize;
        let columns = [
            Some(row.input.clone()),
            Some(with_unit(row.ours)),
            row.plain.map(with_unit),
            row.plain.map(|plain| format!("{:.2}", plain / row.ours)),
            is_largest.then(|| format!("{:.1}", row.ours / rows[Size::Usual as usize].ours)),
            row.peak_kib.map(|kib| format!("{:.1}", kib as f64 / 1024.0)),
        ];
        print_line(name, columns.each_ref().map(|text| text.as_deref().unwrap_or("-")));
    }
}

fn print_line(name: &str, [input, ours, plain, ratio, growth, peak]: [&str; 6]) {
    println!("{name:<52} {input:>15} {ours:>9} {plain:>9} {ratio:>8} {growth:>6} {peak:>7}");
}

fn with_unit(seconds: f64) -> String {
    match seconds {
        ..1e-6 => format!("{:.0} ns", seconds * 1e9),
        ..1e-3 => format!("{:.1} µs", seconds * 1e6),
        _ => format!("{:.1} ms", seconds * 1e3),
    }
}
