//! The three unique lists.

use geostep::geometry::{DVec3, Mesh, MeshError, dvec3};

use crate::{
    random::cases,
    shapes::{self, Triangle},
};

fn counts(mesh: &Mesh) -> [usize; 3] {
    [mesh.face_count(), mesh.edge_count(), mesh.vertex_count()]
}

fn unique<T>(items: impl IntoIterator<Item = T>, same: impl Fn(&T, &T) -> bool) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.iter().any(|other| same(other, &item)) {
            kept.push(item);
        }
    }
    kept
}

#[test]
fn each_list_is_unique_and_in_order_of_first_appearance() {
    cases(500, |random| {
        let (given, two_sided) = (shapes::scene(random).0, random.coin());
        let mesh = shapes::mesh(&given, two_sided);
        let backs = if two_sided { shapes::flipped(&given) } else { Vec::new() };
        let turns = |&[a, b, c]: &Triangle| [[a, b, c], [b, c, a], [c, a, b]];
        let faces = unique([given, backs].concat(), |f, g| turns(f).contains(g));
        let sides = faces.iter().flat_map(turns).map(|[a, b, _]| [a, b]);
        let edges = unique(sides, |&[a, b], &other| other == [a, b] || other == [b, a]);
        let vertices = unique(faces.concat(), |p, q| p == q);
        assert_eq!((0..).map_while(|i| mesh.face(i)).collect::<Vec<_>>(), faces);
        assert_eq!((0..).map_while(|i| mesh.edge(i)).collect::<Vec<_>>(), edges);
        assert_eq!((0..).map_while(|i| mesh.vertex(i)).collect::<Vec<_>>(), vertices);
    });
}

#[test]
fn a_cube_of_loose_triangles_is_welded() {
    assert_eq!(counts(&shapes::mesh(&shapes::cube(), false)), [12, 18, 8]);
    assert_eq!(counts(&shapes::mesh(&shapes::cube(), true)), [24, 18, 8]);
}

#[test]
fn zero_and_minus_zero_are_one_vertex() {
    let triangles = [[DVec3::ZERO, DVec3::Z, DVec3::X], [-DVec3::ZERO, DVec3::X, DVec3::Y]];
    assert_eq!(counts(&shapes::mesh(&triangles, false)), [2, 5, 4]);
}

#[test]
fn only_a_triangle_with_no_area_at_all_is_dropped() {
    let p = dvec3(1.0, 2.0, 3.0);
    let sliver = [p, 2.0 * p, dvec3(3.0_f64.next_up(), 6.0, 9.0)];
    let speck = [DVec3::ZERO, 1e-100 * DVec3::X, 1e-100 * DVec3::Y];
    let mesh = shapes::mesh(&[[p, p, -p], sliver, [p, 2.0 * p, 3.0 * p], speck], false);
    assert_eq!(mesh.zero_area_triangles(), [0, 2]);
    assert_eq!(counts(&mesh), [2, 6, 6]);
}

#[test]
fn a_hundred_thousand_triangles_around_one_vertex_or_edge() {
    let rim = (0..100_000).map(|i| dvec3(f64::from(i), 0.0, 1.0));
    let vertices: Vec<_> = [DVec3::ZERO, DVec3::Y].into_iter().chain(rim).collect();
    let fan: Vec<_> = (2..50_002).map(|i| [0, i, i + 1]).collect();
    let book: Vec<_> = (50_002..100_002).map(|i| [0, 1, i]).collect();
    let mesh = Mesh::new(&vertices, &[fan, book].concat()).unwrap();
    assert_eq!(counts(&mesh), [100_000, 200_001, 100_002]);
}

#[test]
fn bad_lists_are_errors() {
    let vertices = [DVec3::X, DVec3::Y, DVec3::Z];
    let stray = Mesh::new(&vertices, &[[0, 1, 2], [1, 2, 3]]);
    assert_eq!(stray.unwrap_err(), MeshError::NoSuchVertex(1));
    assert_eq!(Mesh::new(&[DVec3::X, DVec3::NAN], &[]).unwrap_err(), MeshError::NotFinite(1));
}
