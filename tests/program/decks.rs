//! Checking props and rooms that an author is working on.

use super::*;

#[test]
fn a_room_is_checked_with_the_props_in_the_folder_beside_it() {
    let folder = scratch("decks");
    let write = |name: &str, text: &str| {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(
            folder.join(name),
            format!("version = 1\nname = \"Mine\"\n{text}"),
        )
        .unwrap();
    };
    let colours = ["walls", "dado", "floor", "ceiling"].map(|key| format!("{key} = \"808080\"\n"));
    write(
        "rooms/mine.toml",
        &(colours.concat() + "[[object]]\nprop = \"my-plinth\"\nat = [0.5, 0, 0]"),
    );
    let complaint =
        || String::from_utf8(halocline(&folder, "check rooms/mine.toml").stderr).unwrap();
    assert_eq!(
        complaint(),
        "halocline: rooms/mine.toml:8: there is no prop `my-plinth`\n"
    );

    let part = "[[part]]\nshape.block = { from = [0, 0, 0], to = [0.3, 1, 0.3] }\ncolours = []";
    write("props/my-plinth.toml", &format!("solid = [1, 0.3]\n{part}"));
    assert_eq!(
        complaint(),
        "halocline: rooms/mine.toml:8: `my-plinth` blocks the door spot at +x\n"
    );

    write(
        "props/my-plinth.toml",
        &format!("solid = [0.3, 0.3]\n{part}"),
    );
    assert_eq!(
        printed(&folder, "check props/my-plinth.toml rooms/mine.toml"),
        "props/my-plinth.toml: a prop, ok\nrooms/mine.toml: a room, ok\n"
    );
}
