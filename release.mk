# The downloads, and the steps of the workflows in .github/. docs/developing/releasing.md describes them.

version_in = $(shell sed -n 's/^version = "\(.*\)"$$/\1/p' $(1) | head -n 1)
VERSION := $(call version_in,Cargo.toml)
TAG := v$(VERSION)
DIST := dist
REPOSITORY_URL := $(if $(GITHUB_REPOSITORY),$(GITHUB_SERVER_URL)/$(GITHUB_REPOSITORY))
FILES_URL = $(or $(REPOSITORY_URL),$(error Give the repository's address, as REPOSITORY_URL=https://HOST/OWNER/NAME))/releases/download/$(TAG)

LINUX_ARCHIVE := halocline-$(VERSION)-linux-$(shell uname -m).tar.gz
WINDOWS_ARCHIVE := halocline-$(VERSION)-windows-x86_64.zip
MACOS_ARCHIVE := halocline-$(VERSION)-macos.zip
CONSOLE_ARCHIVE := halocline-$(VERSION)-3ds.zip
WEB_ARCHIVE := halocline-$(VERSION)-web.zip
QR_CODE := halocline-cia-qr.png
RELEASE_FILES := halocline.3dsx halocline.cia $(QR_CODE) \
	$(CONSOLE_ARCHIVE) $(LINUX_ARCHIVE) $(MACOS_ARCHIVE) $(WEB_ARCHIVE) $(WINDOWS_ARCHIVE)

# Cargo does not rebuild for a change of wrapper, so these builds have a folder of their own.
DIST_ENV := RUSTC_WRAPPER="$(CURDIR)/tools/remap-paths.sh" CARGO_TARGET_DIR="$(CURDIR)/target/dist"
DIST_BUILD := build --release --locked --bin halocline --config profile.release.strip=true

# Packs and checks an archive: $(call pack,SYSTEM,WHAT WAS BUILT,ARCHIVE). With `PROGRAM=PATH`, each
# target packs that and builds nothing.
define pack
@[ "$$(uname)" != Linux ] || tools/apt-install.sh unzip zip
tools/package.sh $(1) $(VERSION) "$(or $(PROGRAM),$(2))" "$(DIST)/$(3)"
tools/check-archive.sh "$(DIST)/$(3)" $(if $(PROGRAM),,--built-here)
endef

.PHONY: dist dist-windows dist-macos dist-3ds dist-web dist-qr dist-sums release-notes publish
.PHONY: test-dist check-tag check-workflows runner runner-3ds pictures

dist: $(if $(PROGRAM),,desktop-packages)
	@[ "$$(uname)" = Linux ] || { echo "make dist is for Linux. On a Mac, run make dist-macos." >&2; exit 1; }
ifndef PROGRAM
	$(DIST_ENV) cargo $(DIST_BUILD)
endif
	$(call pack,linux,target/dist/release/halocline,$(LINUX_ARCHIVE))

dist-windows:
	tools/apt-install.sh gcc-mingw-w64-x86-64
ifndef PROGRAM
	$(DIST_ENV) tools/cargo-cross.sh x86_64-pc-windows-gnu $(DIST_BUILD)
endif
	$(call pack,windows,target/dist/x86_64-pc-windows-gnu/release/halocline.exe,$(WINDOWS_ARCHIVE))

dist-macos:
ifndef PROGRAM
	@[ "$$(uname)" = Darwin ] || { echo "make dist-macos needs a Mac, for Apple's SDK." >&2; exit 1; }
	$(DIST_ENV) tools/cargo-cross.sh aarch64-apple-darwin $(DIST_BUILD)
	$(DIST_ENV) tools/cargo-cross.sh x86_64-apple-darwin $(DIST_BUILD)
	lipo -create -output target/dist/halocline-macos target/dist/*-apple-darwin/release/halocline
endif
	$(call pack,macos,target/dist/halocline-macos,$(MACOS_ARCHIVE))

dist-3ds:
ifndef PROGRAM
	$(DIST_ENV) $(MAKE) cia
endif
	$(call pack,3ds,dist,$(CONSOLE_ARCHIVE))

dist-web: $(if $(PROGRAM),,web)
	$(call pack,web,dist/web,$(WEB_ARCHIVE))

# FBI reads it with a camera of 400x240, so it has the fewest and largest squares that hold the address.
dist-qr:
	tools/apt-install.sh qrencode zbar-tools
	mkdir -p "$(DIST)"
	qrencode --level=L --size=8 --output="$(DIST)/$(QR_CODE)" "$(FILES_URL)/halocline.cia"
	[ "$$(zbarimg --quiet --raw --nodbus "$(DIST)/$(QR_CODE)")" = "$(FILES_URL)/halocline.cia" ]

# Fails if a file of the release is missing.
dist-sums:
	cd "$(DIST)" && sha256sum $(RELEASE_FILES) >SHA256SUMS || { rm -f SHA256SUMS; exit 1; }

# Without PAGE_URL, the notes leave out their link to the page.
release-notes:
	mkdir -p "$(DIST)"
	sed $(if $(PAGE_URL),-e 's|@PAGE@|$(PAGE_URL)|',-e '/@PAGE@/d') -e 's|@FILES@|$(FILES_URL)|g' \
		-e 's|@SOURCE@|$(REPOSITORY_URL)/blob/$(TAG)|g' -e 's|@VERSION@|$(VERSION)|g' \
		tools/packaging/release-notes.md >"$(DIST)/release-notes.md"

publish: check-tag release-notes
	cd "$(DIST)" && sha256sum --check SHA256SUMS && \
		gh release create "$(TAG)" --repo "$(REPOSITORY_URL)" --verify-tag --title "Halocline $(VERSION)" \
		--notes-file release-notes.md $(if $(findstring -,$(VERSION)),--prerelease) $(RELEASE_FILES) SHA256SUMS

check-tag:
	@[ "$(TAG)" = "v$(VERSION)" ] || { echo "The tag $(TAG) is not v$(VERSION), the version in Cargo.toml." >&2; exit 1; }
	@[ "$(call version_in,console/Cargo.toml)" = "$(VERSION)" ] || \
		{ echo "The version in console/Cargo.toml is not $(VERSION)." >&2; exit 1; }

check-workflows: check-scripts
	tools/actionlint.sh

# It packs the program that `make test` built. Any other cargo command would compile the library again.
test-dist: $(if $(PROGRAM),,test-packages)
ifndef PROGRAM
	cargo test --locked --no-run
endif
	tools/test-dist.sh "$(or $(PROGRAM),$${CARGO_TARGET_DIR:-target}/debug/halocline)"

runner:
	tools/set-up-runner.sh

runner-3ds:
	tools/set-up-runner.sh 3ds

# The README's moving picture and the manual's pictures of play, in docs/pictures.
pictures:
	tools/apt-install.sh gifsicle imagemagick
	rm -rf target/sheets/trailer
	cargo build --locked --no-default-features --features bench,cli --target-dir target --bin halocline --example sheets
	target/debug/examples/sheets target/sheets trailer
	tools/pictures.sh target/debug/halocline target/sheets/trailer
