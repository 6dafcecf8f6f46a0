//! The morse school, from the command line.

use super::*;

fn school(folder: &Path, options: &str) -> Value {
    let words = format!("run --scene morse-school --set fish=0 {options}");
    serde_json::from_str(&printed(folder, &words)).unwrap()
}

#[test]
fn the_autopilot_passes_every_lesson_and_takes_up_where_it_left_off() {
    let folder = scratch("graduate");
    let evening = school(&folder, "--autopilot --data . --ticks 9600");
    assert_eq!(
        [&evening["outcome"], &evening["screen"]],
        ["playing", "lesson"]
    );
    assert!(evening["lesson"]["passed"].as_u64() >= Some(2));
    let morning = school(&folder, "--data . --ticks 1");
    for key in ["number", "skill", "passed"] {
        assert_eq!(morning["lesson"][key], evening["lesson"][key]);
    }
    let end = school(&folder, "--autopilot --data .");
    assert_eq!([&end["outcome"], &end["screen"]], ["won", "grade"]);
    assert_eq!(end["lesson"]["passed"], 24);
    assert!(end["chat"].as_array().unwrap().contains(&"ATK H8".into()));
}

#[test]
fn taps_on_y_pass_the_first_lesson() {
    let folder = scratch("first-lesson");
    let mut script = String::new();
    let mut tick = 60;
    for sign in "./-/.../---/... --- ...".chars() {
        let (down, up) = match sign {
            '.' => (9, 11),
            '-' => (30, 11),
            ' ' => (0, 50),
            _ => (0, 150),
        };
        if down > 0 {
            script += &format!("{tick} +Y\n{} -Y\n", tick + down);
        }
        tick += down + up;
    }
    fs::write(folder.join("taps.txt"), script).unwrap();
    let report = school(&folder, "--input taps.txt --ticks 1800");
    assert_eq!(
        report["chat"],
        serde_json::json!(["E", "T", "S", "O", "SOS"])
    );
    assert_eq!(report["screen"], "grade");
    assert_eq!(report["lesson"]["passed"], 1);
}

#[test]
fn a_run_with_nobody_at_the_key_needs_an_end() {
    let output = halocline(&scratch("no-pupil"), "run --scene morse-school");
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("--ticks or --autopilot"));
}
