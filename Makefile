# The commands of the project. Each installs what it lacks, or says how to get it.

# Matches the tests whose names start with `sweep_`.
SWEEPS := ::sweep_

include arm.mk
include web.mk
include release.mk
.DEFAULT_GOAL := run
.PHONY: run test test-sweeps check soak sheets bench-fish bench-net bench-play bench-desktop 3dsx cia send
.PHONY: desktop-packages test-packages

# What `cargo 3ds` leaves, without its extension.
BUILT := $${CARGO_TARGET_DIR:-console/target}/armv6k-nintendo-3ds/release/halocline
# The window loads these when it opens.
X11_PACKAGES := libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0

# Plays on the desktop. Pass options as `make run ARGS="--autopilot"`.
run: desktop-packages
	@if [ "$$(uname)" = Linux ] && [ -z "$$WAYLAND_DISPLAY" ]; then tools/apt-install.sh $(X11_PACKAGES); fi
	cargo run --release --locked -- $(ARGS)

test: test-packages
	cargo test --locked -- --skip $(SWEEPS)

# The long runs over many seeds, which `make test` leaves to CI.
test-sweeps: test-packages
	cargo test --locked -- $(SWEEPS)

# Clippy needs the SDK for console/, so without one that has only its formatting checked.
check: desktop-packages check-scripts check-workflows check-meter check-web
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	cargo clippy --locked --all-targets --no-default-features --features soak -- -D warnings
	cargo clippy --locked --all-targets --no-default-features --features bench -- -D warnings
	cargo clippy --locked --no-default-features -- -D warnings
	rustfmt --check --edition 2024 console/src/main.rs console/shim-3ds/src/lib.rs
	if [ -n "$$DEVKITARM" ] && command -v cargo-3ds >/dev/null; then \
		tools/cargo-3ds.sh clippy --release --locked -- -D warnings; \
	fi

# Random input for an hour of game time on each scene. `make soak ONLY="reef battle" SEED=2 MINUTES=5`
# narrows it.
soak:
	cargo run --locked --no-default-features --features soak --example soak -- \
		$(if $(SEED),--seed "$(SEED)") $(if $(MINUTES),--minutes "$(MINUTES)") $(ONLY)

# Contact sheets of every scene and screen, and of the content, in target/sheets. `ONLY="screens
# mission-7"` picks kinds of sheet or scenes, `ROOMS=galley,cabin` rooms, and `SHEETS` another folder.
sheets:
	cargo run --locked --no-default-features --features bench,cli --example sheets -- \
		"$(or $(SHEETS),target/sheets)" $(ONLY)

# How well the fish school, over many seeds.
bench-fish:
	cargo run --release --locked --no-default-features --features bench --example fish

# The network's figures. The server's part needs Linux and an idle machine, and a socket for each of
# its players. `ONLY=matches` or `ONLY=load` runs one part, and `ONLY=400` that many full rooms.
bench-net:
	@command -v perf >/dev/null || tools/apt-install.sh linux-perf || true
	ulimit -n "$$(ulimit -Hn)"; \
		cargo run --release --locked --no-default-features --features bench,cli --example net -- $(ONLY)

# How the autopilots fare over many seeds. `SCENES="mission-1 salvage-2"` picks some.
bench-play:
	cargo run --release --locked --no-default-features --features bench --example play -- $(SCENES)

# The figures of the desktop player and the page. They are times, so run it on an idle machine.
# `ONLY=frames`, `ONLY=speed` or `ONLY=page` runs one part.
bench-desktop: $(if $(filter page,$(or $(ONLY),page)),web chromium)
	cargo run --release --locked --no-default-features --features bench,cli --example desktop -- $(ONLY)

3dsx:
	@tools/check-sdk.sh
	tools/cargo-3ds.sh build --release --locked
	mkdir -p dist
	cp "$(BUILT).3dsx" dist/

cia:
	@tools/check-sdk.sh makerom bannertool
	$(MAKE) 3dsx
	tools/check-calls.sh "$(BUILT).elf" console/cia.rsf
	bannertool makebanner -i console/banner.png -a console/banner.wav -o "$(BUILT).bnr"
	makerom -f cia -target t -exefslogo -rsf console/cia.rsf -DROMFS=romfs \
		-elf "$(BUILT).elf" -icon "$(BUILT).smdh" -banner "$(BUILT).bnr" -o dist/halocline.cia

# To a console in the Homebrew Launcher, after Y. Without `make send TO=ADDRESS` it is looked for.
send:
	@tools/check-sdk.sh 3dslink
	$(MAKE) 3dsx
	3dslink $(if $(TO),--address "$(TO)") dist/halocline.3dsx

# Only Linux needs any: for sound and gamepads.
desktop-packages:
	@if [ "$$(uname)" = Linux ] && ! pkg-config --exists alsa libudev 2>/dev/null; then \
		tools/apt-install.sh pkg-config libasound2-dev libudev-dev; \
	fi

# The word filter is tested against a dictionary.
test-packages: desktop-packages
	@if [ "$$(uname)" = Linux ]; then tools/apt-install.sh wamerican; fi
