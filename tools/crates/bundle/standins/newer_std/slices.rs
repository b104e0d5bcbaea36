// Methods of slices, vectors and arrays that std gained after Rust 1.41.

// since 1.50
pub trait SliceFill<T> {
    fn fill(&mut self, value: T);
}
impl<T: Clone> SliceFill<T> for [T] {
    fn fill(&mut self, value: T) {
        self.iter_mut().for_each(|place| *place = value.clone());
    }
}

// since 1.51
pub trait SliceFillWith<T> {
    fn fill_with<F: FnMut() -> T>(&mut self, f: F);
}
impl<T> SliceFillWith<T> for [T] {
    fn fill_with<F: FnMut() -> T>(&mut self, mut f: F) {
        self.iter_mut().for_each(|place| *place = f());
    }
}

// since 1.52
pub trait SlicePartitionPoint<T> {
    fn partition_point<F: FnMut(&T) -> bool>(&self, f: F) -> usize;
}
impl<T> SlicePartitionPoint<T> for [T] {
    fn partition_point<F: FnMut(&T) -> bool>(&self, mut f: F) -> usize {
        use ::std::cmp::Ordering::{Greater, Less};
        self.binary_search_by(|item| if f(item) { Less } else { Greater }).unwrap_err()
    }
}

// since 1.49
pub trait SliceSelection<T> {
    fn select_nth_unstable_by<F>(&mut self, n: usize, f: F) -> (&mut [T], &mut T, &mut [T])
    where
        F: FnMut(&T, &T) -> ::std::cmp::Ordering;
    fn select_nth_unstable(&mut self, n: usize) -> (&mut [T], &mut T, &mut [T])
    where
        T: Ord,
    {
        SliceSelection::select_nth_unstable_by(self, n, T::cmp)
    }
    fn select_nth_unstable_by_key<K: Ord, F>(
        &mut self,
        n: usize,
        mut f: F,
    ) -> (&mut [T], &mut T, &mut [T])
    where
        F: FnMut(&T) -> K,
    {
        SliceSelection::select_nth_unstable_by(self, n, |a, b| f(a).cmp(&f(b)))
    }
}
impl<T> SliceSelection<T> for [T] {
    fn select_nth_unstable_by<F>(&mut self, n: usize, mut f: F) -> (&mut [T], &mut T, &mut [T])
    where
        F: FnMut(&T, &T) -> ::std::cmp::Ordering,
    {
        assert!(n < self.len());
        let (mut start, mut end, mut random) = (0, self.len(), 1u64);
        while start < end {
            random = random.wrapping_mul(6364136223846793005).wrapping_add(1);
            self.swap(start, start + (random >> 32) as usize % (end - start));
            // Items equal to the pivot gather in `low..at`.
            let (mut low, mut at, mut high) = (start, start + 1, end);
            while at < high {
                let order = f(&self[at], &self[low]) as i8;
                if order > 0 {
                    high -= 1;
                    self.swap(at, high);
                    continue;
                }
                if order < 0 {
                    self.swap(at, low);
                    low += 1;
                }
                at += 1;
            }
            if n >= low {
                start = high;
            }
            if n < high {
                end = low;
            }
        }
        let (before, rest) = self.split_at_mut(n);
        let (chosen, after) = rest.split_at_mut(1);
        (before, &mut chosen[0], after)
    }
}

// since 1.51
pub trait SliceAffixes<T> {
    fn strip_prefix(&self, prefix: &[T]) -> Option<&[T]>;
    fn strip_suffix(&self, suffix: &[T]) -> Option<&[T]>;
}
impl<T: PartialEq> SliceAffixes<T> for [T] {
    fn strip_prefix(&self, prefix: &[T]) -> Option<&[T]> {
        if self.starts_with(prefix) { Some(&self[prefix.len()..]) } else { None }
    }
    fn strip_suffix(&self, suffix: &[T]) -> Option<&[T]> {
        if self.ends_with(suffix) { Some(&self[..self.len() - suffix.len()]) } else { None }
    }
}

