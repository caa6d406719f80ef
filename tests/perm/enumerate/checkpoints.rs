//! Checkpoints of pruned enumerations.

use crate::KEEP_ALL;
use gridperm::perm::*;

#[test]
fn a_checkpoint_resumes_only_its_own_enumeration() {
    type Count<'a> = &'a dyn Fn(&mut Checkpoint) -> Result<u64, CheckpointError>;
    macro_rules! count {
        ($all:expr) => {
            &|checkpoint| Ok($all.prune(KEEP_ALL).resume(checkpoint).count()?.so_far)
        };
    }
    let counts: [(Count, u64); 19] = [
        (count!(Product::repeat(0..3, 3)), 27),
        (count!(Product::new([0..1, 0..2])), 2),
        (count!(Product::new([0..2, 0..1])), 2),
        (count!(Permutations::by_position(0..3, 3)), 6),
        (count!(Permutations::new(0..3, 2)), 6),
        (count!(Permutations::new([0, 0, 1], 2)), 3),
        (count!(Permutations::new(0..4, 2)), 12),
        (count!(CombinationsWithReplacement::new(0..3, 3)), 10),
        (count!(CombinationsWithReplacement::new(0..3, 2)), 6),
        (count!(CombinationsWithReplacement::new(0..4, 3)), 20),
        (count!(Compositions::new(3, 3)), 10),
        (count!(Compositions::new(9, 3)), 55),
        (count!(Subsets::new(0..3)), 8),
        (count!(Subsets::new(0..3).sizes(1..)), 7),
        (count!(Subsets::new([0, 0, 1])), 6),
        (count!(Partitions::new(3)), 3),
        (count!(Partitions::new(4)), 5),
        (count!(SetPartitions::new(3)), 5),
        (count!(SetPartitions::new(4)), 15),
    ];
    for (own, (count, total)) in counts.iter().enumerate() {
        let mut checkpoint = Checkpoint::new();
        assert_eq!(count(&mut checkpoint), Ok(*total));
        for (other, (resume, _)) in counts.iter().enumerate() {
            let expected =
                if other == own { Ok(*total) } else { Err(CheckpointError::OtherProblem) };
            assert_eq!(resume(&mut checkpoint), expected, "{other} after {own}");
        }
    }
}
