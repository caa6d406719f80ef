//! Our results in the form that a plain loop gives, to compare the two. This is not timed.

use crate::plain::UNREACHED;
use gridperm::grid::volume::{self, LabelVolume, Volume, Voxels};
use gridperm::grid::{Distances, Grid, Mask};

pub trait Answer {
    type Plain: PartialEq;

    fn into_plain(self) -> Self::Plain;
}

macro_rules! answers {
    ($($(for<$item:ident>)? [$ours:ty => $plain:ty] $convert:expr;)*) => {$(
        impl$(<$item: PartialEq>)? Answer for $ours {
            type Plain = $plain;

            fn into_plain(self) -> $plain {
                let convert: fn(Self) -> $plain = $convert;
                convert(self)
            }
        }
    )*};
}

answers! {
    [u64 => u64] |same| same;
    [usize => usize] |same| same;
    for<T> [Option<T> => Option<T>] |same| same;
    for<T> [Vec<T> => Vec<T>] |same| same;
    for<T> [Grid<T> => Vec<T>] Grid::into_vec;
    for<T> [Volume<T> => Vec<T>] Volume::into_vec;
    [Mask => Vec<bool>] |mask| mask.to_grid().into_vec();
    [Voxels => Vec<bool>] |voxels| voxels.to_volume().into_vec();
    [LabelVolume => Vec<u32>] |labels| labels.into_u32().into_vec();
    [Distances => Vec<u32>] |found| found.to_grid().map(|at| at.unwrap_or(UNREACHED)).into_vec();
    // It does not tell its shape, so the two sides compare the distances of the cells reached.
    [volume::Distances => Reached] |found| Reached(found.iter().map(|(_, steps)| steps).collect());
}

/// Distances in reading order, which are equal if those other than [`UNREACHED`] are.
pub struct Reached(pub Vec<u32>);

impl PartialEq for Reached {
    fn eq(&self, other: &Self) -> bool {
        let is_reached = |steps: &&u32| **steps != UNREACHED;
        self.0.iter().filter(is_reached).eq(other.0.iter().filter(is_reached))
    }
}
