// `into_grouping_map`: folds the values of each key without collecting them first.

#[derive(Clone)]
pub struct WithKeys<I, F>(I, F);

impl<I: Iterator, K, F: FnMut(&I::Item) -> K> Iterator for WithKeys<I, F> {
    type Item = (K, I::Item);
    fn next(&mut self) -> Option<Self::Item> {
        self.0.next().map(|item| ((self.1)(&item), item))
    }
}

#[derive(Clone)]
pub struct GroupingMap<I>(I);

impl<K: Eq + Hash, V, I: Iterator<Item = (K, V)>> GroupingMap<I> {
    pub fn aggregate<F: FnMut(Option<R>, &K, V) -> Option<R>, R>(self, mut f: F) -> HashMap<K, R> {
        let mut totals = HashMap::new();
        for (key, value) in self.0 {
            let total = f(totals.remove(&key), &key, value);
            totals.extend(total.map(|total| (key, total)));
        }
        totals
    }

    pub fn fold_with<S, F, R>(self, mut start: S, mut f: F) -> HashMap<K, R>
    where
        S: FnMut(&K, &V) -> R,
        F: FnMut(R, &K, V) -> R,
    {
        self.aggregate(|total, key, value| {
            Some(f(total.unwrap_or_else(|| start(key, &value)), key, value))
        })
    }

    pub fn fold<F: FnMut(R, &K, V) -> R, R: Clone>(self, start: R, f: F) -> HashMap<K, R> {
        self.fold_with(|_, _| start.clone(), f)
    }

    pub fn reduce<F: FnMut(V, &K, V) -> V>(self, mut f: F) -> HashMap<K, V> {
        self.aggregate(|total, key, value| match total {
            Some(total) => Some(f(total, key, value)),
            None => Some(value),
        })
    }

    pub fn fold_first<F: FnMut(V, &K, V) -> V>(self, f: F) -> HashMap<K, V> {
        self.reduce(f)
    }

    pub fn collect<C: Default + Extend<V>>(self) -> HashMap<K, C> {
        let mut groups = HashMap::<K, C>::new();
        self.0.for_each(|(key, value)| groups.entry(key).or_default().extend(Some(value)));
        groups
    }

    pub fn sum(self) -> HashMap<K, V>
    where
        V: ::std::ops::Add<Output = V>,
    {
        self.reduce(|a, _, b| a + b)
    }

    pub fn product(self) -> HashMap<K, V>
    where
        V: ::std::ops::Mul<Output = V>,
    {
        self.reduce(|a, _, b| a * b)
    }

    pub fn max(self) -> HashMap<K, V>
    where
        V: Ord,
    {
        self.max_by(|_, a, b| a.cmp(b))
    }

    pub fn max_by<F: FnMut(&K, &V, &V) -> Ordering>(self, mut f: F) -> HashMap<K, V> {
        self.reduce(|a, key, b| if f(key, &a, &b) == Ordering::Greater { a } else { b })
    }

    pub fn max_by_key<F: FnMut(&K, &V) -> C, C: Ord>(self, mut f: F) -> HashMap<K, V> {
        self.max_by(|key, a, b| f(key, a).cmp(&f(key, b)))
    }

    pub fn min(self) -> HashMap<K, V>
    where
        V: Ord,
    {
        self.min_by(|_, a, b| a.cmp(b))
    }

    pub fn min_by<F: FnMut(&K, &V, &V) -> Ordering>(self, mut f: F) -> HashMap<K, V> {
        self.reduce(|a, key, b| if f(key, &a, &b) == Ordering::Greater { b } else { a })
    }

    pub fn min_by_key<F: FnMut(&K, &V) -> C, C: Ord>(self, mut f: F) -> HashMap<K, V> {
        self.min_by(|key, a, b| f(key, a).cmp(&f(key, b)))
    }

    pub fn minmax(self) -> HashMap<K, MinMaxResult<V>>
    where
        V: Ord,
    {
        self.minmax_by(|_, a, b| a.cmp(b))
    }

    pub fn minmax_by<F: FnMut(&K, &V, &V) -> Ordering>(
        self,
        mut f: F,
    ) -> HashMap<K, MinMaxResult<V>> {
        self.fold_with(
            |_, _| MinMaxResult::NoElements,
            |found, key, value| found.widened_by(value, |a, b| f(key, a, b) == Ordering::Less),
        )
    }

    pub fn minmax_by_key<F: FnMut(&K, &V) -> C, C: Ord>(
        self,
        mut f: F,
    ) -> HashMap<K, MinMaxResult<V>> {
        self.minmax_by(|key, a, b| f(key, a).cmp(&f(key, b)))
    }
}
