//! Splits a pair of brackets into the values inside it, and leaves each of those unparsed.

use std::{fmt, marker::PhantomData};

use ron::value::RawValue;
use serde::{
    Deserialize,
    de::{Deserializer, MapAccess, SeqAccess, Visitor},
};

/// What is inside a pair of brackets, one level down.
pub(super) enum Children<'a> {
    Items(Vec<&'a RawValue>),
    Fields(Vec<(String, &'a RawValue)>),
}

/// The keys and values in `{…}`.
pub(super) struct Entries<'a, K>(pub Vec<(K, &'a RawValue)>);

/// Gives the items of a sequence and the entries of a map with keys of type `K`. One of the two is
/// always empty.
struct Split<K>(PhantomData<K>);

impl<'de, K: Deserialize<'de>> Visitor<'de> for Split<K> {
    type Value = (Vec<&'de RawValue>, Vec<(K, &'de RawValue)>);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("values in brackets")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok((Vec::new(), Vec::new()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
        let items = std::iter::from_fn(|| seq.next_element().transpose());
        Ok((items.collect::<Result<_, _>>()?, Vec::new()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let entries = std::iter::from_fn(|| map.next_entry().transpose());
        Ok((Vec::new(), entries.collect::<Result<_, _>>()?))
    }
}

impl<'de> Deserialize<'de> for Children<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (items, fields) = deserializer.deserialize_any(Split(PhantomData))?;
        Ok(if fields.is_empty() { Self::Items(items) } else { Self::Fields(fields) })
    }
}

impl<'de, K: Deserialize<'de>> Deserialize<'de> for Entries<'de, K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(deserializer.deserialize_map(Split(PhantomData))?.1))
    }
}
