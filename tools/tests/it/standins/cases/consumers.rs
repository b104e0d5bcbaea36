//! The parts of itertools that use an iterator up, and the enums they return.

use super::super::subject::*;
use super::*;

pub fn orderings(log: &mut Log, sample: &Sample) {
    let (a, k) = (|| sample.first.iter().copied(), sample.k);
    // Where std leaves the order of ties open, only the keys are compared.
    let keys = |items: std::vec::IntoIter<Item>| items.map(|item| item.0).collect_vec();
    let key = |item: &Item| 9 - item.0;
    cases! { log;
        (walk(a().sorted()), walk(a().sorted_by(backwards)), walk(a().sorted_by_key(half)));
        walk(a().sorted_by_cached_key(half));
        (keys(sorted_unstable(a())), keys(a().sorted_unstable_by(backwards)));
        keys(a().sorted_unstable_by_key(key));
        (keys(a().k_smallest(k)), walk(a().k_largest(k)));
        (walk(a().k_smallest_by(k, backwards)), walk(a().k_smallest_by_key(k, half)));
        (walk(a().k_largest_by(k, backwards)), walk(a().k_largest_by_key(k, half)));
        (keys(a().k_smallest_relaxed(k)), keys(a().k_largest_relaxed(k)));
        keys(a().k_smallest_relaxed_by(k, backwards));
        keys(a().k_largest_relaxed_by(k, backwards));
        (keys(a().k_smallest_relaxed_by_key(k, key)), keys(a().k_largest_relaxed_by_key(k, key)));
        (a().min_set(), a().min_set_by(backwards), a().min_set_by_key(half));
        (a().max_set(), a().max_set_by(backwards), a().max_set_by_key(half));
        (a().minmax(), a().minmax_by(backwards), a().minmax_by_key(half).into_option());
        (a().position_min(), a().position_min_by(backwards), a().position_min_by_key(half));
        (a().position_max(), a().position_max_by(backwards), a().position_max_by_key(half));
        (a().position_minmax(), a().position_minmax_by(backwards));
        a().position_minmax_by_key(half);
        (min(a()), max(a()));
        after(sample.first.clone(), |items| partition(items, odd));
    }
}

pub fn summaries(log: &mut Log, sample: &Sample) {
    let (a, b) = (|| sample.first.iter().copied(), || sample.second.iter().copied());
    let (numbers, k) = (|| a().map(|item| u64::from(item.0)), sample.k);
    let labels = || a().map(|item| char::from(item.1).to_string());
    let results = || numbers().map(|n| if n == 2 { Err(n) } else { Ok(n) });
    let bracket = |x: String, y: String| ["(", &x, &y, ")"].concat();
    cases! { log;
        (a().collect_vec(), results().try_collect::<_, Vec<_>, _>());
        (join(numbers(), ", "), labels().join(""), repeat_n("", k).join("-"));
        format!("{:>3} {:?} {:02b}", numbers().format("|"), a().format(""), numbers().format(" "));
        format!("{:>3}", numbers().format_with("|", |n, show| show(&n).and(show(&"!"))));
        repeat_n(&numbers().format(""), k).map(ToString::to_string).collect_vec();
        concat(sample.first.chunks(k + 1).map(<[Item]>::to_vec));
        after(a(), |items| items.find_position(odd));
        (a().find_or_first(odd), a().find_or_last(odd));
        after(a(), |items| items.contains(&Item(2, 0)));
        (after(a(), Itertools::all_equal), after(a(), Itertools::all_equal_value));
        after(a(), Itertools::all_unique);
        (a().exactly_one().map_err(walk), a().at_most_one().map_err(walk));
        a().exactly_one().unwrap();
        (a().try_len(), a().filter(odd).try_len());
        (labels().fold1(bracket), labels().tree_reduce(bracket), labels().tree_fold1(bracket));
        (numbers().sum1::<u64>(), numbers().product1::<u64>());
        results().fold_ok(1, |total, n| 3 * total + n);
        results().map(Result::ok).fold_options(1, |total, n| 3 * total + n);
        after(a(), |items| {
            let total = items.fold_while(0, |total, item| match total + item.0 {
                total if total > 9 => FoldWhile::Done(total),
                total => FoldWhile::Continue(total),
            });
            (total.is_done(), total.into_inner())
        });
        after(sample.first.clone(), |items| items.iter_mut().set_from(b()));
        (fold(numbers(), 1, |x, y| 3 * x + y), all(&sample.first, odd), any(&sample.first, odd));
        equal(a().take(k), b().take(k));
        assert_equal(a().take(k), b().take(k));
        results().partition_result::<Vec<_>, Vec<_>, _, _>();
        a().partition_map::<Vec<_>, Vec<_>, _, _, _>(|x| {
            if odd(&x) { Either::Left(x) } else { Either::Right(x.1) }
        });
    }
}

pub fn groupings(log: &mut Log, sample: &Sample) {
    let a = || sample.first.iter().copied();
    let items = || a().into_grouping_map_by(|item| item.1 % 2);
    let numbers = || a().map(|item| (item.1 % 2, u64::from(item.0))).into_grouping_map();
    let (by, key) = (|_: &u8, x: &Item, y: &Item| y.cmp(x), |_: &u8, x: &Item| half(x));
    cases! { log;
        (ordered(a().counts()), ordered(a().counts_by(|item| half(&item))));
        (ordered(a().zip(0..).into_group_map()), ordered(a().into_group_map_by(half)));
        ordered(numbers().aggregate(|sum, _, n| Some(sum.unwrap_or(1) + n).filter(|_| n != 2)));
        ordered(numbers().fold_with(|_, n| n + 1, |total, _, n| 3 * total + n));
        ordered(numbers().fold(1, |total, &key, n| 3 * total + n + u64::from(key)));
        ordered(numbers().reduce(|total, _, n| 3 * total + n));
        ordered(numbers().fold_first(|total, _, n| 3 * total + n));
        (ordered(numbers().sum()), ordered(numbers().product()));
        ordered(items().collect::<Vec<_>>());
        (ordered(items().min()), ordered(items().min_by(by)), ordered(items().min_by_key(key)));
        (ordered(items().max()), ordered(items().max_by(by)), ordered(items().max_by_key(key)));
        (ordered(items().minmax()), ordered(items().minmax_by(by)));
        ordered(items().minmax_by_key(key));
    }
}

pub fn enums(log: &mut Log, sample: &Sample) {
    let (a, k) = (|| sample.first.iter().copied(), sample.k);
    let side = if k < 3 { Either::Left(k) } else { Either::Right(2 * k) };
    let pair = || match k % 3 {
        0 => EitherOrBoth::Left(k),
        1 => EitherOrBoth::Right(k),
        _ => EitherOrBoth::Both(k, 1),
    };
    let items = || side.map_left(|_| a()).map_right(|_| a().rev());
    cases! { log;
        (side.is_left(), side.is_right(), side.left(), side.right(), side.flip());
        (side.either(|x| x + 1, |y| y + 2), side.into_inner(), side.to_string());
        side.unwrap_left();
        side.unwrap_right();
        (fork(items()), pinch(items()), items().len());
        (pair().has_left(), pair().has_right(), pair().is_left());
        (pair().is_right(), pair().is_both());
        (pair().left(), pair().right(), pair().just_left(), pair().just_right(), pair().both());
        (pair().flip(), pair().map_left(|x| x + 1), pair().map_right(|y| y + 2));
        (pair().or(7, 8), pair().or_default(), pair().reduce(|x, y| x - y));
    }
}
