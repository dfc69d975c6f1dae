//! The site in a real browser, opened from its folder.

use serde_json::{Value, json};

use super::chromium::Chromium;
use super::{UNCHECKED, archive};
use crate::support::Folder;

const IDS: &str = "tbody .id";

fn visit(folder: &Folder, page: &str) -> Chromium {
    folder.ojgen(&UNCHECKED).exits(0);
    let mut browser = Chromium::start();
    browser.open(&folder.path(&format!("site/{page}.html")));
    browser
}

/// No error, nothing that the page's own policy had to block, and no request off the disk.
#[track_caller]
fn assert_quiet(browser: &Chromium) {
    for kind in ["Runtime.exceptionThrown", "Log.entryAdded"] {
        assert_eq!(browser.events(kind), Vec::<&Value>::new());
    }
    for event in browser.events("Network.requestWillBeSent") {
        let url = event["request"]["url"].as_str().unwrap();
        assert!(
            url.starts_with("file:") || url.starts_with("data:"),
            "{url}"
        );
    }
}

/// Clicks a copy button, and gives the clipboard once the button has answered.
fn copy(browser: &mut Chromium, button: &str) -> Value {
    browser.evaluate(&format!(
        "window.answered = new Promise(done => new MutationObserver(done)
            .observe(document.querySelector({}), {{ childList: true }})); 0",
        json!(button)
    ));
    browser.click(button);
    browser.evaluate("answered.then(() => navigator.clipboard.readText())")
}

#[test]
#[ignore = "needs Chromium"]
fn search_narrows_the_index_by_words_and_by_tags() {
    let folder = archive();
    let mut browser = visit(&folder, "index");
    assert_eq!(browser.visible(IDS), ["markup", "sum"]);

    browser.press_keys("/SUMS");
    assert_eq!(browser.visible(IDS), ["markup", "sum"]);
    browser.press_keys(" 两数");
    assert_eq!(browser.visible(IDS), ["sum"]);
    assert_eq!(browser.visible("output, #nothing"), ["1 of 2"]);
    browser.press_keys("?");
    assert_eq!(
        browser.visible("output, tbody tr, #nothing"),
        ["0 of 2", "No problem matches."]
    );

    for tag in ["sums", "warm-up"] {
        browser.open(&folder.path("site/pages/sum.html"));
        browser.follow(&format!(".tag[href$='{tag}']"));
        assert_eq!(browser.visible(IDS), ["sum"]);
    }
    browser.follow("tr:not([hidden]) .title a");
    assert_eq!(browser.visible("h1"), ["两数之和"]);
    assert_quiet(&browser);
}

#[test]
#[ignore = "needs Chromium"]
fn buttons_copy_samples_and_programs_byte_for_byte() {
    let folder = archive();
    let mut browser = visit(&folder, "pages/sum");
    assert_eq!(copy(&mut browser, ".sample .copy"), "1 2\n");
    for (tab, language) in [(1, "cpp"), (2, "rust")] {
        browser.click(&format!("label[for=tab-{tab}]"));
        let program = folder
            .ojgen(&["gen", "sum", "--lang", language])
            .exits(0)
            .stdout;
        assert_eq!(
            copy(&mut browser, ":checked + label + .listing .copy"),
            program
        );
    }

    // As on a page served over plain HTTP.
    browser.evaluate("navigator.clipboard.writeText = () => Promise.reject()");
    assert_eq!(
        copy(&mut browser, ".sample .listing + .listing .copy"),
        "3\n"
    );
    assert_quiet(&browser);
}

#[test]
#[ignore = "needs Chromium"]
fn markup_in_titles_statements_and_code_stays_text() {
    let title = "</title><script>ran = 1</script> & \"more\"";
    let intruders = "[window.ran, ...document.querySelectorAll(
        'script:not([src]), img, [href^=javascript]')].filter(Boolean).length";
    let folder = archive();
    let mut browser = visit(&folder, "index");
    assert_eq!(browser.visible(".title")[0], title);
    assert_eq!(browser.evaluate(intruders), 0);

    browser.follow(".title a");
    assert_eq!(browser.visible("h1"), [title]);
    assert_eq!(
        browser.evaluate("document.title"),
        format!("{title} · markup")
    );
    assert!(browser.visible(".statement")[0].contains("<script>ran = 1</script>"));
    assert_eq!(browser.evaluate(intruders), 0);
    assert_quiet(&browser);
}

