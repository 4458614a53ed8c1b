# The checks that the library cannot harm its host, and the line coverage of lib/.

.PHONY: tsan coverage

# This program stands between the library and pthread_create.
$(BUILD)/tests/test_host_threads: private override TEST_LIBS += -Wl,--wrap=pthread_create

# $(call instrumented,FOLDER,FLAGS): a make that builds everything with those flags alone.
instrumented = $(MAKE) --no-print-directory BUILD=$(BUILD)/$1 LOCALES=$(LOCALES) CFLAGS='$2' \
    KERNEL_CFLAGS= COLD_CFLAGS=

tsan: export TSAN_OPTIONS := halt_on_error=1
tsan: $(LOCALES)/de_DE.UTF-8/LC_NUMERIC
	+@$(call instrumented,tsan,-O1 -g1 -fsanitize=thread) run/test_host_threads

# Atomic counters would make the tests several times slower.
coverage: $(LOCALES)/de_DE.UTF-8/LC_NUMERIC
	@rm -f $(call files,$(BUILD)/coverage,%.gcda)
	+@$(call instrumented,coverage,-Og --coverage -fprofile-update=single) test-lib
	gcovr --filter lib/ --gcov-ignore-parse-errors --fail-under-line 95 $(BUILD)/coverage/obj/lib
