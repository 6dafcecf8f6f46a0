//! What the assembler takes and refuses, and what the shader unit computes.

use super::*;
use crate::gpu::pica::simd::vectorised;

pub const HEADER: &str = ".fvec a, b, table[4]\n.out result position\n";

fn build(text: &str) -> Result<Shader, GpuFault> {
    Shader::new(("test.pica", text.to_owned().leak()), 2)
}

/// Why a shader with these directives and this procedure is refused.
fn refusal(directives: &str, body: &str) -> Option<ShaderFault> {
    match build(&format!("{directives}.proc main\n{body}\nend\n.end")) {
        Ok(_) => None,
        Err(GpuFault::Shader { cause, .. }) => Some(cause),
        Err(other) => panic!("{other}"),
    }
}

/// The output of `body`, with `a` as given and `b` also in `r0`. `table` holds 10, 20, 30 and 40.
fn compute(body: &str, a: [f32; 4], b: [f32; 4]) -> [f32; 4] {
    let shader = build(&format!("{HEADER}.proc main\nmov r0, b\n{body}\nend\n.end")).unwrap();
    let mut uniforms = [[0.0; 4]; limits::SHADER_UNIFORMS];
    uniforms[..6].copy_from_slice(&[a, b, [10.0; 4], [20.0; 4], [30.0; 4], [40.0; 4]]);
    let mut unit = Box::<ShaderUnit>::default();
    let level = fearless_simd::Level::new();
    vectorised!(level, simd => unit.run(simd, &mut shader.code.iter(), &uniforms));
    unit.outputs[0].map(|lanes| lanes[LANES - 1])
}

/// A procedure's worth of every instruction and form, and what each gives.
pub const SAMPLES: [(&str, [f32; 4]); 22] = [
    ("mov result, -a.wzy", [-0.5, 1.5, -2.0, -2.0]),
    ("add result, a, -r0", [3.0, 0.0, -4.5, -3.5]),
    ("mul result, a, r0.x", [4.0, 2.0, -1.5, 0.5]),
    ("mad result, r0, a, r0", [5.0, 6.0, -1.5, 6.0]),
    ("mad result, r0, r0, a", [5.0, 6.0, 7.5, 16.5]),
    ("dp3 result, a, r0", [3.5; 4]),
    ("dp4 result, a, r0", [5.5; 4]),
    ("dph result, a, r0", [7.5; 4]),
    ("dph result, r0, a", [4.0; 4]),
    ("dst result, a, r0", [1.0, 4.0, -1.5, 4.0]),
    ("dst result, r0, a", [1.0, 4.0, 3.0, 0.5]),
    ("sge result, a, r0", [1.0, 1.0, 0.0, 0.0]),
    ("slt result, r0, a", [1.0, 0.0, 0.0, 0.0]),
    ("max result, a, r0", [4.0, 2.0, 3.0, 4.0]),
    ("min result, a, r0", [1.0, 2.0, -1.5, 0.5]),
    ("flr result, a", [4.0, 2.0, -2.0, 0.0]),
    ("rcp result, a", [0.25; 4]),
    ("rsq result, a", [0.5; 4]),
    ("ex2 result, a.y", [4.0; 4]),
    ("lg2 result, a.w", [-1.0; 4]),
    ("mov r0.xy, r0.yx\nmov result, r0", [2.0, 1.0, 3.0, 4.0]),
    (
        "mova a0.xy, a.yz\nmov result.xy, table[a0.x]\nmad result.zw, r0, r0, table[a0.y+2]",
        [30.0, 30.0, 29.0, 36.0],
    ),
];

#[test]
fn each_instruction_computes_what_the_gpu_does() {
    for (body, expected) in SAMPLES {
        assert_eq!(
            compute(body, [4.0, 2.0, -1.5, 0.5], [1.0, 2.0, 3.0, 4.0]),
            expected,
            "{body}"
        );
    }
}

#[test]
fn zero_times_infinity_is_zero_but_nan_stays_nan() {
    let [first, second, third, _] = compute(
        "mul result, a, r0",
        [0.0, f32::INFINITY, f32::NAN, 0.0],
        [f32::INFINITY, 0.0, 0.0, 0.0],
    );
    assert_eq!([first, second], [0.0; 2]);
    assert!(third.is_nan());
    let normalised = compute(
        "dp3 r1, r0, r0\nrsq r1, r1\nmul result, r0, r1",
        [0.0; 4],
        [0.0; 4],
    );
    assert_eq!(normalised, [0.0; 4]);
}

