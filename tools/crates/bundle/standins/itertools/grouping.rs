// Runs of neighbours, and items that share a key.

use ::std::cell::RefCell;

#[derive(Clone)]
pub struct DedupByWithCount<I: Iterator, F>(Fuse<I>, Option<I::Item>, F);

pub type DedupWithCount<I> = DedupByWithCount<I, Relation<<I as Iterator>::Item>>;

impl<I: Iterator, F: FnMut(&I::Item, &I::Item) -> bool> Iterator for DedupByWithCount<I, F> {
    type Item = (usize, I::Item);
    fn next(&mut self) -> Option<Self::Item> {
        let first = self.1.take().or_else(|| self.0.next())?;
        let (mut length, same) = (0, &mut self.2);
        self.1 = self.0.find(|item| {
            length += 1;
            !same(&first, item)
        });
        Some((length + self.1.is_none() as usize, first))
    }
}

#[derive(Clone)]
pub struct DedupBy<I: Iterator, F>(DedupByWithCount<I, F>, PhantomData<I::Item>);

pub type Dedup<I> = DedupBy<I, Relation<<I as Iterator>::Item>>;

impl<I: Iterator, F: FnMut(&I::Item, &I::Item) -> bool> Iterator for DedupBy<I, F> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        Some(self.0.next()?.1)
    }
}

#[derive(Clone)]
pub struct Coalesce<I: Iterator, F>(Fuse<I>, Option<I::Item>, F);

impl<T, I: Iterator<Item = T>, F: FnMut(T, T) -> Result<T, (T, T)>> Iterator for Coalesce<I, F> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        let mut run = self.1.take().or_else(|| self.0.next())?;
        for item in &mut self.0 {
            match (self.2)(run, item) {
                Ok(longer) => run = longer,
                Err((finished, following)) => {
                    self.1 = Some(following);
                    return Some(finished);
                }
            }
        }
        Some(run)
    }
}

#[derive(Clone)]
pub struct UniqueBy<I, K, F>(I, ::std::collections::HashSet<K>, F);

pub type Unique<I, T = <I as Iterator>::Item> = UniqueBy<I, T, fn(&T) -> T>;

impl<I: Iterator, K: Eq + Hash, F: FnMut(&I::Item) -> K> Iterator for UniqueBy<I, K, F> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        let UniqueBy(source, seen, f) = self;
        source.find(|item| seen.insert(f(item)))
    }
}

impl<I: DoubleEndedIterator, K: Eq + Hash, F: FnMut(&I::Item) -> K> DoubleEndedIterator
    for UniqueBy<I, K, F>
{
    fn next_back(&mut self) -> Option<I::Item> {
        let UniqueBy(source, seen, f) = self;
        source.rfind(|item| seen.insert(f(item)))
    }
}

// Gives the key back if this is exactly the second time it is seen.
fn second_sighting<K: Eq + Hash>(repeated: &mut HashMap<K, bool>, key: K) -> Option<K> {
    match repeated.get_mut(&key).map(|flag| ::std::mem::replace(flag, true)) {
        Some(false) => return Some(key),
        Some(true) => {}
        None => drop(repeated.insert(key, false)),
    }
    None
}

#[derive(Clone)]
pub struct Duplicates<I: Iterator>(I, HashMap<I::Item, bool>);

impl<I: Iterator> Iterator for Duplicates<I>
where
    I::Item: Eq + Hash,
{
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        let Duplicates(source, seen) = self;
        source.find_map(|item| second_sighting(seen, item))
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Duplicates<I>
where
    I::Item: Eq + Hash,
{
    fn next_back(&mut self) -> Option<I::Item> {
        let Duplicates(source, seen) = self;
        source.rev().find_map(|item| second_sighting(seen, item))
    }
}

#[derive(Clone)]
pub struct DuplicatesBy<I, K, F>(I, HashMap<K, bool>, F);

impl<I: Iterator, K: Eq + Hash, F: FnMut(&I::Item) -> K> Iterator for DuplicatesBy<I, K, F> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        let DuplicatesBy(source, seen, f) = self;
        source.find(|item| second_sighting(seen, f(item)).is_some())
    }
}

impl<I: DoubleEndedIterator, K: Eq + Hash, F: FnMut(&I::Item) -> K> DoubleEndedIterator
    for DuplicatesBy<I, K, F>
{
    fn next_back(&mut self) -> Option<I::Item> {
        let DuplicatesBy(source, seen, f) = self;
        source.rfind(|item| second_sighting(seen, f(item)).is_some())
    }
}

pub trait RunSource {
    type Key;
    type Item;
    fn continue_run(&mut self) -> Option<Self::Item>;
    fn start_run(&mut self) -> Option<(Self::Key, Self::Item)>;
}

// `key` belongs to the item read last, and `same` says whether `ahead` is in the open run.
pub struct KeyRuns<K, I: Iterator, F> {
    source: Fuse<I>,
    f: F,
    key: Option<K>,
    ahead: Option<I::Item>,
    same: bool,
}

