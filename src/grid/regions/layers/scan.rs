//! Compares each cell of a volume with the background and with the cell before it on each axis.
//!
//! A large volume fits no cache, so one loop runs all four tests on a batch of cells, and memory is
//! read as it goes. That loop is compiled for each vector level, and labels cells of `u32` 1.15 to 1.5
//! times as fast as a loop for each test.

use crate::grid::mask::pack_words;
use crate::grid::regions::flat::flag_equal_to_earlier;
use crate::simd::level;
use fearless_simd::dispatch;

/// The cells that are compared at once. Tests go with fewer, so that small volumes have whole batches.
const BATCH: usize = if cfg!(test) { 64 } else { 512 };

/// Flat bits of a volume.
pub(super) struct Likeness {
    /// The cells that are not background.
    pub cells: Vec<u64>,
    /// For each axis, the cells that are like the one a stride earlier, neighbour or not.
    pub like_earlier: [Vec<u64>; 3],
}

pub(super) fn scan<T: PartialEq>(values: &[T], background: &T, strides: [usize; 3]) -> Likeness {
    let mut all = [(); 4].map(|()| Vec::with_capacity(values.len().next_multiple_of(BATCH) / 64));
    dispatch!(level(), simd => {
        let mut flags = [[0; BATCH]; 4];
        for first in (0..values.len()).step_by(BATCH) {
            flag_batch(values, first, background, strides, &mut flags);
            for (bits, flags) in all.iter_mut().zip(&flags) {
                let mut words = [0; BATCH / 64];
                pack_words(simd, flags, &mut words);
                bits.extend_from_slice(&words);
            }
        }
    });
    all.iter_mut().for_each(|bits| bits.truncate(values.len().div_ceil(64)));
    let [cells, like_earlier @ ..] = all;
    Likeness { cells, like_earlier }
}

/// Writes the flags of the batch from `first` on, in the order of the fields of [`Likeness`].
#[inline(always)]
fn flag_batch<T: PartialEq>(
    values: &[T],
    first: usize,
    background: &T,
    strides: [usize; 3],
    [in_runs, alike @ ..]: &mut [[u8; BATCH]; 4],
) {
    let whole = |by: usize| values.get(first.wrapping_sub(by)..)?.first_chunk::<BATCH>();
    if let (Some(here), [Some(layer), Some(up), Some(left)]) = (whole(0), strides.map(whole)) {
        for (place, value) in here.iter().enumerate() {
            in_runs[place] = (value != background).into();
            alike[0][place] = (*value == layer[place]).into();
            alike[1][place] = (*value == up[place]).into();
            alike[2][place] = (*value == left[place]).into();
        }
        return;
    }
    // The first layer, or the end of the volume.
    let len = BATCH.min(values.len() - first);
    in_runs.fill(0);
    for (flag, value) in in_runs.iter_mut().zip(&values[first..]) {
        *flag = (value != background).into();
    }
    for (flags, by) in alike.iter_mut().zip(strides) {
        flag_equal_to_earlier(values, first, by, &mut flags[..len]);
    }
}
