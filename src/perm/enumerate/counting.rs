//! Exact arithmetic for totals and ranks.
//!
//! Here and in each kind's ranks, a count of `None` is above `u128::MAX`, and so above any rank. No
//! intermediate value overflows unless the result does.

/// The number of ways to put `k` of `n` distinct items in a row, for `k <= n`.
pub(super) fn falling_factorial(n: usize, k: usize) -> Option<u128> {
    (n - k..n).try_fold(1_u128, |product, factor| product.checked_mul(factor as u128 + 1))
}

/// The products of the first 0, 1, 2 and so on of `factors`, as far as they fit.
pub(super) fn running_products(mut factors: impl Iterator<Item = usize>) -> Vec<u128> {
    let next = |product: &u128| product.checked_mul(factors.next()? as u128);
    std::iter::successors(Some(1), next).collect()
}

/// The number of ways to choose `k` of `n` distinct items, for `k <= n`.
pub(super) fn binomial(n: usize, k: usize) -> Option<u128> {
    (0..k.min(n - k)).try_fold(1, |ways, chosen| scale(ways, n - chosen, chosen + 1))
}

/// `value * numerator / denominator`, rounded down.
#[inline]
pub(super) fn scale(value: u128, numerator: usize, denominator: usize) -> Option<u128> {
    if let Some(product) = usize::try_from(value).ok().and_then(|v| v.checked_mul(numerator)) {
        return Some((product / denominator) as u128);
    }
    let numerator = numerator as u128;
    let denominator = denominator as u128;
    let whole = (value / denominator).checked_mul(numerator)?;
    whole.checked_add(value % denominator * numerator / denominator)
}

/// The number of ways to choose `k` items, with replacement, from `last + 1` values.
pub(super) fn multichoose(last: usize, k: usize) -> Option<u128> {
    let (few, many) = (last.min(k), last.max(k));
    // Each factor is (many + i) / i, whose numerator may not fit in a `usize`.
    (1..=few).try_fold(1_u128, |ways, i| ways.checked_add(scale(ways, many, i)?))
}

/// How many of the `multichoose(last, k)` choices hold one of the first `values` values.
///
/// Where the difference of two totals is not to be had, it is a sum of terms that each fit if
/// the answer does, and which overflow or end within about 130.
pub(super) fn multichoose_before(last: usize, k: usize, values: usize) -> Option<u128> {
    debug_assert!(k > 0 && (1..=last).contains(&values));
    let others = last - values;
    if let Some(all) = multichoose(last, k) {
        return Some(all - multichoose(others, k)?);
    }
    // Vandermonde's identity for C(last + k, k) - C(others + k, k).
    (1..=k.min(values)).try_fold(0_u128, |sum, j| {
        sum.checked_add(binomial(values, j)?.checked_mul(multichoose(others + j, k - j)?)?)
    })
}

/// The last number of `0..=last` that passes, given that 0 does and that those which pass come
/// first. It doubles before it bisects, so a small answer asks only about small numbers.
pub(super) fn last_passing(last: usize, mut passes: impl FnMut(usize) -> bool) -> usize {
    let mut low = 0;
    let mut high = last;
    while low < high {
        let middle = (low + (high - low).div_ceil(2)).min(low.saturating_mul(2).max(1));
        if passes(middle) { low = middle } else { high = middle - 1 }
    }
    low
}
