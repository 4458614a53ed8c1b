# The libFuzzer targets in tests/fuzz/. They need clang, so they are built in a folder of their own.

FUZZ_TARGETS ?= $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_CC ?= clang
FUZZ_BUILD := $(BUILD)/fuzz

.PHONY: fuzz fuzz-programs $(FUZZ_TARGETS:%=fuzz/%)
fuzz: $(FUZZ_TARGETS:%=fuzz/%)

$(FUZZ_TARGETS:%=fuzz/%): fuzz/%: fuzz-programs $(FUZZ_BUILD)/seeds/ready
	@tests/fuzz/run.sh $(FUZZ_BUILD) $* $(FUZZ_SECONDS)

$(FUZZ_BUILD)/seeds/ready: tests/fuzz/seeds.sh $(BUILD)/dtree $(wildcard examples/data/*.csv)
	$(call step,SEEDS) $< $(BUILD)/dtree $(@D) && touch $@

fuzz-programs:
	@$(MAKE) --no-print-directory BUILD=$(FUZZ_BUILD) CC=$(FUZZ_CC) KERNEL_CFLAGS= COLD_CFLAGS= \
	    CFLAGS='-O1 -gline-tables-only $(SANITIZERS) $$(FUZZ_TRACING)' \
	    $(FUZZ_TARGETS:%=$(FUZZ_BUILD)/fuzz_%)

# ---- For that inner make ----

# Tracing the checks would guide the search nowhere. Tracing comparisons helps to get through a
# parser, but only slows the engine.
ENGINE_SOURCES := $(foreach folder,binned grow select sorted split,lib/$(folder)/%.c)
FUZZ_TRACING = $(if $(filter tests/%.c,$<),,-fsanitize=fuzzer-no-link) \
    $(if $(filter $(ENGINE_SOURCES),$<),-fno-sanitize-coverage=trace-cmp)

$(BUILD)/obj/tests/fuzz/fuzz_csv.o $(BUILD)/lint/tests/fuzz/fuzz_csv.c.ok: FLAGS_tests += -Isrc
$(BUILD)/fuzz_csv: $(call objects,$(wildcard src/base/*.c src/csv/*.c))

$(FUZZ_TARGETS:%=$(BUILD)/fuzz_%): $(BUILD)/%: $(BUILD)/obj/tests/fuzz/%.o \
    $(call objects,$(filter-out tests/fuzz/fuzz_%,$(wildcard tests/fuzz/*.c))) $(BUILD)/libdtree.a
	$(call step,LINK) $(LINK) -fsanitize=fuzzer $(COMMAND_LIBS) $(LIB_LIBS) $(LDLIBS)
