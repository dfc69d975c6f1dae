//! Each format's package becomes a problem that passes `check`, and what is lost is listed.

use super::programs::{KATTIS_CHECKER, PRODUCT, SUM, at_least_checker};
use super::{Files, contents, names, package, spec, verdict, zipped};
use crate::support::Folder;

const SUM_PLUS_ONE: &str = "print(sum(map(int, input().split())) + 1)\n";

const KATTIS_LEGACY: Files = &[
    (
        "problem.yaml",
        "author: Someone\nsource: A contest\nvalidation: custom\nlimits:\n  memory: 512\n",
    ),
    (".timelimit", "1.5\n"),
    (
        "problem_statement/problem.en.tex",
        "\\problemname{加法 sum}\nAdd $a$ and $b$.\\includegraphics{plus}\n",
    ),
    ("problem_statement/problem.sv.tex", "Addera.\n"),
    ("problem_statement/plus.png", "picture"),
    ("data/sample/1.in", "2 3\n"),
    ("data/sample/1.ans", "5\n"),
    ("data/secret/big/1.in", "70 -80\n"),
    ("data/secret/big/1.ans", "-10\n"),
    (
        "input_validators/v.py",
        "import sys\nsys.exit(42 if len(input().split()) == 2 else 43)\n",
    ),
    ("output_validators/near/main.py", KATTIS_CHECKER),
    ("submissions/accepted/near.py", SUM_PLUS_ONE),
    ("submissions/accepted/sum.hs", "main = pure ()\n"),
    ("submissions/wrong_answer/product.py", PRODUCT),
    (
        "submissions/run_time_error/crash.py",
        "raise SystemExit(3)\n",
    ),
    ("submissions/partially_accepted/half.py", SUM),
];

#[test]
fn a_legacy_kattis_package_keeps_its_parts_and_lists_the_rest() {
    let folder = package(KATTIS_LEGACY);
    let ran = folder.ojgen(&["import", "package", "--id", "sum"]).exits(0);
    ran.says("2 tests (1 sample), 3 solutions")
        .says("sum.hs: its language is not supported")
        .says("partially_accepted/half.py")
        .says("problem.sv.tex")
        .says("in problem.yaml: author");
    assert_eq!(
        names(&folder, "golden/sum"),
        "big-1.in big-1.out sample-1.in sample-1.out"
    );
    assert_eq!(
        names(&folder, "problems/sum"),
        "checker.py plus.png problem.toml solutions/near.py solutions/re/crash.py \
         solutions/wa/product.py statement.md validator.py"
    );
    assert_eq!(
        folder.read("problems/sum/statement.md"),
        "Add $a$ and $b$.\n\n![](plus.png)\n"
    );
    let spec = spec(&folder, "sum");
    assert_eq!(spec["title"].as_str(), Some("加法 sum"));
    assert_eq!(
        spec["limits"],
        toml::toml! { time = "1500ms" memory = "512MiB" output = "8MiB" }.into()
    );
    folder.ojgen(&["check"]).exits(0);
}

#[test]
fn a_current_kattis_package_has_its_constants_filled_and_its_flags_inherited() {
    let yaml = "problem_format_version: 2025-09\nname: {sv: Summa, en: Sum}\ntype: scoring\n\
        limits: {time_limit: 0.5, time_resolution: 0.5}\nconstants: {slack: 0.25}\n";
    let folder = package(&[
        ("problem.yaml", yaml),
        (
            "statement/problem.en.md",
            "Within {{slack}}.\n{{nextsample}}\n",
        ),
        (
            "data/secret/test_group.yaml",
            "output_validator_args: [float_tolerance, '{{slack}}']\nmax_score: 7\n",
        ),
        ("data/secret/a.in", "2 3\n"),
        ("data/secret/a.ans", "5\n"),
        ("data/secret/0.in", "1 1\n"),
        ("data/secret/0.ans", "2\n"),
        ("data/secret/0.yaml", "output_validator_args: []\n"),
        ("submissions/accepted/near.py", "print(5 + {{slack}})\n"),
        ("submissions/rejected/far.py", "print(7)\n"),
    ]);
    let ran = folder.ojgen(&["import", "package"]).exits(0);
    ran.says("scores, since some tests were left out")
        .says("data/secret/0: its checker takes other arguments");
    let spec = spec(&folder, "package");
    assert_eq!(
        (spec["title"].as_str(), spec["limits"]["time"].as_str()),
        (Some("Sum"), Some("500ms"))
    );
    assert_eq!(
        folder.read("problems/package/statement.md"),
        "Within 0.25.\n"
    );
    assert_eq!(
        verdict(&folder, "package", "problems/package/solutions/near.py"),
        "AC"
    );
    assert_eq!(
        verdict(&folder, "package", "problems/package/solutions/fail/far.py"),
        "WA"
    );
}

