# dtree. docs/building.md describes the targets and the variables.

OTHER_GOALS := $(filter-out deps,$(MAKECMDGOALS))

ifeq ($(filter deps,$(MAKECMDGOALS)),)

include mk/build.mk
include mk/test.mk
include mk/install.mk
include mk/tools.mk
include mk/firmware.mk
include mk/fuzz.mk
include mk/abi.mk
include mk/ports.mk
include mk/host.mk

else

# The other goals wait for deps, even under -j, and run in a make of their own: the rules depend on
# the compiler, which may not be installed yet.
.PHONY: deps after-deps $(OTHER_GOALS)
deps:
	@scripts/deps.sh build \
	    $(filter check-abi ports check-install coverage firmware fuzz lint bench,$(OTHER_GOALS))
after-deps: deps
	@$(MAKE) --no-print-directory $(OTHER_GOALS)
$(OTHER_GOALS): after-deps
	@:

endif
