//! Colours for an allocation, such that catchments that touch differ.

use std::collections::{BTreeMap, BTreeSet};

use ignatius::Allocation;

use crate::palette::{CATCHMENTS, cells};

/// Which of the [`CATCHMENTS`] each end has, by its number. Those with the most neighbours choose first, as in Welsh
/// and Powell's colouring.
pub(crate) fn colours(owners: &Allocation) -> Vec<usize> {
    let ((rows, cols), mut neighbours) =
        (owners.shape(), BTreeMap::<usize, BTreeSet<usize>>::new());
    for (row, col) in cells((rows, cols)) {
        for beside in
            [(row + 1, col), (row, col + 1)].into_iter().filter(|it| it.0 < rows && it.1 < cols)
        {
            if let [Ok(one), Ok(other)] =
                [(row, col), beside].map(|cell| usize::try_from(owners[cell]))
                && one != other
            {
                neighbours.entry(one).or_default().insert(other);
                neighbours.entry(other).or_default().insert(one);
            }
        }
    }
    let ends = owners.as_slice().iter().max().map_or(0, |&last| (last + 1) as usize);
    let (mut chosen, mut order) = (vec![None; ends], Vec::from_iter(neighbours));
    order.sort_by_key(|(_, others)| std::cmp::Reverse(others.len()));
    for (end, others) in order {
        let choices = (end..end + CATCHMENTS.len()).map(|choice| choice % CATCHMENTS.len());
        let clashes =
            |&choice: &usize| others.iter().filter(|&&other| chosen[other] == Some(choice)).count();
        chosen[end] = choices.min_by_key(clashes);
    }
    (0..).zip(chosen).map(|(end, colour)| colour.unwrap_or(end % CATCHMENTS.len())).collect()
}
