// The index's search box, and the copy buttons. Pages can be read without either.
"use strict";

/**
 * As people type an id: `hdu2897` for `hdu-2897`.
 * @param {string} text
 */
function joined(text) {
  return text.replace(/[-_.]/g, "");
}

/**
 * A word matches anywhere in a row's text. `#tag` matches that whole tag, or, while no problem has
 * it, the tags that begin so.
 * @param {string} word
 * @param {string[]} texts every row's
 * @returns {(text: string) => boolean}
 */
function matcher(word, texts) {
  if (!word.startsWith("#")) {
    const bare = joined(word) || word;
    return (text) => text.includes(word) || joined(text).includes(bare);
  }
  /** @param {string} text */
  const hasTag = (text) => ` ${text} `.includes(` ${word} `);
  return texts.some(hasTag) ? hasTag : (text) => ` ${text}`.includes(` ${word}`);
}

/** @param {HTMLInputElement} box */
function search(box) {
  const rows = [...document.querySelectorAll("tbody tr")];
  const texts = rows.map((row) => row.getAttribute("data-search") ?? "");
  const words = box.value.toLowerCase().split(/\s+/).filter(Boolean);
  const matchers = words.map((word) => matcher(word, texts));
  const found = texts.map((text) => matchers.every((matches) => matches(text)));
  rows.forEach((row, index) => row.toggleAttribute("hidden", !found[index]));
  const shown = found.filter(Boolean).length;
  const count = words.length > 0 ? `${shown} of ${rows.length}` : "";
  document.querySelector("output")?.replaceChildren(count);
  document.querySelector("#nothing")?.toggleAttribute("hidden", shown > 0);
}

/**
 * Puts the search in the address, so that a reload or a shared link shows the same list.
 * @param {string} query
 */
function remember(query) {
  const address = new URL(location.href);
  address.search = query ? `q=${encodeURIComponent(query)}` : "";
  history.replaceState(null, "", address);
}

/**
 * @param {Element} button
 * @param {Element} source
 */
async function copy(button, source) {
  const text = source.textContent ?? "";
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
  } catch {
    // Browsers keep the clipboard from a page that is served over plain HTTP.
    getSelection()?.selectAllChildren(source);
    // The selection alone would lose the last newline.
    document.oncopy = (event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    document.oncopy = null;
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

const box = document.querySelector("#search");
if (box instanceof HTMLInputElement) {
  box.value ||= new URLSearchParams(location.search).get("q") ?? "";
  box.addEventListener("input", () => {
    search(box);
    remember(box.value);
  });
  // Coming back to the page refills the box without an input event.
  addEventListener("pageshow", () => search(box));
  addEventListener("keydown", (event) => {
    if (event.key === "/" && document.activeElement !== box) {
      event.preventDefault();
      box.focus();
    }
  });
  search(box);
}

for (const button of document.querySelectorAll("button.copy")) {
  const source = button.closest(".listing")?.querySelector("code");
  if (source) button.addEventListener("click", () => copy(button, source));
}
