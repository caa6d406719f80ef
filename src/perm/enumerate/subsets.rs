//! Subsets of a set or a multiset, with sizes in a range.
//!
//! A subset is an ascending list of picks that takes equal items from the left. After the first `a`
//! of `a a b b c`, the next pick is the second `a`, the first `b` or the `c`.

use super::arrangements::Arrangements;
use super::combinations::rank::RankTable;
use super::counting::running_products;
use super::cursor::Cursor;
use super::error::RankError;
use super::pool::Pool;
use super::sample::Random;
use super::tree::{Picks, Rule, RuleCursor};
use std::ops::{Bound, RangeBounds};
use std::sync::{Arc, OnceLock};

/// The subsets of some items, in lexicographic order: each comes just before those that extend it.
///
/// `new` goes by value, and `by_position` tells equal items apart. `sizes` keeps a range of sizes.
/// See [`Arrangements`] for the methods. A count takes O(1) time. With `sizes`, the first builds a
/// table in O(n s) time and memory, where s is the largest size or, for distinct items, at most 66.
///
/// ```
/// use gridperm::perm::Subsets;
///
/// let words: Vec<String> = Subsets::new("abc".chars()).map(String::from_iter).collect();
/// assert_eq!(words, ["", "a", "ab", "abc", "ac", "b", "bc", "c"]);
/// ```
pub type Subsets<T> = Arrangements<T, RuleCursor<Selection>>;

impl<T: Clone> Subsets<T> {
    /// Starts before the empty subset, **by value**: the items are sorted, and equal items give no
    /// duplicates. If two equal items are two things, as in most puzzles, use `by_position`.
    ///
    /// ```
    /// use gridperm::perm::Subsets;
    ///
    /// let jars = [20, 15, 10, 5, 5];
    /// let holds_25 = |jars: &Vec<u32>| jars.iter().sum::<u32>() == 25;
    /// assert_eq!(Subsets::new(jars).filter(holds_25).count(), 3);
    /// assert_eq!(Subsets::by_position(jars).filter(holds_25).count(), 4);
    /// ```
    ///
    /// Takes O(n log n) time.
    pub fn new(items: impl IntoIterator<Item = T>) -> Self
    where
        T: Ord,
    {
        let pool = Pool::new(Vec::from_iter(items), usize::MAX);
        RuleCursor::arrange(Selection::new(pool.copies()), pool.into_items())
    }

    /// Starts before the empty subset, **by position**: n items have 2ⁿ subsets, in the order of
    /// the input, and items need no order of their own. Takes O(n) time.
    ///
    /// ```
    /// use gridperm::perm::Subsets;
    ///
    /// assert_eq!(Subsets::by_position([20, 15, 10, 5, 5]).count(), 32);
    /// assert_eq!(Subsets::new([20, 15, 10, 5, 5]).count(), 24);
    /// ```
    pub fn by_position(items: impl IntoIterator<Item = T>) -> Self {
        let items = Vec::from_iter(items);
        RuleCursor::arrange(Selection::new(items.iter().map(|_| 1)), items)
    }

