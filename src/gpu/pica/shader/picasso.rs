//! Compares the assembler with picasso, which assembles the same shaders for the console.

use std::path::{Path, PathBuf};
use std::{env, fs, process};

use super::assemble::{Semantic, ShaderBinary, ShaderOutput, assemble};
use super::instruction::Instruction;
use super::tests::{HEADER, SAMPLES};

/// Reads the one shader of a `.shbin`: a header, a block of code, and a block that describes it.
fn read_shbin(bytes: &[u8]) -> ShaderBinary {
    let word = |at: usize| u32::from_le_bytes(*bytes[at..].first_chunk().unwrap());
    let half = |at: usize| usize::from(word(at) as u16);
    // Where each entry of a table starts, from the offset and the count at `field` of `block`.
    let table = |block: usize, field: usize, entry_bytes: usize| {
        let start = block + word(block + field) as usize;
        (0..word(block + field + 4) as usize).map(move |entry| start + entry * entry_bytes)
    };
    let float = |bits: u32| match bits & 0x7F_FFFF {
        0 => 0.0,
        rest => f32::from_bits(bits >> 23 << 31 | (rest + (64 << 16)) << 7),
    };
    let output = |at: usize| ShaderOutput {
        semantic: match half(at) {
            0 => Semantic::Position,
            2 => Semantic::Colour,
            3 => Semantic::Coordinate(0),
            5 => Semantic::Coordinate(1),
            6 => Semantic::Coordinate(2),
            _ => Semantic::Dummy,
        },
        register: half(at + 2),
        mask: [1, 2, 4, 8].map(|bit| half(at + 4) & bit != 0),
    };
    let code = 12;
    let shader = word(8) as usize;
    // This table numbers the inputs from 0, and the uniforms from 16.
    let last_named = table(shader, 48, 8).map(|at| half(at + 6)).max();
    ShaderBinary {
        is_geometry: bytes[shader + 6] == 1,
        words: table(code, 8, 4).map(word).collect(),
        descriptors: table(code, 16, 8).map(word).collect(),
        uniforms: last_named.map_or(0, |last| last.saturating_sub(15)),
        constants: table(shader, 24, 20)
            .map(|at| {
                (
                    half(at + 2),
                    [4, 8, 12, 16].map(|part| float(word(at + part))),
                )
            })
            .collect(),
        inputs: half(shader + 16) as u16,
        outputs: table(shader, 40, 8).map(output).collect(),
        ..ShaderBinary::default()
    }
}

/// Each word without its descriptor's number, and the bits of that descriptor that matter to it.
fn meaning(binary: &ShaderBinary) -> Vec<(u32, Option<u32>)> {
    let of = |&word: &u32| match Instruction::decode(word, &binary.descriptors).unwrap() {
        Instruction::Arithmetic(it) => (
            word & if it.operands().len() == 3 {
                !0x1F
            } else {
                !0x7F
            },
            Some(it.descriptor().0),
        ),
        _ => (word, None),
    };
    binary.words.iter().map(of).collect()
}

fn assert_agree(name: &str, text: &str) {
    let sdk = env::var_os("DEVKITPRO").expect("DEVKITPRO names the SDK's folder");
    let source = env::temp_dir().join(format!("halocline-{}.pica", process::id()));
    let shbin = source.with_extension("shbin");
    fs::write(&source, text).unwrap();
    let picasso = PathBuf::from(sdk).join("tools/bin/picasso");
    let status = process::Command::new(picasso)
        .arg("-o")
        .args([&shbin, &source])
        .status();
    fs::remove_file(source).unwrap();
    assert!(
        status.expect("picasso starts").success(),
        "picasso refuses {name}"
    );
    let theirs = read_shbin(&fs::read(&shbin).unwrap());
    fs::remove_file(shbin).unwrap();

    let ours = assemble("", text).unwrap_or_else(|fault| panic!("{name}{fault}"));
    assert_eq!(meaning(&ours), meaning(&theirs), "{name}");
    let interface = |it: ShaderBinary| {
        (
            it.is_geometry,
            it.uniforms,
            it.constants,
            it.inputs,
            it.outputs,
        )
    };
    assert_eq!(interface(ours), interface(theirs), "{name}");
}

#[test]
#[ignore = "needs picasso, from the SDK that DEVKITPRO names"]
fn the_assembler_agrees_with_picasso_on_every_shader_and_instruction() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders");
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let paths =
        Vec::from_iter(paths.filter(|path| path.extension().is_some_and(|it| it == "pica")));
    assert!(!paths.is_empty());
    for path in paths {
        assert_agree(
            &path.display().to_string(),
            &fs::read_to_string(&path).unwrap(),
        );
    }
    for (body, _) in SAMPLES {
        assert_agree(
            body,
            &format!("{HEADER}.proc main\n{body}\nnop\nbreak\nend\n.end\n"),
        );
    }
}
