# Installing, with the variables that packagers expect.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
INCLUDEDIR ?= $(PREFIX)/include
LIBDIR ?= $(PREFIX)/lib
PKGCONFIGDIR ?= $(LIBDIR)/pkgconfig
MANDIR ?= $(PREFIX)/share/man
INSTALL ?= install

.PHONY: install install-lib uninstall manual

# Folders under the prefix are written relative to it, so that pkg-config can relocate them.
from_prefix = $(patsubst $(PREFIX)/%,$${prefix}/%,$1)

install: install-lib $(BUILD)/dtree
	$(INSTALL) -d "$(DESTDIR)$(BINDIR)" "$(DESTDIR)$(MANDIR)/man1"
	$(INSTALL) -m 644 src/dtree.1 "$(DESTDIR)$(MANDIR)/man1"
	$(INSTALL) -m 755 $(BUILD)/dtree "$(DESTDIR)$(BINDIR)"

# Run after a change to the command's help. The install test fails while the page is stale.
manual: $(BUILD)/dtree
	scripts/manual.sh $< > $(BUILD)/dtree.1
	mv $(BUILD)/dtree.1 src/dtree.1

install-lib: lib
	$(INSTALL) -d "$(DESTDIR)$(INCLUDEDIR)" "$(DESTDIR)$(LIBDIR)" "$(DESTDIR)$(PKGCONFIGDIR)"
	$(INSTALL) -m 644 include/dtree.h "$(DESTDIR)$(INCLUDEDIR)"
	$(INSTALL) -m 644 $(BUILD)/libdtree.a "$(DESTDIR)$(LIBDIR)"
	$(INSTALL) -m 755 $(BUILD)/$(SHARED_FILE) "$(DESTDIR)$(LIBDIR)"
	ln -sf $(SHARED_FILE) "$(DESTDIR)$(LIBDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libdtree.so"
	sed -e 's|@PREFIX@|$(PREFIX)|' -e 's|@VERSION@|$(VERSION)|' \
	    -e 's|@SYSTEM_LIBS@|$(SYSTEM_LIBS)|' -e 's|@OPTIONAL_LIBS@|$(OPTIONAL_LIBS)|' \
	    -e 's|@INCLUDEDIR@|$(call from_prefix,$(INCLUDEDIR))|' \
	    -e 's|@LIBDIR@|$(call from_prefix,$(LIBDIR))|' \
	    pkgconfig/dtree.pc.in > "$(DESTDIR)$(PKGCONFIGDIR)/dtree.pc"
	chmod 644 "$(DESTDIR)$(PKGCONFIGDIR)/dtree.pc"

uninstall:
	rm -f "$(DESTDIR)$(BINDIR)/dtree" "$(DESTDIR)$(INCLUDEDIR)/dtree.h" \
	    "$(DESTDIR)$(PKGCONFIGDIR)/dtree.pc" "$(DESTDIR)$(MANDIR)/man1/dtree.1" \
	    $(foreach file,libdtree.a libdtree.so $(SONAME) $(SHARED_FILE),"$(DESTDIR)$(LIBDIR)/$(file)")
