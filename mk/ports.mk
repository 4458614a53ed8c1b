# The library's tests on other compilers, C libraries and processors. Each port is a make of its
# own, in $(BUILD)/ports/NAME. docs/building.md says what runs where.

PORTS := clang minimal musl i686 aarch64
PORT_SEEDS ?= 0.1

# Emulation is too slow for every program, above all for the oracle's long double.
EMULATED_TESTS ?= test_abi test_stored_models test_binary test_json test_number test_predict \
    test_view test_exact test_exact_categories test_exact_regression test_cases_worked \
    test_prune
port_tests = $(if $(filter aarch64,$1),$(EMULATED_TESTS),$(LIB_TESTS))

PORT_SOURCES := $(BUILD)/ports/sources
# These targets get their own cmocka and cJSON. Linked statically, they need no system of their own.
own_libraries = CPPFLAGS='-isystem $(PORT_SOURCES) -isystem $(PORT_SOURCES)/cmocka/include' \
    LDFLAGS=-static TEST_LIBS=$(BUILD)/ports/$1/cmocka.o JSON_LIBS=$(BUILD)/ports/$1/cjson.o

PORT_CC_clang := clang
PORT_CC_minimal := gcc
PORT_CC_musl := musl-gcc
PORT_CC_i686 := i686-linux-gnu-gcc
PORT_CC_aarch64 := aarch64-linux-gnu-gcc
PORT_minimal := JSON=0 THREADS=0
PORT_DIFF_minimal := -x '*.json'
PORT_aarch64 := TEST_RUNNER=qemu-aarch64
FOREIGN_PORTS := musl i686 aarch64

.PHONY: ports $(PORTS:%=port/%)
ports: $(PORTS:%=port/%)

$(PORTS:%=port/%): port/%: $(BUILD)/models/ready $(LOCALES)/de_DE.UTF-8/LC_NUMERIC
	@DTREE_SEEDS=$(PORT_SEEDS) $(MAKE) --no-print-directory BUILD=$(BUILD)/ports/$* \
	    LOCALES=$(LOCALES) CC=$(PORT_CC_$*) CFLAGS='-O2 -Werror' COMMAND_LIBS= $(PORT_$*) \
	    $(if $(filter $*,$(FOREIGN_PORTS)),$(call own_libraries,$*)) \
	    $(addprefix run/,$(call port_tests,$*)) $(BUILD)/ports/$*/models/ready
	@diff -rq $(PORT_DIFF_$*) $(BUILD)/models $(BUILD)/ports/$*/models
	@echo "$@: the tests pass, and the models are the same as the native build's"

$(FOREIGN_PORTS:%=port/%): port/%: $(BUILD)/ports/%/cmocka.o $(BUILD)/ports/%/cjson.o

# The models that this build fits to fixed tables.
$(eval $(call test_programs,models/write_models,))
$(BUILD)/models/ready: $(BUILD)/tests/models/write_models tests/models/rows.csv
	$(call step,FIT) rm -f $(@D)/* && $(TEST_RUNNER) $< $(@D) large && touch $@

$(PORT_SOURCES)/ready: scripts/port-sources.sh
	$(call step,FETCH) rm -rf $(@D) && $< $(@D) && touch $@

CMOCKA_FEATURES := SIGNAL_H INTTYPES_H STRINGS_H STRSIGNAL SIGLONGJMP GCC_THREAD_LOCAL_STORAGE
$(BUILD)/ports/%/cmocka.o: $(PORT_SOURCES)/ready
	$(call step,CC) $(PORT_CC_$*) -w $(CMOCKA_FEATURES:%=-DHAVE_%) -I$(<D)/cmocka/include \
	    -c $(<D)/cmocka/src/cmocka.c -o $@

# ENABLE_LOCALES is the default of cJSON's own build.
$(BUILD)/ports/%/cjson.o: $(PORT_SOURCES)/ready
	$(call step,CC) $(PORT_CC_$*) -w -O1 -DENABLE_LOCALES -c $(<D)/cjson/cJSON.c -o $@
