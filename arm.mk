# The console's processor without a console: its tests and its figures, both under emulation.

ARM_LINUX := arm-unknown-linux-gnueabi
ARM_PACKAGES := gcc-arm-linux-gnueabi libc6-dev-armel-cross
METER_PACKAGES := libunicorn-dev pkg-config
ARM_OPTIONS := --no-default-features --target-dir target/arm
METER_OPTIONS := --release --locked --manifest-path bench/meter/Cargo.toml --target-dir target/meter

.PHONY: test-arm bench check-scripts check-meter

# The desktop program is there for tests that compare its results with their own.
test-arm:
	tools/apt-install.sh $(ARM_PACKAGES) qemu-user
	cargo build --no-default-features --features cli --target-dir target
	HALOCLINE_ON_HOST="$(CURDIR)/target/debug/halocline" \
		tools/cargo-arm.sh test --lib --release --target $(ARM_LINUX) $(ARM_OPTIONS) \
		-- --skip $(SWEEPS)
	tools/cargo-arm.sh build --lib --release --target armv6k-nintendo-3ds $(ARM_OPTIONS)

# Fails if a figure is more than 5% worse than its record. docs/developing/performance.md has ONLY, PROFILE and RECORD.
bench:
	tools/apt-install.sh $(ARM_PACKAGES) $(METER_PACKAGES)
	tools/cargo-arm.sh build --example arm11 --features bench --profile console \
		--target $(ARM_LINUX) $(ARM_OPTIONS)
	cargo run $(METER_OPTIONS) -- $(if $(PROFILE),--profile $(PROFILE)) \
		$(if $(ONLY),--only "$(ONLY)",$(if $(RECORD),--record,--check) bench/record.json) \
		target/arm/$(ARM_LINUX)/console/examples/arm11

check-scripts:
	tools/apt-install.sh shellcheck
	shellcheck --external-sources tools/*.sh .ci/run

# The meter is a workspace of its own, which the checks of the root one don't reach.
check-meter:
	tools/apt-install.sh $(METER_PACKAGES)
	cargo fmt --check --manifest-path bench/meter/Cargo.toml
	cargo clippy $(METER_OPTIONS) --all-targets -- -D warnings
	cargo test $(METER_OPTIONS)
