# The console's processor without a console: its tests and its figures, both under emulation.

ARM_LINUX := arm-unknown-linux-gnueabi
ARM_PACKAGES := gcc-arm-linux-gnueabi libc6-dev-armel-cross
METER_PACKAGES := libunicorn-dev pkg-config
ARM_OPTIONS := --no-default-features --target-dir target/arm
METER_OPTIONS := --release --locked --manifest-path bench/meter/Cargo.toml --target-dir target/meter
# One build for this machine serves both the tests and the GPU's figures.
HOST_OPTIONS := --locked --no-default-features --features bench,cli --target-dir target

ARM_TESTS := test --lib --release --target $(ARM_LINUX) $(ARM_OPTIONS)
ARM_BENCH := build --example arm11 --features bench --profile console --target $(ARM_LINUX) $(ARM_OPTIONS)

.PHONY: arm-packages arm-builds test-arm bench bench-gpu check-scripts check-meter

arm-packages:
	tools/apt-install.sh $(ARM_PACKAGES) $(METER_PACKAGES) qemu-user

# The slow builds of `test-arm` and `bench`, which CI starts early.
arm-builds: arm-packages
	tools/cargo-arm.sh $(ARM_BENCH)
	tools/cargo-arm.sh $(ARM_TESTS) --no-run

# The desktop program is there for tests that compare its results with their own. Building the
# example with it gives both the same features, so that `bench-gpu` need not compile the library again.
test-arm: arm-packages
	cargo build $(HOST_OPTIONS) --bin halocline --example gpu
	HALOCLINE_ON_HOST="$(CURDIR)/target/debug/halocline" \
		tools/cargo-arm.sh $(ARM_TESTS) -- --skip $(SWEEPS)
	tools/cargo-arm.sh build --lib --release --target armv6k-nintendo-3ds $(ARM_OPTIONS)

# Fails if a figure is more than 5% worse than its record. docs/developing/performance.md has ONLY, PROFILE and RECORD.
bench: arm-packages $(if $(ONLY),,bench-gpu)
	tools/cargo-arm.sh $(ARM_BENCH)
	cargo run $(METER_OPTIONS) -- $(if $(PROFILE),--profile $(PROFILE)) \
		$(if $(ONLY),--only "$(ONLY)",--merge target/gpu.txt $(if $(RECORD),--record,--check) bench/record.json) \
		target/arm/$(ARM_LINUX)/console/examples/arm11

# The GPU's model runs on this machine, since the meter is too slow for it. `STRIDE=1` counts every
# frame, and `SCENES="reef salvage-3"` plays those in place of the battles.
bench-gpu:
	cargo build $(HOST_OPTIONS) --example gpu
	target/debug/examples/gpu $(STRIDE) $(SCENES) >target/gpu.txt
	cat target/gpu.txt

check-scripts:
	tools/apt-install.sh shellcheck
	shellcheck --external-sources tools/*.sh .ci/run

# The meter is a workspace of its own, which the checks of the root one don't reach.
check-meter:
	tools/apt-install.sh $(METER_PACKAGES)
	cargo fmt --check --manifest-path bench/meter/Cargo.toml
	cargo clippy $(METER_OPTIONS) --all-targets -- -D warnings
	cargo test $(METER_OPTIONS)
