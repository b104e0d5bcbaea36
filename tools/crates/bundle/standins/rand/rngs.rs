use std::cell::RefCell;

use crate::{IS_0_8, RngCore, SeedableRng, seed_by_pcg};

/// Xoshiro256++.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SmallRng([u64; 4]);

impl SmallRng {
    fn by_splitmix(seed: u64) -> Self {
        let word = |number: u64| {
            let mut z = seed.wrapping_add(number.wrapping_mul(0x9e37_79b9_7f4a_7c15));
            z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            z ^ z >> 31
        };
        SmallRng([word(1), word(2), word(3), word(4)])
    }
}

impl SeedableRng for SmallRng {
    type Seed = [u8; 32];

    fn from_seed(seed: [u8; 32]) -> Self {
        let mut state = [0; 4];
        (0..32).for_each(|at| state[at / 8] |= u64::from(seed[at]) << (at % 8 * 8));
        if state == [0; 4] { Self::by_splitmix(0) } else { SmallRng(state) }
    }

    fn seed_from_u64(seed: u64) -> Self {
        if IS_0_8 { Self::from_seed(seed_by_pcg(seed)) } else { Self::by_splitmix(seed) }
    }
}

impl RngCore for SmallRng {
    fn next_u32(&mut self) -> u32 {
        (self.next_u64() >> 32) as u32
    }

    fn next_u64(&mut self) -> u64 {
        let [a, b, c, d] = self.0;
        self.0 = [a ^ b ^ d, a ^ b ^ c, a ^ c ^ b << 17, (b ^ d).rotate_left(45)];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a)
    }
}

/// ChaCha with 12 rounds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StdRng {
    input: [u32; 16],
    block: [u32; 16],
    drawn: u64,
}

impl StdRng {
    fn refill(&mut self) {
        self.input[12] = (self.drawn >> 4) as u32;
        self.input[13] = (self.drawn >> 36) as u32;
        let mut x = self.input;
        for _ in 0..6 {
            for slant in 0..2 {
                for a in 0..4 {
                    let row = |row: usize| 4 * row + (a + slant * row) % 4;
                    let (b, c, d) = (row(1), row(2), row(3));
                    let mut mix = |sum: usize, added: usize, turned: usize, by: u32| {
                        x[sum] = x[sum].wrapping_add(x[added]);
                        x[turned] = (x[turned] ^ x[sum]).rotate_left(by);
                    };
                    mix(a, b, d, 16);
                    mix(c, d, b, 12);
                    mix(a, b, d, 8);
                    mix(c, d, b, 7);
                }
            }
        }
        (0..16).for_each(|at| self.block[at] = x[at].wrapping_add(self.input[at]));
    }
}

impl SeedableRng for StdRng {
    type Seed = [u8; 32];

    fn from_seed(seed: [u8; 32]) -> Self {
        let mut input = [0; 16];
        for (at, &byte) in b"expand 32-byte k".iter().chain(&seed).enumerate() {
            input[at / 4] |= u32::from(byte) << (at % 4 * 8);
        }
        StdRng { input, block: [0; 16], drawn: 0 }
    }
}

impl RngCore for StdRng {
    fn next_u32(&mut self) -> u32 {
        let at = (self.drawn % 16) as usize;
        if at == 0 {
            self.refill();
        }
        self.drawn += 1;
        self.block[at]
    }

    fn next_u64(&mut self) -> u64 {
        u64::from(self.next_u32()) | u64::from(self.next_u32()) << 32
    }
}

#[derive(Clone, Debug, Default)]
pub struct ThreadRng;

impl RngCore for ThreadRng {
    fn next_u32(&mut self) -> u32 {
        (self.next_u64() >> 32) as u32
    }

    fn next_u64(&mut self) -> u64 {
        thread_local!(static STATE: RefCell<SmallRng> = RefCell::new(SmallRng::from_os_rng()));
        STATE.with(|state| state.borrow_mut().next_u64())
    }
}
