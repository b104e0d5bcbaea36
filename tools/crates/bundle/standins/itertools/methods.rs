// The `Itertools` trait of itertools 0.14. Users import it by one name, so it cannot be split.
// Generic parameters keep the real crate's number and order, because callers write turbofishes.
// Some adaptors name `I::Item` in a spare field or parameter, so that `derive(Clone)` asks for it.

use ::std::cmp::Ordering;

use ::std::collections::HashMap;

use ::std::hash::Hash;

type VecIter<T> = ::std::vec::IntoIter<T>;

type InnerItem<I> = <<I as Iterator>::Item as IntoIterator>::Item;

type InnerIter<I> = <<I as Iterator>::Item as IntoIterator>::IntoIter;

type Relation<T> = fn(&T, &T) -> bool;

impl<I: Iterator> Itertools for I {}

pub trait Itertools: Iterator + Sized {
    fn collect_vec(self) -> Vec<Self::Item> {
        self.collect()
    }

    fn try_collect<T, U: ::std::iter::FromIterator<T>, E>(self) -> Result<U, E>
    where
        Self: Iterator<Item = Result<T, E>>,
    {
        self.collect()
    }

    fn join(&mut self, separator: &str) -> String
    where
        Self::Item: ::std::fmt::Display,
    {
        use ::std::fmt::Write;
        let (mut text, mut gap) = (String::new(), "");
        for item in self {
            text.push_str(gap);
            write!(text, "{}", item).unwrap();
            gap = separator;
        }
        text
    }

