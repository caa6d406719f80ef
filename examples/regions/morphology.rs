//! The flags that open and close a mask.

use crate::common::Result;
use crate::foreground::Foreground;
use clap::{Args, ValueEnum};
use gridperm::grid::Footprint;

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
    pub fn apply(&self, foreground: &mut Foreground) -> Result<()> {
        if self.open.is_none() && self.close.is_none() {
            return Ok(());
        }
        let Foreground::Mask(mask) = foreground else {
            return Err(
                "these are labels; --open and --close are for a mask, which --threshold 0 \
                makes of them"
                    .into(),
            );
        };
        let footprint = match self.footprint {
            FootprintFlag::Disk => Footprint::disk,
            FootprintFlag::Square => Footprint::square,
            FootprintFlag::Diamond => Footprint::diamond,
        };
        if let Some(radius) = self.open {
            *mask = mask.opening(&footprint(radius));
        }
        if let Some(radius) = self.close {
            *mask = mask.closing(&footprint(radius));
        }
        Ok(())
    }
}
