//! The parts of itertools that give an iterator.

use super::super::subject::*;
use super::*;

/// Counts up, and panics where an eager adaptor would hang.
fn endless() -> impl Iterator<Item = u32> + Clone {
    (0..).inspect(|&n| assert!(n < 100))
}

pub fn endless_sources(log: &mut Log) {
    fn start<T>(items: impl Iterator<Item = T>) -> Vec<T> {
        items.take(5).collect()
    }
    cases! { log;
        start(endless().combinations(3));
        start(endless().combinations_with_replacement(3));
        start(endless().permutations(3));
        start(endless().powerset());
        start(endless().tuple_combinations::<(_, _)>());
        start(iproduct!(endless(), 0..2, endless()));
        start(repeat_n(endless(), 2).multi_cartesian_product());
        start(endless().tuple_windows::<(_, _, _)>().tuples::<(_, _)>());
        start(endless().dedup().unique().positions(|n| n > 3));
        start(endless().map(|n| n / 2).duplicates());
        start(endless().chunks(3).into_iter().map(start));
        start(endless().chunk_by(|&n| n > 2).into_iter().flat_map(|(_, run)| run));
        start(endless().merge(endless()).interleave(endless()).zip_longest(endless()));
        start(repeat_n(endless(), 2).kmerge().intersperse(9).with_position());
        start(endless().tee().0.multipeek().pad_using(3, |_| 0).get(2..));
        start(iterate(1, |n| n * 3));
        (endless().all_equal(), endless().contains(&7), endless().exactly_one().is_ok());
        (endless().collect_tuple::<(_, _)>(), endless().find_or_last(|&n| n > 4));
        (0..200).combinations(4).count() + (0..12).permutations(12).count();
        (0..60).combinations_with_replacement(6).count();
        (0..60_000).tuple_combinations::<(_, _)>().count();
        repeat_n(0..10, 9).multi_cartesian_product().count();
    }
}

pub fn combinatorics(log: &mut Log, sample: &Sample) {
    let (a, b) = (|| sample.first.iter().copied(), || sample.second.iter().copied());
    let (few, k) = (|| a().dropping(6), sample.k);
    let rows = || sample.second.iter().take(k.min(3)).map(|item| a().take(item.0.into()));
    cases! { log;
        (fork(few().permutations(k)), few().permutations(k).count());
        (fork(few().combinations(k)), a().combinations(k).count());
        fork(few().combinations_with_replacement(k));
        a().combinations_with_replacement(k).count();
        fork(few().powerset());
        fork(few().tuple_combinations::<(_,)>());
        fork(few().tuple_combinations::<(_, _, _)>());
        few().array_combinations().collect::<Vec<[Item; 2]>>();
        fork(few().cartesian_product(b()));
        iproduct!(few(), b()).dropping(k).fold(vec![], |all, pair| [all, vec![pair]].concat());
        (fork(rows().multi_cartesian_product()), rows().multi_cartesian_product().count());
        (walk(iproduct!()), walk(iproduct!(a())), walk(iproduct!(few(), 0..k,)));
        fork(iproduct!(few(), 0..k, &sample.second[..k.min(b().len()) / 2], 0..2));
        (fork(a().tuple_windows::<(_,)>()), fork(a().tuple_windows::<(_, _, _)>()));
        a().tuple_windows().map(|(x, y)| x.0 + y.0).len();
        fork(a().circular_tuple_windows::<(_, _, _)>());
        a().circular_tuple_windows::<(_, _)>().len();
        (fork(a().tuples::<(_, _, _)>()), a().tuples::<(_, _)>().len());
        walk(after(a().tuples::<(_, _, _)>(), |all| all.count()).1.into_buffer());
        after(a(), |items| items.next_tuple::<(_, _, _)>());
        (a().collect_tuple::<(_, _)>(), a().collect_tuple::<(_, _, _, _, _, _, _, _, _)>());
        after(a(), |items| -> Option<[Item; 3]> { items.next_array() });
        a().collect_array().map(|pair: [Item; 2]| pair);
    }
}

pub fn runs(log: &mut Log, sample: &Sample) {
    let (a, k) = (|| sample.first.iter().copied(), sample.k);
    let rising = |x: &Item, y: &Item| x <= y;
    cases! { log;
        (fork(a().dedup()), fork(a().dedup_by(rising)));
        (fork(a().dedup_with_count()), fork(a().dedup_by_with_count(rising)));
        fork(a().coalesce(|x, y| if x < y { Ok(Item(x.0, y.1)) } else { Err((x, y)) }));
        (fork(a().unique()), pinch(a().unique()), pinch(a().unique_by(half)));
        (fork(a().duplicates()), pinch(a().duplicates()), pinch(a().duplicates_by(half)));
        walk(a().chunk_by(half).into_iter().map(|(key, run)| (key, walk(run.take(k)))));
        walk(a().group_by(odd).into_iter().map(|(key, _)| key));
        {
            let runs = a().chunk_by(half);
            let mut held = runs.into_iter().map(|run| run.1).step_by(1 + k % 2).collect_vec();
            held.reverse();
            held.into_iter().map(walk).collect_vec()
        };
        {
            let runs = a().chunk_by(odd);
            let begun = runs.into_iter().map(|(_, mut run)| (run.nth(k % 2), run)).collect_vec();
            begun.into_iter().map(|(head, run)| (head, walk(run))).collect_vec()
        };
        walk(a().chunks(k).into_iter().map(|chunk| walk(chunk.take(3))));
        a().chunks(k).into_iter().collect_vec().into_iter().rev().map(walk).collect_vec();
        after(a(), |items| items.chunk_by(half).into_iter().nth(k % 2).map(|run| walk(run.1)));
        after(a(), |items| items.chunks(k).into_iter().next().map(walk));
        fork(a().batching(|items| Some((items.next()?, items.nth(k)))));
    }
}

