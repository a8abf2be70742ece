// Marks what the word under the pointer, or the focused one, links to. A notebook runs this once for each result.
window.entpasListens ??= (() => {
  const show = (word) => {
    for (const each of document.querySelectorAll(".entpas .linked")) {
      each.classList.remove("linked");
      delete each.dataset.role;
    }
    if (!word) return;
    for (const [name, role] of JSON.parse(word.dataset.links ?? "[]")) {
      const pieces = word.closest(".entpas").querySelectorAll(`[data-names~="${name}"]`);
      pieces.forEach((each) => each.classList.add("linked"));
      if (pieces.length) pieces[0].dataset.role = `${pieces[0].dataset.role ?? ""} ${role}`.trim();
    }
    const room = document.documentElement.clientWidth - word.getClientRects()[0].left - 8;
    word.style.setProperty("--shift", `${Math.min(0, room - parseFloat(getComputedStyle(word, "::after").width))}px`);
  };
  const wordOf = (element) => element?.closest?.(".entpas [data-tip]");
  document.addEventListener("mouseover", (event) => show(wordOf(event.target) ?? wordOf(document.activeElement)));
  document.addEventListener("focusin", (event) => show(wordOf(event.target)));
  document.addEventListener("focusout", () => show(null));
  return true;
})();
