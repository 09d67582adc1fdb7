//! From an offset in a program or library to the function that it is in.
//!
//! `llvm-symbolizer` takes longer than a whole batch, is often not installed, and has nothing to say
//! of a stripped tool. The unwind tables, which stripping leaves, still show where functions are.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use gimli::{BaseAddresses, EhFrame, EhFrameHdr, NativeEndian, UnwindSection};
use object::{Object, ObjectSection, ObjectSymbol, ReadCache, SymbolKind};

/// Where a frame is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Function {
    /// This far into a function with a symbol.
    Named { name: String, offset: u64 },
    /// This far into a function of this size.
    Unnamed { offset: u64, size: u64 },
    /// All that is known is the part of the address that is the same in every run.
    Unknown { page_offset: u64 },
}

struct Symbol {
    start: u64,
    size: u64,
    /// Where its name is in [`Module::names`].
    name: usize,
}

/// A section, and the address that it is loaded at.
struct Section {
    address: u64,
    data: Vec<u8>,
}

struct Module {
    /// In order of address.
    symbols: Vec<Symbol>,
    /// Each ends with a zero.
    names: Vec<u8>,
    /// `.eh_frame_hdr` and `.eh_frame`.
    unwind_tables: Option<[Section; 2]>,
}

/// The function at `address` of the ELF file at `path`.
pub(super) fn locate(path: &Path, address: u64, is_return_address: bool) -> Option<Function> {
    static MODULES: Mutex<BTreeMap<PathBuf, Option<Module>>> = Mutex::new(BTreeMap::new());
    let mut modules = MODULES.lock().unwrap_or_else(PoisonError::into_inner);
    let module = modules.entry(path.to_owned()).or_insert_with(|| Module::read(path)).as_ref()?;
    // A call that never returns may be the last instruction of its function.
    let inside = address.checked_sub(is_return_address.into())?;
    module.named(inside).or_else(|| module.unnamed(inside))
}

impl Module {
    fn read(path: &Path) -> Option<Self> {
        let cache = ReadCache::new(File::open(path).ok()?);
        let file = object::read::elf::ElfFile64::<object::Endianness, _>::parse(&cache).ok()?;
        let section = |name| {
            let section = file.section_by_name(name)?;
            Some(Section { address: section.address(), data: section.data().ok()?.to_vec() })
        };
        let (table, names) = match section(".strtab") {
            Some(names) => (file.symbols(), names),
            None => (
                file.dynamic_symbols(),
                section(".dynstr").unwrap_or(Section { address: 0, data: Vec::new() }),
            ),
        };
        let mut symbols: Vec<_> = table
            .filter(|symbol| symbol.kind() == SymbolKind::Text && symbol.size() > 0)
            .map(|symbol| Symbol {
                start: symbol.address(),
                size: symbol.size(),
                name: symbol.elf_symbol().st_name.get(file.endian()) as usize,
            })
            .collect();
        symbols.sort_by_key(|symbol| symbol.start);
        let unwind_tables = section(".eh_frame_hdr").zip(section(".eh_frame")).map(Into::into);
        Some(Self { symbols, names: names.data, unwind_tables })
    }

    fn named(&self, address: u64) -> Option<Function> {
        let before = &self.symbols[..self.symbols.partition_point(|it| it.start <= address)];
        let symbol = before.last().filter(|it| address - it.start < it.size)?;
        let mangled = self.names.get(symbol.name..)?.split(|&byte| byte == 0).next()?;
        let demangled = cpp_demangle::Symbol::new(mangled).ok().and_then(|it| it.demangle().ok());
        let name = demangled.unwrap_or_else(|| String::from_utf8_lossy(mangled).into_owned());
        Some(Function::Named { name, offset: address - symbol.start })
    }

    fn unnamed(&self, address: u64) -> Option<Function> {
        let [header, frames] = self.unwind_tables.as_ref()?;
        let bases =
            BaseAddresses::default().set_eh_frame_hdr(header.address).set_eh_frame(frames.address);
        let header = EhFrameHdr::new(&header.data, NativeEndian).parse(&bases, 8).ok()?;
        let frames = EhFrame::new(&frames.data, NativeEndian);
        let entry = header
            .table()?
            .fde_for_address(&frames, &bases, address, EhFrame::cie_from_offset)
            .ok()?;
        Some(Function::Unnamed { offset: address - entry.initial_address(), size: entry.len() })
    }
}
