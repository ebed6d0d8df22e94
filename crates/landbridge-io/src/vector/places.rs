//! A footprint as places.

use std::collections::HashMap;

use landbridge::{Control, Place};

use super::Footprint;
use super::lines::Band;
use super::value::Value;
use crate::error::Result;
use crate::text::quoted;

impl Footprint {
    /// The places, in the file's order, with their names.
    ///
    /// Features with one value in the selected field are one place, named by it. Any other geometry is a place with no
    /// name: each point of a MultiPoint, or a whole MultiPolygon or MultiLineString. A place that misses the grid is an
    /// error. Time is about linear in the vertices and the rows that edges cross.
    pub fn places(&self, control: &Control) -> Result<Vec<(Option<String>, Place)>> {
        let count = self.file.geometries.len();
        if count == 0 {
            return Err(self.blame("the file is empty of points and polygons".into()));
        }
        let mut places = Vec::new();
        let mut named = HashMap::new();
        let mut place_of = Vec::with_capacity(count);
        for geometry in 0..count {
            let value = self.file.feature_of(geometry).map(|feature| &feature.value);
            let name = value.filter(|&value| *value != Value::Null).map(Value::to_string);
            let place = name.clone().map_or(places.len(), |name| *named.entry(name).or_insert(places.len()));
            if place == places.len() {
                places.push((name, Vec::new()));
            }
            place_of.push(place);
        }

        let mut bytes = 0;
        for piece in &self.pieces {
            control.advance("placing", piece.geometry(), count)?;
            let runs = &mut places[place_of[piece.geometry()]].1;
            let before = runs.len();
            self.draw(piece, Band::whole(self.ground.shape), false, &mut |run| runs.push(run));
            bytes += size_of_val(&runs[before..]) as u64;
            control.reserve(bytes)?;
        }
        if let Some(&(geometry, [x, y])) = self.missed.iter().find(|missed| places[place_of[missed.0]].1.is_empty()) {
            let place = place_of[geometry];
            let name = places[place].0.as_deref().map_or_else(|| (place + 1).to_string(), quoted);
            return Err(self.blame(format!("place {name}, at {x},{y}, is off the grid, which spans {}", self.extent)));
        }
        Ok(places.into_iter().map(|(name, runs)| (name, Place::from_runs(runs))).collect())
    }
}
