//! The bit-parallel engines. None of them is generic over a caller's types.

pub(crate) mod pack;
