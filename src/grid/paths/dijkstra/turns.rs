//! The steps that jump point search may take from a cell, by the step that it came by and the walls
//! around it.
//!
//! A path goes on *naturally* in the same direction, or from a diagonal along either of its sides.
//! Any other turn could have been made a cell sooner, unless a wall was in the way: that wall *forces*
//! the turn. Arriving at `a` from the left, where corners may not be cut:
//!
//! ```text
//! # 1 2      3 is natural, and the wall forces 1 and 2
//! > a 3
//! . . .
//! ```

use crate::grid::geometry::{Neighbourhood, Step, is_straight};

pub(super) const STEPS: &[Step] = Neighbourhood::Eight.steps();

/// A bit for each of the 3 x 3 cells about a cell, in reading order.
pub(super) type Around = u16;

/// What each of the eight steps needs of the cells around.
#[derive(Clone, Copy)]
pub(super) struct Turns {
    /// The cells that must be open, and the one that must be a wall.
    tested: [Around; 8],
    open: [Around; 8],
    /// A bit for each step that needs no wall.
    pub natural: u8,
}

impl Turns {
    /// `arrival` is `None` at the start.
    pub fn after(arrival: Option<Step>, cuts_corners: bool) -> Self {
        // A step starts out barred: with no cell tested, `open` can never match.
        let mut turns = Self { tested: [0; 8], open: [1; 8], natural: 0 };
        for (index, &step) in STEPS.iter().enumerate() {
            let Some(wall) =
                arrival.map_or(Some(0), |arrival| wall_for(arrival, step, cuts_corners))
            else {
                continue;
            };
            let beside = if cuts_corners || is_straight(step) {
                0
            } else {
                bit((step.0, 0)) | bit((0, step.1))
            };
            turns.open[index] = bit(step) | beside;
            turns.tested[index] = turns.open[index] | wall;
            turns.natural |= u8::from(wall == 0) << index;
        }
        turns
    }

    /// A bit for each step that may be taken among these `open` cells.
    #[inline(always)]
    pub fn allowed(&self, open: Around) -> u8 {
        (0..8).fold(0, |steps, i| steps | u8::from(open & self.tested[i] == self.open[i]) << i)
    }
}

/// The wall that forces a turn from `arrival` to `step`: 0 if it is natural, `None` if none does.
fn wall_for(arrival @ (down, right): Step, step: Step, cuts_corners: bool) -> Option<Around> {
    let onward = down * step.0 + right * step.1;
    let sideways = (step.0 - onward * down, step.1 - onward * right);
    match (is_straight(arrival), onward, cuts_corners) {
        _ if step == arrival => Some(0),
        (true, 0 | 1, false) => Some(bit((sideways.0 - down, sideways.1 - right))),
        (true, 1, true) => Some(bit(sideways)),
        (false, 1, _) => Some(0),
        // The corner that the diagonal step has just cut.
        (false, 0, true) => Some(bit(((step.0 - down) / 2, (step.1 - right) / 2))),
        _ => None,
    }
}

fn bit((down, right): Step) -> Around {
    1 << (3 * down + right + 4)
}
