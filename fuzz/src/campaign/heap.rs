//! Keeps a long campaign's resident memory near what it uses.

/// glibc shrinks a heap only from its end, so one small block that outlives a large case would
/// keep all of that case's pages.
pub(super) fn release_free_pages() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code)]
    // SAFETY: it locks each heap in turn, and gives back only pages that hold nothing.
    unsafe {
        libc::malloc_trim(0);
    }
}
