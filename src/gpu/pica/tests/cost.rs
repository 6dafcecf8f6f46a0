//! The cost model against the assembler, and against counts taken from citro3d's source.

use super::*;

#[test]
fn every_program_is_within_the_size_that_the_cost_model_assumes() {
    for (program, linked) in Program::ALL.into_iter().zip(Pica::new().unwrap().programs) {
        let shaders = || {
            std::iter::once(&linked.vertex)
                .chain(&linked.geometry)
                .map(|it| &it.binary)
        };
        let real = CodeSize {
            instructions: shaders().map(|it| it.words.len()).sum(),
            descriptors: shaders().map(|it| it.descriptors.len()).sum(),
            constants: shaders().map(|it| it.constants.len()).sum(),
        };
        let bound = program.code_size();
        assert!(
            real.instructions <= bound.instructions
                && real.descriptors <= bound.descriptors
                && real.constants <= bound.constants,
            "{program:?} has {real:?}, which is over its `code_size`"
        );
    }
}

#[test]
fn a_draw_that_changes_only_a_uniform_costs_312_bytes() {
    let mut rig = GpuRig::with_square();
    let one = rig.frame.cost().command_bytes;
    rig.repeat_draw(3);
    // 15 single writes, 160 bytes of vertex buffers, and 32 of the uniform.
    assert_eq!(rig.frame.cost().command_bytes - one, 2 * 312);
}

#[test]
fn a_change_of_program_pays_for_its_code() {
    let mut rig = GpuRig::with_square();
    rig.repeat_draw(3);
    let unchanged = rig.frame.cost().command_bytes;
    rig.frame.draws[1].program = Program::Solid;
    let words = Program::Solid.code_size().instructions + Program::Flat.code_size().instructions;
    assert!(rig.frame.cost().command_bytes > unchanged + 4 * words);
}

#[test]
fn the_queue_holds_each_fill_list_and_transfer() {
    let mut rig = GpuRig::new();
    rig.frame.steps.push(FrameStep::Clear {
        target: RenderTarget::Scene,
        colour: [0; 3],
    });
    rig.square(RenderTarget::Scene, DEPTH_TESTED);
    rig.frame
        .steps
        .extend([FrameStep::Split, FrameStep::Split, FrameStep::Downscale]);
    rig.square(RenderTarget::Left, PLAIN);
    rig.square(RenderTarget::Bottom, PLAIN);
    // A fill, two lists, the downscale and two screens.
    assert_eq!(rig.frame.cost().queue_entries, 6);
}
