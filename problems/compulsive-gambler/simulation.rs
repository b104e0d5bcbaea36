//! Monte Carlo: spins the wheel for 8 million evenings, on all cores.
//!
//! On the sample an evening's money has a standard deviation of 51, so the mean has a standard
//! error of 51 / √8,000,000 = 0.018; it grows with `side`. Each batch has its own seed and the
//! totals are integers, so the output is the same on any number of cores. O(evenings × plays).

use proconio::input;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

const BATCHES: u64 = 800;
const EVENINGS_PER_BATCH: u64 = 10_000;

/// The SplitMix64 generator. Streams 2^32 apart never meet within a batch.
struct Wheel(u64);

impl Wheel {
    fn spin(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }
}

fn main() {
    input! {
        slots: u64,
        payout: u64,
        plays: u64,
        side: u64,
    }
    let (all_wins, good_evenings) = (AtomicU64::new(0), AtomicU64::new(0));
    let play_batch = |batch: u64| {
        let mut wheel = Wheel(batch << 32);
        let (mut batch_wins, mut good) = (0, 0);
        for _ in 0..EVENINGS_PER_BATCH {
            let wins = (0..plays).filter(|_| wheel.spin() < u64::MAX / slots).count() as u64;
            batch_wins += wins;
            good += u64::from(wins * (payout + 1) >= plays);
        }
        all_wins.fetch_add(batch_wins, Relaxed);
        good_evenings.fetch_add(good, Relaxed);
    };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        for core in 0..cores as u64 {
            scope.spawn(move || (core..BATCHES).step_by(cores).for_each(play_batch));
        }
    });
    let mean = |total: AtomicU64| total.into_inner() as f64 / (BATCHES * EVENINGS_PER_BATCH) as f64;
    let chance = mean(good_evenings);
    let back = mean(all_wins) * (payout + 1) as f64 + chance * (2 * side) as f64;
    println!("{chance:.6} {back:.6} {:.6}", back - (plays + side) as f64);
}
