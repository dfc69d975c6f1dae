//! `listen`, through the server that each test starts on a free port of 127.0.0.1.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStderr, Stdio};

use serde_json::{Value, json};

use super::{names, spec};
use crate::support::Folder;

const FROM_EXTENSION: &str =
    "Host: localhost\r\nOrigin: chrome-extension://abc\r\nContent-Type: application/json\r\n";

struct Server {
    child: Child,
    port: u16,
    _messages: BufReader<ChildStderr>,
}

impl Server {
    fn start(folder: &Folder, flags: &[&str]) -> Self {
        let mut command = folder.command(&[&["listen", "--port", "0"], flags].concat());
        let mut child = command
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut messages, mut line) =
            (BufReader::new(child.stderr.take().unwrap()), String::new());
        messages.read_line(&mut line).unwrap();
        let address = line.strip_prefix("listening on 127.0.0.1:").expect(&line);
        let port = address.split(';').next().unwrap().parse().unwrap();
        Self {
            child,
            port,
            _messages: messages,
        }
    }

    fn connect(&self) -> TcpStream {
        TcpStream::connect(("127.0.0.1", self.port)).unwrap()
    }

    /// The status of the response.
    fn send(&self, request: &str) -> u16 {
        let (mut stream, mut response) = (self.connect(), String::new());
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut response).unwrap();
        assert!(!response.to_lowercase().contains("access-control"));
        response.split(' ').nth(1).unwrap().parse().unwrap()
    }

    fn post(&self, fields: &str, body: &Value) -> u16 {
        let body = body.to_string();
        self.send(&format!(
            "POST / HTTP/1.1\r\n{fields}Content-Length: {}\r\n\r\n{body}",
            body.len()
        ))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

fn problem(letter: &str) -> Value {
    json!({
        "name": format!("{letter}. \"和\"\n"), "group": "Judge - Round 12",
        "url": format!("https://judge.example/contest/12/problem/{letter}"),
        "timeLimit": 1500, "memoryLimit": 64, "testType": "single",
        "tests": [{"input": "3\r\n10\u{a0}20 30", "output": "60\n"}],
        "input": {"type": "stdin"}, "output": {"type": "stdout"},
        "batch": {"id": "one click", "size": 2},
    })
}

#[test]
fn a_contest_becomes_problems_whose_stubs_read_the_input() {
    let folder = Folder::new();
    let mut server = Server::start(&folder, &["--once"]);
    let _idle = server.connect();
    let mut with_files = problem("B");
    with_files["input"] = json!({"type": "file", "fileName": "input.txt"});
    assert_eq!(
        [problem("A"), with_files].map(|body| server.post(FROM_EXTENSION, &body)),
        [200; 2]
    );
    assert!(server.child.wait().unwrap().success());

    let first = spec(&folder, "judge-12a");
    assert_eq!(first["title"].as_str(), Some("A. \"和\"\n"));
    assert_eq!(
        first["limits"],
        toml::toml! { time = "1500ms" memory = "64MiB" }.into()
    );
    assert_eq!(folder.read("golden/judge-12a/sample-1.in"), "3\n10 20 30\n");
    assert_eq!(
        spec(&folder, "judge-12b")["input"]["file"].as_str(),
        Some("input.txt")
    );
    assert!(
        folder
            .read("problems/judge-12a/problem.toml")
            .contains("draft = true")
    );
    folder
        .ojgen(&["gen", "judge-12a", "--stub", "--lang", "cpp"])
        .exits(0)
        .says("vector");
}

#[test]
fn a_problem_that_comes_again_is_left_as_it_is() {
    let folder = Folder::new();
    let server = Server::start(&folder, &[]);
    server.post(FROM_EXTENSION, &problem("A"));
    folder.edit("problems/judge-12a/problem.toml", "1500ms", "9s");
    let mut mirror = problem("A");
    mirror["url"] = json!("https://judge.example/problemset/problem/12/A");
    let mut rival = problem("A");
    rival["url"] = json!("https://judge.example/gym/12/problem/A");
    rival["name"] = json!("A. Another");
    assert_eq!(
        [problem("A"), mirror, rival].map(|body| server.post(FROM_EXTENSION, &body)),
        [200; 3]
    );
    assert_eq!(
        names(&folder, "problems"),
        "judge-12a-2/problem.toml judge-12a/problem.toml"
    );
    assert_eq!(
        spec(&folder, "judge-12a")["limits"]["time"].as_str(),
        Some("9s")
    );
}

#[test]
fn pages_and_bad_requests_are_refused_and_the_server_goes_on() {
    let folder = Folder::new();
    let server = Server::start(&folder, &[]);
    for (old, new, status) in [
        ("chrome-extension://abc", "https://page.example", 403),
        ("chrome-extension://abc", "null", 403),
        ("localhost", "rebound.example", 403),
        ("application/json", "text/plain", 415),
    ] {
        assert_eq!(
            server.post(&FROM_EXTENSION.replace(old, new), &problem("A")),
            status,
            "{new}"
        );
    }
    assert_eq!(
        server.send("OPTIONS / HTTP/1.1\r\nHost: localhost\r\n\r\n"),
        405
    );
    assert_eq!(
        server.send(&format!(
            "POST / HTTP/1.1\r\n{FROM_EXTENSION}Content-Length: 99999999999\r\n\r\n"
        )),
        413
    );
    assert_eq!(
        server.send(&format!(
            "POST / HTTP/1.1\r\nX: {}\r\n\r\n",
            "x".repeat(20_000)
        )),
        431
    );
    let mut climbing = problem("A");
    climbing["input"] = json!({"type": "file", "fileName": "../x"});
    assert_eq!(
        [json!([1]), climbing].map(|body| server.post(FROM_EXTENSION, &body)),
        [400; 2]
    );
    assert_eq!(names(&folder, ""), "");

    let odd = json!({"name": "../../x", "tests": []});
    assert_eq!(
        server.post("Content-Type: application/json; charset=utf-8\r\n", &odd),
        200
    );
    assert_eq!(names(&folder, ""), "problems/x/problem.toml");
}

#[test]
fn a_port_that_is_taken_is_named() {
    let folder = Folder::new();
    let server = Server::start(&folder, &[]);
    let port = server.port.to_string();
    folder
        .ojgen(&["listen", "--port", &port])
        .exits(2)
        .says(&port)
        .says("--port");
}
