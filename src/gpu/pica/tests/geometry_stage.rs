//! The geometry stage stays on, once it is, until the frame ends.

use super::*;

/// Adds a draw of one sprite.
fn sprite(rig: &mut GpuRig) {
    let draw = rig.draw(RenderTarget::Left, PLAIN, &[point(0.0, 0.0, RED)]);
    draw.program = Program::Sprite;
    draw.geometry.indices = None;
    draw.uniforms.end += 1;
    rig.frame.uniforms.push([0.0; 4]);
}

fn square_after_a_sprite(between: &[FrameStep]) -> GpuRig {
    let mut rig = GpuRig::with_square();
    sprite(&mut rig);
    rig.frame.steps.extend_from_slice(between);
    rig.square(RenderTarget::Left, PLAIN);
    rig
}

fn cause(mut rig: GpuRig) -> Option<DrawFault> {
    rig.validate().err().map(|fault| match fault {
        GpuFault::Draw { cause, .. } => cause,
        other => panic!("{other}"),
    })
}

#[test]
fn no_draw_goes_without_a_geometry_shader_after_one_with_it_even_in_a_later_list() {
    for between in [&[][..], &[FrameStep::Split], &[FrameStep::Downscale]] {
        let refusal = cause(square_after_a_sprite(between));
        assert_eq!(refusal, Some(DrawFault::GeometryStageOff));
    }
    assert_eq!(
        cause(square_after_a_sprite(&[FrameStep::PassThrough])),
        None
    );
}

#[test]
fn the_next_frame_may_start_without_one() {
    let mut rig = square_after_a_sprite(&[FrameStep::PassThrough]);
    rig.run();
    rig.square(RenderTarget::Left, PLAIN);
    assert_eq!(cause(rig), None);
}

#[test]
fn a_program_with_other_outputs_has_no_pass_through() {
    let mut rig = square_after_a_sprite(&[FrameStep::PassThrough]);
    rig.frame.draws[2].program = Program::Solid;
    assert_eq!(cause(rig), Some(DrawFault::GeometryStageOff));
}

#[test]
fn the_command_list_ends_between_a_point_shader_and_the_pass_through() {
    let mut rig = square_after_a_sprite(&[FrameStep::PassThrough]);
    sprite(&mut rig);
    let mut seen = Vec::new();
    rig.frame.commands(|command| match command {
        Command::Program(_, stage) => seen.push(Some(stage)),
        Command::Split => seen.push(None),
        _ => {}
    });
    use GeometryStage::{Off, PassThrough, Points};
    let wanted = [
        Some(Off),
        Some(Points),
        None,
        Some(PassThrough),
        None,
        Some(Points),
    ];
    assert_eq!(seen, wanted);
}

#[test]
fn each_eye_has_a_scene_of_its_own() {
    let mut rig = GpuRig::new();
    for (eye, width, colour) in [
        (RenderTarget::Left, 4.0, RED),
        (RenderTarget::Right, 8.0, GREEN),
    ] {
        rig.frame.steps.push(FrameStep::SelectScene(eye));
        rig.draw(
            RenderTarget::Scene,
            DEPTH_TESTED,
            &rectangle(width, 4.0, 1.0, colour),
        );
    }
    for eye in [RenderTarget::Left, RenderTarget::Right] {
        (rig.frame.steps).extend([FrameStep::SelectScene(eye), FrameStep::Present(eye)]);
    }
    rig.run();
    let pixels = [RenderTarget::Left, RenderTarget::Right].map(|eye| rig.pixel(eye, 1, 1));
    assert_eq!((pixels, rig.pica.fill()), ([RED, GREEN], [16, 32, 0]));
}
