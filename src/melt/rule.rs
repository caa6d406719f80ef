//! [`Melt`]: the rule by which cheese melts.

use super::counts::HourlyCounts;
use super::{Cheese, Melted, Melting};
use crate::grid::{Edge, Front, Grid, GridError, Mask, Topology};
use std::ops::Deref;

/// Which air melts cheese.
///
/// ```
/// use gridperm::{Mask, melt::{Air, Melt}};
///
/// let ring: Mask = "###\n#.#\n###".parse()?;
/// assert_eq!(Melt::new(&ring).air(Air::Outside).run()?.per_hour(), [4, 4]);
/// assert_eq!(Melt::new(&ring).air(Air::Any).run()?.per_hour(), [8]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Air {
    /// Only air that connects, across the sides of cells, to the space beyond the edge.
    #[default]
    Outside,
    /// Sealed air too.
    Any,
}

/// A melting rule that cannot work.
///
/// ```
/// use gridperm::{Edge, Mask, melt::{Melt, MeltError}};
///
/// let error = Melt::new(&Mask::new(2, 3)).edge(Edge::Closed).run().unwrap_err();
/// assert_eq!(error, MeltError::NoOutside);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MeltError {
    /// Only outside air melts, and there is none.
    #[error("there is no outside air, as every edge is closed or wraps; let any air melt instead")]
    NoOutside,
    /// The contacts needed are out of range, or given for a grid of another shape.
    #[error(transparent)]
    Contacts(#[from] GridError),
}

#[derive(Clone, Debug)]
enum MinContacts<'a> {
    Uniform(u8),
    PerCell(Grid<u8, &'a [u8]>),
}

/// Melts cheese by a rule of your choice. The defaults are those of
/// [`melt_hours`](super::melt_hours); under others, melting may stall with cheese left.
///
/// Time is O(cells) under every rule, however many the hours. On any shape, [`run`](Self::run) takes
/// at most [2 bytes a cell](crate::grid#memory). [`start`](Self::start) adds the list of each hour's
/// cells, and [`melting_hours`](Self::melting_hours) 4 bytes a cell for its result.
///
/// ```
/// use gridperm::{Mask, melt::Melt};
///
/// // Baekjoon 2636: one side on air is enough. How long, and how much is left for the last hour?
/// let melted = Melt::new(&!Mask::new(5, 6)).min_contacts(1).run()?;
/// assert_eq!((melted.hours(), melted.per_hour().last()), (3, Some(&2)));
/// # Ok::<(), gridperm::melt::MeltError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing melts until `run`, `start` or `melting_hours`"]
pub struct Melt<'a> {
    cheese: Mask,
    min_contacts: MinContacts<'a>,
    topology: Topology,
    edge: Edge,
    air: Air,
}

impl<'a> Melt<'a> {
    /// The default rule: two of four sides on outside air, with air beyond the edges. O(cells). It
    /// keeps its own mask of the cheese, so `cheese` may be a temporary.
    ///
    /// ```
    /// use gridperm::{Mask, melt::Melt, melt_hours};
    ///
    /// let melt = Melt::new(&!Mask::new(98, 98));
    /// assert_eq!(melt.run()?.hours(), melt_hours(!Mask::new(98, 98)));
    /// # Ok::<(), gridperm::melt::MeltError>(())
    /// ```
    pub fn new(cheese: &impl Cheese) -> Self {
        Self {
            cheese: cheese.as_mask().into_owned(),
            min_contacts: MinContacts::Uniform(2),
            topology: Topology::FOUR,
            edge: Edge::Open,
            air: Air::Outside,
        }
    }

    /// How many neighbours on air melt a cell: from 1 to the number of neighbours.
    ///
    /// ```
    /// use gridperm::{Mask, melt::Melt};
    ///
    /// let melted = Melt::new(&!Mask::new(2, 2)).min_contacts(3).run()?;
    /// assert_eq!((melted.hours(), melted.remaining().count()), (0, 4));
    /// # Ok::<(), gridperm::melt::MeltError>(())
    /// ```
    pub fn min_contacts(self, contacts: u8) -> Self {
        Self { min_contacts: MinContacts::Uniform(contacts), ..self }
    }

    /// Gives each cell its own [`min_contacts`](Self::min_contacts), at least 1 where there is
    /// cheese. A cell that needs more contacts than it has neighbours never melts.
    ///
    /// ```
    /// use gridperm::{Grid, Topology, melt::{Air, Melt}};
    ///
    /// // Baekjoon 10711: sand of strength s falls when s of its 8 neighbours are empty.
    /// let sand = Grid::from_rows([[0, 0, 0, 0], [0, 7, 7, 9], [0, 0, 0, 0]])?;
    /// let waves = Melt::new(&sand).min_contacts_per_cell(&sand).topology(Topology::EIGHT);
    /// assert_eq!(waves.air(Air::Any).run()?.per_hour(), [1, 1]);
    /// # Ok::<(), gridperm::melt::MeltError>(())
    /// ```
    pub fn min_contacts_per_cell(self, contacts: &'a Grid<u8, impl Deref<Target = [u8]>>) -> Self {
        Self { min_contacts: MinContacts::PerCell(contacts.as_view()), ..self }
    }

