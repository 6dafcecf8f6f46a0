//! Runs a draw's vertices through its shaders, and joins them into triangles.

use fearless_simd::{f32x4, prelude::*};

use super::clip::{COLOUR, COORDINATES, Placement, ShadedVertex, UNIT, VALUES};
use super::float::to_24_bits;
use super::shader::{LANES, LinkedProgram, Register, Semantic, Shader, ShaderUnit, Uniforms};
use super::simd::transpose;
use super::triangle::Triangles;
use crate::gpu::frame::limits::SHADER_UNIFORMS;
use crate::gpu::frame::{Attribute, Scalar, TEXTURE_UNITS};

/// The indices that a buffer's bytes hold.
#[inline(always)]
pub fn indices(bytes: &[u8]) -> impl Iterator<Item = u16> {
    bytes
        .as_chunks()
        .0
        .iter()
        .map(|&pair| u16::from_le_bytes(pair))
}

/// The shader units and their working memory, which one thread uses for draw after draw.
#[derive(Default)]
pub struct VertexStage {
    vertex_unit: ShaderUnit,
    geometry_unit: ShaderUnit,
    /// The numbers of the vertices to shade.
    wanted: Vec<usize>,
    /// Where in `wanted` each index is, counting from the draw's lowest.
    places: Vec<u32>,
    corners: Vec<ShadedVertex>,
    /// For each triangle of a point, where in `corners` the first point of a batch has its three.
    emitted: Vec<[usize; 3]>,
}

/// The output register and component behind each of a shaded vertex's values.
struct Wiring([Option<(usize, usize)>; VALUES]);

impl Wiring {
    fn of(shader: &Shader) -> Self {
        let mut wiring = [None; VALUES];
        let mut connect = |semantic, values: std::ops::Range<usize>| {
            for (value, wire) in values.zip(shader.wires(semantic)) {
                wiring[value] = Some(wire);
            }
        };
        connect(Semantic::Position, 0..COLOUR);
        connect(Semantic::Colour, COLOUR..COORDINATES);
        for unit in 0..TEXTURE_UNITS {
            let first = COORDINATES + 2 * unit;
            connect(Semantic::Coordinate(unit), first..first + 2);
        }
        Self(wiring)
    }

    /// Appends the first `count` vertices of a batch to `corners`.
    #[inline(always)]
    fn collect<S: Simd>(
        &self,
        simd: S,
        unit: &ShaderUnit,
        count: usize,
        viewport: [usize; 2],
        corners: &mut Vec<ShadedVertex>,
    ) {
        let mut values = [[0.0; LANES]; VALUES];
        for (lanes, wire) in values.iter_mut().zip(self.0) {
            if let Some((register, component)) = wire {
                *lanes = unit.outputs[register][component];
            }
        }
        values[UNIT] = [1.0; LANES];
        // The GPU takes a colour's absolute value and saturates it before it interpolates, so a
        // negative colour is bright.
        for channel in values[COLOUR..COORDINATES].as_flattened_mut() {
            *channel = if channel.abs() < 1.0 {
                channel.abs()
            } else {
                1.0
            };
        }
        // Each part has an array of its own, so that the compiler vectorises this loop.
        let (mut outside, mut across, mut up) = ([0; LANES], [0; LANES], [0; LANES]);
        let mut inverse_w = [0.0; LANES];
        for lane in 0..LANES {
            let position = [
                values[0][lane],
                values[1][lane],
                values[2][lane],
                values[3][lane],
            ];
            let placement = Placement::new(position, viewport);
            outside[lane] = placement.outside;
            [across[lane], up[lane]] = placement.subpixel;
            inverse_w[lane] = placement.inverse_w;
        }
        let first = corners.len();
        corners.extend(
            (0..LANES)
                .map(|lane| ShadedVertex {
                    values: [0.0; VALUES],
                    placement: Placement {
                        outside: outside[lane],
                        subpixel: [across[lane], up[lane]],
                        inverse_w: inverse_w[lane],
                    },
                })
                .take(count.next_multiple_of(4)),
        );
        // This transposes four values of four vertices at a time.
        for (group, corners) in corners[first..]
            .as_chunks_mut::<4>()
            .0
            .iter_mut()
            .enumerate()
            .take(LANES / 4)
        {
            for (part, rows) in values.as_chunks::<4>().0.iter().enumerate() {
                let mut vectors = [f32x4::splat(simd, 0.0); 4];
                for (vector, row) in vectors.iter_mut().zip(rows) {
                    *vector = f32x4::load_array_ref(simd, &row.as_chunks().0[group]);
                }
                for (corner, vector) in corners.iter_mut().zip(transpose(vectors)) {
                    vector.store_array(&mut corner.values.as_chunks_mut().0[part]);
                }
            }
        }
        corners.truncate(first + count);
    }
}

