#pragma once

#include <elfutils/libdw.h>
#include <libelf.h>

namespace framelock::symbols {

// clang-format off
#define FRAMELOCK_LIBDW_FUNCTIONS(X) \
  X(elf_version) X(elf_memory) X(elf_end) X(elf_nextscn) X(elf_getdata) X(elf_strptr) \
  X(elf_getphdrnum) X(elf32_getehdr) X(elf32_getphdr) X(elf32_getshdr) X(dwarf_begin_elf) \
  X(dwarf_end) X(dwarf_get_units) X(dwarf_child) X(dwarf_siblingof) X(dwarf_tag) \
  X(dwarf_diecu) X(dwarf_attr) X(dwarf_attr_integrate) X(dwarf_formudata) \
  X(dwarf_formsdata) X(dwarf_formflag) X(dwarf_formaddr) X(dwarf_formstring) \
  X(dwarf_formref_die) X(dwarf_ranges) X(dwarf_decl_file) X(dwarf_getsrc_die) X(dwarf_lineno) \
  X(dwarf_getlocations) X(dwarf_getlocation_attr) X(dwarf_getcfi) X(dwarf_cfi_addrframe) \
  X(dwarf_frame_cfa) X(dwarf_frame_register) X(dwarf_getsrcfiles) X(dwarf_filesrc) \
  X(dwarf_getsrclines) X(dwarf_onesrcline) X(dwarf_lineaddr) X(dwarf_linesrc) \
  X(dwarf_linebeginstatement) X(dwarf_lineendsequence) X(dwarf_linecol)
// clang-format on

// libdw and libelf are not linked, so that a program that reads no ELF starts without them.
struct Libdw {
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a member's name.
#define FRAMELOCK_DECLARE(name) decltype(&::name) name;
  FRAMELOCK_LIBDW_FUNCTIONS(FRAMELOCK_DECLARE)
#undef FRAMELOCK_DECLARE
};

// Loads the libraries on first use. Throws InputError if they are not installed.
const Libdw& libdw();

}  // namespace framelock::symbols
