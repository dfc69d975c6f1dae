//! Reads a text of any size through a window, and knows the line and token that it is at.

use std::io::{self, Read};

/// How far the window reaches on each side. Longer tokens are equal only if their bytes are.
pub const REACH: usize = 16 << 10;
const FIRST_BUFFER_BYTES: usize = 2 << 10;
const BUFFER_BYTES: usize = 256 << 10;

/// White space as C knows it.
pub fn is_space(byte: u8) -> bool {
    (byte == b' ') | (byte.wrapping_sub(b'\t') < 5)
}

pub struct Stream<'a> {
    source: &'a mut dyn Read,
    buffer: Vec<u8>,
    at: usize,
    filled: usize,
    is_exhausted: bool,
    /// Where the buffer begins.
    start: Position,
}

#[derive(Clone, Copy, Debug)]
struct Position {
    line: u64,
    /// Tokens begun on this line.
    tokens: u64,
    is_in_token: bool,
}

/// The text around a place.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub line: u64,
    /// Which token of the line it is in or before, from 1.
    pub token: u64,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
}

impl Position {
    fn after(mut self, mut bytes: &[u8]) -> Self {
        if let Some(last_break) = memchr::memrchr(b'\n', bytes) {
            self.line += memchr::memchr_iter(b'\n', bytes).count() as u64;
            (self.tokens, self.is_in_token) = (0, false);
            bytes = &bytes[last_break + 1..];
        }
        if let (Some(&first), Some(&last)) = (bytes.first(), bytes.last()) {
            let begins = |(&previous, &byte)| u32::from(is_space(previous) & !is_space(byte));
            let inner = bytes
                .iter()
                .zip(&bytes[1..])
                .map(begins)
                .fold(0, u32::wrapping_add);
            self.tokens += u64::from(inner) + u64::from(!self.is_in_token && !is_space(first));
            self.is_in_token = !is_space(last);
        }
        self
    }
}

impl<'a> Stream<'a> {
    pub fn new(source: &'a mut dyn Read) -> Self {
        Self {
            source,
            buffer: vec![0; FIRST_BUFFER_BYTES],
            at: 0,
            filled: 0,
            is_exhausted: false,
            start: Position {
                line: 1,
                tokens: 0,
                is_in_token: false,
            },
        }
    }

    /// What comes next: more than [`REACH`] bytes, unless the text ends sooner.
    pub fn ahead(&mut self) -> io::Result<&[u8]> {
        while self.filled - self.at <= REACH && !self.is_exhausted {
            self.read_more()?;
        }
        Ok(&self.buffer[self.at..self.filled])
    }

    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.ahead()?.first().copied())
    }

    pub fn previous(&self) -> Option<u8> {
        self.buffer[..self.at].last().copied()
    }

    pub fn advance(&mut self, count: usize) {
        self.at += count;
    }

    pub fn eat(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.ahead()?.starts_with(bytes) {
            self.advance(bytes.len());
        }
        Ok(())
    }

    /// Skips these bytes, and gives the first other one.
    pub fn skip(&mut self, is_skipped: impl Fn(u8) -> bool) -> io::Result<Option<u8>> {
        loop {
            let ahead = self.ahead()?;
            let count = ahead.iter().take_while(|&&byte| is_skipped(byte)).count();
            let (next, is_end) = (ahead.get(count).copied(), ahead.is_empty());
            self.advance(count);
            if next.is_some() || is_end {
                return Ok(next);
            }
        }
    }

    /// The whole token that touches this place and how much of it is ahead, if it is in reach.
    pub fn token(&mut self) -> io::Result<Option<(&[u8], usize)>> {
        let length = |bytes: &mut dyn Iterator<Item = &u8>| {
            bytes
                .take(REACH)
                .take_while(|&&byte| !is_space(byte))
                .count()
        };
        let ahead = length(&mut self.ahead()?.iter());
        let behind = length(&mut self.buffer[..self.at].iter().rev());
        let token = &self.buffer[self.at - behind..self.at + ahead];
        Ok((ahead.max(behind) < REACH).then_some((token, ahead)))
    }

    pub fn excerpt(&mut self) -> io::Result<Excerpt> {
        let after = self.ahead()?;
        let after = after[..after.len().min(REACH)].to_vec();
        let position = self.start.after(&self.buffer[..self.at]);
        Ok(Excerpt {
            line: position.line,
            token: position.tokens + u64::from(!position.is_in_token),
            before: self.buffer[self.at.saturating_sub(REACH)..self.at].to_vec(),
            after,
        })
    }

    fn read_more(&mut self) -> io::Result<()> {
        if self.filled == self.buffer.len() && self.filled < BUFFER_BYTES {
            self.buffer.resize((self.filled * 4).min(BUFFER_BYTES), 0);
        } else if self.filled == self.buffer.len() {
            let dropped = self.at - REACH;
            self.start = self.start.after(&self.buffer[..dropped]);
            self.buffer.copy_within(dropped.., 0);
            (self.at, self.filled) = (REACH, self.filled - dropped);
        }
        match self.source.read(&mut self.buffer[self.filled..]) {
            Ok(0) => self.is_exhausted = true,
            Ok(count) => self.filled += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

impl Excerpt {
    /// The whole text, if all of it is in reach.
    pub fn whole_text(&self) -> Option<Vec<u8>> {
        let is_whole = self.before.len().max(self.after.len()) < REACH;
        is_whole.then(|| [&self.before[..], &self.after].concat())
    }

    /// The parts of the token that touches the place: before it, and after it.
    pub fn token_parts(&self) -> (&[u8], &[u8]) {
        let behind = self.before.rsplit(|&byte| is_space(byte)).next();
        let ahead = self.after.split(|&byte| is_space(byte)).next();
        (behind.unwrap_or_default(), ahead.unwrap_or_default())
    }
}

/// Calls `visit` with each token, cut at [`REACH`] bytes, until it returns false. Gives the place
/// of that token.
pub fn find_token(
    source: &mut dyn Read,
    mut visit: impl FnMut(&[u8]) -> bool,
) -> io::Result<Option<Excerpt>> {
    let mut stream = Stream::new(source);
    while stream.skip(is_space)?.is_some() {
        let ahead = stream.ahead()?;
        let length = ahead
            .iter()
            .take(REACH)
            .take_while(|&&byte| !is_space(byte))
            .count();
        if !visit(&ahead[..length]) {
            return stream.excerpt().map(Some);
        }
        stream.skip(|byte| !is_space(byte))?;
    }
    Ok(None)
}
