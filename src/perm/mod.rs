//! Lexicographic enumeration and backtracking.
