//! The one builder of indexed triangles, for any kind of vertex.

use glam::Vec3;

/// A mesh has fewer vertices than this, since its indices are 16 bits.
pub(super) const MAX_VERTICES: usize = 1 << 16;

/// Triangles wind anticlockwise, seen from outside. An addition that would reach [`MAX_VERTICES`] is
/// left out whole.
#[derive(Clone, Debug)]
pub struct MeshBuilder<V> {
    pub vertices: Vec<V>,
    pub triangles: Vec<[u16; 3]>,
}

/// A vertex whose position is in metres.
pub trait Bounded {
    /// The lowest and highest corners of the box that it stays within.
    fn extent(&self) -> (Vec3, Vec3);
}

impl<V> Default for MeshBuilder<V> {
    fn default() -> Self {
        Self {
            vertices: Vec::new(),
            triangles: Vec::new(),
        }
    }
}

impl<V> MeshBuilder<V> {
    pub fn reserve(&mut self, vertices: usize, triangles: usize) {
        self.vertices.reserve(vertices);
        self.triangles.reserve(triangles);
    }

    #[inline]
    pub fn add_triangle(&mut self, [a, b, c]: [usize; 3]) {
        self.triangles.push([a as u16, b as u16, c as u16]);
    }

    /// Adds vertices, and triangles that index them from 0.
    #[inline]
    pub fn extend(
        &mut self,
        vertices: impl IntoIterator<Item = V, IntoIter: ExactSizeIterator>,
        triangles: impl IntoIterator<Item = [u16; 3]>,
    ) {
        let vertices = vertices.into_iter();
        if self.vertices.len() + vertices.len() < MAX_VERTICES {
            let first = self.vertices.len() as u16;
            let renumbered = |[a, b, c]: [u16; 3]| [a + first, b + first, c + first];
            self.vertices.extend(vertices);
            self.triangles.extend(triangles.into_iter().map(renumbered));
        }
    }

    /// Adds another mesh as it is.
    pub fn add(&mut self, other: &Self)
    where
        V: Copy,
    {
        self.extend(
            other.vertices.iter().copied(),
            other.triangles.iter().copied(),
        );
    }

    /// Adds another mesh, with each vertex converted. If that `mirrors` it, its triangles are
    /// turned over, so that they still face outward.
    pub fn add_converted<U>(
        &mut self,
        other: &MeshBuilder<U>,
        mirrors: bool,
        convert: impl Fn(&U) -> V,
    ) {
        let first = self.triangles.len();
        self.extend(
            other.vertices.iter().map(convert),
            other.triangles.iter().copied(),
        );
        if mirrors {
            for triangle in &mut self.triangles[first..] {
                triangle.swap(1, 2);
            }
        }
    }
}

impl<V: Bounded> MeshBuilder<V> {
    /// The centre and half size of the box that holds it. With no vertices, both are zero.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        self.bounds_from(0)
    }

    /// Like [`bounds`](Self::bounds), for the vertices from `first` on.
    pub fn bounds_from(&self, first: usize) -> (Vec3, Vec3) {
        let extents = self.vertices[first..].iter().map(V::extent);
        let union = |a: (Vec3, Vec3), b: (Vec3, Vec3)| (a.0.min(b.0), a.1.max(b.1));
        let (low, high) = extents.reduce(union).unwrap_or_default();
        (low.midpoint(high), (high - low) / 2.0)
    }
}

/// The triangles of a grid of vertices, row by row. With x along a row and z across, they face up.
pub fn grid_triangles(columns: usize, rows: usize) -> Vec<[u16; 3]> {
    let cells =
        (0..rows - 1).flat_map(|row| (0..columns - 1).map(move |column| row * columns + column));
    let halves = cells.flat_map(|at| {
        [
            [at, at + columns, at + 1],
            [at + 1, at + columns, at + columns + 1],
        ]
    });
    halves
        .map(|triangle| triangle.map(|corner| corner as u16))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mirrored_addition_is_renumbered_and_turned_over() {
        let mut triangle = MeshBuilder::default();
        triangle.extend([1, 2, 3], [[0, 1, 2]]);
        let mut mesh = triangle.clone();
        mesh.add_converted(&triangle, true, |x| -x);
        assert_eq!(mesh.vertices, [1, 2, 3, -1, -2, -3]);
        assert_eq!(mesh.triangles, [[0, 1, 2], [3, 5, 4]]);
    }

    #[test]
    fn an_addition_that_would_reach_the_limit_of_vertices_is_left_out_whole() {
        let mut mesh = MeshBuilder::default();
        mesh.extend(0..MAX_VERTICES - 4, []);
        mesh.extend(0..4, [[0, 1, 3]]);
        assert_eq!(mesh.vertices.len(), MAX_VERTICES - 4);
        mesh.extend(0..3, [[0, 1, 2]]);
        assert_eq!(mesh.triangles, [[65_532, 65_533, 65_534]]);
    }
}