impl<K: PartialEq, I: Iterator, F: FnMut(&I::Item) -> K> KeyRuns<K, I, F> {
    fn read_ahead(&mut self) -> Option<K> {
        let previous = self.key.take();
        self.ahead = self.source.next();
        self.key = self.ahead.as_ref().map(&mut self.f);
        self.same = self.key == previous;
        previous
    }
}

impl<K: PartialEq, I: Iterator, F: FnMut(&I::Item) -> K> RunSource for KeyRuns<K, I, F> {
    type Key = K;
    type Item = I::Item;
    fn continue_run(&mut self) -> Option<I::Item> {
        if self.ahead.is_none() {
            self.read_ahead();
        }
        if self.same { self.ahead.take() } else { None }
    }
    fn start_run(&mut self) -> Option<(K, I::Item)> {
        let first = self.ahead.take()?;
        Some((self.read_ahead()?, first))
    }
}

// Like the real crate, it finds the end of a chunk by reading the first item of the next.
pub struct SizedRuns<I: Iterator> {
    source: Fuse<I>,
    ahead: Option<I::Item>,
    size: usize,
    room: usize,
}

impl<I: Iterator> RunSource for SizedRuns<I> {
    type Key = ();
    type Item = I::Item;
    fn continue_run(&mut self) -> Option<I::Item> {
        if self.room == 0 {
            self.ahead = self.ahead.take().or_else(|| self.source.next());
            return None;
        }
        self.room -= 1;
        self.source.next()
    }
    fn start_run(&mut self) -> Option<((), I::Item)> {
        self.room = self.size - 1;
        Some(((), self.ahead.take()?))
    }
}

// Only the newest group reads the source. The rest of an older one is parked, if it is still held.
struct GrouperState<S: RunSource> {
    runs: S,
    newest: usize,
    newest_held: bool,
    parked: ::std::collections::BTreeMap<usize, VecIter<S::Item>>,
}

pub struct Grouper<S: RunSource>(RefCell<GrouperState<S>>);

pub type ChunkBy<K, I, F> = Grouper<KeyRuns<K, I, F>>;

pub type GroupBy<K, I, F> = ChunkBy<K, I, F>;

pub type IntoChunks<I> = Grouper<SizedRuns<I>>;

impl<S: RunSource> Grouper<S> {
    fn over(runs: S) -> Self {
        let parked = Default::default();
        Grouper(RefCell::new(GrouperState { runs, newest: 0, newest_held: false, parked }))
    }
}

impl<'a, K: PartialEq, I: Iterator, F: FnMut(&I::Item) -> K> IntoIterator
    for &'a Grouper<KeyRuns<K, I, F>>
{
    type Item = (K, Group<'a, KeyRuns<K, I, F>>);
    type IntoIter = Groups<'a, KeyRuns<K, I, F>>;
    fn into_iter(self) -> Self::IntoIter {
        Groups(self)
    }
}

impl<'a, I: Iterator> IntoIterator for &'a Grouper<SizedRuns<I>> {
    type Item = Group<'a, SizedRuns<I>>;
    type IntoIter = ::std::iter::Map<Groups<'a, SizedRuns<I>>, fn(((), Self::Item)) -> Self::Item>;
    fn into_iter(self) -> Self::IntoIter {
        Groups(self).map(|pair| pair.1)
    }
}

pub struct Groups<'a, S: RunSource>(&'a Grouper<S>);

impl<'a, S: RunSource> Iterator for Groups<'a, S> {
    type Item = (S::Key, Group<'a, S>);
    fn next(&mut self) -> Option<Self::Item> {
        let GrouperState { runs, newest, newest_held, parked } = &mut *(self.0).0.borrow_mut();
        let unread = ::std::iter::from_fn(|| runs.continue_run());
        let unread: Vec<_> = unread.filter(|_| *newest_held).collect();
        if !unread.is_empty() {
            parked.insert(*newest, unread.into_iter());
        }
        *newest += 1;
        *newest_held = true;
        let (key, first) = runs.start_run()?;
        Some((key, Group(self.0, *newest, Some(first))))
    }
}

pub struct Group<'a, S: RunSource>(&'a Grouper<S>, usize, Option<S::Item>);

impl<S: RunSource> Iterator for Group<'_, S> {
    type Item = S::Item;
    fn next(&mut self) -> Option<S::Item> {
        self.2.take().or_else(|| {
            let mut state = (self.0).0.borrow_mut();
            if state.newest == self.1 {
                state.runs.continue_run()
            } else {
                state.parked.get_mut(&self.1)?.next()
            }
        })
    }
}

impl<S: RunSource> Drop for Group<'_, S> {
    fn drop(&mut self) {
        let mut state = (self.0).0.borrow_mut();
        state.newest_held &= state.newest != self.1;
        state.parked.remove(&self.1);
    }
}
