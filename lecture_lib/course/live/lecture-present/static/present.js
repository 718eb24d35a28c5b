// A JupyterLab extension, small enough to need no compiler: the Present button and its show.
// The show only marks cells with classes for present.css. It never changes the notebook.
"use strict"; // or the functions of this block would be global
{
  const STYLE = new URL("present.css", document.currentScript.src);
  const CLICKER = { PageDown: 1, PageUp: -1 }; // these turn the slide even from a slider
  const ARROWS = { ArrowRight: 1, ArrowDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1 };
  const BLACK = ["b", "B", "."];
  const TYPED_IN = ".cm-editor, select, textarea, input:not([type=range], [type=checkbox]), [contenteditable=true]";
  const kind = (cell) => cell.model.getMetadata("slideshow")?.slide_type;
  const isTagged = (cell, part) => (cell.model.getMetadata("tags") ?? []).some((tag) => new RegExp(`^(remove|hide)[-_]${part}$`).test(tag));

  // A step is what one key press shows: the cells of its slide, and those of them shown so far.
  function stepsOf(notebook) {
    const steps = [];
    for (const cell of notebook.widgets) {
      const holdsKey = cell.model.type === "code" && cell.model.sharedModel.source.includes("Exercise(");
      if (["skip", "notes"].includes(kind(cell)) || isTagged(cell, "cell") || holdsKey) continue;
      const last = steps.at(-1);
      if (!last || ["slide", "subslide"].includes(kind(cell))) steps.push({ first: cell, slide: [], shown: [] });
      else if (kind(cell) === "fragment") steps.push({ first: cell, slide: last.slide, shown: [...last.shown] });
      steps.at(-1).slide.push(cell);
      steps.at(-1).shown.push(cell);
    }
    return steps;
  }

  // Pictures give way first, and then everything together.
  function fit({ node }) {
    const parts = (selector) => [...node.querySelectorAll(`.lecture-on-slide ${selector}`)];
    const height = () => parts("").reduce((sum, cell) => sum + cell.offsetHeight, 0);
    const tooWide = () => parts(":is(mjx-container[display], .cm-scroller)").some((block) => block.scrollWidth > block.clientWidth + 1);
    for (let step = 0; step < 40; step++) {
      node.style.setProperty("--picture-scale", Math.max(0.9, 1.4 - 0.05 * step));
      node.style.setProperty("--slide-scale", Math.min(1, 1.2 - 0.02 * step));
      if (height() <= 0.95 * innerHeight && !tooWide()) break;
    }
  }

  // Shows `notebook` from the slide of the cell at `start`, and resolves when the show ends.
  function show(commands, notebook, start) {
    const { node, notebookConfig } = notebook;
    const steps = stepsOf(notebook);
    const place = (cell) => notebook.widgets.indexOf(cell);
    const ending = new AbortController();
    const listen = (target, type, handler, capture = true) => target.addEventListener(type, handler, { capture, signal: ending.signal });
    const sizes = new ResizeObserver(() => requestAnimationFrame(() => fit(notebook)));
    let position = Math.max(0, steps.findLastIndex(({ first }) => place(first) <= start));
    if (!steps.length) return;

    function takeKeys() {
      notebook.mode = "command";
      steps[position].first.node.focus({ preventScroll: true });
    }

    function mark({ slide = [], shown = [] }) {
      for (const cell of notebook.widgets) {
        cell.toggleClass("lecture-on-slide", slide.includes(cell));
        cell.toggleClass("lecture-shown", shown.includes(cell));
        for (const part of ["input", "output"]) cell.toggleClass(`lecture-no-${part}`, isTagged(cell, part));
      }
    }

    function turn(by) {
      position = Math.min(Math.max(position + by, 0), steps.length - 1);
      node.classList.remove("lecture-black");
      mark(steps[position]);
      notebook.activeCellIndex = place(steps[position].first);
      notebook.deselectAll();
      takeKeys();
      fit(notebook);
    }

    // The cell that is being edited, or else all the slide's code. The slide stays up.
    async function run(target) {
      const code = steps[position].shown.filter((cell) => cell.model.type === "code");
      const edited = code.filter((cell) => cell.node.contains(target));
      takeKeys();
      for (const cell of edited.length ? edited : code) {
        notebook.activeCellIndex = place(cell);
        await commands.execute("notebook:run-cell");
      }
    }

    function action({ key, target, shiftKey, ctrlKey, metaKey, altKey }) {
      if (key === "Enter" && (shiftKey || ctrlKey || metaKey)) return () => run(target);
      if (key === "s" && (ctrlKey || metaKey)) return () => commands.execute("docmanager:save");
      if (ctrlKey || metaKey || altKey) return;
      if (key === "F5") return () => {}; // a clicker's "start", which would reload the page
      if (key in CLICKER) return () => turn(CLICKER[key]);
      if (target.closest(TYPED_IN)) return key === "Escape" && takeKeys;
      if (key === "Escape") return () => ending.abort();
      if (BLACK.includes(key)) return () => node.classList.toggle("lecture-black");
      if (key in ARROWS && target.matches(".jp-Cell, .jp-Notebook, body")) return () => turn(shiftKey ? -1 : ARROWS[key]);
    }

    listen(window, "keydown", (event) => {
      const act = !event.target.closest(".jp-Dialog") && action(event);
      if (!act) return;
      event.preventDefault();
      event.stopPropagation();
      act();
    });
    // Any other key reaches the editor or the slider, but none of JupyterLab's shortcuts.
    listen(document.body, "keydown", (event) => event.stopPropagation(), false);
    listen(window, "dblclick", (event) => event.target.closest(".jp-MarkdownCell") && event.stopPropagation());
    listen(window, "pointerup", ({ target }) => node.contains(target) && !target.closest(TYPED_IN) && setTimeout(takeKeys));

    notebook.notebookConfig = { ...notebookConfig, windowingMode: "none" }; // or far cells are not drawn
    node.classList.add("lecture-show");
    document.body.classList.add("lecture-showing");
    for (const part of [notebook, ...notebook.widgets]) sizes.observe(part.node);
    notebook.disposed.connect(() => ending.abort());
    turn(0);

    return new Promise((ended) => (ending.signal.onabort = ended)).then(async () => {
      sizes.disconnect();
      document.body.classList.remove("lecture-showing");
      if (notebook.isDisposed) return;
      node.classList.remove("lecture-show", "lecture-black");
      mark({});
      notebook.notebookConfig = notebookConfig;
      notebook.activeCellIndex = place(steps[position].first);
      await new Promise(requestAnimationFrame);
      await notebook.scrollToItem(notebook.activeCellIndex, "start");
    });
  }

  function activate({ commands, shell }) {
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: STYLE }));
    let busy = false; // a second click would start from wherever the first one's run had got to
    commands.addCommand("lecture:present", {
      label: "Present",
      caption: "Run every cell, then show the notebook as slides",
      async execute() {
        if (busy) return;
        busy = true;
        try {
          const notebook = shell.currentWidget.content;
          const start = notebook.activeCellIndex;
          // If a cell fails, the notebook stays open at its error.
          if (await commands.execute("notebook:run-all-cells")) await show(commands, notebook, start);
        } finally {
          busy = false;
        }
      },
    });
  }

  // The form in which JupyterLab loads a prebuilt extension.
  const plugin = { id: "lecture-present:plugin", autoStart: true, activate };
  (window._JUPYTERLAB ??= {})["lecture-present"] = { init() {}, get: async () => () => plugin };
}
