// Methods of the collections that std gained after Rust 1.41.
// Taking from an end of a B-tree needs a copy of the key, so those methods ask for `Clone`.

// since 1.56
pub trait CollectionFromArray<T>: ::std::iter::FromIterator<T> {
    fn from_array(items: Vec<T>) -> Self {
        items.into_iter().collect()
    }
}
impl<T, C: ::std::iter::FromIterator<T>> CollectionFromArray<T> for C {}

// since 1.66
pub trait SetEnds<T> {
    fn first(&self) -> Option<&T>;
    fn last(&self) -> Option<&T>;
}
impl<T: Ord> SetEnds<T> for ::std::collections::BTreeSet<T> {
    fn first(&self) -> Option<&T> {
        self.iter().next()
    }
    fn last(&self) -> Option<&T> {
        self.iter().next_back()
    }
}

// since 1.66
pub trait PoppingEnds<T> {
    fn pop_first(&mut self) -> Option<T>;
    fn pop_last(&mut self) -> Option<T>;
}
impl<T: Ord + Clone> PoppingEnds<T> for ::std::collections::BTreeSet<T> {
    fn pop_first(&mut self) -> Option<T> {
        self.iter().next().cloned().and_then(|item| self.take(&item))
    }
    fn pop_last(&mut self) -> Option<T> {
        self.iter().next_back().cloned().and_then(|item| self.take(&item))
    }
}
impl<K: Ord + Clone, V> PoppingEnds<(K, V)> for ::std::collections::BTreeMap<K, V> {
    fn pop_first(&mut self) -> Option<(K, V)> {
        let key = self.keys().next()?.clone();
        self.remove(&key).map(|value| (key, value))
    }
    fn pop_last(&mut self) -> Option<(K, V)> {
        let key = self.keys().next_back()?.clone();
        self.remove(&key).map(|value| (key, value))
    }
}

// since 1.66
pub trait MapEnds<K, V> {
    fn first_key_value(&self) -> Option<(&K, &V)>;
    fn last_key_value(&self) -> Option<(&K, &V)>;
}
impl<K: Ord, V> MapEnds<K, V> for ::std::collections::BTreeMap<K, V> {
    fn first_key_value(&self) -> Option<(&K, &V)> {
        self.iter().next()
    }
    fn last_key_value(&self) -> Option<(&K, &V)> {
        self.iter().next_back()
    }
}

// since 1.66
pub trait MapEndEntries<K, V> {
    fn first_entry(&mut self) -> Option<EndEntry<'_, K, V>>;
    fn last_entry(&mut self) -> Option<EndEntry<'_, K, V>>;
}
type EndEntry<'a, K, V> = ::std::collections::btree_map::OccupiedEntry<'a, K, V>;
impl<K: Ord + Clone, V> MapEndEntries<K, V> for ::std::collections::BTreeMap<K, V> {
    fn first_entry(&mut self) -> Option<EndEntry<'_, K, V>> {
        match self.entry(self.keys().next()?.clone()) {
            ::std::collections::btree_map::Entry::Occupied(entry) => Some(entry),
            _ => None,
        }
    }
    fn last_entry(&mut self) -> Option<EndEntry<'_, K, V>> {
        match self.entry(self.keys().next_back()?.clone()) {
            ::std::collections::btree_map::Entry::Occupied(entry) => Some(entry),
            _ => None,
        }
    }
}

// since 1.54
pub trait MapHalves<K, V>: IntoIterator<Item = (K, V)> + Sized {
    fn into_keys(self) -> ::std::iter::Map<Self::IntoIter, fn((K, V)) -> K> {
        self.into_iter().map(|pair| pair.0)
    }
    fn into_values(self) -> ::std::iter::Map<Self::IntoIter, fn((K, V)) -> V> {
        self.into_iter().map(|pair| pair.1)
    }
}
impl<K, V> MapHalves<K, V> for ::std::collections::BTreeMap<K, V> {}
impl<K, V, S> MapHalves<K, V> for ::std::collections::HashMap<K, V, S> {}

// since 1.53
pub trait SetRetaining<T> {
    fn retain<F: FnMut(&T) -> bool>(&mut self, f: F);
}
impl<T: Ord> SetRetaining<T> for ::std::collections::BTreeSet<T> {
    fn retain<F: FnMut(&T) -> bool>(&mut self, f: F) {
        *self = ::std::mem::take(self).into_iter().filter(f).collect();
    }
}

// since 1.53
pub trait MapRetaining<K, V> {
    fn retain<F: FnMut(&K, &mut V) -> bool>(&mut self, f: F);
}
impl<K: Ord, V> MapRetaining<K, V> for ::std::collections::BTreeMap<K, V> {
    fn retain<F: FnMut(&K, &mut V) -> bool>(&mut self, mut f: F) {
        for (key, mut value) in ::std::mem::take(self) {
            if f(&key, &mut value) {
                self.insert(key, value);
            }
        }
    }
}

