//! Cleans test data a piece at a time, so that a large file is never held in memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::MAX_DATA_BYTES;
use super::decode::{clean_data, drop_carriage_returns, unify_line_ends};

const SCAN_BYTES: usize = 64 << 10;

/// Gives the bytes that [`clean_data`] would.
pub struct CleanReader<R> {
    source: BufReader<R>,
    /// Cleaned bytes, which come before the rest of the source.
    ready: Cursor<Vec<u8>>,
    has_seen_line_feed: bool,
}

impl CleanReader<File> {
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        Self::new(file, size)
    }
}

impl<R: Read> CleanReader<R> {
    fn new(source: R, size: u64) -> io::Result<Self> {
        let (mut source, mut whole) = (BufReader::new(source), Vec::new());
        match Encoding::for_bom(source.fill_buf()?) {
            None => {}
            Some((encoding, mark)) if encoding == UTF_8 => source.consume(mark),
            // UTF-16 is too rare to stream.
            Some(_) if size <= MAX_DATA_BYTES => drop(source.read_to_end(&mut whole)?),
            Some(_) => return Err(io::ErrorKind::FileTooLarge.into()),
        }
        Ok(Self {
            source,
            ready: Cursor::new(clean_data(whole)),
            has_seen_line_feed: false,
        })
    }

    /// What a carriage return means shows only at the next line feed, or at the end of the file.
    fn clean_to_line_end(&mut self, mut piece: Vec<u8>) -> io::Result<Vec<u8>> {
        if !self.has_seen_line_feed || piece.ends_with(b"\r") {
            self.source.read_until(b'\n', &mut piece)?;
        }
        if std::mem::replace(&mut self.has_seen_line_feed, true) {
            drop_carriage_returns(&mut piece);
        } else {
            unify_line_ends(&mut piece);
        }
        Ok(piece)
    }
}

impl<R: Read> Read for CleanReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let count @ 1.. = self.ready.read(buffer)? {
            return Ok(count);
        }
        let count = self.source.read(buffer)?;
        let piece = &buffer[..count];
        self.has_seen_line_feed = self.has_seen_line_feed || piece.contains(&b'\n');
        if memchr::memchr(b'\r', piece).is_none() {
            return Ok(count);
        }
        self.ready = Cursor::new(self.clean_to_line_end(piece.to_vec())?);
        self.ready.read(buffer)
    }
}

/// Whether a program may be given the file as it is.
pub fn is_clean(path: &Path) -> io::Result<bool> {
    let mut source = BufReader::with_capacity(SCAN_BYTES, File::open(path)?);
    if Encoding::for_bom(source.fill_buf()?).is_some() {
        return Ok(false);
    }
    loop {
        match source.fill_buf()? {
            [] => return Ok(true),
            piece if memchr::memchr(b'\r', piece).is_some() => return Ok(false),
            piece => {
                let count = piece.len();
                source.consume(count);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn streamed(bytes: &[u8], step: usize) -> Vec<u8> {
        let mut reader = CleanReader::new(bytes, bytes.len() as u64).unwrap();
        let (mut all, mut buffer) = (Vec::new(), vec![0; step]);
        while let count @ 1.. = reader.read(&mut buffer).unwrap() {
            all.extend(&buffer[..count]);
        }
        all
    }

    #[test]
    fn pieces_of_any_size_give_what_the_whole_file_does() {
        let texts = (0..=7).flat_map(|length| {
            (0..3usize.pow(length)).map(move |number| {
                let letter = |place| b"a\r\n"[number / 3usize.pow(place) % 3];
                Vec::from_iter((0..length).map(letter))
            })
        });
        for text in texts {
            let marked = [b"\xef\xbb\xbf", &text[..]].concat();
            let utf16 = [0xff, 0xfe]
                .into_iter()
                .chain(text.iter().flat_map(|&byte| [byte, 0]))
                .collect();
            for saved in [text, marked, utf16] {
                for step in 1..=4 {
                    let whole = clean_data(saved.clone());
                    assert_eq!(streamed(&saved, step), whole, "{saved:?} by {step}");
                }
            }
        }
    }
}
