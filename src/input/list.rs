//! A list of numbers, of points, or of tuples of them.

use super::{
    Quantity, Rows,
    field::each,
    node::Node,
    problem::{Problem, Problems},
};

/// Every item is of the same sort as the first.
pub fn read(list: Node<'_>) -> Result<Rows, Problems> {
    let items = each(list, |node| Ok((node, item(node)?)))?;
    match items.iter().find(|(_, item)| shape(item) != shape(&items[0].1)) {
        Some((odd, _)) => {
            let help = "all of them are numbers, or points, or tuples of the same members";
            Err(odd.error("this item is not like the first of its list", help).into())
        }
        None => Ok(Rows::new(items.into_iter().map(|(_, item)| item).collect())),
    }
}

/// How many numbers each member of an item has.
pub fn shape(item: &[Quantity]) -> Vec<usize> {
    item.iter().map(|member| member.numbers().len()).collect()
}

/// Two or three bare numbers are a point, and anything else in parentheses is a tuple.
fn item(node: Node<'_>) -> Result<Vec<Quantity>, Problem> {
    if node.written().starts_with('[') {
        return Err(
            node.error("a list cannot hold lists", "write a point or a tuple in parentheses")
        );
    }
    let members = node.members()?;
    let is_point =
        members.len() <= 3 && members.iter().all(|member| !member.written().ends_with([')', ']']));
    if is_point { vec![node] } else { members }.into_iter().map(Node::quantity).collect()
}
