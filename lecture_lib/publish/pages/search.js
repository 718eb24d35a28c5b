// The search page. Whatever comes from a lesson or from the reader goes in as text, never as HTML.
"use strict"; // or the functions of this block would be global
{
  const EXCERPT = { before: 70, after: 150 }; // characters
  const query = (new URLSearchParams(location.search).get("q") ?? "").trim().replace(/\s+/g, " ");
  // Without its plural's s, a word finds both forms.
  const terms = (query.toLowerCase().match(/\S+/g) ?? []).map((term) => term.replace(/(?<=\w{3})s$/, ""));
  const phrase = terms.join(" ");
  const count = (text, words) => text.toLowerCase().split(words).length - 1;
  const put = (parent, tag, text = "") => Object.assign(parent.appendChild(document.createElement(tag)), { textContent: text });

  // A page must have every word. Its sections with the whole phrase come first.
  const found = searchIndex
    .filter(({ sections }) => terms.every((term) => sections.some(([, heading, text]) => count(`${heading} ${text}`, term))))
    .flatMap(({ page, title, lesson, sections }) => {
      const having = (words) => sections.filter(([, heading, text]) => count(`${heading} ${text}`, words));
      const words = having(phrase).length ? phrase : terms.toSorted((a, b) => having(a).length - having(b).length)[0];
      return (query ? having(words) : []).map(([anchor, heading, text]) => {
        const score = words === phrase ? 10 * count(heading, phrase) + count(text, phrase) : 0;
        return { page, title, lesson, anchor, heading, text, words, score };
      });
    });
  found.sort((a, b) => b.lesson - a.lesson || b.score - a.score);

  for (const { page, title, anchor, heading, text, words } of found) {
    const item = put(document.getElementById("search-found"), "li");
    put(item, "a", heading).href = `${page}?find=${encodeURIComponent(words)}#${encodeURIComponent(anchor)}`;
    if (heading !== title) put(item, "small", title);
    const at = text.toLowerCase().indexOf(words);
    const [start, end] = [Math.max(0, at - EXCERPT.before), Math.max(0, at) + EXCERPT.after];
    const excerpt = put(item, "p", start ? "…" : "");
    if (at >= 0) {
      excerpt.append(text.slice(start, at));
      put(excerpt, "mark", text.slice(at, at + words.length));
    }
    excerpt.append(text.slice(at < 0 ? 0 : at + words.length, end), end < text.length ? "…" : "");
  }
  for (const box of document.querySelectorAll("input[name=q]")) box.value = query;
  const status = document.getElementById("search-count");
  if (query) status.textContent = status.dataset.words.replace("{count}", found.length);
}
