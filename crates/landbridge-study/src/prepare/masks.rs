//! Boolean arrays on a map's grid.

use landbridge::{Control, Mask};

use super::{Held, Map, Source};
use crate::Result;

impl Map<'_> {
    /// The cells above 0 of another raster, which is brought onto the grid as a source is. Messages call it `name`.
    pub fn mask(&self, name: &str, raster: &Source, control: &Control) -> Result<Mask> {
        let fitted = self.site().fit(name, raster, true, control)?;
        Ok(Mask::holding(fitted.layer(), [&">0".parse()?], control)?)
    }

    /// The mask that an option names, unless it lists values.
    pub(super) fn held_mask(&self, option: &Option<String>, control: &Control) -> Result<Option<Mask>> {
        let Some(name) = option else { return Ok(None) };
        match self.options().held.named(name.as_ref())? {
            Some(Held::Raster(raster)) => self.mask(name, &raster.clone().into(), control).map(Some),
            _ => Ok(None),
        }
    }
}