// since 1.70
pub trait HeapRetaining<T> {
    fn retain<F: FnMut(&T) -> bool>(&mut self, f: F);
}
impl<T: Ord> HeapRetaining<T> for ::std::collections::BinaryHeap<T> {
    fn retain<F: FnMut(&T) -> bool>(&mut self, f: F) {
        *self = self.drain().filter(f).collect();
    }
}

// since 1.50
pub trait EntryWithKey<'a, K, V> {
    fn or_insert_with_key<F: FnOnce(&K) -> V>(self, f: F) -> &'a mut V;
}
macro_rules! entry_with_key {
    ($module:ident, $($bound:tt)*) => {
        impl<'a, K: $($bound)*, V> EntryWithKey<'a, K, V>
            for ::std::collections::$module::Entry<'a, K, V>
        {
            fn or_insert_with_key<F: FnOnce(&K) -> V>(self, f: F) -> &'a mut V {
                match self {
                    Self::Occupied(entry) => entry.into_mut(),
                    Self::Vacant(entry) => {
                        let value = f(entry.key());
                        entry.insert(value)
                    }
                }
            }
        }
    };
}
entry_with_key!(btree_map, Ord);
entry_with_key!(hash_map, Eq);

// since 1.48
pub trait DequeContiguity<T> {
    fn make_contiguous(&mut self) -> &mut [T];
}
impl<T> DequeContiguity<T> for ::std::collections::VecDeque<T> {
    fn make_contiguous(&mut self) -> &mut [T] {
        if !self.as_slices().1.is_empty() {
            *self = self.drain(..).collect();
        }
        self.as_mut_slices().0
    }
}

// since 1.51
pub trait DequeRange<T> {
    fn range<R: ::std::ops::RangeBounds<usize>>(&self, bounds: R) -> DequeItems<'_, T>;
}
type DequeItems<'a, T> = ::std::iter::Chain<::std::slice::Iter<'a, T>, ::std::slice::Iter<'a, T>>;
impl<T> DequeRange<T> for ::std::collections::VecDeque<T> {
    fn range<R: ::std::ops::RangeBounds<usize>>(&self, bounds: R) -> DequeItems<'_, T> {
        let (span, (front, back)) = (index_span(bounds, self.len()), self.as_slices());
        let (start, end) = (span.start.min(front.len()), span.end.min(front.len()));
        front[start..end].iter().chain(&back[span.start - start..span.end - end])
    }
}

// since 1.54
pub trait DequeSearch<T> {
    fn binary_search_by<F: FnMut(&T) -> ::std::cmp::Ordering>(&self, f: F) -> Result<usize, usize>;
    fn binary_search(&self, wanted: &T) -> Result<usize, usize>
    where
        T: Ord,
    {
        self.binary_search_by(|item| item.cmp(wanted))
    }
    fn binary_search_by_key<K: Ord, F: FnMut(&T) -> K>(
        &self,
        key: &K,
        mut f: F,
    ) -> Result<usize, usize> {
        self.binary_search_by(|item| f(item).cmp(key))
    }
    fn partition_point<F: FnMut(&T) -> bool>(&self, mut f: F) -> usize {
        use ::std::cmp::Ordering::{Greater, Less};
        self.binary_search_by(|item| if f(item) { Less } else { Greater }).unwrap_err()
    }
}
impl<T> DequeSearch<T> for ::std::collections::VecDeque<T> {
    fn binary_search_by<F: FnMut(&T) -> ::std::cmp::Ordering>(
        &self,
        mut f: F,
    ) -> Result<usize, usize> {
        let (front, back) = self.as_slices();
        match back.binary_search_by(&mut f) {
            Err(0) => front.binary_search_by(f),
            found => found.map(|at| front.len() + at).map_err(|at| front.len() + at),
        }
    }
}

// since 1.51
pub trait DequeRangeMut<T> {
    fn range_mut<R: ::std::ops::RangeBounds<usize>>(&mut self, bounds: R) -> DequePlaces<'_, T>;
}
type DequePlaces<'a, T> =
    ::std::iter::Chain<::std::slice::IterMut<'a, T>, ::std::slice::IterMut<'a, T>>;
impl<T> DequeRangeMut<T> for ::std::collections::VecDeque<T> {
    fn range_mut<R: ::std::ops::RangeBounds<usize>>(&mut self, bounds: R) -> DequePlaces<'_, T> {
        let (span, (front, back)) = (index_span(bounds, self.len()), self.as_mut_slices());
        let (start, end) = (span.start.min(front.len()), span.end.min(front.len()));
        front[start..end].iter_mut().chain(&mut back[span.start - start..span.end - end])
    }
}

// since 1.45
pub trait MapEntryRemoval<K, V> {
    fn remove_entry(&mut self, key: &K) -> Option<(K, V)>;
}
impl<K: Ord + Clone, V> MapEntryRemoval<K, V> for ::std::collections::BTreeMap<K, V> {
    fn remove_entry(&mut self, key: &K) -> Option<(K, V)> {
        let stored = self.get_key_value(key)?.0.clone();
        Some((stored, self.remove(key)?))
    }
}