const POLYGON_XML: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<problem short-name="a-plus-b">
  <names><name language="russian" value="Сумма"/><name language="english" value="A &amp; B"/></names>
  <statements><statement language="english" path="statements/english/problem.tex" type="application/x-tex"/></statements>
  <judging input-file="" output-file=""><testset name="tests">
    <time-limit>3000</time-limit><memory-limit>536870912</memory-limit><test-count>2</test-count>
    <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
    <tests><test method="manual" sample="true"/><test method="generated" cmd="gen 1" points="5"/></tests>
  </testset></judging>
  <assets>
    <checker name="std::ncmp.cpp" type="testlib"><source path="files/check.cpp"/></checker>
    <validators><validator><source path="files/val.cpp" type="cpp.g++17"/></validator></validators>
    <solutions>
      <solution tag="main"><source path="solutions/sum.py" type="python.3"/></solution>
      <solution tag="wrong-answer"><source path="solutions/product.py" type="python.3"/></solution>
      <solution tag="time-limit-exceeded-or-accepted"><source path="solutions/slow.py" type="python.3"/></solution>
    </solutions>
  </assets>
</problem>"#;

const POLYGON: Files = &[
    ("problem.xml", POLYGON_XML),
    (
        "statements/english/problem.tex",
        "\\begin{problem}{A}{in}{out}{3 s}{1 MB}\nAdd.\n\\InputFile\nTwo.\n\\end{problem}",
    ),
    (
        "files/val.cpp",
        "#include \"testlib.h\"\nint main() { return VALID; }\n",
    ),
    ("files/testlib.h", "#define VALID 0\n"),
    ("files/gen.cpp", ""),
    ("solutions/sum.py", SUM),
    ("solutions/product.py", PRODUCT),
    ("solutions/slow.py", SUM),
    ("tests/01", "2 3\n"),
    ("tests/01.a", "5\n"),
    ("tests/02", "4 4\n"),
    ("tests/02.a", "8\n"),
];

#[test]
fn a_polygon_zip_is_imported() {
    let folder = Folder::new();
    folder.write("a-7$linux.zip", zipped(POLYGON));
    let ran = folder.ojgen(&["import", "a-7$linux.zip"]).exits(0);
    ran.says("from Polygon")
        .says("3 solutions, 1 subtask")
        .says("files/gen.cpp");
    let spec = spec(&folder, "a-plus-b");
    assert_eq!(
        (spec["title"].as_str(), spec["output"]["checker"].as_str()),
        (Some("A & B"), Some("ncmp"))
    );
    assert_eq!(
        spec["limits"],
        toml::toml! { time = "3s" memory = "512MiB" }.into()
    );
    assert_eq!(
        names(&folder, "golden/a-plus-b"),
        "02.in 02.out sample-01.in sample-01.out"
    );
    assert_eq!(
        names(&folder, "problems/a-plus-b/validator"),
        "testlib.h val.cpp"
    );
    assert_eq!(
        folder.read("problems/a-plus-b/statement.md"),
        "Add.\n\n## Input\n\nTwo.\n"
    );
    folder.ojgen(&["check"]).exits(0);
}

