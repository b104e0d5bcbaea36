//! What std gained after Rust 1.41.

use std::collections::{BTreeSet, BinaryHeap, VecDeque};

use super::super::subject::*;
use super::*;

pub fn constants(log: &mut Log) {
    cases! { log;
        (usize::MIN, u64::MAX, i128::MIN, i8::MAX, u8::BITS, isize::BITS);
        (f64::INFINITY, f32::NEG_INFINITY, f64::NAN);
        (f64::MIN.to_bits(), f32::MAX.to_bits());
        (f64::EPSILON.to_bits(), f32::MIN_POSITIVE.to_bits());
        (f64_consts_TAU.to_bits(), f32_consts_TAU.to_bits());
    }
}

/// The cases for one width of integer, on the low bits of two numbers.
macro_rules! integer_cases {
    ($log:ident, $bits:expr, $unsigned:ident, $signed:ident) => {{
        let (u, v) = ($bits.0 as $unsigned, $bits.1 as $unsigned);
        let (s, t) = (u.cast_signed(), v.cast_signed());
        let places = ($bits.1 % 150) as u32;
        cases! { $log;
            (s, t.cast_unsigned(), u.leading_ones(), s.trailing_ones());
            (u.abs_diff(v), s.abs_diff(t), s.unsigned_abs());
            (s.saturating_abs(), s.saturating_neg());
            (u.overflowing_add_signed(t), u.wrapping_add_signed(t));
            (u.checked_add_signed(t), u.saturating_add_signed(t));
            (s.checked_add_unsigned(v), s.saturating_add_unsigned(v));
            (s.checked_sub_unsigned(v), s.saturating_sub_unsigned(v));
            (s.checked_ilog2(), s.checked_ilog10(), s.checked_ilog(t), u.checked_ilog(v));
            (u.ilog2(), u.ilog10());
            s.ilog(t);
            u.div_ceil(v);
            (u / 2).next_multiple_of(v / 2);
            (u.isqrt(), s.checked_isqrt());
            s.isqrt();
            (u.midpoint(v), s.midpoint(t), u.is_multiple_of(v));
            (s.wrapping_add_unsigned(v), s.wrapping_sub_unsigned(v));
            (u.unbounded_shl(places), u.unbounded_shr(places), s.unbounded_shr(places));
            s.clamp(t, 9);
        }
    }};
}

pub fn numbers(log: &mut Log, random: &mut Random) {
    let mut number = || {
        let wide =
            (u128::from(random.bits()) << 64 | u128::from(random.bits())) >> random.below(128);
        let edge = match random.below(6) {
            0 => 1 << ((8 << random.below(5)) - 1),
            1 => 10u128.pow(random.below(39) as u32),
            2 => u128::from(random.bits() >> (32 * random.below(2))).pow(2),
            3 => 0,
            _ => wide,
        };
        edge.wrapping_add(random.below(3) as u128).wrapping_sub(1)
    };
    let bits = (number(), number());
    log.input = format!("{:?}", bits);
    integer_cases!(log, bits, u8, i8);
    integer_cases!(log, bits, usize, isize);
    integer_cases!(log, bits, u128, i128);

    let floats = [0.0, -0.0, 0.5, -0.5, 1.5, -2.5, 2.6, f64::MAX, f64::NEG_INFINITY, f64::NAN];
    let (x, y) = (floats[random.below(10)], floats[random.below(10)]);
    let exact = |x: f64| if x.is_nan() { None } else { Some(x.to_bits()) };
    log.input = format!("{:?}", (exact(x), exact(y)));
    cases! { log;
        (x.total_cmp(&y), x.total_cmp(&-y), exact(x.round_ties_even()), exact(x.midpoint(y)));
        exact(x.clamp(y, 2.0) + 0.0);
    }
}

pub fn sequences(log: &mut Log, sample: &Sample) {
    let (a, k, filler) = (|| sample.first.clone(), sample.k, Item(9, b'z'));
    let (items, affix) = (|| a().into_iter(), &sample.second[..sample.second.len().min(k % 3)]);
    let rising = |x: &Item, y: &Item| x <= y;
    let split = |(before, nth, later): (&mut [Item], &mut Item, &mut [Item])| {
        let keys = |items: &[Item]| sorted(items.iter().map(|item| item.0)).collect_vec();
        (keys(before), nth.0, keys(later))
    };
    cases! { log;
        after(a(), |items| items[k..].fill(filler));
        after(a(), |items| {
            let mut values = sample.second.iter();
            items.fill_with(|| values.next().map_or(filler, Item::clone))
        });
        sorted(a()).collect_vec().partition_point(|item| usize::from(item.0) < k);
        split(a().select_nth_unstable(k));
        split(a().select_nth_unstable_by(k, backwards));
        split(a().select_nth_unstable_by_key(k, |item| 9 - item.0));
        (sample.first.strip_prefix(affix), sample.first.strip_suffix(affix));
        (fork(sample.first.chunk_by(rising)), pinch(sample.first.chunk_by(rising)));
        pinch(a().chunk_by_mut(rising));
        (a().is_sorted(), a().is_sorted_by(|x, y| x > y), a().is_sorted_by_key(half));
        (items().is_sorted(), items().is_sorted_by(|x, y| x > y));
        items().is_sorted_by_key(|item| half(&item));
        after(a(), |items| items.extend_from_within(1..=k));
        after(a(), |items| items.retain_mut(bump));
        after(a(), |items| items.pop_if(bump));
        ([k, 1, 2].as_slice().to_vec(), after([k, 1], |pair| pair.as_mut_slice().reverse()));
        [a(), vec![], vec![filler]].map(|items| items.len());
        std::convert::identity::<[usize; 5]>(array_from_fn(|at| at * k));
        sample.first.split_at_checked(k);
        a().get_disjoint_mut([k, 2]).ok();
        items().reduce(|x, y| Item(x.0 + y.0, y.1));
        fork(items().map_while(|item| item.0.checked_sub(1)));
        after(items().peekable(), |all| (all.next_if(odd), all.next_if_eq(&Item(0, 0)))).0;
        (pinch(iter_zip(a(), 0..k)), pinch(iter_chain(a(), Some(filler))));
        (fork(iter_repeat_n(filler, k)), iter_repeat_n(filler, k).rev().len());
    }
}

