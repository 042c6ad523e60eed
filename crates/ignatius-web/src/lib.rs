//! What the playground's worker calls. It only converts; `web/` is the face that users see.
//!
//! A request and a reply are each one line of JSON, followed by any bytes that go with it.

mod contest;
mod examples;
mod export;
mod plan;
mod sheet;

use std::cell::RefCell;

use ignatius_maps::Options;
use ignatius_maps::internal::load_from_memory;
use serde::Deserialize;
use serde_json::{Value, json};
use sheet::Sheet;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Its JSON, and its bytes.
type Reply = (Value, Vec<u8>);

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "lowercase")]
enum Request {
    Problems,
    Example {
        name: String,
    },
    /// The files' contents follow, one after another.
    Open {
        files: Vec<(String, usize)>,
        #[serde(flatten)]
        reading: Reading,
    },
    /// The sheet's cells follow, unless they are those of the last such request.
    Ground {
        sheet: Sheet,
    },
    Plan {
        sheet: Sheet,
    },
    Export {
        sheet: Sheet,
    },
    Contest {
        problem: String,
        input: String,
        output: String,
        case: Option<usize>,
    },
}

#[derive(Default)]
struct Worker {
    message: Vec<u8>,
    session: plan::Session,
}

thread_local!(static WORKER: RefCell<Worker> = RefCell::default());

/// Makes room for a request, and returns where to write it; null if there is no room.
#[expect(unsafe_code, reason = "an export needs a fixed name")]
#[unsafe(no_mangle)]
pub extern "C" fn ignatius_request(len: usize) -> *mut u8 {
    WORKER.with_borrow_mut(|worker| match ignatius::memory::zeroed(len) {
        Ok(room) => {
            worker.message = room;
            worker.message.as_mut_ptr()
        }
        Err(_) => std::ptr::null_mut(),
    })
}

/// Answers the request. Returns where the reply is in the high half, and its length in the low.
#[expect(unsafe_code, reason = "an export needs a fixed name")]
#[unsafe(no_mangle)]
pub extern "C" fn ignatius_reply() -> u64 {
    WORKER.with_borrow_mut(|Worker { message, session }| {
        let failed =
            |error: Box<dyn std::error::Error>| (json!({ "error": error.to_string() }), Vec::new());
        let (head, bytes) = answer(message, session).unwrap_or_else(failed);
        *message = [head.to_string().as_bytes(), b"\n", &bytes].concat();
        (message.as_ptr().addr() as u64) << 32 | message.len() as u64
    })
}

fn answer(message: &[u8], session: &mut plan::Session) -> Result<Reply> {
    let mut parts = message.splitn(2, |&byte| byte == b'\n');
    let (head, mut bytes) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    match serde_json::from_slice(head)? {
        Request::Problems => Ok((contest::problems(), Vec::new())),
        Request::Example { name } => examples::open(&name),
        Request::Open { files, reading } => {
            let mut contents = Vec::new();
            for (name, len) in &files {
                contents
                    .push((name.as_str(), bytes.split_off(..*len).ok_or("a file is cut short")?));
            }
            Sheet::reply(&load_from_memory(&contents, &options(reading)?)?)
        }
        Request::Ground { sheet } => Ok((session.ground(&sheet, bytes)?, Vec::new())),
        Request::Plan { sheet } => Ok((session.plan(&sheet)?, Vec::new())),
        Request::Export { sheet } => export::export(&sheet, &sheet.grid(bytes)?),
        Request::Contest { problem, input, output, case } => {
            contest::judge(&problem, &input, &output, case)
        }
    }
}

/// How to read a file. An empty word stands for the default.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Reading {
    format: String,
    legend: String,
    case: Option<usize>,
    unknown: String,
    band: Option<usize>,
    coordinates: String,
    header: String,
}

fn options(
    Reading { format, legend, case, unknown, band, coordinates, header }: Reading,
) -> Result<Options> {
    let mut options = Options::new();
    // The legend may be pasted from a message, flags and quotes included.
    for entry in legend.split_whitespace().filter(|&word| word != "--legend") {
        let unquoted =
            ['"', '\''].into_iter().find_map(|mark| entry.strip_prefix(mark)?.strip_suffix(mark));
        options = options.legend(unquoted.unwrap_or(entry))?;
    }
    if !format.is_empty() {
        options = options.format(format.parse()?);
    }
    if !unknown.is_empty() {
        options = options.unknown(unknown.parse()?);
    }
    if !coordinates.is_empty() {
        options = options.coordinates(coordinates.parse()?);
    }
    if !header.is_empty() {
        options = options.header(header == "yes");
    }
    if let Some(band) = band {
        options = options.band(band);
    }
    Ok(match case {
        Some(case) => options.case(case),
        None => options,
    })
}