#[test]
fn a_polygon_package_without_its_generated_tests_makes_them() {
    let generator = "#include <testlib.h>\n#include <cstdio>\nint main(int, char** v) { printf(\"%s %d\\n\", v[1], 9 + VALID); }\n";
    let folder = package(&POLYGON[..POLYGON.len() - 3]);
    folder
        .write("package/files/gen.cpp", generator)
        .write("a.py", "print(5)");
    folder
        .write("package/statements/english/example.01", "2 3\r\n")
        .write("package/statements/english/example.01.a", "5\n");
    folder.ojgen(&["import", "package", "--id", "p"]).exits(0);
    folder.ojgen(&["check"]).exits(0);
    assert_eq!(verdict(&folder, "p", "a.py"), "WA");
    folder.ojgen(&["bless"]).exits(0);
    assert_eq!(
        folder.read("golden/p/02.in") + &folder.read("golden/p/02.out"),
        "1 9\n10\n"
    );

    folder.edit(
        "package/problem.xml",
        "cmd=\"gen 1\"",
        "cmd=\"gen 1\" from-file=\"2\"",
    );
    folder
        .ojgen(&["import", "package"])
        .exits(2)
        .says("tests/02")
        .says("full Linux package");
}

#[test]
fn a_hydro_zip_gives_each_of_its_problems() {
    let config = "time: 1.5s\nmemory: 128m\nchecker_type: hustoj\nchecker: chk.py\n\
        subtasks:\n  - score: 100\n    cases: [{input: max.in, output: max.out}]\n";
    let folder = Folder::new();
    let files: Files = &[
        ("1/problem.yaml", "pid: P1000\ntitle: Sum\ntag: [easy, 7]\n"),
        (
            "1/problem_zh.md",
            "加法\n\n```input1\n2 3\n```\n\n```output1\n5\n```\n",
        ),
        ("1/testdata/config.yaml", config),
        ("1/testdata/chk.py", &at_least_checker(3, 2)),
        ("1/testdata/max.in", "4 4\n"),
        ("1/testdata/max.out", "8\n"),
        ("1/std/near.py", SUM_PLUS_ONE),
        ("2/problem.yaml", "title: Bare\n"),
        ("2/testdata/input1.txt", "1\n"),
        ("2/testdata/output1.txt", "1\n"),
        ("notes.txt", ""),
    ];
    folder
        .write("export.zip", zipped(files))
        .write("low.py", "print(5)\n");
    folder
        .ojgen(&["import", "export.zip"])
        .exits(0)
        .says("2 of 2 problems imported")
        .says("notes.txt");
    assert_eq!(
        names(&folder, "golden"),
        "2/input1.in 2/input1.out p1000/max.in p1000/max.out p1000/sample-1.in p1000/sample-1.out"
    );
    assert_eq!(
        spec(&folder, "p1000")["limits"],
        toml::toml! { time = "1500ms" memory = "128MiB" }.into()
    );
    assert_eq!(
        spec(&folder, "2")["output"]["compare"].as_str(),
        Some("lines")
    );
    assert_eq!(
        verdict(&folder, "p1000", "problems/p1000/solutions/near.py"),
        "AC"
    );
    assert_eq!(verdict(&folder, "p1000", "low.py"), "WA");
}

const FPS: &str = r#"<?xml version="1.0" encoding="GBK"?>
<!DOCTYPE fps SYSTEM "fps.dtd" [<!ENTITY secret SYSTEM "secret.txt">]>
<fps version="1.2"><item>
  <title><![CDATA[加法]]></title><time_limit unit="ms">500</time_limit><memory_limit unit="KB">65536</memory_limit>
  <description>&lt;p&gt;Add &secret;&lt;/p&gt;</description>
  <sample_input>2 3</sample_input><sample_output>5</sample_output>
  <test_input>4 4</test_input><test_input>8</test_input>
  <solution language="Python">print(sum(map(int, input().split())))</solution>
  <solution language="Pascal">begin end.</solution><remote_oj>hdu</remote_oj>
</item><item><title>Empty One</title><time_limit>1.000</time_limit></item></fps>"#;

#[test]
fn an_fps_file_is_read_in_the_encoding_that_it_declares() {
    let folder = Folder::new();
    folder
        .write("set.xml", encoding_rs::GBK.encode(FPS).0)
        .write("secret.txt", "hidden");
    folder
        .ojgen(&["import", "set.xml"])
        .exits(0)
        .says("Pascal")
        .says("<remote_oj>");
    let sum = spec(&folder, "set-1");
    assert_eq!(sum["title"].as_str(), Some("加法"));
    assert_eq!(
        sum["limits"],
        toml::toml! { time = "500ms" memory = "64MiB" }.into()
    );
    assert_eq!(
        folder.read("problems/set-1/statement.md"),
        "Add \\&secret;\n"
    );
    assert_eq!(folder.read("golden/set-1/1.in"), "4 4");
    assert_eq!(folder.read("golden/set-1/1.out"), "8");
    assert_eq!(
        spec(&folder, "empty-one")["limits"]["time"].as_str(),
        Some("1s")
    );
    folder.ojgen(&["check", "set-1"]).exits(0);
}

