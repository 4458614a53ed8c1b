# The library and the command. Sources are found by wildcard, so a new file needs no edit here.

BUILD ?= build
JSON ?= 1
THREADS ?= 1
CFLAGS ?= -O2 -g
KERNEL_CFLAGS ?= -O2 -ftree-vectorize
COLD_CFLAGS ?= -Os
JSON_LIBS ?= -lcjson
COMMAND_LIBS ?= -lcsv -lutf8proc $(ICONV_LIBS)

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SUFFIXES:
.PHONY: all lib demo clean FORCE

# $(call files,FOLDERS,PATTERN): the matching files at any depth.
files = $(sort $(foreach entry,$(wildcard $(addsuffix /*,$1)),\
    $(filter $2,$(entry)) $(call files,$(entry),$2)))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$1)
quote = '$(subst ','\'',$1)'

# Opens a recipe: makes the target's folder, and prints one short line or, with V=1, the command.
step = @mkdir -p $(@D)$(newline)$(if $(filter 1,$V),,@printf '  %-6s %s\n' $1 $@;)
define newline


endef

version_part = $(shell sed -n 's/^.define DT_VERSION_$1 //p' include/dtree.h)
VERSION := $(call version_part,MAJOR).$(call version_part,MINOR).$(call version_part,PATCH)
ABI := 1

# ---- Flags ----

# The compiler's own macros name the target, whether it comes from CC or from a flag such as -m32.
TARGET_MACROS := $(shell $(CC) $(CPPFLAGS) $(CFLAGS) -dM -E -x c /dev/null)
ISAS := baseline $(if $(filter __x86_64__,$(TARGET_MACROS)),avx2 avx512)
# On x86-64 the baseline kernels serve only processors from before 2013.
ISA_FLAGS_baseline := $(if $(filter avx2,$(ISAS)),$(COLD_CFLAGS))
ISA_FLAGS_avx2 := -mavx2 -mbmi -mbmi2 -mpopcnt
ISA_FLAGS_avx512 := $(ISA_FLAGS_avx2) -mavx512f -mavx512bw -mavx512dq -mavx512vl

# The shared library is SHARED_FILE. Programs load it as SONAME, and linkers find it as SHARED_LINK.
ifeq ($(filter __APPLE__,$(TARGET_MACROS)),)
SHARED_LINK := libdtree.so
SONAME := libdtree.so.$(ABI)
SHARED_FILE := libdtree.so.$(VERSION)
SHARED_FLAGS = -shared -Wl,-soname,$(SONAME) -Wl,--gc-sections -Wl,--version-script=lib/libdtree.map
PIC_FLAGS := -fPIC -fno-semantic-interposition
else
SHARED_LINK := libdtree.dylib
SONAME := libdtree.$(ABI).dylib
SHARED_FILE := libdtree.$(VERSION).dylib
SHARED_FLAGS = -dynamiclib -install_name $(call quote,$(LIBDIR)/$(SONAME)) -Wl,-dead_strip \
    -compatibility_version $(basename $(VERSION)) -current_version $(VERSION) \
    -Wl,-headerpad_max_install_names
PIC_FLAGS := -fPIC
ICONV_LIBS := -liconv
endif

LANGUAGE := -std=c11 -D_GNU_SOURCE
# Otherwise 32-bit glibc refuses a file whose size or inode number needs 64 bits.
ifeq ($(filter __LP64__,$(TARGET_MACROS)),)
LANGUAGE += -D_FILE_OFFSET_BITS=64
endif
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion

# These follow the caller's CFLAGS. A model is the same on every platform only if each operation
# rounds once, to its own type: no fused multiply-add, no reordering, and no x87 registers.
FIXED_FLAGS := -fno-fast-math -ffp-contract=off -fno-math-errno -fvisibility=hidden \
    $(if $(filter __i386__,$(TARGET_MACROS)),-msse2 -mfpmath=sse)

# A folder's include path is all that it may see: the command gets only the public header.
FLAGS_lib := -Ilib $(PIC_FLAGS) -ffunction-sections -fdata-sections
FLAGS_src := -Isrc
FLAGS_tests := -Ilib -Itests
source_flags = $(LANGUAGE) $(FEATURES) -Iinclude $(FLAGS_$(firstword $(subst /, ,$1)))

LIB_SOURCES := $(call files,lib,%.c)
COMMAND_SOURCES := $(call files,src,%.c)
FEATURES :=
SYSTEM_LIBS := -lm
OPTIONAL_LIBS :=
LIB_LIBS = $(OPTIONAL_LIBS) $(SYSTEM_LIBS)

ifeq ($(JSON),0)
FEATURES += -DDTI_NO_JSON
LIB_SOURCES := $(filter-out lib/io/json_%.c,$(LIB_SOURCES))
else
OPTIONAL_LIBS += $(JSON_LIBS)
endif

ifeq ($(THREADS),0)
FEATURES += -DDTI_NO_THREADS
else
FEATURES += -pthread
SYSTEM_LIBS += -pthread
endif

COMPILE = $(CC) $(call source_flags,$<) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $1 $(FIXED_FLAGS) \
    -MMD -MP -c $< -o $@
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o %.a,$^)
ARCHIVE = rm -f $@ && $(AR) rcs $@ $(filter %.o,$^)

# A .stamp file holds its STAMP and is rewritten only when that changes, so what depends on it is
# rebuilt after a change of flags, or after a source file is removed.
$(BUILD)/%.stamp: FORCE
	@mkdir -p $(@D)
	@text=$(call quote,$(STAMP)); [ -f $@ ] && [ "$$text" = "$$(cat $@)" ] || \
	    printf '%s\n' "$$text" > $@

COMPILE_STAMP := $(BUILD)/compile.stamp
LINK_STAMP := $(BUILD)/link.stamp
$(COMPILE_STAMP): STAMP = $(CC) $(LANGUAGE) $(FEATURES) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) \
    $(KERNEL_CFLAGS) $(COLD_CFLAGS) $(FIXED_FLAGS) $(FLAGS_lib) $(ISA_FLAGS_avx512)
$(LINK_STAMP): STAMP = $(AR) $(LDFLAGS) $(LIB_LIBS) $(COMMAND_LIBS) $(LDLIBS) \
    $(LIB_SOURCES) $(COMMAND_SOURCES) $(TEST_HELPERS)

# ---- Rules ----

# Code that runs once a call, or whose time goes into printing numbers, is made small instead.
COLD_SOURCES := lib/audit/% lib/fit/% lib/core/params% lib/core/error.c lib/data/schema.c \
    lib/prune/prune.c lib/prune/error.c lib/select/folds.c \
    lib/select/select.c lib/select/trial.c lib/select/tune.c lib/tree/accessors.c lib/tree/notes.c \
    $(filter-out lib/io/sink.c lib/io/binary%,$(wildcard lib/io/*.c))

KERNEL_SOURCES := $(filter %_kernel.c,$(LIB_SOURCES))
LIB_OBJECTS := $(foreach isa,$(ISAS),$(KERNEL_SOURCES:%.c=$(BUILD)/obj/%_$(isa).o)) \
    $(call objects,$(filter-out $(KERNEL_SOURCES),$(LIB_SOURCES)))

all: lib $(if $(COMMAND_SOURCES),$(BUILD)/dtree)
lib: $(BUILD)/libdtree.a $(BUILD)/$(SHARED_LINK)

$(BUILD)/obj/%.o: %.c $(COMPILE_STAMP)
	$(call step,CC) $(call COMPILE,$(if $(filter $(COLD_SOURCES),$<),$(COLD_CFLAGS)))

# One copy of each kernel per instruction set; lib/core/cpu.h chooses among them at run time.
define kernel_rule
$$(BUILD)/obj/%_kernel_$1.o: %_kernel.c $$(COMPILE_STAMP)
	$$(call step,CC) $$(call COMPILE,$$(KERNEL_CFLAGS) -DDTI_ISA=$1 $$(ISA_FLAGS_$1))
endef
$(foreach isa,$(ISAS),$(eval $(call kernel_rule,$(isa))))

$(BUILD)/libdtree.a: $(LIB_OBJECTS) $(LINK_STAMP)
	$(call step,AR) $(ARCHIVE)

$(BUILD)/shared.stamp: STAMP = $(SHARED_FLAGS)
$(BUILD)/$(SHARED_FILE): $(LIB_OBJECTS) lib/libdtree.map $(LINK_STAMP) $(BUILD)/shared.stamp
	$(call step,LINK) $(LINK) $(SHARED_FLAGS) $(LIB_LIBS) $(LDLIBS)

$(BUILD)/$(SONAME): $(BUILD)/$(SHARED_FILE)
	@ln -sf $(<F) $@

$(BUILD)/$(SHARED_LINK): $(BUILD)/$(SONAME)
	@ln -sf $(<F) $@

$(BUILD)/dtree: $(call objects,$(COMMAND_SOURCES)) $(BUILD)/libdtree.a
	$(call step,LINK) $(LINK) $(COMMAND_LIBS) $(LIB_LIBS) $(LDLIBS)

DEMO_MODEL := $(BUILD)/loans.json
demo: $(BUILD)/dtree
	$< train examples/data/loan12.csv --max-depth 2 -o $(DEMO_MODEL)
	@echo
	$< predict $(DEMO_MODEL) examples/data/applicants.csv --proba

clean:
	rm -rf $(BUILD)

# Stamps and objects that only a pattern rule names would otherwise be deleted after use.
.PRECIOUS: $(BUILD)/%.stamp $(BUILD)/obj/%.o

-include $(call files,$(BUILD)/obj,%.d)
