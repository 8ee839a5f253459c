//! A dat mapped into memory, and a clean end for the program if the file is cut short under it.

use std::{fs::File, io};

/// The bytes of an open dat.
pub(super) struct Mapping(memmap2::Mmap);

impl Mapping {
    /// Maps the file read-only. `name` is what the message calls it.
    pub(super) fn new(file: &File, name: &str) -> io::Result<Self> {
        #[allow(unsafe_code)]
        // SAFETY: we never write to a dat in place. If another program does, every read is still checked against the
        // map's fixed length. If it shortens the file, which Windows forbids, `bus_error` ends the program.
        let map = unsafe { memmap2::Mmap::map(file) }?;
        bus_error::watch(&map, name);
        Ok(Self(map))
    }
}

impl AsRef<[u8]> for Mapping {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        bus_error::forget(&self.0);
    }
}

/// Asks for a byte to be brought into the CPU's cache, without waiting for it.
#[inline(always)]
pub(super) fn prefetch(byte: &u8) {
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code)]
    // SAFETY: every x86-64 has SSE, and a prefetch neither faults nor changes anything.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(byte).cast());
    }
    // Elsewhere a load that nothing depends on does nearly as well.
    #[cfg(not(target_arch = "x86_64"))]
    std::hint::black_box(*byte);
}

/// Reading a mapped page that the file no longer has raises SIGBUS, from which there is no way to go on.
#[cfg(unix)]
#[allow(unsafe_code)]
mod bus_error {
    use std::ffi::{c_int, c_void};
    use std::ops::Range;
    use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

    /// The addresses of each open dat, with what to say if they cannot be read.
    type Watched = Vec<(Range<usize>, String)>;

    static EARLIER_HANDLER: OnceLock<libc::sigaction> = OnceLock::new();

    /// No dat is read while this is held, so a thread that faults on one can always wait for it.
    fn watched() -> MutexGuard<'static, Watched> {
        static WATCHED: Mutex<Watched> = Mutex::new(Vec::new());
        WATCHED.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn watch(bytes: &[u8], name: &str) {
        EARLIER_HANDLER.get_or_init(install);
        let name = crate::wire::printable(name);
        let message = format!("{name} was cut short, or its disk failed, while it was being read; start again\n");
        let start = bytes.as_ptr().addr();
        watched().push((start..start + bytes.len(), message));
    }

    pub(super) fn forget(bytes: &[u8]) {
        watched().retain(|(addresses, _)| addresses.start != bytes.as_ptr().addr());
    }

    fn install() -> libc::sigaction {
        // SAFETY: all zeroes is a valid `sigaction`, and `handle` has the signature that SA_SIGINFO asks for.
        unsafe {
            let mut ours: libc::sigaction = std::mem::zeroed();
            let mut earlier = ours;
            ours.sa_sigaction = handle as *const () as usize;
            ours.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
            libc::sigaction(libc::SIGBUS, &ours, &mut earlier);
            earlier
        }
    }

    extern "C" fn handle(_: c_int, info: *mut libc::siginfo_t, _: *mut c_void) {
        // SAFETY: the system passes valid details to a handler that has SA_SIGINFO.
        let address = unsafe { (*info).si_addr() }.addr();
        // The lock stays held, so that only one of several threads that fault together speaks.
        let watched = watched();
        if let Some((_, message)) = watched.iter().find(|(addresses, _)| addresses.contains(&address)) {
            // The fault came from reading a dat, so this thread is not within the allocator or the terminal's code.
            #[cfg(feature = "terminal")]
            crate::terminal::put_back_at_once();
            // SAFETY: both calls are allowed in a signal handler, and the message is valid for its length.
            unsafe {
                libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len());
                libc::_exit(1);
            }
        }
        // The fault is not in a dat. It happens again on return, and goes to whoever handled it before.
        if let Some(earlier) = EARLIER_HANDLER.get() {
            // SAFETY: this puts back what the system gave us.
            unsafe { libc::sigaction(libc::SIGBUS, earlier, std::ptr::null_mut()) };
        }
    }
}

#[cfg(not(unix))]
mod bus_error {
    pub(super) fn watch(_: &[u8], _: &str) {}

    pub(super) fn forget(_: &[u8]) {}
}
