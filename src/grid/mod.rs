//! Grids, masks, flood fill and contact counting.