/// Fills the input registers with the vertices that `batch` numbers.
#[inline(always)]
fn load(inputs: &mut [Register], program: &LinkedProgram, vertices: &[u8], batch: &[usize]) {
    #[inline(always)]
    fn column<const BYTES: usize>(
        lanes: &mut [f32; LANES],
        (bytes, stride, batch): (&[u8], usize, &[usize]),
        convert: impl Fn([u8; BYTES]) -> f32,
    ) {
        for (lane, &number) in lanes.iter_mut().zip(batch) {
            *lane = bytes[number * stride..]
                .first_chunk()
                .map_or(0.0, |&bytes| convert(bytes));
        }
    }
    for (register, &(offset, Attribute(scalar, count))) in
        inputs.iter_mut().zip(&program.attributes)
    {
        for (component, lanes) in register.iter_mut().enumerate() {
            if component >= count {
                lanes.fill(f32::from(component == 3));
                continue;
            }
            let from = (
                &vertices[offset + component * scalar.bytes()..],
                program.stride,
                batch,
            );
            match scalar {
                Scalar::I8 => column(lanes, from, |bytes| i8::from_le_bytes(bytes).into()),
                Scalar::U8 => column(lanes, from, |bytes| u8::from_le_bytes(bytes).into()),
                Scalar::I16 => column(lanes, from, |bytes| i16::from_le_bytes(bytes).into()),
                Scalar::F32 => column(lanes, from, |bytes| to_24_bits(f32::from_le_bytes(bytes))),
            }
        }
    }
}

impl VertexStage {
    /// Adds the triangles that `index_bytes` lists, shading each vertex that they use once.
    #[inline(always)]
    pub fn draw_indexed<S: Simd>(
        &mut self,
        simd: S,
        program: &LinkedProgram,
        uniforms: &Uniforms,
        vertices: &[u8],
        index_bytes: &[u8],
        triangles: &mut Triangles,
    ) {
        let (low, high) = indices(index_bytes).fold((u16::MAX, 0), |(low, high), index| {
            (low.min(index), high.max(index))
        });
        self.places.clear();
        self.places.resize(usize::from(high - low) + 1, 0);
        for index in indices(index_bytes) {
            self.places[usize::from(index - low)] = 1;
        }
        self.wanted.clear();
        for (number, place) in (usize::from(low)..).zip(&mut self.places) {
            if std::mem::replace(place, self.wanted.len() as u32) == 1 {
                self.wanted.push(number);
            }
        }

        let wiring = Wiring::of(&program.vertex);
        self.corners.clear();
        for batch in self.wanted.chunks(LANES) {
            load(&mut self.vertex_unit.registers, program, vertices, batch);
            self.vertex_unit
                .run(simd, &mut program.vertex.code.iter(), uniforms);
            wiring.collect(
                simd,
                &self.vertex_unit,
                batch.len(),
                triangles.viewport,
                &mut self.corners,
            );
        }
        for triple in index_bytes.as_chunks::<2>().0.as_chunks::<3>().0 {
            let corner = |at: usize| {
                let place = self.places[usize::from(u16::from_le_bytes(triple[at]) - low)];
                &self.corners[place as usize]
            };
            triangles.add(simd, [corner(0), corner(1), corner(2)]);
        }
    }

    /// Adds the triangles that `geometry` makes of each vertex in turn.
    #[inline(always)]
    pub fn draw_points<S: Simd>(
        &mut self,
        simd: S,
        program: &LinkedProgram,
        geometry: &Shader,
        uniforms: &Uniforms,
        vertices: &[u8],
        triangles: &mut Triangles,
    ) {
        let mut constants = [[0.0; 4]; SHADER_UNIFORMS];
        geometry.load_constants(&mut constants);
        let wiring = Wiring::of(geometry);
        self.wanted.clear();
        self.wanted.extend(0..vertices.len() / program.stride);
        for batch in self.wanted.chunks(LANES) {
            load(&mut self.vertex_unit.registers, program, vertices, batch);
            self.vertex_unit
                .run(simd, &mut program.vertex.code.iter(), uniforms);
            for (input, output) in program.vertex.binary.output_registers().enumerate() {
                self.geometry_unit.registers[input] = self.vertex_unit.outputs[output];
            }

            self.corners.clear();
            self.emitted.clear();
            let mut code = geometry.code.iter();
            let mut held = [0; 3];
            while let Some(emission) = self.geometry_unit.run(simd, &mut code, &constants) {
                held[emission.slot] = self.corners.len();
                wiring.collect(
                    simd,
                    &self.geometry_unit,
                    batch.len(),
                    triangles.viewport,
                    &mut self.corners,
                );
                if emission.triangle {
                    let [a, b, c] = held;
                    self.emitted
                        .push(if emission.inverted { [b, a, c] } else { held });
                }
            }
            // Blending shows the order, and the GPU finishes one point before it starts the next.
            for lane in 0..batch.len() {
                for &[a, b, c] in &self.emitted {
                    let corners = &self.corners[lane..];
                    triangles.add(simd, [&corners[a], &corners[b], &corners[c]]);
                }
            }
        }
    }
}
