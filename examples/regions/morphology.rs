//! The flags that open and close a mask.

use crate::common::Result;
use crate::foreground::Foreground;
use clap::{Args, ValueEnum};
use gridperm::Mask;
use gridperm::grid::Footprint;

const NOT_A_MASK: &str =
    "these are labels; --open and --close are for a mask, which --threshold 0 makes of them";

#[derive(Args)]
pub struct Morphology {
    /// Open a mask: remove what a footprint of this radius does not fit in, such as thin bridges
    #[arg(long, value_name = "RADIUS")]
    open: Option<usize>,
    /// Close a mask: fill the gaps that a footprint of this radius does not fit in
    #[arg(long, value_name = "RADIUS")]
    close: Option<usize>,
    /// The shape that opens and closes
    #[arg(long, default_value = "disk")]
    footprint: FootprintFlag,
}

#[derive(Clone, Copy, ValueEnum)]
enum FootprintFlag {
    Disk,
    Square,
    Diamond,
}

impl Morphology {
    pub fn open(&self, foreground: &mut Foreground) -> Result<()> {
        self.apply(Mask::opening, self.open, foreground)
    }

    pub fn close(&self, foreground: &mut Foreground) -> Result<()> {
        self.apply(Mask::closing, self.close, foreground)
    }

    fn apply(
        &self,
        operation: fn(&Mask, &Footprint) -> Mask,
        radius: Option<usize>,
        foreground: &mut Foreground,
    ) -> Result<()> {
        let Some(radius) = radius else { return Ok(()) };
        let Foreground::Mask(mask) = foreground else { return Err(NOT_A_MASK.into()) };
        let footprint = match self.footprint {
            FootprintFlag::Disk => Footprint::disk(radius),
            FootprintFlag::Square => Footprint::square(radius),
            FootprintFlag::Diamond => Footprint::diamond(radius),
        };
        *mask = operation(mask, &footprint);
        Ok(())
    }
}
