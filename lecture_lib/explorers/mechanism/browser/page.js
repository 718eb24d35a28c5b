// Brings to life the explorers of a page that has no kernel. Each gets `root.flipbook`.

async function loadFrames(src) {
  const script = Object.assign(document.createElement("script"), { src });
  await new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror }))).finally(() => script.remove());
  const packed = Uint8Array.from(atob(script.frames), (letter) => letter.charCodeAt(0));
  const { backdrop, parts, frames } = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
  return { backdrop, frames: frames.map((frame) => ({ ...frame, parts: frame.parts.map((number) => parts[number]) })) };
}

class Flipbook {
  constructor(root) {
    this.book = JSON.parse(root.dataset.book);
    this.longest = this.book.longest;
    const row = add(root, "div", "lecture-sliders tex2jax_ignore mathjax_ignore");
    this.screen = new Screen(root, this.book.viewBox, this.book.busy);
    const labelled = (tag) => {
      const holder = add(row, "label");
      add(holder, "span");
      return add(holder, tag);
    };
    const { choices, variants } = this.book;
    this.sliders = Object.values(variants)[0].sliders.map(() => Object.assign(labelled("input"), { type: "range" }));
    for (const input of this.sliders) add(input.parentNode, "b");
    this.lists = choices.map(({ label, stops, start }) => {
      const list = labelled("select");
      list.previousSibling.textContent = label;
      list.append(...stops.map((stop, i) => new Option(stop, i, false, i === start)));
      return list;
    });
    this.tell();
    row.oninput = () => {
      this.load();
      root.dispatchEvent(new CustomEvent("lecture-move", { bubbles: true, detail: this.positions }));
    };
    // These keys move the control, and must not also turn the slide or the page.
    row.onkeydown = (event) => /^(Arrow|Home|End)/.test(event.key) && event.stopPropagation();
    root.dataset.preventSwipe = "";
  }

  // Where each list stands, and then each slider.
  get positions() {
    return [...this.lists, ...this.sliders].map((control) => Number(control.value));
  }

  set positions(positions) {
    this.lists.forEach((list, i) => (list.value = positions[i]));
    this.tell();
    this.sliders.forEach((input, i) => (input.value = positions[this.lists.length + i]));
    this.load();
  }

  // Labels the sliders for the present choices. One that was moved keeps its value if it can.
  tell() {
    const before = this.variant;
    this.variant = this.book.variants[this.lists.map((list) => list.value).join()];
    this.variant.sliders.forEach(({ label, stops, start }, i) => {
      const input = this.sliders[i];
      const shown = input.nextSibling;
      if (this.variant !== before) {
        const kept = before && input.value != before.sliders[i].start ? stops.indexOf(shown.textContent) : -1;
        Object.assign(input, { max: stops.length - 1, value: kept < 0 ? start : kept });
        input.previousSibling.textContent = label;
        makeRoom(shown, stops);
      }
      input.setAttribute("aria-valuetext", (shown.textContent = stops[input.value]));
    });
  }

  // Resolves once the frame for the controls' positions is on show, or the reason why it is not.
  async load() {
    this.tell();
    const { variant, screen } = this;
    screen.wait();
    try {
      const { backdrop, frames } = await (variant.loading ??= loadFrames(variant.script));
      if (variant !== this.variant) return this.load();
      screen.problem.textContent = "";
      await screen.show(frames[this.sliders.reduce((index, input) => index * (Number(input.max) + 1) + Number(input.value), 0)], backdrop);
    } catch {
      variant.loading = undefined; // the next move tries again
      screen.problem.textContent = this.book.missing;
    }
  }

  // Puts one of `longest` in the readout, to be measured. With none, puts the true words back.
  say(words = this.screen.frame ?? { numbers: [], note: "" }) {
    this.screen.say(words);
  }
}

const nearby = new IntersectionObserver(
  (entries) => entries.forEach(({ target, isIntersecting }) => isIntersecting && (nearby.unobserve(target), target.flipbook.load())),
  { rootMargin: "100%" },
);

function openAll() {
  for (const root of document.querySelectorAll(".lecture-flipbook")) {
    root.flipbook = new Flipbook(root);
    nearby.observe(root);
  }
}

if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", openAll);
else openAll();
