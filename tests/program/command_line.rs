//! The commands, their options, their outputs and their errors.

use super::*;

#[test]
fn a_run_reports_and_writes_all_that_it_promises() {
    let folder = scratch("outputs");
    let report = run(
        &folder,
        "--ticks 90 --autopilot --set fish=500 --out new/out",
    );
    assert_eq!(
        (&report["tick"], &report["outcome"]),
        (&90.into(), &"playing".into())
    );
    for key in [
        "/frame/draws",
        "/frame/triangles",
        "/frame/fill",
        "/frame/fragments",
        "/frame/vertices",
        "/frame/vertex_instructions",
        "/frame/geometry_instructions",
        "/frame/gpu_ms/low",
        "/frame/gpu_ms/high",
        "/frame/transfer_bytes",
        "/frame/command_bytes",
        "/frame/vram_bytes",
        "/school/drawn",
        "/school/body_length",
        "/school/box/2",
    ] {
        assert!(
            report
                .pointer(key)
                .and_then(Value::as_f64)
                .is_some_and(|number| number > 0.0),
            "{key}"
        );
    }

    let out = folder.join("new/out");
    let sizes = ["left", "right", "bottom", "distance"]
        .map(|name| read_png(&out.join(format!("{name}.png"))).0);
    assert_eq!(sizes, [(400, 240), (400, 240), (320, 240), (400, 240)]);
    let distances = read_png(&out.join("distance.png")).1;
    let decimetres: Vec<u16> = distances
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(u16::from_be_bytes)
        .collect();
    assert!(
        (150..230).contains(&decimetres[200 * 400 + 200]),
        "the boat is 15 to 23 m away"
    );
    assert!(decimetres.contains(&u16::MAX));

    let fish = fs::read_to_string(out.join("fish.csv")).unwrap();
    assert_eq!(
        (fish.lines().next(), fish.lines().count()),
        (Some("x,y,z,vx,vy,vz"), 501)
    );
    let mut sound = hound::WavReader::open(out.join("audio.wav")).unwrap();
    assert_eq!(sound.duration(), sound.spec().sample_rate * 90 / 60);
    assert!(sound.samples::<i16>().any(|sample| sample.unwrap() > 1000));
}

#[test]
fn drawing_every_frame_changes_nothing() {
    let folder = scratch("draw-all");
    assert_eq!(
        run(&folder, "--ticks 20 --autopilot"),
        run(&folder, "--ticks 20 --autopilot --draw-all")
    );
}

#[test]
fn mixing_the_sound_for_out_changes_no_report() {
    let folder = scratch("muted");
    let battle = "run --scene battle-harbour --autopilot --ticks 3000 --set fish=0";
    assert_eq!(
        printed(&folder, battle),
        printed(&folder, &format!("{battle} --out heard"))
    );
}

#[test]
fn a_recording_replays_to_the_same_report() {
    let folder = scratch("record");
    fs::copy(sample("input-v1.txt"), folder.join("dive.txt")).unwrap();
    let first = run(&folder, "--ticks 500 --input dive.txt --record again.txt");
    assert_eq!(run(&folder, "--ticks 500 --input again.txt"), first);
    assert_ne!(run(&folder, "--ticks 500")["hash"], first["hash"]);
}

#[test]
fn a_script_is_laid_over_the_autopilot() {
    let folder = scratch("over");
    fs::write(folder.join("key.txt"), "10 +Y\n15 -Y\n20 +UP").unwrap();
    fs::write(folder.join("turn.txt"), "10 pad 1 0").unwrap();
    let [alone, keyed, turned] = ["", "--input key.txt", "--input turn.txt"]
        .map(|input| run(&folder, &format!("--ticks 60 --autopilot {input}")));
    assert_eq!(
        (&keyed["hash"], &keyed["chat"][0]),
        (&alone["hash"], &"E".into())
    );
    assert_ne!(turned["hash"], alone["hash"]);
}

#[test]
fn scenes_are_listed_and_morse_is_decoded_line_by_line() {
    let folder = scratch("lists");
    let scenes = printed(&folder, "scenes");
    for scene in ["title", "reef", "mission-12", "periscope-3", "battle-reef"] {
        assert!(scenes.lines().any(|line| line == scene), "{scene}");
    }
    fs::write(
        folder.join("taps"),
        "60 -60 180 -180 180 -60 60\r\n\r\n300 -100 300\r\n",
    )
    .unwrap();
    assert_eq!(printed(&folder, "morse decode taps"), "AN\n\nM\n");
}

#[test]
fn a_bad_argument_or_file_gives_one_line_that_names_it_and_status_2() {
    let folder = scratch("mistakes");
    fs::write(folder.join("bad.txt"), "0 +A\n1 \u{1b}[2Jleap").unwrap();
    fs::write(folder.join("good.txt"), "0 +A").unwrap();
    fs::write(folder.join("settings.toml"), "\nfish = \"many\"").unwrap();
    for (words, cause) in [
        ("run --scene moon --ticks 1", "there is no scene `moon`"),
        ("run --scene reef", "needs --ticks"),
        ("run", "needs --ticks"),
        ("run --ticks 1 --set button_fire=Y", "must be A, B, X"),
        ("run --ticks -1", "--ticks must be a whole number"),
        ("run --ticks", "--ticks"),
        ("run --ticks 1 --warp", "--warp"),
        ("sail", "sail"),
        ("run --ticks 1 --set fish=16385", "from 0 to 16384"),
        ("run --ticks 1 --set fish", "KEY=VALUE"),
        ("run --ticks 1 --input none.txt", "none.txt: "),
        (
            "run --ticks 1 --input bad.txt",
            "bad.txt:2: `\\u{1b}[2jleap` is not an event",
        ),
        ("run --ticks 1 --data good.txt", "needs a folder"),
        ("run --ticks 1 --out good.txt", "good.txt: "),
        ("run --ticks 1 --record none/r.txt", "none/r.txt: "),
        (
            "run --ticks 1 --input good.txt --record ./good.txt",
            "would overwrite",
        ),
        ("morse decode bad.txt", "bad.txt:1: `+A` is not a number"),
        ("check settings.toml", "settings.toml:2: "),
    ] {
        let output = halocline(&folder, words);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            (output.status.code(), message.lines().count()),
            (Some(2), 1),
            "{words}: {message}"
        );
        assert!(
            message.contains(cause) && output.stdout.is_empty(),
            "{words}: {message}"
        );
    }
    assert_eq!(fs::read_to_string(folder.join("good.txt")).unwrap(), "0 +A");
}
