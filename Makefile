# Short names for the usual jobs. CMake does the building.
BUILD ?= build
JOBS ?= $(shell nproc)
CTEST = ctest --output-on-failure -j $(JOBS)

# $(call make_in,FOLDER,CMAKE OPTIONS,TARGETS)
make_in = cmake -S . -B $(1) $(2) $(CMAKE_OPTIONS) --log-level=WARNING >/dev/null && \
          cmake --build $(1) -j $(JOBS) --target $(3)

.PHONY: all install demo test test-console test-package test-ports windows test-sanitizers coverage fuzz lint bench docs package clean
MAKEFLAGS += --no-print-directory

all:
	@$(call make_in,$(BUILD),,celkit)

demo:
	@scripts/install-packages build
	@$(call make_in,$(BUILD),,celkit celkit_shared demo-rom demo-disc)
	$(BUILD)/celkit extract $(BUILD)/demo/arena.cue -o $(BUILD)/demo/arena-project
	$(BUILD)/celkit extract $(BUILD)/demo/demo.nds -o $(BUILD)/demo/project
	@echo "Open this in a browser: $(abspath $(BUILD))/demo/project/index.html"

test:
	@scripts/install-packages build test
	@$(call make_in,$(BUILD),-DCELKIT_TESTS=ON,all)
	$(CTEST) --test-dir $(BUILD) -E '^(console|install)'

test-console:
	@scripts/install-packages build test console
	@$(call make_in,$(BUILD),-DCELKIT_TESTS=ON,all)
	$(CTEST) --test-dir $(BUILD) -R '^console' --no-tests=error

test-package:
	@scripts/install-packages build test deb package
	@$(call make_in,$(BUILD),-DCELKIT_TESTS=ON,celkit demo-rom)
	$(CTEST) --test-dir $(BUILD) -R '^install' --no-tests=error

test-ports:
	$(CROSS_BUILD) windows --check
	$(CROSS_BUILD) aarch64 --check

windows:
	$(CROSS_BUILD) windows
CROSS_BUILD = BUILD=$(BUILD) JOBS=$(JOBS) scripts/cross-build

test-sanitizers:
	@scripts/install-packages build test
	@$(call make_in,$(BUILD)-asan,-DCELKIT_TESTS=ON -DCELKIT_SANITIZE=$(ASAN),all)
	$(CTEST) --test-dir $(BUILD)-asan -E '^console'
	@$(call make_in,$(BUILD)-tsan,-DCELKIT_TESTS=ON -DCELKIT_SANITIZE=thread,all)
	$(CTEST) --test-dir $(BUILD)-tsan -E '^(console|fuzz)'
ASAN = address,undefined

coverage:
	@scripts/install-packages build test readers clang
	@$(call make_in,$(BUILD)-coverage,-DCELKIT_TESTS=ON -DCELKIT_COVERAGE=ON $(CLANG),all)
	JOBS=$(JOBS) scripts/coverage $(BUILD)-coverage

FUZZ_SECONDS ?= 300
fuzz:
	@scripts/install-packages build test clang
	@$(call make_in,$(BUILD)-fuzz,-DCELKIT_TESTS=ON -DCELKIT_FUZZ=ON -DCELKIT_SANITIZE=$(ASAN) $(CLANG),fuzzers)
	JOBS=$(JOBS) scripts/fuzz $(BUILD)-fuzz $(FUZZ_SECONDS) $(TARGETS)
CLANG = -DCMAKE_C_COMPILER=clang-22

lint:
	@scripts/install-packages build test lint
	@$(call make_in,$(BUILD),-DCELKIT_TESTS=ON,all)
	BUILD=$(BUILD) JOBS=$(JOBS) scripts/lint
	scripts/check-layers

bench:
	@scripts/install-packages build test
	@$(call make_in,$(BUILD),-DCELKIT_TESTS=ON,celkit demo-rom demo-disc benchmarks) >&2
	@scripts/bench $(BUILD) $(AREAS)

docs:
	@$(call make_in,$(BUILD),,describe)
	$(BUILD)/packaging/describe markdown >docs/commands.md

PREFIX ?= /usr/local
install:
	@scripts/install-packages build
	@$(call make_in,$(BUILD),,all)
	cmake --install $(BUILD) --prefix $(PREFIX)

package:
	@scripts/install-packages build deb
	@$(call make_in,$(BUILD),,all)
	cpack --config $(BUILD)/CPackConfig.cmake -B $(BUILD)/packages

clean:
	rm -rf $(BUILD) $(BUILD)-*
