//! Exact arithmetic for totals and ranks.
//!
//! Here and in each kind's ranks, a count of `None` is above `u128::MAX`, and so above any rank. No
//! intermediate value overflows unless the result does.

/// The number of ways to put `k` of `n` distinct items in a row, for `k <= n`.
pub(super) fn falling_factorial(n: usize, k: usize) -> Option<u128> {
    (n - k..n).try_fold(1_u128, |product, factor| product.checked_mul(factor as u128 + 1))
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
