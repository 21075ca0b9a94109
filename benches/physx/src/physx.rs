//! The few calls into PhysX that a sweep needs, behind a safe interface.

use std::{ffi::c_void, ptr};

use geostep::geometry::{Ball, DVec3};
use physx_sys::*;

/// A triangle mesh, cooked with PhysX's default settings. It lives until the program ends.
pub struct Mesh(PxTriangleMeshGeometry);

/// A path as PhysX takes it. It is made beforehand, so that the conversion is not timed.
pub struct Path {
    sphere: PxSphereGeometry,
    start: PxTransform,
    direction: PxVec3,
    length: f32,
}

const UNTURNED: PxQuat = PxQuat { x: 0.0, y: 0.0, z: 0.0, w: 1.0 };
const IDENTITY: PxTransform = PxTransform { q: UNTURNED, p: PxVec3 { x: 0.0, y: 0.0, z: 0.0 } };

fn vector(p: DVec3) -> PxVec3 {
    PxVec3 { x: p.x as f32, y: p.y as f32, z: p.z as f32 }
}

impl Mesh {
    pub fn new(vertices: &[DVec3], triangles: &[[u32; 3]]) -> Self {
        static FOUNDATION: std::sync::Once = std::sync::Once::new();
        assert!(triangles.as_flattened().iter().all(|&index| (index as usize) < vertices.len()));
        let points: Vec<_> = vertices.iter().map(|&p| vector(p)).collect();
        // SAFETY: the foundation is made once, before anything else. Both lists outlive the call
        // that copies them, and every index is in range.
        unsafe {
            FOUNDATION.call_once(|| assert!(!physx_create_foundation().is_null()));
            let mut description = PxTriangleMeshDesc_new();
            describe(&mut description.points, &points);
            describe(&mut description.triangles, triangles);
            let settings = PxCookingParams_new(&PxTolerancesScale_new(1.0, 10.0));
            let callback = phys_PxGetStandaloneInsertionCallback();
            let mesh =
                phys_PxCreateTriangleMesh(&settings, &description, callback, ptr::null_mut());
            assert!(!mesh.is_null(), "PhysX could not cook the mesh");
            Self(PxTriangleMeshGeometry_new(mesh, &PxMeshScale_new(), PxMeshGeometryFlags::empty()))
        }
    }

    /// The fraction of the path at which the ball hits. PhysX also works out the point, the normal
    /// and the triangle, as it does by default.
    #[inline]
    pub fn sweep(&self, path: &Path) -> Option<f64> {
        // SAFETY: each pointer is to a live value, and both geometries start with a `PxGeometry`.
        unsafe {
            let mut hit = PxGeomSweepHit_new();
            PxGeometryQuery_sweep(
                &path.direction,
                path.length,
                ptr::from_ref(&path.sphere).cast(),
                &path.start,
                ptr::from_ref(&self.0).cast(),
                &IDENTITY,
                &mut hit,
                PxHitFlags::Default,
                0.0,
                // Without its guard of the processor's float mode, PhysX is at its fastest.
                PxGeometryQueryFlags::empty(),
                ptr::null_mut(),
            )
            .then(|| f64::from(hit.distance / path.length))
        }
    }
}

fn describe<T>(data: &mut PxBoundedData, list: &[T]) {
    data.data = list.as_ptr().cast::<c_void>();
    (data.stride, data.count) = (size_of::<T>() as u32, list.len() as u32);
}

impl From<Ball> for Path {
    fn from(ball: Ball) -> Self {
        let (direction, length) = (ball.p1 - ball.p0).normalize_and_length();
        Self {
            // SAFETY: this only fills in a struct.
            sphere: unsafe { PxSphereGeometry_new(ball.radius as f32) },
            start: PxTransform { q: UNTURNED, p: vector(ball.p0) },
            direction: vector(direction),
            length: length as f32,
        }
    }
}
