# The shared library's ABI, against the committed baseline, which is gcc's on x86-64.

ABI_BASELINE := tests/abi/libdtree.abi
ABI_BUILD := $(BUILD)/abi

.PHONY: check-abi abi-baseline
check-abi: $(ABI_BUILD)/libdtree.abi
	@tests/abi/compare.sh $(ABI_BASELINE) $<

abi-baseline: $(ABI_BUILD)/libdtree.abi
	cp $< $(ABI_BASELINE)

# Unoptimised, because functions that the optimiser merges lose their debugging information.
$(ABI_BUILD)/libdtree.abi: FORCE
	@$(MAKE) --no-print-directory BUILD=$(ABI_BUILD) CC=gcc CFLAGS=-g COLD_CFLAGS= KERNEL_CFLAGS= \
	    $(ABI_BUILD)/libdtree.so
	$(call step,ABIDW) abidw --header-file include/dtree.h --drop-private-types \
	    --exported-interfaces-only --drop-undefined-syms --no-corpus-path --no-comp-dir-path \
	    --no-show-locs --no-elf-needed --no-parameter-names --type-id-style hash \
	    --out-file $@ $(ABI_BUILD)/libdtree.so
