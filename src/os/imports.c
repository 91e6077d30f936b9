/* Reads the dynamic symbols of an ELF file. */
#include "os/imports.h"

#include <link.h>
#include <string.h>

typedef ElfW(Ehdr) FileHeader;
typedef ElfW(Shdr) Section;
typedef ElfW(Sym) ElfSymbol;

/* Copies an item of the array at `offset`, and returns whether the file has it. */
static bool read_item(const Text *file, uint64_t offset, uint64_t index, void *out, size_t size) {
    if (offset > file->length || index >= (file->length - offset) / size)
        return false;
    memcpy(out, file->bytes + offset + index * size, size);
    return true;
}

static bool list_undefined(const Text *file, const Section *symbols, const Section *names,
                           Text *out) {
    for (uint64_t i = 1; i < symbols->sh_size / sizeof(ElfSymbol); i++) {
        ElfSymbol symbol;
        if (!read_item(file, symbols->sh_offset, i, &symbol, sizeof symbol) ||
            names->sh_offset + symbol.st_name >= file->length)
            return false;
        if (symbol.st_shndx == SHN_UNDEF && symbol.st_name)
            text_format(out, "%s ", file->bytes + names->sh_offset + symbol.st_name);
    }
    return true;
}

void imports_list(const Text *library, Text *out) {
    FileHeader header = {0};
    Section section, names;
    bool is_listed = false;
    read_item(library, 0, 0, &header, sizeof header);
    for (size_t i = 0;
         i < header.e_shnum && read_item(library, header.e_shoff, i, &section, sizeof section);
         i++) {
        if (section.sh_flags & SHF_TLS)
            text_add(out, "_Thread_local ");
        if (section.sh_type == SHT_DYNSYM)
            is_listed = read_item(library, header.e_shoff, section.sh_link, &names, sizeof names) &&
                        list_undefined(library, &section, &names, out);
    }
    if (!is_listed)
        text_add(out, "unknown-libraries ");
}
