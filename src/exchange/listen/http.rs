//! Just enough HTTP to take one POST from a browser extension, within limits of size and time.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

const MAX_HEAD_BYTES: u64 = 16 << 10;
const MAX_FIELDS: usize = 100;
const MAX_BODY_BYTES: u64 = 16 << 20;
const MAX_WAIT: Duration = Duration::from_secs(30);
/// How long a refused sender may go on sending, so that it gets to read the answer.
const MAX_LINGER: Duration = Duration::from_secs(2);

const EXTENSION_SCHEMES: [&str; 3] = [
    "chrome-extension://",
    "moz-extension://",
    "safari-web-extension://",
];

pub struct HttpError {
    pub status: &'static str,
    pub reason: String,
}

/// The body of a request that is to be taken; nothing if the sender closed without asking.
pub fn receive(stream: &TcpStream) -> Result<Option<Vec<u8>>, HttpError> {
    let mut reader = BufReader::new(Timed::new(stream, MAX_WAIT));
    // Browsers open connections ahead of need.
    if reader.fill_buf().map_or(true, <[u8]>::is_empty) {
        return Ok(None);
    }
    let length = read_head(&mut reader)?;
    let mut body = Vec::new();
    let read = reader.take(length).read_to_end(&mut body);
    if read.is_err() || body.len() as u64 != length {
        return Err(refusal("400 Bad Request", "its body ends early"));
    }
    Ok(Some(body))
}

/// The sender may be gone by now, as the extension is after half a second.
pub fn respond(mut stream: &TcpStream, status: &str, text: &str) {
    let head = "Content-Type: text/plain; charset=utf-8\r\nConnection: close";
    let length = text.len() + 1;
    let response =
        format!("HTTP/1.1 {status}\r\n{head}\r\nContent-Length: {length}\r\n\r\n{text}\n");
    let _ = stream.set_write_timeout(Some(MAX_LINGER));
    let _ = stream.write_all(response.as_bytes());
    let _ = stream.shutdown(Shutdown::Write);
}

pub fn discard_rest(stream: &TcpStream) {
    let _ = io::copy(&mut Timed::new(stream, MAX_LINGER), &mut io::sink());
}

/// The length of the body, if the request is admitted.
fn read_head(reader: &mut impl BufRead) -> Result<u64, HttpError> {
    let (mut reader, mut head) = (reader.take(MAX_HEAD_BYTES), Vec::new());
    while reader
        .read_until(b'\n', &mut head)
        .is_ok_and(|count| count > 0)
    {
        let mut fields = [httparse::EMPTY_HEADER; MAX_FIELDS];
        let mut request = httparse::Request::new(&mut fields);
        match request.parse(&head) {
            Ok(httparse::Status::Complete(_)) => return admit(&request),
            Ok(httparse::Status::Partial) => {}
            Err(httparse::Error::TooManyHeaders) => break,
            Err(error) => {
                return Err(refusal(
                    "400 Bad Request",
                    &format!("it is not HTTP: {error}"),
                ));
            }
        }
    }
    Err(refusal(
        "431 Request Header Fields Too Large",
        "its head is too long, or ends early",
    ))
}

/// The length of the body, if the request can be the extension's and cannot be a page's.
///
/// A browser gives each POST of a page an `Origin`, lets none send JSON without a permission that
/// is never given here, and keeps the page's own name in `Host` if that name is rebound to us.
fn admit(request: &httparse::Request) -> Result<u64, HttpError> {
    let values = |name: &'static str| {
        let named = request
            .headers
            .iter()
            .filter(move |field| field.name.eq_ignore_ascii_case(name));
        named.map(|field| String::from_utf8_lossy(field.value).to_lowercase())
    };
    let is_extension = |origin: String| {
        EXTENSION_SCHEMES
            .iter()
            .any(|scheme| origin.starts_with(scheme))
    };
    let is_local = |host: String| matches!(host.split(':').next(), Some("localhost" | "127.0.0.1"));
    let is_json = |kind: String| kind.split(';').next().map(str::trim) == Some("application/json");
    if !values("origin").all(is_extension) || !values("host").all(is_local) {
        return Err(refusal("403 Forbidden", "it comes from a web page"));
    }
    if request.method != Some("POST") {
        return Err(refusal("405 Method Not Allowed", "it is not a POST"));
    }
    if !values("content-type").next().is_some_and(is_json) {
        return Err(refusal(
            "415 Unsupported Media Type",
            "its type is not application/json",
        ));
    }
    match values("content-length")
        .next()
        .and_then(|length| length.parse().ok())
    {
        Some(length @ ..=MAX_BODY_BYTES) => Ok(length),
        Some(_) => {
            let reason = format!("it is larger than {} MiB", MAX_BODY_BYTES >> 20);
            Err(refusal("413 Content Too Large", &reason))
        }
        None => Err(refusal("411 Length Required", "it states no length")),
    }
}

fn refusal(status: &'static str, reason: &str) -> HttpError {
    HttpError {
        status,
        reason: reason.to_owned(),
    }
}

/// A stream that fails at a deadline, however slowly it is fed.
struct Timed<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

impl<'a> Timed<'a> {
    fn new(stream: &'a TcpStream, time: Duration) -> Self {
        Self {
            stream,
            deadline: Instant::now() + time,
        }
    }
}

impl Read for Timed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A timeout of zero is an error, which is what is wanted then.
        let left = self.deadline.saturating_duration_since(Instant::now());
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}