fn bump(item: &mut Item) -> bool {
    item.0 += 1;
    odd(item)
}

pub fn collections(log: &mut Log, sample: &Sample) {
    let (a, k) = (|| sample.first.iter().copied(), sample.k);
    let set = || a().map(|item| item.0).collect::<BTreeSet<_>>();
    let map = || a().map(|item| (item.0, item)).collect::<BTreeMap<_, _>>();
    let hashed = || map().into_iter().collect::<HashMap<_, _>>();
    let heap = || BinaryHeap::<usize>::from_array(vec![k, 1, 4]);
    let default = |&key: &u8| Item(key, b'z');
    // Sorted, and wrapped around the end of its buffer.
    let deque = || {
        let (mut deque, mut items) = (VecDeque::with_capacity(30), sorted(a()).collect_vec());
        deque.extend(items.drain(k.min(items.len())..));
        items.into_iter().rev().for_each(|item| deque.push_front(item));
        deque
    };
    let found = |result: Result<usize, usize>| result.map(|at| deque()[at].0);
    cases! { log;
        (set().first(), set().last(), map().first_key_value(), map().last_key_value());
        after(set(), |set| (set.pop_first(), set.pop_last()));
        after(map(), |map| (map.pop_first(), map.pop_last()));
        after(map(), |map| map.first_entry().map(|entry| entry.remove()));
        after(map(), |map| map.last_entry().map(|entry| entry.remove()));
        (pinch(map().into_keys()), walk(map().into_values()), walk(sorted(hashed().into_values())));
        after(set(), |set| set.retain(|&key| key > 1));
        after(map(), |map| map.retain(|_, x| bump(x)));
        after(heap(), |heap| heap.retain(|&n| n > 2)).1.into_sorted_vec();
        (BTreeMap::from_array(vec![(k, 0), (1, 1), (4, 2)]), BTreeSet::from_array(vec![k, 1, 4]));
        after(map(), |map| *map.entry(2).or_insert_with_key(default));
        *hashed().entry(2).or_insert_with_key(default);
        after(deque(), |deque| deque.make_contiguous().reverse());
        after(deque(), |deque| deque.retain_mut(bump));
        (pinch(deque().range(2..sample.second.len())), walk(deque().range(..=k)));
        pinch(deque().range_mut(2..sample.second.len()));
        after(map(), |map| map.remove_entry(&2));
        deque().partition_point(|item| item.0 < 2);
        found(deque().binary_search(&Item(2, 0)));
        found(deque().binary_search_by(|item| item.0.cmp(&1)));
        found(deque().binary_search_by_key(&3, |item| item.0));
    }
}

pub fn values(log: &mut Log, sample: &Sample) {
    let (x, y, k) = (sample.first.get(3).copied(), sample.second.get(3).copied(), sample.k);
    let spell = |items: &[Item]| {
        items.iter().map(|item| ["a", "é", "中"][usize::from(item.0 % 3)]).join("")
    };
    let (text, word) =
        (spell(&sample.first), spell(&sample.second[..sample.second.len().min(k % 3)]));
    let order = x.cmp(&y);
    cases! { log;
        (matches!(k, 1 | 3), matches!(x, Some(item) if odd(&item)));
        ((k > 2).then(|| k - 3), (k > 2).then_some(k), x.zip(y), x.map(|x| (x, k)).unzip());
        (x.is_some_and(|x| odd(&x)), x.is_none_or(|x| odd(&x)));
        (after(x, |x| x.take_if(bump)), after(x.map(|x| x.0), |x| *x.get_or_insert_default()));
        (x.ok_or(k).is_ok_and(|x| odd(&x)), x.ok_or(k).is_err_and(|k| k > 2));
        (order.is_eq(), order.is_ne(), order.is_lt(), order.is_le(), order.is_gt(), order.is_ge());
        (cmp_min_by(x, y, Ord::cmp), cmp_max_by(x, y, Ord::cmp));
        (cmp_min_by_key(x, y, Option::is_some), cmp_max_by_key(x, y, Option::is_some));
        Item(k as u8, b'x').clamp(Item(1, b'y'), Item(3, b'z'));
        (char::from_u32(0xd7fd + k as u32).map(u32::from), char::from_digit(3 * k as u32, 12));
        (text.strip_prefix('é'), text.strip_prefix(&word), text.strip_prefix(|c: char| c > 'a'));
        (text.strip_suffix('é'), text.strip_suffix(&word[..]), text.strip_suffix(&['a', '中'][..]));
        (text.split_once('é'), text.split_once(&word), text.split_once(|c: char| c > 'a'));
        (text.rsplit_once('é'), text.rsplit_once(&word[..]), text.rsplit_once(&['a', '中'][..]));
        (walk(text.split_inclusive('é')), walk(text.split_inclusive("aa")));
        ((2..k).is_empty(), (2..=k).is_empty(), after(2..=k, |all| all.nth(1)).1.is_empty());
        io_read_to_string(&text.as_bytes()[..k]).ok();
    }
}