    /// Only the subsets with these sizes, in place of any earlier range, and from the first again.
    /// The order stays lexicographic, and ranks count only these. Takes O(n) time.
    ///
    /// ```
    /// use gridperm::perm::Subsets;
    ///
    /// let words = Subsets::new("abc".chars()).sizes(2..).map(String::from_iter);
    /// assert_eq!(Vec::from_iter(words), ["ab", "abc", "ac", "bc"]);
    /// ```
    pub fn sizes(self, sizes: impl RangeBounds<usize>) -> Self {
        let (pool, tree) = self.into_parts();
        let n = pool.items().len();
        let fewest = match sizes.start_bound() {
            Bound::Included(&size) => size,
            Bound::Excluded(&size) => size.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let most = match sizes.end_bound() {
            Bound::Included(&size) => Some(size.min(n)),
            Bound::Excluded(&size) => size.checked_sub(1).map(|size| size.min(n)),
            Bound::Unbounded => Some(n),
        };
        let (fewest, most) = most.map_or((1, 0), |most| (fewest, most));
        RuleCursor::arrange(tree.into_prefixes(&pool).with_sizes(fewest, most), pool.into_items())
    }
}

/// How many items [`LISTING`] is for.
const LISTED: usize = 9;

/// The subsets of the last items, but for the empty one: each is the place of its last item, and
/// that item counted from the end. Those of fewer items are the end of the list. For `a b` it ends
/// `[0, 2] [1, 1] [0, 1]`, which is `a`, `a b`, `b`. Following it is 1.8 times as fast as four
/// nested loops.
static LISTING: [[u8; 2]; (1 << LISTED) - 1] = {
    let mut listing = [[0; 2]; (1 << LISTED) - 1];
    let mut back = 1_usize;
    while back < 1 << LISTED {
        // Each item comes alone, then before each subset of the later ones, and those follow.
        let later = back.ilog2();
        let with_later = back + 1 - (1 << later);
        listing[listing.len() - back] = if with_later == 1 << later {
            [0, later as u8 + 1]
        } else {
            let [place, item] = listing[listing.len() - with_later];
            [place + 1, item]
        };
        back += 1;
    }
    listing
};

/// The rule of [`Subsets`].
#[derive(Clone, Debug)]
pub struct Selection {
    /// For each pick, the number of its value; and then the number of values.
    value_of: Vec<usize>,
    /// For each value, its first pick; and then the number of items.
    starts: Vec<usize>,
    /// The number of subsets, of any size, of the i greatest values, as far as it fits.
    any_size: Vec<u128>,
    n: usize,
    is_set: bool,
    fewest: usize,
    most: usize,
    table: Arc<OnceLock<RankTable>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// The smallest pick that may come next.
    next: usize,
    size: usize,
}

impl Selection {
    pub(super) fn new(copies: impl Iterator<Item = usize>) -> Self {
        let mut value_of = Vec::new();
        let mut starts = Vec::new();
        for copies in copies.chain([1]) {
            starts.push(value_of.len());
            value_of.resize(value_of.len() + copies, starts.len() - 1);
        }
        let n = value_of.len() - 1;
        let is_set = starts.len() == value_of.len();
        let any_size =
            running_products(starts.array_windows().rev().map(|[start, end]| end - start + 1));
        Self { value_of, starts, any_size, n, is_set, fewest: 0, most: n, table: Arc::default() }
    }

    pub(super) fn with_sizes(self, fewest: usize, most: usize) -> Self {
        Self { fewest, most, table: Arc::default(), ..self }
    }

    fn copies(&self) -> Vec<usize> {
        self.starts.array_windows().map(|[start, end]| end - start).collect()
    }

    /// The last pick that leaves enough items for the smallest size.
    #[inline(always)]
    fn last_pick(&self, node: Node) -> usize {
        self.n - self.fewest.saturating_sub(node.size).max(1)
    }
}

impl Rule for Selection {
    type Node = Node;

    const IS_FIXED: bool = false;

    fn identity(&self) -> (&'static str, Vec<usize>) {
        ("subsets", [&[self.n, self.fewest, self.most], &self.starts[..]].concat())
    }

    fn root(&self) -> Option<Node> {
        (self.fewest <= self.most).then_some(Node { next: 0, size: 0 })
    }

    fn longest(&self) -> usize {
        self.most
    }

    #[inline(always)]
    fn ends_within(&self, node: Node, items: usize) -> bool {
        node.next + items >= self.n || node.size + items >= self.most
    }

    #[inline(always)]
    fn is_complete(&self, node: Node) -> bool {
        node.size >= self.fewest
    }

    #[inline(always)]
    fn last_branch(&self, node: Node) -> usize {
        match self.is_set {
            true => self.last_pick(node) - node.next,
            false => self.value_of[self.last_pick(node)] - self.value_of[node.next],
        }
    }

