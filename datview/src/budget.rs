//! Bounds the memory, stack and work of a jq expression.
//!
//! jaq has no limits, and no way to be interrupted. It allocates at nearly every step, though, so the allocator keeps
//! the count. An allocator may not unwind, so going over the budget ends the program.

use acdream_engine::dat::DataId;
use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;
use std::{cell::Cell, sync::Mutex};

const MOST_BYTES: usize = 256 << 20;
const MOST_STACK_BYTES: usize = 32 << 20;
const MOST_STEPS: usize = 10_000_000;
/// A large record is allowed more, so that any expression may visit the whole of it.
const BYTES_PER_INPUT_BYTE: usize = 64;
const STEPS_PER_INPUT_BYTE: usize = 200;

/// The stack that a thread needs for [`within`]. Dropping a value recurses without allocating, so there is room for
/// the deepest that fits in the budget. Only what is used takes memory.
pub(crate) const STACK_BYTES: usize = 512 << 20;

#[derive(Clone, Copy)]
struct Budget {
    record: DataId,
    bytes_left: usize,
    steps_left: usize,
    stack_start: usize,
}

thread_local! {
    static BUDGET: Cell<Option<Budget>> = const { Cell::new(None) };
}

/// Runs an expression on a record whose JSON has `input_bytes`.
pub(crate) fn within<T>(record: DataId, input_bytes: usize, run: impl FnOnce() -> T) -> T {
    BUDGET.set(Some(Budget {
        record,
        bytes_left: MOST_BYTES + BYTES_PER_INPUT_BYTE * input_bytes,
        steps_left: MOST_STEPS + STEPS_PER_INPUT_BYTE * input_bytes,
        stack_start: stack_position(),
    }));
    let result = run();
    BUDGET.set(None);
    result
}

fn stack_position() -> usize {
    let marker = 0_u8;
    (&raw const marker).addr()
}

#[inline]
fn account(taken: usize, returned: usize) {
    let Some(mut budget) = BUDGET.get() else { return };
    budget.bytes_left += returned;
    if taken > budget.bytes_left {
        refuse(budget.record, "takes too much memory");
    }
    if budget.steps_left == 0 {
        refuse(budget.record, "takes too many steps");
    }
    if budget.stack_start.abs_diff(stack_position()) > MOST_STACK_BYTES {
        refuse(budget.record, "recurses too deeply");
    }
    budget.bytes_left -= taken;
    budget.steps_left -= usize::from(taken > 0);
    BUDGET.set(Some(budget));
}

#[cold]
fn refuse(record: DataId, why: &str) -> ! {
    static FIRST_TO_REFUSE: Mutex<()> = Mutex::new(());
    BUDGET.set(None);
    let _held = FIRST_TO_REFUSE.lock();
    let _ = writeln!(std::io::stderr(), "datview: --where {why} on {record}, and was stopped");
    std::process::exit(1)
}

struct CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[allow(unsafe_code)]
// SAFETY: each call goes to the system's allocator unchanged, and the counting does not unwind.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        account(layout.size(), 0);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        account(layout.size(), 0);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        account(new_size, layout.size());
        // SAFETY: the caller's promises are passed on.
        unsafe { System.realloc(block, layout, new_size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        account(0, layout.size());
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(block, layout) }
    }
}
