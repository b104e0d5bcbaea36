//! Arithmetic on numbers in base 2^64, least limb first.

/// Below this many limbs the school methods are faster.
const SHORT: usize = 40;

/// Gives the carry. `sum` is at least as long as `other`.
pub fn add(sum: &mut [u64], other: &[u64]) -> bool {
    let mut carry = 0;
    for (a, &b) in sum.iter_mut().zip(other) {
        let wide = *a as u128 + b as u128 + carry as u128;
        *a = wide as u64;
        carry = (wide >> 64) as u64;
    }
    carry > 0
        && sum[other.len()..].iter_mut().all(|a| {
            *a = a.wrapping_add(1);
            *a == 0
        })
}

/// Gives the borrow. `rest` is at least as long as `other`.
pub fn subtract(rest: &mut [u64], other: &[u64]) -> bool {
    let mut carry = 1;
    for (a, &b) in rest.iter_mut().zip(other) {
        let wide = *a as u128 + !b as u128 + carry as u128;
        *a = wide as u64;
        carry = (wide >> 64) as u64;
    }
    carry == 0
        && rest[other.len()..].iter_mut().all(|a| {
            *a = a.wrapping_sub(1);
            *a == !0
        })
}

/// Makes `limbs` into `limbs * factor + carry`.
pub fn scale(limbs: &mut Vec<u64>, factor: u64, mut carry: u64) {
    for a in limbs.iter_mut() {
        let wide = *a as u128 * factor as u128 + carry as u128;
        *a = wide as u64;
        carry = (wide >> 64) as u64;
    }
    if carry > 0 {
        limbs.push(carry);
    }
}

/// Has as many limbs as both factors together.
pub fn product(a: &[u64], b: &[u64]) -> Vec<u64> {
    if a.len() > b.len() {
        return product(b, a);
    }
    let (length, half) = (a.len() + b.len(), (b.len() + 1) / 2);
    if a.len() < SHORT {
        let mut all = vec![0; length];
        for (at, &x) in a.iter().enumerate() {
            let mut carry = 0;
            for (sum, &y) in all[at..].iter_mut().zip(b) {
                let wide = x as u128 * y as u128 + *sum as u128 + carry as u128;
                *sum = wide as u64;
                carry = (wide >> 64) as u64;
            }
            all[at + b.len()] = carry;
        }
        return all;
    }
    let ((a0, a1), (b0, b1)) = (a.split_at(half.min(a.len())), b.split_at(half));
    let mut all = product(a0, b0);
    let middle = if a1.is_empty() {
        product(a, b1)
    } else {
        let sum = |low: &[u64], high| {
            let mut sum = [low, &[0]].concat();
            add(&mut sum, high);
            sum
        };
        let (mut middle, high) = (product(&sum(a0, a1), &sum(b0, b1)), product(a1, b1));
        subtract(&mut middle, &all);
        subtract(&mut middle, &high);
        all.extend(high);
        middle
    };
    all.resize(length, 0);
    add(&mut all[half..], &middle[..middle.len().min(length - half)]);
    all
}

/// Divides two limbs by `divisor`, whose top bit is set and which is above the higher of them.
/// It multiplies by a reciprocal, since old compilers divide a `u128` bit by bit.
fn divider(divisor: u64) -> impl Fn(u64, u64) -> (u64, u64) {
    let reciprocal = (!0 / divisor as u128) as u64;
    move |high, low| {
        let wide = reciprocal as u128 * high as u128 + ((high as u128) << 64 | low as u128);
        let mut guess = ((wide >> 64) as u64).wrapping_add(1);
        let mut rest = low.wrapping_sub(guess.wrapping_mul(divisor));
        if rest > wide as u64 {
            guess = guess.wrapping_sub(1);
            rest = rest.wrapping_add(divisor);
        }
        if rest >= divisor { (guess + 1, rest - divisor) } else { (guess, rest) }
    }
}

/// Gives the quotient, and leaves the remainder in `rest`. The top bit of `divisor` is set, and
/// it is above as many top limbs of `rest`.
pub fn divide(rest: &mut [u64], divisor: &[u64]) -> Vec<u64> {
    let (n, m) = (divisor.len(), rest.len() - divisor.len());
    if n.min(m) < SHORT {
        return long_division(rest, divisor);
    }
    if m + 1 >= n {
        let high = divide(&mut rest[m / 2..], divisor);
        return [divide(&mut rest[..n + m / 2], divisor), high].concat();
    }
    // The top limbs give a quotient that is at most a little too large.
    let cut = n - m - 1;
    if rest[m + cut..] == divisor[cut..] {
        return long_division(rest, divisor);
    }
    let mut quotient = divide(&mut rest[cut..], &divisor[cut..]);
    let mut is_negative = subtract(rest, &product(&quotient, &divisor[..cut]));
    while is_negative {
        subtract(&mut quotient, &[1]);
        is_negative = !add(rest, divisor);
    }
    quotient
}

fn long_division(rest: &mut [u64], divisor: &[u64]) -> Vec<u64> {
    let (n, top) = (divisor.len(), divisor[divisor.len() - 1]);
    let (mut quotient, by_top) = (vec![0; rest.len() - n], divider(top));
    for at in (0..quotient.len()).rev() {
        let window = &mut rest[at..=at + n];
        let (mut guess, left) =
            if window[n] < top { by_top(window[n], window[n - 1]) } else { (!0, 0) };
        if n == 1 {
            window.copy_from_slice(&[left, 0]);
        } else {
            let mut borrow = 0;
            for (a, &b) in window.iter_mut().zip(divisor) {
                let wide = guess as u128 * b as u128 + borrow as u128;
                borrow = (wide >> 64) as u64 + (*a < wide as u64) as u64;
                *a = a.wrapping_sub(wide as u64);
            }
            let mut is_negative = subtract(&mut window[n..], &[borrow]);
            while is_negative {
                guess -= 1;
                is_negative = !add(window, divisor);
            }
        }
        quotient[at] = guess;
    }
    quotient
}