    /// Which neighbours are contacts, and what wraps. Air itself flows only across the sides of
    /// cells: six on hexagons, and four on squares, even with [`Topology::EIGHT`].
    ///
    /// ```
    /// use gridperm::{Mask, Topology, melt::{Air, Melt}};
    ///
    /// // Bootstrap percolation: a diagonal of air takes a whole torus.
    /// let cheese = Mask::from_fn(8, 8, |pos| pos.row != pos.col);
    /// let melted = Melt::new(&cheese).topology(Topology::FOUR.wrapping()).air(Air::Any).run()?;
    /// assert_eq!((melted.hours(), melted.remaining().count()), (4, 0));
    /// # Ok::<(), gridperm::melt::MeltError>(())
    /// ```
    pub fn topology(self, topology: Topology) -> Self {
        Self { topology, ..self }
    }

    /// Whether the space beyond the edge is air ([`Edge::Open`]) or a wall ([`Edge::Closed`]).
    ///
    /// ```
    /// use gridperm::{Edge, Mask, melt::{Air, Melt}};
    ///
    /// let boxed = Melt::new(&!Mask::new(3, 3)).edge(Edge::Closed).air(Air::Any).run()?;
    /// assert_eq!(boxed.hours(), 0);
    /// # Ok::<(), gridperm::melt::MeltError>(())
    /// ```
    pub fn edge(self, edge: Edge) -> Self {
        Self { edge, ..self }
    }

    /// Whether air sealed in a hole melts cheese too.
    ///
    /// ```
    /// use gridperm::{Mask, melt::{Air, Melt}};
    ///
    /// let ring: Mask = "###\n#.#\n###".parse()?;
    /// assert_eq!(Melt::new(&ring).air(Air::Any).run()?.hours(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn air(self, air: Air) -> Self {
        Self { air, ..self }
    }

    /// Melts until nothing more will.
    ///
    /// # Errors
    ///
    /// [`MeltError`], for a rule that cannot work.
    ///
    /// ```
    /// use gridperm::{Mask, melt::Melt};
    ///
    /// assert_eq!(Melt::new(&!Mask::new(3, 3)).run()?.per_hour(), [4, 4, 1]);
    /// # Ok::<(), gridperm::melt::MeltError>(())
    /// ```
    pub fn run(&self) -> Result<Melted, MeltError> {
        let mut front = self.front()?;
        let counts = std::iter::repeat_with(|| front.take()).take_while(|&cells| cells > 0);
        let per_hour = HourlyCounts::new(self.cheese.rows() * self.cheese.cols(), counts);
        Ok(Melted { per_hour, remaining: front.solid() })
    }

    /// Melts one hour at each step of an iterator.
    ///
    /// # Errors
    ///
    /// [`MeltError`], for a rule that cannot work.
    ///
    /// ```
    /// use gridperm::{Mask, Pos, melt::Melt};
    ///
    /// assert_eq!(Melt::new(&!Mask::new(3, 3)).start()?.last(), Some(vec![Pos::new(1, 1)]));
    /// # Ok::<(), gridperm::melt::MeltError>(())
    /// ```
    pub fn start(&self) -> Result<Melting, MeltError> {
        self.front().map(Melting)
    }

    /// For each cell the hour, from 1, in which it melts; 0 for air and for cheese that never does.
    ///
    /// # Errors
    ///
    /// [`MeltError`], for a rule that cannot work.
    ///
    /// ```
    /// use gridperm::{Mask, melt::Melt};
    ///
    /// assert_eq!(Melt::new(&!Mask::new(3, 3)).melting_hours()?.row(1), [2, 3, 2]);
    /// # Ok::<(), gridperm::melt::MeltError>(())
    /// ```
    pub fn melting_hours(&self) -> Result<Grid<u32>, MeltError> {
        let mut front = self.front()?;
        let mut hours = Grid::new(self.cheese.rows(), self.cheese.cols(), 0);
        let mut hour = 1;
        while front.take_each(|pos| hours[pos] = hour) > 0 {
            hour += 1;
        }
        Ok(hours)
    }

    /// The air as it stands before the first hour.
    fn front(&self) -> Result<Front, MeltError> {
        let has_outside = self.edge == Edge::Open && self.topology.has_edge();
        if self.air == Air::Outside && !has_outside {
            return Err(MeltError::NoOutside);
        }
        let mut front = match &self.min_contacts {
            MinContacts::Uniform(contacts) => Front::new(&self.cheese, self.topology, *contacts)?,
            MinContacts::PerCell(grid) => {
                Front::with_thresholds(&self.cheese, self.topology, grid)?
            }
        };
        if self.air == Air::Any {
            front.open_everywhere();
        }
        if has_outside {
            front.open_edge();
        }
        Ok(front)
    }
}
