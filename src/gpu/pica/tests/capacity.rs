//! Uploads, and the memories and queues that a frame can fill, up to their limits and past them.

use super::super::memory::{RESERVED_BYTES, SOUND_AND_SCREEN_BYTES, validate_vram};
use super::faults::fault_after;
use super::*;

fn uploading(uploads: impl IntoIterator<Item = Upload>) -> Result<(), GpuFault> {
    let mut rig = GpuRig::with_square();
    rig.frame.uploads.extend(uploads);
    rig.validate()
}

fn blank(width: usize, height: usize, bytes: usize) -> Upload {
    let small = texture(
        8,
        TextureFormat::Luminance8,
        TextureFilter::Nearest,
        Wrap::Clamp,
        |_, _| WHITE,
    );
    Upload::Texture(
        PATTERN,
        Texture {
            width,
            height,
            bytes: vec![0; bytes],
            ..small
        },
    )
}

#[test]
fn a_handle_is_created_once_and_used_only_while_it_is_live() {
    let buffer = ResourceHandle::Buffer(COUNTING);
    let texture = ResourceHandle::Texture(PATTERN);
    let create = blank(8, 8, 64);
    let retire = Upload::RetireTexture(PATTERN);
    assert_eq!(
        uploading([Upload::Buffer(COUNTING, vec![0])]),
        Err(GpuFault::CreatedTwice(buffer))
    );
    assert_eq!(
        uploading([create.clone(), create.clone()]),
        Err(GpuFault::CreatedTwice(texture))
    );
    assert_eq!(
        uploading([retire.clone()]),
        Err(GpuFault::RetiredDead(texture))
    );
    assert_eq!(
        uploading([COUNTING; 2].map(Upload::RetireBuffer)),
        Err(GpuFault::RetiredDead(buffer))
    );
    assert_eq!(uploading([create.clone(), retire, create]), Ok(()));
    let retired = fault_after(|rig| rig.frame.uploads.push(Upload::RetireBuffer(COUNTING)));
    assert_eq!(retired, Some(DrawFault::Dead(buffer)));
    let unmade =
        fault_after(|rig| rig.frame.draws[0].textures[2] = Some(Sampled::Texture(PATTERN)));
    assert_eq!(unmade, Some(DrawFault::Dead(texture)));
}

#[test]
fn a_textures_sides_are_powers_of_two_from_8_to_1024_and_its_bytes_fill_it() {
    let id = PATTERN;
    assert_eq!(uploading([blank(8, 1024, 8192)]), Ok(()));
    for (width, height) in [(4, 8), (8, 2048), (24, 8), (8, 0)] {
        let fault = GpuFault::TextureSize { id, width, height };
        assert_eq!(
            uploading([blank(width, height, width * height)]),
            Err(fault)
        );
    }
    assert_eq!(
        uploading([blank(8, 8, 63)]),
        Err(GpuFault::TextureBytes {
            id,
            supplied: 63,
            needed: 64
        })
    );
}

#[test]
fn the_command_buffer_takes_draws_until_it_is_full() {
    let mut rig = GpuRig::with_square();
    let counts = Vec::from_iter(1..2000);
    let most = counts.partition_point(|&count| {
        rig.repeat_draw(count);
        rig.frame.cost().command_bytes <= limits::COMMAND_BUFFER_BYTES
    });
    rig.repeat_draw(most);
    assert_eq!(rig.validate(), Ok(()));
    rig.repeat_draw(most + 1);
    assert!(matches!(rig.validate(), Err(GpuFault::CommandBuffer { bytes }) if bytes > 256 * 1024));
}

#[test]
fn the_queue_takes_32_entries() {
    let mut rig = GpuRig::with_square();
    // The square's list and its screen's transfer are the other two.
    rig.frame
        .steps
        .extend(vec![FrameStep::Downscale(Eye::Left); 30]);
    assert_eq!(rig.validate(), Ok(()));
    rig.frame.steps.push(FrameStep::Downscale(Eye::Left));
    assert_eq!(rig.validate(), Err(GpuFault::Queue { entries: 33 }));
}

#[test]
fn the_linear_heap_fills_and_frees_a_retired_buffer_a_frame_later() {
    let counting = (2 * usize::from(COUNTING_INDICES)).next_multiple_of(limits::ALIGNMENT_BYTES);
    let room = limits::LINEAR_HEAP_BYTES - SOUND_AND_SCREEN_BYTES - RESERVED_BYTES - counting;
    let big = BufferId(1);
    let small = Upload::Buffer(BufferId(2), vec![0]);
    let mut rig = GpuRig::with_square();
    rig.frame.uploads.push(Upload::Buffer(big, vec![0; room]));
    assert_eq!(rig.validate(), Ok(()));
    rig.frame
        .uploads
        .extend([Upload::RetireBuffer(big), small.clone()]);
    assert_eq!(
        rig.validate(),
        Err(GpuFault::LinearHeap {
            bytes: 32 * 1024 * 1024 + 0x80
        })
    );
    rig.frame.uploads.push(small);
    assert_eq!(rig.validate(), Ok(()));
}

#[test]
fn a_target_must_fit_within_one_bank_of_vram() {
    const MIB: usize = 1024 * 1024;
    assert_eq!(validate_vram(&[3 * MIB, 2 * MIB, MIB]), Ok(()));
    assert_eq!(
        validate_vram(&[3 * MIB + 1]),
        Err(GpuFault::Vram { bytes: 3 * MIB + 1 })
    );
    assert_eq!(
        validate_vram(&[2 * MIB; 3]),
        Err(GpuFault::Vram { bytes: 2 * MIB })
    );
}

#[test]
fn what_is_retired_holds_its_memory_until_the_next_frame() {
    let mut pica = Pica::new().unwrap();
    let frames = [
        vec![blank(32, 32, 1024)],
        vec![Upload::RetireTexture(PATTERN)],
        Vec::new(),
    ];
    let used = frames.map(|uploads| {
        pica.memory.upload(&uploads).unwrap();
        pica.linear_bytes() - RESERVED_BYTES
    });
    assert_eq!(used, [1024, 1024, 0]);
}
