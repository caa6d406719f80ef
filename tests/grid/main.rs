//! Grids, masks, floods, contacts, melting and text.

mod basics;
#[path = "../common/mod.rs"]
mod common;
mod flood;
mod melt;
mod oracle;
#[cfg(feature = "serde")]
mod stored;
mod text;
mod text_layouts;
