//! Thirteen queens through the `Problem` trait, beside the same search as plain recursion.

use criterion::Criterion;
use gridperm::perm::{Choices, Limits, Problem, Search};
use std::hint::black_box;
use std::sync::atomic::AtomicBool;

#[derive(Clone, Copy)]
struct Queens(usize);

/// The columns that are attacked from above and along each diagonal.
type Attacks = (u32, u32, u32);

impl Queens {
    #[inline(always)]
    fn each_move(self, (above, left, right): Attacks, mut visit: impl FnMut(Attacks)) {
        let mut safe = !(above | left | right) & ((1 << self.0) - 1);
        while safe != 0 {
            let queen = safe & safe.wrapping_neg();
            safe ^= queen;
            visit((above | queen, (left | queen) << 1, (right | queen) >> 1));
        }
    }

    fn recurse(self, row: usize, attacks: Attacks) -> u64 {
        if row == self.0 {
            return 1;
        }
        let mut count = 0;
        self.each_move(attacks, |next| count += self.recurse(row + 1, next));
        count
    }
}

impl Problem for Queens {
    type Choice = Attacks;

    fn is_solution(&self, path: &[Attacks]) -> bool {
        path.len() == self.0
    }

    fn choices(&mut self, path: &[Attacks], next: &mut Choices<Attacks>) {
        self.each_move(path.last().copied().unwrap_or_default(), |attacks| next.push(attacks));
    }
}

pub fn queens(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("13 queens");
    let mut race = |name: &str, count: &dyn Fn(Queens) -> u64| {
        group.bench_function(name, |b| b.iter(|| assert_eq!(count(black_box(Queens(13))), 73_712)));
    };
    race("plain recursion", &|queens| queens.recurse(0, Attacks::default()));
    race("count", &|queens| Search::new(queens).count());
    race("count, cancellable", &|queens| {
        let flag = AtomicBool::new(false);
        Search::new(queens).within(Limits::new().cancelled_by(&flag)).count().unwrap()
    });
    #[cfg(feature = "rayon")]
    race("par_count", &|queens| Search::new(queens).par_count());
}
