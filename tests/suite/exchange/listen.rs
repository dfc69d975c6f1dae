//! `listen`, through the server that each test starts on a free port of 127.0.0.1.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStderr, Stdio};

use serde_json::{Value, json};

use super::{names, spec};
use crate::support::{Folder, Ran};

pub const FROM_EXTENSION: &str =
    "Host: localhost\r\nOrigin: chrome-extension://abc\r\nContent-Type: application/json\r\n";

pub struct Server {
    child: Child,
    port: u16,
    _messages: BufReader<ChildStderr>,
}

impl Server {
    pub fn start(folder: &Folder, flags: &[&str]) -> Self {
        let mut command = folder.command(&[&["listen", "--port", "0"], flags].concat());
        let mut child = command
            .stdout(Stdio::piped())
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

    /// Waits for one that stops by itself.
    pub fn end(&mut self) -> Ran {
        Ran {
            stdout: std::io::read_to_string(self.child.stdout.take().unwrap()).unwrap(),
            stderr: String::new(),
            code: self.child.wait().unwrap().code(),
        }
    }

    pub fn post(&self, fields: &str, body: &Value) -> u16 {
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
fn each_problem_gets_a_short_folder_and_work_is_never_overwritten() {
    let folder = Folder::new();
    folder
        .write("ojgen.toml", "[listen]\nlang = 'python'")
        .write("template.cpp", "int a[1][1] = {{ 1 }};\r\n");
    let receive = |flags: &[&str], bodies: [Value; 2]| {
        let mut server = Server::start(&folder, &[&["--once"], flags].concat());
        assert_eq!(
            bodies.map(|body| server.post(FROM_EXTENSION, &body)),
            [200; 2]
        );
        assert!(server.child.wait().unwrap().success());
    };
    let mut interactive = problem("B");
    interactive["interactive"] = json!(true);
    receive(&[], [problem("A"), interactive]);
    folder.edit("12/a/main.py", "# TODO", "print(sum(a)) #");
    folder.ojgen(&["check"]).exits(0).says("waiting");

    let mut rival = problem("A");
    (rival["url"], rival["name"]) = (
        json!("https://judge.example/gym/12/problem/A"),
        json!("A. Another"),
    );
    receive(&[], [problem("A"), rival.clone()]);
    folder
        .ojgen(&["-C", "12/a", "t"])
        .exits(0)
        .says("main.py for judge-12a\n");
    rival["url"] = json!("https://judge.example/golden/../..%2f/x");
    receive(&["--lang", "cpp"], [problem("A"), rival]);
    assert_eq!(folder.read("12/a/main.cpp"), folder.read("template.cpp"));
    assert_eq!(
        folder.read("12/judge-12a-2/.ojgen-problem"),
        "judge-12a-2\n"
    );
    assert!(
        folder.path("golden-contest/a/main.cpp").exists() && folder.path("12/b/main.py").exists()
    );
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
fn problems_that_share_an_address_all_arrive_and_only_once() {
    let folder = Folder::new();
    let server = Server::start(&folder, &[]);
    for (click, group, url) in [
        (
            "1",
            "Codeforces - Round 1",
            "https://codeforces.com/contest/1/problems?locale=en",
        ),
        ("2", "Judge", "https://judge.example/round/7"),
        ("3", "Judge", "https://judge.example/round/7"),
    ] {
        for letter in ["A", "B1", "B2"] {
            let mut body = problem(letter);
            (body["group"], body["url"]) = (json!(group), json!(url));
            body["batch"] = json!({"id": click, "size": 3});
            assert_eq!(server.post(FROM_EXTENSION, &body), 200);
        }
    }
    // Its own page, in another language.
    let mut alone = problem("A");
    (alone["group"], alone["name"]) = (json!("Codeforces"), json!("A. Площадь"));
    alone["url"] = json!("https://codeforces.com/contest/1/problem/A");
    server.post(FROM_EXTENSION, &alone);
    assert_eq!(
        names(&folder, "problems").replace("/problem.toml", ""),
        "codeforces-1a codeforces-1b1 codeforces-1b2 judge-round-7-2 judge-round-7-3 judge-round-7"
    );
}

#[test]
fn a_downloaded_input_means_standard_streams() {
    let folder = Folder::new();
    let mut body = problem("A");
    body["input"] = json!({"type": "regex", "pattern": "sum_.*input[.]txt"});
    body["output"] = json!({"type": "file", "fileName": "sum_output.txt"});
    Server::start(&folder, &[]).post(FROM_EXTENSION, &body);
    folder.write("a.py", "input()\nprint(sum(map(int, input().split())))\n");
    assert_eq!(super::verdict(&folder, "judge-12a", "a.py"), "AC");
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