// since 1.77
pub trait SliceRunning<T> {
    fn chunk_by<F: FnMut(&T, &T) -> bool>(&self, f: F) -> SliceRuns<'_, T, F>;
}
impl<T> SliceRunning<T> for [T] {
    fn chunk_by<F: FnMut(&T, &T) -> bool>(&self, f: F) -> SliceRuns<'_, T, F> {
        SliceRuns(self, f)
    }
}
#[derive(Clone)]
pub struct SliceRuns<'a, T, F>(&'a [T], F);
impl<'a, T, F: FnMut(&T, &T) -> bool> Iterator for SliceRuns<'a, T, F> {
    type Item = &'a [T];
    fn next(&mut self) -> Option<&'a [T]> {
        let items = self.0;
        let end = (1..=items.len())
            .find(|&at| at == items.len() || !(self.1)(&items[at - 1], &items[at]))?;
        self.0 = &items[end..];
        Some(&items[..end])
    }
}
impl<'a, T, F: FnMut(&T, &T) -> bool> DoubleEndedIterator for SliceRuns<'a, T, F> {
    fn next_back(&mut self) -> Option<&'a [T]> {
        let items = self.0;
        let start =
            (0..items.len()).rfind(|&at| at == 0 || !(self.1)(&items[at - 1], &items[at]))?;
        self.0 = &items[..start];
        Some(&items[start..])
    }
}

// since 1.77
pub trait SliceRunningMut<T> {
    fn chunk_by_mut<F: FnMut(&T, &T) -> bool>(&mut self, f: F) -> ::std::vec::IntoIter<&mut [T]>;
}
impl<T> SliceRunningMut<T> for [T] {
    fn chunk_by_mut<F>(&mut self, mut f: F) -> ::std::vec::IntoIter<&mut [T]>
    where
        F: FnMut(&T, &T) -> bool,
    {
        let (mut runs, mut rest) = (vec![], self);
        while !rest.is_empty() {
            let length = 1 + rest.windows(2).take_while(|pair| f(&pair[0], &pair[1])).count();
            let (run, after) = rest.split_at_mut(length);
            runs.push(run);
            rest = after;
        }
        runs.into_iter()
    }
}

// since 1.82
pub trait SliceSortedness<T> {
    fn is_sorted_by<'a, F: FnMut(&'a T, &'a T) -> bool>(&'a self, f: F) -> bool
    where
        T: 'a;
    fn is_sorted(&self) -> bool
    where
        T: PartialOrd,
    {
        SliceSortedness::is_sorted_by(self, |a, b| a <= b)
    }
    fn is_sorted_by_key<'a, F: FnMut(&'a T) -> K, K: PartialOrd>(&'a self, mut f: F) -> bool
    where
        T: 'a,
    {
        SliceSortedness::is_sorted_by(self, |a, b| f(a) <= f(b))
    }
}
impl<T> SliceSortedness<T> for [T] {
    fn is_sorted_by<'a, F: FnMut(&'a T, &'a T) -> bool>(&'a self, mut f: F) -> bool
    where
        T: 'a,
    {
        self.windows(2).all(|pair| f(&pair[0], &pair[1]))
    }
}

// since 1.57
pub trait ArrayAsSlice {
    fn as_slice(&self) -> &Self {
        self
    }
    fn as_mut_slice(&mut self) -> &mut Self {
        self
    }
}
impl<T> ArrayAsSlice for [T] {}

// since 1.53
pub trait VecSelfExtension {
    fn extend_from_within<R: ::std::ops::RangeBounds<usize>>(&mut self, range: R);
}
impl<T: Clone> VecSelfExtension for Vec<T> {
    fn extend_from_within<R: ::std::ops::RangeBounds<usize>>(&mut self, range: R) {
        let copy = self[index_span(range, self.len())].to_vec();
        self.extend(copy);
    }
}

// since 1.51
fn index_span<R: ::std::ops::RangeBounds<usize>>(
    bounds: R,
    length: usize,
) -> ::std::ops::Range<usize> {
    use ::std::ops::Bound::*;
    let start = match bounds.start_bound() {
        Included(&start) => start,
        Excluded(&start) => start + 1,
        Unbounded => 0,
    };
    let end = match bounds.end_bound() {
        Included(&end) => end + 1,
        Excluded(&end) => end,
        Unbounded => length,
    };
    assert!(start <= end && end <= length);
    start..end
}

