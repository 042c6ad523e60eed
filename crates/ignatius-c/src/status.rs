//! How a call ends.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use ignatius::Error;

/// How a call ended. After any but the first, `ignatius_message` has the cause and its remedy. A later release
/// may have more.
#[repr(C)]
#[derive(Clone, Copy)]
#[expect(clippy::enum_variant_names, reason = "C has no namespaces")]
pub enum ignatius_status {
    /// It worked. That there is no route is an answer too.
    IgnatiusOk = 0,
    /// An argument is wrong, and nothing has changed.
    IgnatiusBadInput = 1,
    /// The system refused memory, or a search reached "memory_limit".
    IgnatiusOutOfMemory = 2,
    /// The query's "time_limit" has passed.
    IgnatiusTimeLimit = 3,
    /// The call's `ignatius_cancel` was given.
    IgnatiusCancelled = 4,
    /// The library has a fault. Please report it, and use that planner no more.
    IgnatiusBug = 5,
}

pub struct Failure(ignatius_status, String);

thread_local!(static MESSAGE: RefCell<CString> = RefCell::default());

/// The message of this thread's last call that failed, in UTF-8. It lasts until the next that does.
#[unsafe(no_mangle)]
pub extern "C" fn ignatius_message() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

impl Failure {
    pub fn bad_input(message: String) -> Self {
        Self(ignatius_status::IgnatiusBadInput, message)
    }

    pub fn null(name: &str) -> Self {
        Self::bad_input(format!("{name} is NULL"))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::OutOfMemory { .. } | Error::MemoryLimit { .. } => {
                ignatius_status::IgnatiusOutOfMemory
            }
            Error::TimeLimit { .. } => ignatius_status::IgnatiusTimeLimit,
            Error::Cancelled { .. } => ignatius_status::IgnatiusCancelled,
            _ => ignatius_status::IgnatiusBadInput,
        };
        Self(status, error.to_string())
    }
}

/// Runs a call, so that no panic reaches C.
pub fn guarded(call: impl FnOnce() -> Result<(), Failure>) -> ignatius_status {
    let Failure(status, message) = match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(())) => return ignatius_status::IgnatiusOk,
        Ok(Err(failure)) => failure,
        Err(_) => Failure(
            ignatius_status::IgnatiusBug,
            "the library has a fault; standard error says where".into(),
        ),
    };
    // The slot is gone only while the thread ends.
    _ = MESSAGE.try_with(|slot| slot.replace(CString::new(message).unwrap_or_default()));
    status
}
