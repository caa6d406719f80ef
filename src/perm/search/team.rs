//! The workers of one search: one alone, or one for each of rayon's threads.

use super::division::Division;
use super::frontier::Span;
use super::limits::GaveUp;
use super::monitor::Monitor;
use super::problem::Problem;
use super::worker::Worker;

/// The workers of a search that has ended.
pub(super) struct Team<P: Problem> {
    /// Empty if the search gave up while it was being divided.
    workers: Vec<Worker<P>>,
    pub gave_up: Option<GaveUp>,
}

/// What a search left undone.
pub(super) enum Left {
    /// All that it started with.
    Everything,
    Spans(Vec<Span>),
    /// It cannot be told, as the problem's choices changed under a shard.
    Unknown,
}

impl<P: Problem> Team<P> {
    /// Runs `work` on this thread.
    pub fn alone(
        problem: P,
        monitor: &Monitor<'_>,
        work: impl FnOnce(&mut Worker<P>) -> Result<(), GaveUp>,
    ) -> Self {
        let mut worker = Worker::new(problem, None, monitor);
        Self { gave_up: work(&mut worker).err(), workers: vec![worker] }
    }

    /// How many solutions were counted or visited, up to `u64::MAX`.
    pub fn found(&self) -> u64 {
        self.workers.iter().map(Worker::found).fold(0, u64::saturating_add)
    }

    /// `answer` if the search ran to its end, which is then reported.
    pub fn finish<T>(&self, monitor: &Monitor<'_>, answer: T) -> Result<T, GaveUp> {
        self.gave_up.map_or(Ok(answer), Err).inspect(|_| monitor.report_done())
    }

    pub fn left(&self) -> Left {
        let Some(division) = self.workers.first().and_then(Worker::division) else {
            return Left::Everything;
        };
        let unfinished: Vec<_> = self.workers.iter().filter_map(Worker::unfinished).collect();
        if division.has_overlap() && (self.gave_up.is_some() || !unfinished.is_empty()) {
            return Left::Unknown;
        }
        let reached = self.workers.iter().filter_map(Worker::division).map(Division::reached).max();
        division.left(&unfinished, reached.unwrap_or(0)).map_or(Left::Everything, Left::Spans)
    }
}

#[cfg(feature = "rayon")]
mod threads {
    use super::super::{cut::Cut, step_budget::StepBudget, tree::Tree};
    use super::{Division, GaveUp, Monitor, Problem, Team, Worker};
    use rayon::prelude::*;
    use std::ops::ControlFlow;
    use std::sync::Mutex;

    impl<P: Problem<Choice: Send> + Clone + Send> Team<P> {
        /// Divides the tree, and then runs `work` with a worker for each thread.
        pub fn on_every_thread(
            problem: P,
            monitor: &Monitor<'_>,
            work: impl Fn(&mut Worker<P>) -> Result<(), GaveUp> + Sync,
        ) -> Self {
            let records = match divide(&problem, monitor) {
                Ok(records) => records,
                Err(gave_up) => return Self { workers: Vec::new(), gave_up: Some(gave_up) },
            };
            let parts: Vec<_> = records.into_iter().map(|part| (problem.clone(), part)).collect();
            let ends = parts.into_par_iter().with_max_len(1).map(|(problem, record)| {
                let mut worker = Worker::new(problem, Some(record), monitor);
                (monitor.cutoff().stop_on_panic(|| work(&mut worker)), worker)
            });
            let (outcomes, workers): (Vec<_>, _) = ends.unzip();
            Self { workers, gave_up: outcomes.into_iter().find_map(Result::err) }
        }

        /// Visits solutions on every thread, and stops soon after any `Err`.
        pub fn visit_on_every_thread<E: Send>(
            problem: P,
            monitor: &Monitor<'_>,
            visit: impl Fn(&[P::Choice]) -> Result<(), E> + Sync,
        ) -> (Self, Option<E>) {
            let failure = Mutex::new(None);
            let team = Self::on_every_thread(problem, monitor, |worker| {
                let flow = worker.solve(monitor, |path| {
                    if monitor.cutoff().excludes(0) {
                        return ControlFlow::Break(None);
                    }
                    let Err(error) = visit(path) else { return ControlFlow::Continue(()) };
                    monitor.cutoff().lower_to(0);
                    ControlFlow::Break(Some(error))
                })?;
                match flow {
                    ControlFlow::Continue(()) => {}
                    ControlFlow::Break(None) => worker.put_back(),
                    ControlFlow::Break(error) => *failure.lock().expect(NOT_POISONED) = error,
                }
                Ok(())
            });
            (team, failure.into_inner().expect(NOT_POISONED))
        }
    }

    const NOT_POISONED: &str = "no thread has panicked";

    /// A record of the top of the tree for each thread, as a choice need not be `Clone`.
    fn divide<P: Problem<Choice: Send> + Clone + Send>(
        problem: &P,
        monitor: &Monitor<'_>,
    ) -> Result<Vec<Division<P::Choice>>, GaveUp> {
        let tree = |problem| Tree::new(problem, monitor.trail());
        let cut = Cut::find(&mut tree(problem.clone()), &mut StepBudget::default(), monitor)?;
        let record = |problem| {
            Division::record(&mut tree(problem), cut, &mut StepBudget::default(), monitor)
        };
        let problems = vec![problem.clone(); rayon::current_num_threads()];
        let mut records: Vec<_> = problems.into_par_iter().map(record).collect::<Result<_, _>>()?;
        let leader = records.swap_remove(0);
        let mut records: Vec<_> =
            records.into_iter().filter_map(|other| other.join(&leader)).collect();
        records.push(leader);
        Ok(records)
    }
}