pub fn several_sources(log: &mut Log, sample: &Sample) {
    let (a, b) = (|| sample.first.iter().copied(), || sample.second.iter().copied());
    let rows = || sample.first.chunks(1 + sample.k).map(|row| row.iter().copied().sorted());
    cases! { log;
        (fork(interleave(a(), b())), fork(a().interleave_shortest(b())));
        (fork(a().zip_longest(b())), pinch(a().zip_longest(b())), a().zip_longest(b()).len());
        (fork(zip_eq(a(), b())), a().zip_eq(b()).len());
        (fork(merge(a(), b())), fork(sorted(a()).merge(sorted(b()))));
        fork(a().merge_by(b(), |x, y| x > y));
        fork(merge_join_by(a(), b().map(|y| y.0), |x, y| x.0.cmp(y)));
        fork(a().merge_join_by(b(), |x, y| x < y));
        (fork(kmerge(rows())), fork(kmerge_by(rows(), |x: &Item, y: &Item| half(x) < half(y))));
        (walk(izip!(a())), pinch(izip!(a(), b())), pinch(izip!(a(), b(), 0..9, &sample.first,)));
        (fork(multizip((a(), b(), 0..9))), pinch(multizip((a(), b()))), multizip((a(),)).len());
        multiunzip::<(Vec<_>, Vec<_>), _>(zip(a(), b()));
        Itertools::multiunzip::<(Vec<_>, Vec<_>, Vec<_>)>(izip!(a(), b(), 0..9));
        (walk(a().chain(chain!())), pinch(chain!(a(), b(), Some(Item(9, b'z')))));
        walk(chain(a(), b()));
    }
}

pub fn one_source(log: &mut Log, sample: &Sample) {
    let (a, k, filler) = (|| sample.first.iter().copied(), sample.k, Item(9, b'z'));
    let results = || a().map(|item| if item.0 == 2 { Err(item.1) } else { Ok(item) });
    let padded = || a().pad_using(2 * k, |at| Item(at as u8, b'z'));
    cases! { log;
        (fork(intersperse(a(), filler)), fork(intersperse_with(a(), || filler)));
        (fork(padded()), padded().len());
        walk(padded().rev());
        (fork(a().with_position()), a().with_position().len());
        (fork(a().positions(|x| odd(&x))), pinch(a().positions(|x| odd(&x))));
        (pinch(a().update(|x| x.0 += 1)), a().update(|x| x.0 += 1).len());
        pinch(a().map(|x| x.0).map_into::<u64>());
        (walk(a().dropping(k)), walk(a().dropping_back(k)), walk(a().tail(k)));
        (walk(a().get(2..k)), walk(a().get(1..=k)), walk(a().get(..k)), walk(a().get(k..)));
        after(a(), |items| walk(items.take_while_inclusive(odd)));
        fork(results().map(Result::ok).while_some());
        (fork(results().map_ok(|x| x.1)), fork(results().filter_ok(odd)));
        fork(results().filter_map_ok(|x| x.0.checked_sub(1)));
        walk(results().map_ok(|x| 0..x.0).flatten_ok());
        process_results(results(), |items| walk(items.take(k)));
        (fork(repeat_n(filler, k)), pinch(repeat_n(filler, k)), repeat_n(filler, k).len());
        fork(unfold(k, |n| Some(std::mem::replace(n, n.checked_sub(1)?))));
        (walk(enumerate(a())), walk(rev(a())), walk(cloned(&sample.first)));
    }
}

pub fn lookahead(log: &mut Log, sample: &Sample) {
    fn odd_start(mut items: impl PeekingNext<Item = Item>) -> impl Debug {
        (walk(items.peeking_take_while(odd)), items.peeking_next(|_| true), walk(items))
    }
    let (a, k, filler) = (|| sample.first.iter().copied(), sample.k, Item(9, b'z'));
    cases! { log;
        after(a(), |items| walk(items.take_while_ref(odd)));
        (odd_start(a().peekable()), odd_start(&mut peek_nth(a())), odd_start(multipeek(a())));
        (odd_start(put_back(a()).with_value(filler)), odd_start(put_back_n(a())));
        after(sample.first.iter().rev(), |items| walk(items.peeking_take_while(|x| odd(x))));
        after("12ab".chars(), |text| walk(text.peeking_take_while(char::is_ascii_digit))).0;
        {
            let mut items = a().multipeek();
            let peeked = (0..k).map(|_| items.peek().copied()).collect_vec();
            let (next, ahead) = (items.peeking_next(odd), items.peek().copied());
            items.reset_peek();
            (peeked, next, ahead, items.peek().copied(), items.len(), fork(items))
        };
        {
            let mut items = peek_nth(a());
            items.peek_mut().into_iter().for_each(|x| x.1 = b'x');
            items.peek_nth_mut(2).into_iter().for_each(|x| x.1 = b'y');
            let peeked = (items.peek_nth(k).copied(), items.peek().copied(), items.len());
            (peeked, items.next_if(odd), items.next_if_eq(&Item(0, 0)), fork(items))
        };
        {
            let mut items = put_back(a());
            (items.put_back(filler), items.put_back(Item(8, b'y')), items.into_parts())
        };
        fork(after(put_back_n(a()), |all| a().take(k).for_each(|x| all.put_back(x))).1);
        {
            let (mut left, mut right) = a().tee();
            (left.nth(k), right.len(), right.nth(2), walk(left), walk(right))
        };
    }
}
