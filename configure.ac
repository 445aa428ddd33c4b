AC_INIT([bpelnet], [0.1.0])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_SRCDIR([petri/net.c])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_COMPILE_IFELSE([AC_LANG_SOURCE([[#if __GNUC__ < 16 && __clang_major__ < 22
#error
#endif]])], [], [AC_MSG_ERROR([$CC is too old: GCC 16 or Clang 22 is required])])
AM_PROG_AR
AC_PROG_RANLIB
AC_CHECK_PROGS([BISON], [bison])
AC_CHECK_PROGS([FLEX], [flex])
AS_IF([test -z "$BISON" || test -z "$FLEX"], [AC_MSG_ERROR([flex and bison are required])])

PKG_CHECK_MODULES([DEPS], [glib-2.0 >= 2.74 libxml-2.0 jansson gmp])
PKG_CHECK_MODULES([CHECK], [check], [], [AC_MSG_WARN([Check is missing: make check needs it])])
AC_SEARCH_LIBS([floor], [m])
AC_SEARCH_LIBS([pthread_create], [pthread])
# Warnings in the libraries' headers are not ours to fix.
DEPS_CFLAGS=`echo " $DEPS_CFLAGS" | sed 's/ -I/ -isystem /g'`

WARNING_CFLAGS="-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
-Wmissing-prototypes -Wwrite-strings -Wformat=2 -Wundef -Wvla"
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])
AC_SUBST([WARNING_CFLAGS])

AC_ARG_ENABLE([sanitizers], [AS_HELP_STRING([--enable-sanitizers], [build with ASan and UBSan])])
AS_IF([test "$enable_sanitizers" = yes],
      [SANITIZER_CFLAGS="-fsanitize=address,undefined -fno-sanitize-recover=all"])
AC_ARG_ENABLE([fuzzer], [AS_HELP_STRING([--enable-fuzzer], [build for libFuzzer; needs Clang])])
# Tracing comparisons would take half of the time, and the dictionary has the words already.
AS_IF([test "$enable_fuzzer" = yes],
      [SANITIZER_CFLAGS="$SANITIZER_CFLAGS -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp"])
AM_CONDITIONAL([FUZZER], [test "$enable_fuzzer" = yes])
AC_SUBST([SANITIZER_CFLAGS])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
