//! What compiled code calls, and the state that it shares with its host.
//!
//! A trap is sticky: it takes away the fuel and turns every later helper into a no-op, so compiled
//! code needs no check after a call. It runs on harmlessly until it next looks at the fuel.

mod array;
mod data;
pub(crate) mod numbers;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub(crate) use array::{Array, Layout, MAX_RANK, Slice, indices_of};
use irsmith_ir::{Dim, Op};

use crate::Trap;
use crate::repr::Repr;

pub(crate) type Trapping<T = i64> = Result<T, Trap>;

pub(crate) type Callback = dyn Fn(&mut Runtime, &mut Words<'_>) -> Trapping + Send + Sync;

/// A function that compiled code can call, and how many words it is given.
pub(crate) struct Helper {
    /// The op that it serves.
    pub op: Op,
    pub words: usize,
    pub callback: Box<Callback>,
}

/// The arguments of a helper. An `i128` takes two words, and anything else one.
pub(crate) struct Words<'a>(&'a [i64]);

impl Words<'_> {
    pub fn word(&mut self) -> i64 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    pub fn words(&mut self, count: usize) -> Vec<i64> {
        (0..count).map(|_| self.word()).collect()
    }

    pub fn rest(&mut self) -> Vec<i64> {
        self.words(self.0.len())
    }

    pub fn bits(&mut self, repr: Repr) -> u128 {
        let low = u128::from(self.word() as u64);
        if repr.bytes() == 16 { low | (self.word() as u128) << 64 } else { low }
    }

    /// `dims` with a word in place of each dynamic entry.
    pub fn fill(&mut self, dims: &[Dim]) -> Vec<i64> {
        dims.iter().map(|dim| dim.unwrap_or_else(|| self.word())).collect()
    }
}

/// A token, value, group, future or return pointer. Tasks run eagerly, so all are available.
#[derive(Default)]
pub(crate) struct Object {
    pub payload: u128,
    pub failed: bool,
    pub members: Vec<i64>,
}

/// Compiled code reaches the leading fields by their offsets.
#[repr(C)]
pub(crate) struct Runtime {
    pub fuel: i64,
    pub stack_limit: usize,
    /// The upper half of a helper's 128-bit result.
    pub high: u64,
    /// `arrays`, as compiled code sees it.
    pub table: *const Array,
    pub table_length: usize,
    arrays: Vec<Array>,
    buffers: Vec<array::Buffer>,
    allocated: usize,
    objects: Vec<Object>,
    pub printed: String,
    pub trap: Option<(Trap, Op)>,
}

impl Runtime {
    pub fn new(fuel: u64, stack_limit: usize) -> Self {
        let mut runtime = Self {
            fuel: fuel.try_into().unwrap_or(i64::MAX),
            stack_limit,
            high: 0,
            table: std::ptr::null(),
            table_length: 0,
            arrays: Vec::new(),
            buffers: vec![array::Buffer::default()],
            allocated: 0,
            objects: vec![Object::default()],
            printed: String::new(),
            trap: None,
        };
        // Handle zero, which is what poison and unwritten memory hold, has no elements.
        runtime.publish(Array::NULL);
        runtime
    }

    pub fn create(&mut self, object: Object) -> Trapping {
        self.charge(size_of::<Object>())?;
        self.objects.push(object);
        Ok(self.objects.len() as i64 - 1)
    }

    pub fn object(&mut self, handle: i64) -> Trapping<&mut Object> {
        self.objects.get_mut(handle as usize).ok_or(Trap::BadAccess)
    }

    pub fn has_failed(&self, handle: i64) -> bool {
        let failed = |handle: &i64| self.objects.get(*handle as usize).is_some_and(|it| it.failed);
        failed(&handle)
            || self.objects.get(handle as usize).is_some_and(|it| it.members.iter().any(failed))
    }

    pub fn print(&mut self, text: &str) -> Trapping {
        self.charge(text.len())?;
        self.printed.push_str(text);
        Ok(0)
    }

    fn charge(&mut self, bytes: usize) -> Trapping<()> {
        const LIMIT: usize = 1 << 29;
        self.allocated = self.allocated.saturating_add(bytes);
        if self.allocated > LIMIT { Err(Trap::OutOfMemory) } else { Ok(()) }
    }
}

/// The one way from compiled code into Rust.
///
/// # Safety
/// `runtime` must be valid and not otherwise borrowed, and `words` must point to as many
/// initialised words as `helper` takes.
#[allow(unsafe_code)]
pub(crate) unsafe extern "C" fn dispatch(
    runtime: *mut Runtime,
    helper: &Helper,
    words: *const i64,
) -> i64 {
    // SAFETY: as the caller promises.
    let (runtime, words) =
        unsafe { (&mut *runtime, std::slice::from_raw_parts(words, helper.words)) };
    if runtime.trap.is_some() {
        return 0;
    }
    let result = catch_unwind(AssertUnwindSafe(|| (helper.callback)(runtime, &mut Words(words))));
    result.unwrap_or(Err(Trap::Internal)).unwrap_or_else(|trap| {
        (runtime.trap, runtime.fuel) = (Some((trap, helper.op)), 0);
        0
    })
}