// since 1.61
pub trait RetainingMut<T>: Default + IntoIterator<Item = T> + Extend<T> {
    fn retain_mut<F: FnMut(&mut T) -> bool>(&mut self, mut f: F) {
        for mut item in ::std::mem::take(self) {
            if f(&mut item) {
                self.extend(Some(item));
            }
        }
    }
}
impl<T> RetainingMut<T> for Vec<T> {}
impl<T> RetainingMut<T> for ::std::collections::VecDeque<T> {}

// since 1.86
pub trait VecPopIf<T> {
    fn pop_if<F: FnOnce(&mut T) -> bool>(&mut self, f: F) -> Option<T>;
}
impl<T> VecPopIf<T> for Vec<T> {
    fn pop_if<F: FnOnce(&mut T) -> bool>(&mut self, f: F) -> Option<T> {
        if f(self.last_mut()?) { self.pop() } else { None }
    }
}

// since 1.55
pub trait ArrayMapping<T, U, Mapped> {
    fn map<F: FnMut(T) -> U>(self, f: F) -> Mapped;
}
macro_rules! array_mapping {
    () => {};
    ($n:tt $($rest:tt)*) => {
        impl<T, U> ArrayMapping<T, U, [U; $n]> for [T; $n] {
            fn map<F: FnMut(T) -> U>(self, f: F) -> [U; $n] {
                let mut items = <[T]>::into_vec(Box::new(self)).into_iter().map(f);
                [items.next().unwrap(), $((items.next().unwrap(), $rest).0),*]
            }
        }
        array_mapping!($($rest)*);
    };
}
array_mapping! {
    32 31 30 29 28 27 26 25 24 23 22 21 20 19 18 17 16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1
}

// since 1.63
pub fn array_from_fn<T, A: BuiltByIndex<T>, F: FnMut(usize) -> T>(f: F) -> A {
    A::built_by_index(f)
}

// since 1.63
pub trait BuiltByIndex<T> {
    const LENGTH: usize;
    fn built_by_index<F: FnMut(usize) -> T>(f: F) -> Self;
}
macro_rules! built_by_index {
    ([$($done:tt)*]) => {};
    ([$($done:tt)*] $index:tt $($rest:tt)*) => {
        impl<T> BuiltByIndex<T> for [T; $index + 1] {
            const LENGTH: usize = $index + 1;
            fn built_by_index<F: FnMut(usize) -> T>(mut f: F) -> Self {
                [$(f($done),)* f($index)]
            }
        }
        built_by_index!([$($done)* $index] $($rest)*);
    };
}
built_by_index! {
    [] 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31
}

// since 1.63
#[macro_export]
macro_rules! long_from_fn {
    ($n:tt) => {
        impl<T: Copy> $crate::BuiltByIndex<T> for [T; $n] {
            const LENGTH: usize = $n;
            fn built_by_index<F: FnMut(usize) -> T>(mut f: F) -> Self {
                let mut array = [f(0); $n];
                (1..$n).for_each(|index| array[index] = f(index));
                array
            }
        }
    };
}

// since 1.80
pub trait SliceCheckedSplit<T> {
    fn split_at_checked(&self, at: usize) -> Option<(&[T], &[T])>;
}
impl<T> SliceCheckedSplit<T> for [T] {
    fn split_at_checked(&self, at: usize) -> Option<(&[T], &[T])> {
        Some((self.get(..at)?, &self[at..]))
    }
}

// since 1.86
pub trait SliceTwoPlaces<T> {
    fn get_disjoint_mut(&mut self, indices: [usize; 2]) -> Result<[&mut T; 2], &'static str>;
}
impl<T> SliceTwoPlaces<T> for [T] {
    fn get_disjoint_mut(&mut self, [i, j]: [usize; 2]) -> Result<[&mut T; 2], &'static str> {
        if i == j || i.max(j) >= self.len() {
            return Err("the indices overlap or are out of bounds");
        }
        let (front, back) = self.split_at_mut(i.max(j));
        Ok(if i < j { [&mut front[i], &mut back[0]] } else { [&mut back[0], &mut front[j]] })
    }
}
