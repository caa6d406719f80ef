//! The loop that lends every arrangement of a tree.
//!
//! The path takes the top of the tree. A subtree of at most six levels is visited by
//! nested loops whose nodes stay in registers. In the product of four digits the path stands on
//! `3`, and the loops write `3 0 0 0` to `3 9 9 9`, most with one store. Where lengths are fixed, a
//! subtree has exactly 6, 3 or 1 levels, so only its innermost loop holds the visitor.
//! For a product this is 5 times as fast as a step for each.
//!
//! Inlining all that is slow to compile, so debug builds do not.
//!
//! The loops keep no position but a count of their visits. If a visitor fails or panics, the path
//! catches up by taking that many steps.

use super::path::Path;
use super::rule::{Picks, Rule};

/// Visits the arrangement at the end of `path`, which `items` starts with, and all after it.
#[inline]
pub fn visit_rest<T: Clone, R: Picks<T>, E>(
    rule: &R,
    path: &mut Path<R>,
    pool: &[T],
    items: &mut [T],
    mut visit: impl FnMut(&[T]) -> Result<(), E>,
) -> Result<(), E> {
    debug_assert!(rule.is_complete(path.end()) && items.len() == rule.longest());
    path.mark_unchanged(0);
    loop {
        // Nothing below the end of the path has been visited.
        let node = path.end();
        let len = path.len();
        let mut subtree = Subtree { rule, path, pool, items, visits: 0 };
        let has_height =
            |height| rule.ends_within(node, height) && !rule.ends_within(node, height - 1);
        let mut is_looped = true;
        if let Some(listing) = rule.listing(node) {
            subtree.follow(listing, len, &mut visit)?;
        } else if has_height(6) || !R::IS_FIXED && rule.ends_within(node, 6) {
            subtree.six_levels(node, len, &mut visit)?;
        } else if R::IS_FIXED && has_height(3) {
            subtree.three_levels(node, len, &mut visit)?;
        } else if R::IS_FIXED && has_height(1) {
            subtree.one_level(node, len, &mut visit)?;
        } else {
            is_looped = false;
            if rule.is_complete(node) {
                subtree.lend(len, &mut visit)?;
            }
        }
        std::mem::forget(subtree);
        let pick = if is_looped || rule.ends_within(node, 0) {
            let Some(pick) = path.leave_subtree(rule) else { return Ok(()) };
            pick
        } else {
            path.push(rule, 0)
        };
        items[path.len() - 1].clone_from(R::item(pool, &pick));
    }
}

/// A visit of the subtree at the end of `path`. Dropping it moves the path to the last arrangement
/// visited.
struct Subtree<'b, T, R: Rule> {
    rule: &'b R,
    path: &'b mut Path<R>,
    pool: &'b [T],
    items: &'b mut [T],
    visits: u64,
}

/// Defines the loop over one level, which visits all that starts with the first `len` items.
macro_rules! level {
    ($name:ident, $below:ident) => {
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn $name<E>(
            &mut self,
            node: R::Node,
            len: usize,
            visit: &mut impl FnMut(&[T]) -> Result<(), E>,
        ) -> Result<(), E> {
            let rule = self.rule;
            if !R::IS_FIXED {
                if rule.is_complete(node) {
                    self.lend(len, visit)?;
                }
                if rule.ends_within(node, 0) {
                    return Ok(());
                }
            }
            rule.try_children(
                node,
                #[cfg_attr(not(debug_assertions), inline(always))]
                |pick, child| {
                    self.items[len].clone_from(R::item(self.pool, &pick));
                    self.$below(child, len + 1, visit)
                },
            )?;
            let Some(pick) = rule.closing_pick(node) else { return Ok(()) };
            self.items[len].clone_from(R::item(self.pool, &pick));
            self.lend(len + 1, visit)
        }
    };
}

impl<T: Clone, R: Picks<T>> Subtree<'_, T, R> {
    level!(six_levels, five_levels);
    level!(five_levels, four_levels);
    level!(four_levels, three_levels);
    level!(three_levels, two_levels);
    level!(two_levels, one_level);
    level!(last_level, leaf);

    /// Going over a slice of the pool needs no bounds checks, which is 1.3 times as fast.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn one_level<E>(
        &mut self,
        node: R::Node,
        len: usize,
        visit: &mut impl FnMut(&[T]) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(last_items) = self.rule.last_items(self.pool, node) else {
            return self.last_level(node, len, visit);
        };
        let items = &mut self.items[..len + 1];
        for item in last_items {
            items[len].clone_from(item);
            self.visits += 1;
            visit(items)?;
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn leaf<E>(
        &mut self,
        node: R::Node,
        len: usize,
        visit: &mut impl FnMut(&[T]) -> Result<(), E>,
    ) -> Result<(), E> {
        debug_assert!(self.rule.ends_within(node, 0));
        self.lend(len, visit)
    }

    /// Visits the first `len` items, and then what a [`Rule::listing`] adds to them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn follow<E>(
        &mut self,
        listing: &[[u8; 2]],
        len: usize,
        visit: &mut impl FnMut(&[T]) -> Result<(), E>,
    ) -> Result<(), E> {
        self.lend(len, visit)?;
        for &[depth, from_end] in listing {
            let place = len + usize::from(depth);
            self.items[place].clone_from(&self.pool[self.pool.len() - usize::from(from_end)]);
            self.lend(place + 1, visit)?;
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn lend<E>(
        &mut self,
        len: usize,
        visit: &mut impl FnMut(&[T]) -> Result<(), E>,
    ) -> Result<(), E> {
        self.visits += 1;
        visit(&self.items[..len])
    }
}

impl<T, R: Rule> Drop for Subtree<'_, T, R> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn drop(&mut self) {
        catch_up(self.rule, self.path, self.visits.saturating_sub(1));
    }
}

#[cold]
fn catch_up<R: Rule>(rule: &R, path: &mut Path<R>, steps: u64) {
    path.complete(rule);
    // A short skip is slower than stepping, and may build a table of counts.
    let is_in_subtree = if steps < 256 {
        (0..steps).all(|_| path.step(rule))
    } else {
        path.skip(rule, steps.into())
    };
    debug_assert!(is_in_subtree);
}
