// Makes the sections that section.py writes answer to the pointer and the keys.
// A notebook runs this once for each result, so it listens on the whole document, and only once.
window.entpasListens ??= (() => {
  const all = (parent, selector) => [...parent.querySelectorAll(selector)];
  const piecesOf = (section, name) => all(section, `[data-mark="${name}"]`);
  const threshold = (element) => Number(element.closest(".entpas").querySelector("[name=threshold]").value);
  const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

  // Text goes in as text, never as markup.
  function make(tag, attributes, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  }
  const remark = (text) => make("small", { lang: "en" }, text);
  const jumpButton = (name, text) => make("button", { "data-jump": name, tabindex: -1 }, text);

  function clear(parent, ...classes) {
    for (const name of classes) all(parent, `.${name}`).forEach((element) => element.classList.remove(name));
  }

  // The answers of a word that pass the filter.
  function answersOf(word) {
    const least = threshold(word);
    return JSON.parse(word.dataset.tip ?? "[]").filter((answer) => (answer.probability ?? 1) >= least);
  }

  // The element that holds the tooltip for a piece of text or a note.
  function wordOf(element) {
    const piece = element?.closest?.(".entpas [data-tip], .entpas [data-word]");
    if (!piece || piece.dataset.tip) return piece ?? null;
    return piece.closest("section").querySelector(`[data-mark="${piece.dataset.word}"]`);
  }

  // The part of the window that neither the top bar nor a section's panel covers.
  function freeSpace(section) {
    const bar = section.closest("main.entpas")?.querySelector(".controls");
    const panel = section.querySelector("aside");
    const floor = Math.min(innerHeight, panel?.getBoundingClientRect().top ?? Infinity);
    return { ceiling: Math.max(0, bar?.getBoundingClientRect().bottom ?? 0), floor };
  }

  // The browser scrolls only what is outside the window, and not what is behind a bar.
  function uncover(element) {
    const { ceiling, floor } = freeSpace(element.closest("section"));
    const { top, bottom } = element.getBoundingClientRect();
    if (top < ceiling || bottom > floor) element.scrollIntoView({ block: "center" });
  }

  // ---- The tooltip. There is one at most. One that a key opened stays when the pointer leaves, and one that a click
  // opened stays until the next click.

  let tip = null;
  let pointed = null;

  function closeTip() {
    if (!tip) return;
    const { word, box, section } = tip;
    tip = null;
    box.remove();
    word.removeAttribute("aria-describedby");
    all(section, "[data-role]").forEach((piece) => delete piece.dataset.role);
    clear(section, "active", "linked");
  }

  function answerLine(answer, word) {
    const line = make("div", {}, make("b", {}, answer.label ?? ""));
    const section = word.closest("section");
    if (answer.group === undefined) line.append(make("span", {}, answer.text ?? ""));
    else line.append(make("button", { "data-group": answer.group, tabindex: -1 }, answer.text));
    if (answer.probability !== undefined) line.append(remark(answer.probability.toFixed(2)));
    if (answer.remark) line.append(remark(answer.remark));
    const pieces = answer.target ? piecesOf(section, answer.target) : [];
    if (pieces.length) {
      pieces.forEach((piece) => piece.classList.add("linked"));
      pieces[0].dataset.role = `${pieces[0].dataset.role ?? ""} ${answer.label}`.trim();
      const isLater = word.compareDocumentPosition(pieces[0]) & Node.DOCUMENT_POSITION_FOLLOWING;
      line.append(jumpButton(answer.target, `${isLater ? "↓" : "↑"} ${answer.distance ?? "go there"}`));
    }
    return line;
  }

  // `anchor` is the element to stand under, and `origin` the word that a jump came from.
  function openTip(word, { anchor = word, stays = false, clicked = false, origin = null, pointerY = null } = {}) {
    closeTip();
    const section = word.closest("section");
    const box = make("div", { class: "tooltip roving", id: "entpas-tooltip", role: "tooltip" });
    box.append(...answersOf(word).map((answer) => answerLine(answer, word)));
    if (origin) {
      const text = piecesOf(section, origin.dataset.mark).map((piece) => piece.textContent);
      box.append(make("div", { class: "back" }, jumpButton(origin.dataset.mark, `← back to ${text.join("")}`)));
    }
    if (!box.children.length && word.dataset.tip) box.append(remark("nothing at this probability"));
    box.hidden = !box.children.length;
    section.append(box);
    piecesOf(section, word.dataset.mark).forEach((piece) => piece.classList.add("active"));
    word.setAttribute("aria-describedby", box.id);

    // It touches its word, so that the pointer can move into it.
    const lines = [...anchor.getClientRects()];
    const line = lines.find(({ top, bottom }) => top <= pointerY && pointerY <= bottom) ?? lines.at(-1);
    const frame = section.getBoundingClientRect();
    const { ceiling, floor } = freeSpace(section);
    const goesAbove = line.bottom + box.offsetHeight > floor && line.top - box.offsetHeight > Math.max(ceiling, frame.top);
    box.style.top = `${(goesAbove ? line.top - box.offsetHeight + 1 : line.bottom - 1) - frame.top}px`;
    box.style.left = `${Math.max(0, Math.min(line.left - frame.left, frame.width - box.offsetWidth))}px`;
    tip = { word, box, section, stays, clicked };
  }

  function jump(button) {
    const target = piecesOf(button.closest("section"), button.dataset.jump)[0];
    const origin = tip?.box.contains(button) && !button.closest(".back") ? tip.word : null;
    if (!target.hasAttribute("tabindex")) target.tabIndex = -1;
    target.scrollIntoView({ block: "center" });
    target.focus({ preventScroll: true });
    openTip(target, { stays: true, clicked: true, origin });
  }

  // ---- Following one referent: its mentions, what it said, what it did, and what was done to it.

  // The name and the text of each mark of a style.
  function marksOf(section, style, group) {
    const texts = new Map();
    for (const piece of all(section, `.${style}[data-group="${group}"]:not(.unsure)`)) {
      texts.set(piece.dataset.mark, (texts.get(piece.dataset.mark) ?? "") + piece.textContent);
    }
    return [...texts];
  }

  function actionsOf(section, group) {
    const [did, underwent] = [[], []];
    const names = new Set();
    for (const word of all(section, "[data-title]")) {
      const answers = answersOf(word).filter((answer) => answer.wording);
      const roles = answers.filter((answer) => String(answer.group) === group);
      const own = roles.find((answer) => answer.acts) ?? roles[0];
      if (!own) continue;
      const words = answers.map((answer) => (answer === own ? make("b", {}, answer.wording) : answer.wording));
      const button = jumpButton(word.dataset.mark, "");
      button.append(...words.flatMap((part) => [part, " "]), word.dataset.title);
      (own.acts ? did : underwent).push(make("li", {}, button, own.remark ? remark(own.remark) : ""));
      names.add(word.dataset.mark);
    }
    for (const piece of all(section, ".asks")) piece.classList.toggle("acted", names.has(piece.dataset.mark));
    return [did, underwent];
  }

  function stopFollowing(section) {
    const panel = section.querySelector("aside");
    const chip = section.querySelector("[aria-pressed=true]");
    if (panel?.contains(document.activeElement)) chip.focus({ preventScroll: true });
    panel?.remove();
    chip?.setAttribute("aria-pressed", "false");
    section.classList.remove("following");
    clear(section, "selected", "acted");
  }

  function follow(section, group) {
    stopFollowing(section);
    const chip = section.querySelector(`.referent[data-group="${group}"]`);
    chip.hidden = false;
    chip.setAttribute("aria-pressed", "true");
    section.classList.add("following");
    all(section, `.text [data-group="${group}"]`).forEach((piece) => piece.classList.add("selected"));
    const mentions = marksOf(section, "mention", group).map(([name, text]) => jumpButton(name, text));
    const said = marksOf(section, "said", group).map(([name, text]) => make("li", {}, jumpButton(name, text)));
    const [did, underwent] = actionsOf(section, group);
    const heading = make("span", {}, make("b", {}, chip.querySelector(".name").textContent), " ");
    heading.append(remark(`${count(mentions.length, "mention")}, ${count(did.length, "action")}`));
    const header = make("header", {}, heading, make("button", { class: "close", lang: "en", tabindex: 0 }, "Close"));
    const panel = make("aside", { class: "roving", "data-colour": chip.dataset.colour }, header);
    panel.append(make("p", {}, ...mentions));
    for (const [title, items] of Object.entries({ Said: said, Did: did, "Done to them": underwent })) {
      if (items.length) panel.append(make("h3", { lang: "en" }, title), make("ol", {}, ...items));
    }
    section.querySelector(".text").after(panel);
  }

  // ---- The filter

  function recount(section) {
    const tallies = new Map();
    for (const piece of all(section, ".mention:not(.unsure), .omitted[data-group]:not(.unsure)")) {
      const tally = tallies.get(piece.dataset.group) ?? { mentions: new Set(), omissions: 0 };
      tallies.set(piece.dataset.group, tally);
      if (piece.dataset.mark) tally.mentions.add(piece.dataset.mark);
      else tally.omissions += 1;
    }
    for (const chip of all(section, ".referent")) {
      const tally = tallies.get(chip.dataset.group);
      const counts = [];
      if (tally?.mentions.size) counts.push(`${tally.mentions.size}×`);
      if (tally?.omissions) counts.push(`${tally.omissions} omitted`);
      chip.querySelector("small").textContent = counts.join(", ") || "0×";
    }
  }

  function filter(page) {
    const least = threshold(page);
    page.querySelector("output").textContent = least.toFixed(2);
    for (const element of all(page, "[data-probability]")) {
      element.classList.toggle("unsure", Number(element.dataset.probability) < least);
    }
    for (const section of all(page, "section")) {
      recount(section);
      const followed = section.querySelector("[aria-pressed=true]");
      if (followed) follow(section, followed.dataset.group);
    }
  }

  // ---- The list of contents, and a link from each document to the next

  function addContents() {
    const page = document.querySelector("main.entpas");
    const sections = page ? all(page, "section") : [];
    const more = sections.length > 1 ? ` and ${sections.length - 1} more` : "";
    if (sections.length) document.title = `${sections[0].querySelector("h2").textContent}${more} – entpas`;
    if (sections.length < 2) return;
    const search = make("input", { type: "search", name: "search", "aria-label": "Search", placeholder: "Search" });
    const list = make("div", { class: "roving" });
    sections.forEach((section, index) => {
      const title = section.querySelector("h2");
      Object.assign(title, { id: `document-${index + 1}`, tabIndex: -1 });
      // CSS draws the first words, so that a search of the page finds them only in the text.
      const firstWords = section.querySelector(".text").textContent.slice(0, 80);
      const opening = make("small", { lang: section.lang, "data-text": firstWords });
      list.append(make("a", { href: `#${title.id}`, tabindex: index ? -1 : 0 }, title.textContent, opening));
      const isLast = index + 1 === sections.length;
      const next = { href: `#document-${isLast ? 1 : index + 2}`, lang: "en" };
      title.after(make("a", next, isLast ? "First document ↑" : "Next document ↓"));
    });
    const summary = make("summary", {}, `Contents (${sections.length})`);
    page.querySelector(".controls").prepend(make("details", {}, summary, make("nav", { "aria-label": "Contents" }, search, list)));
  }

  // Leaves in the contents the documents whose title or text has those words.
  function searchContents(page, words) {
    const fold = (text) => text.normalize("NFKC").toLowerCase();
    const links = all(page, "nav a");
    all(page, "section").forEach((section, index) => {
      const texts = all(section, "h2, .text").map((part) => fold(part.textContent));
      Object.assign(links[index], { hidden: !texts.some((text) => text.includes(fold(words.trim()))), tabIndex: -1 });
    });
    links.find((link) => !link.hidden)?.setAttribute("tabindex", 0);
  }

  // ---- Keys. A text, a legend, a list or a table is one tab stop, and the arrows move within it.

  const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

  function moveWithin(group, from, key) {
    const items = all(group, "[data-tip], button:not([hidden]), a:not([hidden])").filter((item) => item !== from);
    const next = items.findIndex((item) => from.compareDocumentPosition(item) & Node.DOCUMENT_POSITION_FOLLOWING);
    const place = next < 0 ? items.length : next;
    const index = { Home: place ? 0 : -1, End: next < 0 ? -1 : items.length - 1 }[key];
    items[index ?? (STEPS[key] > 0 ? place : place - 1)]?.focus();
  }

  function dismiss(target) {
    const contents = document.querySelector(".entpas details[open]");
    if (contents) {
      contents.open = false;
      contents.querySelector("summary").focus();
    } else if (tip) {
      if (tip.box.contains(target)) tip.word.focus({ preventScroll: true });
      closeTip();
    } else {
      all(document, ".entpas .following").forEach(stopFollowing);
    }
  }

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const group = target.closest?.(".entpas .roving");
    if (key === "Escape") return dismiss(target);
    if (!group || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const isInText = group.matches(".text");
    if (key === "Enter" && isInText) {
      if (tip?.word !== target) openTip(target, { stays: true });
      tip.box.querySelector("button")?.focus();
    } else if (isInText && (key === "ArrowUp" || key === "ArrowDown")) {
      return; // these still scroll the page
    } else if (key in STEPS || key === "Home" || key === "End") {
      moveWithin(group, target, key);
    } else {
      return;
    }
    event.preventDefault();
  });

  document.addEventListener("focusin", ({ target }) => {
    if (tip?.box.contains(target)) return;
    const group = target.closest?.(".entpas .roving");
    if (group && target.hasAttribute("tabindex")) {
      all(group, '[tabindex="0"]').forEach((item) => (item.tabIndex = -1));
      target.tabIndex = 0;
    }
    if (group && target.matches(":focus-visible") && !target.closest("aside, nav")) uncover(target);
    if (group && target.dataset.tip && target.matches(":focus-visible")) {
      if (tip?.word !== target) openTip(target);
      tip.stays = true;
    } else if (tip?.word !== target) {
      closeTip();
    }
  });

  // A press may start a drag. A tooltip would lie in its way, and Chromium selects nothing from the edge of a word that
  // takes the focus, so only the click gives it that.
  document.addEventListener("mousedown", ({ target }) => {
    if (!tip?.clicked && !tip?.box.contains(target)) closeTip();
    for (let word; (word = target.closest?.(".entpas .text [tabindex]")); ) {
      const [pressed, tabIndex] = [word, word.tabIndex];
      pressed.removeAttribute("tabindex");
      setTimeout(() => pressed.hasAttribute("tabindex") || (pressed.tabIndex = tabIndex));
    }
  });

  // ---- The pointer. A jump scrolls other words under it, which mousemove does not report and mouseover would.

  document.addEventListener("mousemove", ({ target, clientY, buttons }) => {
    if (buttons && getSelection().toString()) return closeTip(); // a tooltip would get in the way of selecting text
    if (buttons || tip?.clicked || tip?.box.contains(target)) return;
    const word = wordOf(target);
    if (word === pointed) return;
    pointed = word;
    if (word) openTip(word, { anchor: target, pointerY: clientY });
    else if (!tip?.stays) closeTip();
  });

  document.addEventListener("click", ({ target, clientY }) => {
    const contents = document.querySelector(".entpas details[open]");
    if (contents && !target.closest("summary, [name=search]")) contents.open = false;
    const section = target.closest(".entpas section");
    if (!section) return closeTip();
    const isSelecting = !getSelection().isCollapsed;
    const button = target.closest("button") ?? (isSelecting ? null : target.closest("tr")?.querySelector("button"));
    if (button?.dataset.jump) return jump(button);
    if (button?.matches(".close, [aria-pressed=true]")) return stopFollowing(section);
    if (button?.matches(".more")) {
      const rest = all(section, ".referent[hidden]");
      rest.forEach((chip) => (chip.hidden = false));
      (rest[0] ?? button.previousElementSibling).focus();
      return button.remove();
    }
    if (isSelecting && !button) return;
    const word = wordOf(target);
    if (word && tip?.clicked && tip.word === word) return closeTip();
    const referent = target.closest("[data-group]:not(.unsure, .said)");
    if (referent) follow(section, referent.dataset.group);
    if (referent?.closest(".text")) uncover(referent);
    if (word) {
      word.tabIndex = 0;
      word.focus({ preventScroll: true });
      openTip(word, { anchor: target, stays: true, clicked: true, pointerY: clientY });
    } else if (!tip?.box.contains(target)) {
      closeTip();
    }
  });

  document.addEventListener("input", ({ target }) => {
    const page = target.closest(".entpas");
    if (!page) return;
    closeTip();
    if (target.name === "notes") page.classList.toggle("without-notes", !target.checked);
    else if (target.name === "search") searchContents(page, target.value);
    else filter(page);
  });

  document.addEventListener("DOMContentLoaded", addContents);
  return true;
})();
