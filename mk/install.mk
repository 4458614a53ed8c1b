# Installing, with the variables that packagers expect, and the source tarball.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
INCLUDEDIR ?= $(PREFIX)/include
LIBDIR ?= $(PREFIX)/lib
PKGCONFIGDIR ?= $(LIBDIR)/pkgconfig
CMAKEDIR ?= $(LIBDIR)/cmake/dtree
MANDIR ?= $(PREFIX)/share/man
INSTALL ?= install
TAR ?= tar

.PHONY: install install-lib uninstall manual dist

# Folders under the prefix are written relative to it, so that pkg-config can relocate them.
from_prefix = $(patsubst $(PREFIX)/%,$${prefix}/%,$1)
PC_INCLUDEDIR = $(call from_prefix,$(INCLUDEDIR))
PC_LIBDIR = $(call from_prefix,$(LIBDIR))
POINTER_SIZE = $(if $(filter __LP64__,$(TARGET_MACROS)),8,4)

CMAKE_FILES := dtree-config.cmake dtree-config-version.cmake
TEMPLATE_VARIABLES := PREFIX INCLUDEDIR LIBDIR CMAKEDIR PC_INCLUDEDIR PC_LIBDIR VERSION \
    SHARED_FILE SONAME SYSTEM_LIBS OPTIONAL_LIBS POINTER_SIZE

# $(call install_template,NAME,FOLDER): pkgconfig/NAME.in, with each @VARIABLE@ filled in.
sed_text = $(subst |,\|,$(subst &,\&,$1))
define install_template
@sed $(foreach name,$(TEMPLATE_VARIABLES),-e $(call quote,s|@$(name)@|$(call sed_text,$($(name)))|g)) \
    pkgconfig/$1.in > "$(DESTDIR)$2/$1"
chmod 644 "$(DESTDIR)$2/$1"

endef

install: install-lib $(BUILD)/dtree
	$(INSTALL) -d "$(DESTDIR)$(BINDIR)" "$(DESTDIR)$(MANDIR)/man1"
	$(INSTALL) -m 644 src/dtree.1 "$(DESTDIR)$(MANDIR)/man1"
	$(INSTALL) -m 755 $(BUILD)/dtree "$(DESTDIR)$(BINDIR)"

# Run after a change to the command's help. The install test fails while the page is stale.
manual: $(BUILD)/dtree
	scripts/manual.sh $< > $(BUILD)/dtree.1
	mv $(BUILD)/dtree.1 src/dtree.1

install-lib: lib
	$(INSTALL) -d $(foreach folder,INCLUDEDIR LIBDIR PKGCONFIGDIR CMAKEDIR,"$(DESTDIR)$($(folder))")
	$(INSTALL) -m 644 include/dtree.h "$(DESTDIR)$(INCLUDEDIR)"
	$(INSTALL) -m 644 $(BUILD)/libdtree.a "$(DESTDIR)$(LIBDIR)"
	$(INSTALL) -m 755 $(BUILD)/$(SHARED_FILE) "$(DESTDIR)$(LIBDIR)"
	ln -sf $(SHARED_FILE) "$(DESTDIR)$(LIBDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/$(SHARED_LINK)"
	$(call install_template,dtree.pc,$(PKGCONFIGDIR))
	$(foreach name,$(CMAKE_FILES),$(call install_template,$(name),$(CMAKEDIR)))

uninstall:
	rm -f "$(DESTDIR)$(BINDIR)/dtree" "$(DESTDIR)$(INCLUDEDIR)/dtree.h" \
	    "$(DESTDIR)$(PKGCONFIGDIR)/dtree.pc" "$(DESTDIR)$(MANDIR)/man1/dtree.1" \
	    $(foreach name,$(CMAKE_FILES),"$(DESTDIR)$(CMAKEDIR)/$(name)") \
	    $(foreach name,libdtree.a $(SHARED_LINK) $(SONAME) $(SHARED_FILE),\
	        "$(DESTDIR)$(LIBDIR)/$(name)")

# Named one by one, so that models and data left in the project's root are not shipped.
DIST_FILES := .ci .clang-format .clang-tidy .gitattributes .gitignore CHANGELOG.md LICENSE Makefile \
    README.md docs examples include lib mk pkgconfig pyproject.toml scripts src tests

dist:
	@mkdir -p $(BUILD)
	$(TAR) -czf $(BUILD)/dtree-$(VERSION).tar.gz --transform 's|^|dtree-$(VERSION)/|S' \
	    --sort=name --owner=0 --group=0 --numeric-owner --mode=u+w,go=rX --exclude=__pycache__ \
	    $(DIST_FILES)