#[test]
fn a_plain_folder_pairs_its_files_whatever_their_names() {
    let folder = package(&[
        ("test/Sample1.IN", "1\n"),
        ("test/Sample1.ANS", "1\n"),
        ("test/-$(x) \"数\".in", "2\n"),
        ("test/-$(x) \"数\".out", "2\n"),
        ("test/alone.in", "3\n"),
    ]);
    folder
        .ojgen(&["import", "package"])
        .exits(0)
        .says("not carried over: test/alone.in");
    assert_eq!(
        names(&folder, "golden/package"),
        "sample-1.in sample-1.out x.in x.out"
    );
}

#[test]
fn files_saved_on_windows_give_the_same_problem() {
    let utf16 = |text: &str| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    };
    let savings: [fn(&str) -> Vec<u8>; 2] = [|text| format!("\u{feff}{text}").into_bytes(), utf16];
    for files in [KATTIS_LEGACY, POLYGON] {
        let clean = package(files);
        clean.ojgen(&["import", "package", "--id", "x"]).exits(0);
        for save in savings {
            let resave = |&(name, text): &(&str, &str)| match name.ends_with(".png") {
                true => (name.replace('/', "\\"), text.into()),
                false => (name.replace('/', "\\"), save(&text.replace('\n', "\r\n"))),
            };
            let saved: Vec<(String, Vec<u8>)> = files.iter().map(resave).collect();
            let folder = Folder::new();
            folder.write(
                "p.zip",
                zipped(&Vec::from_iter(
                    saved.iter().map(|(name, bytes)| (&**name, bytes)),
                )),
            );
            folder.ojgen(&["import", "p.zip", "--id", "x"]).exits(0);
            for part in ["problems", "golden"] {
                assert_eq!(contents(&folder, part), contents(&clean, part));
            }
        }
    }
}

#[test]
fn gbk_is_named_as_the_cause() {
    let gbk = |text| encoding_rs::GBK.encode(text).0;
    let folder = package(KATTIS_LEGACY);
    folder.write("package/problem_statement/problem.en.tex", gbk("加法"));
    folder
        .ojgen(&["import", "package"])
        .exits(0)
        .says("problem.en.tex is not UTF-8");
    folder.write("package/problem.yaml", gbk("name: 加法"));
    folder
        .ojgen(&["import", "package", "--id", "b"])
        .exits(2)
        .says("problem.yaml:1:7")
        .says("GBK");
}

#[test]
fn names_that_differ_only_in_case_keep_their_own_answers() {
    let folder = package(&[
        ("B.in", "6\n"),
        ("B.out", "6\n"),
        ("b.in", "7\n"),
        ("b.out", "7\n"),
    ]);
    folder
        .ojgen(&["import", "package", "--id", "p"])
        .exits(0)
        .says("2 tests");
    let files = contents(&folder, "golden/p");
    for (name, input) in files.iter().filter(|(name, _)| name.ends_with(".in")) {
        assert_eq!(&files[&name.replace(".in", ".out")], input);
    }
}

#[test]
fn a_hydro_subtask_without_cases_still_gives_its_limits() {
    let config = "subtasks: [{score: 100, time: 3s, memory: 512m}]";
    let folder = package(&[("config.yaml", config), ("1.in", "1\n"), ("1.out", "1\n")]);
    folder.ojgen(&["import", "package", "--id", "p"]).exits(0);
    assert_eq!(spec(&folder, "p")["limits"]["time"].as_str(), Some("3s"));
}

#[test]
fn an_fps_sample_without_its_pair_and_an_unshown_image_are_listed() {
    let item = "<fps><item><title>P</title><sample_output>1</sample_output>\
        <img><src>a.png</src><base64>AA==</base64></img></item></fps>";
    package(&[("p.xml", item)])
        .ojgen(&["import", "package/p.xml"])
        .exits(0)
        .says("a sample that lacks")
        .says("an image that the statement does not show");
}
