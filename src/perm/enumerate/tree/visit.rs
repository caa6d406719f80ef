//! The loop that lends every arrangement of a tree.
//!
//! The path takes the top of the tree. A subtree of at most four levels, a *block*, is visited by
//! nested loops whose nodes stay in registers. In the product of five digits the path stands on
//! `3`, and the loops write `3 0 0 0 0` to `3 9 9 9 9` with one store for most. GAIN
//!
//! The loops keep no position but a count of their visits. If a visitor fails or panics, the path
//! catches up by taking that many steps.

use super::path::Path;
use super::rule::{Picks, Rule};

/// The levels of a block.
const HEIGHT: usize = 4;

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
        let is_block = match R::IS_FIXED {
            true => rule.ends_within(node, HEIGHT) && !rule.ends_within(node, HEIGHT - 1),
            false => rule.ends_within(node, HEIGHT),
        };
        if is_block {
            let mut block = Block { rule, path, pool, items, visits: 0 };
            block.four_levels(node, len, &mut visit)?;
            std::mem::forget(block);
        } else if rule.is_complete(node) {
            visit(&items[..len])?;
        }
        let pick = if is_block || rule.ends_within(node, 0) {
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
struct Block<'b, T, R: Rule> {
    rule: &'b R,
    path: &'b mut Path<R>,
    pool: &'b [T],
    items: &'b mut [T],
    visits: u64,
}

/// Defines the loop over one level, which visits all that starts with the first `len` items.
macro_rules! level {
    ($name:ident, $below:ident) => {
        #[inline(always)]
        fn $name<E>(
            &mut self,
            node: R::Node,
            len: usize,
            visit: &mut impl FnMut(&[T]) -> Result<(), E>,
        ) -> Result<(), E> {
            let rule = self.rule;
            if !R::IS_FIXED {
                if rule.is_complete(node) {
                    self.lend(node, len, visit)?;
                }
                if rule.ends_within(node, 0) {
                    return Ok(());
                }
            }
            rule.try_children(
                node,
                #[inline(always)]
                |pick, child| {
                    self.items[len].clone_from(R::item(self.pool, &pick));
                    self.$below(child, len + 1, visit)
                },
            )
        }
    };
}

impl<T: Clone, R: Picks<T>> Block<'_, T, R> {
    level!(four_levels, three_levels);
    level!(three_levels, two_levels);
    level!(two_levels, one_level);
    level!(one_level, lend);

    #[inline(always)]
    fn lend<E>(
        &mut self,
        node: R::Node,
        len: usize,
        visit: &mut impl FnMut(&[T]) -> Result<(), E>,
    ) -> Result<(), E> {
        debug_assert!(self.rule.is_complete(node));
        self.visits += 1;
        visit(&self.items[..len])
    }
}

impl<T, R: Rule> Drop for Block<'_, T, R> {
    #[inline(always)]
    fn drop(&mut self) {
        catch_up(self.rule, self.path, self.visits.saturating_sub(1));
    }
}

#[cold]
fn catch_up<R: Rule>(rule: &R, path: &mut Path<R>, steps: u64) {
    path.complete(rule);
    // A short skip is slower than stepping, and may build a table of counts.
    let is_in_block = if steps < 256 {
        (0..steps).all(|_| path.step(rule))
    } else {
        path.skip(rule, steps.into())
    };
    debug_assert!(is_in_block);
}
