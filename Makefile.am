# One build, no recursion: each folder lists its own files in a module.am.

AM_CPPFLAGS = -I$(srcdir) -I$(builddir) -D_DEFAULT_SOURCE $(DEPS_CFLAGS)
AM_CFLAGS = -std=c23 $(WARNING_CFLAGS) $(SANITIZER_CFLAGS)
AM_LDFLAGS = -Wl,--as-needed
ARFLAGS = cr
LDADD = libbpelnet.a $(DEPS_LIBS)

bin_PROGRAMS =
noinst_LIBRARIES = libbpelnet.a
libbpelnet_a_SOURCES =
nodist_libbpelnet_a_SOURCES = $(GENERATED)

# What flex and bison write: NAME.y gives NAME.tab.c and .h, NAME.l gives NAME.lex.c and .h.
GENERATED =
CLEANFILES = $(GENERATED)
EXTRA_DIST = README.md bench docs examples scripts .ci .clang-format .clang-tidy

%.tab.c %.tab.h: %.y
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(BISON) -Wall -Werror -o $*.tab.c --defines=$*.tab.h $<
%.lex.c %.lex.h: %.l
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(FLEX) -o $*.lex.c --header-file=$*.lex.h $<

include support/module.am
include frontend/module.am
include frontend/context/module.am
include frontend/graph/module.am
include petri/module.am
include patterns/module.am
include patterns/graph/module.am
include reduce/module.am
include analyze/module.am
include analyze/search/module.am
include analyze/structure/module.am
include analyze/folding/module.am
include analyze/graph/module.am
include analyze/process/module.am
include analyze/open/module.am
include analyze/process/hazards/module.am
include analyze/process/compare/module.am
include analyze/contain/module.am
include analyze/process/messages/module.am
include report/module.am
include report/html/module.am
include cli/module.am
include tests/module.am
include install/module.am

# Unlike BUILT_SOURCES, this holds for every target.
$(libbpelnet_a_OBJECTS): | $(GENERATED)
