//! A list of numbers, of points, or of tuples of them.

use std::rc::Rc;

use super::{
    Quantity,
    node::Node,
    problem::{Problem, Problems},
};

/// The items of a list, each with its members. A number or a point is an item with one member.
pub type Rows = Rc<Vec<Vec<Quantity>>>;

/// No more items of a list are read after this many errors, which about fill a screen.
const MOST_ERRORS: usize = 5;

/// Reads a list in which every item has the same [`shape`] as the first.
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

/// Reads every item of a list with `read`, and gathers the errors.
pub(super) fn each<'a, T>(
    list: Node<'a>,
    read: impl Fn(Node<'a>) -> Result<T, Problem>,
) -> Result<Vec<T>, Problems> {
    let (mut values, mut problems) = (Vec::new(), Problems::default());
    for item in list.list()? {
        values.extend(problems.keep(read(item)));
        if problems.errors() >= MOST_ERRORS {
            break;
        }
    }
    problems.finish(Some(values)).map(|(values, _)| values)
}

/// How many numbers each member of an item has: `[2, 1]` for `((0, 0), 5)`.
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
    let members = if is_point { vec![node] } else { members };
    members.into_iter().map(Node::quantity).collect()
}