#[test]
fn zero_times_infinity_is_zero_for_any_one_vertex_of_a_batch() {
    let text = format!("{HEADER}.proc main\ndp4 result, a, v0\nend\n.end");
    let shader = build(&text).unwrap();
    let uniforms = [[0.0, 1.0, 1.0, 1.0]; limits::SHADER_UNIFORMS];
    let level = fearless_simd::Level::new();
    for lane in 0..LANES {
        let mut unit = Box::<ShaderUnit>::default();
        unit.registers[0] = [[2.0; LANES]; 4];
        unit.registers[0][0][lane] = f32::INFINITY;
        vectorised!(level, simd => unit.run(simd, &mut shader.code.iter(), &uniforms));
        assert_eq!(unit.outputs[0][0], [6.0; LANES], "lane {lane}");
    }
}

#[test]
fn an_index_past_the_last_uniform_reads_ones() {
    assert_eq!(
        compute(
            "mova a0.x, a\nmov result, table[a0.x]",
            [100.0; 4],
            [0.0; 4]
        ),
        [1.0; 4]
    );
}

#[test]
fn a_fault_names_its_file_and_line() {
    let fault = build(&format!(
        "{HEADER}.proc main\n; A comment.\ncall other\nend\n.end"
    ))
    .err();
    let expected = "test.pica:5: `call` is not an instruction that the model covers";
    assert_eq!(fault.map(|it| it.to_string()).as_deref(), Some(expected));
}

#[test]
fn malformed_statements_are_refused() {
    for line in [
        "mov r16, a",
        "mov r0, c96",
        "mov r0, missing",
        "mov a, r0",
        "mov r0, result",
        "mov r0",
        "mov r0, a.xyzwx",
        "mov r0, a[",
        "mov r0, r1[a0.x]",
        "mov r0, é",
        "add r0, r1, a",
        "mad r0, a, r1, r1",
        "mad r0, r1, a, b",
        "mova r0, a",
        "mov o1, a",
        "emit",
        ".bool flag",
        ".fvec a",
        ".fvec none[0]",
        ".constf short(1, 2)",
        ".out again position",
        ".proc other",
    ] {
        let cause = refusal(HEADER, &format!("mov result, a\n{line}"));
        assert!(
            matches!(cause, Some(ShaderFault::Syntax(_))),
            "{line}: {cause:?}"
        );
    }
    assert!(build(&format!("{HEADER}.proc main\nmov result, a\n.end")).is_err());
    assert!(build(&format!("{HEADER}.proc main\nmov result, a\nend")).is_err());
}

#[test]
fn each_output_component_is_written_exactly_once() {
    let (register, component) = (0, 2);
    assert_eq!(refusal(HEADER, "mov result.xy, a\nmov result.zw, a"), None);
    assert_eq!(
        refusal(HEADER, "mov result.xyw, a"),
        Some(ShaderFault::OutputUnwritten {
            register,
            component
        })
    );
    let twice = refusal(HEADER, "mov result.xyz, a\nmov result.zw, a");
    assert_eq!(
        twice,
        Some(ShaderFault::OutputWrittenTwice {
            register,
            component
        })
    );
}

#[test]
fn each_emitted_vertex_writes_its_outputs_afresh() {
    let geometry = |body: &str| refusal(".gsh point c0\n.out result position\n", body);
    let vertex = |slot: &str| format!("setemit {slot}\nmov result, v0\nemit\n");
    let (register, component) = (0, 0);
    assert_eq!(geometry(&["0", "1", "2, prim"].map(vertex).concat()), None);
    assert_eq!(
        geometry(&(vertex("0") + "emit")),
        Some(ShaderFault::OutputUnwritten {
            register,
            component
        })
    );
    let twice = geometry(&format!("mov result, v0\n{}", vertex("0")));
    assert_eq!(
        twice,
        Some(ShaderFault::OutputWrittenTwice {
            register,
            component
        })
    );
    assert_eq!(
        geometry(&["0", "2, prim"].map(vertex).concat()),
        Some(ShaderFault::EmitUnprepared)
    );
    assert_eq!(
        geometry("mov result, v0\nemit"),
        Some(ShaderFault::EmitUnprepared)
    );
}

