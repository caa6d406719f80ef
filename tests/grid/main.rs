//! Grids, masks, floods, contacts, melting and text.

mod basics;
mod flood;
mod melt;
#[cfg(feature = "serde")]
mod stored;
#[path = "../../src/testing/mod.rs"]
mod testing;
mod text;
mod text_layouts;
