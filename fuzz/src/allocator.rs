//! The command's allocator: it takes large blocks in huge pages, gives freed memory back, and does
//! not abort when there is no more.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};

/// Left alone, glibc raises its thresholds after each large block, so that every thread of a long
/// campaign comes to keep as much as its largest case needed.
pub fn give_back_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for threshold in [libc::M_MMAP_THRESHOLD, libc::M_TRIM_THRESHOLD] {
        // SAFETY: it takes any number, and only sets a parameter.
        unsafe { libc::mallopt(threshold, 1 << 20) };
    }
}

/// The system's allocator, which ends the command with a message and exit code 2 if that fails.
pub struct ExitWhenFull;

/// A block of this size holds a whole huge page wherever it starts.
#[cfg(target_os = "linux")]
const TWO_HUGE_PAGES: usize = 4 << 20;

/// Page faults are otherwise a fifth of the time that a large module takes to read and print.
#[cfg(target_os = "linux")]
#[cold]
fn ask_for_huge_pages(memory: *mut u8, size: usize) {
    // SAFETY: `sysconf` only reads a setting, and this advice to `madvise` changes no contents.
    unsafe {
        let into_page = memory.addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
        libc::madvise(memory.wrapping_sub(into_page).cast(), into_page + size, libc::MADV_HUGEPAGE);
    }
}

fn granted(memory: *mut u8, size: usize) -> *mut u8 {
    if memory.is_null() {
        irsmith::cli::exit_without_memory(size);
    }
    #[cfg(target_os = "linux")]
    if size >= TWO_HUGE_PAGES {
        ask_for_huge_pages(memory, size);
    }
    memory
}

// SAFETY: each method hands its arguments to `System` and returns what that does, or not at all.
unsafe impl GlobalAlloc for ExitWhenFull {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, old: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { System.realloc(old, layout, size) }, size)
    }

    unsafe fn dealloc(&self, old: *mut u8, layout: Layout) {
        unsafe { System.dealloc(old, layout) }
    }
}
