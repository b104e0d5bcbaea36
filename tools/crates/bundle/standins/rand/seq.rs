use std::collections::HashSet;

use crate::distr::{Distribution, Uniform};
use crate::{IS_0_8, Rng};

pub use self::SliceRandom as IndexedMutRandom;
pub use self::SliceRandom as IndexedRandom;

fn index<R: Rng + ?Sized>(rng: &mut R, count: usize) -> usize {
    if count as u64 >> 32 > 0 {
        rng.random_range(0..count)
    } else {
        rng.random_range(0..count as u32) as usize
    }
}

pub trait SliceRandom {
    type Item;

    fn choose<R: Rng + ?Sized>(&self, rng: &mut R) -> Option<&Self::Item>;

    fn choose_mut<R: Rng + ?Sized>(&mut self, rng: &mut R) -> Option<&mut Self::Item>;

    fn choose_multiple<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        amount: usize,
    ) -> std::vec::IntoIter<&Self::Item>;

    fn shuffle<R: Rng + ?Sized>(&mut self, rng: &mut R);

    fn partial_shuffle<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
        amount: usize,
    ) -> (&mut [Self::Item], &mut [Self::Item]);
}

impl<T> SliceRandom for [T] {
    type Item = T;

    fn choose<R: Rng + ?Sized>(&self, rng: &mut R) -> Option<&T> {
        self.first().map(|_| &self[index(rng, self.len())])
    }

    fn choose_mut<R: Rng + ?Sized>(&mut self, rng: &mut R) -> Option<&mut T> {
        let at = self.first().map(|_| index(rng, self.len()))?;
        self.get_mut(at)
    }

    fn choose_multiple<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        amount: usize,
    ) -> std::vec::IntoIter<&T> {
        let chosen = distinct(rng, self.len(), amount.min(self.len()));
        chosen.iter().map(|&at| &self[at]).collect::<Vec<_>>().into_iter()
    }

    fn shuffle<R: Rng + ?Sized>(&mut self, rng: &mut R) {
        place_from(self, rng, 1);
    }

    fn partial_shuffle<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
        amount: usize,
    ) -> (&mut [T], &mut [T]) {
        let start = self.len().saturating_sub(amount);
        place_from(self, rng, start);
        let (rest, chosen) = self.split_at_mut(start);
        (chosen, rest)
    }
}

/// Swaps each item from `start` on with one that is not after it.
#[cfg(feature = "v0_8")]
fn place_from<T, R: Rng + ?Sized>(items: &mut [T], rng: &mut R, start: usize) {
    for at in (start..items.len()).rev() {
        items.swap(at, index(rng, at + 1));
    }
}

/// Swaps each item from `start` on with one that is not after it. One draw serves as many items
/// as 32 bits allow.
#[cfg(not(feature = "v0_8"))]
fn place_from<T, R: Rng + ?Sized>(items: &mut [T], rng: &mut R, start: usize) {
    let (mut served, mut drawn) = (0, 0);
    for at in start.max(1)..items.len() {
        if at >= served {
            let mut outcomes = 1u32;
            served = at;
            while let Some(more) = outcomes.checked_mul(served as u32 + 1) {
                outcomes = more;
                served += 1;
            }
            drawn = rng.random_range(0..outcomes);
        }
        items.swap(at, (drawn % (at as u32 + 1)) as usize);
        drawn /= at as u32 + 1;
    }
}

/// `amount` different indices, by the method that the real crate picks for these sizes.
fn distinct<R: Rng + ?Sized>(rng: &mut R, length: usize, amount: usize) -> Vec<usize> {
    let (is_short, size) = (length < 500_000, amount as f32);
    let density = match (amount < 163, is_short) {
        (true, true) => 10.0 + 1.6 * size,
        (true, false) => 70.0 / 9.0 + 8.0 / 45.0 * size,
        (false, true) => 270.0,
        (false, false) => 330.0 / 9.0,
    };
    if amount > 11 && (length as f32) < density * size {
        let mut all: Vec<usize> = (0..length).collect();
        (0..amount).for_each(|at| all.swap(at, at + index(rng, length - at)));
        all.truncate(amount);
        return all;
    }
    if amount < 163 {
        return by_floyd(rng, length, amount);
    }
    let (mut seen, any) = (HashSet::new(), Uniform::over(0..length as u32).unwrap());
    any.sample_iter(rng).filter(|&at| seen.insert(at)).take(amount).map(|at| at as usize).collect()
}

fn by_floyd<R: Rng + ?Sized>(rng: &mut R, length: usize, amount: usize) -> Vec<usize> {
    let (mut chosen, is_shuffled_after) = (Vec::new(), IS_0_8 && amount >= 50);
    for last in length - amount..length {
        let drawn = index(rng, last + 1);
        match chosen.iter().position(|&at| at == drawn) {
            None => chosen.push(drawn),
            Some(_) if is_shuffled_after => chosen.push(last),
            Some(place) if IS_0_8 => chosen.insert(place, last),
            Some(place) => {
                chosen[place] = last;
                chosen.push(drawn);
            }
        }
    }
    if is_shuffled_after {
        place_from(&mut chosen, rng, 1);
    }
    chosen
}

pub trait IteratorRandom: Iterator + Sized {
    /// Where the length is not known, it is as fair as the real one, but draws other numbers.
    fn choose<R: Rng + ?Sized>(mut self, rng: &mut R) -> Option<Self::Item> {
        match self.size_hint() {
            (1, Some(1)) if !IS_0_8 => self.next(),
            (least, most) if least > 0 && most == Some(least) => self.nth(index(rng, least)),
            _ => self.enumerate().filter(|it| index(rng, it.0 + 1) == 0).last().map(|it| it.1),
        }
    }

    fn choose_multiple<R: Rng + ?Sized>(self, rng: &mut R, amount: usize) -> Vec<Self::Item> {
        let mut chosen = Vec::new();
        for (seen, item) in self.enumerate() {
            if seen < amount {
                chosen.push(item);
            } else if let Some(place) = chosen.get_mut(index(rng, seen + 1)) {
                *place = item;
            }
        }
        chosen
    }
}

impl<I: Iterator> IteratorRandom for I {}
