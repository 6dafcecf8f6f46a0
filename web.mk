# The game in a browser. docs/developing/web.md describes the build and the tests.

# `WASM=FILE` takes a ready-made build of the crate in web/, and `BINDGEN=PROGRAM` one of web/bindgen.
BUILT_WASM := target/wasm32-unknown-unknown/web/halocline_web.wasm
WASM ?= $(BUILT_WASM)
BINDGEN ?= cargo run --quiet --locked --package halocline-bindgen --
NPM := npm --prefix web --silent

.PHONY: web run-web test-web check-web web-builds web-packages chromium FORCE

web: web-packages web/pkg/halocline_web.js
	$(NPM) run build

# On port 8000, or `make run-web PORT=8001`.
run-web: web
	$(NPM) run serve

# `ONLY=offline` runs the tests in files of that name. They compare the page with the desktop program
# that HALOCLINE_PROGRAM names, or else with the one that `make test-arm` and `make bench` build too.
test-web: web chromium
	$(if $(HALOCLINE_PROGRAM),,cargo build $(HOST_OPTIONS) --bin halocline --example gpu)
	$(NPM) test -- $(ONLY)

# The page's types come from the crate, so this builds it.
check-web: web-packages web/pkg/halocline_web.js
	$(NPM) run check
	cargo fmt --check --package halocline-web --package halocline-bindgen
	tools/cargo-web.sh clippy --no-deps -- -D warnings
	cargo clippy --locked --package halocline-bindgen -- -D warnings

# The slow build, which CI starts early.
web-builds: $(BUILT_WASM)

# Cargo knows whether it is up to date, and leaves the file alone if so.
$(BUILT_WASM): FORCE
	tools/cargo-web.sh build

web/pkg/halocline_web.js: $(WASM) web/bindgen/src/main.rs
	$(BINDGEN) "$(WASM)" web/pkg

chromium:
	@[ -n "$$CHROMIUM" ] || command -v chromium >/dev/null || tools/apt-install.sh chromium

web-packages:
	@tools/npm-install.sh
