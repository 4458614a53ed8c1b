# The test programs. tests/NAME.c builds as $(BUILD)/tests/NAME, and `make run/NAME` runs it.

DTREE_DATA ?= ../shared/data
TEST_LIBS ?= -lcmocka

test_names = $(patsubst tests/%.c,%,$(wildcard $1/test_*.c))
helpers = $(filter-out $1/test_%.c,$(wildcard $1/*.c))

LIB_TESTS := $(call test_names,tests)
COMMAND_TESTS := $(call test_names,tests/cli)
CONFORMANCE_TESTS := $(call test_names,tests/conformance)
ALL_TESTS := $(LIB_TESTS) $(COMMAND_TESTS) $(CONFORMANCE_TESTS)
TEST_FOLDERS := tests tests/support tests/cli tests/conformance
TEST_HELPERS := $(foreach folder,$(TEST_FOLDERS),$(call helpers,$(folder)))

.PHONY: test test-lib conformance $(ALL_TESTS:%=run/%)
test: test-lib $(COMMAND_TESTS:%=run/%)
test-lib: $(LIB_TESTS:%=run/%)
conformance: $(CONFORMANCE_TESTS:%=run/%)

# Each folder's helpers form an archive, so a program links only those that it uses.
helper_archives = $(1:%=$(BUILD)/obj/%/helpers.a)
$(foreach folder,$(TEST_FOLDERS),\
    $(eval $(call helper_archives,$(folder)): $(call objects,$(call helpers,$(folder)))))
$(call helper_archives,$(TEST_FOLDERS)): $(LINK_STAMP)
	$(call step,AR) $(ARCHIVE)

# $(call test_programs,NAMES,FOLDERS OF HELPERS)
define test_programs
$(1:%=$(BUILD)/tests/%): $(BUILD)/tests/%: $(BUILD)/obj/tests/%.o \
    $(call helper_archives,$2 tests/support) $(BUILD)/libdtree.a
	$$(call step,LINK) $$(LINK) $$(TEST_LIBS) $$(COMMAND_LIBS) $$(LIB_LIBS) -pthread $$(LDLIBS)
endef
$(eval $(call test_programs,$(LIB_TESTS),tests))
$(eval $(call test_programs,$(COMMAND_TESTS),tests/cli))
$(eval $(call test_programs,$(CONFORMANCE_TESTS),tests/conformance tests/cli))

# A locale with a decimal comma, which few machines have installed.
LOCALES ?= $(BUILD)/locale
$(LOCALES)/de_DE.UTF-8/LC_NUMERIC:
	$(call step,LOCALE) localedef -i de_DE -f UTF-8 $(@D)

$(COMMAND_TESTS:%=run/%) $(CONFORMANCE_TESTS:%=run/%): $(BUILD)/dtree
$(CONFORMANCE_TESTS:%=run/%): export DTREE_DATA := $(DTREE_DATA)

# The agreement harness works in a scratch folder, and runs the SQL export in real databases.
.PHONY: conformance-deps
conformance-deps:
	@scripts/deps.sh conformance
$(call objects,tests/conformance/agreement_sql.c): | conformance-deps
$(BUILD)/tests/conformance/test_agreement: TEST_LIBS += -lsqlite3 -lpq -ldl
run/conformance/test_agreement: export DTREE_DATA := $(abspath $(DTREE_DATA))
run/conformance/test_agreement: SERVICES := tests/conformance/with_postgres.sh

# Output goes through a log, so that programs running side by side do not mix their lines.
$(ALL_TESTS:%=run/%): run/%: $(BUILD)/tests/% $(LOCALES)/de_DE.UTF-8/LC_NUMERIC
	@DTREE=$(call quote,$(abspath $(BUILD)/dtree)) LOCPATH=$(call quote,$(abspath $(LOCALES))) \
	    $(SERVICES) $(TEST_RUNNER) $< > $<.log 2>&1; status=$$?; cat $<.log; exit $$status

.PHONY: sanitize check-install

# A report must not pass for the command's own exit status of 1.
SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
sanitize: export ASAN_OPTIONS := exitcode=99:allocator_may_return_null=1
sanitize: export UBSAN_OPTIONS := exitcode=99:print_stacktrace=1
sanitize: $(LOCALES)/de_DE.UTF-8/LC_NUMERIC
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/sanitize LOCALES=$(LOCALES) \
	    CFLAGS='-O1 -g1 $(SANITIZERS)' KERNEL_CFLAGS= $(or $(GOALS),test)

check-install: lib
	tests/install/symbols.sh $(BUILD)
	tests/install/links.sh
	tests/install/install.sh