#[test]
fn an_output_may_not_depend_on_what_nothing_has_set() {
    let undefined = |component| {
        Some(ShaderFault::OutputUndefined {
            register: 0,
            component,
        })
    };
    assert_eq!(
        refusal(HEADER, "mov r0.xyz, a\nadd r0, b, r0\nmov result, r0"),
        undefined(3)
    );
    assert_eq!(
        refusal(HEADER, "mov r0.xyz, a\nadd r0, b, r0\ndp3 result, r0, r0"),
        None
    );
    for source in ["v2", "c50", "table[a0.x]"] {
        assert_eq!(
            refusal(HEADER, &format!("mov result, {source}")),
            undefined(0),
            "{source}"
        );
    }
}

#[test]
fn the_errata_that_hang_or_corrupt_a_unit_are_refused() {
    let after_output = |lines: &str| refusal(HEADER, &format!("mov result, a\n{lines}"));
    assert_eq!(
        after_output("mova a0.x, a\nmova a0.y, a"),
        Some(ShaderFault::ConsecutiveMova)
    );
    assert_eq!(after_output("mova a0.x, a\nnop\nmova a0.y, a"), None);
    assert_eq!(after_output("break"), Some(ShaderFault::BreakOutsideLoop));
    assert_eq!(after_output("add r0, v0, v1"), Some(ShaderFault::TwoInputs));
    assert_eq!(after_output("add r0, v0, v0"), None);
}

#[test]
fn a_shader_holds_512_instructions() {
    let of = |count: usize| {
        refusal(
            HEADER,
            &format!("{}mov result, a", "nop\n".repeat(count - 2)),
        )
    };
    assert_eq!(
        [512, 513].map(of),
        [None, Some(ShaderFault::TooManyInstructions)]
    );
}

#[test]
fn a_shader_holds_128_descriptors_of_which_mad_reaches_32() {
    let swizzled = |start: &str, count: usize| {
        let letters = |number: usize| {
            String::from_iter([0, 2, 4, 6].map(|shift| ['x', 'y', 'z', 'w'][number >> shift & 3]))
        };
        let lines: String = (0..count)
            .map(|number| format!("{start}.{}\n", letters(number)))
            .collect();
        refusal(".fvec a\n", &lines)
    };
    assert_eq!(
        [128, 129].map(|count| swizzled("mov r0, a", count)),
        [None, Some(ShaderFault::TooManyDescriptors)]
    );
    let mads = [32, 33].map(|count| swizzled("mad r0, r0, r0, a", count));
    assert_eq!(mads, [None, Some(ShaderFault::TooManyMadDescriptors)]);
}

#[test]
fn uniforms_and_constants_share_96_registers() {
    let of = |count| {
        refusal(
            &format!(".constf one(1, 1, 1, 1)\n.fvec rest[{count}]\n"),
            "",
        )
    };
    assert_eq!([95, 96].map(of), [None, Some(ShaderFault::TooManyUniforms)]);
}

#[test]
fn a_shader_takes_12_attributes() {
    let of = |count| {
        refusal(
            &String::from_iter((0..count).map(|at| format!(".in input{at}\n"))),
            "",
        )
    };
    assert_eq!(
        [12, 13].map(of),
        [None, Some(ShaderFault::TooManyAttributes)]
    );
}

#[test]
fn shaders_must_be_what_their_program_says() {
    let about =
        |program, (vertex, geometry)| match LinkedProgram::from_files(program, vertex, geometry) {
            Err(GpuFault::Shader {
                cause: ShaderFault::Disagrees { about, .. },
                ..
            }) => about,
            _ => "nothing",
        };
    assert_eq!(about(Program::Flat, files(Program::Surface)), "inputs");
    assert_eq!(
        about(Program::FarFish, files(Program::NearFish)),
        "triangles"
    );
}

#[test]
fn the_pass_through_must_fit_its_vertex_shader_and_change_nothing() {
    let about = |program, right, wrong| {
        let file = ("g", &*PASS_THROUGH.1.replacen(right, wrong, 1).leak());
        match pass_through::verify(file, &LinkedProgram::new(program).unwrap().vertex) {
            Err(GpuFault::Shader {
                cause: ShaderFault::Disagrees { about, .. },
                ..
            }) => about,
            other => other.map(|_| "nothing").unwrap(),
        }
    };
    assert_eq!(about(Program::Poster, "", ""), "nothing");
    assert_eq!(about(Program::Solid, "", ""), "inputs");
    for (right, wrong) in [("v6", "v2"), ("v9", "v9.zyxw"), ("prim", "prim inv")] {
        assert_eq!(about(Program::Flat, right, wrong), "unchanged corners");
    }
}
