PREFIX ?= /usr/local
# Where `make packages` puts the pinned fonts. Programs find this place by themselves.
VIEWRASTER_DATA ?= /usr/local/share/viewraster
PORT ?= 8080
FUZZ_SECONDS ?= 600
# More flags for every Swift build, such as -Xswiftc -warnings-as-errors.
SWIFT_FLAGS ?=

BUILD_PACKAGES = g++ rapidjson-dev libcairo2-dev libpng-dev libjpeg-dev libisal-dev libdeflate-dev libwebp-dev \
  libheif-dev libgif-dev liblcms2-dev libexif-dev libharfbuzz-dev libfontconfig-dev libpangocairo-1.0-0 libmicrohttpd-dev \
  libde265-dev libdav1d-dev libseccomp-dev libicu-dev librsvg2-2 libexpat1-dev libpoppler-glib8 xz-utils fontconfig \
  libtiff-dev libzip-dev libjxl-dev libavif-dev libcurl4-openssl-dev libsqlite3-dev libhiredis-dev libcsv-dev nettle-dev fonts-inter fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji
TEST_PACKAGES = python3-venv chromium haproxy redis-server curl git dpkg-dev man-db zsh fish strace time fonts-dejavu-core fonts-quicksand fonts-liberation2 \
  libpango1.0-dev libavcodec-dev ffmpeg libjxl-tools
BENCH_PACKAGES = python3-dev cmake chromium wrk time libegl1 libgl1 ffmpeg

BIN = .build/release
VENV = .build/venv
SEAWEEDFS = .build/seaweedfs
ROOTS = .build/debian-13
FIT = Sources/Content/Typesetting/SystemFont/SystemFontFit.swift
FONT_SETS = $(shell sed '/^\#/d; s/ .*//' Support/fonts.txt)
INSTALLED_DATA = $(DESTDIR)$(PREFIX)/share/viewraster
SWIFT_FILES = --parallel --recursive Package.swift Sources Tests Benchmarks Examples Fuzzing Plugins
C_FILES = $(shell find Sources Tests -name '*.[ch]' -o -name '*.cpp')
# A static runtime starts faster and lets the programs run without Swift. lld links it without gold's note on mktemp.
LINKING = --static-swift-stdlib --disable-local-rpath -Xswiftc -use-ld=lld
# These leave fewer pages to read at every start.
LINKING += -Xswiftc -Xfrontend -Xswiftc -function-sections $(addprefix -Xlinker ,-zpack-relative-relocs --icf=all --no-export-dynamic)
RELEASE = swift build -c release $(LINKING) $(SWIFT_FLAGS) --product
export PYTHONDONTWRITEBYTECODE = 1

.PHONY: run editor build test lint format install package debian-13 serve cluster bench soak fuzz race-check packages fit-font clean

run: packages
	$(RELEASE) render
	$(BIN)/render Scenes/examples/story.json story.png --scale 3
	@echo "The example story is $(CURDIR)/story.png"

editor: packages
	$(RELEASE) render
	$(RELEASE) example-editor
	$(BIN)/example-editor Scenes/assets editor
	$(BIN)/render editor/capture/scene.json editor/capture.png
	@echo "The editor's three exports are in $(CURDIR)/editor"

build: packages
	$(RELEASE) render
	$(RELEASE) render-server

# The pixel kernels are unusably slow unless C is optimized, also in a debug build.
test: build $(VENV)/ready
	@Support/install-missing $(TEST_PACKAGES)
	@[ -x $(SEAWEEDFS)/bin/weed ] || micromamba create -qy -p $(CURDIR)/$(SEAWEEDFS) -c conda-forge seaweedfs >/dev/null || \
	  echo "SeaweedFS cannot be installed, so the tests with an S3 store are skipped."
	swift test -Xcc -O2 $(SWIFT_FLAGS)
	$(VENV)/bin/pytest --numprocesses logical --dist loadgroup

lint: $(VENV)/ready
	@Support/install-missing clang-format
	swift format lint --strict $(SWIFT_FILES)
	@clang-format --dry-run --Werror $(C_FILES)
	$(VENV)/bin/ruff check --no-cache .
	$(VENV)/bin/ruff format --no-cache --check .
	$(VENV)/bin/mypy --cache-dir .build/mypy

format: $(VENV)/ready
	@Support/install-missing clang-format
	swift format --in-place $(SWIFT_FILES)
	@clang-format -i $(C_FILES)
	$(VENV)/bin/ruff format --no-cache .

install: build
	install -Ds -t "$(DESTDIR)$(PREFIX)/bin" $(BIN)/render $(BIN)/render-server
	install -Dm644 -t "$(INSTALLED_DATA)" Deploy/haproxy.cfg Deploy/render-server@.service
	Support/install-docs $(BIN) "$(DESTDIR)$(PREFIX)/share"
	[ "$(VIEWRASTER_DATA)" -ef "$(INSTALLED_DATA)" ] || for name in $(FONT_SETS); do \
	  [ ! -d "$(VIEWRASTER_DATA)/fonts/$$name" ] || \
	    { mkdir -p "$(INSTALLED_DATA)/fonts" && cp -r "$(VIEWRASTER_DATA)/fonts/$$name" "$(INSTALLED_DATA)/fonts"; } || exit; \
	done
	[ -n "$(DESTDIR)" ] || fc-cache "$(INSTALLED_DATA)/fonts" || true

package:
	@Support/install-missing dpkg-dev
	rm -rf .build/package
	$(MAKE) install DESTDIR=.build/package PREFIX=/usr
	Support/make-deb .build/package .build

# Runs the README's commands, lintian, and Deploy's Dockerfile and CI job, in fresh roots. It needs root.
debian-13:
	@Support/install-missing debootstrap
	rm -rf $(ROOTS)
	Support/check-debian trixie $(ROOTS)

serve: build
	$(BIN)/render-server --port $(PORT)

cluster: build
	@Support/install-missing haproxy redis-server
	Deploy/cluster $(BIN)/render-server $(PORT)

# BENCH chooses parts and the seed, as in: make bench BENCH="peers --seed 2"
bench: build $(VENV)/ready
	@Support/install-missing $(BENCH_PACKAGES)
	$(VENV)/bin/pip install --quiet --disable-pip-version-check -r Benchmarks/requirements.txt
	$(RELEASE) render-bench
	$(RELEASE) views-bench
	$(VENV)/bin/python Benchmarks/bench.py $(BENCH)

# REQUESTS is 100000 unless it is given.
soak: build $(VENV)/ready
	$(VENV)/bin/python Benchmarks/soak.py $(REQUESTS)

fuzz: packages
	Fuzzing/run $(FUZZ_SECONDS) $(PARSERS)

race-check: packages
	swift test --scratch-path .build/race --sanitize thread -Xcc -O2 --filter "ConcurrencyTests|LongListTests"

packages:
	@Support/install-missing $(BUILD_PACKAGES)
	@Support/pin-fonts "$(VIEWRASTER_DATA)"

# Needs the recorded labels in ../shared, and in APPS the folders of the apps that docs/text.md names.
fit-font: packages $(VENV)/ready
	$(VENV)/bin/python Support/fit_system_font.py ../shared/uikit/text/labels.json ../shared/uikit/text/fit.json \
	  "$(VIEWRASTER_DATA)/fonts/inter" $(FIT) $(APPS)
	swift format --in-place $(FIT)

$(VENV)/ready: Support/requirements.txt
	@Support/install-missing python3-venv
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --disable-pip-version-check -r $<
	touch $@

clean:
	rm -rf .build story.png editor
