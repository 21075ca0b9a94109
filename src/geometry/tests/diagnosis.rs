//! What is wrong with a mesh, and why a ball went through it.

use glam::{DVec3, dvec3};

use super::{cube_triangles, cube_vertices, mesh};
use crate::geometry::{Ball, Mesh, Tree, defects::Defects, passage::How};

fn flipped([a, b, c]: [u32; 3]) -> [u32; 3] {
    [a, c, b]
}

/// Open, flipped, crowded and inside out.
fn counts(triangles: &[[u32; 3]]) -> [usize; 4] {
    let Defects { open, flipped, crowded, inside_out } = mesh(triangles).defects();
    [open, flipped, crowded, inside_out].map(|found| found.len())
}

#[test]
fn a_cube_is_sound_and_so_is_a_two_sided_sheet() {
    assert_eq!(counts(&cube_triangles()), [0; 4]);
    for triangles in [&cube_triangles()[..], &cube_triangles()[..3]] {
        let both = Mesh::two_sided(&cube_vertices(), triangles).unwrap();
        assert_eq!(both.defects(), Defects::default());
    }
}

#[test]
fn a_missing_triangle_leaves_three_open_edges() {
    assert_eq!(counts(&cube_triangles()[1..]), [3, 0, 0, 0]);
}

#[test]
fn a_flipped_triangle_disagrees_with_three_neighbours() {
    let mut triangles = cube_triangles();
    triangles[5] = flipped(triangles[5]);
    let mesh = mesh(&triangles);
    let mut edges = mesh.faces()[5].edges.map(|edge| edge as usize).to_vec();
    edges.sort_unstable();
    assert_eq!(mesh.defects(), Defects { flipped: edges, ..Defects::default() });
}

#[test]
fn an_inner_wall_crowds_an_edge() {
    assert_eq!(counts(&[cube_triangles(), vec![[0, 1, 8]]].concat()), [2, 0, 1, 0]);
}

#[test]
fn of_two_cubes_only_the_one_that_is_inside_out_is_named() {
    let second = cube_triangles().into_iter().map(|corners| flipped(corners.map(|i| i + 8)));
    let both: Vec<_> = cube_triangles().into_iter().chain(second).collect();
    assert_eq!(mesh(&both).defects(), Defects { inside_out: vec![12], ..Defects::default() });
}

fn passages(triangles: &[[u32; 3]], p0: [f64; 3], p1: [f64; 3]) -> Vec<(usize, f64, How)> {
    let (tree, ball) = (Tree::new(mesh(triangles)), Ball::new(p0.into(), p1.into(), 0.25));
    let found = tree.passages(ball, tree.sweep(ball).alpha);
    found
        .iter()
        .map(|passage| (passage.face, (passage.t * 1e6).round() / 1e6, passage.how))
        .collect()
}

/// At y = 0 and facing up, with corners at the origin, z = 2 and x = 2.
const FLOOR: [[u32; 3]; 1] = [[0, 1, 4]];

#[test]
fn each_way_through_a_triangle_is_named() {
    assert_eq!(passages(&FLOOR, [0.5, -1., 0.5], [0.5, 1., 0.5]), [(0, 0.375, How::Crossed)]);
    assert_eq!(passages(&FLOOR, [0.5, -0.1, 0.5], [0.5, 1., 0.5]), [(0, 0.0, How::Crossed)]);
    assert_eq!(passages(&FLOOR, [-0.15, -1., 0.5], [-0.15, 1., 0.5]), [(0, 0.4, How::Clipped)]);
    assert_eq!(passages(&FLOOR, [-1., 0., 0.5], [1., 0., 0.5]), [(0, 0.375, How::EdgeOn)]);
    assert_eq!(passages(&FLOOR, [0.5, -0.1, 0.5], [0.5, -1., 0.5]), [(0, 0.0, How::StartedBehind)]);
}

#[test]
fn a_centre_on_the_plane_to_within_rounding_started_behind_it() {
    assert_eq!(
        passages(&FLOOR, [0.5, 1e-16, 0.5], [0.5, -1., 0.5]),
        [(0, 0.0, How::StartedBehind)]
    );
}

#[test]
fn a_ball_that_hits_rolls_leaves_or_misses_has_passed_through_nothing() {
    assert_eq!(passages(&FLOOR, [0.5, 1., 0.5], [0.5, -1., 0.5]), []);
    assert_eq!(passages(&FLOOR, [-1., 0.25, 0.5], [3., 0.25, 0.5]), []);
    assert_eq!(passages(&FLOOR, [0.5, 0.1, 0.5], [0.5, 1., 0.5]), []);
    assert_eq!(passages(&FLOOR, [3., -1., 3.], [3., 1., 3.]), []);
    assert_eq!(passages(&[FLOOR[0], flipped(FLOOR[0])], [0.5, -1., 0.5], [0.5, 1., 0.5]), []);
}

#[test]
fn a_ball_from_outside_passes_through_no_part_of_a_sound_cube() {
    let (tree, random) = (Tree::new(mesh(&cube_triangles())), &mut fastrand::Rng::with_seed(0));
    for _ in 0..2000 {
        let [p0, p1] =
            [(); 2].map(|()| DVec3::from([(); 3].map(|()| f64::from(random.i32(-3..8)) / 2.0)));
        let ball = Ball::new(p0, p1, 0.5);
        if p0.distance(p0.clamp(DVec3::ZERO, DVec3::splat(2.0))) >= ball.radius {
            assert_eq!(tree.passages(ball, tree.sweep(ball).alpha), [], "{ball:?}");
        }
    }
}

#[test]
fn a_passage_is_timed_on_the_whole_path_and_ends_at_the_hit() {
    let room: Vec<_> = cube_triangles().into_iter().map(flipped).collect();
    assert_eq!(passages(&room, [0.5, 3., 1.5], [0.5, -7., 1.5]), [(6, 0.075, How::Crossed)]);
}

#[test]
fn a_ray_prefers_a_front_to_a_nearer_back() {
    let room: Vec<_> = cube_triangles().into_iter().map(flipped).collect();
    let cast =
        |triangles: &[[u32; 3]], x| Tree::new(mesh(triangles)).cast(dvec3(x, 3.0, 1.5), -DVec3::Y);
    assert_eq!(cast(&cube_triangles(), 0.5), Some((6, 1.0)));
    assert_eq!(cast(&room, 0.5), Some((5, 3.0)));
    assert_eq!(cast(&room[6..8], 0.5), Some((0, 1.0)));
    assert_eq!(cast(&room, 2.5), None);
}
