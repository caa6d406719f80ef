//! The ways in which a breadth-first search decides on a step. Each is compiled on its own.
//!
//! The gains are for four neighbours, on grids of about 512 x 512.

pub(super) trait Mode {
    /// Whether the caller is asked about each step. If not, the walls are marked.
    const ASKS: bool = false;
    /// Whether all the straight steps from one depth are tried before any diagonal one.
    const STRAIGHT_FIRST: bool = false;
    const BRANCHLESS: bool = false;
}

/// Asks the caller's test of cells, so a small search pays only for the cells that it reaches.
pub(super) struct AskCells;

impl Mode for AskCells {
    const ASKS: bool = true;
}

/// Asks the caller's test of steps.
///
/// A path then follows the step that first reached each cell, so straight steps go first. That
/// queues each depth by the length of the straight run that its cells end, longest first, and so
/// every cell extends the longest run that it can.
pub(super) struct AskSteps;

impl Mode for AskSteps {
    const ASKS: bool = true;
    const STRAIGHT_FIRST: bool = true;
}

/// Takes a step if its cell has no mark. This is 1.4 to 3.2 times as fast as asking and, on open
/// ground, 1.5 times as fast as [`Branchless`].
pub(super) struct ReadMarks;

impl Mode for ReadMarks {}

/// As [`ReadMarks`], with no branch for the processor to mispredict:
///
/// ```text
/// queue[tail] = next;  tail += (mark[next] == 0);  mark[next] = 1
/// ```
///
/// This is 1.6 times as fast on maps of rooms or scattered walls, and 2.4 times on denser noise.
pub(super) struct Branchless;

impl Mode for Branchless {
    const BRANCHLESS: bool = true;
}
