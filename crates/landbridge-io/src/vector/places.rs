//! A footprint as places.

use std::collections::{HashMap, HashSet};

use landbridge::{Control, Place};

use super::Footprint;
use super::collector::Feature;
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
        let (names, place_of) = self.group_by_name();
        let mut places = Vec::from_iter(names.into_iter().map(|name| (name, Vec::new())));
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

    /// For each of the [places](Self::places), the sum over its features of the field that was selected in `weighed`,
    /// which is the same file. A value that is missing, negative or no number is an error.
    #[doc(hidden)]
    pub fn weights(&self, weighed: &Self) -> Result<Vec<f64>> {
        let (names, place_of) = self.group_by_name();
        let Some(field) = weighed.file.field.as_deref().filter(|_| weighed.file.geometries.len() == place_of.len())
        else {
            return Err(self.blame("it changed while it was read".into()));
        };
        let mut weights = vec![0.0; names.len()];
        let mut counted = HashSet::new();
        for (geometry, place) in place_of.into_iter().enumerate() {
            // Each point of a MultiPoint is a geometry of its own.
            if let Some(feature) = weighed.file.feature_of(geometry).filter(|it| counted.insert((place, it.number))) {
                weights[place] += weight_of(feature, field).map_err(|cause| self.blame(cause))?;
            }
        }
        Ok(weights)
    }

    /// Each place's name, and each geometry's place.
    fn group_by_name(&self) -> (Vec<Option<String>>, Vec<usize>) {
        let mut names = Vec::new();
        let mut named = HashMap::new();
        let place_of = |geometry| {
            let value = self.file.feature_of(geometry).map(|feature| &feature.value);
            let name = value.filter(|&value| *value != Value::Null).map(Value::to_string);
            let place = name.clone().map_or(names.len(), |name| *named.entry(name).or_insert(names.len()));
            if place == names.len() {
                names.push(name);
            }
            place
        };
        let place_of = (0..self.file.geometries.len()).map(place_of).collect();
        (names, place_of)
    }
}

fn weight_of(Feature { number, value }: &Feature, field: &str) -> Result<f64, String> {
    let field = quoted(field);
    let weight = match value {
        Value::Null => return Err(format!("feature {number} has no weight: its field {field} is empty")),
        Value::Number(weight) => *weight,
        Value::Text(text) => text.trim().parse().unwrap_or(f64::NAN),
    };
    if !(0.0..=f64::MAX).contains(&weight) {
        let value = quoted(&value.to_string());
        return Err(format!("feature {number} has {value} in its field {field}; a weight is a number of 0 or more"));
    }
    Ok(weight)
}
