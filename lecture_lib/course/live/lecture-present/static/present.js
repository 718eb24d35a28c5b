// A JupyterLab extension, small enough to need no compiler. jupyterlab-deck makes the slides;
// this adds the Present button, the keys of a clicker, and sizes for a hall.
{
  const STYLE = new URL("present.css", document.currentScript.src);
  const CLICKER = { PageDown: 1, PageUp: -1 }; // these turn the slide even from a slider
  const ARROWS = { ArrowRight: 1, ArrowDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1 };
  const presented = ({ currentWidget: panel }) => panel?.hasClass("jp-Deck") && panel.hasClass("jp-NotebookPanel") && panel.content;
  const isStop = (cell) => ["slide", "subslide", "fragment"].includes(cell.model.getMetadata("slideshow")?.slide_type);

  // Pictures give way first, and then everything together.
  function fit(notebook) {
    const { style } = notebook.node;
    const height = () => [...notebook.node.querySelectorAll(".jp-deck-mod-onscreen")].reduce((sum, cell) => sum + cell.offsetHeight, 0);
    const tooWide = () => [...notebook.node.querySelectorAll(".jp-deck-mod-onscreen :is(mjx-container[display], .cm-scroller)")].some((block) => block.scrollWidth > block.clientWidth + 1);
    for (let step = 0; step < 40; step++) {
      style.setProperty("--picture-scale", Math.max(0.9, 1.4 - 0.05 * step));
      style.setProperty("--slide-scale", Math.min(1, 1.2 - 0.02 * step));
      if (height() <= 0.95 * innerHeight && !tooWide()) break;
    }
  }

  function show(notebook, index) {
    notebook.mode = "command";
    notebook.activeCellIndex = index;
    notebook.deselectAll();
    notebook.activeCell.node.focus({ preventScroll: true });
  }

  function activate({ commands, shell }) {
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: STYLE }));
    const stops = (notebook) => notebook.widgets.flatMap((cell, i) => (i === 0 || isStop(cell) ? [i] : []));
    const position = (notebook) => stops(notebook).findLastIndex((i) => i <= notebook.activeCellIndex);

    const turn = (event) => {
      const notebook = presented(shell);
      if (notebook?.mode === "command" && event.key === "Escape") commands.execute("deck:stop");
      const by = CLICKER[event.key] ?? (event.target.matches(".jp-Cell, .jp-Notebook, body") && ARROWS[event.key]);
      if (!notebook || !by || event.ctrlKey || event.altKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      show(notebook, stops(notebook)[position(notebook) + (event.shiftKey ? -1 : by)] ?? notebook.activeCellIndex);
    };
    addEventListener("keydown", turn, true);
    commands.addCommand("lecture:present", {
      label: "Present",
      caption: "Run every cell, then show the notebook as slides",
      async execute() {
        const notebook = shell.currentWidget.content;
        const start = stops(notebook)[position(notebook)];
        // If a cell fails, the notebook stays open at its error.
        if (!(await commands.execute("notebook:run-all-cells"))) return;
        shell.collapseLeft?.();
        shell.collapseRight?.();
        notebook.activeCellIndex = start;
        await commands.execute("deck:start");
        show(notebook, start);
      },
    });

    // jupyterlab-deck would resume a show whose tab was closed, in whichever notebook opens next.
    let asked = false;
    commands.commandExecuted.connect((_, { id }) => (asked ||= id === "deck:start" || id === "deck:toggle"));

    // Cells change size when a slide is turned, a cell is run or the window is resized.
    const sizes = new ResizeObserver(() => requestAnimationFrame(() => presented(shell) && fit(presented(shell))));
    new MutationObserver(() => {
      sizes.disconnect();
      if (document.body.dataset.jpDeckMode !== "presenting") return;
      if (!asked) return commands.execute("deck:stop");
      for (const part of [shell, ...(shell.currentWidget?.content?.widgets ?? [])]) sizes.observe(part.node);
    }).observe(document.body, { attributeFilter: ["data-jp-deck-mode"] });
  }

  // The form in which JupyterLab loads a prebuilt extension.
  const plugin = { id: "lecture-present:plugin", autoStart: true, activate };
  (window._JUPYTERLAB ??= {})["lecture-present"] = { init() {}, get: async () => () => plugin };
}
