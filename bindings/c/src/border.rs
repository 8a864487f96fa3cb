//! What every call does as it crosses the border: checks its pointers, and turns a failure into a status.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use runtime::ErrorKind;

/// How a call went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum CfStatus {
    /// It worked.
    Ok,
    /// A pointer is null, text is not UTF-8, or a number is none of those that are allowed.
    BadArgument,
    /// A handle is 0, has been freed, or is of another kind.
    BadHandle,
    /// There is more than the buffer holds.
    ShortBuffer,
    /// Nothing has this id or this name.
    NotFound,
    /// A file could not be read.
    Io,
    /// A file has a mistake, or is damaged.
    BadFile,
    /// A file was made by a later version.
    TooNew,
    /// A world was saved in another level.
    Changed,
    /// The library has a fault. The handles that the call was given can only be freed.
    Panic,
}

/// UTF-8 text that ends with a zero.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct CfText(*const c_char);

impl CfText {
    /// Reads an argument. Only C makes one of those, and the header says that it must be valid.
    pub fn read(&self, name: &str) -> Outcome<&str> {
        if self.0.is_null() {
            return Err(Failure::null(name));
        }
        // SAFETY: it is not null, so the caller has promised that it ends with a zero.
        let text = unsafe { CStr::from_ptr(self.0) }.to_str();
        text.map_err(|_| Failure::new(CfStatus::BadArgument, format!("`{name}` is not UTF-8")))
    }
}

/// The texts that have been handed out for a handle. Each stays where it is until that is freed.
#[derive(Default)]
pub struct Texts(HashMap<String, CString>);

impl Texts {
    pub fn keep(&mut self, text: &str) -> CfText {
        if !self.0.contains_key(text) {
            self.0.insert(text.to_owned(), c_string(text));
        }
        CfText(self.0[text].as_ptr())
    }

    /// Keeps a list as one text, with a line for each item.
    pub fn keep_lines(&mut self, lines: impl IntoIterator<Item = impl ToString>) -> CfText {
        let lines: Vec<String> =
            lines.into_iter().map(|line| line.to_string().replace('\n', " ")).collect();
        self.keep(&lines.join("\n"))
    }
}

fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

/// Why a call did not work.
#[derive(Debug)]
pub struct Failure {
    status: CfStatus,
    message: String,
}

pub type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    pub fn new(status: CfStatus, message: String) -> Self {
        Self { status, message }
    }

    pub fn not_found(message: String) -> Self {
        Self::new(CfStatus::NotFound, message)
    }

    fn null(name: &str) -> Self {
        Self::new(CfStatus::BadArgument, format!("`{name}` is null"))
    }
}

impl From<runtime::Error> for Failure {
    fn from(error: runtime::Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Io => CfStatus::Io,
            ErrorKind::TooNew => CfStatus::TooNew,
            ErrorKind::Changed => CfStatus::Changed,
            _ => CfStatus::BadFile,
        };
        Self::new(status, error.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Why this thread's last failed call did not work. It is never null, and lasts until the next call that fails.
#[unsafe(no_mangle)]
pub extern "C" fn cf_last_error() -> CfText {
    CfText(LAST_ERROR.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr()))
}

/// Runs the body of an exported function.
pub fn call(body: impl FnOnce() -> Outcome) -> CfStatus {
    // A panic poisons the locks that it holds, so what it leaves half changed is never seen.
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|payload| {
        let cause = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref::<&str>().copied());
        Err(Failure::new(
            CfStatus::Panic,
            format!("Curtainfire has a fault: {}", cause.unwrap_or("unknown")),
        ))
    });
    let Err(Failure { status, message }) = outcome else { return CfStatus::Ok };
    // A thread that is ending has nowhere to keep the message.
    LAST_ERROR.try_with(|last| last.replace(c_string(&message))).ok();
    status
}

/// Fails if the pointer of this name is null.
pub fn required<T>(pointer: Option<T>, name: &str) -> Outcome<T> {
    pointer.ok_or_else(|| Failure::null(name))
}

/// Turns the runtime's `false` into a failure.
pub fn found(is_found: bool, message: impl FnOnce() -> String) -> Outcome {
    if is_found { Ok(()) } else { Err(Failure::not_found(message())) }
}

/// Borrows a caller's bytes.
///
/// # Safety
/// `bytes` must be null, or point to `length` of them.
pub unsafe fn borrowed<'a>(bytes: *const u8, length: usize) -> Outcome<&'a [u8]> {
    if bytes.is_null() {
        return Err(Failure::null("bytes"));
    }
    // SAFETY: the caller's promise.
    Ok(unsafe { std::slice::from_raw_parts(bytes, length) })
}

/// A caller's array, with the place for the count of what there is.
pub struct Buffer<'a, T> {
    slots: &'a mut [MaybeUninit<T>],
    count: &'a mut MaybeUninit<usize>,
}

impl<'a, T> Buffer<'a, T> {
    /// # Safety
    /// `items` must be null, or have room for `capacity` of them.
    pub unsafe fn new(
        items: *mut T,
        capacity: usize,
        count: Option<&'a mut MaybeUninit<usize>>,
    ) -> Outcome<Self> {
        let slots = match capacity {
            0 => &mut [],
            _ if items.is_null() => return Err(Failure::null("buffer")),
            // SAFETY: the caller's promise.
            _ => unsafe { std::slice::from_raw_parts_mut(items.cast(), capacity) },
        };
        Ok(Self { slots, count: required(count, "count")? })
    }

    /// Writes `count` items, if there is room for all.
    pub fn fill(self, count: usize, items: impl IntoIterator<Item = T>) -> Outcome {
        self.count.write(count);
        let capacity = self.slots.len();
        if count > capacity {
            let message = format!("the buffer has room for {capacity}, and there are {count}");
            return Err(Failure::new(CfStatus::ShortBuffer, message));
        }
        for (slot, item) in self.slots.iter_mut().zip(items) {
            slot.write(item);
        }
        Ok(())
    }
}
