//! Python's plain values as input to serde.
//!
//! `pythonize` asks of every dict whether it is a dataclass, which takes as long as a route on a small grid.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};
use pythonize::{Depythonizer, PythonizeError};
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{Deserializer, IntoDeserializer, Visitor};
use serde::forward_to_deserialize_any;

pub struct Plain<'py>(pub Bound<'py, PyAny>);

impl<'de> Deserializer<'de> for Plain<'_> {
    type Error = PythonizeError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Self::Error> {
        if let Ok(text) = self.0.cast_exact::<PyString>() {
            visitor.visit_str(text.to_str()?)
        } else if let Ok(dict) = self.0.cast_exact::<PyDict>() {
            visitor.visit_map(MapDeserializer::new(dict.iter().map(|(key, value)| (Plain(key), Plain(value)))))
        } else if let Ok(list) = self.0.cast_exact::<PyList>() {
            visitor.visit_seq(SeqDeserializer::new(list.iter().map(Plain)))
        } else {
            Depythonizer::from_object(&self.0).deserialize_any(visitor)
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Self::Error> {
        if self.0.is_none() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        Depythonizer::from_object(&self.0).deserialize_enum(name, variants, visitor)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Self::Error> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct seq tuple tuple_struct map struct identifier
    }
}

impl IntoDeserializer<'_, PythonizeError> for Plain<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