#[test]
#[ignore = "needs Chromium"]
fn pages_fit_a_phone_and_follow_its_theme() {
    let folder = Folder::with_problems(&["atcoder-dp-o", "hdu-2147"]);
    let mut browser = visit(&folder, "index");
    let phone = json!({ "width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": true });
    browser.call("Emulation.setDeviceMetricsOverride", phone);
    for page in ["index", "pages/atcoder-dp-o", "pages/hdu-2147"] {
        browser.open(&folder.path(&format!("site/{page}.html")));
        assert_eq!(
            browser.evaluate("document.documentElement.scrollWidth"),
            360,
            "{page}"
        );
    }
    assert_eq!(
        browser.evaluate("document.querySelector('.game').naturalWidth > 0"),
        true
    );

    let mut brightness = |theme: &str| {
        let features = json!([{ "name": "prefers-color-scheme", "value": theme }]);
        browser.call(
            "Emulation.setEmulatedMedia",
            json!({ "features": features }),
        );
        let red = r"+getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]";
        browser.evaluate(red).as_u64().unwrap()
    };
    assert!(brightness("light") > 200 && brightness("dark") < 50);
    assert_quiet(&browser);
}

#[test]
#[ignore = "needs Chromium"]
fn the_address_follows_a_search_for_part_of_a_tag_or_a_joined_id() {
    let folder = Folder::with_problems(&["hdu-2897", "cf-4c", "kayles"]);
    let mut browser = visit(&folder, "index");
    browser.press_keys("/#gam");
    assert_eq!(browser.visible(IDS), ["hdu-2897", "kayles"]);
    browser.press_keys(" hdu2897");
    assert_eq!(browser.visible(IDS), ["hdu-2897"]);
    assert_eq!(browser.evaluate("location.search"), "?q=%23gam%20hdu2897");

    let address = browser.evaluate("location.pathname + location.search");
    browser.open(&folder.path("site/pages/kayles.html"));
    browser.open(address.as_str().unwrap().as_ref());
    assert_eq!(browser.visible(IDS), ["hdu-2897"]);
    assert_quiet(&browser);
}

#[test]
#[ignore = "needs Chromium"]
fn on_a_phone_nothing_is_covered_too_wide_or_too_small() {
    let folder = Folder::with_problems(&["hdu-2147"]);
    let (sum, product) = (["a_{12}"; 30].join(" + "), "abc".repeat(30));
    let statement = format!(
        "Print ${sum}$, $\\frac{{{product}}}{{2}}$ and $${sum}$$\n\n| {product} | b |\n|-|-|\n"
    );
    folder
        .write("problems/hdu-2147/statement.md", statement)
        .write("contests/day.toml", "problems = ['hdu-2147']");
    let mut site = folder.command(&[&UNCHECKED[..], &["--contest", "day"]].concat());
    crate::support::run(site.env("OJGEN_BROWSER", "none"), b"").exits(0);
    let mut browser = Chromium::start();
    let phone = json!({ "width": 390, "height": 840, "deviceScaleFactor": 1, "mobile": true });
    browser.call("Emulation.setDeviceMetricsOverride", phone);
    for page in ["booklet", "pages/hdu-2147"] {
        browser.open(&folder.path(&format!("site/{page}.html")));
        assert_eq!(
            browser.evaluate("document.documentElement.scrollWidth"),
            390,
            "{page}"
        );
    }
    let label_pixels = r"{ const image = document.querySelector('.game');
        atob(image.src.split(',')[1]).match(/font:(\d+)px/)[1] * image.width / image.naturalWidth }";
    assert!(browser.evaluate(label_pixels).as_f64().unwrap() >= 11.0);

    browser.open(&folder.path("site/index.html"));
    browser.press_keys("/a long search that fills the whole box from end to end");
    let gap = "document.querySelector('output').getBoundingClientRect().left
        - document.querySelector('input').getBoundingClientRect().right";
    assert!(browser.evaluate(gap).as_f64().unwrap() >= 0.0);
    assert_eq!(browser.visible("output"), ["0 of 1"]);
    assert_quiet(&browser);
}