    /// With equal items, a node below the root may have more values to choose from.
    fn greatest_branch(&self, root: Node) -> usize {
        self.last_pick(root).min(self.starts.len() - 2)
    }

    #[inline(always)]
    fn child(&self, node: Node, branch: usize) -> (usize, Node) {
        let pick = match self.is_set {
            true => node.next + branch,
            false => self.starts[self.value_of[node.next] + branch].max(node.next),
        };
        (pick, Node { next: pick + 1, size: node.size + 1 })
    }

    #[inline(always)]
    fn branch_of(&self, node: Node, pick: usize) -> usize {
        self.value_of[pick.min(self.last_pick(node))].saturating_sub(self.value_of[node.next])
    }

    #[inline(always)]
    fn listing(&self, node: Node) -> Option<&'static [[u8; 2]]> {
        let left = self.n - node.next;
        let takes_any = node.size >= self.fewest && node.size + left <= self.most;
        (self.is_set && left <= LISTED && takes_any)
            .then(|| &LISTING[(1 << LISTED) - (1 << left)..])
    }

    fn count(&self, node: Node) -> Option<u128> {
        if self.ends_within(node, 0) {
            return Some(1);
        }
        let value = self.value_of[node.next];
        let values_above = self.starts.len() - 2 - value;
        let copies = self.starts[value + 1] - node.next;
        let items_above = self.n - self.starts[value + 1];
        let fewest = self.fewest.saturating_sub(node.size);
        let most = self.most - node.size;
        if fewest == 0 && most >= copies + items_above {
            return self.any_size.get(values_above)?.checked_mul(copies as u128 + 1);
        }
        let table =
            self.table.get_or_init(|| RankTable::new(&self.copies(), self.fewest..=self.most));
        // Each choice from the greater values goes with a range of copies of this one.
        (fewest.saturating_sub(copies)..=most.min(items_above)).try_fold(0_u128, |sum, chosen| {
            let ways = copies.min(most - chosen) + 1 - fewest.saturating_sub(chosen);
            sum.checked_add(table.get(values_above, chosen)?.checked_mul(ways as u128)?)
        })
    }

    fn count_before(&self, node: Node, branch: usize) -> Option<u128> {
        let Some(all) = self.count(node) else { return self.add_up_before(node, branch) };
        Some(all - self.count(Node { next: self.child(node, branch).0, ..node })?)
    }

    fn sample(&self, random: &mut Random<'_>) -> Vec<usize> {
        random.draw(&self.copies(), self.fewest..=self.most, false)
    }
}

impl<T> Picks<T> for Selection {
    #[inline(always)]
    fn item<'a>(pool: &'a [T], &pick: &'a usize) -> &'a T {
        &pool[pick]
    }

    fn locate(&self, pool: &Pool<T>, arrangement: &[T]) -> Result<Vec<usize>, RankError>
    where
        T: PartialEq,
    {
        if arrangement.len() < self.fewest {
            return Err(RankError::Incomplete);
        }
        let mut picks = pool.scan_for(arrangement, |previous| previous + 1, false)?;
        picks.sort_unstable();
        Ok(picks)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use itertools::{Itertools, repeat_n};

    #[test]
    fn no_node_has_more_branches_than_the_greatest() {
        fn greatest_below(rule: &Selection, node: Node) -> usize {
            if rule.ends_within(node, 0) {
                return 0;
            }
            let last = rule.last_branch(node);
            (0..=last).map(|at| greatest_below(rule, rule.child(node, at).1)).fold(last, usize::max)
        }
        for copies in repeat_n(1..=3, 4).multi_cartesian_product() {
            let n = copies.iter().sum();
            for fewest in 0..=n {
                let rule = Selection::new(copies.iter().copied()).with_sizes(fewest, n);
                let root = rule.root().unwrap();
                assert!(greatest_below(&rule, root) <= rule.greatest_branch(root), "{rule:?}");
            }
        }
    }
}