    fn format(self, separator: &str) -> Format<'_, Self> {
        Format(Some(self).into(), separator)
    }

    fn format_with<F>(self, separator: &str, f: F) -> FormatWith<'_, Self, F>
    where
        F: FnMut(Self::Item, &mut dyn FnMut(&dyn Display) -> fmt::Result) -> fmt::Result,
    {
        FormatWith(Some((self, f)).into(), separator)
    }

    fn concat(mut self) -> Self::Item
    where
        Self::Item: Extend<InnerItem<Self>> + IntoIterator + Default,
    {
        let mut whole = self.next().unwrap_or_default();
        self.for_each(|part| whole.extend(part));
        whole
    }

    fn sorted(self) -> VecIter<Self::Item>
    where
        Self::Item: Ord,
    {
        let mut items: Vec<_> = self.collect();
        items.sort();
        items.into_iter()
    }

    fn sorted_by<F>(self, f: F) -> VecIter<Self::Item>
    where
        F: FnMut(&Self::Item, &Self::Item) -> Ordering,
    {
        let mut items: Vec<_> = self.collect();
        items.sort_by(f);
        items.into_iter()
    }

    fn sorted_by_key<K: Ord, F: FnMut(&Self::Item) -> K>(self, f: F) -> VecIter<Self::Item> {
        let mut items: Vec<_> = self.collect();
        items.sort_by_key(f);
        items.into_iter()
    }

    fn sorted_by_cached_key<K: Ord, F: FnMut(&Self::Item) -> K>(self, f: F) -> VecIter<Self::Item> {
        let mut items: Vec<_> = self.collect();
        items.sort_by_cached_key(f);
        items.into_iter()
    }

    fn sorted_unstable(self) -> VecIter<Self::Item>
    where
        Self::Item: Ord,
    {
        let mut items: Vec<_> = self.collect();
        items.sort_unstable();
        items.into_iter()
    }

    fn sorted_unstable_by<F>(self, f: F) -> VecIter<Self::Item>
    where
        F: FnMut(&Self::Item, &Self::Item) -> Ordering,
    {
        let mut items: Vec<_> = self.collect();
        items.sort_unstable_by(f);
        items.into_iter()
    }

    fn sorted_unstable_by_key<K: Ord, F: FnMut(&Self::Item) -> K>(
        self,
        f: F,
    ) -> VecIter<Self::Item> {
        let mut items: Vec<_> = self.collect();
        items.sort_unstable_by_key(f);
        items.into_iter()
    }

    fn k_smallest(self, k: usize) -> VecIter<Self::Item>
    where
        Self::Item: Ord,
    {
        self.k_smallest_by(k, Ord::cmp)
    }

    fn k_smallest_by<F>(self, k: usize, mut f: F) -> VecIter<Self::Item>
    where
        F: FnMut(&Self::Item, &Self::Item) -> Ordering,
    {
        let mut above = |a: &Self::Item, b: &Self::Item| f(b, a) == Ordering::Less;
        let mut rest = self.fuse();
        let mut heap: Vec<_> = rest.by_ref().take(k).collect();
        for at in (0..heap.len() / 2).rev() {
            heap_sink(&mut heap, at, &mut above);
        }
        for item in rest {
            if k > 0 && above(&heap[0], &item) {
                heap[0] = item;
                heap_sink(&mut heap, 0, &mut above);
            }
        }
        for end in (1..heap.len()).rev() {
            heap.swap(0, end);
            heap_sink(&mut heap[..end], 0, &mut above);
        }
        heap.into_iter()
    }

    fn k_smallest_by_key<F: FnMut(&Self::Item) -> K, K: Ord>(
        self,
        k: usize,
        mut f: F,
    ) -> VecIter<Self::Item> {
        self.k_smallest_by(k, |a, b| f(a).cmp(&f(b)))
    }

    fn k_largest(self, k: usize) -> VecIter<Self::Item>
    where
        Self::Item: Ord,
    {
        self.k_smallest_by(k, |a, b| b.cmp(a))
    }

    fn k_largest_by<F>(self, k: usize, mut f: F) -> VecIter<Self::Item>
    where
        F: FnMut(&Self::Item, &Self::Item) -> Ordering,
    {
        self.k_smallest_by(k, |a, b| f(b, a))
    }

    fn k_largest_by_key<F: FnMut(&Self::Item) -> K, K: Ord>(
        self,
        k: usize,
        mut f: F,
    ) -> VecIter<Self::Item> {
        self.k_smallest_by(k, |a, b| f(b).cmp(&f(a)))
    }

    fn k_smallest_relaxed(self, k: usize) -> VecIter<Self::Item>
    where
        Self::Item: Ord,
    {
        self.k_smallest(k)
    }

    fn k_smallest_relaxed_by<F>(self, k: usize, f: F) -> VecIter<Self::Item>
    where
        F: FnMut(&Self::Item, &Self::Item) -> Ordering,
    {
        self.k_smallest_by(k, f)
    }

    fn k_smallest_relaxed_by_key<F: FnMut(&Self::Item) -> K, K: Ord>(
        self,
        k: usize,
        f: F,
    ) -> VecIter<Self::Item> {
        self.k_smallest_by_key(k, f)
    }

    fn k_largest_relaxed(self, k: usize) -> VecIter<Self::Item>
    where
        Self::Item: Ord,
    {
        self.k_largest(k)
    }

    fn k_largest_relaxed_by<F>(self, k: usize, f: F) -> VecIter<Self::Item>
    where
        F: FnMut(&Self::Item, &Self::Item) -> Ordering,
    {
        self.k_largest_by(k, f)
    }

    fn k_largest_relaxed_by_key<F: FnMut(&Self::Item) -> K, K: Ord>(
        self,
        k: usize,
        f: F,
    ) -> VecIter<Self::Item> {
        self.k_largest_by_key(k, f)
    }

    fn tail(self, n: usize) -> ::std::collections::vec_deque::IntoIter<Self::Item> {
        let mut kept = ::std::collections::VecDeque::new();
        let surplus = self.size_hint().0.saturating_sub(n);
        for item in self.skip(surplus) {
            kept.push_back(item);
            if kept.len() > n {
                kept.pop_front();
            }
        }
        kept.into_iter()
    }

    fn cartesian_product<J: IntoIterator>(self, other: J) -> Product<Self, J::IntoIter>
    where
        Self::Item: Clone,
        J::IntoIter: Clone,
    {
        let inner = other.into_iter();
        Product { outer: self, held: None, fresh: inner.clone(), inner }
    }

    fn multi_cartesian_product(self) -> MultiProduct<InnerIter<Self>>
    where
        Self::Item: IntoIterator,
        InnerIter<Self>: Clone,
        InnerItem<Self>: Clone,
    {
        let fresh: Vec<_> = self.map(IntoIterator::into_iter).collect();
        MultiProduct { wheels: fresh.clone(), fresh, held: None, started: false }
    }

    fn permutations(self, k: usize) -> Permutations<Self>
    where
        Self::Item: Clone,
    {
        Permutations { pool: LazyPool(self.fuse(), vec![]), order: vec![], k, done: false }
    }

    fn combinations(self, k: usize) -> Combinations<Self>
    where
        Self::Item: Clone,
    {
        Combinations::with_gap(self, k, 1)
    }

    fn combinations_with_replacement(self, k: usize) -> CombinationsWithReplacement<Self>
    where
        Self::Item: Clone,
    {
        Combinations::with_gap(self, k, 0)
    }

    fn tuple_combinations<T: HomogeneousTuple<Item = Self::Item>>(
        self,
    ) -> TupleCombinations<Self, T>
    where
        Self: Clone,
        Self::Item: Clone,
    {
        TupleCombinations { rest: self, prefix: vec![], shape: PhantomData }
    }

    fn array_combinations<A: HomogeneousArray<Item = Self::Item>>(
        self,
    ) -> TupleCombinations<Self, A>
    where
        Self: Clone,
        Self::Item: Clone,
    {
        TupleCombinations { rest: self, prefix: vec![], shape: PhantomData }
    }

    fn powerset(self) -> Powerset<Self>
    where
        Self::Item: Clone,
    {
        Powerset(Combinations::with_gap(self, 0, 1), PhantomData)
    }

    fn tuple_windows<T: HomogeneousTuple<Item = Self::Item>>(self) -> TupleWindows<Self, T> {
        TupleWindows(self, None)
    }

    fn circular_tuple_windows<T>(self) -> CircularTupleWindows<Self, T>
    where
        Self: Clone + ExactSizeIterator,
        T: HomogeneousTuple<Item = Self::Item>,
    {
        CircularTupleWindows(self.len(), TupleWindows(self.cycle(), None))
    }

    fn tuples<T: HomogeneousTuple<Item = Self::Item>>(self) -> Tuples<Self, T> {
        Tuples(self.fuse(), vec![], PhantomData)
    }

    fn next_tuple<T: HomogeneousTuple<Item = Self::Item>>(&mut self) -> Option<T> {
        T::pull_from(self)
    }

    fn collect_tuple<T: HomogeneousTuple<Item = Self::Item>>(mut self) -> Option<T> {
        T::pull_from(&mut self).filter(|_| self.next().is_none())
    }

    fn next_array<A: HomogeneousArray<Item = Self::Item>>(&mut self) -> Option<A> {
        A::pull_from(self)
    }

    fn collect_array<A: HomogeneousArray<Item = Self::Item>>(mut self) -> Option<A> {
        A::pull_from(&mut self).filter(|_| self.next().is_none())
    }

    fn multiunzip<C>(self) -> C
    where
        Self::Item: UnzipInto<C>,
    {
        UnzipInto::unzip_all(self)
    }

    fn dedup(self) -> Dedup<Self>
    where
        Self::Item: PartialEq,
    {
        self.dedup_by(|a, b| a == b)
    }

    fn dedup_by<F: FnMut(&Self::Item, &Self::Item) -> bool>(self, f: F) -> DedupBy<Self, F> {
        DedupBy(self.dedup_by_with_count(f), PhantomData)
    }

    fn dedup_with_count(self) -> DedupWithCount<Self>
    where
        Self::Item: PartialEq,
    {
        self.dedup_by_with_count(|a, b| a == b)
    }

    fn dedup_by_with_count<F>(self, f: F) -> DedupByWithCount<Self, F>
    where
        F: FnMut(&Self::Item, &Self::Item) -> bool,
    {
        DedupByWithCount(self.fuse(), None, f)
    }

    fn coalesce<F>(self, f: F) -> Coalesce<Self, F>
    where
        F: FnMut(Self::Item, Self::Item) -> Result<Self::Item, (Self::Item, Self::Item)>,
    {
        Coalesce(self.fuse(), None, f)
    }

    fn unique(self) -> Unique<Self>
    where
        Self::Item: Clone + Eq + Hash,
    {
        self.unique_by(|item| item.clone())
    }

    fn unique_by<K: Eq + Hash, F: FnMut(&Self::Item) -> K>(self, f: F) -> UniqueBy<Self, K, F> {
        UniqueBy(self, Default::default(), f)
    }

    fn duplicates(self) -> Duplicates<Self>
    where
        Self::Item: Eq + Hash,
    {
        Duplicates(self, HashMap::new())
    }

    fn duplicates_by<K: Eq + Hash, F: FnMut(&Self::Item) -> K>(
        self,
        f: F,
    ) -> DuplicatesBy<Self, K, F> {
        DuplicatesBy(self, HashMap::new(), f)
    }

    fn chunk_by<K: PartialEq, F: FnMut(&Self::Item) -> K>(self, f: F) -> ChunkBy<K, Self, F> {
        Grouper::over(KeyRuns { source: self.fuse(), f, key: None, ahead: None, same: false })
    }

    fn group_by<K: PartialEq, F: FnMut(&Self::Item) -> K>(self, f: F) -> GroupBy<K, Self, F> {
        self.chunk_by(f)
    }

    fn chunks(self, size: usize) -> IntoChunks<Self> {
        assert!(size != 0);
        Grouper::over(SizedRuns { source: self.fuse(), ahead: None, size, room: 0 })
    }

    fn counts(self) -> HashMap<Self::Item, usize>
    where
        Self::Item: Eq + Hash,
    {
        let mut tally = HashMap::new();
        self.for_each(|item| *tally.entry(item).or_insert(0) += 1);
        tally
    }

    fn counts_by<K: Eq + Hash, F: FnMut(Self::Item) -> K>(self, f: F) -> HashMap<K, usize> {
        self.map(f).counts()
    }

    fn into_group_map<K: Eq + Hash, V>(self) -> HashMap<K, Vec<V>>
    where
        Self: Iterator<Item = (K, V)>,
    {
        let mut groups = HashMap::new();
        self.for_each(|(key, value)| groups.entry(key).or_insert_with(Vec::new).push(value));
        groups
    }

    fn into_group_map_by<K: Eq + Hash, V, F: FnMut(&V) -> K>(self, mut f: F) -> HashMap<K, Vec<V>>
    where
        Self: Iterator<Item = V>,
    {
        self.map(|value| (f(&value), value)).into_group_map()
    }

    fn into_grouping_map<K: Eq + Hash, V>(self) -> GroupingMap<Self>
    where
        Self: Iterator<Item = (K, V)>,
    {
        GroupingMap(self)
    }

    fn into_grouping_map_by<K: Eq + Hash, V, F: FnMut(&V) -> K>(
        self,
        f: F,
    ) -> GroupingMap<WithKeys<Self, F>>
    where
        Self: Iterator<Item = V>,
    {
        GroupingMap(WithKeys(self, f))
    }

    fn partition_map<A, B, F, L, R>(self, f: F) -> (A, B)
    where
        A: Default + Extend<L>,
        B: Default + Extend<R>,
        F: FnMut(Self::Item) -> Either<L, R>,
    {
        let mut sides = (A::default(), B::default());
        for item in self.map(f) {
            match item {
                Either::Left(item) => sides.0.extend(Some(item)),
                Either::Right(item) => sides.1.extend(Some(item)),
            }
        }
        sides
    }

    fn partition_result<A: Default + Extend<T>, B: Default + Extend<E>, T, E>(self) -> (A, B)
    where
        Self: Iterator<Item = Result<T, E>>,
    {
        self.partition_map(|item| item.map_or_else(Either::Right, Either::Left))
    }

    fn interleave<J: IntoIterator<Item = Self::Item>>(
        self,
        other: J,
    ) -> Interleave<Self, J::IntoIter> {
        Interleave(self.fuse(), other.into_iter().fuse(), false)
    }

    fn interleave_shortest<J: IntoIterator<Item = Self::Item>>(
        self,
        other: J,
    ) -> InterleaveShortest<Self, J::IntoIter> {
        InterleaveShortest(self, other.into_iter(), false)
    }

    fn intersperse(self, separator: Self::Item) -> Intersperse<Self>
    where
        Self::Item: Clone,
    {
        Intersperse(self.peekable(), separator, false)
    }

    fn intersperse_with<F: FnMut() -> Self::Item>(self, f: F) -> IntersperseWith<Self, F> {
        IntersperseWith(self.peekable(), f, false)
    }

    fn zip_longest<J: IntoIterator>(self, other: J) -> ZipLongest<Self, J::IntoIter> {
        ZipLongest(self.fuse(), other.into_iter().fuse())
    }

    fn zip_eq<J: IntoIterator>(self, other: J) -> ZipEq<Self, J::IntoIter> {
        ZipEq(self, other.into_iter())
    }

    fn merge<J: IntoIterator<Item = Self::Item>>(self, other: J) -> Merge<Self, J::IntoIter>
    where
        Self::Item: PartialOrd,
    {
        self.merge_by(other, |a, b| a <= b)
    }

    fn merge_by<J, F>(self, other: J, f: F) -> MergeBy<Self, J::IntoIter, F>
    where
        J: IntoIterator<Item = Self::Item>,
        F: FnMut(&Self::Item, &Self::Item) -> bool,
    {
        MergeBy(self.peekable(), other.into_iter().peekable(), f)
    }

    fn merge_join_by<J: IntoIterator, F, T>(
        self,
        other: J,
        f: F,
    ) -> MergeJoinBy<Self, J::IntoIter, F>
    where
        F: FnMut(&Self::Item, &J::Item) -> T,
    {
        MergeJoinBy(self.peekable(), other.into_iter().peekable(), f)
    }

    fn kmerge(self) -> KMerge<InnerIter<Self>>
    where
        Self::Item: IntoIterator,
        InnerItem<Self>: PartialOrd,
    {
        self.kmerge_by(|a, b| a < b)
    }

    fn kmerge_by<F>(self, mut f: F) -> KMergeBy<InnerIter<Self>, F>
    where
        Self::Item: IntoIterator,
        F: FnMut(&InnerItem<Self>, &InnerItem<Self>) -> bool,
    {
        let lanes = self.map(IntoIterator::into_iter);
        let mut heap: Vec<_> = lanes.filter_map(|mut lane| Some((lane.next()?, lane))).collect();
        for at in (0..heap.len() / 2).rev() {
            heap_sink(&mut heap, at, |a, b| f(&a.0, &b.0));
        }
        KMergeBy(heap, f)
    }

    fn batching<B, F: FnMut(&mut Self) -> Option<B>>(self, f: F) -> Batching<Self, F> {
        Batching(self, f)
    }

    fn tee(self) -> (Tee<Self>, Tee<Self>)
    where
        Self::Item: Clone,
    {
        let shared = ::std::rc::Rc::new(RefCell::new((self, Default::default())));
        (Tee(shared.clone(), 0), Tee(shared, 1))
    }

    fn get<R: ::std::ops::RangeBounds<usize>>(
        self,
        range: R,
    ) -> ::std::iter::Skip<::std::iter::Take<Self>> {
        use ::std::ops::Bound::*;
        let end = match range.end_bound() {
            Included(end) => end.saturating_add(1),
            Excluded(end) => *end,
            Unbounded => !0,
        };
        self.take(end).skip(if let Included(start) = range.start_bound() { *start } else { 0 })
    }

    fn dropping(mut self, n: usize) -> Self {
        if n > 0 {
            self.nth(n - 1);
        }
        self
    }

    fn dropping_back(mut self, n: usize) -> Self
    where
        Self: DoubleEndedIterator,
    {
        if n > 0 {
            self.nth_back(n - 1);
        }
        self
    }

    fn pad_using<F: FnMut(usize) -> Self::Item>(self, length: usize, f: F) -> PadUsing<Self, F> {
        PadUsing(self.fuse(), 0..length, f)
    }

    fn with_position(self) -> WithPosition<Self> {
        WithPosition(self.peekable(), false)
    }

    fn positions<F: FnMut(Self::Item) -> bool>(self, f: F) -> Positions<Self, F> {
        Positions(self.enumerate(), f)
    }

    fn update<F: FnMut(&mut Self::Item)>(self, f: F) -> Update<Self, F> {
        Update(self, f)
    }

    fn map_into<R>(self) -> ::std::iter::Map<Self, fn(Self::Item) -> R>
    where
        Self::Item: Into<R>,
    {
        self.map(Into::into)
    }

    fn multipeek(self) -> MultiPeek<Self> {
        MultiPeek(peek_nth(self), 0)
    }

    fn peeking_take_while<F>(&mut self, f: F) -> PeekingTakeWhile<'_, Self, F>
    where
        Self: PeekingNext,
        F: FnMut(&Self::Item) -> bool,
    {
        PeekingTakeWhile(self, f)
    }

    fn take_while_ref<F>(&mut self, f: F) -> TakeWhileRef<'_, Self, F>
    where
        Self: Clone,
        F: FnMut(&Self::Item) -> bool,
    {
        TakeWhileRef(self, f)
    }

    fn take_while_inclusive<F: FnMut(&Self::Item) -> bool>(
        self,
        f: F,
    ) -> TakeWhileInclusive<Self, F> {
        TakeWhileInclusive(self, f, true)
    }

    fn while_some<T>(self) -> WhileSome<Self>
    where
        Self: Iterator<Item = Option<T>>,
    {
        WhileSome(self)
    }

    fn map_ok<F: FnMut(T) -> U, T, U, E>(self, f: F) -> MapOk<Self, F>
    where
        Self: Iterator<Item = Result<T, E>>,
    {
        MapOk(self, f)
    }

    fn filter_ok<F: FnMut(&T) -> bool, T, E>(self, f: F) -> FilterOk<Self, F>
    where
        Self: Iterator<Item = Result<T, E>>,
    {
        FilterOk(self, f)
    }

    fn filter_map_ok<F: FnMut(T) -> Option<U>, T, U, E>(self, f: F) -> FilterMapOk<Self, F>
    where
        Self: Iterator<Item = Result<T, E>>,
    {
        FilterMapOk(self, f)
    }

    fn flatten_ok<T: IntoIterator, E>(self) -> FlattenOk<Self, T::IntoIter>
    where
        Self: Iterator<Item = Result<T, E>>,
    {
        FlattenOk(self, None)
    }

    fn process_results<F, T, E, R>(self, f: F) -> Result<R, E>
    where
        Self: Iterator<Item = Result<T, E>>,
        F: FnOnce(ProcessResults<Self, E>) -> R,
    {
        let mut error = None;
        let value = f(ProcessResults(self, &mut error));
        error.map_or(Ok(value), Err)
    }

    fn fold_ok<T, E, B, F: FnMut(B, T) -> B>(&mut self, start: B, mut f: F) -> Result<B, E>
    where
        Self: Iterator<Item = Result<T, E>>,
    {
        self.try_fold(start, |total, item| Ok(f(total, item?)))
    }

    fn fold_options<T, B, F: FnMut(B, T) -> B>(&mut self, start: B, mut f: F) -> Option<B>
    where
        Self: Iterator<Item = Option<T>>,
    {
        self.try_fold(start, |total, item| Some(f(total, item?)))
    }

    fn fold1<F>(mut self, f: F) -> Option<Self::Item>
    where
        F: FnMut(Self::Item, Self::Item) -> Self::Item,
    {
        let first = self.next()?;
        Some(self.fold(first, f))
    }

    fn fold_while<B, F>(&mut self, mut total: B, mut f: F) -> FoldWhile<B>
    where
        F: FnMut(B, Self::Item) -> FoldWhile<B>,
    {
        for item in self {
            match f(total, item) {
                FoldWhile::Continue(value) => total = value,
                done => return done,
            }
        }
        FoldWhile::Continue(total)
    }

    fn tree_reduce<F>(self, mut f: F) -> Option<Self::Item>
    where
        F: FnMut(Self::Item, Self::Item) -> Self::Item,
    {
        // One finished subtree for each set bit of the count so far.
        let mut trees = vec![];
        for (index, mut tree) in self.enumerate() {
            for _ in 0..(index + 1).trailing_zeros() {
                tree = f(trees.pop()?, tree);
            }
            trees.push(tree);
        }
        let last = trees.pop()?;
        Some(trees.into_iter().rfold(last, |later, earlier| f(earlier, later)))
    }

    fn tree_fold1<F>(self, f: F) -> Option<Self::Item>
    where
        F: FnMut(Self::Item, Self::Item) -> Self::Item,
    {
        self.tree_reduce(f)
    }

    fn sum1<S: ::std::iter::Sum<Self::Item>>(self) -> Option<S> {
        let mut items = self.peekable();
        items.peek()?;
        Some(items.sum())
    }

    fn product1<P: ::std::iter::Product<Self::Item>>(self) -> Option<P> {
        let mut items = self.peekable();
        items.peek()?;
        Some(items.product())
    }

    fn set_from<'a, T: 'a, J: IntoIterator<Item = T>>(&mut self, values: J) -> usize
    where
        Self: Iterator<Item = &'a mut T>,
    {
        let mut written = 0;
        for (value, place) in values.into_iter().zip(self) {
            *place = value;
            written += 1;
        }
        written
    }

    fn find_position<F: FnMut(&Self::Item) -> bool>(
        &mut self,
        mut f: F,
    ) -> Option<(usize, Self::Item)> {
        self.enumerate().find(|pair| f(&pair.1))
    }

    fn find_or_first<F: FnMut(&Self::Item) -> bool>(mut self, mut f: F) -> Option<Self::Item> {
        let first = self.next()?;
        if f(&first) { Some(first) } else { self.find(f).or(Some(first)) }
    }

    fn find_or_last<F: FnMut(&Self::Item) -> bool>(self, mut f: F) -> Option<Self::Item> {
        self.take_while_inclusive(|item| !f(item)).last()
    }

    fn contains<Q: PartialEq + ?Sized>(&mut self, wanted: &Q) -> bool
    where
        Self::Item: ::std::borrow::Borrow<Q>,
    {
        self.any(|item| ::std::borrow::Borrow::borrow(&item) == wanted)
    }

    fn all_equal(&mut self) -> bool
    where
        Self::Item: PartialEq,
    {
        self.next().map_or(true, |first| self.all(|item| first == item))
    }

    fn all_equal_value(&mut self) -> Result<Self::Item, Option<(Self::Item, Self::Item)>>
    where
        Self::Item: PartialEq,
    {
        let first = self.next().ok_or(None)?;
        match self.find(|item| *item != first) {
            Some(odd) => Err(Some((first, odd))),
            None => Ok(first),
        }
    }

    fn all_unique(&mut self) -> bool
    where
        Self::Item: Eq + Hash,
    {
        let mut seen = ::std::collections::HashSet::new();
        self.all(|item| seen.insert(item))
    }

    fn exactly_one(self) -> Result<Self::Item, ExactlyOneError<Self>> {
        self.at_most_one()?.ok_or(ExactlyOneError(vec![], None))
    }

    fn at_most_one(mut self) -> Result<Option<Self::Item>, ExactlyOneError<Self>> {
        match self.next().map(|first| (first, self.next())) {
            Some((first, Some(second))) => Err(ExactlyOneError(vec![second, first], Some(self))),
            single => Ok(single.map(|pair| pair.0)),
        }
    }

    fn try_len(&self) -> Result<usize, SizeHint> {
        let hint = self.size_hint();
        hint.1.filter(|&most| most == hint.0).ok_or(hint)
    }

    fn min_set(self) -> Vec<Self::Item>
    where
        Self::Item: Ord,
    {
        self.min_set_by(Ord::cmp)
    }

    fn min_set_by<F>(self, mut f: F) -> Vec<Self::Item>
    where
        F: FnMut(&Self::Item, &Self::Item) -> Ordering,
    {
        let mut best = vec![];
        for item in self {
            match best.first().map(|least| f(&item, least)) {
                Some(Ordering::Greater) => continue,
                Some(Ordering::Less) => best.clear(),
                _ => {}
            }
            best.push(item);
        }
        best
    }

    fn min_set_by_key<K: Ord, F: FnMut(&Self::Item) -> K>(self, mut f: F) -> Vec<Self::Item> {
        let best = self.map(|item| (f(&item), item)).min_set_by(|a, b| a.0.cmp(&b.0));
        best.into_iter().map(|pair| pair.1).collect()
    }

    fn max_set(self) -> Vec<Self::Item>
    where
        Self::Item: Ord,
    {
        self.max_set_by(Ord::cmp)
    }

    fn max_set_by<F>(self, mut f: F) -> Vec<Self::Item>
    where
        F: FnMut(&Self::Item, &Self::Item) -> Ordering,
    {
        self.min_set_by(|a, b| f(b, a))
    }

    fn max_set_by_key<K: Ord, F: FnMut(&Self::Item) -> K>(self, mut f: F) -> Vec<Self::Item> {
        self.min_set_by_key(|item| ::std::cmp::Reverse(f(item)))
    }

    fn minmax(self) -> MinMaxResult<Self::Item>
    where
        Self::Item: PartialOrd,
    {
        extremes_of(self, |a, b| a < b, |item| item)
    }

    fn minmax_by<F>(self, mut f: F) -> MinMaxResult<Self::Item>
    where
        F: FnMut(&Self::Item, &Self::Item) -> Ordering,
    {
        extremes_of(self, |a, b| f(a, b) == Ordering::Less, |item| item)
    }

    fn minmax_by_key<K: PartialOrd, F: FnMut(&Self::Item) -> K>(
        self,
        mut f: F,
    ) -> MinMaxResult<Self::Item> {
        extremes_of(self.map(|item| (f(&item), item)), |a, b| a.0 < b.0, |pair| pair.1)
    }

    fn position_min(self) -> Option<usize>
    where
        Self::Item: Ord,
    {
        self.position_min_by(Ord::cmp)
    }

    fn position_min_by<F>(self, mut f: F) -> Option<usize>
    where
        F: FnMut(&Self::Item, &Self::Item) -> Ordering,
    {
        Some(self.enumerate().min_by(|a, b| f(&a.1, &b.1))?.0)
    }

    fn position_min_by_key<K: Ord, F: FnMut(&Self::Item) -> K>(self, mut f: F) -> Option<usize> {
        self.position_min_by(|a, b| f(a).cmp(&f(b)))
    }

    fn position_max(self) -> Option<usize>
    where
        Self::Item: Ord,
    {
        self.position_max_by(Ord::cmp)
    }

    fn position_max_by<F>(self, mut f: F) -> Option<usize>
    where
        F: FnMut(&Self::Item, &Self::Item) -> Ordering,
    {
        Some(self.enumerate().max_by(|a, b| f(&a.1, &b.1))?.0)
    }

    fn position_max_by_key<K: Ord, F: FnMut(&Self::Item) -> K>(self, mut f: F) -> Option<usize> {
        self.position_max_by(|a, b| f(a).cmp(&f(b)))
    }

    fn position_minmax(self) -> MinMaxResult<usize>
    where
        Self::Item: PartialOrd,
    {
        extremes_of(self.enumerate(), |a, b| a.1 < b.1, |pair| pair.0)
    }

    fn position_minmax_by<F>(self, mut f: F) -> MinMaxResult<usize>
    where
        F: FnMut(&Self::Item, &Self::Item) -> Ordering,
    {
        extremes_of(self.enumerate(), |a, b| f(&a.1, &b.1) == Ordering::Less, |pair| pair.0)
    }

    fn position_minmax_by_key<K: PartialOrd, F: FnMut(&Self::Item) -> K>(
        self,
        mut f: F,
    ) -> MinMaxResult<usize> {
        self.map(|item| f(&item)).position_minmax()
    }
}
