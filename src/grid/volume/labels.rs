//! [`LabelVolume`]: the label of every cell of a volume.

use super::dense::Volume;

/// The label of every cell, from [`Regions::to_labels`](super::Regions::to_labels), in the narrowest
/// type that holds them all. A 512³ scan of under 256 regions then takes 128 MB, and not 512.
///
/// ```
/// use gridperm::grid::volume::{Connectivity, LabelVolume, Voxels};
///
/// let dots = Voxels::from_fn([1, 1, 1000], |[_, _, col]| col % 2 == 0)?;
/// let labels = dots.regions(Connectivity::SIX).to_labels();
/// std::assert_matches!(labels, LabelVolume::U16(_));
/// assert_eq!(labels.get([0, 0, 998]), Some(500));
/// assert_eq!(labels.into_u32().as_slice()[..4], [1, 0, 2, 0]);
/// # Ok::<(), gridperm::grid::volume::VolumeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum LabelVolume {
    /// No label is over 255.
    U8(Volume<u8>),
    /// No label is over 65,535.
    U16(Volume<u16>),
    /// Any labels.
    U32(Volume<u32>),
}

impl LabelVolume {
    /// The label at `pos`; `None` outside the box. O(1).
    #[inline]
    #[must_use]
    pub fn get(&self, pos: [usize; 3]) -> Option<u32> {
        match self {
            Self::U8(labels) => labels.get(pos).map(|&label| label.into()),
            Self::U16(labels) => labels.get(pos).map(|&label| label.into()),
            Self::U32(labels) => labels.get(pos).copied(),
        }
    }

    /// The same labels as `u32`. O(cells), unless they are already.
    #[must_use]
    pub fn into_u32(self) -> Volume<u32> {
        match self {
            Self::U8(labels) => widen(&labels),
            Self::U16(labels) => widen(&labels),
            Self::U32(labels) => labels,
        }
    }
}

fn widen<L: Copy + Into<u32>>(labels: &Volume<L>) -> Volume<u32> {
    Volume::new(labels.shape(), labels.as_slice().iter().map(|&label| label.into()).collect())
}
