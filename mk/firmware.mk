# The heapless view, for a Cortex-M0. It links with libgcc alone, so a call to the C library fails.

FIRMWARE_TOOLS ?= arm-none-eabi-
FIRMWARE_SOURCES := $(wildcard lib/view/*.c) lib/tree/validate.c
FIRMWARE_LIMIT := 8000
FIRMWARE := $(BUILD)/firmware/view.elf

.PHONY: firmware
firmware: $(FIRMWARE)
	@$(FIRMWARE_TOOLS)size $< | awk 'NR == 2 { bytes = $$4 } END { \
	    printf "firmware: %d bytes; the limit is $(FIRMWARE_LIMIT)\n", bytes; \
	    exit !(bytes > 0 && bytes < $(FIRMWARE_LIMIT)) }'

$(FIRMWARE): $(FIRMWARE_SOURCES) $(call files,include lib,%.h) mk/firmware.mk
	$(call step,LINK) $(FIRMWARE_TOOLS)gcc -std=c11 -mcpu=cortex-m0 -mthumb -Os -ffreestanding \
	    -ffunction-sections $(WARNINGS) -Werror -Wstack-usage=512 -Iinclude -Ilib -nostdlib \
	    -Wl,--gc-sections,--entry=dt_view_open,--require-defined=dt_view_predict \
	    $(FIRMWARE_SOURCES) -lgcc -o $@
