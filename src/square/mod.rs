//! Word squares and word rectangles.
