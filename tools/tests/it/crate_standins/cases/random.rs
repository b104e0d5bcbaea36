//! Prints what rand draws from fixed seeds. It is built against each version, real and stand-in.

use std::fmt::Write;

use super::rand::prelude::*;
use super::{distr, uniform};

macro_rules! show {
    ($out:ident: $($value:expr),* $(,)?) => {
        $(writeln!($out, "{} = {:?}", line!(), $value).unwrap();)*
    };
}

macro_rules! ranges {
    ($out:ident, $rng:ident: $($t:ident)*) => {$(
        let (least, most) = (std::$t::MIN, std::$t::MAX);
        show!($out: $rng.gen_range(3..100 as $t), $rng.gen_range(least..=most), $rng.gen_range(least..most / 3 * 2));
        show!($out: $rng.gen_range(5..=5 as $t), $rng.sample(uniform(least, most / 3 * 2)), $rng.sample(uniform(1 as $t, 7)));
    )*};
}

pub fn transcript() -> String {
    let mut out = String::new();
    for seed in 0..20 {
        draws(&mut out, &mut StdRng::seed_from_u64(seed));
        draws(&mut out, &mut SmallRng::seed_from_u64(seed));
    }
    show!(out: StdRng::from_seed([7; 32]).next_u64(), SmallRng::from_seed([0; 32]).next_u64());
    let unseeded = || super::rand::thread_rng().next_u64();
    show!(out: unseeded() == unseeded(), super::rand::random::<f64>() < 1.0);
    out
}

fn draws(out: &mut String, rng: &mut impl Rng) {
    ranges!(out, rng: u8 i8 u16 i16 u32 i32 u64 i64 u128 i128 usize);
    show!(out: rng.r#gen::<u8>(), rng.r#gen::<i64>(), rng.r#gen::<u128>(), rng.r#gen::<(bool, u32)>(), rng.gen_range(0..1usize << 32));
    show!(out: rng.r#gen::<f64>().to_bits(), rng.r#gen::<f32>().to_bits(), rng.gen_bool(0.3), rng.gen_bool(1.0), rng.gen_ratio(2, 3));
    show!(out: rng.gen_range(-1.5..2.25f64).to_bits(), rng.gen_range(0.1..=0.7f32).to_bits(), rng.sample(uniform(9.0f64, 9.5)).to_bits());
    show!(out: rng.gen_range('a'..='z'), rng.sample_iter(distr::Alphanumeric).take(40).map(char::from).collect::<String>());
    let mut bytes = [0; 13];
    rng.fill_bytes(&mut bytes);
    show!(out: bytes, distr::weighted::WeightedIndex::new(&[1, 0, 5, 2]).unwrap().sample(rng));
    for &(length, amount) in &[
        (0, 1),
        (1, 1),
        (2, 1),
        (9, 4),
        (40, 30),
        (900, 15),
        (6000, 55),
        (500, 200),
        (50_000, 170),
    ] {
        let mut items: Vec<u32> = (0..length).collect();
        show!(out: items.choose(rng), items.choose_mut(rng), items.iter().choose(rng));
        show!(out: items.choose_multiple(rng, amount).collect::<Vec<_>>());
        items.truncate(300);
        items.shuffle(rng);
        show!(out: items.partial_shuffle(rng, amount), items.iter().choose_multiple(rng, amount));
    }
}
