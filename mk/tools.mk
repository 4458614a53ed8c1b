# Lint and benchmarks, and the conda-forge environments that hold their Python tools.

.PHONY: lint bench

# The stamp is written last, so an interrupted install starts again.
$(BUILD)/env/%/ready: scripts/%-packages.txt
	@command -v micromamba > /dev/null || { echo "micromamba is needed to install $<;" \
	    "docs/building.md says how to use tools of your own instead" >&2; exit 1; }
	rm -rf $(@D)
	micromamba create -q -y -p $(abspath $(@D)) --override-channels -c conda-forge -f $<
	@touch $@

# ---- Benchmarks ----

BENCH_PYTHON ?= $(BUILD)/env/bench/bin/python

bench: $(BUILD)/libdtree.so $(BUILD)/dtree \
    $(if $(filter file,$(origin BENCH_PYTHON)),$(BUILD)/env/bench/ready)
	@$(MAKE) -s BUILD=$(BUILD)/avx2 CPPFLAGS='$(CPPFLAGS) -DDTI_WIDEST_ISA=DTI_AVX2' lib > /dev/null
	@$(BENCH_PYTHON) tests/bench/run.py --library $< --avx2-library $(BUILD)/avx2/libdtree.so \
	    --command $(BUILD)/dtree --data $(DTREE_DATA) $(BENCH_ARGS)

# ---- Lint: each file has a stamp, and is checked again only when it or its headers change ----

LINT_BIN ?= $(BUILD)/env/lint/bin
FILES ?= $(call files,include lib src tests examples scripts,%.c %.h %.cpp %.py %.sh) .ci/run
STRICT := $(WARNINGS) -Werror -Wformat-security -Wundef -Wvla -Wwrite-strings
STRICT_C := $(STRICT) -Wstrict-prototypes -Wmissing-prototypes
TIDY := clang-tidy --quiet

lint_stamps = $(patsubst %,$(BUILD)/lint/%.ok,$(filter $1,$(FILES)))
lint: $(call lint_stamps,%.c %.h %.cpp %.sh .ci/run) \
    $(if $(filter %.py,$(FILES)),$(BUILD)/lint/python.ok)

$(call lint_stamps,%.c %.h %.cpp): .clang-format .clang-tidy mk/tools.mk

# $(call lint_with,LANGUAGE FLAGS): both compilers, and a list of the headers that were read.
define lint_with
@gcc $1 -fsyntax-only -MMD -MP -MT $@ -MF $(@:.ok=.d) $<
@clang $1 -fsyntax-only $<

endef

# clang-tidy counts the warnings that it hid in system headers, so its log is shown only on failure.
tidy_with = @$(TIDY) $< -- $1 > $(@:.ok=.log) 2>&1 || { cat $(@:.ok=.log); exit 1; }
check_format = $(call step,LINT) clang-format --dry-run -Werror $<
c_flags = $(call source_flags,$<) $(STRICT_C) $(if $1,-DDTI_ISA=$1 $(ISA_FLAGS_$1))

$(BUILD)/lint/%.c.ok: %.c
	$(check_format)
	$(call lint_with,$(call c_flags))
	$(call tidy_with,$(call c_flags))
	@touch $@

$(BUILD)/lint/%_kernel.c.ok: %_kernel.c
	$(check_format)
	$(foreach isa,$(ISAS),$(call lint_with,$(call c_flags,$(isa))))
	$(foreach isa,$(ISAS),$(call tidy_with,$(call c_flags,$(isa)))$(newline))
	@touch $@

$(BUILD)/lint/%.cpp.ok: %.cpp
	$(check_format)
	$(call lint_with,-std=c++11 -Iinclude $(STRICT))
	$(call tidy_with,-std=c++11 -Iinclude)
	@touch $@

# The compilers and clang-tidy see an internal header through the files that include it.
$(BUILD)/lint/%.h.ok: %.h
	$(check_format)
	@touch $@

$(BUILD)/lint/include/dtree.h.ok: include/dtree.h
	$(check_format)
	$(call lint_with,-std=c99 $(STRICT_C) -Wno-unused-function -x c)
	$(call lint_with,-std=c++11 $(STRICT) -Wno-unused-function -Wold-style-cast -x c++)
	@touch $@

$(call lint_stamps,%.sh .ci/run): $(BUILD)/lint/%.ok: %
	$(call step,LINT) shellcheck $<
	@touch $@

PYTHON_SOURCES := $(call files,tests scripts,%.py)
$(BUILD)/lint/python.ok: $(PYTHON_SOURCES) pyproject.toml \
    $(if $(filter file,$(origin LINT_BIN)),$(BUILD)/env/lint/ready)
	$(call step,LINT) $(LINT_BIN)/ruff format --no-cache --quiet --diff $(PYTHON_SOURCES)
	@$(LINT_BIN)/ruff check --no-cache --quiet $(PYTHON_SOURCES)
	@$(LINT_BIN)/mypy --cache-dir $(BUILD)/lint/mypy $(PYTHON_SOURCES)
	@touch $@

-include $(call files,$(BUILD)/lint,%.d)
